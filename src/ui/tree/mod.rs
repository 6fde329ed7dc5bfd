//! The arena of nodes: who is whose child, who has which id, and who has changed.

pub(super) mod find;
pub(super) mod handle;
pub(super) mod layout;
pub(super) mod overlays;
pub(super) mod placed;
mod removal;

use foldhash::HashMap;
use slotmap::SlotMap;

use self::layout::Layout;
use self::placed::Placed;
pub(super) use self::removal::Subtree;
use crate::error::quote;
use crate::geometry::{PixelPoint, Point, Rect};
use crate::paint::Status;
use crate::render::NodeKey;
use crate::text::TextStyle;
use crate::theme::Theme;
use crate::ui::node::AnyNode;
use crate::ui::{AnimationId, Arrangement, CallbackId, Interaction, Node, Overlay, Skin};
use crate::work::Work;

/// A node, and all that the passes keep about it.
pub(super) struct Slot {
    pub node: Box<dyn AnyNode>,
    pub parent: Option<NodeKey>,
    /// In the order of their `sequence`.
    pub children: Vec<NodeKey>,
    pub depth: u32,
    /// Whether it is an overlay.
    pub floats: bool,
    /// Counts up as nodes are added.
    pub sequence: u64,
    /// The id under which the tree has it listed.
    listed_as: Option<String>,
    changed: bool,
    /// Whether it has been removed, and is only [back](Tree::bring_back) to hear of that. No pass sees it.
    pub departed: bool,
    /// The revision of the widget that was last measured and painted.
    revision: Option<u64>,
    /// Its text style, with what it inherits.
    pub style: TextStyle,
    pub skin: Skin,
    /// Whether it lies on a control's background, so that its colour is the one that shows there.
    on_color: bool,
    pub status: Status,
    /// Where the mouse is in it, while it is hovered.
    pub mouse: Option<Point>,
    /// Its callbacks, oldest first, and how many of them take its events.
    pub listeners: Vec<CallbackId>,
    pub event_listeners: u32,
    pub animations: Vec<AnimationId>,
    /// The position at which an animation will leave it. On the way it keeps a whole number of pixels from there.
    pub destination: Option<[f64; 4]>,
    pub layout: Layout,
    pub placed: Placed,
}

impl Slot {
    pub fn node(&self) -> &Node {
        self.node.node()
    }

    pub fn pivot(&self) -> Point {
        let ([x, y], size) = (self.node().anchor(), self.layout.size);
        Point::new(x * size.width, y * size.height)
    }

    /// Whether pointers hit it.
    pub fn is_sensitive(&self) -> bool {
        self.event_listeners > 0 || self.node().interaction() != Interaction::None
    }

    /// A point of the screen in the node's units. For a node that is scaled to nothing, that is its corner.
    pub fn local(&self, at: PixelPoint) -> Point {
        let transform = self.placed.space.map(|space| space.placement.transform).filter(|map| map.is_drawable());
        let [x, y] = transform.map_or([0.0; 2], |map| map.inverse().apply([at.x.into(), at.y.into()]));
        Point::new(x as f32, y as f32)
    }

    pub fn is_docked(&self) -> bool {
        self.node().overlay().is_some_and(Overlay::is_docked)
    }

    pub fn scrolled_down(&self) -> f64 {
        self.placed.list.scroll.unwrap_or_default()[1]
    }

    /// Its box, in its own units.
    pub fn whole(&self) -> Rect {
        Rect::at(Point::ZERO, self.layout.size)
    }
}

/// A slot as its widget sees it. Unlike a method, this leaves the widget and its display list free to be borrowed.
macro_rules! view {
    ($slot:ident, $theme:expr) => {
        crate::paint::NodeView {
            theme: $theme,
            style: &$slot.style,
            size: $slot.layout.size,
            content: $slot.layout.content(),
            scroll_size: $slot.layout.scroll_reach(),
            radius: $slot.skin.radius,
            accent: $slot.skin.accent.as_ref(),
            status: $slot.status,
        }
    };
}

pub(super) use view;

/// Where a node is in the order of reading, which still has a meaning once the node has gone.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(smallvec::SmallVec<[(usize, u64); 16]>);

#[derive(Default)]
pub(super) struct Tree {
    pub slots: SlotMap<NodeKey, Slot>,
    added: u64,
    ids: HashMap<String, NodeKey>,
    /// The node that was last lent out mutably, and so the only one whose id may not be listed rightly.
    lent: Option<NodeKey>,
    changed: Vec<NodeKey>,
    /// The top of each subtree that has been brought back.
    brought_back: Vec<NodeKey>,
}

impl Tree {
    pub fn insert(&mut self, parent: Option<NodeKey>, node: Box<dyn AnyNode>) -> NodeKey {
        self.added += 1;
        let departed = parent.filter(|&parent| self.slots[parent].departed);
        let key = self.slots.insert(Slot {
            floats: node.node().overlay().is_some(),
            node,
            parent,
            children: Vec::new(),
            depth: parent.map_or(0, |parent| self.slots[parent].depth + 1),
            sequence: self.added,
            listed_as: None,
            changed: false,
            departed: departed.is_some(),
            revision: None,
            style: TextStyle::default(),
            skin: Skin::new(),
            on_color: false,
            status: Status::default(),
            mouse: None,
            listeners: Vec::new(),
            event_listeners: 0,
            animations: Vec::new(),
            destination: None,
            layout: Layout::default(),
            placed: Placed { space: departed.and_then(|parent| self.slots[parent].placed.space), ..Placed::default() },
        });
        if let Some(parent) = parent {
            self.slots[parent].children.push(key);
            self.mark(parent);
        }
        self.lend(key);
        key
    }

    /// The node, if it is there, and then each of its ancestors.
    pub fn lineage(&self, key: NodeKey) -> impl Iterator<Item = NodeKey> {
        std::iter::successors(self.slots.contains_key(key).then_some(key), |&key| self.slots[key].parent)
    }

    /// Whether `inner` is `outer`, or lies below it.
    pub fn is_within(&self, inner: NodeKey, outer: NodeKey) -> bool {
        self.lineage(inner).any(|above| above == outer)
    }

    /// The lineage along which events bubble, which ends at an overlay.
    pub fn chain(&self, key: NodeKey) -> impl Iterator<Item = NodeKey> {
        let next = |&key: &NodeKey| self.slots[key].parent.filter(|_| !self.slots[key].floats);
        std::iter::successors(self.slots.contains_key(key).then_some(key), next)
    }

    /// Whether the node is there, and in no overlay.
    pub fn is_on_page(&self, key: NodeKey) -> bool {
        self.chain(key).last().is_some_and(|top| !self.slots[top].floats)
    }

    /// A node's children in the order that they are read.
    pub fn in_order(&self, key: NodeKey) -> Vec<NodeKey> {
        let mut children = self.slots[key].children.clone();
        Work::Events.spend(children.len(), 120);
        if self.slots[key].layout.arrangement == Arrangement::Rows {
            children.sort_by_key(|&child| self.slots[child].node().row_index());
        }
        children
    }

    pub fn place_of(&self, key: NodeKey) -> Place {
        let rank = |key: NodeKey| {
            let slot = &self.slots[key];
            let is_row = slot.parent.is_some_and(|parent| self.slots[parent].layout.arrangement == Arrangement::Rows);
            (if is_row { slot.node().row_index() } else { 0 }, slot.sequence)
        };
        let mut place = Place(self.lineage(key).map(rank).collect());
        place.0.reverse();
        place
    }

    /// A subtree in the order that it is read, without the nodes that fail `enter` and all below them.
    pub fn walk(&self, from: NodeKey, enter: impl Fn(NodeKey, &Slot) -> bool) -> impl Iterator<Item = NodeKey> {
        let mut pending = vec![from];
        std::iter::from_fn(move || {
            let key = std::iter::from_fn(|| pending.pop()).find(|&key| enter(key, &self.slots[key]))?;
            pending.extend(self.in_order(key).into_iter().rev());
            Some(key)
        })
    }

    pub fn contains(&self, key: NodeKey) -> bool {
        self.slots.get(key).is_some_and(|slot| !slot.departed)
    }

    /// Whether the node is there, and it and all its ancestors are visible.
    pub fn is_shown(&self, key: NodeKey) -> bool {
        self.contains(key) && self.lineage(key).all(|key| self.slots[key].node().visible())
    }

    /// Whether the node is there, and it and all its ancestors are visible, enabled and not inert.
    pub fn is_active(&self, key: NodeKey) -> bool {
        let is_active = |node: &Node| node.visible() && node.enabled() && !node.inert();
        self.contains(key) && self.lineage(key).all(|key| is_active(self.slots[key].node()))
    }

    /// Gives access to a node, and takes it to have changed.
    pub fn lend(&mut self, key: NodeKey) -> Option<&mut dyn AnyNode> {
        self.list_lent();
        self.lent = (!self.slots.get(key)?.departed).then_some(key);
        self.mark(key);
        Some(&mut *self.slots[key].node)
    }

    /// Drops all that the passes remember of every node, as when the screen or the fonts change.
    pub fn forget_all(&mut self) {
        for key in Vec::from_iter(self.slots.keys()) {
            self.forget(key);
        }
    }

    /// The same for one node.
    pub fn forget(&mut self, key: NodeKey) {
        self.slots[key].revision = None;
        self.slots[key].layout.remembers_all = false;
        self.mark(key);
    }

    /// The changed nodes whose widgets have begun or ceased to give an overlay.
    pub fn refloated(&self) -> Vec<NodeKey> {
        let differs = |slot: &Slot| slot.floats != slot.node().overlay().is_some();
        self.changed.iter().copied().filter(|&key| self.slots.get(key).is_some_and(differs)).collect()
    }

    /// Has a widget painted again, though not measured.
    pub fn repaint(&mut self, key: NodeKey) {
        self.slots[key].placed.recorded = None;
        self.mark(key);
    }

    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    pub fn mark(&mut self, key: NodeKey) {
        let slot = &mut self.slots[key];
        if !slot.departed && !std::mem::replace(&mut slot.changed, true) {
            self.changed.push(key);
            // A program may add and remove nodes for ever without drawing a frame.
            if self.changed.len() > 2 * self.slots.len() + 64 {
                self.changed.retain(|&key| self.slots.contains_key(key));
            }
        }
    }

    fn list_lent(&mut self) {
        let Some(key) = self.lent.take() else { return };
        let slot = &self.slots[key];
        if slot.node().id() != slot.listed_as.as_deref() {
            let id = slot.node().id().map(str::to_owned);
            self.unlist(key);
            if let Some(id) = &id
                && self.ids.insert(id.clone(), key).is_some()
            {
                log::warn!("two nodes have the id {}; it now finds the later one", quote(id));
            }
            self.slots[key].listed_as = id;
        }
    }

    fn unlist(&mut self, key: NodeKey) {
        if let Some(id) = self.slots[key].listed_as.take()
            && self.ids.get(&id) == Some(&key)
        {
            self.ids.remove(&id);
        }
    }

    pub fn find(&self, id: &str) -> Option<NodeKey> {
        let renamed = self.lent.filter(|&key| self.slots[key].listed_as.as_deref() != Some(id));
        renamed.into_iter().chain(self.ids.get(id).copied()).find(|&key| self.slots[key].node().id() == Some(id))
    }

    /// Works out the skins of the changed nodes, and hands down what is inherited. Adds to `out` every node that changed
    /// or inherits a change.
    pub fn take_changed(&mut self, theme: &Theme, out: &mut Vec<NodeKey>) {
        self.list_lent();
        self.changed.retain(|&key| self.slots.contains_key(key));
        self.changed.sort_unstable_by_key(|&key| std::cmp::Reverse(self.slots[key].depth));
        let first = out.len();
        // The shallowest comes first, and what inherits from it follows at once: no node is reached before an ancestor.
        while let Some(key) = self.changed.pop() {
            let slot = &self.slots[key];
            let (node, parent) = (slot.node(), slot.parent.map(|parent| &self.slots[parent]));
            let mut style = match parent {
                None => node.text_style.clone(),
                Some(parent) if slot.floats && node.overlay().is_some_and(|own| own.plain_text) => {
                    node.text_style.inherit(&parent.style.plain())
                }
                Some(parent) => node.text_style.inherit(&parent.style),
            };
            let skin = Skin::of(node, theme, style.used_size());
            let on_color = !slot.floats && parent.is_some_and(|parent| parent.on_color);
            if skin.color.is_some() && node.color().is_none() && (skin.on_background || !on_color) {
                style.set_color(skin.color.clone());
            }
            let on_color =
                if skin.background.is_some() { skin.on_background && skin.color.is_some() } else { on_color };
            let disabled = !node.enabled() || parent.is_some_and(|parent| parent.status.disabled);
            let (restyled, revision) = (
                style != slot.style || (disabled, on_color) != (slot.status.disabled, slot.on_color),
                Some(node.revision),
            );
            let slot = &mut self.slots[key];
            if restyled || revision != slot.revision {
                (slot.revision, slot.placed.recorded, slot.layout.content_changed) = (revision, None, true);
            }
            let old = std::mem::replace(&mut slot.skin, skin);
            if (old.radius, &old.accent) != (slot.skin.radius, &slot.skin.accent) {
                slot.placed.recorded = None;
            }
            if restyled {
                (slot.style, slot.status.disabled, slot.on_color) = (style, disabled, on_color);
                (0..slot.children.len()).for_each(|index| self.mark(self.slots[key].children[index]));
            }
            out.push(key);
        }
        out[first..].iter().for_each(|&key| self.slots[key].changed = false);
    }
}
