//! A recording replays to the same picture, and gives no password away.

use std::path::PathBuf;
use std::time::Duration;

use proptest::prelude::*;
use rimlight::testing::{Harness, id, text};
use rimlight::{Input, KeyEvent, KeyState, Modifiers, PixelPoint, Pointer, Step, TextField, Ui, Wheel};
use tempfile::TempDir;

use crate::common::{millis, scene, seeded};

const FORM: &str = r#"
data = { n = 0 }
[[children]]
kind = "column"
children = [
    { kind = "label", bind.text = "n ~ ' ' ~ (now | time)" },
    { kind = "text-field", id = "name", size = [150, "auto"] },
    { kind = "slider", size = [150, "auto"] },
    { kind = "button", text = "Add", on.clicked.assign.n = "n + 1" },
    { kind = "list", size = [150, 60], items = ["a", "b", "c", "d", "e", "f"], template = [{ kind = "label", id = "row" }] },
]"#;

const LOGIN: &str = r#"
[[children]]
kind = "column"
children = [
    { kind = "text-field", id = "user", size = [150, "auto"] },
    { kind = "text-field", id = "secret", password = true, size = [150, "auto"] },
    { kind = "text-field", id = "pin", password = true, filter = "digits", size = [150, "auto"] },
    { kind = "keyboard", size = [400, 160] },
]"#;

struct Session {
    scene: &'static str,
    ui: Ui,
    path: PathBuf,
    _folder: TempDir,
}

impl Session {
    fn start(scene: &'static str) -> Self {
        let (folder, mut ui) = (tempfile::tempdir().unwrap(), Ui::from_toml(scene).unwrap());
        let path = folder.path().join("steps.jsonl");
        ui.set_screen_size(400, 280);
        ui.record(&path).unwrap();
        Self { scene, ui, path, _folder: folder }
    }

    /// Has `act` work it through a harness.
    fn drive(&mut self, act: impl FnOnce(&mut Harness)) {
        let mut app = Harness::new(std::mem::take(&mut self.ui), 400, 280);
        act(&mut app);
        self.ui = std::mem::take(&mut app);
    }

    /// The text of the file, and a fresh tree on which it has been played.
    fn replay(&mut self) -> (String, Ui) {
        self.ui.stop_recording().unwrap();
        let mut again = Ui::from_toml(self.scene).unwrap();
        Step::load(&self.path).unwrap().iter().for_each(|step| again.apply(step).unwrap());
        (std::fs::read_to_string(&self.path).unwrap(), again)
    }

    #[track_caller]
    fn assert_replays(&mut self) -> (String, Ui) {
        let (steps, mut again) = self.replay();
        assert!(again.snapshot().unwrap() == self.ui.snapshot().unwrap(), "the replay differs:\n{steps}");
        assert_eq!((again.time(), again.now()), (self.ui.time(), self.ui.now()));
        (steps, again)
    }
}

fn field(ui: &Ui, id: &str) -> String {
    ui[ui.find::<TextField>(id).unwrap()].text().to_owned()
}

#[derive(Clone, Debug)]
enum Act {
    Give(Vec<Input>),
    Wait(u64),
    Resize(u32, f32),
    Copy(&'static str),
    Send(&'static str),
    SetNow(f64),
}

fn acts() -> impl Strategy<Value = Act> {
    let at = || (0.0..170.0_f32, 0.0..200.0_f32).prop_map(|(x, y)| PixelPoint::new(x, y));
    let pointer = || {
        prop::sample::select(&[Pointer::Mouse, Pointer::RightButton, Pointer::Touch(9), Pointer::Touch(u64::MAX)][..])
    };
    let held = || prop::sample::select(&[Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::CONTROL][..]);
    let name = prop::sample::select(&["a", "v", "\"", " ", "Tab", "Backspace", "ArrowLeft", "ArrowDown", "Enter"][..]);
    let others = vec![
        Input::Leave,
        Input::FocusLost,
        Input::Text("é\u{1F600}".into()),
        Input::Compose("ka".into(), Some(1..2)),
        KeyEvent::new("e", KeyState::Pressed).with_text("ê").into(),
    ];
    prop_oneof![
        3 => (pointer(), at()).prop_map(|(own, at)| Act::Give(vec![Input::Press(own, at), Input::Release(own, at)])),
        4 => (pointer(), at(), 0..4_usize).prop_map(|(own, at, which)| {
            Act::Give(vec![[Input::Press(own, at), Input::Move(own, at), Input::Release(own, at), Input::Cancel(own)][which].clone()])
        }),
        1 => (at(), -2.0..2.0_f32).prop_map(|(at, by)| {
            Act::Give(vec![Input::Wheel(at, Wheel::Notches(0.0, by)), Input::Wheel(at, Wheel::Pixels(0.0, by))])
        }),
        4 => (name, held(), 1..4_usize).prop_map(|(name, held, count)| {
            let states = [KeyState::Pressed, KeyState::Repeated, KeyState::Released];
            Act::Give(states[..count].iter().map(|&state| KeyEvent::new(name, state).with_modifiers(held).into()).collect())
        }),
        1 => held().prop_map(|held| Act::Give(vec![Input::Modifiers(held)])),
        1 => prop::sample::select(others).prop_map(|input| Act::Give(vec![input])),
        4 => (0..700_000_000_u64).prop_map(Act::Wait),
        1 => (160..240_u32, prop::sample::select(&[1.0, 1.25][..])).prop_map(|(side, scale)| Act::Resize(side, scale)),
        1 => prop::sample::select(&["", "copied"][..]).prop_map(Act::Copy),
        1 => prop::sample::select(&[r#"{"data": {"n": 40}}"#, r#"[{"focus": "name"}, {"type": "b"}, {"get": "name"}]"#, "{\"set\": 1}"][..])
            .prop_map(Act::Send),
        1 => (1e9..2e9).prop_map(Act::SetNow),
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn whatever_a_person_does_replays_to_the_same_picture(acts in prop::collection::vec(acts(), 1..40)) {
        let mut session = Session::start(FORM);
        let (feed, ui) = (session.ui.step_feed(|_, _| {}), &mut session.ui);
        for act in acts {
            match act {
                Act::Give(inputs) => inputs.into_iter().for_each(|input| _ = ui.input(input)),
                Act::Wait(nanoseconds) => ui.advance(Duration::from_nanos(nanoseconds)),
                Act::Resize(side, scale) => _ = (ui.set_screen_size(side, side), ui.set_scale_factor(scale)),
                Act::Copy(text) => ui.clipboard().set_text(text),
                Act::Send(line) => feed.send(line.parse().unwrap()).unwrap(),
                Act::SetNow(seconds) => ui.set_now(rimlight::Moment::new(seconds, 3600)),
            }
            ui.update();
        }
        let (steps, mut again) = session.replay();
        prop_assert!(again.snapshot().unwrap() == session.ui.snapshot().unwrap(), "{}", steps);
        prop_assert_eq!(field(&again, "name"), field(&session.ui, "name"));
    }
}

#[test]
fn a_recording_reads_as_what_was_done_and_is_whole_a_second_after_the_last_input() {
    let mut session = Session::start(FORM);
    session.ui.advance(millis(250));
    let at = PixelPoint::new(20.0, 30.5);
    session.ui.input(Input::Press(Pointer::Touch(7 << 40), at));
    session.ui.advance(millis(80));
    session.ui.input(Input::Release(Pointer::Touch(7 << 40), at));
    session.ui.advance(millis(5000));
    let expected = r#"{"resize":[400,280],"scale":1}
[{"wait":0.001},{"now":"2000-01-01T12:00:00.001Z"}]
// text-field `name`
[{"wait":0.249},{"press":[20,30.5],"touch":0}]
[{"wait":0.08},{"release":[20,30.5],"touch":0}]
{"wait":1}
"#;
    assert_eq!(std::fs::read_to_string(&session.path).unwrap(), expected);
    session.ui.input(Input::CloseRequested);
    assert!(!session.assert_replays().1.has_quit());
}

#[test]
fn a_password_that_is_typed_pasted_composed_or_sent_is_left_out() {
    let mut session = Session::start(LOGIN);
    session.drive(|app| {
        app.click(id("user"));
        app.type_text("ann\tQ#");
        app.input(Input::Modifiers(Modifiers::SHIFT));
        app.key("Shift");
        app.input(Input::Modifiers(Modifiers::NONE));
        app.input(Input::Compose("ж".into(), None));
        app.input(Input::Text("жж".into()));
        app.clipboard().set_text("§§§");
        ["Control+v", "Backspace"].into_iter().for_each(|key| _ = app.key(key));
        app.input(KeyEvent::new("%", KeyState::Pressed));
        app.key("Tab");
        app.input(KeyEvent::new("%", KeyState::Released));
        let feed = app.step_feed(|_, error| panic!("{error}"));
        let line = r#"[{"set": "pin", "text": "@@"}, {"key": "End"}, {"type": "!7"}, {"add": "root", "node": {"kind": "text-field", "password": true, "text": "^^"}}]"#;
        feed.send(line.parse().unwrap()).unwrap();
        app.frame();
    });
    let (steps, again) = session.assert_replays();
    assert_eq!(["secret", "pin"].map(|id| field(&session.ui, id)), ["Q#жж§§%", "@@7"]);
    assert_eq!(["user", "secret", "pin"].map(|id| field(&again, id)), ["ann", "0000000", "000"]);
    assert!(!steps.contains(['Q', '#', 'ж', '§', '%', '@', '!', '^']) && !steps.contains("\"7\""), "{steps}");
    assert!(!steps.to_lowercase().contains("shift"), "{steps}");
}

#[test]
fn two_passwords_of_one_length_give_one_recording_from_an_on_screen_keyboard() {
    let record = |password: [&str; 3], by_touch: bool| {
        let mut session = Session::start(LOGIN);
        session.drive(|app| {
            app.tap(id("user"));
            app.tap(text("u"));
            app.tap(id("secret"));
            for key in password {
                _ = if by_touch { app.tap(text(key)) } else { app.move_to(text(key)) | app.click(text(key)) };
                app.wait(millis(700));
            }
            app.tap(id("user"));
            app.tap(text("i"));
            app.wait(millis(700));
        });
        let (steps, again) = if by_touch { session.assert_replays() } else { session.replay() };
        assert_eq!(field(&session.ui, "secret"), password.concat());
        assert_eq!(["user", "secret"].map(|id| field(&again, id)), ["ui", "000"]);
        steps
    };
    for by_touch in [true, false] {
        assert_eq!(record(["q", "m", "x"], by_touch), record(["p", "z", "z"], by_touch));
    }
}

#[test]
fn neither_capitals_nor_the_rhythm_of_a_password_can_be_read() {
    let record = |is_on_screen: bool, keys: [(&str, u64); 3]| {
        let mut session = Session::start(LOGIN);
        session.drive(|app| {
            app.tap(id("secret"));
            for (key, pause) in keys {
                let is_capital = key != key.to_lowercase();
                app.wait(millis(pause / 2));
                if is_capital {
                    _ = if is_on_screen { app.tap(text("Shift")) } else { app.key("Shift") };
                }
                app.wait(millis(pause / 2));
                _ = if is_on_screen { app.tap(text(key)) } else { app.type_text(key) };
            }
            app.wait(millis(1500));
        });
        session.assert_replays().0
    };
    for is_on_screen in [false, true] {
        let [one, other] = [[("a", 100), ("B", 400), ("c", 100)], [("X", 300), ("y", 200), ("z", 100)]];
        assert_eq!(record(is_on_screen, one), record(is_on_screen, other));
    }
}

#[test]
fn a_password_that_a_backend_sends_is_left_out_also_while_it_is_shown() {
    let mut session = Session::start(LOGIN);
    let feed = session.ui.step_feed(|_, error| panic!("{error}"));
    let lines = r#"{"set": "secret", "text": "hidden", "password": false}
        {"set": "secret", "text": "hidden too"}
        [{"set": "user", "text": "hidden"}, {"set": "user", "password": true}]
        {"add": "root", "node": {"kind": "text-field", "id": "new", "text": "hidden", "bind": {"password": "false"}}}
        [{"focus": "new"}, {"type": "§"}]"#;
    feed.send_all(Step::read("feed", lines.as_bytes())).unwrap();
    session.ui.update();
    let (steps, again) = session.replay();
    assert!(!steps.contains("hidden") && !steps.contains('§') && field(&again, "new") == "0000000", "{steps}");
}

#[cfg(unix)]
#[test]
fn whether_a_backend_is_connected_is_recorded_in_its_order() {
    let mut session = Session::start("data.backend.connected = true");
    session.ui.listen(session.path.with_extension("sock")).unwrap();
    session.ui.step_feed(|_, _| {}).send(r#"{"data": {"backend": {"connected": true}}}"#.parse().unwrap()).unwrap();
    session.ui.update();
    session.ui.advance(Duration::from_secs(1300));
    let (steps, again) = session.replay();
    assert_eq!([&session.ui, &again].map(|ui| ui.data::<bool>("backend.connected").unwrap()), [false; 2]);
    assert!(steps.ends_with("{\"wait\":600}\n{\"wait\":600}\n{\"wait\":99}\n"), "{steps}");
}

#[test]
fn the_clipboard_is_recorded_only_where_it_is_pasted() {
    let mut session = Session::start(LOGIN);
    session.drive(|app| {
        app.clipboard().set_text("private");
        app.step(r#"{"click": "user", "button": "right"}"#);
        app.key("Escape");
        app.clipboard().set_text("public");
        app.step(r#"{"click": "user", "button": "right"}"#);
        app.click(text("Paste"));
    });
    let (steps, again) = session.assert_replays();
    assert!(!steps.contains("private") && field(&again, "user") == "public", "{steps}");
}

#[test]
fn an_earlier_file_is_kept_until_the_clock_moves_and_a_failure_is_told() {
    let (folder, mut app) = (tempfile::tempdir().unwrap(), scene(FORM, 200, 200));
    let path = folder.path().join("steps.jsonl");
    std::fs::write(&path, "// earlier\n".repeat(100)).unwrap();
    Ui::new().record(&path).unwrap();
    assert_eq!(std::fs::read(&path).unwrap().len(), 1100);
    app.record(&path).and_then(|()| app.stop_recording()).unwrap();
    assert!(!std::fs::read_to_string(&path).unwrap().contains("earlier"));
    assert!(app.record(folder.path().join("none/a")).unwrap_err().to_string().contains("cannot record: "));
    std::fs::write(&path, FORM).unwrap();
    assert!(app.record(&path).unwrap_err().to_string().contains("it holds something other than steps"));
    if cfg!(target_os = "linux") {
        app.record("/dev/full").unwrap();
        app.click(id("name"));
        assert!(
            app.stop_recording().unwrap_err().to_string().starts_with("/dev/full: cannot record any more: No space")
        );
    }
}
