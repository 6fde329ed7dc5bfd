//! The range of each kind of number. Setters clamp to it, and files are checked against it.

/// An inclusive range, and the value that stands in for NaN.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub min: f32,
    pub max: f32,
    neutral: f32,
}

impl Limit {
    const fn new(min: f32, max: f32, neutral: f32) -> Self {
        Self { min, max, neutral }
    }

    pub fn clamp(self, value: f32) -> f32 {
        if value.is_nan() { self.neutral } else { value.clamp(self.min, self.max) }
    }
}

pub(crate) const COORDINATE: Limit = Limit::new(-1e7, 1e7, 0.0);
pub(crate) const DISTANCE: Limit = Limit::new(0.0, 1e7, 0.0);
pub(crate) const DESIGN_SIDE: Limit = Limit::new(0.001, 1e6, 1.0);
pub(crate) const OPACITY: Limit = Limit::new(0.0, 1.0, 1.0);
pub(crate) const SCALE: Limit = Limit::new(-1000.0, 1000.0, 1.0);
pub(crate) const SCALE_FACTOR: Limit = Limit::new(0.1, 16.0, 1.0);
pub(crate) const FONT_SIZE: Limit = Limit::new(0.0, 10_000.0, 16.0);
pub(crate) const FONT_WEIGHT: Limit = Limit::new(1.0, 1000.0, 400.0);
pub(crate) const LINE_HEIGHT: Limit = Limit::new(0.0, 100.0, 1.0);
/// The width of an outline, or a shadow's blur.
pub(crate) const EFFECT: Limit = Limit::new(0.0, 1000.0, 0.0);
pub(crate) const ASPECT_RATIO: Limit = Limit::new(0.001, 1000.0, 1.0);
pub(crate) const ROW_HEIGHT: Limit = Limit::new(1.0, 1e7, 44.0);
pub(crate) const SPREAD: Limit = Limit::new(-1000.0, 1000.0, 0.0);
