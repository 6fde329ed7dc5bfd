//! Tells systemd that the loop has started, and that it still turns, as `sd_notify(3)` describes.

use std::ffi::OsString;
use std::io;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::time::{Duration, Instant};

use super::options::Watchdog;

/// How soon a message is sent again that did not get through.
const RETRY: Duration = Duration::from_secs(1);

struct Service {
    /// A path, or `@` and a name in the abstract namespace.
    address: OsString,
    /// How often the watchdog is fed, if there is one.
    period: Option<Duration>,
    next: Option<Instant>,
    is_ready: bool,
    has_warned: bool,
}

/// `None` unless systemd has started this process, and listens.
pub(super) fn start() -> Option<Box<dyn Watchdog>> {
    let number = |name| std::env::var(name).ok()?.parse::<u64>().ok();
    let is_watched = number("WATCHDOG_PID").is_none_or(|pid| pid == u64::from(std::process::id()));
    if !is_watched && std::env::var_os("NOTIFY_SOCKET").is_some() {
        warn!("systemd's watchdog is not fed, since this is not the main process of its unit");
    }
    // A turn may then take three quarters of the limit.
    let period =
        number("WATCHDOG_USEC").filter(|&limit| is_watched && limit > 0).map(|limit| Duration::from_micros(limit) / 4);
    let address = std::env::var_os("NOTIFY_SOCKET").filter(|address| !address.is_empty())?;
    Some(Box::new(Service { address, period, next: Some(Instant::now()), is_ready: false, has_warned: false }))
}

impl Service {
    fn send(&self, message: &str) -> io::Result<usize> {
        let address = match self.address.as_bytes() {
            [b'@', name @ ..] => SocketAddr::from_abstract_name(name)?,
            _ => SocketAddr::from_pathname(&self.address)?,
        };
        let socket = UnixDatagram::unbound()?;
        socket.set_nonblocking(true)?;
        socket.send_to_addr(message.as_bytes(), &address)
    }
}

impl Watchdog for Service {
    fn feed(&mut self) -> Option<Instant> {
        let now = Instant::now();
        if self.next? <= now {
            let wait = match self.send(if self.is_ready { "WATCHDOG=1\n" } else { "READY=1\n" }) {
                Ok(_) => {
                    self.is_ready = true;
                    self.period
                }
                Err(cause) => {
                    if !std::mem::replace(&mut self.has_warned, true) {
                        warn!(
                            "cannot notify systemd at {}: {cause}",
                            crate::error::quote(&self.address.to_string_lossy())
                        );
                    }
                    Some(self.period.map_or(RETRY, |period| period.min(RETRY)))
                }
            };
            self.next = wait.and_then(|wait| now.checked_add(wait));
        }
        self.next
    }
}
