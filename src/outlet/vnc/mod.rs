//! Shows a window or the console to VNC viewers.
//!
//! While anyone watches, frames are drawn into a copy of the screen, and their damage goes from there to the real one.

mod encode;
mod input;
mod protocol;
mod screen;
#[cfg(test)]
mod tests;
mod viewer;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::sync_channel;

use self::screen::Shared;
use self::viewer::Host;
use super::options::{Mirror, MirrorPlan, Paint};
use crate::socket::{Server, SocketFile};
use crate::{CallbackId, PixelRect, PixelSize, Result, Target, Ui};

/// Each may hold a copy of the screen while it is sent.
const MOST_VIEWERS: usize = 8;
/// Only in RFB 3.3 can a server give its reason before it has heard from the viewer.
const REFUSAL: &[u8] = b"RFB 003.003\n\0\0\0\0\0\0\0\x1b8 viewers are here already.";
const MOST_INPUTS: usize = 256;
/// The oldest buffer of the real screen that gets only what it lacks.
const MOST_AGE: usize = 4;

/// Serves a screen to VNC viewers, on a Unix socket. A [`Kiosk`](crate::Kiosk::with_vnc) takes one, and so does a window.
///
/// There is no password and no encryption: whoever may open the socket sees the screen. With no viewer it costs nothing.
///
/// ```no_run
/// use rimlight::{Kiosk, Ui, Vnc};
///
/// Kiosk::new("Tickets").with_vnc(Vnc::new("/run/tickets/vnc.sock").with_input(true)).run(Ui::new())?;
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Vnc {
    socket: SocketFile,
    takes_input: bool,
}

impl Vnc {
    /// One whose viewers only watch.
    pub fn new(socket: impl Into<SocketFile>) -> Self {
        Self { socket: socket.into(), takes_input: false }
    }

    /// The same, whose viewers can point and type, or not.
    pub fn with_input(self, input: bool) -> Self {
        Self { takes_input: input, ..self }
    }
}

impl MirrorPlan for Vnc {
    fn open(&self, name: &str, ui: &mut Ui) -> Result<Box<dyn Mirror>> {
        let (sender, inputs) = sync_channel(MOST_INPUTS);
        let bell = ui.feed(move |ui, ()| {
            inputs.try_iter().take(MOST_INPUTS).for_each(|input| ui.run_outside(|ui| _ = ui.input(input)));
        });
        let (shared, callback) = (Arc::<Shared>::default(), bell.callback());
        let host = Host { name: name.into(), shared: shared.clone(), inputs: self.takes_input.then_some(sender), bell };
        let server = Server::start(&self.socket, MOST_VIEWERS, REFUSAL, move |connection| {
            let host = host.clone();
            // If there is no thread to be had for it, the viewer is hung up on.
            _ = std::thread::Builder::new().spawn(move || host.serve(&connection));
        })?;
        Ok(Box::new(Serving { _server: server, shared, callback, is_watched: false, history: VecDeque::new() }))
    }
}

struct Serving {
    _server: Server,
    shared: Arc<Shared>,
    callback: CallbackId,
    /// As of the last turn.
    is_watched: bool,
    /// The damage of the latest frames, newest first, as far back as the real screen has had them all.
    history: VecDeque<Vec<PixelRect>>,
}

impl Mirror for Serving {
    fn follow(&mut self, ui: &mut Ui) -> bool {
        let mut screen = self.shared.lock();
        if std::mem::replace(&mut self.is_watched, !screen.viewers.is_empty()) && !self.is_watched {
            (screen.size, screen.words, self.history) = Default::default();
            // The real screen's buffers are not those that the last frames were drawn in.
            ui.renderer.abandon();
        }
        self.is_watched
    }

    fn is_outdated(&self, is_lit: bool) -> bool {
        self.is_watched && if is_lit { self.history.is_empty() } else { self.shared.lock().size.is_empty() }
    }

    fn draw(&mut self, size: PixelSize, target: Option<Target<'_>>, paint: Paint<'_>) -> Vec<PixelRect> {
        let mut target = match target {
            Some(target) if !self.is_watched => return paint(target),
            target => target,
        };
        self.shared.change(|screen| {
            let is_new = std::mem::replace(&mut screen.size, size) != size;
            screen.words.resize(size.area(), 0);
            let copy = Target::from_words(&mut screen.words, size.width, size.height).with_age(usize::from(!is_new));
            let damage = paint(copy.with_preview(target.as_ref().and_then(Target::look)));
            for own in screen.viewers.values_mut() {
                damage.iter().for_each(|&rect| own.damage.add(rect));
            }
            self.history.truncate(if is_new || target.is_none() { 0 } else { MOST_AGE });
            let Some(target) = &mut target else { return Vec::new() };
            let is_known = (1..=self.history.len()).contains(&target.age());
            self.history.push_front(damage);
            let lacking = self.history.iter().take(target.age()).flatten().copied();
            let lacking = if is_known { lacking.collect() } else { vec![size.rect()] };
            target.copy_words(&screen.words, &lacking)
        })
    }

    fn close(self: Box<Self>, ui: &mut Ui) {
        ui.remove_callback(self.callback);
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.shared.change(|screen| screen.viewers.clear());
    }
}
