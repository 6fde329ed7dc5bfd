//! Shows a `Ui` in a desktop window or on the Linux console.

#[cfg(feature = "kiosk")]
pub(crate) mod kiosk;
mod options;
#[cfg(any(feature = "window", target_os = "linux"))]
mod scheduler;
#[cfg(target_os = "linux")]
mod service;
#[cfg(any(feature = "window", target_os = "linux"))]
mod stats;
mod system_time;
#[cfg(all(unix, feature = "vnc"))]
pub(crate) mod vnc;
#[cfg(feature = "window")]
pub(crate) mod window;
