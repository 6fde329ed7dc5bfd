//! A bar that fills.

use super::look::mirrored;
use crate::builders::builders;
use crate::{
    Easing, Form, Key, Kind, Look, Measurement, Measurer, Node, Painter, Part, Rect, Role, Semantics, Skin, Theme,
    ThemeColor, Value, Widget, Width,
};

/// How much of something is done. The node's background is the track, and its own colour, if it has one, the bar.
///
/// ```
/// use rimlight::{ProgressBar, Ui};
///
/// let mut ui = Ui::new();
/// let download = ui.add(ui.root(), ProgressBar::new().with_indeterminate(true));
/// ui[download].set_indeterminate(false);
/// ui[download].set_value(0.4);
/// ```
#[derive(Clone, Debug)]
pub struct ProgressBar {
    value: f64,
    indeterminate: bool,
}

impl ProgressBar {
    /// The node's own box. Its `padding` holds the fill in.
    pub const TRACK: Part = Part::new("track", "The node's own box. Its `padding` holds the fill in.").dithered();
    /// The stretch that is done. The height in its `size` is its thickness.
    pub const FILL: Part = Part::new("fill", "The stretch that is done. The height in its `size` is its thickness.");

    /// An empty bar.
    pub fn new() -> Node<Self> {
        Node::new(Self { value: 0.0, indeterminate: false })
    }

    /// How full it is, from 0 to 1.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// Sets how full it is, from 0 to 1.
    pub fn set_value(&mut self, value: f64) {
        self.value = if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) };
    }

    /// Whether it shows only that work goes on.
    pub fn indeterminate(&self) -> bool {
        self.indeterminate
    }

    /// Sets whether a short bar runs through it again and again, in place of its value.
    pub fn set_indeterminate(&mut self, indeterminate: bool) {
        self.indeterminate = indeterminate;
    }
}

impl Node<ProgressBar> {
    builders! { ProgressBar:
        with_value = set_value(value: f64);
        with_indeterminate = set_indeterminate(indeterminate: bool);
    }
}

impl ProgressBar {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("progress-bar", "A bar that shows how much is done.", Self::new)
            .with_key(
                Key::new(
                    "value",
                    "How much of a progress bar is filled.",
                    Form::real(0.0..=1.0),
                    Self::value,
                    Self::set_value,
                )
                .paint_only(),
            )
            .with_key(Key::new(
                "indeterminate",
                "Shows that work goes on, without saying how much is done.",
                Form::flag(),
                Self::indeterminate,
                Self::set_indeterminate,
            ))
            .with_part(Self::TRACK)
            .with_part(Self::FILL)
    }
}

impl Widget for ProgressBar {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (mut from, mut to) = (0.0, self.value as f32);
        if self.indeterminate {
            let part = ((painter.time().as_secs_f64() / 1.6 + 0.4) % 1.0) as f32;
            let head = 1.35 * Easing::EaseInOut.at(part);
            (from, to) = ((head - 0.35).max(0.0), head.min(1.0));
        }
        let track = painter.content_rect();
        let bar = Rect { x: track.x + track.width * from, width: track.width * (to - from), ..track };
        let bar = Rect { x: bar.x, width: bar.width, ..painter.part_rect(Self::FILL, bar) };
        let fill = painter.part(Self::FILL, Look::new().with_background(painter.color()).with_radius(painter.radius()));
        let fill = if bar.height > track.height { fill } else { fill.within(painter.rect()) };
        painter.draw_part(&fill, mirrored(painter, bar, track));
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let em = measurer.font_size();
        let width = match measurer.available_width() {
            Width::Natural => 10.0 * em,
            Width::Narrowest => 0.0,
            Width::AtMost(width) => width.min(10.0 * em),
        };
        Measurement::new(width, 0.5 * em)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        Skin::new()
            .with_background(ThemeColor::Border)
            .with_radius(theme.radius() * em / 16.0)
            .with_tint(ThemeColor::Accent)
    }

    fn part(&self) -> Option<Part> {
        Some(Self::TRACK)
    }

    fn semantics(&self) -> Semantics {
        let value = (!self.indeterminate).then_some(Value::Number(self.value));
        Semantics { value, range: Some([0.0, 1.0]), ..Semantics::new(Role::ProgressBar) }
    }

    fn kind(&self) -> &'static str {
        "progress-bar"
    }
}
