//! Follows the fingers on a panel of the kernel's type A, which lists all its contacts in each packet, in any order.

use evdev::AbsoluteAxisCode as Axis;

use super::finger::{Finger, SLOTS};
use crate::order::sort_by_number;

#[derive(Default)]
pub(super) struct Slotless {
    /// The packet's contacts so far. Each has the panel's own number for it, if the panel gives those.
    listed: Vec<Finger>,
    next: Entry,
    /// Whether the panel has ever given a contact a size, and a pressure. If so, zero means that it has lifted.
    measures: [bool; 2],
    /// Whether `BTN_TOUCH` last said that nothing touches.
    is_clear: bool,
    /// The panel's number for the contact in each slot.
    numbers: [Option<i32>; SLOTS],
    last_contact: i32,
}

#[derive(Default)]
struct Entry {
    finger: Finger,
    has_place: bool,
    has_lifted: bool,
}

impl Slotless {
    pub fn axis(&mut self, axis: Axis, value: i32) {
        self.next.finger.set(axis, value);
        match axis {
            Axis::ABS_MT_POSITION_X | Axis::ABS_MT_POSITION_Y => self.next.has_place = true,
            Axis::ABS_MT_TRACKING_ID => self.next.has_lifted |= value < 0,
            Axis::ABS_MT_TOUCH_MAJOR | Axis::ABS_MT_PRESSURE => {
                let measures = &mut self.measures[usize::from(axis == Axis::ABS_MT_PRESSURE)];
                *measures |= value > 0;
                self.next.has_lifted |= *measures && value == 0;
            }
            _ => {}
        }
    }

    pub fn set_touched(&mut self, is_touched: bool) {
        self.is_clear = !is_touched;
    }

    pub fn end_contact(&mut self) {
        let Entry { finger, has_place, has_lifted } = std::mem::take(&mut self.next);
        if has_place && !has_lifted && self.listed.len() < SLOTS {
            self.listed.push(finger);
        }
    }

    /// Puts each contact in the slot of the nearest one that it can be, or else in a free slot.
    pub fn end_packet(&mut self, slots: &mut [Finger; SLOTS]) {
        self.end_contact();
        let mut listed: Vec<_> = self.listed.drain(..).map(|finger| (!self.is_clear).then_some(finger)).collect();
        let mut pairs = Vec::new();
        for (slot, old) in slots.iter().enumerate().filter(|(_, old)| old.contact.is_some()) {
            for (index, new) in listed.iter().enumerate() {
                if let Some(new) = new.filter(|new| new.contact == self.numbers[slot]) {
                    let [x, y] = [0, 1].map(|axis| f64::from(old.at[axis].abs_diff(new.at[axis])));
                    pairs.push((x * x + y * y, slot, index));
                }
            }
        }
        sort_by_number(&mut pairs, |pair| pair.0);

        let before = std::mem::take(slots);
        for (_, slot, index) in pairs {
            if let Some(new) = listed[index].take_if(|_| slots[slot].contact.is_none()) {
                slots[slot] = Finger { contact: before[slot].contact, ..new };
            }
        }
        let free = slots.iter_mut().zip(&mut self.numbers).filter(|(finger, _)| finger.contact.is_none());
        for ((finger, number), new) in free.zip(listed.into_iter().flatten()) {
            self.last_contact = self.last_contact.wrapping_add(1);
            (*finger, *number) = (Finger { contact: Some(self.last_contact), ..new }, new.contact);
        }
    }
}
