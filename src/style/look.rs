//! The keys that change how something is painted, and leave layout alone.

use std::sync::Arc;
use std::time::Duration;

use super::{BackgroundImage, Border, Outline, Shadow};
use crate::brush::Brush;
use crate::color::Color;
use crate::geometry::{Length, Radius};
use crate::image::ImageSource;
use crate::input::Cursor;
use crate::limits;
use crate::palette::Palette;

/// Some of the keys of a [`Look`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LookKeys(u32);

impl LookKeys {
    pub fn has_any_of(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl std::ops::BitOr for LookKeys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Declares `Look` with an optional field for each key, and what works on all the fields alike.
macro_rules! look {
    ($(#[$doc:meta])* $($bit:literal $constant:ident $name:literal $field:ident: $type:ty,)*) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[must_use]
        pub struct Look {
            $(pub(crate) $field: Option<$type>,)*
        }

        impl LookKeys {
            $(pub const $constant: Self = Self(1 << $bit);)*
            pub const NAMES: &[(&str, Self)] = &[$(($name, Self::$constant)),*];
        }

        impl Look {
            /// The keys that it gives.
            pub(crate) fn keys(&self) -> LookKeys {
                LookKeys($(u32::from(self.$field.is_some()) << $bit)|*)
            }

            pub(crate) fn differences(&self, other: &Self) -> LookKeys {
                LookKeys($(u32::from(self.$field != other.$field) << $bit)|*)
            }

            /// Takes these keys as `other` has them, set or not.
            pub(crate) fn copy(&mut self, other: &Self, keys: LookKeys) {
                $(if keys.has_any_of(LookKeys::$constant) {
                    self.$field.clone_from(&other.$field);
                })*
            }
        }
    };
}

look! {
    /// What a node or a part looks like in a state. It has only keys that leave layout alone, and each means what it does on a
    /// [`Node`](crate::Node). What it leaves unset stays as it is.
    ///
    /// ```
    /// use rimlight::{Button, Color, Look, States};
    ///
    /// let stop = Button::new("Stop").with_state_look(States::PRESSED, Look::new().with_background(Color::RED));
    /// ```
    0 BACKGROUND "background" background: Brush,
    1 BACKGROUND_IMAGE "background-image" background_image: BackgroundImage,
    2 BORDER "border" border: Border,
    3 RADIUS "radius" radius: Radius,
    4 BOX_SHADOW "box-shadow" box_shadows: Arc<[Shadow]>,
    5 OPACITY "opacity" opacity: f32,
    6 COLOR "color" color: Brush,
    7 UNDERLINE "underline" underline: bool,
    8 STRIKE_THROUGH "strike-through" strike_through: bool,
    9 OUTLINE "outline" outlines: Arc<[Outline]>,
    10 SHADOW "shadow" shadows: Arc<[Shadow]>,
    11 TINT "tint" tint: Brush,
    12 SOURCE "source" source: ImageSource,
    13 OFFSET "offset" offset: [Length; 2],
    14 SCALE "scale" scale: [f32; 2],
    15 ROTATION "rotation" rotation: f32,
    16 CURSOR "cursor" cursor: Cursor,
    17 STATE_DURATION "state-duration" state_duration: Duration,
}

/// Writes the builders of the keys that both a state and a part have. `$look` is the way to the [`Look`].
macro_rules! look_builders {
    ($($look:ident)?) => {
        /// The same with a colour or a gradient that fills its box.
        pub fn with_background(mut self, brush: impl Into<crate::Brush>) -> Self {
            self$(.$look)?.background = Some(brush.into());
            self
        }

        /// The same with a picture that fills its box.
        pub fn with_background_image(mut self, image: impl Into<crate::BackgroundImage>) -> Self {
            self$(.$look)?.background_image = Some(image.into());
            self
        }

        /// The same with a band along the inside of its edge. A width of 0 removes it.
        pub fn with_border(mut self, width: f32, color: impl Into<crate::Brush>) -> Self {
            self$(.$look)?.border = Some(crate::Border::new(width, color));
            self
        }

        /// The same with round corners.
        pub fn with_radius(mut self, radius: impl Into<crate::Radius>) -> Self {
            self$(.$look)?.radius = Some(radius.into().corners().into());
            self
        }

        /// The same with these shadows of its box, which may be none. The first is topmost.
        pub fn with_box_shadows(mut self, shadows: impl IntoIterator<Item = crate::Shadow>) -> Self {
            self$(.$look)?.box_shadows = Some(crate::limits::cut_list(shadows, crate::limits::SHADOWS, "shadows").into());
            self
        }

        /// The same with an opacity from 0 to 1.
        pub fn with_opacity(mut self, opacity: f32) -> Self {
            self$(.$look)?.opacity = Some(crate::limits::OPACITY.clamp(opacity));
            self
        }

        /// The same with a colour or a gradient for its text and its signs.
        pub fn with_color(mut self, color: impl Into<crate::Brush>) -> Self {
            self$(.$look)?.color = Some(color.into());
            self
        }

        /// The same with or without a line under its text.
        pub fn with_underline(mut self, underline: bool) -> Self {
            self$(.$look)?.underline = Some(underline);
            self
        }

        /// The same with or without a line through its text.
        pub fn with_strike_through(mut self, strike_through: bool) -> Self {
            self$(.$look)?.strike_through = Some(strike_through);
            self
        }

        /// The same with these rings around its letters, which may be none. The first is innermost.
        pub fn with_outlines(mut self, outlines: impl IntoIterator<Item = crate::Outline>) -> Self {
            self$(.$look)?.outlines = Some(crate::limits::cut_list(outlines, crate::limits::RINGS, "outlines").into());
            self
        }

        /// The same with these shadows of its letters, which may be none. The first is topmost.
        pub fn with_shadows(mut self, shadows: impl IntoIterator<Item = crate::Shadow>) -> Self {
            self$(.$look)?.shadows = Some(crate::limits::cut_list(shadows, crate::limits::SHADOWS, "shadows").into());
            self
        }

        /// The same, moved from where it would be. Percentages are of its own size.
        pub fn with_offset(mut self, x: impl Into<crate::Length>, y: impl Into<crate::Length>) -> Self {
            self$(.$look)?.offset = Some([x.into(), y.into()].map(crate::Length::clamped));
            self
        }

        /// The same, scaled: a node about its anchor, and a part's box about its middle.
        pub fn with_scale(mut self, x: f32, y: f32) -> Self {
            self$(.$look)?.scale = Some([x, y].map(|scale| crate::limits::SCALE.clamp(scale)));
            self
        }

        /// The same, blended into over this long, up to a minute, when the state changes.
        pub fn with_state_duration(mut self, duration: std::time::Duration) -> Self {
            self$(.$look)?.state_duration = Some(duration.min(crate::Look::LONGEST_BLEND));
            self
        }
    };
}

pub(super) use look_builders;

impl Look {
    pub(crate) const LONGEST_BLEND: Duration = Duration::from_secs(60);

    /// A look that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    look_builders!();

    /// The same, turned about its anchor by degrees clockwise. A part does not turn.
    pub fn with_rotation(self, degrees: f32) -> Self {
        Self { rotation: Some(limits::COORDINATE.clamp(degrees)), ..self }
    }

    /// The same with a mouse cursor. A part has that of its node.
    pub fn with_cursor(self, cursor: Cursor) -> Self {
        Self { cursor: Some(cursor), ..self }
    }

    /// The same with a colour in place of an [`Image`](crate::Image)'s own.
    pub fn with_tint(self, tint: impl Into<Brush>) -> Self {
        Self { tint: Some(tint.into()), ..self }
    }

    /// The same with another picture in an [`Image`](crate::Image), whose size stays as it is.
    pub fn with_source(self, source: impl Into<ImageSource>) -> Self {
        Self { source: Some(source.into()), ..self }
    }

    /// The colour or the gradient of its box.
    pub fn background(&self) -> Option<&Brush> {
        self.background.as_ref()
    }

    /// The picture that fills its box.
    pub fn background_image(&self) -> Option<&BackgroundImage> {
        self.background_image.as_ref().filter(|image| image.source().is_some())
    }

    /// The band along the inside of its edge.
    pub fn border(&self) -> Option<&Border> {
        self.border.as_ref().filter(|border| border.width() > 0.0)
    }

    /// The radii of its corners.
    pub fn radius(&self) -> Option<Radius> {
        self.radius
    }

    /// The shadows of its box.
    pub fn box_shadows(&self) -> Option<&[Shadow]> {
        self.box_shadows.as_deref()
    }

    /// Its opacity.
    pub fn opacity(&self) -> Option<f32> {
        self.opacity
    }

    /// The colour of its text and its signs.
    pub fn color(&self) -> Option<&Brush> {
        self.color.as_ref()
    }

    /// Whether a line runs under its text.
    pub fn underline(&self) -> Option<bool> {
        self.underline
    }

    /// Whether a line runs through its text.
    pub fn strike_through(&self) -> Option<bool> {
        self.strike_through
    }

    /// The rings around its letters.
    pub fn outlines(&self) -> Option<&[Outline]> {
        self.outlines.as_deref()
    }

    /// The shadows of its letters.
    pub fn shadows(&self) -> Option<&[Shadow]> {
        self.shadows.as_deref()
    }

    /// The colour of a picture.
    pub fn tint(&self) -> Option<&Brush> {
        self.tint.as_ref()
    }

    /// The picture that an image shows.
    pub fn source(&self) -> Option<&ImageSource> {
        self.source.as_ref()
    }

    /// How far it is moved.
    pub fn offset(&self) -> Option<[Length; 2]> {
        self.offset
    }

    /// Its scale along x and y.
    pub fn scale(&self) -> Option<[f32; 2]> {
        self.scale
    }

    /// Its turn in degrees clockwise.
    pub fn rotation(&self) -> Option<f32> {
        self.rotation
    }

    /// The mouse cursor over it.
    pub fn cursor(&self) -> Option<Cursor> {
        self.cursor
    }

    /// How long a change of state takes to blend into it.
    pub fn state_duration(&self) -> Option<Duration> {
        self.state_duration
    }

    /// Puts the theme's colours in its brushes. Those in its lists wait until they are drawn, so that no list is copied.
    pub(crate) fn resolve(&mut self, palette: &Palette) {
        for brush in [&mut self.background, &mut self.color, &mut self.tint] {
            *brush = brush.take().map(|brush| palette.resolve(brush));
        }
        self.border = self.border.take().map(|border| border.resolved(palette));
    }

    /// The look `part` of the way to `to`, both of which have been resolved. What has nothing in between changes half way.
    pub(crate) fn mix(&self, to: &Self, part: f32, palette: &Palette) -> Self {
        let number = |from: f32, to: f32| from + (to - from) * part;
        let brush = |from: &Brush, to: &Brush| palette.resolve(from.clone()).mix(&palette.resolve(to.clone()), part);
        let length = |from: Length, to: Length| match (from, to) {
            (Length::Units(from), Length::Units(to)) => Length::Units(number(from, to)),
            (Length::Percent(from) | Length::Units(from @ 0.0), Length::Percent(to) | Length::Units(to @ 0.0)) => {
                Length::Percent(number(from, to))
            }
            _ if part < 0.5 => from,
            _ => to,
        };
        let shadow = |from: Option<&Shadow>, to: Option<&Shadow>| {
            let clear = from.or(to)?.clone().with_color(Color::TRANSPARENT);
            let [from, to] = [from, to].map(|shadow| shadow.unwrap_or(&clear).resolved(palette));
            let mixed = Shadow::new()
                .with_offset(number(from.offset().x, to.offset().x), number(from.offset().y, to.offset().y))
                .with_blur(number(from.blur(), to.blur()))
                .with_spread(number(from.spread(), to.spread()));
            Some(mixed.with_color(from.color().faded(from.opacity()).mix(to.color().faded(to.opacity()), part)))
        };
        let ring = |from: Option<&Outline>, to: Option<&Outline>| {
            let none = from.or(to).map(|ring| ring.changed(0.0, ring.color().clone()))?;
            let [from, to] = [from, to].map(|ring| ring.unwrap_or(&none));
            let nearer = if part < 0.5 { from } else { to };
            Some(nearer.changed(number(from.width(), to.width()), brush(from.color(), to.color())))
        };
        let clear = Brush::from(Color::TRANSPARENT);
        let border = |from: Option<&Border>, to: Option<&Border>| {
            let none = Border::new(from.or(to)?.width(), Color::TRANSPARENT);
            let [from, to] = [from, to].map(|border| border.unwrap_or(&none));
            Some(Border::new(number(from.width(), to.width()), brush(from.color(), to.color())))
        };
        let nearer = if part < 0.5 { self } else { to };
        let both = |from: &Option<Brush>, to: &Option<Brush>| Some(brush(from.as_ref()?, to.as_ref()?));
        Self {
            background: either(&self.background, &to.background, &clear, brush),
            border: border(self.border(), to.border()),
            radius: either(&self.radius, &to.radius, &Radius::default(), |from, to| {
                std::array::from_fn::<f32, 4, _>(|i| number(from.corners()[i], to.corners()[i])).into()
            }),
            box_shadows: lists(&self.box_shadows, &to.box_shadows, shadow),
            opacity: either(&self.opacity, &to.opacity, &1.0, |&from, &to| number(from, to)),
            color: both(&self.color, &to.color).or(nearer.color.clone()),
            outlines: lists(&self.outlines, &to.outlines, ring),
            shadows: lists(&self.shadows, &to.shadows, shadow),
            tint: both(&self.tint, &to.tint).or(nearer.tint.clone()),
            offset: either(&self.offset, &to.offset, &[Length::Units(0.0); 2], |from, to| {
                [0, 1].map(|axis| length(from[axis], to[axis]))
            }),
            scale: either(&self.scale, &to.scale, &[1.0; 2], |from, to| [0, 1].map(|i| number(from[i], to[i]))),
            rotation: either(&self.rotation, &to.rotation, &0.0, |&from, &to| number(from, to)),
            cursor: to.cursor,
            state_duration: to.state_duration,
            ..nearer.clone()
        }
    }
}

/// Mixes two values, unless they are the same. One that is unset counts as `neutral`.
fn either<T: Clone + PartialEq>(from: &Option<T>, to: &Option<T>, neutral: &T, mix: impl Fn(&T, &T) -> T) -> Option<T> {
    if from == to { to.clone() } else { Some(mix(from.as_ref().unwrap_or(neutral), to.as_ref().unwrap_or(neutral))) }
}

/// Mixes two lists item by item, until `mix` gives none.
fn lists<T: PartialEq>(
    from: &Option<Arc<[T]>>,
    to: &Option<Arc<[T]>>,
    mix: impl Fn(Option<&T>, Option<&T>) -> Option<T>,
) -> Option<Arc<[T]>> {
    either(from, to, &Arc::default(), |from, to| (0..).map_while(|index| mix(from.get(index), to.get(index))).collect())
}
