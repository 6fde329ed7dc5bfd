//! Parses and rasterises SVG. The only user of resvg.

mod color;
mod cost;
mod css;
mod demand;
mod document;
mod drawing;
mod encoding;
mod estimate;
#[cfg_attr(not(feature = "svg-text"), path = "no_faces.rs")]
mod faces;
mod levels;
mod lines;
mod loader;
mod rewrite;
mod template;
mod values;
mod variables;
mod versions;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::color::Color;
use crate::geometry::{PixelRect, Transform};
use crate::raster::{Cuts, Picture};
use crate::work::Work;
use color::Palette;
use document::Embedded;
use drawing::{Drawing, Recipe};
use faces::Faces;
use versions::Versions;

/// How deep elements may nest. Parsing and drawing both recurse, on whatever stack the caller has.
const MAX_DEPTH: u32 = 128;

/// What [`ImageSource::restyled`](super::ImageSource::restyled) is given for fonts.
type Lender<'a> = dyn FnMut(&[String], (u16, bool), &str) -> Vec<(u64, Arc<dyn AsRef<[u8]> + Send + Sync>, u32)> + 'a;

/// What a picture takes from the node that shows it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Setting {
    palette: Palette,
    /// A number that stands for the fonts, if it has text.
    fonts: Option<u64>,
}

impl Setting {
    /// That of a picture as it is loaded.
    pub const DEFAULT: Self = Self { palette: Palette::DEFAULT, fonts: None };

    /// Only what one of the drawings follows is taken.
    pub fn new<'a>(drawings: impl Iterator<Item = &'a Svg>, color: Color, is_dark: bool, fonts: u64) -> Self {
        let mut setting = Self::DEFAULT;
        for follows in drawings.map(|svg| svg.0.follows) {
            if follows.color {
                setting.palette.current = color;
            }
            setting.palette.is_dark |= follows.theme && is_dark;
            setting.fonts = setting.fonts.or(follows.fonts.then_some(fonts));
        }
        setting
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Follows {
    color: bool,
    theme: bool,
    fonts: bool,
}

/// The bytes of a font are behind a trait that does not say that they are safe to unwind past, but nothing changes them.
pub(crate) struct Svg(AssertUnwindSafe<Box<Parts>>);

struct Parts {
    drawing: Drawing,
    follows: Follows,
    versions: Versions,
    /// The fonts for which any warning about its text has been given.
    checked_fonts: AtomicU64,
}

impl Svg {
    /// `name` is for warnings.
    pub(super) fn parse(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let (document, faces) = (loader::load(name, bytes)?, Faces::default());
        let tree = document.tree(Palette::DEFAULT, &faces, &[])?;
        let templates = document.embedded.iter().filter_map(Embedded::drawing);
        let follows = Follows {
            color: document.main.follows_color,
            theme: templates.chain([&document.main]).any(|template| template.follows_theme),
            fonts: !document.characters.trim().is_empty(),
        };
        let is_needed = follows != Follows::default() || document.bitmaps().next().is_some();
        let recipe = is_needed.then(|| Recipe { document: Arc::new(document), palette: Palette::DEFAULT, faces });
        let size = [tree.size().width(), tree.size().height()].map(f64::from);
        Ok(Self::new(Drawing::new(tree, size, recipe), follows))
    }

    fn new(drawing: Drawing, follows: Follows) -> Self {
        let parts = Parts { drawing, follows, versions: Versions::default(), checked_fonts: AtomicU64::new(0) };
        Self(AssertUnwindSafe(Box::new(parts)))
    }

    pub(super) fn follows_node(&self) -> bool {
        self.0.follows != Follows::default()
    }

    pub(super) fn versions(&self) -> &Versions {
        &self.0.versions
    }

    /// The same drawing in another setting, which it then keeps. There is none if that is too much work, or fails.
    pub(super) fn restyled(&self, Setting { palette, fonts }: Setting, lend: &mut Lender<'_>) -> Option<Self> {
        let Recipe { document, faces, .. } = self.0.drawing.recipe.as_ref()?;
        let faces = faces.answered(&document.characters, lend);
        let tree = Work::Shapes.spend(document.work, 1).then(|| document.tree(palette, &faces, &[]))?;
        if fonts.is_some_and(|fonts| self.0.checked_fonts.swap(fonts, Ordering::Relaxed) != fonts) {
            match &tree {
                Ok(tree) => faces.check(&document.name, tree),
                Err(cause) => warn!("{}: {cause}, and is left out; convert it to paths", document.name),
            }
        }
        let recipe = Recipe { document: document.clone(), palette, faces };
        Some(Self::new(Drawing::new(tree.ok()?, self.size(), Some(recipe)), Follows::default()))
    }

    /// The pixels of a bitmap that would take about as much memory.
    pub(super) fn bulk(&self) -> usize {
        let Drawing { demand, recipe, .. } = &self.0.drawing;
        let bitmaps = recipe.iter().flat_map(|own| own.document.bitmaps()).map(|bitmap| bitmap.size.area());
        let text = recipe.as_ref().map_or(0, |own| own.document.main.text.len() / 4);
        (demand.fixed.min(1e9) / 16.0) as usize + bitmaps.sum::<usize>() + text
    }

    pub(super) fn size(&self) -> [f64; 2] {
        self.0.drawing.size
    }

    /// Draws each piece by itself. The cuts must go to whole pixels.
    pub(super) fn stretch(&self, [x, y]: [Cuts; 2], area: PixelRect) -> Picture {
        let (mut picture, size) = (Picture::clear(area), self.size());
        for piece in y.pieces().flat_map(|down| x.pieces().map(move |across| [across, down])) {
            let [[_, [left, right]], [_, [top, bottom]]] = piece;
            let [[xx, dx], [yy, dy]] = [0, 1].map(|axis| {
                // Where the corners of a nine-slice meet, a sliver beside the cut stands in for the middle.
                let ([from, to], sliver) = (piece[axis], size[axis] / 1e6);
                let start = from[0].min(size[axis] - sliver);
                let scale = (to[1] - to[0]) / (from[1] - start).max(sliver);
                [scale, to[0] - start * scale]
            });
            let part = PixelRect::around([left, top, right, bottom]).intersection(area);
            if !part.is_empty() {
                picture.draw(&self.draw(Transform::scale(xx, yy).with_offset([dx, dy]), part), [0; 2]);
            }
        }
        picture
    }

    /// The part `area` of the drawing, as `transform` maps it. The pixels depend on `area` as well.
    pub(super) fn draw(&self, transform: Transform, area: PixelRect) -> Picture {
        self.0.drawing.draw(transform, area)
    }
}
