//! A rough figure for the work of drawing an SVG, as if that were spread evenly over it.
//!
//! It decides how fine a drawing with filters is, so any change to it moves pixels.

use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{Group, Node, Path, Rect, Tree};

/// The work of drawing any part of a picture, and that for each pixel of the part.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    pub fixed: f64,
    pub per_pixel: f64,
}

impl Demand {
    pub fn of(tree: &Tree) -> Self {
        let mut work = Self { fixed: 0.0, per_pixel: 1.0 };
        work.add(tree.root(), f64::from(tree.size().width() * tree.size().height()));
        work
    }

    fn add(&mut self, group: &Group, whole: f64) {
        let share = |bounds: Option<Rect>| bounds.map_or(0.0, |b| (f64::from(b.width() * b.height()) / whole).min(1.0));
        let steps = group.filters().iter().flat_map(|filter| filter.nodes()).map(|step| match &step.primitive {
            Primitive::ConvolveMatrix(matrix) => 20.0 + 8.0 * matrix.kernel.len() as f64,
            Primitive::Flood(_) | Primitive::Offset(_) | Primitive::ColorMatrix(_) => 8.0,
            Primitive::Blend(_) | Primitive::Composite(_) | Primitive::Merge(_) => 8.0 * step.inputs.len() as f64,
            _ => 150.0,
        });
        let layer = if group.should_isolate() { 8.0 + steps.sum::<f64>() } else { 0.0 };
        self.fixed += 500.0;
        self.per_pixel += layer * share(group.abs_layer_bounding_box().map(|bounds| bounds.to_rect()));
        for node in group.children() {
            node.subroots(|root| self.add(root, whole));
            match node {
                Node::Group(inner) => self.add(inner, whole),
                Node::Path(path) => {
                    self.fixed += 1000.0 + 200.0 * path.data().len() as f64 + 1000.0 * dashes(path);
                    self.per_pixel += 4.0 * share(node.abs_stroke_bounding_box());
                }
                _ => {}
            }
        }
    }
}

pub(super) fn dashes(path: &Path) -> f64 {
    let Some(pattern) = path.stroke().and_then(|stroke| stroke.dasharray()) else { return 0.0 };
    let length = length(path);
    f64::from(length * pattern.len() as f32 / pattern.iter().sum::<f32>()).min(1e6)
}

/// That of the lines between its points, which is no less than its own.
pub(super) fn length(path: &Path) -> f32 {
    path.data().points().windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}
