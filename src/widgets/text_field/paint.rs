//! Draws a field: its box, text, selection and caret.

use std::ops::Range;
use std::time::Duration;

use super::TextField;
use super::view::View;
use crate::widgets::look::{ink, mirrored};
use crate::{Brush, Look, Painter, Point, Rect, Size, Skin, Span, States, Text, Theme, ThemeColor};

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

    pub(super) fn draw(&self, painter: &mut Painter<'_>) {
        let (view, (selected, caret)) = (self.view(painter), self.shown_selection());
        let (em, content) = (painter.font_size(), view.content);
        let thickness = painter.part_size(Self::CARET, Size::new((em / 16.0).max(1.0), 0.0)).width;
        // Lines scroll through the padding as far as the border, which shows that there are more.
        let window = match self.multiline() {
            true => painter.rect().inset([content.y.min(em / 8.0), -thickness]),
            false => Rect { x: content.x, width: content.width, ..painter.rect() }.inset([0.0, -thickness]),
        };
        painter.set_clip(window);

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
            recolored = color.and_then(|color| self.recolored(selected.clone(), color));
        }
        match self.shown.text() {
            "" if !self.placeholder().is_empty() => self.draw_placeholder(painter),
            _ => painter.text(recolored.as_ref().unwrap_or(&self.shown), view.placed(view.frame)),
        }
        draw_scroll_mark(&view, painter);

        if painter.is_focused() {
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
    fn recolored(&self, stretch: Range<usize>, color: &Brush) -> Option<Text> {
        let text = self.shown.spans().is_empty().then(|| self.shown.text())?;
        let (before, after) = (Span::new(text.get(..stretch.start)?), Span::new(text.get(stretch.end..)?));
        Some(self.shown.clone().with_spans([before, Span::new(text.get(stretch)?).with_color(color.clone()), after]))
    }

    fn is_caret_on(&self, painter: &mut Painter<'_>) -> bool {
        painter.progress(self.active_at.saturating_add(REST), Duration::ZERO) == 1.0
            || painter.ticks(self.active_at, BLINK).is_multiple_of(2)
    }

    fn draw_placeholder(&self, painter: &mut Painter<'_>) {
        let (ink, theme, content) = (ink(painter), painter.theme(), painter.content_rect());
        // The theme's muted colour may not show on a background that has changed the text's.
        let color = if ink == theme.color(ThemeColor::Text) { theme.color(ThemeColor::Muted) } else { ink.faded(0.65) };
        let hint = painter.part(Self::PLACEHOLDER, Look::new().with_color(color));
        painter.draw_part_with(&hint, content, |painter, room| painter.text(&self.placeholder, room));
    }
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
