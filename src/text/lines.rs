//! Places the glyphs of shaped text on lines.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use unicode_bidi::{BidiInfo, Level};

use super::font::Metrics;
use super::paragraph::Paragraph;
use super::{Font, Shaped};
use crate::geometry::{Point, Rect};

/// Text broken into lines, each starting at x = 0. Two are equal if they draw the same.
pub(crate) struct Lines {
    pub text: Rc<str>,
    pub font_size: f32,
    /// The least width at which the text breaks into these lines.
    pub width: f32,
    pub height: f32,
    pub lines: Vec<Line>,
    fonts: Vec<Rc<Font>>,
    glyphs: Vec<Glyph>,
    digest: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    pub text: Range<usize>,
    pub right_to_left: bool,
    /// From the top of the text.
    pub baseline: f32,
    pub width: f32,
    /// The box around its glyphs' contours, from the start of the baseline.
    pub ink: Option<Rect>,
    glyphs: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Glyph {
    font: u16,
    id: u16,
    /// From the start of the baseline.
    origin: Point,
}

impl Lines {
    /// The lines of `shaped` when it wraps at `width`.
    pub fn new(shaped: &Shaped, width: f32) -> Self {
        let (text, font_size) = (shaped.text.clone(), shaped.size);
        let mut lines =
            Self { text, font_size, width: 0.0, height: 0.0, lines: vec![], fonts: vec![], glyphs: vec![], digest: 0 };
        let mut top = 0.0;
        for paragraph in &shaped.paragraphs {
            for (range, needed) in paragraph.wrap(&shaped.text, width) {
                lines.width = lines.width.max(needed as f32);
                lines.push(shaped, paragraph, range, &mut top);
            }
        }
        let mut hasher = foldhash::fast::FixedState::default().build_hasher();
        (&lines.fonts, font_size.to_bits(), lines.lines.len()).hash(&mut hasher);
        lines.glyphs.iter().for_each(|glyph| (glyph.id, (glyph.origin.x + 0.0).to_bits()).hash(&mut hasher));
        Self { height: top as f32, digest: hasher.finish(), ..lines }
    }

    fn push(&mut self, shaped: &Shaped, paragraph: &Paragraph, text: Range<usize>, top: &mut f64) {
        let runs = &paragraph.runs[paragraph.runs.partition_point(|run| run.item.range.end <= text.start)..];
        let runs =
            &runs[..if text.is_empty() { 0 } else { runs.partition_point(|run| run.item.range.start < text.end) }];
        let levels: Vec<Level> = runs.iter().map(|run| run.item.level).collect();

        let first_glyph = self.glyphs.len();
        let (mut pen, mut spacing, mut ink) = (0.0, 0.0, None::<Rect>);
        for run in BidiInfo::reorder_visual(&levels).into_iter().map(|index| &runs[index]) {
            let font = self.index_of(&run.item.font);
            let mut glyphs = run.glyphs_on(shaped, &text);
            if run.item.level.is_rtl() {
                glyphs.to_mut().reverse();
            }
            for cluster in glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
                if cluster.iter().any(|glyph| glyph.advance != 0.0) {
                    pen += f64::from(std::mem::replace(&mut spacing, run.spacing));
                }
                for glyph in cluster {
                    let origin = Point::new(pen as f32, 0.0) + glyph.offset;
                    self.glyphs.push(Glyph { font, id: glyph.id, origin });
                    pen += f64::from(glyph.advance);
                    if let Some(own) = run.item.font.ink(glyph.id, shaped.size).map(|own| own.moved(origin)) {
                        ink = Some(ink.map_or(own, |ink| ink.union(own)));
                    }
                }
            }
        }

        let Metrics { above, below } = line_metrics(shaped, runs.iter().map(|run| &*run.item.font));
        self.lines.push(Line {
            text,
            right_to_left: paragraph.level.is_rtl(),
            baseline: *top as f32 + above * shaped.size,
            width: pen.max(0.0) as f32,
            ink,
            glyphs: first_glyph..self.glyphs.len(),
        });
        *top += f64::from((above + below).max(0.0) * shaped.size);
    }

    fn index_of(&mut self, font: &Rc<Font>) -> u16 {
        let index = self.fonts.iter().position(|known| known == font).unwrap_or_else(|| {
            self.fonts.push(font.clone());
            self.fonts.len() - 1
        });
        index as u16
    }

    /// Each glyph of a line from left to right: its font, its id, and its origin from the start of the baseline.
    pub fn glyphs(&self, line: &Line) -> impl Iterator<Item = (&Rc<Font>, u16, Point)> + use<'_> {
        self.glyphs[line.glyphs.clone()]
            .iter()
            .map(|glyph| (&self.fonts[usize::from(glyph.font)], glyph.id, glyph.origin))
    }

    pub fn first_baseline(&self) -> f32 {
        self.lines.first().map_or(0.0, |line| line.baseline)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.text.len() + size_of_val(&*self.lines) + self.glyphs.capacity() * size_of::<Glyph>()
    }
}

/// A set line height is shared evenly around the primary font. Otherwise a line is as tall as its fonts ask.
fn line_metrics<'a>(shaped: &Shaped, fonts: impl Iterator<Item = &'a Font>) -> Metrics {
    let own = shaped.primary.as_ref().map_or(Metrics { above: 0.0, below: 0.0 }, |font| font.metrics());
    match shaped.line_height {
        Some(height) => {
            let above = own.above + (height - own.above - own.below) / 2.0;
            Metrics { above, below: height - above }
        }
        None => fonts.map(Font::metrics).fold(own, |most, Metrics { above, below }| Metrics {
            above: most.above.max(above),
            below: most.below.max(below),
        }),
    }
}

impl PartialEq for Lines {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.digest, self.font_size) == (other.digest, other.font_size)
                && (&self.glyphs, &self.lines, &self.fonts) == (&other.glyphs, &other.lines, &other.fonts)
    }
}

// Every number in it is finite.
impl Eq for Lines {}

impl Hash for Lines {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}
