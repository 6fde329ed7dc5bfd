//! Picks the font for each grapheme: one that is named, else loaded, else the default, else installed.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;
use smallvec::SmallVec;
use ttf_parser::Tag;
use unicode_properties::emoji::{EmojiStatus, UnicodeEmoji};
use unicode_script::{Script, UnicodeScript};

use super::characters::{is_blank, needs_glyph};
use super::face::{Face, Wish};
use super::fonts::Chain;
use super::{Font, FontVariations, Fonts, TextStyle};
use crate::error::quote;
use crate::work::Work;

/// Whose forms of the Han characters to prefer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Region {
    China,
    Taiwan,
    HongKong,
    Japan,
    Korea,
}

impl Region {
    /// By the language, or else by the kana or hangul that the text holds.
    fn of(language: Option<&str>, text: &Whole<'_>) -> Self {
        let tag = language.unwrap_or_default().to_ascii_lowercase();
        let subtags: Vec<_> = tag.split(['-', '_']).collect();
        let has = |any: &[&str]| subtags.iter().any(|subtag| any.contains(subtag));
        match subtags[0] {
            "ja" => Self::Japan,
            "ko" => Self::Korea,
            "zh" | "yue" if has(&["hans"]) => Self::China,
            "zh" | "yue" if has(&["hk", "mo", "yue"]) => Self::HongKong,
            "zh" if has(&["hant", "tw"]) => Self::Taiwan,
            "zh" => Self::China,
            _ => text.region(),
        }
    }
}

/// All of a text, whatever its styles, and the region that it suggests.
pub(super) struct Whole<'t> {
    text: &'t str,
    region: OnceCell<Region>,
}

impl<'t> Whole<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, region: OnceCell::new() }
    }

    pub fn region(&self) -> Region {
        let by_script = |character| match character {
            '\u{3041}'..='\u{30fa}' => Some(Region::Japan),
            '\u{ac00}'..='\u{d7a3}' => Some(Region::Korea),
            _ => None,
        };
        *self.region.get_or_init(|| self.text.chars().find_map(by_script).unwrap_or(Region::China))
    }

    /// Its region, if anything has asked for that.
    pub fn asked_region(&self) -> Option<Region> {
        self.region.get().copied()
    }
}

/// What a font must have to draw a grapheme.
#[cfg_attr(not(feature = "system-fonts"), expect(dead_code, reason = "only installed fonts are ranked by script"))]
pub(super) struct Need {
    pub characters: SmallVec<[char; 8]>,
    /// Whether it must be in colour, or must not be.
    color: Option<bool>,
    pub script: Script,
    pub region: Region,
}

impl Need {
    pub fn accepts(&self, has_color: bool) -> bool {
        self.color.is_none_or(|wanted| wanted == has_color)
    }
}

/// Picks fonts for text of one style.
pub(super) struct Picker<'t> {
    chain: Rc<Chain>,
    wish: Wish,
    variations: FontVariations,
    language: Option<&'t str>,
    text: &'t Whole<'t>,
    region: Option<Region>,
    pub primary: Rc<Font>,
    picked: HashMap<(&'t str, Script), Rc<Font>>,
}

impl<'t> Picker<'t> {
    /// There is none if there is no font at all.
    pub fn new(text: &'t Whole<'t>, style: &'t TextStyle, fonts: &mut Fonts) -> Option<Self> {
        let (wish, variations) = (style.wish(), style.font_variations().clone());
        let chain = fonts.chain(style.font(), wish);
        let primary = fonts.instance(chain.faces.first()?, wish, &variations);
        warn_of_unused_tags(&chain, style, fonts);
        Some(Self {
            chain,
            wish,
            variations,
            language: style.language(),
            text,
            region: None,
            primary,
            picked: HashMap::default(),
        })
    }

    /// The font for the hyphen and the ellipsis that line breaking adds.
    pub fn for_marks(&self, fonts: &mut Fonts) -> Rc<Font> {
        let found = self.first_with(fonts, "-…").or_else(|| self.first_with(fonts, "-."));
        found.unwrap_or_else(|| self.primary.clone())
    }

    /// The font whose space sets the tab stops.
    pub fn for_space(&self, fonts: &mut Fonts) -> Rc<Font> {
        self.first_with(fonts, " ").unwrap_or_else(|| self.primary.clone())
    }

    fn first_with(&self, fonts: &mut Fonts, characters: &str) -> Option<Rc<Font>> {
        if characters.chars().all(|character| self.primary.has(character)) {
            return Some(self.primary.clone());
        }
        let characters = characters.chars().collect();
        let need = Need { characters, color: None, script: Script::Common, region: Region::China };
        self.among(fonts, &self.chain.faces, &need)
    }

    /// Whether it is a blank that the first font neither has nor can make up.
    fn lacks_blank(&self, character: char) -> bool {
        is_blank(character) && !self.primary.has(' ') && (character == '\t' || !self.primary.has(character))
    }

    pub fn pick(&mut self, fonts: &mut Fonts, grapheme: &'t str, script: Script) -> Rc<Font> {
        let suits = |character| match needs_glyph(character) {
            true => self.primary.has(character),
            false => !self.lacks_blank(character),
        };
        if grapheme.is_ascii() && grapheme.chars().all(suits) {
            return self.primary.clone();
        }
        if let Some(font) = self.picked.get(&(grapheme, script)) {
            return font.clone();
        }
        let font = self.search(fonts, grapheme, script);
        self.picked.insert((grapheme, script), font.clone());
        font
    }

    fn search(&mut self, fonts: &mut Fonts, grapheme: &str, script: Script) -> Rc<Font> {
        let mut characters =
            SmallVec::<[char; 8]>::from_iter(grapheme.chars().filter(|&character| needs_glyph(character)));
        // A mark may stand on a blank, and then the mark's font supplies that.
        if grapheme.chars().any(|own| if characters.is_empty() { self.lacks_blank(own) } else { is_blank(own) }) {
            characters.push(' ');
        }
        if characters.is_empty() || !Work::Text.spend(characters.len(), 3000) {
            return self.primary.clone();
        }
        // A variation selector says outright whether an emoji is in colour. Without one, a font that is named has its
        // way, and the others go by the character's usual look: an emoji font's digits are not for text.
        let selected =
            grapheme.chars().find(|c| ['\u{fe0e}', '\u{fe0f}', '\u{20e3}'].contains(c)).map(|c| c != '\u{fe0e}');
        let joined =
            grapheme.contains('\u{200d}') && characters.len() > 1 && characters.iter().all(|c| c.is_emoji_char());
        let usual = selected.unwrap_or_else(|| joined || characters.iter().any(|&character| is_emoji(character)));
        let script = home_script(characters[0], script);
        let region = *self.region.get_or_insert_with(|| Region::of(self.language, self.text));
        let need = |count: usize, color| Need { characters: characters[..count].into(), color, script, region };

        let (named, others) = self.chain.faces.split_at(self.chain.named);
        let all = &self.chain.faces[..];
        let whole = characters.len();
        let by_name = self.among(fonts, named, &need(whole, selected));
        if let (None, Some(gap)) = (&by_name, &self.chain.gap) {
            fonts.warn_once(gap.clone());
        }
        let found = by_name
            .or_else(|| self.among(fonts, others, &need(whole, Some(usual))))
            .or_else(|| if usual { self.installed(fonts, &need(whole, Some(true))) } else { None })
            .or_else(|| self.among(fonts, all, &need(whole, None)))
            .or_else(|| self.installed(fonts, &need(whole, Some(false))))
            .or_else(|| self.installed(fonts, &need(whole, None)))
            .or_else(|| self.among(fonts, all, &need(1, None)))
            .or_else(|| self.installed(fonts, &need(1, None)));
        let font = found.unwrap_or_else(|| self.primary.clone());
        for &missing in characters.iter().filter(|&&character| !font.has(character)) {
            let (alone, [base, code]) =
                (Need { characters: [missing][..].into(), ..need(1, None) }, [characters[0], missing].map(u32::from));
            let exists =
                whole > 1 && self.among(fonts, all, &alone).or_else(|| self.installed(fonts, &alone)).is_some();
            fonts.warn_once(match exists {
                true => format!("no font has U+{code:04X} together with U+{base:04X}, which it belongs to"),
                false => format!("no font has U+{code:04X}; load one that does"),
            });
        }
        font
    }

    fn among(&self, fonts: &mut Fonts, faces: &[Rc<Face>], need: &Need) -> Option<Rc<Font>> {
        // What a symbol font has at the code of a letter is not that letter, so it serves only text that asks for it.
        let is_low = need.characters.iter().any(|&character| character <= '\u{ff}');
        let is_asked = |face: &Face| self.chain.asked_for().iter().any(|own| own.id == face.id);
        let misleads = |face: &Face| is_low && face.map.is_some_and(|map| map.is_symbolic) && !is_asked(face);
        let suitable = faces.iter().filter(|face| need.accepts(face.has_color) && !misleads(face));
        let mut instances = suitable.map(|face| fonts.instance(face, self.wish, &self.variations));
        instances.find(|font| need.characters.iter().all(|&character| font.has(character)))
    }

    /// A file may list a character and not have it, or not open at all, and then the next is tried.
    fn installed(&self, fonts: &mut Fonts, need: &Need) -> Option<Rc<Font>> {
        for skip in 0.. {
            let face = fonts.installed(need, self.wish, skip)?;
            if let Some(font) = self.among(fonts, face.as_slice(), need) {
                return Some(font);
            }
        }
        None
    }
}

/// A fallback font need not have the axes and features of a style, but one of those that it asks for should.
fn warn_of_unused_tags(chain: &Chain, style: &TextStyle, fonts: &mut Fonts) {
    let mut check = |what: &str, name: &str, has: fn(&Face, Tag) -> bool| {
        if !chain.asked_for().iter().any(|face| has(face, Tag::from_bytes_lossy(name.as_bytes()))) {
            let family = quote(chain.faces[0].family());
            fonts.warn_once(format!("the font {family} has no {what} {}, so that has no effect", quote(name)));
        }
    };
    for (axis, _) in style.font_variations().iter() {
        check("axis", axis, Face::has_axis);
    }
    for (feature, _) in style.font_features().iter().filter(|&(_, setting)| setting != 0) {
        check("feature", feature, Face::may_have_feature);
    }
}

/// The script whose fonts suit a character in a run of `script`. Chinese or Indic punctuation may follow Latin or digits.
fn home_script(character: char, script: Script) -> Script {
    let users = character.script_extension();
    match character {
        '\u{ff01}'..='\u{ff60}' | '\u{ffe0}'..='\u{ffe6}' | '\u{3000}'..='\u{303f}' if script != Script::Yi => {
            Script::Han
        }
        _ if users.is_common() || users.is_inherited() || users.iter().any(|user| user == script) => script,
        _ => [Script::Han, Script::Devanagari].into_iter().find(|&home| users.contains_script(home)).unwrap_or(script),
    }
}

fn is_emoji(character: char) -> bool {
    matches!(
        character.emoji_status(),
        EmojiStatus::EmojiPresentation
            | EmojiStatus::EmojiPresentationAndModifierBase
            | EmojiStatus::EmojiPresentationAndEmojiComponent
            | EmojiStatus::EmojiPresentationAndModifierAndEmojiComponent
    )
}
