//! A warm frame in which nothing new appears allocates nothing. The allocator is the whole program's, so this is one test.

use std::alloc::System;
use std::time::Duration;

use rimlight::Length::Percent;
use rimlight::*;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const WIDTH: u32 = 640;
const HEIGHT: u32 = 480;
/// Every case repeats itself after this many frames.
const ROUND: usize = 20;
const FRAME: Duration = Duration::from_millis(50);

type Change = Box<dyn FnMut(&mut Ui, usize)>;
type Build = fn(&mut Ui) -> Change;

/// A page with most kinds of ink on it, for each case to add to.
fn page() -> Ui {
    let mut ui = Ui::new();
    let sky: Brush = "linear-gradient(navy, teal)".parse().unwrap();
    let photo = Bitmap::from_rgba(2, 1, &[200, 80, 0, 255, 0, 80, 200, 128]).unwrap();
    let back = ui.add(ui.root(), Panel::new().with_size(Percent(100.0), Percent(100.0)).with_background(sky));
    ui.add(back, Image::new(photo).with_size(300.0, 150.0).with_position(300.0, 300.0));
    for index in 0..6 {
        card(&mut ui, Point::new(index as f32 * 100.0, 200.0));
    }
    ui
}

fn card(ui: &mut Ui, at: Point) -> Handle<Column> {
    let card = Column::new().with_position(at.x, at.y).with_padding(8.0).with_background(Color::WHITE);
    let card = card.with_radius(8.0).with_border(1.0, Color::RED).with_clip(true);
    let card = ui.add(ui.root(), card.with_box_shadow(Shadow::default().with_blur(8.0)));
    ui.add(card, Label::new("Pump").with_outline(2.0, Color::GREEN).with_shadow(Shadow::default().with_blur(4.0)));
    ui.add(card, Button::new("Stop"));
    card
}

fn animated(ui: &mut Ui, pose: Pose) -> Change {
    let card = card(ui, Point::new(20.0, 20.0));
    ui.animate(card, Animation::to(ROUND as u32 / 2 * FRAME, pose).with_alternate(true).forever());
    Box::new(|_, _| {})
}

const CASES: &[(&str, Build)] = &[
    ("labels move", |ui| {
        let label = |index: usize| Label::new(format!("Hit {index}")).with_outline(3.0, Color::RED);
        let labels = Vec::from_iter((0..100).map(|index| ui.add(ui.root(), label(index))));
        Box::new(move |ui, frame| {
            for (index, &label) in labels.iter().enumerate() {
                ui[label].set_position((index * 37 % 500 + frame) as f32 * 1.1, (index * 91 % 400 + frame) as f32);
            }
        })
    }),
    ("a camera streams", |ui| {
        let camera = PictureStream::new(64, 48).unwrap();
        for (side, rotation) in [(200.0, 0.0), (15.0, 0.0), (90.0, 10.0)] {
            ui.add(ui.root(), Image::new(camera.source()).with_size(side, side).with_rotation(rotation));
        }
        Box::new(move |_, frame| camera.write(VideoFrame::new(VideoFormat::Nv12, &[frame as u8; 64 * 72])).unwrap())
    }),
    ("a sheet of sprites plays", |ui| {
        let sheet = Bitmap::from_rgba(200, 100, &[200; 80_000]).unwrap().to_png();
        let walker = Image::new(ImageSource::from_bytes(&sheet).unwrap()).with_frames(SpriteSheet::new(5, 2, 20.0));
        ui.add(ui.root(), walker.with_sampling(Sampling::Nearest).with_size(120.0, 150.0));
        Box::new(|_, _| {})
    }),
    ("lettering stands still and moves", |ui| {
        let title =
            Label::new("Round and round").with_outlines([Outline::new(3.0, Color::RED).with_join(LineJoin::Miter)]);
        let title = ui.add(ui.root(), title.with_text_path(TextPath::circle(60.0)).with_visible_ratio(0.8));
        ui.animate(
            title,
            Animation::to(ROUND as u32 / 2 * FRAME, Pose::new().with_position(90.0, 70.0))
                .with_alternate(true)
                .forever(),
        );
        Box::new(|_, _| {})
    }),
    ("a card slides", |ui| animated(ui, Pose::new().with_position(400.0, 300.0))),
    ("a card fades", |ui| animated(ui, Pose::new().with_opacity(0.1))),
    ("a card turns as it has before", |ui| animated(ui, Pose::new().with_rotation(40.0).with_scale(1.5, 1.5))),
    ("colours change", |ui| animated(ui, Pose::new().with_color(Color::BLUE).with_background(Color::GREEN))),
    ("a spinner turns", |ui| {
        ui.add(ui.root(), Spinner::new());
        Box::new(|_, _| {})
    }),
    ("a ticker runs", |ui| {
        let ticker = Label::new("Trains run late today").with_overflow(Overflow::Marquee).with_size(90.0, 30.0);
        ui.add(ui.root(), ticker.with_outline(2.0, Color::RED).with_marquee_speed(300.0));
        Box::new(|_, _| {})
    }),
    ("a view scrolls", |ui| {
        let view = ui.add(ui.root(), ScrollView::new().with_size(200.0, 150.0).with_radius(8.0));
        (0..12).for_each(|index| _ = ui.add(view, Checkbox::new(format!("Choice {index}"))));
        Box::new(move |ui, frame| ui[view].set_scroll(0.0, frame as f64 * 7.0))
    }),
    ("a list scrolls within its rows", |ui| {
        let list = List::new(1000, |ui, row, index| _ = ui.add(row, Label::new(index.to_string())));
        let list = ui.add(ui.root(), list.with_row_height(50.0).with_size(200.0, 150.0));
        Box::new(move |ui, frame| ui[list].set_scroll(frame as f64 + 1.0))
    }),
    ("a bar fills", |ui| {
        let bar = ui.add(ui.root(), ProgressBar::new());
        Box::new(move |ui, frame| ui[bar].set_value(frame as f64 / ROUND as f64))
    }),
    ("a short bar runs through a rounded clip", |ui| {
        let frame = Panel::new().with_radius(12.0).with_border(2.0, Color::RED).with_clip(true);
        let frame = ui.add(ui.root(), frame);
        ui.add(frame, ProgressBar::new().with_indeterminate(true).with_size(200.0, 40.0).with_radius(20.0));
        Box::new(|_, _| {})
    }),
    ("pages fade", |ui| {
        let pages = Pages::new().with_transition(Transition::Fade).with_transition_duration(5 * ROUND as u32 * FRAME);
        let pages = ui.add(ui.root(), pages.with_size(200.0, 100.0));
        let [_, next] = ["Now", "Next"].map(|text| ui.add(pages, Label::new(text).with_background(Color::GREEN)));
        ui.update();
        ui.show_page(next);
        Box::new(|_, _| {})
    }),
    ("a card turns out of sight", |ui| {
        let unseen = card(ui, Point::new(-500.0, 0.0));
        ui.animate(unseen, Animation::by(FRAME * 7, Pose::new().with_rotation(90.0)).forever());
        animated(ui, Pose::new().with_opacity(0.1))
    }),
    #[cfg(feature = "scene")]
    ("keys are animated by name", |ui| {
        let bar = ui.add(ui.root(), ProgressBar::new());
        let pose = Pose::new().with_property(ui, bar, "value", 1).unwrap().with_property(ui, bar, "margin", 9).unwrap();
        ui.animate(bar, Animation::to(ROUND as u32 / 2 * FRAME, pose).with_alternate(true).forever());
        Box::new(|_, _| {})
    }),
    ("the mouse passes over buttons", |_| {
        let at = |frame: usize| PixelPoint::new(30.0 + frame as f32 * 25.0, 250.0);
        Box::new(move |ui, frame| _ = ui.input(Input::Move(Pointer::Mouse, at(frame))))
    }),
    ("the mouse passes over styled controls", |ui| {
        let gloss: Brush = "linear-gradient(var(--accent), var(--danger))".parse().unwrap();
        let glow = || [Shadow::new().with_blur(4.0).with_color_ref(ThemeColor::Accent)];
        let lit = Look::new().with_background(gloss).with_color(ThemeColor::Danger).with_box_shadows(glow());
        let lit = lit.with_outlines([Outline::new(1.0, ThemeColor::Text)]).with_shadows(glow());
        let art = BackgroundImage::new(Bitmap::from_rgba(1, 1, &[9; 4]).unwrap());
        let thumb = PartStyle::new().with_background_image(art).with_state_look(States::HOVERED, lit.clone());
        let buttons = Style::new().with_padding(9.0).with_state_look(States::HOVERED, lit);
        ui.set_theme(Theme::light().with_kind_style("button", buttons).with_part_style(Slider::THUMB, thumb));
        let slow = Look::new().with_background(Color::RED).with_offset(0.0, 2.0);
        let icon =
            Panel::new().with_size(9.0, 9.0).with_state_look(States::HOVERED, slow).with_state_duration(3 * FRAME);
        let button = ui.add(ui.root(), Button::new("").with_position(130.0, 240.0));
        ui.add(button, icon);
        ui.add(ui.root(), Slider::new(0.0, 1.0).with_position(300.0, 240.0).with_state_duration(Duration::ZERO));
        let at = |frame: usize| PixelPoint::new(30.0 + frame as f32 * 25.0, 250.0);
        Box::new(move |ui, frame| _ = ui.input(Input::Move(Pointer::Mouse, at(frame))))
    }),
];

/// The allocations in a round of frames, once enough have been drawn to have seen everything.
fn count(mut ui: Ui, mut change: Change, format: PixelFormat, age: usize) -> usize {
    let mut pixels = vec![0; (WIDTH * HEIGHT * 4) as usize];
    let mut round = || {
        let painted = (0..ROUND).filter(|&frame| {
            change(&mut ui, frame);
            ui.advance(FRAME);
            ui.deadline();
            !ui.draw(Target::new(&mut pixels, WIDTH, HEIGHT, format).with_age(age)).unwrap().damage().is_empty()
        });
        assert!(painted.count() >= ROUND / 4, "too little happens");
    };
    (0..3).for_each(|_| round());
    let region = Region::new(ALLOCATOR);
    round();
    region.change().allocations + region.change().reallocations
}

/// The bytes that a first frame leaves on the heap, as a share of a frame of 32 bits.
fn held_by(draw: impl FnOnce(&mut Ui)) -> f64 {
    let mut ui = page();
    ui.set_screen_size(WIDTH, HEIGHT);
    ui.snapshot().unwrap();
    let region = Region::new(ALLOCATOR);
    draw(&mut ui);
    (region.change().bytes_allocated as f64 - region.change().bytes_deallocated as f64) / f64::from(WIDTH * HEIGHT * 4)
}

fn assert_that_strips_take_no_frame() {
    let (format, mut bytes) = (PixelFormat::Rgb565, vec![0; (WIDTH * HEIGHT * 2) as usize]);
    let shares = [
        held_by(|ui| _ = ui.draw(Target::new(&mut bytes, WIDTH, HEIGHT, format)).unwrap()),
        held_by(|ui| {
            _ = ui.draw(Target::new(&mut bytes, HEIGHT, WIDTH, format).with_rotation(Rotation::Quarter)).unwrap()
        }),
        held_by(|ui| _ = ui.draw_strips(Strips::new(WIDTH, HEIGHT, format), |_| {}).unwrap()),
    ];
    assert!(shares.iter().all(|&share| share < 0.12), "{shares:?}");
}

/// The bytes that each of 10,000 nodes in a column leaves on the heap after a frame.
fn held_by_each<W: Widget>(node: impl Fn(usize) -> Node<W>) -> f64 {
    let share = held_by(|ui| {
        let column = ui.add(ui.root(), Column::new().with_position(0.0, 2000.0).with_size(600.0, Extent::Auto));
        (0..10_000).for_each(|index| _ = ui.add(column, node(index)));
        ui.snapshot().unwrap();
    });
    share * f64::from(WIDTH * HEIGHT * 4) / 10_000.0
}

fn assert_that_nodes_off_screen_are_small() {
    let bytes = [
        held_by_each(|_| Panel::new().with_size(200.0, 20.0).with_background(Color::RED)),
        held_by_each(|index| Label::new(format!("Order {index:05} is ready at the counter"))),
    ];
    assert!(bytes[0] < 640.0 && bytes[1] < 1000.0, "{bytes:?}");
}

#[test]
fn a_warm_frame_allocates_nothing_and_strips_and_far_nodes_take_little() {
    assert_that_nodes_off_screen_are_small();
    assert_that_strips_take_no_frame();
    let mut counts = vec![("all is repainted", count(page(), Box::new(|_, _| {}), PixelFormat::Rgba8888, 0))];
    let mut on_paper = page();
    let change = animated(&mut on_paper, Pose::new().with_position(400.0, 300.0));
    counts.push(("a card slides on e-paper", count(on_paper, change, PixelFormat::Mono1, 1)));
    for &(name, build) in CASES {
        for (format, age) in [(PixelFormat::Bgrx8888, 1), (PixelFormat::Rgb565, 2)] {
            let mut ui = page();
            let change = build(&mut ui);
            counts.push((name, count(ui, change, format, age)));
        }
    }
    counts.retain(|&(_, count)| count > 0);
    assert_eq!(counts, []);
}
