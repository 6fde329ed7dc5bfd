//! Decodes pictures on a thread of its own, so that a live screen need not wait for them.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;

use super::{Art, Bell, Rendition, Want};

/// A rendition that is on order. To drop the request is to cancel it.
pub(crate) struct Request {
    art: Arc<Art>,
    want: Want,
    is_reused: bool,
    made: OnceLock<Option<Arc<Rendition>>>,
}

impl Request {
    pub fn is_for(&self, art: &Arc<Art>, want: &Want) -> bool {
        Arc::ptr_eq(&self.art, art) && self.want == *want
    }

    /// Whether it is for that, or for another frame that is otherwise the same.
    pub fn is_like(&self, art: &Arc<Art>, want: &Want) -> bool {
        Arc::ptr_eq(&self.art, art) && self.want.is_like(want)
    }

    pub fn made(&self) -> Option<Arc<Rendition>> {
        self.made.get()?.clone()
    }

    /// Whether the rendition is there, and held by this, or else cannot be made.
    pub fn is_done(&self) -> bool {
        self.made.get().is_some()
    }

    fn fulfil(&self) {
        self.made.get_or_init(|| {
            // That is worked out here, and not when it is first drawn.
            self.art.encoded()?.make(&self.want, self.is_reused).inspect(|made| _ = made.is_opaque())
        });
    }
}

/// Its thread starts with the first request, and ends after this has been dropped.
#[derive(Default)]
pub(crate) struct Worker(Option<Sender<Weak<Request>>>);

impl Worker {
    /// Has a rendition [made](super::encoded::Encoded::make) after those that were asked for before, and `bell` rung then.
    pub fn request(&mut self, art: &Arc<Art>, want: Want, is_reused: bool, bell: &Arc<Bell>) -> Arc<Request> {
        let request = Arc::new(Request { art: art.clone(), want, is_reused, made: OnceLock::new() });
        let queue = self.0.get_or_insert_with(|| {
            let ((queue, requests), bell) = (mpsc::channel::<Weak<Request>>(), bell.clone());
            let work = move || {
                for request in requests.iter().filter_map(|request| request.upgrade()) {
                    request.fulfil();
                    bell.ring();
                }
            };
            drop(thread::Builder::new().name("pictures".into()).spawn(work));
            queue
        });
        // There is no thread, as in a browser.
        if queue.send(Arc::downgrade(&request)).is_err() {
            request.fulfil();
            bell.ring();
        }
        request
    }
}
