//! A picture: a photo, an icon, an animation, a sprite or a stream.

mod sheet;

use std::time::Duration;

use crate::builders::builders;
use crate::limits;
use crate::{
    Brush, Dither, Form, Handle, ImageFit, ImageOptions, ImageSource, Insets, Key, Kind, Look, Measurement, Measurer,
    Node, Painter, Rect, Role, Sampling, Semantics, Size, Style, Ui, Widget,
};
pub use sheet::SpriteSheet;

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
    fallback: Option<ImageSource>,
    region: Option<Rect>,
    sampling: Sampling,
    dither: Dither,
    frames: Option<SpriteSheet>,
    /// When its animation began, once that has been noted.
    start: Option<Duration>,
}

impl Image {
    /// A picture that shows `source`, or nothing yet.
    pub fn new(source: impl Into<Option<ImageSource>>) -> Node<Self> {
        let (fit, slice, tint, fallback, region, sampling, dither, frames, start) = Default::default();
        Node::new(Self { source: source.into(), fit, slice, tint, fallback, region, sampling, dither, frames, start })
    }

    /// What it shows.
    pub fn source(&self) -> Option<&ImageSource> {
        self.source.as_ref()
    }

    /// Sets what it shows. An animation starts from its first frame, unless it is the one that is playing.
    pub fn set_source(&mut self, source: impl Into<Option<ImageSource>>) {
        let old = std::mem::replace(&mut self.source, source.into());
        // A scene opens a file anew each time that it is named.
        if !old.as_ref().zip(self.source()).is_some_and(|(old, new)| old.has_pixels_of(new)) {
            self.start = None;
        }
    }

    /// What it shows while it has no source, or one that cannot be shown.
    pub fn fallback(&self) -> Option<&ImageSource> {
        self.fallback.as_ref()
    }

    /// Sets what it shows while it has no source, or one with an [error](ImageSource::error). All of that shows, whatever the region
    /// and the frames.
    pub fn set_fallback(&mut self, fallback: impl Into<Option<ImageSource>>) {
        self.fallback = fallback.into();
    }

    /// The part of the source that it shows.
    pub fn region(&self) -> Option<Rect> {
        self.region
    }

    /// Has it show a part of the source, in that's [pixels](ImageSource::pixel_size), as though it were all. What lies
    /// outside the source is left off.
    pub fn set_region(&mut self, region: impl Into<Option<Rect>>) {
        self.region = region.into().map(|Rect { x, y, width, height }| {
            let ([x, y], side) = ([x, y].map(|at| limits::COORDINATE.clamp(at)), limits::DESIGN_SIDE);
            Rect::new(x, y, side.clamp(width), side.clamp(height))
        });
    }

    /// How the source's pixels are read.
    pub fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// Sets how the source's pixels are read. It makes no difference to an SVG.
    pub fn set_sampling(&mut self, sampling: Sampling) {
        self.sampling = sampling;
    }

    /// How it makes do on a panel with few colours.
    pub fn dither(&self) -> Dither {
        self.dither
    }

    /// Sets how it makes do on a panel with few colours. A stream always has the ordered dither.
    pub fn set_dither(&mut self, dither: Dither) {
        self.dither = dither;
    }

    /// The cells that it plays.
    pub fn frames(&self) -> Option<SpriteSheet> {
        self.frames
    }

    /// Divides the source, or its region, into cells to play. Others than before start from the first.
    pub fn set_frames(&mut self, frames: impl Into<Option<SpriteSheet>>) {
        if std::mem::replace(&mut self.frames, frames.into()) != self.frames {
            self.start = None;
        }
    }

    /// What it shows in place of `source`, and whether that is the source itself.
    fn shown<'a>(&'a self, source: Option<&'a ImageSource>) -> Option<(&'a ImageSource, bool)> {
        match &self.fallback {
            Some(fallback) if source.is_none_or(|own| own.error().is_some()) => Some((fallback, false)),
            _ => Some((source?, true)),
        }
    }

    /// The part of `source` that a frame shows.
    fn part(&self, source: &ImageSource, frame: u32) -> Option<Rect> {
        let whole = || source.within(self.region);
        self.frames.map(|frames| frames.cell(whole(), frame)).or_else(|| self.region.map(|_| whole()))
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
        self.with_value("tint", |own: &Image| own.tint.clone(), Image::set_tint, None, Some(tint.into()))
    }
}

impl Node<Image> {
    builders! { Image:
        with_source = set_source(source: impl Into<Option<ImageSource>>);
        with_fallback = set_fallback(fallback: impl Into<Option<ImageSource>>);
        with_region = set_region(region: impl Into<Option<Rect>>);
        with_sampling = set_sampling(sampling: Sampling);
        with_dither = set_dither(dither: Dither);
        with_frames = set_frames(frames: impl Into<Option<SpriteSheet>>);
        with_fit = set_fit(fit: ImageFit);
        with_slice = set_slice(slice: impl Into<Insets>);
        with_tint = set_tint(tint: impl Into<Option<Brush>>);
    }
}

impl Image {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("image", "A picture, an animation or a sprite.", || Self::new(None))
            .with_key(
                Key::new(
                    "source",
                    "A PNG, JPEG, WebP, GIF or SVG file, by its path from the scene.",
                    Form::picture().optional(),
                    |own: &Self| own.source.clone(),
                    Self::set_source,
                )
                .with_fallback("fallback"),
            )
            .with_key(Key::new(
                "fallback",
                "A file to show while there is no `source`, and with a warning when that does not load.",
                Form::picture().optional(),
                |own: &Self| own.fallback.clone(),
                Self::set_fallback,
            ))
            .with_key(Key::new(
                "region",
                "The part of the source to show, in its pixels.",
                Form::rect().optional(),
                Self::region,
                Self::set_region,
            ))
            .with_key(
                Key::new(
                    "sampling",
                    "Whether the source's pixels are mixed, or each stays crisp.",
                    Form::choice("sampling", &[("smooth", Sampling::Smooth), ("nearest", Sampling::Nearest)]),
                    Self::sampling,
                    Self::set_sampling,
                )
                .paint_only(),
            )
            .with_key(
                Key::new(
                    "dither",
                    "How it makes do on a panel with few colours: by a pattern, by error diffusion, or with the nearest colours.",
                    Form::choice(
                        "dither",
                        &[("ordered", Dither::Ordered), ("diffusion", Dither::Diffusion), ("none", Dither::None)],
                    ),
                    Self::dither,
                    Self::set_dither,
                )
                .paint_only(),
            )
            .with_key(Key::new(
                "frames",
                "Divides the source, or its `region`, into cells that are played in reading order.",
                SpriteSheet::form().optional(),
                Self::frames,
                Self::set_frames,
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
        let Some((source, is_own)) = self.shown(source) else { return };
        let start = self.start.unwrap_or_default();
        let frame = self.frames.filter(|_| is_own).map_or(0, |frames| frames.frame(painter, start));
        let options = ImageOptions::new().with_fit(self.fit).with_slice(self.slice).with_tint(tint.cloned());
        let options = options.with_region(self.part(source, frame).filter(|_| is_own)).with_sampling(self.sampling);
        let rect = if self.fit == ImageFit::NineSlice { painter.rect() } else { painter.content_rect() };
        painter.image_with(source, rect, options.with_dither(self.dither).with_start(start));
    }

    fn update(ui: &mut Ui, node: Handle<Self>) {
        let own = &ui[node];
        if own.start.is_none() && (own.frames.is_some() || own.source().is_some_and(ImageSource::is_animated)) {
            ui[node].start = Some(ui.time());
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let Some((source, is_own)) = self.shown(self.source()) else { return Measurement::default() };
        let Size { width, height } = source.size_of(self.part(source, 0).filter(|_| is_own));
        if width <= 0.0 || height <= 0.0 {
            return Measurement::default();
        }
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
