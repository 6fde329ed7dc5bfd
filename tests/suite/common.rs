//! Helpers that several modules share.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use rimlight::testing::Harness;
use rimlight::{Bitmap, Color, Handle, Label, Node, NodeId, PixelFormat, Rect, Target, Ui};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A scene in TOML on a screen of this size, with DejaVu Sans loaded for Arabic and Hebrew.
pub fn scene(toml: &str, width: u32, height: u32) -> Harness {
    let mut ui = Ui::from_toml(toml).unwrap_or_else(|error| panic!("{error}"));
    ui.load_font_bytes("DejaVuSans.ttf", dejavu::sans::regular()).unwrap();
    Harness::new(ui, width, height)
}

/// One label on a plain background.
pub fn single(label: Node<Label>, background: Color, width: u32, height: u32) -> (Harness, Handle<Label>) {
    let mut app = scene("", width, height);
    let root = app.root();
    app[root].set_background(background);
    let label = app.add(root, label);
    (app, label)
}

/// A white label with a red outline on black: green is the fill's coverage, and red is the grown shape's.
pub fn coverage(label: Node<Label>, outline: f32, width: u32, height: u32) -> Bitmap {
    single(label.with_color(Color::WHITE).with_outline(outline, Color::RED), Color::BLACK, width, height).0.bitmap()
}

/// Each pixel's column, row and channels.
pub fn pixels(image: &Bitmap) -> impl Iterator<Item = (i32, i32, [u8; 4])> {
    let width = image.size().width as i32;
    (0..).zip(image.as_rgba().as_chunks().0).map(move |(index, &pixel)| (index % width, index / width, pixel))
}

/// The `[left, top, right, bottom]` around the pixels that pass `test`.
pub fn extent(image: &Bitmap, test: impl Fn([u8; 4]) -> bool) -> [i32; 4] {
    let boxes = pixels(image).filter(|&(.., pixel)| test(pixel)).map(|(x, y, _)| [x, y, x + 1, y + 1]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]).expect("some pixel passes")
}

pub fn node(ui: &Ui, id: &str) -> NodeId {
    ui.find_node(id).unwrap_or_else(|| panic!("no node has the id {id}"))
}

pub fn rect(ui: &mut Ui, id: &str) -> Rect {
    ui.rect(node(ui, id))
}

pub fn lines(ui: &mut Ui, label: impl Into<NodeId>) -> Vec<String> {
    ui.text_lines(label).into_iter().map(|line| line.text).collect()
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// Starts to note every signal, as `"changed volume 0.4"`. The function that it returns takes what has been noted.
pub fn listen(ui: &mut Ui) -> impl Fn() -> Vec<String> + use<> {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let notes = heard.clone();
    ui.on_signal(move |ui, emitted| {
        let value = (emitted.value::<bool>().map(bool::to_string))
            .or(emitted.value::<f64>().map(f64::to_string))
            .or(emitted.value::<usize>().map(usize::to_string))
            .or(emitted.value::<String>().cloned());
        let words = [Some(emitted.name()), ui[emitted.node()].id(), value.as_deref()];
        notes.borrow_mut().push(Vec::from_iter(words.into_iter().flatten()).join(" "));
    });
    move || heard.take()
}

pub const NOTHING: [&str; 0] = [];

pub fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// The contrast ratio of the Web Content Accessibility Guidelines.
pub fn contrast(a: Color, b: Color) -> f64 {
    let [a, b] = [a, b].map(|color| {
        let linear = |byte: u8| match f64::from(byte) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => libm::pow((high + 0.055) / 1.055, 2.4),
        };
        let [red, green, blue, _] = color.to_rgba().map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    a.max(b) / a.min(b)
}

/// A bitmap with the colour that `color` gives each column and row.
pub fn drawn(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> Bitmap {
    let bytes: Vec<_> = (0..width * height).flat_map(|i| color(i % width, i / width).to_rgba()).collect();
    Bitmap::from_rgba(width, height, &bytes).unwrap()
}

pub fn noise(width: u32, height: u32) -> Bitmap {
    drawn(width, height, |x, y| {
        let [_, red, green, blue] = (x * 7919 + y * y * 31).wrapping_mul(2_654_435_761).to_le_bytes();
        Color::rgb(red, green, blue)
    })
}

/// A tree on a live screen, with a loop that repaints only the damage.
pub struct Live {
    pub ui: Ui,
    size: [u32; 2],
    pixels: Vec<u8>,
    /// Has a message for each time that the waker has been called.
    pub wakes: Receiver<()>,
}

impl Live {
    /// It has drawn its first frame.
    pub fn new(mut ui: Ui, width: u32, height: u32) -> Self {
        let (waker, wakes) = std::sync::mpsc::channel();
        ui.set_waker(move || _ = waker.send(()));
        let mut live = Self { ui, size: [width, height], pixels: vec![0; (width * height * 4) as usize], wakes };
        live.draw();
        live
    }

    /// Tells whether anything was repainted.
    pub fn draw(&mut self) -> bool {
        let target = Target::new(&mut self.pixels, self.size[0], self.size[1], PixelFormat::Rgba8888);
        !self.ui.draw(target.with_age(1).with_live(true)).unwrap().damage().is_empty()
    }

    pub fn sleep(&self) {
        self.wakes.recv_timeout(Duration::from_secs(60)).expect("something wakes the loop");
    }

    /// Draws until every picture on screen has been decoded.
    pub fn catch_up(&mut self) {
        self.draw();
        while self.ui.awaits_pictures() {
            self.sleep();
            self.draw();
        }
    }

    pub fn screen(&self) -> Bitmap {
        Bitmap::from_rgba(self.size[0], self.size[1], &self.pixels).unwrap()
    }

    /// Each call of what this returns gives the errors of drawing since the last, with the ids of their nodes.
    pub fn errors(&mut self) -> impl Fn() -> Vec<(String, Vec<String>)> + use<> {
        let errors = Rc::new(RefCell::new(Vec::new()));
        let heard = errors.clone();
        self.ui.on_draw_error(move |ui, error, nodes| {
            let ids = nodes.iter().filter_map(|&node| Some(ui[node].id()?.to_owned()));
            heard.borrow_mut().push((error.to_string(), ids.collect()));
        });
        move || errors.take()
    }
}

/// A colour for each of six frames.
pub fn shade(cell: u32) -> Color {
    Color::rgb(cell as u8 * 40, 200, 255 - cell as u8 * 40)
}

/// An animated PNG whose frames each have their [`shade`], and last 100, 200 and 300 ms.
pub fn animation(side: u32, plays: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder.set_animated(3, plays).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for frame in 0..3 {
        writer.set_frame_delay(frame as u16 + 1, 10).unwrap();
        writer.write_image_data(&shade(frame).to_rgba().repeat((side * side) as usize)).unwrap();
    }
    drop(writer);
    bytes
}
