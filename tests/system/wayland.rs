//! A real window under Weston.

use std::process::{Command, Stdio};

use rimlight::Bitmap;

use crate::desktop::{FORM, GESTURES, RIMLIGHT, Running, SCENE, STEPS, output, render, wait_for, write_scene};
use crate::xvfb::Server;

#[test]
#[ignore = "needs Weston"]
fn the_window_equals_render_as_its_two_buffers_take_turns() {
    let folder = tempfile::tempdir().unwrap();
    let command = |program: &str| {
        let mut command = Command::new(program);
        command.env("XDG_RUNTIME_DIR", folder.path()).env("WAYLAND_DISPLAY", "wl").env_remove("DISPLAY");
        command
    };
    let arguments =
        "--no-config --backend=headless-backend.so --use-pixman --debug --socket=wl --width=640 --height=480";
    let _weston = Running::start(command("weston").args(arguments.split(' ')).stderr(Stdio::null()));
    wait_for("Weston's socket", || folder.path().join("wl").exists().then_some(()));

    let scene = write_scene(folder.path(), SCENE);
    let mut show = Running::start(command(RIMLIGHT).args(["show", "--fullscreen"]).arg(&scene));
    for done in 0..=STEPS.len() {
        let expected = render(&scene, "--size 640x480", &STEPS[..done]);
        wait_for("the screen to equal the render", || {
            let shots = tempfile::tempdir().unwrap();
            output(command("weston-screenshooter").current_dir(&shots).env("XDG_PICTURES_DIR", shots.path()))?;
            let shot = std::fs::read_dir(&shots).unwrap().next()?.unwrap().path();
            (Bitmap::load_png(shot).unwrap() == expected).then_some(())
        });
        STEPS.get(done).inspect(|step| show.send(step));
    }
    show.assert_falls_asleep();
}

#[test]
#[ignore = "needs Weston, Xvfb, xdotool and ImageMagick"]
fn clicks_and_keys_reach_the_controls_through_the_bars() {
    let server = Server::start();
    let (_weston, window) = server.nest_weston("--shell=kiosk-shell.so --width=640 --height=240");
    let (scene, mut command) = (write_scene(server.folder.path(), FORM), server.wayland_client(RIMLIGHT));
    let mut show = Running::start(command.args(["show", "--fullscreen"]).arg(&scene).stdout(Stdio::piped()));
    let next_line = show.events();
    server.assert_shows(&window, &render(&scene, "--size 640x240", &[]));
    for (gesture, event) in GESTURES {
        server.xdotool(gesture).unwrap();
        assert_eq!(next_line(), event);
    }
    show.assert_falls_asleep();
}
