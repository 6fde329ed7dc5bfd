//! The file of a recording, which keeps up with the clock and the screen.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::scene::limits::{SCRIPT_BYTES, STEPS};
use crate::{Data, Error, PixelSize, Result, Ui};

/// A replay draws a frame for each line, so moves share one, up to this many steps.
const MOST_IN_A_LINE: usize = 500;

pub(super) struct StepFile {
    path: PathBuf,
    /// Or what has gone wrong with it.
    file: Result<File>,
    bytes: usize,
    lines: usize,
    /// The steps of the line to come.
    line: Vec<Data>,
    /// What a replay will have after those.
    time: Duration,
    screen: Option<(PixelSize, f32)>,
    clock_epoch: Option<u64>,
}

impl StepFile {
    /// A file that is there is kept until there is something to write, since the screen may fail to open.
    pub fn open(path: &Path, ui: &Ui) -> Result<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = Ok(file.map_err(|cause| Error::io(path, "record", cause))?);
        let (path, line, time) = (path.to_owned(), Vec::new(), ui.time());
        Ok(Self { path, file, bytes: 0, lines: 0, line, time, screen: None, clock_epoch: None })
    }

    /// Adds what has changed with no input.
    pub fn catch_up(&mut self, ui: &Ui) {
        let screen @ (PixelSize { width, height }, scale) = (ui.screen_size(), ui.scale_factor());
        if self.screen.replace(screen) != Some(screen) {
            self.add(Data::table([("resize", Data::from([width, height])), ("scale", scale.into())]));
        }
        let passed = ui.time() - std::mem::replace(&mut self.time, ui.time());
        if !passed.is_zero() {
            self.line.push(Data::table([("wait", passed.as_nanos() as f64 / 1e9)]));
        }
        if self.clock_epoch.replace(ui.clock_epoch()) != Some(ui.clock_epoch()) {
            self.add(Data::table([("now", ui.now().to_string())]));
        }
    }

    pub fn add(&mut self, step: Data) {
        let is_move = step.get("move").is_some();
        self.line.push(step);
        if !is_move || self.line.len() >= MOST_IN_A_LINE {
            self.end_line();
        }
    }

    /// Adds steps that stood on one line. They may be as long as a line can be.
    pub fn add_together(&mut self, steps: impl Iterator<Item = Data>) {
        self.end_line();
        self.line.extend(steps);
        self.end_line();
    }

    /// Comes before the next step and its wait.
    pub fn comment(&mut self, text: &str) {
        if self.line.len() > 1 {
            self.end_line();
        }
        self.write(format!("// {text}"));
    }

    pub fn end_line(&mut self) {
        let json = match &std::mem::take(&mut self.line)[..] {
            [] => return,
            [step] => serde_json::to_string(step),
            steps => serde_json::to_string(steps),
        };
        self.write(json.expect("data is JSON"));
    }

    fn write(&mut self, mut line: String) {
        let Ok(file) = &mut self.file else { return };
        line.push('\n');
        let written = if self.bytes + line.len() > SCRIPT_BYTES || self.lines == STEPS {
            Err(format!("a file of steps may have at most {} MiB and {STEPS} lines", SCRIPT_BYTES >> 20))
        } else {
            if self.bytes == 0 {
                // A pipe has no length, and nothing to lose.
                _ = file.set_len(0);
            }
            // A full disk must not leave half a line.
            let written = file.write_all(line.as_bytes()).inspect_err(|_| _ = file.set_len(self.bytes as u64));
            written.map_err(|cause| cause.to_string())
        };
        (self.bytes, self.lines) = (self.bytes + line.len(), self.lines + 1);
        if let Err(cause) = written {
            let error = Error::io(&self.path, "record any more", cause);
            warn!("{error}");
            self.file = Err(error);
        }
    }

    pub fn close(mut self) -> Result<()> {
        self.end_line();
        self.file.map(drop)
    }
}
