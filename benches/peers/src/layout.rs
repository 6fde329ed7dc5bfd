//! Where rimlight's layout puts things, in whole pixels. The peers are handed these places, and lay nothing out.

use std::ops::Range;

use rimlight::{Color, Point, Rect};

use crate::scenes::*;

/// From the top of a line of Inter to its baseline, in ems.
pub const ASCENT: f32 = 1984.0 / 2048.0;
/// The height of a line of Inter, in ems.
pub const LINE: f32 = 2478.0 / 2048.0;

pub struct Text {
    pub text: String,
    pub size: f32,
    pub color: Color,
    /// Where its baseline starts.
    pub origin: Point,
}

pub struct Card {
    pub rect: Rect,
    pub texts: [Text; 3],
    pub track: Rect,
    pub bar: Rect,
}

/// Which of a card's texts is its number.
pub const VALUE: usize = 1;

/// Room for any text on a card, any outlined label and any row's left label, for peers that gain from a fixed size.
pub const CARD_TEXT_WIDTH: f32 = 144.0;
pub const LABEL_WIDTH: f32 = 164.0;
pub const ROW_TEXT_WIDTH: f32 = 128.0;

fn snapped(rect: Rect) -> Rect {
    let [left, top, right, bottom] = [rect.x, rect.y, rect.right(), rect.bottom()].map(f32::round);
    Rect::new(left, top, right - left, bottom - top)
}

fn origin(corner: Point, size: f32) -> Point {
    Point::new(corner.x.round(), corner.y.round() + (size * ASCENT).round())
}

pub fn card(index: usize) -> Card {
    card_among([COLUMNS, ROWS], [WIDTH, HEIGHT], index)
}

pub fn card_among([columns, rows]: [usize; 2], screen: [u32; 2], index: usize) -> Card {
    let (width, height) = ((screen[0] as f32 - GAP) / columns as f32, (screen[1] as f32 - GAP) / rows as f32);
    let (column, row) = ((index % columns) as f32, (index / columns) as f32);
    let rect = Rect::new(GAP + column * width, GAP + row * height, width - GAP, height - GAP);
    let inside = rect.inset(GAP);
    let space = (inside.height - CARD_LABELS.iter().map(|(size, _)| size * LINE).sum::<f32>() - BAR_HEIGHT) / 3.0;
    let mut texts = card_texts(index);
    let texts = std::array::from_fn(|line| {
        let above: f32 = CARD_LABELS[..line].iter().map(|(size, _)| size * LINE + space).sum();
        let ((size, color), corner) = (CARD_LABELS[line], Point::new(inside.x, inside.y + above));
        Text { text: std::mem::take(&mut texts[line]), size, color, origin: origin(corner, size) }
    });
    let track = Rect::new(inside.x, inside.bottom() - BAR_HEIGHT, inside.width, BAR_HEIGHT);
    let bar = Rect { width: track.width * level(index) as f32 / 100.0, ..track };
    Card { rect: snapped(rect), texts, track: snapped(track), bar: snapped(bar) }
}

pub fn cards() -> impl Iterator<Item = Card> {
    (0..COLUMNS * ROWS).map(card)
}

pub fn label_origin(label: usize, frame: usize) -> Point {
    origin(label_position(label, frame), LABEL_SIZE)
}

/// The offsets of the nine copies that stand in for an outline: the pixels nearest to a circle of radius 3.
pub const RING: [[i32; 2]; 9] = [[3, 0], [2, 2], [1, 3], [-1, 3], [-3, 1], [-3, -1], [-1, -3], [1, -3], [2, -2]];

pub const LIST_ROWS: usize = 10_000;
/// The most rows that show at once. Row `n` can reuse whatever showed row `n - ROW_SLOTS`.
pub const ROW_SLOTS: usize = (HEIGHT as usize).div_ceil(ROW_HEIGHT) + 1;

pub fn visible_rows(offset: usize) -> Range<usize> {
    offset / ROW_HEIGHT..(offset + HEIGHT as usize).div_ceil(ROW_HEIGHT)
}

/// From the top of a row to the baseline of its labels.
pub fn row_baseline() -> f32 {
    origin(Point::new(0.0, (ROW_HEIGHT as f32 - ROW_FONT_SIZE * LINE) / 2.0), ROW_FONT_SIZE).y
}

/// A row's background, unless the page behind it already has that colour.
pub fn stripe(row: usize) -> Option<Color> {
    Some(STRIPES[row % 2]).filter(|&color| color != PAGE)
}
