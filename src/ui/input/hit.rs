//! Maps between the screen and each node's own units, and finds the node under a point.

use crate::brush::Brush;
use crate::geometry::{PixelPoint, PixelRect, Point, Radius, Rect};
use crate::render::{NodeKey, Probe};
use crate::ui::tree::Slot;
use crate::ui::tree::placed::Drawn;
use crate::ui::{Interaction, NodeId, Ui};

/// Leaves out a node and all below it.
const SKIPPED: Probe = Probe { hit: false, blocks: false, clipped: true };

impl Slot {
    /// The stage knows the rectangles of pixels, which leaves the corners, and the edges of what is turned.
    fn probe(&self, at: PixelPoint) -> Probe {
        if self.node().inert() { SKIPPED } else { self.probe_even_if_inert(at) }
    }

    pub(super) fn probe_even_if_inert(&self, at: PixelPoint) -> Probe {
        let (sensitive, list) = (self.is_sensitive(), &self.placed.list);
        let clips = self.node().clip() || list.clipped;
        if !(sensitive || clips || list.window.is_some() || !list.intercepts.is_empty()) {
            return Probe { hit: false, blocks: false, clipped: false };
        }
        let (point, snapped) = (self.local(at), self.placed.space.is_some_and(|space| space.placement.snapped));
        let inside = |rect: Rect, radius| (snapped || rect.contains(point)) && !is_cut_off(rect, radius, point);
        let within = match self.styled.as_ref().and_then(|styled| styled.resting_place) {
            None => inside(self.whole(), self.skin.radius),
            Some(resting) => {
                let [x, y] = resting.inverse().apply([at.x.into(), at.y.into()]);
                [point, Point::new(x as f32, y as f32)].into_iter().any(|point| self.whole().contains(point))
            }
        };
        let outside_window = list.window.is_some_and(|window| !inside(window, Radius::default()));
        let intercepted = list.intercepts.iter().any(|rect| rect.contains(point));
        Probe { hit: sensitive && within, blocks: false, clipped: clips && !within || outside_window || intercepted }
    }

    /// Whether it is an overlay that leaves this point to any control under it.
    fn gives_way_at(&self, at: PixelPoint) -> bool {
        self.floats
            && self.node().overlay().and_then(|own| own.solid_part).is_some_and(|part| !part.contains(self.local(at)))
    }
}

/// Whether a point lies beyond one of a box's rounded corners.
fn is_cut_off(rect: Rect, radius: Radius, point: Point) -> bool {
    let (left, top, right, bottom) =
        (point.x - rect.x, point.y - rect.y, rect.right() - point.x, rect.bottom() - point.y);
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
    (corners.into_iter().zip(radius.fitted(rect.size())))
        .any(|((x, y), r)| r > 0.0 && x < r && y < r && (r - x) * (r - x) + (r - y) * (r - y) > r * r)
}

impl Ui {
    /// The topmost node that takes pointers at a point of the screen. Plain boxes and labels let pointers through, and
    /// nothing is hit in the bars, outside a clip, under a modal overlay, or where it is hidden or has no opacity.
    pub fn node_at(&mut self, at: PixelPoint) -> Option<NodeId> {
        self.settle();
        self.hit(at).map(NodeId)
    }

    /// The tree must have been placed.
    pub(in crate::ui) fn hit(&mut self, at: PixelPoint) -> Option<NodeKey> {
        let (tree, pixel) = (&self.tree, [at.x, at.y].map(|at| PixelRect::edge(at.floor().into())));
        let mut find = |probe: &dyn Fn(&Slot) -> Probe| {
            let found = self.renderer.stage.hit(self.root, pixel, &|key| probe(&tree.slots[key]));
            found.filter(|&key| self.overlays.lets_pointers_reach(tree, key))
        };
        let top = find(&|slot| slot.probe(at))?;
        if !tree.slots[top].gives_way_at(at) {
            return Some(top);
        }
        let is_other_control = |&under: &NodeKey| {
            tree.slots[under].node().interaction() == Interaction::Button || !tree.is_within(top, under)
        };
        find(&|slot| if slot.gives_way_at(at) { SKIPPED } else { slot.probe(at) })
            .filter(is_other_control)
            .or(Some(top))
    }

    /// Whether a part of a node lies under others that take pointers or have an opaque background, as judged by its corners
    /// and its middle. Its own descendants and docked overlays do not count. For a part that is out of sight, it tells of
    /// the nearest that is not.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn is_obscured(&mut self, node: impl Into<NodeId>, part: Rect) -> bool {
        let own = self.live(node);
        let (slot, space) = self.settled(NodeId(own));
        let shown = slot.placed.shown;
        if shown.is_empty() {
            return false;
        }
        let [left, top, right, bottom] = space.placement.transform.map_bounds(part).map(PixelRect::edge);
        let [left, right] = [left, right].map(|x| x.clamp(shown.left, shown.right - 1));
        let [top, bottom] = [top, bottom].map(|y| y.clamp(shown.top, shown.bottom - 1));
        let middle = [left.midpoint(right), top.midpoint(bottom)];
        [middle, [left, top], [right, top], [left, bottom], [right, bottom]]
            .into_iter()
            .all(|at| self.is_obscured_at(own, at))
    }

    fn is_obscured_at(&mut self, own: NodeKey, [x, y]: [i32; 2]) -> bool {
        let (tree, at) = (&self.tree, PixelPoint::new(x as f32 + 0.5, y as f32 + 0.5));
        let probe = |key: NodeKey| {
            let slot = &tree.slots[key];
            if key == own {
                return Probe { blocks: true, ..SKIPPED };
            }
            if slot.floats && (tree.is_within(key, own) || slot.is_docked() && !tree.is_within(own, key)) {
                return SKIPPED;
            }
            let blocks = slot.skin.background.as_ref().is_some_and(Brush::is_opaque)
                && slot.placed.shown.contains(x, y)
                && slot.whole().contains(slot.local(at))
                && tree.chain(key).all(|key| tree.slots[key].opacity() >= 1.0);
            Probe { blocks, ..slot.probe(at) }
        };
        self.renderer.stage.hit(self.root, [x, y], &probe).is_some_and(|top| !tree.is_within(own, top))
    }

    /// Where a point of a node is on screen, through every rotation and scale.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn node_to_screen(&mut self, node: impl Into<NodeId>, point: Point) -> PixelPoint {
        let [x, y] = self.settled(node).1.placement.transform.map(point);
        PixelPoint::new(x as f32, y as f32)
    }

    /// A point of the screen in a node's units, through every rotation and scale.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn screen_to_node(&mut self, node: impl Into<NodeId>, at: PixelPoint) -> Point {
        self.settled(node).0.local(at)
    }

    /// Where the caret is on screen, if the focus is in something that takes text. A window then turns its input method on.
    pub fn text_cursor(&mut self) -> Option<PixelRect> {
        self.settle();
        let Drawn { space, list, .. } = &*self.tree.slots[self.focus.node()?].placed;
        let [left, top, right, bottom] =
            space.as_ref()?.placement.transform.map_bounds(list.text_cursor?).map(PixelRect::edge);
        Some(PixelRect::from_edges(left, top, right.max(left + 1), bottom))
    }

    /// Where a user would click the node: its centre, or that of the part that shows if it is cut. `None` if none shows.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn click_point(&mut self, node: impl Into<NodeId>) -> Option<PixelPoint> {
        let (slot, space) = self.settled(node);
        let ([x, y], shown) = (space.placement.transform.map(slot.whole().center()), slot.placed.shown);
        let middle = |from: i32, to: i32| (from as f32).midpoint(to as f32);
        match shown.contains(x.floor() as i32, y.floor() as i32) {
            true => Some(PixelPoint::new(x as f32, y as f32)),
            false if shown.is_empty() => None,
            false => Some(PixelPoint::new(middle(shown.left, shown.right), middle(shown.top, shown.bottom))),
        }
    }
}
