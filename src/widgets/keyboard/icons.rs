//! The marks on keys that type no letter. They are paths, since a font may lack such glyphs.

use super::notation::Function;
use crate::{Brush, FillRule, LineCap, LineJoin, Painter, Path, Point, Stroke};

/// Lines through points, in a square of 24 about the origin.
type Lines = &'static [&'static [[i8; 2]]];

const ARROW: &[[i8; 2]] = &[[0, -9], [9, 1], [4, 1], [4, 7], [-4, 7], [-4, 1], [-9, 1], [0, -9]];
const SHIFT: Lines = &[ARROW];
const CAPS_LOCK: Lines = &[ARROW, &[[-4, 11], [4, 11]]];
const BACKSPACE: Lines =
    &[&[[-11, 0], [-5, -7], [10, -7], [10, 7], [-5, 7], [-11, 0]], &[[-1, -3], [5, 3]], &[[5, -3], [-1, 3]]];
const ENTER: Lines = &[&[[8, -7], [8, 2], [-8, 2]], &[[-3, -3], [-8, 2], [-3, 7]]];
const SPACE: Lines = &[&[[-9, 0], [-9, 4], [9, 4], [9, 0]]];
const TAB: Lines = &[&[[-9, 0], [5, 0]], &[[0, -5], [5, 0], [0, 5]], &[[9, -6], [9, 6]]];
const LEFT: Lines = &[&[[3, -7], [-4, 0], [3, 7]]];
const RIGHT: Lines = &[&[[-3, -7], [4, 0], [-3, 7]]];
const HIDE: Lines = &[
    &[[-10, -10], [10, -10], [10, 3], [-10, 3], [-10, -10]],
    &[[-6, -6], [-5, -6]],
    &[[-1, -6], [1, -6]],
    &[[5, -6], [6, -6]],
    &[[-4, -1], [4, -1]],
    &[[-4, 7], [0, 10], [4, 7]],
];

#[derive(Clone, Copy)]
pub(super) struct Icon(Lines);

impl Icon {
    /// The icon of a key, and what a screen reader calls it.
    pub fn of(function: &Function, locked: bool) -> Option<(Self, &'static str)> {
        let (lines, name) = match function {
            Function::Space => (SPACE, "Space"),
            Function::Backspace => (BACKSPACE, "Backspace"),
            Function::Enter => (ENTER, "Enter"),
            Function::Tab => (TAB, "Tab"),
            Function::Left => (LEFT, "Left"),
            Function::Right => (RIGHT, "Right"),
            Function::Shift => (if locked { CAPS_LOCK } else { SHIFT }, "Shift"),
            Function::CapsLock => (CAPS_LOCK, "Caps Lock"),
            Function::Hide => (HIDE, "Hide keyboard"),
            Function::Type { .. } | Function::Page(_) | Function::Gap => return None,
        };
        Some((Self(lines), name))
    }

    pub fn paint(self, painter: &mut Painter<'_>, center: Point, side: f32, filled: bool, ink: Brush) {
        let mut path = Path::builder();
        for (index, &[x, y]) in self.0.iter().flat_map(|line| line.iter().enumerate()) {
            path = if index == 0 { path.move_to(x.into(), y.into()) } else { path.line_to(x.into(), y.into()) };
        }
        let path = path.build().scaled(side / 24.0, center);
        if filled {
            painter.fill_path(&path, FillRule::NonZero, ink.clone());
        }
        painter.stroke_path(&path, Stroke::new(side / 14.0).with_cap(LineCap::Round).with_join(LineJoin::Round), ink);
    }
}
