//! Lines aligned in a width, with their spans and rules: all that decides the shape of drawn text.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;
use unicode_segmentation::UnicodeSegmentation;

use super::Align;
use crate::geometry::{Point, Rect};
use crate::text::{Cluster, Line, Lines};
use crate::work::Work;

/// Its coordinates are measured from its left edge, on its first baseline. Those of columns and of a bent text are from its top,
/// and a `Typeset` tells where they are drawn.
#[derive(Clone, PartialEq)]
pub(crate) struct TextBlock {
    pub lines: Rc<Lines>,
    width: f32,
    align: Align,
    /// Plain text has none.
    markup: Option<Rc<Markup>>,
    /// How far the first baseline lies below the top. It is kept here, as is the next, so that moving text reads no line.
    pub baseline: f32,
    /// The box around every glyph's ink.
    pub ink: Option<Rect>,
    /// There is none unless some line has [hanging](Self::hanging) spaces.
    pub hang: Option<Hang>,
}

/// What it takes to find the carets among spaces that hang past the end of a line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Hang {
    /// That of the box, at whose edge they stop.
    pub width: f32,
    pub space: f32,
    pub em: f32,
}

#[derive(PartialEq)]
struct Markup {
    /// Where each span ends in the text.
    ends: Vec<usize>,
    /// The box around each span's part of its lines.
    frames: Vec<Option<Rect>>,
    rules: Vec<Rule>,
}

/// An underline or a strike-through.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rule {
    pub rect: Rect,
    pub span: usize,
    pub line: usize,
}

/// A stretch of a line, and the characters that are drawn there.
pub(crate) struct Cell {
    pub text: Range<usize>,
    /// From the start of the line.
    pub left: f32,
    pub right: f32,
    pub right_to_left: bool,
}

impl TextBlock {
    pub fn new(lines: Rc<Lines>, width: f32, align: Align) -> Self {
        Work::Text.spend(lines.lines.len(), 10);
        // Flush-left text is the same picture at any width, and so shares its coverage.
        let flush_left = lines.lines.iter().all(|line| align.share(line.right_to_left) == 0.0);
        let (width, align) = if flush_left { (0.0, Align::Left) } else { (width, align) };
        let block = Self { baseline: lines.first_baseline(), lines, width, align, markup: None, ink: None, hang: None };
        Self {
            ink: block.placed_lines().filter_map(|(line, start)| Some(line.ink?.moved(start))).reduce(Rect::union),
            ..block
        }
    }

    /// Divides it into spans, each given by where it ends and whether it is underlined and struck through.
    pub fn with_spans(mut self, spans: &[(usize, [bool; 2])]) -> Self {
        if spans.len() == 1 && spans[0].1 == [false; 2] {
            return self;
        }
        Work::Text.spend(self.lines.text.len() + spans.len(), 60);
        let ends = spans.iter().map(|&(end, _)| end).collect();
        let mut markup = Markup { ends, frames: vec![None; spans.len()], rules: Vec::new() };
        for (number, (line, start)) in self.placed_lines().enumerate() {
            let mut rules = [Vec::<Rule>::new(), Vec::new()];
            for (cluster, cell) in self
                .lines
                .clusters(line)
                .flat_map(|own| self.cells(&own).into_iter().map(move |cell| (own.clone(), cell)))
            {
                let (span, used) = (markup.span_of(&cell.text), self.lines.type_of(&cluster));
                let across = |top, height| Rect::new(cell.left, top, cell.right - cell.left, height).moved(start);
                let (frame, own) = (&mut markup.frames[span], across(line.top - line.baseline, line.height));
                *frame = Some(frame.map_or(own, |frame| frame.union(own)));
                for kind in (0..2).filter(|&kind| spans[span].1[kind] && cell.left < cell.right) {
                    let [top, thickness] = used.primary.rules()[kind].map(|ems| ems * used.size);
                    // A column is underlined on its left, since readings go on its right.
                    let top = if self.lines.is_vertical { [0.55 * used.size, -thickness / 2.0][kind] } else { top };
                    let rect = across(top, thickness);
                    match rules[kind].last_mut() {
                        Some(last) if last.span == span && last.rect.right() > rect.x - 0.01 => {
                            last.rect.width = rect.right() - last.rect.x
                        }
                        _ => rules[kind].push(Rule { rect, span, line: number }),
                    }
                }
            }
            markup.rules.extend(rules.into_iter().flatten());
        }
        self.markup = Some(Rc::new(markup));
        self
    }

    /// Each line, with the start of its baseline.
    pub fn placed_lines(&self) -> impl Iterator<Item = (&Line, Point)> {
        self.lines.lines.iter().map(|line| (line, self.start_of(line)))
    }

    pub fn start_of(&self, line: &Line) -> Point {
        Point::new((self.width - line.width) * self.align.share(line.right_to_left), line.baseline - self.baseline)
    }

    /// The spaces after a line's text that are on no line, and whether they end the paragraph. The last before a wrap is
    /// left out, since it stands for the break as `\n` does.
    pub fn hanging(&self, line: &Line) -> (Range<usize>, bool) {
        let is_break = |character| matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
        let rest = if line.elided { "" } else { &self.lines.text[line.text.end..] };
        let after = rest.trim_start_matches(|character: char| character.is_whitespace() && !is_break(character));
        let (spaces, ends) = (&rest[..rest.len() - after.len()], after.chars().next().is_none_or(is_break));
        let length = if ends { spaces.len() } else { spaces.char_indices().next_back().map_or(0, |(at, _)| at) };
        if length == 0 {
            return (line.text.end..line.text.end, ends);
        }
        // Spaces that do not hang, such as no-break ones, may start the next line.
        let lines = &self.lines.lines;
        let next = lines.get(lines.partition_point(|other| other.text.start <= line.text.start));
        let end = next.map_or(usize::MAX, |next| next.text.start).min(line.text.end + length);
        (line.text.end..end, ends && end == line.text.end + length)
    }

    /// A cell for each of a line's hanging spaces, in the order that they are read. They stop at the edge of the box, and
    /// those that end a paragraph reach it, or they would have been on the line.
    pub fn hanging_cells(&self, line: &Line) -> Vec<Cell> {
        let Some(Hang { width, space, em }) = self.hang else { return Vec::new() };
        let ((spaces, ends), right_to_left, start) = (self.hanging(line), line.right_to_left, self.start_of(line).x);
        let (room, mut used) = (if right_to_left { start } else { width - start - line.width }.max(0.0), 0.0_f32);
        Work::Text.spend(spaces.len(), 50);
        let cell = |(at, character): (usize, char)| {
            let text = spaces.start + at..spaces.start + at + character.len_utf8();
            let advance = match character {
                _ if ends && text.end == spaces.end => room,
                ' ' => space,
                '\t' => 8.0 * space,
                _ => em,
            };
            let from = used;
            used = (used + advance).min(room);
            let [left, right] = if right_to_left { [-used, -from] } else { [line.width + from, line.width + used] };
            Cell { text, left, right, right_to_left }
        };
        self.lines.text[spaces.clone()].char_indices().map(cell).collect()
    }

    /// A cluster's graphemes from left to right. Those of a ligature share its width equally.
    pub fn cells(&self, cluster: &Cluster) -> SmallVec<[Cell; 3]> {
        let &Cluster { ref text, right_to_left, x, width, .. } = cluster;
        let graphemes = self.lines.text[text.clone()].grapheme_indices(true);
        let mut texts: SmallVec<[_; 3]> =
            graphemes.map(|(at, own)| text.start + at..text.start + at + own.len()).collect();
        texts.extend(texts.is_empty().then(|| text.clone()));
        if right_to_left {
            texts.reverse();
        }
        let count = texts.len() as f32;
        let edge = |index: usize| x + width * index as f32 / count;
        texts
            .into_iter()
            .enumerate()
            .map(|(i, text)| Cell { text, left: edge(i), right: edge(i + 1), right_to_left })
            .collect()
    }

    pub fn span_count(&self) -> usize {
        self.markup.as_ref().map_or(1, |markup| markup.ends.len())
    }

    /// The span in which `text` starts. A mark that was added, and has no text, goes with what it follows.
    pub fn span_of(&self, text: &Range<usize>) -> usize {
        self.markup.as_ref().map_or(0, |markup| markup.span_of(text))
    }

    pub fn rules(&self) -> &[Rule] {
        self.markup.as_ref().map_or(&[], |markup| &markup.rules)
    }

    /// The box that a gradient runs across: that of one span, or of all the lines.
    pub fn frame(&self, span: Option<usize>) -> Rect {
        let lines = self
            .placed_lines()
            .map(|(line, start)| Rect::new(0.0, line.top - line.baseline, line.width, line.height).moved(start));
        let own = self.markup.as_ref().zip(span).map(|(markup, span)| markup.frames[span]);
        own.unwrap_or_else(|| lines.reduce(Rect::union)).unwrap_or_default()
    }

    pub fn bytes(&self) -> usize {
        self.lines.bytes()
            + self
                .markup
                .as_ref()
                .map_or(0, |m| size_of_val(&*m.ends) + size_of_val(&*m.frames) + size_of_val(&*m.rules))
    }
}

impl Markup {
    fn span_of(&self, text: &Range<usize>) -> usize {
        let at = if text.is_empty() { text.start.saturating_sub(1) } else { text.start };
        self.ends.partition_point(|&end| end <= at).min(self.ends.len() - 1)
    }
}

// Every number in it is finite.
impl Eq for TextBlock {}

impl Hash for TextBlock {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.lines, self.width as i32, self.span_count()).hash(state);
    }
}
