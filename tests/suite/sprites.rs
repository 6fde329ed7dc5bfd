//! Regions of a picture, crisp sampling, sheets of frames, and files that are animations.

use rimlight::testing::Harness;
use rimlight::{
    BackgroundImage, Bitmap, Image, ImageFit, ImageSource, Node, Panel, Rect, Sampling, Size, SpriteSheet, Ui,
};

use crate::common::{Live, drawn, millis, noise, pixels, shade};

/// Three cells by two, each of one colour.
fn sheet(side: u32) -> Bitmap {
    drawn(3 * side, 2 * side, |x, y| shade(x / side + y / side * 3))
}

fn app<W: rimlight::Widget>(node: Node<W>) -> (Harness, rimlight::Handle<W>) {
    let mut ui = Ui::new();
    let node = ui.add(ui.root(), node);
    (Harness::new(ui, 100, 100), node)
}

fn animation(side: u32, plays: u32) -> ImageSource {
    ImageSource::from_bytes(&crate::common::animation(side, plays)).unwrap()
}

#[test]
fn a_region_is_drawn_as_a_picture_of_just_that_part_would_be() {
    let (whole, region) = (noise(64, 48), Rect::new(8.0, 16.0, 16.0, 12.0));
    let part = drawn(16, 12, |x, y| whole.pixel(x + 8, y + 16));
    for fit in [ImageFit::Contain, ImageFit::Fill, ImageFit::NineSlice] {
        for (size, rotation) in [([64.0, 96.0], 0.0), ([8.0, 6.0], 0.0), ([64.0, 48.0], 20.0)] {
            let [cut, alone] = [Image::new(whole.clone()).with_region(region), Image::new(part.clone())].map(|image| {
                app(image.with_size(size[0], size[1]).with_fit(fit).with_slice(3.0).with_rotation(rotation)).0.bitmap()
            });
            assert!(cut == alone, "{fit:?}, {size:?}, {rotation}");
        }
    }
}

#[test]
fn a_region_never_shows_its_neighbours_and_gives_the_node_its_size() {
    let source = ImageSource::from(sheet(60)).with_variant(2.0, sheet(120));
    for side in [3.0, 60.0, 100.0] {
        let image = Image::new(source.clone()).with_region(Rect::new(60.0, 0.0, 60.0, 60.0)).with_size(side, side);
        let screen = app(image).0.bitmap();
        assert!(pixels(&screen).all(|(x, y, pixel)| x.max(y) >= side as i32 || pixel == shade(1).to_rgba()), "{side}");
    }
    for (region, size) in
        [([60.0, 0.0, 20.0, 30.0], [20.0, 30.0]), ([170.0, -5.0, 99.0, 9.0], [10.0, 4.0]), ([999.0; 4], [0.0; 2])]
    {
        let (mut app, image) =
            app(Image::new(source.clone()).with_region(Rect::new(region[0], region[1], region[2], region[3])));
        assert_eq!(app.rect(image).size(), Size::new(size[0], size[1]));
        app.frame();
    }
}

#[test]
fn nearest_sampling_copies_the_pixel_under_each_centre() {
    let art = noise(10, 10);
    for side in [70, 25, 5] {
        let screen = app(Image::new(art.clone()).with_sampling(Sampling::Nearest).with_size(side as f32, side as f32))
            .0
            .bitmap();
        let under = |at: u32| (2 * at + 1) * 10 / (2 * side);
        assert!(
            (0..side * side)
                .all(|at| screen.pixel(at % side, at / side) == art.pixel(under(at % side), under(at / side)))
        );
    }
}

#[test]
fn a_sheet_plays_its_cells_in_reading_order_and_sleeps_between_them() {
    let (mut app, image) = app(Image::new(sheet(8)).with_frames(SpriteSheet::new(3, 2, 10.0).with_count(5)));
    assert_eq!(app.rect(image).size(), Size::new(8.0, 8.0));
    for frame in [0, 1, 2, 3, 4, 0, 1] {
        assert_eq!((app.bitmap().pixel(7, 7), app.deadline()), (shade(frame), Some(millis(100))));
        app.wait(millis(100));
    }
    app[image].set_frames(SpriteSheet::new(3, 1, 10.0).with_looping(false));
    app[image].set_region(Rect::new(0.0, 8.0, 24.0, 8.0));
    assert_eq!(app.bitmap().pixel(0, 0), shade(3));
    app.wait(millis(5000));
    assert_eq!((app.bitmap().pixel(0, 0), app.deadline()), (shade(5), None));
}

#[test]
fn a_frame_of_a_sheet_is_not_late_at_a_round_time() {
    let (mut app, _) = app(Image::new(sheet(2)).with_frames(SpriteSheet::new(3, 2, 3.0)));
    app.wait(millis(1000));
    assert_eq!(app.bitmap().pixel(0, 0), shade(3));
}

#[test]
fn an_animation_plays_on_the_clock_from_when_it_is_set_and_sleeps_out_of_sight() {
    let (mut app, image) = app(Image::new(None));
    app.wait(millis(150));
    app[image].set_source(animation(4, 0));
    for (wait, frame, rest) in [(0, 0, 100), (100, 1, 200), (250, 2, 250), (250, 0, 100), (60_100, 1, 200)] {
        app.wait(millis(wait));
        assert_eq!((app.bitmap().pixel(0, 0), app.deadline()), (shade(frame), Some(millis(rest))));
    }
    app[image].set_position(500.0, 0.0);
    assert_eq!(app.deadline(), None);
    app.wait(millis(200));
    app[image].set_position(0.0, 0.0);
    assert_eq!(app.bitmap().pixel(0, 0), shade(2));
}

#[test]
fn an_animation_that_has_played_its_times_stays_on_its_last_frame_as_a_background_too() {
    let (mut app, _) =
        app(Panel::new().with_size(9.0, 9.0).with_background_image(BackgroundImage::new(animation(4, 2))));
    for (wait, frame, rest) in
        [(0, 0, Some(100)), (400, 2, Some(200)), (200, 0, Some(100)), (300, 2, None), (9000, 2, None)]
    {
        app.wait(millis(wait));
        assert_eq!((app.bitmap().pixel(0, 0), app.deadline()), (shade(frame), rest.map(millis)));
    }
}

#[test]
fn a_large_animation_on_a_live_screen_shows_the_last_frame_while_the_next_is_decoded() {
    let mut ui = Ui::new();
    ui.add(ui.root(), Image::new(animation(730, 0)).with_size(20.0, 20.0));
    let mut live = Live::new(ui, 30, 30);
    live.ui.advance(millis(100));
    live.draw();
    assert!(live.ui.awaits_pictures() && live.screen().pixel(9, 9) == shade(0));
    live.catch_up();
    assert_eq!(live.screen().pixel(9, 9), shade(1));

    // A frame that is finished after its time is shown all the same.
    live.ui.advance(millis(200));
    live.wakes.try_iter().count();
    live.draw();
    live.sleep();
    live.ui.advance(millis(300));
    live.draw();
    assert!([shade(2), shade(0)].contains(&live.screen().pixel(9, 9)));
}
