//! What a widget is asked about its size, and what it answers.

use std::fmt;

use super::{NodeView, Text};
use crate::geometry::Size;
use crate::style::PartLayers;
use crate::text::{Fonts, TextStyle};
use crate::theme::Theme;

/// The width for which content is measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    /// As wide as it likes: text does not wrap.
    Natural,
    /// As narrow as it can well be: for text, its longest word.
    Narrowest,
    /// At most this many design units.
    AtMost(f32),
}

/// How large a widget's content is, without padding.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measurement {
    size: Size,
    baseline: Option<f32>,
}

impl Measurement {
    /// Content of this size, with no baseline.
    pub fn new(width: f32, height: f32) -> Self {
        let distance = crate::limits::DISTANCE;
        Self { size: Size::new(distance.clamp(width), distance.clamp(height)), baseline: None }
    }

    /// The same content with its first baseline this far below its top, for rows that align baselines.
    #[must_use]
    pub fn with_baseline(self, baseline: f32) -> Self {
        Self { baseline: Some(crate::limits::COORDINATE.clamp(baseline)), ..self }
    }

    /// The width and the height.
    pub fn size(self) -> Size {
        self.size
    }

    /// How far below its top the first baseline lies.
    pub fn baseline(self) -> Option<f32> {
        self.baseline
    }
}

/// What a [`Widget`](crate::Widget) is given to measure its content with.
pub struct Measurer<'a> {
    pub(crate) fonts: &'a mut Fonts,
    pub(crate) style: &'a TextStyle,
    pub(crate) theme: &'a Theme,
    pub(crate) parts: PartLayers<'a>,
    pub(crate) width: Width,
    pub(crate) decided_width: Option<f32>,
    pub(crate) height: Option<f32>,
}

impl<'a> Measurer<'a> {
    pub(crate) fn open(fonts: &'a mut Fonts, view: &NodeView<'a>, width: Width) -> Self {
        Self {
            fonts,
            style: view.style,
            theme: view.theme,
            parts: view.part_layers(),
            width,
            decided_width: None,
            height: None,
        }
    }

    /// The theme in use.
    pub fn theme(&self) -> &'a Theme {
        self.theme
    }

    /// The font size that the node has or inherits.
    pub fn font_size(&self) -> f32 {
        self.style.used_size()
    }

    /// The width inside the padding, if that is already decided.
    pub fn decided_width(&self) -> Option<f32> {
        self.decided_width
    }

    /// The width that is on offer, inside the padding.
    pub fn available_width(&self) -> Width {
        self.width
    }

    /// The height inside the padding, if that is already decided.
    pub fn decided_height(&self) -> Option<f32> {
        self.height
    }

    /// The size of `text` at the width on offer. Outlines and shadows add nothing to it.
    pub fn text(&mut self, text: &Text) -> Measurement {
        text.measure(self.width, self.height, self.style, self.fonts)
    }

    /// The size of `text` at another width, and at no set height, as for a caption beside something.
    pub fn text_in(&mut self, text: &Text, width: Width) -> Measurement {
        text.measure(width, None, self.style, self.fonts)
    }
}

impl fmt::Debug for Measurer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Measurer").field("width", &self.width).finish_non_exhaustive()
    }
}
