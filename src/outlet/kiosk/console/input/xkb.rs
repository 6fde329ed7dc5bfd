//! Keyboard layouts and dead keys, through libxkbcommon, which is loaded at run time if it is there.

#![expect(unsafe_code, reason = "libxkbcommon is the C library that knows a keyboard's layout")]

use std::ffi::{CStr, CString};
use std::ptr::{NonNull, null};

use evdev::KeyCode;
use xkbcommon_dl::{
    XkbCommon, XkbCommonCompose, keysyms, xkb_compose_compile_flags, xkb_compose_feed_result, xkb_compose_state,
    xkb_compose_state_flags, xkb_compose_status, xkb_context_flags, xkb_key_direction, xkb_keymap_compile_flags,
    xkb_log_level, xkb_rule_names, xkb_state, xkbcommon_compose_option, xkbcommon_option,
};

/// It owns one reference to each state, and each state one to what it was made from.
pub(super) struct Xkb {
    library: &'static XkbCommon,
    state: NonNull<xkb_state>,
    compose: Option<(&'static XkbCommonCompose, NonNull<xkb_compose_state>)>,
}

/// XKB's codes are X11's.
fn keycode(code: KeyCode) -> u32 {
    u32::from(code.0) + 8
}

impl Xkb {
    /// The layout that `XKB_DEFAULT_LAYOUT` and its kin name.
    pub fn from_environment() -> Option<Self> {
        let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set).filter(|own| own.ends_with("UTF-8"));
        let layout = set("XKB_DEFAULT_LAYOUT")?;
        let xkb = Self::new(c"", &CString::new(locale.unwrap_or_else(|| "C.UTF-8".into())).ok()?);
        if xkb.is_none() {
            let (layout, cure) =
                (crate::error::quote(&layout), "check its name, and install libxkbcommon0 and xkb-data");
            warn!("cannot load the keyboard layout {layout}, so keys type as in the US; {cure}");
        }
        xkb
    }

    /// An empty layout is the environment's.
    pub fn new(layout: &CStr, locale: &CStr) -> Option<Self> {
        let library = xkbcommon_option()?;
        let names =
            xkb_rule_names { rules: null(), model: null(), layout: layout.as_ptr(), variant: null(), options: null() };
        // SAFETY: each pointer is checked before it is used, the strings outlive the calls, and unref takes null.
        unsafe {
            let context = NonNull::new((library.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_FLAGS))?.as_ptr();
            (library.xkb_context_set_log_level)(context, xkb_log_level::XKB_LOG_LEVEL_CRITICAL);
            let flags = xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS;
            let keymap = (library.xkb_keymap_new_from_names)(context, &raw const names, flags);
            let state = NonNull::new(keymap).and_then(|keymap| NonNull::new((library.xkb_state_new)(keymap.as_ptr())));
            let compose = state.and(xkbcommon_compose_option()).and_then(|own| {
                let flags = xkb_compose_compile_flags::XKB_COMPOSE_COMPILE_NO_FLAGS;
                let table = NonNull::new((own.xkb_compose_table_new_from_locale)(context, locale.as_ptr(), flags))?;
                let state =
                    (own.xkb_compose_state_new)(table.as_ptr(), xkb_compose_state_flags::XKB_COMPOSE_STATE_NO_FLAGS);
                (own.xkb_compose_table_unref)(table.as_ptr());
                Some((own, NonNull::new(state)?))
            });
            (library.xkb_keymap_unref)(keymap);
            (library.xkb_context_unref)(context);
            Some(Self { library, state: state?, compose })
        }
    }

    pub fn set_down(&self, code: KeyCode, down: bool) {
        let direction = if down { xkb_key_direction::XKB_KEY_DOWN } else { xkb_key_direction::XKB_KEY_UP };
        // SAFETY: the state is ours, and an unknown code is ignored.
        unsafe { (self.library.xkb_state_update_key)(self.state.as_ptr(), keycode(code), direction) };
    }

    /// The name of a key that goes down, and what it types if that is something else. `named` is its name on any layout.
    pub fn meaning(&self, code: KeyCode, named: Option<&str>) -> Option<(String, Option<String>)> {
        // SAFETY: the state is ours, and an unknown code or symbol gives 0.
        let (symbol, character) = unsafe {
            let symbol = (self.library.xkb_state_key_get_one_sym)(self.state.as_ptr(), keycode(code));
            (symbol, char::from_u32((self.library.xkb_keysym_to_utf32)(symbol)).filter(|own| !own.is_control()))
        };
        let composed = self.compose(symbol);
        let name = match (named, character) {
            _ if symbol == keysyms::ISO_Level3_Shift => "AltGraph".into(),
            (Some(name), _) => name.into(),
            (None, Some(character)) => character.into(),
            (None, None) => composed.as_ref().map(|_| "Dead".into())?,
        };
        Some((name, composed))
    }

    /// What a symbol types, if it is part of a sequence: nothing, until the last.
    fn compose(&self, symbol: u32) -> Option<String> {
        let (library, state) = self.compose.map(|(library, state)| (library, state.as_ptr()))?;
        let mut text = [0_u8; 64];
        // SAFETY: the state is ours, and the text is cut to the size given, with a zero at its end.
        unsafe {
            if (library.xkb_compose_state_feed)(state, symbol) == xkb_compose_feed_result::XKB_COMPOSE_FEED_IGNORED
                || (library.xkb_compose_state_get_status)(state) == xkb_compose_status::XKB_COMPOSE_NOTHING
            {
                return None;
            }
            (library.xkb_compose_state_get_utf8)(state, text.as_mut_ptr().cast(), text.len());
        }
        Some(CStr::from_bytes_until_nul(&text).ok()?.to_string_lossy().into_owned())
    }
}

impl Drop for Xkb {
    fn drop(&mut self) {
        // SAFETY: these are our references, and are not used again.
        unsafe {
            (self.library.xkb_state_unref)(self.state.as_ptr());
            if let Some((library, state)) = self.compose {
                (library.xkb_compose_state_unref)(state.as_ptr());
            }
        }
    }
}
