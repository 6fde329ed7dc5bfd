//! Connects the window to screen readers and other assistive technology, through AccessKit.

mod describe;
mod mirror;
mod request;
mod runs;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};

use accesskit::{ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, TreeUpdate};
use accesskit_winit::Adapter;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use crate::Ui;
use mirror::Mirror;

pub(super) struct Access {
    adapter: Adapter,
    audience: Arc<Audience>,
    requests: Receiver<ActionRequest>,
    /// There is one only while somebody listens.
    mirror: Option<Mirror>,
}

/// Who listens. This is no queue of events, since the adapter panics if it gets part of a tree between asking for the
/// whole and our hearing of that.
#[derive(Default)]
struct Audience {
    present: AtomicBool,
    wants_all: AtomicBool,
}

/// What the adapter calls, from any thread.
#[derive(Clone)]
struct Handler {
    audience: Arc<Audience>,
    requests: Sender<ActionRequest>,
    proxy: EventLoopProxy<()>,
}

impl Handler {
    fn wake(&self) {
        // Once the loop has ended there is nobody to wake.
        let _ = self.proxy.send_event(());
    }
}

impl ActivationHandler for Handler {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.audience.wants_all.store(true, SeqCst);
        self.audience.present.store(true, SeqCst);
        self.wake();
        None
    }
}

impl DeactivationHandler for Handler {
    fn deactivate_accessibility(&mut self) {
        self.audience.present.store(false, SeqCst);
        self.wake();
    }
}

impl ActionHandler for Handler {
    fn do_action(&mut self, request: ActionRequest) {
        if self.requests.send(request).is_ok() {
            self.wake();
        }
    }
}

impl Access {
    /// The window must not have been shown yet.
    pub fn new(events: &ActiveEventLoop, window: &Window, proxy: EventLoopProxy<()>) -> Self {
        let (audience, (sender, requests)) = (Arc::<Audience>::default(), channel());
        let handler = Handler { audience: audience.clone(), requests: sender, proxy };
        let adapter = Adapter::with_direct_handlers(events, window, handler.clone(), handler.clone(), handler);
        Self { adapter, audience, requests, mirror: None }
    }

    pub fn window_event(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// Does what has been asked on the user's behalf.
    pub fn receive(&mut self, ui: &mut Ui) {
        for request in self.requests.try_iter() {
            if let Some(mirror) = &self.mirror {
                request::perform(mirror, ui, request);
            }
        }
    }

    /// Tells whoever listens what has changed.
    pub fn publish(&mut self, ui: &mut Ui, title: &str) {
        if self.audience.present.load(SeqCst) {
            self.adapter.update_if_active(|| {
                let touched = ui.take_touched();
                if self.audience.wants_all.swap(false, SeqCst) {
                    self.mirror = None;
                }
                let mirror = self.mirror.get_or_insert_with(|| Mirror::new(title));
                title.clone_into(&mut mirror.title);
                mirror.update(ui, &touched.unwrap_or_default())
            });
        } else if self.mirror.take().is_some() {
            ui.forget_touched();
        }
    }
}
