//! A key together with its modifiers, as people write it.

use std::str::FromStr;

use unicode_segmentation::UnicodeSegmentation;

use super::{KeyEvent, KeyState, Modifiers};
use crate::error::{Error, ErrorKind, quote};

/// The W3C's names for the keys that keyboards, keypads and remote controls commonly have, but for `F1` to `F35`.
const NAMES: &str = "Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown ArrowLeft ArrowRight ArrowUp \
    ArrowDown Shift Control Alt AltGraph Meta CapsLock NumLock ScrollLock ContextMenu Pause PrintScreen Clear Copy Cut \
    Paste Undo Redo Find Help Select Cancel Accept Info Guide Exit Power Standby GoBack GoHome BrowserBack \
    BrowserForward BrowserHome BrowserRefresh BrowserSearch ZoomIn ZoomOut ChannelUp ChannelDown AudioVolumeUp \
    AudioVolumeDown AudioVolumeMute BrightnessUp BrightnessDown MediaPlay MediaPause MediaPlayPause MediaStop \
    MediaTrackNext MediaTrackPrevious MediaFastForward MediaRewind MediaRecord ColorF0Red ColorF1Green ColorF2Yellow \
    ColorF3Blue MediaLast MediaTopMenu MediaAudioTrack Subtitle Teletext TV Settings Eject ZoomToggle BrowserFavorites";

/// A key and the modifiers held with it. It parses from text such as `"Control+S"`, `"Shift+Tab"`, `"F5"` or `"+"`.
///
/// ```
/// use rimlight::{KeyEvent, KeyState, Modifiers, Shortcut};
///
/// let save: Shortcut = "Ctrl+S".parse()?;
/// assert!(save.matches(&KeyEvent::new("s", KeyState::Pressed).with_modifiers(Modifiers::CONTROL)));
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shortcut {
    modifiers: Modifiers,
    key: String,
}

impl Shortcut {
    /// The key with this W3C name, with just these modifiers held.
    pub fn new(modifiers: Modifiers, key: impl Into<String>) -> Self {
        Self { modifiers, key: key.into() }
    }

    /// Whether `event` is this key going down or repeating. Letters match in either case. Shift is not counted for a
    /// digit or a sign unless the shortcut names it, since some layouts need it to type them.
    pub fn matches(&self, event: &KeyEvent) -> bool {
        let is_sign = !self.key.chars().any(|character| character.is_alphabetic() || character == ' ');
        event.is_down()
            && event.key().to_lowercase() == self.key.to_lowercase()
            && (event.modifiers() == self.modifiers
                || is_sign && event.modifiers() == self.modifiers | Modifiers::SHIFT)
    }

    /// The event of this key doing `state`.
    pub fn event(&self, state: KeyState) -> KeyEvent {
        KeyEvent::new(&self.key, state).with_modifiers(self.modifiers)
    }
}

/// As a menu shows it: `Ctrl+S`.
impl std::fmt::Display for Shortcut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let meta = if Modifiers::PRIMARY == Modifiers::META { "Cmd" } else { "Meta" };
        let names = [
            (Modifiers::CONTROL, "Ctrl"),
            (Modifiers::ALT, "Alt"),
            (Modifiers::SHIFT, "Shift"),
            (Modifiers::META, meta),
        ];
        names.iter().filter(|(key, _)| self.modifiers.contains(*key)).try_for_each(|(_, name)| write!(f, "{name}+"))?;
        match self.key.as_str() {
            " " => f.write_str("Space"),
            letter if letter.len() == 1 => f.write_str(&letter.to_uppercase()),
            name => f.write_str(name),
        }
    }
}

impl FromStr for Shortcut {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = |message: String| Error::new(ErrorKind::Invalid, message);
        let (mut modifiers, mut key) = (Modifiers::NONE, text);
        while let Some((name, rest)) = key.split_once('+').filter(|(name, rest)| !name.is_empty() && !rest.is_empty()) {
            let held = match name.trim().to_lowercase().as_str() {
                "ctrl" => Modifiers::CONTROL,
                "option" => Modifiers::ALT,
                "cmd" | "command" | "super" => Modifiers::META,
                "primary" => Modifiers::PRIMARY,
                key => Modifiers::of_key(key)
                    .ok_or_else(|| invalid(format!("{} is not Shift, Control, Alt, Meta or Primary", quote(name))))?,
            };
            (modifiers, key) = (modifiers | held, if rest == " " { rest } else { rest.trim_start() });
        }
        let function = key.strip_prefix(['F', 'f']).and_then(|number| number.parse::<u8>().ok());
        let key = match NAMES.split(' ').find(|name| name.eq_ignore_ascii_case(key)) {
            Some(name) => name.to_owned(),
            None if key.eq_ignore_ascii_case("Space") => " ".to_owned(),
            None if key.graphemes(true).count() == 1 && !key.contains(char::is_control) => key.to_owned(),
            None => function.filter(|number| (1..=35).contains(number)).map(|n| format!("F{n}")).ok_or_else(|| {
                let lower = key.to_lowercase();
                let near = NAMES.split(' ').find(|name| lower.len() > 1 && name.to_lowercase().contains(&lower));
                let advice = "write one character, or a W3C name such as `Enter` or `ArrowLeft`".to_owned();
                let advice = near.map_or(advice, |near| format!("did you mean {}?", quote(near)));
                invalid(format!("{} is not a key; {advice}", quote(key)))
            })?,
        };
        Ok(Self { modifiers, key })
    }
}
