//! Pages with a strip of their names.

use std::time::Duration;

use super::look::{derefs_to, emphasis, ink, is_plain, mirrored};
use super::pages::paging_builders;
use crate::builders::builders;
use crate::limits;
use crate::{
    Action, Align, Arrangement, Context, Event, Form, Handle, Interaction, Key, Kind, Measurement, Measurer, Node,
    NodeView, Overflow, Paging, Painter, Point, Rect, Role, Semantics, Signal, Skin, Text, TextStyle, Theme,
    ThemeColor, Transition, Ui, Value, VerticalAlign, Widget, Width,
};

/// The height of the strip, in ems.
const STRIP: f32 = 2.75;

/// A strip of names, over the page that is picked from its children. With no children it is the strip alone. It derefs
/// to its [`Paging`].
///
/// ```
/// use rimlight::{Label, Tabs, Ui};
///
/// let mut ui = Ui::new();
/// let tabs = ui.add(ui.root(), Tabs::new(["Arrivals", "Departures"]).with_selected(1).with_padding(12.0));
/// let pages = ["Nothing arrives", "Nothing leaves"].map(|text| ui.add(tabs, Label::new(text)));
/// ui.update();
/// assert!(ui[pages[1]].visible() && !ui[pages[0]].visible());
/// ```
#[derive(Debug)]
pub struct Tabs {
    options: Vec<Text>,
    paging: Paging,
    pressed: Option<usize>,
}

impl Tabs {
    /// The user picked the tab with this index.
    pub const CHANGED: Signal<Self, usize> = Signal::new("changed");

    /// Tabs with these names, of which the first is picked.
    pub fn new(options: impl IntoIterator<Item = impl AsRef<str>>) -> Node<Self> {
        Node::new(Self { options: Vec::new(), paging: Paging::new(), pressed: None }).with_options(options)
    }

    /// The names.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &str> {
        self.options.iter().map(Text::text)
    }

    /// Replaces the names.
    pub fn set_options(&mut self, options: impl IntoIterator<Item = impl AsRef<str>>) {
        let style = TextStyle::new().with_font_weight(550);
        let name = |name| Text::new(name).with_align(Align::Center).with_vertical_align(VerticalAlign::Center);
        self.options = limits::cut_list(options, limits::OPTIONS, "options")
            .into_iter()
            .map(|own| name(own).with_overflow(Overflow::Ellipsis).with_max_lines(1).with_style(style.clone()))
            .collect();
    }

    fn widths(&self, measurer: &mut Measurer<'_>) -> Vec<f32> {
        let em = measurer.font_size();
        self.options.iter().map(|name| measurer.text_in(name, Width::Natural).size().width + 2.0 * em).collect()
    }

    /// Each tab's box. If they do not fit, all shrink alike.
    fn boxes(view: &NodeView<'_>, widths: Vec<f32>) -> Vec<Rect> {
        let squeeze = (view.rect().width / widths.iter().sum::<f32>()).min(1.0);
        let place = |x: &mut f32, width: f32| {
            let rect = Rect::new(*x, 0.0, width * squeeze, STRIP * view.font_size());
            *x = rect.right();
            Some(mirrored(view, rect, view.rect()))
        };
        widths.into_iter().scan(0.0, place).collect()
    }

    fn option_at(&self, point: Point, context: &mut Context<'_>) -> Option<usize> {
        let widths = self.widths(&mut context.measurer(Width::Natural));
        Self::boxes(context, widths).iter().position(|rect| rect.contains(point))
    }

    fn pick(&mut self, index: usize, context: &mut Context<'_>) {
        if self.selected() != index {
            self.set_selected(index);
            context.emit(Self::CHANGED, index);
        }
    }
}

impl Node<Tabs> {
    builders! { Tabs:
        with_options = set_options(options: impl IntoIterator<Item = impl AsRef<str>>);
    }
}

paging_builders!(Tabs);
derefs_to!(Tabs.paging: Paging);

impl Tabs {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("tabs", "Shows one of its children, under a strip of tabs.", || Self::new([""; 0]))
            .with_keys(Paging::keys(), |own| &own.paging, |own| &mut own.paging)
            .with_key(Key::new(
                "options",
                "The captions of the tabs.",
                Form::text().list(limits::OPTIONS, "options"),
                |own: &Self| own.options().map(str::to_owned).collect(),
                Self::set_options,
            ))
            .with_signal(Self::CHANGED, "The user chose a tab; the value is its index.")
    }
}

impl Widget for Tabs {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (em, widths) = (painter.font_size(), self.widths(&mut painter.measurer(Width::Natural)));
        let line = |over: Rect, thickness: f32| Rect { y: STRIP * em - thickness, height: thickness, ..over };
        painter.fill_box(line(painter.rect(), em / 16.0), 0.0, ThemeColor::Border);
        for (index, (name, rect)) in self.options.iter().zip(Self::boxes(painter, widths)).enumerate() {
            let hovered = painter.mouse().is_some_and(|at| rect.contains(at));
            let tint = emphasis(hovered, painter.is_pressed() && self.pressed == Some(index)) / 2.0;
            let radius = painter.theme().radius() * em / 16.0;
            painter.fill_box(rect, [radius, radius, 0.0, 0.0], ink(painter).faded(tint));
            let color = if index == self.selected() { ThemeColor::Accent } else { ThemeColor::Muted };
            // The copy shares the glyphs that measuring shaped.
            painter
                .text(&name.clone().with_style(name.style().clone().with_color(color)), rect.inset([0.0, 0.25 * em]));
            painter.add_option(rect);
            if index == self.selected() {
                painter.fill_box(line(rect, 0.1875 * em), [em, em, 0.0, 0.0], color);
                painter.set_focus_ring(rect.inset([0.45 * em, 0.3 * em]));
            }
        }
        self.paging.paint(painter);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let natural: f32 = self.widths(measurer).into_iter().sum();
        let width = match measurer.available_width() {
            Width::Natural => natural,
            Width::Narrowest => 0.0,
            Width::AtMost(width) => width.min(natural),
        };
        Measurement::new(width, 0.0)
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Fill
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        Skin::new().with_header(STRIP * em)
    }

    fn update(ui: &mut Ui, node: Handle<Self>) {
        Paging::update(ui, node.into(), ui[node].options.len());
    }

    fn interaction(&self) -> Interaction {
        Interaction::Focus
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let count = self.options.len();
        match event {
            Event::Press(at) if at.pointer.is_primary() => {
                self.pressed = self.option_at(at.position, context);
                return self.pressed.is_some();
            }
            Event::Click(at) => {
                match self.pressed.take().filter(|&index| self.option_at(at.position, context) == Some(index)) {
                    Some(index) => self.pick(index, context),
                    None => return false,
                }
            }
            Event::Key(key) if is_plain(key) && context.is_focused() && count > 0 => {
                let index = match key.key() {
                    "Home" => 0,
                    "End" => count - 1,
                    arrow @ ("ArrowLeft" | "ArrowRight") => {
                        let step = if (arrow == "ArrowRight") == context.is_right_to_left() { count - 1 } else { 1 };
                        (self.selected().min(count - 1) + step) % count
                    }
                    _ => return false,
                };
                self.pick(index, context);
            }
            &Event::Action(Action::SetValue(Value::Index(Some(index)))) if index < count => self.pick(index, context),
            _ => return false,
        }
        true
    }

    fn semantics(&self) -> Semantics {
        let options = self.options().map(str::to_owned).collect();
        Semantics { options, ..Semantics::new(Role::Tabs).with_value(Value::Index(Some(self.selected()))) }
    }

    fn kind(&self) -> &'static str {
        "tabs"
    }
}
