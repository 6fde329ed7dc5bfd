//! The W3C's names for evdev's keys, and the characters of a US keyboard.

use evdev::KeyCode;

/// Runs of consecutive codes, from linux/input-event-codes.h, with their names. The number pad always types.
const KEYBOARD: [(u16, &str); 15] = [
    (1, "Escape"),
    (14, "Backspace Tab"),
    (28, "Enter Control"),
    (42, "Shift"),
    (54, "Shift * Alt"),
    (58, "CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NumLock ScrollLock 7 8 9 - 4 5 6 + 1 2 3 0 ."),
    (87, "F11 F12"),
    (96, "Enter Control / PrintScreen Alt"),
    (102, "Home ArrowUp PageUp ArrowLeft ArrowRight End ArrowDown PageDown Insert Delete"),
    (117, "="),
    (119, "Pause"),
    (125, "Meta Meta ContextMenu"),
    (158, "BrowserBack BrowserForward"),
    (352, "Enter Select"),
    (512, "0 1 2 3 4 5 6 7 8 9 * #"),
];

/// The rows of a US keyboard, plain and shifted.
const ROWS: [(u16, [&str; 2]); 6] = [
    (2, ["1234567890-=", "!@#$%^&*()_+"]),
    (16, ["qwertyuiop[]", "QWERTYUIOP{}"]),
    (30, ["asdfghjkl;'`", "ASDFGHJKL:\"~"]),
    (43, ["\\zxcvbnm,./", "|ZXCVBNM<>?"]),
    (57, [" ", " "]),
    (86, ["<", ">"]),
];

fn on_keyboard(code: KeyCode) -> Option<&'static str> {
    KEYBOARD.iter().find_map(|(first, names)| names.split(' ').nth(code.0.checked_sub(*first)?.into()))
}

/// The keys of a remote control, and those that a keyboard has beside the usual ones. Infrared, HDMI-CEC and USB remotes
/// often give one key different codes.
fn on_remote(code: KeyCode) -> Option<&'static str> {
    use KeyCode as K;
    const FUNCTIONS: &str = "F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24";
    Some(match code {
        K::KEY_EXIT => "Exit",
        K::KEY_INFO => "Info",
        K::KEY_EPG | K::KEY_PROGRAM => "Guide",
        K::KEY_MENU | K::KEY_CONTEXT_MENU => "ContextMenu",
        K::KEY_ROOT_MENU | K::KEY_MEDIA_TOP_MENU => "MediaTopMenu",
        K::KEY_SETUP | K::KEY_CONFIG => "Settings",
        K::KEY_HOMEPAGE => "BrowserHome",
        K::KEY_REFRESH => "BrowserRefresh",
        K::KEY_SEARCH => "BrowserSearch",
        K::KEY_FAVORITES | K::KEY_BOOKMARKS => "BrowserFavorites",
        K::KEY_CHANNELUP => "ChannelUp",
        K::KEY_CHANNELDOWN => "ChannelDown",
        K::KEY_LAST => "MediaLast",
        K::KEY_VOLUMEUP => "AudioVolumeUp",
        K::KEY_VOLUMEDOWN => "AudioVolumeDown",
        K::KEY_MUTE => "AudioVolumeMute",
        K::KEY_BRIGHTNESSUP => "BrightnessUp",
        K::KEY_BRIGHTNESSDOWN => "BrightnessDown",
        K::KEY_PLAY | K::KEY_PLAYCD => "MediaPlay",
        K::KEY_PAUSECD => "MediaPause",
        K::KEY_PLAYPAUSE => "MediaPlayPause",
        K::KEY_STOP | K::KEY_STOPCD => "MediaStop",
        K::KEY_NEXT | K::KEY_NEXTSONG => "MediaTrackNext",
        K::KEY_PREVIOUS | K::KEY_PREVIOUSSONG => "MediaTrackPrevious",
        K::KEY_FASTFORWARD => "MediaFastForward",
        K::KEY_REWIND | K::KEY_FASTREVERSE => "MediaRewind",
        K::KEY_RECORD => "MediaRecord",
        K::KEY_EJECTCD | K::KEY_EJECTCLOSECD => "Eject",
        K::KEY_AUDIO | K::KEY_LANGUAGE => "MediaAudioTrack",
        K::KEY_SUBTITLE => "Subtitle",
        K::KEY_TEXT => "Teletext",
        K::KEY_TV => "TV",
        K::KEY_RED => "ColorF0Red",
        K::KEY_GREEN => "ColorF1Green",
        K::KEY_YELLOW => "ColorF2Yellow",
        K::KEY_BLUE => "ColorF3Blue",
        K::KEY_ZOOMIN => "ZoomIn",
        K::KEY_ZOOMOUT => "ZoomOut",
        K::KEY_FULL_SCREEN => "ZoomToggle",
        K::KEY_CLEAR => "Clear",
        K::KEY_CANCEL => "Cancel",
        K::KEY_HELP => "Help",
        K::KEY_FIND => "Find",
        K::KEY_UNDO => "Undo",
        K::KEY_REDO => "Redo",
        K::KEY_CUT => "Cut",
        K::KEY_COPY => "Copy",
        K::KEY_PASTE => "Paste",
        _ => FUNCTIONS.split(' ').nth(code.0.checked_sub(K::KEY_F13.0)?.into())?,
    })
}

/// The name of a key that means the same on any layout.
pub(super) fn named(code: KeyCode) -> Option<&'static str> {
    match code {
        KeyCode::KEY_POWER | KeyCode::KEY_POWER2 => Some("Power"),
        KeyCode::KEY_SLEEP => Some("Standby"),
        _ => on_keyboard(code).or_else(|| on_remote(code)),
    }
}

pub(super) fn american(code: KeyCode, shift: bool) -> Option<char> {
    ROWS.iter().find_map(|(first, rows)| rows[usize::from(shift)].chars().nth(code.0.checked_sub(*first)?.into()))
}

/// What a device is, by its keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Keys {
    /// It types nothing, so it is shared with the system, which may be listening for a power key on it.
    Buttons,
    Keyboard,
}

impl Keys {
    /// `None` for a device with no key of use, such as a power button.
    pub fn of(codes: impl IntoIterator<Item = KeyCode>) -> Option<Self> {
        let kind = |code| match on_keyboard(code).is_some() || american(code, false).is_some() {
            true => Some(Self::Keyboard),
            false => on_remote(code).map(|_| Self::Buttons),
        };
        codes.into_iter().filter_map(kind).max()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Buttons => "buttons",
            Self::Keyboard => "keyboard",
        }
    }
}

#[cfg(test)]
mod tests {
    use KeyCode as K;

    use super::*;
    use crate::{KeyState, Shortcut};

    #[test]
    fn the_tables_agree_with_the_kernels_names() {
        let keys = [K::KEY_TAB, K::KEY_LEFTALT, K::KEY_F10, K::KEY_KPDOT, K::KEY_RIGHTALT, K::KEY_DELETE];
        assert_eq!(keys.map(|key| named(key).unwrap()), ["Tab", "Alt", "F10", ".", "Alt", "Delete"]);
        assert_eq!([K::KEY_NUMERIC_POUND, K::KEY_F24, K::BTN_LEFT].map(named), [Some("#"), Some("F24"), None]);
        let keys = [K::KEY_EQUAL, K::KEY_RIGHTBRACE, K::KEY_GRAVE, K::KEY_SLASH, K::KEY_SPACE];
        assert_eq!(keys.map(|key| american(key, false).unwrap()), ['=', ']', '`', '/', ' ']);
    }

    #[test]
    fn every_key_that_arrives_can_be_a_shortcut() {
        for name in (0..0x300).filter_map(|code| named(KeyCode(code))) {
            assert_eq!(name.parse::<Shortcut>().unwrap().event(KeyState::Pressed).key(), name);
        }
    }

    #[test]
    fn only_a_device_that_types_is_a_keyboard_and_a_power_button_is_nothing() {
        let kinds = [K::KEY_SLEEP, K::BTN_LEFT, K::KEY_VOLUMEUP, K::KEY_OK].map(|key| Keys::of([K::KEY_POWER, key]));
        assert_eq!(kinds, [None, None, Some(Keys::Buttons), Some(Keys::Keyboard)]);
        assert_eq!(Keys::of([K::KEY_A, K::KEY_MUTE]), Some(Keys::Keyboard));
    }
}
