//! What a widget may know of its node.

use crate::brush::Brush;
use crate::geometry::{Point, Radius, Rect, Size};
use crate::palette::ThemeColor;
use crate::style::{Look, Parts, Shown, States};
use crate::text::{Direction, TextStyle};
use crate::theme::Theme;

/// What the user is doing to a node.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Status {
    pub hovered: bool,
    pub pressed: bool,
    pub focused: bool,
    /// It shows the focus ring.
    pub ringed: bool,
    /// It or an ancestor is not enabled.
    pub disabled: bool,
    /// All that its look depends on: the above, those of its widget, and those of the control that it follows.
    pub states: States,
    /// Whether one of its states has a duration.
    pub may_blend: bool,
}

/// A node's box, style and state, as its widget sees them. A [`Painter`](crate::Painter) and a
/// [`Context`](crate::Context) deref to it, and a widget is painted again when any of it changes.
#[derive(Clone, Copy, Debug)]
pub struct NodeView<'a> {
    pub(crate) theme: &'a Theme,
    pub(crate) style: &'a TextStyle,
    pub(crate) size: Size,
    pub(crate) content: Rect,
    pub(crate) scroll_size: Size,
    pub(crate) radius: Radius,
    pub(crate) accent: Option<&'a Brush>,
    pub(crate) status: Status,
    /// Unless it has no states, picture or styled parts.
    pub(crate) shown: Option<&'a Shown>,
    pub(crate) parts: &'a [Parts],
}

impl<'a> NodeView<'a> {
    /// The node's box.
    pub fn rect(&self) -> Rect {
        Rect::at(Point::ZERO, self.size)
    }

    /// The node's box inside its padding.
    pub fn content_rect(&self) -> Rect {
        self.content
    }

    /// The size of the box in which [`Arrangement::Scroll`](crate::Arrangement::Scroll) has put the children, padding
    /// included. For any other node it is the node's own. If the node scrolls, the height of what a
    /// [docked](crate::Overlay::docked) overlay covers of it is added.
    pub fn scroll_size(&self) -> Size {
        self.scroll_size
    }

    /// The radii of the node's corners.
    pub fn radius(&self) -> Radius {
        self.radius
    }

    /// The theme in use.
    pub fn theme(&self) -> &'a Theme {
        self.theme
    }

    /// The text colour that the node has or inherits. It is never a [`Brush::Theme`].
    pub fn color(&self) -> Brush {
        self.theme.resolve(self.style.used_color())
    }

    /// The colour for its marks: the theme's accent, unless its skin [has one](crate::Skin::with_accent). It is never a
    /// [`Brush::Theme`].
    pub fn accent(&self) -> Brush {
        self.theme.resolve(self.accent.cloned().unwrap_or(ThemeColor::Accent.into()))
    }

    /// The font size that the node has or inherits.
    pub fn font_size(&self) -> f32 {
        self.style.used_size()
    }

    /// Whether the node has or inherits [`Direction::Rtl`], and so should be mirrored.
    pub fn is_right_to_left(&self) -> bool {
        self.style.direction() == Some(Direction::Rtl)
    }

    /// Whether the mouse is over it, or over a control inside it.
    pub fn is_hovered(&self) -> bool {
        self.status.hovered
    }

    /// Whether a pointer that went down on it is still over it or is dragging it, or Space is holding it down.
    pub fn is_pressed(&self) -> bool {
        self.status.pressed
    }

    /// Whether keys go to it. The focus ring is drawn without the widget's help.
    pub fn is_focused(&self) -> bool {
        self.status.focused
    }

    /// Whether it has the focus and the keyboard is in use, so that the ring shows.
    pub fn shows_focus(&self) -> bool {
        self.status.ringed
    }

    /// Whether it and all its ancestors are enabled. One that is not is faded without the widget's help.
    pub fn is_enabled(&self) -> bool {
        !self.status.disabled
    }

    /// The states that it is shown in: those above, [its widget's](crate::Widget::states), and those of any control that it
    /// [follows](crate::Node::set_follows_control).
    pub fn states(&self) -> States {
        self.status.states
    }

    /// How strongly to tint it for a hover or a press, as an alpha. That is 0 if the state's own look gives it a background.
    pub fn emphasis(&self) -> f32 {
        self.shown.map_or_else(|| Shown::usual_emphasis(self.status.states), |shown| shown.emphasis)
    }

    /// Whether the look of these states gives it a background now, in place of any that the widget would show them by.
    pub fn is_restyled_for(&self, states: States) -> bool {
        self.shown.is_some_and(|shown| shown.backed.contains(states))
    }

    /// Its look in its states, unless no state could change that. Only the keys that [the widget holds](crate::Widget::own_look)
    /// need to be read from here.
    pub fn look(&self) -> Option<&'a Look> {
        self.shown.map(|shown| &shown.look)
    }
}
