//! Keeps the true boundary of each glyph that has had a mitred or bevelled outline.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use foldhash::HashMap;

use super::Font;
use crate::cache::Cache;
use crate::raster::{Boundary, Tip};

pub(super) struct Corners {
    boundaries: Cache<u16, Rc<Boundary>>,
    /// These are small, and are needed whenever a text moves.
    tips: HashMap<u16, Rc<[Tip]>>,
}

impl Font {
    fn corners(&self) -> RefMut<'_, Corners> {
        let new = || Corners { boundaries: Cache::new(4 * Self::OUTLINE_BYTES), tips: HashMap::default() };
        self.corners.get_or_init(|| Box::new(RefCell::new(new()))).borrow_mut()
    }

    /// That of its [outline](Self::outline).
    pub fn boundary(&self, glyph: u16) -> Rc<Boundary> {
        self.corners().boundaries.get_or_insert(glyph, || {
            let boundary = Boundary::new(&self.outline(glyph), &[]);
            (boundary.bytes(), Rc::new(boundary))
        })
    }

    pub fn tips(&self, glyph: u16) -> Rc<[Tip]> {
        let known = self.corners().tips.get(&glyph).cloned();
        known.unwrap_or_else(|| {
            let tips: Rc<[Tip]> = self.boundary(glyph).tips().collect();
            self.corners().tips.insert(glyph, tips.clone());
            tips
        })
    }
}
