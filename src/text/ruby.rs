//! Sets a small reading over a stretch of text, or to the right of one in a column.
//!
//! Whichever of the two is shorter is spread to the length of the other, and the line grows to hold the reading. So a reading
//! never reaches over its neighbours, nor into the line before.

use unicode_script::Script;

use super::itemize::script_of;
use super::paragraph::Run;
use super::vertical::IDEOGRAPHIC_ASCENT;
use super::{Fonts, Shaped, TextStyle, on_one_line};

/// A reading that has been shaped.
pub(super) struct Ruby {
    pub shaped: Shaped,
    /// How far its baseline, and its top, lie above the baseline of its base.
    pub lift: f32,
    pub top: f32,
}

impl Ruby {
    /// Shapes `reading` for the runs `base` of `text`, which have this style and are this wide together.
    pub fn new(
        reading: &str,
        (text, base, width): (&Shaped, &mut [Run], f64),
        style: &TextStyle,
        fonts: &mut Fonts,
    ) -> Self {
        let (size, mut small) = (style.used_size(), style.clone());
        small.set_font_size(size / 2.0);
        small.set_letter_spacing(0.0);
        let mut shaped = Shaped::new(on_one_line(reading).into(), &small, &[], text.is_vertical, fonts);
        let is_square = is_of_squares(&shaped.text);
        // Words in an alphabet need a gap between them.
        let needed = shaped.natural_width as f32 + if is_square { 0.0 } else { size / 6.0 };
        let base_text =
            base.first().zip(base.last()).map_or("", |(a, b)| &text.text[a.item.range.start..b.item.range.end]);
        match (needed - width as f32, shaped.paragraphs.first_mut()) {
            (extra, _) if extra > 0.0 => spread(base, extra, is_of_squares(base_text)),
            (extra, Some(paragraph)) if is_square => spread(&mut paragraph.runs, -extra, true),
            _ => {}
        }

        // The squares of ideographs are the least that is kept clear, so that the readings on a line are level.
        let (above, below) =
            if text.is_vertical { (0.5, 0.5) } else { (IDEOGRAPHIC_ASCENT, if is_square { 0.12 } else { 0.25 }) };
        let [base_top, _] = ink_extent(base, size);
        let runs = shaped.paragraphs.first().map_or(&[][..], |paragraph| &paragraph.runs);
        let [top, bottom] = ink_extent(runs, size / 2.0);
        let lift = base_top.max(above * size) + size / 24.0 + bottom.max(below * size / 2.0);
        Self { lift, top: lift + top.max(above * size / 2.0), shaped }
    }
}

/// Whether it is in a script whose letters are squares, which can be spaced out.
fn is_of_squares(text: &str) -> bool {
    use Script::{Bopomofo, Han, Hangul, Hiragana, Katakana};
    matches!(script_of(text), Some(Han | Hiragana | Katakana | Bopomofo | Hangul))
}

/// How far the ink of runs reaches above their baseline, and below it.
fn ink_extent(runs: &[Run], size: f32) -> [f32; 2] {
    let boxes = runs.iter().flat_map(|run| {
        run.glyphs.iter().filter_map(move |glyph| {
            let ink = run.item.font.ink(glyph.id, size)?.bounds;
            let (top, bottom) = if run.is_upright() { (-ink.right(), -ink.x) } else { (ink.y, ink.bottom()) };
            Some([-(top + glyph.offset.y), bottom + glyph.offset.y])
        })
    });
    boxes.fold([0.0; 2], |[above, below], [top, bottom]| [top.max(above), bottom.max(below)])
}

/// Makes runs longer: by an equal share around each cluster if `evenly`, and otherwise at their two ends.
fn spread(runs: &mut [Run], extra: f32, evenly: bool) {
    let count = runs.iter().map(|run| run.clusters().count()).sum::<usize>();
    let backwards = runs.first().is_some_and(|run| run.item.level.is_rtl());
    let (leftmost, rightmost) = if backwards { (count.saturating_sub(1), 0) } else { (0, count.saturating_sub(1)) };
    let clusters = runs.iter_mut().flat_map(|run| {
        let right_to_left = run.item.level.is_rtl();
        run.glyphs.chunk_by_mut(|a, b| a.cluster == b.cluster).map(move |cluster| (cluster, right_to_left))
    });
    for (index, (cluster, right_to_left)) in clusters.enumerate() {
        let [before, after] = [leftmost, rightmost].map(|end| match evenly {
            true => extra / (2 * count) as f32,
            false => f32::from(index == end) * extra / 2.0,
        });
        cluster.iter_mut().for_each(|glyph| glyph.offset.x += before);
        cluster[if right_to_left { 0 } else { cluster.len() - 1 }].advance += before + after;
    }
}
