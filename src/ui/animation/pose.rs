//! Values for the keys that an animation changes.

// Only scenes, and keys by name, make the poses that come from the table of properties.
#![cfg_attr(not(feature = "scene"), allow(dead_code))]

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc;
use std::sync::Arc;

use super::Blend;
use crate::brush::Brush;
use crate::geometry::{Length, Size};
use crate::paint::NodeView;
use crate::ui::Node;

/// What a pose gives a value. Those with a builder of their own need no table of keys, so a program that uses only those
/// does not link it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    Declared(Declared),
}

/// How far a change of a property makes itself felt.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    /// It changes what the subtree draws, where that draws already.
    Paint,
    /// It may have the node draw further out, by a distance that goes with its numbers.
    Spread,
    /// It moves, turns or scales the subtree.
    Transform,
    /// It may move any node of the same flow.
    Layout,
}

impl Property {
    pub fn effect(&self) -> Effect {
        match self {
            Self::Position | Self::Offset | Self::Scale | Self::Rotation => Effect::Transform,
            Self::Opacity | Self::Color | Self::Background | Self::OutlineColor => Effect::Paint,
            Self::OutlineWidth => Effect::Spread,
            Self::Declared(key) => match (key.0.name(), key.0.widget()) {
                ("border" | "radius" | "z", None) => Effect::Paint,
                ("box-shadow" | "shadow" | "outline", None) => Effect::Spread,
                _ if key.0.is_paint_only() => Effect::Paint,
                _ => Effect::Layout,
            },
        }
    }

    /// Whether both change the same thing, so that an animation of one takes over from an animation of the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        let is_part = |part: &Self, whole: &Self| {
            matches!(part, Self::OutlineWidth | Self::OutlineColor)
                && matches!(whole, Self::Declared(key) if (key.0.name(), key.0.widget()) == ("outline", None))
        };
        self == other || is_part(self, other) || is_part(other, self)
    }

    /// The key that it changes.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Position => "position",
            Self::Offset => "offset",
            Self::Scale => "scale",
            Self::Rotation => "rotation",
            Self::Opacity => "opacity",
            Self::Color => "color",
            Self::Background => "background",
            Self::OutlineWidth | Self::OutlineColor => "outline",
            Self::Declared(key) => key.0.name(),
        }
    }

    /// What stands for a key in a pose.
    pub fn built_in(key: &str) -> Option<Self> {
        match key {
            "position" => Some(Self::Position),
            "offset" => Some(Self::Offset),
            "scale" => Some(Self::Scale),
            "rotation" => Some(Self::Rotation),
            "opacity" => Some(Self::Opacity),
            "color" => Some(Self::Color),
            "background" => Some(Self::Background),
            _ => None,
        }
    }
}

/// Puts a key back as it was.
pub(crate) type Restore = Rc<dyn Fn(&mut Node)>;

/// A key from the table of properties. It leaves a node of another kind alone.
pub(crate) trait Animated: Send + Sync {
    fn name(&self) -> &'static str;
    /// The widget that has it, unless any may.
    fn widget(&self) -> Option<TypeId>;
    /// Whether its first value may follow from styles or from layout.
    fn starts_from_view(&self) -> bool;
    /// Whether its widget has said that it changes only what is painted inside the box.
    fn is_paint_only(&self) -> bool;
    fn start(&self, node: &Node, view: &NodeView<'_>) -> Option<Blend>;
    /// `whole` is what percentages are of.
    fn write(&self, node: &mut Node, value: &Blend, whole: Size);
    fn save(&self, node: &Node) -> Restore;
}

/// It is known by its name and its widget.
#[derive(Clone)]
pub(crate) struct Declared(pub Arc<dyn Animated>);

// A key's functions keep no state that a panic could tear.
impl UnwindSafe for Declared {}
impl RefUnwindSafe for Declared {}

impl Ord for Declared {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.0.name(), self.0.widget()).cmp(&(other.0.name(), other.0.widget()))
    }
}

impl PartialOrd for Declared {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Declared {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Declared {}

impl fmt::Debug for Declared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

/// Values for some of a node's keys, for an [`Animation`](crate::Animation) to go to, from or by. With the `scene`
/// feature, `with_property` adds any other key that blends.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Pose(pub(crate) BTreeMap<Property, Blend>);

impl Pose {
    /// A pose that names no key.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn with(mut self, property: Property, value: Blend) -> Self {
        self.0.insert(property, value);
        self
    }

    /// The same pose with a position.
    pub fn with_position(self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        self.with(Property::Position, Blend::point([x.into(), y.into()]))
    }

    /// The same pose with an [offset](crate::Node::set_offset), which moves a node and leaves it in the flow.
    pub fn with_offset(self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        self.with(Property::Offset, Blend::point([x.into(), y.into()]))
    }

    /// The same pose with a scale.
    pub fn with_scale(self, x: f32, y: f32) -> Self {
        self.with(Property::Scale, Blend::pair(x, y))
    }

    /// The same pose with a rotation in degrees clockwise.
    pub fn with_rotation(self, degrees: f32) -> Self {
        self.with(Property::Rotation, Blend::coordinate(degrees))
    }

    /// The same pose with an opacity.
    pub fn with_opacity(self, opacity: f32) -> Self {
        self.with(Property::Opacity, Blend::coordinate(opacity))
    }

    /// The same pose with a colour for text.
    pub fn with_color(self, color: impl Into<Brush>) -> Self {
        self.with(Property::Color, Blend::Paint(color.into()))
    }

    /// The same pose with a background.
    pub fn with_background(self, brush: impl Into<Brush>) -> Self {
        self.with(Property::Background, Blend::Paint(brush.into()))
    }

    /// The same pose with a width for the text's innermost outline.
    pub fn with_outline_width(self, width: f32) -> Self {
        self.with(Property::OutlineWidth, Blend::coordinate(width))
    }

    /// The same pose with a colour for the text's innermost outline.
    pub fn with_outline_color(self, color: impl Into<Brush>) -> Self {
        self.with(Property::OutlineColor, Blend::Paint(color.into()))
    }
}
