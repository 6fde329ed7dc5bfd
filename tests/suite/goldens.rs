//! Each scene in `golden` must draw exactly the picture beside it.

use rimlight::testing::{Harness, Suite};
use rimlight::{Color, Extent, Label, Ui};

#[test]
fn every_scene_draws_its_golden() {
    Suite::new("golden").assert();
}

/// These are named `NAME.toml`, so that `rimlight test golden`, which lacks their fonts, passes over them.
#[test]
fn every_scene_that_needs_more_fonts_draws_its_golden() {
    let files = std::fs::read_dir("golden/fonts").unwrap().map(|entry| entry.unwrap().path());
    let scenes = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|extension| extension == "toml")));
    assert!(scenes.len() >= 8, "found only {scenes:?}");
    for scene in scenes {
        let mut ui = Ui::load(&scene).unwrap();
        ui.load_font_bytes("DejaVuSans.ttf", dejavu::sans::regular()).unwrap();
        ui.load_font_bytes("DejaVuSansMono.ttf", dejavu::sans_mono::regular()).unwrap();
        ui.load_font_bytes("NotoColorEmoji.ttf", damascene_fonts_emoji::NOTO_COLOR_EMOJI).unwrap();
        let size = ui.screen_size();
        Harness::new(ui, size.width, size.height).assert_golden(scene.with_extension("png"));
    }
}

#[test]
fn the_example_scenes_draw_their_goldens() {
    for (name, width, height) in [("hello", 400, 225), ("shadow-and-stroke", 600, 360)] {
        let ui = Ui::load(format!("examples/scenes/{name}.toml")).unwrap();
        Harness::new(ui, width, height).assert_golden(format!("golden/harness/example-{name}.png"));
    }
}

/// Draws each character that a colour font has, with `outline` around it.
fn specimen(name: &str, bytes: &'static [u8], count: usize, size: f32, outline: f32, height: u32) {
    let face = ttf_parser::Face::parse(bytes, 0).unwrap();
    let in_color = |glyph| face.is_color_glyph(glyph) || face.glyph_raster_image(glyph, 64).is_some();
    let text: String = ('!'..=char::MAX).filter(|&c| face.glyph_index(c).is_some_and(in_color)).take(count).collect();
    let mut ui = Ui::new();
    ui.load_font_bytes(name, bytes).unwrap();
    let label = Label::new(text).with_font(name).with_font_size(size).with_size(420.0, Extent::Auto).with_padding(10.0);
    ui.add(ui.root(), label.with_letter_spacing(2.0 + 2.0 * outline).with_outline(outline, Color::BLACK));
    Harness::new(ui, 420, height).assert_golden(format!("golden/harness/{name}.png"));
}

#[test]
fn every_kind_of_colour_glyph_draws_its_golden() {
    specimen("colr", font_test_data::COLRV0V1, usize::MAX, 22.0, 0.0, 290);
    specimen("colr-outlined", font_test_data::COLRV0V1, 24, 36.0, 2.0, 120);
    specimen("sbix", font_test_data::NOTO_HANDWRITING_SBIX, 8, 48.0, 2.0, 90);
}
