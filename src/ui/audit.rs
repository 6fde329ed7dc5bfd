//! What tests need of a tree beyond what a program does.

use super::{NodeId, Ui};
use crate::geometry::{PixelPoint, PixelRect, Point, Radius, Rect};
use crate::image::Bitmap;
use crate::order::sort_by_number;
use crate::paint::Command;
use crate::render::{PixelFormat, Placement};

impl Ui {
    /// A picture for which every widget is measured and painted again, as if for the first time.
    pub(crate) fn fresh_snapshot(&mut self, format: PixelFormat) -> crate::Result<Bitmap> {
        self.tree.forget_all();
        self.draw_aside(format)
    }

    /// The nodes that are not hidden, in the order that they are read. Each is placed, even if it was asleep.
    pub(crate) fn shown_nodes(&mut self, from: NodeId) -> Vec<NodeId> {
        self.settle();
        let visible = self.tree.walk(from.0, |_, slot| slot.node().visible());
        let shown = Vec::from_iter(visible.filter(|&key| self.tree.is_shown(key)));
        self.wake(shown.iter().copied());
        shown.into_iter().map(NodeId).collect()
    }

    /// The box around each thing on screen, with its node, from the bottom up. The first is the root's, and is the whole screen.
    pub(crate) fn drawn_areas(&self) -> Vec<(NodeId, PixelRect)> {
        let mut areas = vec![(self.root, self.screen_size().rect())];
        self.renderer.stage.list_areas(self.root, &mut areas);
        areas.into_iter().filter(|(_, area)| !area.is_empty()).map(|(key, area)| (NodeId(key), area)).collect()
    }

    /// The last node that paints and whose box touches `area`.
    pub(crate) fn painter_of(&mut self, area: PixelRect) -> Option<NodeId> {
        self.shown_nodes(self.root()).into_iter().rfind(|node| {
            let placed = &self.tree.slots[node.0].placed;
            placed.shown.overlaps(area) && !placed.list.commands.is_empty()
        })
    }

    /// The middle of a line of `wanted`, where the node paints just that text and none of its own clips hides it. With
    /// `in_sight`, nothing else may cut it away either.
    pub(crate) fn painted_text(&self, node: NodeId, wanted: &str, in_sight: bool) -> Option<PixelPoint> {
        let slot = &self.tree.slots[node.0];
        let (list, mut placement) = (&slot.placed.list, slot.placed.space?.placement);
        if !in_sight {
            placement.scissor = PixelRect::EVERYWHERE;
            for rect in (slot.node().clip() || list.clipped).then(|| slot.whole()).into_iter().chain(list.window) {
                placement.clip_to(rect, Radius::default(), 0.0, &mut Default::default());
            }
        }
        list.commands.iter().zip(placement.of_each(&list.commands)).find_map(|(command, placement)| {
            let (Command::Text(text), Placement { transform, scissor, .. }) = (command, placement) else { return None };
            if *text.block.lines.text != *wanted || !transform.is_drawable() {
                return None;
            }
            let inks: Vec<Rect> = match text.tableau() {
                Some(tableau) => tableau
                    .shown()
                    .filter_map(|(own, pose)| Some(Rect::from_edges(pose.map_bounds(own.bounds()?))))
                    .collect(),
                None => text.block.placed_lines().filter_map(|(line, start)| Some(line.ink?.moved(start))).collect(),
            };
            inks.into_iter().find_map(|ink| {
                let ink = ink.moved(text.origin + Point::new(0.0, text.block.baseline));
                let (shown, [x, y]) =
                    (PixelRect::around(transform.map_bounds(ink)).intersection(scissor), transform.map(ink.center()));
                let middle = |from: i32, to: i32| (from as f32).midpoint(to as f32);
                match shown.contains(x.floor() as i32, y.floor() as i32) {
                    true => Some(PixelPoint::new(x as f32, y as f32)),
                    false if shown.is_empty() => None,
                    false => Some(PixelPoint::new(middle(shown.left, shown.right), middle(shown.top, shown.bottom))),
                }
            })
        })
    }

    /// Scrolls what lies around a node until a text that it paints is in view.
    pub(crate) fn reveal_painted_text(&mut self, node: NodeId, wanted: &str) {
        if let Some(at) = self.painted_text(node, wanted, false) {
            let (at, em) = (self.screen_to_node(node, at), self.view(node).font_size());
            self.reveal_part(node.0, Some(Rect::new(at.x, at.y, 0.0, 0.0).inset(-em)));
            self.settle();
        }
    }

    /// Each character that is shown as a box because no font has it, with the first node that shows it.
    pub(crate) fn missing_characters(&mut self) -> Vec<(char, NodeId)> {
        let mut missing = Vec::new();
        for node in self.shown_nodes(self.root()) {
            for command in &self.tree.slots[node.0].placed.list.commands {
                let Command::Text(text) = command else { continue };
                let readings = text.block.lines.readings.iter().map(|reading| &reading.lines);
                for lines in readings.chain([&*text.block.lines]) {
                    let clusters = lines.lines.iter().flat_map(|line| lines.clusters(line));
                    for cluster in clusters.filter(|cluster| lines.glyphs(cluster).iter().any(|&(id, _)| id == 0)) {
                        let characters = lines.text[cluster.text.clone()].chars();
                        let lacking = characters.filter(|&character| !lines.type_of(&cluster).font.has(character));
                        missing.extend(lacking.take(1).map(|character| (character, node)));
                    }
                }
            }
        }
        sort_by_number(&mut missing, |&(character, _)| u32::from(character).into());
        missing.dedup_by_key(|&mut (character, _)| character);
        missing
    }

    /// What is wrong, for each message that has been asked for and that no file has.
    #[cfg(feature = "translations")]
    pub(crate) fn missing_messages(&self) -> impl Iterator<Item = String> {
        self.languages.missing.iter().map(|(id, language)| super::language::describe_missing(id, language))
    }

    /// Takes over the glyphs and the coverage that another tree has cached, which changes no pixel.
    #[cfg(feature = "scene")]
    pub(crate) fn adopt_caches(&mut self, mut other: Ui) {
        std::mem::swap(&mut self.renderer.tiles, &mut other.renderer.tiles);
        self.fonts.adopt(other.fonts);
    }
}
