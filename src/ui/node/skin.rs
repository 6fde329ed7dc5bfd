//! The look that a widget gives its node's box, and how the node's own keys override it.

use crate::brush::Brush;
use crate::geometry::{Insets, Radius};
use crate::style::{Border, Look};
use crate::theme::Theme;
use crate::ui::Node;

/// A [`Widget`](crate::Widget)'s defaults for its node's background, border, radius, padding and text colour.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Skin {
    pub(in crate::ui) background: Option<Brush>,
    pub(crate) border: Option<Border>,
    pub(crate) radius: Radius,
    pub(crate) padding: Insets,
    pub(in crate::ui) header: f32,
    pub(in crate::ui) color: Option<Brush>,
    /// Whether the colour is meant for its background.
    pub(in crate::ui) on_background: bool,
    pub(in crate::ui) accent: Option<Brush>,
}

impl Skin {
    /// A bare box.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same skin with a background.
    pub fn with_background(self, brush: impl Into<Brush>) -> Self {
        Self { background: Some(brush.into()), ..self }
    }

    /// The same skin with a border.
    pub fn with_border(self, width: f32, color: impl Into<Brush>) -> Self {
        Self { border: Some(Border::new(width, color)), ..self }
    }

    /// The same skin with rounded corners, which the focus ring follows.
    pub fn with_radius(self, radius: impl Into<Radius>) -> Self {
        Self { radius: radius.into().corners().into(), ..self }
    }

    /// The same skin with padding.
    pub fn with_padding(self, padding: impl Into<Insets>) -> Self {
        Self { padding: padding.into().clamped(), ..self }
    }

    /// The same skin with this much room above the padding, whatever the node's own padding is.
    pub fn with_header(self, height: f32) -> Self {
        Self { header: crate::limits::DISTANCE.clamp(height), ..self }
    }

    /// The same skin with a colour for the text on its background, in place of the inherited one. If the node has an
    /// opaque colour as its own background, the text is black or white to suit that.
    pub fn with_color(self, color: impl Into<Brush>) -> Self {
        Self { color: Some(color.into()), on_background: true, ..self }
    }

    /// The same skin with a colour in place of the inherited one, except inside a control such as a button.
    pub fn with_tint(self, color: impl Into<Brush>) -> Self {
        Self { color: Some(color.into()), on_background: false, ..self }
    }

    /// The same skin with a colour for the widget's own marks, which the node's own colour overrides. Children do not
    /// inherit it. [`NodeView::accent`](crate::NodeView::accent) gives the one in effect.
    pub fn with_accent(self, color: impl Into<Brush>) -> Self {
        Self { accent: Some(color.into()), ..self }
    }

    /// What a node with these keys looks like, with the theme's colours in place of their roles.
    pub(in crate::ui) fn under(mut self, keys: BoxKeys<'_>, theme: &Theme) -> Self {
        if keys.has_picture {
            (self.background, self.border, self.radius) = Default::default();
        }
        let own = keys.background.cloned().map(|brush| theme.resolve(brush));
        let color = self.color.and_then(|color| match &own {
            Some(brush @ Brush::Solid(under)) if self.on_background && !keys.has_picture => {
                brush.is_opaque().then(|| under.contrast().into())
            }
            _ => Some(color),
        });
        let border = keys.border.cloned().or(self.border).filter(|border| border.width() > 0.0);
        Self {
            background: own.or(self.background.map(|brush| theme.resolve(brush))),
            border: border.map(|border| border.resolved(&theme.palette)),
            radius: keys.radius.unwrap_or(self.radius),
            color,
            accent: self.accent.map(|accent| keys.color.cloned().unwrap_or(accent)),
            ..self
        }
    }

    /// The colour of text on a node that gives none, unless that is inherited.
    pub(in crate::ui) fn text_color(&self, is_on_control: bool) -> Option<&Brush> {
        self.color.as_ref().filter(|_| self.on_background || !is_on_control)
    }
}

/// The keys that override a skin.
#[derive(Clone, Copy)]
pub(in crate::ui) struct BoxKeys<'a> {
    background: Option<&'a Brush>,
    has_picture: bool,
    border: Option<&'a Border>,
    radius: Option<Radius>,
    color: Option<&'a Brush>,
}

impl<'a> From<&'a Node> for BoxKeys<'a> {
    fn from(node: &'a Node) -> Self {
        let (background, border, color) = (node.background(), node.own_border(), node.color());
        Self { background, has_picture: false, border, radius: node.radius(), color }
    }
}

impl<'a> From<&'a Look> for BoxKeys<'a> {
    fn from(look: &'a Look) -> Self {
        let (background, border, color) = (look.background(), look.border.as_ref(), look.color());
        Self { background, has_picture: look.background_image().is_some(), border, radius: look.radius, color }
    }
}
