//! Lets nodes that are alike share one copy of what the passes work out for them.

use std::rc::{Rc, Weak};

/// Enough for the kinds of node that take turns in a row of a table.
const RECENT: usize = 8;

#[derive(Default)]
pub(in crate::ui) struct Pool<T> {
    blank: Rc<T>,
    recent: [Weak<T>; RECENT],
    oldest: usize,
}

impl<T: Clone + PartialEq> Pool<T> {
    pub fn blank(&self) -> Rc<T> {
        self.blank.clone()
    }

    /// A value that is not shared changes in place, so an animation allocates only as it starts.
    pub fn set(&mut self, own: &mut Rc<T>, value: T) {
        if **own == value {
            return;
        }
        if Rc::strong_count(own) == 1 {
            *Rc::make_mut(own) = value;
        } else if let Some(known) = self.recent.iter().filter_map(Weak::upgrade).find(|known| **known == value) {
            *own = known;
        } else {
            *own = Rc::new(value);
            self.recent[self.oldest] = Rc::downgrade(own);
            self.oldest = (self.oldest + 1) % RECENT;
        }
    }
}
