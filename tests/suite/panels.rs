//! What e-paper shows: crisp text and lines, a panel's own inks, and each dither.

use std::collections::BTreeSet;
use std::ops::Range;

use rimlight::testing::Suite;
use rimlight::{Bitmap, Color, Dither, Image, Inks, Offscreen, PixelFormat, Strips, Target, Ui};

use crate::command::{folder, run};
use crate::common::{drawn, extent, pixels};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [255, 0, 0, 255];

fn panel(mut ui: Ui, format: PixelFormat) -> Offscreen {
    ui.set_system_fonts(false);
    Offscreen::new(ui).with_format(format)
}

fn shown(toml: &str, [width, height]: [u32; 2], format: PixelFormat) -> Bitmap {
    let mut ui = Ui::from_toml(toml).unwrap();
    ui.load_font_bytes("DejaVuSans.ttf", dejavu::sans::regular()).unwrap();
    ui.set_screen_size(width, height);
    panel(ui, format).bitmap().unwrap()
}

fn label(keys: &str, size: [u32; 2]) -> Bitmap {
    shown(&format!(r#"children = [{{ kind = "label", position = [3, 3], {keys} }}]"#), size, PixelFormat::Mono1)
}

/// The groups of pixels of a colour that touch, by a side or a corner.
fn blots(image: &Bitmap, color: [u8; 4]) -> Vec<Vec<[i32; 2]>> {
    let mut left = BTreeSet::from_iter(pixels(image).filter(|pixel| pixel.2 == color).map(|(x, y, _)| [x, y]));
    Vec::from_iter(std::iter::from_fn(|| {
        let (mut blot, mut next) = (vec![left.pop_first()?], 0);
        while let Some(&[x, y]) = blot.get(next) {
            blot.extend((0..9).filter_map(|near| left.take(&[x + near % 3 - 1, y + near / 3 - 1])));
            next += 1;
        }
        Some(blot)
    }))
}

#[test]
fn the_specimen_draws_its_goldens() {
    for format in [PixelFormat::Mono1, PixelFormat::Inks2, PixelFormat::Gray4] {
        Suite::new("golden/panels").with_format(format).assert();
    }
}

#[test]
fn stems_are_solid_and_all_alike_in_any_weight_and_colour() {
    for keys in ["font-weight = 400", "font-weight = 100", "font-weight = 700", r##"color = "#ccc""##] {
        for size in [9.0, 11.5, 14.0, 20.0] {
            let image = label(&format!(r#"text = "lllllll", font-size = {size}, {keys}"#), [60, 32]);
            let ([_, top, _, bottom], stems) = (extent(&image, |pixel| pixel == BLACK), blots(&image, BLACK));
            assert!(stems.len() == 7 && f64::from(bottom - top) > 0.7 * size, "{keys} at {size}");
            for stem in &stems {
                let columns = BTreeSet::from_iter(stem.iter().map(|[x, _]| x)).len();
                assert_eq!([stem.len(), columns * (bottom - top) as usize], [stems[0].len(); 2], "{keys} at {size}");
            }
        }
    }
}

#[test]
fn no_small_letter_or_digit_falls_apart() {
    let text = "abcdefghklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    for (size, weight) in (9..=14).map(|size| (size, 400)).chain([(10, 700), (14, 100)]) {
        let keys = format!(r#"text = "{text}", letter-spacing = 3, font-size = {size}, font-weight = {weight}"#);
        assert_eq!(blots(&label(&keys, [760, 24]), BLACK).len(), text.len(), "{weight} at {size}");
    }
}

#[test]
fn an_i_keeps_its_dot_wherever_its_line_lies() {
    for size in 8..=13 {
        let keys = format!(r#"text = "i\ni\ni\ni", font-size = {size}, line-height = {}"#, 16.25 / f64::from(size));
        assert_eq!(blots(&label(&keys, [12, 72]), BLACK).len(), 8, "at {size}");
    }
}

#[test]
fn letters_that_join_stay_joined() {
    for size in 11..=16 {
        let image = label(&format!(r#"text = "سلـمسلمسلم", font = "DejaVu Sans", font-size = {size}"#), [120, 28]);
        assert_eq!(blots(&image, BLACK).len(), 1, "at {size}");
    }
}

#[test]
fn a_rule_is_a_whole_line_at_every_y_in_both_themes_and_where_it_crosses_another() {
    for (theme, ink) in [("light", BLACK), ("dark", WHITE)] {
        for y in 8..16 {
            let toml = format!(
                r#"theme = "{theme}"
                children = [
                    {{ kind = "box", position = [0, {y}], size = [64, 1], background = "var(--border)" }},
                    {{ kind = "box", position = [{y}, 0], size = [2, 24], background = "var(--border)" }},
                ]"#
            );
            let image = shown(&toml, [64, 24], PixelFormat::Mono1);
            let mut rules = pixels(&image).filter(|&(x, row, _)| row == y || (y..y + 2).contains(&x));
            assert!(rules.all(|(.., pixel)| pixel == ink), "{theme} at {y}");
        }
    }
}

#[test]
fn pale_borders_and_hairlines_are_unbroken() {
    let border = r#"kind = "box", size = [40, 30], border = { width = 1, color = "var(--border)" }"#;
    let ring = r##"kind = "canvas", size = [40, 40], shapes = { path = "M2 20a17 15 0 1 0 34 0a17 15 0 1 0-34 0", stroke = { width = 0.3, color = "#aaa" } }"##;
    for node in [border, &format!("{border}, radius = 9"), &format!("{border}, radius = 5, rotation = 17"), ring] {
        let image = shown(&format!("children = [{{ position = [15, 8], {node} }}]"), [70, 60], PixelFormat::Mono1);
        let lines = blots(&image, BLACK);
        assert!(lines.len() == 1 && (85..170).contains(&lines[0].len()), "{node}: {lines:?}");
    }
}

#[test]
fn all_but_text_and_lines_has_the_ordered_dither() {
    let toml = r##"background = "linear-gradient(70deg, navy, gold)"
    children = [
        { kind = "box", position = [4, 4], size = [30, 20], radius = 2, background = "#ccc", box-shadow = { blur = 5 } },
        { kind = "box", position = [40, 4], size = [20, 20], radius = 8, background = "gray", border = { width = 1, color = "transparent" } },
        { kind = "canvas", position = [0, 25], size = [60, 30], shapes = { path = "M2 2L50 9L9 25Z", fill = "teal" } },
        { kind = "image", position = [30, 40], size = [30, 20], source = "examples/room-sign/lighthouse.jpg" },
    ]"##;
    let smooth = shown(toml, [64, 64], PixelFormat::Rgba8888);
    for format in [PixelFormat::Mono1, PixelFormat::Gray4, PixelFormat::Inks4] {
        assert!(shown(toml, [64, 64], format) == smooth.preview(format), "{format}");
    }
}

#[test]
fn the_last_few_pixels_of_a_wide_shape_are_no_line() {
    let toml =
        r##"children = [{ kind = "canvas", size = [520, 10], shapes = { path = "M0 0H514V9H0Z", fill = "#ccc" } }]"##;
    let smooth = shown(toml, [520, 10], PixelFormat::Rgba8888);
    assert!(shown(toml, [520, 10], PixelFormat::Mono1) == smooth.preview(PixelFormat::Mono1));
}

fn nodes(nodes: &str, size: [u32; 2], format: PixelFormat) -> Bitmap {
    shown(&format!("children = [{nodes}]"), size, format)
}

/// The percentage of the pixels in some columns and rows that have a colour.
fn share(image: &Bitmap, columns: Range<i32>, rows: Range<i32>, color: [u8; 4]) -> usize {
    let own = pixels(image).filter(|(x, y, pixel)| columns.contains(x) && rows.contains(y) && *pixel == color);
    100 * own.count() / (columns.len() * rows.len())
}

#[test]
fn a_thin_bar_shows_its_value() {
    for (theme, color, format, ink) in [
        ("light", "var(--accent)", PixelFormat::Mono1, BLACK),
        ("dark", "var(--accent)", PixelFormat::Mono1, WHITE),
        ("light", "#c00", PixelFormat::Inks2, RED),
    ] {
        for height in 1..=3 {
            let toml = format!(
                r#"theme = "{theme}"
                children = [{{ kind = "progress-bar", position = [0, 1], size = [100, {height}], value = 0.3, color = "{color}" }}]"#
            );
            let image = shown(&toml, [100, 5], format);
            assert_eq!(share(&image, 0..30, 1..1 + height, ink), 100, "{theme} {color} {height}");
            assert!(share(&image, 30..100, 1..1 + height, ink) <= 50, "{theme} {color} {height}");
        }
    }
}

#[test]
fn the_thin_track_of_a_slider_a_gauge_or_a_spinner_is_dithered() {
    for keys in [
        r#"kind = "slider", font-size = 6, size = [60, 10]"#,
        r#"kind = "gauge", size = [50, 50], needle = false"#,
        r#"kind = "spinner", size = [20, 20]"#,
    ] {
        let inked = |track: &str| {
            let image = nodes(&format!("{{ {keys}, {track} }}").replace(",  }", " }"), [60, 50], PixelFormat::Mono1);
            pixels(&image).filter(|pixel| pixel.2 == BLACK).count()
        };
        let [none, usual, black] = ["parts.track.opacity = 0", "", r#"parts.track.background = "black""#].map(inked);
        assert!(usual > none && 2 * (usual - none) < black - none, "{keys}: {none}, {usual}, {black}");
    }
}

#[test]
fn a_line_over_another_has_its_own_ink_unless_that_is_the_ground_s() {
    for (under, over, ink) in [("#ddd", "#c00", RED), ("#c00", "#222", BLACK), ("#c00", "#ddd", RED)] {
        let rule = |color| format!(r#"{{ kind = "box", position = [0, 1], size = [16, 2], background = "{color}" }}"#);
        let image = nodes(&[under, over].map(rule).join(","), [16, 4], PixelFormat::Inks2);
        assert_eq!(share(&image, 0..16, 1..3, ink), 100, "{over} on {under}");
    }
}

fn canvas(shape: &str, [width, height]: [u32; 2]) -> Bitmap {
    let node = format!(r#"{{ kind = "canvas", size = [{width}, {height}], shapes = {{ {shape} }} }}"#);
    nodes(&node, [width, height], PixelFormat::Mono1)
}

#[test]
fn a_thin_stroke_is_solid_however_it_crosses_or_crowds_itself() {
    let star = r#"path = "M2 2L62 52M62 2L2 52M32 2V52M2 27H62""#;
    let [pale, black] = ["#ccc", "black"]
        .map(|color| canvas(&format!(r#"{star}, stroke = {{ width = 2, color = "{color}" }}"#), [64, 54]));
    assert!(pale == black && blots(&pale, BLACK).len() == 1);

    let values = Vec::from_iter((0..600).map(|at| if (50..90).contains(&at) { at % 2 * 9 } else { 5 }));
    let [pale, black] = ["#9cf", "black"].map(|color| {
        let series = format!(r#"series = [{{ color = "{color}", values = {values:?} }}]"#);
        nodes(&format!(r#"{{ kind = "chart", size = [600, 70], {series} }}"#), [600, 70], PixelFormat::Mono1)
    });
    assert!(pale == black);
}

#[test]
fn a_filled_path_keeps_both_its_lines_and_the_tone_of_its_wide_parts() {
    let image = canvas(r##"path = "M0 20H600V21H0z M0 4h32v32H0z", fill = "#ddd""##, [600, 40]);
    assert_eq!(share(&image, 34..600, 20..21, BLACK), 100);
    assert!((10..17).contains(&share(&image, 0..32, 4..36, BLACK)));
}

#[test]
fn a_straight_stroke_has_its_width_from_end_to_end_wherever_it_lies() {
    for (width, eighths) in (1..=3).flat_map(|width| (0..8).map(move |eighths| (width, eighths))) {
        let at = 4.0 + f64::from(eighths) / 8.0;
        for path in [format!("M2 {at}H22"), format!("M{at} 2V22")] {
            let image =
                canvas(&format!(r##"path = "{path}", stroke = {{ width = {width}, color = "#ccc" }}"##), [24, 24]);
            let [left, top, right, bottom] = extent(&image, |pixel| pixel == BLACK);
            let areas = [blots(&image, BLACK)[0].len(), ((right - left) * (bottom - top)) as usize];
            assert_eq!(areas, [20 * width; 2], "{path} of width {width}");
        }
    }
}

#[test]
fn a_rule_with_round_ends_or_a_gradient_is_whole() {
    for keys in
        [r##"background = "#ddd", radius = 1"##, r#"background = "linear-gradient(90deg, #ccc, #ddd)", radius = 1"#]
    {
        for (y, height) in [(0, 1), (1, 1), (0, 2), (1, 3)] {
            let node = format!(r#"{{ kind = "box", position = [0, {y}], size = [60, {height}], {keys} }}"#);
            assert_eq!(share(&nodes(&node, [60, 4], PixelFormat::Mono1), 0..60, y..y + height, BLACK), 100, "{node}");
        }
    }
}

#[test]
fn a_stroke_takes_the_nearest_ink_that_stands_out() {
    for (color, ground, ink) in [
        ("var(--danger)", "white", RED),
        ("var(--muted)", "white", BLACK),
        ("#ddd", "white", BLACK),
        ("#444", "black", WHITE),
        ("pink", "red", WHITE),
        ("#b00", "red", BLACK),
        ("yellow", "white", BLACK),
        ("#f99", "white", RED),
    ] {
        let toml = format!(
            r#"background = "{ground}"
            children = [{{ kind = "label", spans = [{{ text = "l", color = "{color}" }}, " "], font-size = 14 }}]"#
        );
        let image = shown(&toml, [8, 20], PixelFormat::Inks2);
        let ground = image.pixel(7, 0).to_rgba();
        let stem = Vec::from_iter(pixels(&image).map(|(.., pixel)| pixel).filter(|&pixel| pixel != ground));
        assert!(stem.len() >= 10 && stem.iter().all(|&pixel| pixel == ink), "{color}: {stem:?}");
    }
}

#[test]
fn a_mixture_of_inks_has_the_mean_of_its_colour_and_a_grey_has_no_red() {
    for color in [[255, 128, 128], [128, 0, 0], [200, 100, 100], [90, 90, 90], [255, 0, 0]] {
        let image = drawn(8, 8, |_, _| Color::rgb(color[0], color[1], color[2])).preview(PixelFormat::Inks2);
        for (channel, wanted) in color.into_iter().enumerate() {
            let mean = pixels(&image).map(|(.., pixel)| u32::from(pixel[channel])).sum::<u32>() / 64;
            assert!(mean.abs_diff(wanted.into()) <= 8, "{color:?} has {mean} in channel {channel}");
        }
        assert_eq!(pixels(&image).any(|(.., pixel)| pixel == RED), color[0] > color[1], "{color:?}");
    }
}

#[test]
fn inks_are_written_by_their_numbers_and_new_ones_repaint_all() {
    let boxes = ["red", "black", "white", "red", "white"]
        .map(|color| format!(r#"{{ kind = "box", size = [4, 4], background = "{color}" }}"#));
    let mut ui =
        Ui::from_toml(&format!(r#"children = [{{ kind = "row", children = [{}] }}]"#, boxes.join(","))).unwrap();
    let bytes = |ui: &mut Ui, format: PixelFormat| {
        let mut bytes = vec![0; format.frame_bytes(20, 1)];
        ui.draw(Target::new(&mut bytes, 20, 1, format).with_age(1)).unwrap();
        bytes
    };
    assert_eq!(bytes(&mut ui, PixelFormat::Inks2), [0xaa, 0x00, 0x55, 0xaa, 0x55]);
    assert_eq!(bytes(&mut ui, PixelFormat::Inks2Planes), [0x00, 0xf0, 0xf0, 0xf0, 0x0f, 0x00]);
    assert_eq!(bytes(&mut ui, PixelFormat::Inks4)[..6], [0x22, 0x22, 0x00, 0x00, 0x11, 0x11]);
    ui.apply(&r#"{"set": "root", "inks": ["white", "black", "white", "yellow", "blue", "red"]}"#.parse().unwrap())
        .unwrap();
    assert!(ui.update());
    assert_eq!(bytes(&mut ui, PixelFormat::Inks4)[..6], [0x55, 0x55, 0x11, 0x11, 0x00, 0x00]);

    let refusal = ui.draw_strips(Strips::new(20, 1, PixelFormat::Inks2), |_| {}).unwrap_err().to_string();
    assert!(refusal.ends_with("`inks2` has numbers for 4 inks, and `inks` lists 6"), "{refusal}");
    assert!(ui.draw_strips(Strips::new(20, 1, PixelFormat::Inks2).with_live(true), |_| {}).is_ok());
}

#[test]
fn inks_that_no_panel_has_are_refused() {
    let refusal = |inks: &str| Ui::from_toml(&format!("inks = {inks}")).unwrap_err().to_string();
    assert!(refusal(r#"["black"]"#).contains("from 2 to 16 inks"));
    assert!(refusal(r##"["black", "#f008"]"##).contains("an ink must be opaque, and #ff000088 is not"));
    assert!(Inks::new(std::iter::repeat(Color::RED)).is_err());
    let mut blind = Ui::from_toml(r#"inks = ["black", "black"]"#).unwrap();
    let refusal = blind.draw_strips(Strips::new(8, 1, PixelFormat::Inks2), |_| {}).unwrap_err().to_string();
    assert!(refusal.contains("`inks` lists only one colour"), "{refusal}");
}

fn picture(source: &Bitmap, dither: Dither, format: PixelFormat) -> Bitmap {
    let mut ui = Ui::new();
    ui.set_screen_size(source.size().width, source.size().height);
    ui.add(ui.root(), Image::new(source.clone()).with_dither(dither));
    panel(ui, format).bitmap().unwrap()
}

#[test]
fn diffusion_keeps_the_tones_that_fall_between_the_ordered_dither_s_and_does_nothing_in_full_colour() {
    let mean = |image: &Bitmap| pixels(image).map(|(.., pixel)| f64::from(pixel[1])).sum::<f64>() / (96.0 * 96.0);
    let flat = drawn(96, 96, |_, _| Color::rgb(130, 130, 130));
    assert!((mean(&picture(&flat, Dither::Ordered, PixelFormat::Mono1)) - 130.0).abs() > 1.0);
    for format in [PixelFormat::Mono1, PixelFormat::Inks2, PixelFormat::Gray4, PixelFormat::Rgb565] {
        let diffused = picture(&flat, Dither::Diffusion, format);
        assert!((mean(&diffused) - 130.0).abs() < 0.5 && diffused.preview(format) == diffused, "{format}");
        assert!(diffused != flat.preview(format), "{format}");
    }
    assert!(picture(&flat, Dither::Diffusion, PixelFormat::Rgb888) == flat);
}

#[test]
fn a_colour_that_no_ink_comes_near_stains_nothing_beside_it() {
    let flag = drawn(64, 32, |x, _| if x < 32 { Color::rgb(0, 255, 255) } else { Color::RED });
    let image = picture(&flag, Dither::Diffusion, PixelFormat::Inks2);
    assert!(pixels(&image).all(|(x, _, pixel)| (30..36).contains(&x) || (pixel == RED) == (x >= 32)));
}

#[test]
fn with_no_dither_each_pixel_takes_the_nearest_ink() {
    let ramp = drawn(256, 2, |x, _| Color::rgb(x as u8, x as u8, x as u8));
    let image = picture(&ramp, Dither::None, PixelFormat::Mono1);
    assert!(pixels(&image).all(|(x, _, pixel)| pixel == if x < 128 { BLACK } else { WHITE }));
}

#[test]
fn a_bitmap_fails_for_as_long_as_its_frame_does() {
    let mut screen = panel(Ui::new(), PixelFormat::Inks2);
    screen.ui_mut().set_screen_size(4, 4);
    screen.ui_mut().set_inks(Inks::new([Color::WHITE; 5]).unwrap());
    assert!(screen.draw().is_err() && screen.bitmap().is_err());
    screen.ui_mut().set_inks(Inks::default());
    assert_eq!(screen.bitmap().unwrap().pixel(3, 3), Color::WHITE);
}

#[test]
fn every_format_parses_from_its_name() {
    assert!(PixelFormat::ALL.iter().all(|format| format.to_string().parse::<PixelFormat>().unwrap() == *format));
    assert!("mono".parse::<PixelFormat>().unwrap_err().to_string().ends_with("did you mean `mono1`?"));
}

#[test]
fn the_command_writes_a_panel_s_bytes() {
    let scene = r#"children = [{ kind = "box", position = [0, 0], size = [4, 4], background = "red" }]"#;
    let folder = folder(&[("dot.toml", scene)]);
    let raw = |flags: &str| {
        let outcome = run(&folder, &format!("render dot.toml --size 10x5 --raw -o out.bin {flags}"));
        assert_eq!(outcome, (0, String::new(), String::new()));
        std::fs::read(folder.path().join("out.bin")).unwrap()
    };
    let [white, red] = [[0xf8; 10], [0; 10]].map(|rest| rest[4..].to_vec());
    assert_eq!(raw("--format inks2-planes --rotate 90"), [vec![0x80; 4], white, vec![0x78; 4], red].concat());
    assert_eq!(raw("--format bgr888")[9..15], [255, 0, 0, 255, 255, 255]);
    // A second name of the old file stands for a reader that has it open.
    std::fs::hard_link(folder.path().join("out.bin"), folder.path().join("old.bin")).unwrap();
    assert_eq!((raw("--format rgb565").len(), std::fs::read(folder.path().join("old.bin")).unwrap().len()), (100, 150));
    assert!(run(&folder, "render dot.toml --raw -o out.bin").2.contains("--format"));
    let (status, _, complaint) = run(&folder, "render dot.toml --format mono1 --raw -o -");
    assert!(status == 1 && complaint.contains("standard output") && !folder.path().join("-").exists(), "{complaint}");
    let (status, _, complaint) = run(&folder, "render dot.toml --format mono1 --raw -o nowhere/out.bin");
    assert!(status == 1 && complaint.contains("nowhere/out.bin: cannot write the bytes"), "{complaint}");
}
