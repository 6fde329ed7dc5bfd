//! What a `Ui` can ask of the program's windows.

use super::Window;
use super::shown::Shown;
use crate::outlet::options::Options;
use crate::{Remote, Result, Ui};

/// Is given the `Ui` that opened a window, and the window's own or why it failed.
pub(super) type OnClosed = Box<dyn FnOnce(&mut Ui, Result<Ui>)>;

pub(super) enum Request {
    Open(Options, Box<Ui>, Option<OnClosed>),
    /// Something to do to its own window. A program that never asks for it does not link it.
    Act(fn(&Shown)),
    QuitAll,
}

/// These take effect once the running callback has returned, or else when a window first shows this `Ui`.
impl Ui {
    /// Shows `ui` in a window of its own, until that is closed or `ui` [quits](Self::quit). It can outlive this one's window.
    ///
    /// The [`Remote`] reaches `ui`, and fails once its window has closed. If the window fails, there is a warning.
    ///
    /// ```no_run
    /// use rimlight::{Button, Label, Ui, Window};
    ///
    /// let mut ui = Ui::new();
    /// let about = ui.add(ui.root(), Button::new("About"));
    /// ui.on(about, Button::CLICKED, |ui, ()| {
    ///     let mut other = Ui::new();
    ///     other.add(other.root(), Label::new("Version 1.0"));
    ///     ui.open_window(Window::new("About"), other);
    /// });
    /// Window::new("Editor").run(ui)?;
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    pub fn open_window(&mut self, window: Window, ui: Ui) -> Remote {
        self.ask_to_open(window, ui, None)
    }

    /// The same, and when the window has closed, calls `closed` with this `Ui`, and with that one or why its window failed.
    /// It is not called if this one's window closes first.
    pub fn open_window_then(
        &mut self,
        window: Window,
        ui: Ui,
        closed: impl FnOnce(&mut Ui, Result<Ui>) + 'static,
    ) -> Remote {
        self.ask_to_open(window, ui, Some(Box::new(closed)))
    }

    /// Brings the window to the front and gives it the keyboard. Wayland lets it only call for the user's attention.
    pub fn raise_window(&mut self) {
        self.ask(Request::Act(Shown::raise));
    }

    /// [Quits](Self::quit), and has every other window of the program close too, without asking.
    pub fn quit_all(&mut self) {
        self.quit();
        self.ask(Request::QuitAll);
    }

    fn ask_to_open(&mut self, window: Window, ui: Ui, closed: Option<OnClosed>) -> Remote {
        let remote = ui.remote();
        self.ask(Request::Open(window.options, Box::new(ui), closed));
        remote
    }

    fn ask(&mut self, request: Request) {
        self.window_requests().push(Box::new(request));
    }
}

/// What a `Ui` has asked for since the last call.
pub(super) fn take(ui: &mut Ui) -> impl Iterator<Item = Request> + use<> {
    std::mem::take(ui.window_requests()).into_iter().filter_map(|request| Some(*request.downcast().ok()?))
}
