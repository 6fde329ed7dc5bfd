//! Clips and transforms that hold for a part of what a widget draws.

use smallvec::SmallVec;

use super::{Command, DisplayList, Painter, clamped};
use crate::geometry::{Point, Radius, Rect, Transform};
use crate::limits;

/// What holds for the commands between a [`Command::Begin`] and its [`Command::End`].
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    Clip(Rect, Radius),
    /// A clip around a text and the copy that follows it.
    Marquee(Rect),
    Move(Point),
    /// A rotation or a scale, under which nothing snaps.
    Warp(Transform),
}

impl Scope {
    /// The transform inside it, given the one outside.
    pub fn inside(&self, outer: Transform) -> Transform {
        match *self {
            Self::Clip(..) | Self::Marquee(_) => outer,
            Self::Move(by) => outer.at(by),
            Self::Warp(own) => outer.after(own),
        }
    }
}

impl DisplayList {
    /// Each command, with the map from its units to the node's if it lies in a scope.
    pub fn mapped(&self) -> impl Iterator<Item = (&Command, Option<Transform>)> {
        let mut open = SmallVec::<[Transform; 8]>::new();
        self.commands.iter().map(move |command| {
            let outer = open.last().copied();
            match command {
                Command::Begin(scope) => open.push(scope.inside(outer.unwrap_or(Transform::IDENTITY))),
                Command::End => _ = open.pop(),
                _ => {}
            }
            (command, outer)
        })
    }
}

/// The upright box around `rect` in the node's units, given the map from its scope's.
pub(crate) fn in_node(rect: Rect, transform: Option<Transform>) -> Rect {
    transform.map_or(rect, |transform| clamped(Rect::from_edges(transform.map_bounds(rect))))
}

/// Each of these calls `draw` with a painter for which something more holds. They nest to any depth, and leave the node's
/// children alone.
///
/// Every rectangle that is given to that painter is in its own units, also one for [`intercept`](Self::intercept) and the like,
/// which take the upright box around it. What it tells of the node, such as [`rect`](crate::NodeView::rect) and
/// [`mouse`](Self::mouse), stays in the node's units.
impl Painter<'_> {
    /// Cuts what `draw` draws to a box, whose edges snap as those of [`fill_box`](Self::fill_box) do. Pointers are not affected.
    pub fn clipped<T>(&mut self, rect: Rect, radius: impl Into<Radius>, draw: impl FnOnce(&mut Painter<'_>) -> T) -> T {
        self.scoped(Scope::Clip(clamped(rect), radius.into()), 1.0, draw)
    }

    /// Moves what `draw` draws. It snaps to pixels just as if `by` had been added to its coordinates.
    pub fn translated<T>(&mut self, by: Point, draw: impl FnOnce(&mut Painter<'_>) -> T) -> T {
        self.scoped(Scope::Move(in_range(by)), 1.0, draw)
    }

    /// Magnifies what `draw` draws by `x` across and `y` down, away from `pivot`. A negative factor mirrors it. As in a
    /// scaled node, nothing snaps unless both are 1.
    pub fn scaled<T>(&mut self, x: f32, y: f32, pivot: Point, draw: impl FnOnce(&mut Painter<'_>) -> T) -> T {
        let [x, y] = [x, y].map(|factor| limits::SCALE.clamp(factor));
        self.scoped(about(pivot, Transform::scale(x.into(), y.into())), x.abs().max(y.abs()), draw)
    }

    /// Turns what `draw` draws clockwise around `pivot`. As in a rotated node, nothing snaps unless the turns are whole.
    pub fn rotated<T>(&mut self, degrees: f32, pivot: Point, draw: impl FnOnce(&mut Painter<'_>) -> T) -> T {
        self.scoped(about(pivot, Transform::rotation(limits::COORDINATE.clamp(degrees))), 1.0, draw)
    }

    /// `zoom` is the most by which the scope magnifies.
    pub(super) fn scoped<T>(&mut self, scope: Scope, zoom: f32, draw: impl FnOnce(&mut Painter<'_>) -> T) -> T {
        let transform = Some(&scope.inside(self.transform.copied().unwrap_or(Transform::IDENTITY)));
        let scale = (self.scale * zoom).min(1e6);
        self.list.commands.push(Command::Begin(scope));
        let result = draw(&mut Painter { list: self.list, fonts: self.fonts, scale, transform, ..*self });
        self.list.commands.push(Command::End);
        result
    }

    /// A rectangle that the widget tells of, in the node's units.
    pub(super) fn told(&self, rect: Rect) -> Rect {
        in_node(clamped(rect), self.transform.copied())
    }
}

fn in_range(point: Point) -> Point {
    Point::new(limits::COORDINATE.clamp(point.x), limits::COORDINATE.clamp(point.y))
}

fn about(pivot: Point, own: Transform) -> Scope {
    let pivot = in_range(pivot);
    match own == Transform::IDENTITY {
        true => Scope::Move(Point::ZERO),
        false => Scope::Warp(Transform::IDENTITY.at(pivot).after(own).at(Point::ZERO - pivot)),
    }
}
