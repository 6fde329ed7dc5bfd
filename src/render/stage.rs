//! What each node has on screen. Comparing a node's new drawing with its old one is the only source of damage.

use std::ops::Range;

use slotmap::{Key, SecondaryMap};

use super::composite::Plan;
use super::damage::Damage;
use super::index::{Index, Leaves};
use super::shape::Shape;
use super::{Backing, Clip, Item, letters};
use crate::geometry::PixelRect;
use crate::work::{self, Pass, Work};

slotmap::new_key_type! {
    /// Names a node, here and in the tree.
    pub(crate) struct NodeKey;
}

/// One node's part of the picture.
#[derive(Default)]
pub(crate) struct Drawing {
    /// The background and the border, which the clip leaves alone.
    pub background: Vec<Item>,
    pub content: Vec<Item>,
    /// What lies over the children.
    pub foreground: Vec<Item>,
    pub group: Group,
    /// It changes only where the background's items do.
    pub backing: Backing,
    /// The pixels in which the node may take a pointer.
    pub sensitive: PixelRect,
}

impl Drawing {
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.background.iter().chain(&self.content).chain(&self.foreground)
    }

    /// Cuts its items to `scissor`, and tells whether they can [slide](Stage::slide), which they can only if nothing is lost.
    pub fn cut_to(&mut self, scissor: PixelRect) -> bool {
        let mut can_slide = true;
        for items in [&mut self.background, &mut self.content, &mut self.foreground] {
            items.retain_mut(|item| {
                can_slide &= scissor.covers(item.bounds) && item.can_slide();
                item.bounds = item.bounds.intersection(scissor);
                !item.bounds.is_empty()
            });
        }
        can_slide
    }
}

/// What a node does to its whole subtree.
#[derive(Default, PartialEq)]
pub(crate) struct Group {
    /// Siblings are drawn in the order of their z, then of their place in the tree.
    pub order: (i32, u64),
    pub opacity: u8,
    pub clip: Clip,
    /// Whether it cross-fades those of its children that have a share.
    pub cross_fades: bool,
    /// How much it counts in its parent's cross-fade, out of 255. One with no part in that has 0.
    pub share: u8,
}

/// What a node's exact shape makes of a point.
pub(crate) struct Probe {
    pub hit: bool,
    /// Whether it is found there even if it is not sensitive.
    pub blocks: bool,
    /// Whether its children are hidden there, or kept from pointers.
    pub clipped: bool,
}

#[derive(Default)]
struct Layer {
    drawing: Drawing,
    /// The parent, and this layer's slot among its children.
    parent: Option<(NodeKey, usize)>,
    children: Index<NodeKey>,
    own_bounds: PixelRect,
}

impl Layer {
    fn bounds(&self) -> PixelRect {
        self.own_bounds.union(self.children.bounds())
    }

    /// The box around all that its clip applies to.
    fn clipped_bounds(&self) -> PixelRect {
        let own = self.drawing.content.iter().chain(&self.drawing.foreground);
        own.fold(self.children.bounds(), |all, item| all.union(item.bounds))
    }

    fn items(&self) -> impl Iterator<Item = &Item> {
        self.drawing.items()
    }
}

#[derive(Default)]
pub(crate) struct Stage {
    layers: SecondaryMap<NodeKey, Box<Layer>>,
    root: Option<NodeKey>,
    pub(super) damage: Damage,
    /// The children to visit, for each layer that `gather` is inside.
    pending: Vec<((i32, u64), NodeKey)>,
    leaves: Leaves<NodeKey>,
    /// Shapes that have been removed or have given way to others, each with the part of it that could be seen.
    pub(super) replaced: Vec<(Shape, PixelRect)>,
}

impl Stage {
    /// Adds a layer that draws nothing, unless the node has one. A node has none until it is placed, and none while it sleeps.
    pub fn insert(&mut self, key: NodeKey, parent: Option<NodeKey>) {
        if !self.layers.contains_key(key) {
            let parent = parent.map(|parent| (parent, self.layers[parent].children.push(key)));
            self.root.get_or_insert(key);
            self.layers.insert(key, Box::new(Layer { parent, ..Layer::default() }));
        }
    }

    /// Moves a layer, with all below it, to another parent.
    pub fn reparent(&mut self, key: NodeKey, parent: NodeKey) {
        if !self.layers.contains_key(key) {
            return;
        }
        add_subtree(&self.layers, key, &mut self.damage);
        self.detach(key);
        self.layers[key].parent = Some((parent, self.layers[parent].children.push(key)));
        self.refit(key);
    }

    fn detach(&mut self, key: NodeKey) {
        if self.layers[key].drawing.group.share > 0 {
            self.damage_cross_fade(key);
        }
        if let Some((parent, slot)) = self.layers[key].parent {
            if let Some(moved) = self.layers[parent].children.swap_remove(slot) {
                self.layers[moved].parent = Some((parent, slot));
            }
            self.refit(parent);
        }
    }

    /// Damages the siblings that are mixed with a layer, since their weights follow from its share and its order.
    fn damage_cross_fade(&mut self, key: NodeKey) {
        let Some((parent, _)) = self.layers[key].parent else { return };
        let siblings = self.layers[parent].children.keys();
        for &other in siblings.iter().take_while(|_| Work::Layout.spend(1, 10)) {
            if other != key && self.layers[other].drawing.group.share > 0 {
                add_subtree(&self.layers, other, &mut self.damage);
            }
        }
    }

    /// Removes a layer and all below it.
    pub fn remove(&mut self, key: NodeKey) {
        if !self.layers.contains_key(key) {
            return;
        }
        self.detach(key);
        let mut doomed = vec![key];
        while let Some(layer) = doomed.pop().and_then(|key| self.layers.remove(key)) {
            layer.items().for_each(|item| self.damage.add(item.bounds));
            self.replaced.extend(layer.items().filter_map(Item::shown_shape));
            doomed.extend(layer.children.keys());
        }
    }

    /// Gives a layer a new drawing, and takes the items out of `new`. Each keeps its memory, so that neither allocates again.
    pub fn replace(&mut self, key: NodeKey, new: &mut Drawing) {
        if self.layers[key].drawing.group != new.group {
            add_subtree(&self.layers, key, &mut self.damage);
            if self.layers[key].drawing.group.share > 0 || new.group.share > 0 {
                self.damage_cross_fade(key);
            }
        }
        let (layer, damage, replaced) = (&mut self.layers[key], &mut self.damage, &mut self.replaced);
        let own = &mut layer.drawing;
        replace_items(&mut own.background, &mut new.background, damage, replaced);
        replace_items(&mut own.content, &mut new.content, damage, replaced);
        replace_items(&mut own.foreground, &mut new.foreground, damage, replaced);
        own.group.clip.0.clear();
        own.group.clip.0.append(&mut new.group.clip.0);
        (own.group.order, own.group.opacity, own.sensitive) = (new.group.order, new.group.opacity, new.sensitive);
        (own.group.cross_fades, own.group.share) = (new.group.cross_fades, new.group.share);
        own.backing.0.clear();
        own.backing.0.append(&mut new.backing.0);
        let bounds = layer.items().fold(layer.drawing.sensitive, |all, item| all.union(item.bounds));
        if std::mem::replace(&mut layer.own_bounds, bounds) != bounds {
            self.refit(key);
        }
    }

    /// Moves a layer's own drawing by whole pixels, which is far quicker than lowering it again. It declines if that would
    /// leave `scissor`, or if the layer does not have this opacity and share.
    pub fn slide(&mut self, key: NodeKey, by: [i32; 2], scissor: PixelRect, (opacity, share): (u8, u8)) -> bool {
        let Layer { drawing, own_bounds, .. } = &mut *self.layers[key];
        let moved = |rect: PixelRect| if rect.is_empty() { rect } else { rect.moved(by) };
        let is_inside = own_bounds.is_empty() || scissor.covers(own_bounds.moved(by));
        if !is_inside || (drawing.group.opacity, drawing.group.share) != (opacity, share) {
            return false;
        }
        if by != [0; 2] && !own_bounds.is_empty() {
            for item in drawing.background.iter_mut().chain(&mut drawing.content).chain(&mut drawing.foreground) {
                let (old, new) = (item.bounds, item.bounds.moved(by));
                match item.positioned() {
                    None if !item.is_clip() => add_edges(old, new, &mut self.damage),
                    _ if by.contains(&0) && old.overlaps(new) => self.damage.add(old.union(new)),
                    _ => [old, new].into_iter().for_each(|rect| self.damage.add(rect)),
                }
                item.slide(by);
            }
            (drawing.sensitive, *own_bounds) = (moved(drawing.sensitive), moved(*own_bounds));
            self.refit(key);
        }
        true
    }

    /// Passes a change in a layer's bounds up, as far as it has any effect.
    fn refit(&mut self, mut key: NodeKey) {
        while let Some((parent, slot)) = self.layers[key].parent {
            let (bounds, above) = (self.layers[key].bounds(), &mut self.layers[parent]);
            let before = above.bounds();
            above.children.set(slot, bounds);
            if above.bounds() == before {
                return;
            }
            key = parent;
        }
    }

    /// Whether a layer or any below it draws or takes pointers anywhere on screen.
    pub fn shows(&self, key: NodeKey) -> bool {
        self.layers.get(key).is_some_and(|layer| !layer.bounds().is_empty())
    }

    /// Adds the box of each item of a layer and of those below it, from the bottom up.
    #[cfg(feature = "testing")]
    pub fn list_areas(&self, key: NodeKey, areas: &mut Vec<(NodeKey, PixelRect)>) {
        let (layer, order) = (&self.layers[key], |child: &NodeKey| self.layers[*child].drawing.group.order);
        let mut children = layer.children.keys().to_vec();
        children.sort_unstable_by_key(order);
        let (behind, in_front) = children.split_at(children.partition_point(|child| order(child).0 < 0));
        let Drawing { background, content, foreground, .. } = &layer.drawing;
        for (items, children) in [(background, behind), (content, in_front), (foreground, &[])] {
            areas.extend(items.iter().filter(|item| !item.is_clip()).map(|item| (key, item.inked())));
            children.iter().for_each(|&child| self.list_areas(child, areas));
        }
    }

    pub(super) fn add_all_to(&self, damage: &mut Damage) {
        if let Some(root) = self.root {
            add_subtree(&self.layers, root, damage);
        }
    }

    /// Hands `plan` all that touches its region, from the bottom up.
    pub(super) fn gather(&mut self, plan: &mut Plan<'_>) {
        if let Some(root) = self.root {
            self.gather_layer(root, plan);
        }
    }

    /// Lists in `pending`, from the bottom up, the children whose bounds pass `touches`. Returns where those in front
    /// of the layer start.
    fn list_children(&mut self, key: NodeKey, touches: impl Fn(PixelRect) -> bool) -> usize {
        if self.layers[key].children.tidy(&mut self.leaves) {
            for slot in 0..self.layers[key].children.keys().len() {
                let child = self.layers[key].children.keys()[slot];
                self.layers[child].parent = Some((key, slot));
            }
        }
        let Self { layers, pending, .. } = self;
        let (layer, start) = (&layers[key], pending.len());
        let mut visit = |child| pending.push((layers[child].drawing.group.order, child));
        layer.children.query(&touches, &mut visit);
        pending[start..].sort_unstable();
        start + pending[start..].partition_point(|&((z, _), _)| z < 0)
    }

    /// The topmost layer, from `key` down, that is sensitive at a pixel and that `probe` finds to be hit there.
    pub fn hit(&mut self, key: NodeKey, [x, y]: [i32; 2], probe: &impl Fn(NodeKey) -> Probe) -> Option<NodeKey> {
        let (start, Probe { hit, blocks, clipped }) = (self.pending.len(), probe(key));
        let in_front = if clipped { start } else { self.list_children(key, |bounds| bounds.contains(x, y)) };
        let (own, end) = (blocks || hit && self.layers[key].drawing.sensitive.contains(x, y), self.pending.len());
        let mut among =
            |children: Range<usize>| children.rev().find_map(|i| self.hit(self.pending[i].1, [x, y], probe));
        let found = among(in_front..end).or(own.then_some(key)).or_else(|| among(start..in_front));
        self.pending.truncate(start);
        found
    }

    fn gather_layer(&mut self, key: NodeKey, plan: &mut Plan<'_>) {
        let (layer, _billing) = (&self.layers[key], work::bill(key.data(), Pass::Drawing));
        let Drawing { background, content, foreground, group, .. } = &layer.drawing;
        if layer.children.keys().is_empty() && group.opacity == 255 && group.clip.0.is_empty() {
            return [background, content, foreground].into_iter().for_each(|items| plan.draw(key, items));
        }
        let faded = plan.begin_fade(layer.bounds(), group.opacity);
        match group.cross_fades {
            true => self.gather_cross_fade(key, plan),
            false => self.gather_contents(key, None, plan),
        }
        plan.end(faded);
    }

    /// Draws a layer once for each child that has a share, and mixes the pictures. All that lies under, between or over those
    /// children is then as right as it is with one of them.
    fn gather_cross_fade(&mut self, key: NodeKey, plan: &mut Plan<'_>) {
        let Self { layers, pending, .. } = self;
        let (start, bounds) = (pending.len(), layers[key].bounds());
        // Those that lie outside the damage count too, or a pixel would depend on what is repainted with it.
        let children = layers[key].children.keys().iter().take_while(|_| Work::Layout.spend(1, 10));
        let mixed = children.filter(|&&child| layers[child].drawing.group.share > 0);
        pending.extend(mixed.map(|&child| (layers[child].drawing.group.order, child)));
        pending[start..].sort_unstable();
        let (end, mut total) = (pending.len(), 0);
        if start == end {
            return self.gather_contents(key, None, plan);
        }
        plan.begin_mix(bounds, end - start);
        for index in start..end {
            let child = self.pending[index].1;
            let share = u32::from(self.layers[child].drawing.group.share);
            total += share;
            let mixed = (index > start).then(|| plan.mix_in(bounds, ((255 * share + total / 2) / total) as u8));
            self.gather_contents(key, Some(child), plan);
            if let Some(mixed) = mixed {
                plan.end(mixed);
            }
        }
        self.pending.truncate(start);
    }

    /// Of the children that have a share, only `chosen` is drawn.
    fn gather_contents(&mut self, key: NodeKey, chosen: Option<NodeKey>, plan: &mut Plan<'_>) {
        let start = self.pending.len();
        let in_front = self.list_children(key, |bounds| plan.touches(bounds));
        let (layer, end) = (&self.layers[key], self.pending.len());
        let cuts = plan.find_cuts(&layer.drawing.group.clip, &layer.drawing.backing, || layer.clipped_bounds());
        if start < in_front {
            let clipped = plan.begin_clip_behind(&cuts);
            self.gather_children(start..in_front, chosen, plan);
            plan.end(clipped);
        }
        let drawing = &self.layers[key].drawing;
        plan.draw(key, &drawing.background);
        plan.begin_clip(&cuts);
        plan.draw(key, &drawing.content);
        self.gather_children(in_front..end, chosen, plan);
        plan.draw(key, &self.layers[key].drawing.foreground);
        plan.end_clip(cuts);
        self.pending.truncate(start);
    }

    fn gather_children(&mut self, listed: Range<usize>, chosen: Option<NodeKey>, plan: &mut Plan<'_>) {
        for index in listed {
            let child = self.pending[index].1;
            if chosen.is_none_or(|chosen| chosen == child || self.layers[child].drawing.group.share == 0) {
                self.gather_layer(child, plan);
            }
        }
    }
}

fn add_subtree(layers: &SecondaryMap<NodeKey, Box<Layer>>, key: NodeKey, damage: &mut Damage) {
    let layer = &layers[key];
    layer.items().for_each(|item| damage.add(item.bounds));
    layer.children.query(&|bounds| !bounds.is_empty(), &mut |child| add_subtree(layers, child, damage));
}

fn replace_items(
    own: &mut Vec<Item>,
    new: &mut Vec<Item>,
    damage: &mut Damage,
    replaced: &mut Vec<(Shape, PixelRect)>,
) {
    let same_end = own.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let (old_count, new_count) = (own.len() - same_end, new.len() - same_end);
    if old_count + new_count > 0 {
        add_differences(&own[..old_count], &new[..new_count], damage, replaced);
        for (old, new) in own[old_count..].iter().zip(&new[new_count..]) {
            if let (Some(old), Some(new)) = (old.positioned(), new.positioned()) {
                new.only_tile.take_from(&old.only_tile, true);
            }
        }
        // Most nodes keep one item for good.
        own.reserve_exact(if own.capacity() == 0 { new.len() } else { 0 });
        own.clear();
        own.append(new);
    }
    new.clear();
}

/// Damages every item, wherever it lacks the same ink in the same place of the other list. Any other pixel then has
/// the same ink over it, in the same order, as before.
fn add_differences(old: &[Item], new: &[Item], damage: &mut Damage, replaced: &mut Vec<(Shape, PixelRect)>) {
    for pair in (0..old.len().max(new.len())).map(|index| [old.get(index), new.get(index)]) {
        match pair {
            [Some(old), Some(new)] if old.ink == new.ink => add_edges(old.bounds, new.bounds, damage),
            [Some(old), Some(new)] if letters::add_changes(old, new, damage) => {}
            _ => pair.into_iter().flatten().for_each(|item| damage.add(item.bounds)),
        }
        if let [Some(item), Some(next)] = pair
            && let (Some(old), Some(new)) = (item.positioned(), next.positioned())
        {
            let is_same = old.shape == new.shape;
            new.only_tile.take_from(&old.only_tile, is_same);
            replaced.extend((!is_same).then(|| item.shown_shape()).flatten());
        }
    }
}

/// A box that has moved or been cut differs only at its edges, which makes scrolling cheaper than a copy.
fn add_edges(old: PixelRect, new: PixelRect, damage: &mut Damage) {
    if !old.overlaps(new) {
        return [old, new].into_iter().for_each(|rect| damage.add(rect));
    }
    let edges = [old.without(new), new.without(old)];
    edges.as_flattened().iter().filter(|edge| !edge.is_empty()).for_each(|&edge| damage.add(edge));
}
