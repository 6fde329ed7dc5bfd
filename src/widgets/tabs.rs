//! Pages with a strip of their names.

use std::time::Duration;

use super::hold::Hold;
use super::look::{derefs_to, ink, ink_on, is_plain, plain, states_of_one};
use super::pages::paging_builders;
use super::tab_strip::{self, HEIGHT, Placed, TabStrip};
use crate::builders::builders;
use crate::limits;
use crate::{
    Action, Align, Arrangement, Brush, Context, Event, Form, Handle, Interaction, Key, Kind, Look, Measurement,
    Measurer, Node, NodeView, Overflow, Paging, Painter, Part, Point, Rect, Role, Semantics, Signal, Skin, States,
    Text, TextStyle, Theme, ThemeColor, Transition, Ui, Value, VerticalAlign, Widget, Width,
};

/// A strip of names, over the page that is picked from its children. With no children it is the strip alone. A strip
/// that is too narrow for its names scrolls. It derefs to its [`Paging`].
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
    strip: TabStrip,
    /// The height of the strip, if a style gives it one.
    height: Option<f32>,
    pressed: Option<usize>,
    hold: Hold,
}

impl Tabs {
    /// The user picked the tab with this index.
    pub const CHANGED: Signal<Self, usize> = Signal::new("changed");
    /// The [interval](Paging::set_interval) brought the page with this index. It needs [`Paging::set_turn_events`].
    pub const TURNED: Signal<Self, usize> = Signal::new("turned");
    /// The band behind the tabs. It shows only what a style gives it.
    pub const STRIP: Part = Part::new("strip", "The band behind the tabs. It shows only what a style gives it.");
    /// The line under the strip. The height in its `size` is its thickness.
    pub const RULE: Part = Part::new("rule", "The line under the strip. The height in its `size` is its thickness.");
    /// A tab with its caption. Its `size` is [least width, height]. The chosen one is selected.
    pub const TAB: Part =
        Part::new("tab", "A tab with its caption. Its `size` is [least width, height]. The chosen one is selected.")
            .with_font_weight(550);
    /// The line under the chosen tab.
    pub const MARK: Part = Part::new("mark", "The line under a tab. It has no `opacity` until that is selected.");
    /// The arrow at an end of the strip past which there are more tabs.
    pub const ARROW: Part = Part::new("arrow", "The arrow at an end of the strip past which there are more tabs.");

    /// Tabs with these names, of which the first is picked.
    pub fn new(options: impl IntoIterator<Item = impl AsRef<str>>) -> Node<Self> {
        let (paging, strip, hold) = (Paging::new(), TabStrip::new(), Hold::default());
        Node::new(Self { options: Vec::new(), paging, strip, height: None, pressed: None, hold }).with_options(options)
    }

    /// The names.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &str> {
        self.options.iter().map(Text::text)
    }

    /// Replaces the names.
    pub fn set_options(&mut self, options: impl IntoIterator<Item = impl AsRef<str>>) {
        let name = |name| Text::new(name).with_align(Align::Center).with_vertical_align(VerticalAlign::Center);
        self.options = limits::cut_list(options, limits::OPTIONS, "options")
            .into_iter()
            .map(|own| name(own).with_overflow(Overflow::Ellipsis).with_max_lines(1))
            .collect();
    }

    fn place(&self, context: &mut Context<'_>) -> Placed {
        let widths = tab_strip::widths(&self.options, &mut context.measurer(Width::Natural));
        self.strip.place(context, &widths, self.selected())
    }

    fn option_at(&self, point: Point, context: &mut Context<'_>) -> Option<usize> {
        self.place(context).boxes.iter().position(|rect| rect.contains(point))
    }

    fn scroll(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let placed = self.place(context);
        self.strip.event(event, &placed, self.paging.selected(), context)
    }

    fn pick(&mut self, index: usize, context: &mut Context<'_>) {
        let placed = self.place(context);
        self.strip.follow_selection_from(&placed);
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
            .with_signal(Self::TURNED, Paging::ABOUT_TURNED)
            .with_part(Self::STRIP)
            .with_part(Self::RULE)
            .with_part(Self::TAB)
            .with_part(Self::MARK)
            .with_part(Self::ARROW)
    }
}

impl Widget for Tabs {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (em, widths) =
            (painter.font_size(), tab_strip::widths(&self.options, &mut painter.measurer(Width::Natural)));
        let placed = self.strip.place(painter, &widths, self.selected());
        let (strip, [_, padding]) = (tab_strip::area(painter), tab_strip::padding(painter));
        let line = |view: &NodeView<'_>, part, over: Rect, thickness| {
            let own = view.part_rect(part, Rect { height: thickness, ..over });
            Rect { y: strip.height - own.height, ..own }
        };
        let is_hovered = painter.mouse().is_some_and(|at| strip.contains(at));
        let states = painter.states().with(States::HOVERED, is_hovered);
        let band = painter.nth_part(Self::STRIP, 0, states, Look::new());
        painter.draw_part(&band, strip);
        let suited = ink_on(band.background()).filter(|_| band.background_image().is_none());
        let on_band = band.color().cloned().or(suited.map(Brush::from));
        let rule = painter.nth_part(Self::RULE, 0, states, Look::new().with_background(ThemeColor::Border));
        painter.draw_part(&rule, line(painter, Self::RULE, strip, em / 16.0));
        for (index, (name, &rect)) in self.options.iter().zip(&placed.boxes).enumerate() {
            let (is_chosen, is_hovered) =
                (index == self.selected(), painter.mouse().is_some_and(|at| rect.contains(at)));
            let chosen = States::NONE.with(States::SELECTED, is_chosen);
            let states = states_of_one(painter, chosen, is_hovered, self.pressed == Some(index));
            let radius = painter.theme().radius() * em / 16.0;
            let usual = if is_chosen { ThemeColor::Accent } else { ThemeColor::Muted };
            let own = Look::new().with_color(on_band.clone().unwrap_or(usual.into()));
            let tab = painter.nth_part(Self::TAB, index, states, own.with_radius([radius, radius, 0.0, 0.0]));
            let tint = plain(if tab.is_restyled() { tab.color() } else { on_band.as_ref() }, ink(painter));
            let tab = tab.clone().with_overlay(tint.faded(tab.emphasis() / 2.0));
            let height = painter.part_size(Self::TAB, rect.size()).height;
            let inset = if painter.part_padding(Self::TAB).is_some() { 0.0 } else { padding };
            painter.draw_part_with(&tab, Rect { y: strip.height - height, height, ..rect }, |painter, room| {
                let color = match painter.color() {
                    Brush::Solid(color) => placed.ink(painter, rect, color),
                    gradient => gradient,
                };
                // The copy shares the glyphs that measuring shaped.
                let name = name.clone().with_style(TextStyle::new().with_color(color));
                painter.text(&name, room.inset([0.0, if inset == 0.0 { -0.01 } else { inset }]));
            });
            painter.add_option(rect);
            let own = Look::new().with_background(ThemeColor::Accent).with_radius([em, em, 0.0, 0.0]);
            let mark = painter.nth_part(Self::MARK, index, states, own.with_opacity(if is_chosen { 1.0 } else { 0.0 }));
            painter.draw_part(&mark, line(painter, Self::MARK, rect, 0.1875 * em));
            if is_chosen {
                // The ring is not clipped, so it goes around the strip once the tab is scrolled out of that.
                let is_whole = rect.x > -1.0 && rect.right() < strip.width + 1.0;
                painter.set_focus_ring(if is_whole { rect } else { strip }.inset([0.45 * em, 0.3 * em]));
            }
        }
        placed.paint_ends(painter, on_band.unwrap_or(ThemeColor::Muted.into()));
        self.paging.paint(painter);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let natural: f32 = tab_strip::widths(&self.options, measurer).into_iter().sum();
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
        Skin::new().with_header(self.height.unwrap_or(HEIGHT * em))
    }

    fn update(ui: &mut Ui, node: Handle<Self>) {
        let view = ui.view(node);
        let height = Some(tab_strip::area(&view).height).filter(|&height| height != HEIGHT * view.font_size());
        if ui[node].height != height {
            ui[node].height = height;
        }
        Paging::update(ui, node.into(), ui[node].options.len());
        if ui[node].strip.is_outdated(ui[node].selected()) {
            ui[node].strip.follow_selection();
        }
    }

    fn interaction(&self) -> Interaction {
        Interaction::Focus
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let (count, strip) = (self.options.len(), tab_strip::area(context));
        match event {
            // These come up from a page.
            Event::Press(at)
            | Event::Click(at)
            | Event::Wheel(at, _)
            | Event::DragStart(at)
            | Event::DragUnclaimed(at)
                if !strip.contains(at.start) =>
            {
                return false;
            }
            _ if self.hold.shuts_out(event, context) => {}
            Event::Press(at) if at.pointer.is_primary() => {
                // A press that catches a fling only stops it.
                let catches = self.scroll(event, context);
                self.pressed = self.option_at(at.position, context).filter(|_| !catches);
                return catches || self.pressed.is_some();
            }
            Event::DragStart(_) | Event::DragUnclaimed(_) => {
                let takes = self.scroll(event, context);
                self.pressed.take_if(|_| takes);
                return takes;
            }
            Event::Move(_)
            | Event::Release(_)
            | Event::Cancel(_)
            | Event::Wheel(..)
            | Event::Wake
            | Event::Reveal(_)
            | Event::Action(Action::Scroll(_)) => return self.scroll(event, context),
            Event::Focus if context.shows_focus() => self.strip.follow_selection(),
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
