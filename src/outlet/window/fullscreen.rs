//! Puts a window in full screen as its `Ui` asks, and tells the `Ui` when the user does.

use winit::window::Window;

use crate::{Emitted, Ui};

pub(super) struct Fullscreen {
    /// What the window was last asked for, or the `Ui` told of.
    agreed: bool,
    /// What the desktop last said. It answers late, so only a change in this is news.
    seen: bool,
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::Manager>,
}

impl Fullscreen {
    pub fn mode(fullscreen: bool) -> Option<winit::window::Fullscreen> {
        fullscreen.then_some(winit::window::Fullscreen::Borderless(None))
    }

    /// For a window that has been made in the [mode](Self::mode) that its `Ui` asks for.
    pub fn new(ui: &mut Ui, window: &Window) -> Self {
        // A kiosk's compositor opens every window so.
        if window.fullscreen().is_some() && !ui.fullscreen() {
            ui.note_fullscreen(true);
        }
        Self {
            agreed: ui.fullscreen(),
            seen: false,
            #[cfg(target_os = "linux")]
            x11: super::x11::Manager::of(window, ui.fullscreen()),
        }
    }

    /// The window has been moved or resized.
    pub fn note_reshaping(&mut self) {
        #[cfg(target_os = "linux")]
        if let Some(manager) = &mut self.x11 {
            manager.expect_news();
        }
    }

    pub fn follow(&mut self, ui: &Ui, window: &Window) {
        if std::mem::replace(&mut self.agreed, ui.fullscreen()) == self.agreed {
            return;
        }
        #[cfg(target_os = "linux")]
        if let Some(manager) = &mut self.x11 {
            return manager.set_fullscreen(window, self.agreed);
        }
        window.set_fullscreen(Self::mode(self.agreed));
    }

    pub fn report(&mut self, ui: &mut Ui, window: &Window) {
        let Some(now) = self.look(window) else { return };
        if std::mem::replace(&mut self.seen, now) != now && std::mem::replace(&mut self.agreed, now) != now {
            ui.note_fullscreen(now);
            ui.announce(Emitted::new(ui.root(), Ui::FULLSCREEN_CHANGED, now));
        }
    }

    fn look(&self, window: &Window) -> Option<bool> {
        #[cfg(target_os = "linux")]
        if let Some(manager) = &self.x11 {
            return manager.news();
        }
        Some(window.fullscreen().is_some())
    }
}
