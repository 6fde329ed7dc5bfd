//! The trait that gives a node its content.

use std::any::Any;

use super::{Arrangement, Context, Event, Handle, Overlay, Role, Semantics, Skin, Ui};
use crate::paint::{Measurement, Measurer, Painter, Text};
use crate::style::{Look, Part, Shadow, States};
use crate::theme::Theme;

/// The content of a [`Node`](crate::Node). Only [`paint`](Self::paint) is required.
///
/// A widget is painted and measured again after any `&mut` access to it, and when anything that it was told has changed.
/// Both must therefore depend on nothing but the widget's own fields and what the painter or the measurer gives.
///
/// ```
/// use rimlight::{Color, Node, Painter, Rect, Ui, Widget};
///
/// struct Meter {
///     level: f32,
/// }
///
/// impl Widget for Meter {
///     fn paint(&self, painter: &mut Painter<'_>) {
///         let track = painter.content_rect();
///         painter.fill_box(track, 4.0, Color::BLACK.faded(0.2));
///         painter.fill_box(Rect { width: track.width * self.level, ..track }, 4.0, Color::GREEN);
///     }
/// }
///
/// let mut ui = Ui::new();
/// let meter = ui.add(ui.root(), Node::new(Meter { level: 0.0 }).with_size(100.0, 8.0));
/// ui[meter].level = 0.5;
/// assert_eq!(ui.snapshot().unwrap().pixel(25, 4), Color::GREEN);
/// ```
pub trait Widget: Any {
    /// Records what the widget looks like, over its node's background and under its children.
    fn paint(&self, painter: &mut Painter<'_>);

    /// How large the content is, which decides an `auto` size. By default there is none.
    fn measure(&self, _measurer: &mut Measurer<'_>) -> Measurement {
        Measurement::default()
    }

    /// How the children that have no position are arranged.
    fn arrangement(&self) -> Arrangement {
        Arrangement::Stack
    }

    /// What the node's box looks like where its own keys say nothing.
    fn skin(&self, _theme: &Theme, _font_size: f32) -> Skin {
        Skin::new()
    }

    /// The shadow that a new node of it has.
    fn default_box_shadow(&self) -> Option<Shadow> {
        None
    }

    /// The states that only it knows that it is in, such as checked or invalid.
    fn states(&self) -> States {
        States::NONE
    }

    /// Its `tint` and its `source`, if it has such keys, so that a state can change them. It then paints those that
    /// [`NodeView::look`](crate::NodeView::look) gives.
    fn own_look(&self) -> Look {
        Look::new()
    }

    /// Which of a style's [variants](crate::Style::with_variant_style) it takes.
    fn style_variant(&self) -> Option<&'static str> {
        None
    }

    /// The part that its node's box is, whose style then lies between the node's styles and its own keys.
    fn part(&self) -> Option<Part> {
        None
    }

    /// Whether its parent has made it, so that the parent's styles for parts hold for it too, as for a list's row.
    fn borrows_parts(&self) -> bool {
        false
    }

    /// What input it takes. By default it lets all through to whatever lies beneath.
    fn interaction(&self) -> Interaction {
        Interaction::None
    }

    /// Takes an event, and tells whether it used it. One that it did not use may go on to its ancestors.
    fn event(&mut self, _event: &Event, _context: &mut Context<'_>) -> bool {
        false
    }

    /// How it floats over the rest of the tree.
    fn overlay(&self) -> Option<Overlay> {
        None
    }

    /// Lets it build, remove or change its children before a frame. It is called after layout whenever the node has
    /// changed or been resized, or a child has come, gone, been shown or hidden, gained or lost its position, or been
    /// given another least or greatest size. It is therefore called again if it makes such a change itself, up to 8
    /// times.
    fn update(_ui: &mut Ui, _node: Handle<Self>)
    where
        Self: Sized,
    {
    }

    /// What it is to a screen reader and to a test. By default that follows from its interaction and its caption.
    fn semantics(&self) -> Semantics {
        let role = match (self.interaction(), self.caption()) {
            (Interaction::Button, _) => Role::Button,
            (_, Some(_)) => Role::Label,
            (_, None) => Role::Group,
        };
        Semantics::new(role).with_name(self.caption().map_or("", Text::text))
    }

    /// Its main text, which scenes set and animations give an outline.
    fn caption(&self) -> Option<&Text> {
        None
    }

    /// The same, to change.
    fn caption_mut(&mut self) -> Option<&mut Text> {
        None
    }

    /// What reports and a [theme](Theme::set_kind_style) call this kind of widget.
    fn kind(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// What input a [`Widget`] takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interaction {
    /// None, but what bubbles up from its children.
    #[default]
    None,
    /// Pointers.
    Pointer,
    /// Pointers, and keys while it has the focus.
    Focus,
    /// The same, and Enter and Space click it. The mouse shows a hand over it.
    Button,
    /// Pointers, and keys while it has the focus. The mouse shows a bar over it.
    Text,
    /// Pointers, in order to type for the user. A press on it leaves the focus where it is, even inside something that
    /// would take it, and keys that come while it is pressed do not bring up the focus ring.
    Keyboard,
}

impl Interaction {
    pub(super) fn takes_focus(self) -> bool {
        !matches!(self, Self::None | Self::Pointer | Self::Keyboard)
    }
}
