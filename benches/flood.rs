//! Pipes 200,000 steps to `rimlight show`, and compares the time with that of only reading them. It needs a display.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use rimlight::Step;

fn main() {
    let line = |number| format!("{{\"set\": \"espresso\", \"text\": \"{number}\"}}\n");
    // The event that the last line gives shows that all before it have been played.
    let steps = String::from_iter((1..=200_000).map(line).chain(["{\"set\": \"nothing\"}\n".to_owned()]));
    let started = Instant::now();
    assert_eq!(Step::read("steps", steps.as_bytes()).flatten().count(), 200_001);
    let reading = started.elapsed().as_secs_f64();

    let mut show = Command::new(env!("CARGO_BIN_EXE_rimlight"));
    show.args(["show", "examples/scenes/menu-board.toml", "--exit-on-eof"]).stdin(Stdio::piped());
    let mut show = show.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut events = BufReader::new(show.stdout.take().unwrap()).lines();
    if events.next().is_some() {
        let started = Instant::now();
        show.stdin.as_ref().unwrap().write_all(steps.as_bytes()).unwrap();
        assert!(events.next().unwrap().unwrap().contains("\"line\":200001"));
        let playing = started.elapsed().as_secs_f64();
        let status = std::fs::read_to_string(format!("/proc/{}/status", show.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
        println!("200,000 steps shown / read: {playing:.2} / {reading:.2} s = {:.1}; peak {peak}", playing / reading);
    } else {
        println!("200,000 steps: not measured, since there is no display; try xvfb-run");
    }
    show.wait().unwrap();
}
