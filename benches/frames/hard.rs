//! Frames in which nearly everything that is drawn is new.

use std::time::Duration;

use rimlight::Length::Percent;
use rimlight::*;

use crate::scenes::*;
use crate::workloads::{Workload, add_cards, page, screen};

pub const FRAME: Duration = Duration::from_micros(16_667);

/// Goes from 0 to 1 in about a second, and never repeats a value, so that no cache can help.
pub fn progress(frame: usize) -> f32 {
    ((frame + 1) as f64 / 61.803_398_875).fract() as f32
}

/// One dashboard gives way to another.
pub fn cross_fade() -> impl Workload {
    let mut ui = page(PAGE);
    let pages = Pages::new().with_transition(Transition::Fade).with_transition_duration(60 * FRAME);
    let pages = ui.add(ui.root(), pages.with_size(Percent(100.0), Percent(100.0)));
    for background in [PAGE, FIELD] {
        let page = ui.add(pages, Panel::new().with_background(background));
        add_cards(&mut ui, page.into());
    }
    ui.update();
    // The middle of each transition, where both pages show.
    screen(ui, 1, move |ui, frame| {
        if frame % 48 == 0 {
            ui[pages].set_selected(1 - frame / 48 % 2);
            ui.update();
            ui.advance(5 * FRAME);
        }
        ui.advance(FRAME);
    })
}

pub fn title(ui: &mut Ui) -> Handle<Label> {
    let title = Label::new("Highscores").with_font_size(200.0).with_font_weight(700).with_color(Color::WHITE);
    ui.add(ui.root(), title.with_position(Percent(50.0), Percent(50.0)).with_anchor(0.5, 0.5))
}

pub fn turning_title() -> impl Workload {
    let mut ui = page(FIELD);
    let title = title(&mut ui);
    ui[title].set_outline(10.0, PAGE);
    ui[title].set_shadow(Shadow::default().with_offset(8.0, 12.0).with_blur(16.0));
    screen(ui, 1, move |ui, frame| {
        let scale = 0.75 + 0.5 * progress(frame * 3);
        ui[title].set_rotation(360.0 * progress(frame));
        ui[title].set_scale(scale, scale);
    })
}

pub fn ticker() -> impl Workload {
    let mut ui = page(PAGE);
    let pixel = |at: u32| {
        let (x, y, grain) = (at % 2400, at / 2400, at.wrapping_mul(2_654_435_761) >> 28);
        [x / 12 + grain, y / 8 + grain, (x + y) / 20 + grain, 255].map(|channel| channel as u8)
    };
    let photo =
        Bitmap::from_rgba(2400, 1600, &Vec::from_iter((0..2400 * 1600).flat_map(pixel))).expect("the size is right");
    ui.add(ui.root(), Image::new(photo).with_fit(ImageFit::Cover).with_size(Percent(100.0), Percent(100.0)));
    let news = Vec::from_iter((0..COLUMNS * ROWS).map(|card| card_texts(card).join(", "))).join("  •  ");
    let ticker = Label::new(news).with_font_size(96.0).with_color(Color::WHITE).with_outline(6.0, Color::BLACK);
    let ticker = ticker.with_overflow(Overflow::Marquee).with_marquee_speed(400.0);
    ui.add(ui.root(), ticker.with_size(Percent(100.0), Extent::Auto).with_position(0.0, 900.0));
    screen(ui, 1, |ui, _| ui.advance(FRAME))
}

/// A stream of 720p fills the screen. With `converts`, the time includes that of writing the frame, which is another thread's.
pub fn video(converts: bool) -> impl Workload {
    let mut ui = page(PAGE);
    let bytes = Vec::from_iter((0..1280 * 1080_u32).map(|at| (at % 1280 / 8 + at / 1280 / 16 + at * 7 % 16) as u8));
    let streams = [(); 2].map(|()| PictureStream::new(1280, 720).expect("the size is right"));
    let write =
        move |stream: &PictureStream| stream.write(VideoFrame::new(VideoFormat::Nv12, &bytes)).expect("it is whole");
    streams.iter().for_each(&write);
    let view = ui.add(ui.root(), Image::new(streams[0].source()).with_size(Percent(100.0), Percent(100.0)));
    screen(ui, 1, move |ui, frame| match converts {
        true => write(&streams[0]),
        false => ui[view].set_source(streams[(frame + 1) % 2].source()),
    })
}
