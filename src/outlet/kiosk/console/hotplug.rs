//! Hears from the kernel and from udev when a screen or an input device comes, goes or changes.

use std::time::{Duration, Instant};

use rustix::fd::{AsFd, BorrowedFd, OwnedFd};
use rustix::io::Errno;
use rustix::net::netlink::{KOBJECT_UEVENT, SocketAddrNetlink};
use rustix::net::{AddressFamily, SocketFlags, SocketType, bind, socket_with};

/// A device manager makes a device's file, and lets its group in, a little after the kernel has told of it.
const SECOND_LOOK: Duration = Duration::from_secs(1);

/// The kernel's multicast group, and udev's.
const GROUPS: u32 = 1 | 2;

/// The two are kept apart, since probing a connector is slow and can make its screen flicker.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Change {
    pub screens: bool,
    pub inputs: bool,
}

impl Change {
    const ALL: Self = Self { screens: true, inputs: true };

    fn with(self, other: Self) -> Self {
        Self { screens: self.screens || other.screens, inputs: self.inputs || other.inputs }
    }
}

pub(super) struct Hotplug {
    socket: Option<OwnedFd>,
    next_look: Option<(Instant, Change)>,
}

impl Hotplug {
    pub fn new(now: Instant) -> Self {
        let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
        let socket = socket_with(AddressFamily::NETLINK, SocketType::DGRAM, flags, Some(KOBJECT_UEVENT))
            .and_then(|socket| bind(&socket, &SocketAddrNetlink::new(0, GROUPS)).map(|()| socket))
            .inspect_err(|cause| warn!("cannot hear of new devices ({cause}), so looking for them every second"))
            .ok();
        Self { next_look: socket.is_none().then(|| (now + SECOND_LOOK, Change::ALL)), socket }
    }

    pub fn file(&self) -> Option<BorrowedFd<'_>> {
        self.socket.as_ref().map(AsFd::as_fd)
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.next_look.map(|(at, _)| at)
    }

    /// Which devices to look at again. A message is never believed beyond that.
    pub fn take_change(&mut self, now: Instant) -> Change {
        let (mut heard, mut message) = (Change::default(), [0; 4096]);
        while let Some(socket) = &self.socket {
            match rustix::io::read(socket, &mut message) {
                Ok(length) => {
                    for field in message[..length].split(|&byte| byte == 0) {
                        heard.screens |= matches!(field, b"SUBSYSTEM=drm" | b"SUBSYSTEM=graphics");
                        heard.inputs |= field == b"SUBSYSTEM=input";
                    }
                }
                // Messages were lost.
                Err(Errno::NOBUFS) => heard = Change::ALL,
                Err(_) => break,
            }
        }
        let due = self.next_look.take_if(|(at, _)| *at <= now).map(|(_, change)| change).unwrap_or_default();
        let again = if self.socket.is_some() { heard } else { due };
        if again != Change::default() {
            self.next_look = Some((now + SECOND_LOOK, self.next_look.map_or(again, |(_, own)| own.with(again))));
        }
        due.with(heard)
    }
}
