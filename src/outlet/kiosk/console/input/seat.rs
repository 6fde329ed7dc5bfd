//! Joins all devices into one user's input: places it on the screen, and decides when the screen sleeps.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use evdev::KeyCode;

use super::DeviceId;
use super::decoder::Report;
use super::keyboard::Keyboard;
use crate::outlet::kiosk::Kiosk;
use crate::{Input, KeyState, Modifiers, PixelPoint, PixelSize, Pointer, Rotation, Ui, Wheel};

/// How long the rest of a waking hand clicks nothing either. A drop of water may wake the screen, and never lift.
const WAKING_HAND: Duration = Duration::from_secs(2);

pub(in crate::outlet::kiosk::console) struct Seat {
    rotation: Rotation,
    calibration: [f32; 6],
    blank_after: Option<Duration>,
    /// Whether Control+Alt+Backspace asks to close. The public must not be able to.
    can_close: fn() -> bool,
    panel: Option<PixelSize>,
    /// Where the cursor is, and the device that moved it last, unless it is hidden.
    mouse: Option<PixelPoint>,
    mover: Option<DeviceId>,
    /// The presses that the `Ui` has been told of, with their device and place.
    presses: BTreeMap<Pointer, (DeviceId, PixelPoint)>,
    /// Those that woke the screen, or came with one that did, and when the last one woke it.
    swallowed: BTreeMap<Pointer, DeviceId>,
    woken: Instant,
    keyboard: Keyboard,
    last_input: Instant,
    is_asleep: bool,
}

impl Seat {
    pub fn new(options: &Kiosk, can_close: fn() -> bool, now: Instant) -> Self {
        Self {
            rotation: options.rotation,
            calibration: options.calibration,
            blank_after: options.blank_after,
            can_close: if options.has_chord { can_close } else { || false },
            panel: None,
            mouse: None,
            mover: None,
            presses: BTreeMap::new(),
            swallowed: BTreeMap::new(),
            woken: now,
            keyboard: Keyboard::default(),
            last_input: now,
            is_asleep: false,
        }
    }

    /// What was pressed on another screen clicks nothing on this one.
    pub fn set_panel(&mut self, ui: &mut Ui, panel: Option<PixelSize>) {
        if std::mem::replace(&mut self.panel, panel) != panel {
            self.let_go(ui);
            self.mouse = None;
        }
    }

    /// Where to draw the cursor.
    pub fn mouse(&self) -> Option<PixelPoint> {
        self.mover.and(self.mouse)
    }

    /// When the screen will go to sleep.
    pub fn deadline(&self) -> Option<Instant> {
        self.last_input.checked_add(self.blank_after.filter(|_| !self.is_asleep)?)
    }

    pub fn is_asleep(&mut self, ui: &mut Ui, now: Instant) -> bool {
        if self.deadline().is_some_and(|at| at <= now) {
            self.let_go(ui);
            self.is_asleep = true;
        }
        self.is_asleep
    }

    /// Cancels every press, and hides the cursor.
    pub fn let_go(&mut self, ui: &mut Ui) {
        for pointer in std::mem::take(&mut self.presses).into_keys() {
            ui.input(Input::Cancel(pointer));
        }
        self.hide_mouse(ui);
    }

    fn hide_mouse(&mut self, ui: &mut Ui) {
        if self.mover.take().is_some() {
            ui.input(Input::Leave);
        }
    }

    pub fn take(&mut self, ui: &mut Ui, device: DeviceId, report: Report, now: Instant) {
        let ends = matches!(
            report,
            Report::Lost
                | Report::Up(_)
                | Report::Cancelled(_)
                | Report::Button(_, false)
                | Report::Key(_, KeyState::Released)
        );
        let wakes = !ends && std::mem::take(&mut self.is_asleep);
        if report != Report::Lost {
            self.last_input = now;
        }
        if wakes {
            self.woken = now;
            // The app's own idle timers must learn that someone is there.
            ui.input(Input::Modifiers(self.keyboard.modifiers()));
        }
        let finger = |slot: u8| Pointer::Touch(u64::from(device.0) << 8 | u64::from(slot));
        match report {
            Report::Down(slot, at) => {
                self.hide_mouse(ui);
                self.press(ui, device, finger(slot), self.place(at).filter(|_| !wakes));
            }
            Report::Moved(slot, at) => {
                if let (Some(at), Some((_, last))) = (self.place(at), self.presses.get_mut(&finger(slot))) {
                    *last = at;
                    ui.input(Input::Move(finger(slot), at));
                }
            }
            Report::Up(slot) => self.release(ui, finger(slot), None),
            Report::Cancelled(slot) => {
                self.swallowed.remove(&finger(slot));
                if self.presses.remove(&finger(slot)).is_some() {
                    ui.input(Input::Cancel(finger(slot)));
                }
            }
            Report::MouseTo(at) => self.move_mouse(ui, device, self.place(at)),
            Report::MouseBy([x, y]) => {
                self.move_mouse(ui, device, self.mouse_or_middle().map(|at| PixelPoint::new(at.x + x, at.y + y)));
            }
            Report::Button(button, true) => {
                self.move_mouse(ui, device, self.mouse_or_middle());
                self.press(ui, device, button, self.mouse.filter(|_| !wakes));
            }
            Report::Button(button, false) => self.release(ui, button, self.mouse),
            Report::Wheel([x, y]) => {
                if let Some(at) = self.mouse_or_middle().filter(|_| !wakes) {
                    ui.input(Input::Wheel(at, Wheel::Notches(x, y)));
                }
            }
            Report::Key(code, state) => self.key(ui, device, code, state, wakes),
            Report::Lost => self.lose(ui, device),
        }
    }

    /// Where a share of a device's axes lies in the upright picture.
    fn place(&self, [x, y]: [f32; 2]) -> Option<PixelPoint> {
        let (panel, [a, b, c, d, e, f]) = (self.panel?, self.calibration);
        let at = PixelPoint::new((a * x + b * y + c) * panel.width as f32, (d * x + e * y + f) * panel.height as f32);
        self.inside(self.rotation.to_screen(at, panel))
    }

    fn inside(&self, PixelPoint { x, y }: PixelPoint) -> Option<PixelPoint> {
        let PixelSize { width, height } = self.rotation.turn(self.panel?);
        Some(PixelPoint::new(x.clamp(0.5, width as f32 - 0.5), y.clamp(0.5, height as f32 - 0.5)))
    }

    fn mouse_or_middle(&self) -> Option<PixelPoint> {
        let PixelSize { width, height } = self.rotation.turn(self.panel?);
        self.mouse.or(Some(PixelPoint::new(width as f32 / 2.0, height as f32 / 2.0)))
    }

    fn move_mouse(&mut self, ui: &mut Ui, device: DeviceId, to: Option<PixelPoint>) {
        if let Some(at) = to.and_then(|to| self.inside(to)) {
            (self.mouse, self.mover) = (Some(at), Some(device));
            ui.input(Input::Move(Pointer::Mouse, at));
        }
    }

    /// A press with no place is one on a screen that shows nothing.
    fn press(&mut self, ui: &mut Ui, device: DeviceId, pointer: Pointer, at: Option<PixelPoint>) {
        match at.filter(|_| self.swallowed.is_empty() || self.last_input >= self.woken + WAKING_HAND) {
            Some(at) if self.presses.insert(pointer, (device, at)).is_none() => _ = ui.input(Input::Press(pointer, at)),
            Some(_) => {}
            None => _ = self.swallowed.insert(pointer, device),
        }
    }

    fn release(&mut self, ui: &mut Ui, pointer: Pointer, at: Option<PixelPoint>) {
        self.swallowed.remove(&pointer);
        if let Some((_, last)) = self.presses.remove(&pointer) {
            ui.input(Input::Release(pointer, at.unwrap_or(last)));
        }
    }

    fn key(&mut self, ui: &mut Ui, device: DeviceId, code: KeyCode, state: KeyState, wakes: bool) {
        let before = self.keyboard.modifiers();
        let Some(event) = self.keyboard.event(device, code, state) else { return };
        if event.modifiers() != before {
            ui.input(Input::Modifiers(event.modifiers()));
        }
        // A barcode's first character wakes the screen too, and must not be lost.
        if wakes && event.text().is_none_or(|text| text == " ") {
            return self.keyboard.mute(device, code);
        }
        let closes = event.key() == "Backspace" && event.modifiers().contains(Modifiers::CONTROL | Modifiers::ALT);
        ui.input(if closes && state == KeyState::Pressed && (self.can_close)() {
            Input::CloseRequested
        } else {
            event.into()
        });
    }

    fn lose(&mut self, ui: &mut Ui, device: DeviceId) {
        self.swallowed.retain(|_, owner| *owner != device);
        for (pointer, _) in self.presses.extract_if(.., |_, (owner, _)| *owner == device) {
            ui.input(Input::Cancel(pointer));
        }
        if self.mover == Some(device) {
            self.hide_mouse(ui);
        }
        let keys = self.keyboard.held_on(device);
        if !keys.is_empty() {
            ui.let_go();
        }
        keys.into_iter().for_each(|code| self.key(ui, device, code, KeyState::Released, false));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Button, State};

    const PANEL: PixelSize = PixelSize::new(800, 480);
    const SECOND: Duration = Duration::from_secs(1);

    struct Bench {
        seat: Seat,
        ui: Ui,
        clicks: State<Vec<usize>>,
        now: Instant,
    }

    impl Bench {
        /// Has a marker of 20 pixels in each corner, clockwise from the top left.
        fn new(options: &Kiosk) -> Self {
            let (mut ui, now, size) = (Ui::new(), Instant::now(), options.rotation.turn(PANEL));
            let (mut seat, clicks) = (Seat::new(options, || true, now), ui.store(Vec::new()));
            ui.set_screen_size(size.width, size.height);
            seat.set_panel(&mut ui, Some(PANEL));
            for (corner, [x, y]) in CORNERS.into_iter().enumerate() {
                let marker = Button::new("").with_position(x * size.width as f32, y * size.height as f32);
                let marker = ui
                    .add(ui.root(), marker.with_anchor(x, y).with_size(20.0, 20.0).with_padding(0.0).with_radius(0.0));
                ui.on(marker, Button::CLICKED, move |ui, ()| ui[clicks].push(corner));
            }
            Self { seat, ui, clicks, now }
        }

        fn play(&mut self, device: u32, reports: &[Report]) -> Vec<usize> {
            reports.iter().for_each(|&report| self.seat.take(&mut self.ui, DeviceId(device), report, self.now));
            std::mem::take(&mut self.ui[self.clicks])
        }

        fn sleeps_after(&mut self, time: Duration) -> bool {
            self.now += time;
            self.seat.is_asleep(&mut self.ui, self.now)
        }
    }

    const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    const TAP: [Report; 2] = [Report::Down(0, [0.01, 0.01]), Report::Up(0)];

    #[test]
    fn a_touch_on_a_corner_hits_its_marker_at_every_rotation_with_axes_swapped_or_inverted() {
        type Wiring = fn([f32; 2]) -> [f32; 2];
        let wirings: [([f32; 6], Wiring); 4] = [
            ([1.0, 0.0, 0.0, 0.0, 1.0, 0.0], |[x, y]| [x, y]),
            ([0.0, 1.0, 0.0, 1.0, 0.0, 0.0], |[x, y]| [y, x]),
            ([-1.0, 0.0, 1.0, 0.0, 1.0, 0.0], |[x, y]| [1.0 - x, y]),
            ([0.0, -1.0, 1.0, 1.0, 0.0, 0.0], |[x, y]| [y, 1.0 - x]),
        ];
        let rotations = [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters];
        for (turns, rotation) in rotations.into_iter().enumerate() {
            for (matrix, wiring) in wirings {
                let mut bench = Bench::new(&Kiosk::new("").with_rotation(rotation).with_calibration(matrix));
                for corner in 0..4 {
                    let at = wiring(CORNERS[(corner + turns) % 4]);
                    assert_eq!(
                        bench.play(1, &[Report::Down(0, at), Report::Up(0)]),
                        [corner],
                        "{rotation:?} {matrix:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_device_that_goes_while_it_is_pressed_clicks_nothing() {
        let mut bench = Bench::new(&Kiosk::new(""));
        assert_eq!(bench.play(1, &[TAP[0], Report::Lost, TAP[1]]), [0; 0]);
        assert_eq!(bench.play(2, &TAP), [0]);
        let [tab, space] = [KeyCode::KEY_TAB, KeyCode::KEY_SPACE].map(|code| Report::Key(code, KeyState::Pressed));
        assert_eq!(bench.play(3, &[tab, space, Report::Lost]), [0; 0]);
        assert_eq!(bench.play(4, &[space, Report::Key(KeyCode::KEY_SPACE, KeyState::Released)]), [1]);
    }

    #[test]
    fn the_hand_that_wakes_the_screen_clicks_nothing() {
        let mut bench = Bench::new(&Kiosk::new("").with_blank_after(10 * SECOND));
        assert!(!bench.sleeps_after(9 * SECOND) && bench.play(1, &TAP) == [0] && !bench.sleeps_after(9 * SECOND));
        assert!(bench.sleeps_after(SECOND) && bench.seat.deadline().is_none());
        assert_eq!(bench.play(1, &[TAP[0], Report::Down(1, [0.99, 0.01]), TAP[1], Report::Up(1)]), [0; 0]);
        assert!(!bench.sleeps_after(SECOND));
        assert_eq!(bench.play(1, &TAP), [0]);

        assert!(bench.sleeps_after(10 * SECOND));
        let enter =
            [KeyState::Pressed, KeyState::Repeated, KeyState::Released].map(|own| Report::Key(KeyCode::KEY_ENTER, own));
        assert_eq!([bench.play(2, &enter), bench.play(2, &[enter[0], enter[2]])], [vec![], vec![0]]);
    }

    #[test]
    fn a_waking_touch_that_never_lifts_does_not_block_the_others() {
        let mut bench = Bench::new(&Kiosk::new("").with_blank_after(10 * SECOND));
        assert!(bench.sleeps_after(10 * SECOND));
        assert_eq!(bench.play(1, &[Report::Down(1, [0.5, 0.5]), TAP[0], TAP[1]]), [0; 0]);
        assert!(!bench.sleeps_after(WAKING_HAND));
        assert_eq!(bench.play(1, &TAP), [0]);
    }

    #[test]
    fn the_cursor_starts_in_the_middle_stays_on_the_screen_and_hides_from_a_finger() {
        let mut bench = Bench::new(&Kiosk::new("").with_rotation(Rotation::Quarter));
        assert_eq!(bench.seat.mouse(), None);
        bench.play(1, &[Report::MouseBy([10.0, -900.0])]);
        assert_eq!(bench.seat.mouse(), Some(PixelPoint::new(250.0, 0.5)));
        let click = [true, false].map(|down| Report::Button(Pointer::Mouse, down));
        assert_eq!(bench.play(1, &[Report::MouseBy([900.0, 0.0]), click[0], click[1]]), [1]);
        bench.play(2, &TAP);
        assert_eq!(bench.seat.mouse(), None);
    }

    #[test]
    fn only_someone_who_started_it_by_hand_can_close_it() {
        for (by_hand, has_chord) in [(true, true), (false, true), (true, false)] {
            let (options, mut bench) = (Kiosk::new("").with_quit_chord(has_chord), Bench::new(&Kiosk::new("")));
            bench.seat = Seat::new(&options, if by_hand { || true } else { || false }, bench.now);
            let keys = [KeyCode::KEY_LEFTCTRL, KeyCode::KEY_LEFTALT, KeyCode::KEY_BACKSPACE];
            bench.play(1, &keys.map(|code| Report::Key(code, KeyState::Pressed)));
            assert_eq!(bench.ui.has_quit(), by_hand && has_chord);
        }
    }
}
