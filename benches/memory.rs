//! Measures the heap through a counting allocator, and prints ratios from one run.

use std::alloc::System;
use std::io::BufReader;
use std::process::{Command, Stdio};

use rimlight::{Label, List, Offscreen, Step, Ui};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

const HOUR: u64 = 3600;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The bytes that have been allocated since `region` began, and are still held.
fn held(region: &Region<'_, System>) -> f64 {
    region.change().bytes_allocated as f64 - region.change().bytes_deallocated as f64
}

fn report(what: &str, [above, below]: [f64; 2], most: f64) {
    let (ratio, kib) = (above / below, [above, below].map(|bytes| bytes / 1024.0));
    let verdict = if ratio <= most { "met" } else { "MISSED" };
    println!("{what:<48} {:>7.0} / {:>7.0} KiB = {ratio:.4}    at most {most}: {verdict}", kib[0], kib[1]);
}

/// What a list holds beyond its frame, once 1,000 frames have scrolled it from its middle.
fn list(count: usize) -> f64 {
    let (region, mut ui) = (Region::new(HEAP), Ui::new());
    ui.set_screen_size(1920, 1080);
    let list = List::new(count, |ui, row, index| _ = ui.add(row, Label::new(format!("Order {index:07}"))));
    let list = ui.add(ui.root(), list.with_size(1920.0, 1080.0));
    let mut screen = Offscreen::new(ui);
    for frame in 0..1000 {
        screen.ui_mut()[list].set_scroll((count * 22 + frame * 7) as f64);
        screen.draw().unwrap();
    }
    held(&region) - 1920.0 * 1080.0 * 4.0
}

/// What the departures board holds, its frame included, after an hour and at its most in the rest of a week.
fn soak() -> [f64; 2] {
    let mut feeder = Command::new("python3");
    feeder.arg("examples/departures/feed.py").arg((7 * 24 * HOUR).to_string()).stdout(Stdio::piped());
    let mut feeder = feeder.spawn().expect("Python is installed");
    let (region, mut hours) = (Region::new(HEAP), Vec::with_capacity(7 * 24));
    let mut screen = Offscreen::new(Ui::load("examples/departures/board.toml").unwrap());
    for (second, step) in (1..).zip(Step::read("feed", BufReader::new(feeder.stdout.take().unwrap()))) {
        screen.ui_mut().apply(&step.unwrap()).unwrap();
        screen.draw().unwrap();
        if second % HOUR == 0 {
            hours.push(held(&region));
        }
    }
    assert!(feeder.wait().unwrap().success() && screen.ui().time().as_secs() == 7 * 24 * HOUR);
    [hours[1..].iter().copied().fold(0.0, f64::max), hours[0]]
}

fn main() {
    report("departures: the most in a week / after an hour", soak(), 1.01);
    report("list of 1,000,000 rows / of 1,000", [list(1_000_000), list(1000)], 1.2);
}
