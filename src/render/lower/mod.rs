//! Lowers display lists from a node's own units to items in screen pixels, snapping as it goes.

mod boxes;
mod image;
mod scopes;
mod text;

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::FixedState;
use smallvec::SmallVec;

use super::shape::{Geometry, Growth, Lines, Shape};
use super::tiles::Bookmark;
use super::video::Video;
use crate::color::Premultiplied;
use crate::geometry::{PixelRect, Point, Transform, floor, snap};
use crate::image::Bell;
use crate::paint::{Command, PathRole};
use crate::palette::Palette;
use crate::raster::{Blur, Paint};
use crate::style::Shadow;
use crate::work::{self, BYTE, Work};

/// Something drawn. Two equal items give the same pixels.
#[derive(Clone, PartialEq)]
pub(crate) struct Item {
    /// The pixels that it may touch. Nothing is drawn outside them.
    pub bounds: PixelRect,
    pub(super) ink: Ink,
}

impl Item {
    /// Its shape, and the part of that which it shows.
    pub(super) fn shown_shape(&self) -> Option<(Shape, PixelRect)> {
        let Positioned { shape, origin, .. } = self.positioned()?;
        Some((shape.clone(), self.bounds.moved(origin.map(|at| -at))))
    }

    pub(super) fn positioned(&self) -> Option<&Positioned> {
        match &self.ink {
            Ink::Shape(placed, _) | Ink::BeginClip(placed) => Some(placed),
            Ink::Solid(_) | Ink::Rule(_) | Ink::Shaded(_) | Ink::ShadedRule(_) | Ink::Video(_) | Ink::EndClip => None,
        }
    }

    /// Its bounds, less those of letters that are not there.
    pub fn inked(&self) -> PixelRect {
        match self.positioned() {
            Some(Positioned {
                shape: Shape { geometry: Geometry::Text(text), transform, blur, .. }, origin, ..
            }) if text.tableau.is_some() || text.reaches[0].all().contains(&Growth::ABSENT) => {
                let sharp = text.pixels_of(*transform, |mark| mark.state().opacity > 0);
                let blurred = blur.filter(|_| !sharp.is_empty()).map_or(sharp, |blur| sharp.grown(blur.reach()));
                blurred.moved(*origin).intersection(self.bounds)
            }
            _ => self.bounds,
        }
    }

    /// Whether lowering its command whole pixels away would give the same but for that.
    pub(super) fn can_slide(&self) -> bool {
        let Some(Positioned { shape, .. }) = self.positioned() else {
            return !matches!(self.ink, Ink::Shaded(_) | Ink::ShadedRule(_) | Ink::Video(_));
        };
        // Anything else has the rounding of where it lies.
        let is_exact = |part: f64| floor(part * 4.0) == part * 4.0;
        is_exact(shape.transform.dx)
            && is_exact(shape.transform.dy)
            && (shape.paints.is_none() || matches!(shape.geometry, Geometry::Text(_)))
    }

    pub(super) fn slide(&mut self, by: [i32; 2]) {
        self.bounds = self.bounds.moved(by);
        if let Ink::Shape(Positioned { origin, .. }, _) | Ink::BeginClip(Positioned { origin, .. }) = &mut self.ink {
            *origin = [origin[0] + by[0], origin[1] + by[1]];
        }
    }

    /// Whether it is the frame of a stream.
    pub fn is_video(&self) -> bool {
        matches!(self.ink, Ink::Video(_))
    }

    /// If it is the frame of a stream, has `bell` rung when there is a later one.
    pub fn watch(&self, bell: &Arc<Bell>) {
        if let Ink::Video(video) = &self.ink {
            video.watch(bell);
        }
    }

    /// Whether it only cuts other items.
    pub fn is_clip(&self) -> bool {
        matches!(self.ink, Ink::BeginClip(_) | Ink::EndClip)
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Ink {
    Solid(Premultiplied),
    /// The same for a line so thin that a dither would break it up.
    Rule(Premultiplied),
    /// A paint that is not solid, on the screen's own grid.
    Shaded(Paint),
    /// The same for a thin line.
    ShadedRule(Paint),
    /// A colour for each of the shape's areas, unless it has paints of its own.
    Shape(Positioned, SmallVec<[Premultiplied; 4]>),
    Video(Video),
    /// Within its bounds, only this shape lets through the items up to the matching `EndClip`. That has the same bounds, so
    /// the items over any one pixel pair up, and comparing lists item by item finds all that a clip changes.
    BeginClip(Positioned),
    EndClip,
}

/// A shape, and the screen pixel where its origin lies.
#[derive(Clone, PartialEq)]
pub(super) struct Positioned {
    pub shape: Shape,
    pub origin: [i32; 2],
    pub only_tile: Bookmark,
}

impl Positioned {
    /// Splits off the whole pixels of the transform, so that the same shape serves wherever it moves by whole pixels.
    fn new(geometry: Geometry, transform: Transform, blur: Option<Blur>) -> Self {
        let (origin, rest) = split(transform);
        Self { shape: Shape::new(geometry, rest, blur), origin, only_tile: Bookmark::default() }
    }

    fn with_lines(mut self, lines: Lines) -> Self {
        self.shape.lines = lines;
        self
    }

    pub fn bounds(&self) -> PixelRect {
        self.shape.bounds().moved(self.origin)
    }
}

/// A list of paints to keep. The short ones are recycled, so that lowering a picture or a gradient again allocates nothing. A tree
/// that shares one may move to another thread.
fn shared(paints: &[Paint]) -> Arc<[Paint]> {
    type Pair = [Option<Arc<[Paint]>>; 2];
    thread_local!(static RECENT: RefCell<Vec<Pair>> = const { RefCell::new(Vec::new()) });
    if paints.len() > 2 {
        return paints.into();
    }
    RECENT.with_borrow_mut(|recent| {
        recent.resize_with(64, Default::default);
        let pair = &mut recent[FixedState::default().hash_one(paints) as usize % 64];
        if pair[0].as_deref() != Some(paints) {
            pair.swap(0, 1);
            pair[0].take_if(|other| **other != *paints);
        }
        pair[0].get_or_insert_with(|| paints.into()).clone()
    })
}

fn split(transform: Transform) -> ([i32; 2], Transform) {
    let origin = [transform.dx, transform.dy].map(|at| PixelRect::edge(floor(at)));
    (origin, transform.relative_to(origin))
}

/// The part of a clip that a rectangle cannot do: within each of these areas, only the shape lets ink through.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Clip(pub(super) Vec<(PixelRect, Positioned)>);

/// For the first areas of a clip, which run along a box's border or its edge: the box's background on the screen's own grid.
#[derive(Default)]
pub(crate) struct Backing(pub(super) Vec<Paint>);

/// Where a node's units lie on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub transform: Transform,
    /// Whether edges go to whole pixels, which they do unless a node's own scale or rotation applies.
    pub snapped: bool,
    /// The rectangle outside which nothing is drawn.
    pub scissor: PixelRect,
}

impl Placement {
    pub fn lower(&self, command: &Command, palette: &Palette, items: &mut Vec<Item>) {
        if self.scissor.is_empty() || !self.transform.is_drawable() || work::is_spent() {
            return;
        }
        let before = items.len();
        match command {
            Command::Box { rect, .. } | Command::BoxWithin { rect, .. } | Command::BoxShadow { rect, .. }
                if rect.width <= 0.0 || rect.height <= 0.0 => {}
            Command::Box { rect, radius, fill, border, is_dithered } => {
                self.lower_box(*rect, *radius, (fill, *is_dithered), border.as_ref(), items)
            }
            Command::BoxWithin { rect, frame, radius, fill } => self.lower_within(*rect, *frame, *radius, fill, items),
            Command::BoxShadow { rect, radius, shadow, covered } => {
                self.lower_shadow(*rect, *radius, shadow, *covered, items)
            }
            Command::Path { path, rule, brush, role } => {
                let lines = match *role {
                    PathRole::Fill => Lines::WhereThin,
                    PathRole::Dithered => Lines::None,
                    PathRole::Stroke(width) => Lines::of_width(width, self.transform),
                };
                let shape = Positioned::new(Geometry::Path(path.clone(), *rule), self.anchored(Point::ZERO), None);
                let paint = Paint::new(brush, || path.bounds(), shape.shape.transform);
                self.push_shape(shape.with_lines(lines), PixelRect::EVERYWHERE, &[paint], items);
            }
            Command::Graph { graph, brush } => {
                let shape = Positioned::new(Geometry::Graph(graph.clone()), self.anchored(Point::ZERO), None);
                let paint = Paint::new(brush, || graph.bounds(), shape.shape.transform);
                // A lone point of a thin line is marked by a dot that is twice as wide.
                let is_dot = graph.bounds().width.max(graph.bounds().height) < 1.01 * graph.width();
                let lines = Lines::of_width(graph.width() / if is_dot { 2.0 } else { 1.0 }, self.transform);
                self.push_shape(shape.with_lines(lines), PixelRect::EVERYWHERE, &[paint], items);
            }
            Command::Text(text) => self.lower_text(text, palette, items),
            Command::Image(image) => self.lower_image(image, items),
            Command::Begin(_) | Command::End => {}
        }
        Work::Shapes.spend((items.len() - before) * size_of::<Item>() * BYTE + 100, 1);
    }

    /// The whole pixels by which it lies from another, if that is all the difference between their transforms.
    pub fn slid_from(&self, old: &Self) -> Option<[i32; 2]> {
        let [x, y] = [self.transform.dx - old.transform.dx, self.transform.dy - old.transform.dy];
        let by = [PixelRect::edge(x), PixelRect::edge(y)];
        let is_whole = f64::from(by[0]) == x && f64::from(by[1]) == y;
        (is_whole && self.snapped && old.snapped && self.transform.linear() == old.transform.linear()).then_some(by)
    }

    /// The transform for coordinates that are measured from `origin`, which is snapped.
    fn anchored(&self, origin: Point) -> Transform {
        let at = self.transform.map(origin);
        self.transform.with_offset(if self.snapped { at.map(snap) } else { at })
    }

    /// A shadow's offset in pixels, its blur and its paint. The offset is rounded by itself, to a quarter of a pixel, so
    /// that the shadow is the same shape wherever its owner goes.
    fn cast(&self, shadow: &Shadow) -> ([f64; 2], Option<Blur>, Paint) {
        let offset = self.transform.linear().map(shadow.offset()).map(|at| snap(at * 4.0) / 4.0);
        let blur = Blur::new(self.transform.reach().map(|scale| scale * f64::from(shadow.blur()) / 2.0));
        (offset, blur, Paint::Solid(shadow.color().faded(shadow.opacity()).premultiplied()))
    }

    /// Adds a shape with a paint, on the shape's own grid, for each of its areas.
    fn push_shape(&self, mut shape: Positioned, within: PixelRect, paints: &[Paint], items: &mut Vec<Item>) {
        let bounds = shape.bounds().intersection(within).intersection(self.scissor);
        let colors: SmallVec<_> = paints.iter().filter_map(Paint::solid).collect();
        if colors.len() < paints.len() {
            shape.shape.paints = Some(shared(paints));
        }
        if !bounds.is_empty() && (shape.shape.paints.is_some() || !paints.iter().all(Paint::is_clear)) {
            items.push(Item { bounds, ink: Ink::Shape(shape, colors) });
        }
    }

    fn push_fill(&self, rect: PixelRect, paint: &Paint, is_rule: bool, items: &mut Vec<Item>) {
        let bounds = rect.intersection(self.scissor);
        if !bounds.is_empty() && !paint.is_clear() {
            let solid = paint.solid().map(if is_rule { Ink::Rule } else { Ink::Solid });
            let shaded = if is_rule { Ink::ShadedRule } else { Ink::Shaded };
            items.push(Item { bounds, ink: solid.unwrap_or_else(|| shaded(paint.clone())) });
        }
    }
}
