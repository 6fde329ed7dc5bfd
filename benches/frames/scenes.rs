//! What the contenders draw, as plain data.

use rimlight::{Color, Point, Rect};

pub const WIDTH: u32 = 1920;
pub const HEIGHT: u32 = 1080;

pub const PAGE: Color = Color::rgb(0x14, 0x18, 0x20);
pub const CARD: Color = Color::rgb(0x20, 0x27, 0x34);
pub const EDGE: Color = Color::rgb(0x3a, 0x45, 0x58);
pub const MUTED: Color = Color::rgb(0x9a, 0xa7, 0xbd);
pub const ACCENT: Color = Color::rgb(0x3d, 0xb8, 0x8b);
pub const FIELD: Color = Color::rgb(0x3f, 0x7a, 0x5a);

pub const COLUMNS: usize = 8;
pub const ROWS: usize = 6;
pub const GAP: f32 = 16.0;
pub const RADIUS: f32 = 12.0;
pub const BAR_HEIGHT: f32 = 8.0;
/// The size and the colour of a card's three labels.
pub const CARD_LABELS: [(f32, Color); 3] = [(14.0, MUTED), (32.0, Color::WHITE), (14.0, MUTED)];
/// The card whose number changes.
pub const CHANGING_CARD: usize = 19;

pub fn card_rect(card: usize) -> Rect {
    let (width, height) = ((WIDTH as f32 - GAP) / COLUMNS as f32, (HEIGHT as f32 - GAP) / ROWS as f32);
    Rect::new(GAP + (card % COLUMNS) as f32 * width, GAP + (card / COLUMNS) as f32 * height, width - GAP, height - GAP)
}

pub fn card_texts(card: usize) -> [String; 3] {
    [format!("Pump station {}", card + 1), reading(card * 7919), format!("{}% of daily capacity", level(card))]
}

/// How full a card's bar is, in percent.
pub fn level(card: usize) -> usize {
    10 + card * 37 % 90
}

/// A different text for every number.
pub fn reading(number: usize) -> String {
    format!("{}.{}", 10_000 + number / 10, number % 10)
}

pub const LABELS: usize = 500;
pub const LABEL_SIZE: f32 = 28.0;
pub const LABEL_OUTLINE: f32 = 3.0;

pub fn label_text(label: usize) -> String {
    format!("{} {}", ["Hit", "Crit", "Heal", "Miss"][label % 4], 1000 + label * 13)
}

/// Every label is somewhere else in every frame, and seldom on a whole pixel.
pub fn label_position(label: usize, frame: usize) -> Point {
    let start = label * label * label;
    let (x, y) = (start * 7919 + frame * (13 + label % 17), start * 4729 + frame * (11 + label % 13));
    Point::new((x % 17_807) as f32 / 10.0, (y % 10_399) as f32 / 10.0)
}
