//! Maps between points and places in laid-out text.

use std::fmt;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::TextBlock;
use super::block::Cell;
use crate::geometry::{Point, Rect};
use crate::text::Line;
use crate::work::Work;

/// A place between two graphemes, as a byte index into the text.
///
/// Where a line wraps, or the direction changes, one index has two places on screen. A caret therefore also tells
/// which of its neighbours it stands by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Caret {
    index: usize,
    trailing: bool,
}

impl Caret {
    /// The caret at the leading edge of the grapheme that starts at `index`.
    pub const fn before(index: usize) -> Self {
        Self { index, trailing: false }
    }

    /// The caret at the trailing edge of the grapheme that ends at `index`, as after typing it.
    pub const fn after(index: usize) -> Self {
        Self { index, trailing: true }
    }

    /// The byte index.
    pub const fn index(self) -> usize {
        self.index
    }

    /// Whether it stands by the grapheme that ends at its index.
    pub const fn is_after(self) -> bool {
        self.trailing
    }
}

/// Text as it lies in a node, in design units from the node's top left corner. In columns, left and right are up and down. It
/// knows nothing of a [path](crate::TextPath) or of the poses of letters.
///
/// ```
/// use rimlight::{Caret, Label, Point, Ui};
///
/// let mut ui = Ui::new();
/// let label = ui.add(ui.root(), Label::new("Hello"));
/// let layout = ui.text_layout(label).unwrap();
/// let caret = layout.caret_rect(Caret::before(2));
/// assert_eq!(layout.caret_at(Point::new(caret.x + 1.0, 5.0)).index(), 2);
/// assert_eq!(layout.selection_rects(0..2)[0].right(), caret.x);
/// ```
#[derive(Clone)]
pub struct TextLayout {
    pub(super) block: TextBlock,
    /// The top left corner of the block.
    pub(super) origin: Point,
}

impl TextLayout {
    /// The caret nearest to `point`.
    pub fn caret_at(&self, point: Point) -> Caret {
        let (lines, Point { x: right, y: down }) = (&self.block.lines.lines, point - self.origin);
        let point = if self.block.lines.is_vertical { self.origin + Point::new(down, -right) } else { point };
        let below = lines.partition_point(|line| self.origin.y + line.top + line.height <= point.y);
        let Some(line) = lines.get(below).or(lines.last()) else { return Caret::default() };
        let (cells, x) = (self.cells(line), point.x - (self.block.start_of(line).x + self.origin.x));
        // Hanging spaces pile up at the edge, and past that lies the last of them.
        let (hanging, _) = self.block.hanging(line);
        let is_last_space = |cell: &Cell| !hanging.is_empty() && cell.text.end == hanging.end;
        let mut wide = cells.iter().filter(|cell| cell.left < cell.right || is_last_space(cell));
        match wide.clone().find(|cell| x < cell.right).or(wide.next_back()) {
            Some(cell) if (x < cell.left.midpoint(cell.right)) == cell.right_to_left => Caret::after(cell.text.end),
            Some(cell) => Caret::before(cell.text.start),
            None => Caret::before(line.text.start),
        }
    }

    /// Where a caret stands: a rectangle of no width, as high as its line. An index inside a grapheme goes to that
    /// grapheme's edge, and one in text that is not shown goes to the end of the line before it. Among spaces that did not
    /// fit on their line, it goes on as far as the edge of the box.
    pub fn caret_rect(&self, caret: Caret) -> Rect {
        let Some(line) = self.line_of(caret) else { return Rect::at(self.origin, crate::Size::ZERO) };
        let cells = self.cells(line);
        let x = neighbour(line, &cells, caret).map(|(at, right)| if right { cells[at].right } else { cells[at].left });
        let x = x.unwrap_or(if line.right_to_left { line.width } else { 0.0 });
        self.rect(line, x, x)
    }

    /// The bytes of the line on which a caret stands, without the line break or the spaces at which it wraps.
    pub fn line_range(&self, caret: Caret) -> Range<usize> {
        self.line_of(caret).map_or(0..0, |line| line.text.clone())
    }

    /// Whether the paragraph in which a caret stands runs from right to left.
    pub fn is_right_to_left(&self, caret: Caret) -> bool {
        self.line_of(caret).is_some_and(|line| line.right_to_left)
    }

    /// The carets that the left arrow key leads to from `from`, one grapheme at a time across the screen, and on from
    /// the edge of a line to the next or the one before. With each comes whether a grapheme was passed, and not a
    /// line's edge.
    pub fn carets_left_of(&self, from: Caret) -> impl Iterator<Item = (Caret, bool)> {
        self.carets_beside(from, false)
    }

    /// The same for the right arrow key.
    pub fn carets_right_of(&self, from: Caret) -> impl Iterator<Item = (Caret, bool)> {
        self.carets_beside(from, true)
    }

    fn carets_beside(&self, from: Caret, rightwards: bool) -> impl Iterator<Item = (Caret, bool)> {
        let (lines, first) = (&self.block.lines.lines, self.line_number(from));
        // The direction through the lines is that of the first, or two paragraphs that differ would lead to each other.
        let onwards = rightwards != self.is_right_to_left(from);
        let numbers = std::iter::successors(Some(first), move |n| n.checked_add_signed(if onwards { 1 } else { -1 }));
        numbers.map_while(|number| Some((number, lines.get(number)?))).flat_map(move |(number, line)| {
            let (mut cells, rightwards) = (self.cells(line), onwards != line.right_to_left);
            if number == first {
                let gap = neighbour(line, &cells, from).map_or(0, |(at, right)| at + usize::from(right));
                cells.drain(if rightwards { 0..gap } else { gap..cells.len() });
            }
            if !rightwards {
                cells.reverse();
            }
            let edge = cells.first().map_or(Caret::before(line.text.start), |cell| beside(cell, !rightwards));
            let entry = (number != first).then_some((edge, false));
            entry.into_iter().chain(cells.into_iter().map(move |cell| (beside(&cell, rightwards), true)))
        })
    }

    /// The rectangles that cover every grapheme with a byte in `range`, line by line and from left to right. In mixed
    /// directions one line can have several. A line break, or the spaces at which a line wraps, get a narrow one.
    pub fn selection_rects(&self, range: Range<usize>) -> Vec<Rect> {
        let overlaps = |text: &Range<usize>| text.start.max(range.start) < text.end.min(range.end);
        let mut rects = Vec::new();
        let lines = &self.block.lines.lines;
        for (number, line) in lines.iter().enumerate() {
            let end = self.block.hang.map_or(line.text.end, |_| self.block.hanging(line).0.end);
            let ending = end..lines.get(number + 1).map_or(end, |next| next.text.start);
            if !overlaps(&(line.text.start..ending.end)) {
                continue;
            }
            let (mut cells, stub) = (self.cells(line), line.height / 4.0);
            let (at, left) = match line.right_to_left {
                true => (0, cells.first().map_or(0.0, |cell| cell.left.min(0.0)) - stub),
                false => (cells.len(), cells.last().map_or(line.width, |cell| cell.right.max(line.width))),
            };
            cells.insert(at, Cell { text: ending, left, right: left + stub, right_to_left: line.right_to_left });
            let runs = cells
                .split(|cell| !overlaps(&cell.text))
                .filter_map(|run| Some((run.first()?.left, run.last()?.right)));
            rects.extend(runs.map(|(left, right)| self.rect(line, left, right)));
        }
        rects
    }

    fn line_number(&self, Caret { index, trailing }: Caret) -> usize {
        let lines = &self.block.lines.lines;
        let number = lines.partition_point(|line| line.text.start <= index).saturating_sub(1);
        number - usize::from(trailing && number > 0 && lines[number - 1].text.end == index)
    }

    fn line_of(&self, caret: Caret) -> Option<&Line> {
        self.block.lines.lines.get(self.line_number(caret))
    }

    fn rect(&self, line: &Line, left: f32, right: f32) -> Rect {
        let (start, length) = (self.block.start_of(line).x + left, right - left);
        let rect = match self.block.lines.is_vertical {
            true => Rect::new(-line.top - line.height, start, line.height, length),
            false => Rect::new(start, line.top, length, line.height),
        };
        rect.moved(self.origin)
    }

    /// A line's graphemes from left to right, with its hanging spaces. The shaper may have cut one into several clusters.
    fn cells(&self, line: &Line) -> Vec<Cell> {
        Work::Text.spend(line.text.len(), 150);
        let graphemes = self.block.lines.text[line.text.clone()].grapheme_indices(true);
        let starts: Vec<_> = graphemes.map(|(at, _)| line.text.start + at).chain([line.text.end]).collect();
        let mut cells: Vec<Cell> = Vec::new();
        let clusters = self.block.lines.clusters(line).filter(|cluster| !cluster.text.is_empty());
        for cell in clusters.flat_map(|cluster| self.block.cells(&cluster)) {
            let next = starts.partition_point(|&start| start <= cell.text.start).clamp(1, starts.len() - 1);
            let text = starts[next - 1]..starts[next];
            match cells.last_mut() {
                Some(last) if last.text == text => last.right = cell.right,
                _ => cells.push(Cell { text, ..cell }),
            }
        }
        let hanging = self.block.hanging_cells(line);
        if line.right_to_left {
            cells.splice(0..0, hanging.into_iter().rev());
        } else {
            cells.extend(hanging);
        }
        cells
    }
}

/// The cell of a line by which a caret stands, and whether it stands at its right.
fn neighbour(line: &Line, cells: &[Cell], caret: Caret) -> Option<(usize, bool)> {
    let index = caret.index.min(cells.iter().map(|cell| cell.text.end).fold(line.text.end, usize::max));
    let before = cells.iter().position(|cell| cell.text.contains(&index)).map(|at| (at, cells[at].right_to_left));
    let after = cells.iter().position(|cell| cell.text.start < index && index <= cell.text.end);
    let after = after.map(|at| (at, !cells[at].right_to_left));
    if caret.trailing { after.or(before) } else { before.or(after) }
}

/// The caret at the right of a cell, or at its left.
fn beside(cell: &Cell, right: bool) -> Caret {
    if right == cell.right_to_left { Caret::before(cell.text.start) } else { Caret::after(cell.text.end) }
}

impl fmt::Debug for TextLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextLayout").field("text", &self.block.lines.text).finish_non_exhaustive()
    }
}
