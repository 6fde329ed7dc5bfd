//! Records a picture, and how it is fitted to a box.

use std::time::Duration;

use super::{Command, DisplayList, NodeView, Painter, clamped, restyle};
use crate::brush::Brush;
use crate::geometry::{Insets, Radius, Rect};
use crate::image::ImageSource;
use crate::style::{Dither, ImageFit, Sampling};
use crate::text::Fonts;

/// How [`Painter::image_with`] draws a picture.
///
/// ```
/// use rimlight::{ImageOptions, Rect, Sampling};
///
/// let coin = ImageOptions::new().with_region(Rect::new(32.0, 0.0, 16.0, 16.0)).with_sampling(Sampling::Nearest);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct ImageOptions {
    pub(crate) fit: ImageFit,
    pub(crate) slice: Insets,
    pub(crate) tint: Option<Brush>,
    pub(crate) region: Option<Rect>,
    pub(crate) sampling: Sampling,
    pub(crate) dither: Dither,
    start: Duration,
}

impl ImageOptions {
    /// All of the picture, smoothly, centred and as large as fits.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, fitted to its box in this way.
    pub fn with_fit(self, fit: ImageFit) -> Self {
        Self { fit, ..self }
    }

    /// The same, with the cuts for [`ImageFit::NineSlice`], in design units from the edges.
    pub fn with_slice(self, slice: impl Into<Insets>) -> Self {
        Self { slice: slice.into().clamped(), ..self }
    }

    /// The same, with a colour or a gradient that replaces the picture's colour and keeps its alpha.
    pub fn with_tint(self, tint: impl Into<Option<Brush>>) -> Self {
        Self { tint: tint.into(), ..self }
    }

    /// The same for a part of the picture, in its [pixels](ImageSource::pixel_size), as though that were all of it.
    pub fn with_region(self, region: impl Into<Option<Rect>>) -> Self {
        Self { region: region.into().map(clamped), ..self }
    }

    /// The same, with pixels that are read in this way.
    pub fn with_sampling(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }

    /// The same, dithered in this way on a panel with few colours.
    pub fn with_dither(self, dither: Dither) -> Self {
        Self { dither, ..self }
    }

    /// The same for an animation that began at this [time](crate::Ui::time), rather than at zero.
    pub fn with_start(self, start: Duration) -> Self {
        Self { start, ..self }
    }
}

pub(crate) struct ImageCommand {
    pub source: ImageSource,
    /// Never empty.
    pub rect: Rect,
    /// Its tint has been resolved.
    pub options: ImageOptions,
    /// The corners of `rect`, which cut it.
    pub radius: Radius,
    pub alpha: u8,
    /// How long an animation has played.
    pub played: Duration,
}

impl ImageCommand {
    pub fn new(source: &ImageSource, rect: Rect, options: ImageOptions, radius: Radius) -> Option<Self> {
        let command = || Self { source: source.clone(), rect, options, radius, alpha: 255, played: Duration::ZERO };
        (rect.width > 0.0 && rect.height > 0.0).then(command)
    }

    /// Gives it what depends on its node and on the time, and tells when that will next change it.
    pub fn finish(&mut self, view: &NodeView<'_>, fonts: &mut Fonts, now: Duration) -> Option<Duration> {
        self.source = restyle::restyled(&self.source, view, fonts);
        self.played = now.saturating_sub(self.options.start);
        Some(now.max(self.options.start).saturating_add(self.source.frame_lasts(self.played)?))
    }
}

impl DisplayList {
    /// [Finishes](ImageCommand::finish) its pictures.
    pub fn finish_pictures(&mut self, view: &NodeView<'_>, fonts: &mut Fonts, now: Duration) {
        for command in &mut self.commands {
            if let Command::Image(image) = command
                && let Some(expires) = image.finish(view, fonts, now)
            {
                (self.expires, self.moving_part) = (Some(self.expires.map_or(expires, |own| own.min(expires))), None);
            }
        }
    }
}

impl Painter<'_> {
    /// Draws a picture in `rect`. Its edges snap to whole pixels, unless the node is scaled or rotated.
    ///
    /// A `tint` replaces the picture's colour and keeps its alpha. With no cuts to go by, [`ImageFit::NineSlice`] only
    /// stretches it; [`nine_slice`](Self::nine_slice) takes them.
    pub fn image(&mut self, source: &ImageSource, rect: Rect, fit: ImageFit, tint: impl Into<Option<Brush>>) {
        self.image_with(source, rect, ImageOptions::new().with_fit(fit).with_tint(tint));
    }

    /// Draws a picture as a [frame](ImageFit::NineSlice) that fills `rect`. `slice` tells where the source is cut, in
    /// design units from its edges, and `tint` is as for [`image`](Self::image).
    pub fn nine_slice(
        &mut self,
        source: &ImageSource,
        rect: Rect,
        slice: impl Into<Insets>,
        tint: impl Into<Option<Brush>>,
    ) {
        let options = ImageOptions::new().with_fit(ImageFit::NineSlice).with_slice(slice).with_tint(tint);
        self.image_with(source, rect, options);
    }

    /// Draws a picture in `rect` with any of its options, such as a sprite from a sheet.
    pub fn image_with(&mut self, source: &ImageSource, rect: Rect, mut options: ImageOptions) {
        options.tint = options.tint.map(|tint| self.theme().resolve(tint));
        let command = ImageCommand::new(source, clamped(rect), options, Radius::default());
        self.list.commands.extend(command.map(Command::Image));
    }
}
