//! The retained tree, and the passes that bring the screen up to date with it.

pub(crate) mod animation;
#[cfg(feature = "testing")]
mod audit;
mod callbacks;
mod extensions;
#[cfg(feature = "data")]
pub(crate) mod follower;
mod frame;
#[cfg(any(feature = "window", all(feature = "kiosk", target_os = "linux")))]
mod hosting;
mod input;
mod language;
mod layout;
mod node;
mod remote;
mod semantics;
mod settings;
mod signal;
pub(crate) mod styling;
mod time;
mod tree;
mod wall_clock;
mod widget;

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use slotmap::SlotMap;

pub use animation::{Animation, Easing, Pose};
pub use callbacks::CallbackId;
pub use frame::query::{TextGlyph, TextLine};
pub use input::clipboard::Clipboard;
pub use input::event::{Context, Event, PointerEvent};
pub use layout::arrangement::{AlignContent, AlignItems, Arrangement, Axes, Flex, Justify, RowPlace};
pub use layout::overlay::Overlay;
pub use layout::placement::{BoxSizing, GridLines, Margin, PositionFrom};
pub use layout::tracks::{Track, TrackBound, Tracks};
pub(crate) use node::AnyNode;
pub use node::Node;
pub use node::skin::Skin;
pub use remote::{Feed, Remote};
pub use semantics::{Action, InputMode, Role, Semantics, Value};
pub use signal::{Emitted, Signal};
pub use time::animate::AnimationId;
pub use tree::handle::{Handle, NodeId, State, UiIndex};
pub use widget::{Interaction, Widget};

use crate::limits;
use crate::paint::Painter;
use crate::render::{NodeKey, Renderer};
use crate::text::Fonts;
use crate::work::{Meter, Work};

/// A tree of nodes, with its fonts, its app state and all that it needs to draw itself.
///
/// Index it with a [`Handle`] to reach a node, or with a [`State`] to reach a stored value. Any `&mut` access marks a
/// node as changed, and the next frame repaints whatever then looks different. Indexing panics if the node has been
/// removed, as do the methods that say so; [`get`](Self::get) does not.
///
/// It reads no clock and opens no device, so a window, a game and a test all drive the same code.
///
/// It is not `Send`, since your widgets, callbacks and stored values need not be. Nothing of the library's ties it to a thread between
/// calls, or within [`Work::uncounted`], which a binding to another language may rely on.
///
/// ```
/// use rimlight::{Color, Column, Fit, Label, Ui};
///
/// let mut ui = Ui::new();
/// ui.set_design(480.0, 320.0, Fit::ShowAll);
/// let menu = ui.add(ui.root(), Column::new().with_gap(12.0));
/// let total = ui.add(menu, Label::new("0").with_font_size(64.0).with_outline(4.0, Color::RED));
/// ui[total].set_text("42");
/// assert_eq!(ui.snapshot().unwrap().size().width, 480);
/// ```
pub struct Ui {
    tree: tree::Tree,
    root: NodeKey,
    pub(crate) fonts: Fonts,
    settings: settings::Settings,
    pub(crate) styles: styling::Styles,
    pub(crate) renderer: Renderer,
    passes: frame::Passes,
    meter: Rc<Meter>,
    states: SlotMap<tree::handle::StateKey, Box<dyn Any>>,
    callbacks: callbacks::Callbacks,
    inbox: remote::Inbox,
    clock: time::clock::Clock,
    wall_clock: wall_clock::WallClock,
    languages: language::Languages,
    dispatch: input::dispatch::Dispatch,
    pointers: input::pointer::Pointers,
    focus: input::focus::Focus,
    held_keys: input::keys::HeldKeys,
    composition: input::compose::Composition,
    departures: input::departure::Departures,
    rows_in_use: input::in_use::RowsInUse,
    clipboard: input::clipboard::CurrentClipboard,
    animations: time::animate::Animations,
    overlays: tree::overlays::Overlays,
    docking: layout::docking::Docking,
    #[cfg_attr(not(feature = "scene"), expect(dead_code, reason = "only scenes keep such state"))]
    pub(crate) extensions: extensions::Extensions,
    #[cfg(feature = "data")]
    pub(crate) follower: Option<Box<follower::Follower>>,
}

/// The widget of the root.
struct Root;

impl Widget for Root {
    fn paint(&self, _painter: &mut Painter<'_>) {}

    fn kind(&self) -> &'static str {
        "box"
    }
}

impl Ui {
    /// A tree that holds only its root, on a screen of 800x600 with no design.
    pub fn new() -> Self {
        let (mut tree, mut renderer) = (tree::Tree::default(), Renderer::new());
        let root = tree.insert(None, Box::new(Node::new(Root).with_id("root")));
        renderer.stage.insert(root, None);
        Self {
            tree,
            root,
            fonts: Fonts::new(),
            settings: settings::Settings::default(),
            styles: styling::Styles::default(),
            renderer,
            passes: frame::Passes::default(),
            meter: Rc::default(),
            states: SlotMap::default(),
            callbacks: callbacks::Callbacks::default(),
            inbox: remote::Inbox::default(),
            clock: time::clock::Clock::default(),
            wall_clock: wall_clock::WallClock::default(),
            languages: language::Languages::default(),
            dispatch: input::dispatch::Dispatch::default(),
            pointers: input::pointer::Pointers::default(),
            focus: input::focus::Focus::default(),
            held_keys: input::keys::HeldKeys::default(),
            composition: input::compose::Composition::default(),
            departures: input::departure::Departures::default(),
            rows_in_use: input::in_use::RowsInUse::default(),
            clipboard: input::clipboard::CurrentClipboard::default(),
            animations: time::animate::Animations::default(),
            overlays: tree::overlays::Overlays::default(),
            docking: layout::docking::Docking::default(),
            extensions: extensions::Extensions::default(),
            #[cfg(feature = "data")]
            follower: None,
        }
    }

    /// The root: a box of the design size in use, whose id is `root` and whose background is the scene's.
    pub fn root(&self) -> NodeId {
        NodeId(self.root)
    }

    /// Appends a node, or a bare widget, to the children of `parent`. If that would put it more than 128 levels below the
    /// root, it goes beside `parent`, with a warning.
    ///
    /// # Panics
    /// If `parent` has been removed.
    #[track_caller]
    pub fn add<W: Widget>(&mut self, parent: impl Into<NodeId>, node: impl Into<Node<W>>) -> Handle<W> {
        let node = self.add_boxed(parent.into(), Box::new(node.into()));
        self.apply_styles(node, styling::Occasion::default());
        Handle(node.0, PhantomData)
    }

    #[track_caller]
    pub(crate) fn add_boxed(&mut self, parent: NodeId, node: Box<dyn node::AnyNode>) -> NodeId {
        let mut parent = Some(self.live(parent));
        if let Some(slot) = parent.map(|key| &self.tree.slots[key]).filter(|slot| slot.depth >= limits::TREE_DEPTH) {
            warn!("nodes may nest at most {} deep, so one is put beside its parent", limits::TREE_DEPTH);
            parent = slot.parent;
        }
        // This counts only inside a frame or a step, where lists make rows.
        Work::Nodes.spend(1, 12_000);
        Work::Nodes.refuse_if(self.node_count() > limits::NODES * 3 / 2);
        let key = self.tree.insert(parent, node);
        if !self.tree.contains(key) {
            return NodeId(key);
        }
        if self.tree.slots[key].floats {
            self.overlays.add(key);
        }
        NodeId(key)
    }

    /// Removes a node with all below it, and tells whether it did. It does not if the node is already gone, or is the
    /// root.
    ///
    /// A node that is held down still gets its [`Event::Cancel`], before the next input or frame. Its handle works again
    /// for the callbacks of that.
    pub fn remove(&mut self, node: impl Into<NodeId>) -> bool {
        let top = node.into().0;
        let Some(parent) = self.tree.slots.get(top).filter(|slot| !slot.departed).and_then(|slot| slot.parent) else {
            return false;
        };
        let is_owed_an_end = self.end_presses_within(top);
        self.passes.note_removal(&mut self.tree, top, parent);
        let mut subtree = self.tree.remove(top, is_owed_an_end);
        for &(key, ref slot) in &subtree.0 {
            if slot.floats {
                self.overlays.remove(key);
            }
            if slot.floats || key == top {
                self.renderer.stage.remove(key);
            }
            self.passes.forget(key);
            self.renderer.gallery.cease_to_expect(key);
        }
        self.stop_all_of(&mut subtree);
        if is_owed_an_end {
            self.departures.add(subtree);
        } else {
            self.drop_listeners(subtree);
        }
        true
    }

    /// Stops the timers, the animations and the alarms of nodes that have been removed.
    fn stop_all_of(&mut self, subtree: &mut tree::Subtree) {
        for (key, slot) in &mut subtree.0 {
            for id in self.callbacks.bound_to(*key) {
                self.remove_callback(id);
            }
            for id in slot.ties.get_mut().map(|ties| std::mem::take(&mut ties.animations)).unwrap_or_default() {
                self.stop_animation(id);
            }
            self.clock.cancel(time::clock::Alarm::Wake(*key));
        }
    }

    fn drop_listeners(&mut self, subtree: tree::Subtree) {
        #[cfg(feature = "data")]
        if let Some(follower) = &mut self.follower {
            subtree.0.iter().for_each(|&(key, _)| follower.note_removed(key));
        }
        for id in subtree.0.into_iter().flat_map(|(_, slot)| slot.ties.listeners.clone()) {
            self.callbacks.forget(id);
        }
    }

    /// The node or the stored value, unless it has been removed.
    pub fn get<I: UiIndex>(&self, index: I) -> Option<&I::Output> {
        index.get(self)
    }

    /// The node or the stored value to change, unless it has been removed.
    pub fn get_mut<I: UiIndex>(&mut self, index: I) -> Option<&mut I::Output> {
        index.get_mut(self)
    }

    /// A typed handle to the node, if it is still there and its widget is a `W`.
    pub fn downcast<W: Widget>(&self, node: NodeId) -> Option<Handle<W>> {
        Some(Handle(node.0, PhantomData)).filter(|&handle| self.get(handle).is_some())
    }

    /// The node's parent. The root has none.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn parent(&self, node: impl Into<NodeId>) -> Option<NodeId> {
        self.tree.slots[self.live(node)].parent.map(NodeId)
    }

    /// The node's children, in the order that they were added. The copies that a scene's `for` makes are in that of their items.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn children(&self, node: impl Into<NodeId>) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator {
        self.tree.slots[self.live(node)].children.iter().copied().map(NodeId)
    }

    /// What orders a node among its siblings.
    #[cfg(feature = "scene")]
    pub(crate) fn place_of(&self, node: NodeId) -> u64 {
        self.tree.slots[node.0].sequence
    }

    /// The number of nodes, the root included.
    pub fn node_count(&self) -> usize {
        self.tree.slots.len()
    }

    /// Keeps a value for callbacks to share. `ui[state]` reaches it.
    pub fn store<T: 'static>(&mut self, value: T) -> State<T> {
        State(self.states.insert(Box::new(value)), PhantomData)
    }

    /// Takes a stored value back out, unless that has been done before.
    pub fn take<T: 'static>(&mut self, state: State<T>) -> Option<T> {
        self.get(state)?;
        self.states.remove(state.0)?.downcast().ok().map(|value| *value)
    }

    /// Calls `work` with a stored value and the `Ui` at once. Meanwhile the value is not in the `Ui`.
    ///
    /// ```
    /// use rimlight::{Label, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let names = ui.store(vec!["Bern", "Chur"]);
    /// ui.lend(names, |ui, names| names.iter().for_each(|name| _ = ui.add(ui.root(), Label::new(name))));
    /// assert_eq!(ui.node_count(), 3);
    /// ```
    ///
    /// # Panics
    /// If the value has been taken, or is already lent.
    #[track_caller]
    pub fn lend<T: 'static, R>(&mut self, state: State<T>, work: impl FnOnce(&mut Ui, &mut T) -> R) -> R {
        /// Keeps the value's place, and is no `T` that a user can name.
        struct Lent;

        if self.get(state).is_none() {
            tree::handle::gone(state);
        }
        let mut value = std::mem::replace(&mut self.states[state.0], Box::new(Lent));
        let result = work(self, value.downcast_mut().expect("its type has been checked"));
        self.states[state.0] = value;
        result
    }

    #[track_caller]
    pub(crate) fn live(&self, node: impl Into<NodeId>) -> NodeKey {
        let node = node.into();
        if self.tree.slots.contains_key(node.0) { node.0 } else { tree::handle::gone(node) }
    }
}

impl Default for Ui {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Ui {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ui")
            .field("nodes", &self.node_count())
            .field("viewport", &self.viewport())
            .finish_non_exhaustive()
    }
}
