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

pub(super) struct Hotplug {
    socket: Option<OwnedFd>,
    next_look: Option<Instant>,
}

impl Hotplug {
    pub fn new(now: Instant) -> Self {
        let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
        let socket = socket_with(AddressFamily::NETLINK, SocketType::DGRAM, flags, Some(KOBJECT_UEVENT))
            .and_then(|socket| bind(&socket, &SocketAddrNetlink::new(0, GROUPS)).map(|()| socket))
            .inspect_err(|cause| log::warn!("cannot hear of new devices ({cause}), so looking for them every second"))
            .ok();
        Self { next_look: socket.is_none().then(|| now + SECOND_LOOK), socket }
    }

    pub fn file(&self) -> Option<BorrowedFd<'_>> {
        self.socket.as_ref().map(AsFd::as_fd)
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.next_look
    }

    /// Whether to look at the devices again. A message is never believed beyond that.
    pub fn take_change(&mut self, now: Instant) -> bool {
        let (mut heard, mut message) = (false, [0; 4096]);
        while let Some(socket) = &self.socket {
            match rustix::io::read(socket, &mut message) {
                Ok(length) => {
                    let mut fields = message[..length].split(|&byte| byte == 0);
                    heard |= fields
                        .any(|field| matches!(field, b"SUBSYSTEM=drm" | b"SUBSYSTEM=graphics" | b"SUBSYSTEM=input"));
                }
                // Messages were lost.
                Err(Errno::NOBUFS) => heard = true,
                Err(_) => break,
            }
        }
        let changed = self.next_look.take_if(|at| *at <= now).is_some() || heard;
        if heard || changed && self.socket.is_none() {
            self.next_look = Some(now + SECOND_LOOK);
        }
        changed
    }
}
