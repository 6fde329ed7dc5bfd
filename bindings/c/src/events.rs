//! Holds events, and the library's warnings among them, until they are polled.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ffi::CString;
use std::rc::Rc;

use rimlight::{Data, Ui};

use super::boundary::json;

/// With more bytes than this waiting, the oldest are dropped. One event counts as a sixteenth of it at most.
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<CString>,
    bytes: usize,
    dropped: usize,
}

fn weight(event: &CString) -> usize {
    event.count_bytes().min(MOST_BYTES / 16)
}

impl Queue {
    fn push(&mut self, event: &Data) {
        let event = json(event);
        self.bytes += weight(&event);
        self.waiting.push_back(event);
        while self.bytes > MOST_BYTES && self.take_oldest().is_some() {
            self.dropped += 1;
        }
    }

    fn take_oldest(&mut self) -> Option<CString> {
        self.waiting.pop_front().inspect(|event| self.bytes -= weight(event))
    }

    pub fn poll(&mut self) -> Option<CString> {
        match std::mem::take(&mut self.dropped) {
            0 => self.take_oldest(),
            count => Some(json(&Data::table([("event", Data::from("dropped")), ("count", count.into())]))),
        }
    }
}

#[derive(Clone, Default)]
pub struct Events(pub Rc<RefCell<Queue>>);

thread_local! {
    /// Those of the call that is under way.
    static CURRENT: RefCell<Option<Events>> = const { RefCell::new(None) };
}

impl Events {
    pub fn follow(&self, ui: &mut Ui) {
        let [signals, errors] = [self.0.clone(), self.0.clone()];
        ui.on_signal(move |ui, emitted| signals.borrow_mut().push(&ui.signal_event(emitted)));
        ui.on_draw_error(move |ui, error, nodes| errors.borrow_mut().push(&ui.draw_error_event(error, nodes)));
    }

    /// Has this thread's warnings come here, until what it returns is dropped.
    pub fn hear_warnings(&self) -> impl Drop + use<> {
        struct Hearing;
        impl Drop for Hearing {
            fn drop(&mut self) {
                _ = CURRENT.try_with(RefCell::take);
            }
        }
        _ = CURRENT.try_with(|current| current.replace(Some(self.clone())));
        Hearing
    }
}

struct Warnings;

impl log::Log for Warnings {
    fn enabled(&self, about: &log::Metadata<'_>) -> bool {
        about.target().starts_with("rimlight")
    }

    fn log(&self, record: &log::Record<'_>) {
        let current = CURRENT.try_with(|current| current.borrow().clone()).ok().flatten();
        if let Some(events) = current.filter(|_| self.enabled(record.metadata())) {
            let message = record.args().to_string();
            events.0.borrow_mut().push(&Data::table([("event", "warning"), ("message", &message)]));
        }
    }

    fn flush(&self) {}
}

/// A program that links other Rust may have a logger already, which then gets them.
pub fn catch_warnings() {
    if log::set_logger(&Warnings).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}
