//! `rimlight test`.

mod html;
mod junit;

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use rimlight::testing::{Outcome, Suite, Tolerance, Verdict};

use super::arguments::Goldens;

/// A name on one line, with nothing that a terminal would obey or that XML forbids.
fn plain(name: &str) -> String {
    spell_out(name, &[])
}

/// Escapes the controls that are not `kept`, and the two other code points that XML cannot hold in any form.
fn spell_out(text: &str, kept: &[char]) -> String {
    let is_unfit = |c: char| (c.is_control() && !kept.contains(&c)) || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars().map(|c| if is_unfit(c) { c.escape_debug().to_string() } else { c.to_string() }).collect()
}

pub fn run(options: Goldens) -> Result<(), Box<dyn Error>> {
    let mut suite = Suite::new(&options.folder).with_update(options.update).with_loader(options.clock.loader());
    suite = suite.with_tolerance(Tolerance::new(options.tolerance, options.tolerance_pixels));
    suite = suite.with_sizes(options.size.iter().map(|size| [size.width, size.height])).with_filters(&options.filter);
    suite = options
        .shard
        .into_iter()
        .fold(suite.with_strict(options.strict), |suite, (number, count)| suite.with_shard(number, count));
    suite = options.format.into_iter().fold(suite, Suite::with_format);
    suite = options.jobs.into_iter().fold(suite, Suite::with_jobs);
    suite = options.output.iter().fold(suite, Suite::with_output);

    // If this run cannot start, an earlier one's reports must not pass for its own.
    let reports = options.junit.iter().chain(&options.report);
    reports.filter(|path| path.is_file() && !path.is_symlink()).for_each(|path| _ = std::fs::remove_file(path));

    // A reader that has gone is no reason to stop: the exit status and the reports still count.
    let (mut out, mut done) = (io::stdout(), 0);
    let overwrites = out.is_terminal();
    let results = suite.run(|Outcome { name, verdict, .. }, total| {
        done += 1;
        let word = match verdict {
            Verdict::Passed if overwrites => {
                _ = write!(out, "[{done}/{total}]\r").and_then(|()| out.flush());
                return;
            }
            Verdict::Passed => "ok",
            Verdict::Updated => "updated",
            Verdict::Failed(_) => "FAILED",
            _ => "done",
        };
        _ = writeln!(out, "[{done}/{total}] {word} {}", plain(name));
    })?;
    results.unused.iter().for_each(|path| _ = writeln!(out, "unused {}", plain(&path.display().to_string())));
    _ = writeln!(out, "{results}");
    results.failures().for_each(|(_, failure)| _ = writeln!(io::stderr(), "{failure}"));

    let title = options.folder.display().to_string();
    options.junit.iter().try_for_each(|path| write(path, &junit::report(&title, &results)?))?;
    options.report.iter().try_for_each(|path| write(path, &html::page(&title, &results)?))?;
    let acceptable = results.failures().any(|(_, failure)| failure.actual.is_some()) && !options.update;
    let advice = if acceptable { "; if what was drawn is right, run again with --update" } else { "" };
    match results.failures().count() {
        0 => Ok(()),
        count => Err(format!("{count} of {} failed{advice}", results.outcomes.len()).into()),
    }
}

fn write(path: &Path, text: &str) -> Result<(), Box<dyn Error>> {
    let written = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(path, text));
    Ok(written.map_err(|cause| format!("{}: cannot write the report: {cause}", path.display()))?)
}
