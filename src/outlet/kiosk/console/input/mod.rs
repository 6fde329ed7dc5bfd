//! Finds evdev devices by what they can do, and reads them as they come and go.

mod decoder;
mod keyboard;
mod seat;
mod xkb;

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use evdev::raw_stream::RawDevice;
use evdev::{AbsoluteAxisCode as Axis, KeyCode, PropType, RelativeAxisCode};

use super::{explain, numbered};
use crate::error::quote;
use crate::outlet::kiosk::Device;
use decoder::{Decoder, Pointing, Report, SLOTS};
pub(super) use seat::Seat;

/// A number that no other device has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct DeviceId(u32);

struct Source {
    id: DeviceId,
    device: RawDevice,
    decoder: Decoder,
}

#[derive(Default)]
pub(super) struct Inputs {
    open: BTreeMap<PathBuf, Source>,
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

/// How a device points, if it does, and whether it types. A power button or an accelerometer does neither.
fn abilities(device: &RawDevice) -> (Option<Pointing>, bool) {
    let has_key = |key| device.supported_keys().is_some_and(|keys| keys.contains(key));
    let has_axis = |axis| device.supported_absolute_axes().is_some_and(|axes| axes.contains(axis));
    let (is_direct, is_placed) = (device.properties().contains(PropType::DIRECT), has_axis(Axis::ABS_X));
    let pointing = if is_placed && !is_direct && has_key(KeyCode::BTN_TOOL_FINGER) && has_key(KeyCode::BTN_LEFT) {
        Some(Pointing::Touchpad)
    } else if has_axis(Axis::ABS_MT_SLOT) && has_axis(Axis::ABS_MT_POSITION_X) {
        Some(Pointing::MultiTouch)
    } else if is_placed && !is_direct && has_key(KeyCode::BTN_LEFT) {
        Some(Pointing::Tablet)
    } else if is_placed && (has_key(KeyCode::BTN_TOUCH) || has_key(KeyCode::BTN_LEFT)) {
        Some(Pointing::Touch)
    } else {
        let moves = device.supported_relative_axes().is_some_and(|axes| axes.contains(RelativeAxisCode::REL_X));
        (moves && has_key(KeyCode::BTN_LEFT)).then_some(Pointing::Mouse)
    };
    (pointing, device.supported_keys().is_some_and(|keys| keys.iter().any(keyboard::is_known)))
}

/// `None` for a device that is of no use.
fn describe(device: &RawDevice) -> Option<String> {
    let (pointing, types) = abilities(device);
    let roles: Vec<_> = pointing.map(Pointing::name).into_iter().chain(types.then_some("keyboard")).collect();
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

/// A decoder that starts from the device's present values, since the kernel tells only of changes.
fn decoder(device: &RawDevice) -> io::Result<Decoder> {
    let (pointing, values) = (abilities(device).0, device.get_abs_state()?);
    let is_multi = pointing == Some(Pointing::MultiTouch);
    let axes = if is_multi { [Axis::ABS_MT_POSITION_X, Axis::ABS_MT_POSITION_Y] } else { [Axis::ABS_X, Axis::ABS_Y] };
    let [x, y] = axes.map(|axis| values[usize::from(axis.0)]);
    let mut decoder = Decoder::new(pointing, [[x.minimum, x.maximum], [y.minimum, y.maximum]]);
    match is_multi {
        true => decoder.start_from(values[usize::from(Axis::ABS_MT_SLOT.0)].value, axes.map(|own| slots(device, own))),
        false => decoder.start_from(0, [[x.value; SLOTS], [y.value; SLOTS]]),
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

impl Inputs {
    /// Opens the devices that are new.
    pub fn scan(&mut self) {
        let told = std::mem::take(&mut self.refused);
        for path in paths() {
            match self.add(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {
                    if !told.contains(&path) {
                        log::warn!("{}: cannot read input: {}", path.display(), explain(&cause, "input"));
                    }
                    self.refused.push(path);
                }
                // It has gone again.
                Ok(()) | Err(_) => {}
            }
        }
    }

    fn add(&mut self, path: &Path) -> io::Result<()> {
        // If the one that is open has gone, the next read drops it, and the second look finds its successor.
        if self.open.contains_key(path) {
            return Ok(());
        }
        let mut device = open(path)?;
        let Some(description) = describe(&device) else { return Ok(()) };
        // This keeps keys from the console even if that could not be taken. The kernel ends it with the process.
        if abilities(&device).1 && device.grab().is_err() {
            log::warn!("{}: another program has taken it, so its keys will not arrive", path.display());
        }
        self.last_id.0 += 1;
        self.open.insert(path.into(), Source { id: self.last_id, decoder: decoder(&device)?, device });
        log::info!("reading {}, {description}", path.display());
        Ok(())
    }

    pub fn files(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        self.open.values().map(|source| source.device.as_fd())
    }

    /// Passes on what has arrived, and closes the devices that have gone.
    pub fn read(&mut self, mut take: impl FnMut(DeviceId, Report)) {
        self.open.retain(|path, source| match source.read(&mut take) {
            Err(cause) if !matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                log::info!("{} has gone", path.display());
                take(source.id, Report::Lost);
                false
            }
            _ => true,
        });
    }
}

impl Source {
    /// Reads a bounded amount, so that a device which never stops cannot hold back the frame.
    fn read(&mut self, take: &mut impl FnMut(DeviceId, Report)) -> io::Result<()> {
        for _ in 0..64 {
            for event in self.device.fetch_events()? {
                self.decoder.feed(event, &mut |report| take(self.id, report));
            }
            if self.decoder.is_lost() {
                self.decoder = decoder(&self.device)?;
            }
        }
        Ok(())
    }
}
