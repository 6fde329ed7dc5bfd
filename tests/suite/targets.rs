//! Drawing into the caller's own buffer.

use rimlight::{Color, Image, PixelFormat, PixelRect, Target, Ui};

const SCENE: &str = r##"
    background = "#10203080"
    design = { size = [20, 10], bar-color = "#0000ff" }
    children = [{ kind = "label", id = "a", text = "Hi", font-size = 8, color = "#ff8000", outline = { width = 1, color = "#0f08" } }]"##;

fn drawn(format: PixelFormat) -> Vec<[u8; 4]> {
    let mut pixels = vec![[9; 4]; 50 * 20];
    Ui::from_toml(SCENE).unwrap().draw(Target::new(pixels.as_flattened_mut(), 50, 20, format)).unwrap();
    pixels
}

#[test]
fn formats_differ_only_in_channel_order_and_alpha() {
    let rgba = drawn(PixelFormat::Rgba8888);
    assert_eq!([rgba[0], rgba[44]], [[0, 0, 255, 255], [8, 16, 24, 128]]);
    let converted = |convert: fn([u8; 4]) -> [u8; 4]| rgba.iter().copied().map(convert).collect::<Vec<_>>();
    assert_eq!(drawn(PixelFormat::Bgra8888), converted(|[r, g, b, a]| [b, g, r, a]));
    assert_eq!(drawn(PixelFormat::Rgbx8888), converted(|[r, g, b, _]| [r, g, b, 255]));
    assert_eq!(drawn(PixelFormat::Bgrx8888), converted(|[r, g, b, _]| [b, g, r, 255]));
}

#[test]
fn the_padding_of_a_stride_is_left_alone() {
    let mut bytes = vec![9; 207 * 19 + 200];
    Ui::from_toml(SCENE)
        .unwrap()
        .draw(Target::new(&mut bytes, 50, 20, PixelFormat::Rgba8888).with_stride(207))
        .unwrap();
    for (row, expected) in bytes.chunks(207).zip(drawn(PixelFormat::Rgba8888).chunks(50)) {
        assert_eq!(&row[..200], expected.as_flattened());
        assert!(row[200..].iter().all(|&byte| byte == 9));
    }
}

#[test]
fn a_target_that_cannot_hold_its_size_is_refused() {
    let (mut ui, mut bytes) = (Ui::new(), [0; 399]);
    let mut refusal = |width, stride| {
        ui.draw(Target::new(&mut bytes, width, 10, PixelFormat::Rgba8888).with_stride(stride)).unwrap_err().to_string()
    };
    assert!(refusal(10, 40).contains("takes 400 bytes, and the buffer has 399"));
    assert!(refusal(10, 39).contains("the stride is 39"));
    assert!(refusal(u32::MAX, usize::MAX).contains("at most 16384"));
    assert_eq!(ui.draw(Target::new(&mut [], 0, 10, PixelFormat::Rgba8888)).unwrap().damage(), []);
}

#[test]
fn a_partial_repaint_touches_only_the_damage_and_an_unknown_age_repaints_all() {
    let (mut ui, mut words) = (Ui::from_toml(SCENE).unwrap(), vec![0; 50 * 20]);
    ui.draw(Target::from_words(&mut words, 50, 20)).unwrap();
    words.fill(0x0012_3456);
    ui.apply(&r#"{"set": "a", "color": "red"}"#.parse().unwrap()).unwrap();
    ui.snapshot();
    let damage = ui.draw(Target::from_words(&mut words, 50, 20).with_age(1)).unwrap().damage().to_vec();
    assert!(damage.len() == 1 && damage[0].width() < 25);
    assert!(
        (0..).zip(&words).all(|(index, &word)| (word != 0x0012_3456) == damage[0].contains(index % 50, index / 50))
    );
    for age in [0, 4, 1000] {
        assert_eq!(
            ui.draw(Target::from_words(&mut words, 50, 20).with_age(age)).unwrap().damage(),
            [PixelRect::new(0, 0, 50, 20)]
        );
    }
}

#[test]
fn over_blends_all_ink_onto_the_callers_frame_every_time_and_spares_the_bars() {
    let game = Color::rgb(200, 30, 90);
    let mut reference = Ui::from_toml(SCENE).unwrap();
    let root = reference.root();
    reference[root].set_background(game);
    reference.set_bar_color(game);
    reference.set_screen_size(50, 20);

    let mut hud = Ui::from_toml(SCENE).unwrap();
    let root = hud.root();
    hud[root].set_background(None);
    for _ in 0..2 {
        let mut frame = vec![game.to_rgba(); 50 * 20];
        hud.draw(Target::new(frame.as_flattened_mut(), 50, 20, PixelFormat::Rgba8888).with_age(1).over()).unwrap();
        assert_eq!(Image::from_rgba(50, 20, frame.as_flattened()).unwrap(), reference.snapshot());
    }
}

#[test]
fn a_png_keeps_straight_alpha_and_reads_back_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let image = Ui::from_toml(SCENE).unwrap().snapshot();
    assert_eq!(image.pixel(19, 9), Color::rgba(0x10, 0x20, 0x30, 0x80));
    image.save_png(folder.path().join("out.png")).unwrap();
    assert_eq!(Image::load_png(folder.path().join("out.png")).unwrap(), image);
}
