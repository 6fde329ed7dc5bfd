//! Drawing into the caller's own buffer.

use rimlight::{
    Bitmap, Color, Offscreen, PixelFormat, PixelPoint, PixelRect, PixelSize, Rotation, Strip, Strips, Target, Ui,
};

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
    ui.snapshot().unwrap();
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
        hud.draw(Target::new(frame.as_flattened_mut(), 50, 20, PixelFormat::Rgba8888).with_age(1).with_over(true))
            .unwrap();
        assert_eq!(Bitmap::from_rgba(50, 20, frame.as_flattened()).unwrap(), reference.snapshot().unwrap());
    }
}

#[test]
fn a_png_keeps_straight_alpha_and_reads_back_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let image = Ui::from_toml(SCENE).unwrap().snapshot().unwrap();
    assert_eq!(image.pixel(19, 9), Color::rgba(0x10, 0x20, 0x30, 0x80));
    image.save_png(folder.path().join("out.png")).unwrap();
    assert_eq!(Bitmap::load_png(folder.path().join("out.png")).unwrap(), image);
}

pub const ROTATIONS: [Rotation; 4] = [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters];

fn every_format_and_rotation() -> impl Iterator<Item = (PixelFormat, Rotation)> {
    PixelFormat::ALL.iter().flat_map(|&format| ROTATIONS.map(|rotation| (format, rotation)))
}

/// What a panel shows of pixel `x` of a row. In a second plane, the same row is `plane` bytes further on.
fn unpack(row: &[u8], x: usize, format: PixelFormat, plane: usize) -> Color {
    let level = |row: &[u8], bits: usize| usize::from(row[x * bits / 8] << (x * bits % 8) >> (8 - bits));
    let (inks, gray) = ([Color::BLACK, Color::WHITE, Color::RED, Color::GREEN], |gray| Color::rgb(gray, gray, gray));
    let from_565 = |word: u16| {
        let [red, green, blue] = [word >> 11, word >> 5 & 63, word & 31].map(|level| level as u8);
        Color::rgb(red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2)
    };
    match format {
        PixelFormat::Bgrx8888 | PixelFormat::Bgra8888 => Color::rgb(row[4 * x + 2], row[4 * x + 1], row[4 * x]),
        PixelFormat::Rgbx8888 | PixelFormat::Rgba8888 => Color::rgb(row[4 * x], row[4 * x + 1], row[4 * x + 2]),
        PixelFormat::Rgb565 => from_565(u16::from_le_bytes([row[2 * x], row[2 * x + 1]])),
        PixelFormat::Rgb565Be => from_565(u16::from_be_bytes([row[2 * x], row[2 * x + 1]])),
        PixelFormat::Bgr565 => {
            let [blue, green, red, _] = unpack(row, x, PixelFormat::Rgb565, plane).to_rgba();
            Color::rgb(red, green, blue)
        }
        PixelFormat::Rgb888 => Color::rgb(row[3 * x], row[3 * x + 1], row[3 * x + 2]),
        PixelFormat::Bgr888 => Color::rgb(row[3 * x + 2], row[3 * x + 1], row[3 * x]),
        PixelFormat::Gray8 => gray(row[x]),
        PixelFormat::Gray4 => gray(level(row, 4) as u8 * 17),
        PixelFormat::Mono1 => inks[level(row, 1)],
        PixelFormat::Inks2 => inks[level(row, 2)],
        PixelFormat::Inks2Planes => inks[level(row, 1) + 2 * level(&row[plane..], 1)],
        PixelFormat::Inks4 => inks[level(row, 4) & 3],
        _ => panic!("{format} is new"),
    }
}

const SIGN: &str = r#"background = "linear-gradient(70deg, navy, gold)"
    children = [{ kind = "label", id = "a", text = "Hi", color = "red", position = [0, 0] }]"#;

#[test]
fn every_format_at_every_rotation_shows_its_preview_as_padded_buffers_take_turns() {
    for (format, rotation) in every_format_and_rotation() {
        let (mut ui, size, stride) = (Ui::from_toml(SIGN).unwrap(), PixelSize::new(53, 37), format.row_bytes(53) + 3);
        let rows = format.frame_bytes(53, 37) / format.row_bytes(53);
        let (mut buffers, label) = ([vec![9; stride * rows], vec![9; stride * rows]], ui.find_node("a").unwrap());
        let mut preview = Offscreen::new(Ui::from_toml(SIGN).unwrap()).with_format(format);
        for frame in 0..6 {
            ui[label].set_position(3.0 * frame as f32, 2.0 * frame as f32);
            let (bytes, age) = (&mut buffers[frame % 2], if frame < 2 { 0 } else { 2 });
            let before = bytes.clone();
            let target = Target::new(bytes, 53, 37, format).with_stride(stride).with_rotation(rotation).with_age(age);
            let damage = ui.draw(target.with_write_only(true)).unwrap().damage().to_vec();
            assert!(frame < 2 || damage.iter().map(|rect| rect.area()).sum::<u64>() < 53 * 37 / 3);
            let (twin, screen) = (preview.ui_mut(), ui.screen_size());
            twin.set_screen_size(screen.width, screen.height);
            let twin_label = twin.find_node("a").unwrap();
            twin[twin_label].set_position(3.0 * frame as f32, 2.0 * frame as f32);
            preview.draw().unwrap();
            let (expected, smooth) = (preview.bitmap().unwrap(), ui.snapshot().unwrap().preview(format));
            assert!(expected == smooth || format == PixelFormat::Mono1 || format.name().starts_with("inks"));
            for (x, y) in (0..37).flat_map(|y| (0..53).map(move |x| (x, y))) {
                let at = rotation.to_screen(PixelPoint::new(x as f32 + 0.5, y as f32 + 0.5), size);
                let [was, is] = [&before, bytes].map(|bytes| unpack(&bytes[y * stride..], x, format, stride * 37));
                assert_eq!(is, expected.pixel(at.x as u32, at.y as u32), "{format:?} {rotation:?} ({x}, {y})");
                assert!(was == is || damage.iter().any(|rect| rect.contains(x as i32, y as i32)));
            }
            assert!(bytes.chunks(stride).all(|row| row.ends_with(&[9; 3])));
        }
    }
    assert_eq!(
        Rotation::Quarter.to_screen(PixelPoint::new(53.0, 0.0), PixelSize::new(53, 37)),
        PixelPoint::new(0.0, 0.0)
    );
}

/// Does with a strip as a panel of this height does, whose memory is `bytes`.
pub fn receive(strip: Strip<'_>, format: PixelFormat, [width, height]: [u32; 2], bytes: &mut [u8]) {
    let (rect, stride) = (strip.rect(), format.row_bytes(width));
    assert!(
        rect.height() <= Strip::MOST_ROWS && strip.bytes().len() == format.frame_bytes(rect.width(), rect.height())
    );
    for (index, row) in (0..).zip(strip.bytes().chunks(format.row_bytes(rect.width()))) {
        let y = index / rect.height() * height + rect.y() as u32 + index % rect.height();
        bytes[y as usize * stride + format.row_bytes(rect.x() as u32)..][..row.len()].copy_from_slice(row);
    }
}

#[test]
fn strips_have_the_bytes_of_a_buffer_and_a_whole_frame_s_come_from_the_top_down() {
    for (format, rotation) in every_format_and_rotation() {
        let [mut ui, mut twin] = [SIGN; 2].map(|toml| Ui::from_toml(toml).unwrap());
        let [mut sent, mut expected] = [0; 2].map(|_| vec![0; format.frame_bytes(75, 43)]);
        for frame in 0..3 {
            let step = format!(r#"{{"set": "a", "position": [{}, {}]}}"#, 11 * frame, 13 * frame).parse().unwrap();
            ui.apply(&step).and(twin.apply(&step)).unwrap();
            let (panel, mut rects) = (Strips::new(75, 43, format).with_rotation(rotation).with_age(1), Vec::new());
            let take = |strip: Strip<'_>| {
                receive(strip, format, [75, 43], &mut sent);
                rects.push(strip.rect());
            };
            let area = |rects: &[PixelRect]| rects.iter().map(|rect| rect.area()).sum::<u64>();
            assert_eq!(area(ui.draw_strips(panel, take).unwrap().damage()), area(&rects));
            twin.draw(Target::new(&mut expected, 75, 43, format).with_rotation(rotation)).unwrap();
            assert!(sent == expected, "{format} {rotation:?}, frame {frame}");
            match frame {
                0 => assert_eq!(rects, [PixelRect::new(0, 0, 75, 32), PixelRect::new(0, 32, 75, 11)]),
                _ => assert!(area(&rects) < 75 * 43 / 2),
            }
        }
        ui.draw_strips(Strips::new(75, 43, format).with_rotation(rotation).with_age(1), |_| panic!("nothing changed"))
            .unwrap();
    }
    let refusal = Ui::new().draw_strips(Strips::new(20_000, 1, PixelFormat::Mono1), |_| {}).unwrap_err().to_string();
    assert!(refusal.contains("at most 16384"), "{refusal}");
}

#[test]
fn a_dither_keeps_the_mean_and_leaves_what_the_panel_can_show_flat() {
    for (format, tolerance) in [(PixelFormat::Rgb565, 0.2), (PixelFormat::Gray4, 0.3), (PixelFormat::Mono1, 2.1)] {
        for gray in 0..=255 {
            let shown = Bitmap::from_rgba(8, 8, [[gray, gray, gray, 255]; 64].as_flattened()).unwrap().preview(format);
            let reds = Vec::from_iter(shown.as_rgba().iter().step_by(4).map(|&red| f64::from(red)));
            assert!((reds.iter().sum::<f64>() / 64.0 - f64::from(gray)).abs() <= tolerance, "{format:?} {gray}");
            assert!(!reds.contains(&gray.into()) || reds == [f64::from(gray); 64]);
        }
    }
}

#[test]
fn a_packed_or_turned_target_cannot_be_drawn_over() {
    let message =
        Ui::new().draw(Target::new(&mut [0; 8], 2, 2, PixelFormat::Rgb565).with_over(true)).unwrap_err().to_string();
    assert!(
        message.ends_with("only an upright buffer of four bytes a pixel that can be read can be drawn over"),
        "{message}"
    );
}

#[test]
fn a_snapshot_for_a_panel_has_what_a_frame_would_and_counts_as_none() {
    for &format in PixelFormat::ALL {
        let mut screen = Offscreen::new(Ui::from_toml(SCENE).unwrap()).with_format(format);
        let shown = screen.bitmap().unwrap();
        assert!(screen.ui_mut().snapshot_as(format).unwrap() == shown, "{format}");

        let mut bytes = vec![0; format.frame_bytes(10, 20)];
        let target = Target::new(&mut bytes, 10, 20, format).with_rotation(Rotation::Quarter);
        Ui::from_toml(SCENE).unwrap().draw(target).unwrap();
        assert_eq!(screen.ui_mut().snapshot_bytes(format, Rotation::Quarter).unwrap(), bytes, "{format}");
        assert!(screen.draw().unwrap().damage().is_empty(), "{format}");
    }
}
