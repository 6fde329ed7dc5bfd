//! A choice of one among many, from a menu.

use super::look::{draw_sign, emphasize, is_plain, mirrored, outlined_skin, pen};
use crate::builders::builders;
use crate::limits;
use crate::{
    Action, Context, Event, Extent, Form, Handle, Interaction, Key, Kind, Look, Measurement, Measurer, Menu, MenuItem,
    Node, NodeId, Overflow, Painter, Part, Path, Point, Rect, Role, Semantics, Signal, Size, Skin, Text, Theme,
    ThemeColor, Ui, Value, VerticalAlign, Widget, Width,
};

/// The width of the arrow, and the room for it, in ems.
const ARROW: f32 = 0.6;
const ROOM_FOR_ARROW: f32 = 1.5;

/// Shows the option that is picked, and opens a menu of them all. The arrow keys pick without opening it.
///
/// ```
/// use rimlight::{Dropdown, Ui};
///
/// let mut ui = Ui::new();
/// let unit = ui.add(ui.root(), Dropdown::new(["Metres", "Feet"]).with_placeholder("Unit"));
/// ui.on(unit, Dropdown::CHANGED, |_, index| assert!(index < 2));
/// ```
#[derive(Debug)]
pub struct Dropdown {
    options: Vec<Text>,
    selected: Option<usize>,
    placeholder: Text,
    /// Its menu while that is open, and whether the options have changed since it was made.
    menu: Option<(Handle<Menu>, bool)>,
}

fn line(text: impl AsRef<str>) -> Text {
    Text::new(text).with_overflow(Overflow::Ellipsis).with_max_lines(1).with_vertical_align(VerticalAlign::Center)
}

impl Dropdown {
    /// The user picked the option with this index.
    pub const CHANGED: Signal<Self, usize> = Signal::new("changed");
    /// The hint that shows while nothing is chosen.
    pub const PLACEHOLDER: Part = Part::new("placeholder", "The hint that shows while nothing is chosen.");
    /// The arrow at its end, which a picture replaces.
    pub const ARROW: Part = Part::new("arrow", "The arrow at its end, which a picture replaces.");
    /// The box of its menu, over the style of the kind `menu`.
    pub const MENU: Part = Part::new("menu", "The box of its menu, over the style of the kind `menu`.");
    /// The box of each option in its menu, over the style of the kind `menu-item`. The chosen one is checked.
    pub const ITEM: Part = Part::new(
        "item",
        "The box of each option in its menu, over the style of the kind `menu-item`. The chosen one is checked.",
    );

    /// A dropdown with none of these options picked.
    pub fn new(options: impl IntoIterator<Item = impl AsRef<str>>) -> Node<Self> {
        Node::new(Self { options: Vec::new(), selected: None, placeholder: line(""), menu: None }).with_options(options)
    }

    /// The options.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &str> {
        self.options.iter().map(Text::text)
    }

    /// Replaces the options. The index of the picked one stays. If they differ, an open menu closes.
    pub fn set_options(&mut self, options: impl IntoIterator<Item = impl AsRef<str>>) {
        let options = limits::cut_list(options.into_iter().map(line), limits::OPTIONS, "options");
        if !self.options().eq(options.iter().map(Text::text)) {
            (self.options, self.menu) = (options, self.menu.map(|(menu, _)| (menu, true)));
        }
    }

    /// The index of the picked option.
    pub fn selected(&self) -> Option<usize> {
        self.selected.filter(|&index| index < self.options.len())
    }

    /// Picks an option by its index. `None`, or an index past the last, picks none.
    pub fn set_selected(&mut self, index: impl Into<Option<usize>>) {
        self.selected = index.into();
    }

    /// What shows while no option is picked.
    pub fn placeholder(&self) -> &str {
        self.placeholder.text()
    }

    /// Sets what shows while no option is picked.
    pub fn set_placeholder(&mut self, text: impl AsRef<str>) {
        self.placeholder.set_text(text);
    }

    fn room_for_arrow(measurer: &Measurer<'_>) -> f32 {
        let em = measurer.font_size();
        ROOM_FOR_ARROW * em + (measurer.part_size(Self::ARROW, Size::new(ARROW * em, 0.0)).width - ARROW * em)
    }

    fn pick(&mut self, index: usize, context: &mut Context<'_>) {
        if self.selected.replace(index) != Some(index) {
            context.emit(Self::CHANGED, index);
        }
    }

    fn open(ui: &mut Ui, node: NodeId) {
        let Some(own) = ui.downcast::<Self>(node).filter(|&own| ui[own].menu.is_none()) else { return };
        let (width, em) = (ui.view(own).rect().width, ui.view(own).font_size());
        let mut menu =
            Menu::new().with_visible(true).with_min_size(width, Extent::Auto).with_max_size(Extent::Auto, 21.5 * em);
        (menu.attached, menu.part) = (true, Some(Self::MENU));
        let (menu, selected) = (ui.add(own, menu), ui[own].selected());
        ui[own].menu = Some((menu, false));
        let mut picked = None;
        for index in 0..ui[own].options.len() {
            let mut item = MenuItem::new(ui[own].options[index].text()).with_checked(selected == Some(index));
            item.part = Some(Self::ITEM);
            let item = ui.add(menu, item);
            picked = picked.or((selected == Some(index)).then_some(item));
            // The click is used here, so that the app hears of the choice and not of the item.
            ui.on_event(item, move |ui, event| {
                let clicked = matches!(event, Event::Click(_));
                if clicked {
                    ui[menu].set_visible(false);
                    ui.perform(own, Action::SetValue(Value::Index(Some(index))));
                }
                clicked
            });
        }
        if let Some(item) = picked {
            ui.set_focus(item);
        }
    }
}

impl Node<Dropdown> {
    builders! { Dropdown:
        with_options = set_options(options: impl IntoIterator<Item = impl AsRef<str>>);
        with_selected = set_selected(index: impl Into<Option<usize>>);
        with_placeholder = set_placeholder(text: impl AsRef<str>);
    }
}

impl Dropdown {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("dropdown", "A choice that opens in a menu.", || Self::new([""; 0]))
            .with_key(Key::new(
                "options",
                "The texts to choose from.",
                Form::text().list(limits::OPTIONS, "options"),
                |own: &Self| own.options().map(str::to_owned).collect(),
                Self::set_options,
            ))
            .with_key(
                Key::new(
                    "selected",
                    "The index of the chosen option, from 0.",
                    Form::index().optional(),
                    Self::selected,
                    Self::set_selected,
                )
                .editable(),
            )
            .with_key(Key::new(
                "placeholder",
                "A hint that shows while nothing is chosen.",
                Form::text(),
                |own: &Self| own.placeholder().to_owned(),
                Self::set_placeholder,
            ))
            .with_signal(Self::CHANGED, "The user chose an option; the value is its index.")
            .with_part(Self::PLACEHOLDER)
            .with_part(Self::ARROW)
            .with_part(Self::MENU)
            .with_part(Self::ITEM)
            .with_part(MenuItem::TICK)
            .with_part(Menu::SCROLL_BAR)
            .with_part(Menu::SCROLL_TRACK)
    }
}

impl Widget for Dropdown {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (content, em) = (painter.content_rect(), painter.font_size());
        emphasize(painter, 0.5);
        let room = Self::room_for_arrow(&painter.measurer(Width::Natural));
        let rect = mirrored(painter, content.inset([0.0, room, 0.0, 0.0]), content);
        match self.selected() {
            Some(index) => painter.text(&self.options[index], rect),
            None => {
                let hint = painter.part(Self::PLACEHOLDER, Look::new().with_color(ThemeColor::Muted));
                painter.draw_part_with(&hint, rect, |painter, rect| painter.text(&self.placeholder, rect));
            }
        }
        let x = content.right() - 0.7 * em - (room - ROOM_FOR_ARROW * em) / 2.0;
        let line = mirrored(painter, Rect::new(x, content.center().y, ARROW * em, 0.0), content);
        let arrow = painter.part(Self::ARROW, Look::new().with_color(ThemeColor::Muted));
        draw_sign(painter, (Self::ARROW, &arrow), line.inset([-line.width / 2.0, 0.0]), |painter, moved, room| {
            let corner = line.origin() + moved - Point::new((room.width - line.width) / 2.0, 0.0);
            let path = Path::builder().move_to(0.0, -0.25).line_to(0.5, 0.25).line_to(1.0, -0.25).build();
            let stroke = pen(painter, 0.11 * (room.width / line.width.max(1e-6)));
            painter.stroke_path(&path.scaled(room.width, corner), stroke, painter.color());
        });
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let (arrow, own) = (Self::room_for_arrow(measurer), measurer.text(&self.placeholder));
        let hint = measurer.inside_part(Self::PLACEHOLDER, |own| own.text_in(&self.placeholder, Width::Natural));
        let widths = self.options.iter().map(|text| measurer.text_in(text, Width::Natural).size().width);
        let natural = widths.fold(hint.size().width, f32::max) + arrow + 0.01;
        let width = match measurer.available_width() {
            Width::Natural => natural,
            Width::Narrowest => natural.min(3.0 * arrow),
            Width::AtMost(width) => natural.min(width.max(3.0 * arrow)),
        };
        Measurement::new(width, own.size().height).with_baseline(own.baseline().unwrap_or(0.0))
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        outlined_skin(theme, em).with_padding([0.625 * em, 0.75 * em])
    }

    fn update(ui: &mut Ui, own: Handle<Self>) {
        if let Some((menu, stale)) = ui[own].menu
            && (stale || ui.get(menu).is_none_or(|menu| !menu.visible()))
        {
            ui.remove(menu);
            ui[own].menu = None;
        }
    }

    fn interaction(&self) -> Interaction {
        Interaction::Button
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let (node, Some(last)) = (context.node(), self.options.len().checked_sub(1)) else { return false };
        match event {
            Event::Press(press) => return press.pointer.is_primary(),
            Event::Click(_) => context.defer(move |ui| Self::open(ui, node)),
            Event::Key(key) if is_plain(key) => match key.key() {
                "ArrowDown" => self.pick(self.selected().map_or(0, |index| last.min(index + 1)), context),
                "ArrowUp" => self.pick(self.selected().unwrap_or(0).saturating_sub(1), context),
                "Home" => self.pick(0, context),
                "End" => self.pick(last, context),
                _ => return false,
            },
            &Event::Action(Action::SetValue(Value::Index(Some(index)))) if index <= last => self.pick(index, context),
            _ => return false,
        }
        true
    }

    fn semantics(&self) -> Semantics {
        Semantics {
            options: self.options().map(str::to_owned).collect(),
            expanded: Some(self.menu.is_some()),
            placeholder: self.placeholder().to_owned(),
            ..Semantics::new(Role::Dropdown).with_value(Value::Index(self.selected()))
        }
    }

    fn kind(&self) -> &'static str {
        "dropdown"
    }
}
