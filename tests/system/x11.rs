//! A real window under Xvfb.

use std::process::Stdio;

use rimlight::{Bitmap, Color};

use crate::desktop::{FORM, GESTURES, RIMLIGHT, SCENE, STEPS, example, render, wait_for, write_scene};
use crate::xvfb::Server;

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_window_equals_render_through_steps_resizes_and_exposure() {
    let server = Server::start();
    let scene = write_scene(server.folder.path(), SCENE);
    let (mut show, window) = server.open(server.command(RIMLIGHT).arg("show").arg(&scene), "scene.toml");
    server.assert_shows(&window, &render(&scene, "--size 240x160", &[]));

    server.xdotool(&format!("windowsize --sync {window} 701 333")).unwrap();
    server.assert_shows(&window, &render(&scene, "--size 701x333", &[]));

    show.send("not a step");
    for done in 1..=STEPS.len() {
        show.send(STEPS[done - 1]);
        server.assert_shows(&window, &render(&scene, "--size 701x333", &STEPS[..done]));
    }

    show.send(r#"{"resize": [300, 420]}"#);
    let last = render(&scene, "--size 300x420", &STEPS);
    server.assert_shows(&window, &last);

    drop(show.0.stdin.take());
    server.xdotool(&format!("windowunmap --sync {window} windowmap --sync {window}")).unwrap();
    server.assert_shows(&window, &last);
    show.assert_falls_asleep();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_window_follows_the_scale_factor_unless_a_flag_overrides_it() {
    let server = Server::start();
    let scene = write_scene(server.folder.path(), &SCENE.replace("bar-color", r#"fit = "center", bar-color"#));
    for (flags, expected) in [
        ("--no-system-fonts", "--scale 2"),
        ("--scale 1.5", "--scale 1.5"),
        ("--size 400x300", "--size 400x300 --scale 2"),
    ] {
        let mut command = server.command(RIMLIGHT);
        command.env("WINIT_X11_SCALE_FACTOR", "2").arg("show").arg(&scene).args(flags.split(' '));
        let (_show, window) = server.open(&mut command, "scene.toml");
        server.assert_shows(&window, &render(&scene, expected, &[]));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_stats_overlay_marks_the_damage_and_then_clears_it() {
    let server = Server::start();
    let scene = write_scene(server.folder.path(), SCENE);
    let (mut show, window) = server.open(server.command(RIMLIGHT).args(["show", "--stats"]).arg(&scene), "scene.toml");
    let mut colors = ["red", "blue"].into_iter().cycle();
    let marked = |shot: &Bitmap, x, y| shot.pixel(x, y) == Color::rgb(255, 0, 170);
    show.send(r#"{"add": "root", "node": {"kind": "box", "id": "dot", "position": [200, 4], "size": [20, 20]}}"#);
    server.wait_until(&window, "a mark around the box alone", |shot| {
        show.send(&format!(r#"{{"set": "dot", "background": "{}"}}"#, colors.next().unwrap()));
        marked(shot, 200, 4) && marked(shot, 219, 23) && !marked(shot, 0, 0)
    });
    show.send(r#"{"remove": "dot"}"#);
    let plain = render(&scene, "--size 240x160", &[]);
    let above_figures = ..240 * 4 * 130;
    let idle = server
        .wait_until(&window, "the marks to go", |shot| shot.as_rgba()[above_figures] == plain.as_rgba()[above_figures]);
    assert_ne!(idle, plain, "the figures are missing");
    show.assert_falls_asleep();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn fullscreen_covers_the_screen_with_no_window_manager() {
    let server = Server::start();
    let scene = write_scene(server.folder.path(), SCENE);
    let _show = server.open(server.command(RIMLIGHT).args(["show", "--fullscreen"]).arg(&scene), "scene.toml");
    server.assert_shows("root", &render(&scene, "--size 1280x900", &[]));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn clicks_and_keys_reach_the_controls_through_the_bars() {
    let server = Server::start();
    let (scene, mut command) = (write_scene(server.folder.path(), FORM), server.command(RIMLIGHT));
    let (mut show, window) =
        server.open(command.args(["show", "--size", "640x240"]).arg(&scene).stdout(Stdio::piped()), "scene.toml");
    let next_line = show.events();
    server.xdotool(&format!("windowmove --sync {window} 0 0 windowfocus --sync {window}")).unwrap();
    for (gesture, event) in GESTURES {
        server.xdotool(gesture).unwrap();
        assert_eq!(next_line(), event);
    }
    let steps = [r#"{"set": "volume", "value": 1}"#, r#"{"key": "Tab"}"#, r#"{"move": [320, 170]}"#];
    server.assert_shows(&window, &render(&scene, "--size 640x240", &steps));
    show.assert_falls_asleep();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn an_animation_plays_to_its_end_before_what_waits_for_it_and_then_frames_stop() {
    let server = Server::start();
    let (scene, mut command) = (write_scene(server.folder.path(), SCENE), server.command(RIMLIGHT));
    let (mut show, window) = server.open(command.arg("show").arg(&scene).stdout(Stdio::piped()), "scene.toml");
    let steps = [
        r#"{"animate": "card", "to": {"position": [130, 20], "rotation": 30}, "duration": 0.5, "name": "flight"}"#,
        r#"{"wait": 0.7}"#,
        r#"{"set": "card", "rotation": 0}"#,
    ];
    steps.iter().for_each(|step| show.send(step));
    assert_eq!(show.events()(), r#"{"event":"finished","id":"card","value":"flight"}"#);
    server.assert_shows(&window, &render(&scene, "--size 240x160", &steps));
    show.assert_falls_asleep();
    show.send(r#"{"quit": true}"#);
    assert!(wait_for("the program to end", || show.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_hold_ends_without_a_click_when_another_window_takes_the_focus() {
    let server = Server::start();
    let jog = r#"children = [{ kind = "button", id = "jog", size = [90, 90], press-events = true }]"#;
    let (scene, mut command) = (write_scene(server.folder.path(), jog), server.command(RIMLIGHT));
    let (_hello, other) = server.open(&mut server.command(example("hello")), "Hello");
    let (mut show, window) = server.open(command.arg("show").arg(&scene).stdout(Stdio::piped()), "scene.toml");
    let next_line = show.events();
    server.xdotool(&format!("windowmove --sync {window} 0 0")).unwrap();
    for (hold, let_go) in [("key Tab keydown space", "keyup space"), ("mousemove 40 40 mousedown 1", "mouseup 1")] {
        server.xdotool(&format!("windowfocus --sync {window} {hold}")).unwrap();
        assert_eq!(next_line(), r#"{"event":"pressed","id":"jog"}"#);
        server.xdotool(&format!("windowfocus --sync {other}")).unwrap();
        assert_eq!(next_line(), r#"{"event":"released","id":"jog"}"#);
        server.xdotool(let_go).unwrap();
    }
    show.send(r#"{"get": "jog", "keys": ["text"]}"#);
    assert_eq!(next_line(), r#"{"event":"got","id":"jog","keys":{"text":""}}"#);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn keys_reach_the_app() {
    let server = Server::start();
    let (_app, window) = server.open(&mut server.command(example("policies")), "Policies");
    let has_bars = |shot: &Bitmap| shot.pixel(5, 200) == Color::BLACK && shot.pixel(450, 200) != Color::BLACK;
    let show_all = server.wait_until(&window, "bars", has_bars);
    server.xdotool(&format!("windowfocus --sync {window} key 2")).unwrap();
    server.wait_until(&window, "the bars to go", |shot| !has_bars(shot));
    server.xdotool("key Right").unwrap();
    server.assert_shows(&window, &show_all);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_other_window_examples_draw_their_outlines() {
    let server = Server::start();
    for (name, title, outline) in [("hello", "Hello", [255, 0, 0, 255]), ("hud", "HUD", [0xd0, 0x1c, 0x2c, 255])] {
        let (_app, window) = server.open(&mut server.command(example(name)), title);
        server.wait_until(&window, "an outline", |shot| {
            shot.as_rgba().chunks(4).filter(|&pixel| pixel == outline).count() > 200
        });
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_ticket_machine_sells_a_ticket() {
    let server = Server::start();
    let (mut machine, window) =
        server.open(server.command(example("ticket_machine")).stdout(Stdio::piped()), "Tickets");
    let (accent, page, list) = ("#2458d3", "white", "#f2f4f7");
    // Each act waits for a page that has come to rest, known by the colours of some points.
    let acts = [
        (vec![(380, 400, accent)], "mousemove 480 400 click 1"),
        (vec![(31, 500, page), (32, 500, list)], "type hagen"),
        (vec![], "mousemove 300 200 click 1"),
        (vec![(927, 550, accent), (928, 550, page)], "type Traveller"),
        (vec![], "key Tab Right Tab space mousemove 860 550 click 1"),
        (vec![(5, 300, "#8c8c8c")], "key Tab Return"),
    ];
    server.xdotool(&format!("windowmove --sync {window} 0 0 windowfocus --sync {window}")).unwrap();
    for (points, act) in acts {
        server.wait_until(&window, act, |shot| {
            points.iter().all(|&(x, y, color)| shot.pixel(x, y) == color.parse().unwrap())
        });
        server.xdotool(act).unwrap();
    }
    assert_eq!(machine.lines()(), "Traveller to Copenhagen for 26970 cents");
}
