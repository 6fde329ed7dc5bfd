//! What a widget is told of input, and what it can do in return.

use std::any::Any;
use std::fmt;
use std::ops::Deref;
use std::time::Duration;

use crate::geometry::{Point, Rect};
use crate::input::{KeyEvent, Modifiers, Pointer};
use crate::paint::{Measurer, NodeView, Text, TextLayout, Width, clamped};
use crate::text::Fonts;
use crate::ui::callbacks::{Callback, Callbacks, Job, share};
use crate::ui::time::clock::Clock;
use crate::ui::{Action, CallbackId, Clipboard, NodeId, Signal, Ui};

/// Input as one node sees it. An event that bubbles goes on to the node's ancestors until one uses it.
///
/// A press *captures* its pointer: until the release, all that the pointer does goes to the node that used the press,
/// or else to the node that was hit, wherever the pointer goes. That node gets exactly one [`Release`](Self::Release) or
/// [`Cancel`](Self::Cancel).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A pointer went down. It bubbles.
    Press(PointerEvent),
    /// A pointer that the node has captured moved.
    Move(PointerEvent),
    /// A pointer that the node has captured came up.
    Release(PointerEvent),
    /// The node lost a pointer with no release. An ancestor took its drag; the node was hidden, disabled, made inert,
    /// covered by a modal overlay or [removed](Ui::remove); or the device or the window's focus was lost. A widget
    /// also gets it in place of a release that one of its node's callbacks used.
    Cancel(Pointer),
    /// A pressed pointer went further than a tap does. It bubbles. The node that uses it captures the pointer, and there
    /// is then no click.
    DragStart(PointerEvent),
    /// No node used [`DragStart`](Self::DragStart). It bubbles in the same way, for a node that would rather have left
    /// the drag to an ancestor.
    DragUnclaimed(PointerEvent),
    /// A pointer has been down for half a second without dragging. It bubbles. If it is used, there is no click.
    LongPress(PointerEvent),
    /// A pointer came up on the node on which it went down, or a key clicked the node, at its centre. It bubbles.
    Click(PointerEvent),
    /// The mouse moved over the node with no button down. It bubbles.
    Hover(PointerEvent),
    /// The mouse came over the node.
    Enter,
    /// The mouse left the node.
    Leave,
    /// A wheel or a touchpad scrolled by this much, in the node's units. It bubbles, and the node that uses it gets the
    /// next ones too, until the wheel pauses or the mouse moves.
    Wheel(PointerEvent, Point),
    /// A key went down, repeated or came up while the node had the focus. It bubbles.
    Key(KeyEvent),
    /// A key that nothing used typed this, or an input method did, while the node had the focus. It bubbles.
    Text(String),
    /// An input method is composing this text, as in [`Input::Compose`](crate::Input::Compose), while the node has the focus.
    Compose(String, Option<std::ops::Range<usize>>),
    /// A pointer went down outside the node, which is the topmost [modal](crate::Overlay::with_modal) overlay.
    PressOutside,
    /// This part of the node, which [scrolls](crate::Painter::scroll_children), should be brought into view.
    Reveal(Rect),
    /// Assistive technology asks for something other than a click or the focus.
    Action(Action),
    /// The node got the focus.
    Focus,
    /// The node lost the focus.
    Blur,
    /// The time that the widget [asked for](Context::wake_after) has come.
    Wake,
    /// The user has turned away in the middle of a composition, so the node should keep what is being composed as typed.
    Commit,
}

/// Where a pointer is, in design units from the top left corner of the node that is told, through any rotation and scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerEvent {
    /// The finger or the button.
    pub pointer: Pointer,
    /// Where it is.
    pub position: Point,
    /// Where it went down.
    pub start: Point,
    /// The presses in quick succession at this place: 2 in a double click.
    pub count: u32,
    /// The modifier keys that are held.
    pub modifiers: Modifiers,
}

/// What a [`Widget`](crate::Widget) is given with an event. It derefs to a [`NodeView`].
pub struct Context<'a> {
    pub(in crate::ui) node: NodeId,
    pub(in crate::ui) view: NodeView<'a>,
    pub(in crate::ui) fonts: &'a mut Fonts,
    pub(in crate::ui) clock: &'a mut Clock,
    pub(in crate::ui) callbacks: &'a mut Callbacks,
    pub(in crate::ui) clipboard: &'a mut dyn Clipboard,
    pub(in crate::ui) listeners: &'a [CallbackId],
}

impl Context<'_> {
    /// The widget's node.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The [UI's clock](Ui::time).
    pub fn time(&self) -> Duration {
        self.clock.now()
    }

    /// Tells the app what the user did. Its callbacks run once this event has been dealt with.
    pub fn emit<W, T: 'static>(&mut self, signal: Signal<W, T>, value: T) {
        self.callbacks.emit(signal.with_value(self.node, value));
    }

    /// Whether the app listens for this signal of this node: by a callback, by a scene's `on`, or by [request](Ui::request_signal).
    pub fn is_heard<W, T>(&self, signal: Signal<W, T>) -> bool {
        self.listeners.iter().any(|&id| self.callbacks.listener(id, signal.name()).is_some())
    }

    /// Has `change` run once this event has been dealt with, for a widget that must reach other nodes.
    pub fn defer(&mut self, change: impl FnOnce(&mut Ui) + 'static) {
        self.callbacks.queue.push_back(Box::new(change) as Job);
    }

    /// Asks for an [`Event::Wake`] after `delay`, in place of any asked for before. With no delay, it comes with the
    /// next frame.
    pub fn wake_after(&mut self, delay: Duration) {
        self.clock.wake_after(self.node.0, delay);
    }

    /// Has the node's ancestors scroll so that this part of it shows.
    pub fn reveal(&mut self, rect: Rect) {
        let key = self.node.0;
        self.defer(move |ui| ui.reveal_part(key, Some(clamped(rect))));
    }

    /// The [UI's clipboard](Ui::clipboard).
    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        self.clipboard
    }

    /// Tells how large text would be.
    pub fn measurer(&mut self, width: Width) -> Measurer<'_> {
        Measurer::open(self.fonts, &self.view, width)
    }

    /// Where [`Painter::text`](crate::Painter::text) would put things, to find the caret under a pointer.
    pub fn text_layout(&mut self, text: &Text, rect: Rect) -> TextLayout {
        text.lay_out(clamped(rect), self.view.style, self.fonts)
    }
}

impl Ui {
    /// Has a node send a signal that it sends only while that [is heard](Context::is_heard), for code that hears through
    /// [`on_signal`](Self::on_signal). That lasts until the node goes, or the request is [removed](Self::remove_callback).
    ///
    /// ```
    /// use rimlight::{Slider, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let volume = ui.add(ui.root(), Slider::new(0.0, 11.0));
    /// ui.request_signal(volume, Slider::COMMITTED.name());
    /// ui.on_signal(|_, emitted| println!("{}", emitted.name()));
    /// ```
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn request_signal(&mut self, node: impl Into<NodeId>, name: &'static str) -> CallbackId {
        let key = self.live(node);
        let id = self.callbacks.add(Callback::Signal(key, name, share(|_: &mut Ui, _: &dyn Any| {})));
        self.tree.slots[key].ties.edit().listeners.push(id);
        id
    }
}

impl<'a> Deref for Context<'a> {
    type Target = NodeView<'a>;

    fn deref(&self) -> &NodeView<'a> {
        &self.view
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("node", &self.node).finish_non_exhaustive()
    }
}
