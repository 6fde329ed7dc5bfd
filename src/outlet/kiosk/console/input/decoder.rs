//! Turns one device's evdev events into touches, moves and keys.

use evdev::{AbsoluteAxisCode as Axis, EventSummary, InputEvent, KeyCode, RelativeAxisCode, SynchronizationCode};

use crate::{KeyState, Pointer};

/// Fingers past this many are not followed.
pub(super) const SLOTS: usize = 32;

/// The pixels that a stroke across a whole touchpad moves the cursor.
const PAD_REACH: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pointing {
    Touch,
    MultiTouch,
    Mouse,
    /// A mouse that tells its place, as a virtual machine's does.
    Tablet,
    Touchpad,
}

impl Pointing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Touch => "touch screen",
            Self::MultiTouch => "multi-touch screen",
            Self::Mouse => "mouse",
            Self::Tablet => "tablet",
            Self::Touchpad => "touchpad",
        }
    }
}

/// A place is a share of each axis, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::outlet::kiosk::console) enum Report {
    Down(u8, [f32; 2]),
    Moved(u8, [f32; 2]),
    Up(u8),
    MouseBy([f32; 2]),
    MouseTo([f32; 2]),
    Button(Pointer, bool),
    Wheel([f32; 2]),
    Key(KeyCode, KeyState),
    /// The device has gone, or some of its events have.
    Lost,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Finger {
    contact: Option<i32>,
    at: [i32; 2],
}

pub(super) struct Decoder {
    pointing: Option<Pointing>,
    ranges: [[i32; 2]; 2],
    slot: usize,
    /// Each slot as it was last reported, and as the events since have left it.
    told: [Finger; SLOTS],
    fingers: [Finger; SLOTS],
    motion: [f32; 2],
    /// What must wait for the place that the same packet gives.
    waiting: Vec<Report>,
    is_lost: bool,
}

impl Decoder {
    /// `ranges` has the least and the greatest value of each axis.
    pub fn new(pointing: Option<Pointing>, ranges: [[i32; 2]; 2]) -> Self {
        let fingers = [Finger::default(); SLOTS];
        Self {
            pointing,
            ranges,
            slot: 0,
            told: fingers,
            fingers,
            motion: [0.0; 2],
            waiting: Vec::new(),
            is_lost: false,
        }
    }

    pub fn start_from(&mut self, slot: i32, [xs, ys]: [[i32; SLOTS]; 2]) {
        self.fingers = std::array::from_fn(|slot| Finger { contact: None, at: [xs[slot], ys[slot]] });
        (self.slot, self.told) = (slot as usize, self.fingers);
    }

    /// Whether the kernel has dropped events, after which this decoder tells nothing.
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    pub fn feed(&mut self, event: InputEvent, tell: &mut impl FnMut(Report)) {
        match event.destructure() {
            _ if self.is_lost => {}
            EventSummary::Synchronization(_, SynchronizationCode::SYN_REPORT, _) => self.end_packet(tell),
            EventSummary::Synchronization(_, SynchronizationCode::SYN_DROPPED, _) => {
                self.is_lost = true;
                tell(Report::Lost);
            }
            EventSummary::Key(_, code, value) => self.key(code, value),
            EventSummary::AbsoluteAxis(_, axis, value) => self.axis(axis, value),
            EventSummary::RelativeAxis(_, axis, value) => match axis {
                RelativeAxisCode::REL_X => self.motion[0] += value as f32,
                RelativeAxisCode::REL_Y => self.motion[1] += value as f32,
                RelativeAxisCode::REL_HWHEEL => self.waiting.push(Report::Wheel([value as f32, 0.0])),
                RelativeAxisCode::REL_WHEEL => self.waiting.push(Report::Wheel([0.0, -(value as f32)])),
                _ => {}
            },
            _ => {}
        }
    }

    fn key(&mut self, code: KeyCode, value: i32) {
        let down = value != 0;
        let report = match (code, self.pointing) {
            (KeyCode::BTN_TOUCH | KeyCode::BTN_LEFT, Some(Pointing::Touch))
            | (KeyCode::BTN_TOUCH, Some(Pointing::Touchpad)) => return self.fingers[0].contact = down.then_some(0),
            (KeyCode::BTN_TOUCH | KeyCode::BTN_LEFT, Some(Pointing::MultiTouch)) => return,
            (KeyCode::BTN_TOUCH | KeyCode::BTN_LEFT, _) => Report::Button(Pointer::Mouse, down),
            (KeyCode::BTN_RIGHT, _) => Report::Button(Pointer::RightButton, down),
            (KeyCode::BTN_MIDDLE, _) => Report::Button(Pointer::MiddleButton, down),
            _ if value == 2 => Report::Key(code, KeyState::Repeated),
            _ => Report::Key(code, if down { KeyState::Pressed } else { KeyState::Released }),
        };
        self.waiting.push(report);
    }

    fn axis(&mut self, axis: Axis, value: i32) {
        // A multi-touch device repeats its first finger on the plain axes.
        match (self.pointing == Some(Pointing::MultiTouch), axis, self.fingers.get_mut(self.slot)) {
            (true, Axis::ABS_MT_SLOT, _) => self.slot = value as usize,
            (true, Axis::ABS_MT_TRACKING_ID, Some(finger)) => finger.contact = (value >= 0).then_some(value),
            (true, Axis::ABS_MT_POSITION_X, Some(finger)) | (false, Axis::ABS_X, Some(finger)) => finger.at[0] = value,
            (true, Axis::ABS_MT_POSITION_Y, Some(finger)) | (false, Axis::ABS_Y, Some(finger)) => finger.at[1] = value,
            _ => {}
        }
    }

    /// The middle of the step that each value stands for.
    fn place(&self, finger: Finger) -> [f32; 2] {
        std::array::from_fn(|axis| {
            let [least, greatest] = self.ranges[axis].map(f64::from);
            ((f64::from(finger.at[axis]) - least + 0.5) / (greatest - least + 1.0)) as f32
        })
    }

    fn end_packet(&mut self, tell: &mut impl FnMut(Report)) {
        for (slot, (old, new)) in
            (0..).zip(self.told.into_iter().zip(self.fingers)).filter(|(_, (old, new))| old != new)
        {
            let (from, to, stays) = (self.place(old), self.place(new), old.contact == new.contact);
            match self.pointing {
                Some(Pointing::Tablet) => tell(Report::MouseTo(to)),
                Some(Pointing::Touchpad) if stays && new.contact.is_some() => {
                    tell(Report::MouseBy([0, 1].map(|axis| (to[axis] - from[axis]) * PAD_REACH)));
                }
                Some(Pointing::Touch | Pointing::MultiTouch) if stays && new.contact.is_some() => {
                    tell(Report::Moved(slot, to));
                }
                // A lifted finger's place is often noise, so it comes up where it last was.
                Some(Pointing::Touch | Pointing::MultiTouch) => {
                    if old.contact.is_some() {
                        tell(Report::Up(slot));
                    }
                    if new.contact.is_some() {
                        tell(Report::Down(slot, to));
                    }
                }
                _ => {}
            }
        }
        self.told = self.fingers;
        if self.motion != [0.0; 2] {
            tell(Report::MouseBy(std::mem::take(&mut self.motion)));
        }
        self.waiting.drain(..).for_each(tell);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SYN: (u16, u16, i32) = (0, 0, 0);

    fn play(pointing: Pointing, events: &[(u16, u16, i32)]) -> Vec<Report> {
        let (mut decoder, mut reports) = (Decoder::new(Some(pointing), [[0, 1], [10, 11]]), Vec::new());
        decoder.start_from(0, [[0; SLOTS], [10; SLOTS]]);
        for &(kind, code, value) in events {
            decoder.feed(InputEvent::new(kind, code, value), &mut |report| reports.push(report));
        }
        reports
    }

    #[test]
    fn each_slot_is_a_finger_and_keeps_the_values_that_do_not_change() {
        let (slot, id, x, touch) = (|n| (3, 0x2f, n), |n| (3, 0x39, n), |n| (3, 0x35, n), (1, 0x14a, 1));
        let events = [id(7), touch, SYN, slot(1), id(8), x(1), (3, 0, 1), SYN, x(0), slot(0), id(9), SYN];
        let (left, right) = ([0.25, 0.25], [0.75, 0.25]);
        assert_eq!(
            play(Pointing::MultiTouch, &[&events[..], &[slot(99), id(5), slot(1), id(-1), SYN]].concat()),
            [
                Report::Down(0, left),
                Report::Down(1, right),
                Report::Up(0),
                Report::Down(0, left),
                Report::Moved(1, left),
                Report::Up(1)
            ]
        );
    }

    #[test]
    fn a_press_takes_the_place_that_comes_after_it_in_its_packet() {
        let events = [(1, 0x110, 1), (3, 1, 11), SYN];
        assert_eq!(play(Pointing::Touch, &events), [Report::Down(0, [0.25, 0.75])]);
        assert_eq!(
            play(Pointing::Tablet, &events),
            [Report::MouseTo([0.25, 0.75]), Report::Button(Pointer::Mouse, true)]
        );
    }

    #[test]
    fn a_touchpad_moves_the_cursor_only_while_the_finger_stays_down() {
        let events = [(1, 0x14a, 1), (3, 0, 1), SYN, (3, 1, 11), SYN, (1, 0x14a, 0), (3, 0, 0), SYN];
        assert_eq!(play(Pointing::Touchpad, &events), [Report::MouseBy([0.0, 500.0])]);
    }

    #[test]
    fn dropped_events_end_a_touch_without_a_release() {
        let reports = play(Pointing::Touch, &[(1, 0x14a, 1), SYN, (0, 3, 0), (1, 0x14a, 0), SYN]);
        assert_eq!(reports, [Report::Down(0, [0.25, 0.25]), Report::Lost]);
    }
}
