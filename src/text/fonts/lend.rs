//! Picks faces for the text of an SVG, which is shaped elsewhere.

use std::sync::Arc;

use unicode_script::{Script, UnicodeScript};

use super::Fonts;
use crate::text::fallback::{Picker, Whole};
use crate::text::{Font, FontList, FontStyle, TextStyle};
use crate::work::Work;

/// A face's id, the bytes of its file, and its index in that.
type LentFace = (u64, Arc<dyn AsRef<[u8]> + Send + Sync>, u32);

impl Fonts {
    /// The first face for text in these families, and then the one that draws each of `characters`. Families that are not
    /// found give way to the font of `node`. No name is taken as a path, since an SVG may read no file.
    pub fn lend(
        &mut self,
        families: &[String],
        (weight, is_italic): (u16, bool),
        characters: &str,
        node: &TextStyle,
    ) -> Vec<LentFace> {
        let slant = if is_italic { FontStyle::Italic } else { FontStyle::Normal };
        let mut style = TextStyle::new().with_font_weight(weight).with_font_style(slant);
        if let Some(language) = node.language() {
            style.set_language(language);
        }
        if !Work::Text.spend(families.len() * 1000 + characters.len(), 100) {
            return Vec::new();
        }
        let wish = style.wish();
        let known = families.iter().filter(|name| {
            self.find_at_hand(name, wish).is_some()
                || self.system.as_mut().is_some_and(|system| system.find(name, wish).is_some())
        });
        style.set_font(FontList::from_iter(known.chain(node.font().names()).take(crate::limits::FONT_CHOICES)));

        let whole = Whole::new(characters);
        let Some(mut picker) = Picker::new(&whole, &style, self) else { return Vec::new() };
        let lent = |font: &Font| -> LentFace { (font.owner().id, font.owner().bytes.clone(), font.owner().index) };
        let mut faces = vec![lent(&picker.primary)];
        for (at, character) in characters.char_indices() {
            let script = Some(character.script()).filter(|&own| own != Script::Inherited).unwrap_or(Script::Common);
            faces.push(lent(&picker.pick(self, &characters[at..at + character.len_utf8()], script)));
        }
        faces
    }
}
