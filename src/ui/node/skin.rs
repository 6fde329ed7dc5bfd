//! The look that a widget gives its node's box, and how the node's own keys override it.

use crate::brush::Brush;
use crate::geometry::{Insets, Radius};
use crate::paint::Border;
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

    /// What the node looks like, with the theme's colours in place of their roles.
    pub(in crate::ui) fn of(node: &Node, theme: &Theme, font_size: f32) -> Self {
        let skin = node.skin(theme, font_size);
        let own = node.background().cloned().map(|brush| theme.resolve(brush));
        let color = skin.color.and_then(|color| match &own {
            Some(brush @ Brush::Solid(under)) if skin.on_background => {
                brush.is_opaque().then(|| under.contrast().into())
            }
            _ => Some(color),
        });
        let border = node.border.clone().or(skin.border).filter(|border| border.width() > 0.0);
        Self {
            background: own.or(skin.background.map(|brush| theme.resolve(brush))),
            border: border.map(|border| border.resolved(theme)),
            radius: node.radius().unwrap_or(skin.radius),
            color,
            accent: skin.accent.map(|accent| node.color().cloned().unwrap_or(accent)),
            ..skin
        }
    }
}
