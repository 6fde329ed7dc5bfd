//! Decides what becomes of text that does not fit: which lines are kept, and at what size.

use super::Shaped;
use super::wrap::Broken;
use crate::work::Work;

/// What a label does with text that does not fit its box, or its `max_lines`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overflow {
    /// Draws it outside the box.
    #[default]
    Visible,
    /// Cuts it at the edge of the node, as the node's own `clip` does.
    Clip,
    /// Drops it, and ends the last line with an ellipsis. No grapheme is cut in two.
    Ellipsis,
    /// Makes all of the text smaller until it fits with no word cut. At `min_font_size`, it turns to an ellipsis.
    Shrink,
    /// Never wraps it, and scrolls it through the box without end.
    Marquee,
}

/// What text is laid out in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Room {
    pub width: f32,
    /// It matters only if the text gives way.
    pub height: Option<f32>,
    pub max_lines: Option<usize>,
    /// Whether the text ends in an ellipsis rather than overflow.
    pub gives_way: bool,
    /// The font size that the text may shrink to first.
    pub least_size: Option<f32>,
    pub justify: bool,
}

impl Room {
    /// Whether every line is kept, at its full size.
    pub(super) fn keeps_all(&self) -> bool {
        !self.gives_way && self.max_lines.is_none()
    }
}

/// A box that was sized to its text comes back from layout a rounding error smaller, and must still hold it.
pub(super) fn with_slack(length: f32) -> f64 {
    f64::from(length) * (1.0 + 1e-6) + 0.002
}

impl Shaped {
    /// Whether the text is the same in `room` as with no bounds at all.
    pub fn is_free_in(&self, room: &Room) -> bool {
        self.natural_width <= with_slack(room.width) && room.keeps_all()
    }

    /// The lines to draw, and the scale to draw them at.
    pub(super) fn fit(&self, room: &Room) -> (Vec<Broken<'_>>, f32) {
        let scale = room.least_size.map_or(1.0, |least| self.largest_scale(room, least));
        let (mut lines, _, complete) = self.lines_in(room, scale);
        if let Some(last) = lines.last_mut().filter(|_| room.gives_way && !complete) {
            *last = self.elide(last, with_slack(room.width / scale));
        }
        (lines, scale)
    }

    /// The lines that are kept at `scale`, which are at least one; whether they fit; and whether they are all there is.
    fn lines_in(&self, room: &Room, scale: f32) -> (Vec<Broken<'_>>, bool, bool) {
        let width = with_slack(room.width / scale);
        let height = room.height.filter(|_| room.gives_way).map_or(f64::INFINITY, |height| with_slack(height / scale));
        // Text that gives way, and is told no other limit, keeps to the lines that it was written in.
        let written = (room.gives_way && room.height.is_none()).then_some(self.paragraphs.len());
        let most = room.max_lines.or(written).unwrap_or(usize::MAX);

        let (mut lines, mut bottom, mut fits) = (Vec::<Broken<'_>>::new(), 0.0, true);
        for line in self.wrap(width) {
            if height.is_finite() {
                let metrics = self.line_metrics(line.paragraph.runs_in(&line.text));
                bottom += f64::from(metrics.above + metrics.below);
            }
            let may_go_on = Work::Text.spend(line.text.len() + 10, 60);
            if !lines.is_empty() && (lines.len() == most || bottom > height || !may_go_on) {
                let nothing_lost = self.text[line.text.start..].trim_start().is_empty();
                return (lines, fits && nothing_lost, nothing_lost);
            }
            fits &= bottom <= height && line.width <= width && !line.cuts_word;
            lines.push(line);
        }
        (lines, fits, true)
    }

    /// Font sizes are tried in quarters of a unit, so that similar texts share their cached glyphs.
    fn largest_scale(&self, room: &Room, least: f32) -> f32 {
        let size = self.settings.first().map_or(0.0, |setting| setting.style.used_size());
        if least >= size || self.lines_in(room, 1.0).1 {
            return 1.0;
        }
        let least = least.max(0.25).min(size);
        let scale = |quarters: u32| (quarters as f32 / 4.0).max(least) / size;
        let (mut fitting, mut too_large) = ((least * 4.0) as u32, (size * 4.0).ceil() as u32);
        while fitting + 1 < too_large {
            let middle = fitting.midpoint(too_large);
            *(if self.lines_in(room, scale(middle)).1 { &mut fitting } else { &mut too_large }) = middle;
        }
        scale(fitting)
    }
}
