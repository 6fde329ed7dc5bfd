//! Measures the heap through a counting allocator, and prints ratios from one run.

use std::alloc::System;

use rimlight::{Label, List, Offscreen, Ui};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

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
        screen.draw();
    }
    held(&region) - 1920.0 * 1080.0 * 4.0
}

fn main() {
    report("list of 1,000,000 rows / of 1,000", [list(1_000_000), list(1000)], 1.2);
}
