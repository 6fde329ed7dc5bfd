//! Maps between points and places in laid-out text.

use std::fmt;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::TextBlock;
use super::block::Cell;
use crate::geometry::{Point, Rect};
use crate::text::Line;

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

/// Text as it lies in a node, in design units from the node's top left corner.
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
        let lines = &self.block.lines.lines;
        let below = lines.partition_point(|line| self.origin.y + line.top + line.height <= point.y);
        let Some(line) = lines.get(below).or(lines.last()) else { return Caret::default() };
        let (cells, x) = (self.cells(line), point.x - self.rect(line, 0.0, 0.0).x);
        let mut wide = cells.iter().filter(|cell| cell.left < cell.right);
        match wide.clone().find(|cell| x < cell.right).or(wide.next_back()) {
            Some(cell) if (x < cell.left.midpoint(cell.right)) == cell.right_to_left => Caret::after(cell.text.end),
            Some(cell) => Caret::before(cell.text.start),
            None => Caret::before(line.text.start),
        }
    }

    /// Where a caret stands: a rectangle of no width, as high as its line. An index inside a grapheme goes to that
    /// grapheme's edge, and one in text that is not shown goes to the end of the line before it.
    pub fn caret_rect(&self, Caret { index, trailing }: Caret) -> Rect {
        let lines = &self.block.lines.lines;
        let mut number = lines.partition_point(|line| line.text.start <= index).saturating_sub(1);
        if trailing && number > 0 && lines[number - 1].text.end == index {
            number -= 1;
        }
        let Some(line) = lines.get(number) else { return Rect::at(self.origin, crate::Size::ZERO) };
        let (cells, index) = (self.cells(line), index.min(line.text.end));
        let edge = |cell: &Cell, end: bool| if end == cell.right_to_left { cell.left } else { cell.right };
        let before = cells.iter().find(|cell| cell.text.contains(&index)).map(|cell| edge(cell, false));
        let after =
            cells.iter().find(|cell| cell.text.start < index && index <= cell.text.end).map(|cell| edge(cell, true));
        let x = if trailing { after.or(before) } else { before.or(after) };
        let x = x.unwrap_or(if line.right_to_left { line.width } else { 0.0 });
        self.rect(line, x, x)
    }

    /// The rectangles that cover every grapheme with a byte in `range`, line by line and from left to right. In mixed
    /// directions one line can have several. A line break, or the spaces at which a line wraps, get a narrow one.
    pub fn selection_rects(&self, range: Range<usize>) -> Vec<Rect> {
        let overlaps = |text: &Range<usize>| text.start.max(range.start) < text.end.min(range.end);
        let mut rects = Vec::new();
        let lines = &self.block.lines.lines;
        for (number, line) in lines.iter().enumerate() {
            let ending = line.text.end..lines.get(number + 1).map_or(line.text.end, |next| next.text.start);
            if !overlaps(&(line.text.start..ending.end)) {
                continue;
            }
            let (mut cells, stub) = (self.cells(line), line.height / 4.0);
            let (at, left) = if line.right_to_left { (0, -stub) } else { (cells.len(), line.width) };
            cells.insert(at, Cell { text: ending, left, right: left + stub, right_to_left: line.right_to_left });
            let runs = cells
                .split(|cell| !overlaps(&cell.text))
                .filter_map(|run| Some((run.first()?.left, run.last()?.right)));
            rects.extend(runs.map(|(left, right)| self.rect(line, left, right)));
        }
        rects
    }

    fn rect(&self, line: &Line, left: f32, right: f32) -> Rect {
        Rect::new(self.block.start_of(line).x + left, line.top, right - left, line.height).moved(self.origin)
    }

    /// A line's graphemes from left to right. The shaper may have cut one into several clusters.
    fn cells(&self, line: &Line) -> Vec<Cell> {
        let graphemes = self.block.lines.text[line.text.clone()].grapheme_indices(true);
        let starts: Vec<_> = graphemes.map(|(at, _)| line.text.start + at).chain([line.text.end]).collect();
        let mut cells: Vec<Cell> = Vec::new();
        let clusters = self.block.lines.clusters(line).iter().filter(|cluster| !cluster.text.is_empty());
        for cell in clusters.flat_map(|cluster| self.block.cells(cluster)) {
            let next = starts.partition_point(|&start| start <= cell.text.start).clamp(1, starts.len() - 1);
            let text = starts[next - 1]..starts[next];
            match cells.last_mut() {
                Some(last) if last.text == text => last.right = cell.right,
                _ => cells.push(Cell { text, ..cell }),
            }
        }
        cells
    }
}

impl fmt::Debug for TextLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextLayout").field("text", &self.block.lines.text).finish_non_exhaustive()
    }
}
