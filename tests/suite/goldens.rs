//! Each scene in `golden` must draw exactly the picture beside it.

use rimlight::Ui;
use rimlight::testing::Harness;

fn check(scene: &str, golden: &str, size: Option<(u32, u32)>) {
    let mut ui = Ui::load(scene).unwrap_or_else(|error| panic!("{error}"));
    ui.load_font_bytes("DejaVuSans.ttf", dejavu::sans::regular()).unwrap();
    let (width, height) = size.unwrap_or((ui.screen_size().width, ui.screen_size().height));
    Harness::new(ui, width, height).assert_golden(format!("golden/{golden}.golden.png"));
}

#[test]
fn every_scene_draws_its_golden() {
    let files = std::fs::read_dir("golden").unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = files.filter_map(|file| Some(file.strip_suffix(".scene.toml")?.to_owned())).collect();
    assert!(!names.is_empty());
    names.iter().for_each(|name| check(&format!("golden/{name}.scene.toml"), name, None));
}

#[test]
fn the_example_scenes_draw_their_goldens() {
    check("examples/scenes/hello.toml", "example-hello", Some((400, 225)));
    check("examples/scenes/shadow-and-stroke.toml", "example-shadow-and-stroke", Some((600, 360)));
}
