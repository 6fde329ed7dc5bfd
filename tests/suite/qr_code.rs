//! The QR code: that its pixels are its modules at any scale, and what becomes of texts that it cannot show.

use qrcodegen::QrCodeEcc;
use rimlight::testing::Harness;
use rimlight::*;

use crate::common::{extent, pixels, rect, scene};

const URL: &str = "https://example.com/r/1042";

fn is_black(pixel: [u8; 4]) -> bool {
    pixel == [0, 0, 0, 255]
}

fn show(code: Node<QrCode>, side: u32) -> (Harness, Handle<QrCode>) {
    let mut app = scene("theme = 'dark'", side, side);
    let root = app.root();
    let code = app.add(root, code.with_size(side as f32, side as f32));
    (app, code)
}

/// Holds every pixel of the code and of four modules around it to `code`, and returns the pixels that a module takes.
#[track_caller]
fn assert_shows(picture: &Bitmap, code: &qrcodegen::QrCode) -> i32 {
    let [left, top, right, bottom] = extent(picture, is_black);
    let module = (right - left) / code.size();
    assert_eq!([right - left, bottom - top], [module * code.size(); 2]);
    let (quiet, mut seen) = (-4..code.size() + 4, 0);
    for (x, y, pixel) in pixels(picture) {
        let [column, row] = [x - left, y - top].map(|along| along.div_euclid(module));
        // The paper's corners are round.
        let is_corner = [column, row].iter().all(|along| !(-2..code.size() + 2).contains(along));
        if quiet.contains(&column) && quiet.contains(&row) {
            let expected = if code.get_module(column, row) { [0, 0, 0, 255] } else { [255; 4] };
            assert!(pixel == expected || is_corner, "{pixel:?} at {x}, {y}");
            seen += 1;
        }
    }
    assert_eq!(seen, (module * (code.size() + 8)).pow(2));
    module
}

#[test]
fn each_module_is_the_same_square_of_whole_pixels_at_any_design_scale() {
    let code = qrcodegen::QrCode::encode_text(URL, QrCodeEcc::Medium).unwrap();
    for (fit, width, height) in [
        ("show-all", 120, 120),
        ("show-all", 47, 90),
        ("show-all", 163, 171),
        ("show-all", 333, 301),
        ("exact-fit", 317, 149),
        ("exact-fit", 131, 290),
    ] {
        let it = format!("{{ kind = 'qr-code', text = '{URL}', position = [7.3, 9.6], size = [100.4, 100.4] }}");
        let design = format!("theme = 'dark'\ndesign = {{ size = [120, 120], fit = '{fit}', bar-color = 'gray' }}");
        let module = assert_shows(&scene(&format!("{design}\nchildren = [{it}]"), width, height).bitmap(), &code);
        assert_eq!(module, (100.4 * width.min(height) as f32 / 120.0) as i32 / (code.size() + 8), "{width}x{height}");
    }
}

#[test]
fn it_follows_its_text_its_level_and_its_quiet_zone_and_is_never_mirrored() {
    let (mut app, it) = show(QrCode::new("first").with_direction(Direction::Rtl), 150);
    app.frame();
    app[it].set_text(URL);
    for (level, ecc) in [(ErrorCorrection::Low, QrCodeEcc::Low), (ErrorCorrection::High, QrCodeEcc::High)] {
        app[it].set_error_correction(level);
        assert_shows(&app.bitmap(), &qrcodegen::QrCode::encode_text(URL, ecc).unwrap());
    }
    app[it].set_error_correction(ErrorCorrection::Medium);
    app[it].set_quiet_zone(0);
    assert_eq!(extent(&app.bitmap(), is_black), [0, 0, 150, 150]);
    assert_eq!((app.semantics(it).role, app.semantics(it).name.as_str(), app.deadline()), (Role::Image, URL, None));
}

#[test]
fn the_longest_texts_fit_at_any_level_and_one_more_character_gives_a_cross() {
    for (letter, count) in [("7", 7089), ("A", 4296), ("a", 2953), ("é", 1476)] {
        let (mut app, it) = show(QrCode::new(letter.repeat(count)).with_error_correction(ErrorCorrection::High), 185);
        assert_eq!(extent(&app.bitmap(), is_black), [4, 4, 181, 181], "{letter}");
        app[it].set_text(letter.repeat(count + 1));
        assert!(app[it].is_too_long() && app.semantics(it).invalid);
        let picture = app.bitmap();
        assert_eq!(
            [picture.pixel(92, 92), picture.pixel(92, 70), picture.pixel(9, 9)],
            [Color::BLACK, Color::WHITE, Color::WHITE]
        );
    }
}

#[test]
fn a_scene_is_told_that_a_text_is_too_long() {
    let error =
        Ui::from_toml(&format!("children = [{{ kind = 'qr-code', text = '{}' }}]", "a".repeat(3000))).unwrap_err();
    assert!(
        error.to_string().ends_with("in `text`: this is too long for a QR code: 3000 bytes, where 2953 fit"),
        "{error}"
    );
}

#[test]
fn no_text_leaves_the_paper_blank_and_too_little_room_keeps_the_code_inside() {
    let (mut app, it) = show(QrCode::new(""), 60);
    assert!(pixels(&app.bitmap()).all(|(x, _, pixel)| pixel == [255; 4] || !(10..50).contains(&x)));
    app[it].set_text(URL);
    let page = app.theme().color(ThemeColor::Background).to_rgba();
    app[it].set_size(20.0, 20.0);
    assert_eq!(extent(&app.bitmap(), |pixel| pixel != page), [0, 0, 20, 20]);
    app[it].set_size(0.0, 20.0);
    assert!(pixels(&app.bitmap()).all(|(.., pixel)| pixel == page));
}

#[test]
fn a_bound_code_grows_so_that_a_long_text_still_has_two_units_a_module() {
    let mut app = scene("data.link = 'a'\nchildren = [{ kind = 'qr-code', id = 'it', bind.text = 'link' }]", 300, 300);
    assert_eq!(rect(&mut app, "it").size(), Size::new(160.0, 160.0));
    let long = "a".repeat(700);
    app.step(&format!(r#"{{"data": {{"link": "{long}"}}}}"#));
    let code = qrcodegen::QrCode::encode_text(&long, QrCodeEcc::Medium).unwrap();
    app.step(r#"{"set": "root", "theme": "dark"}"#);
    assert_eq!(assert_shows(&app.bitmap(), &code), 2);
}
