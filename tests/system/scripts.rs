//! Ten scripts in Debian's Noto fonts, held to HarfBuzz and FriBidi.

use std::process::Command;

use rimlight::{Direction, Extent, Label, Node, Span, TextLine, Ui, WritingMode};

use crate::desktop::output;

const NOTO: &str = "/usr/share/fonts/truetype/noto";
const CJK: &str = "../../opentype/noto/NotoSansCJK-Regular.ttc";

/// A font file, the family in it, a language and a sentence.
const SAMPLES: [(&str, &str, &str, &str); 10] = [
    ("NotoSans-Regular.ttf", "Noto Sans", "en", "The office staff will check your AVA ticket."),
    ("NotoSansArabic-Regular.ttf", "Noto Sans Arabic", "ar", "تُغادِر الرحلة الأخيرة من البوابة السابعة"),
    ("NotoSansHebrew-Regular.ttf", "Noto Sans Hebrew", "he", "הַטִּיסָה הבאה יוצאת משער שבע"),
    ("NotoSansDevanagari-Regular.ttf", "Noto Sans Devanagari", "hi", "कृपया प्रतीक्षा कक्ष में अपनी टिकट दिखाइए"),
    ("NotoSansTamil-Regular.ttf", "Noto Sans Tamil", "ta", "தயவுசெய்து உங்கள் பொருட்களை எடுத்துக்கொள்ளுங்கள்"),
    ("NotoSansThai-Regular.ttf", "Noto Sans Thai", "th", "กรุณาดื่มน้ำก่อนขึ้นเครื่องที่ประตูเจ็ด"),
    (CJK, "Noto Sans CJK SC", "zh-Hans", "请直接前往七号登机口，谢谢。"),
    (CJK, "Noto Sans CJK JP", "ja", "まもなく七番ゲートから出発します。"),
    (CJK, "Noto Sans CJK KR", "ko", "다음 비행기는 칠번 탑승구에서 출발합니다"),
    ("NotoColorEmoji.ttf", "Noto Color Emoji", "en", "🧳👨‍👩‍👧🇵🇹👍🏽🛫"),
];

fn laid_out(ui: &mut Ui, label: Node<Label>) -> Vec<TextLine> {
    let label = ui.add(ui.root(), label);
    ui.text_lines(label)
}

#[test]
#[ignore = "needs Debian's Noto fonts (core and CJK)"]
fn punctuation_and_han_take_their_font_from_the_whole_text_across_spans() {
    let families = |label| {
        let mut fonts: Vec<_> =
            laid_out(&mut Ui::new(), label).remove(0).glyphs.into_iter().map(|glyph| glyph.font).collect();
        fonts.dedup();
        fonts
    };
    let spans = [Span::new("「直行」").with_font_size(30.0), Span::new("です。")];
    assert_eq!(families(Label::new("").with_spans(spans)), ["Noto Sans CJK JP"]);
    assert_eq!(families(Label::new("धन्यवाद।")), ["Noto Sans Devanagari"]);
}

#[test]
#[ignore = "needs Debian's Noto fonts (core, CJK and colour emoji)"]
fn every_script_finds_its_installed_font_unasked_and_draws_ink() {
    let mut ui = Ui::new();
    ui.set_screen_size(600, 40);
    for (_, family, language, text) in &SAMPLES[1..] {
        let label = ui.add(ui.root(), Label::new(text).with_language(language));
        let glyphs = ui.text_lines(label).remove(0).glyphs;
        let letters = glyphs.iter().filter(|glyph| !text[glyph.index..].starts_with(' '));
        assert!(glyphs.iter().all(|glyph| glyph.id != 0), "{text}");
        assert_eq!(letters.map(|glyph| glyph.font.as_str()).find(|font| font != family), None, "{text}");
        assert!(ui.snapshot().unwrap().as_rgba().iter().filter(|&&byte| byte < 128).count() > 300, "{text}");
        ui.remove(label);
    }
    let all = SAMPLES.map(|(.., text)| text).join(" ");
    let lines = laid_out(&mut ui, Label::new(all).with_size(300.0, Extent::Auto));
    assert!(lines.len() > 5 && lines.iter().flat_map(|line| &line.glyphs).all(|glyph| glyph.id != 0));
}

#[test]
#[ignore = "needs Debian's Noto fonts (core, CJK and colour emoji)"]
fn the_welcome_sign_has_no_missing_glyph() {
    let mut ui = Ui::load("examples/scenes/welcome.toml").unwrap();
    let (mut pending, mut fonts) = (vec![ui.root()], std::collections::BTreeSet::new());
    while let Some(node) = pending.pop() {
        pending.extend(ui.children(node));
        for glyph in ui.text_lines(node).into_iter().flat_map(|line| line.glyphs) {
            assert_ne!(glyph.id, 0);
            fonts.insert(glyph.font);
        }
    }
    assert_eq!(fonts.len(), 10, "{fonts:?}");
}

/// HarfBuzz's glyph ids and origins in ems, with y pointing down.
fn harfbuzz(file: &str, family: &str, language: &str, text: &str) -> Vec<(u16, [f32; 2])> {
    let bytes = std::fs::read(file).unwrap();
    let named =
        |face: &ttf_parser::Face<'_>| face.names().into_iter().any(|name| name.to_string().as_deref() == Some(family));
    let (index, face) = (0..)
        .map(|index| (index, ttf_parser::Face::parse(&bytes, index).unwrap()))
        .find(|(_, face)| named(face))
        .unwrap();
    let flags = [
        "--output-format=json",
        "--no-glyph-names",
        &format!("--face-index={index}"),
        &format!("--language={language}"),
    ];
    let json = output(Command::new("hb-shape").env("LC_ALL", "C.UTF-8").args(flags).args([file, text])).unwrap();
    let mut pen = 0.0;
    let glyphs = serde_json::from_str::<Vec<serde_json::Value>>(&json).unwrap().into_iter().map(|glyph| {
        let ems = |key: &str| glyph[key].as_f64().unwrap() as f32 / f32::from(face.units_per_em());
        let origin = [pen + ems("dx"), -ems("dy")];
        pen += ems("ax");
        (glyph["g"].as_u64().unwrap() as u16, origin)
    });
    glyphs.collect()
}

#[test]
#[ignore = "needs hb-shape, and Debian's Noto fonts (core, CJK and colour emoji)"]
fn glyph_ids_and_positions_agree_with_harfbuzz() {
    const SIZE: f32 = 1000.0;
    let local_forms = [(CJK, "Noto Sans CJK JP", "ja", "骨直"), (CJK, "Noto Sans CJK JP", "zh-Hans", "骨直")];
    let mut all_ids = Vec::new();
    for (file, family, language, text) in SAMPLES.into_iter().chain(local_forms) {
        let (file, mut ui) = (format!("{NOTO}/{file}"), Ui::new());
        ui.set_system_fonts(false);
        ui.load_font(&file).unwrap();
        let glyphs = laid_out(&mut ui, Label::new(text).with_font(family).with_font_size(SIZE).with_language(language))
            .remove(0)
            .glyphs;
        let expected = harfbuzz(&file, family, language, text);
        let ids: Vec<_> = glyphs.iter().map(|glyph| glyph.id).collect();
        assert_eq!(ids, expected.iter().map(|&(id, _)| id).collect::<Vec<_>>(), "{text}");
        let baseline = glyphs[0].origin.y - expected[0].1[1] * SIZE;
        for (glyph, (_, [x, y])) in glyphs.iter().zip(expected) {
            let error = [glyph.origin.x - x * SIZE, glyph.origin.y - baseline - y * SIZE];
            assert!(error.iter().all(|error| error.abs() <= 0.26), "{text}: {glyph:?} is off by {error:?}");
        }
        all_ids.push(ids);
    }
    assert!(all_ids[10].iter().zip(&all_ids[11]).all(|(japanese, chinese)| japanese != chinese));
}

#[test]
#[ignore = "needs Debian's fonts-noto-cjk"]
fn han_characters_take_the_forms_of_their_language_from_installed_fonts() {
    let mut ui = Ui::new();
    let mut drawn = |label: Node<Label>| laid_out(&mut ui, label).remove(0).glyphs.remove(0);
    let [japanese, chinese, taiwanese] =
        ["ja", "zh-Hans", "zh-TW"].map(|language| drawn(Label::new("骨直").with_language(language)));
    assert_eq!([&japanese, &chinese, &taiwanese].map(|glyph| &glyph.font[14..]), ["JP", "SC", "TC"]);
    assert_ne!(japanese.id, chinese.id);
    assert_eq!(drawn(Label::new("骨です")).id, japanese.id, "kana tell the language");
}

#[test]
#[ignore = "needs fribidi, and Debian's fonts-noto-core"]
fn the_order_of_mixed_directions_agrees_with_fribidi_on_every_line() {
    let sentences = [
        "Price: 12 ₪ (מבצע) until 25.12, or 3-4 days",
        "הטיסה LY 315 (אל על) יוצאת בשעה 18:45 משער B7.",
        "وصل السيد John Smith (Jr.) في ٢٥ ديسمبر 2026، بنسبة 50% فقط!",
        "She said \"שלום [hello] עולם\" and left for تونس 2 hours ago?",
        "١٢٣ abc אבג 4.5 def (גד [xy] הו) end",
        "one \u{2067}שתיים three!\u{2069} four \u{202e}five six\u{202c} seven",
    ];
    let (mut ui, file) = (Ui::new(), tempfile::NamedTempFile::new().unwrap());
    for text in sentences {
        std::fs::write(&file, text).unwrap();
        let starts: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
        for (direction, flag) in [(Direction::Auto, "--wltr"), (Direction::Ltr, "--ltr"), (Direction::Rtl, "--rtl")] {
            let order =
                output(Command::new("fribidi").args(["--nobreak", "--novisual", "--vtol", flag]).arg(file.path()))
                    .unwrap();
            let order: Vec<_> = order.split_whitespace().map(|index| starts[index.parse::<usize>().unwrap()]).collect();
            assert_eq!(order.len(), starts.len());
            // Formatting characters have no place of their own.
            let is_drawn = |at: &usize| !text[*at..].starts_with(['\u{2067}', '\u{2069}', '\u{202e}', '\u{202c}']);
            for width in [2000.0, 170.0, 90.0] {
                for line in laid_out(&mut ui, Label::new(text).with_direction(direction).with_size(width, Extent::Auto))
                {
                    let mut ours: Vec<_> = line.glyphs.iter().map(|glyph| glyph.index).filter(is_drawn).collect();
                    ours.dedup();
                    assert!(ours.len() * 2 >= line.text.chars().count());
                    let theirs: Vec<_> = order.iter().copied().filter(|at| ours.contains(at)).collect();
                    assert_eq!(ours, theirs, "{} with {flag} at {width}", line.text);
                }
            }
        }
    }
}

#[test]
#[ignore = "needs Debian's Noto fonts (core and CJK)"]
fn a_japanese_column_wraps_by_its_rules_with_numbers_across_and_readings_to_its_right() {
    let spans = [Span::new("第12話「"), Span::new("嵐").with_ruby("あらし"), Span::new("」のあと。")];
    let label = Label::new("").with_spans(spans).with_font_size(20.0).with_language("ja");
    let lines =
        laid_out(&mut Ui::new(), label.with_writing_mode(WritingMode::VerticalRl).with_size(Extent::Auto, 90.0));
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &*line.text)), ["第12話", "「嵐」の", "あと。", "あらし"]);
    let [first, one, two, last] = [0, 1, 2, 3].map(|index| lines[0].glyphs[index].origin);
    assert!(one.y == two.y && one.x < two.x && (last.x, last.y) == (first.x, first.y + 40.0));
    let base = lines[1].glyphs[1].origin;
    assert!(lines[3].glyphs.iter().all(|own| own.origin.x >= base.x + 20.0 && own.origin.x + 10.0 <= first.x));
}

#[test]
#[ignore = "needs Debian's Noto fonts (core and CJK)"]
fn the_sheet_of_lettering_plays_with_no_missing_glyph() {
    let mut ui = Ui::load("examples/lettering/sheet.toml").unwrap();
    ui.set_screen_size(640, 360);
    let first = ui.snapshot().unwrap();
    ui.advance(std::time::Duration::from_millis(4000));
    assert_ne!(ui.snapshot().unwrap(), first);
    let mut pending = vec![ui.root()];
    while let Some(node) = pending.pop() {
        pending.extend(ui.children(node));
        assert!(ui.text_lines(node).iter().flat_map(|line| &line.glyphs).all(|glyph| glyph.id != 0));
    }
}
