//! Corners, typewriters, karaoke, moving letters, paths, columns, ruby and pictures in a line.
//!
//! The harness holds each frame here to a full repaint. `tests/oracle` holds corners to exact geometry, and columns to HarfBuzz.

mod corners;
mod motion;
mod random;
mod reveal;
mod setting;

use rimlight::testing::Harness;
use rimlight::{Bitmap, Color, Handle, Label, Node};

use crate::common::{pixels, single};

const BLACK: [u8; 4] = [0, 0, 0, 255];

/// White letters of 40 units, away from the corner of the screen.
fn label(text: &str) -> Node<Label> {
    Label::new(text).with_font_size(40.0).with_color(Color::WHITE).with_position(40.0, 40.0)
}

fn shown(label: Node<Label>) -> (Harness, Handle<Label>) {
    single(label, Color::BLACK, 400, 260)
}

fn drawn(label: Node<Label>) -> Bitmap {
    shown(label).0.bitmap()
}

/// The greatest difference in any channel.
fn difference(a: &Bitmap, b: &Bitmap) -> u8 {
    a.as_rgba().iter().zip(b.as_rgba()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// The pixels that a channel adds up to.
fn amount(image: &Bitmap, channel: usize) -> f32 {
    pixels(image).map(|(.., pixel)| f32::from(pixel[channel]) / 255.0).sum()
}
