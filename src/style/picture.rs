//! A picture as the background of a box.

use std::sync::Arc;

use crate::brush::Brush;
use crate::geometry::Insets;
use crate::image::ImageSource;

/// How a picture is fitted to a box of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageFit {
    /// All of it shows, centred and as large as fits.
    #[default]
    Contain,
    /// It covers the box, centred, and what sticks out is cut off.
    Cover,
    /// It is stretched to the box.
    Fill,
    /// Its corners keep their size, its edges stretch along the box, and its middle stretches both ways. In a box that
    /// is too small for them, the corners shrink.
    NineSlice,
}

/// How a bitmap's pixels are read where it is not drawn at its own size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sampling {
    /// Neighbours are mixed, as suits a photo.
    #[default]
    Smooth,
    /// Each pixel on screen is a copy of one, as suits pixel art.
    Nearest,
}

/// How a picture makes do on a panel with few colours. On any other screen it makes no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dither {
    /// A regular pattern, as everything else has.
    #[default]
    Ordered,
    /// Error diffusion, which keeps more of a photo's detail.
    Diffusion,
    /// Each pixel takes the nearest colour, as suits an icon or a logo.
    None,
}

/// A picture that fills a box, over its background colour and under its border. The box's round corners cut it.
///
/// A box that has one drops the background, the border and the radius that its widget would give it. Cloning is cheap.
///
/// ```
/// use rimlight::{BackgroundImage, Bitmap, Button};
///
/// # let frame = Bitmap::from_rgba(3, 3, &[255; 36])?;
/// let start = Button::new("Start").with_background_image(BackgroundImage::new(frame).with_slice(1.0));
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct BackgroundImage(Arc<Fields>);

#[derive(Clone, Debug, PartialEq)]
struct Fields {
    source: Option<ImageSource>,
    fit: ImageFit,
    slice: Insets,
    tint: Option<Brush>,
}

impl BackgroundImage {
    /// A picture that is stretched to the box.
    pub fn new(source: impl Into<ImageSource>) -> Self {
        Self::none().with_source(Some(source.into()))
    }

    /// No picture, in place of one that a style gives.
    pub fn none() -> Self {
        Self(Arc::new(Fields { source: None, fit: ImageFit::Fill, slice: Insets::default(), tint: None }))
    }

    pub(crate) fn with_source(mut self, source: Option<ImageSource>) -> Self {
        Arc::make_mut(&mut self.0).source = source;
        self
    }

    /// The same picture, fitted to the box in another way.
    pub fn with_fit(mut self, fit: ImageFit) -> Self {
        Arc::make_mut(&mut self.0).fit = fit;
        self
    }

    /// The same picture as a [nine-slice](ImageFit::NineSlice), cut this many design units from its edges.
    pub fn with_slice(mut self, slice: impl Into<Insets>) -> Self {
        Arc::make_mut(&mut self.0).slice = slice.into().clamped();
        self.with_fit(ImageFit::NineSlice)
    }

    /// The same picture in a colour or a gradient, which replaces its own and keeps its alpha.
    pub fn with_tint(mut self, tint: impl Into<Option<Brush>>) -> Self {
        Arc::make_mut(&mut self.0).tint = tint.into();
        self
    }

    /// The picture.
    pub fn source(&self) -> Option<&ImageSource> {
        self.0.source.as_ref()
    }

    /// How it is fitted to the box.
    pub fn fit(&self) -> ImageFit {
        self.0.fit
    }

    /// Where a nine-slice is cut.
    pub fn slice(&self) -> Insets {
        self.0.slice
    }

    /// What replaces its colour.
    pub fn tint(&self) -> Option<&Brush> {
        self.0.tint.as_ref()
    }
}

impl From<ImageSource> for BackgroundImage {
    fn from(source: ImageSource) -> Self {
        Self::new(source)
    }
}
