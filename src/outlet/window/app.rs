//! Answers the event loop: opens and closes the windows, and gives each its events and its turn.

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

use super::failure;
use super::request::{self, OnClosed, Request};
use super::shown::{Desktop, Shown};
use crate::outlet::options::Options;
use crate::{Result, Ui};

pub(super) struct App<'a> {
    /// The window of `run`, until the loop starts.
    first: Option<Options>,
    /// Where the `Ui` of that window is while it is not open.
    home: &'a mut Ui,
    outcome: Option<Result<()>>,
    desktop: Desktop,
    /// Oldest first.
    open: Vec<Open>,
    /// How many have been opened.
    count: u64,
    /// Windows that have been dropped, and stay on screen until winit has had a turn to destroy them.
    closing: Vec<WindowId>,
    /// Whether all have been told to quit, so that none may open.
    is_ending: bool,
}

struct Open {
    shown: Box<Shown>,
    number: u64,
    heir: Heir,
}

/// Who gets a window's `Ui` when it closes.
enum Heir {
    Run,
    /// The window of this number.
    Opener(u64, OnClosed),
    Nobody,
}

impl<'a> App<'a> {
    pub fn new(options: Options, home: &'a mut Ui, proxy: EventLoopProxy<()>) -> Self {
        let desktop = Desktop::new(proxy, options.app_id.clone());
        let first = Some(options);
        Self { first, home, outcome: None, desktop, open: Vec::new(), count: 0, closing: Vec::new(), is_ending: false }
    }

    pub fn finish(self) -> Result<()> {
        self.outcome.unwrap_or_else(|| Err(failure("run the window", "the loop ended before it opened")))
    }

    fn open(&mut self, events: &ActiveEventLoop, options: Options, mut ui: Ui, heir: Heir) {
        self.count += 1;
        match Shown::open(events, &mut self.desktop, options, &mut ui) {
            Ok(shown) => self.open.push(Open { shown, number: self.count, heir }),
            Err(error) => self.hand_over(heir, ui, Err(error)),
        }
    }

    fn close(&mut self, index: usize) {
        let Open { shown, heir, .. } = self.open.remove(index);
        self.closing.extend(shown.lingers().then(|| shown.id()));
        let (ui, outcome) = shown.close();
        self.hand_over(heir, ui, outcome);
    }

    fn hand_over(&mut self, heir: Heir, ui: Ui, outcome: Result<()>) {
        match heir {
            Heir::Run => {
                if outcome.is_err() {
                    self.quit_all();
                }
                *self.home = ui;
                return self.outcome = Some(outcome);
            }
            Heir::Opener(number, closed) => {
                if let Some(opener) = self.open.iter_mut().find(|own| own.number == number) {
                    self.desktop.wake();
                    return opener.shown.call(Box::new(move |opener| closed(opener, outcome.map(|()| ui))));
                }
            }
            Heir::Nobody => {}
        }
        if let Err(error) = outcome {
            warn!("{error}");
        }
    }

    fn quit_all(&mut self) {
        self.is_ending = true;
        for own in &mut self.open {
            own.shown.ui.quit();
        }
        self.desktop.wake();
    }

    /// Does what the `Ui` of a window has asked for. New windows go at the end.
    fn serve(&mut self, events: &ActiveEventLoop, index: usize) {
        let number = self.open[index].number;
        for request in request::take(&mut self.open[index].shown.ui) {
            match request {
                Request::Open(..) if self.is_ending => {}
                Request::Open(options, ui, closed) => {
                    self.open(events, options, *ui, closed.map_or(Heir::Nobody, |closed| Heir::Opener(number, closed)));
                }
                Request::Act(act) => act(&self.open[index].shown),
                Request::QuitAll => self.quit_all(),
            }
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(options) = self.first.take() {
            let ui = std::mem::take(self.home);
            self.open(events, options, ui, Heir::Run);
        }
    }

    fn window_event(&mut self, _events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(own) = self.open.iter_mut().find(|own| own.shown.id() == id) else {
            return self.closing.retain(|&other| other != id || !matches!(event, WindowEvent::Destroyed));
        };
        let _unused_key = own.shown.handle(event);
        #[cfg(target_os = "macos")]
        if let Some(key) = _unused_key {
            super::macos::run_command(&key, _events, self.open.iter_mut().map(|own| &mut *own.shown));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if events.exiting() {
            return;
        }
        let (mut index, mut wake) = (0, None);
        while index < self.open.len() {
            let due = self.open[index].shown.take_turn();
            self.serve(events, index);
            if self.open[index].shown.has_ended() {
                self.close(index);
            } else {
                wake = wake.into_iter().chain(due).min();
                index += 1;
            }
        }
        events.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        if self.outcome.is_some() && self.open.is_empty() && self.closing.is_empty() {
            events.exit();
        }
    }

    /// Windows are still open here only if the system ends the loop. No surface may outlive the connection to the display.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        while !self.open.is_empty() {
            self.close(0);
        }
    }
}
