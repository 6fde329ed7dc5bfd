//! Pictures that another thread keeps writing.

use rimlight::testing::Harness;
use rimlight::{
    BackgroundImage, Color, Image, ImageFit, Panel, PictureStream, PixelFormat, Rect, Sampling, Target, Ui,
    VideoFormat, VideoFrame, YuvColors,
};

use crate::common::{Live, drawn, noise, pixels};

fn flat(stream: &PictureStream, color: Color) {
    let bytes = color.to_rgba().repeat((stream.size().width * stream.size().height) as usize);
    stream.write(VideoFrame::new(VideoFormat::Rgba, &bytes)).unwrap();
}

#[test]
fn each_format_shows_its_colour_whatever_its_stride() {
    let stream = PictureStream::new(3, 3).unwrap();
    let mut ui = Ui::new();
    ui.add(ui.root(), Image::new(stream.source()).with_size(30.0, 30.0));
    let mut app = Harness::new(ui, 40, 40);
    assert_eq!(app.bitmap().pixel(9, 9), Color::WHITE);
    let rows = |row: &[u8], count: usize| [row, &[7; 16][row.len()..]].concat().repeat(count);
    let (luma, chroma) = (rows(&[63; 3], 3), rows(&[102, 240, 102, 240], 2));
    for (format, bytes, colors, expected) in [
        (VideoFormat::Rgba, rows(&[0, 0, 255, 51].repeat(3), 3), YuvColors::Bt601, [204, 204, 255]),
        (VideoFormat::Rgb, rows(&[10, 20, 30].repeat(3), 3), YuvColors::Bt601, [10, 20, 30]),
        (VideoFormat::Gray, rows(&[99; 3], 3), YuvColors::Bt601, [99; 3]),
        (VideoFormat::Yuyv, rows(&[81, 90, 81, 240].repeat(2), 3), YuvColors::Bt601, [255, 0, 0]),
        (VideoFormat::Yuyv, rows(&[29, 255, 29, 107].repeat(2), 3), YuvColors::Bt601Full, [0, 0, 255]),
        (VideoFormat::Nv12, [&luma[..], &chroma].concat(), YuvColors::Bt709, [255, 0, 0]),
    ] {
        stream.write(VideoFrame::new(format, &bytes).with_stride(16).with_colors(colors)).unwrap();
        let screen = app.bitmap();
        let is_near = |pixel: [u8; 4]| pixel.into_iter().zip(expected).all(|(own, other)| own.abs_diff(other) <= 1);
        assert!(
            pixels(&screen).all(|(x, y, pixel)| x.max(y) >= 30 || is_near(pixel)),
            "{format:?}: {:?}",
            screen.pixel(9, 9)
        );
    }
    let joined = app.bitmap();
    flat(&stream, Color::BLACK);
    stream
        .write(
            VideoFrame::new(VideoFormat::Nv12, &luma)
                .with_chroma(&chroma)
                .with_stride(16)
                .with_colors(YuvColors::Bt709),
        )
        .unwrap();
    assert!(app.bitmap() == joined);
}

#[test]
fn a_region_that_is_shrunk_shows_nothing_of_what_lies_beside_it() {
    let (stream, mut ui) = (PictureStream::new(64, 64).unwrap(), Ui::new());
    let frame =
        drawn(64, 64, |x, y| if (9..41).contains(&x) && (9..41).contains(&y) { Color::BLUE } else { Color::RED });
    stream.write(VideoFrame::new(VideoFormat::Rgba, frame.as_rgba())).unwrap();
    ui.add(ui.root(), Image::new(stream.source()).with_region(Rect::new(9.0, 9.0, 32.0, 32.0)).with_size(8.0, 8.0));
    assert!(Harness::new(ui, 8, 8).bitmap() == drawn(8, 8, |_, _| Color::BLUE));
}

#[test]
fn a_frame_that_is_too_short_is_refused_by_its_cause() {
    let stream = PictureStream::new(4, 4).unwrap();
    for (frame, fault) in [
        (VideoFrame::new(VideoFormat::Rgb, &[0; 47]), "4x4 in RGB: its rows take 48 bytes, and there are 47"),
        (VideoFrame::new(VideoFormat::Yuyv, &[0; 99]).with_stride(7), "take 8 bytes each, and the stride is 7"),
        (VideoFrame::new(VideoFormat::Nv12, &[0; 16]), "rows of U and V take 8 bytes, and there are 0"),
        (VideoFrame::new(VideoFormat::Gray, &[0; 16]).with_stride(usize::MAX), "and there are 16"),
    ] {
        let error = stream.write(frame).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
    assert!(PictureStream::new(0, 4).is_err());
}

#[test]
fn the_latest_frame_is_shown_and_wakes_the_screen_only_while_it_is_in_sight() {
    let (stream, mut ui) = (PictureStream::new(8, 8).unwrap(), Ui::new());
    let view = ui.add(ui.root(), Image::new(stream.source()).with_size(20.0, 20.0));
    let mut live = Live::new(ui, 40, 40);
    let writer = stream.clone();
    std::thread::spawn(move || [Color::RED, Color::BLACK, Color::BLUE].map(|color| flat(&writer, color)))
        .join()
        .unwrap();
    assert_eq!(live.wakes.try_iter().count(), 1);
    assert!(live.ui.update() && live.draw() && live.screen().pixel(9, 9) == Color::BLUE);
    assert!(!live.ui.update() && live.ui.deadline().is_none() && live.ui.cache_bytes() == 0);

    live.ui[view].set_visible(false);
    live.draw();
    flat(&stream, Color::RED);
    live.wakes.try_iter().count();
    assert!(!live.ui.update());
    flat(&stream, Color::BLACK);
    assert_eq!(live.wakes.try_iter().count(), 0);
    live.ui[view].set_visible(true);
    assert!(live.draw() && live.screen().pixel(9, 9) == Color::BLACK);
}

#[test]
fn a_stream_lies_where_a_bitmap_would_and_its_partial_repaints_are_exact() {
    let smooth = drawn(96, 64, |x, y| Color::rgba(x as u8 * 2, y as u8 * 3, 90, 255 - x as u8));
    let stream = PictureStream::new(96, 64).unwrap();
    let screens = [stream.source(), smooth.clone().into()].map(|source| {
        let (mut ui, image) =
            (Ui::new(), |x: f32, y: f32| Image::new(source.clone()).with_position(x, y).with_size(60.0, 50.0));
        for node in [
            image(0.0, 0.0).with_fit(ImageFit::Cover),
            image(70.0, 10.0).with_rotation(15.0),
            image(200.0, 0.0).with_scale(-1.0, 1.0),
            image(0.0, 70.0).with_scale(0.3, 0.3),
            image(30.0, 70.0).with_tint("linear-gradient(red, blue)".parse().ok()),
            image(100.0, 70.0).with_region(Rect::new(9.0, 9.0, 8.0, 8.0)).with_sampling(Sampling::Nearest),
            image(0.0, 130.0).with_fit(ImageFit::NineSlice).with_slice(9.0),
        ] {
            ui.add(ui.root(), node);
        }
        let round = Panel::new().with_position(70.0, 130.0).with_size(120.0, 60.0).with_radius(20.0);
        ui.add(ui.root(), round.with_background_image(BackgroundImage::new(source)));
        let dot = ui.add(ui.root(), Panel::new().with_size(7.0, 7.0).with_background(Color::BLACK));
        let mut app = Harness::new(ui, 210, 200);
        for bitmap in [noise(96, 64), smooth.clone()] {
            stream.write(VideoFrame::new(VideoFormat::Rgba, bitmap.as_rgba())).unwrap();
            // The harness holds each frame to a fresh render.
            for at in 0..9 {
                app[dot].set_position(at as f32 * 47.0 % 190.0, at as f32 * 21.0);
                app.frame();
            }
        }
        let mut swapped = vec![0; 210 * 200 * 4];
        let screen = app.bitmap();
        app.draw(Target::new(&mut swapped, 210, 200, PixelFormat::Bgra8888)).unwrap();
        assert!(pixels(&screen).zip(swapped.chunks(4)).all(|((.., [r, g, b, a]), other)| other == [b, g, r, a]));
        screen
    });
    let most = screens[0].as_rgba().iter().zip(screens[1].as_rgba()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(most <= Some(6), "{most:?}");
}
