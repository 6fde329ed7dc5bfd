//! Fonts that are odd or incomplete: each is drawn, or passed over with a warning.

pub mod tables;

use rimlight::testing::Harness;
use rimlight::{Bitmap, Caret, Color, FontFeatures, FontVariations, Label, Ui};
use serde_json::{Value, json};
use tables::{BLANK, ELL, ELL_ROWS, TestFont, longs, words};

use crate::command::{folder, run};
use crate::common::{extent, pixels, single};

const PLAIN_BITMAPS: [&str; 2] = ["EBLC", "EBDT"];
const COLOR_BITMAPS: [&str; 2] = ["CBLC", "CBDT"];

/// What the command draws of a label with these keys, and its warnings. A second label, of another weight, would show any
/// warning that is given twice.
fn render_file(font: &[u8], keys: Value) -> (Bitmap, String) {
    let mut label = json!({"kind": "label", "font": "odd.ttf", "font-size": 10, "color": "black"});
    label.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let mut second = label.clone();
    (second["font-weight"], second["position"]) = (json!(500), json!([0, 20]));
    let scene = json!({"fonts": ["odd.ttf"], "children": [label, second]});
    let folder = folder(&[("odd.json", &scene.to_string())]);
    std::fs::write(folder.path().join("odd.ttf"), font).unwrap();
    let (status, _, errors) = run(&folder, "render odd.json --no-system-fonts --size 120x40 -o out.png");
    assert_eq!(status, 0, "{errors}");
    (Bitmap::load_png(folder.path().join("out.png")).unwrap(), errors)
}

fn render(font: &TestFont, text: &str) -> (Bitmap, String) {
    render_file(&font.bytes_at(0), json!({ "text": text }))
}

/// One L from a TrueType font, with no warning.
fn ell() -> (Bitmap, String) {
    let (picture, warnings) = render(&TestFont::new("L"), "L");
    let ink = pixels(&picture).filter(|&(_, y, pixel)| y < 20 && pixel != [255; 4]).map(|(x, y, _)| (x, y));
    let rows = (0..).zip(ELL_ROWS).flat_map(|(y, row)| (0..6).filter(move |&x| row[x as usize]).map(move |x| (x, y)));
    assert!(ink.eq(rows) && warnings.is_empty(), "{warnings}");
    (picture, warnings)
}

/// The family and the id of each glyph of a label in `font`.
fn glyphs(font: &TestFont, name: &str, text: &str) -> Vec<(String, u16)> {
    let mut ui = Ui::new();
    ui.set_system_fonts(false);
    ui.load_font_bytes("odd.ttf", font.bytes_at(0)).unwrap();
    ui.load_font_bytes("DejaVuSans.ttf", dejavu::sans::regular()).unwrap();
    let label = ui.add(ui.root(), Label::new(text).with_font(name));
    ui.text_lines(label).remove(0).glyphs.into_iter().map(|glyph| (glyph.font, glyph.id)).collect()
}

fn initials(glyphs: &[(String, u16)]) -> String {
    glyphs.iter().map(|(family, id)| if *id == 0 { "?" } else { &family[..1] }).collect()
}

#[track_caller]
fn assert_one_warning(warnings: &str, expected: &str) {
    assert!(warnings.lines().count() == 1 && warnings.contains(expected), "{warnings:?} should say {expected:?}");
}

#[test]
fn a_blank_that_a_font_lacks_comes_from_another() {
    let digits = TestFont::new("0123456789:");
    assert_eq!(initials(&glyphs(&digits, "Odd", "12:30 PM")), "OOOOODDD");
    for blank in ['\t', ' ', '\u{a0}', '\u{202f}', '\u{205f}', '\u{3000}'].into_iter().chain('\u{2000}'..='\u{200a}') {
        assert_eq!(initials(&glyphs(&digits, "Odd", &format!("1{blank}2"))), "ODO", "{blank:?}");
    }
    let (picture, warnings) = render(&digits, "1 \u{a0}\u{2009}\t");
    assert!((picture, warnings) == ell());
}

#[test]
fn a_font_keeps_the_blanks_that_it_has_or_can_make_from_its_space() {
    let with = |blank| TestFont::new("").with_map([3, 10], &[('1', ELL), (blank, BLANK)]);
    assert_eq!(initials(&glyphs(&with(' '), "Odd", "1 \u{a0}\u{2009}\t1")), "OOOOOO");
    assert_eq!(initials(&glyphs(&with('\u{a0}'), "Odd", "1\u{a0} \t1")), "OODDO");
}

#[test]
fn a_mark_on_a_blank_comes_from_a_font_that_has_both() {
    assert_eq!(initials(&glyphs(&TestFont::new("1\u{301}"), "Odd", "1 \u{301}")), "ODD");
}

#[test]
fn tab_stops_follow_the_space_that_is_drawn() {
    let last = |text: &str| {
        let (mut app, label) = single(Label::new(text).with_font("Odd"), Color::WHITE, 8, 8);
        app.load_font_bytes("odd", TestFont::new("1").bytes_at(0)).unwrap();
        app.text_lines(label).remove(0).glyphs.pop().unwrap().origin
    };
    assert_eq!(last("\t1"), last("        1"));
}

#[test]
fn hidden_characters_stay_hidden_in_a_font_with_no_space() {
    let (digits, plain) = (TestFont::new("12"), render(&TestFont::new("12"), "12"));
    let hidden = "\u{1}\u{ad}\u{34f}\u{17b4}\u{200b}\u{200c}\u{200d}\u{200e}\u{2060}\u{fe0e}\u{feff}\u{1d173}\u{e0001}";
    assert!(render(&digits, &format!("{hidden}1{hidden}2{hidden}")) == plain);

    for text in ["\u{200b}", "P\u{200b}M\u{ad}P", "\u{200e}P 1\u{2060}"] {
        let (mut app, label) = single(Label::new(text).with_font("Odd").with_size(1.0, 99.0), Color::WHITE, 8, 8);
        app.load_font_bytes("odd", digits.bytes_at(0)).unwrap();
        let kept = String::from_iter(app.text_lines(label).into_iter().map(|line| line.text));
        assert_eq!(kept.matches(char::is_alphanumeric).count(), text.matches(char::is_alphanumeric).count());
        let layout = app.text_layout(label).unwrap();
        for (index, _) in text.char_indices() {
            assert!(layout.caret_rect(Caret::before(index)).height > 0.0);
        }
    }
}

#[test]
fn a_static_cff2_font_draws_each_glyph_with_its_own_subroutines() {
    for font_dicts in [1, 3] {
        assert!(render(&TestFont::new("L").with_cff2(font_dicts), "L") == ell(), "{font_dicts} font DICTs");
    }
}

#[test]
fn a_font_of_plain_bitmaps_draws_at_every_depth() {
    let packed = |pixels: &[bool], depth: usize| {
        let bits = Vec::from_iter(pixels.iter().flat_map(|&set| vec![u8::from(set); depth]));
        Vec::from_iter(bits.chunks(8).map(|byte| byte.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum::<u8>()))
    };
    let (bare, expected) = (TestFont::new("L").without_outlines(), ell());
    for depth in [1, 2, 4, 8] {
        let by_rows = ELL_ROWS.iter().flat_map(|row| packed(row, depth)).collect();
        for (format, pixels) in [(1, by_rows), (2, packed(ELL_ROWS.as_flattened(), depth))] {
            let font = bare.clone().with_bitmap(PLAIN_BITMAPS, format, depth as u8, pixels);
            assert!(render(&font, "L") == expected, "format {format}, depth {depth}");
        }
    }
    let pixels = packed(ELL_ROWS.as_flattened(), 1);
    let with_empty_outlines = TestFont::new("L").with_glyph(vec![]).with_bitmap(["bloc", "bdat"], 2, 1, pixels);
    assert!(render(&with_empty_outlines, "L") == expected);
    assert!(
        render(&TestFont::new("L").with_bitmap(PLAIN_BITMAPS, 2, 1, vec![0xff; 6]), "L") == expected,
        "outlines come first"
    );
}

#[test]
fn a_raw_colour_bitmap_draws() {
    let font = TestFont::new("L").without_outlines().with_bitmap(COLOR_BITMAPS, 1, 32, [0, 0, 255, 255].repeat(48));
    let (picture, warnings) = render(&font, "L");
    assert_eq!((picture.pixel(3, 4), warnings.as_str()), (Color::RED, ""));
}

#[test]
fn a_mac_font_is_found_by_its_name_and_has_only_its_own_characters() {
    let font = TestFont::new("").with_mac_map(b"L\x8e\xdb");
    for text in ["L", "é", "€"] {
        assert!(render_file(&font.bytes_at(0), json!({"text": text, "font": "Café"})) == ell(), "{text}");
    }
    assert_eq!(initials(&glyphs(&font, "Café", "Lé\u{2009}MЖ\u{10fffd}")), "CCCDD?");

    let first = TestFont::new("").with_mac_map(b"M").with("name", words(&[0, 0, 6])).bytes_at(20);
    let second = 20 + first.len();
    let collection = [b"ttcf".into(), longs(&[1 << 16, 2, 20, second]), first, font.bytes_at(second)].concat();
    assert!(render_file(&collection, json!({"text": "é", "font": "Café"})) == ell());
}

#[test]
fn a_symbol_font_draws_letters_only_for_text_that_names_it() {
    let font = TestFont::new("").with_map([3, 0], &[('\u{f04c}', ELL)]);
    assert!(render(&font, "L") == ell() && render(&font, "\u{f04c}") == ell());
    let mut ui = Ui::new();
    ui.load_font_bytes("symbols", font.bytes_at(0)).unwrap();
    ui.load_font_bytes("digits", TestFont::new("1").with("name", words(&[0, 0, 6])).bytes_at(0)).unwrap();
    let label = ui.add(ui.root(), Label::new("1L\u{f04c}").with_font("digits"));
    let families = Vec::from_iter(ui.text_lines(label).remove(0).glyphs.into_iter().map(|glyph| glyph.font));
    assert_eq!(families, ["digits", "Inter Variable", "Odd"]);
}

#[test]
fn a_font_that_can_draw_nothing_gives_way_with_one_warning_of_the_cause() {
    let font = || TestFont::new("L");
    let cases = [
        (font().without_outlines(), "has no table of outlines or bitmaps"),
        (font().without("loca"), "has a table of outlines that cannot be read"),
        (font().without_outlines().with("CFF ", vec![9; 9]), "has a table of outlines that cannot be read"),
        (font().without_outlines().with_svg(), "has only SVG glyphs"),
        (font().without("cmap"), "has no character map"),
        (font().with_map([3, 2], &[('L', ELL)]), "has no character map"),
    ];
    let (default, _) = render_file(&font().bytes_at(0), json!({"text": "L", "font": "sans-serif"}));
    for (font, cause) in cases {
        for name in ["odd.ttf", "Odd", "sans-serif"] {
            let (picture, warnings) = render_file(&font.bytes_at(0), json!({"text": "L", "font": name}));
            assert_one_warning(&warnings, &format!("the font `Odd` {cause}"));
            assert!(picture == default, "{cause}");
        }
    }
}

/// Fonts that list these characters and cannot draw them, each with the cause.
fn with_lost_glyphs(characters: &str) -> Vec<(TestFont, &'static str)> {
    let font = || TestFont::new(characters);
    let blank = || font().with_glyph(vec![]).with("glyf", vec![0; 4]);
    let png = Bitmap::from_rgba(6, 8, &[255; 192]).unwrap().to_png();
    vec![
        (font().with_glyph(words(&[5, 0, 0, 9, 9, 700])), "outlines that cannot be read"),
        (font().with_glyph(words(&[-1, 0, 0, 9, 9, 2, 1, 0])), "outlines that cannot be read"),
        (font().with("glyf", vec![0; 4]), "outlines that cannot be read"),
        (blank().with_svg(), "SVG glyphs"),
        (blank().with("VARC", words(&[1, 0])), "variable composite glyphs"),
        (blank().with_layer(BLANK, 7), "COLR glyphs that are damaged"),
        (font().with_sbix(b"jpg ", b"\xff\xd8"), "sbix glyphs in a format other than PNG"),
        (blank().with_sbix(b"png ", &png[..45]), "PNG glyphs that cannot be decoded"),
        (font().without_outlines().with_bitmap(COLOR_BITMAPS, 8, 32, vec![0; 9]), "bitmap glyphs that are missing"),
        (font().without_outlines().with_bitmap(PLAIN_BITMAPS, 8, 1, vec![0; 9]), "bitmap glyphs that are missing"),
    ]
}

#[test]
fn a_glyph_that_cannot_be_drawn_comes_from_the_next_font_with_one_warning_of_the_cause() {
    let (from_next, _) = render(&TestFont::new("1"), "LЖ");
    for (font, cause) in with_lost_glyphs("LЖ") {
        let (picture, warnings) = render(&font, "LЖ");
        assert_one_warning(&warnings, &format!("the font `Odd` has {cause}"));
        assert!(warnings.ends_with("so it cannot draw U+004C\n") && picture == from_next, "{warnings}");
    }
}

#[test]
fn a_glyph_that_no_font_can_draw_is_a_box() {
    let (missing, _) = render(&TestFont::new("1"), "骨");
    for (font, cause) in with_lost_glyphs("骨") {
        let (picture, warnings) = render(&font, "骨");
        assert!(
            picture == missing && warnings.contains(cause) && warnings.contains("no font has U+9AA8"),
            "{warnings}"
        );
    }
}

#[test]
fn a_glyph_that_loses_only_its_colour_or_its_rules_is_drawn_with_a_warning() {
    let font = || TestFont::new("L");
    for (font, cause) in [
        (font().with_svg(), "SVG glyphs, which are not supported, so their plain outlines are drawn"),
        (font().with_layer(ELL, 7), "COLR glyphs that are damaged or too intricate, so their plain outlines are drawn"),
        (font().with_layer(ELL, 0).without("CPAL"), "table `COLR` that is damaged"),
        (font().with("GSUB", words(&[9, 9])), "table `GSUB` that is damaged"),
    ] {
        let (picture, warnings) = render(&font, "L");
        assert_one_warning(&warnings, cause);
        assert!(picture == ell().0, "{cause}");
    }
}

#[test]
fn a_letter_that_is_left_with_no_ink_warns_unless_the_font_s_rules_meant_it() {
    let blanks = TestFont::new("").with_map([3, 10], &['L', 'M', '!', '\u{2800}'].map(|character| (character, BLANK)));
    assert_one_warning(&render(&blanks, "LM").1, "the font `Odd` has a blank glyph for U+00");
    assert_eq!(render(&blanks, "!\u{2800}").1, "");
    assert_eq!(render(&TestFont::new("L").with_feature(b"calt", ELL, BLANK), "L").1, "");

    let icons = blanks.with_feature(b"liga", BLANK, ELL);
    assert!(render(&icons, "L") == ell());
    assert_one_warning(&render(&icons.with_glyph(words(&[5, 0, 0])), "L").1, "outlines that cannot be read");
}

#[test]
fn sound_fonts_give_no_warning() {
    for (font, text) in [
        (damascene_fonts_emoji::NOTO_COLOR_EMOJI, "😀 1️⃣ 👩‍💻\u{200d} 🇩🇪 ❤️ 👍🏽"),
        (dejavu::sans::regular(), "fi\u{a0}سلام\u{200c}é\u{2009}x\u{301}"),
        (font_test_data::NOTO_SANS_JP_CFF, "a b"),
        (font_test_data::CANTARELL_VF_TRIMMED, "i j"),
    ] {
        assert_eq!(render_file(font, json!({ "text": text })).1, "", "{text}");
    }
}

#[test]
fn a_name_that_is_not_found_warns_if_it_would_have_been_tried() {
    let warnings =
        |names: [&str; 2], text| render_file(&TestFont::new("L").bytes_at(0), json!({"text": text, "font": names})).1;
    assert_eq!(warnings(["Nowhere", "Odd"], "L"), "warning: found no font `Nowhere`; using `Odd`\n");
    assert_eq!(warnings(["Odd", "Nowhere"], "L"), "");
    assert_eq!(warnings(["Odd", "Nowhere"], "LMN"), "warning: found no font `Nowhere` to fall back on\n");
}

#[test]
fn a_tag_may_be_shorter_than_four_characters() {
    let font = TestFont::new("L").with_axis(b"M1  ").with_feature(b"x1  ", ELL, BLANK).bytes_at(0);
    for tag in ["M1", "M1  "] {
        let (picture, warnings) = render_file(&font, json!({"text": "L", "font-variations": { tag: 1 }}));
        assert_eq!((extent(&picture, |pixel| pixel[0] < 255)[0], warnings.as_str()), (5, ""));
    }
    for features in [json!("x1"), json!({"x1": true})] {
        let (picture, warnings) = render_file(&font, json!({"text": "L", "font-features": features}));
        assert!(pixels(&picture).all(|(.., pixel)| pixel == [255; 4]) && warnings.is_empty(), "{warnings}");
    }
    assert!(FontVariations::from([("M1", 1.0), ("", 2.0), ("M1  ", 3.0)]).iter().eq([("M1", 1.0), ("M1  ", 3.0)]));
    assert!(FontFeatures::from(["x", "tabular"]).iter().eq([("x", 1)]));
    assert!(Ui::from_toml("font-features = ['']").unwrap_err().to_string().contains("one to four characters"));
}

#[test]
fn an_axis_or_a_feature_that_no_named_font_has_warns() {
    let warnings = |keys| render_file(&TestFont::new("L").with_axis(b"M1  ").bytes_at(0), keys).1;
    assert_one_warning(&warnings(json!({"text": "L", "font-variations": {"wdth": 75}})), "`Odd` has no axis `wdth`");
    assert_one_warning(&warnings(json!({"text": "L", "font-features": "tnum"})), "`Odd` has no feature `tnum`");
    assert_eq!(warnings(json!({"text": "LM", "font-variations": {"M1": 1}, "font-features": {"liga": false}})), "");
    assert_eq!(warnings(json!({"text": "L", "font": ["Odd", "sans-serif"], "font-features": "tnum"})), "");
}

#[test]
fn a_loaded_face_is_found_by_each_of_its_names() {
    let mut app = Harness::new(Ui::new(), 8, 8);
    let faces = [dejavu::sans::regular(), dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()];
    for (file, bytes) in ["wide", "narrow", "narrow bold"].into_iter().zip(faces) {
        app.load_font_bytes(file, bytes).unwrap();
    }
    let mut width = |name: &str, weight: u16| {
        let root = app.root();
        let label = app.add(root, Label::new("Sample").with_font(name).with_font_weight(weight));
        app.rect(label).width
    };
    for (name, weight, file) in [
        ("DejaVu Sans", 400, "wide"),
        ("DejaVu Sans Book", 400, "wide"),
        ("DejaVu Sans Condensed", 400, "narrow"),
        ("DejaVu Sans Condensed", 700, "narrow bold"),
        ("dejavu sans condensed bold", 400, "narrow bold"),
        ("DejaVuSansCondensed-Bold", 400, "narrow bold"),
    ] {
        assert_eq!(width(name, weight), width(file, 400), "{name}");
    }
}
