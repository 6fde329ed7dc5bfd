//! What layout keeps about each node: its box, and the questions that it has answered.

mod sizing;

use std::ops::Deref;
use std::rc::Rc;

pub(in crate::ui) use self::sizing::Sizing;
use super::Slot;
use super::ledger::Ledger;
use crate::geometry::{Length, Point, Rect, Size};
use crate::paint::Width;
use crate::ui::Arrangement;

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

/// All that layout reads of a node, apart from its widget's content.
#[derive(Clone, Default, PartialEq)]
pub(in crate::ui) struct Rules {
    pub sizing: Sizing,
    pub arrangement: Arrangement,
}

/// It derefs to its rules.
pub(in crate::ui) struct Layout {
    /// The last pass in which a change among its children counted as one of its own.
    pub told_in: u32,
    pub rules: Rc<Rules>,
    pub ledger: Option<Box<Ledger>>,
    pub size: Size,
    pub scroll_size: Size,
    /// How much of its height lies under a docked overlay, if it scrolls.
    pub covered: f32,
    /// How many nodes scroll up and down, of itself and those below it.
    pub scrollers: u32,
    /// The scale at which it was fitted to the screen, if it is an overlay.
    pub zoom: [f32; 2],
    /// Where its parent's flow put it. In a column with a ledger, that is as of when it was last placed.
    pub offset: Point,
    /// Each with the pass in which it was worked out.
    pub answers: Vec<(Question, Answer, u32)>,
    /// Whether `answers` holds every question on which the parent's layout rests.
    pub remembers_all: bool,
    pub content_changed: bool,
    pub needs_answers: bool,
    pub needs_size: bool,
    pub needs_arranging: bool,
}

impl Deref for Layout {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.rules
    }
}

impl Layout {
    /// The answers from earlier passes that a node keeps, since a parent whose size is animated asks new questions
    /// without end. Those of the current pass are all kept: losing them would make deep nesting exponential.
    const MEMORY: usize = 12;

    pub fn new(rules: Rc<Rules>) -> Self {
        Self {
            told_in: 0,
            rules,
            ledger: None,
            size: Size::ZERO,
            scroll_size: Size::ZERO,
            covered: 0.0,
            scrollers: 0,
            zoom: [0.0; 2],
            offset: Point::ZERO,
            answers: Vec::new(),
            remembers_all: false,
            content_changed: false,
            needs_answers: false,
            needs_size: false,
            needs_arranging: false,
        }
    }

    pub fn remember(&mut self, question: Question, answer: Answer, pass: u32) {
        if self.answers.len() >= Self::MEMORY && self.answers[0].2 != pass {
            self.answers.retain(|&(.., own)| own == pass);
            self.remembers_all = false;
        }
        // Most nodes are only ever asked one or two questions.
        self.answers.reserve_exact(usize::from(self.answers.len() < 4));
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

impl Slot {
    /// Whether the x of its position and of its anchor run leftwards from the right.
    pub fn is_from_right(&self) -> bool {
        self.node().position_from().is_right(self.layout.sizing.mirrored)
    }

    /// Where its anchor lies in its box, whichever side that is measured from.
    pub fn anchor_point(&self) -> Point {
        let pivot = self.pivot();
        if self.is_from_right() { Point::new(self.layout.size.width - pivot.x, pivot.y) } else { pivot }
    }

    /// Where a position puts its corner, in a parent with this content box.
    pub fn corner_at(&self, [x, y]: [Length; 2], content: Rect) -> Point {
        let at = Point::new(x.resolve(content.width), y.resolve(content.height));
        content.origin() + self.sided(at, content.width) - self.anchor_point()
    }

    /// Turns its position into a point from the left of a parent this wide, or such a point into its position.
    pub fn sided(&self, point: Point, width: f32) -> Point {
        if self.is_from_right() { Point::new(width - point.x, point.y) } else { point }
    }
}
