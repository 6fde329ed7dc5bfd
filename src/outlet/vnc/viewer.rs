//! One viewer's connection, with a thread for each direction.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::Duration;

use slotmap::DefaultKey;

use super::encode::{self, Encoder};
use super::input::ViewerInput;
use super::protocol::{self, Message};
use super::screen::{Shared, Update, Viewer};
use crate::socket::Connection;
use crate::{Feed, Input};

/// How long a viewer may stop in the middle of a message, or take none of what it has asked for.
const PATIENCE: Duration = Duration::from_secs(20);

/// What every viewer is given.
#[derive(Clone)]
pub(super) struct Host {
    pub name: Arc<str>,
    pub shared: Arc<Shared>,
    /// It holds only so many, so a viewer that sends faster than the loop turns has to wait.
    pub inputs: Option<SyncSender<Input>>,
    /// Has the loop take them, and look at who is watching.
    pub bell: Feed<()>,
}

impl Host {
    pub fn serve(&self, connection: &Connection) {
        let outcome = self.converse(connection);
        connection.close();
        match outcome.as_ref().map_err(|cause| (cause.kind(), cause)) {
            Err((io::ErrorKind::WouldBlock, _)) => warn!("a VNC viewer is hung up on, since it has stalled"),
            Err((io::ErrorKind::InvalidData, cause)) => warn!("a VNC viewer is hung up on, since {cause}"),
            _ => {}
        }
    }

    fn converse(&self, connection: &Connection) -> io::Result<()> {
        let (mut to, mut from) = (connection.stream(), BufReader::new(connection.stream()));
        to.set_read_timeout(Some(PATIENCE)).and_then(|()| to.set_write_timeout(Some(PATIENCE)))?;
        protocol::greet(&mut from, &mut to)?;
        let (viewer, mut held) = (self.shared.lock().viewers.insert(Viewer::new()), ViewerInput::default());
        let leave = || {
            self.shared.change(|screen| screen.viewers.remove(viewer));
            connection.close();
        };
        self.give([]);
        let outcome = self.shared.size_for(viewer).map_or(Ok(()), |size| {
            protocol::introduce(&mut to, size, &self.name)?;
            thread::scope(|scope| {
                let write = || self.write(viewer, to).inspect_err(|_| leave());
                let writer = thread::Builder::new().spawn_scoped(scope, write)?;
                let read = self.read(viewer, &mut from, &mut held);
                leave();
                read.and(writer.join().unwrap_or(Ok(())))
            })
        });
        leave();
        self.give(held.withdraw());
        outcome
    }

    fn give(&self, inputs: impl IntoIterator<Item = Input>) {
        // Sending fails only once the screen has closed, which ends the connection too.
        if let Some(sender) = &self.inputs {
            for input in inputs {
                _ = sender.send(input);
                _ = self.bell.send(());
            }
        }
        _ = self.bell.send(());
    }

    fn read(&self, viewer: DefaultKey, from: &mut impl Read, held: &mut ViewerInput) -> io::Result<()> {
        loop {
            let mut kind = [0];
            match from.read_exact(&mut kind) {
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => continue,
                Err(_) => return Ok(()),
                Ok(()) => {}
            }
            match protocol::read(kind[0], from)? {
                Message::Key { .. } | Message::Pointer { .. } if self.inputs.is_none() => {}
                Message::Key { symbol, is_down } => self.give(held.key(symbol, is_down)),
                Message::Pointer { at, buttons } => self.give(held.point(at, buttons)),
                message => self.shared.change(|screen| {
                    if let Some(own) = screen.viewers.get_mut(viewer) {
                        own.take(&message);
                    }
                }),
            }
        }
    }

    fn write(&self, viewer: DefaultKey, to: impl Write) -> io::Result<()> {
        let (mut to, mut encoder) = (BufWriter::new(to), Encoder::new());
        let written = std::iter::from_fn(|| self.shared.next_update(viewer)).try_for_each(|update| {
            match update {
                Update::Patches(format, encoding, patches) => encoder.update(&mut to, format, encoding, &patches)?,
                Update::Resize(size) => encode::resize(&mut to, size)?,
                Update::Lost => Err(io::Error::new(io::ErrorKind::InvalidData, "it cannot follow a change of size"))?,
            }
            to.flush()
        });
        // Dropped whole, it would wait once more for a viewer that has stalled.
        drop(to.into_parts());
        written
    }
}
