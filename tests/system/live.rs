//! A live screen in a real window: its pipes, its appetite and its reloads.

use std::fs;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use rimlight::testing::{Harness, id};
use rimlight::{Color, Ui};
use serde_json::{Value, json};

use crate::desktop::{FORM, RIMLIGHT, Running, SCENE, STEPS, output, render, wait_for, write_scene};
use crate::xvfb::Server;

struct Screen {
    show: Running,
    window: String,
    scene: PathBuf,
    server: Server,
}

impl Screen {
    /// Both outputs are piped.
    fn open(scene: &str, flags: &[&str]) -> Self {
        let server = Server::start();
        let (scene, mut command) = (write_scene(server.folder.path(), scene), server.command(RIMLIGHT));
        command.arg("show").arg(&scene).args(flags).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (show, window) = server.open(&mut command, "scene.toml");
        Self { show, window, scene, server }
    }

    #[track_caller]
    fn assert_shows(&self, scene: &str, steps: &[&str]) {
        let copy = self.scene.with_file_name("expected.toml");
        fs::write(&copy, scene).unwrap();
        self.server.assert_shows(&self.window, &render(&copy, "--scale 1", steps));
    }

    fn flood(&self, count: usize, line: impl Fn(usize) -> String) {
        let mut input = BufWriter::new(self.show.0.stdin.as_ref().unwrap());
        (1..=count).for_each(|number| writeln!(input, "{}", line(number)).unwrap());
    }

    fn peak_bytes(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.show.0.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak.unwrap().trim().parse::<u64>().unwrap() * 1024
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_still_scene_is_not_woken_in_ten_seconds_even_while_watched() {
    let mut screen = Screen::open(SCENE, &["--watch"]);
    screen.assert_shows(SCENE, &[]);
    std::thread::sleep(Duration::from_secs(2));
    screen.show.assert_falls_asleep();
    let before = screen.show.wake_ups();
    std::thread::sleep(Duration::from_secs(10));
    assert_eq!(screen.show.wake_ups(), before);
}

/// `benches/flood.rs` times the same.
#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_flood_of_steps_ends_on_the_last_value_within_64_mb() {
    let (screen, line) = (Screen::open(SCENE, &[]), |number| format!(r#"{{"set": "title", "text": "{number}"}}"#));
    screen.flood(200_000, line);
    screen.assert_shows(SCENE, &[&line(200_000)]);
    assert!(screen.peak_bytes() < 64_000_000, "{}", screen.peak_bytes());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_reader_that_stalls_or_goes_away_does_not_freeze_the_screen() {
    let (mut screen, name) = (Screen::open(FORM, &[]), "x".repeat(200));
    let rename = |text| format!(r#"{{"set": "gift", "text": "{text}"}}"#);
    screen.flood(20_000, |_| format!("{{{name}"));
    screen.show.send(&rename("Stalled"));
    screen.assert_shows(FORM, &[&rename("Stalled")]);

    // The reader is told how much it missed.
    let (next_line, mut errors) = (screen.show.events(), 0);
    let events = std::iter::repeat_with(|| next_line().parse::<Value>().unwrap());
    for event in events.take_while(|event| event["line"] != 20_000) {
        errors += event["count"].as_u64().unwrap_or(1);
    }
    assert_eq!(errors, 19_999);

    let mut screen = Screen::open(FORM, &[]);
    drop((screen.show.0.stdout.take(), screen.show.0.stderr.take()));
    screen.flood(100, |_| "bad".to_owned());
    screen.show.send(&rename("Gone"));
    screen.assert_shows(FORM, &[&rename("Gone")]);
    screen.show.assert_falls_asleep();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_bad_line_is_told_by_number_and_the_end_of_the_input_ends_the_screen() {
    let mut screen = Screen::open(SCENE, &["--exit-on-eof"]);
    let next_line = screen.show.events();
    [STEPS[0], "", r#"[{"remove": "card"}, {"set": "titel"}]"#, STEPS[2]]
        .iter()
        .for_each(|line| screen.show.send(line));
    let message = "<stdin>:3:30: unknown id `titel`; did you mean `title`?";
    let expected = format!(r#"{{"event":"error","message":"{message}","file":"<stdin>","line":3,"column":30}}"#);
    assert_eq!(next_line(), expected);
    screen.assert_shows(SCENE, &[STEPS[0], STEPS[2]]);

    screen.show.send(r#"{"wait": 3600}"#);
    drop(screen.show.0.stdin.take());
    assert!(wait_for("the program to end", || screen.show.0.try_wait().unwrap()).success());
    let mut messages = String::new();
    screen.show.0.stderr.take().unwrap().read_to_string(&mut messages).unwrap();
    assert_eq!(messages.trim(), message);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_feeder_that_dies_far_ahead_of_the_screen_ends_it_too() {
    let mut screen = Screen::open(SCENE, &["--exit-on-eof"]);
    screen.show.send(&format!(r#"[{}, {{"wait": 3600}}]"#, STEPS[0]));
    screen.assert_shows(SCENE, &[STEPS[0]]);
    screen.flood(4500, |_| r#"{"wait": 1}"#.to_owned());
    drop(screen.show.0.stdin.take());
    assert!(wait_for("the program to end", || screen.show.0.try_wait().unwrap()).success());
}

/// As vim does, which leaves the name without a file for a moment.
fn save_by_renaming(file: &Path, text: &str) {
    fs::write(file.with_extension("new"), text).unwrap();
    fs::rename(file, file.with_extension("old")).unwrap();
    fs::rename(file.with_extension("new"), file).unwrap();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn each_kind_of_save_reloads_and_a_broken_one_keeps_the_screen() {
    const RELOADED: &str = r#"{"event":"reloaded"}"#;
    let mut screen = Screen::open(SCENE, &["--watch"]);
    let next_line = screen.show.events();
    screen.show.send(STEPS[0]);
    let mut scene = String::new();
    for (round, color) in ["pink", "teal", "gold"].into_iter().enumerate() {
        scene = SCENE.replace("#00be00", color);
        if round == 1 {
            fs::write(&screen.scene, &scene).unwrap()
        } else {
            save_by_renaming(&screen.scene, &scene)
        }
        assert_eq!(next_line(), RELOADED);
        screen.assert_shows(&scene, &STEPS[..1]);
    }

    save_by_renaming(&screen.scene, &SCENE.replace("radius", "radios"));
    let error: Value = next_line().parse().unwrap();
    assert!(error["line"] == 5 && error["message"].as_str().unwrap().contains("did you mean `radius`?"), "{error}");
    screen.show.send(STEPS[1]);
    screen.assert_shows(&scene, &STEPS[..2]);

    // The picture comes after the scene that names it, in a folder that is new too.
    let logo = r#"[ { kind = "image", source = "art/logo.svg", size = [20, 20] },"#;
    save_by_renaming(&screen.scene, &SCENE.replace("[\n", logo));
    assert!(next_line().contains("logo.svg"));
    let picture = screen.scene.with_file_name("art").join("logo.svg");
    fs::create_dir(picture.parent().unwrap()).unwrap();
    for color in ["red", "blue"] {
        let shape = format!(r#"<rect width="9" height="9" fill="{color}"/>"#);
        fs::write(&picture, format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{shape}</svg>"#))
            .unwrap();
        assert_eq!(next_line(), RELOADED);
        screen.server.wait_until(&screen.window, "the picture", |shot| shot.pixel(10, 10) == color.parse().unwrap());
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Python"]
fn the_departures_board_draws_its_golden_and_ends_with_its_feeder() {
    let (server, board, feed) = (Server::start(), "examples/departures/board.toml", "examples/departures/feed.py");
    let mut app = Harness::new(Ui::load(board).unwrap(), 960, 540);
    let script = output(Command::new("python3").args([feed, "300"])).unwrap();
    let damages = Vec::from_iter(script.lines().map(|line| app.step(line)));
    let small = damages.iter().filter(|damage| damage.iter().all(|rect| rect.x() > 720 && rect.height() < 80));
    assert_eq!(small.count(), 298);
    app.assert_golden("golden/harness/example-departures.png");

    let mut feeder = Running::start(Command::new("python3").arg(feed).stdout(Stdio::piped()));
    let mut command = server.command(RIMLIGHT);
    command.args(["show", board, "--exit-on-eof"]).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    let mut show = Running(command.stdin(feeder.0.stdout.take().unwrap()).stdout(Stdio::null()).spawn().unwrap());
    let has_clock = |shot: &rimlight::Bitmap| (1000..1230).any(|x| shot.pixel(x, 56) == Color::rgb(0xff, 0xd2, 0x3f));
    let first = server.wait_until("root", "the clock", has_clock);
    server.wait_until("root", "a tick", |shot| *shot != first);
    drop(feeder);
    assert!(wait_for("the screen to end", || show.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Python"]
fn the_burger_kiosk_s_backend_takes_an_order_and_the_screen_shows_its_number() {
    let (server, folder) = (Server::start(), Path::new("examples/ordering"));
    let path = format!("{}:{}", Path::new(RIMLIGHT).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut command = server.command("python3");
    command.arg(folder.join("backend.py")).args(["--size", "640x400", "--scale", "1", "--no-system-fonts"]);
    let (mut backend, window) = server.open(command.env("PATH", path).stdout(Stdio::piped()), "kiosk.toml");
    let next_line = backend.lines();

    // A twin of the screen tells where to click, and what must come of it.
    let mut twin = Harness::new(Ui::load(folder.join("kiosk.toml")).unwrap(), 640, 400);
    twin.patch_data(fs::read_to_string(folder.join("menu.json")).unwrap().parse::<Value>().unwrap()).unwrap();
    let assert_same = |twin: &mut Harness| {
        server.xdotool(&format!("mousemove --window {window} 1 399")).unwrap();
        twin.move_to([1, 399]);
        twin.run_until_idle();
        server.assert_shows(&window, &twin.bitmap());
    };
    for name in ["start", "product.double", "line.double.more", "checkout", "take-away", "pay"] {
        assert_same(&mut twin);
        let node = twin.locate(id(name));
        let rect = twin.rect(node);
        let [x, y] = [rect.x + rect.width / 2.0, rect.y + rect.height / 2.0].map(|units| (units / 2.0) as i32);
        server.xdotool(&format!("mousemove --window {window} {x} {y} click 1")).unwrap();
        twin.click([x, y]);
    }
    assert_eq!(next_line(), r#"{"number": 101, "items": {"double": 2}, "away": true, "cents": 1980}"#);
    let receipt = json!({ "number": 101, "cents": 1980, "minutes": 4 });
    twin.patch_data(json!({ "visit": { "confirming": false, "receipt": receipt } })).unwrap();
    assert_same(&mut twin);
}
