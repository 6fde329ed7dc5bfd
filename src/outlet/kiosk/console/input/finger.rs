//! What a touch screen says of one contact.

use evdev::AbsoluteAxisCode as Axis;

/// Fingers past this many are not followed.
pub(super) const SLOTS: usize = 32;

// From linux/input.h.
const MT_TOOL_PALM: i32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Finger {
    /// A number that tells it from the last one in its slot, while the panel senses it.
    pub contact: Option<i32>,
    pub at: [i32; 2],
    pub is_hovering: bool,
    pub is_palm: bool,
}

impl Finger {
    /// Takes the value of a multi-touch axis.
    pub fn set(&mut self, axis: Axis, value: i32) {
        match axis {
            Axis::ABS_MT_TRACKING_ID => self.contact = (value >= 0).then_some(value),
            Axis::ABS_MT_POSITION_X => self.at[0] = value,
            Axis::ABS_MT_POSITION_Y => self.at[1] = value,
            Axis::ABS_MT_DISTANCE => self.is_hovering = value > 0,
            Axis::ABS_MT_TOOL_TYPE => self.is_palm = value == MT_TOOL_PALM,
            _ => {}
        }
    }

    /// The contact, if that is a finger on the glass.
    pub fn touch(self) -> Option<i32> {
        self.contact.filter(|_| !self.is_hovering && !self.is_palm)
    }
}
