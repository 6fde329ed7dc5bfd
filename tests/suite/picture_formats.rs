//! Bitmaps as people have them: their formats, profiles and faults.

use jpeg_encoder::{ColorType, SamplingFactor};
use moxcms::{ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d, ToneReprCurve};
use rimlight::testing::Harness;
use rimlight::{Bitmap, Color, Image, ImageSource, Size, Ui};

/// A file at its own size, over black.
fn shown(bytes: &[u8]) -> Bitmap {
    let source = ImageSource::from_bytes(bytes).unwrap();
    let Size { width, height } = source.size();
    let mut app = Harness::new(Ui::new(), width as u32, height as u32);
    let root = app.root();
    app[root].set_background(Color::BLACK);
    app.add(root, Image::new(source));
    app.bitmap()
}

fn refusal(bytes: &[u8]) -> String {
    ImageSource::from_bytes(bytes).expect_err("the file is refused").to_string()
}

#[track_caller]
fn assert_color(bytes: &[u8], expected: [u8; 3], tolerance: u8) {
    let actual = shown(bytes).as_rgba()[..3].to_vec();
    assert!(actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance), "{actual:?} is not {expected:?}");
}

fn drawn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Bitmap {
    let bytes: Vec<_> = (0..width * height).flat_map(|i| pixel(i % width, i / width)).collect();
    Bitmap::from_rgba(width, height, &bytes).unwrap()
}

fn plain([red, green, blue]: [u8; 3]) -> Bitmap {
    drawn(8, 8, |_, _| [red, green, blue, 255])
}

fn noise(width: u32, height: u32, is_opaque: bool) -> Bitmap {
    drawn(width, height, |x, y| {
        let [alpha, red, green, blue] = (y * width + x + 1).pow(2).wrapping_mul(2_654_435_761).to_le_bytes();
        [red, green, blue, if is_opaque { 255 } else { alpha }]
    })
}

/// A PNG with one more chunk, before its pixels or after them.
fn png_with(image: &Bitmap, kind: &[u8; 4], data: &[u8], comes_first: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size().width, image.size().height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().unwrap();
    if comes_first {
        writer.write_chunk(png::chunk::ChunkType(*kind), data).unwrap();
    }
    writer.write_image_data(image.as_rgba()).unwrap();
    if !comes_first {
        writer.write_chunk(png::chunk::ChunkType(*kind), data).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

fn profiled_png(image: &Bitmap, profile: &[u8]) -> Vec<u8> {
    let mut info = png::Info::with_size(image.size().width, image.size().height);
    (info.color_type, info.icc_profile) = (png::ColorType::Rgba, Some(profile.into()));
    let mut bytes = Vec::new();
    png::Encoder::with_info(&mut bytes, info)
        .unwrap()
        .write_header()
        .unwrap()
        .write_image_data(image.as_rgba())
        .unwrap();
    bytes
}

fn webp(image: &Bitmap, prepare: impl FnOnce(&mut image_webp::WebPEncoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = image_webp::WebPEncoder::new(&mut bytes);
    prepare(&mut encoder);
    encoder.encode(image.as_rgba(), image.size().width, image.size().height, image_webp::ColorType::Rgba8).unwrap();
    bytes
}

fn noisy_jpeg(progressive: bool, restart_interval: u16) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 60);
    encoder.set_progressive(progressive);
    encoder.set_restart_interval(restart_interval);
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    encoder.encode(noise(24, 9, true).as_rgba(), 24, 9, ColorType::Rgba).unwrap();
    bytes
}

fn plain_jpeg(samples: &[u8], kind: ColorType, profile: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 100);
    encoder.add_icc_profile(profile).unwrap();
    encoder.encode(&samples.repeat(64), 8, 8, kind).unwrap();
    bytes
}

fn exif(orientation: u8) -> Vec<u8> {
    [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(), &[orientation], &[0; 6]].concat()
}

fn with_curve(mut profile: ColorProfile, curve: ToneReprCurve) -> ColorProfile {
    [profile.red_trc, profile.green_trc, profile.blue_trc] = [(); 3].map(|()| Some(curve.clone()));
    profile.cicp = None;
    profile
}

fn srgb_table(points: u16) -> Vec<u16> {
    let light = |x: f64| if x <= 0.04045 { x / 12.92 } else { libm::pow((x + 0.055) / 1.055, 2.4) };
    (0..points).map(|i| (light(f64::from(i) / f64::from(points - 1)) * 65535.0).round() as u16).collect()
}

/// A profile of version 2, whose one table has a node at each corner, with XYZ from how much there is of each channel.
fn table_profile<const N: usize>(curve: &[u16], xyz: impl Fn([f64; N]) -> [f64; 3]) -> Vec<u8> {
    let corners = (0..1_u8 << N).map(|corner| std::array::from_fn(|axis| f64::from(corner >> (N - 1 - axis) & 1)));
    let mut profile = ColorProfile::default();
    profile.color_space = if N == 4 { DataColorSpace::Cmyk } else { DataColorSpace::Rgb };
    profile.pcs = DataColorSpace::Xyz;
    profile.lut_a_to_b_perceptual = Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: N as u8,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: curve.len() as u16,
        num_output_table_entries: 2,
        input_table: LutStore::Store16(curve.repeat(N)),
        clut_table: LutStore::Store16(corners.flat_map(xyz).map(|value| (value * 32768.0).round() as u16).collect()),
        output_table: LutStore::Store16([0, 65535].repeat(3)),
        lut_type: LutType::Lut16,
    }));
    let mut bytes = profile.encode().unwrap();
    bytes[8] = 2;
    bytes
}

fn xyz_in(space: &ColorProfile, [red, green, blue]: [f64; 3]) -> [f64; 3] {
    space.colorant_matrix().v.map(|[a, b, c]| a * red + b * green + c * blue)
}

#[test]
fn a_lossless_webp_and_a_gif_keep_their_pixels() {
    for image in [noise(37, 31, true), noise(37, 31, false)] {
        assert!(shown(&webp(&image, |_| {})) == shown(&image.to_png()));
    }
    let mut encoder = gif::Encoder::new(Vec::new(), 3, 1, &[9, 8, 7, 200, 100, 50, 255, 255, 255]).unwrap();
    encoder.write_frame(&gif::Frame::from_indexed_pixels(3, 1, [1, 2, 0], Some(2))).unwrap();
    assert_eq!(shown(&encoder.into_inner().unwrap()).as_rgba(), [200, 100, 50, 255, 0, 0, 0, 255, 9, 8, 7, 255]);
}

#[test]
fn a_lossy_webp_is_drawn_with_or_without_alpha() {
    // 8x8 pixels of (200, 40, 40), whose right half is half clear. No Rust crate writes lossy WebP.
    let header = b"VP8X\n\0\0\0\x10\0\0\0\x07\0\0\x07\0\0ALPH\x0c\0\0\0\x01\x0f\xf0\xc0\xff\x88\x88P\xf8\x88\xfe\x07";
    let pixels = b"VP8 2\0\0\0\xd0\x01\0\x9d\x01*\x08\0\x08\0\0\xc0\x12%\xa0\x02t\xba\x01\xf8\0\x03\xb0\0\xfe\xf7\xc4_\
                   \xffF\x1f\xc3\x0f\xe1\x87\xf8\xc1\xff\xf6\xa5\x9f\xb5,\xfd\xa9g\xfd\xa6 \0";
    let file = |chunks: &[u8]| [b"RIFF", &(chunks.len() as u32 + 4).to_le_bytes(), b"WEBP", chunks].concat();
    assert!(shown(&file(pixels)) == plain([199, 40, 39]));
    let with_alpha = drawn(8, 8, |x, _| [199, 40, 39, if x < 4 { 255 } else { 128 }]);
    assert!(shown(&file(&[&header[..], pixels].concat())) == shown(&with_alpha.to_png()));

    let mut larger_inside = file(&[&header[..], pixels].concat());
    larger_inside[64..68].copy_from_slice(&[0xff, 0x3f, 0xff, 0x3f]);
    assert!(refusal(&larger_inside).contains("WebP: a frame of 8x8 holds a picture of 16383x16383"));
}

#[test]
fn a_png_and_a_webp_are_turned_upright_with_their_alpha() {
    let (width, height) = (5, 150);
    let stored = noise(width, height, false);
    for orientation in 1..=8 {
        let (right, bottom) = (width - 1, height - 1);
        let (across, down) = if orientation < 5 { (width, height) } else { (height, width) };
        let upright = drawn(across, down, |x, y| {
            let flips = [(x, y), (right.wrapping_sub(x), y), (right.wrapping_sub(x), bottom - y), (x, bottom - y)];
            let turns = [(y, x), (y, bottom - x), (right.wrapping_sub(y), bottom - x), (right.wrapping_sub(y), x)];
            let (x, y) = [flips, turns].as_flattened()[usize::from(orientation) - 1];
            stored.as_rgba().as_chunks().0[(y * width + x) as usize]
        });
        let (expected, data) = (shown(&upright.to_png()), exif(orientation));
        let [before, after] = [true, false].map(|comes_first| png_with(&stored, b"eXIf", &data, comes_first));
        let prefixed = webp(&stored, |encoder| encoder.set_exif_metadata([b"Exif\0\0", &data[..]].concat()));
        for file in [before, after, prefixed, webp(&stored, |encoder| encoder.set_exif_metadata(data))] {
            assert!(shown(&file) == expected, "{orientation}");
        }
    }
}

#[test]
fn an_orientation_is_found_in_either_byte_order_among_faulty_fields() {
    let (stored, out_of_bounds) = (noise(3, 2, true), b"\x0f\x01\x02\0\xff\xff\xff\x7f\xff\xff\xff\x7f");
    let little = [&b"II*\0\x08\0\0\0\x09\0"[..], out_of_bounds, b"\x12\x01\x03\0\x01\0\0\0\x06\0\0\0"].concat();
    let with = |data: &[u8]| shown(&png_with(&stored, b"eXIf", data, true));
    assert!(with(&little) == with(&exif(6)) && with(&little) != stored);
    assert!(with(&little[..little.len() - 5]) == stored && with(&exif(9)) == stored);
}

#[test]
fn a_golden_keeps_its_stored_samples() {
    let (image, folder) = (noise(5, 3, false), tempfile::tempdir().unwrap());
    let path = folder.path().join("golden.png");
    let p3 = ColorProfile::new_display_p3().encode().unwrap();
    for file in [png_with(&image, b"eXIf", &exif(6), true), profiled_png(&image, &p3)] {
        std::fs::write(&path, file).unwrap();
        assert!(Bitmap::load_png(&path).unwrap() == image);
    }
}

#[test]
fn a_jpeg_may_lack_its_end_marker_and_nothing_more() {
    for (progressive, restart_interval) in [(false, 0), (true, 0), (false, 2), (true, 2)] {
        let file = noisy_jpeg(progressive, restart_interval);
        let (whole, end) = (shown(&file), file.len() - 2);
        assert!(shown(&file[..end]) == whole && shown(&file[..=end]) == whole);
        for length in (end - 60..end).chain((2..end).step_by(7)) {
            assert!(refusal(&file[..length]).contains("JPEG: the file is cut short"), "{progressive} {length}");
        }
        assert!(refusal(&[&file[..end - 9], &[0; 999]].concat()).contains("cut short"));
    }
}

#[test]
fn a_damaged_jpeg_stays_opaque() {
    let file = noisy_jpeg(false, 0);
    let image = shown(&[&file[..file.len() - 150], &[0xff, 0xd9]].concat());
    assert_eq!(image.pixel(23, 8), Color::rgb(128, 128, 128));
}

#[test]
fn a_jpeg_of_thousands_of_scans_is_refused() {
    let file = noisy_jpeg(true, 0);
    let (last, end) = (file.windows(2).rposition(|marker| marker == [0xff, 0xda]).unwrap(), file.len() - 2);
    let repeated = |count| [&file[..end], &file[last..end].repeat(count), &file[end..]].concat();
    assert!(refusal(&repeated(5000)).contains("scans, and the limit at its size is 100"));
    let mut large = repeated(20);
    let header = large.windows(2).position(|marker| marker == [0xff, 0xc2]).unwrap();
    large[header + 5..header + 9].copy_from_slice([10_000_u16.to_be_bytes(); 2].as_flattened());
    assert!(refusal(&large).contains("scans, and the limit at its size is 20"));
}

#[test]
fn wide_colours_are_converted_to_srgb_in_every_format() {
    // The expected colours are littlecms's.
    for (profile, stored, expected) in [
        (ColorProfile::new_display_p3(), [200, 100, 50], [215, 93, 31]),
        (ColorProfile::new_display_p3(), [60, 160, 90], [0, 163, 82]),
        (ColorProfile::new_adobe_rgb(), [200, 100, 50], [227, 100, 42]),
    ] {
        let profile = profile.encode().unwrap();
        assert_color(&profiled_png(&plain(stored), &profile), expected, 1);
        assert_color(&webp(&plain(stored), |encoder| encoder.set_icc_profile(profile.clone())), expected, 1);
        let in_three_segments = [profile, vec![0; 150_000]].concat();
        assert_color(&plain_jpeg(&stored, ColorType::Rgb, &in_three_segments), expected, 2);
    }
    let (orange, p3) = (plain([200, 100, 50]), ColorProfile::new_display_p3());
    assert_color(&png_with(&orange, b"cICP", &[12, 13, 0, 1], true), [215, 93, 31], 1);
    assert_color(&profiled_png(&orange, &table_profile(&srgb_table(256), |rgb| xyz_in(&p3, rgb))), [215, 93, 31], 2);
    let half_clear = drawn(1, 1, |_, _| [200, 100, 50, 128]);
    assert_color(&profiled_png(&half_clear, &p3.encode().unwrap()), [108, 47, 16], 1);
}

#[test]
fn a_grey_profile_gives_its_curve() {
    let linear = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    assert_color(&plain_jpeg(&[128], ColorType::Luma, &linear), [188; 3], 0);
}

#[test]
fn inks_are_converted_by_their_profile_with_the_darkest_as_black() {
    // Cyan takes away only three quarters of the red, and no ink is darker than a light of 0.02.
    let profile = table_profile(&[0, 65535], |[c, m, y, k]: [f64; 4]| {
        xyz_in(
            &ColorProfile::new_srgb(),
            [1.0 - c * 0.75, 1.0 - m, 1.0 - y].map(|light| light * (1.0 - k) * 0.98 + 0.02),
        )
    });
    for kind in [ColorType::Cmyk, ColorType::CmykAsYcck] {
        assert_color(&plain_jpeg(&[255, 0, 0, 0], kind, &profile), [137, 255, 255], 1);
        assert_color(&plain_jpeg(&[0, 0, 0, 128], kind, &profile), [187; 3], 1);
        assert_color(&plain_jpeg(&[255; 4], kind, &profile), [0; 3], 1);
    }
}

#[test]
fn a_profile_that_does_what_srgb_does_keeps_the_bytes_whatever_its_name() {
    let (image, srgb) = (noise(32, 32, true), ColorProfile::new_srgb());
    let mut rounded = with_curve(srgb.clone(), ToneReprCurve::Lut(srgb_table(1024)));
    (rounded.description, rounded.red_colorant.x) = (ColorProfile::new_adobe_rgb().description, 0.4365);
    let tiny = with_curve(srgb.clone(), ToneReprCurve::Lut(srgb_table(42)));
    let in_a_table = table_profile(&srgb_table(256), |rgb| xyz_in(&srgb, rgb));
    for profile in [srgb.encode().unwrap(), rounded.encode().unwrap(), tiny.encode().unwrap(), in_a_table] {
        assert!(shown(&profiled_png(&image, &profile)) == image);
    }
    let only_named_so = with_curve(srgb, moxcms::curve_from_gamma(2.2)).encode().unwrap();
    assert_color(&profiled_png(&plain([20; 3]), &only_named_so), [12; 3], 0);
}

#[test]
fn other_chunks_of_colour_and_unusable_profiles_change_nothing() {
    let image = noise(8, 8, true);
    for file in [
        png_with(&image, b"gAMA", &100_000_u32.to_be_bytes(), true),
        png_with(&image, b"sRGB", &[0], true),
        png_with(&image, b"cHRM", &[0, 0, 99, 0].repeat(8), true),
        png_with(&image, b"cICP", &[1, 13, 0, 1], true),
        png_with(&image, b"iCCP", b"name\0\0not deflate", true),
        png_with(&image, b"zTXt", b"name\0\0not deflate", true),
        profiled_png(&image, &ColorProfile::new_gray_with_gamma(1.0).encode().unwrap()),
        webp(&image, |encoder| encoder.set_icc_profile(vec![7; 300])),
    ] {
        assert!(shown(&file) == image);
    }
}

#[test]
fn another_format_is_told_which_ones_are_read() {
    assert!(refusal(b"BM..").contains("BMP is not supported; convert the picture to PNG, JPEG, WebP, GIF or SVG"));
}
