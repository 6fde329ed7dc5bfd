//! What layout keeps about each node: its box, and the questions that it has answered.

use std::ops::Deref;

use super::Slot;
use crate::geometry::{Insets, Point, Rect, Size};
use crate::paint::{Text, Width};
use crate::text::Direction;
use crate::ui::Arrangement;
use crate::ui::node::spacing::Spacing;

/// All that layout reads of a node, apart from its widget's content and arrangement.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::ui) struct Sizing {
    spacing: Spacing,
    pub padding: Insets,
    pub in_flow: bool,
    visible: bool,
    positioned: bool,
    pub mirrored: bool,
    /// Whether its text can do with fewer lines than it would like.
    pub gives_way: bool,
}

impl Deref for Sizing {
    type Target = Spacing;

    fn deref(&self) -> &Spacing {
        &self.spacing
    }
}

impl Sizing {
    pub fn of(slot: &Slot, arrangement: &Arrangement) -> Self {
        let (node, mirrored) = (slot.node(), slot.style.direction() == Some(Direction::Rtl));
        let (visible, positioned) = (node.visible(), node.position().is_some());
        let in_flow = visible && !positioned && *arrangement != Arrangement::SafeArea && !slot.floats;
        let gives_way = node.caption().is_some_and(Text::gives_way);
        let padding = node.padding().unwrap_or(slot.skin.padding);
        let padding = Insets { top: padding.top + slot.skin.header, ..padding };
        Self { spacing: node.spacing, padding, in_flow, visible, positioned, mirrored, gives_way }
    }

    /// Whether it differs from `old` in a way that its parent's widget may care about.
    pub fn concerns_parent(&self, old: &Self) -> bool {
        (self.visible, self.positioned) != (old.visible, old.positioned)
    }
}

/// How large a node would be, padding included, given the sides that are already decided.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) struct Question {
    pub width: Option<f32>,
    pub height: Option<f32>,
    /// What is on offer if the width is not decided.
    pub available: Width,
    pub baseline: bool,
    /// Whether it asks how low the node can be, with all in it that scrolls closed up.
    pub lowest: bool,
}

impl Question {
    pub fn open(available: Width) -> Self {
        Self { width: None, height: None, available, baseline: false, lowest: false }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) struct Answer {
    pub size: Size,
    pub baseline: Option<f32>,
}

#[derive(Default)]
pub(in crate::ui) struct Layout {
    /// The last pass in which a change among its children counted as one of its own.
    pub told_in: u64,
    pub sizing: Sizing,
    pub arrangement: Arrangement,
    pub size: Size,
    pub scroll_size: Size,
    /// How much of its height lies under a docked overlay, if it scrolls.
    pub covered: f32,
    /// How many nodes scroll up and down, of itself and those below it.
    pub scrollers: u32,
    /// The scale at which it was fitted to the screen, if it is an overlay.
    pub zoom: [f32; 2],
    /// Where its parent's flow put it.
    pub offset: Point,
    /// Each with the pass in which it was worked out.
    pub answers: Vec<(Question, Answer, u64)>,
    /// Whether `answers` holds every question on which the parent's layout rests.
    pub remembers_all: bool,
    pub content_changed: bool,
    pub needs_answers: bool,
    pub needs_size: bool,
    pub needs_arranging: bool,
}

impl Layout {
    /// The answers from earlier passes that a node keeps, since a parent whose size is animated asks new questions
    /// without end. Those of the current pass are all kept: losing them would make deep nesting exponential.
    const MEMORY: usize = 12;

    pub fn remember(&mut self, question: Question, answer: Answer, pass: u64) {
        if self.answers.len() >= Self::MEMORY && self.answers[0].2 != pass {
            self.answers.retain(|&(.., own)| own == pass);
            self.remembers_all = false;
        }
        self.answers.push((question, answer, pass));
    }

    /// Whether it decides the sizes of the children in its flow together.
    pub fn shares_room(&self) -> bool {
        matches!(
            self.arrangement,
            Arrangement::Row(_) | Arrangement::Column(_) | Arrangement::Grid(_) | Arrangement::Scroll(..)
        )
    }

    /// All that it can scroll through.
    pub fn scroll_reach(&self) -> Size {
        Size::new(self.scroll_size.width, self.scroll_size.height + self.covered)
    }

    pub fn content(&self) -> Rect {
        Rect::at(Point::ZERO, self.size).inset(self.sizing.padding)
    }
}
