//! Shapes text once, and finds where its lines break at any width.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use icu_segmenter::LineSegmenter;
use unicode_bidi::Level;
use unicode_script::Script;
use unicode_segmentation::UnicodeSegmentation;

use super::font::{Plan, ShapedGlyph};
use super::itemize::{FontPicker, Item, itemize};
use super::{Font, Fonts, TextStyle};

/// Text as runs of glyphs, before it is broken into lines.
pub(crate) struct Shaped {
    pub(super) text: Rc<str>,
    pub(super) size: f32,
    pub(super) line_height: Option<f32>,
    /// The first font of the list, whose metrics every line has at least. There is none if no font is loaded.
    pub(super) primary: Option<Rc<Font>>,
    pub(super) paragraphs: Vec<Paragraph>,
    natural_width: f64,
}

/// The text between two hard line breaks.
pub(super) struct Paragraph {
    pub range: Range<usize>,
    pub level: Level,
    pub runs: Vec<Run>,
    width: f64,
    ruler: OnceCell<Ruler>,
}

pub(super) struct Run {
    pub item: Item,
    plan: Plan,
    /// What is added after each cluster.
    pub spacing: f32,
    /// In the order that they are read.
    glyphs: Vec<ShapedGlyph>,
}

/// What wrapping needs to know, worked out when a paragraph first fails to fit.
struct Ruler {
    /// Each place where the text can be cut, which is between clusters and between graphemes, and its end.
    stops: Vec<Stop>,
}

#[derive(Clone, Copy)]
struct Stop {
    at: usize,
    /// Where a line that starts here starts.
    start_x: f64,
    /// Where a line that ends here ends, in the text and along the line: before any spaces.
    end: usize,
    end_x: f64,
    /// Whether Unicode's rules allow a line to break here.
    between_words: bool,
}

impl Shaped {
    pub fn new(text: Rc<str>, style: &TextStyle, fonts: &mut Fonts) -> Self {
        let (size, weight) = (style.used_size(), style.used_weight());
        let chain = fonts.chain(style.font(), weight);
        let primary = chain.first().map(|face| fonts.instance(face, weight));
        let mut shaped =
            Self { text, size, line_height: style.line_height(), primary, paragraphs: Vec::new(), natural_width: 0.0 };
        if let Some(primary) = shaped.primary.clone() {
            let mut picker = FontPicker { fonts, chain, weight, primary };
            let paragraphs = hard_lines(&shaped.text).map(|range| shaped.paragraph(range, style, &mut picker));
            shaped.paragraphs = paragraphs.collect();
            shaped.natural_width = shaped.paragraphs.iter().map(|paragraph| paragraph.width).fold(0.0, f64::max);
        }
        shaped
    }

    fn paragraph(&self, range: Range<usize>, style: &TextStyle, picker: &mut FontPicker<'_>) -> Paragraph {
        let (level, items) = itemize(&self.text, range.clone(), style.direction().unwrap_or_default(), picker);
        let shape = |item: Item| {
            let spacing = style.letter_spacing().filter(|_| !is_joined(item.script)).unwrap_or(0.0);
            let language = style.language().map(str::to_owned);
            let plan =
                Plan { script: item.script, right_to_left: item.level.is_rtl(), language, ligatures: spacing == 0.0 };
            let glyphs = item.font.shape(&self.text, item.range.clone(), &plan, self.size);
            Run { item, plan, spacing, glyphs }
        };
        let runs: Vec<Run> = items.into_iter().map(shape).collect();
        let advances: f64 = runs.iter().flat_map(Run::clusters).map(|(_, advance, spacing)| advance + spacing).sum();
        let last_spacing = runs.last().and_then(|run| run.clusters().last()).map_or(0.0, |(_, _, spacing)| spacing);
        Paragraph { range, level, runs, width: advances - last_spacing, ruler: OnceCell::new() }
    }

    /// The least width that needs no break inside a word.
    pub fn widest_word(&self) -> f32 {
        let mut widest: f64 = 0.0;
        for paragraph in &self.paragraphs {
            let stops = &paragraph.ruler(&self.text).stops;
            let mut start = stops[0].start_x;
            for stop in stops.iter().filter(|stop| stop.between_words) {
                widest = widest.max(stop.end_x - start);
                start = stop.start_x;
            }
        }
        widest as f32
    }

    /// Whether no line has to wrap at `width`.
    pub fn fits(&self, width: f32) -> bool {
        self.natural_width <= with_slack(width)
    }
}

/// A box that was sized to its text comes back from layout a rounding error smaller, and must still hold it.
fn with_slack(width: f32) -> f64 {
    f64::from(width) * (1.0 + 1e-6) + 0.002
}

impl Paragraph {
    /// The text of each line at `width`, less the spaces at which it wraps, and the width that the line needs. A line
    /// holds at least one grapheme.
    pub fn wrap(&self, text: &str, width: f32) -> Vec<(Range<usize>, f64)> {
        let width = with_slack(width);
        if self.width <= width || self.range.is_empty() {
            return vec![(self.range.clone(), self.width)];
        }
        let stops = &self.ruler(text).stops;
        let (mut lines, mut from) = (Vec::new(), 0);
        while from + 1 < stops.len() {
            let start = stops[from];
            let fitting = stops[from + 1..].iter().take_while(|stop| stop.end_x - start.start_x <= width).count();
            // A word too long for any line is cut where it must be. Spaces stay with what they follow.
            let word_end =
                (from + 1..=from + fitting).rev().find(|&i| stops[i].between_words && stops[i].end > start.at);
            let mut to = word_end.unwrap_or(from + fitting.max(1));
            while stops.get(to + 1).is_some_and(|next| next.end == stops[to].end || stops[to].end <= start.at) {
                to += 1;
            }
            lines.push((start.at..stops[to].end.max(start.at), stops[to].end_x - start.start_x));
            from = to;
        }
        lines
    }

    fn ruler(&self, text: &str) -> &Ruler {
        self.ruler.get_or_init(|| Ruler::new(self, text))
    }
}

impl Ruler {
    fn new(paragraph: &Paragraph, text: &str) -> Self {
        let Range { start, end } = paragraph.range;
        let segmenter = LineSegmenter::new_for_non_complex_scripts(Default::default());
        let mut breaks = segmenter.segment_str(&text[start..end]).map(|at| start + at).peekable();
        let mut graphemes = text[start..end].grapheme_indices(true).map(|(at, _)| start + at).peekable();

        let mut stops = Vec::new();
        let mut stop = Stop { at: start, start_x: 0.0, end: start, end_x: 0.0, between_words: false };
        let mut clusters = paragraph.runs.iter().flat_map(Run::clusters).peekable();
        while let Some((at, advance, spacing)) = clusters.next() {
            if reaches(&mut graphemes, at) || stops.is_empty() {
                stops.push(Stop { between_words: reaches(&mut breaks, at), ..stop });
            }
            stop.at = clusters.peek().map_or(end, |&(next, ..)| next);
            if !text[at..stop.at].chars().all(hangs) {
                (stop.end, stop.end_x) = (stop.at, stop.start_x + advance);
            }
            stop.start_x += advance + spacing;
        }
        stops.push(Stop { at: end, between_words: true, ..stop });
        Self { stops }
    }
}

/// Skips the positions before `at`, and tells whether the next is `at`.
fn reaches(positions: &mut std::iter::Peekable<impl Iterator<Item = usize>>, at: usize) -> bool {
    while positions.next_if(|&position| position < at).is_some() {}
    positions.peek() == Some(&at)
}

/// Whether a character vanishes at the end of a wrapped line.
fn hangs(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

impl Run {
    /// Where each cluster starts in the text, its advance, and the spacing after it.
    fn clusters(&self) -> impl Iterator<Item = (usize, f64, f64)> {
        self.glyphs.chunk_by(|a, b| a.cluster == b.cluster).map(|cluster| {
            let advance: f64 = cluster.iter().map(|glyph| f64::from(glyph.advance)).sum();
            (cluster[0].cluster, advance, if advance == 0.0 { 0.0 } else { self.spacing.into() })
        })
    }

    /// The glyphs for the part of the run that lies on `line`, shaped again if the cut parts a kerned or joined pair.
    pub fn glyphs_on(&self, shaped: &Shaped, line: &Range<usize>) -> std::borrow::Cow<'_, [ShapedGlyph]> {
        let range = line.start.max(self.item.range.start)..line.end.min(self.item.range.end);
        let [from, to] = [range.start, range.end].map(|at| self.glyphs.partition_point(|glyph| glyph.cluster < at));
        if [from, to].iter().any(|&cut| cut > 0 && self.glyphs.get(cut).is_some_and(|glyph| glyph.joined)) {
            self.item.font.shape(&shaped.text, range, &self.plan, shaped.size).into()
        } else {
            self.glyphs[from..to].into()
        }
    }
}

/// Scripts whose letters would come apart under letter spacing.
fn is_joined(script: Script) -> bool {
    use Script::{Adlam, Arabic, Hanifi_Rohingya, Mandaic, Mongolian, Nko, Phags_Pa, Syriac};
    matches!(script, Adlam | Arabic | Hanifi_Rohingya | Mandaic | Mongolian | Nko | Phags_Pa | Syriac)
}

/// The ranges between hard line breaks. There is always one.
fn hard_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let breaks = ['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];
        let found = text[start..].match_indices(breaks).next().map(|(at, mark)| (start + at, mark.len()));
        next = found.map(|(at, length)| at + if text[at..].starts_with("\r\n") { 2 } else { length });
        Some(start..found.map_or(text.len(), |(at, _)| at))
    })
}
