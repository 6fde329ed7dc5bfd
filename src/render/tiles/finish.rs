//! Makes the tiles that differ on a panel with few colours: crisp text and lines, and pictures with a dither of their own.

use super::{Tile, Tiles};
use crate::geometry::{PixelRect, Transform};
use crate::raster::{Mask, Mosaic, Picture};
use crate::render::gamut::Gamut;
use crate::render::marks::Mark;
use crate::render::shape::{Geometry, Glyphs, Lines, Shape};
use crate::style::Dither;

/// What is done to a shape for a panel's sake.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) enum Finish {
    Smooth,
    /// Its edges are those of pixels, where it is text or thin lines.
    Crisp,
    Diffused,
    /// A picture in the nearest colours.
    Flat,
}

impl Finish {
    pub fn of(shape: &Shape, gamut: &Gamut) -> Self {
        if !gamut.is_dithered() || shape.blur.is_some() {
            return Self::Smooth;
        }
        let has_strokes = match &shape.geometry {
            Geometry::Text(text) => !text.is_shadow,
            Geometry::Box(..) | Geometry::Overlap(_) | Geometry::Path(..) | Geometry::Graph(_) => {
                shape.lines != Lines::None
            }
            Geometry::Shadow(..) => false,
            Geometry::Sprite(sprite) => match (sprite.dither, shape.paints.as_deref()) {
                (Dither::Diffusion, Some([])) => return Self::Diffused,
                (Dither::None, Some([])) => return Self::Flat,
                (dither, _) => dither == Dither::None,
            },
        };
        if has_strokes && gamut.inks().is_some() { Self::Crisp } else { Self::Smooth }
    }

    /// The width and the height of a tile.
    pub(super) fn tile(self) -> [i32; 2] {
        match self {
            // No error passes from one tile to the next, so this holds all of nearly any panel.
            Self::Diffused => [2048; 2],
            // Most labels fit in one.
            Self::Smooth | Self::Crisp | Self::Flat => [512, 256],
        }
    }
}

impl Tiles {
    pub(super) fn make(&mut self, shape: &Shape, finish: Finish, area: PixelRect) -> Tile {
        if finish == Finish::Crisp
            && let Some(tile) = self.crisp(shape, area)
        {
            return tile;
        }
        let Some(paints) = &shape.paints else { return Tile::new(self.masks(shape, area)) };
        let mut picture = self.picture(shape, paints, area);
        match finish {
            Finish::Diffused => self.gamut.diffuse(&mut picture),
            Finish::Flat => self.gamut.flatten(&mut picture),
            Finish::Smooth | Finish::Crisp => {}
        }
        Tile::of_picture(picture)
    }

    /// There is none for a path that turns out to have no lines.
    fn crisp(&mut self, shape: &Shape, area: PixelRect) -> Option<Tile> {
        if let Geometry::Text(text) = &shape.geometry {
            self.glyphs.is_crisp = true;
            let tile = self.crisp_text(shape, text, area);
            self.glyphs.is_crisp = false;
            return Some(tile);
        }
        let around = area.grown([if shape.lines == Lines::All { Mask::LINE_REACH } else { Mask::THIN_REACH }; 2]);
        let mut masks = self.masks(shape, around);
        let outer = masks.pop()?;
        let (masks, is_line) = match masks.pop() {
            Some(inner) => (bordered(&inner, &outer, around, area), true),
            None if matches!(shape.geometry, Geometry::Sprite(_)) => (vec![outer.crisp(area)], outer.is_thin()),
            None if shape.lines == Lines::All || outer.is_thin() => (vec![outer.crisp_line(area)], true),
            None => (outer.with_crisp_lines(area)?.into(), true),
        };
        let Some(paints) = &shape.paints else { return Some(Tile::of_crisp(masks, is_line)) };
        let mut mosaic = Mosaic::new(area);
        masks.iter().zip(paints.iter().cycle()).for_each(|(union, paint)| mosaic.claim(union, paint, |_, _| true));
        Some(Tile::of_painted(mosaic.finish(), Tile::nested(masks).pop().filter(|_| is_line)))
    }

    /// Letters with an outline or a gradient keep their colours, which set them apart from what is around them.
    fn crisp_text(&mut self, shape: &Shape, text: &Glyphs, area: PixelRect) -> Tile {
        let Some(paints) = &shape.paints else {
            return Tile::of_crisp(self.masks(shape, area), text.outermost() == 0);
        };
        let marks = &self.glyphs.marks(text, shape.transform, Transform::IDENTITY, area);
        let is_plain =
            |mark: &Mark<'_>| !mark.in_color() && !text.has_outline(mark.span) && paints[mark.span].solid().is_some();
        let is_whole = |mark: &Mark<'_>| mark.state().opacity == 255;
        let strokes = self.glyphs.union((text, marks), &|_, mark| is_plain(mark).then_some(0), &is_whole, area);
        Tile::of_painted(self.picture(shape, paints, area), Some(strokes))
    }
}

/// The crisp inside of a box's border, and that with the border, from smooth ones that reach `around` the area.
fn bordered(inner: &Mask, outer: &Mask, around: PixelRect, area: PixelRect) -> Vec<Mask> {
    let mut border = Mask::new(around);
    border.unite(outer, [0; 2], around);
    border.subtract(inner);
    let (mut whole, mut inside) = (border.crisp(area), Mask::new(area));
    for y in area.top..area.bottom {
        let smooth = inner.tail(area.left, y).iter().zip(outer.tail(area.left, y));
        for ((whole, inside), (&inner, &outer)) in whole.row_mut(y).iter_mut().zip(inside.row_mut(y)).zip(smooth) {
            if *whole == 0 && inner > !outer {
                (*whole, *inside) = (255, 255);
            }
        }
    }
    vec![inside, whole]
}

impl Tile {
    fn of_picture(picture: Picture) -> Self {
        let opaque = picture.is_opaque();
        Self::Picture(picture.into(), opaque)
    }

    /// From masks of nested areas, of which the outermost is strokes or not.
    fn of_crisp(masks: Vec<Mask>, ends_in_strokes: bool) -> Self {
        if ends_in_strokes { Self::Strokes(Self::nested(masks)) } else { Self::new(masks) }
    }

    fn of_painted(picture: Picture, strokes: Option<Mask>) -> Self {
        match strokes {
            Some(strokes) => Self::PaintedStrokes(Box::new((picture, strokes))),
            None => Self::of_picture(picture),
        }
    }
}
