//! The loop that runs a UI on the Linux console.

mod bell;
mod cursor;
mod hotplug;
mod input;
mod screen;
mod terminal;

use std::path::{Path, PathBuf};
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::{Device, DisplayKind, Kiosk};
use crate::error::{Error, ErrorKind, Result};
use crate::outlet::scheduler::Scheduler;
use crate::ui::Ui;
use bell::Bell;
use cursor::Cursors;
use hotplug::Hotplug;
use input::{Inputs, Seat};
use screen::{Chooser, Output};
use terminal::Terminal;

/// How often what moves is brought up to date while nothing can be seen, in millihertz.
const DARK_RATE: u32 = 10_000;

pub(super) fn is_wanted(options: &Kiosk) -> bool {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_desktop = cfg!(feature = "window") && ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DISPLAY"].iter().any(is_set);
    match options.display {
        DisplayKind::Auto => !has_desktop,
        kind => kind != DisplayKind::Window,
    }
}

pub(super) fn devices() -> Vec<Device> {
    screen::list().into_iter().chain(input::list()).collect()
}

pub(super) fn run(options: &Kiosk, ui: &mut Ui) -> Result<()> {
    if options.display == DisplayKind::Auto && !screen::can_appear() {
        let fault = "there is no display: neither WAYLAND_DISPLAY nor DISPLAY is set, and this machine has no screen";
        return Err(Error::new(ErrorKind::Display, fault));
    }
    let hotplug = Hotplug::new(Instant::now());
    // A refusal must leave the console alone, and the terminal's guard must not inherit a screen's memory.
    let mut chooser = Chooser::new(options);
    let first = chooser.choose()?;
    let _terminal = Terminal::take();
    let output = Output::new(chooser, first)?;

    let (bell, now) = (Bell::new().map_err(|cause| failure("wait", cause))?, Instant::now());
    let ringer = bell.clone();
    ui.enter_screen();
    ui.set_waker(move || ringer.ring());
    if let Some(factor) = options.shared.scale_factor {
        ui.set_scale_factor(factor);
    }

    let scheduler = Scheduler::start(&options.shared, ui, now)?;
    ui.set_live(true);
    let mut console = Console {
        options,
        ui,
        output,
        inputs: Inputs::new(bell.clone()),
        seat: Seat::new(options, terminal::is_started_by_hand, now),
        cursors: Cursors::default(),
        hotplug,
        bell,
        scheduler,
    };
    console.inputs.scan();
    let outcome = console.run();
    console.seat.let_go(console.ui);
    console.scheduler.finish(console.ui);
    console.ui.renderer.set_sprite(None);
    outcome
}

struct Console<'a> {
    options: &'a Kiosk,
    ui: &'a mut Ui,
    output: Output<'a>,
    inputs: Inputs,
    seat: Seat,
    cursors: Cursors,
    hotplug: Hotplug,
    bell: Bell,
    scheduler: Scheduler,
}

impl Console<'_> {
    fn run(&mut self) -> Result<()> {
        loop {
            let now = Instant::now();
            let change = self.hotplug.take_change(now);
            if change.screens {
                self.output.check();
            }
            if change.inputs {
                self.inputs.scan();
            }
            self.output.update(now);
            self.fit();
            self.scheduler.tick(self.ui, now);
            self.bell.silence();
            self.inputs.read(|device, report| self.seat.take(self.ui, device, report, now));
            self.ui.receive();
            if self.ui.has_quit() {
                return Ok(());
            }
            self.output.set_blank(self.seat.is_asleep(self.ui, now));
            let frame = self.present();
            self.sleep([frame, self.hotplug.deadline(), self.output.deadline(), self.seat.deadline()])?;
        }
    }

    /// Holds the `Ui` to the screen's size, whatever a step has asked for.
    fn fit(&mut self) {
        let panel = self.output.size();
        self.seat.set_panel(self.ui, panel);
        if let Some(size) = panel.map(|size| self.options.rotation.turn(size)) {
            self.ui.set_screen_size(size.width, size.height);
        }
    }

    /// Draws a frame if one is due and the screen can take it. Returns when the `Ui` next needs the loop.
    fn present(&mut self) -> Option<Instant> {
        self.fit();
        self.cursors.show(self.ui, self.seat.mouse());
        let lit = self.output.lit();
        self.scheduler.set_rate(lit.as_ref().map_or(Some(DARK_RATE), |screen| screen.millihertz()));
        if let Some(screen) = lit {
            // The end of the flip wakes the loop.
            if screen.flip_started().is_some() {
                return self.scheduler.feed_watchdog();
            }
            self.scheduler.check(self.ui, screen.is_bare());
            if self.scheduler.take_frame() {
                let rotation = self.options.rotation;
                self.output.present(&mut |target| self.scheduler.draw(self.ui, target.with_rotation(rotation)));
            }
        }
        self.scheduler.end_turn(self.ui)
    }

    fn sleep(&self, deadlines: [Option<Instant>; 4]) -> Result<()> {
        let files = [self.bell.file()].into_iter().chain(self.hotplug.file()).chain(self.output.file());
        let mut files: Vec<_> = files.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN)).collect();
        let wait = deadlines.into_iter().flatten().min().map(|at| at.saturating_duration_since(Instant::now()));
        match poll(&mut files, wait.and_then(|wait| Timespec::try_from(wait).ok()).as_ref()) {
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(cause) => Err(failure("wait", cause)),
        }
    }
}

fn failure(action: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Display, format!("cannot {action}: {cause}"))
}

/// Why a device cannot be opened, with the cure if it is one for members of `group`.
fn explain(cause: &std::io::Error, group: &str) -> String {
    match cause.kind() {
        std::io::ErrorKind::PermissionDenied => {
            format!("permission denied; add this user to the group `{group}`, and log in again")
        }
        _ => cause.to_string(),
    }
}

/// The files in `folder` whose names are `prefix` and a number, by that number.
fn numbered(folder: &str, prefix: &str) -> Vec<PathBuf> {
    let number = |path: &Path| path.file_name()?.to_str()?.strip_prefix(prefix)?.parse::<u32>().ok();
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(|path| number(path).is_some()).collect();
    paths.sort_by_key(|path| number(path));
    paths
}
