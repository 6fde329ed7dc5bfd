//! The overlay that shows what frames cost and what they repaint.
//!
//! The app draws into a buffer of its own, and the overlay is a second `Ui` drawn over a copy of that. The figures are
//! therefore the app's alone.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::{
    Border, Color, Handle, Label, Length, Node, Painter, PixelFormat, PixelRect, PixelSize, Rect, Target, Ui, Widget,
};

const SECOND: Duration = Duration::from_secs(1);

pub(super) struct Stats {
    overlay: Ui,
    figures: Handle<Label>,
    marks: Handle<Marks>,
    /// The app's last frame.
    pixels: Vec<u32>,
    /// When each frame of the last second was drawn.
    frames: VecDeque<Instant>,
    /// The time spent on the frame to come, before it is drawn.
    work: Duration,
    /// The time that the last frame took, and the share of the screen that it repainted.
    last: (Duration, f64),
}

/// Tints the damage.
struct Marks(Vec<PixelRect>);

impl Widget for Marks {
    fn paint(&self, painter: &mut Painter<'_>) {
        let pink = Color::rgb(255, 0, 170);
        for area in &self.0 {
            let rect = Rect::new(area.x() as f32, area.y() as f32, area.width() as f32, area.height() as f32);
            painter.bordered_box(rect, 0.0, pink.faded(0.15), Border::new(1.0, pink));
        }
    }
}

impl Stats {
    pub fn new() -> Self {
        let mut overlay = Ui::new();
        let marks = overlay.add(overlay.root(), Node::new(Marks(Vec::new())));
        let figures = Label::new("").with_position(0.0, Length::Percent(100.0)).with_anchor(0.0, 1.0);
        let figures = figures.with_color(Color::WHITE).with_background(Color::BLACK.faded(0.75));
        let figures = overlay.add(overlay.root(), figures);
        Self {
            overlay,
            figures,
            marks,
            pixels: Vec::new(),
            frames: VecDeque::new(),
            work: Duration::ZERO,
            last: Default::default(),
        }
    }

    /// When the overlay must be drawn again to show that the app has gone idle.
    pub fn deadline(&self) -> Option<Instant> {
        self.frames.back().map(|&last| last + SECOND)
    }

    pub fn add_work(&mut self, time: Duration) {
        self.work += time;
    }

    /// Draws a frame of `ui`, and the overlay, into all of `target`.
    pub fn draw(&mut self, ui: &mut Ui, target: &mut Target<'_>, preview: Option<PixelFormat>, now: Instant) {
        let (size @ PixelSize { width, height }, started) = (ui.screen_size(), Instant::now());
        self.pixels.resize(size.area(), 0);
        let damage = ui
            .draw_live(Target::from_words(&mut self.pixels, width, height).with_age(1).with_preview(preview))
            .to_vec();
        let time = std::mem::take(&mut self.work) + started.elapsed();
        self.frames.retain(|&at| at + SECOND > now);
        if !damage.is_empty() {
            self.frames.push_back(now);
            self.last = (time, damage.iter().map(|rect| rect.area()).sum::<u64>() as f64 / size.area() as f64);
        }
        if !damage.is_empty() || self.frames.is_empty() {
            self.overlay[self.marks].0 = damage;
        }

        let (fps, milliseconds, percent) = (self.frames.len(), self.last.0.as_secs_f64() * 1000.0, self.last.1 * 100.0);
        let figures = &mut self.overlay[self.figures];
        figures.set_text(format!(
            "{fps} fps · {milliseconds:.2} ms · {} nodes · {percent:.1}% repainted",
            ui.node_count()
        ));
        figures.set_font_size(12.0 * ui.scale_factor());
        figures.set_padding([4.0, 8.0].map(|side| side * ui.scale_factor()));
        target.fill_with_words(|words| {
            words.copy_from_slice(&self.pixels);
            self.overlay.draw_live(Target::from_words(words, width, height).with_over(true));
        });
    }
}
