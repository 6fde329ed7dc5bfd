//! Plays an animation, or a function of the app's, on each letter of a text.

use std::time::Duration;

use super::{Animation, Blend, Easing, NEVER, Pose, Property, nanos};
use crate::brush::Brush;
use crate::color::Color;
use crate::geometry::{Length, Point};
use crate::limits;
use crate::paint::{LetterPose, Letters, Motion, Stray};
use crate::theme::Theme;
use crate::work::Work;

impl Letters {
    /// Plays `animation` on each letter, 50 ms after the one before. A position counts as an offset, and any key that a letter
    /// lacks is left out.
    pub fn new(animation: Animation) -> Self {
        let mut named = Vec::new();
        animation.for_properties(&mut |property| named.extend((!named.contains(property)).then(|| property.clone())));
        Self::of(Played { cost: animation.size(), animation, named }, Self::USUAL_STAGGER)
    }

    /// Asks `pose` for each letter's, given the index of its first grapheme and the time since the text was first painted with this.
    /// It is asked in every frame, until any [length](Self::with_length) has passed.
    pub fn from_fn(pose: impl Fn(usize, Duration) -> Pose + 'static) -> Self {
        Self::of(Computed(pose), Duration::ZERO)
    }

    /// Letters that rise and fall without end.
    pub fn wave() -> Self {
        Self::of(Wave, Self::USUAL_STAGGER)
    }

    /// Letters that tremble without end.
    pub fn shake() -> Self {
        let places = [(3.0, -2.0), (-2.0, 3.0), (-3.0, -3.0), (2.0, 1.0), (-1.0, -2.0), (3.0, 3.0), (0.0, 0.0)];
        Self::new(
            Animation::sequence(places.map(|(x, y)| Animation::to(Duration::from_millis(35), offset(x, y)))).forever(),
        )
    }

    /// Letters that spring up from nothing, once.
    pub fn pop() -> Self {
        let grow = Animation::between(Duration::from_millis(300), Pose::new().with_scale(0.0, 0.0), Pose::new());
        Self::new(grow.with_easing(Easing::BackOut))
    }

    /// Letters that fade in, once.
    pub fn fade() -> Self {
        Self::new(Animation::between(Duration::from_millis(300), Pose::new().with_opacity(0.0), Pose::new()))
    }
}

fn offset(x: f32, y: f32) -> Pose {
    Pose::new().with_offset(Length::Percent(x), Length::Percent(y))
}

/// The value that a letter has at rest, unless it has no such key.
fn at_rest(property: &Property, fill: &Brush) -> Option<Blend> {
    match property {
        Property::Position | Property::Offset | Property::Rotation => Some(Blend::number(0.0)),
        Property::Scale => Some(Blend::pair(1.0, 1.0)),
        Property::Opacity => Some(Blend::number(1.0)),
        Property::Color => Some(Blend::Paint(fill.clone())),
        Property::Background | Property::OutlineWidth | Property::OutlineColor | Property::Declared(_) => None,
    }
}

fn letter_pose<'a>(values: impl Iterator<Item = (&'a Property, &'a Blend)>, em: f32) -> LetterPose {
    let mut pose = LetterPose::REST;
    for (property, value) in values {
        let [first, across, second, down] = value.numbers();
        let length =
            |units: f64, percent: f64| limits::COORDINATE.clamp((units + percent * f64::from(em) / 100.0) as f32);
        match property {
            Property::Position | Property::Offset => {
                pose.offset = pose.offset + Point::new(length(first, across), length(second, down))
            }
            Property::Scale => pose.scale = [first, second].map(|factor| limits::SCALE.clamp(factor as f32)),
            Property::Rotation => pose.rotation = (first % 360.0) as f32,
            Property::Opacity => pose.opacity = limits::OPACITY.clamp(first as f32),
            Property::Color => pose.color = Some(value.paint()),
            Property::Background | Property::OutlineWidth | Property::OutlineColor | Property::Declared(_) => {}
        }
    }
    pose
}

struct Played {
    animation: Animation,
    named: Vec<Property>,
    /// How many parts the animation has.
    cost: usize,
}

impl Played {
    fn start(&self, fill: &Brush) -> Pose {
        Pose(self.named.iter().filter_map(|property| Some((property.clone(), at_rest(property, fill)?))).collect())
    }
}

impl Motion for Played {
    fn pose(&self, _: usize, time: Duration, fill: &Brush, em: f32, theme: &Theme) -> LetterPose {
        Work::Text.spend(self.cost, 200);
        let sample = self.animation.at(nanos(time), &self.start(fill), theme);
        letter_pose(sample.values.iter().map(|(property, value)| (property, value)), em)
    }

    fn length(&self) -> Option<Duration> {
        Some(self.animation.length()).filter(|&length| length != NEVER).map(Duration::from_nanos)
    }

    fn stray(&self, em: f32) -> Stray {
        let mut stray = Stray { offset: 0.0, scale: 0.0 };
        for (property, start) in &self.start(&Color::BLACK.into()).0 {
            let [x, across, y, down] =
                self.animation.span(property, start, 0).0.map(|[a, b]| a.abs().max(b.abs()).min(1e7) as f32);
            match property {
                Property::Position | Property::Offset => {
                    stray.offset += (x + across * em / 100.0).max(y + down * em / 100.0)
                }
                Property::Scale => stray.scale = stray.scale.max(x).max(y),
                Property::Rotation => stray.scale = stray.scale.max(1.0),
                _ => {}
            }
        }
        stray
    }
}

/// A sine, which starts from rest.
struct Wave;

impl Wave {
    const PERIOD: u64 = 800_000_000;
    /// In ems.
    const HEIGHT: f32 = 0.2;
}

impl Motion for Wave {
    fn pose(&self, _: usize, time: Duration, _: &Brush, em: f32, _: &Theme) -> LetterPose {
        let angle = std::f32::consts::TAU * (nanos(time) % Self::PERIOD) as f32 / Self::PERIOD as f32;
        LetterPose { offset: Point::new(0.0, (libm::cosf(angle) - 1.0) / 2.0 * Self::HEIGHT * em), ..LetterPose::REST }
    }

    fn length(&self) -> Option<Duration> {
        None
    }

    fn stray(&self, em: f32) -> Stray {
        Stray { offset: Self::HEIGHT * em, scale: 0.0 }
    }
}

struct Computed<F>(F);

impl<F: Fn(usize, Duration) -> Pose> Motion for Computed<F> {
    fn pose(&self, index: usize, time: Duration, _: &Brush, em: f32, _: &Theme) -> LetterPose {
        letter_pose((self.0)(index, time).0.iter(), em)
    }

    fn length(&self) -> Option<Duration> {
        None
    }

    fn stray(&self, _: f32) -> Stray {
        Stray { offset: limits::DISTANCE.max, scale: 0.0 }
    }
}
