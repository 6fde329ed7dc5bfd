//! Finding installed fonts, and drawing with every one of them.

use std::path::{Path, PathBuf};

use rimlight::{Color, Label, Ui};

/// The family that draws a sample, and the sample's width.
fn used(ui: &mut Ui, font: &str, weight: u16) -> (String, f32) {
    let label = ui.add(ui.root(), Label::new("Sample").with_font(font).with_font_weight(weight));
    (ui.text_lines(label).remove(0).glyphs.remove(0).font, ui.rect(label).width)
}

#[test]
#[ignore = "needs Debian's fonts-liberation and fonts-noto-cjk"]
fn installed_fonts_are_found_by_family_and_weight_unless_forbidden() {
    let mut ui = Ui::new();
    let (regular, bold) = (used(&mut ui, "liberation serif", 400), used(&mut ui, "Liberation Serif", 700));
    assert!(regular.0 == "Liberation Serif" && bold.0 == regular.0 && bold.1 > regular.1);
    assert_eq!(used(&mut ui, "Noto Sans CJK KR", 400).0, "Noto Sans CJK KR", "a later face of a collection");
    assert!(used(&mut ui, "monospace", 400).0.contains("Mono"));
    ui.set_system_fonts(false);
    assert_eq!(used(&mut ui, "Liberation Serif", 400).0, "Inter Variable");
}

#[test]
#[ignore = "needs Debian's fonts-dejavu and fonts-inter"]
fn installed_fonts_are_found_by_their_other_names() {
    let mut ui = Ui::new();
    for (name, weight, file) in [
        ("DejaVu Sans", 400, "truetype/dejavu/DejaVuSans.ttf"),
        ("DejaVu Sans Condensed", 400, "truetype/dejavu/DejaVuSansCondensed.ttf"),
        ("dejavu sans condensed", 700, "truetype/dejavu/DejaVuSansCondensed-Bold.ttf"),
        ("DejaVu Serif Condensed Bold", 400, "truetype/dejavu/DejaVuSerifCondensed-Bold.ttf"),
        ("DejaVuSerif-Bold", 400, "truetype/dejavu/DejaVuSerif-Bold.ttf"),
        ("Inter Medium", 400, "opentype/inter/Inter-Medium.otf"),
    ] {
        assert_eq!(used(&mut ui, name, weight), used(&mut ui, &format!("/usr/share/fonts/{file}"), 400), "{name}");
        assert_ne!(used(&mut ui, name, weight).0, "Inter Variable", "{name}");
    }
}

/// Up to eight characters, spread over all those for which the face has ink.
fn sample(face: &ttf_parser::Face<'_>) -> Vec<char> {
    let mut codes = Vec::new();
    let tables = face.tables().cmap.into_iter().flat_map(|cmap| cmap.subtables).filter(|table| table.is_unicode());
    tables.for_each(|table| table.codepoints(|code| codes.extend(char::from_u32(code))));
    let has_ink = |&code: &char| {
        let glyph = face.glyph_index(code).filter(|glyph| glyph.0 > 0 && (code.is_alphanumeric() || code > '\u{2190}'));
        glyph.is_some_and(|glyph| {
            face.glyph_bounding_box(glyph).is_some() || face.glyph_raster_image(glyph, 99).is_some()
        })
    };
    codes.sort_unstable();
    codes.dedup();
    codes.chunks(codes.len().div_ceil(8).max(1)).filter_map(|part| part.iter().copied().find(has_ink)).collect()
}

/// Draws a sample of each face, white with a red outline on black, and returns how many faces there were.
fn draw_outlined(path: &Path) -> usize {
    let (bytes, mut ui) = (std::fs::read(path).unwrap(), Ui::new());
    ui.set_system_fonts(false);
    ui.set_screen_size(640, 160);
    ui.load_font(path).unwrap();
    let label = ui.add(ui.root(), Label::new("").with_font_size(32.0).with_color(Color::WHITE).with_padding(30.0));
    let root = ui.root();
    ui[root].set_background(Color::BLACK);
    let count = ttf_parser::fonts_in_collection(&bytes).unwrap_or(1);
    for face in (0..count).map(|index| ttf_parser::Face::parse(&bytes, index).unwrap()) {
        let name = |id| face.names().into_iter().filter(|name| name.name_id == id).find_map(|name| name.to_string());
        let (family, text) = (name(16).or_else(|| name(1)).unwrap(), String::from_iter(sample(&face)));
        ui[label].set_font(family.as_str());
        ui[label].set_text(&text);
        let glyphs = ui.text_lines(label).remove(0).glyphs;
        assert!(glyphs.iter().any(|glyph| glyph.id > 0 && glyph.font == family), "{path:?}: {text} gave {glyphs:?}");

        let [plain, outlined] = [0.0, 3.0].map(|width| {
            ui[label].set_outline(width, Color::RED);
            ui.snapshot().unwrap()
        });
        let points = (2..158).flat_map(|y| (2..638).map(move |x| (x, y)));
        let ink = Vec::from_iter(points.filter(|&(x, y)| plain.pixel(x, y).to_rgba()[1] > 128));
        let mut around = ink.iter().flat_map(|&(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        assert!(!ink.is_empty() && plain != outlined, "{path:?}: {text} has no outline");
        assert!(around.all(|(x, y)| outlined.pixel(x, y) != Color::BLACK), "{path:?}: {text} has a gap in its outline");
    }
    count as usize
}

/// `RIMLIGHT_TEST_FONTS` names another folder, as for the packages that are too large for CI.
#[test]
#[ignore = "needs Debian's Noto, Liberation and DejaVu fonts"]
fn every_noto_liberation_and_dejavu_font_draws_outlined_text() {
    let folder = std::env::var_os("RIMLIGHT_TEST_FONTS").map_or("/usr/share/fonts".into(), PathBuf::from);
    let files = Vec::from_iter(walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path()));
    for maker in ["Noto", "Liberation", "DejaVu"] {
        let is_font = |path: &&PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(maker))
                && path.extension().is_some_and(|end| ["ttf", "otf", "ttc"].iter().any(|known| end == *known))
        };
        let faces: usize = files.iter().filter(is_font).map(|path| draw_outlined(path)).sum();
        println!("{maker}: {faces} faces");
        assert!(faces >= 6, "{maker} is not installed");
    }
}
