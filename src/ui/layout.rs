//! Gives nodes their sizes, and the children in a flow their places, redoing as little as it can.
//!
//! A parent learns about a child only by asking it questions, and the child remembers each one with its answer. When a
//! node changes, it answers its remembered questions again. If the answers are the same, nothing above it can differ,
//! and layout climbs no further. Sizes are then handed down, only as far as they change.

use std::collections::BinaryHeap;

use super::tree::Tree;
use super::{Arrangement, Node, flex};
use crate::geometry::{Extent, Insets, Point, Rect, Size};
use crate::paint::{Measurer, Width};
use crate::render::Key;
use crate::text::Fonts;
use crate::viewport::Viewport;

/// All that layout reads of a node, apart from its widget's content.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Sizing {
    pub size: [Extent; 2],
    pub padding: Insets,
    pub grow: f32,
    pub in_flow: bool,
    pub arrangement: Arrangement,
}

impl Sizing {
    fn of(node: &Node) -> Self {
        let arrangement = node.arrangement();
        let in_flow = node.visible() && node.position().is_none() && arrangement != Arrangement::SafeArea;
        Self { size: node.size(), padding: node.padding(), grow: node.grow(), in_flow, arrangement }
    }

    fn is_flex(self) -> bool {
        matches!(self.arrangement, Arrangement::Row(_) | Arrangement::Column(_))
    }
}

/// How large a node would be, padding included, given the sides that are already decided.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Question {
    pub width: Option<f32>,
    pub height: Option<f32>,
    /// What is on offer if the width is not decided.
    pub available: Width,
    pub baseline: bool,
}

impl Question {
    pub fn open(available: Width) -> Self {
        Self { width: None, height: None, available, baseline: false }
    }

    /// What a stack asks a child, whose percentages are of `whole`.
    fn in_stack(child: Sizing, whole: [Option<f32>; 2], available: Width) -> Self {
        let [width, height] = [0, 1].map(|axis| child.size[axis].resolve(whole[axis]));
        let follows_parent = matches!(child.size[0], Extent::Percent(_));
        Self { width, height, ..Self::open(if follows_parent { available } else { Width::Natural }) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Answer {
    pub size: Size,
    pub baseline: Option<f32>,
}

#[derive(Default)]
pub(super) struct Layout {
    pub sizing: Sizing,
    pub size: Size,
    /// Where its parent's flow put it.
    pub offset: Point,
    /// Each with the pass in which it was worked out.
    answers: Vec<(Question, Answer, u64)>,
    /// Whether `answers` holds every question on which the parent's layout rests.
    pub remembers_all: bool,
    pub content_changed: bool,
    needs_answers: bool,
    needs_size: bool,
    needs_arranging: bool,
}

impl Layout {
    /// The answers from earlier passes that a node keeps, since a parent whose size is animated asks new questions
    /// without end. Those of the current pass are all kept: losing them would make deep nesting exponential.
    const MEMORY: usize = 12;

    pub fn content(&self) -> Rect {
        Rect::at(Point::ZERO, self.size).inset(self.sizing.padding)
    }
}

/// The nodes that layout has yet to visit. The lists are kept between frames for their memory.
#[derive(Default)]
pub(super) struct Agenda {
    /// Deepest first.
    climbing: BinaryHeap<(u32, Key)>,
    descending: Vec<Key>,
    pub passes: u64,
}

impl Agenda {
    fn ask_again(&mut self, tree: &mut Tree, key: Key) {
        let slot = &mut tree.slots[key];
        if !std::mem::replace(&mut slot.layout.needs_answers, true) {
            self.climbing.push((slot.depth, key));
        }
    }

    /// Notes that a child in the flow of `parent` has come, gone or changed its size.
    pub fn reflow(&mut self, tree: &mut Tree, parent: Key) {
        self.ask_again(tree, parent);
        let layout = &mut tree.slots[parent].layout;
        if layout.sizing.is_flex() && !std::mem::replace(&mut layout.needs_arranging, true) {
            self.descending.push(parent);
        }
    }
}

pub(super) struct Pass<'a> {
    pub tree: &'a mut Tree,
    pub fonts: &'a mut Fonts,
    pub viewport: Viewport,
    pub number: u64,
    /// The nodes that changed. Those that layout moves or resizes are added.
    pub changed: &'a mut Vec<Key>,
}

impl Pass<'_> {
    pub fn run(&mut self, agenda: &mut Agenda) {
        for index in 0..self.changed.len() {
            let key = self.changed[index];
            let slot = &mut self.tree.slots[key];
            let new = Sizing::of(slot.node());
            let old = std::mem::replace(&mut slot.layout.sizing, new);
            if !std::mem::take(&mut slot.layout.content_changed) && old == new {
                continue;
            }
            if old != new {
                (slot.layout.remembers_all, slot.layout.needs_arranging) = (false, true);
                if let Some(parent) = slot.parent.filter(|_| old.in_flow) {
                    agenda.reflow(self.tree, parent);
                }
            }
            agenda.ask_again(self.tree, key);
        }
        while let Some((_, key)) = agenda.climbing.pop() {
            if self.tree.slots.contains_key(key) && !self.answers_hold(key) {
                let slot = &mut self.tree.slots[key];
                slot.layout.answers.clear();
                (slot.layout.remembers_all, slot.layout.needs_size) = (true, true);
                agenda.descending.push(key);
                if let Some(parent) = slot.parent.filter(|_| slot.layout.sizing.in_flow) {
                    agenda.reflow(self.tree, parent);
                }
            }
        }
        agenda.descending.retain(|&key| self.tree.slots.contains_key(key));
        agenda.descending.sort_unstable_by_key(|&key| self.tree.slots[key].depth);
        for key in agenda.descending.drain(..) {
            if self.tree.slots[key].layout.needs_size {
                self.size_alone(key);
            }
            if self.tree.slots[key].layout.needs_arranging {
                self.arrange(key);
            }
        }
    }

    fn answers_hold(&mut self, key: Key) -> bool {
        let layout = &mut self.tree.slots[key].layout;
        layout.needs_answers = false;
        layout.remembers_all
            && (0..layout.answers.len()).all(|index| {
                let (question, answer, _) = self.tree.slots[key].layout.answers[index];
                self.work_out(key, question) == answer
            })
    }

    pub fn ask(&mut self, key: Key, mut question: Question) -> Answer {
        match question {
            Question { width: Some(width), height: Some(height), baseline: false, .. } => {
                return Answer { size: Size::new(width, height), baseline: None };
            }
            Question { width: Some(_), .. } => question.available = Width::Natural,
            Question { width: None, .. } => {}
        }
        if let Some(&(_, answer, _)) = self.tree.slots[key].layout.answers.iter().find(|(asked, ..)| *asked == question)
        {
            return answer;
        }
        let answer = self.work_out(key, question);
        let layout = &mut self.tree.slots[key].layout;
        if layout.answers.len() >= Layout::MEMORY && layout.answers[0].2 != self.number {
            layout.answers.retain(|&(.., pass)| pass == self.number);
            layout.remembers_all = false;
        }
        layout.answers.push((question, answer, self.number));
        answer
    }

    pub fn work_out(&mut self, key: Key, question: Question) -> Answer {
        let answer = if self.tree.slots[key].layout.sizing.is_flex() {
            flex::measure(self, key, question)
        } else {
            self.measure_stack(key, question)
        };
        let Size { width, height } = answer.size;
        // Children whose width is a percentage get it only now, and may wrap.
        let follows = |&child: &Key| {
            matches!(self.tree.slots[child].layout.sizing, Sizing { in_flow: true, size: [Extent::Percent(_), _], .. })
        };
        if question.width.is_none() && self.tree.slots[key].children.iter().any(follows) {
            return self.work_out(key, Question { width: Some(width), ..question });
        }
        Answer {
            size: Size::new(question.width.unwrap_or(width), question.height.unwrap_or(height)),
            baseline: answer.baseline.filter(|_| question.baseline),
        }
    }

    fn measure_stack(&mut self, key: Key, question: Question) -> Answer {
        let slot = &self.tree.slots[key];
        let padding = slot.layout.sizing.padding;
        let inside = |outer: f32, padding: f32| (outer - padding).max(0.0);
        let width = question.width.map(|width| inside(width, padding.horizontal()));
        let height = question.height.map(|height| inside(height, padding.vertical()));
        let available = match question.width.map_or(question.available, Width::AtMost) {
            Width::AtMost(outer) => Width::AtMost(inside(outer, padding.horizontal())),
            other => other,
        };
        let mut measurer = Measurer { fonts: self.fonts, style: &slot.style, width: available, height };
        let own = slot.node().measure(&mut measurer);
        let (mut size, mut baseline) = (own.size(), own.baseline());
        for index in 0..slot.children.len() {
            let child = self.tree.slots[key].children[index];
            let sizing = self.tree.slots[child].layout.sizing;
            if sizing.in_flow {
                let asked = Question::in_stack(sizing, [width, height], available);
                let answer = self.ask(child, Question { baseline: question.baseline && baseline.is_none(), ..asked });
                size = Size::new(size.width.max(answer.size.width), size.height.max(answer.size.height));
                baseline = baseline.or(answer.baseline);
            }
        }
        Answer {
            size: Size::new(size.width + padding.horizontal(), size.height + padding.vertical()),
            baseline: baseline.map(|baseline| baseline + padding.top),
        }
    }

    /// Sizes a node, unless a row or a column does that.
    fn size_alone(&mut self, key: Key) {
        let slot = &self.tree.slots[key];
        let sizing = slot.layout.sizing;
        let Some(parent) = slot.parent.map(|parent| &self.tree.slots[parent].layout) else {
            return self.assign(key, Rect::at(Point::ZERO, self.viewport.design_size()));
        };
        if sizing.in_flow && parent.sizing.is_flex() {
            return;
        }
        let content = parent.content();
        let size = match sizing.arrangement {
            Arrangement::SafeArea => self.viewport.visible().size(),
            _ => {
                self.ask(key, Question::in_stack(sizing, [content.width, content.height].map(Some), Width::Natural))
                    .size
            }
        };
        self.assign(key, Rect::at(content.origin(), size));
    }

    fn assign(&mut self, key: Key, rect: Rect) {
        let layout = &mut self.tree.slots[key].layout;
        layout.needs_size = false;
        if Rect::at(layout.offset, layout.size) != rect {
            let resized = layout.size != rect.size();
            (layout.offset, layout.size) = (rect.origin(), rect.size());
            self.changed.push(key);
            if resized {
                self.arrange(key);
            }
        }
    }

    fn arrange(&mut self, key: Key) {
        let layout = &mut self.tree.slots[key].layout;
        layout.needs_arranging = false;
        if layout.sizing.is_flex() {
            flex::arrange(self, key).into_iter().for_each(|(child, rect)| self.assign(child, rect));
        }
        (0..self.tree.slots[key].children.len())
            .for_each(|index| self.size_alone(self.tree.slots[key].children[index]));
    }
}
