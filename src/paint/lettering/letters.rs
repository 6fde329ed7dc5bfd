//! A motion for each letter of a text.

use std::any::Any;
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use crate::brush::Brush;
use crate::geometry::Point;
use crate::theme::Theme;

/// Moves each letter of a text about its own centre, after shaping. Outlines still merge, and a joined word moves as one.
///
/// A [`Pose`](crate::Pose) gives a letter an offset, a scale, a rotation, an opacity and a colour. Percentages are of the font size.
/// Clones are equal, and no others.
///
/// ```
/// use std::time::Duration;
/// use rimlight::{Color, Label, Letters, Pose};
///
/// let title = Label::new("Level up!").with_outline(3.0, Color::BLACK);
/// let popping = title.clone().with_letters(Letters::pop().with_stagger(Duration::from_millis(80)));
/// let fanned = title.with_letters(Letters::from_fn(|index, time| {
///     Pose::new().with_rotation((index as f32 - 4.0) * time.as_secs_f32().min(3.0))
/// }));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Letters {
    motion: Rc<dyn Motion>,
    stagger: Duration,
    /// The time at which it stops, if that is set.
    until: Option<Duration>,
    /// How a scene wrote its animation.
    pub(crate) written: Option<Rc<dyn Any>>,
}

pub(crate) trait Motion {
    /// `fill` is the letter's own, and `em` the largest font size of its text.
    fn pose(&self, index: usize, time: Duration, fill: &Brush, em: f32, theme: &Theme) -> LetterPose;
    /// The time after which no pose changes, if there is one.
    fn length(&self) -> Option<Duration>;
    fn stray(&self, em: f32) -> Stray;
}

#[derive(Clone)]
pub(crate) struct LetterPose {
    pub offset: Point,
    pub scale: [f32; 2],
    pub rotation: f32,
    pub opacity: f32,
    pub color: Option<Brush>,
}

impl LetterPose {
    pub const REST: Self = Self { offset: Point::ZERO, scale: [1.0; 2], rotation: 0.0, opacity: 1.0, color: None };
}

/// The most that any letter will be moved, and enlarged.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Stray {
    pub offset: f32,
    pub scale: f32,
}

impl Letters {
    pub(crate) const USUAL_STAGGER: Duration = Duration::from_millis(50);

    pub(crate) fn of(motion: impl Motion + 'static, stagger: Duration) -> Self {
        Self { motion: Rc::new(motion), stagger, until: None, written: None }
    }

    /// The same motion, which each letter starts this long after the one before. Until then it holds its first pose.
    pub fn with_stagger(self, stagger: Duration) -> Self {
        Self { stagger, ..self }
    }

    /// The same motion, which stops where it is after `length`. No frames run for it from then on.
    pub fn with_length(self, length: Duration) -> Self {
        Self { until: Some(length), written: None, ..self }
    }

    /// How long each letter starts after the one before.
    pub fn stagger(&self) -> Duration {
        self.stagger
    }

    fn start_of(&self, index: u32) -> Duration {
        self.stagger.saturating_mul(index)
    }

    /// How long this many letters take, unless they never stop.
    pub(super) fn length(&self, count: u32) -> Option<Duration> {
        let own = self.motion.length().map(|length| length.saturating_add(self.start_of(count.saturating_sub(1))));
        own.into_iter().chain(self.until).min()
    }

    pub(super) fn pose(&self, index: u32, time: Duration, fill: &Brush, em: f32, theme: &Theme) -> LetterPose {
        let time = time.min(self.until.unwrap_or(time)).saturating_sub(self.start_of(index));
        self.motion.pose(index as usize, time, fill, em, theme)
    }

    pub(super) fn stray(&self, em: f32) -> Stray {
        self.motion.stray(em)
    }
}

impl PartialEq for Letters {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.motion, &other.motion) && (self.stagger, self.until) == (other.stagger, other.until)
    }
}

impl fmt::Debug for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Letters").field("stagger", &self.stagger).finish_non_exhaustive()
    }
}
