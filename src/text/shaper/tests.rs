//! Holds shaping by pairs and by words to shaping whole.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;

/// Texts that are rich in what fonts have rules for: ligatures, arrows, fractions, times, and marks among capitals.
const TEXTS: &str = "[ -~]{1,3}|[a-z ]{2,12}|[0-9:x./ ]{2,6}|[fitlAVTo]{2,5}|[-<=>!|()*+:A0 ]{2,4}|[a-zÀ-ÿ„“’–…ﬁ ]{2,6}|[а-яёбгдТУіїj ]{2,6}|[α-ωάέΐΑΤΥ ]{2,6}|[\u{a0}-\u{52f}\u{1e00}-\u{20bf}]{1,2}";

fn plan(script: Script, language: Option<&str>, features: &[(&str, u32)]) -> Plan {
    let (language, features) = (language.map(Into::into), features.iter().copied().collect());
    Plan { script, right_to_left: false, vertical: false, language, ligatures: true, features }
}

impl Shaper {
    fn by_pairs(&self, face: &Face<'_>, text: &str) -> Option<Glyphs> {
        let mut glyphs = Glyphs::new();
        self.pairs.as_ref()?.shape(self, face, text, &mut glyphs).then_some(glyphs)
    }
}

/// The share of `count` texts that are shaped by pairs.
fn compare(face: &Face<'_>, plan: &Plan, count: usize, name: &str) -> f64 {
    let (shaper, mut runner) = (Shaper::new(face, plan), TestRunner::deterministic());
    let texts = proptest::string::string_regex(TEXTS).unwrap();
    let plain = (0..count).filter(|_| {
        let text = texts.new_tree(&mut runner).unwrap().current();
        let Some(glyphs) = shaper.by_pairs(face, &text) else { return false };
        assert_eq!(glyphs, shaper.whole(face, &text, 0..text.len()), "{text:?} in {name} under {plan:?}");
        true
    });
    plain.count() as f64 / count as f64
}

fn plans() -> [Plan; 6] {
    [
        plan(Script::Latin, None, &[]),
        plan(Script::Common, None, &[("kern", 0), ("tnum", 1)]),
        plan(Script::Cyrillic, None, &[]),
        plan(Script::Greek, Some("el"), &[]),
        plan(Script::Latin, Some("tr"), &[]),
        plan(Script::Latin, None, &[("frac", 1), ("dlig", 1), ("cpsp", 1), ("ordn", 1)]),
    ]
}

#[test]
fn pairs_give_what_shaping_whole_does() {
    let inter = Face::from_slice(damascene_fonts_inter::INTER_VARIABLE, 0).unwrap();
    let mut bold = inter.clone();
    bold.set_variations(&[rustybuzz::Variation { tag: Tag::from_bytes(b"wght"), value: 730.0 }]);
    let serif = Face::from_slice(dejavu::serif::italic(), 0).unwrap();
    for (name, face) in [("Inter", inter), ("bold Inter", bold), ("DejaVu Serif", serif)] {
        let shares = plans().map(|plan| compare(&face, &plan, 1500, name));
        assert!((0.5..1.0).contains(&shares[0]), "{shares:?} of the texts in {name} are plain");
    }
}

#[test]
fn readings_and_captions_in_the_default_font_are_plain() {
    let inter = Face::from_slice(damascene_fonts_inter::INTER_VARIABLE, 0).unwrap();
    let shaper = Shaper::new(&inter, &plan(Script::Latin, None, &[]));
    for text in
        ["10482.7", "Pump station 12", "HP 575500", "84% of daily capacity", "Order 0004211, paid.", "Größe", "Заказ"]
    {
        assert!(shaper.by_pairs(&inter, text).is_some(), "{text}");
    }
    assert!(shaper.by_pairs(&inter, "a -> b").is_none());
}

/// For each of some scripts: whether it runs from the right, a letter of it, and its words, with marks and joiners in odd places too.
const WORDS: [(Script, bool, char, &str); 11] = [
    (
        Script::Latin,
        false,
        'f',
        "[a-z]{1,5}|[AVTfi]{1,3}|[-<=>:x(),.*+0-9]{1,3}|[(\\[]A|a[)\\]]|[eiä\u{301}\u{308}\u{200d}\u{ad}\u{2044}12]{1,3}|",
    ),
    (Script::Cyrillic, false, 'я', "[а-я]{1,5}|[ТУА«»,.—]{1,2}|[іо\u{301}]{1,2}"),
    (
        Script::Arabic,
        true,
        'ب',
        "[\u{627}-\u{64a}]{1,5}|الله|لا|[بلا\u{64b}-\u{652}\u{200c}\u{200d}]{1,4}|[\u{600}\u{660}-\u{662}(),.،]{1,3}",
    ),
    (Script::Hebrew, true, 'ש', "[א-ת]{1,5}|[שול\u{5b0}-\u{5c2}]{1,4}|[(),.\u{fb2c}]"),
    (Script::Devanagari, false, 'क', "([क-ह][\u{93c}\u{93e}-\u{94d}]?\u{902}?){1,3}|[र\u{94d}\u{93f}\u{200d}।]{1,3}"),
    (Script::Tamil, false, 'க', "([கஙசடணதநபமயரலவ][\u{bbe}-\u{bc2}\u{bc6}-\u{bc8}\u{bca}-\u{bcd}]?){1,3}"),
    (Script::Thai, false, 'ก', "[\u{e01}-\u{e3a}\u{e40}-\u{e4e}]{1,6}"),
    (Script::Khmer, false, 'ក', "([\u{1780}-\u{17a2}](\u{17d2}[\u{1780}-\u{179f}])?[\u{17b6}-\u{17c7}]?){1,3}"),
    (Script::Myanmar, false, 'က', "([က-ဪ][\u{102b}-\u{103e}]?){1,2}|ဦ"),
    (Script::Balinese, false, '\u{1b05}', "([\u{1b05}-\u{1b18}][\u{1b35}-\u{1b44}]?){1,2}"),
    (Script::Hangul, false, '한', "[가-긯]{1,3}|[\u{1100}\u{1161}\u{11a8}]{1,3}|[.,(]"),
];

/// For each script that the font has, the share of `count` texts that are shaped by words.
fn compare_words(face: &Face<'_>, count: usize, name: &str) -> Vec<f64> {
    let (words, mut runner) = (Words::new(1 << 16), TestRunner::deterministic());
    let compare = |(script, right_to_left, _, word): (Script, bool, char, &str)| {
        let texts = proptest::string::string_regex(&format!("(({word}) ){{0,5}}({word})")).unwrap();
        let features: [&[_]; 2] = [&[], &[("frac", 1), ("dlig", 1), ("tnum", 1), ("case", 1)]];
        let shapers = features.map(|own| Shaper::new(face, &Plan { right_to_left, ..plan(script, None, own) }));
        let cut = shapers.iter().cycle().take(count).filter(|shaper| {
            let text = texts.new_tree(&mut runner).unwrap().current();
            // A run may start and end inside a word.
            let inset = text.len() % 3;
            let range = text.ceil_char_boundary(inset)..text.floor_char_boundary(text.len() - inset);
            let range = if range.is_empty() { 0..text.len() } else { range };
            let Some(glyphs) = shaper.by_words(face, &text, range.clone(), &words) else { return false };
            assert_eq!(glyphs, shaper.whole(face, &text, range.clone()), "{range:?} of {text:?} in {name}");
            true
        });
        cut.count() as f64 / count as f64
    };
    WORDS.into_iter().filter(|own| face.glyph_index(own.2).is_some()).map(compare).collect()
}

#[test]
fn words_give_what_shaping_whole_does() {
    let fonts = [
        ("Inter", damascene_fonts_inter::INTER_VARIABLE),
        ("DejaVu Sans", dejavu::sans::regular()),
        ("DejaVu Serif", dejavu::serif::italic()),
    ];
    for (name, bytes) in fonts {
        let shares = compare_words(&Face::from_slice(bytes, 0).unwrap(), 1500, name);
        assert!(shares.iter().all(|&share| share > 0.9), "{shares:?} of the texts in {name} are cut into words");
    }
}

#[test]
fn prose_with_no_brackets_in_the_default_font_is_shaped_by_words() {
    let inter = Face::from_slice(damascene_fonts_inter::INTER_VARIABLE, 0).unwrap();
    let (shaper, words) = (Shaper::new(&inter, &plan(Script::Latin, None, &[])), Words::new(1 << 16));
    let text =
        "Passengers for the 18:40 flight to Lisbon - and for Faro - should wait near gate 12, upstairs. ".repeat(3);
    assert_eq!(shaper.by_words(&inter, &text, 0..text.len(), &words), Some(shaper.alone(&inter, &text)));
}

#[test]
fn a_word_is_kept_and_one_that_a_rule_reaches_from_the_last_is_shaped_with_that() {
    let inter = Face::from_slice(damascene_fonts_inter::INTER_VARIABLE, 0).unwrap();
    let (shaper, words) = (Shaper::new(&inter, &plan(Script::Latin, None, &[])), Words::new(1 << 16));
    let shape = |text: &str| shaper.by_words(&inter, text, 0..text.len(), &words).unwrap();
    // Inter raises a dash between capitals.
    assert_ne!(shape("A - B")[2].id, shape("a - b")[2].id);
    let first = shape("one a->b two");
    // The shaper leaves its buffer behind whenever it has run.
    shaper.buffer.take();
    assert_eq!((first.len(), shape("one a->b two"), shaper.buffer.take().is_none()), (11, first, true));
}

#[cfg(feature = "system-fonts")]
#[test]
#[ignore = "needs Debian's fonts-noto-core, fonts-noto-cjk, fonts-liberation and fonts-inter"]
fn words_give_what_shaping_whole_does_in_installed_fonts() {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let regular = database.faces().filter(|info| info.index == 0 && info.weight == fontdb::Weight::NORMAL);
    let shares = Vec::from_iter(regular.flat_map(|info| {
        let compare =
            |bytes: &[u8], index| compare_words(&Face::from_slice(bytes, index).unwrap(), 200, &info.post_script_name);
        database.with_face_data(info.id, compare).unwrap()
    }));
    assert!(shares.iter().filter(|&&share| share > 0.8).count() >= 40, "{shares:?}");

    // Whether a second broken syllable gets a dotted circle depends on how far it is from the first.
    let id = database.faces().find(|info| info.post_script_name == "NotoSansDevanagari-Regular").unwrap().id;
    database.with_face_data(id, |bytes, index| {
        let (face, text) = (Face::from_slice(bytes, index).unwrap(), format!("ॊ {}।्", "क ".repeat(6)));
        let shaper = Shaper::new(&face, &plan(Script::Devanagari, None, &[]));
        assert_eq!(shaper.by_words(&face, &text, 0..text.len(), &Words::new(0)), None);
    });
}

#[cfg(feature = "system-fonts")]
#[test]
#[ignore = "needs Debian's fonts-noto-core, fonts-liberation and fonts-inter"]
fn pairs_give_what_shaping_whole_does_in_installed_fonts() {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let shares = Vec::from_iter(database.faces().filter(|info| info.index == 0).filter_map(|info| {
        database.with_face_data(info.id, |bytes, index| {
            let face = Face::from_slice(bytes, index).filter(|face| face.glyph_index('f').is_some())?;
            Some(plans().map(|plan| compare(&face, &plan, 300, &info.post_script_name))[0])
        })?
    }));
    assert!(shares.iter().filter(|&&share| share > 0.3).count() >= 30, "{shares:?}");
}
