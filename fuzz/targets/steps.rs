//! Plays lines of steps on a scene that has every kind of node, or on one that follows data, and draws after each.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use rimlight::{ErrorKind, Offscreen, Step, Ui};
use rimlight_fuzz::{assert_same, draw, load, mutate};

const LINES: [&str; 9] = [
    include_str!("../seeds/steps/animate"),
    include_str!("../seeds/steps/controls"),
    include_str!("../seeds/steps/devices"),
    include_str!("../seeds/steps/field"),
    include_str!("../seeds/steps/keyboard"),
    include_str!("../seeds/steps/overlays"),
    include_str!("../seeds/steps/scroll"),
    include_str!("../seeds/steps/set"),
    include_str!("../seeds/steps/tree"),
];

/// A small scene that follows data, with the first line that picks it, and steps for it.
macro_rules! bound {
    ($name:literal) => {
        (
            concat!($name, "\n"),
            include_str!(concat!($name, ".toml")),
            [
                include_str!(concat!("../seeds/steps/", $name, "-data")),
                include_str!(concat!("../seeds/steps/", $name, "-input")),
            ],
        )
    };
}

const BOUND: [(&str, &str, [&str; 2]); 3] = [bound!("form"), bound!("cards"), bound!("rows")];

/// The scene that an input is played on, its screen, and the lines that suit it.
fn stage(input: &[u8]) -> (&'static str, [u32; 2], &'static [&'static str]) {
    let bound = BOUND.iter().find(|(line, ..)| input.starts_with(line.as_bytes()));
    bound.map_or((include_str!("steps.toml"), [128, 96], &LINES), |(_, scene, lines)| (scene, [48, 36], lines))
}

fuzz_target!(|input: &[u8]| play(input));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate(data, size, max_size, seed, stage(&data[..size]).2)
});

/// A clock that is bound ticks through all of a wait, which takes seconds to reach the limit of work.
fn may_wait_long(input: &[u8]) -> bool {
    String::from_utf8_lossy(input).split("\"wait\"").skip(1).any(|rest| {
        let seconds = rest.trim_start_matches([':', ' ']).split(|sign: char| !"0123456789.eE+-".contains(sign)).next();
        seconds.and_then(|seconds| seconds.parse().ok()).is_some_and(|seconds: f64| seconds > 200.0)
    })
}

fn play(input: &[u8]) {
    let steps = Vec::from_iter(Step::read("steps", input).flatten());
    let (scene, [width, height], _) = stage(input);
    if steps.is_empty() || scene.contains("now") && may_wait_long(input) {
        return;
    }
    let mut screen = Offscreen::new(load([("scene.toml", scene.as_bytes())]).unwrap());
    screen.ui_mut().set_screen_size(width, height);
    let (mut before, mut overloads) = (screen.draw().map(drop).and_then(|()| screen.bitmap()).ok(), 0);
    let state = |ui: &Ui| (ui.node_count(), ui.screen_size(), ui.data::<serde_json::Value>("").unwrap());
    for step in steps {
        let ui = screen.ui_mut();
        let earlier = state(ui);
        // An `expect` that fails leaves the steps before it applied.
        let refusal = ui.apply(&step).err().filter(|error| error.kind() != ErrorKind::Overloaded && step.skip().is_ok());
        if let Some(error) = &refusal {
            assert_eq!(earlier, state(ui), "a refused step changed the tree or the data: {error}");
        }
        // A long and thin screen is as quick to draw as the usual one.
        if u64::from(ui.screen_size().width) * u64::from(ui.screen_size().height) > 1 << 16 {
            ui.set_screen_size(width, height);
        }
        let after = draw(&mut screen);
        if let (Some(error), Some(before), Some(after)) = (refusal, &before, &after) {
            assert_same(before, after, &format!("a refused step changed the picture: {error}"));
        }
        // Each frame has its own allowance, and many that use it up would pass for a hang.
        overloads += usize::from(after.is_none());
        if overloads == 2 {
            return;
        }
        before = after;
    }
}
