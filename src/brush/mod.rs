//! What an area is painted with: a colour or a gradient.

mod css;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::color::Color;
use crate::error::Error;
use crate::geometry::{Rect, Transform};
use crate::limits;
use crate::palette::{ColorRef, NamedColor, Palette, ThemeColor};

/// A colour, a gradient or a colour of the theme. It converts from each, parses from CSS and displays as CSS.
///
/// ```
/// use rimlight::{Brush, Color, Gradient};
///
/// let sunset = Gradient::linear(90.0, [(0.0, Color::YELLOW), (0.8, Color::RED)]);
/// assert_eq!("linear-gradient(90deg, yellow, red 80%)".parse::<Brush>()?, sunset.into());
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Brush {
    /// One colour.
    Solid(Color),
    /// Colours that run into each other.
    Gradient(Gradient),
    /// Whatever colour has this role in the theme.
    Theme(ThemeColor),
    /// Whatever colour has this name in the theme.
    Named(NamedColor),
}

impl Brush {
    pub(crate) fn is_opaque(&self) -> bool {
        match self {
            Self::Solid(color) => color.to_rgba()[3] == 255,
            Self::Gradient(gradient) => gradient.is_opaque(),
            Self::Theme(_) | Self::Named(_) => false,
        }
    }

    /// Whether a brush that has been resolved has a colour, or a stop, that meets `test`.
    pub(crate) fn has_color(&self, test: impl Fn(Color) -> bool) -> bool {
        match self {
            Self::Solid(color) => test(*color),
            Self::Gradient(gradient) => gradient.stops.list.iter().any(|&(_, color)| test(color)),
            Self::Theme(_) | Self::Named(_) => false,
        }
    }

    /// The names that a theme must have for it.
    pub(crate) fn needed_names(&self) -> Vec<&str> {
        match self {
            Self::Named(named) if named.fallback().is_none() => vec![named.name()],
            Self::Gradient(gradient) => gradient.stops.themed.iter().filter_map(ColorRef::needed_name).collect(),
            Self::Solid(_) | Self::Theme(_) | Self::Named(_) => Vec::new(),
        }
    }

    /// A brush that has been resolved, with its alpha multiplied by `opacity`.
    pub(crate) fn faded(&self, opacity: f32) -> Self {
        match self {
            Self::Solid(color) => color.faded(opacity).into(),
            Self::Gradient(gradient) => gradient.recolored(|_, color| color.faded(opacity)).into(),
            Self::Theme(_) | Self::Named(_) => self.clone(),
        }
    }

    /// The brush `part` of the way to `other`, both of which have been resolved. Gradients that differ in more than their
    /// colours have nothing in between, and change half way.
    pub(crate) fn mix(&self, other: &Self, part: f32) -> Self {
        match (self, other) {
            _ if part <= 0.0 || self == other => self.clone(),
            _ if part >= 1.0 => other.clone(),
            (Self::Solid(from), Self::Solid(to)) => from.mix(*to, part).into(),
            (Self::Gradient(from), Self::Solid(to)) => from.recolored(|_, own| own.mix(*to, part)).into(),
            (Self::Solid(from), Self::Gradient(to)) => to.recolored(|_, own| from.mix(own, part)).into(),
            (Self::Gradient(from), Self::Gradient(to)) if from.has_shape_of(to) => {
                from.recolored(|index, own| own.mix(to.stops.list[index].1, part)).into()
            }
            _ => if part < 0.5 { self } else { other }.clone(),
        }
    }
}

impl From<Color> for Brush {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl From<Gradient> for Brush {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(gradient)
    }
}

impl Palette {
    /// The brush with these colours in place of their roles and names.
    pub fn resolve(&self, brush: Brush) -> Brush {
        match brush {
            Brush::Theme(role) => self.color(role).into(),
            Brush::Named(named) => self.color_named(&named).into(),
            Brush::Gradient(gradient) if !gradient.stops.themed.is_empty() => gradient.resolved(self).into(),
            Brush::Solid(_) | Brush::Gradient(_) => brush,
        }
    }
}

impl From<ColorRef> for Brush {
    fn from(color: ColorRef) -> Self {
        match color {
            ColorRef::Plain(color) => Self::Solid(color),
            ColorRef::Theme(role) => Self::Theme(role),
            ColorRef::Named(named) => Self::Named(named),
        }
    }
}

impl From<NamedColor> for Brush {
    fn from(named: NamedColor) -> Self {
        Self::Named(named)
    }
}

impl From<NamedColor> for Option<Brush> {
    fn from(named: NamedColor) -> Self {
        Some(named.into())
    }
}

impl From<ThemeColor> for Brush {
    fn from(role: ThemeColor) -> Self {
        Self::Theme(role)
    }
}

impl From<ThemeColor> for Option<Brush> {
    fn from(role: ThemeColor) -> Self {
        Some(role.into())
    }
}

impl From<Color> for Option<Brush> {
    fn from(color: Color) -> Self {
        Some(color.into())
    }
}

impl From<Gradient> for Option<Brush> {
    fn from(gradient: Gradient) -> Self {
        Some(gradient.into())
    }
}

impl fmt::Display for Brush {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solid(color) => color.fmt(f),
            Self::Gradient(gradient) => css::write(gradient, f),
            Self::Theme(role) => ColorRef::from(*role).fmt(f),
            Self::Named(named) => ColorRef::from(named.clone()).fmt(f),
        }
    }
}

impl FromStr for Brush {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let one = || text.parse::<ColorRef>().map(Self::from);
        css::gradient(text).map_or_else(one, |gradient| gradient.map(Self::Gradient))
    }
}

/// Colours that run across the box of what they paint, as in CSS. Cloning is cheap.
///
/// A stop is a place from 0 to 1 and the colour there. Colours are mixed in sRGB with premultiplied alpha, so that a
/// fade to transparent does not pass through grey. For the forms that have no constructor, parse a [`Brush`].
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    geometry: Geometry,
    stops: Arc<Stops>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Geometry {
    /// Towards this many degrees clockwise from the top.
    Angle(f32),
    /// Towards a corner, given as the signs of x and y.
    Corner([f32; 2]),
    /// From a centre, given as fractions of the box, out to its sides or corners.
    Radial { center: [f32; 2], circle: bool, farthest: bool, corner: bool },
}

#[derive(Debug)]
struct Stops {
    /// In order, and at least one.
    list: Vec<(f32, Color)>,
    /// The CSS that the gradient was read from. No percentage gives some of the places that that spreads stops to.
    written: Option<Box<str>>,
    /// The colour of each stop, if any is the theme's. Those in the list then mean nothing.
    themed: Box<[ColorRef]>,
    /// The same gradient in the latest theme, so that resolving it again allocates nothing.
    resolved: Mutex<Option<Gradient>>,
    table: OnceLock<Box<[[u8; 4]; Gradient::TABLE]>>,
}

impl PartialEq for Stops {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list && self.themed == other.themed
    }
}

impl Gradient {
    /// How many colours are worked out between the first stop and the last.
    pub(crate) const TABLE: usize = 1024;

    /// A gradient that runs towards `degrees` clockwise from the top: 90 is to the right, and 180 is down.
    pub fn linear(degrees: f32, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        Self::linear_themed(degrees, stops.into_iter().map(|(at, color)| (at, color.into())))
    }

    /// A [linear](Self::linear) gradient whose colours may be the theme's.
    pub fn linear_themed(degrees: f32, stops: impl IntoIterator<Item = (f32, ColorRef)>) -> Self {
        Self::new(Geometry::Angle(limits::COORDINATE.clamp(degrees)), stops.into_iter().collect())
    }

    /// A gradient in ellipses, from the point at fractions `x`, `y` of the box out to its farthest corner.
    pub fn radial(x: f32, y: f32, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        Self::radial_themed(x, y, stops.into_iter().map(|(at, color)| (at, color.into())))
    }

    /// A [radial](Self::radial) gradient whose colours may be the theme's.
    pub fn radial_themed(x: f32, y: f32, stops: impl IntoIterator<Item = (f32, ColorRef)>) -> Self {
        let center = [x, y].map(|at| limits::SCALE.clamp(at));
        Self::new(Geometry::Radial { center, circle: false, farthest: true, corner: true }, stops.into_iter().collect())
    }

    /// A stop that lies before an earlier one moves up to it. No stop at all is transparent.
    fn new(geometry: Geometry, stops: Vec<(f32, ColorRef)>) -> Self {
        let in_order = stops.iter().scan(f32::MIN, |reached, (at, color)| {
            *reached = limits::SCALE.clamp(*at).max(*reached);
            Some((*reached, color.plain().unwrap_or_default()))
        });
        let mut list: Vec<_> = in_order.collect();
        list.extend(list.is_empty().then_some((0.0, Color::TRANSPARENT)));
        let is_themed = stops.iter().any(|(_, color)| color.plain().is_none());
        let themed = stops.into_iter().filter(|_| is_themed).map(|(_, color)| color).collect();
        let stops = Stops { list, written: None, themed, resolved: Mutex::default(), table: OnceLock::new() };
        Self { geometry, stops: Arc::new(stops) }
    }

    /// The same stops in other colours. `color` is given the index and the colour of each.
    fn recolored(&self, color: impl Fn(usize, Color) -> Color) -> Self {
        let stops = self.stops.list.iter().enumerate().map(|(index, &(at, own))| (at, color(index, own).into()));
        Self::new(self.geometry, stops.collect())
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|gradient| gradient.stops.list.iter().map(|&(at, _)| at));
        self.geometry == other.geometry && own.eq(others)
    }

    fn resolved(&self, palette: &Palette) -> Self {
        let color = |index: usize| palette.color_of(&self.stops.themed[index]);
        let mut latest = self.stops.resolved.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|own| own.stops.list.iter().enumerate().any(|(index, stop)| stop.1 != color(index)));
        latest.get_or_insert_with(|| self.recolored(|index, _| color(index))).clone()
    }

    pub(crate) fn is_opaque(&self) -> bool {
        self.stops.list.iter().all(|(_, color)| color.to_rgba()[3] == 255)
    }

    pub(crate) fn is_radial(&self) -> bool {
        matches!(self.geometry, Geometry::Radial { .. })
    }

    /// The places that the table runs between: 0 and 1, or further if a stop lies beyond.
    pub(crate) fn domain(&self) -> [f64; 2] {
        let list = &self.stops.list;
        [list[0].0.min(0.0), list[list.len() - 1].0.max(1.0)].map(f64::from)
    }

    /// Premultiplied colours at even steps through the domain, both ends included.
    pub(crate) fn table(&self) -> &[[u8; 4]; Self::TABLE] {
        let (list, [from, to]) = (&self.stops.list, self.domain());
        let premultiplied = |(_, color): (f32, Color)| {
            let [red, green, blue, alpha] = color.to_rgba().map(f64::from);
            [red * alpha / 255.0, green * alpha / 255.0, blue * alpha / 255.0, alpha]
        };
        let entry = |index: usize| {
            let at = from + (to - from) * index as f64 / (Self::TABLE - 1) as f64;
            let next = list.partition_point(|&(stop, _)| f64::from(stop) <= at);
            let (before, after) = (list[next.saturating_sub(1)], list[next.min(list.len() - 1)]);
            let part =
                if after.0 > before.0 { (at - f64::from(before.0)) / f64::from(after.0 - before.0) } else { 0.0 };
            let (before, after) = (premultiplied(before), premultiplied(after));
            [0, 1, 2, 3].map(|i| (before[i] + (after[i] - before[i]) * part + 0.5) as u8)
        };
        self.stops.table.get_or_init(|| Box::new(std::array::from_fn(entry)))
    }

    /// Maps a point so that its place in the gradient across `frame` is its x, or if radial its distance from zero.
    pub(crate) fn across(&self, frame: Rect) -> Transform {
        let size = [frame.width, frame.height].map(|side| f64::from(side).max(1e-6));
        let (map, center) = match self.geometry {
            Geometry::Angle(degrees) => {
                let [x, y] = Transform::rotation(degrees).apply([0.0, -1.0]);
                let length = (size[0] * x).abs() + (size[1] * y).abs();
                (Transform { xx: x / length, xy: y / length, dx: 0.5, ..Transform::scale(0.0, 0.0) }, [0.5; 2])
            }
            Geometry::Corner(signs) => {
                let [xx, xy] = [0, 1].map(|axis| f64::from(signs[axis]) / (2.0 * size[axis]));
                (Transform { xx, xy, dx: 0.5, ..Transform::scale(0.0, 0.0) }, [0.5; 2])
            }
            Geometry::Radial { center, circle, farthest, corner } => {
                let pick = if farthest { f64::max } else { f64::min };
                let center = center.map(f64::from);
                let [x, y] = [0, 1].map(|axis| pick(center[axis].abs(), (1.0 - center[axis]).abs()) * size[axis]);
                let [x, y] = match (circle, corner) {
                    (true, true) => [(x * x + y * y).sqrt(); 2],
                    (true, false) => [pick(x, y); 2],
                    (false, true) => [x, y].map(|side| side * std::f64::consts::SQRT_2),
                    (false, false) => [x, y],
                };
                (Transform::scale(1.0 / x.max(1e-6), 1.0 / y.max(1e-6)), center)
            }
        };
        let [x, y] = [f64::from(frame.x) + size[0] * center[0], f64::from(frame.y) + size[1] * center[1]];
        map.after(Transform::IDENTITY.with_offset([-x, -y]))
    }
}

// Every number in it is finite.
impl Eq for Gradient {}

impl Hash for Gradient {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.stops.list.iter().for_each(|(_, color)| color.hash(state));
    }
}
