//! Reads a glyph's contours, and tells a glyph that is blank from one that cannot be read.

use ttf_parser::{CFFError, Face, GlyphId, OutlineBuilder, RasterImageFormat};

use super::cff2::Cff2;
use super::loss::{Loss, table};
use crate::geometry::Path;
use crate::work::Work;

/// Where a face's contours come from.
pub(super) enum Outlines {
    Tables,
    Cff2(Cff2),
    /// A font of plain bitmaps. Each pixel of its largest size is a square.
    Pixels,
}

impl Outlines {
    pub fn of(face: &Face<'_>) -> Self {
        let tables = face.tables();
        // A bitmap font may have a table of outlines too, with only the box for a missing character.
        let is_blank = |glyph| face.glyph_bounding_box(GlyphId(glyph)).is_none();
        if (tables.ebdt.is_some() || tables.bdat.is_some()) && (1..face.number_of_glyphs().min(256)).all(is_blank) {
            return Self::Pixels;
        }
        let cff2 = table(face, b"CFF2").filter(|_| tables.glyf.is_none() && tables.cff.is_none());
        cff2.and_then(|data| Cff2::mend(data, face.number_of_glyphs())).map_or(Self::Tables, Self::Cff2)
    }

    /// A glyph's contours in the font's own units, whose y points up. A blank has none.
    pub fn read(&self, face: &Face<'_>, glyph: GlyphId) -> Result<Path, Loss> {
        let (mut builder, tables, axes) =
            (Contours(tiny_skia::PathBuilder::new()), face.tables(), face.variation_coordinates());
        let charstring = |outcome| match outcome {
            Ok(_) => Ok(true),
            Err(CFFError::ZeroBBox) => Ok(false),
            Err(_) => Err(Loss::Outline),
        };
        let has_ink = match (self, tables.glyf, &tables.cff, &tables.cff2) {
            (Self::Pixels, ..) => trace_pixels(face, glyph, &mut builder.0).ok_or(Loss::NoPicture).map(|()| true)?,
            (Self::Cff2(mended), ..) => charstring(mended.outline(axes, glyph, &mut builder))?,
            (Self::Tables, Some(_), ..) => match face.outline_glyph(glyph, &mut builder) {
                Some(_) => true,
                None if is_blank_in_glyf(face, glyph, 0) == Some(true) => false,
                None => return Err(Loss::Outline),
            },
            (Self::Tables, None, Some(cff), _) => charstring(cff.outline(glyph, &mut builder))?,
            (Self::Tables, None, None, Some(cff2)) => charstring(cff2.outline(axes, glyph, &mut builder))?,
            (Self::Tables, None, None, None) => return Err(Loss::NoPicture),
        };
        Ok(Path::from_skia(builder.0.finish().filter(|_| has_ink)))
    }
}

/// Whether a glyph that gave no outline is meant to have none: it is empty, a lone point, or starts with such a component.
fn is_blank_in_glyf(face: &Face<'_>, glyph: GlyphId, depth: u8) -> Option<bool> {
    let (count, format) = (face.tables().maxp.number_of_glyphs, face.tables().head.index_to_location_format);
    let places = ttf_parser::loca::Table::parse(count, format, table(face, b"loca")?)?;
    let Some(range) = places.glyph_range(glyph) else { return Some(glyph.0 < places.len().saturating_sub(1)) };
    let data = table(face, b"glyf")?.get(range)?;
    let word = |index: usize| data.as_chunks().0.get(index).copied().map(u16::from_be_bytes);
    match word(0)?.cast_signed() {
        0 => Some(true),
        1.. => Some(word(0)? == 1 && word(5)? == 0),
        _ if depth < 8 => is_blank_in_glyf(face, GlyphId(word(6)?), depth + 1),
        _ => None,
    }
}

/// Adds a rectangle for each run of pixels in a row that are at least half set.
fn trace_pixels(face: &Face<'_>, glyph: GlyphId, path: &mut tiny_skia::PathBuilder) -> Option<()> {
    use RasterImageFormat as Format;

    let bitmap = face.glyph_raster_image(glyph, u16::MAX).filter(|bitmap| bitmap.pixels_per_em > 0)?;
    let (depth, is_packed) = match bitmap.format {
        Format::BitmapMono => (1, false),
        Format::BitmapMonoPacked => (1, true),
        Format::BitmapGray2 => (2, false),
        Format::BitmapGray2Packed => (2, true),
        Format::BitmapGray4 => (4, false),
        Format::BitmapGray4Packed => (4, true),
        Format::BitmapGray8 => (8, false),
        Format::PNG | Format::BitmapPremulBgra32 => return None,
    };
    let [width, height] = [bitmap.width, bitmap.height].map(usize::from);
    Work::Text.spend(width * height, 20);
    let row_bits = if is_packed { width * depth } else { (width * depth).next_multiple_of(8) };
    let scale = f32::from(face.units_per_em()) / f32::from(bitmap.pixels_per_em);
    for row in 0..height {
        let is_set = |column: usize| {
            let bit = row * row_bits + column * depth;
            column < width && bitmap.data.get(bit / 8).is_some_and(|byte| byte << (bit % 8) >= 0x80)
        };
        let [low, high] = [height - row - 1, height - row].map(|y| (f32::from(bitmap.y) + y as f32) * scale);
        let edges = (0..=width).filter(|&column| is_set(column) != (column > 0 && is_set(column - 1)));
        let mut edges = edges.map(|column| (f32::from(bitmap.x) + column as f32) * scale);
        while let Some((left, right)) = edges.next().zip(edges.next()) {
            path.push_rect(tiny_skia::Rect::from_ltrb(left, low, right, high)?);
        }
    }
    Some(())
}

struct Contours(tiny_skia::PathBuilder);

impl OutlineBuilder for Contours {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
