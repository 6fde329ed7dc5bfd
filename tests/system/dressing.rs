//! A real window's title, icon, least size, full screen and name.

use std::fs::File;
use std::process::{Command, Stdio};

use rimlight::{Bitmap, Color};

use crate::desktop::{RIMLIGHT, Running, output, render, wait_for, write_scene};
use crate::xvfb::Server;

const SCENE: &str = r#"
background = "lime"
cursor = "none"
design = { size = [240, 160], fit = "expand" }
data = { file = "Notes", full = false }
bind = { title = "file", fullscreen = "full" }
children = [{ kind = "label", id = "state", bind = { text = "'Full' if full else 'Windowed'" } }]"#;

/// `rimlight show`, with its events.
struct Show {
    program: Running,
    next_line: Box<dyn Fn() -> String>,
}

impl Show {
    fn start(server: &Server, mut command: Command, scene: &str, flags: &[&str]) -> Self {
        command.arg("show").arg(write_scene(server.folder.path(), scene)).args(flags).stdout(Stdio::piped());
        let mut program = Running::start(&mut command);
        Self { next_line: Box::new(program.events()), program }
    }

    fn set(&mut self, keys: &str) {
        self.program.send(&format!(r#"{{"set": "root", {keys}}}"#));
    }

    fn set_data(&mut self, values: &str) {
        self.program.send(&format!(r#"{{"data": {{{values}}}}}"#));
    }

    #[track_caller]
    fn assert_gets(&mut self, id: &str, key: &str, value: &str) {
        self.program.send(&format!(r#"{{"get": "{id}", "keys": ["{key}"]}}"#));
        assert_eq!((self.next_line)(), format!(r#"{{"event":"got","id":"{id}","keys":{{"{key}":{value}}}}}"#));
    }

    #[track_caller]
    fn assert_hears_of_user(&mut self, fullscreen: bool) {
        assert_eq!((self.next_line)(), format!(r#"{{"event":"fullscreen-changed","id":"root","value":{fullscreen}}}"#));
        self.assert_gets("root", "fullscreen", &fullscreen.to_string());
        self.assert_gets("state", "text", if fullscreen { r#""Full""# } else { r#""Windowed""# });
    }

    /// The data and the user take turns, and each undoes what the other did.
    fn assert_shares_fullscreen(&mut self, toggle: impl Fn(), assert_covers: impl Fn(bool)) {
        assert_covers(false);
        for (is_by_user, full) in [(0, 1), (1, 0), (0, 1), (0, 0), (1, 1), (0, 0), (0, 1), (0, 0)] {
            if is_by_user == 1 {
                toggle();
                self.assert_hears_of_user(full == 1);
            } else {
                self.set_data(&format!(r#""full": {}"#, full == 1));
            }
            assert_covers(full == 1);
            self.program.assert_falls_asleep();
            self.assert_gets("root", "fullscreen", &(full == 1).to_string());
        }
    }
}

#[track_caller]
fn wait_for_property(server: &Server, window: &str, arguments: &str, part: &str) -> String {
    let mut command = server.command("xprop");
    command.env("LC_ALL", "C.UTF-8").args(["-notype", "-id", window]).args(arguments.split(' '));
    wait_for(part, || output(&mut command).filter(|value| value.contains(part)))
}

#[track_caller]
fn wait_for_size(server: &Server, window: &str, size: &str) {
    let line = format!("Geometry: {size}\n");
    wait_for(size, || server.xdotool(&format!("getwindowgeometry {window}")).filter(|told| told.contains(&line)));
}

fn lime_pixels(shot: &Bitmap) -> usize {
    shot.as_rgba().chunks(4).filter(|&pixel| pixel == Color::rgb(0, 255, 0).to_rgba()).count()
}

#[test]
#[ignore = "needs Xvfb, xdotool and xprop"]
fn the_title_the_icon_and_the_least_size_follow_the_root_on_x11() {
    let server = Server::start();
    let wide = Bitmap::from_rgba(2, 1, &[255, 0, 0, 255, 255, 0, 0, 255]).unwrap();
    wide.save_png(server.folder.path().join("wide.png")).unwrap();
    let svg =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8h-8z" fill="blue"/></svg>"#;
    std::fs::write(server.folder.path().join("blue.svg"), svg).unwrap();
    let scene = format!("icon = 'wide.png'\nmin-window-size = [250, 10]{SCENE}");
    let mut show =
        Show::start(&server, server.command(RIMLIGHT), &scene, &["--scale", "2", "--app-id", "org.example.Pad"]);
    let window = server.find("Notes");
    let property = |arguments, part: &str| wait_for_property(&server, &window, arguments, part);
    property("WM_CLASS", r#""org.example.Pad", "org.example.Pad""#);

    for (data, title) in [(r#""Grüße\u0000!""#, "Grüße!"), ("7", "7"), ("null", "scene.toml")] {
        show.set_data(&format!(r#""file": {data}"#));
        property("_NET_WM_NAME", &format!(r#"= "{title}""#));
    }
    show.set_data(&format!(r#""file": "a{}""#, "é".repeat(500_000)));
    property("_NET_WM_NAME", &format!(r#"= "a{}""#, "é".repeat(511)));

    const ICON: &str = "-f _NET_WM_ICON 32x _NET_WM_ICON";
    let icon = property(ICON, "= 0x80, 0x80, 0x0,");
    let rows = Vec::from_iter(icon.split(", ").skip(2).step_by(128));
    assert_eq!(rows, [["0x0"; 32], ["0xffff0000"; 32], ["0xffff0000"; 32], ["0x0"; 32]].concat());
    show.set(r#""icon": "blue.svg""#);
    property(ICON, "= 0x80, 0x80, 0xff0000ff,");
    show.set(r#""icon": null"#);
    property(ICON, "= \n");

    property("WM_NORMAL_HINTS", "minimum size: 500 by 20");
    wait_for_size(&server, &window, "500x320");
    show.set(r#""min-window-size": [100, 200]"#);
    wait_for_size(&server, &window, "500x400");
    show.program.send(r#"{"resize": [50, 50]}"#);
    wait_for_size(&server, &window, "200x400");
    show.set(r#""min-window-size": null"#);
    show.program.assert_falls_asleep();
    assert!(!property("WM_NORMAL_HINTS", "").contains("minimum"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick, Openbox and wmctrl"]
fn the_data_and_the_user_share_full_screen_under_a_window_manager() {
    let server = Server::start();
    let _manager = server.manage_windows();
    let mut show = Show::start(&server, server.command(RIMLIGHT), SCENE, &[]);
    let window = server.find("Notes");
    wait_for_property(&server, &window, "WM_CLASS", r#""rimlight", "rimlight""#);
    show.assert_shares_fullscreen(
        || _ = output(server.command("wmctrl").args(["-i", "-r", &window, "-b", "toggle,fullscreen"])).unwrap(),
        |covers| wait_for_size(&server, &window, if covers { "1280x900" } else { "240x160" }),
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn full_screen_outlasts_a_reload_and_comes_and_goes_with_no_window_manager() {
    let server = Server::start();
    let mut show = Show::start(&server, server.command(RIMLIGHT), "background = 'red'", &["--fullscreen", "--watch"]);
    let window = server.find("scene.toml");
    let scene = write_scene(server.folder.path(), "background = 'lime'");
    assert_eq!((show.next_line)(), r#"{"event":"reloaded"}"#);
    for (keys, size) in [("", "1280x900"), ("false", "800x600"), ("true", "1280x900")] {
        match keys {
            "" => show.assert_gets("root", "fullscreen", "true"),
            _ => show.set(&format!(r#""fullscreen": {keys}"#)),
        }
        server.assert_shows(&window, &render(&scene, &format!("--size {size}"), &[]));
    }
    show.program.assert_falls_asleep();
}

#[test]
#[ignore = "needs Weston, Xvfb, xdotool and ImageMagick"]
fn a_wayland_compositor_is_told_the_name_the_title_and_the_least_size_and_shares_full_screen() {
    Server::with_weston("--shell=desktop-shell.so --width=800 --height=600", dress_on_wayland);
}

fn dress_on_wayland(server: &Server, screen: &str) {
    let (log, mut command) = (server.folder.path().join("protocol"), server.wayland_client(RIMLIGHT));
    command.env("WAYLAND_DEBUG", "client").stderr(File::create(&log).unwrap());
    let mut show = Show::start(server, command, SCENE, &[]);
    let sent = |request| wait_for(request, || std::fs::read_to_string(&log).unwrap().contains(request).then_some(()));
    sent(r#".set_app_id("rimlight")"#);
    sent(r#".set_title("Notes")"#);
    show.set_data(r#""file": "Letter""#);
    sent(r#".set_title("Letter")"#);

    let assert_has_area = |area: usize| {
        let nearly = area * 9 / 10..=area;
        server.wait_until(screen, &format!("{area} pixels"), |shot| nearly.contains(&lime_pixels(shot)));
    };
    show.assert_shares_fullscreen(
        || _ = server.xdotool("key super+shift+f").unwrap(),
        |covers| assert_has_area(if covers { 800 * 600 } else { 240 * 160 }),
    );
    // Weston places a window anywhere that it fits, so this one grows by too little to leave the screen.
    show.set(r#""min-window-size": [241, 10]"#);
    sent(".set_min_size(241, ");
    sent(", 241, 160, 964, ");
}
