//! A window that is run from afar: its sockets, TigerVNC's viewer, a recording, and what systemd is told.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::process::{Command, Stdio};
use std::time::Duration;

use rimlight::{Bitmap, Moment};
use serde_json::{Value, json};

use crate::desktop::{FORM, RIMLIGHT, Running, SCENE, STEPS, output, render, wait_for, write_scene};
use crate::xvfb::Server;

fn show(server: &Server, scene: &str, flags: &str) -> Command {
    let mut command = server.command(RIMLIGHT);
    command.arg("show").arg(write_scene(server.folder.path(), scene)).args(flags.split(' '));
    command.current_dir(&server.folder).stdout(Stdio::piped());
    command
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and TigerVNC's viewer"]
fn tigervnc_shows_the_window_s_pixels_in_each_encoding_and_clicks_in_it() {
    let [server, afar] = [(); 2].map(|()| Server::start());
    let (mut screen, window) =
        server.open(&mut show(&server, SCENE, "--vnc v.sock --vnc-input --scale 2"), "scene.toml");
    let (next_line, scene) = (screen.events(), server.folder.path().join("scene.toml"));
    let button = r#"{"add": "root", "node": {"kind": "button", "id": "buy", "text": "Buy"}}"#;
    let mut played = vec![button];
    screen.send(button);
    for (encoding, step) in ["ZRLE", "Raw"].into_iter().zip(STEPS) {
        let mut viewer = afar.command("xtigervncviewer");
        viewer.args(["-RemoteResize=0", "-AutoSelect=0", "-NoJPEG", &format!("-PreferredEncoding={encoding}")]);
        viewer.arg(server.folder.path().join("v.sock")).env("HOME", afar.folder.path()).stderr(Stdio::null());
        let (viewer, view) = afar.open(&mut viewer, "scene.toml");
        screen.send(step);
        played.push(step);
        let expected = render(&scene, "--scale 2", &played);
        afar.assert_shows(&view, &expected);
        server.assert_shows(&window, &expected);
        if encoding == "Raw" {
            afar.xdotool(&format!("mousemove --window {view} 20 20 click 1")).unwrap();
            assert_eq!(next_line(), r#"{"event":"clicked","id":"buy"}"#);
        }
        drop(viewer);
    }
    screen.assert_falls_asleep();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_client_hears_a_real_click_and_a_recording_replays_to_the_window_s_picture() {
    let server = Server::start();
    let flags = "--listen s.sock --socket-mode 660 --record form.jsonl --size 640x240";
    let (mut screen, window) = server.open(&mut show(&server, FORM, flags), "scene.toml");
    let (next_line, path) = (screen.events(), |name| server.folder.path().join(name));
    assert_eq!(path("s.sock").metadata().unwrap().permissions().mode() & 0o777, 0o660);
    let refused = show(&server, FORM, "--listen s.sock").output().unwrap();
    assert_eq!(
        String::from_utf8(refused.stderr).unwrap(),
        "s.sock: cannot listen: another program is listening there\n"
    );

    let mut client = UnixStream::connect(path("s.sock")).unwrap();
    client.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let mut lines = BufReader::new(client.try_clone().unwrap()).lines();
    let mut next_event = || {
        let mut event = lines.next().unwrap().unwrap().parse::<Value>().unwrap();
        let time = event.as_object_mut().unwrap().remove("time").unwrap().as_str().unwrap().parse::<Moment>().unwrap();
        assert!((time.unix_seconds() - Moment::from_system().unix_seconds()).abs() < 60.0, "{time}");
        event
    };
    writeln!(client, r#"{{"set": "buy", "text": "Pay", "tag": 1}}"#).unwrap();
    assert_eq!([next_event(), next_event()], [json!({"event": "ready"}), json!({"event": "done", "tag": 1})]);
    let gestures =
        "mousemove 230 170 mousedown 1 mousemove 300 170 mousemove 420 170 mouseup 1 key g mousemove 160 60 click 1";
    server.xdotool(&format!("windowfocus --sync {window} {gestures}")).unwrap();
    let expected = [r#"{"event":"changed","id":"gift","value":true}"#, r#"{"event":"clicked","id":"buy"}"#];
    assert!(
        Vec::from_iter(std::iter::repeat_with(&next_line).take_while(|line| line != expected[1]))
            .contains(&expected[0].into())
    );
    assert!(std::iter::repeat_with(&mut next_event).any(|event| event == json!({"event": "clicked", "id": "buy"})));

    let is_at_rest = |steps: &String| steps.lines().last().is_some_and(|last| last.starts_with("{\"wait\""));
    let steps =
        wait_for("the recording to rest", || std::fs::read_to_string(path("form.jsonl")).ok().filter(is_at_rest));
    let replayed = render(&path("scene.toml"), "--size 10x10", &[&steps]);
    server.assert_shows(&window, &replayed);
    output(Command::new(RIMLIGHT).args(["screenshot", "s.sock", "-o", "shot.png"]).current_dir(&server.folder))
        .unwrap();
    assert!(Bitmap::load_png(path("shot.png")).unwrap() == replayed);

    writeln!(client, r#"{{"quit": true, "tag": 2}}"#).unwrap();
    assert_eq!(next_event(), json!({"event": "done", "tag": 2}));
    assert!(screen.0.wait().unwrap().success() && !path("s.sock").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn systemd_hears_that_it_is_ready_and_then_only_while_the_loop_turns() {
    let server = Server::start();
    let (address, pipe) = (server.folder.path().join("notify"), server.folder.path().join("steps"));
    let (systemd, mut message) = (UnixDatagram::bind(&address).unwrap(), [0; 64]);
    let mut hear = |seconds: f32| {
        systemd.set_read_timeout(Some(Duration::from_secs_f32(seconds))).unwrap();
        systemd.recv(&mut message).ok().map(|length| String::from_utf8(message[..length].to_vec()).unwrap())
    };
    // A recording into a pipe that is not read stops the loop, and no other thread.
    output(Command::new("mkfifo").arg(&pipe)).unwrap();
    let mut command = show(&server, SCENE, "--record steps");
    let mut screen = Running::start(command.env("NOTIFY_SOCKET", &address).env("WATCHDOG_USEC", "200000"));
    let mut recording = std::fs::File::open(&pipe).unwrap();
    assert_eq!([(); 3].map(|()| hear(60.0).unwrap()), ["READY=1\n", "WATCHDOG=1\n", "WATCHDOG=1\n"]);
    screen.send(&format!(r#"{{"data": {{"text": "{}"}}}}"#, "x".repeat(200_000)));
    wait_for("the loop to stop", || hear(0.6).is_none().then_some(()));
    std::thread::spawn(move || std::io::copy(&mut recording, &mut std::io::sink()));
    assert_eq!(hear(60.0).unwrap(), "WATCHDOG=1\n");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_picture_that_cannot_be_decoded_is_an_error_event_that_names_its_node() {
    let server = Server::start();
    // A small one would be decoded, and refused, as the scene is loaded.
    let file = std::fs::File::create(server.folder.path().join("bad.png")).unwrap();
    png::Encoder::new(file, 900, 600).write_header().unwrap().write_chunk(png::chunk::IDAT, &[0xff; 9000]).unwrap();
    let scene = r#"children = [{ kind = "image", id = "photo", source = "bad.png" }]"#;
    let mut screen = Running::start(show(&server, scene, "--scale 1").stderr(Stdio::null()));
    let event = screen.events()().parse::<Value>().unwrap();
    assert!(event["event"] == "error" && event["ids"] == json!(["photo"]), "{event}");
}
