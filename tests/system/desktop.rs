//! Starts programs for a test, and ends them with it.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rimlight::Bitmap;

pub const RIMLIGHT: &str = env!("CARGO_BIN_EXE_rimlight");

pub const SCENE: &str = r##"
background = "#00be00"
design = { size = [240, 160], bar-color = "#202040" }
children = [
    { kind = "box", id = "card", position = [20, 90], size = [90, 50], radius = 12, background = "#fff8", rotation = -6 },
    { kind = "label", id = "title", text = "Stroke & Shadow", font-size = 22, color = "blue", position = ["50%", 30], anchor = [0.5, 0],
      outline = { width = 1.5, color = "red" }, shadow = { offset = [8, 12], blur = 3 } },
]"##;

pub const STEPS: [&str; 3] = [
    r#"{"set": "title", "text": "Changed"}"#,
    r#"{"set": "card", "position": [130, 70]}"#,
    r#"{"set": "title", "color": "yellow"}"#,
];

/// Controls in a design that is narrower than a screen of 640x240, where it has bars of 80 pixels and a scale of 2.
pub const FORM: &str = r#"
design = { size = [240, 120] }
cursor = "none"
children = [
    { kind = "button", id = "buy", text = "Buy", position = [-30, 10], size = [110, 40] },
    { kind = "checkbox", id = "gift", text = "Gift", position = [130, 16], shortcut = "g" },
    { kind = "slider", id = "volume", position = [20, 70], size = [200, 30], step = 0.25 },
]"#;

/// What xdotool does to the form, and the event that must come of it.
pub const GESTURES: [(&str, &str); 6] = [
    ("mousemove 60 60 click 1 mousemove 370 60 click 1", r#"{"event":"changed","id":"gift","value":true}"#),
    ("mousemove 160 60 click 1", r#"{"event":"clicked","id":"buy"}"#),
    ("type g", r#"{"event":"changed","id":"gift","value":false}"#),
    ("key Tab Tab Right", r#"{"event":"changed","id":"volume","value":0.25}"#),
    ("mousemove 230 170 mousedown 1 mousemove 620 20 mouseup 1", r#"{"event":"changed","id":"volume","value":1}"#),
    ("mousemove 320 170 key shift+Tab shift+Tab Return", r#"{"event":"clicked","id":"buy"}"#),
];

pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        // A window under test must not find the session bus of whoever runs this, and with it a screen reader.
        if command.get_envs().all(|(name, _)| name != "DBUS_SESSION_BUS_ADDRESS") {
            command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        }
        Self(command.stdin(Stdio::piped()).spawn().unwrap_or_else(|cause| panic!("cannot start {command:?}: {cause}")))
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// The function that it returns waits for the next event after `ready`.
    pub fn events(&mut self) -> impl Fn() -> String + use<> {
        let next_line = self.lines();
        assert_eq!(next_line(), r#"{"event":"ready"}"#);
        next_line
    }

    /// The function that it returns waits for the next line of the standard output, which must have been piped.
    pub fn lines(&mut self) -> impl Fn() -> String + use<> {
        let (output, (sender, lines)) = (BufReader::new(self.0.stdout.take().unwrap()), std::sync::mpsc::channel());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        move || lines.recv_timeout(Duration::from_secs(120)).expect("no line came")
    }

    /// How many times its threads have been woken.
    pub fn wake_ups(&self) -> u64 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap();
        let statuses = threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("status")).ok());
        let switches = |status: String| -> u64 {
            status.lines().filter_map(|line| line.split_once("ctxt_switches:")?.1.trim().parse::<u64>().ok()).sum()
        };
        statuses.map(switches).sum()
    }

    /// Waits for it to go a whole second without waking.
    pub fn assert_falls_asleep(&mut self) {
        wait_for("the program to sleep", || {
            let before = self.wake_ups();
            std::thread::sleep(Duration::from_secs(1));
            (self.wake_ups() == before).then_some(())
        });
        assert!(self.0.try_wait().unwrap().is_none(), "it has exited");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        match attempt() {
            Some(found) => return found,
            None => assert!(started.elapsed() < Duration::from_secs(30), "gave up waiting for {what}"),
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// The standard output of a command, if it succeeds.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command.output().unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}

/// An example's program, which `cargo test` builds beside the command.
pub fn example(name: &str) -> PathBuf {
    Path::new(RIMLIGHT).with_file_name("examples").join(name)
}

pub fn write_scene(folder: &Path, scene: &str) -> PathBuf {
    std::fs::write(folder.join("scene.toml"), scene).unwrap();
    folder.join("scene.toml")
}

/// What `rimlight render` draws with these flags, after these steps.
pub fn render(scene: &Path, flags: &str, steps: &[&str]) -> Bitmap {
    let (script, picture) = (scene.with_extension("jsonl"), scene.with_extension("png"));
    std::fs::write(&script, steps.join("\n")).unwrap();
    let mut command = Command::new(RIMLIGHT);
    output(command.arg("render").arg(scene).args(flags.split(' ')).arg("--steps").arg(script).arg("-o").arg(&picture))
        .unwrap();
    Bitmap::load_png(picture).unwrap()
}
