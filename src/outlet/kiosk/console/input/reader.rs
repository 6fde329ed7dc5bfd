//! Reads one device on a thread of its own.
//!
//! The kernel keeps as few as 64 events for a reader, which a barcode scanner sends in less time than a slow frame or a
//! change of mode takes.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::sync::mpsc::SyncSender;
use std::thread::JoinHandle;

use evdev::raw_stream::RawDevice;
use evdev::{AbsoluteAxisCode as Axis, EventType, InputEvent};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;

use super::DeviceId;
use super::decoder::{Decoder, Pointing, Report};
use super::finger::{Finger, SLOTS};
use crate::outlet::kiosk::console::bell::Bell;

pub(super) enum Message {
    Report(Report),
    /// The device has been unplugged, and this is the last of it.
    Gone,
}

/// The way from every reader to the loop.
#[derive(Clone)]
pub(super) struct Queue {
    pub sender: SyncSender<(DeviceId, Message)>,
    pub bell: Bell,
}

/// Dropping this closes the device. It waits for the thread, so the queue must have room or be closed.
pub(super) struct Reader {
    pub id: DeviceId,
    /// The thread ends when the pipe closes.
    running: Option<(PipeWriter, JoinHandle<()>)>,
}

impl Reader {
    pub fn start(
        id: DeviceId,
        path: PathBuf,
        device: RawDevice,
        pointing: Option<Pointing>,
        queue: Queue,
    ) -> io::Result<Self> {
        let (stop, pipe) = io::pipe()?;
        let source = Source { id, path, decoder: decoder(&device, pointing)?, device, pointing, queue };
        let thread = std::thread::Builder::new().name("input".into()).spawn(move || source.run(&stop))?;
        Ok(Self { id, running: Some((pipe, thread)) })
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        if let Some((pipe, thread)) = self.running.take() {
            drop(pipe);
            _ = thread.join();
        }
    }
}

struct Source {
    id: DeviceId,
    path: PathBuf,
    device: RawDevice,
    pointing: Option<Pointing>,
    decoder: Decoder,
    queue: Queue,
}

impl Source {
    fn run(mut self, stop: &PipeReader) {
        loop {
            let mut files = [PollFd::new(stop, PollFlags::IN), PollFd::new(&self.device, PollFlags::IN)];
            let read = match poll(&mut files, None) {
                Ok(_) if !files[0].revents().is_empty() => return,
                Ok(_) | Err(Errno::INTR) => self.read(),
                Err(cause) => Err(cause.into()),
            };
            if read.is_err_and(|cause| !matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted))
            {
                return self.queue.send(self.id, Message::Gone);
            }
        }
    }

    fn read(&mut self) -> io::Result<()> {
        let mut events: VecDeque<InputEvent> = self.device.fetch_events()?.collect();
        while let Some(event) = events.pop_front() {
            self.decoder.feed(event, &mut |report| self.queue.send(self.id, Message::Report(report)));
            if self.decoder.is_outdated() {
                warn!("{}: some input was lost, since it came faster than it could be read", self.path.display());
                if self.pointing == Some(Pointing::MultiTouch) {
                    // Those that wait are older than the slots that are about to be read, and would land in the wrong one.
                    while let Ok(more) = self.device.fetch_events() {
                        events.extend(more);
                    }
                    events.retain(|own| own.event_type() != EventType::ABSOLUTE);
                }
                self.decoder = decoder(&self.device, self.pointing)?;
            }
        }
        Ok(())
    }
}

impl Queue {
    /// Waits while the queue is full. It is closed only when the readers are about to be stopped.
    fn send(&self, id: DeviceId, message: Message) {
        _ = self.sender.send((id, message));
        self.bell.ring();
    }
}

/// A decoder that starts from the device's present values, since the kernel tells only of changes.
fn decoder(device: &RawDevice, pointing: Option<Pointing>) -> io::Result<Decoder> {
    let values = device.get_abs_state()?;
    let axes = match pointing {
        Some(Pointing::MultiTouch | Pointing::Slotless) => [Axis::ABS_MT_POSITION_X, Axis::ABS_MT_POSITION_Y],
        _ => [Axis::ABS_X, Axis::ABS_Y],
    };
    let [x, y] = axes.map(|axis| values[usize::from(axis.0)]);
    let mut decoder = Decoder::new(pointing, [[x.minimum, x.maximum], [y.minimum, y.maximum]]);
    if pointing == Some(Pointing::MultiTouch) {
        let mut fingers = [Finger::default(); SLOTS];
        for axis in axes.into_iter().chain([Axis::ABS_MT_TOOL_TYPE, Axis::ABS_MT_DISTANCE]) {
            for (finger, value) in fingers.iter_mut().zip(slots(device, axis)) {
                finger.set(axis, value);
            }
        }
        decoder.start_from(values[usize::from(Axis::ABS_MT_SLOT.0)].value, fingers);
    } else {
        decoder.start_from(0, [Finger { at: [x.value, y.value], ..Finger::default() }; SLOTS]);
    }
    Ok(decoder)
}

/// An axis's value in each slot. They stay zero if the device has gone, which the next read tells.
#[expect(unsafe_code, reason = "the evdev crate lacks EVIOCGMTSLOTS")]
fn slots(device: &RawDevice, axis: Axis) -> [i32; SLOTS] {
    let mut values = [0; SLOTS + 1];
    values[0] = axis.0.into();
    let request = rustix::ioctl::opcode::read::<[i32; SLOTS + 1]>(b'E', 0x0a);
    // SAFETY: the request carries the array's size, and the kernel writes no more than that.
    unsafe { libc::ioctl(device.as_raw_fd(), request as _, &raw mut values) };
    std::array::from_fn(|slot| values[slot + 1])
}
