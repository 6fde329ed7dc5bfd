//! Several real windows in one program, and one run after another.

use std::process::{Command, Stdio};

use rimlight::{Bitmap, Color};

use crate::desktop::{Running, example, output, render, wait_for};
use crate::xvfb::{KOREAN, Server};

/// Each window's name, which is that of its colour.
const NAMES: [&str; 3] = ["lime", "blue", "yellow"];

/// It has no mouse cursor, since a second shape can crash Weston 10.
const SCENE: &str = r#"
background = "NAME"
cursor = "none"
design = { size = [300, 200] }
children = [
    { kind = "text-field", id = "text", size = [300, 40] },
    { kind = "button", id = "open-blue", text = "Open", position = [0, 60], size = [100, 40] },
    { kind = "label", id = "note", position = [0, 120] },
]"#;

/// The program in `several.rs`.
struct Several<'a> {
    server: &'a Server,
    program: Running,
    next_line: Box<dyn Fn() -> String>,
}

impl<'a> Several<'a> {
    fn start(server: &'a Server, command: &mut Command, runs: &str) -> Self {
        for name in NAMES {
            std::fs::write(server.folder.path().join(format!("{name}.toml")), SCENE.replace("NAME", name)).unwrap();
        }
        let mut program =
            Running::start(command.args(runs.split(' ')).current_dir(&server.folder).stdout(Stdio::piped()));
        Self { server, next_line: Box::new(program.lines()), program }
    }

    fn on_x11(server: &'a Server, runs: &str) -> Self {
        Self::start(server, &mut server.command(example("several")), runs)
    }

    fn on_wayland(server: &'a Server, runs: &str) -> Self {
        Self::start(server, server.wayland_client(example("several")).env("LC_ALL", "C.UTF-8"), runs)
    }

    #[track_caller]
    fn assert_says(&self, line: &str) {
        assert_eq!((self.next_line)(), line);
    }

    #[track_caller]
    fn assert_does(&self, gesture: &str, line: &str) {
        self.server.xdotool(gesture).unwrap();
        self.assert_says(line);
    }

    fn quit(&mut self, name: &str) {
        self.program.send(&format!(r#"{name} {{"quit": true}}"#));
    }

    /// Finds an X11 window, moves it and gives it the focus.
    fn place(&self, name: &str, left: u32) -> String {
        let window = self.server.find(name);
        self.server.xdotool(&format!("windowmove {window} {left} 0 windowfocus --sync {window}")).unwrap();
        self.server.wait_until("root", name, |shot| shot.pixel(left + 290, 190) == name.parse().unwrap());
        window
    }

    /// Waits until these are all the windows on the screen.
    #[track_caller]
    fn assert_shown(&self, names: &[&str]) {
        self.server.wait_until("root", &format!("{names:?}"), |shot| {
            NAMES.iter().all(|name| has_color(shot, name.parse().unwrap()) == names.contains(name))
        });
    }
}

fn has_color(shot: &Bitmap, color: Color) -> bool {
    shot.as_rgba().chunks(4).filter(|&pixel| pixel == color.to_rgba()).count() > 5000
}

#[test]
#[ignore = "needs Xvfb, xdotool, xprop and ImageMagick"]
fn windows_open_at_the_start_and_from_a_callback_and_close_one_by_one() {
    let server = Server::start();
    let mut several = Several::on_x11(&server, "lime+yellow");
    let [yellow, lime] = [("yellow", 800), ("lime", 0)].map(|(name, left)| several.place(name, left));
    server.xdotool("mousemove 50 80 click 1 mousemove 1000 800").unwrap();
    let blue = several.place("blue", 400);
    let class = output(server.command("xprop").args(["-id", &blue, "WM_CLASS"])).unwrap();
    assert!(class.ends_with("\"org.example.Several\"\n"), "{class}");

    let step = r#"{"set": "note", "text": "Only here"}"#;
    several.program.send(&format!("blue {step}"));
    for (name, window, steps) in [("blue", &blue, &[step][..]), ("yellow", &yellow, &[]), ("lime", &lime, &[])] {
        server
            .assert_shows(window, &render(&server.folder.path().join(format!("{name}.toml")), "--size 300x200", steps));
    }
    several.program.assert_falls_asleep();

    several.program.send("blue run");
    several.assert_says("cannot run a window: one is running already; open another with `Ui::open_window`");
    several.quit("blue");
    several.assert_says("blue closed with 4 nodes");
    several.assert_shown(&["lime", "yellow"]);
    wait_for("the window to be destroyed", || server.xdotool(&format!("getwindowname {blue}")).is_none().then_some(()));
    several.program.send("blue raise");
    several.assert_says("blue is gone");

    several.quit("lime");
    several.assert_shown(&["yellow"]);
    several.program.assert_falls_asleep();
    several.program.send("yellow open blue");
    let blue = several.place("blue", 400);
    server.xdotool(&format!("windowclose {blue}")).unwrap();
    several.assert_says("blue closed with 4 nodes");
    several.quit("yellow");
    several.assert_says("lime returned");
    several.assert_shown(&[]);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick, Openbox and wmctrl"]
fn each_window_answers_its_own_desktop_requests_and_one_can_raise_itself_or_end_all() {
    let server = Server::start();
    let _manager = server.manage_windows();
    let mut several = Several::on_x11(&server, "lime+blue+yellow");
    let [lime, blue, yellow] = NAMES.map(|name| server.find(name));
    for (name, window) in [("lime", &lime), ("blue", &blue)] {
        several.program.send(&format!("{name} raise"));
        wait_for("the focus", || server.xdotool("getactivewindow").filter(|active| active.trim() == window));
    }
    output(server.command("wmctrl").args(["-i", "-r", &blue, "-b", "add,fullscreen"])).unwrap();
    several.assert_says("blue fullscreen-changed root true");
    several.assert_says("blue covers its screen: true");
    let close = |window: &str| output(server.command("wmctrl").args(["-i", "-c", window])).unwrap();
    several.program.send(r#"blue {"set": "root", "confirm-close": true, "title": "asking"}"#);
    server.find("asking");
    close(&blue);
    several.assert_says("blue close-requested root null");
    close(&yellow);
    several.assert_says("yellow closed with 4 nodes");
    several.program.send("lime quit-all");
    several.assert_says("lime returned");
    several.assert_shown(&[]);
}

/// Types in each window of `lime yellow again`, and closes it. `wait_for` is given its title, and returns once it takes input.
fn use_in_turn(several: &mut Several<'_>, wait_for: impl Fn(&mut Several<'_>, &str)) {
    for (title, name, text) in [("lime", "lime", "a"), ("yellow", "yellow", "a"), ("again", "yellow", "aa")] {
        wait_for(several, title);
        several.assert_shown(&[name]);
        several.assert_does("mousemove 200 20 click 1 key a", &format!(r#"{name} changed text "{text}""#));
        several.quit(name);
        several.assert_says(&format!("{title} returned"));
    }
    several.assert_shown(&[]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_window_runs_after_another_and_a_ui_runs_again_on_x11() {
    let server = Server::start();
    let mut several = Several::on_x11(&server, "lime yellow again");
    use_in_turn(&mut several, |_, title| {
        server.xdotool(&format!("windowfocus --sync {}", server.find(title))).unwrap();
    });
}

#[test]
#[ignore = "needs Weston, Xvfb, xdotool and ImageMagick"]
fn a_window_runs_after_another_and_a_ui_runs_again_on_wayland() {
    let server = Server::start();
    let _weston = server.nest_weston("--shell=kiosk-shell.so --width=300 --height=200");
    let mut several = Several::on_wayland(&server, "lime yellow again");
    use_in_turn(&mut several, |several, _| several.program.assert_falls_asleep());
}

#[test]
#[ignore = "needs Weston, Xvfb, xdotool and ImageMagick"]
fn wayland_windows_take_their_own_input_and_share_a_clipboard_that_outlasts_each() {
    let server = Server::start();
    let _weston = server.nest_weston("--shell=kiosk-shell.so --width=300 --height=200");
    let mut several = Several::on_wayland(&server, "lime");
    several.assert_shown(&["lime"]);
    several.program.send("lime fullscreen");
    several.assert_says("true");
    several.assert_does("mousemove 200 20 click 1 key a", r#"lime changed text "a""#);
    server.xdotool("mousemove 50 80 click 1").unwrap();
    several.assert_shown(&["blue"]);
    several.program.assert_falls_asleep();
    several.assert_does("mousemove 200 20 click 1 key b", r#"blue changed text "b""#);
    several.assert_does("key ctrl+a ctrl+x", r#"blue changed text """#);
    // Another thread offers the text, which it may do only while a window has the keyboard.
    several.program.assert_falls_asleep();
    several.quit("blue");
    several.assert_says("blue closed with 4 nodes");
    several.assert_shown(&["lime"]);
    several.assert_does("mousemove 210 20 click 1 key ctrl+v", r#"lime changed text "ab""#);

    several.program.send("lime open yellow");
    several.assert_shown(&["yellow"]);
    several.quit("lime");
    several.program.assert_falls_asleep();
    several.assert_does("mousemove 200 20 click 1 key ctrl+v", r#"yellow changed text "b""#);
    several.quit("yellow");
    several.assert_says("lime returned");
    several.assert_shown(&[]);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick, locales, uim-xim and uim-byeoru"]
fn x11_windows_each_have_the_input_method_and_share_a_clipboard_that_outlasts_each() {
    let server = Server::start();
    let (_uim, mut command) = (server.start_uim(), server.command(example("several")));
    command.env("LOCPATH", server.folder.path()).env("LC_ALL", KOREAN).env("XMODIFIERS", "@im=uim");
    let mut several = Several::start(&server, &mut command, "lime+blue");
    let compose = |several: &Several, name, left, keys, text| {
        several.place(name, left);
        several
            .assert_does(&format!("mousemove {} 20 click 1 key a", left + 200), &format!(r#"{name} changed text "a""#));
        several
            .assert_does(&format!("key shift+space {keys} shift+space"), &format!(r#"{name} changed text "a{text}""#));
    };
    compose(&several, "blue", 400, "g k s", "한");
    several.assert_does("key ctrl+a ctrl+x", r#"blue changed text """#);
    compose(&several, "lime", 0, "r m f", "글");
    several.quit("blue");
    several.assert_says("blue closed with 4 nodes");
    several.assert_shown(&["lime"]);
    several.assert_does("key ctrl+v", r#"lime changed text "a글a한""#);
    several.assert_does("key shift+space g k s shift+space", r#"lime changed text "a글a한한""#);
}
