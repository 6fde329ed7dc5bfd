//! Draws a field: its box, text, selection and caret.

use std::ops::Range;
use std::time::Duration;

use super::TextField;
use super::host::Usage;
use super::view::View;
use crate::limits;
use crate::widgets::look::{ink, mirrored};
use crate::{
    Brush, Caret, Color, Look, NodeView, Overflow, Painter, Point, Rect, Size, Skin, Span, States, Text, Theme,
    ThemeColor, VerticalAlign,
};

/// How long the caret is on, and then off.
const BLINK: Duration = Duration::from_millis(500);
/// How long after the last input the caret stays on, so that a still screen costs nothing.
const REST: Duration = Duration::from_secs(10);

impl TextField {
    pub(super) fn box_skin(&self, theme: &Theme, em: f32) -> Skin {
        use ThemeColor::{Accent, Background, Border, Danger, Muted, Surface, Text};
        let mix = |from, to, part| theme.color(from).mix(theme.color(to), part);
        let edge = match (self.invalid, self.focused, self.hovered) {
            (true, false, true) => mix(Danger, Text, 0.3),
            (true, ..) => theme.color(Danger),
            (false, true, _) => theme.color(Accent),
            (false, false, true) => theme.color(Muted),
            (false, false, false) => mix(Border, Muted, 0.4),
        };
        // The thicker edge tells of a wrong value to those who cannot tell its colour.
        (Skin::new().with_border(if self.invalid { em / 8.0 } else { em / 16.0 }, edge))
            .with_background(if self.read_only { Surface } else { Background })
            .with_color(Text)
            .with_radius(theme.radius() * em / 16.0)
            .with_padding([0.625 * em, 0.75 * em])
    }

    /// Draws all but the box.
    pub(in crate::widgets) fn draw(&self, painter: &mut Painter<'_>) {
        let view = self.view(painter);
        let (em, content) = (painter.font_size(), view.content);
        let thickness = painter.part_size(Self::CARET, Size::new((em / 16.0).max(1.0), 0.0)).width;
        // Lines scroll through the padding as far as the border, which shows that there are more.
        let window = match self.multiline() {
            true => painter.rect().inset([content.y.min(em / 8.0), -thickness]),
            false => Rect { x: content.x, width: content.width, ..painter.rect() }.inset([0.0, -thickness]),
        };
        match self.usage {
            Usage::Alone => {
                painter.set_clip(window);
                self.draw_text(painter, &view, window, thickness);
            }
            Usage::Inner => painter.clipped(window, 0.0, |painter| self.draw_text(painter, &view, window, thickness)),
            Usage::Label => {
                let all_lines = content.inset([-1e5, 0.0]);
                if view.reach.x > 0.0 {
                    painter.set_clip(all_lines);
                }
                self.draw_text(painter, &view, all_lines, thickness);
            }
        }
    }

    /// The box around as much of a field's one line as shows.
    pub(in crate::widgets) fn text_rect(&self, painter: &mut Painter<'_>) -> Rect {
        let view = self.view(painter);
        let start = view.layout.caret_rect(Caret::default());
        let [left, right] = (view.layout.selection_rects(0..self.shown.text().len()).iter())
            .fold([start.x; 2], |[left, right], part| [left.min(part.x), right.max(part.right())]);
        let [x, width] = if view.reach.x > 0.0 { [view.content.x, view.content.width] } else { [left, right - left] };
        Rect { x, width, ..view.frame }
    }

    fn draw_text(&self, painter: &mut Painter<'_>, view: &View, window: Rect, thickness: f32) {
        let ((selected, caret), content) = (self.shown_selection(), view.content);
        let mut recolored = None;
        if painter.is_focused() && !selected.is_empty() {
            let line_at = |y| view.layout.line_range(view.layout.caret_at(Point::new(0.0, y) + view.offset));
            let seen = selected.start.max(line_at(window.y).start)..selected.end.min(line_at(window.bottom()).end + 1);
            let tint = painter.theme().color(ThemeColor::Accent).faded(0.32);
            let selection =
                painter.part(Self::SELECTION, Look::new().with_background(tint).with_color(painter.color()));
            for rect in view.layout.selection_rects(seen) {
                let rect = view.placed(rect);
                painter.draw_part(
                    &selection,
                    Rect { x: rect.x, width: rect.width, ..painter.part_rect(Self::SELECTION, rect) },
                );
            }
            let color = selection.color().filter(|&color| *color != painter.color());
            recolored = color.and_then(|color| self.recolored(selected.clone(), color, painter.look()));
        }
        match self.shown.text() {
            "" if !self.placeholder().is_empty() => self.draw_placeholder(painter, content),
            // A number that is cut off would read as another.
            _ if self.usage == Usage::Inner && view.reach.x > 0.0 && !painter.is_focused() => {
                let fitted = self.shown.clone().with_overflow(Overflow::Shrink).with_max_lines(1);
                let room = Rect { x: content.x, width: content.width, ..view.frame };
                painter.text(&fitted.with_vertical_align(VerticalAlign::Center), room);
            }
            _ => painter.text(recolored.as_ref().unwrap_or(&self.shown), view.placed(view.frame)),
        }
        draw_scroll_mark(view, painter);

        // A label has a caret only for those who select by keys.
        let has_caret = if self.usage == Usage::Label { painter.shows_focus() } else { painter.is_focused() };
        if has_caret {
            let line = view.placed(view.layout.caret_rect(caret));
            // Spaces that lead up to a wrapped word stay on their line even where they do not fit.
            let x = if self.multiline() { line.x.min(content.right()).max(content.x) } else { line.x };
            let bar = Rect { x, width: thickness, ..line };
            if !self.read_only {
                painter.set_text_cursor(bar);
            }
            painter.set_moving_part(bar);
            let is_hidden = self.composition.as_ref().is_some_and(|composition| composition.cursor.is_none());
            if selected.is_empty() && !is_hidden && self.is_caret_on(painter) {
                let caret = painter.part(Self::CARET, Look::new().with_background(ink(painter)));
                painter.draw_part(&caret, painter.part_rect(Self::CARET, bar));
            }
        }
    }

    /// The text with a stretch in another colour. The copy shares its glyphs.
    fn recolored(&self, stretch: Range<usize>, color: &Brush, look: Option<&Look>) -> Option<Text> {
        if self.composition.is_some() || self.shown.spans().len() + 2 > limits::SPANS {
            return None;
        }
        let (plain, mut pieces, mut start) = ([Span::new(self.shown.text())], Vec::new(), 0);
        for span in if self.shown.spans().is_empty() { &plain } else { self.shown.spans() } {
            let length = span.text().len();
            let [from, to] = [stretch.start, stretch.end].map(|at| at.saturating_sub(start).min(length));
            for (part, is_selected) in [(0..from, false), (from..to, true), (to..length, false)] {
                let mut piece = if is_selected { span.clone().with_color(color.clone()) } else { span.clone() };
                piece.set_text(span.text().get(part)?);
                pieces.extend((!piece.text().is_empty()).then_some(piece));
            }
            start += length;
        }
        let mut text = self.shown.clone().with_spans(pieces);
        // A state gives its effects only to the caption itself.
        if let Some(look) = look.filter(|_| self.usage == Usage::Label) {
            text.set_outlines(look.outlines().unwrap_or(self.shown.outlines()).to_vec());
            text.set_shadows(look.shadows().unwrap_or(self.shown.shadows()).to_vec());
        }
        Some(text)
    }

    fn is_caret_on(&self, painter: &mut Painter<'_>) -> bool {
        self.usage == Usage::Label
            || painter.progress(self.active_at.saturating_add(REST), Duration::ZERO) == 1.0
            || painter.ticks(self.active_at, BLINK).is_multiple_of(2)
    }

    fn draw_placeholder(&self, painter: &mut Painter<'_>, content: Rect) {
        let hint = painter.part(Self::PLACEHOLDER, Look::new().with_color(muted(painter)));
        painter.draw_part_with(&hint, content, |painter, room| painter.text(&self.placeholder, room));
    }
}

/// The colour of a hint. The theme's muted one may not show on a background that has changed the text's.
pub(in crate::widgets) fn muted(view: &NodeView<'_>) -> Color {
    let (ink, theme) = (ink(view), view.theme());
    if ink == theme.color(ThemeColor::Text) { theme.color(ThemeColor::Muted) } else { ink.faded(0.65) }
}

/// Shows which part of the lines is in view, if not all are.
fn draw_scroll_mark(view: &View, painter: &mut Painter<'_>) {
    let (em, track) = (painter.font_size(), view.content);
    if view.reach.y > 0.0 {
        let Size { width, height: least } = painter.part_size(TextField::SCROLL_BAR, Size::new(0.25 * em, em));
        let height = (track.height * track.height / view.frame.height).max(least).min(track.height);
        let top = track.y + (track.height - height) * view.offset.y / view.reach.y;
        let mark = Rect::new(painter.rect().right() - 0.5 * em - (width - 0.25 * em), top, width, height);
        let own = Look::new().with_background(ink(painter).faded(0.3)).with_radius(em);
        let states = painter.states().with(States::HOVERED | States::PRESSED, false);
        let bar = painter.nth_part(TextField::SCROLL_BAR, 0, states, own);
        painter.draw_part(&bar, mirrored(painter, mark, painter.rect()));
    }
}
