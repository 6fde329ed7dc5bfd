//! Values for the keys that can be animated, and the values between two of them.

use std::collections::BTreeMap;

use crate::brush::Brush;
use crate::geometry::Length;
use crate::limits;
use crate::theme::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Property {
    Position,
    Offset,
    Scale,
    Rotation,
    Opacity,
    Color,
    Background,
    OutlineWidth,
    OutlineColor,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// For a point: units and percent along x, then the same along y.
    Numbers([f64; 4]),
    Paint(Brush),
}

impl Value {
    pub fn pair(first: f32, second: f32) -> Self {
        Self::Numbers([first, second, 0.0, 0.0].map(|number| limits::COORDINATE.clamp(number).into()))
    }

    pub fn point(point: [Length; 2]) -> Self {
        let [[a, b], [c, d]] = point.map(|length| match length.clamped() {
            Length::Units(units) => [units.into(), 0.0],
            Length::Percent(percent) => [0.0, percent.into()],
        });
        Self::Numbers([a, b, c, d])
    }

    /// Goes `part` of the way to `other`. A gradient has nothing in between, and changes half way.
    pub(super) fn approach(&mut self, other: &Self, part: f64, theme: &Theme) {
        *self = match (&*self, other) {
            _ if part == 0.0 => return,
            _ if part == 1.0 => other.clone(),
            (Self::Numbers(from), Self::Numbers(to)) => {
                Self::Numbers(std::array::from_fn(|i| from[i] + (to[i] - from[i]) * part))
            }
            (Self::Paint(from), Self::Paint(to)) => match [from, to].map(|brush| theme.resolve(brush.clone())) {
                [Brush::Solid(from), Brush::Solid(to)] => Self::Paint(from.mix(to, part as f32).into()),
                _ => if part < 0.5 { &*self } else { other }.clone(),
            },
            _ => return,
        }
    }

    pub(super) fn add(&mut self, other: [f64; 4], times: f64) {
        if let Self::Numbers(own) = self {
            *own = std::array::from_fn(|i| own[i] + other[i] * times);
        }
    }
}

/// Values for some of a node's keys, for an [`Animation`](crate::Animation) to go to, from or by.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Pose(pub(crate) BTreeMap<Property, Value>);

impl Pose {
    /// A pose that names no key.
    pub fn new() -> Self {
        Self::default()
    }

    fn with(mut self, property: Property, value: Value) -> Self {
        self.0.insert(property, value);
        self
    }

    /// The same pose with a position.
    pub fn with_position(self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        self.with(Property::Position, Value::point([x.into(), y.into()]))
    }

    /// The same pose with an [offset](crate::Node::set_offset), which moves a node and leaves it in the flow.
    pub fn with_offset(self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        self.with(Property::Offset, Value::point([x.into(), y.into()]))
    }

    /// The same pose with a scale.
    pub fn with_scale(self, x: f32, y: f32) -> Self {
        self.with(Property::Scale, Value::pair(x, y))
    }

    /// The same pose with a rotation in degrees clockwise.
    pub fn with_rotation(self, degrees: f32) -> Self {
        self.with(Property::Rotation, Value::pair(degrees, 0.0))
    }

    /// The same pose with an opacity.
    pub fn with_opacity(self, opacity: f32) -> Self {
        self.with(Property::Opacity, Value::pair(opacity, 0.0))
    }

    /// The same pose with a colour for text.
    pub fn with_color(self, color: impl Into<Brush>) -> Self {
        self.with(Property::Color, Value::Paint(color.into()))
    }

    /// The same pose with a background.
    pub fn with_background(self, brush: impl Into<Brush>) -> Self {
        self.with(Property::Background, Value::Paint(brush.into()))
    }

    /// The same pose with a width for the text's innermost outline.
    pub fn with_outline_width(self, width: f32) -> Self {
        self.with(Property::OutlineWidth, Value::pair(width, 0.0))
    }

    /// The same pose with a colour for the text's innermost outline.
    pub fn with_outline_color(self, color: impl Into<Brush>) -> Self {
        self.with(Property::OutlineColor, Value::Paint(color.into()))
    }
}
