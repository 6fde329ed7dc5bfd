//! Pictures: their files, their fits, their filtering and their variants.

use std::sync::Mutex;

use jpeg_encoder::ColorType;
use proptest::prelude::*;
use rimlight::testing::Harness;
use rimlight::{Bitmap, Color, ErrorKind, Extent, Gradient, Image, ImageFit, ImageSource, Node, Panel, Size, Ui};

use crate::common::{drawn, extent, noise, pixels, seeded};

const FITS: [ImageFit; 4] = [ImageFit::Contain, ImageFit::Cover, ImageFit::Fill, ImageFit::NineSlice];

fn plain(side: u32, color: Color) -> Bitmap {
    drawn(side, side, |_, _| color)
}

/// The colour of one of a nine-slice's pieces.
fn piece(column: u32, row: u32) -> Color {
    Color::rgb(column as u8 * 120, row as u8 * 120, 200)
}

/// Nine flat pieces of 4 by 4, as a bitmap and as an SVG.
fn nine_colours() -> [ImageSource; 2] {
    let rect = |i: u32| {
        let ([red, green, blue, _], x, y) = (piece(i % 3, i / 3).to_rgba(), i % 3 * 4, i / 3 * 4);
        format!("<rect x='{x}' y='{y}' width='4' height='4' fill='rgb({red},{green},{blue})'/>")
    };
    [drawn(12, 12, |x, y| piece(x / 4, y / 4)).into(), svg(12, 12, &(0..9).map(rect).collect::<String>())]
}

fn svg_text(width: u32, height: u32, body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>{body}</svg>")
}

fn svg(width: u32, height: u32, body: &str) -> ImageSource {
    ImageSource::from_bytes(svg_text(width, height, body).as_bytes()).unwrap()
}

fn jpeg(image: &Bitmap, progressive: bool, orientation: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 100);
    encoder.set_progressive(progressive);
    let exif = [b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(), &[orientation], &[0; 6]];
    encoder.add_app_segment(1, &exif.concat()).unwrap();
    encoder.encode(image.as_rgba(), image.size().width as u16, image.size().height as u16, ColorType::Rgba).unwrap();
    bytes
}

fn stage(background: Color, scale: f32, width: u32, height: u32) -> Harness {
    let mut ui = Ui::new();
    let root = ui.root();
    ui.set_scale_factor(scale);
    ui[root].set_background(background);
    Harness::new(ui, width, height)
}

fn shown(picture: Node<Image>, background: Color, scale: f32, width: u32, height: u32) -> Bitmap {
    let mut app = stage(background, scale, width, height);
    let root = app.root();
    app.add(root, picture);
    app.bitmap()
}

/// A file as it looks at its own size.
fn decoded(bytes: &[u8]) -> Bitmap {
    let source = ImageSource::from_bytes(bytes).unwrap();
    let Size { width, height } = source.size();
    shown(Image::new(source), Color::BLACK, 1.0, width as u32, height as u32)
}

fn near(a: Color, b: Color) -> bool {
    a.to_rgba().into_iter().zip(b.to_rgba()).all(|(a, b)| a.abs_diff(b) <= 4)
}

#[test]
fn a_picture_at_its_own_size_is_copied_exactly_wherever_it_lies() {
    let image = noise(601, 270);
    for (at, corner) in [(0.0, 0), (3.3, 3), (4.5, 5)] {
        let screen = shown(Image::new(image.clone()).with_position(at, at), Color::RED, 1.0, 610, 280);
        assert!(drawn(601, 270, |x, y| screen.pixel(x + corner, y + corner)) == image);
    }
    let cropped = Image::new(image.clone()).with_fit(ImageFit::Cover).with_size(100.0, 270.0);
    assert!(shown(cropped, Color::RED, 1.0, 100, 270) == drawn(100, 270, |x, y| image.pixel(x + 250, y)));
    let turned = Image::new(noise(20, 20)).with_position(10.0, 10.0).with_anchor(0.5, 0.5).with_rotation(90.0);
    assert!(shown(turned, Color::RED, 1.0, 20, 20) == drawn(20, 20, |x, y| image.pixel(y, 19 - x)));
}

#[test]
fn each_fit_takes_its_part_of_the_box_with_crisp_edges() {
    let boxes = [[10, 20, 50, 40], [10, 10, 50, 50], [10, 10, 50, 50], [0, 0, 60, 60]];
    for (fit, expected) in FITS.into_iter().zip(boxes) {
        let picture = Image::new(drawn(6, 3, |_, _| Color::WHITE)).with_fit(fit).with_size(60.0, 60.0);
        let screen = shown(picture.with_padding(10.0), Color::BLACK, 1.0, 70, 70);
        assert_eq!(extent(&screen, |pixel| pixel[0] > 0), expected, "{fit:?}");
        assert!(pixels(&screen).all(|(.., pixel)| matches!(pixel[0], 0 | 255)), "{fit:?}");
    }
}

#[test]
fn an_auto_side_keeps_the_shape_of_the_source_except_in_a_frame() {
    let size = |fit, width: Extent, height: Extent| {
        let mut ui = Ui::new();
        let picture = ui.add(ui.root(), Image::new(noise(40, 20)).with_fit(fit).with_size(width, height));
        ui.rect(picture).size()
    };
    assert_eq!(size(ImageFit::Contain, Extent::Auto, Extent::Auto), Size::new(40.0, 20.0));
    assert_eq!(size(ImageFit::Contain, 100.0.into(), Extent::Auto), Size::new(100.0, 50.0));
    assert_eq!(size(ImageFit::Cover, Extent::Auto, 5.0.into()), Size::new(10.0, 5.0));
    assert_eq!(size(ImageFit::NineSlice, 100.0.into(), Extent::Auto), Size::new(100.0, 20.0));
}

#[test]
fn a_white_nine_slice_on_red_shows_no_red_inside() {
    for source in [plain(24, Color::WHITE).into(), svg(24, 24, "<rect width='24' height='24' fill='white'/>")] {
        for (scale, slice) in [0.6, 0.75, 1.25].into_iter().flat_map(|scale| [7.0, 12.0, 99.0].map(|by| (scale, by))) {
            let frame = Image::new(source.clone()).with_fit(ImageFit::NineSlice).with_slice(slice);
            let screen = shown(frame.with_position(3.3, 5.7).with_size(101.0, 57.0), Color::RED, scale, 140, 90);
            let [left, top, right, bottom] = extent(&screen, |pixel| pixel[1] > 0);
            let white = pixels(&screen).filter(|&(.., pixel)| pixel == [255; 4]).count() as i32;
            assert_eq!(white, (right - left) * (bottom - top), "scale {scale}, slice {slice}");
            assert!(((right - left) as f32 - 101.0 * scale).abs() <= 1.0);
        }
    }
}

#[test]
fn a_turned_or_scaled_nine_slice_has_smooth_edges_and_no_seams() {
    for source in [plain(24, Color::WHITE).into(), svg(24, 24, "<rect width='24' height='24' fill='white'/>")] {
        for (degrees, scale) in [(30.0, 1.0), (0.0, 1.03), (0.0, -1.03)] {
            let frame = Image::new(source.clone()).with_fit(ImageFit::NineSlice).with_slice(12.0).with_size(50.0, 50.0);
            let frame = frame.with_position(40.0, 40.0).with_anchor(0.5, 0.5).with_rotation(degrees);
            let screen = shown(frame.with_scale(scale, scale), Color::RED, 1.0, 80, 80);
            let inside = |x: i32, y: i32| (x - 40).pow(2) + (y - 40).pow(2) < 23 * 23;
            assert!(pixels(&screen).all(|(x, y, pixel)| !inside(x, y) || pixel == [255; 4]));
            assert!(pixels(&screen).filter(|(.., pixel)| (1..255).contains(&pixel[1])).count() > 100);
        }
    }
}

#[test]
fn the_pieces_of_a_nine_slice_do_not_bleed_and_its_corners_shrink_to_fit() {
    for source in nine_colours() {
        for (scale, width, height, corner) in [(1.0, 60, 40, 4), (1.25, 75, 50, 5), (0.5, 30, 20, 2), (1.0, 40, 4, 2)] {
            let frame = Image::new(source.clone()).with_fit(ImageFit::NineSlice).with_slice(4.0);
            let frame = frame.with_size(width as f32 / scale, height as f32 / scale);
            let third = |at: u32, side: u32| u32::from(at >= corner) + u32::from(at >= side - corner);
            let expected = drawn(width, height, |x, y| piece(third(x, width), third(y, height)));
            assert!(shown(frame, Color::RED, scale, width, height) == expected, "{width}x{height}");
        }
    }
}

#[test]
fn shrinking_averages_fine_stripes_and_does_not_alias() {
    for (period, mean) in [(2, 128), (3, 85)] {
        let stripes = drawn(601, 601, |x, _| if x % period == 0 { Color::WHITE } else { Color::BLACK });
        for (side, degrees) in [(173.0, 0.0), (97.0, 0.0), (41.0, 0.0), (150.0, 25.0), (53.0, 70.0)] {
            let picture = Image::new(stripes.clone()).with_size(side, side).with_rotation(degrees);
            let screen = shown(picture.with_position(10.0, 10.0).with_anchor(0.5, 0.5), Color::RED, 1.0, 20, 20);
            assert!(pixels(&screen).all(|(.., pixel)| pixel[1].abs_diff(mean) <= 4), "{period} {side} {degrees}");
        }
    }
}

#[test]
fn clear_pixels_leave_no_fringe() {
    let orange = Color::rgb(200, 100, 20);
    let disc = drawn(64, 64, |x, y| {
        if x.abs_diff(32).pow(2) + y.abs_diff(32).pow(2) < 500 { orange } else { Color::rgba(0, 0, 255, 0) }
    });
    for (side, degrees) in [(9.0, 0.0), (45.0, 0.0), (150.0, 0.0), (45.0, 20.0)] {
        let screen =
            shown(Image::new(disc.clone()).with_size(side, side).with_rotation(degrees), orange, 1.0, 150, 150);
        assert!(pixels(&screen).all(|(x, y, _)| near(screen.pixel(x as u32, y as u32), orange)), "{side} {degrees}");
    }
}

#[test]
fn a_tint_replaces_the_colour_and_keeps_the_alpha() {
    let icon = drawn(3, 1, |x, _| Color::rgba(9, 200, 90, [0, 128, 255][x as usize]));
    let flat = Gradient::linear(90.0, [(0.0, Color::RED), (1.0, Color::RED)]);
    for picture in [Image::new(icon.clone()).with_tint(Color::RED), Image::new(icon).with_tint(flat)] {
        assert_eq!(shown(picture, Color::BLACK, 1.0, 3, 1).as_rgba(), [0, 0, 0, 255, 128, 0, 0, 255, 255, 0, 0, 255]);
    }
}

#[test]
fn the_least_dense_variant_that_is_dense_enough_is_shown() {
    let [one, two, three] = [Color::RED, Color::GREEN, Color::BLUE];
    let source = ImageSource::from(plain(4, one)).with_variant(3.0, plain(12, three)).with_variant(2.0, plain(8, two));
    let seen = |picture, scale| shown(picture, Color::BLACK, scale, 4, 4).pixel(0, 0);
    let picture = || Image::new(source.clone());
    assert_eq!([0.5, 1.0, 1.25, 2.0, 2.5, 8.0].map(|scale| seen(picture(), scale)), [one, one, two, two, three, three]);
    assert_eq!(seen(picture().with_scale(2.0, 2.0), 1.0), two);
    assert_eq!(seen(picture().with_size(12.0, 12.0), 1.0), three);
    assert_eq!(seen(picture().with_size(2.0, 2.0), 2.0), one);
    assert_eq!(seen(picture().with_fit(ImageFit::NineSlice).with_slice(1.0).with_size(90.0, 90.0), 1.0), one);
}

#[test]
fn variants_are_found_beside_a_file_and_follow_the_scale() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    plain(4, Color::RED).save_png(path("a.b.jpg")).unwrap();
    noise(8, 8).save_png(path("a.b@2x.jpg")).unwrap();
    assert_eq!(ImageSource::load(path("a.b@2x.jpg")).unwrap().size(), Size::new(4.0, 4.0));
    let mut app = stage(Color::BLACK, 1.0, 8, 8);
    let root = app.root();
    app.add(root, Image::new(ImageSource::load(path("a.b.jpg")).unwrap()));
    assert_eq!(app.bitmap().pixel(3, 3), Color::RED);
    app.set_scale_factor(2.0);
    assert!(app.bitmap() == noise(8, 8));

    std::fs::write(path("a.b@3x.jpg"), "GIF89a").unwrap();
    assert!(ImageSource::load(path("a.b.jpg")).unwrap_err().to_string().contains("a.b@3x.jpg: not a usable GIF"));
}

#[test]
fn a_source_is_equal_to_its_clones_alone_and_crosses_threads() {
    let source = std::thread::spawn(|| svg(1, 1, "")).join().unwrap();
    assert!(std::thread::scope(|scope| scope.spawn(|| source == source.clone()).join().unwrap()));
    assert_ne!(source, svg(1, 1, ""));
}

#[test]
fn a_jpeg_is_turned_upright_by_its_orientation() {
    let colors = [Color::RED, Color::GREEN, Color::BLUE, Color::YELLOW];
    let stored = drawn(32, 16, |x, y| colors[(x / 16 + y / 8 * 2) as usize]);
    // The stored quarter that each orientation shows at the top left and at the top right. 9 is not one.
    let tops = [[0, 1], [1, 0], [3, 2], [2, 3], [0, 2], [2, 0], [3, 1], [1, 3], [0, 1]];
    for (orientation, [left, right]) in (1..).zip(tops) {
        let image = decoded(&jpeg(&stored, orientation % 2 == 0, orientation));
        let width = if (5..=8).contains(&orientation) { 16 } else { 32 };
        assert_eq!(image.size().width, width);
        assert!(
            near(image.pixel(2, 2), colors[left]) && near(image.pixel(width - 3, 2), colors[right]),
            "{orientation}"
        );
    }
}

#[test]
fn grey_and_cmyk_jpegs_keep_their_colours() {
    let (grey, cmyk) = ((&[90][..], Color::rgb(90, 90, 90)), (&[0, 255, 255, 55][..], Color::rgb(200, 0, 0)));
    for (kind, (samples, color)) in [(ColorType::Luma, grey), (ColorType::Cmyk, cmyk), (ColorType::CmykAsYcck, cmyk)] {
        let mut bytes = Vec::new();
        jpeg_encoder::Encoder::new(&mut bytes, 100).encode(&samples.repeat(81), 9, 9, kind).unwrap();
        assert!(near(decoded(&bytes).pixel(8, 8), color), "{kind:?}");
    }
}

#[test]
fn a_bad_file_is_named_with_its_fault() {
    let (png, baseline, progressive) =
        (noise(64, 64).to_png(), jpeg(&noise(64, 64), false, 1), jpeg(&noise(64, 64), true, 1));
    let huge_png = |width, height| {
        let mut bytes = Vec::new();
        drop(png::Encoder::new(&mut bytes, width, height).write_header());
        bytes
    };
    let mut huge_jpeg = baseline.clone();
    let header = huge_jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge_jpeg[header + 5..header + 9].fill(0xfe);
    let cases: [(&[u8], &str); 14] = [
        (b"", "empty"),
        (b"hello", "not a PNG, JPEG, WebP, GIF or SVG"),
        (b"GIF89a....", "GIF: the file is cut short"),
        (b"RIFF....WEBPVP8 ", "WebP: the file is cut short"),
        (&png[..20], "PNG: the file is cut short"),
        (&png[..png.len() / 2], "PNG: the file is cut short"),
        (&baseline[..100], "JPEG: the file is cut short"),
        (&baseline[..baseline.len() / 2], "JPEG: the file is cut short"),
        (&progressive[..progressive.len() / 2], "JPEG: the file is cut short"),
        (&huge_png(16_385, 1), "16385x1, and the limits"),
        (&huge_png(12_000, 12_000), "100 million"),
        (&huge_jpeg, "65278x65278, and the limits"),
        (b"<svg><g></svg>", "not a usable SVG"),
        (&svg_text(9, 9, &("<g>".repeat(50_000) + &"</g>".repeat(50_000))).into_bytes(), "not a usable SVG"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.png");
    assert_eq!(ImageSource::load(&path).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(ImageSource::load(folder.path()).unwrap_err().kind(), ErrorKind::Io);
    for (bytes, fault) in cases {
        std::fs::write(&path, bytes).unwrap();
        let error = ImageSource::load(&path).expect_err(fault);
        assert_eq!(error.kind(), ErrorKind::Invalid);
        assert!(error.to_string().contains("bad.png: ") && error.to_string().contains(fault), "{error}: not {fault}");
    }
}

#[test]
fn an_svg_is_drawn_at_the_resolution_of_the_screen() {
    let line = svg(4, 4, "<rect x='2.5' width='0.005' height='4' fill='white'/>");
    let screen = shown(Image::new(line).with_size(400.0, 400.0), Color::BLACK, 2.0, 800, 300);
    assert_eq!(extent(&screen, |pixel| pixel[0] > 0), [500, 0, 501, 300]);
    assert_eq!(screen.pixel(500, 256), Color::WHITE);
}

#[test]
fn an_svg_reads_no_other_file_and_warns_once_of_it() {
    struct Warnings(Mutex<Vec<String>>);
    impl log::Log for Warnings {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }
        fn log(&self, record: &log::Record<'_>) {
            self.0.lock().unwrap().push(record.args().to_string());
        }
        fn flush(&self) {}
    }
    static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));
    log::set_logger(&WARNINGS).unwrap();
    log::set_max_level(log::LevelFilter::Warn);

    let folder = tempfile::tempdir().unwrap();
    let [inner, outer] = ["inner.svg", "outer.svg"].map(|name| folder.path().join(name));
    std::fs::write(&inner, svg_text(8, 8, "<rect width='8' height='8' fill='red'/>")).unwrap();
    let body = format!("<image href='{}' width='8' height='8'/>", inner.display()).repeat(2);
    std::fs::write(&outer, svg_text(8, 8, &body)).unwrap();
    assert!(shown(Image::new(ImageSource::load(outer).unwrap()), Color::BLUE, 1.0, 8, 8) == plain(8, Color::BLUE));
    let about_file = |line: &&String| line.contains("outer.svg") && line.contains("reads no other file");
    assert_eq!(WARNINGS.0.lock().unwrap().iter().filter(about_file).count(), 1);
}

#[test]
fn moving_a_picture_by_whole_pixels_makes_no_new_tiles() {
    for fit in FITS {
        let mut app = stage(Color::BLACK, 1.25, 200, 200);
        let root = app.root();
        let picture = app.add(root, Image::new(noise(50, 30)).with_fit(fit).with_slice(5.0).with_size(83.0, 71.0));
        app.frame();
        let bytes = app.cache_bytes();
        app[picture].set_position(8.0, 20.0);
        app.frame();
        assert_eq!(app.cache_bytes(), bytes, "{fit:?}");
    }
}

#[test]
fn a_slide_show_shows_each_slide_and_stays_within_the_budget() {
    let mut app = stage(Color::BLACK, 1.0, 64, 64);
    let root = app.root();
    let slide = app.add(root, Image::new(None).with_size(64.0, 64.0));
    app.set_cache_budget(100_000);
    for shade in 0..50 {
        app[slide].set_source(plain(8, Color::rgb(shade, 0, 0)));
        assert_eq!(app.bitmap().pixel(9, 9), Color::rgb(shade, 0, 0));
        assert!((16_384..=100_000).contains(&app.cache_bytes()));
    }
}

#[test]
fn a_picture_hides_what_is_under_it_only_where_it_is_opaque() {
    let half = drawn(1024, 8, |x, _| if x < 512 { Color::BLUE } else { Color::TRANSPARENT });
    let screen = shown(Image::new(half), Color::RED, 1.0, 1024, 8);
    assert_eq!([screen.pixel(511, 0), screen.pixel(512, 0)], [Color::BLUE, Color::RED]);
    let faded = shown(Image::new(plain(8, Color::BLUE)).with_opacity(0.5), Color::RED, 1.0, 8, 8);
    assert!(near(faded.pixel(4, 4), Color::rgb(127, 0, 128)));
}

#[test]
fn huge_and_tiny_boxes_and_scales_are_drawn_without_fault() {
    let fancy = "<pattern id='p' width='4' height='4' patternUnits='userSpaceOnUse'><circle r='3'/></pattern>
        <rect width='40' height='40' fill='url(#p)'/>";
    let sizes = [(1e7, 1e7), (1e7, 1e-3), (1e-30, 1e-30), (0.3, 20.0), (0.0, 5.0)];
    let scales = [(1.0, 1.0, 0.0), (1000.0, 1000.0, 0.0), (1e-6, 1e-6, 10.0), (1000.0, -1e-3, 45.0)];
    for source in nine_colours().into_iter().chain([noise(900, 1).into(), svg(40, 40, fancy)]) {
        let mut app = stage(Color::BLACK, 1.0, 24, 24);
        let root = app.root();
        let parent = app.add(root, Panel::new().with_position(12.0, 12.0));
        let picture = app.add(parent, Image::new(source).with_slice(5.0).with_position(0.0, 0.0).with_anchor(0.5, 0.5));
        for (fit, (width, height)) in FITS.into_iter().flat_map(|fit| sizes.map(|size| (fit, size))) {
            for (x, y, degrees) in scales {
                app[parent].set_scale(x, y);
                app[picture].set_rotation(degrees);
                app[picture].set_fit(fit);
                app[picture].set_size(width, height);
                app.frame();
            }
        }
    }
}

fn badge() -> ImageSource {
    let body = "<rect x='1' y='1' width='22' height='22' rx='7' fill='#fd6' stroke='#a40' stroke-width='2'/>
        <path d='M8 12l3 3 5-6' fill='none' stroke='#063' stroke-width='2'/>";
    svg(24, 24, body)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_partial_repaint_of_pictures_equals_a_fresh_one_whatever_the_caches_hold(
        edits in prop::collection::vec((0..3_usize, 0..7, 0.0..1.0_f32, 0.0..1.0_f32), 8),
    ) {
        let sources = [noise(400, 300).into(), badge(), drawn(9, 9, |x, y| Color::rgba(0, 99, 200, (x * y * 3) as u8)).into()];
        let [cached, uncached] = [48 << 20, 0].map(|budget| {
            let mut app = stage(Color::WHITE, 1.25, 560, 80);
            let root = app.root();
            app.set_cache_budget(budget);
            let nodes = sources.clone().map(|source| app.add(root, Image::new(source).with_slice(3.0).with_clip(true)));
            for &(index, edit, a, b) in &edits {
                let node = &mut app[nodes[index]];
                match edit {
                    0 => node.set_position(a * 400.0 - 20.0, b * 60.0 - 20.0),
                    1 => node.set_size(a * 600.0, b * 90.0),
                    2 => node.set_fit(FITS[(a * 4.0) as usize]),
                    3 => node.set_rotation(a * 40.0 - 20.0),
                    4 => node.set_opacity(a),
                    5 => node.set_radius(a * 30.0),
                    _ => node.set_tint(Color::RED.faded(a * 2.0)),
                }
                app.frame();
            }
            app.bitmap()
        });
        prop_assert!(cached == uncached);
    }
}

/// Each fit, a turn and two tints.
fn sheet(source: &ImageSource) -> Harness {
    let mut app = stage(Color::rgb(225, 230, 240), 1.25, 330, 130);
    let root = app.root();
    let fitted = |fit| Image::new(source.clone()).with_fit(fit).with_slice(8.0);
    let sunset = Gradient::linear(90.0, [(0.0, Color::RED), (1.0, Color::BLUE)]);
    let others = [
        fitted(ImageFit::Contain).with_rotation(20.0),
        fitted(ImageFit::NineSlice).with_rotation(-10.0),
        fitted(ImageFit::Contain).with_tint(Color::GREEN),
        fitted(ImageFit::Contain).with_tint(sunset).with_scale(0.7, 0.7),
    ];
    for (picture, i) in FITS.map(fitted).into_iter().chain(others).zip(0_u8..) {
        let (x, y) = (35.0 + f32::from(i % 4) * 65.0, 25.0 + f32::from(i / 4) * 50.0);
        app.add(root, picture.with_size(56.0, 36.0).with_position(x, y).with_anchor(0.5, 0.5));
    }
    app
}

#[test]
fn an_svg_lies_where_a_bitmap_of_it_would() {
    let bitmap = shown(Image::new(badge()), Color::TRANSPARENT, 8.0, 192, 192);
    let bitmap = ImageSource::from(plain(24, Color::RED)).with_variant(8.0, bitmap);
    let [vector, bitmap] = [badge(), bitmap].map(|source| sheet(&source).bitmap());
    let worst = vector.as_rgba().iter().zip(bitmap.as_rgba()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!(worst < 80, "{worst}");
}

#[test]
fn bitmaps_draw_their_goldens() {
    let rings = |side: u32| {
        drawn(side, side, |x, y| {
            match ((2 * x + 1).abs_diff(side).pow(2) + (2 * y + 1).abs_diff(side).pow(2)) * 8 / (side * side) {
                1 | 8.. => Color::TRANSPARENT,
                ring => Color::rgb((x * 255 / side) as u8, ring as u8 % 2 * 150, (y * 255 / side) as u8),
            }
        })
    };
    sheet(&ImageSource::from(rings(24)).with_variant(8.0, rings(192))).assert_golden("golden/harness/image-fits.png");
    let photo = ImageSource::from_bytes(&jpeg(&rings(48), false, 6)).unwrap();
    let mut app = stage(Color::WHITE, 1.0, 48, 48);
    let root = app.root();
    app.add(root, Image::new(photo));
    app.assert_golden("golden/harness/image-jpeg.png");
}
