//! Tests against real display servers and installed fonts. `.ci/run` installs what they need and runs them.

#![cfg(target_os = "linux")]

mod accessibility;
mod console;
mod desktop;
mod dressing;
mod editing;
mod fonts;
mod live;
mod machine;
mod pictures;
mod remote_screen;
mod report;
mod scripts;
mod systemd;
mod wayland;
mod windows;
mod x11;
mod xvfb;
