//! Typing into a real window's text field, and copying and pasting there.

use std::process::{Command, Stdio};

use rimlight::{Bitmap, Color};

use crate::desktop::{RIMLIGHT, Running, output, wait_for, write_scene};
use crate::xvfb::{KOREAN, Server};

/// It has no mouse cursor, since loading a second shape moves the first in memory, which can crash Weston 10.
const FIELDS: &str = r#"
background = "lime"
cursor = "none"
children = [
    { kind = "text-field", id = "name", size = [300, 40] },
    { kind = "text-field", id = "pin", size = [300, 40], position = [0, 60], password = true },
]"#;

/// Two fields on show, the first of which has been clicked.
struct Form<'a> {
    server: &'a Server,
    window: String,
    next_line: Box<dyn Fn() -> String>,
    show: Running,
    _compositor: Option<Running>,
}

impl<'a> Form<'a> {
    fn arguments(server: &Server, command: &mut Command) {
        command.args(["show", "--fullscreen"]).arg(write_scene(server.folder.path(), FIELDS)).stdout(Stdio::piped());
    }

    fn on_x11(server: &'a Server, input_method: &str, locale: &str) -> Self {
        let mut command = server.command(RIMLIGHT);
        command.env("LOCPATH", server.folder.path()).env("LC_ALL", locale);
        Self::arguments(server, command.env("XMODIFIERS", format!("@im={input_method}")));
        let (show, window) = server.open(&mut command, "scene.toml");
        Self::focused(server, window, show, None)
    }

    fn on_wayland(server: &'a Server) -> Self {
        let (weston, window) = server.nest_weston("--shell=kiosk-shell.so");
        let mut command = server.wayland_client(RIMLIGHT);
        Self::arguments(server, command.env("LC_ALL", "C.UTF-8"));
        Self::focused(server, window, Running::start(&mut command), Some(weston))
    }

    fn focused(server: &'a Server, window: String, mut show: Running, compositor: Option<Running>) -> Self {
        server.xdotool(&format!("windowmove --sync {window} 0 0 windowfocus --sync {window}")).unwrap();
        let form = Self { server, window, next_line: Box::new(show.events()), show, _compositor: compositor };
        form.wait_until_shown();
        server.xdotool("mousemove 100 20 click 1").unwrap();
        form
    }

    fn wait_until_shown(&self) {
        self.server.wait_until(&self.window, "the fields", |shot| shot.pixel(400, 200) == Color::rgb(0, 255, 0));
    }

    /// Presses keys, and checks that the next thing to happen is that a field gets this text.
    #[track_caller]
    fn assert_keys_give(&self, keys: &str, id: &str, text: &str) {
        self.server.xdotool(&format!("key {keys}")).unwrap();
        assert_eq!((self.next_line)(), format!(r#"{{"event":"changed","id":"{id}","value":"{text}"}}"#));
    }

    /// On a German keyboard. The last key shows that nothing came twice before it.
    fn assert_types_once(&self) {
        for (id, first) in [("name", "a"), ("pin", "Tab a")] {
            let keys = [first, "odiaeresis", "dead_acute e", "dead_circumflex shift+o", "EuroSign", "space", "b"];
            for (count, keys) in keys.into_iter().enumerate() {
                self.assert_keys_give(keys, id, &String::from_iter("aöéÔ€ b".chars().take(count + 1)));
            }
        }
    }

    fn assert_quits_cleanly(mut self) {
        self.show.send(r#"{"quit": true}"#);
        assert!(wait_for("the program to end", || self.show.0.try_wait().unwrap()).success());
    }
}

fn german_server() -> Server {
    let server = Server::start();
    // The keyboard that xdotool types on takes over at its first key, and brings its own layout.
    server.xdotool("key shift").unwrap();
    output(server.command("setxkbmap").arg("de")).unwrap();
    server
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and xclip"]
fn a_field_pastes_from_the_x11_clipboard_and_copies_to_it() {
    let server = Server::start();
    let (form, file) = (Form::on_x11(&server, "none", "C.UTF-8"), server.folder.path().join("text"));
    form.assert_keys_give("ctrl+v a", "name", "a");

    std::fs::write(&file, "Grüße, 世界").unwrap();
    let xclip = |action| {
        let mut command = server.command("xclip");
        command.args(["-selection", "clipboard", action]).stderr(Stdio::null());
        command
    };
    let wait_for_clipboard = |text| wait_for(text, || output(&mut xclip("-out")).filter(|held| held == text));
    let _owner = Running::start(xclip("-quiet").arg(&file));
    wait_for_clipboard("Grüße, 世界");
    form.assert_keys_give("ctrl+v", "name", "aGrüße, 世界");
    server.xdotool("key ctrl+a ctrl+c").unwrap();
    wait_for_clipboard("aGrüße, 世界");
    form.assert_quits_cleanly();
}

#[test]
#[ignore = "needs Weston, Xvfb, xdotool, ImageMagick and wl-clipboard"]
fn a_field_pastes_from_the_wayland_clipboard_and_copies_to_it() {
    let server = Server::start();
    let form = Form::on_wayland(&server);
    form.assert_keys_give("ctrl+v a", "name", "a");

    // These take the keyboard for a moment with a window of their own, since Weston has no data-control.
    let wait_for_clipboard = |text| {
        wait_for(text, || output(server.wayland_client("wl-paste").arg("--no-newline")).filter(|held| held == text));
        form.wait_until_shown();
    };
    let mut owner = Running::start(server.wayland_client("wl-copy").args(["--foreground", "Grüße, 世界"]));
    wait_for_clipboard("Grüße, 世界");
    form.assert_keys_give("ctrl+v", "name", "aGrüße, 世界");
    form.assert_keys_give("ctrl+a ctrl+x", "name", "");
    // Another thread offers the text, which it may do only while the window has the keyboard. So wl-paste must not
    // start until then, and wl-copy shows the moment by ending.
    assert!(wait_for("the cut to take the clipboard from wl-copy", || owner.0.try_wait().unwrap()).success());
    wait_for_clipboard("aGrüße, 世界");
    form.assert_quits_cleanly();
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and setxkbmap"]
fn plain_and_dead_keys_type_once_on_x11() {
    Form::on_x11(&german_server(), "none", "C.UTF-8").assert_types_once();
}

#[test]
#[ignore = "needs Weston, Xvfb, xdotool, ImageMagick and setxkbmap"]
fn plain_and_dead_keys_type_once_on_wayland() {
    Form::on_wayland(&german_server()).assert_types_once();
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick, locales, uim-xim and uim-byeoru"]
fn an_input_method_composes_in_a_field_and_stays_out_of_a_password() {
    let server = Server::start();
    let _uim = server.start_uim();
    let form = Form::on_x11(&server, "uim", KOREAN);
    form.assert_keys_give("a", "name", "a");

    // The caret blinks, so only ink well beyond it shows that something is being composed.
    let ink = |shot: &Bitmap| (8..290).filter(|&x| (8..32).any(|y| shot.pixel(x, y) != shot.pixel(280, 20))).count();
    let before = ink(&server.wait_until(&form.window, "the letter", |shot| ink(shot) > 4));
    server.xdotool("key shift+space g k s").unwrap();
    server.wait_until(&form.window, "the composition", |shot| ink(shot) > before + 6);
    form.assert_keys_give("r", "name", "a한");
    form.assert_keys_give("m f shift+space", "name", "a한글");
    form.assert_keys_give("b", "name", "a한글b");
    server.xdotool("key shift+space mousemove 100 80 click 1").unwrap();
    form.assert_keys_give("g", "pin", "g");
}
