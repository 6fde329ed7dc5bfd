//! A button.

use super::look::{captioned, derefs_to_caption, emphasize, outlined_skin};
use crate::builders::builders;
use crate::{
    Align, AlignItems, Arrangement, Context, Event, Flex, Form, Interaction, Justify, Key, KeyState, Kind, Measurement,
    Measurer, Modifiers, Node, Painter, Pointer, PointerEvent, Signal, Skin, Text, Theme, ThemeColor, VerticalAlign,
    Widget,
};

/// How much a [`Button`] stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Filled with the accent.
    #[default]
    Primary,
    /// With a border.
    Secondary,
    /// Its caption alone, in the accent.
    Plain,
    /// Filled with the colour of danger.
    Danger,
}

/// Something to click. One with no caption centres its children in a row, as for an icon and a label.
///
/// The node's own background, border, radius, padding and colour override the theme's.
///
/// It derefs to the [`Text`] of its caption.
///
/// ```
/// use rimlight::{Button, Ui};
///
/// let mut ui = Ui::new();
/// let buy = ui.add(ui.root(), Button::new("Buy"));
/// ui.on(buy, Button::CLICKED, move |ui, ()| ui[buy].set_text("Bought"));
/// ```
#[derive(Clone, Debug)]
pub struct Button {
    caption: Text,
    variant: Variant,
    long_press: bool,
    press_events: bool,
    /// What holds it down, while that is reported.
    holders: Vec<Holder>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Holder {
    Pointer(Pointer),
    Space,
}

impl Button {
    /// The user clicked it, tapped it, or pressed Enter or Space on it.
    pub const CLICKED: Signal<Self, ()> = Signal::new("clicked");
    /// The user held it for half a second. If that is listened for, no click follows.
    pub const LONG_PRESSED: Signal<Self, ()> = Signal::new("long-pressed");
    /// A finger, the mouse or Space began to hold it down.
    pub const PRESSED: Signal<Self, ()> = Signal::new("pressed").assured();
    /// It is held no longer. One follows each [`PRESSED`](Self::PRESSED), even if the button has been covered, disabled or
    /// removed.
    pub const RELEASED: Signal<Self, ()> = Signal::new("released").assured();

    /// A button with this caption.
    pub fn new(text: impl AsRef<str>) -> Node<Self> {
        let caption = Text::new(text).with_align(Align::Center).with_vertical_align(VerticalAlign::Center);
        Node::new(Self {
            caption,
            variant: Variant::default(),
            long_press: false,
            press_events: false,
            holders: Vec::new(),
        })
    }

    /// How much it stands out.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Sets how much it stands out.
    pub fn set_variant(&mut self, variant: Variant) {
        self.variant = variant;
    }

    /// Whether it reports long presses with no callback of its own for them.
    pub fn long_press(&self) -> bool {
        self.long_press
    }

    /// Has it report long presses with no callback of its own for them, as to [`Ui::on_signal`](crate::Ui::on_signal).
    pub fn set_long_press(&mut self, reported: bool) {
        self.long_press = reported;
    }

    /// Whether it reports [`PRESSED`](Self::PRESSED) and [`RELEASED`](Self::RELEASED) with no callback of its own for them.
    pub fn press_events(&self) -> bool {
        self.press_events
    }

    /// Has it report those with no callback of its own for them, as to [`Ui::on_signal`](crate::Ui::on_signal).
    pub fn set_press_events(&mut self, reported: bool) {
        self.press_events = reported;
    }

    /// Reports the first holder to come, and the last to go.
    fn follow_holders(&mut self, event: &Event, context: &mut Context<'_>) {
        let is_wanted = self.press_events || context.is_heard(Self::PRESSED) || context.is_heard(Self::RELEASED);
        let (holder, holds) = match event {
            Event::Press(at) if at.pointer.is_primary() => (Holder::Pointer(at.pointer), true),
            &Event::Release(PointerEvent { pointer, .. }) | &Event::Cancel(pointer) => {
                (Holder::Pointer(pointer), false)
            }
            Event::Key(key) if key.key() == " " && context.is_focused() => match key.state() {
                KeyState::Pressed if [Modifiers::NONE, Modifiers::SHIFT].contains(&key.modifiers()) => {
                    (Holder::Space, true)
                }
                KeyState::Pressed | KeyState::Repeated => return,
                KeyState::Released => (Holder::Space, false),
            },
            Event::Blur => (Holder::Space, false),
            _ => return,
        };
        let was_held = !self.holders.is_empty();
        self.holders.retain(|&other| other != holder);
        self.holders.extend((holds && is_wanted).then_some(holder));
        if was_held == self.holders.is_empty() {
            context.emit(if was_held { Self::RELEASED } else { Self::PRESSED }, ());
        }
    }
}

impl Node<Button> {
    builders! { Button:
        with_variant = set_variant(variant: Variant);
        with_long_press = set_long_press(reported: bool);
        with_press_events = set_press_events(reported: bool);
    }
}

derefs_to_caption!(Button.caption);

impl Button {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("button", "A button, which fires `clicked`.", || Self::new(""))
            .with_key(Key::new(
                "variant",
                "How much the button stands out.",
                Form::choice("variant", VARIANTS),
                Self::variant,
                Self::set_variant,
            ))
            .with_key(Key::new(
                "long-press",
                "Has a long press fire `long-pressed` in place of `clicked`.",
                Form::flag(),
                Self::long_press,
                Self::set_long_press,
            ))
            .with_key(Key::new(
                "press-events",
                "Has it fire `pressed` and `released` too, as for something that runs while it is held.",
                Form::flag(),
                Self::press_events,
                Self::set_press_events,
            ))
            .with_signal(Self::CLICKED, "The user clicked it, or pressed Enter or Space on it.")
            .with_signal(Self::LONG_PRESSED, "The user held it for half a second. It needs `long-press`, or an `on` or a callback for it.")
            .with_signal(Self::PRESSED, "A finger, the mouse or Space began to hold it. It needs `press-events`, or an `on` or a callback for it or for `released`.")
            .with_signal(Self::RELEASED, "It is held no longer, for whatever reason. One follows each `pressed`.")
    }
}

const VARIANTS: &[(&str, Variant)] = &[
    ("primary", Variant::Primary),
    ("secondary", Variant::Secondary),
    ("plain", Variant::Plain),
    ("danger", Variant::Danger),
];

impl Widget for Button {
    fn paint(&self, painter: &mut Painter<'_>) {
        emphasize(painter, 1.0);
        painter.text(&self.caption, painter.content_rect());
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        measurer.text(&self.caption)
    }

    fn arrangement(&self) -> Arrangement {
        let mut flex = Flex::default();
        flex.set_gap(8.0);
        flex.set_align_items(AlignItems::Center);
        flex.set_justify(Justify::Center);
        if self.text().is_empty() { Arrangement::Row(flex) } else { Arrangement::Stack }
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        let padding = [0.625 * em, 1.125 * em];
        let skin = Skin::new().with_radius(theme.radius() * em / 16.0).with_padding(padding);
        match self.variant {
            Variant::Primary => skin.with_background(ThemeColor::Accent).with_color(ThemeColor::OnAccent),
            Variant::Secondary => outlined_skin(theme, em).with_padding(padding),
            Variant::Plain => skin.with_color(ThemeColor::Accent),
            Variant::Danger => {
                skin.with_background(ThemeColor::Danger).with_color(theme.color(ThemeColor::Danger).contrast())
            }
        }
    }

    fn style_variant(&self) -> Option<&'static str> {
        VARIANTS.iter().find(|&&(_, variant)| variant == self.variant).map(|&(name, _)| name)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Button
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        self.follow_holders(event, context);
        match event {
            Event::Press(press) => return press.pointer.is_primary(),
            Event::Click(_) => context.emit(Self::CLICKED, ()),
            Event::LongPress(_) if self.long_press || context.is_heard(Self::LONG_PRESSED) => {
                context.emit(Self::LONG_PRESSED, ())
            }
            _ => return false,
        }
        true
    }

    captioned!(caption);

    fn kind(&self) -> &'static str {
        "button"
    }
}
