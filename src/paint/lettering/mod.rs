//! What a text can do beyond straight, whole lines: appear and light up bit by bit, move its letters, bend, and stand in columns.
//!
//! All of it comes after shaping. A [`Typeset`] lists what is drawn and where, and a [`LetterState`] tells what has become of each letter.

mod course;
mod letters;
mod states;
mod typeset;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

pub use course::TextPath;
pub use letters::Letters;
pub(crate) use letters::{LetterPose, Motion, Stray};
pub(crate) use states::{LetterState, Lettered, Tableau};
pub(crate) use typeset::{Drawn, Element, Letter, Typeset};

use super::{Painter, Text, TextBlock, TextCommand};
use crate::brush::Brush;
use crate::builders::builders;
use crate::limits;
use crate::text::WritingMode;

/// Karaoke: another fill for the first part of a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Highlight {
    color: Brush,
    ratio: f32,
}

impl Highlight {
    /// Fills the letters with `color` up to `ratio`, from 0 to 1, of the text's advance. That is in reading order, across lines.
    pub fn new(color: impl Into<Brush>, ratio: f32) -> Self {
        Self { color: color.into(), ratio: limits::OPACITY.clamp(ratio) }
    }

    /// The colour or the gradient.
    pub fn color(&self) -> &Brush {
        &self.color
    }

    /// How far it has got, from 0 to 1.
    pub fn ratio(&self) -> f32 {
        self.ratio
    }
}

/// The part of a [`Text`] that few have.
#[derive(Clone)]
pub(super) struct Lettering {
    visible_ratio: f32,
    highlight: Option<Highlight>,
    letters: Option<Letters>,
    path: Option<TextPath>,
    writing_mode: WritingMode,
    /// When its letters were first painted.
    since: Cell<Option<Duration>>,
    typeset: RefCell<Option<(TextBlock, Rc<Typeset>)>>,
    /// A pointer, so that a program with no lettering links none of that.
    pub record: fn(&Self, &Text, &mut TextCommand, &mut Painter<'_>),
}

impl Lettering {
    /// Has an animation of the letters play again for a new text. One that never ends goes on undisturbed.
    pub fn restart(&mut self) {
        if self.letters.as_ref().is_some_and(|letters| letters.length(1).is_some()) {
            self.since.set(None);
        }
    }

    fn typeset(&self, block: &TextBlock) -> Rc<Typeset> {
        let mut known = self.typeset.borrow_mut();
        known.take_if(|(of, typeset)| of != block || typeset.path != self.path);
        known.get_or_insert_with(|| (block.clone(), Rc::new(Typeset::new(block, self.path.clone())))).1.clone()
    }
}

impl Text {
    pub(super) fn lettering_mut(&mut self) -> &mut Lettering {
        self.lettering.get_or_insert_with(|| {
            let (highlight, letters, path, writing_mode, since, typeset) = Default::default();
            let record = Lettering::add_to;
            Box::new(Lettering { visible_ratio: 1.0, highlight, letters, path, writing_mode, since, typeset, record })
        })
    }

    /// The share of its graphemes that are drawn.
    pub fn visible_ratio(&self) -> f32 {
        self.lettering.as_ref().map_or(1.0, |own| own.visible_ratio)
    }

    /// A typewriter: draws only this share of the graphemes, from 0 to 1, in reading order. The layout is that of the whole text,
    /// and a ligature appears with its last grapheme.
    ///
    /// ```
    /// use rimlight::{Label, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let line = ui.add(ui.root(), Label::new("Who goes there?").with_visible_ratio(0.2));
    /// assert_eq!(ui.text_lines(line)[0].glyphs.len(), 3);
    /// ```
    pub fn set_visible_ratio(&mut self, ratio: f32) {
        if limits::OPACITY.clamp(ratio) != self.visible_ratio() {
            self.lettering_mut().visible_ratio = limits::OPACITY.clamp(ratio);
        }
    }

    /// The fill of its first part.
    pub fn highlight(&self) -> Option<&Highlight> {
        self.lettering.as_ref()?.highlight.as_ref()
    }

    /// Karaoke: gives the first part of the text another fill.
    pub fn set_highlight(&mut self, highlight: impl Into<Option<Highlight>>) {
        let highlight = highlight.into();
        if highlight.as_ref() != self.highlight() {
            self.lettering_mut().highlight = highlight;
        }
    }

    /// How its letters move.
    pub fn letters(&self) -> Option<&Letters> {
        self.lettering.as_ref()?.letters.as_ref()
    }

    /// Moves each letter by itself, from now on. Setting a clone of what is playing changes nothing.
    pub fn set_letters(&mut self, letters: impl Into<Option<Letters>>) {
        let letters = letters.into();
        if letters.as_ref() != self.letters() {
            let lettering = self.lettering_mut();
            lettering.letters = letters;
            lettering.since.set(None);
        }
    }

    /// What its baseline follows, unless that is straight.
    pub fn text_path(&self) -> Option<&TextPath> {
        self.lettering.as_ref()?.path.as_ref()
    }

    /// Sets the text along a circle or a path. It then does not wrap, and does not stand in columns.
    pub fn set_text_path(&mut self, path: impl Into<Option<TextPath>>) {
        let path = path.into();
        if path.as_ref() != self.text_path() {
            self.lettering_mut().path = path;
        }
    }

    /// Whether it runs in lines or in columns.
    pub fn writing_mode(&self) -> WritingMode {
        self.lettering.as_ref().map_or(WritingMode::default(), |own| own.writing_mode)
    }

    /// Sets whether it runs in lines or in columns. Columns wrap at the height of the box. [`Align`](crate::Align) then goes along
    /// them, and [`VerticalAlign`](crate::VerticalAlign) across them from the right.
    pub fn set_writing_mode(&mut self, mode: WritingMode) {
        if mode != self.writing_mode() {
            self.lettering_mut().writing_mode = mode;
        }
    }

    builders! { Self:
        with_visible_ratio = set_visible_ratio(ratio: f32);
        with_highlight = set_highlight(highlight: impl Into<Option<Highlight>>);
        with_letters = set_letters(letters: impl Into<Option<Letters>>);
        with_text_path = set_text_path(path: impl Into<Option<TextPath>>);
        with_writing_mode = set_writing_mode(mode: WritingMode);
    }

    pub(crate) fn is_vertical(&self) -> bool {
        self.writing_mode() == WritingMode::VerticalRl && self.text_path().is_none()
    }
}
