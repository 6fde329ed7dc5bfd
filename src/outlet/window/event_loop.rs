//! Keeps winit's loop from one run to the next, since a process can make only one.

use std::cell::Cell;
use std::mem::ManuallyDrop;

use winit::error::EventLoopError;
use winit::event_loop::EventLoop;
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;

use super::app::App;
use super::failure;
use crate::outlet::options::Options;
use crate::{Result, Ui};

thread_local! {
    /// It is never dropped, as that would call the display's libraries while the process ends.
    static RESTING: Cell<Option<ManuallyDrop<Box<EventLoop<()>>>>> = const { Cell::new(None) };
    static IS_RUNNING: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn run(options: Options, ui: &mut Ui) -> Result<()> {
    if IS_RUNNING.get() {
        return Err(failure("run a window", "one is running already; open another with `Ui::open_window`"));
    }
    let mut events = match RESTING.take() {
        Some(events) => ManuallyDrop::into_inner(events),
        None => Box::new(connect()?),
    };
    let mut app = App::new(options, ui, events.create_proxy());
    IS_RUNNING.set(true);
    let outcome = events.run_app_on_demand(&mut app);
    IS_RUNNING.set(false);
    RESTING.set(Some(ManuallyDrop::new(events)));
    outcome.map_err(|cause| failure("run the window", cause))?;
    app.finish()
}

fn connect() -> Result<EventLoop<()>> {
    #[cfg(target_os = "linux")]
    check_display()?;
    let mut builder = EventLoop::builder();
    #[cfg(target_os = "macos")]
    super::macos::leave_out_menu(&mut builder);
    builder.build().map_err(|cause| match cause {
        EventLoopError::RecreationAttempt => failure(
            "connect to the display",
            "a process can try only once, and this one has failed before, or has done so on another thread",
        ),
        cause => failure("connect to the display", cause),
    })
}

/// Catches what winit would panic on, or explain poorly.
#[cfg(target_os = "linux")]
fn check_display() -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    let fault = if !wayland && !is_set("DISPLAY") {
        "there is no display, since neither WAYLAND_DISPLAY nor DISPLAY is set"
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        "libxkbcommon is missing; on Debian or Ubuntu, install the package libxkbcommon0"
    } else if !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        "libxkbcommon-x11 is missing; on Debian or Ubuntu, install the package libxkbcommon-x11-0"
    } else {
        return Ok(());
    };
    Err(failure("open a window", fault))
}
