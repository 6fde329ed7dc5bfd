//! Places the glyphs of one paragraph on its lines, from left to right. Nothing here depends on where in its text that lies.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;
use unicode_bidi::{BidiInfo, Level};
use unicode_script::Script;

use super::fit::with_slack;
use super::font::{Metrics, ShapedGlyph};
use super::itemize::script_of;
use super::paragraph::{Paragraph, Run};
use super::wrap::{Broken, Ending};
use super::{Font, Room, Shaped};
use crate::cache::LastTwo;
use crate::geometry::{Point, Rect};
use crate::unique::unique_id;
use crate::work::Work;

/// The lines of a paragraph. Places in the text count from that one's start.
pub(super) struct Passage {
    pub id: u64,
    pub lines: SmallVec<[SetLine; 1]>,
    pub types: SmallVec<[Type; 1]>,
    clusters: Vec<SetCluster>,
    pub glyphs: Vec<(u16, Point)>,
    /// Whether any glyph has colours of its own.
    pub has_color: bool,
    pub digest: u64,
}

pub(super) struct SetLine {
    pub text: Range<usize>,
    pub right_to_left: bool,
    pub elided: bool,
    /// From its top to its baseline.
    pub above: f32,
    pub height: f32,
    pub width: f32,
    /// Its width before it is justified.
    pub least_width: f32,
    /// From the start of the baseline.
    pub ink: Option<Rect>,
    pub clusters: Range<u32>,
    /// How much more room than an even line has its fonts ask for, before any scale.
    pub excess: Metrics,
    /// The id of the passage with the line that was last above it, how far apart their baselines were, and how far their ink overlapped.
    pub overlap: Cell<Option<(u64, f32, f32)>>,
}

/// A [`Cluster`] as it is kept. Its width and its glyphs reach to the next.
#[derive(PartialEq)]
struct SetCluster {
    text: Range<u32>,
    x: f32,
    type_index: u32,
    first_glyph: u32,
}

/// Characters and the glyphs that show them. A hyphen or an ellipsis that was added has no characters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cluster {
    pub text: Range<usize>,
    pub right_to_left: bool,
    /// Its left edge, from that of the line. Its width reaches to the next cluster.
    pub x: f32,
    pub width: f32,
    pub(super) passage: u32,
    pub(super) type_index: u32,
    pub(super) glyphs: Range<u32>,
}

/// A font at a size.
#[derive(PartialEq)]
pub(crate) struct Type {
    pub font: Rc<Font>,
    pub size: f32,
    /// The first font of its style, whose underline runs on under any fallback.
    pub primary: Rc<Font>,
    pub stance: Stance,
    right_to_left: bool,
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

/// The part of a run that is on one line.
struct Piece<'a> {
    run: &'a Run,
    level: Level,
    text: Range<usize>,
    glyphs: Cow<'a, [ShapedGlyph]>,
}

/// What a paragraph keeps of its last two passages: text is measured in one room, and often drawn in another.
#[derive(Default)]
pub(super) struct Passages(RefCell<LastTwo<Wrapping, Rc<Passage>>>);

/// The width that a paragraph wraps at and whether it is justified, unless it fits.
type Wrapping = Option<(f32, bool)>;

impl Shaped {
    /// All the lines of a paragraph, for a room that [keeps all](Room::keeps_all).
    pub(super) fn passage(&self, paragraph: &Paragraph, room: &Room) -> Rc<Passage> {
        let width = with_slack(room.width);
        let wrapping = (paragraph.width > width).then_some((room.width, room.justify));
        let new = || {
            let mut broken = SmallVec::<[_; 4]>::new();
            for line in self.wrap_paragraph(paragraph, width) {
                let may_go_on = Work::Text.spend(line.text.len() + 10, 60);
                broken.push(line);
                if !may_go_on {
                    break;
                }
            }
            Rc::new(Passage::new(self, &broken, 1.0, room.justify.then_some(room.width)))
        };
        match self.has_several_paragraphs() {
            true => paragraph.passages.0.borrow_mut().get_or_insert(wrapping, new),
            false => new(),
        }
    }
}

impl Passage {
    /// Takes some lines of one paragraph. Those that wrap are stretched to the width `justify`, if there is one.
    pub fn new(shaped: &Shaped, broken: &[Broken<'_>], scale: f32, justify: Option<f32>) -> Self {
        // Most scripts have a glyph for each character, so the lists seldom grow.
        let count = broken.iter().map(|line| shaped.text[line.text.clone()].chars().count()).sum();
        let mut passage = Self {
            id: unique_id(),
            lines: SmallVec::with_capacity(broken.len()),
            types: SmallVec::new(),
            clusters: Vec::with_capacity(count),
            glyphs: Vec::with_capacity(count),
            has_color: false,
            digest: 0,
        };
        for line in broken {
            passage.push(shaped, line, scale, justify.filter(|_| line.wraps).map(|width| width / scale));
        }
        let mut hasher = foldhash::fast::FixedState::default().build_hasher();
        passage.types.iter().for_each(|used| (&used.font, used.size.to_bits()).hash(&mut hasher));
        passage.glyphs.iter().for_each(|(id, origin)| (id, (origin.x + 0.0).to_bits()).hash(&mut hasher));
        Self { digest: hasher.finish(), ..passage }
    }

    fn push(&mut self, shaped: &Shaped, line: &Broken<'_>, scale: f32, stretch_to: Option<f32>) {
        let (pieces, start) = (pieces(shaped, line), line.paragraph.range.start);
        let levels: SmallVec<[Level; 4]> = pieces.iter().map(|piece| piece.level).collect();
        let first = self.clusters.len();
        let (mut pen, mut spacing) = (0.0, 0.0);
        for piece in BidiInfo::reorder_visual(&levels).into_iter().map(|index| &pieces[index]) {
            let (type_index, right_to_left) = (self.index_of(shaped, piece, scale), piece.level.is_rtl());
            let is_picture = matches!(self.types[type_index as usize].stance, Stance::Picture(_));
            let mut place = |from: usize, cluster: &[ShapedGlyph]| {
                if cluster.iter().any(|glyph| glyph.advance != 0.0) {
                    pen += f64::from(std::mem::replace(&mut spacing, piece.run.spacing));
                }
                let end =
                    piece.glyphs.get(from + cluster.len()).map_or(piece.text.end, |next| piece.run.start_of(next));
                let text =
                    if piece.text.is_empty() { piece.text.clone() } else { piece.run.start_of(&cluster[0])..end };
                let (text, first_glyph) =
                    ((text.start - start) as u32..(text.end - start) as u32, self.glyphs.len() as u32);
                self.clusters.push(SetCluster { text, x: pen as f32, type_index, first_glyph });
                for index in 0..cluster.len() {
                    let glyph = cluster[if right_to_left { cluster.len() - 1 - index } else { index }];
                    if !is_picture {
                        self.glyphs.push((glyph.id, Point::new(pen as f32, 0.0) + glyph.offset));
                    }
                    pen += f64::from(glyph.advance);
                }
            };
            let (mut clusters, mut placed) = (piece.glyphs.chunk_by(|a, b| a.cluster == b.cluster), 0);
            while let Some(cluster) = if right_to_left { clusters.next_back() } else { clusters.next() } {
                placed += cluster.len();
                place(if right_to_left { piece.glyphs.len() - placed } else { placed - cluster.len() }, cluster);
            }
        }
        let text = &shaped.text[start..];
        let stretch = stretch_to.map_or(0.0, |width| self.justify(text, first, width - pen as f32));

        let (ink, runs) = (self.finish_clusters(text, first, scale), line.paragraph.runs_in(&line.text));
        let even @ Metrics { above, below } = shaped.line_metrics(runs);
        let asked = if shaped.even_lines { shaped.asked_metrics(runs) } else { even };
        self.lines.push(SetLine {
            text: line.text.start - start..line.text.end - start,
            right_to_left: line.paragraph.level.is_rtl(),
            elided: line.ending == Ending::Ellipsis,
            above: above * scale,
            height: (above + below).max(0.0) * scale,
            width: (pen as f32 + stretch).max(0.0) * scale,
            least_width: line.width as f32 * scale,
            ink,
            clusters: first as u32..self.clusters.len() as u32,
            excess: Metrics { above: asked.above - above, below: asked.below - below },
            overlap: Cell::new(None),
        });
    }

    /// Shares `spare` out after the spaces among the clusters from `first` on, and between the letters of scripts that
    /// have no spaces. Returns how much it added.
    fn justify(&mut self, text: &str, first: usize, spare: f32) -> f32 {
        let characters = |cluster: &SetCluster| &text[widened(&cluster.text)];
        let unspaced = |cluster: &SetCluster| {
            use Script::{Han, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai};
            matches!(script_of(characters(cluster)), Some(Han | Hiragana | Katakana | Khmer | Lao | Myanmar | Thai))
        };
        let gives = |pair: &[SetCluster]| matches!(characters(&pair[0]), " " | "\u{a0}") || pair.iter().any(unspaced);
        let gaps: Vec<bool> = self.clusters[first..].windows(2).map(gives).collect();
        let count = gaps.iter().filter(|&&gap| gap).count();
        // Stretching would take what follows a tab off its stop.
        if count == 0 || self.clusters[first..].iter().any(|cluster| characters(cluster) == "\t") {
            return 0.0;
        }
        let mut passed = 0;
        for (index, gap) in (first + 1..).zip(gaps) {
            passed += usize::from(gap);
            let (shift, glyphs) = (spare * passed as f32 / count as f32, self.glyphs_of(index));
            self.clusters[index].x += shift;
            self.glyphs[widened(&glyphs)].iter_mut().for_each(|(_, origin)| origin.x += shift);
        }
        spare
    }

    /// Scales the clusters from `first` on, and returns the box around their ink.
    fn finish_clusters(&mut self, text: &str, first: usize, scale: f32) -> Option<Rect> {
        let mut ink = None::<Rect>;
        for index in (first..self.clusters.len()).rev() {
            let (glyphs, cluster) = (self.glyphs_of(index), &mut self.clusters[index]);
            cluster.x *= scale;
            let Type { font, size, .. } = &self.types[cluster.type_index as usize];
            for (id, origin) in &mut self.glyphs[widened(&glyphs)] {
                *origin = Point::new(origin.x * scale, origin.y * scale);
                if let Some(own) = font.ink(*id, *size) {
                    let bounds = own.bounds.moved(*origin);
                    ink = Some(ink.map_or(bounds, |ink| ink.union(bounds)));
                    self.has_color |= own.in_color;
                } else if let Some(character) = text[widened(&cluster.text)].chars().next() {
                    font.explain_blank(*id, character, glyphs.len() == 1);
                }
            }
        }
        ink
    }

    /// Looks only at the latest types, so that text with very many costs no more for each than text with few.
    fn index_of(&mut self, shaped: &Shaped, Piece { run, text, level, .. }: &Piece<'_>, scale: f32) -> u32 {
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
            right_to_left: level.is_rtl(),
        };
        let known = (0..self.types.len()).rev().take(16).find(|&index| self.types[index] == wanted);
        known.unwrap_or_else(|| {
            self.types.push(wanted);
            self.types.len() - 1
        }) as u32
    }

    fn glyphs_of(&self, index: usize) -> Range<u32> {
        self.clusters[index].first_glyph
            ..self.clusters.get(index + 1).map_or(self.glyphs.len() as u32, |next| next.first_glyph)
    }

    /// A line's clusters from left to right, for a text in which this is the passage with that number, and starts there.
    pub fn clusters<'a>(
        &'a self,
        line: &'a SetLine,
        passage: u32,
        start: usize,
    ) -> impl ExactSizeIterator<Item = Cluster> + 'a {
        widened(&line.clusters).map(move |index| {
            let SetCluster { ref text, x, type_index, .. } = self.clusters[index];
            let right = if index + 1 == line.clusters.end as usize { line.width } else { self.clusters[index + 1].x };
            Cluster {
                text: start + text.start as usize..start + text.end as usize,
                right_to_left: self.types[type_index as usize].right_to_left,
                x,
                width: (right - x).max(0.0),
                passage,
                type_index,
                glyphs: self.glyphs_of(index),
            }
        })
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.lines) + size_of_val(&*self.clusters) + size_of_val(&*self.glyphs)
    }

    /// Whether it has the same glyphs and clusters, on as many lines.
    pub fn draws_as(&self, other: &Self) -> bool {
        self.id == other.id
            || (&self.glyphs, &self.clusters, &self.types) == (&other.glyphs, &other.clusters, &other.types)
                && self.lines.iter().map(|line| &line.clusters).eq(other.lines.iter().map(|line| &line.clusters))
    }
}

pub(super) fn widened(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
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
