//! The real command on a real kernel's console.

mod devices;
mod screens;

use std::time::Duration;

use rimlight::Color;

use crate::desktop::{render, wait_for, write_scene};
use crate::machine::{Machine, Picture};

/// Each corner's button is named for its colour.
const SCENE: &str = r##"
background = "linear-gradient(#fed, #9bd)"
design = { size = [480, 480], fit = "expand" }
children = [
    { kind = "button", id = "red", background = "red", size = [48, 48], position = [0, 0] },
    { kind = "button", id = "lime", background = "lime", size = [48, 48], position = ["100%", 0], anchor = [1, 0] },
    { kind = "button", id = "blue", background = "blue", size = [48, 48], position = [0, "100%"], anchor = [0, 1] },
    { kind = "button", id = "aqua", background = "aqua", size = [48, 48], position = ["100%", "100%"], anchor = [1, 1] },
    { kind = "label", id = "title", text = "Platform 9", font-size = 44, position = [70, 70], outline = { width = 3, color = "gold" } },
    { kind = "box", id = "card", position = [60, 200], size = [90, 50], radius = 12, background = "#0006" },
    { kind = "text-field", id = "name", position = [100, 330], size = [200, 40] },
]"##;

const CORNERS: [&str; 4] = ["red", "lime", "blue", "aqua"];

/// With two buffers, each frame must also make up for the one before it.
const STEPS: [&str; 4] = [
    r#"{"set": "card", "position": [160, 210]}"#,
    r#"{"set": "title", "text": "Platform 10"}"#,
    r#"{"set": "card", "position": [260, 220]}"#,
    r#"{"set": "card", "position": [340, 140]}"#,
];

/// Plugs in a panel that stays, so that the next one gets another file.
const TAKE_A_NUMBER: &str = "(exec 3>&- 4>&-; sleep 999 | guest single) & sleep 2";

const STANDARD: &str = "VGA,id=card,xres=800,yres=480";
const VIRTIO: &str = "virtio-gpu-pci,id=card,xres=800,yres=480";

/// What `guest` can plug in.
#[derive(Clone, Copy, Debug)]
enum Panel {
    Single,
    Multi,
    Slotless,
    Scanner,
    Remote,
}

impl Machine {
    fn show(&mut self, flags: &str) {
        self.start(&format!("rimlight show /scene.toml {flags}"));
    }

    /// A pipe is opened both ways, which never waits. A child that ended during a wait would fail the `exec`, and so end the shell.
    fn start(&mut self, command: &str) {
        self.run("rm -f /steps /log /events; mkfifo /steps");
        self.run(&format!("{command} </steps >/events 2>/log 4>&- & app=$!; exec 3<>/steps"));
        self.run_until_it_succeeds("grep -q ready /events");
    }

    fn step(&mut self, step: &str) {
        self.run(&format!("echo '{step}' >&3"));
    }

    /// Waits for a whole turn of the loop that began after this call.
    fn catch_up(&mut self) {
        for _ in 0..2 {
            let answers = self.attempt("grep -c got /events").0;
            self.step(r#"{"get": "red", "keys": ["visible"]}"#);
            self.run_until_it_succeeds(&format!("[ $(grep -c got /events) -gt {answers} ]"));
        }
    }

    fn quit(&mut self) {
        self.step(r#"{"quit": true}"#);
        self.run("wait $app");
    }

    fn rendered(&self, size: &str, steps: &[&str]) -> Picture {
        render(&write_scene(self.folder.path(), SCENE), &format!("--no-system-fonts --size {size}"), steps).into()
    }

    /// Plugs a device in, and gives the name of its file once that is being read.
    fn plug(&mut self, panel: Panel) -> String {
        let (kind, logged) = (format!("{panel:?}").to_lowercase(), "grep 'reading.*Panel' /log");
        let before = self.attempt(logged).0;
        self.run(&format!(
            "rm -f /touches; mkfifo /touches; guest {kind} </touches >/played 3>&- & panel=$!; exec 4<>/touches"
        ));
        let after = wait_for("the panel", || Some(self.attempt(logged).0).filter(|after| *after != before));
        after.lines().last().unwrap().split([' ', ',']).nth(1).unwrap().to_owned()
    }

    fn unplug(&mut self) {
        self.run("exec 4>&-; wait $panel");
    }

    /// The numbers are those of linux/input-event-codes.h.
    fn press(&mut self, panel: Panel, at: [f32; 2]) {
        let [x, y] = at.map(|fraction| (fraction * 4096.0) as i32);
        self.run(&match panel {
            Panel::Single => format!("echo 3 0 {x} 3 1 {y} 1 330 1 >&4"),
            Panel::Multi => format!("echo 3 47 1 3 57 7 3 53 {x} 3 54 {y} 1 330 1 >&4"),
            Panel::Slotless => format!("echo 3 53 {x} 3 54 {y} 0 2 0 >&4"),
            Panel::Scanner | Panel::Remote => panic!("a {panel:?} has no glass"),
        });
    }

    fn tap(&mut self, panel: Panel, at: [f32; 2]) {
        self.press(panel, at);
        self.run(["echo 1 330 0 >&4", "echo 3 57 -1 1 330 0 >&4", "echo 0 2 0 >&4"][panel as usize]);
    }

    #[track_caller]
    fn assert_clicked(&mut self, ids: &[&str]) {
        let clicks = wait_for("the clicks", || {
            Some(self.attempt("grep clicked /events").0).filter(|clicks| clicks.lines().count() >= ids.len())
        });
        let expected = Vec::from_iter(ids.iter().map(|id| format!(r#"{{"event":"clicked","id":"{id}"}}"#)));
        assert_eq!(clicks, expected.join("\n"));
    }

    #[track_caller]
    fn assert_falls_asleep(&mut self) {
        let count = "cat /proc/$app/task/*/status | grep ctxt";
        self.run_until_it_succeeds(&format!(r#"before=$({count}) && sleep 3 && [ "$before" = "$({count})" ]"#));
    }

    /// Whether a word that is typed shows on the text console.
    fn echoes(&mut self, word: &str) -> bool {
        self.strike(&Vec::from_iter(word.chars().map(String::from)).join(" "));
        self.attempt(&format!("sleep 1; grep -q {word} /dev/vcs1")).1 == 0
    }
}

fn frames_equal_render_and_touches_hit(card: &str, driver: &str) {
    let mut machine = Machine::boot(&[card], SCENE);
    machine.run(&format!("load {driver}"));
    let devices = machine.run("rimlight devices");
    for expected in ["/dev/dri/card0", "Virtual-1", "800x480@", "/dev/fb0", "keyboard `QEMU Virtio Keyboard`"] {
        assert!(devices.contains(expected), "{devices}");
    }
    for (display, told, panel) in [
        ("auto", "/dev/dri/card0, connector Virtual-1 (the first with a screen), at 800x480", Panel::Multi),
        ("fbdev", "/dev/fb0, a frame buffer of 800x480", Panel::Single),
    ] {
        for turns in 0..4 {
            machine.show(&format!("--display {display} --rotate {}", turns * 90));
            let (mut picture, size) = (Picture(Vec::new()), ["800x480", "480x800"][turns % 2]);
            for done in 0..=STEPS.len() {
                STEPS[..done].last().inspect(|step| machine.step(step));
                picture = (0..turns).fold(machine.rendered(size, &STEPS[..done]), |own, _| own.turned_clockwise());
                machine.assert_shows("card", &picture);
            }
            machine.run(&format!("grep -F 'showing on {told}' /log && ! grep warning /log"));
            machine.plug(panel);
            CORNERS.iter().for_each(|color| machine.tap(panel, picture.find(color)));
            machine.assert_clicked(&CORNERS);
            machine.unplug();
            machine.quit();
        }

        // Drawn first, so that a busy host does not use up the time before the screen goes dark.
        let picture = machine.rendered("800x480", &[]);
        machine.show(&format!("--display {display} --blank-after 4"));
        machine.assert_shows("card", &picture);
        machine.plug(panel);
        wait_for("the screen to go dark", || (machine.dump("card").0[20][20] == Color::BLACK).then_some(()));
        machine.assert_falls_asleep();
        machine.tap(panel, picture.find("red"));
        machine.assert_shows("card", &picture);
        machine.tap(panel, picture.find("blue"));
        machine.assert_clicked(&["blue"]);
        machine.unplug();
        machine.quit();
    }
}

#[test]
#[ignore = "needs what .ci/machine unpacks"]
fn on_the_standard_card_frames_equal_render_and_touches_hit_at_each_rotation() {
    frames_equal_render_and_touches_hit(STANDARD, "bochs");
}

#[test]
#[ignore = "needs what .ci/machine unpacks"]
fn on_the_virtio_card_frames_equal_render_and_touches_hit_at_each_rotation() {
    frames_equal_render_and_touches_hit(VIRTIO, "virtio_gpu");
}

#[test]
#[ignore = "needs what .ci/machine unpacks"]
fn screens_come_and_go() {
    let cards = ["VGA,id=first,xres=1920,yres=1080,vgamem_mb=32", "virtio-gpu-pci,id=second,xres=1280,yres=720"];
    let mut machine = Machine::boot(&cards, SCENE);
    machine.show("");
    machine.run("grep 'waiting for a screen' /log");
    machine.step(STEPS[0]);
    machine.run("load bochs");
    machine.assert_shows("first", &machine.rendered("1920x1080", &STEPS[..1]));

    // A virtual card has no cable, so the kernel is told what it would have seen.
    machine.run("cd /sys/class/drm; echo off >card0-Virtual-1/status; echo change >card0/uevent");
    machine.run_until_it_succeeds("grep 'nothing is connected to Virtual-1' /log");
    machine.step(STEPS[1]);
    machine.assert_falls_asleep();
    machine.run("load virtio_gpu");
    machine.assert_shows("second", &machine.rendered("1280x720", &STEPS[..2]));

    machine.run("echo detect >card0-Virtual-1/status; echo off >card1-Virtual-2/status; echo change >card1/uevent");
    machine.step(STEPS[2]);
    machine.assert_shows("first", &machine.rendered("1920x1080", &STEPS[..3]));

    // The first card comes first, though the second's screen stays.
    machine.run("echo detect >card1-Virtual-2/status; echo off >card0-Virtual-1/status; echo change >card0/uevent");
    machine.run_until_it_succeeds("grep 'showing on' /log | tail -n 1 | grep card1");
    machine.run("echo detect >card0-Virtual-1/status; echo change >card0/uevent");
    machine.run_until_it_succeeds("grep 'showing on' /log | tail -n 1 | grep card0");
    machine.run("! ls -l /proc/$app/fd | grep card1");
    machine.quit();

    machine.show("--device /dev/dri/card1 --connector virtual-2 --mode 640x480");
    machine.assert_shows("second", &machine.rendered("640x480", &[]));
    machine.run("echo 'nobody:x:99:99::/:/bin/sh' >/passwd; mkdir -p /etc; mv /passwd /etc");
    for (command, cause) in [
        ("rimlight show /scene.toml --device /dev/dri/card1", "another program is its DRM master"),
        ("rimlight show /scene.toml --connector HDMI-A-1", "no connector `HDMI-A-1`, only Virtual-1, Virtual-2"),
        (
            "rimlight show /scene.toml --connector Virtual-1 --mode 123x45",
            "lacks the mode asked for, and has 1920x1080",
        ),
        ("su nobody -c 'rimlight show /scene.toml'", "add this user to the group `video`"),
    ] {
        let (message, status) = machine.attempt(&format!("{command} </dev/null"));
        assert!(status == 1 && message.contains(cause), "{status}: {message}");
    }
}

#[test]
#[ignore = "needs what .ci/machine unpacks"]
fn input_devices_of_each_kind_come_and_go_and_the_console_is_always_given_back() {
    let mut machine = Machine::boot(&[STANDARD], SCENE);
    machine.run("load bochs; exec 5</dev/tty1");
    devices::each_kind_is_understood(&mut machine);
    let picture = machine.rendered("800x480", &[]);

    // This panel's axes are swapped, and one runs backwards.
    let skewed = |color| {
        let [x, y] = picture.find(color);
        [y, 1.0 - x]
    };
    machine.show("--calibration 0,-1,1,1,0,0");
    let first = machine.plug(Panel::Multi);
    machine.press(Panel::Multi, skewed("red"));
    wait_for("the press to show", || (machine.dump("card") != picture).then_some(()));
    machine.run(TAKE_A_NUMBER);
    machine.unplug();
    machine.assert_shows("card", &picture);
    machine.assert_falls_asleep();
    machine.run(TAKE_A_NUMBER);
    assert_ne!(machine.plug(Panel::Multi), first);
    CORNERS[1..].iter().for_each(|color| machine.tap(Panel::Multi, skewed(color)));
    machine.assert_clicked(&CORNERS[1..]);
    machine.unplug();
    machine.quit();

    machine.show("");
    machine.assert_shows("card", &picture);
    machine.point([0.5, 0.5]);
    let moved = wait_for("the cursor", || Some(machine.dump("card")).filter(|dump| *dump != picture));
    let mut rows = (0..480).filter(|&y| moved.0[y] != picture.0[y]);
    assert!(rows.all(|y| (236..270).contains(&y)) && moved.0[250][402] != picture.0[250][402]);
    machine.point([0.25, 0.73]);
    machine.click();
    machine.run("sleep 1");
    assert!(!machine.echoes("secret"));
    machine.run(r#"grep '"value":"secret"' /events"#);
    machine.quit();

    for (ending, word) in [("quit", "one"), ("TERM", "two"), ("KILL", "three"), ("panic", "four")] {
        match ending {
            "panic" => _ = machine.run("guest panic >/dev/null 2>/log & app=$!"),
            _ => machine.show(""),
        }
        wait_for("a frame", || (machine.dump("card").0[240][799] != Color::BLACK).then_some(()));
        match ending {
            "quit" => machine.quit(),
            "panic" => machine.strike("x"),
            signal => _ = machine.run(&format!("kill -{signal} $app")),
        }
        machine.run_until_it_succeeds("! pidof rimlight guest console-guard | grep -w $app");
        std::thread::sleep(Duration::from_millis(500));
        let before =
            wait_for("the text console", || Some(machine.dump("card")).filter(|own| own.0[240][799] == Color::BLACK));
        assert!(machine.echoes(word), "no echo after {ending}");
        assert!(machine.dump("card") != before, "no text after {ending}");
    }
    machine.run("grep 'a key was pressed' /log && ! grep secret /dev/vcs1");
}
