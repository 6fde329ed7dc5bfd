//! Outlines from the CFF2 tables that ttf-parser misreads.
//!
//! It needs a variation store, which a static font lacks, and it gives every glyph the subroutines of one font DICT,
//! of which a CJK font has many. So it is handed a copy of the table that has a store, and only the glyph's own DICT.

use std::cell::RefCell;

use ttf_parser::{CFFError, GlyphId, NormalizedCoordinate, OutlineBuilder, Rect};

use crate::work::{self, Work};

const CHAR_STRINGS: &[u8] = &[17];
const PRIVATE: &[u8] = &[18];
const STORE: &[u8] = &[24];
const FONT_DICTS: &[u8] = &[12, 36];
const SELECTOR: &[u8] = &[12, 37];

/// The header, and a top DICT of three offsets.
const HEAD: usize = 5 + 19;
/// Its length and format, where its regions are, and one set of data. Both of those are empty.
const EMPTY_STORE: [u8; 24] = [0, 22, 0, 1, 0, 0, 0, 12, 0, 1, 0, 0, 0, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
/// The start of an INDEX whose one item is a font DICT of 11 bytes.
const ONE_FONT_DICT: [u8; 7] = [0, 0, 0, 1, 1, 1, 12];

pub(super) struct Cff2 {
    /// It ends where the one font DICT goes.
    table: RefCell<Vec<u8>>,
    end: usize,
    /// The size and the offset of each private DICT.
    privates: Vec<[usize; 2]>,
    /// The first glyph of each run, and the index of its font DICT.
    runs: Vec<[usize; 2]>,
}

impl Cff2 {
    /// There is none if the table needs no help, or is past it.
    pub fn mend(data: &[u8], glyph_count: u16) -> Option<Self> {
        let (top, rest) = data.get(number(data, 2, 1)?..)?.split_at_checked(number(data, 3, 2)?)?;
        let moved = |offset: usize| offset.checked_add(HEAD)?.checked_sub(data.len() - rest.len());
        let offset = |operator| operands(top, operator).map(|[offset]| offset);
        let font_dicts = offset(FONT_DICTS).and_then(|at| items(data.get(at..)?)).unwrap_or_default();
        if offset(STORE).is_some() && font_dicts.len() < 2 {
            return None;
        }
        let private =
            |dict| operands(dict, PRIVATE).and_then(|[size, at]| Some([size, moved(at)?])).unwrap_or_default();
        let runs = offset(SELECTOR).map_or(Some(Vec::new()), |at| runs(data.get(at..)?, glyph_count))?;

        Work::Text.spend(rest.len(), work::BYTE);
        let added = HEAD + rest.len();
        let mut table = vec![2, 0, 5, 0, HEAD as u8 - 5];
        put(&mut table, &[moved(offset(CHAR_STRINGS)?)?], CHAR_STRINGS);
        put(&mut table, &[offset(STORE).map_or(Some(added), moved)?], STORE);
        put(&mut table, &[added + EMPTY_STORE.len()], FONT_DICTS);
        table.reserve_exact(rest.len() + 64);
        for part in [rest, &EMPTY_STORE, &ONE_FONT_DICT] {
            table.extend(part);
        }
        let privates = font_dicts.into_iter().map(private).collect();
        Some(Self { end: table.len(), table: RefCell::new(table), privates, runs })
    }

    pub fn outline(
        &self,
        axes: &[NormalizedCoordinate],
        glyph: GlyphId,
        builder: &mut dyn OutlineBuilder,
    ) -> Result<Rect, CFFError> {
        let begun = &self.runs[..self.runs.partition_point(|&[first, _]| first <= glyph.0.into())];
        let private = self.privates.get(begun.last().map_or(0, |&[_, dict]| dict));
        let mut table = self.table.borrow_mut();
        table.truncate(self.end);
        put(&mut table, private.unwrap_or(&[0; 2]), PRIVATE);
        ttf_parser::cff2::Table::parse(&table).ok_or(CFFError::ReadOutOfBounds)?.outline(axes, glyph, builder)
    }
}

/// An unsigned number of `width` bytes, at most four.
fn number(data: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(data.get(at..)?.get(..width)?.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}

/// Writes an entry of a DICT, with five bytes for each operand.
fn put(dict: &mut Vec<u8>, operands: &[usize], operator: &[u8]) {
    for &operand in operands {
        dict.push(29);
        dict.extend((operand as u32).to_be_bytes());
    }
    dict.extend(operator);
}

/// The sizes or offsets that a DICT gives to `operator`.
fn operands<const N: usize>(mut dict: &[u8], operator: &[u8]) -> Option<[usize; N]> {
    let mut stack = Vec::new();
    loop {
        let first = number(dict, 0, 1)?;
        let (length, operand) = match first {
            0..=27 if dict.starts_with(operator) => return stack.try_into().ok(),
            0..=27 => {
                stack.clear();
                (1 + usize::from(first == 12), None)
            }
            28 => (3, number(dict, 1, 2)),
            29 => (5, number(dict, 1, 4)),
            30 => (1 + dict.iter().position(|byte| byte & 0xf == 0xf)?, None),
            247..=250 => (2, Some((first - 247) * 256 + number(dict, 1, 1)? + 108)),
            251..=254 => (2, None),
            _ => (1, first.checked_sub(139)),
        };
        stack.extend(operand);
        dict = dict.get(length..)?;
    }
}

/// The items of an INDEX of font DICTs, which a selector numbers in 16 bits.
fn items(index: &[u8]) -> Option<Vec<&[u8]>> {
    let count = number(index, 0, 4).filter(|&count| count <= 1 << 16)?;
    let width = number(index, 4, 1).filter(|width| (1..=4).contains(width))?;
    // Offsets start at 1.
    let data = index.get(4 + (count + 1) * width..)?;
    (0..count)
        .map(|at| data.get(number(index, 5 + at * width, width)?..number(index, 5 + (at + 1) * width, width)?))
        .collect()
}

fn runs(selector: &[u8], glyph_count: u16) -> Option<Vec<[usize; 2]>> {
    let (wide, narrow) = match number(selector, 0, 1)? {
        0 => return (0..glyph_count.into()).map(|glyph| Some([glyph, number(selector, 1 + glyph, 1)?])).collect(),
        3 => (2, 1),
        4 => (4, 2),
        _ => return None,
    };
    let starts = (0..number(selector, 1, wide)?.min(glyph_count.into())).map(|run| 1 + wide + run * (wide + narrow));
    starts.map(|at| Some([number(selector, at, wide)?, number(selector, at + wide, narrow)?])).collect()
}
