//! Follows the pictures whose pixels come from other threads, and those that fail.

use std::sync::Arc;

use foldhash::HashSet;

use crate::error::{Error, Result};
use crate::geometry::PixelSize;
use crate::image::Bell;
use crate::render::{Drawing, Gallery, Item, NodeKey};
use crate::ui::{NodeId, Ui};

#[derive(Default)]
pub(in crate::ui) struct Pictures {
    bell: Option<Arc<Bell>>,
    /// The nodes that have a stream on screen, and whether one of those may have a later frame.
    streaming: HashSet<NodeKey>,
    has_news: bool,
}

impl Pictures {
    /// Takes in what a node has on screen, and the pictures that it will have when it is shown.
    pub(super) fn follow(
        &mut self,
        key: NodeKey,
        drawing: &Drawing,
        coming: &[Item],
        gallery: &mut Gallery,
        screen: PixelSize,
    ) {
        let Some(bell) = &self.bell else { return };
        if drawing.items().any(Item::is_video) {
            drawing.items().for_each(|item| item.watch(bell));
            self.streaming.insert(key);
        } else if !self.streaming.is_empty() {
            self.streaming.remove(&key);
        }
        match coming {
            [] => gallery.cease_to_expect(key),
            _ => gallery.expect(key, coming, screen, bell),
        }
    }

    pub(super) fn forget(&mut self, key: NodeKey) {
        self.streaming.remove(&key);
    }

    /// The nodes to place again for their streams.
    pub(super) fn take_outdated(&mut self) -> impl Iterator<Item = NodeKey> {
        let has_news = std::mem::take(&mut self.has_news);
        self.streaming.iter().copied().take_while(move |_| has_news)
    }
}

impl Ui {
    /// Tells that a hidden node is about to be shown, or no longer is. A [live](crate::Target::with_live) screen then decodes the
    /// pictures in it beforehand. [`Pages`](crate::Pages) and [`Tabs`](crate::Tabs) do this for their next page.
    ///
    /// It is for [`Widget::update`](crate::Widget::update), which is called again when a screen becomes live.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn set_upcoming(&mut self, node: impl Into<NodeId>, upcoming: bool) {
        let (key, upcoming) = (self.live(node), upcoming && self.passes.is_live);
        if std::mem::replace(&mut self.tree.slots[key].placed.is_upcoming, upcoming) != upcoming {
            self.tree.mark(key);
        }
    }

    /// Whether the last frame of a [live](crate::Target::with_live) screen lacks a picture that is still being decoded.
    pub fn awaits_pictures(&self) -> bool {
        self.renderer.gallery.is_waiting()
    }

    pub(super) fn bell(&mut self) -> Arc<Bell> {
        if self.passes.pictures.bell.is_none() {
            let remote = self.remote();
            self.passes.pictures.bell = Some(Arc::new(Bell::new(move || remote.wake())));
        }
        self.passes.pictures.bell.clone().expect("it has just been made")
    }

    pub(super) fn take_in_pictures(&mut self) {
        if self.bell().answer() {
            self.passes.pictures.has_news = true;
            self.renderer.collect_pictures();
        }
    }

    /// Has the widgets tell again what is upcoming, which only a live screen takes note of.
    pub(super) fn follow_liveness(&mut self) {
        for key in Vec::from_iter(self.tree.slots.keys()) {
            self.set_upcoming(NodeId(key), false);
            self.passes.outdated.push(key);
        }
        self.tree.mark(self.root);
    }

    /// Has the nodes whose pictures have just failed painted again, so that they can show something else. It adds them to `failed`,
    /// and tells whether there were any.
    pub(super) fn fall_back(&mut self, failed: &mut Vec<(NodeKey, Error)>) -> bool {
        let before = failed.len();
        for lack in self.renderer.gallery.lacking.iter().filter(|lack| lack.is_new) {
            // A node is given two chances, since its fallback may fail too.
            if failed[..before].iter().filter(|(key, _)| *key == lack.node).count() < 2 {
                self.tree.forget(lack.node);
                failed.push((lack.node, lack.error.clone()));
            }
        }
        failed.len() > before
    }

    /// Gives the error of a frame that lacks a picture, or on a live screen reports it.
    pub(super) fn report_pictures(&mut self, failed: Vec<(NodeKey, Error)>) -> Result<()> {
        let lacking = &self.renderer.gallery.lacking;
        for (key, error) in failed {
            match (lacking.iter().any(|lack| lack.node == key), self.passes.is_live) {
                (false, _) => warn!("{error}; its fallback is shown"),
                (true, true) => self.report_later(error, vec![NodeId(key)]),
                (true, false) => {}
            }
        }
        lacking.first().filter(|_| !self.passes.is_live).map_or(Ok(()), |lack| Err(lack.error.clone()))
    }

    /// No callback may run while a frame is being drawn, so this wakes the loop for them.
    pub(super) fn report_later(&self, error: Error, nodes: Vec<NodeId>) {
        // It fails only once the `Ui` has gone.
        _ = self.remote().send(move |ui| ui.report_draw_error(error, nodes));
    }
}
