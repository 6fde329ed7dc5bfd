//! Shows a `Ui` in a desktop window or on the Linux console.

#[cfg(feature = "kiosk")]
pub(crate) mod kiosk;
#[cfg(any(feature = "window", target_os = "linux"))]
mod pace;
#[cfg(any(feature = "window", target_os = "linux"))]
mod stats;
#[cfg(feature = "window")]
pub(crate) mod window;
