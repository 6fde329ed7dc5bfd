//! Lowers display lists from a node's own units to items in screen pixels, snapping as it goes.

use smallvec::{SmallVec, smallvec};

use super::shape::{Geometry, Glyphs, RoundedBox, Scalar, Shape};
use crate::color::{Color, Premultiplied};
use crate::geometry::{PixelPoint, PixelRect, Point, Radius, Rect, Size, Transform, snap};
use crate::paint::{Border, Command, TextCommand};
use crate::raster::{Blur, LINES, STEPS};

/// Something drawn. Two equal items give the same pixels.
#[derive(Clone, PartialEq)]
pub(crate) struct Item {
    /// The pixels that it may touch. Nothing is drawn outside them.
    pub bounds: PixelRect,
    pub(super) ink: Ink,
}

#[derive(Clone, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "boxing the shape would allocate each time a label moves")]
pub(super) enum Ink {
    Solid(Premultiplied),
    /// A colour for each of the shape's areas.
    Shape(Positioned, SmallVec<[Premultiplied; 4]>),
}

/// A shape, and the screen pixel where its origin lies.
#[derive(Clone, PartialEq)]
pub(super) struct Positioned {
    pub shape: Shape,
    pub origin: [i32; 2],
}

impl Positioned {
    /// Splits off the whole pixels of the transform, so that the same shape serves wherever it moves by whole pixels.
    fn new(geometry: Geometry, transform: Transform, blur: Option<Blur>) -> Self {
        let (origin, rest) = split(transform);
        Self { shape: Shape::new(geometry, rest, blur), origin }
    }

    fn bounds(&self) -> PixelRect {
        self.shape.bounds().moved(self.origin)
    }
}

fn split(transform: Transform) -> ([i32; 2], Transform) {
    let origin = [transform.dx, transform.dy].map(|at| PixelRect::edge(at.floor()));
    (origin, transform.with_offset([transform.dx - f64::from(origin[0]), transform.dy - f64::from(origin[1])]))
}

/// The part of a clip that a rectangle cannot do: within each of these areas, only the shape lets ink through.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Clip(pub(super) Vec<(PixelRect, Positioned)>);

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
    pub fn lower(&self, commands: &[Command], items: &mut Vec<Item>) {
        if self.scissor.is_empty() || !self.transform.is_drawable() {
            return;
        }
        for command in commands {
            match command {
                Command::Box { rect, radius, fill, border } => self.lower_box(*rect, *radius, *fill, *border, items),
                Command::Path { path, rule, color } => {
                    let shape = Positioned::new(Geometry::Path(path.clone(), *rule), self.anchored(Point::ZERO), None);
                    self.push_shape(shape, PixelRect::EVERYWHERE, smallvec![color.premultiplied()], items);
                }
                Command::Text(text) => self.lower_text(text, items),
            }
        }
    }

    /// The transform for coordinates that are measured from `origin`, which is snapped.
    fn anchored(&self, origin: Point) -> Transform {
        let at = self.transform.map(origin);
        self.transform.with_offset(if self.snapped { at.map(snap) } else { at })
    }

    fn push_shape(
        &self,
        shape: Positioned,
        within: PixelRect,
        colors: SmallVec<[Premultiplied; 4]>,
        items: &mut Vec<Item>,
    ) {
        let bounds = shape.bounds().intersection(within).intersection(self.scissor);
        if !bounds.is_empty() && colors.iter().any(|color| color.alpha() > 0) {
            items.push(Item { bounds, ink: Ink::Shape(shape, colors) });
        }
    }

    fn push_solid(&self, rect: PixelRect, color: Premultiplied, items: &mut Vec<Item>) {
        let bounds = rect.intersection(self.scissor);
        if !bounds.is_empty() && color.alpha() > 0 {
            items.push(Item { bounds, ink: Ink::Solid(color) });
        }
    }

    /// The transform for coordinates that are measured from the left end of the text's first baseline.
    fn baseline(&self, text: &TextCommand) -> Transform {
        // The corner and the baseline snap apart, so that text keeps its place in its box wherever the box goes.
        let corner = Self { transform: self.anchored(text.origin), ..*self };
        corner.anchored(Point::new(0.0, text.block.lines.first_baseline()))
    }

    /// Where each glyph of `text` is drawn, given its origin from the left end of the first baseline.
    pub fn glyph_locator(&self, text: &TextCommand) -> impl Fn(Point) -> PixelPoint {
        let (origin, transform) = split(self.baseline(text));
        move |point| {
            let [x, y] = Glyphs::locate(self.snapped, transform, point);
            let pixels = |whole: i32, part: i64, per_pixel: i32| f64::from(whole) + part as f64 / f64::from(per_pixel);
            PixelPoint::new(pixels(origin[0], x, STEPS) as f32, pixels(origin[1], y, LINES) as f32)
        }
    }

    fn lower_text(&self, text: &TextCommand, items: &mut Vec<Item>) {
        let (mut reaches, mut colors) = (smallvec![Scalar::new(0.0)], smallvec![text.color.premultiplied()]);
        let mut reach = 0.0;
        for outline in text.outlines.iter().filter(|outline| outline.width() > 0.0) {
            reach += outline.width();
            SmallVec::push(&mut reaches, Scalar::new(reach));
            SmallVec::push(&mut colors, outline.color().premultiplied());
        }
        let glyphs = |reaches| Geometry::Text(Glyphs { block: text.block.clone(), reaches, snapped: self.snapped });
        let baseline = self.baseline(text);
        for shadow in text.shadows.iter().rev() {
            let blur = Blur::new(baseline.reach().map(|scale| scale * f64::from(shadow.blur()) / 2.0));
            // Rounding the offset by itself keeps the shadow's shape the same wherever the text goes.
            let [x, y] = baseline.linear().map(shadow.offset()).map(|at| snap(at * 4.0) / 4.0);
            let moved = baseline.with_offset([baseline.dx + x, baseline.dy + y]);
            let shape = Positioned::new(glyphs(smallvec![Scalar::new(reach)]), moved, blur);
            let color = shadow.color().with_opacity(shadow.opacity()).premultiplied();
            self.push_shape(shape, PixelRect::EVERYWHERE, smallvec![color], items);
        }
        self.push_shape(Positioned::new(glyphs(reaches), baseline, None), PixelRect::EVERYWHERE, colors, items);
    }

    fn lower_box(&self, rect: Rect, radius: Radius, fill: Color, border: Option<Border>, items: &mut Vec<Item>) {
        if rect.width <= 0.0 || rect.height <= 0.0 {
            return;
        }
        let border = border.filter(|border| border.width() > 0.0);
        let (fill, width) = (fill.premultiplied(), border.map_or(0.0, Border::width));
        let edge = border.map(|border| border.color().premultiplied().over(fill));
        let colors = || std::iter::once(fill).chain(edge).collect();
        if !self.snapped {
            let radii = radius.fitted(rect.size()).map(|r| Size::new(r, r));
            let [outer, inner] = nested_boxes(rect.size(), radii, Size::new(width, width));
            let shape = Positioned::new(Geometry::Box(outer, edge.map(|_| inner)), self.anchored(rect.origin()), None);
            return self.push_shape(shape, PixelRect::EVERYWHERE, colors(), items);
        }

        let patch = Patch::new(self.transform, rect, radius, width);
        for (area, shape) in patch.corners(|[outer, inner]| Geometry::Box(outer, edge.map(|_| inner))) {
            self.push_shape(shape, area, colors(), items);
        }
        for area in patch.straight_parts() {
            self.push_solid(area.intersection(patch.inside()), fill, items);
            if let Some(edge) = edge {
                area.without(patch.inside()).into_iter().for_each(|side| self.push_solid(side, edge, items));
            }
        }
    }

    /// The scissor and the clip that confine drawing to the inside of a box's border.
    pub fn clip(&self, size: Size, radius: Radius, border: f32) -> (PixelRect, Clip) {
        if size.width <= 0.0 || size.height <= 0.0 || !self.transform.is_drawable() {
            return (PixelRect::EMPTY, Clip::default());
        }
        if self.snapped {
            let patch = Patch::new(self.transform, Rect::at(Point::ZERO, size), radius, border);
            let corners = patch.corners(|[_, inner]| Geometry::Box(inner, None));
            return (patch.inside().intersection(self.scissor), Clip(corners.collect()));
        }
        let [_, inner] = nested_boxes(size, radius.fitted(size).map(|r| Size::new(r, r)), Size::new(border, border));
        let shape = Positioned::new(Geometry::Box(inner, None), self.transform, None);
        (shape.bounds().intersection(self.scissor), Clip(vec![(shape.bounds(), shape)]))
    }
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
    fn new(transform: Transform, rect: Rect, radius: Radius, border: f32) -> Self {
        let [left, top, right, bottom] = transform.map_bounds(rect).map(|at| PixelRect::edge(snap(at)));
        // A box keeps a pixel however thin it is, so that a rule does not come and go with its position.
        let pixels = PixelRect::from_edges(left, top, right.max(left + 1), bottom.max(top + 1));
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
        corners
            .filter(|(area, _)| !area.is_empty())
            .map(move |(area, origin)| (area, Positioned { shape: shape.clone(), origin }))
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
