//! One entry of a menu.

use super::look::{captioned, derefs_to_caption, emphasize, ink_on, mirrored, tick};
use crate::builders::builders;
use crate::{
    Align, Context, Direction, Event, Form, Handle, Interaction, Key, Kind, Look, Measurement, Measurer, Menu, Node,
    Overflow, Painter, Part, Rect, Role, Semantics, Signal, Size, Skin, States, Text, TextStyle, Theme, ThemeColor, Ui,
    Value, Widget, Width,
};

/// The side of the tick, in ems.
const TICK: f32 = 1.3;

/// An entry of a [`Menu`]. It shows its node's shortcut, which works while the menu is closed too.
///
/// It derefs to the [`Text`] of its caption.
#[derive(Clone, Debug)]
pub struct MenuItem {
    caption: Text,
    hint: Text,
    checked: Option<bool>,
    /// The part of another widget that it is, if that has made it.
    pub(super) part: Option<Part>,
    /// Whether the keys have reached it, in a menu that does not take the focus.
    pub(super) lit: bool,
}

impl MenuItem {
    /// The user chose it. Its menu has closed by then.
    pub const CLICKED: Signal<Self, ()> = Signal::new("clicked");
    /// The tick of an item that is checked, which a picture replaces.
    pub const TICK: Part = Part::new("tick", "The tick of an item that is checked, which a picture replaces.");
    /// The text that tells of its shortcut.
    pub const SHORTCUT: Part = Part::new("shortcut", "The text that tells of its shortcut.");

    /// An entry with this caption.
    pub fn new(text: impl AsRef<str>) -> Node<Self> {
        let hint = Text::new("").with_style(TextStyle::new().with_direction(Direction::Ltr));
        Node::new(Self {
            caption: Text::new(text).with_overflow(Overflow::Ellipsis),
            hint,
            checked: None,
            part: None,
            lit: false,
        })
    }

    /// Whether it is marked as the one in force, if it is one of a choice.
    pub fn checked(&self) -> Option<bool> {
        self.checked
    }

    /// Marks it as the one in force, or not. A click does not change that by itself.
    pub fn set_checked(&mut self, checked: impl Into<Option<bool>>) {
        self.checked = checked.into();
    }

    /// The width of the shortcut, of all that follows the caption, and of that with the gap before it.
    fn tail(&self, measurer: &mut Measurer<'_>) -> [f32; 3] {
        let em = measurer.font_size();
        let wider = measurer.part_size(Self::TICK, Size::new(TICK * em, 0.0)).width - TICK * em;
        let tick = if self.checked.is_some() { 1.25 * em + wider } else { 0.0 };
        let padding =
            measurer.part_padding(Self::SHORTCUT).filter(|_| !self.hint.text().is_empty()).unwrap_or_default();
        let hint = measurer.inside_part(Self::SHORTCUT, |own| own.text_in(&self.hint, Width::Natural).size().width);
        let hint = hint + padding.left + padding.right;
        [hint, hint + tick, hint + tick + if hint > 0.0 { 2.0 * em } else { 0.4 * tick }]
    }

    /// The box of the shortcut, which would be `usual` in the item's font and with no padding. Its baseline stays where it is.
    fn on_baseline(&self, painter: &mut Painter<'_>, usual: Rect) -> Rect {
        if self.hint.text().is_empty() {
            return usual;
        }
        let padding = painter.part_padding(Self::SHORTCUT).unwrap_or_default();
        let mut measurer = painter.measurer(Width::Natural);
        let outer = measurer.text(&self.hint);
        let inner = measurer.inside_part(Self::SHORTCUT, |own| own.text(&self.hint));
        let [from, to] = [inner, outer].map(|text| painter.round_to_pixels(text.baseline().unwrap_or(0.0)));
        let down = to - from - padding.top;
        let taller = inner.size().height - outer.size().height + padding.top + padding.bottom;
        Rect { y: usual.y + down, height: usual.height + taller, ..usual }
    }
}

impl Node<MenuItem> {
    builders! { MenuItem:
        with_checked = set_checked(checked: bool);
    }
}

derefs_to_caption!(MenuItem.caption);

impl MenuItem {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("menu-item", "An entry of a menu.", || Self::new(""))
            .with_key(Key::new(
                "checked",
                "Whether a menu item has a tick.",
                Form::flag().optional(),
                Self::checked,
                Self::set_checked,
            ))
            .with_signal(Self::CLICKED, "The user picked it, or pressed its shortcut.")
            .with_part(Self::TICK)
            .with_part(Self::SHORTCUT)
    }
}

impl Widget for MenuItem {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (content, em) = (painter.content_rect(), painter.font_size());
        emphasize(painter, 0.75);
        painter.set_focus_ring(painter.rect().inset(0.25 * em));
        let [shortcut, tail, room] = self.tail(&mut painter.measurer(Width::Natural));
        painter.text(&self.caption, mirrored(painter, content.inset([0.0, room, 0.0, 0.0]), content));
        let hint = self.hint.clone().with_align(if painter.is_right_to_left() { Align::Right } else { Align::Left });
        let rect = self.on_baseline(painter, Rect { x: content.right() - tail, width: shortcut, ..content });
        let part = painter.part(Self::SHORTCUT, Look::new().with_color(ThemeColor::Muted));
        painter.draw_part_with(&part, mirrored(painter, rect, content), |painter, room| {
            // The room to spare keeps it from wrapping.
            let spare = mirrored(painter, Rect { width: tail + 1.0, ..rect }, content);
            painter.text(&hint, spare.moved(room.origin() - mirrored(painter, rect, content).origin()));
        });
        if let Some(is_checked) = self.checked {
            let wider = painter.part_size(Self::TICK, Size::new(TICK * em, 0.0)).width - TICK * em;
            let (x, y) = (content.right() - 1.1 * em - wider / 2.0, content.center().y - 0.65 * em);
            let mark = mirrored(painter, Rect::new(x, y, TICK * em, TICK * em), content);
            let ground = painter.look().filter(|look| self.part.is_some() && look.background_image().is_none());
            let color =
                ink_on(ground.and_then(Look::background)).map_or(ThemeColor::Accent.into(), |_| painter.color());
            tick(painter, Self::TICK, mark, TICK, color, is_checked);
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let ([.., tail], size) = (self.tail(measurer), measurer.text_in(&self.caption, Width::Natural).size());
        let width = match measurer.available_width() {
            Width::Natural => size.width + tail,
            Width::Narrowest => tail,
            Width::AtMost(width) => width.min(size.width + tail),
        };
        Measurement::new(width, size.height)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        let skin = Skin::new().with_radius(theme.radius() * em / 24.0).with_padding([0.5 * em, 0.75 * em]);
        if self.lit { skin.with_background(ThemeColor::Accent).with_color(ThemeColor::OnAccent) } else { skin }
    }

    fn update(ui: &mut Ui, item: Handle<Self>) {
        let hint = ui[item].shortcut().map(ToString::to_string).unwrap_or_default();
        if ui[item].hint.text() != hint {
            ui[item].hint.set_text(hint);
        }
    }

    fn part(&self) -> Option<Part> {
        self.part
    }

    fn borrows_parts(&self) -> bool {
        self.part.is_some()
    }

    fn states(&self) -> States {
        States::NONE.with(States::CHECKED, self.checked == Some(true)).with(States::SELECTED, self.lit)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Button
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        if let Event::Click(_) = event {
            let item = context.node();
            context.defer(move |ui| {
                let mut above = std::iter::successors(ui.get(item).map(|_| item), |&node| ui.parent(node));
                if let Some(menu) = above.find_map(|node| ui.downcast::<Menu>(node)) {
                    ui[menu].set_visible(false);
                }
            });
            context.emit(Self::CLICKED, ());
        }
        matches!(event, Event::Press(press) | Event::Click(press) if press.pointer.is_primary())
    }

    fn semantics(&self) -> Semantics {
        Semantics { value: self.checked.map(Value::Bool), ..Semantics::new(Role::MenuItem).with_name(self.text()) }
    }

    captioned!(caption);

    fn kind(&self) -> &'static str {
        "menu-item"
    }
}
