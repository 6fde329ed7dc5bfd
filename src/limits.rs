//! The range of each kind of number, and the most of each kind of thing. Setters clamp to these, and files are checked
//! against them. Those of files alone are in `scene/limits.rs`.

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

    pub fn range(self) -> std::ops::RangeInclusive<f32> {
        self.min..=self.max
    }

    pub fn clamp(self, value: f32) -> f32 {
        if value.is_nan() { self.neutral } else { value.clamp(self.min, self.max) }
    }
}

/// As much of `text` as may follow `used` bytes.
pub(crate) fn cut_text(text: &str, used: usize) -> &str {
    let kept = &text[..text.floor_char_boundary(TEXT_BYTES.saturating_sub(used))];
    if kept.len() < text.len() {
        warn!("a text is cut at the limit of {TEXT_BYTES} bytes");
    }
    kept
}

/// The first `most` of `items`, which may never end.
pub(crate) fn cut_list<T>(items: impl IntoIterator<Item = T>, most: usize, what: &str) -> Vec<T> {
    let mut items = items.into_iter();
    let kept = items.by_ref().take(most).collect::<Vec<_>>();
    if kept.len() == most && items.next().is_some() {
        warn!("a list of {what} is cut at the limit of {most}");
    }
    kept
}

/// The bytes of a picture's file, and of a font's. The fonts that are loaded or named by path share them.
pub(crate) const ASSET_BYTES: usize = 256 << 20;
/// The faces of those fonts.
pub(crate) const FACES: usize = 1000;
/// The bytes of a text, and of any other string in a file.
pub(crate) const TEXT_BYTES: usize = 2_000_000;
pub(crate) const NODES: usize = 120_000;
/// How deep a tree may nest. Layout and drawing recurse, and must fit a thread's stack.
pub(crate) const TREE_DEPTH: u32 = 128;
pub(crate) const PICTURE_PIXELS: usize = 100_000_000;
/// The pixels that the pictures of a scene and its steps hold for good. An SVG counts as a bitmap that takes as much memory.
#[cfg(feature = "scene")]
pub(crate) const HELD_PIXELS: usize = 150_000_000;
#[cfg(feature = "svg")]
pub(crate) const SVG_BYTES: usize = 16 << 20;
/// The elements of an SVG, each counted as often as it is used.
#[cfg(feature = "svg")]
pub(crate) const SVG_ELEMENTS: u32 = 200_000;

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
pub(crate) const MITER_LIMIT: Limit = Limit::new(1.0, 1000.0, 4.0);
pub(crate) const ASPECT_RATIO: Limit = Limit::new(0.001, 1000.0, 1.0);
pub(crate) const FPS: Limit = Limit::new(0.0, 1000.0, 0.0);
pub(crate) const ROW_HEIGHT: Limit = Limit::new(1.0, 1e7, 44.0);
pub(crate) const SPREAD: Limit = Limit::new(-1000.0, 1000.0, 0.0);

/// The most rings in an outline.
pub(crate) const RINGS: usize = 16;
/// The most shadows of a text or of a box.
pub(crate) const SHADOWS: usize = 16;
/// The most entries in a list of fonts, of features or of variations.
pub(crate) const FONT_CHOICES: usize = 64;
/// The most options of a radio group, a dropdown or a strip of tabs.
pub(crate) const OPTIONS: usize = 1000;
/// The most rows that a `selection` lists.
pub(crate) const SELECTED_ROWS: usize = 1_000_000;
/// The most items in a tree, and how many levels they may have.
pub(crate) const TREE_ITEMS: usize = 1_000_000;
pub(crate) const TREE_LEVELS: usize = 32;
/// The most columns in a table.
pub(crate) const COLUMNS: usize = 100;
/// The most spans in a text.
pub(crate) const SPANS: usize = 10_000;
/// The most shapes on a canvas.
pub(crate) const SHAPES: usize = 10_000;
/// The most lengths in a pattern of dashes.
pub(crate) const DASHES: usize = 64;
/// The rows that taffy gives a grid.
pub(crate) const GRID_ROWS: usize = 10_000;
