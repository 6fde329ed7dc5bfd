//! Stacks the lines of a text's paragraphs.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::passage::{Cluster, Passage, SetLine, Type, widened};
use super::wrap::{Broken, Ending};
use super::{Room, Shaped};
use crate::geometry::{Point, Rect};
use crate::work::Work;

/// Past this, two lines are compared by their whole boxes, so that the cost stays in proportion to their length.
const MOST_GLYPH_PAIRS: usize = 4096;

/// Text broken into lines, each starting at x = 0. Two are equal if they draw the same.
#[derive(Default)]
pub(crate) struct Lines {
    pub text: Rc<str>,
    /// The least width at which the text is laid out like this.
    pub width: f32,
    pub height: f32,
    pub lines: Vec<Line>,
    /// Whether any glyph has colours of its own.
    pub has_color: bool,
    /// Whether spaces hang past the end of any line, once painting has asked.
    pub has_hanging: std::cell::OnceCell<bool>,
    /// Whether its lines are columns, once the whole has been turned clockwise.
    pub is_vertical: bool,
    pub readings: Box<[Reading]>,
    /// How far from its line's top any ink may lie.
    reach: f32,
    /// Each with where its paragraph starts in the text.
    passages: SmallVec<[(usize, Rc<Passage>); 1]>,
    glyph_count: usize,
    bytes: usize,
    digest: u64,
}

/// The ruby of some clusters.
#[derive(PartialEq)]
pub(crate) struct Reading {
    pub lines: Lines,
    /// The index of the line that it is on, and those clusters among the line's.
    pub line: usize,
    pub base: Range<usize>,
    /// The start of its baseline, from that of the line.
    pub start: Point,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    pub text: Range<usize>,
    pub right_to_left: bool,
    pub elided: bool,
    /// From the top of the text, as is the baseline.
    pub top: f32,
    pub height: f32,
    pub baseline: f32,
    pub width: f32,
    /// The box around its glyphs' ink, from the start of the baseline.
    pub ink: Option<Rect>,
    /// The index of its passage, and its own among that one's lines.
    place: [u32; 2],
}

impl Lines {
    pub fn new(shaped: &Shaped, room: &Room) -> Self {
        if room.keeps_all() {
            let afforded =
                shaped.paragraphs.iter().enumerate().take_while(|&(index, _)| Work::Text.spend(1, 30) || index == 0);
            return Self::stack(
                shaped,
                afforded.map(|(_, own)| (own.range.start, shaped.passage(own, room))).collect(),
                1.0,
            );
        }
        let (broken, scale) = shaped.fit(room);
        let mut lines = Self::place(shaped, &broken, scale, room.justify.then_some(room.width));
        // Text that gave way to the width needs all of it, or it would give way further in a box of its own size.
        if room.width.is_finite() && (scale < 1.0 || broken.last().is_some_and(|line| line.ending == Ending::Ellipsis))
        {
            let (free, scale) = shaped.fit(&Room { width: f32::INFINITY, ..*room });
            lines.width = free.iter().map(|line| line.width as f32 * scale).fold(lines.width, f32::max).min(room.width);
        }
        lines
    }

    /// Lines that wrap are stretched to the width `justify`, if there is one.
    fn place(shaped: &Shaped, broken: &[Broken<'_>], scale: f32, justify: Option<f32>) -> Self {
        let paragraphs = broken.chunk_by(|a, b| std::ptr::eq(a.paragraph, b.paragraph));
        let passages =
            paragraphs.map(|own| (own[0].paragraph.range.start, Rc::new(Passage::new(shaped, own, scale, justify))));
        Self::stack(shaped, passages.collect(), scale)
    }

    fn stack(shaped: &Shaped, passages: SmallVec<[(usize, Rc<Passage>); 1]>, scale: f32) -> Self {
        let count = passages.iter().map(|(_, passage)| passage.lines.len()).sum();
        Work::Text.spend(count, 20);
        let mut lines =
            Self { text: shaped.text.clone(), is_vertical: shaped.is_vertical, passages, ..Self::default() };
        lines.lines.reserve_exact(count);
        let (mut top, mut hasher) = (0.0, foldhash::fast::FixedState::default().build_hasher());
        for number in 0..lines.passages.len() {
            let (start, passage) = lines.passages[number].clone();
            for (index, set) in passage.lines.iter().enumerate() {
                lines.width = lines.width.max(set.least_width);
                lines.lines.push(Line {
                    text: start + set.text.start..start + set.text.end,
                    right_to_left: set.right_to_left,
                    elided: set.elided,
                    top: top as f32,
                    height: set.height,
                    baseline: top as f32 + set.above,
                    width: set.width,
                    ink: set.ink,
                    place: [number as u32, index as u32],
                });
                top += f64::from(set.height);
                let drop = if shaped.even_lines { lines.clear_line_before(scale) } else { 0.0 };
                top += f64::from(drop);
                let reach = set.ink.map_or(0.0, |ink| ink.y.abs() + ink.height);
                lines.reach = lines.reach.max(reach + set.above.abs() + drop);
            }
            lines.has_color |= passage.has_color;
            lines.glyph_count += passage.glyphs.len();
            lines.bytes += passage.bytes();
            passage.digest.hash(&mut hasher);
        }
        if shaped.has_ruby {
            lines.readings = (0..count).flat_map(|line| lines.readings_on(shaped, line, scale)).collect();
            lines.has_color |= lines.readings.iter().any(|reading| reading.lines.has_color);
        }
        Self { height: top as f32, digest: hasher.finish(), ..lines }
    }

    /// Centres each reading over its base. A base that is cut gets the same share of it, made smaller if that does not fit.
    fn readings_on(&self, shaped: &Shaped, line: usize, scale: f32) -> Vec<Reading> {
        let style = |cluster: &Cluster| (!cluster.text.is_empty()).then(|| shaped.style_at(cluster.text.start));
        let (mut readings, mut end) = (Vec::new(), 0);
        let clusters = Vec::from_iter(self.clusters(&self.lines[line]));
        for base in clusters.chunk_by(|a, b| style(a) == style(b)) {
            end += base.len();
            let Some(style) = style(&base[0]) else { continue };
            let Some(ruby) = &shaped.settings[style].ruby else { continue };
            let Some(whole) = ruby.shaped.wrap(f64::INFINITY).next() else { continue };
            let all = shaped.settings[style - 1].end..shaped.settings[style].end;
            let from = base.iter().map(|own| own.text.start).fold(all.end, usize::min);
            let to = base.iter().map(|own| own.text.end).fold(all.start, usize::max);
            // The spaces at which a line wraps go with it.
            let next = self.lines.get(line + 1).filter(|_| to == self.lines[line].text.end);
            let [from, to] = [from, next.map_or(to, |next| next.text.start)].map(|at| {
                let share = (at.clamp(all.start, all.end) - all.start) as f64 / all.len() as f64;
                ruby.shaped.text.floor_char_boundary((share * ruby.shaped.text.len() as f64).round() as usize)
            });
            if from < to {
                let (is_cut, part) = (whole.text != (from..to), [Broken { text: from..to, ..whole }]);
                let (left, right) = (base[0].x, base[base.len() - 1].x + base[base.len() - 1].width);
                let mut lines = Self::place(&ruby.shaped, &part, scale, None);
                if is_cut && lines.lines[0].width > right - left && right > left {
                    lines = Self::place(&ruby.shaped, &part, scale * (right - left) / lines.lines[0].width, None);
                }
                let start = Point::new((left + right - lines.lines[0].width) / 2.0, -ruby.lift * scale);
                readings.push(Reading { lines, line, base: end - base.len()..end, start });
            }
        }
        readings
    }

    /// Lowers the last line's baseline until its ink clears that of any line before, though never further than their fonts
    /// ask. Returns by how much.
    fn clear_line_before(&mut self, scale: f32) -> f32 {
        let [.., upper, lower] = &self.lines[..] else { return 0.0 };
        let ((passage, over), (_, under)) = (self.set(upper), self.set(lower));
        let most = (over.excess.below + under.excess.above) * scale;
        if most <= 0.0 {
            return 0.0;
        }
        let pitch = lower.baseline - upper.baseline;
        let known = under.overlap.get().filter(|&(id, apart, _)| (id, apart) == (passage.id, pitch));
        let overlap = known.map_or_else(|| self.overlap(upper, lower), |(.., overlap)| overlap);
        under.overlap.set(Some((passage.id, pitch, overlap)));
        // Glyphs whose boxes overlap by less than this seldom touch.
        let gap = lower.height / 16.0;
        let (drop, last) = (if overlap > gap { (overlap + gap).min(most) } else { 0.0 }, self.lines.len() - 1);
        self.lines[last].baseline += drop;
        self.lines[last].height += drop;
        drop
    }

    /// How far a glyph of one line reaches down into the box of a glyph of the next, at most.
    fn overlap(&self, upper: &Line, lower: &Line) -> f32 {
        let Some((over, under)) = upper.ink.zip(lower.ink) else { return 0.0 };
        let pitch = lower.baseline - upper.baseline;
        let depth = |over: &Rect, under: &Rect| over.bottom() - under.y - pitch;
        let hanging = Vec::from_iter(self.glyph_boxes(upper).filter(|own| depth(own, &under) > 0.0));
        let rising = Vec::from_iter(self.glyph_boxes(lower).filter(|own| depth(&over, own) > 0.0));
        if hanging.len().saturating_mul(rising.len()) > MOST_GLYPH_PAIRS {
            return depth(&over, &under);
        }
        let pairs = hanging.iter().flat_map(|over| rising.iter().map(move |under| (over, under)));
        let stacked = pairs.filter(|(over, under)| over.x < under.right() && under.x < over.right());
        stacked.map(|(over, under)| depth(over, under)).fold(0.0, f32::max)
    }

    /// The box around each glyph's ink, from the start of the baseline.
    fn glyph_boxes(&self, line: &Line) -> impl Iterator<Item = Rect> {
        self.clusters(line).flat_map(|cluster| {
            let Type { font, size, .. } = self.type_of(&cluster);
            self.glyphs(&cluster).iter().filter_map(|&(id, origin)| Some(font.ink(id, *size)?.bounds.moved(origin)))
        })
    }

    fn set(&self, line: &Line) -> (&Passage, &SetLine) {
        let passage = &self.passages[line.place[0] as usize].1;
        (passage, &passage.lines[line.place[1] as usize])
    }

    /// A line's clusters from left to right.
    pub fn clusters(&self, line: &Line) -> impl ExactSizeIterator<Item = Cluster> + use<'_> {
        let (passage, set) = self.set(line);
        passage.clusters(set, line.place[0], self.passages[line.place[0] as usize].0)
    }

    pub fn type_of(&self, cluster: &Cluster) -> &Type {
        &self.passages[cluster.passage as usize].1.types[cluster.type_index as usize]
    }

    /// The id of each glyph of a cluster, and its origin from the start of the baseline.
    pub fn glyphs(&self, cluster: &Cluster) -> &[(u16, Point)] {
        &self.passages[cluster.passage as usize].1.glyphs[widened(&cluster.glyphs)]
    }

    /// Some lines, which include all that have ink between two heights.
    pub fn between(&self, top: f32, bottom: f32) -> &[Line] {
        let lines = &self.lines[self.lines.partition_point(|line| line.top + self.reach < top)..];
        &lines[..lines.partition_point(|line| line.top - self.reach <= bottom)]
    }

    pub fn glyph_count(&self) -> usize {
        self.glyph_count
    }

    pub fn first_baseline(&self) -> f32 {
        self.lines.first().map_or(0.0, |line| line.baseline)
    }

    pub fn bytes(&self) -> usize {
        let readings = self.readings.iter().map(|own| own.lines.bytes()).sum::<usize>();
        size_of::<Self>() + self.text.len() + size_of_val(&*self.lines) + self.bytes + readings
    }
}

impl PartialEq for Lines {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.digest, &self.lines, &self.text) == (other.digest, &other.lines, &other.text)
                && self
                    .passages
                    .iter()
                    .zip(&other.passages)
                    .all(|(own, other)| own.0 == other.0 && own.1.draws_as(&other.1))
                && (self.is_vertical, &self.readings) == (other.is_vertical, &other.readings)
    }
}

// Every number in it is finite.
impl Eq for Lines {}

impl Hash for Lines {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}
