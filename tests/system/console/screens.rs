//! Which screen is chosen, in which format, and what is kept while there is none.

use std::process::Command;

use super::{SCENE, STEPS};
use crate::desktop::output;
use crate::machine::{Machine, Picture};

const SHOWINGS: &str = "grep -c 'showing on' /log";

impl Machine {
    /// A virtual card has no cable, so the kernel is told what it would have seen at one of its connectors.
    fn set_connected(&mut self, number: u32, is_connected: bool) {
        let status = if is_connected { "on" } else { "off" };
        self.run(&format!("echo {status} >card0-Virtual-{number}/status; echo change >card0/uevent"));
    }

    fn assert_is_off(&mut self, number: u32) {
        self.run_until_it_succeeds(&format!("grep -x disabled card0-Virtual-{number}/enabled"));
    }

    /// Waits until a file holds this picture, in pixels of so many bytes.
    fn assert_holds(&mut self, path: &str, picture: &Picture, bytes: usize, pack: fn([u32; 3]) -> u32) {
        let words = picture.0.iter().flatten().map(|color| pack([0, 1, 2].map(|own| color.to_rgba()[own].into())));
        let expected = Vec::from_iter(words.flat_map(|word| word.to_le_bytes().into_iter().take(bytes)));
        let file = self.folder.path().join("frame");
        std::fs::write(&file, &expected).unwrap();
        let sum = output(Command::new("md5sum").arg(file)).unwrap();
        self.run_until_it_succeeds(&format!("head -c {} {path} | md5sum | grep {}", expected.len(), &sum[..32]));
    }
}

#[test]
#[ignore = "needs what .ci/machine unpacks"]
fn the_best_screen_is_chosen_and_kept() {
    let cards = ["cirrus-vga,id=shallow", "virtio-gpu-pci,id=card,xres=640,yres=480,max_outputs=2"];
    let mut machine = Machine::boot(&cards, SCENE);
    machine.run("load virtio_gpu; cd /sys/class/drm; mount -t debugfs none /sys/kernel/debug");
    let picture = machine.rendered("640x480", &[]);
    a_mode_with_an_aspect_ratio_outlasts_a_uevent(&mut machine);
    the_main_screen_is_returned_to(&mut machine, &picture);
    a_monitor_that_reconnects_in_the_dark_stays_dark(&mut machine, &picture);
    a_viewer_sees_what_the_screen_shows(&mut machine);
    a_frame_buffer_beside_an_empty_port_is_used_in_each_layout(&mut machine, &picture);
    a_card_that_lists_rgb565_first_is_dithered(&mut machine);
}

fn a_mode_with_an_aspect_ratio_outlasts_a_uevent(machine: &mut Machine) {
    machine.start("rimlight show /plain.toml --mode 1920x1080@50");
    machine.run_until_it_succeeds("grep 'mode: \"1920x1080\": 50' /sys/kernel/debug/dri/0/state");
    machine.run("echo change >card0/uevent");
    machine.catch_up();
    assert_eq!(machine.run(SHOWINGS), "1");
    machine.quit();
}

/// It runs with no privilege, which is enough for whoever opens a card first.
fn the_main_screen_is_returned_to(machine: &mut Machine, picture: &Picture) {
    machine.set_connected(2, true);
    machine.run("mkdir -p /etc; echo 'nobody:x:99:99::/:/bin/sh' >/etc/passwd; chmod a+rw /dev/dri/card0");
    machine.start("su nobody -c 'rimlight show /scene.toml --mode 640x480'");
    machine.assert_shows("card", picture);
    machine.set_connected(1, false);
    machine.assert_shows("card:1", picture);
    machine.assert_is_off(1);
    machine.set_connected(1, true);
    machine.assert_is_off(2);
    machine.assert_shows("card", picture);
    assert_eq!(machine.run("grep -o 'connector Virtual-.' /log | cut -d- -f2 | xargs"), "1 2 1");
    machine.quit();
    machine.set_connected(2, false);
}

fn a_monitor_that_reconnects_in_the_dark_stays_dark(machine: &mut Machine, picture: &Picture) {
    machine.show("--blank-after 2");
    machine.assert_is_off(1);
    for showings in ["2", "3"] {
        machine.set_connected(1, false);
        machine.catch_up();
        // The columns are the command, its process, the card, and whether it is the master.
        machine.run("grep -E \"rimlight +$app +0 +y\" /sys/kernel/debug/dri/0/clients");
        machine.set_connected(1, true);
        machine.catch_up();
        machine.assert_is_off(1);
        assert_eq!(machine.run(SHOWINGS), showings);
    }
    assert_eq!(machine.run("grep -c 'allocated by = rimlight' /sys/kernel/debug/dri/0/framebuffer"), "2");
    machine.strike("esc");
    machine.assert_shows("card", picture);
    machine.quit();
}

/// The screen's frames take another way while it is watched, so it is looked at before, during and after.
fn a_viewer_sees_what_the_screen_shows(machine: &mut Machine) {
    machine.show("--vnc /vnc.sock");
    for done in 0..=3 {
        match done {
            1 => _ = machine.run("mkfifo /looks; guest viewer </looks 3>&- & viewer=$!; exec 4<>/looks"),
            3 => _ = machine.run("exec 4>&-; wait $viewer"),
            _ => {}
        }
        machine.step(STEPS[done]);
        let picture = machine.rendered("640x480", &STEPS[..=done]);
        machine.assert_shows("card", &picture);
        if matches!(done, 1 | 2) {
            machine.run("echo >&4");
            machine.assert_holds("/seen", &picture, 4, |[red, green, blue]| blue | green << 8 | red << 16);
        }
    }
    machine.quit();
}

/// `/dev/fb0` is the card's stand-in, and shows nowhere.
fn a_frame_buffer_beside_an_empty_port_is_used_in_each_layout(machine: &mut Machine, picture: &Picture) {
    let depth = |bits| format!("echo {bits} >/sys/class/graphics/fb1/bits_per_pixel");
    machine.set_connected(1, false);
    machine.show("");
    machine.run("load vfb vfb_enable=1 videomemorysize=2000000 mode_option=640x480-8");
    machine.run_until_it_succeeds("grep 'waiting for a screen: nothing is connected.*/dev/fb1: its 8-bit' /log");

    let change = "echo change >/sys/class/graphics/fb1/uevent";
    machine.run(&format!("{}; {change}", depth(24)));
    machine.assert_holds("/dev/fb1", picture, 3, |[red, green, blue]| red | green << 8 | blue << 16);
    machine.run(&format!("{}; {change}", depth(16)));
    let dithered = machine.rendered("640x480 --format bgr565", &[]);
    machine.assert_holds("/dev/fb1", &dithered, 2, |[red, green, blue]| red >> 3 | green >> 2 << 5 | blue >> 3 << 11);
    // From 32 bits it keeps an alpha channel, and so has five bits of each colour.
    machine.run(&format!("{}; {}; {change}", depth(32), depth(16)));
    machine.assert_holds("/dev/fb1", picture, 2, |channels| {
        let [red, green, blue] = channels.map(|value| (value as f32 * 31.0 / 255.0).round() as u32);
        red | green << 5 | blue << 10 | 1 << 15
    });

    machine.set_connected(1, true);
    machine.assert_shows("card", picture);
    machine.assert_holds("/dev/fb1", picture, 2, |_| 1 << 15);
    machine.quit();
}

fn a_card_that_lists_rgb565_first_is_dithered(machine: &mut Machine) {
    machine.run("load cirrus");
    machine.show("--device /dev/dri/card1 --mode 640x480");
    machine.assert_shows("shallow", &machine.rendered("640x480 --format rgb565", &[]));
    machine.quit();
}
