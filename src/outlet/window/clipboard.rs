//! Lends each UI the system's clipboard for as long as its window is open.

use std::cell::RefCell;
use std::error::Error;
use std::rc::{Rc, Weak};

use winit::event_loop::ActiveEventLoop;

use crate::{Clipboard, Ui};

type Outcome<T> = Result<T, Box<dyn Error>>;

type Shared = Rc<RefCell<System>>;

/// Keeps the system's clipboard while any window is open, so that what was copied in one outlasts it.
#[derive(Default)]
pub(super) struct Lender(Option<Shared>);

/// A UI's one hold on the system's clipboard, which therefore goes with its window however that ends.
pub(super) struct Loan(Rc<Shared>);

struct Borrowed(Weak<Shared>);

enum System {
    /// It is opened when it is first used.
    Arboard(Option<arboard::Clipboard>),
    #[cfg(target_os = "linux")]
    Wayland {
        clipboard: smithay_clipboard::Clipboard,
        /// Keeps the connection open. Fields are dropped in order, so this must come last.
        _display: winit::event_loop::OwnedDisplayHandle,
    },
}

impl Lender {
    /// `None` if the app has set a clipboard of its own.
    pub fn lend(&mut self, events: &ActiveEventLoop, ui: &mut Ui) -> Option<Loan> {
        let connect = || Rc::new(RefCell::new(System::wayland(events).unwrap_or(System::Arboard(None))));
        ui.given_clipboard().is_none().then(|| Loan::of(self.0.get_or_insert_with(connect), ui))
    }
}

impl Loan {
    fn of(system: &Shared, ui: &mut Ui) -> Self {
        let system = Rc::new(system.clone());
        ui.set_clipboard(Borrowed(Rc::downgrade(&system)));
        Self(system)
    }

    /// Gives the UI back its own clipboard, unless the app has set another meanwhile.
    pub fn end(self, ui: &mut Ui) {
        if Rc::weak_count(&self.0) > 0 {
            *ui.given_clipboard() = None;
        }
    }
}

impl Clipboard for Borrowed {
    fn text(&mut self) -> Option<String> {
        let text = self.0.upgrade()?.borrow_mut().text();
        text.inspect_err(|cause| warn!("cannot paste from the clipboard: {cause}")).ok()?
    }

    fn set_text(&mut self, text: &str) {
        if let Some(Err(cause)) = self.0.upgrade().map(|system| system.borrow_mut().set_text(text)) {
            warn!("cannot copy to the clipboard: {cause}");
        }
    }
}

impl System {
    /// Wayland lets a client use the clipboard only in answer to input that it has seen, so this one cannot wait to be
    /// opened. arboard would need the data-control protocol, which GNOME and Weston lack.
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code, reason = "the clipboard must share winit's connection, which is given as a raw pointer")]
    fn wayland(events: &ActiveEventLoop) -> Option<Self> {
        use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

        let display = events.owned_display_handle();
        let RawDisplayHandle::Wayland(raw) = display.display_handle().ok()?.as_raw() else { return None };
        // SAFETY: the pointer is a live `wl_display`, and `_display` keeps it so until the clipboard has been dropped.
        let clipboard = unsafe { smithay_clipboard::Clipboard::new(raw.display.as_ptr()) };
        // Its thread should be running before the window gets the keyboard, since Weston tells what the clipboard holds
        // only at that moment. This waits for the thread, and reads nothing, as there is no focus yet.
        let _ = clipboard.load();
        Some(Self::Wayland { clipboard, _display: display })
    }

    #[cfg(not(target_os = "linux"))]
    fn wayland(_: &ActiveEventLoop) -> Option<Self> {
        None
    }

    /// A clipboard that is empty, or holds a picture, is no failure.
    fn text(&mut self) -> Outcome<Option<String>> {
        match self {
            Self::Arboard(slot) => match opened(slot)?.get_text() {
                Err(arboard::Error::ContentNotAvailable) => Ok(None),
                text => Ok(Some(text?)),
            },
            #[cfg(target_os = "linux")]
            Self::Wayland { clipboard, .. } => match clipboard.load() {
                Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(None),
                Err(cause) if cause.to_string() == "selection is empty" => Ok(None),
                text => Ok(Some(text?)),
            },
        }
    }

    fn set_text(&mut self, text: &str) -> Outcome<()> {
        match self {
            Self::Arboard(slot) => opened(slot)?.set_text(text)?,
            #[cfg(target_os = "linux")]
            Self::Wayland { clipboard, .. } => clipboard.store(text),
        }
        Ok(())
    }
}

fn opened(slot: &mut Option<arboard::Clipboard>) -> Outcome<&mut arboard::Clipboard> {
    let clipboard = slot.take().map_or_else(arboard::Clipboard::new, Ok)?;
    Ok(slot.insert(clipboard))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn system() -> Shared {
        Rc::new(RefCell::new(System::Arboard(None)))
    }

    #[test]
    fn a_ui_that_is_given_back_has_its_own_clipboard_again() {
        let mut ui = Ui::new();
        ui.clipboard().set_text("own");
        Loan::of(&system(), &mut ui).end(&mut ui);
        assert_eq!(ui.clipboard().text().as_deref(), Some("own"));
    }

    #[test]
    fn a_clipboard_that_the_app_sets_while_the_window_is_open_is_kept() {
        let (system, mut ui, mut other) = (system(), Ui::new(), Ui::new());
        let (loan, _other_loan) = (Loan::of(&system, &mut ui), Loan::of(&system, &mut other));
        ui.set_clipboard(Borrowed(Weak::new()));
        loan.end(&mut ui);
        assert!(ui.given_clipboard().is_some());
    }
}
