//! Finds evdev devices by what they can do, and reads them as they come and go.

mod decoder;
mod finger;
mod key_names;
mod keyboard;
mod reader;
mod seat;
mod slotless;
mod xkb;

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, sync_channel};

use evdev::raw_stream::RawDevice;
use evdev::{AbsoluteAxisCode as Axis, KeyCode, PropType, RelativeAxisCode};

use super::bell::Bell;
use super::{explain, numbered};
use crate::error::quote;
use crate::outlet::kiosk::Device;
use decoder::{Pointing, Report};
use key_names::Keys;
use reader::{Message, Queue, Reader};
pub(super) use seat::Seat;

/// How many reports may wait for the loop. That is four seconds of the fastest USB scanner or mouse.
const BACKLOG: usize = 4096;

/// A number that no other device has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct DeviceId(u32);

pub(super) struct Inputs {
    /// This is dropped before the readers, which frees any that waits for room.
    messages: Receiver<(DeviceId, Message)>,
    queue: Queue,
    open: BTreeMap<PathBuf, Reader>,
    /// Those that could not be opened at the last look, and have been logged.
    refused: Vec<PathBuf>,
    last_id: DeviceId,
}

fn paths() -> Vec<PathBuf> {
    numbered("/dev/input", "event")
}

fn open(path: &Path) -> io::Result<RawDevice> {
    RawDevice::try_from(File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?)
}

/// How a device points, if it does, and what keys it has. A power button or an accelerometer has neither.
fn abilities(device: &RawDevice) -> (Option<Pointing>, Option<Keys>) {
    let has_key = |key| device.supported_keys().is_some_and(|keys| keys.contains(key));
    let has_axis = |axis| device.supported_absolute_axes().is_some_and(|axes| axes.contains(axis));
    let (is_direct, is_placed) = (device.properties().contains(PropType::DIRECT), has_axis(Axis::ABS_X));
    let pointing = if is_placed && !is_direct && has_key(KeyCode::BTN_TOOL_FINGER) && has_key(KeyCode::BTN_LEFT) {
        Some(Pointing::Touchpad)
    } else if has_axis(Axis::ABS_MT_SLOT) && has_axis(Axis::ABS_MT_POSITION_X) {
        Some(Pointing::MultiTouch)
    } else if is_placed && !is_direct && has_key(KeyCode::BTN_LEFT) {
        Some(Pointing::Tablet)
    } else if has_axis(Axis::ABS_MT_POSITION_X) && has_axis(Axis::ABS_MT_POSITION_Y) {
        Some(Pointing::Slotless)
    } else if is_placed && (has_key(KeyCode::BTN_TOUCH) || has_key(KeyCode::BTN_LEFT)) {
        Some(Pointing::Touch)
    } else {
        let moves = device.supported_relative_axes().is_some_and(|axes| axes.contains(RelativeAxisCode::REL_X));
        (moves && has_key(KeyCode::BTN_LEFT)).then_some(Pointing::Mouse)
    };
    (pointing, device.supported_keys().and_then(|keys| Keys::of(keys.iter())))
}

/// `None` for a device that is of no use.
fn describe(device: &RawDevice) -> Option<String> {
    let (pointing, keys) = abilities(device);
    let roles: Vec<_> = pointing.map(Pointing::name).into_iter().chain(keys.map(Keys::name)).collect();
    (!roles.is_empty()).then(|| format!("{} {}", roles.join(" and "), quote(device.name().unwrap_or_default())))
}

pub(super) fn list() -> impl Iterator<Item = Device> {
    paths().into_iter().map(|path| {
        let description = match open(&path) {
            Ok(own) => describe(&own).unwrap_or_else(|| format!("unused {}", quote(own.name().unwrap_or_default()))),
            Err(cause) => explain(&cause, "input"),
        };
        Device { path, is_screen: false, description }
    })
}

impl Inputs {
    /// `bell` is rung when there is something to [read](Self::read).
    pub fn new(bell: Bell) -> Self {
        let (sender, messages) = sync_channel(BACKLOG);
        let queue = Queue { sender, bell };
        Self { messages, queue, open: BTreeMap::new(), refused: Vec::new(), last_id: DeviceId::default() }
    }

    /// Opens the devices that are new.
    pub fn scan(&mut self) {
        let told = std::mem::take(&mut self.refused);
        for path in paths() {
            match self.add(&path) {
                Ok(()) => {}
                // It has gone again.
                Err(cause) if matches!(cause.raw_os_error(), Some(libc::ENOENT | libc::ENODEV | libc::ENXIO)) => {}
                Err(cause) => {
                    if !told.contains(&path) {
                        warn!("{}: cannot read input: {}", path.display(), explain(&cause, "input"));
                    }
                    self.refused.push(path);
                }
            }
        }
    }

    fn add(&mut self, path: &Path) -> io::Result<()> {
        if self.open.contains_key(path) {
            return Ok(());
        }
        let mut device = open(path)?;
        let Some(description) = describe(&device) else { return Ok(()) };
        let (pointing, keys) = abilities(&device);
        // This keeps keys from the console even if that could not be taken. The kernel ends it with the process.
        if keys == Some(Keys::Keyboard) && device.grab().is_err() {
            warn!("{}: another program has taken it, so its keys will not arrive", path.display());
        }
        self.last_id.0 += 1;
        self.open.insert(path.into(), Reader::start(self.last_id, path.into(), device, pointing, self.queue.clone())?);
        log::info!("reading {}, {description}", path.display());
        Ok(())
    }

    /// Passes on what has arrived, and closes the devices that have gone. The amount is bounded, so that a device which
    /// never stops cannot hold back the frame.
    pub fn read(&mut self, mut take: impl FnMut(DeviceId, Report)) {
        let count = self.open.len();
        for (id, message) in self.messages.try_iter().take(BACKLOG) {
            match message {
                Message::Report(report) => take(id, report),
                Message::Gone => {
                    for (path, _) in self.open.extract_if(.., |_, reader| reader.id == id) {
                        log::info!("{} has gone", path.display());
                    }
                    take(id, Report::Lost);
                }
            }
        }
        // The file of a device that has gone may by now be another's.
        if self.open.len() < count {
            self.scan();
        }
    }
}
