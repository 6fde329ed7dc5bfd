//! Shares the room of a page among its keys.

use super::layout::Page;
use super::notation::{Function, KeySpec};
use crate::{Rect, Size};

/// The keys of a page with their boxes, in widths of a letter and in rows.
pub(super) struct Cells {
    pub keys: Vec<(KeySpec, Rect)>,
    pub size: Size,
}

impl Cells {
    /// Only a docked keyboard can be hidden, and it always can: a page with no key for that gets one beside its last row.
    pub fn of(page: &Page, docked: bool) -> Self {
        let mut rows = page.rows.clone();
        let hides = |key: &KeySpec| key.function == Function::Hide;
        if !docked {
            rows.iter_mut().for_each(|row| row.retain(|key| !hides(key)));
            rows.retain(|row| !row.is_empty());
        }
        let width_of = |row: &[KeySpec]| row.iter().map(|key| key.width.unwrap_or(1.0)).sum::<f32>();
        let width = rows.iter().map(|row| width_of(row)).fold(1.0, f32::max);
        let lacks_hide = docked && !rows.iter().flatten().any(hides);
        let (margin, height) = (f32::from(lacks_hide), rows.len().max(1) as f32);

        let mut keys = Vec::new();
        for (y, row) in rows.into_iter().enumerate() {
            let fills = |key: &KeySpec| key.function == Function::Space && key.width.is_none();
            let (spare, fillers) = (width - width_of(&row), row.iter().filter(|key| fills(key)).count());
            let mut x = margin + if fillers == 0 { spare / 2.0 } else { 0.0 };
            for key in row {
                let own = key.width.unwrap_or(1.0) + if fills(&key) { spare / fillers as f32 } else { 0.0 };
                keys.push((key, Rect::new(x, y as f32, own, 1.0)));
                x += own;
            }
        }
        keys.retain(|(key, _)| key.function != Function::Gap);
        keys.extend(
            lacks_hide.then(|| (KeySpec::plain(Function::Hide), Rect::new(width + 1.0, height - 1.0, 1.0, 1.0))),
        );
        Self { keys, size: Size::new(width + 2.0 * margin, height) }
    }
}
