//! Places the glyphs of shaped text on lines, from left to right.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;
use unicode_bidi::{BidiInfo, Level};
use unicode_script::Script;

use super::font::{Metrics, ShapedGlyph};
use super::itemize::script_of;
use super::paragraph::Run;
use super::wrap::{Broken, Ending};
use super::{Font, Room, Shaped};
use crate::geometry::{Point, Rect};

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
    types: Vec<Type>,
    clusters: Vec<Cluster>,
    glyphs: Vec<(u16, Point)>,
    digest: u64,
}

/// A font at a size.
#[derive(PartialEq)]
pub(crate) struct Type {
    pub font: Rc<Font>,
    pub size: f32,
    /// The first font of its style, whose underline runs on under any fallback.
    pub primary: Rc<Font>,
    pub stance: Stance,
}

/// How a cluster is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stance {
    Plain,
    /// With each glyph turned anticlockwise about its origin.
    Upright,
    /// With no glyph, but a picture that is one em high and this many wide.
    Picture(f32),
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
    clusters: Range<usize>,
}

/// Characters and the glyphs that show them. A hyphen or an ellipsis that was added has no characters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cluster {
    pub text: Range<usize>,
    pub right_to_left: bool,
    /// Its left edge, from that of the line. Its width reaches to the next cluster.
    pub x: f32,
    pub width: f32,
    type_index: u32,
    glyphs: Range<u32>,
}

/// The part of a run that is on one line.
struct Piece<'a> {
    run: &'a Run,
    level: Level,
    text: Range<usize>,
    glyphs: Cow<'a, [ShapedGlyph]>,
}

impl Lines {
    pub fn new(shaped: &Shaped, room: &Room) -> Self {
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
        let mut lines = Self { text: shaped.text.clone(), is_vertical: shaped.is_vertical, ..Self::default() };
        let mut top = 0.0;
        lines.lines.reserve_exact(broken.len());
        // Most scripts have a glyph for each character, so the lists seldom grow.
        let count = broken.iter().map(|line| shaped.text[line.text.clone()].chars().count()).sum();
        lines.clusters.reserve_exact(count);
        lines.glyphs.reserve_exact(count);
        for (index, line) in broken.iter().enumerate() {
            lines.width = lines.width.max(line.width as f32 * scale);
            let stretch_to = justify.filter(|_| line.wraps).map(|width| width / scale);
            top += f64::from(lines.push(shaped, line, top as f32, scale, stretch_to));
            if shaped.even_lines && index > 0 {
                top += f64::from(lines.clear_line_before(shaped, [&broken[index - 1], line], scale));
            }
        }
        if shaped.has_ruby {
            lines.readings = (0..broken.len()).flat_map(|line| lines.readings_on(shaped, line, scale)).collect();
            lines.has_color |= lines.readings.iter().any(|reading| reading.lines.has_color);
        }
        let mut hasher = foldhash::fast::FixedState::default().build_hasher();
        lines.types.iter().for_each(|used| (&used.font, used.size.to_bits()).hash(&mut hasher));
        lines.glyphs.iter().for_each(|(id, origin)| (id, (origin.x + 0.0).to_bits()).hash(&mut hasher));
        Self { height: top as f32, digest: hasher.finish(), ..lines }
    }

    /// Centres each reading over its base. A base that is cut gets the same share of it, made smaller if that does not fit.
    fn readings_on(&self, shaped: &Shaped, line: usize, scale: f32) -> Vec<Reading> {
        let style = |cluster: &Cluster| (!cluster.text.is_empty()).then(|| shaped.style_at(cluster.text.start));
        let (mut readings, mut end) = (Vec::new(), 0);
        for base in self.clusters(&self.lines[line]).chunk_by(|a, b| style(a) == style(b)) {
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

    /// Adds a line, and returns its height.
    fn push(&mut self, shaped: &Shaped, line: &Broken<'_>, top: f32, scale: f32, stretch_to: Option<f32>) -> f32 {
        let pieces = pieces(shaped, line);
        let levels: SmallVec<[Level; 4]> = pieces.iter().map(|piece| piece.level).collect();
        let (first, count) = (self.clusters.len(), pieces.iter().map(|piece| piece.glyphs.len()).sum());
        self.clusters.reserve(count);
        self.glyphs.reserve(count);
        let (mut pen, mut spacing) = (0.0, 0.0);
        for piece in BidiInfo::reorder_visual(&levels).into_iter().map(|index| &pieces[index]) {
            let (type_index, right_to_left) = (self.index_of(shaped, piece, scale), piece.level.is_rtl());
            let mut place = |from: usize, cluster: &[ShapedGlyph]| {
                if cluster.iter().any(|glyph| glyph.advance != 0.0) {
                    pen += f64::from(std::mem::replace(&mut spacing, piece.run.spacing));
                }
                let end = piece.glyphs.get(from + cluster.len()).map_or(piece.text.end, |next| next.cluster);
                let text = if piece.text.is_empty() { piece.text.clone() } else { cluster[0].cluster..end };
                let is_picture = matches!(self.types[type_index as usize].stance, Stance::Picture(_));
                let count = if is_picture { 0 } else { cluster.len() };
                let glyphs = self.glyphs.len() as u32..(self.glyphs.len() + count) as u32;
                self.clusters.push(Cluster { text, right_to_left, x: pen as f32, width: 0.0, type_index, glyphs });
                for index in 0..cluster.len() {
                    let glyph = cluster[if right_to_left { cluster.len() - 1 - index } else { index }];
                    self.glyphs.extend((!is_picture).then_some((glyph.id, Point::new(pen as f32, 0.0) + glyph.offset)));
                    pen += f64::from(glyph.advance);
                }
            };
            let (mut clusters, mut placed) = (piece.glyphs.chunk_by(|a, b| a.cluster == b.cluster), 0);
            while let Some(cluster) = if right_to_left { clusters.next_back() } else { clusters.next() } {
                placed += cluster.len();
                place(if right_to_left { piece.glyphs.len() - placed } else { placed - cluster.len() }, cluster);
            }
        }
        let stretch = stretch_to.map_or(0.0, |width| self.justify(first, width - pen as f32));
        let width = (pen as f32 + stretch).max(0.0) * scale;

        let (ink, runs) = (self.finish_clusters(first, width, scale), line.paragraph.runs_in(&line.text));
        let Metrics { above, below } = shaped.line_metrics(runs);
        let height = (above + below).max(0.0) * scale;
        self.lines.push(Line {
            text: line.text.clone(),
            right_to_left: line.paragraph.level.is_rtl(),
            elided: line.ending == Ending::Ellipsis,
            top,
            height,
            baseline: top + above * scale,
            width,
            ink,
            clusters: first..self.clusters.len(),
        });
        height
    }

    /// Lowers the last line's baseline until its ink clears that of the line before, though never further than their fonts
    /// ask. Returns by how much.
    fn clear_line_before(&mut self, shaped: &Shaped, broken: [&Broken<'_>; 2], scale: f32) -> f32 {
        let [over, under] = broken.map(|line| shaped.asked_metrics(line.paragraph.runs_in(&line.text)));
        let even = shaped.asked_metrics(&[]);
        let most = (over.below - even.below + (under.above - even.above)) * scale;
        let index = self.lines.len() - 1;
        let overlap = if most > 0.0 { self.overlap(&self.lines[index - 1], &self.lines[index]) } else { 0.0 };
        let last = &mut self.lines[index];
        // Glyphs whose boxes overlap by less than this seldom touch.
        let gap = last.height / 16.0;
        let drop = if overlap > gap { (overlap + gap).min(most) } else { 0.0 };
        last.baseline += drop;
        last.height += drop;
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
        self.clusters(line).iter().flat_map(|cluster| {
            let Type { font, size, .. } = self.type_of(cluster);
            self.glyphs(cluster).iter().filter_map(|&(id, origin)| Some(font.ink(id, *size)?.bounds.moved(origin)))
        })
    }

    /// Shares `spare` out after the spaces among the clusters from `first` on, and between the letters of scripts that
    /// have no spaces. Returns how much it added.
    fn justify(&mut self, first: usize, spare: f32) -> f32 {
        let (text, clusters) = (&self.text, &mut self.clusters[first..]);
        let unspaced = |cluster: &Cluster| {
            use Script::{Han, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai};
            matches!(
                script_of(&text[cluster.text.clone()]),
                Some(Han | Hiragana | Katakana | Khmer | Lao | Myanmar | Thai)
            )
        };
        let gives =
            |pair: &[Cluster]| matches!(&text[pair[0].text.clone()], " " | "\u{a0}") || pair.iter().any(unspaced);
        let gaps: Vec<bool> = clusters.windows(2).map(gives).collect();
        let count = gaps.iter().filter(|&&gap| gap).count();
        // Stretching would take what follows a tab off its stop.
        if count == 0 || clusters.iter().any(|cluster| &text[cluster.text.clone()] == "\t") {
            return 0.0;
        }
        let mut passed = 0;
        for (cluster, gap) in clusters[1..].iter_mut().zip(gaps) {
            passed += usize::from(gap);
            let shift = spare * passed as f32 / count as f32;
            cluster.x += shift;
            self.glyphs[cluster.glyphs.start as usize..cluster.glyphs.end as usize]
                .iter_mut()
                .for_each(|(_, origin)| origin.x += shift);
        }
        spare
    }

    /// Scales the clusters from `first` on, gives them their widths, and returns the box around their ink.
    fn finish_clusters(&mut self, first: usize, mut right: f32, scale: f32) -> Option<Rect> {
        let mut ink = None::<Rect>;
        for cluster in self.clusters[first..].iter_mut().rev() {
            cluster.x *= scale;
            cluster.width = (std::mem::replace(&mut right, cluster.x) - cluster.x).max(0.0);
            let Type { font, size, .. } = &self.types[cluster.type_index as usize];
            for (id, origin) in &mut self.glyphs[cluster.glyphs.start as usize..cluster.glyphs.end as usize] {
                *origin = Point::new(origin.x * scale, origin.y * scale);
                if let Some(own) = font.ink(*id, *size) {
                    ink = ink.into_iter().chain([own.bounds.moved(*origin)]).reduce(Rect::union);
                    self.has_color |= own.in_color;
                } else if let Some(character) = self.text[cluster.text.clone()].chars().next() {
                    font.explain_blank(*id, character, cluster.glyphs.len() == 1);
                }
            }
        }
        ink
    }

    /// Looks only at the latest types, so that text with very many costs no more for each than text with few.
    fn index_of(&mut self, shaped: &Shaped, Piece { run, text, .. }: &Piece<'_>, scale: f32) -> u32 {
        let setting = &shaped.settings[run.item.style];
        let wanted = Type {
            font: run.item.font.clone(),
            size: setting.style.used_size() * scale,
            primary: setting.primary.clone(),
            stance: match setting.picture.filter(|_| !text.is_empty()) {
                Some(width) => Stance::Picture(width),
                None if run.is_upright() => Stance::Upright,
                None => Stance::Plain,
            },
        };
        let known = (0..self.types.len()).rev().take(16).find(|&index| self.types[index] == wanted);
        known.unwrap_or_else(|| {
            self.types.push(wanted);
            self.types.len() - 1
        }) as u32
    }

    /// A line's clusters from left to right.
    pub fn clusters(&self, line: &Line) -> &[Cluster] {
        &self.clusters[line.clusters.clone()]
    }

    pub fn type_of(&self, cluster: &Cluster) -> &Type {
        &self.types[cluster.type_index as usize]
    }

    /// The id of each glyph of a cluster, and its origin from the start of the baseline.
    pub fn glyphs(&self, cluster: &Cluster) -> &[(u16, Point)] {
        &self.glyphs[cluster.glyphs.start as usize..cluster.glyphs.end as usize]
    }

    pub fn glyph_count(&self) -> usize {
        self.glyphs.len()
    }

    pub fn first_baseline(&self) -> f32 {
        self.lines.first().map_or(0.0, |line| line.baseline)
    }

    pub fn bytes(&self) -> usize {
        let lists = size_of_val(&*self.lines) + size_of_val(&*self.clusters) + size_of_val(&*self.glyphs);
        size_of::<Self>() + self.text.len() + lists + self.readings.iter().map(|own| own.lines.bytes()).sum::<usize>()
    }
}

/// What is on a line, in the order that it is read.
fn pieces<'a>(shaped: &'a Shaped, line: &Broken<'a>) -> SmallVec<[Piece<'a>; 4]> {
    let mut pieces = SmallVec::<[Piece<'a>; 4]>::new();
    let (runs, mut x) = (line.paragraph.runs_in(&line.text), 0.0);
    let has_tab = runs.iter().any(|run| run.item.is_tab);
    for run in runs {
        let text = line.text.start.max(run.item.range.start)..line.text.end.min(run.item.range.end);
        let mut glyphs = run.glyphs_in(shaped, text.clone());
        if run.item.is_tab {
            glyphs.to_mut().iter_mut().for_each(|glyph| glyph.advance = shaped.tab_width(x) as f32);
        }
        for cluster in glyphs.chunk_by(|a, b| a.cluster == b.cluster).take_while(|_| has_tab) {
            let advance: f64 = cluster.iter().map(|glyph| f64::from(glyph.advance)).sum();
            x += advance + if advance == 0.0 { 0.0 } else { run.spacing.into() };
        }
        pieces.push(Piece { run, level: run.item.level, text, glyphs });
    }
    if line.ending != Ending::Plain {
        // A hyphen belongs to its word, and an ellipsis to the paragraph.
        let word = pieces.last().map(|piece| piece.level).filter(|_| line.ending == Ending::Hyphen);
        let run = shaped.mark(shaped.style_at(line.text.end.saturating_sub(1)), line.ending);
        let (level, end) = (word.unwrap_or(line.paragraph.level), line.text.end);
        pieces.push(Piece { run, level, text: end..end, glyphs: run.glyphs[..].into() });
    }
    pieces
}

impl PartialEq for Lines {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.digest, &self.glyphs, &self.clusters, &self.lines, &self.types, &self.text)
                == (other.digest, &other.glyphs, &other.clusters, &other.lines, &other.types, &other.text)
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
