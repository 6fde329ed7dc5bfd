//! Lays out what scrolls, and brings nodes into view.

use super::Pass;
use super::flow;
use crate::geometry::{Extent, PixelPoint, Rect, Size};
use crate::paint::Width;
use crate::render::NodeKey;
use crate::ui::tree::Slot;
use crate::ui::tree::layout::{Answer, Question};
use crate::ui::{Arrangement, Axes, Event, NodeId, RowPlace, Ui};

impl Pass<'_> {
    pub(in crate::ui) fn measure_scroll(&mut self, key: NodeKey, axes: Axes, question: Question) -> Answer {
        if axes == Axes::Vertical {
            return flow::measure(self, key, Question { height: None, ..question });
        }
        let natural =
            flow::measure(self, key, Question { width: None, height: None, available: Width::Natural, ..question });
        let width = match question.available {
            Width::Natural => natural.size.width,
            Width::Narrowest => self.tree.slots[key].layout.sizing.padding.horizontal(),
            Width::AtMost(offered) => natural.size.width.min(offered),
        };
        Answer { size: Size::new(width, natural.size.height), ..natural }
    }

    /// The box in which a node arranges its children: its own, or more along an axis on which it scrolls.
    pub(in crate::ui) fn scroll_size(&mut self, key: NodeKey) -> Size {
        let layout = &self.tree.slots[key].layout;
        let (mut size, open) = (layout.size, Question::open(Width::Natural));
        let Arrangement::Scroll(_, axes) = layout.arrangement else { return size };
        if axes != Axes::Vertical {
            size.width = size.width.max(flow::measure(self, key, open).size.width);
        }
        if axes != Axes::Horizontal {
            let (question, slot) = (Question { width: Some(size.width), ..open }, &self.tree.slots[key]);
            // In a dialog, what scrolls by itself shrinks to a few lines before the whole does.
            let spare = (slot.floats && slot.layout.scrollers > 1).then(|| 5.0 * slot.style.used_size());
            let lowest = spare.map_or(f32::INFINITY, |spare| self.lowest_content(key, question) + spare);
            size.height = size.height.max(flow::measure(self, key, question).size.height.min(lowest));
        }
        size
    }

    /// How low a node that holds something which scrolls can be made. In CSS each of its ancestors would need a
    /// `min-height` of zero.
    pub(in crate::ui) fn measure_lowest(&mut self, key: NodeKey, question: Question) -> Answer {
        let layout = &self.tree.slots[key].layout;
        let (padding, scrolls) = (layout.sizing.padding.vertical(), layout.arrangement.scrolls_down());
        Answer {
            size: Size::new(0.0, if scrolls { padding } else { self.lowest_content(key, question) }),
            baseline: None,
        }
    }

    fn lowest_content(&mut self, key: NodeKey, question: Question) -> f32 {
        let slot = &self.tree.slots[key];
        let (padding, mut heights) = (slot.layout.sizing.padding, Vec::new());
        let gap = match &slot.layout.arrangement {
            Arrangement::Column(flex) | Arrangement::Scroll(flex, Axes::Vertical | Axes::Both) => Some(flex.gap()),
            Arrangement::Grid(tracks) if tracks.columns().len() <= 1 && tracks.min_column_width().is_none() => {
                Some(tracks.line_gap())
            }
            _ => None,
        };
        for child in slot.children.clone() {
            let sizing = self.tree.slots[child].layout.sizing;
            if sizing.in_flow {
                let room = question.width.map(|width| width - padding.horizontal());
                heights.push(self.least_height(child, room) + sizing.margin.vertical());
            }
        }
        let height = match gap {
            Some(gap) => heights.iter().sum::<f32>() + gap * heights.len().saturating_sub(1) as f32,
            None => heights.into_iter().fold(0.0, f32::max),
        };
        height + padding.vertical()
    }

    /// The least height of a child that has this much room across.
    pub(in crate::ui) fn least_height(&mut self, key: NodeKey, room: Option<f32>) -> f32 {
        let layout = &self.tree.slots[key].layout;
        let (sizing, scrolls) = (layout.sizing, layout.scrollers > 0);
        let width = room.map(|room| (room - sizing.margin.horizontal()).max(0.0));
        let open = Question::open(width.map_or(Width::Natural, Width::AtMost));
        let in_column = |parent: NodeKey| self.tree.slots[parent].layout.arrangement.is_column();
        if sizing.is_flexed() && self.tree.slots[key].parent.is_some_and(in_column) {
            let asked = sizing.asked(1, None);
            let content = match sizing.min_size[1] {
                Extent::Auto if scrolls => self.ask(key, Question { width, lowest: true, ..open }).size.height,
                Extent::Auto => self.ask(key, open).size.height,
                Extent::Units(_) | Extent::Percent(_) => sizing.padding.vertical(),
            };
            let kept = match (sizing.basis, sizing.size[1]) {
                _ if sizing.shrink(1) > 0.0 => None,
                (Extent::Auto, Extent::Auto) => Some(self.ask_sized(key, open, [room, None]).size.height),
                (Extent::Auto, _) => asked,
                (basis, _) => sizing.outer(1, basis, None),
            };
            return sizing.limit(1, content.min(asked.unwrap_or(content)).max(kept.unwrap_or(0.0)), None);
        }
        match sizing.size[1] {
            Extent::Auto | Extent::Percent(_) if scrolls => {
                sizing.limit(1, self.ask(key, Question { width, lowest: true, ..open }).size.height, None)
            }
            _ => self.ask_sized(key, open, [room, None]).size.height,
        }
    }
}

impl Ui {
    /// Scrolls each ancestor that scrolls just far enough to show the node. The keyboard does that for the focus.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn reveal(&mut self, node: impl Into<NodeId>) {
        let key = self.live(node);
        self.reveal_part(key, None);
    }

    /// The same for one of the node's options, which the node itself may have scrolled away.
    #[cfg(any(feature = "testing", feature = "accessibility"))]
    pub(crate) fn reveal_option(&mut self, node: NodeId, index: usize) {
        self.run(move |ui| {
            if let Some(rect) = ui.option_rect(node, index) {
                ui.deliver(node.0, &Event::Reveal(rect));
            }
            let part = ui.get(node).is_some().then(|| ui.option_rect(node, index)).flatten();
            ui.reveal_part(node.0, part);
        });
    }

    /// The same for a part of the node, in its units.
    pub(in crate::ui) fn reveal_part(&mut self, key: NodeKey, part: Option<Rect>) {
        self.run(move |ui| {
            ui.settle();
            ui.wake([key]);
            for above in ui.tree.chain(key).skip(1).collect::<Vec<_>>() {
                let Some((slot, outer)) = ui.tree.slots.get(key).zip(ui.tree.slots.get(above)) else { return };
                let Some(space) = slot.placed.space.filter(|_| outer.placed.list.scroll.is_some()) else { continue };
                let [left, top, right, bottom] = space.placement.transform.map_bounds(part.unwrap_or(slot.whole()));
                let [a, b] =
                    [(left, top), (right, bottom)].map(|(x, y)| outer.local(PixelPoint::new(x as f32, y as f32)));
                let (rect, from) = (Rect::at(a, Size::ZERO).union(Rect::at(b, Size::ZERO)), outer.scrolled_down());
                let is_header = |own: &Slot| own.parent == Some(above) && own.node().row_place() == RowPlace::Header;
                let rect = match ui.tree.chain(key).any(|own| is_header(&ui.tree.slots[own])) {
                    // No scrolling down would move it.
                    true => Rect { y: outer.layout.content().center().y, height: 0.0, ..rect },
                    false => Rect { height: rect.height + outer.layout.covered, ..rect },
                };
                ui.deliver(above, &Event::Reveal(rect));
                ui.settle();
                ui.wake([key]);
                ui.docking.note_detour(&ui.tree, key, above, from);
            }
        });
    }
}
