//! A real window under Weston, whose buffers take turns.

use std::process::{Command, Stdio};

use rimlight::Image;

use crate::desktop::{RIMLIGHT, Running, SCENE, STEPS, output, render, wait_for, write_scene};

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
            (Image::load_png(shot).unwrap() == expected).then_some(())
        });
        STEPS.get(done).inspect(|step| show.send(step));
    }
    show.assert_falls_asleep();
}
