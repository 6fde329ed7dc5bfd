//! Renders inputs at and past the limits, each under a cap of 2 GB and 10 seconds, and prints how each ends.
//!
//! It needs `sh`, `timeout` and GNU `time`. Arguments pick the cases whose names hold them.

mod cases;

use std::fs;
use std::process::{Command, ExitCode};

use rimlight::PixelFormat;

/// A scene, with any steps and other files.
#[derive(Debug)]
pub struct Case {
    scene: (&'static str, String),
    steps: String,
    files: Vec<(String, Vec<u8>)>,
    format: PixelFormat,
}

/// The exit status, the seconds, the most resident megabytes and the last message.
fn run(case: Case) -> (Option<i32>, f64, f64, String) {
    let folder = tempfile::tempdir().unwrap();
    let texts = [case.scene.clone(), ("steps", case.steps)].map(|(name, text)| (name.to_owned(), text.into_bytes()));
    case.files.into_iter().chain(texts).for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let script = r#"ulimit -v 1953125; exec time -q -f '%e %M' timeout 10 "$0" render "$1" --steps steps --format "$2" -o out.png"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_rimlight"), case.scene.0, case.format.name()]).current_dir(&folder);
    let output = shell.output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    let mut lines = messages.lines().rev();
    let figures = Vec::from_iter(lines.next().unwrap().split(' ').map(|figure| figure.parse::<f64>().unwrap()));
    (
        output.status.code(),
        figures[0],
        figures[1] / 1000.0,
        lines.next().unwrap_or_default().chars().take(150).collect(),
    )
}

fn main() -> ExitCode {
    let picked = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let mut failed = false;
    for (name, case) in cases::ALL {
        if picked.is_empty() || picked.iter().any(|word| name.contains(word)) {
            let (status, seconds, megabytes, message) = run(case());
            let ending = status.and_then(|status| ["drawn", "refused"].get(status as usize)).unwrap_or(&"FAILED");
            failed |= *ending == "FAILED";
            println!("{name:<28} {ending:<8} {seconds:>5.1} s {megabytes:>5.0} MB  {message}");
        }
    }
    ExitCode::from(u8::from(failed))
}
