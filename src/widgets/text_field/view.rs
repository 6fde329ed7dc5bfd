//! Works out what a field shows, and how far that is scrolled.

use std::ops::{Deref, Range};

use super::TextField;
use super::editor::moved;
use super::host::Usage;
use super::segments::{boundaries, length};
use crate::{
    Align, Caret, Context, Direction, InputMode, Measurer, NodeView, Overflow, Painter, Point, Rect, Span, Text,
    TextLayout, TextStyle, Width,
};

const BULLET: &str = "•";

/// What an input method has not yet committed. It is shown in place of the selection.
#[derive(Clone)]
pub(super) struct Composition {
    pub text: String,
    /// The input method's own caret or selection in it.
    pub cursor: Option<Range<usize>>,
}

/// What painting and events both have, so that they agree on where the text is.
pub(super) trait Typesetter<'a>: Deref<Target = NodeView<'a>> {
    fn measurer(&mut self, width: Width) -> Measurer<'_>;
    fn text_layout(&mut self, text: &Text, rect: Rect) -> TextLayout;
}

macro_rules! typesetter {
    ($($type:ident),*) => {$(
        impl<'a> Typesetter<'a> for $type<'a> {
            fn measurer(&mut self, width: Width) -> Measurer<'_> {
                $type::measurer(self, width)
            }

            fn text_layout(&mut self, text: &Text, rect: Rect) -> TextLayout {
                $type::text_layout(self, text, rect)
            }
        }
    )*};
}

typesetter!(Painter, Context);

/// The shown text as it would lie if it were not scrolled, and how far it is.
pub(super) struct View {
    pub layout: TextLayout,
    /// The box of the whole text.
    pub frame: Rect,
    pub content: Rect,
    /// How far the text is moved left and up.
    pub offset: Point,
    /// The greatest offset.
    pub reach: Point,
}

impl View {
    /// The offset as a field keeps it: from where the text starts, so that its start shows in either direction.
    pub fn scroll(&self) -> Point {
        self.mirrored(self.offset)
    }

    fn mirrored(&self, offset: Point) -> Point {
        let flips = self.layout.is_right_to_left(Caret::default());
        Point::new(if flips { self.reach.x - offset.x } else { offset.x }, offset.y)
    }

    pub fn move_to(&mut self, Point { x, y }: Point) {
        self.offset = Point::new(x.max(0.0).min(self.reach.x), y.max(0.0).min(self.reach.y));
    }

    /// Scrolls just far enough to show part of the layout.
    pub fn show(&mut self, part: Rect) {
        let x = self.offset.x.max(part.right() - self.content.right()).min(part.x - self.content.x);
        let y = self.offset.y.max(part.bottom() - self.content.bottom()).min(part.y - self.content.y);
        self.move_to(Point::new(x, y));
    }

    /// Where part of the layout is in the node.
    pub fn placed(&self, part: Rect) -> Rect {
        part.moved(Point::ZERO - self.offset)
    }
}

impl TextField {
    /// The text, or a bullet for each grapheme of a password.
    pub(super) fn mask(&self, text: &str) -> String {
        if self.password { BULLET.repeat(length(text)) } else { text.to_owned() }
    }

    fn masked_len(&self, text: &str) -> usize {
        if self.password { BULLET.len() * length(text) } else { text.len() }
    }

    /// A place in the text as one in its [mask](Self::mask).
    pub(super) fn masked(&self, caret: Caret) -> Caret {
        moved(caret, self.masked_len(&self.text()[..caret.index()]))
    }

    /// A place in the mask as one in the text.
    pub(super) fn unmasked(&self, caret: Caret) -> Caret {
        let in_password = || boundaries(self.text()).nth(caret.index() / BULLET.len()).unwrap_or(self.text().len());
        if self.password { moved(caret, in_password()) } else { caret }
    }

    /// Brings the shown text up to date.
    pub(super) fn refresh(&mut self) {
        if self.usage == Usage::Label {
            return;
        }
        let Some(composition) = &self.composition else { return self.shown.set_text(self.mask(self.text())) };
        let (text, selected) = (self.text(), self.selection());
        let [before, composed, after] =
            [&text[..selected.start], &composition.text, &text[selected.end..]].map(|part| Span::new(self.mask(part)));
        self.shown.set_spans([before, composed.with_underline(true), after]);
    }

    /// Gives the text and the placeholder their direction and alignment. A number runs from left to right in any script,
    /// but keeps to the side at which its node starts.
    pub(super) fn orient(&mut self) {
        if self.usage == Usage::Label {
            return;
        }
        let is_number = matches!(self.input_mode, InputMode::Number | InputMode::Pin);
        let is_against_node = is_number && self.right_to_left;
        let align = match self.align {
            Align::Start | Align::Justify if is_against_node => Align::Right,
            Align::End if is_against_node => Align::Left,
            align => align,
        };
        // A placeholder may be a number or words.
        let directions = [is_number.then_some(Direction::Ltr), is_against_node.then_some(Direction::Auto)];
        for (text, direction) in [&mut self.shown, &mut self.placeholder].into_iter().zip(directions) {
            let mut style = TextStyle::new();
            style.set_direction(direction);
            text.set_style(style);
            text.set_align(align);
        }
    }

    pub(super) fn end_composition(&mut self) {
        if self.composition.take().is_some() {
            self.refresh();
        }
    }

    /// What is selected in the shown text, and where the caret is in it.
    pub(super) fn shown_selection(&self) -> (Range<usize>, Caret) {
        let [start, end] = [self.selection().start, self.selection().end].map(|at| self.masked_len(&self.text()[..at]));
        let Some(Composition { text, cursor }) = &self.composition else {
            return (start..end, self.masked(self.editor.selection().caret));
        };
        let cursor = cursor.clone().unwrap_or(text.len()..text.len());
        let [from, to] = [cursor.start, cursor.end].map(|at| start + self.masked_len(&text[..at]));
        (from..to, Caret::after(to))
    }

    /// The box in which the text lies.
    pub(super) fn room(&self, node: &NodeView<'_>) -> Rect {
        match self.margins.get() {
            [0.0, 0.0] => node.content_rect(),
            [left, right] => node.content_rect().inset([0.0, right, 0.0, left]),
        }
    }

    /// Only events store a scroll. What follows from a new size or text is worked out afresh from the stored one, so it
    /// does not depend on which frames were drawn.
    pub(super) fn view<'a>(&self, node: &mut impl Typesetter<'a>) -> View {
        let (content, is_label) = (self.room(node), self.usage == Usage::Label);
        // A marquee stands still while it has the focus, and scrolls as one line of a field does.
        let is_marquee = self.shown.overflow() == Overflow::Marquee;
        let width = if self.multiline() && !is_marquee { Width::AtMost(content.width) } else { Width::Natural };
        let size = node.measurer(width).text(&self.shown).size();
        // Rounding alone must not make a field scroll.
        let excess = |needed: f32, room: f32| if needed > room + 0.01 { needed - room } else { 0.0 };
        let (frame, reach) = if is_label {
            let beyond = if is_marquee { excess(size.width, content.width) } else { 0.0 };
            (Rect { width: content.width + beyond, ..content }, Point::new(beyond, 0.0))
        } else if self.multiline() {
            (Rect { height: size.height, ..content }, Point::new(0.0, excess(size.height, content.height)))
        } else {
            let top = content.center().y - size.height / 2.0;
            let frame = Rect::new(content.x, top, size.width.max(content.width), size.height);
            (frame, Point::new(excess(size.width, content.width), 0.0))
        };
        let mut view =
            View { layout: node.text_layout(&self.shown, frame), frame, content, offset: Point::ZERO, reach };
        view.move_to(view.mirrored(self.scroll));
        if self.follows_caret && node.is_focused() {
            view.show(view.layout.caret_rect(self.shown_selection().1));
        }
        view
    }

    /// Stores the scroll that the user sees, for a change to start from.
    pub(super) fn hold_view(&mut self, context: &mut Context<'_>) -> View {
        let view = self.view(context);
        self.scroll = view.scroll();
        view
    }

    /// Scrolls the field and all around it to the caret, and starts its blinking anew.
    pub(super) fn show_caret(&mut self, context: &mut Context<'_>) {
        (self.follows_caret, self.active_at) = (true, context.time());
        let view = self.hold_view(context);
        if context.is_focused() {
            let caret = view.placed(view.layout.caret_rect(self.shown_selection().1));
            context.reveal(caret.inset(-0.625 * context.font_size()));
        }
    }
}
