//! A picture as a shape: which one it is, and how it is stretched over a box.

use std::sync::Arc;

use super::Scalar;
use crate::geometry::{FillRule, Path, PixelRect, Rect, Size, Transform};
use crate::image::{Art, View, WeakArt};
use crate::raster::{Coverage, Cuts, Picture};
use crate::style::Dither;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::render) struct Sprite {
    art: WeakArt,
    view: View,
    /// For x and y, the cuts in the art's units and those in the shape's.
    cuts: [[[Scalar; 4]; 2]; 2],
    /// Whether the shape's units are pixels and its cuts whole ones.
    snapped: bool,
    /// The radii that its corners are cut to.
    corners: [Scalar; 4],
    alpha: u8,
    pub dither: Dither,
}

impl Sprite {
    /// The cuts must start at zero in the shape's units.
    pub fn new(art: WeakArt, view: View, cuts: [Cuts; 2], snapped: bool, corners: [f32; 4], alpha: u8) -> Self {
        let cuts = cuts.map(|Cuts { from, to }| [from, to].map(|cuts| cuts.map(|at| Scalar::new(at as f32))));
        Self { art, view, cuts, snapped, corners: corners.map(Scalar::new), alpha, dither: Dither::Ordered }
    }

    pub fn art(&self) -> Option<Arc<Art>> {
        self.art.upgrade()
    }

    pub fn weak_art(&self) -> &WeakArt {
        &self.art
    }

    pub fn view(&self) -> View {
        self.view
    }

    pub fn alpha(&self) -> u8 {
        self.alpha
    }

    pub fn cuts(&self) -> [Cuts; 2] {
        self.cuts.map(|axis| axis.map(|cuts| cuts.map(|at| at.get().into()))).map(|[from, to]| Cuts { from, to })
    }

    /// How its art is stretched when `transform` maps it.
    pub fn stretching(&self, transform: Transform) -> Option<(View, [Cuts; 2])> {
        Some((self.view, if self.snapped { self.cuts() } else { self.art()?.upright(self.cuts(), transform).0 }))
    }

    /// Whether its pixels are just those of its art, stretched.
    pub fn is_plain(&self) -> bool {
        self.snapped && self.alpha == 255 && self.corners.iter().all(|radius| radius.get() <= 0.0)
    }

    pub fn with_view(&self, view: View) -> Self {
        Self { view, ..self.clone() }
    }

    pub fn rect(&self) -> Rect {
        let [width, height] = self.cuts.map(|[_, to]| to[3].get());
        Rect::new(0.0, 0.0, width, height)
    }

    pub fn picture(&self, transform: Transform, area: PixelRect, coverage: &mut Coverage) -> Picture {
        let mut picture = self.whole(transform, area, coverage);
        if self.corners.iter().any(|radius| radius.get() > 0.0) {
            let edge = Path::rounded_box(self.rect(), self.corners.map(|radius| Size::new(radius.get(), radius.get())));
            picture.multiply(&coverage.fill(&edge, FillRule::NonZero, transform, area));
        }
        if self.alpha < 255 {
            picture.fade(self.alpha);
        }
        picture
    }

    fn whole(&self, transform: Transform, area: PixelRect, coverage: &mut Coverage) -> Picture {
        let Some(art) = self.art.upgrade() else { return Picture::clear(area) };
        if self.snapped {
            return art.stretch(self.view, self.cuts(), area);
        }
        let inside = coverage.fill(&Path::rect(self.rect()), FillRule::NonZero, transform, area);
        if inside.uniform() == Some(0) {
            return Picture::clear(area);
        }
        let mut picture = art.transformed(self.view, self.cuts(), transform, area);
        picture.multiply(&inside);
        picture
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::{Bitmap, ImageSource, Ui};

    #[test]
    fn cached_tiles_do_not_keep_a_dropped_source_alive() {
        let source = ImageSource::from(Bitmap::from_rgba(1, 1, &[255; 4]).unwrap());
        let (art, mut ui) = (Arc::downgrade(source.variant(1.0)), Ui::new());
        ui.set_screen_size(8, 8);
        let slide = ui.add(ui.root(), crate::Image::new(source));
        ui.snapshot().unwrap();
        assert!(ui.cache_bytes() > 0);
        ui[slide].set_source(None);
        ui.snapshot().unwrap();
        assert!(art.upgrade().is_none());
    }
}
