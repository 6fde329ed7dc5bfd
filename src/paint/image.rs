//! Records a picture, and how it is fitted to a box.

use super::{Command, Painter, clamped};
use crate::brush::Brush;
use crate::geometry::{Insets, Radius, Rect};
use crate::image::ImageSource;
use crate::style::ImageFit;

pub(crate) struct ImageCommand {
    pub source: ImageSource,
    /// Never empty.
    pub rect: Rect,
    pub fit: ImageFit,
    pub slice: Insets,
    pub tint: Option<Brush>,
    /// The corners of `rect`, which cut it.
    pub radius: Radius,
    pub alpha: u8,
}

impl Painter<'_> {
    /// Draws a picture in `rect`. Its edges snap to whole pixels, unless the node is scaled or rotated.
    ///
    /// A `tint` replaces the picture's colour and keeps its alpha. With no cuts to go by, [`ImageFit::NineSlice`] only
    /// stretches it; [`nine_slice`](Self::nine_slice) takes them.
    pub fn image(&mut self, source: &ImageSource, rect: Rect, fit: ImageFit, tint: impl Into<Option<Brush>>) {
        self.picture(source, rect, fit, Insets::default(), tint.into());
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
        self.picture(source, rect, ImageFit::NineSlice, slice.into().clamped(), tint.into());
    }

    fn picture(&mut self, source: &ImageSource, rect: Rect, fit: ImageFit, slice: Insets, tint: Option<Brush>) {
        let (rect, tint) = (clamped(rect), tint.map(|tint| self.theme().resolve(tint)));
        if rect.width > 0.0 && rect.height > 0.0 {
            let (source, radius) = (super::restyled(source, &self.view, self.fonts), Radius::default());
            self.list.commands.push(Command::Image(ImageCommand {
                source,
                rect,
                fit,
                slice,
                tint,
                radius,
                alpha: 255,
            }));
        }
    }
}
