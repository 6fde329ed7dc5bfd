//! Times frames of rimlight, interleaved in one run, and prints medians and ratios.
//!
//! `cargo bench --bench frames -- WORD...` runs only the entries whose name holds a WORD.
//! The last frames go to `target/tmp`.

mod hard;
mod lettering;
mod paragraphs;
mod scenes;
mod small_changes;
mod workloads;

use std::time::{Duration, Instant};

use paragraphs::{LATIN, MIXED, paragraph, typing};
use rimlight::LineJoin;
use small_changes::{Edit, long_column};
use workloads::Workload;

const ROUNDS: usize = 15;
const TURN: Duration = Duration::from_millis(30);

type Entry = (&'static str, fn() -> Box<dyn Workload>);

const ENTRIES: &[Entry] = &[
    ("copy a frame", || Box::new(workloads::FrameCopy::new())),
    ("dashboard", || Box::new(workloads::dashboard())),
    ("one-value", || Box::new(workloads::one_value())),
    ("spinner", || Box::new(small_changes::spinner())),
    ("labels", || Box::new(workloads::labels(false))),
    ("labels-changing", || Box::new(workloads::labels(true))),
    ("cross-fade", || Box::new(hard::cross_fade())),
    ("growing outline", || Box::new(lettering::growing_outline(LineJoin::Round))),
    ("growing outline, mitred", || Box::new(lettering::growing_outline(LineJoin::Miter))),
    ("scores", || Box::new(lettering::scores(LineJoin::Round))),
    ("scores, mitred", || Box::new(lettering::scores(LineJoin::Miter))),
    ("waving letters", || Box::new(lettering::waving())),
    ("speech, retyped", || Box::new(lettering::retyped())),
    ("speech, typewriter", || Box::new(lettering::typewriter())),
    ("speech, karaoke", || Box::new(lettering::karaoke())),
    ("turning title", || Box::new(hard::turning_title())),
    ("ticker", || Box::new(hard::ticker())),
    ("video", || Box::new(hard::video(false))),
    ("video, from NV12", || Box::new(hard::video(true))),
    ("scattered 100", || Box::new(small_changes::scattered(100))),
    ("scattered 10000", || Box::new(small_changes::scattered(10_000))),
    ("table 100", || Box::new(small_changes::table(100))),
    ("table 10000", || Box::new(small_changes::table(10_000))),
    ("column 100", || Box::new(small_changes::column(100))),
    ("column 10000", || Box::new(small_changes::column(10_000))),
    ("append among 100", || Box::new(long_column(100, Edit::Append))),
    ("append among 20000", || Box::new(long_column(20_000, Edit::Append))),
    ("resize among 100", || Box::new(long_column(100, Edit::Resize))),
    ("resize among 20000", || Box::new(long_column(20_000, Edit::Resize))),
    ("rotate among 100", || Box::new(long_column(100, Edit::Rotate))),
    ("rotate among 20000", || Box::new(long_column(20_000, Edit::Rotate))),
    ("scroll among 100", || Box::new(long_column(100, Edit::Scroll))),
    ("scroll among 20000", || Box::new(long_column(20_000, Edit::Scroll))),
    ("widen 2000", || Box::new(long_column(2000, Edit::Widen))),
    ("widen 20000", || Box::new(long_column(20_000, Edit::Widen))),
    ("list 1000", || Box::new(workloads::scroll(1000))),
    ("list 1000000", || Box::new(workloads::scroll(1_000_000))),
    ("measured rows 1000", || Box::new(workloads::measured(1000))),
    ("measured rows 1000000", || Box::new(workloads::measured(1_000_000))),
    ("pointer 100", || Box::new(small_changes::pointer(100))),
    ("pointer 10000", || Box::new(small_changes::pointer(10_000))),
    ("paragraph 10 KB", || Box::new(paragraph(LATIN, 10, false))),
    ("paragraph 100 KB", || Box::new(paragraph(LATIN, 100, false))),
    ("paragraph 100 KB, colour", || Box::new(paragraph(LATIN, 100, true))),
    ("mixed paragraph 10 KB", || Box::new(paragraph(MIXED, 10, false))),
    ("mixed paragraph 100 KB", || Box::new(paragraph(MIXED, 100, false))),
    ("typing 20", || Box::new(typing(20, false))),
    ("typing 500", || Box::new(typing(500, false))),
    ("typing and deleting 20", || Box::new(typing(20, true))),
    ("typing and deleting 500", || Box::new(typing(500, true))),
];

/// A ratio of two entries, and the most that it should be.
const RATIOS: &[(&str, &str, f64)] = &[
    ("cross-fade", "copy a frame", 8.0),
    ("growing outline", "copy a frame", 8.0),
    ("growing outline, mitred", "growing outline", 1.5),
    ("scores, mitred", "scores", 1.5),
    ("waving letters", "copy a frame", 4.0),
    ("speech, typewriter", "speech, retyped", 1.0),
    ("speech, karaoke", "speech, retyped", 1.0),
    ("turning title", "copy a frame", 8.0),
    ("ticker", "copy a frame", 8.0),
    ("video", "copy a frame", 4.0),
    ("video, from NV12", "copy a frame", 4.0),
    ("one-value", "dashboard", 0.05),
    ("spinner", "dashboard", 0.05),
    ("list 1000000", "list 1000", 1.2),
    ("measured rows 1000000", "measured rows 1000", 1.5),
    ("pointer 10000", "pointer 100", 3.0),
    ("scattered 10000", "scattered 100", 2.0),
    ("table 10000", "table 100", 2.0),
    ("column 10000", "column 100", 2.0),
    ("append among 20000", "append among 100", 2.0),
    ("resize among 20000", "resize among 100", 2.0),
    ("rotate among 20000", "rotate among 100", 2.0),
    ("scroll among 20000", "scroll among 100", 2.0),
    ("widen 20000", "widen 2000", 12.0),
    ("paragraph 100 KB", "paragraph 10 KB", 12.0),
    ("mixed paragraph 100 KB", "mixed paragraph 10 KB", 12.0),
    ("typing 500", "typing 20", 2.0),
    ("typing and deleting 500", "typing and deleting 20", 2.0),
    // A colour that laid out even a fiftieth of the paragraph again would show.
    ("paragraph 100 KB, colour", "paragraph 100 KB", 0.01),
];

fn main() -> rimlight::Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let chosen = ENTRIES.iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| name.contains(word)));
    let mut runs: Vec<_> = chosen.map(|(name, new)| (*name, new(), Vec::new())).collect();
    for _ in 0..ROUNDS {
        for (_, workload, times) in &mut runs {
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                let started = Instant::now();
                workload.frame(times.len());
                times.push(started.elapsed());
            }
        }
    }

    let mut medians = std::collections::HashMap::new();
    for (name, workload, times) in &mut runs {
        times.sort_unstable();
        let median = times[times.len() / 2].as_secs_f64() * 1000.0;
        println!("{name:<48} {median:>9.4} ms");
        medians.insert(*name, median);
        if let Some(picture) = workload.picture() {
            picture.save_png(format!(
                "{}/{}.png",
                env!("CARGO_TARGET_TMPDIR"),
                name.replace(',', "").replace(' ', "-")
            ))?;
        }
    }
    println!();
    for (above, below, most) in RATIOS {
        if let (Some(numerator), Some(denominator)) = (medians.get(above), medians.get(below)) {
            let ratio = numerator / denominator;
            let verdict = if ratio <= *most { "met" } else { "MISSED" };
            println!("{:<48} {ratio:>9.3}    at most {most}: {verdict}", format!("{above} / {below}"));
        }
    }
    Ok(())
}
