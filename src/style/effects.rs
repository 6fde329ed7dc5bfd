//! Borders, outlines and shadows.

use crate::brush::Brush;
use crate::color::Color;
use crate::geometry::{LineJoin, Point};
use crate::limits;
use crate::palette::{ColorRef, Palette};

/// A band along the inside of a box's edge. It is drawn over the background, and takes no room in layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Border {
    width: f32,
    color: Brush,
}

impl Border {
    /// A border `width` design units thick. On screen it is a whole number of pixels, and at least one.
    pub fn new(width: f32, color: impl Into<Brush>) -> Self {
        Self { width: limits::DISTANCE.clamp(width), color: color.into() }
    }

    /// The thickness in design units.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// The colour or the gradient.
    pub fn color(&self) -> &Brush {
        &self.color
    }

    pub(crate) fn resolved(self, palette: &Palette) -> Self {
        Self { color: palette.resolve(self.color), ..self }
    }
}

/// A ring around text: every point that is within its width of the ink, and outside it. Its corners can be mitred or bevelled.
///
/// ```
/// use rimlight::{Color, Label, LineJoin, Outline};
///
/// let title = Label::new("VICTORY").with_outlines([Outline::new(6.0, Color::BLACK).with_join(LineJoin::Miter)]);
/// assert_eq!(title.outlines()[0].miter_limit(), 4.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    width: f32,
    color: Brush,
    join: LineJoin,
    miter_limit: f32,
}

impl Outline {
    /// A ring `width` design units thick, up to 1000, with round corners.
    pub fn new(width: f32, color: impl Into<Brush>) -> Self {
        Self { width: limits::EFFECT.clamp(width), color: color.into(), join: LineJoin::Round, miter_limit: 4.0 }
    }

    /// The same ring with this join at each convex corner of the ink. Curves stay round.
    #[must_use]
    pub fn with_join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }

    /// The same ring, bevelled where a mitre would be longer than `limit` times its width. That is from 1 to 1000, and 4 by default.
    #[must_use]
    pub fn with_miter_limit(self, limit: f32) -> Self {
        Self { miter_limit: limits::MITER_LIMIT.clamp(limit), ..self }
    }

    /// Another ring with the same corners.
    pub(crate) fn changed(&self, width: f32, color: Brush) -> Self {
        Self { join: self.join, miter_limit: self.miter_limit, ..Self::new(width, color) }
    }

    /// How it turns a corner.
    pub fn join(&self) -> LineJoin {
        self.join
    }

    /// The longest mitre, as a multiple of the width.
    pub fn miter_limit(&self) -> f32 {
        self.miter_limit
    }

    /// The longest mitre that it draws, in widths, unless it is round. A bevel is a mitre that is always too long.
    pub(crate) fn longest_mitre(&self) -> Option<f32> {
        match self.join {
            LineJoin::Round => None,
            LineJoin::Bevel => Some(1.0),
            LineJoin::Miter => Some(self.miter_limit),
        }
    }

    /// The thickness in design units.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// The colour or the gradient.
    pub fn color(&self) -> &Brush {
        &self.color
    }
}

/// A copy of a box, or of text's outlined silhouette, drawn behind it. With a spread and a blur, it is a glow.
///
/// ```
/// use rimlight::{Label, Shadow};
///
/// let title = Label::new("Game over").with_shadow(Shadow::new().with_offset(0.0, 4.0).with_blur(8.0).with_opacity(0.5));
/// assert_eq!(title.shadows()[0].blur(), 8.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shadow {
    offset: Point,
    blur: f32,
    spread: f32,
    color: ColorRef,
    opacity: f32,
}

impl Shadow {
    /// A sharp black shadow with no offset.
    pub const fn new() -> Self {
        Self { offset: Point::ZERO, blur: 0.0, spread: 0.0, color: ColorRef::Plain(Color::BLACK), opacity: 1.0 }
    }

    /// The same shadow, `x` design units to the right and `y` down.
    #[must_use]
    pub fn with_offset(self, x: f32, y: f32) -> Self {
        Self { offset: Point::new(limits::COORDINATE.clamp(x), limits::COORDINATE.clamp(y)), ..self }
    }

    /// The same shadow under a Gaussian blur of up to 1000. As in CSS, `blur` is twice the standard deviation.
    #[must_use]
    pub fn with_blur(self, blur: f32) -> Self {
        Self { blur: limits::EFFECT.clamp(blur), ..self }
    }

    /// The same shadow grown by up to 1000 design units before it is blurred. Below zero it shrinks a box's shadow, and
    /// leaves text's as it is.
    #[must_use]
    pub fn with_spread(self, spread: f32) -> Self {
        Self { spread: limits::SPREAD.clamp(spread), ..self }
    }

    /// The same shadow in another colour.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        self.with_color_ref(color)
    }

    /// The same shadow in a colour that may be the theme's.
    #[must_use]
    pub fn with_color_ref(self, color: impl Into<ColorRef>) -> Self {
        Self { color: color.into(), ..self }
    }

    pub(crate) fn resolved(&self, palette: &Palette) -> Self {
        Self { color: palette.color_of(&self.color).into(), ..*self }
    }

    /// The same shadow with an opacity from 0 to 1, which multiplies the colour's alpha.
    #[must_use]
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity: limits::OPACITY.clamp(opacity), ..self }
    }

    /// How far it is moved.
    pub fn offset(&self) -> Point {
        self.offset
    }

    /// Twice the standard deviation of its blur.
    pub fn blur(&self) -> f32 {
        self.blur
    }

    /// How far it is grown.
    pub fn spread(&self) -> f32 {
        self.spread
    }

    /// The colour, or transparent if that is the theme's.
    pub fn color(&self) -> Color {
        self.color.plain().unwrap_or_default()
    }

    /// The colour, which may be the theme's.
    pub fn color_ref(&self) -> &ColorRef {
        &self.color
    }

    /// The opacity.
    pub fn opacity(&self) -> f32 {
        self.opacity
    }
}

impl Default for Shadow {
    fn default() -> Self {
        Self::new()
    }
}
