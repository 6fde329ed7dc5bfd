//! A PNG, JPEG or SVG picture.

use crate::builders::builders;
use crate::limits;
use crate::{
    Brush, Form, ImageFit, ImageSource, Insets, Key, Kind, Look, Measurement, Measurer, Node, Painter, Role, Semantics,
    Size, Style, Widget,
};

/// Shows an [`ImageSource`] inside its padding, or as a nine-slice frame around its children.
///
/// Its `auto` size is the source's. With one side decided the other keeps the source's shape, except in a frame.
///
/// ```
/// use rimlight::{Color, Extent, Bitmap, Image, Ui};
///
/// let icon = Bitmap::from_rgba(2, 1, &[255; 8])?;
/// let mut ui = Ui::new();
/// let lamp = ui.add(ui.root(), Image::new(icon).with_size(40.0, Extent::Auto).with_tint(Color::RED));
/// assert_eq!(ui.rect(lamp).height, 20.0);
/// assert_eq!(ui.snapshot().unwrap().pixel(39, 19), Color::RED);
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Image {
    source: Option<ImageSource>,
    fit: ImageFit,
    slice: Insets,
    tint: Option<Brush>,
}

impl Image {
    /// A picture that shows `source`, or nothing yet.
    pub fn new(source: impl Into<Option<ImageSource>>) -> Node<Self> {
        Node::new(Self { source: source.into(), fit: ImageFit::default(), slice: Insets::default(), tint: None })
    }

    /// What it shows.
    pub fn source(&self) -> Option<&ImageSource> {
        self.source.as_ref()
    }

    /// Sets what it shows.
    pub fn set_source(&mut self, source: impl Into<Option<ImageSource>>) {
        self.source = source.into();
    }

    /// How the source is fitted to the box.
    pub fn fit(&self) -> ImageFit {
        self.fit
    }

    /// Sets how the source is fitted to the box. A nine-slice fills the padding too.
    pub fn set_fit(&mut self, fit: ImageFit) {
        self.fit = fit;
    }

    /// Where a nine-slice is cut.
    pub fn slice(&self) -> Insets {
        self.slice
    }

    /// Sets where [`ImageFit::NineSlice`] cuts the source, in design units from its edges.
    pub fn set_slice(&mut self, slice: impl Into<Insets>) {
        let Insets { top, right, bottom, left } = slice.into();
        self.slice = [top, right, bottom, left].map(|side| limits::DISTANCE.clamp(side)).into();
    }

    /// What replaces the source's colour.
    pub fn tint(&self) -> Option<&Brush> {
        self.tint.as_ref()
    }

    /// Sets a colour or a gradient that replaces the source's colour and keeps its alpha.
    pub fn set_tint(&mut self, tint: impl Into<Option<Brush>>) {
        self.tint = tint.into();
    }
}

impl Style {
    /// The same style with [`Image::set_tint`], for images.
    pub fn with_tint(self, tint: impl Into<Brush>) -> Self {
        self.with_key("tint", |own: &Image| own.tint.clone(), Image::set_tint, None, Some(tint.into()))
    }
}

impl Node<Image> {
    builders! { Image:
        with_source = set_source(source: impl Into<Option<ImageSource>>);
        with_fit = set_fit(fit: ImageFit);
        with_slice = set_slice(slice: impl Into<Insets>);
        with_tint = set_tint(tint: impl Into<Option<Brush>>);
    }
}

impl Image {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("image", "A PNG, JPEG or SVG picture.", || Self::new(None))
            .with_key(Key::new(
                "source",
                "A PNG, JPEG or SVG file, by its path from the scene.",
                Form::picture().optional(),
                |own: &Self| own.source.clone(),
                Self::set_source,
            ))
            .with_key(Key::new("fit", "How the picture fills its box.", Form::image_fit(), Self::fit, Self::set_fit))
            .with_key(Key::new(
                "slice",
                "Where a nine-slice is cut, from the source's edges, written as `padding` is.",
                Form::insets(),
                Self::slice,
                Self::set_slice,
            ))
            .with_key(
                Key::new(
                    "tint",
                    "A CSS colour or gradient that replaces the picture's colour and keeps its alpha.",
                    Form::brush().optional(),
                    |own: &Self| own.tint.clone(),
                    Self::set_tint,
                )
                .paint_only(),
            )
    }
}

impl Widget for Image {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (source, tint) = painter.look().map_or((self.source(), self.tint()), |look| (look.source(), look.tint()));
        let Some(source) = source else { return };
        match self.fit {
            ImageFit::NineSlice => painter.nine_slice(source, painter.rect(), self.slice, tint.cloned()),
            fit => painter.image(source, painter.content_rect(), fit, tint.cloned()),
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let Some(Size { width, height }) = self.source().map(ImageSource::size) else { return Measurement::default() };
        match (measurer.decided_width(), measurer.decided_height()) {
            // A wide frame has no reason to be tall.
            _ if self.fit == ImageFit::NineSlice => Measurement::new(width, height),
            (_, Some(decided)) => Measurement::new(decided * width / height, decided),
            (Some(decided), None) => Measurement::new(decided, decided * height / width),
            (None, None) => Measurement::new(width, height),
        }
    }

    fn own_look(&self) -> Look {
        let look = self.source.clone().map_or_else(Look::new, |source| Look::new().with_source(source));
        self.tint.clone().into_iter().fold(look, Look::with_tint)
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Image)
    }

    fn kind(&self) -> &'static str {
        "image"
    }
}
