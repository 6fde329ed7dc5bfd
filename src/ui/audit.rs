//! What tests need of a tree beyond what a program does.

use super::{NodeId, Ui};
use crate::geometry::PixelRect;
use crate::image::Bitmap;
use crate::paint::Command;

impl Ui {
    /// A picture for which every widget is measured and painted again, as if for the first time.
    pub(crate) fn fresh_snapshot(&mut self) -> crate::Result<Bitmap> {
        self.tree.forget_all();
        self.draw_aside()
    }

    /// The nodes that are not hidden, in the order that they are read.
    pub(crate) fn shown_nodes(&mut self, from: NodeId) -> Vec<NodeId> {
        self.settle();
        self.tree
            .walk(from.0, |_, slot| slot.node().visible())
            .filter(|&key| self.tree.is_shown(key))
            .map(NodeId)
            .collect()
    }

    /// The last node that paints and whose box touches `area`.
    pub(crate) fn painter_of(&mut self, area: PixelRect) -> Option<NodeId> {
        self.shown_nodes(self.root()).into_iter().rfind(|node| {
            let placed = &self.tree.slots[node.0].placed;
            placed.shown.overlaps(area) && !placed.list.commands.is_empty()
        })
    }

    /// Each character that is shown as a box because no font has it, with the first node that shows it.
    pub(crate) fn missing_characters(&mut self) -> Vec<(char, NodeId)> {
        let mut missing = Vec::new();
        for node in self.shown_nodes(self.root()) {
            for command in &self.tree.slots[node.0].placed.list.commands {
                let Command::Text(text) = command else { continue };
                let lines = &text.block.lines;
                let clusters = lines.lines.iter().flat_map(|line| lines.clusters(line));
                for cluster in clusters.filter(|cluster| lines.glyphs(cluster).iter().any(|&(id, _)| id == 0)) {
                    let characters = lines.text[cluster.text.clone()].chars();
                    let lacking = characters.filter(|&character| !lines.type_of(cluster).font.has(character));
                    missing.extend(lacking.take(1).map(|character| (character, node)));
                }
            }
        }
        missing.sort_by_key(|&(character, _)| character);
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
