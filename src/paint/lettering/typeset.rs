//! Lists all that a block of text draws, each thing with its place and its letter.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use unicode_segmentation::UnicodeSegmentation;

use super::course::{Course, TextPath};
use crate::geometry::{Path, Point, Rect, Size, Transform};
use crate::order::sort_by_number;
use crate::paint::TextBlock;
use crate::raster::{Boundary, Tip};
use crate::text::{Cluster, Font, Line, Lines, Stance, Type, is_joined_text};
use crate::work::{BYTE, Work};

/// How far the middle of a picture lies above the baseline, in ems. It is that of capitals and of digits.
const PICTURE_MIDDLE: f32 = 0.36;

/// It follows from its block and its path alone, and is in the block's coordinates.
#[derive(Default)]
pub(crate) struct Typeset {
    pub path: Option<TextPath>,
    pub elements: Vec<Element>,
    /// One for each cluster, line by line and from left to right.
    pub letters: Vec<Letter>,
    /// How many there are in the whole text. A picture counts as one.
    pub graphemes: u32,
    /// That of all the lines together.
    pub advance: f64,
    /// The box around every element's ink.
    pub ink: Option<Rect>,
    /// Unless its lines are straight and level, the box that a gradient runs across for each span.
    frames: Vec<Option<Rect>>,
}

/// What appears, lights up or moves together.
pub(crate) struct Letter {
    pub cluster: Cluster,
    pub span: usize,
    pub em: f32,
    /// How many graphemes there are up to its end.
    pub due: u32,
    /// The index of its first grapheme, or of its joined word's.
    pub index: u32,
    /// The advance of all that is read before it.
    pub after: f64,
    /// The start of its baseline in straight, level lines, and the map from those.
    pub line_start: Point,
    pub placement: Transform,
    /// The box around its ink, or its joined word's.
    pub body: Option<Rect>,
}

pub(crate) struct Element {
    pub drawn: Drawn,
    /// The map from its own coordinates, in which it has this ink.
    pub transform: Transform,
    pub ink: Option<Rect>,
    pub span: usize,
    pub letter: usize,
    /// The index of its line. Those of readings follow the block's own.
    pub line: usize,
}

pub(crate) enum Drawn {
    Glyph(SetGlyph),
    /// A part of an underline or a strike-through, and a picture. Each fills its ink.
    Rule,
    Picture,
    /// What has been bent along a path, and how far it is thickened.
    Bent {
        path: Path,
        thickening: f32,
        glyph: Option<SetGlyph>,
        tips: OnceCell<Box<[Tip]>>,
    },
}

pub(crate) struct SetGlyph {
    pub font: Rc<Font>,
    pub id: u16,
    pub size: f32,
    pub in_color: bool,
    /// Where its characters start, in the text or in its reading.
    pub index: usize,
    /// Its origin: from the start of its baseline, or in the block if it is bent.
    pub origin: Point,
}

impl Letter {
    /// The map from coordinates that run along its baseline from its left edge.
    pub fn frame(&self) -> Transform {
        self.placement.at(self.line_start + Point::new(self.cluster.x, 0.0))
    }
}

impl Element {
    /// The glyph that it shows, and where that has its origin in the block.
    pub fn glyph(&self) -> Option<(&SetGlyph, [f64; 2])> {
        match &self.drawn {
            Drawn::Glyph(glyph) => Some((glyph, self.transform.map(Point::ZERO))),
            Drawn::Bent { glyph, .. } => glyph.as_ref().map(|glyph| (glyph, self.transform.map(glyph.origin))),
            Drawn::Rule | Drawn::Picture => None,
        }
    }

    /// The mitres of what is bent.
    pub fn tips(&self) -> &[Tip] {
        let Drawn::Bent { path, tips, .. } = &self.drawn else { return &[] };
        tips.get_or_init(|| Boundary::new(path, &[]).tips().collect())
    }

    pub fn bounds(&self) -> Option<Rect> {
        Some(Rect::from_edges(self.transform.map_bounds(self.ink?)))
    }
}

impl Typeset {
    pub fn new(block: &TextBlock, path: Option<TextPath>) -> Self {
        let lines = &*block.lines;
        let course = path.as_ref().map(|path| Course::new(path, lines));
        let mut setter = Setter { block, course, line: None, set: Self::default(), first_letters: Vec::new() };
        if Work::Text.spend(lines.glyph_count() + lines.text.len(), BYTE * size_of::<(Element, Letter)>() / 2) {
            let starts = grapheme_starts(lines);
            (0..lines.lines.len()).for_each(|line| setter.add_line(line, &starts));
            setter.add_readings();
            setter.add_rules();
            setter.set.graphemes = starts.len() as u32;
        }
        let set = setter.set;
        Self { ink: set.elements.iter().filter_map(Element::bounds).reduce(Rect::union), path, ..set }
    }

    /// The box that a gradient runs across, for one span or for all, unless that is the block's own.
    pub fn frame(&self, span: Option<usize>) -> Option<Rect> {
        match span {
            Some(span) => *self.frames.get(span)?,
            None => self.frames.iter().flatten().copied().reduce(Rect::union),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.elements) + size_of_val(&*self.letters)
    }
}

/// Where each grapheme starts, but for those inside the text that a picture stands for.
fn grapheme_starts(lines: &Lines) -> Vec<usize> {
    let clusters = lines.lines.iter().flat_map(|line| lines.clusters(line));
    let pictures = clusters.filter(|cluster| matches!(lines.type_of(cluster).stance, Stance::Picture(_)));
    let mut pictures = Vec::from_iter(pictures.map(|cluster| cluster.text.clone()));
    sort_by_number(&mut pictures, |text| text.start as f64);
    let is_inside = |at: usize| {
        pictures[..pictures.partition_point(|text| text.start < at)].last().is_some_and(|text| at < text.end)
    };
    lines.text.grapheme_indices(true).map(|(at, _)| at).filter(|&at| !is_inside(at)).collect()
}

struct Setter<'a> {
    block: &'a TextBlock,
    /// As the line with this index follows it.
    course: Option<Course<'a>>,
    line: Option<usize>,
    set: Typeset,
    /// For each line.
    first_letters: Vec<usize>,
}

impl Setter<'_> {
    /// The map from where a cluster lies in straight, level lines, to where it lies in the block.
    fn placement(&self, lines: &Lines, cluster: &Cluster, start: Point) -> Transform {
        let Some(course) = &self.course else {
            return if self.block.lines.is_vertical { Transform::rotation(90.0) } else { Transform::IDENTITY };
        };
        // Its width has the letter spacing at one end, so it stands on the middle of its ink.
        let &Type { ref font, size: em, .. } = lines.type_of(cluster);
        let inks =
            lines.glyphs(cluster).iter().filter_map(|&(id, origin)| Some(font.ink(id, em)?.bounds.moved(origin)));
        let middle = start.x + inks.reduce(Rect::union).map_or(cluster.x + cluster.width / 2.0, |ink| ink.center().x);
        let frame = course.frame(middle.into(), (cluster.width / 2.0).max(em / 4.0).max(1e-3).into());
        frame.at(Point::new(-middle, -self.block.lines.first_baseline()))
    }

    /// Has what is added next follow the path as this line does.
    fn turn_to(&mut self, line: usize) {
        if self.course.is_some() && self.line.replace(line) != Some(line) {
            let lines = &self.block.lines;
            self.course = self.course.map(|course| course.of_line(lines, &lines.lines[line]));
        }
    }

    /// What bends a shape in straight, level lines along the path, if there is one.
    fn bent(&self, path: &Path, transform: Transform, em: f32) -> Option<Path> {
        let from_baseline = Transform::IDENTITY.at(Point::new(0.0, -self.block.lines.first_baseline()));
        Some(self.course.as_ref()?.bend(path, from_baseline.after(transform), em.into()))
    }

    fn add_line(&mut self, number: usize, starts: &[usize]) {
        let (block, first) = (self.block, self.set.letters.len());
        let (lines, line) = (&*block.lines, &block.lines.lines[number]);
        let start = block.start_of(line);
        self.first_letters.push(first);
        self.turn_to(number);
        for cluster in lines.clusters(line) {
            let (em, span, letter) =
                (lines.type_of(&cluster).size, block.span_of(&cluster.text), self.set.letters.len());
            let placement = self.placement(lines, &cluster, start);
            let due = starts.partition_point(|&at| at < cluster.text.end).max(1);
            let index = starts.partition_point(|&at| at <= cluster.text.start).clamp(1, due) - 1;
            let count = self.set.elements.len();
            self.add_cluster(lines, &cluster, start, placement, (span, letter, number));
            let body = self.set.elements[count..].iter().filter_map(Element::bounds).reduce(Rect::union);
            let (due, index) = (due as u32, index as u32);
            self.set.letters.push(Letter {
                cluster,
                span,
                em,
                due,
                index,
                after: 0.0,
                line_start: start,
                placement,
                body,
            });
            if self.course.is_some() || lines.is_vertical {
                self.add_to_frame(letter, line);
            }
        }
        self.read_in_order(first);
    }

    fn add_to_frame(&mut self, letter: usize, line: &Line) {
        let letter @ Letter { cluster, span, .. } = &self.set.letters[letter];
        let cell = Rect::from_edges(letter.frame().map_bounds(Rect::new(
            0.0,
            line.top - line.baseline,
            cluster.width,
            line.height,
        )));
        self.set.frames.resize(self.block.span_count(), None);
        self.set.frames[*span] = Some(self.set.frames[*span].map_or(cell, |so_far| so_far.union(cell)));
    }

    /// Adds up the advances of the letters from `first` on, and makes one of each joined word.
    fn read_in_order(&mut self, first: usize) {
        let mut letters = Vec::from_iter(&mut self.set.letters[first..]);
        sort_by_number(&mut letters, |letter| letter.cluster.text.start as f64);
        for letter in &mut letters {
            letter.after = self.set.advance;
            self.set.advance += f64::from(letter.cluster.width);
        }
        let lines = &self.block.lines;
        let joins = |Letter { cluster, .. }: &Letter| {
            is_joined_text(&lines.text[cluster.text.clone()]) && lines.type_of(cluster).stance == Stance::Plain
        };
        for word in letters.chunk_by_mut(|a, b| a.index == b.index || joins(a) && joins(b)) {
            let (index, body) = (word[0].index, word.iter().filter_map(|letter| letter.body).reduce(Rect::union));
            word.iter_mut().for_each(|letter| (letter.index, letter.body) = (index, body));
        }
    }

    /// `start` is that of the cluster's baseline, and `placement` its [own](Self::placement).
    fn add_cluster(
        &mut self,
        lines: &Lines,
        cluster: &Cluster,
        start: Point,
        placement: Transform,
        (span, letter, line): (usize, usize, usize),
    ) {
        let &Type { ref font, size, stance, .. } = lines.type_of(cluster);
        let upright = Transform::rotation(-90.0);
        if let Stance::Picture(width) = stance {
            let (middle, turn) = match lines.is_vertical {
                true => (Point::new(cluster.x + size / 2.0, 0.0), upright),
                false => (Point::new(cluster.x + width * size / 2.0, -PICTURE_MIDDLE * size), Transform::IDENTITY),
            };
            let ink = Rect::at(Point::new(-width * size / 2.0, -size / 2.0), Size::new(width * size, size));
            let (transform, ink) = (placement.at(start + middle).after(turn), Some(ink).filter(|ink| ink.width > 0.0));
            self.set.elements.push(Element { drawn: Drawn::Picture, transform, ink, span, letter, line });
        }
        let bends = self.course.is_some() && is_joined_text(&lines.text[cluster.text.clone()]);
        for &(id, origin) in lines.glyphs(cluster) {
            let (ink, index, at) = (font.ink(id, size), cluster.text.start, start + origin);
            let in_color = ink.is_some_and(|ink| ink.in_color);
            let glyph = SetGlyph { font: font.clone(), id, size, in_color, index, origin };
            let scale = f64::from(size) / f64::from(font.units_per_em());
            let straight = Transform::IDENTITY.at(at).after(Transform::scale(scale, scale));
            let bent =
                (bends && ink.is_some() && !in_color).then(|| self.bent(&font.outline(id), straight, size)).flatten();
            let (drawn, transform, ink) = match bent {
                Some(path) => {
                    let ([x, y], thickening) = (placement.map(at), font.thickening() * size);
                    let glyph = Some(SetGlyph { origin: Point::new(x as f32, y as f32), ..glyph });
                    let ink = path.bounds().inset(-thickening);
                    (Drawn::Bent { path, thickening, glyph, tips: OnceCell::new() }, Transform::IDENTITY, Some(ink))
                }
                None if stance == Stance::Upright => {
                    (Drawn::Glyph(glyph), placement.at(at).after(upright), ink.map(|ink| ink.bounds))
                }
                None => (Drawn::Glyph(glyph), placement.at(at), ink.map(|ink| ink.bounds)),
            };
            self.set.elements.push(Element { drawn, transform, ink, span, letter, line });
        }
    }

    /// The letters of a line, among those in `within`, that reach past `x` from its start. There is at least one.
    fn letters_from(&self, line: usize, within: Range<usize>, x: f32) -> Range<usize> {
        let (first, end) = (self.first_letters[line] + within.start, self.first_letters[line] + within.end);
        let before = self.set.letters[first..end].partition_point(|own| own.cluster.x + own.cluster.width <= x);
        (first + before).min(end - 1)..end
    }

    /// Each cluster of a reading goes with the letter under its middle.
    fn add_readings(&mut self) {
        let block = self.block;
        for (number, reading) in block.lines.readings.iter().enumerate() {
            self.turn_to(reading.line);
            let start = block.start_of(&block.lines.lines[reading.line]) + reading.start;
            for cluster in reading.lines.lines.iter().flat_map(|line| reading.lines.clusters(line)) {
                let middle = reading.start.x + cluster.x + cluster.width / 2.0;
                let letter = self.letters_from(reading.line, reading.base.clone(), middle).start;
                let owner = (self.set.letters[letter].span, letter, block.lines.lines.len() + number);
                let placement = self.placement(&reading.lines, &cluster, start);
                self.add_cluster(&reading.lines, &cluster, start, placement, owner);
            }
        }
    }

    /// Each letter gets its own part of a rule.
    fn add_rules(&mut self) {
        let block = self.block;
        for rule in block.rules() {
            self.turn_to(rule.line);
            let line = &block.lines.lines[rule.line];
            let start = block.start_of(line);
            for letter in self.letters_from(rule.line, 0..block.lines.clusters(line).len(), rule.rect.x - start.x) {
                let Letter { cluster, em, placement, .. } = &self.set.letters[letter];
                let [left, right] = [cluster.x, cluster.x + cluster.width].map(|edge| edge + start.x);
                if left >= rule.rect.right() {
                    break;
                }
                let (x, right) = (left.max(rule.rect.x), right.min(rule.rect.right()));
                let rect = Rect { x, width: right - x, ..rule.rect };
                let (drawn, ink) = match self.bent(&Path::rect(rect), Transform::IDENTITY, *em) {
                    _ if rect.width < 1e-3 * em => continue,
                    Some(path) => (
                        Drawn::Bent { path: path.clone(), thickening: 0.0, glyph: None, tips: OnceCell::new() },
                        path.bounds(),
                    ),
                    None => (Drawn::Rule, Rect::from_edges(placement.map_bounds(rect))),
                };
                let (transform, span, line) = (Transform::IDENTITY, rule.span, rule.line);
                self.set.elements.push(Element { drawn, transform, ink: Some(ink), span, letter, line });
            }
        }
    }
}
