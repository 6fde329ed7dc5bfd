//! What the user does, in terms that no device or platform shows through.

mod key;
mod shortcut;

pub use key::{KeyEvent, KeyState, Modifiers};
pub use shortcut::Shortcut;

use crate::geometry::PixelPoint;

/// Something the user did, for [`Ui::input`](crate::Ui::input). Points are screen pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A key went down, repeated or came up.
    Key(KeyEvent),
    /// Text came with no key, as from an input method.
    Text(String),
    /// An input method is composing this text, with its own caret or selection at these bytes of it. Empty text ends the
    /// composition, and what it led to comes as [`Text`](Self::Text).
    Compose(String, Option<std::ops::Range<usize>>),
    /// These modifiers are now held. Pointer events carry them.
    Modifiers(Modifiers),
    /// A finger moved, or the mouse did, whichever of its buttons is named.
    Move(Pointer, PixelPoint),
    /// A finger or a mouse button went down.
    Press(Pointer, PixelPoint),
    /// A finger or a mouse button came up.
    Release(Pointer, PixelPoint),
    /// A press ended with no release, as when its device vanishes. It clicks nothing.
    Cancel(Pointer),
    /// The mouse left the screen.
    Leave,
    /// A wheel or a touchpad scrolled, with the mouse at this point.
    Wheel(PixelPoint, Wheel),
    /// The user asked to close the window.
    CloseRequested,
    /// The window lost the keyboard. Every press is cancelled, and every key that is down comes up without a click.
    FocusLost,
}

impl From<KeyEvent> for Input {
    fn from(event: KeyEvent) -> Self {
        Self::Key(event)
    }
}

/// A finger, or a button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Pointer {
    /// The mouse, and its main button.
    Mouse,
    /// The mouse's other button.
    RightButton,
    /// The mouse's middle button.
    MiddleButton,
    /// A finger, by a number that no other finger on the screen has.
    Touch(u64),
}

impl Pointer {
    /// Whether it is a finger.
    pub fn is_touch(self) -> bool {
        matches!(self, Self::Touch(_))
    }

    /// Whether it is a finger or the main button. Only those click, drag and long-press.
    pub fn is_primary(self) -> bool {
        self == Self::Mouse || self.is_touch()
    }
}

/// How far to scroll along x and y. Positive is towards what lies to the right and below.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Wheel {
    /// Notches of a wheel.
    Notches(f32, f32),
    /// Screen pixels, as from a touchpad.
    Pixels(f32, f32),
}

/// What the mouse looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cursor {
    /// An arrow.
    #[default]
    Default,
    /// A pointing hand.
    Pointer,
    /// A bar for text.
    Text,
    /// A cross.
    Crosshair,
    /// Arrows in four directions.
    Move,
    /// An open hand.
    Grab,
    /// A closed hand.
    Grabbing,
    /// A barred circle.
    NotAllowed,
    /// A sign of being busy.
    Wait,
    /// Arrows to the left and right.
    EwResize,
    /// Arrows up and down.
    NsResize,
    /// Nothing at all.
    None,
}

impl Cursor {
    pub(crate) const NAMED: &[(&str, Self)] = &[
        ("default", Self::Default),
        ("pointer", Self::Pointer),
        ("text", Self::Text),
        ("crosshair", Self::Crosshair),
        ("move", Self::Move),
        ("grab", Self::Grab),
        ("grabbing", Self::Grabbing),
        ("not-allowed", Self::NotAllowed),
        ("wait", Self::Wait),
        ("ew-resize", Self::EwResize),
        ("ns-resize", Self::NsResize),
        ("none", Self::None),
    ];

    /// Its name in a scene, which is also CSS's.
    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|&&(_, own)| own == self).map_or("default", |&(name, _)| name)
    }
}
