//! Keys and modifiers.

use unicode_segmentation::UnicodeSegmentation;

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyState {
    /// It went down.
    Pressed,
    /// It is held down, and the keyboard repeats it.
    Repeated,
    /// It came up.
    Released,
}

/// The modifier keys that are held. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers(u8);

impl Modifiers {
    /// No modifier.
    pub const NONE: Self = Self(0);
    /// Either Shift key.
    pub const SHIFT: Self = Self(1);
    /// Either Control key.
    pub const CONTROL: Self = Self(2);
    /// Either Alt or Option key.
    pub const ALT: Self = Self(4);
    /// Either Windows or Command key.
    pub const META: Self = Self(8);
    /// The one that most shortcuts take: Command on Apple's systems, and Control elsewhere.
    pub const PRIMARY: Self = if cfg!(target_vendor = "apple") { Self::META } else { Self::CONTROL };

    /// Each one, by the name that steps give it. That is the name of its key, in small letters.
    pub(crate) const NAMED: &[(&str, Self)] =
        &[("shift", Self::SHIFT), ("control", Self::CONTROL), ("alt", Self::ALT), ("meta", Self::META)];

    /// The one that the key with this W3C name holds.
    pub(crate) fn of_key(key: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, own)| own)
    }

    /// Whether all of `other` are held.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl std::ops::BitOr for Modifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A key going down, repeating or coming up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KeyEvent {
    key: String,
    state: KeyState,
    modifiers: Modifiers,
    text: Option<String>,
}

impl KeyEvent {
    /// An event for the key with this W3C name, with no modifier held.
    pub fn new(key: impl Into<String>, state: KeyState) -> Self {
        Self { key: key.into(), state, modifiers: Modifiers::NONE, text: None }
    }

    /// The same event with `modifiers` held.
    #[must_use]
    pub fn with_modifiers(self, modifiers: Modifiers) -> Self {
        Self { modifiers, ..self }
    }

    /// The same event for a key that types something other than its name, as after a dead key.
    #[must_use]
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    fn is_command(&self) -> bool {
        let held = |modifier| self.modifiers.contains(modifier);
        held(Modifiers::META) || held(Modifiers::CONTROL) && !held(Modifiers::ALT)
    }

    /// On a layout such as Russian, a command goes by the Latin letter in the key's place, so that Control+C copies.
    #[cfg(any(feature = "window", all(feature = "kiosk", target_os = "linux")))]
    pub(crate) fn or_latin(self, letter: Option<String>) -> Self {
        match letter {
            Some(key) if self.is_command() && self.key.starts_with(|own| own > '\u{24f}') => Self { key, ..self },
            _ => self,
        }
    }

    /// What the key types, if anything. Nothing is typed on release, or with Meta, or with Control but no Alt.
    pub fn text(&self) -> Option<&str> {
        let text = self.text.as_deref().or((self.key.graphemes(true).count() == 1).then_some(&self.key))?;
        (self.is_down() && !self.is_command() && !text.is_empty() && !text.contains(char::is_control)).then_some(text)
    }

    /// The key's W3C name: the text that it types, such as `"a"` or `" "`, or a word such as `"Tab"` or `"ArrowLeft"`.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What the key did.
    pub fn state(&self) -> KeyState {
        self.state
    }

    /// Whether the key went down or repeated.
    pub fn is_down(&self) -> bool {
        self.state != KeyState::Released
    }

    /// The modifiers that were held.
    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }
}
