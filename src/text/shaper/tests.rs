//! Holds shaping by pairs to shaping whole.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;

/// Texts that are rich in what fonts have rules for: ligatures, arrows, fractions, times, and marks among capitals.
const TEXTS: &str = "[ -~]{1,3}|[a-z ]{2,12}|[0-9:x./ ]{2,6}|[fitlAVTo]{2,5}|[-<=>!|()*+:A0 ]{2,4}";

fn plan(script: Script, language: Option<&str>, features: &[(&str, u32)]) -> Plan {
    let (language, features) = (language.map(Into::into), features.iter().copied().collect());
    Plan { script, right_to_left: false, vertical: false, language, ligatures: true, features }
}

/// The share of `count` texts that are shaped by pairs.
fn compare(face: &Face<'_>, plan: &Plan, count: usize, name: &str) -> f64 {
    let (shaper, mut runner) = (Shaper::new(face, plan), TestRunner::deterministic());
    let texts = proptest::string::string_regex(TEXTS).unwrap();
    let plain = (0..count).filter(|_| {
        let text = texts.new_tree(&mut runner).unwrap().current();
        let Some(glyphs) = shaper.by_pairs(face, text.as_bytes()) else { return false };
        assert_eq!(glyphs, shaper.whole(face, &text, 0..text.len()), "{text:?} in {name} under {plan:?}");
        true
    });
    plain.count() as f64 / count as f64
}

fn plans() -> [Plan; 4] {
    [
        plan(Script::Latin, None, &[]),
        plan(Script::Common, None, &[("kern", 0), ("tnum", 1)]),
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
    for text in ["10482.7", "Pump station 12", "HP 575500", "84% of daily capacity", "Order 0004211, paid."] {
        assert!(shaper.by_pairs(&inter, text.as_bytes()).is_some(), "{text}");
    }
    assert!(shaper.by_pairs(&inter, b"a -> b").is_none());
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
