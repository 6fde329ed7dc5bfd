//! Deals with an X11 window manager about full screen. winit remembers only what it has asked for, and never reads the answer.

use std::time::{Duration, Instant};

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask};
use x11rb::xcb_ffi::XCBConnection;

use super::fullscreen::Fullscreen;

/// How long after it has moved a window a manager may still say why.
const PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Manager {
    /// winit does not lend its own.
    connection: XCBConnection,
    root: u32,
    window: u32,
    supported: Atom,
    state: Atom,
    fullscreen: Atom,
    /// A change of state wakes the loop with no event, so each turn until then reads it.
    watch_until: Instant,
    /// Where the window was before it covered a screen that has no manager.
    place: Option<(PhysicalPosition<i32>, PhysicalSize<u32>)>,
}

impl Manager {
    /// `None` under Wayland. `fullscreen` is what the window has been made with.
    pub fn of(native: &Window, fullscreen: bool) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = native.window_handle().ok()?.as_raw() else { return None };
        let (connection, screen) = XCBConnection::connect(None).ok()?;
        let atom = |name: &str| Some(connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom);
        let mut own = Self {
            root: connection.setup().roots.get(screen)?.root,
            window: handle.window.try_into().ok()?,
            supported: atom("_NET_SUPPORTED")?,
            state: atom("_NET_WM_STATE")?,
            fullscreen: atom("_NET_WM_STATE_FULLSCREEN")?,
            watch_until: Instant::now(),
            place: None,
            connection,
        };
        if fullscreen {
            own.stand_in(native, true);
        }
        Some(own)
    }

    pub fn expect_news(&mut self) {
        self.watch_until = Instant::now() + PATIENCE;
    }

    /// Whether the window is in full screen, if that may have changed.
    pub fn news(&self) -> Option<bool> {
        (Instant::now() < self.watch_until).then(|| self.lists_fullscreen(self.window, self.state))?
    }

    pub fn set_fullscreen(&mut self, window: &Window, fullscreen: bool) {
        self.expect_news();
        self.stand_in(window, fullscreen);
        if window.fullscreen().is_some() != fullscreen {
            return window.set_fullscreen(Fullscreen::mode(fullscreen));
        }
        // The user has changed it, and winit would find nothing to do.
        let message =
            ClientMessageEvent::new(32, self.window, self.state, [fullscreen.into(), self.fullscreen, 0, 1, 0]);
        let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        if let Ok(sent) = self.connection.send_event(false, self.root, mask, message) {
            // This waits for it to arrive. If it cannot, the window stays as it is.
            let _ = sent.check();
        }
    }

    /// Does a manager's job if none does, as on a kiosk's X server.
    fn stand_in(&mut self, window: &Window, fullscreen: bool) {
        let mut place = self.place.take();
        if fullscreen && self.lists_fullscreen(self.root, self.supported) != Some(true) {
            self.place = Some((window.outer_position().unwrap_or_default(), window.inner_size()));
            let monitor = window.primary_monitor().or_else(|| window.current_monitor());
            place = monitor.map(|monitor| (monitor.position(), monitor.size()));
        }
        if let Some((position, size)) = place {
            window.set_outer_position(position);
            let _ = window.request_inner_size(size);
        }
    }

    fn lists_fullscreen(&self, window: u32, property: Atom) -> Option<bool> {
        let list = self.connection.get_property(false, window, property, AtomEnum::ATOM, 0, 4096).ok()?.reply().ok()?;
        Some(list.value32().is_some_and(|mut atoms| atoms.any(|atom| atom == self.fullscreen)))
    }
}
