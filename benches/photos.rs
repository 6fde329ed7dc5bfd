//! Shows many photos of 12 megapixels, each case in a process of its own, and prints the most memory that each took.
//!
//! It reads that from Linux's `/proc`, and needs about 2 MB of disk, since the photos are links to one file.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use rimlight::{Offscreen, PixelFormat, Target, Ui};

const SIZE: [u16; 2] = [4032, 3024];
const SCREEN: [u32; 2] = [1920, 1080];

fn peak_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").expect("this is Linux");
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("the kernel tells it");
    line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// A phone's portrait: it is stored on its side, so decoding it takes a second buffer.
fn write_photo(path: &Path) {
    let (width, height) = (u32::from(SIZE[0]), u32::from(SIZE[1]));
    let pixel = |at: u32| {
        let (x, y, grain) = (at % width, at / width, at.wrapping_mul(2_654_435_761) >> 28);
        [x / 18 + grain, y / 14 + grain, (x + y) / 32 + grain].map(|channel| channel as u8)
    };
    let mut encoder = jpeg_encoder::Encoder::new_file(path, 85).unwrap();
    encoder.add_app_segment(1, b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0").unwrap();
    let samples = Vec::from_iter((0..width * height).flat_map(pixel));
    encoder.encode(&samples, SIZE[0], SIZE[1], jpeg_encoder::ColorType::Rgb).unwrap();
}

/// A scene of one node with these keys, whose children are photos. Each has a path of its own, so they share nothing.
fn scene(folder: &Path, keys: &str, count: usize, photo: &str) -> Ui {
    let child = |index| {
        _ = fs::hard_link(folder.join("photo.jpg"), folder.join(format!("{index}.jpg")));
        format!("{{ kind = 'image', source = '{index}.jpg', fit = 'cover', {photo} }},")
    };
    let children = String::from_iter((0..count).map(child));
    let file = folder.join("scene.toml");
    fs::write(&file, format!("children = [{{ {keys}, size = ['100%', '100%'], children = [{children}] }}]")).unwrap();
    let mut ui = Ui::load(file).unwrap();
    ui.set_screen_size(SCREEN[0], SCREEN[1]);
    ui
}

fn thumbnails(folder: &Path) {
    let started = Instant::now();
    Offscreen::new(scene(folder, "kind = 'row', wrap = true", 100, "size = [160, 120]")).draw().unwrap();
    println!("100 thumbnails: {:.0} MB at most, in {:.1} s", peak_megabytes(), started.elapsed().as_secs_f64());
}

/// A live screen, on which each slide is given time to be decoded before its turn.
fn slides(folder: &Path) {
    let (mut ui, (waker, wakes)) =
        (scene(folder, "kind = 'pages', interval = 5", 1000, ""), std::sync::mpsc::channel());
    ui.set_waker(move || _ = waker.send(()));
    let (mut pixels, mut turns) = (vec![0; (SCREEN[0] * SCREEN[1] * 4) as usize], Vec::new());
    for slide in 1..=1000 {
        let started = Instant::now();
        let target = Target::new(&mut pixels, SCREEN[0], SCREEN[1], PixelFormat::Bgrx8888);
        ui.draw(target.with_age(1).with_live(true)).unwrap();
        turns.push(started.elapsed());
        assert!(!ui.awaits_pictures(), "slide {slide} is late");
        if [20, 1000].contains(&slide) {
            println!("{slide} slides: {:.0} MB at most", peak_megabytes());
        }
        wakes.recv().unwrap();
        ui.advance(Duration::from_secs(5));
    }
    let first = turns[0].as_secs_f64() * 1000.0;
    turns.sort_unstable();
    println!(
        "the frame of a turn: {:.1} ms, and {first:.0} ms for the first, which decodes",
        turns[500].as_secs_f64() * 1000.0
    );
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    match &arguments[..] {
        [case, folder] if case == "thumbnails" => thumbnails(folder.as_ref()),
        [_, folder] => slides(folder.as_ref()),
        _ => {
            let folder = tempfile::tempdir().unwrap();
            write_photo(&folder.path().join("photo.jpg"));
            for case in ["thumbnails", "slides"] {
                let status = Command::new(std::env::current_exe().unwrap()).arg(case).arg(folder.path()).status();
                assert!(status.unwrap().success());
            }
        }
    }
}
