//! Scanners, remote controls, odd touch screens, and the chord that closes.

use super::Panel;
use crate::desktop::wait_for;
use crate::machine::Machine;

impl Machine {
    /// Has the plugged-in device strike these keys, by their codes, with a millisecond between reports.
    fn send_keys(&mut self, codes: impl IntoIterator<Item = u16>) {
        let reports = String::from_iter(codes.into_iter().map(|code| format!(r"1 {code} 1\n1 {code} 0\n")));
        self.run(&format!("printf '{reports}' >&4"));
    }

    fn scan(&mut self, digits: &str) {
        let code = |digit| 2 + "1234567890".find(digit).unwrap() as u16;
        self.send_keys(digits.chars().map(code).chain([28]));
    }

    fn keys_heard(&mut self, count: usize) -> String {
        self.run_until_it_succeeds(&format!("[ $(wc -l </events) -gt {count} ]"));
        self.run("tail -n +2 /events | xargs")
    }
}

/// It shares the machine of another test, since a boot takes as long as all of this.
pub fn each_kind_is_understood(machine: &mut Machine) {
    no_key_is_lost_while_the_loop_is_busy(machine);
    machine.show("");
    only_what_the_kernel_dropped_is_lost(machine);
    only_fingers_on_the_glass_click(machine);
    machine.quit();
    the_chord_closes_what_was_started_by_hand(machine);
}

fn no_key_is_lost_while_the_loop_is_busy(machine: &mut Machine) {
    const BARCODE: &str = "4006381333931123456789";
    machine.start("guest busy");
    machine.plug(Panel::Scanner);
    machine.scan(BARCODE);
    machine.run_until_it_succeeds("[ $(wc -l </played) = 46 ]");
    machine.step("go on");
    assert_eq!(machine.keys_heard(23).replace(' ', ""), format!("{BARCODE}Enter"));
    machine.unplug();

    machine.plug(Panel::Remote);
    machine.send_keys([174, 358, 402, 115, 164, 398]);
    let heard = machine.keys_heard(29);
    assert!(heard.ends_with("Enter Exit Info ChannelUp AudioVolumeUp MediaPlayPause ColorF0Red"), "{heard}");
    machine.unplug();
    machine.run("kill $app; wait $app; true");
}

/// A digit is four events, so the kernel's queue overflows at the end of the sixteenth.
fn only_what_the_kernel_dropped_is_lost(machine: &mut Machine) {
    machine.step(r#"{"focus": "name"}"#);
    machine.plug(Panel::Scanner);
    machine.catch_up();
    machine.run("kill -STOP $app");
    machine.run_until_it_succeeds("! grep State /proc/$app/task/*/status | grep -v stopped");
    machine.scan("1111111111111111789");
    machine.run_until_it_succeeds("[ $(wc -l </played) = 40 ]");
    machine.run("kill -CONT $app");
    machine.run_until_it_succeeds("grep submitted /events");
    machine.run(r#"grep 'submitted.*"value":"789"' /events && grep 'warning.*some input was lost' /log"#);
    machine.unplug();
}

fn only_fingers_on_the_glass_click(machine: &mut Machine) {
    let picture = machine.rendered("800x480", &[]);
    let [red, lime, blue] = ["red", "lime", "blue"].map(|color| picture.find(color));
    let (finger, palm, touching, hovering) =
        ("echo 3 55 0 >&4", "echo 3 55 2 >&4", "echo 3 59 0 >&4", "echo 3 59 1 >&4");
    machine.plug(Panel::Multi);
    machine.run("echo 3 47 1 >&4");
    for (before, after) in [(palm, finger), (hovering, touching)] {
        machine.run(before);
        machine.tap(Panel::Multi, red);
        machine.run(after);
    }
    machine.press(Panel::Multi, red);
    machine.run(&format!("{palm}; echo 3 57 -1 >&4; {finger}"));
    machine.tap(Panel::Multi, lime);
    machine.assert_clicked(&["lime"]);
    machine.unplug();

    machine.plug(Panel::Slotless);
    machine.tap(Panel::Slotless, blue);
    machine.assert_clicked(&["lime", "blue"]);
    machine.unplug();
}

fn the_chord_closes_what_was_started_by_hand(machine: &mut Machine) {
    let show = "rimlight show /plain.toml </steps >/events 2>/log";
    machine.run("mkdir -p /dev/pts; mount -t devpts none /dev/pts");
    for (command, closes) in [
        // As from a shell at the console, as under sudo or tmux, and as a service that is given the console.
        (format!("setsid -c sh -mc '{show}; true' 0<>/dev/tty1 1>&0 2>&0"), true),
        (format!("script -qc '{show}' /dev/null </dev/null"), true),
        (format!("setsid -c sh -c '{show}; true' 0<>/dev/tty1 1>&0 2>&0"), false),
    ] {
        machine.run(&format!("rm -f /steps /log /events; mkfifo /steps; {command} & app=$!; exec 3<>/steps"));
        machine.run_until_it_succeeds("grep -q ready /events");
        machine.step(r#"{"set": "red", "shortcut": "Control+Alt+Backspace"}"#);
        machine.catch_up();
        machine.strike("ctrl+alt+backspace");
        if !closes {
            machine.assert_clicked(&["red"]);
            machine.quit();
        }
        wait_for(&format!("the end of {command}"), || (machine.attempt("pidof rimlight").1 != 0).then_some(()));
    }
}
