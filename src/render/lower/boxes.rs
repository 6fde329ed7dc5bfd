//! Lowers rounded boxes, their shadows, and the clips that they make.

use smallvec::SmallVec;

use super::{Backing, Clip, Item, Placement, Positioned};
use crate::brush::Brush;
use crate::color::Color;
use crate::geometry::{PixelRect, Point, Radius, Rect, Size, Transform, snap};
use crate::raster::{Paint, THIN};
use crate::render::shape::{Geometry, Lines, RoundedBox, Shape};
use crate::style::{Border, Shadow};

impl Placement {
    pub(super) fn lower_box(
        &self,
        rect: Rect,
        radius: Radius,
        (fill, is_dithered): (&Brush, bool),
        border: Option<&Border>,
        items: &mut Vec<Item>,
    ) {
        let border = border.filter(|border| border.width() > 0.0);
        if border.is_none() && matches!(fill, Brush::Solid(color) if color.premultiplied().alpha() == 0) {
            return;
        }
        let width = border.map_or(0.0, Border::width);
        let patch = self.snapped.then(|| Patch::new(self.transform, rect, radius, width));
        let (transform, frame) = match &patch {
            Some(patch) => patch.frame(self.transform),
            None => (self.anchored(rect.origin()), Rect::at(Point::ZERO, rect.size())),
        };
        let mut paints: SmallVec<[Paint; 2]> = std::iter::once(fill)
            .chain(border.map(Border::color))
            .map(|brush| Paint::new(brush, || frame, transform))
            .collect();
        // The background runs on under the border. Two colours can be blended here, but a gradient must be drawn first.
        match &mut paints[..] {
            [Paint::Solid(under), Paint::Solid(edge)] => *edge = edge.over(*under),
            [under, edge] if !edge.is_opaque() && !under.is_clear() => {
                self.lower_box(rect, radius, (fill, is_dithered), None, items);
                return self.lower_box(rect, radius, (&Color::TRANSPARENT.into(), is_dithered), border, items);
            }
            _ => {}
        }
        let geometry = |[outer, inner]: [RoundedBox; 2]| Geometry::Box(outer, border.map(|_| inner));
        let lines = match (&patch, border) {
            (_, None) if is_dithered => Lines::None,
            // Such a border is no line.
            (_, Some(_)) if paints[0] == paints[1] => Lines::None,
            (None, None) => Lines::of_width(rect.width.min(rect.height), transform),
            (None, Some(_)) => Lines::of_width(width, transform),
            (Some(patch), None) if patch.rect.width().min(patch.rect.height()) <= THIN => Lines::All,
            (Some(patch), Some(_)) if patch.border.iter().all(|&side| side <= THIN as i32) => Lines::All,
            (Some(_), _) => Lines::None,
        };
        let mut push = |shape: Positioned, area| {
            let paints: SmallVec<[Paint; 2]> = paints.iter().map(|paint| paint.relative_to(shape.origin)).collect();
            self.push_shape(shape.with_lines(lines), area, &paints, items);
        };
        let Some(patch) = patch else {
            let boxes = nested_boxes(rect.size(), circular(radius, rect.size()), Size::new(width, width));
            return push(Positioned::new(geometry(boxes), transform, None), PixelRect::EVERYWHERE);
        };
        let is_rule = border.is_none() && lines == Lines::All;
        if patch.core == [0; 2] && border.is_none() {
            return self.push_fill(patch.rect, &paints[0], is_rule, items);
        }
        patch.corners(geometry).for_each(|(area, shape)| push(shape, area));
        for area in patch.straight_parts() {
            self.push_fill(area.intersection(patch.inside()), &paints[0], is_rule, items);
            if let Some(edge) = paints.get(1) {
                let is_rule = lines == Lines::All;
                area.without(patch.inside()).into_iter().for_each(|side| self.push_fill(side, edge, is_rule, items));
            }
        }
    }

    /// Where a box lies once any snapping is done: the transform with its origin at the box's corner, and the box in that.
    fn frame(&self, rect: Rect) -> (Transform, Rect) {
        match self.snapped {
            true => Patch::new(self.transform, rect, Radius::default(), 0.0).frame(self.transform),
            false => (self.anchored(rect.origin()), Rect::at(Point::ZERO, rect.size())),
        }
    }

    pub(super) fn lower_within(&self, rect: Rect, frame: Rect, radius: Radius, fill: &Brush, items: &mut Vec<Item>) {
        let [(transform, own), (around, outer)] = [rect, frame].map(|rect| self.frame(rect));
        let [x, y] = transform.linear().inverse().apply([around.dx - transform.dx, around.dy - transform.dy]);
        let outer = outer.moved(Point::new(x as f32, y as f32));
        if lies_within(own, outer, radius) {
            return self.lower_box(rect, radius, (fill, false), None, items);
        }
        let boxes = [own, outer].map(|rect| RoundedBox::new(rect, circular(radius, rect.size())));
        let shape = Positioned::new(Geometry::Overlap(boxes), transform, None);
        let shape = shape.with_lines(Lines::of_width(own.width.min(own.height), transform));
        let paint = Paint::new(fill, || own, shape.shape.transform);
        self.push_shape(shape, PixelRect::EVERYWHERE, &[paint], items);
    }

    pub(super) fn lower_shadow(
        &self,
        rect: Rect,
        radius: Radius,
        shadow: &Shadow,
        covered: bool,
        items: &mut Vec<Item>,
    ) {
        let (transform, frame) = self.frame(rect);
        let (offset, blur, paint) = self.cast(shadow);
        let [x, y] = transform.linear().inverse().apply(offset);
        let cast = frame.inset(-shadow.spread()).moved(Point::new(x as f32, y as f32));
        // As in CSS, a square corner stays square, and a round one grows with the box.
        let radii = radius.fitted(frame.size()).map(|r| if r > 0.0 { r + shadow.spread() } else { 0.0 });
        let hole = (!covered).then(|| RoundedBox::new(frame, circular(radius, frame.size())));
        if cast.width > 0.0 && cast.height > 0.0 {
            let geometry = Geometry::Shadow(RoundedBox::new(cast, circular(radii.into(), cast.size())), hole);
            self.push_shape(Positioned::new(geometry, transform, blur), PixelRect::EVERYWHERE, &[paint], items);
        }
    }

    /// The pixels of a box at the origin, or those around it if it is not snapped.
    pub fn pixels(&self, size: Size) -> PixelRect {
        let rect = Rect::at(Point::ZERO, size);
        match self.snapped {
            _ if size.width <= 0.0 || size.height <= 0.0 || !self.transform.is_drawable() => PixelRect::EMPTY,
            true => Patch::snap(self.transform, rect),
            false => PixelRect::around(self.transform.map_bounds(rect)),
        }
    }

    /// Narrows the scissor and `clip` to `rect`.
    pub fn clip_to(&mut self, rect: Rect, radius: Radius, border: f32, clip: &mut Clip) {
        self.scissor = self.clip(rect, radius, border, |cut| clip.0.push(cut));
    }

    /// Backs all that `clip` holds so far with a box at the origin, unless that draws nothing.
    pub fn back(&self, clip: &Clip, size: Size, fill: Option<&Brush>, has_border: bool, backing: &mut Backing) {
        if clip.0.is_empty() {
            return;
        }
        let (transform, frame) = self.frame(Rect::at(Point::ZERO, size));
        let paint = Paint::new(fill.unwrap_or(&Color::TRANSPARENT.into()), || frame, transform);
        if has_border || !paint.is_clear() {
            backing.0.resize(clip.0.len(), paint);
        }
    }

    /// The scissor that, with what is given to `cut`, confines drawing to the inside of a box's border.
    pub(super) fn clip(
        &self,
        rect: Rect,
        radius: Radius,
        border: f32,
        mut cut: impl FnMut((PixelRect, Positioned)),
    ) -> PixelRect {
        let (transform, size) = (self.transform.at(rect.origin()), rect.size());
        if size.width <= 0.0 || size.height <= 0.0 || !transform.is_drawable() {
            return PixelRect::EMPTY;
        }
        if self.snapped {
            let patch = Patch::new(transform, Rect::at(Point::ZERO, size), radius, border);
            patch.corners(|[_, inner]| Geometry::Box(inner, None)).for_each(cut);
            return patch.inside().intersection(self.scissor);
        }
        let [_, inner] = nested_boxes(size, circular(radius, size), Size::new(border, border));
        let shape = Positioned::new(Geometry::Box(inner, None), transform, None);
        let bounds = shape.bounds();
        cut((bounds, shape));
        bounds.intersection(self.scissor)
    }
}

fn circular(radius: Radius, size: Size) -> [Size; 4] {
    radius.fitted(size).map(|r| Size::new(r, r))
}

/// Whether no part of one box sticks out of another, when each has as much of `radius` as it has room for.
fn lies_within(inner: Rect, outer: Rect, radius: Radius) -> bool {
    const NOISE: f32 = 1e-3;
    let [left, top] = [inner.x - outer.x, inner.y - outer.y];
    let [right, bottom] = [outer.right() - inner.right(), outer.bottom() - inner.bottom()];
    let (small, large) = (radius.fitted(inner.size()), radius.fitted(outer.size()));
    [[left, top], [right, top], [right, bottom], [left, bottom]].into_iter().enumerate().all(|(corner, gaps)| {
        let slack = large[corner] - small[corner];
        // From the centre of the outer arc to that of the inner, towards the corner.
        let [x, y] = gaps.map(|gap| (slack - gap).max(0.0));
        gaps.iter().all(|&gap| gap > -NOISE) && (x * x + y * y).sqrt() < slack.max(0.0) + NOISE
    })
}

/// A rounded box at the origin, and what is inside its border.
fn nested_boxes(size: Size, radii: [Size; 4], border: Size) -> [RoundedBox; 2] {
    let outer = Rect::at(Point::ZERO, size);
    let inner_radii = radii.map(|r| Size::new((r.width - border.width).max(0.0), (r.height - border.height).max(0.0)));
    let inner = outer.inset([border.height, border.width]);
    [RoundedBox::new(outer, radii), RoundedBox::new(inner, inner_radii)]
}

/// A snapped box as a nine-patch: four corners, cut from the smallest box that has them, and solid fills between.
struct Patch {
    rect: PixelRect,
    border: [i32; 2],
    radii: [Size; 4],
    /// The size of that smallest box.
    core: [i32; 2],
}

impl Patch {
    fn snap(transform: Transform, rect: Rect) -> PixelRect {
        let [left, top, right, bottom] = transform.map_bounds(rect).map(|at| PixelRect::edge(snap(at)));
        // A box keeps a pixel however thin it is, so that a rule does not come and go with its position.
        PixelRect::from_edges(left, top, right.max(left + 1), bottom.max(top + 1))
    }

    fn new(transform: Transform, rect: Rect, radius: Radius, border: f32) -> Self {
        let pixels = Self::snap(transform, rect);
        if radius == Radius::default() && border == 0.0 {
            return Self { rect: pixels, border: [0; 2], radii: [Size::ZERO; 4], core: [0; 2] };
        }
        let (sides, scale) = ([pixels.width() as i32, pixels.height() as i32], [transform.xx, transform.yy]);
        let border = scale.map(|scale| PixelRect::edge(snap(f64::from(border) * scale)).max((border > 0.0).into()));
        // The snapped size, not the laid-out one, limits the radius: a pill's ends stay half circles.
        let [width, height] = [0, 1].map(|axis| (f64::from(sides[axis]) / scale[axis]) as f32);
        let radii = radius.fitted(Size::new(width, height)).map(|r| {
            let [x, y] = [0, 1].map(|axis| (f64::from(r) * scale[axis]).min(f64::from(sides[axis]) / 2.0) as f32);
            Size::new(x, y)
        });
        let largest = radii.iter().fold([0.0; 2], |[x, y], r| [r.width.max(x), r.height.max(y)]);
        let core = [0, 1].map(|axis| match largest[axis].ceil() as i32 {
            0 => 0,
            corner => (2 * corner.max(border[axis])).min(sides[axis]),
        });
        Self { rect: pixels, border, radii, core }
    }

    /// The snapped box in the units of `transform`, and the transform with its origin at the box's corner.
    fn frame(&self, transform: Transform) -> (Transform, Rect) {
        let [width, height] = [(self.rect.width(), transform.xx), (self.rect.height(), transform.yy)]
            .map(|(side, scale)| (f64::from(side) / scale) as f32);
        (transform.with_offset([self.rect.left, self.rect.top].map(f64::from)), Rect::new(0.0, 0.0, width, height))
    }

    fn inside(&self) -> PixelRect {
        self.rect.grown(self.border.map(|side| -side))
    }

    /// The columns and the rows that lie between the corners.
    fn middle(&self) -> PixelRect {
        let (PixelRect { left, top, right, bottom }, [x, y]) = (self.rect, self.core);
        PixelRect::from_edges(left + x / 2, top + y / 2, right - (x - x / 2), bottom - (y - y / 2))
    }

    fn corners(&self, pick: impl Fn([RoundedBox; 2]) -> Geometry) -> impl Iterator<Item = (PixelRect, Positioned)> {
        let size = |[x, y]: [i32; 2]| Size::new(x as f32, y as f32);
        let shape =
            Shape::new(pick(nested_boxes(size(self.core), self.radii, size(self.border))), Transform::IDENTITY, None);
        let (rect, middle) = (self.rect, self.middle());
        let columns = [(rect.left, middle.left, rect.left), (middle.right, rect.right, rect.right - self.core[0])];
        let rows = [(rect.top, middle.top, rect.top), (middle.bottom, rect.bottom, rect.bottom - self.core[1])];
        let corners = rows.into_iter().flat_map(move |(top, bottom, y)| {
            columns.map(|(left, right, x)| (PixelRect::from_edges(left, top, right, bottom), [x, y]))
        });
        corners.filter(|(area, _)| !area.is_empty()).map(move |(area, origin)| {
            (area, Positioned { shape: shape.clone(), origin, only_tile: Default::default() })
        })
    }

    /// All but the corners.
    fn straight_parts(&self) -> [PixelRect; 3] {
        let (rect, middle) = (self.rect, self.middle());
        [
            PixelRect { top: rect.top, bottom: middle.top, ..middle },
            PixelRect { top: middle.top, bottom: middle.bottom, ..rect },
            PixelRect { top: middle.bottom, bottom: rect.bottom, ..middle },
        ]
    }
}
