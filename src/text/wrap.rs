//! Finds where a paragraph's lines break at a given width.

use std::ops::Range;

use icu_segmenter::options::{LineBreakOptions, LineBreakWordOption};
use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed};
use unicode_segmentation::UnicodeSegmentation;

use super::paragraph::Paragraph;
use super::{Shaped, WordBreak};

/// What is drawn after a line's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Plain,
    Hyphen,
    Ellipsis,
}

/// One line of a paragraph.
pub(super) struct Broken<'a> {
    pub paragraph: &'a Paragraph,
    /// Without the spaces at which it wraps.
    pub text: Range<usize>,
    pub width: f64,
    pub ending: Ending,
    /// Whether the paragraph goes on after it.
    pub wraps: bool,
    /// Whether it ends inside a word that is too long for any line.
    pub cuts_word: bool,
}

/// A piece of a paragraph that is never cut: whole clusters, and whole graphemes.
pub(super) struct Unit {
    /// From the start of the paragraph, so that an edit before that changes nothing here.
    text: Range<u32>,
    advance: f32,
    spacing: f32,
    kind: Kind,
    /// Whether Unicode's rules allow a line to start with it.
    starts_word: bool,
}

impl Unit {
    fn text_in(&self, paragraph: &Paragraph) -> Range<usize> {
        paragraph.range.start + self.text.start as usize..paragraph.range.start + self.text.end as usize
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ink,
    SoftHyphen,
    /// This and a tab vanish at the end of a wrapped line.
    Space,
    Tab,
}

/// Adds up units along a line.
struct Pen<'a> {
    shaped: &'a Shaped,
    x: f64,
    /// The line up to its last unit that does not vanish.
    line: Broken<'a>,
}

impl<'a> Pen<'a> {
    fn new(shaped: &'a Shaped, paragraph: &'a Paragraph, at: usize) -> Self {
        let line =
            Broken { paragraph, text: at..at, width: 0.0, ending: Ending::Plain, wraps: false, cuts_word: false };
        Self { shaped, x: 0.0, line }
    }

    fn push(&mut self, unit: &Unit) {
        self.x += if unit.kind == Kind::Tab { self.shaped.tab_width(self.x) } else { unit.advance.into() };
        let text = unit.text_in(self.line.paragraph);
        // What has no width, and follows a space, vanishes with that space.
        let stays = match unit.kind {
            Kind::Ink | Kind::SoftHyphen => unit.advance != 0.0 || self.line.text.end == text.start,
            Kind::Space | Kind::Tab => false,
        };
        self.line.ending = if stays && unit.kind == Kind::SoftHyphen { Ending::Hyphen } else { Ending::Plain };
        if stays {
            (self.line.text.end, self.line.width) = (text.end, self.x);
        }
        self.x += f64::from(unit.spacing);
    }

    /// The line so far, with `ending` after it.
    fn finish(&self, ending: Ending) -> Broken<'a> {
        let Broken { text, width, .. } = &self.line;
        let style = &self.shaped.settings[self.shaped.style_at(text.end.saturating_sub(1))].style;
        let mark = || self.shaped.mark_width(text.end, ending) + f64::from(style.letter_spacing().unwrap_or(0.0));
        let width = width + if ending == Ending::Plain { 0.0 } else { mark() };
        Broken { text: text.clone(), width, ending, wraps: true, ..self.line }
    }
}

impl Shaped {
    /// The lines at `width`, as they are asked for. Each holds at least one grapheme.
    pub(super) fn wrap(&self, width: f64) -> impl Iterator<Item = Broken<'_>> {
        self.paragraphs.iter().flat_map(move |paragraph| self.wrap_paragraph(paragraph, width))
    }

    pub(super) fn wrap_paragraph<'a>(
        &'a self,
        paragraph: &'a Paragraph,
        width: f64,
    ) -> impl Iterator<Item = Broken<'a>> {
        let mut rest = Some(if paragraph.width <= width { &[][..] } else { self.units(paragraph) });
        std::iter::from_fn(move || {
            let units = rest.take()?;
            if units.is_empty() {
                let whole = Pen::new(self, paragraph, 0).line;
                return Some(Broken { text: paragraph.range.clone(), width: paragraph.width, ..whole });
            }
            let (line, used) = self.first_line(paragraph, units, width);
            rest = line.wraps.then(|| &units[used..]);
            Some(line)
        })
    }

    /// The longest line that `units` start with, and how many of them it uses up.
    fn first_line<'a>(&'a self, paragraph: &'a Paragraph, units: &[Unit], width: f64) -> (Broken<'a>, usize) {
        let (mut pen, mut best) = (Pen::new(self, paragraph, units[0].text_in(paragraph).start), None);
        for (index, unit) in units.iter().enumerate() {
            // A word that leading spaces push too far goes on the next line, and they stay behind.
            if pen.line.text.is_empty() && index > 0 && unit.starts_word {
                best = Some((
                    Broken { text: pen.line.text.start..unit.text_in(paragraph).start, ..pen.finish(Ending::Plain) },
                    index,
                ));
            }
            if !pen.line.text.is_empty() || best.is_some() {
                let here = (unit.starts_word && !pen.line.text.is_empty())
                    .then(|| pen.finish(pen.line.ending))
                    .filter(|line| line.width <= width);
                best = here.map(|line| (line, index)).or(best);
                if unit.kind == Kind::Ink && unit.advance > 0.0 && pen.x + f64::from(unit.advance) > width {
                    return best.unwrap_or_else(|| (Broken { cuts_word: true, ..pen.finish(Ending::Plain) }, index));
                }
            }
            pen.push(unit);
        }
        // As in CSS, the spaces that end a paragraph count if they fit, so that a caret moves past them.
        let with_spaces = pen.x - f64::from(units[units.len() - 1].spacing);
        if with_spaces <= width && pen.line.text.end < paragraph.range.end {
            (pen.line.text.end, pen.line.width) = (paragraph.range.end, with_spaces);
        }
        (Broken { ending: Ending::Plain, ..pen.line }, units.len())
    }

    /// As much of the paragraph from the start of `line` as fits before an ellipsis, which may be nothing.
    pub(super) fn elide<'a>(&'a self, line: &Broken<'a>, width: f64) -> Broken<'a> {
        let units = self.units(line.paragraph);
        let mut pen = Pen::new(self, line.paragraph, line.text.start);
        let shortest = pen.finish(Ending::Ellipsis);
        let longer = units[units.partition_point(|unit| unit.text_in(line.paragraph).start < line.text.start)..]
            .iter()
            .map(|unit| {
                pen.push(unit);
                pen.finish(Ending::Ellipsis)
            });
        Broken { wraps: false, ..longer.take_while(|line| line.width <= width).last().unwrap_or(shortest) }
    }

    /// The least width that needs no break inside a word.
    pub fn widest_word(&self) -> f32 {
        let words = self.paragraphs.iter().flat_map(|paragraph| {
            self.units(paragraph).chunk_by(|_, next| !next.starts_word).map(move |word| {
                let mut pen = Pen::new(self, paragraph, word[0].text_in(paragraph).start);
                word.iter().for_each(|unit| pen.push(unit));
                pen.finish(pen.line.ending).width
            })
        });
        words.fold(0.0, f64::max) as f32
    }

    fn units<'a>(&self, paragraph: &'a Paragraph) -> &'a [Unit] {
        paragraph.units.get_or_init(|| {
            let Range { start, end } = paragraph.range;
            let text = &self.analysed[start..end];
            let breaks = segmenter(self.settings[0].style.word_break().unwrap_or_default()).segment_str(text);
            let mut breaks = breaks.map(|at| start + at).filter(|&at| !self.is_under_reading(at)).peekable();
            let mut graphemes = text.grapheme_indices(true).map(|(at, _)| start + at).peekable();

            let mut units = Vec::<Unit>::with_capacity(paragraph.runs.iter().map(|run| run.glyphs.len()).sum());
            let mut clusters = paragraph.runs.iter().flat_map(|run| run.clusters()).peekable();
            while let Some((at, advance, spacing)) = clusters.next() {
                let (text, spacing) = (at..clusters.peek().map_or(end, |&(next, ..)| next), spacing as f32);
                match units.last_mut().filter(|_| !reaches(&mut graphemes, at)) {
                    Some(unit) => {
                        unit.advance += std::mem::replace(&mut unit.spacing, spacing) + advance as f32;
                        (unit.text.end, unit.kind) = ((text.end - start) as u32, Kind::Ink);
                    }
                    None => {
                        let (kind, starts_word) = (kind_of(&self.analysed[text.clone()]), reaches(&mut breaks, at));
                        let text = (text.start - start) as u32..(text.end - start) as u32;
                        units.push(Unit { text, advance: advance as f32, spacing, kind, starts_word });
                    }
                }
            }
            units.into()
        })
    }
}

/// ICU's state machine, which has Unicode 18's rules. Its segmenter for version 17 takes quadratic time over Thai.
fn segmenter(word_break: WordBreak) -> LineSegmenterBorrowed<'static> {
    // Given options that are not constants, ICU links the tables of every option.
    let mut segmenter = match word_break {
        WordBreak::Normal => const { LineSegmenter::new_neo_for_non_complex_scripts(LineBreakOptions::default()) },
        WordBreak::KeepAll => {
            const {
                let mut options = LineBreakOptions::default();
                options.word_option = Some(LineBreakWordOption::KeepAll);
                LineSegmenter::new_neo_for_non_complex_scripts(options)
            }
        }
    };
    // The dictionaries, unlike the neural models, break Thai the same way on every platform.
    if cfg!(feature = "dictionaries") {
        segmenter.load_dictionary();
    }
    segmenter
}

/// Skips the positions before `at`, and tells whether the next is `at`.
fn reaches(positions: &mut std::iter::Peekable<impl Iterator<Item = usize>>, at: usize) -> bool {
    while positions.next_if(|&position| position < at).is_some() {}
    positions.peek() == Some(&at)
}

fn kind_of(cluster: &str) -> Kind {
    let hangs = |character: char| character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}');
    match cluster {
        "\t" => Kind::Tab,
        _ if cluster.ends_with('\u{ad}') => Kind::SoftHyphen,
        _ if cluster.chars().all(hangs) => Kind::Space,
        _ => Kind::Ink,
    }
}
