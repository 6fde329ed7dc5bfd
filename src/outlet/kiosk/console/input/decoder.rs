//! Turns one device's evdev events into touches, moves and keys.

use evdev::{AbsoluteAxisCode as Axis, EventSummary, InputEvent, KeyCode, RelativeAxisCode, SynchronizationCode};

use super::finger::{Finger, SLOTS};
use super::slotless::Slotless;
use crate::{KeyState, Pointer};

/// The pixels that a stroke across a whole touchpad moves the cursor.
const PAD_REACH: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pointing {
    Touch,
    MultiTouch,
    /// A multi-touch screen that leaves it to us to follow its fingers.
    Slotless,
    Mouse,
    /// A mouse that tells its place, as a virtual machine's does.
    Tablet,
    Touchpad,
}

impl Pointing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Touch => "touch screen",
            Self::MultiTouch | Self::Slotless => "multi-touch screen",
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
    /// What was taken for a finger is a palm.
    Cancelled(u8),
    MouseBy([f32; 2]),
    MouseTo([f32; 2]),
    Button(Pointer, bool),
    Wheel([f32; 2]),
    Key(KeyCode, KeyState),
    /// The device has gone, or some of its events have.
    Lost,
}

/// How far a decoder can be trusted.
#[derive(Clone, Copy, PartialEq)]
enum Footing {
    InStep,
    /// The kernel has dropped events, and the rest of this packet means nothing.
    Skipping,
    Outdated,
}

pub(super) struct Decoder {
    pointing: Option<Pointing>,
    ranges: [[i32; 2]; 2],
    slot: usize,
    /// Each slot as it was last reported, and as the events since have left it.
    told: [Finger; SLOTS],
    fingers: [Finger; SLOTS],
    /// The contact in each slot that has been a palm, and stays one however the panel sees it later.
    palms: [Option<i32>; SLOTS],
    slotless: Slotless,
    motion: [f32; 2],
    /// What must wait for the place that the same packet gives.
    waiting: Vec<Report>,
    footing: Footing,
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
            palms: [None; SLOTS],
            slotless: Slotless::default(),
            motion: [0.0; 2],
            waiting: Vec::new(),
            footing: Footing::InStep,
        }
    }

    pub fn start_from(&mut self, slot: i32, fingers: [Finger; SLOTS]) {
        (self.slot, self.told, self.fingers) = (slot as usize, fingers, fingers);
    }

    /// Whether the kernel has dropped events and the broken packet has ended. A new decoder must take over from here.
    pub fn is_outdated(&self) -> bool {
        self.footing == Footing::Outdated
    }

    pub fn feed(&mut self, event: InputEvent, tell: &mut impl FnMut(Report)) {
        match event.destructure() {
            EventSummary::Synchronization(_, SynchronizationCode::SYN_REPORT, _) => match self.footing {
                Footing::InStep => self.end_packet(tell),
                Footing::Skipping | Footing::Outdated => self.footing = Footing::Outdated,
            },
            _ if self.footing != Footing::InStep => {}
            EventSummary::Synchronization(_, SynchronizationCode::SYN_DROPPED, _) => {
                self.footing = Footing::Skipping;
                tell(Report::Lost);
            }
            EventSummary::Synchronization(_, SynchronizationCode::SYN_MT_REPORT, _) => self.slotless.end_contact(),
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
            (KeyCode::BTN_TOUCH | KeyCode::BTN_LEFT, Some(Pointing::Slotless)) => {
                return self.slotless.set_touched(down);
            }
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
        match (self.pointing, axis, self.fingers.get_mut(self.slot)) {
            (Some(Pointing::Slotless), ..) => self.slotless.axis(axis, value),
            (Some(Pointing::MultiTouch), Axis::ABS_MT_SLOT, _) => self.slot = value as usize,
            (Some(Pointing::MultiTouch), _, Some(finger)) => finger.set(axis, value),
            (_, Axis::ABS_X, Some(finger)) => finger.at[0] = value,
            (_, Axis::ABS_Y, Some(finger)) => finger.at[1] = value,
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
        if self.pointing == Some(Pointing::Slotless) {
            self.slotless.end_packet(&mut self.fingers);
        }
        for slot in 0..SLOTS {
            let mut new = self.fingers[slot];
            new.is_palm |= new.contact.is_some() && new.contact == self.palms[slot];
            self.palms[slot] = new.contact.filter(|_| new.is_palm);
            let old = std::mem::replace(&mut self.told[slot], new);
            if old != new {
                self.tell_change(slot as u8, old, new, tell);
            }
        }
        if self.motion != [0.0; 2] {
            tell(Report::MouseBy(std::mem::take(&mut self.motion)));
        }
        self.waiting.drain(..).for_each(tell);
    }

    fn tell_change(&self, slot: u8, old: Finger, new: Finger, tell: &mut impl FnMut(Report)) {
        let (from, to) = (self.place(old), self.place(new));
        let stays = new.touch().is_some() && old.touch() == new.touch();
        match self.pointing {
            Some(Pointing::Tablet) => tell(Report::MouseTo(to)),
            Some(Pointing::Touchpad) if stays => {
                tell(Report::MouseBy([0, 1].map(|axis| (to[axis] - from[axis]) * PAD_REACH)));
            }
            Some(Pointing::Touchpad | Pointing::Mouse) | None => {}
            Some(Pointing::Touch | Pointing::MultiTouch | Pointing::Slotless) if stays => tell(Report::Moved(slot, to)),
            // A lifted finger's place is often noise, so it comes up where it last was.
            Some(Pointing::Touch | Pointing::MultiTouch | Pointing::Slotless) => {
                if old.touch().is_some() {
                    tell(if new.is_palm { Report::Cancelled(slot) } else { Report::Up(slot) });
                }
                if new.touch().is_some() {
                    tell(Report::Down(slot, to));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
