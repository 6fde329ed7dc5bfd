//! One entry of a menu.

use super::look::{captioned, derefs_to_caption, emphasis, ink, mirrored};
use crate::builders::builders;
use crate::{
    Align, Context, Direction, Event, Form, Handle, Interaction, Key, Kind, Measurement, Measurer, Menu, Node,
    Overflow, Painter, Rect, Role, Semantics, Signal, Skin, Text, TextStyle, Theme, ThemeColor, Ui, Value, Widget,
    Width,
};

/// An entry of a [`Menu`]. It shows its node's shortcut, which works while the menu is closed too.
///
/// It derefs to the [`Text`] of its caption.
#[derive(Clone, Debug)]
pub struct MenuItem {
    caption: Text,
    hint: Text,
    checked: Option<bool>,
}

impl MenuItem {
    /// The user chose it. Its menu has closed by then.
    pub const CLICKED: Signal<Self, ()> = Signal::new("clicked");

    /// An entry with this caption.
    pub fn new(text: impl AsRef<str>) -> Node<Self> {
        let hint =
            Text::new("").with_style(TextStyle::new().with_color(ThemeColor::Muted).with_direction(Direction::Ltr));
        Node::new(Self { caption: Text::new(text).with_overflow(Overflow::Ellipsis), hint, checked: None })
    }

    /// Whether it is marked as the one in force, if it is one of a choice.
    pub fn checked(&self) -> Option<bool> {
        self.checked
    }

    /// Marks it as the one in force, or not. A click does not change that by itself.
    pub fn set_checked(&mut self, checked: impl Into<Option<bool>>) {
        self.checked = checked.into();
    }

    /// The width of what follows the caption, and the same with the gap before it.
    fn tail(&self, measurer: &mut Measurer<'_>) -> [f32; 2] {
        let em = measurer.font_size();
        let tick = if self.checked.is_some() { 1.25 * em } else { 0.0 };
        let hint = measurer.text_in(&self.hint, Width::Natural).size().width;
        [hint + tick, hint + tick + if hint > 0.0 { 2.0 * em } else { 0.4 * tick }]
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
    }
}

impl Widget for MenuItem {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (content, em) = (painter.content_rect(), painter.font_size());
        let tint = ink(painter).faded(0.75 * emphasis(painter.is_hovered(), painter.is_pressed()));
        painter.fill_box(painter.rect(), painter.radius(), tint);
        painter.set_focus_ring(painter.rect().inset(0.25 * em));
        let [tail, room] = self.tail(&mut painter.measurer(Width::Natural));
        painter.text(&self.caption, mirrored(painter, content.inset([0.0, room, 0.0, 0.0]), content));
        let hint = self.hint.clone().with_align(if painter.is_right_to_left() { Align::Right } else { Align::Left });
        painter
            .text(&hint, mirrored(painter, Rect { x: content.right() - tail, width: tail + 1.0, ..content }, content));
        if self.checked == Some(true) {
            let mark = Rect::new(content.right() - 1.1 * em, content.center().y - 0.65 * em, 1.3 * em, 1.3 * em);
            super::look::tick(painter, mirrored(painter, mark, content), ThemeColor::Accent);
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let ([_, tail], size) = (self.tail(measurer), measurer.text_in(&self.caption, Width::Natural).size());
        let width = match measurer.available_width() {
            Width::Natural => size.width + tail,
            Width::Narrowest => tail,
            Width::AtMost(width) => width.min(size.width + tail),
        };
        Measurement::new(width, size.height)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        Skin::new().with_radius(theme.radius() * em / 24.0).with_padding([0.5 * em, 0.75 * em])
    }

    fn update(ui: &mut Ui, item: Handle<Self>) {
        let hint = ui[item].shortcut().map(ToString::to_string).unwrap_or_default();
        if ui[item].hint.text() != hint {
            ui[item].hint.set_text(hint);
        }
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
