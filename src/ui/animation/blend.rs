//! A value taken apart into numbers and colours, and the values between two of them.

use crate::brush::Brush;
use crate::color::Color;
use crate::geometry::{Length, Size};
use crate::limits;
use crate::theme::Theme;

#[derive(Clone, Debug)]
pub(crate) enum Blend {
    /// A number takes the first place, and a length two: its units and its percent. A pair has its second value from
    /// the third place on. NaN stands for `auto`.
    Numbers([f64; 4]),
    Paint(Brush),
    /// The items of a list, or the fields of a table.
    List(Vec<Self>),
    /// The start of a key that has no value to start from.
    Unset,
    /// A field that has nothing in between, and changes half way.
    Fixed(f64),
}

/// `auto` equals itself.
impl PartialEq for Blend {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Numbers(a), Self::Numbers(b)) => a.iter().zip(b).all(|(a, b)| a == b || a.is_nan() && b.is_nan()),
            (Self::Paint(a), Self::Paint(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Fixed(a), Self::Fixed(b)) => a == b,
            (Self::Unset, Self::Unset) => true,
            (Self::Numbers(_) | Self::Paint(_) | Self::List(_) | Self::Unset | Self::Fixed(_), _) => false,
        }
    }
}

impl Blend {
    pub fn number(number: f64) -> Self {
        Self::Numbers([number, 0.0, 0.0, 0.0])
    }

    pub fn coordinate(number: f32) -> Self {
        Self::pair(number, 0.0)
    }

    pub fn pair(first: f32, second: f32) -> Self {
        Self::Numbers([first, 0.0, second, 0.0].map(|number| limits::COORDINATE.clamp(number).into()))
    }

    pub fn point(point: [Length; 2]) -> Self {
        let [[a, b], [c, d]] = point.map(|length| match length.clamped() {
            Length::Units(units) => [units.into(), 0.0],
            Length::Percent(percent) => [0.0, percent.into()],
        });
        Self::Numbers([a, b, c, d])
    }

    pub fn numbers(&self) -> [f64; 4] {
        if let Self::Numbers(numbers) = self { *numbers } else { [0.0; 4] }
    }

    pub fn paint(&self) -> Brush {
        if let Self::Paint(brush) = self { brush.clone() } else { Color::TRANSPARENT.into() }
    }

    pub fn parts(&self) -> &[Self] {
        if let Self::List(parts) = self { parts } else { &[] }
    }

    /// A value of the same sort that shows nothing, for the items that one list has and another lacks.
    fn nothing(&self) -> Self {
        match self {
            Self::Numbers(_) => Self::Numbers([0.0; 4]),
            Self::Paint(_) => Self::Paint(Color::TRANSPARENT.into()),
            Self::List(parts) => Self::List(parts.iter().map(Self::nothing).collect()),
            Self::Unset | Self::Fixed(_) => self.clone(),
        }
    }

    /// The same value, with those of `now` for the fields that it leaves unset.
    pub(super) fn over(&self, now: &Self) -> Self {
        let mut whole = self.clone();
        if let Self::List(fields) = &mut whole {
            for (field, now) in fields.iter_mut().zip(now.parts()).filter(|(field, _)| **field == Self::Unset) {
                field.clone_from(now);
            }
        }
        whole
    }

    /// Goes `part` of the way to `other`. A gradient has nothing in between, and changes half way. What is unset or
    /// `auto` at either end is the other at once.
    pub(super) fn approach(&mut self, other: &Self, part: f64, theme: &Theme) {
        match (&mut *self, other) {
            _ if part == 0.0 => {}
            _ if part == 1.0 => self.clone_from(other),
            (Self::Numbers(from), Self::Numbers(to)) => {
                *from =
                    std::array::from_fn(|i| if from[i].is_nan() { to[i] } else { from[i] + (to[i] - from[i]) * part });
            }
            (Self::Paint(from), Self::Paint(to)) => match [&*from, to].map(|brush| theme.resolve(brush.clone())) {
                [Brush::Solid(first), Brush::Solid(last)] => *from = first.mix(last, part as f32).into(),
                _ if part < 0.5 => {}
                _ => from.clone_from(to),
            },
            (Self::List(from), Self::List(to)) => {
                from.extend(to.iter().skip(from.len()).map(Self::nothing));
                for (index, own) in from.iter_mut().enumerate() {
                    match to.get(index) {
                        Some(end) if end == own => {}
                        Some(end) => own.approach(end, part, theme),
                        None => own.approach(&own.nothing(), part, theme),
                    }
                }
            }
            (_, Self::Unset) => {}
            (Self::Fixed(_), _) if part < 0.5 => {}
            _ => self.clone_from(other),
        }
    }

    pub(super) fn add(&mut self, other: [f64; 4], times: f64) {
        if let Self::Numbers(own) = self {
            *own = std::array::from_fn(|i| own[i] + other[i] * times);
        }
    }
}

/// A length that may be on its way between units and a percentage of `whole`.
pub(crate) fn length(units: f64, percent: f64, whole: f32) -> Length {
    match units == 0.0 && percent != 0.0 {
        true => Length::Percent(percent as f32),
        false => Length::Units((units + percent * f64::from(whole) / 100.0) as f32),
    }
}

/// The same for a point.
pub(crate) fn lengths([a, b, c, d]: [f64; 4], whole: Size) -> [Length; 2] {
    [length(a, b, whole.width), length(c, d, whole.height)]
}
