//! Draws the room sign for small panels, and prints the time and the heap that each way takes, beside a plain 32-bit buffer's.

use std::alloc::System;
use std::hint::black_box;
use std::time::Instant;

use rimlight::{PixelFormat, Rotation, Strips, Target, Ui};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// A format, a rotation, and whether there is a buffer.
const WAYS: [(PixelFormat, Rotation, bool); 7] = [
    (PixelFormat::Bgrx8888, Rotation::None, true),
    (PixelFormat::Bgrx8888, Rotation::Quarter, true),
    (PixelFormat::Rgb565Be, Rotation::None, true),
    (PixelFormat::Rgb565Be, Rotation::None, false),
    (PixelFormat::Rgb565Be, Rotation::Quarter, false),
    (PixelFormat::Mono1, Rotation::None, false),
    (PixelFormat::Inks2Planes, Rotation::None, true),
];

/// The median seconds of a whole repaint, and the bytes that drawing holds, with the buffer and without the caches.
fn measure((format, rotation, has_buffer): (PixelFormat, Rotation, bool)) -> rimlight::Result<[f64; 2]> {
    let mut ui = Ui::load("examples/room-sign/sign.scene.toml")?;
    let (width, height) = if rotation == Rotation::None { (800, 480) } else { (480, 800) };
    ui.set_cache_budget(0);
    ui.snapshot()?;
    let region = Region::new(HEAP);
    let mut bytes = vec![0; if has_buffer { format.frame_bytes(width, height) } else { 0 }];
    let mut draw = |ui: &mut Ui| {
        let (started, strips) = (Instant::now(), Strips::new(width, height, format).with_rotation(rotation));
        match has_buffer {
            true => ui.draw(Target::new(&mut bytes, width, height, format).with_rotation(rotation))?,
            false => ui.draw_strips(strips, |strip| _ = black_box(strip.bytes()))?,
        };
        Ok(started.elapsed())
    };
    draw(&mut ui)?;
    let held = region.change().bytes_allocated as f64 - region.change().bytes_deallocated as f64;
    ui.set_cache_budget(48 << 20);
    let mut times = (0..41).map(|_| draw(&mut ui)).collect::<rimlight::Result<Vec<_>>>()?;
    times.sort_unstable();
    Ok([times[times.len() / 2].as_secs_f64(), held])
}

fn main() -> rimlight::Result<()> {
    let plain = measure(WAYS[0])?;
    for way @ (format, rotation, has_buffer) in WAYS {
        let ([time, held], name) = (measure(way)?, if has_buffer { "buffer" } else { "strips" });
        let (way, milliseconds, kib) = (format!("{format}, {rotation:?}, {name}"), time * 1000.0, held / 1024.0);
        println!(
            "{way:<30} {milliseconds:>7.2} ms = {:>5.1}  {kib:>6.0} KiB = {:.3}",
            time / plain[0],
            held / plain[1]
        );
    }
    Ok(())
}
