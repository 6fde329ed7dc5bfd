//! Estimates the nanoseconds that resvg takes over one canvas, by going through the tree as it does. It cannot be stopped.

use std::sync::Arc;

use foldhash::HashMap;
use resvg::usvg::filtra_types::{self, Primitive};
use resvg::usvg::{ClipPath, Group, Image, ImageKind, Mask, Node, Paint, Path, Rect, Transform, Tree};

use super::demand::{dashes, length};
use crate::work::BYTE;

/// The pixels of layers that may be held at one time before their memory counts as work.
const FREE_PIXELS: f64 = 32e6;

/// The left, the top, the right and the bottom, in pixels.
#[derive(Clone, Copy)]
struct Area([f64; 4]);

impl Area {
    const ALL: Self = Self([-1e9, -1e9, 1e9, 1e9]);

    fn of(rect: Rect, transform: Transform) -> Self {
        let edges = |own: Rect| Self([own.left(), own.top(), own.right(), own.bottom()].map(f64::from));
        rect.transform(transform).map_or(Self::ALL, edges).grown([1.0; 2])
    }

    fn sides(self) -> [f64; 2] {
        [0, 1].map(|axis| (self.0[axis + 2] - self.0[axis]).max(0.0))
    }

    fn pixels(self) -> f64 {
        self.sides().iter().product()
    }

    fn grown(self, [x, y]: [f64; 2]) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] + x, self.0[3] + y])
    }

    fn within(self, Self(other): Self) -> Self {
        Self([self.0[0].max(other[0]), self.0[1].max(other[1]), self.0[2].min(other[2]), self.0[3].min(other[3])])
    }
}

/// What is being drawn on.
#[derive(Clone, Copy)]
struct Target {
    area: Area,
    /// As far as the layer of a filter may reach.
    reach: Area,
    /// The pixels of the layers that it lies in.
    held: f64,
}

impl Target {
    fn new(area: Area, held: f64) -> Self {
        Self { area, reach: area.grown(area.sides().map(|side| 2.0 * side)), held }
    }
}

#[derive(Default)]
struct Estimate {
    work: f64,
    most_held: f64,
    /// For the address of each bitmap's file, the most that one of its pixels is scaled by.
    scales: HashMap<*const Vec<u8>, f64>,
}

pub(super) fn work(tree: &Tree, transform: Transform, [width, height]: [f64; 2]) -> f64 {
    let mut estimate = Estimate::default();
    estimate.children(tree.root(), transform, Target::new(Area([0.0, 0.0, width, height]), 0.0));
    estimate.work + 2.0 * width * height + (estimate.most_held - FREE_PIXELS).max(0.0) * (4 * BYTE) as f64
}

/// For each of these files, the most that a pixel of it is scaled by when the tree is drawn at its own size.
pub(super) fn scales<'a>(tree: &Tree, files: impl Iterator<Item = &'a Arc<Vec<u8>>>) -> Vec<f64> {
    let mut estimate = Estimate::default();
    estimate.children(tree.root(), Transform::identity(), Target::new(Area::ALL, 0.0));
    files.map(|file| estimate.scales.get(&Arc::as_ptr(file)).copied().unwrap_or(f64::INFINITY)).collect()
}

fn scale(transform: Transform) -> f64 {
    let (across, down) = transform.get_scale();
    across.max(down).into()
}

impl Estimate {
    fn children(&mut self, group: &Group, transform: Transform, target: Target) {
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner, transform, target),
                Node::Text(text) => self.group(text.flattened(), transform, target),
                Node::Path(path) => self.path(path, transform, target),
                Node::Image(image) => self.image(image, transform, target),
            }
        }
    }

    fn group(&mut self, group: &Group, transform: Transform, target: Target) {
        let transform = transform.pre_concat(group.transform());
        self.work += 150.0;
        if !group.should_isolate() {
            return self.children(group, transform, target);
        }
        let Some(bounds) = group.layer_bounding_box() else { return };
        // The layer of a filter is drawn even if none of it is on the canvas.
        let room = if group.filters().is_empty() { target.area } else { target.reach };
        let area = Area::of(bounds.to_rect(), transform).within(room);
        if area.pixels() == 0.0 {
            return;
        }
        let steps = || group.filters().iter().flat_map(|filter| filter.nodes());
        let buffers = 1 + steps().take(4).count() + usize::from(group.clip_path().is_some() || group.mask().is_some());
        let layer = Target { area, held: target.held + buffers as f64 * area.pixels(), ..target };
        self.most_held = self.most_held.max(layer.held);
        self.work += 2000.0 + 0.5 * area.pixels() + 6.5 * area.within(target.area).pixels();
        self.children(group, transform, layer);
        for step in steps() {
            self.work += 1000.0 + filter_rate(step) * area.pixels();
            if let Primitive::Image(root) = &step.primitive {
                // Its place in the layer is not known here, so all of it counts.
                let area = root.layer_bounding_box().map_or(area, |own| Area::of(own.to_rect(), transform));
                self.children(root, transform, Target { area, ..layer });
            }
        }
        for clip in std::iter::successors(group.clip_path(), |own| ClipPath::clip_path(own)) {
            self.work += 11.0 * area.pixels();
            self.children(clip.root(), transform.pre_concat(clip.transform()), layer);
        }
        for mask in std::iter::successors(group.mask(), |own| Mask::mask(own)) {
            self.work += 17.0 * area.pixels();
            self.children(mask.root(), transform, layer);
        }
    }

    fn path(&mut self, path: &Path, transform: Transform, target: Target) {
        let (segments, scale) = (path.data().len() as f64, scale(transform));
        let width = path.stroke().map_or(0.0, |stroke| f64::from(stroke.width().get()) * scale);
        let bounds = Area::of(path.data().bounds(), transform).grown([width / 2.0; 2]);
        let seen = bounds.within(target.area).pixels();
        let edge = if seen > 0.0 { f64::from(length(path)) * scale * seen / bounds.pixels() } else { 0.0 };
        let outline = if seen > 0.0 { 500.0 + 150.0 * segments + 50.0 * edge } else { 0.0 };
        if let Some(fill) = path.fill() {
            let rate = self.paint(fill.paint(), fill.opacity().get(), transform, target);
            self.work += 400.0 + 10.0 * segments + outline + rate * seen;
        }
        if let Some(stroke) = path.stroke() {
            let rate = self.paint(stroke.paint(), stroke.opacity().get(), transform, target);
            // A stroke is turned into a path even if none of it is on the canvas.
            self.work +=
                400.0 + 600.0 * segments + 1000.0 * dashes(path) + 2.0 * outline + rate * seen.min(edge * width);
        }
    }

    /// Counts the work of preparing a paint, and gives that for each pixel.
    fn paint(&mut self, paint: &Paint, opacity: f32, transform: Transform, target: Target) -> f64 {
        let stops = match paint {
            Paint::Color(_) => return if opacity == 1.0 { 0.4 } else { 4.0 },
            Paint::LinearGradient(gradient) => gradient.stops().len(),
            Paint::RadialGradient(gradient) => gradient.stops().len(),
            Paint::Pattern(pattern) => {
                let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
                let area =
                    Area([0.0, 0.0, pattern.rect().width() * across, pattern.rect().height() * down].map(f64::from));
                self.work += 1000.0 + 0.5 * area.pixels();
                self.children(pattern.root(), Transform::from_scale(across, down), Target { area, ..target });
                return 30.0;
            }
        };
        self.work += 50.0 * stops as f64;
        13.0 + 0.5 * stops as f64
    }

    fn image(&mut self, image: &Image, transform: Transform, target: Target) {
        let size = image.size();
        match image.kind() {
            ImageKind::SVG(tree) => {
                self.work += 7.0 * target.area.pixels();
                self.children(tree.root(), transform, Target::new(target.area, target.held + target.area.pixels()));
            }
            ImageKind::PNG(file) | ImageKind::JPEG(file) | ImageKind::GIF(file) | ImageKind::WEBP(file) => {
                let seen = size.to_rect(0.0, 0.0).map_or(Area::ALL, |own| Area::of(own, transform)).within(target.area);
                self.work += 20_000.0 + 6.0 * f64::from(size.width() * size.height()) + 45.0 * seen.pixels();
                let most = self.scales.entry(Arc::as_ptr(file)).or_default();
                *most = most.max(scale(transform));
            }
        }
    }
}

/// The work for each pixel of one step of a filter.
fn filter_rate(step: &filtra_types::Node<Group>) -> f64 {
    match &step.primitive {
        Primitive::ConvolveMatrix(matrix) => 20.0 + 8.0 * matrix.kernel.len() as f64,
        Primitive::Turbulence(noise) => 8.0 + 8.0 * f64::from(noise.num_octaves.clamp(0, 24)),
        Primitive::Blend(_) | Primitive::Composite(_) | Primitive::Merge(_) => 5.0 * step.inputs.len() as f64,
        Primitive::Flood(_) | Primitive::Offset(_) | Primitive::Tile(_) | Primitive::Image(_) => 3.0,
        Primitive::ColorMatrix(_) | Primitive::ComponentTransfer(_) | Primitive::GaussianBlur(_) => 7.0,
        Primitive::DiffuseLighting(_)
        | Primitive::SpecularLighting(_)
        | Primitive::DisplacementMap(_)
        | Primitive::DropShadow(_)
        | Primitive::Morphology(_) => 14.0,
    }
}
