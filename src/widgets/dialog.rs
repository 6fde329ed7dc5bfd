//! A question over the rest.

use super::floating::{floating_skin, hide, is_dismissal, lift};
use super::look::derefs_to;
use super::scroller::{Scroller, range_of};
use crate::builders::builders;
use crate::{
    AlignItems, Arrangement, Axes, Color, Context, Event, Flex, Form, Interaction, Justify, Key, Kind, Node, Overlay,
    Painter, Part, Role, Semantics, Shadow, Signal, Skin, Theme, Widget,
};

/// A column in the middle of the screen, over all else, which scrolls if it is too high. It derefs to its [`Flex`].
///
/// While it is visible it holds the focus and all input, and it gives the focus back when it is hidden or removed.
///
/// ```
/// use rimlight::{Button, Dialog, Label, Ui};
///
/// let mut ui = Ui::new();
/// let (open, dialog) = (ui.add(ui.root(), Button::new("About")), ui.add(ui.root(), Dialog::new().with_visible(false)));
/// ui.add(dialog, Label::new("Version 1"));
/// let close = ui.add(dialog, Button::new("Close"));
/// ui.on(open, Button::CLICKED, move |ui, ()| ui[dialog].set_visible(true));
/// ui.on(close, Button::CLICKED, move |ui, ()| ui[dialog].set_visible(false));
/// ```
#[derive(Clone, Debug)]
pub struct Dialog {
    flex: Flex,
    dismissible: bool,
    scroller: Scroller,
}

impl Dialog {
    /// The bar that shows how far it is scrolled.
    pub const SCROLL_BAR: Part = super::scroller::SCROLL_BAR;
    /// The lane in which that runs.
    pub const SCROLL_TRACK: Part = super::scroller::SCROLL_TRACK;
    /// The user hid it with Escape, or by a press outside it.
    pub const DISMISSED: Signal<Self, ()> = Signal::new("dismissed");

    /// An empty dialog, which is visible.
    pub fn new() -> Node<Self> {
        let dialog = Node::new(Self { flex: Flex::default(), dismissible: true, scroller: Scroller::new() });
        dialog.with_gap(16.0).with_margin(16.0)
    }

    /// Whether the user can hide it without an answer.
    pub fn dismissible(&self) -> bool {
        self.dismissible
    }

    /// Sets whether Escape, or a press outside it, hides it.
    pub fn set_dismissible(&mut self, dismissible: bool) {
        self.dismissible = dismissible;
    }
}

impl Node<Dialog> {
    builders! { Dialog:
        with_dismissible = set_dismissible(dismissible: bool);
    }
}

derefs_to!(Dialog.flex: Flex);
super::line::flex_builders!(Dialog);

impl Dialog {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("dialog", "A column over the middle of the screen, which holds all input.", Self::new)
            .with_keys(Flex::keys(), |own| &own.flex, |own| &mut own.flex)
            .with_key(Key::new(
                "dismissible",
                "If false, neither Escape nor a press outside hides it.",
                Form::flag(),
                Self::dismissible,
                Self::set_dismissible,
            ))
            .with_editable("visible")
            .with_signal(Self::DISMISSED, "The user hid it with Escape, or by a press outside it.")
            .with_part(Part::BACKDROP)
            .with_part(Self::SCROLL_BAR)
            .with_part(Self::SCROLL_TRACK)
    }
}

impl Widget for Dialog {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.scroller.paint(painter, range_of(painter), true);
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Scroll(self.flex, Axes::Vertical)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        floating_skin(theme, em).with_radius(theme.radius() * em / 8.0).with_padding(1.5 * em)
    }

    fn default_box_shadow(&self) -> Option<Shadow> {
        Some(lift(32.0))
    }

    fn overlay(&self) -> Option<Overlay> {
        Some(Overlay::centered().with_modal(true).with_scrim(Color::BLACK.faded(0.45)))
    }

    fn interaction(&self) -> Interaction {
        Interaction::Pointer
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        if !is_dismissal(event) {
            return self.scroller.event(event, context, true);
        }
        if self.dismissible {
            hide(context);
            context.emit(Self::DISMISSED, ());
        }
        true
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Dialog)
    }

    fn kind(&self) -> &'static str {
        "dialog"
    }
}
