//! Finds what each glyph of a font draws, and so which characters it can draw, with a warning for any that it cannot.

use std::cell::Cell;

use ttf_parser::GlyphId;
use unicode_properties::emoji::UnicodeEmoji;

use super::{Font, GlyphInk};
use crate::color::Color;
use crate::geometry::Rect;
use crate::text::ColorGlyph;
use crate::text::characters::{expects_ink, needs_glyph};
use crate::text::loss::{self, Loss};

impl Font {
    /// Whether it can draw a character. If it lists one that it cannot draw, a warning says why.
    pub fn has(&self, character: char) -> bool {
        let known = self.ascii.get(character as usize);
        known.and_then(Cell::get).unwrap_or_else(|| {
            let has = self.glyph(character).is_some_and(|glyph| self.can_draw(glyph, character));
            known.inspect(|known| known.set(Some(has)));
            has
        })
    }

    pub fn glyph(&self, character: char) -> Option<u16> {
        Some(self.unless_damaged(|| self.parsed.borrow_owner().map?.glyph(self.face(), character))??.0)
    }

    fn can_draw(&self, glyph: u16, character: char) -> bool {
        let Some(loss) = needs_glyph(character).then(|| self.look(glyph).err()).flatten() else { return true };
        // A font of pictures has none for its blanks, nor for the characters that only make up its ligatures.
        let has_ligatures = self.face().tables().gsub.is_some() || self.face().tables().morx.is_some();
        let is_part = has_ligatures && (character.is_ascii() || character.is_emoji_component());
        if loss == Loss::NoPicture && (is_part || !character.is_ascii() && !expects_ink(character)) {
            return true;
        }
        self.has_refused.set(true);
        self.report(loss, character);
        false
    }

    fn report(&self, loss: Loss, character: char) {
        let code = u32::from(character);
        self.parsed.borrow_owner().warn_of(loss.cause(), format_args!(", so it cannot draw U+{code:04X}"));
    }

    /// Warns if a glyph with no ink should have shown `character`, whether alone or with other glyphs.
    pub fn explain_blank(&self, glyph: u16, character: char, is_alone: bool) {
        if !needs_glyph(character) {
            return;
        }
        match self.look(glyph) {
            // The shaper shows the characters that it hides as spaces.
            Err(loss) if Some(glyph) != self.glyph(' ') => self.report(loss, character),
            // A blank that the font's rules put in is part of a ligature.
            Ok(None) if is_alone && expects_ink(character) && Some(glyph) == self.glyph(character) => {
                let code = u32::from(character);
                self.parsed.borrow_owner().warn_of("has a blank glyph", format_args!(" for U+{code:04X}"));
            }
            _ => {}
        }
    }

    /// What a glyph draws, in font units. It is none for a blank.
    fn look(&self, glyph: u16) -> Result<Option<GlyphInk>, Loss> {
        let known = self.ink.borrow().get(&glyph).copied();
        known.unwrap_or_else(|| *self.ink.borrow_mut().entry(glyph).or_insert_with(|| self.read_ink(glyph)))
    }

    fn read_ink(&self, glyph: u16) -> Result<Option<GlyphInk>, Loss> {
        let color = if self.has_color() { self.read_color(glyph, Color::BLACK) } else { Ok(None) };
        let lost_color = match color.map(|color| color.as_ref().and_then(ColorGlyph::bounds)) {
            Ok(Some(bounds)) => return Ok(Some(GlyphInk { bounds, in_color: true })),
            Ok(None) => self.face().glyph_svg_image(GlyphId(glyph)).map(|_| Loss::Svg),
            Err(loss) => Some(loss),
        };
        let tight = self.outline(glyph).skia().and_then(tiny_skia::Path::compute_tight_bounds);
        match (tight, lost_color) {
            // The outline under an sbix picture only marks its corners.
            (Some(_), Some(loss @ (Loss::Picture | Loss::PictureFormat))) if glyph != 0 => Err(loss),
            (Some(tight), _) => {
                if let Some(loss) = lost_color {
                    self.warn(&format!("{}, so their plain outlines are drawn", loss.cause()));
                }
                let bounds = Rect::new(tight.x(), tight.y(), tight.width(), tight.height());
                Ok(Some(GlyphInk { bounds: bounds.inset(-self.thickening * self.units_per_em()), in_color: false }))
            }
            (None, Some(loss)) => Err(loss),
            (None, None) if loss::table(self.face(), b"VARC").is_some() => Err(Loss::Components),
            (None, None) => self.contours(glyph).map(|_| None),
        }
    }

    /// How far a glyph moves the pen at `size` units to the em, before any kerning.
    pub fn advance(&self, glyph: u16, size: f32) -> f32 {
        let units = self.unless_damaged(|| self.face().glyph_hor_advance(GlyphId(glyph))).flatten();
        f32::from(units.unwrap_or(0)) * size / self.units_per_em()
    }

    /// What a glyph draws at `size` units to the em, unless that is nothing.
    pub fn ink(&self, glyph: u16, size: f32) -> Option<GlyphInk> {
        let ink = self.look(glyph).ok()?.filter(|_| size > 0.0)?;
        let (Rect { x, y, width, height }, scale) = (ink.bounds, size / self.units_per_em());
        Some(GlyphInk { bounds: Rect::new(x * scale, y * scale, width * scale, height * scale), ..ink })
    }
}
