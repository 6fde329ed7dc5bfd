//! The arena of nodes: who is whose child, who has which id, and who has changed.

pub(super) mod find;
pub(super) mod handle;
pub(super) mod layout;
pub(super) mod ledger;
pub(super) mod overlays;
pub(super) mod placed;
mod pool;
mod removal;
mod restyle;
pub(super) mod styled;

use std::num::NonZeroU64;
use std::rc::Rc;

use foldhash::HashMap;
use slotmap::SlotMap;

use self::layout::{Layout, Rules};
use self::ledger::Ledger;
use self::placed::Placed;
use self::pool::Pool;
pub(super) use self::removal::Subtree;
use self::styled::{Pose, Styled};
use crate::error::quote;
use crate::geometry::{PixelPoint, Point, Rect};
use crate::paint::Status;
use crate::rare::{Rare, blank};
use crate::render::NodeKey;
use crate::style::{Look, Parts};
use crate::text::TextStyle;
use crate::ui::node::AnyNode;
use crate::ui::{AnimationId, Arrangement, CallbackId, Interaction, Node, Overlay, Skin};
use crate::work::Work;

/// A node with more children than this lets those that are far off screen sleep, and keeps a ledger if it is a column.
const CROWD: usize = 32;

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
    changed: bool,
    /// Whether it has been removed, and is only [back](Tree::bring_back) to hear of that. No pass sees it.
    pub departed: bool,
    /// The revision of the widget that was last measured and painted.
    revision: Option<NonZeroU64>,
    /// Its text style, with what it inherits.
    pub style: Rc<TextStyle>,
    pub skin: Rc<Skin>,
    pub styled: Option<Box<Styled>>,
    handing: restyle::Handing,
    pub status: Status,
    /// How many of its callbacks take its events.
    pub event_listeners: u32,
    pub ties: Rare<Ties>,
    pub layout: Layout,
    pub placed: Placed,
}

/// What joins a node to the rest of the program, which is nothing for most.
#[derive(Default)]
pub(super) struct Ties {
    /// The id under which the tree has it listed.
    listed_as: Option<Box<str>>,
    /// Where the mouse is in it, while it is hovered.
    pub mouse: Option<Point>,
    /// Its callbacks, oldest first.
    pub listeners: Vec<CallbackId>,
    pub animations: Vec<AnimationId>,
    /// The position at which an animation will leave it. On the way it keeps a whole number of pixels from there.
    pub destination: Option<Box<[f64; 4]>>,
}

blank!(Ties);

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
        self.event_listeners > 0
            || self.node().interaction() != Interaction::None
            || self.styled.as_ref().is_some_and(|own| own.senses)
    }

    /// Its look in its states, unless that is just its keys.
    pub fn look(&self) -> Option<&Look> {
        Some(&self.styled.as_ref()?.shown.as_ref()?.look)
    }

    pub fn parts(&self) -> &[Parts] {
        self.styled.as_ref().map_or(&[], |styled| &styled.parts)
    }

    pub fn pose(&self) -> Pose {
        let node = self.node();
        self.look().map_or(Pose { offset: node.offset(), scale: node.scale(), rotation: node.rotation() }, Pose::of)
    }

    pub fn opacity(&self) -> f32 {
        self.look().map_or(self.node().opacity(), |look| look.opacity.unwrap_or(1.0))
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
            shown: $slot.styled.as_ref().and_then(|styled| styled.shown.as_ref()),
            parts: $slot.styled.as_ref().map_or(&[][..], |styled| &styled.parts),
        }
    };
}

pub(super) use view;

/// Where a node is in the order of reading, which still has a meaning once the node has gone.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(smallvec::SmallVec<[(usize, u64); 16]>);

#[derive(Default)]
pub(super) struct Tree {
    pub slots: SlotMap<NodeKey, Box<Slot>>,
    styles: Pool<TextStyle>,
    skins: Pool<Skin>,
    pub rules: Pool<Rules>,
    added: u64,
    ids: HashMap<Box<str>, NodeKey>,
    /// The node that was last lent out mutably, and so the only one whose id may not be listed rightly.
    lent: Option<NodeKey>,
    changed: Vec<NodeKey>,
    /// The top of each subtree that has been brought back.
    brought_back: Vec<NodeKey>,
    /// Whether the look of any node has blended from one state to another.
    pub has_blended: bool,
    pub language: restyle::LanguageWatch,
}

impl Tree {
    pub fn insert(&mut self, parent: Option<NodeKey>, node: Box<dyn AnyNode>) -> NodeKey {
        self.added += 1;
        let departed = parent.filter(|&parent| self.slots[parent].departed);
        let key = self.slots.insert(Box::new(Slot {
            floats: node.node().overlay().is_some(),
            node,
            parent,
            children: Vec::new(),
            depth: parent.map_or(0, |parent| self.slots[parent].depth + 1),
            sequence: self.added,
            changed: false,
            departed: departed.is_some(),
            revision: None,
            style: self.styles.blank(),
            skin: self.skins.blank(),
            styled: None,
            handing: restyle::Handing::default(),
            status: Status::default(),
            event_listeners: 0,
            ties: Rare::default(),
            layout: Layout::new(self.rules.blank()),
            placed: Placed::default(),
        }));
        if let Some(parent) = departed {
            self.slots[key].placed.drawn.edit().space = self.slots[parent].placed.space;
        }
        if let Some(parent) = parent {
            let Slot { children, layout, .. } = &mut *self.slots[parent];
            children.push(key);
            if let Some(ledger) = &mut layout.ledger {
                ledger.insert_last();
            }
            self.mark(parent);
        }
        self.lend(key);
        key
    }

    pub fn is_crowded(&self, key: NodeKey) -> bool {
        let slot = &self.slots[key];
        slot.children.len() > CROWD || slot.layout.ledger.is_some()
    }

    /// Starts one if the node has none. That knows nothing of the children that are asleep, alone or with the node, so they wake.
    pub fn ledger_of(&mut self, key: NodeKey) -> &mut Ledger {
        let mut awake = Vec::new();
        if self.slots[key].layout.ledger.is_none() {
            awake = self.slots[key].children.clone();
            awake.retain(|&child| self.slots[child].placed.has_been_placed());
            for &child in &awake {
                self.slots[child].placed.rouse();
            }
        }
        self.slots[key].layout.ledger.get_or_insert_with(|| Box::new(Ledger { awake, ..Ledger::default() }))
    }

    /// A node's place among the children of its parent.
    pub fn index_in(&self, parent: NodeKey, key: NodeKey) -> usize {
        let sequence = self.slots[key].sequence;
        self.slots[parent].children.partition_point(|&child| self.slots[child].sequence < sequence)
    }

    /// Where its parent's flow puts a node.
    pub fn offset_of(&self, key: NodeKey) -> Point {
        let Slot { parent, layout, departed, .. } = &*self.slots[key];
        let parent = parent.filter(|_| layout.sizing.in_flow && !departed);
        let in_ledger = parent.and_then(|parent| {
            Some(self.slots[parent].layout.ledger.as_ref()?.arranged()?.top_of(self.index_in(parent, key)))
        });
        in_ledger.map_or(layout.offset, |top| Point::new(layout.offset.x, top + layout.sizing.margin.top))
    }

    /// Skips so many sequence numbers, and gives the first.
    #[cfg(feature = "data")]
    pub fn reserve(&mut self, count: u64) -> u64 {
        self.added += count;
        self.added - count + 1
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
        self.changed.iter().copied().filter(|&key| self.slots.get(key).is_some_and(|slot| differs(slot))).collect()
    }

    /// Has a widget painted again, though not measured.
    pub fn repaint(&mut self, key: NodeKey) {
        self.slots[key].placed.outdate();
        self.mark(key);
    }

    /// The changed nodes, by an index that holds while more are marked.
    pub fn nth_changed(&self, index: usize) -> Option<NodeKey> {
        self.changed.get(index).copied()
    }

    pub fn shrink(&mut self) {
        self.changed.shrink_to_fit();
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
        if slot.node().id() != slot.ties.listed_as.as_deref() {
            let id = slot.node().id().map(Box::<str>::from);
            self.unlist(key);
            if let Some(id) = &id
                && self.ids.insert(id.clone(), key).is_some()
            {
                warn!("two nodes have the id {}; it now finds the later one", quote(id));
            }
            self.slots[key].ties.edit().listed_as = id;
        }
    }

    fn unlist(&mut self, key: NodeKey) {
        if let Some(id) = self.slots[key].ties.get_mut().and_then(|ties| ties.listed_as.take())
            && self.ids.get(&id) == Some(&key)
        {
            self.ids.remove(&id);
        }
    }

    pub fn find(&self, id: &str) -> Option<NodeKey> {
        let renamed = self.lent.filter(|&key| self.slots[key].ties.listed_as.as_deref() != Some(id));
        renamed.into_iter().chain(self.ids.get(id).copied()).find(|&key| self.slots[key].node().id() == Some(id))
    }
}
