//! Helpers that several modules share.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use rimlight::testing::Harness;
use rimlight::{Bitmap, Color, Handle, Label, Node, NodeId, Rect, Ui};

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
