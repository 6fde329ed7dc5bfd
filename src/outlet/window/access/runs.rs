//! Cuts a field's text into the runs by which a screen reader moves through lines, words and characters.

use std::collections::BTreeMap;
use std::ops::Range;

use accesskit::{Node, NodeId as Id, Rect, Role, TextDirection, TextPosition, TextSelection};
use unicode_segmentation::UnicodeSegmentation;

use super::describe::bounds;
use super::mirror::{MOST_PARTS, part_id, split_id};
use crate::{NodeId, Ui};

/// AccessKit counts in a byte both the bytes of a character and the characters of a run.
const MOST: usize = u8::MAX as usize;

/// Where text is drawn, by the byte at which each piece starts.
#[derive(Default)]
struct Drawn {
    lines: BTreeMap<usize, Rect>,
    /// The left and right edges of each cluster of glyphs.
    clusters: BTreeMap<usize, [f64; 2]>,
}

impl Drawn {
    /// Nothing, if the node draws something other than `text`, such as a placeholder or a composition.
    fn of(ui: &mut Ui, node: NodeId, text: &str) -> Option<Self> {
        let (layout, mut drawn) = (ui.text_layout(node)?, Self::default());
        for line in ui.text_lines(node) {
            let Some(start) = line.glyphs.iter().map(|glyph| glyph.index).min() else { continue };
            let range = start..start + line.text.len();
            text.get(range.clone()).filter(|&own| own == line.text)?;
            let area = bounds(ui, node, layout.selection_rects(range).into_iter().reduce(crate::Rect::union)?);
            drawn.lines.insert(start, area);
            let mut right = area.x1;
            for cluster in line.glyphs.chunk_by(|a, b| a.index == b.index).rev() {
                let left = cluster.iter().map(|glyph| f64::from(glyph.origin.x)).fold(right, f64::min);
                drawn.clusters.insert(cluster[0].index, [left, std::mem::replace(&mut right, left)]);
            }
        }
        Some(drawn)
    }

    /// Gives a run its box, and each of its characters a place in that.
    fn place(&self, run: &mut Node, characters: &[Range<usize>], line: Rect) {
        let mut cells = characters.iter().filter_map(|character| self.clusters.get(&character.start));
        let Some(&first) = cells.next() else { return };
        let backwards = cells.next_back().is_some_and(|last| last[0] < first[0]);
        // What has no glyph of its own, such as a line break, stands at the end of the character before it.
        let mut end = first[usize::from(backwards)];
        let cell = |character: &Range<usize>| {
            let cell = self.clusters.get(&character.start).copied().unwrap_or([end; 2]);
            end = cell[usize::from(!backwards)];
            cell
        };
        let cells: Vec<_> = characters.iter().map(cell).collect();
        let [x0, x1] = cells.iter().fold(first, |all, cell| [all[0].min(cell[0]), all[1].max(cell[1])]);
        let position = |&[left, right]: &[f64; 2]| if backwards { x1 - right } else { left - x0 } as f32;
        run.set_bounds(Rect { x0, x1, ..line });
        run.set_text_direction(if backwards { TextDirection::RightToLeft } else { TextDirection::LeftToRight });
        run.set_character_positions(Vec::from_iter(cells.iter().map(position)));
        run.set_character_widths(Vec::from_iter(cells.iter().map(|[left, right]| (right - left) as f32)));
    }
}

/// The runs of a field with this id, of which there is at least one. Those that are not drawn get the field's box.
pub(super) fn describe(ui: &mut Ui, node: NodeId, id: Id, text: &str, area: Rect) -> Vec<Node> {
    let drawn = Drawn::of(ui, node, text).unwrap_or_default();
    let words = text.split_word_bound_indices().filter(|(_, word)| !word.trim().is_empty());
    let words: Vec<_> = words.map(|(start, _)| start).collect();
    let characters = characters(text);
    let ends_line = |character: &Range<usize>| text[character.clone()].ends_with('\n');
    let lines = characters.chunk_by(|before, next| !ends_line(before) && !drawn.lines.contains_key(&next.start));
    let mut pieces: Vec<_> = lines.flat_map(|line| line.chunks(MOST).map(|run| (line[0].start, run))).collect();
    // The caret needs somewhere to stand on an empty last line.
    pieces.extend(characters.last().is_none_or(ends_line).then_some((text.len(), &[][..])));
    pieces.truncate(MOST_PARTS);

    let run = |(index, &(line, characters)): (usize, &(usize, &[Range<usize>]))| {
        let mut run = Node::new(Role::TextRun);
        run.set_value(String::from_iter(characters.iter().map(|character| &text[character.clone()])));
        run.set_character_lengths(Vec::from_iter(characters.iter().map(|character| character.len() as u8)));
        let starts =
            (0..=u8::MAX).zip(characters).filter(|(_, character)| words.binary_search(&character.start).is_ok());
        run.set_word_starts(Vec::from_iter(starts.map(|(index, _)| index)));
        run.set_bounds(area);
        if let Some(&line) = drawn.lines.get(&line) {
            drawn.place(&mut run, characters, line);
        }
        if index > 0 && pieces[index - 1].0 == line {
            run.set_previous_on_line(part_id(id, index - 1));
        }
        if pieces.get(index + 1).is_some_and(|next| next.0 == line) {
            run.set_next_on_line(part_id(id, index + 1));
        }
        run
    };
    pieces.iter().enumerate().map(run).collect()
}

/// The bytes of each grapheme. One that is too long for AccessKit is cut up.
fn characters(text: &str) -> Vec<Range<usize>> {
    let mut all = Vec::new();
    for (mut start, mut rest) in text.grapheme_indices(true) {
        while !rest.is_empty() {
            let length = rest.floor_char_boundary(MOST);
            all.push(start..start + length);
            (start, rest) = (start + length, &rest[length..]);
        }
    }
    all
}

fn length(run: &Node) -> usize {
    run.value().map_or(0, str::len)
}

/// The selection between two bytes of a field's text.
pub(super) fn selection(runs: &[Node], id: Id, bytes: [usize; 2]) -> TextSelection {
    let [anchor, focus] = bytes.map(|mut byte| {
        let mut index = 0;
        while index + 1 < runs.len() && byte >= length(&runs[index]) {
            (byte, index) = (byte - length(&runs[index]), index + 1);
        }
        let passed = runs[index].character_lengths().iter().scan(byte, |left, &length| {
            *left = left.checked_sub(length.into())?;
            Some(())
        });
        TextPosition { node: part_id(id, index), character_index: passed.count() }
    });
    TextSelection { anchor, focus }
}

/// The byte of a field's text at a position, if that is in the field.
pub(super) fn byte(runs: &[Node], id: Id, position: TextPosition) -> Option<usize> {
    let (owner, index) = split_id(position.node);
    let index = index.filter(|_| owner == id)?;
    let within = runs.get(index)?.character_lengths().get(..position.character_index)?;
    Some(runs[..index].iter().map(length).chain(within.iter().map(|&length| length.into())).sum())
}
