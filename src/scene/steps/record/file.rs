//! The file of a recording, which keeps up with the clock and the screen.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::scene::apply::verbs;
use crate::scene::limits::{SCRIPT_BYTES, STEPS};
use crate::{Data, Error, PixelSize, Result, Step, Ui};

/// A replay draws a frame for each line, so moves share one, up to this many steps.
const MOST_IN_A_LINE: usize = 500;
/// Each line of a replay has one allowance of work, which the timers of a whole night would use up.
const LONGEST_WAIT: Duration = Duration::from_secs(600);

pub(super) struct StepFile {
    path: PathBuf,
    /// Or what has gone wrong with it.
    file: Result<File>,
    /// Lines wait here until the clock has moved, so that a screen that fails to open costs no earlier recording.
    unwritten: String,
    is_started: bool,
    bytes: usize,
    lines: usize,
    /// The steps of the line to come, and the time that has passed since the last of them.
    line: Vec<Data>,
    wait: Duration,
    /// What a replay will have after those.
    time: Duration,
    screen: Option<(PixelSize, f32)>,
    clock_epoch: Option<u64>,
    /// Steps whose times would tell too much, with the time of the last. They are all given that.
    untimed: (Vec<Data>, Duration),
    /// The present time, while the steps that are added are such.
    hidden_time: Option<Duration>,
}

fn holds_other_than_steps(path: &Path) -> bool {
    let Some(file) = path.is_file().then(|| File::open(path).ok()).flatten() else { return false };
    let is_sound = |line: Step| line.steps().iter().all(|step| verbs::verb(step).is_some());
    Step::read("", BufReader::new(file)).next().is_some_and(|line| !line.is_ok_and(is_sound))
}

impl StepFile {
    pub fn open(path: &Path, ui: &Ui) -> Result<Self> {
        if holds_other_than_steps(path) {
            return Err(Error::io(path, "record", "it holds something other than steps; choose another file"));
        }
        let mut options = File::options();
        // It has all that is typed into plain fields.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create(true).truncate(false).open(path);
        Ok(Self {
            path: path.to_owned(),
            file: Ok(file.map_err(|cause| Error::io(path, "record", cause))?),
            unwritten: String::new(),
            is_started: false,
            bytes: 0,
            lines: 0,
            line: Vec::new(),
            wait: Duration::ZERO,
            time: ui.time(),
            screen: None,
            clock_epoch: None,
            untimed: Default::default(),
            hidden_time: None,
        })
    }

    /// Adds what has changed with no input.
    pub fn catch_up(&mut self, ui: &Ui) {
        self.hidden_time = None;
        let (untimed, time) = std::mem::take(&mut self.untimed);
        if !untimed.is_empty() {
            self.wait_until(time);
            self.add_together(untimed);
        }
        let screen @ (PixelSize { width, height }, scale) = (ui.screen_size(), ui.scale_factor());
        if self.screen.replace(screen) != Some(screen) {
            self.add(Data::table([("resize", Data::from([width, height])), ("scale", scale.into())]));
        }
        self.wait_until(ui.time());
        if self.clock_epoch.replace(ui.clock_epoch()) != Some(ui.clock_epoch()) {
            self.add(Data::table([("now", ui.now().to_string())]));
        }
    }

    /// In place of [`catch_up`](Self::catch_up), keeps the times of the next steps to itself.
    pub fn hide_time(&mut self, ui: &Ui) {
        if self.screen != Some((ui.screen_size(), ui.scale_factor())) || self.untimed.0.len() >= MOST_IN_A_LINE {
            self.catch_up(ui);
        }
        self.hidden_time = Some(ui.time());
    }

    fn wait_until(&mut self, time: Duration) {
        self.is_started |= time > self.time;
        self.wait += time - std::mem::replace(&mut self.time, time);
    }

    fn add_wait(&mut self) {
        while !self.wait.is_zero() {
            let part = self.wait.min(LONGEST_WAIT);
            self.wait -= part;
            self.line.push(Data::table([("wait", part.as_nanos() as f64 / 1e9)]));
            if part == LONGEST_WAIT {
                self.end_line();
            }
        }
    }

    pub fn add(&mut self, step: Data) {
        if let Some(time) = self.hidden_time {
            self.untimed.1 = time;
            return self.untimed.0.push(step);
        }
        let is_move = step.get("move").is_some();
        self.add_wait();
        self.line.push(step);
        if !is_move || self.line.len() >= MOST_IN_A_LINE {
            self.end_line();
        }
    }

    /// Adds steps on a line of their own, which they may fill.
    pub fn add_together(&mut self, steps: Vec<Data>) {
        self.flush();
        self.line = steps;
        self.end_line();
    }

    /// Comes before the next step and its wait.
    pub fn comment(&mut self, text: &str) {
        self.end_line();
        self.write(&format!("// {text}"));
    }

    /// Writes all that has been added, and the time since.
    pub fn flush(&mut self) {
        self.add_wait();
        self.end_line();
    }

    fn end_line(&mut self) {
        let json = match &std::mem::take(&mut self.line)[..] {
            [] => return,
            [step] => serde_json::to_string(step),
            steps => serde_json::to_string(steps),
        };
        self.write(&json.expect("data is JSON"));
    }

    fn write(&mut self, line: &str) {
        if self.file.is_ok() {
            self.unwritten.extend([line, "\n"]);
            self.lines += 1;
        }
        if self.is_started {
            self.write_out();
        }
    }

    fn write_out(&mut self) {
        let (Ok(file), text) = (&mut self.file, std::mem::take(&mut self.unwritten)) else { return };
        let written = if self.bytes + text.len() > SCRIPT_BYTES || self.lines > STEPS {
            Err(format!("a file of steps may have at most {} MiB and {STEPS} lines", SCRIPT_BYTES >> 20))
        } else {
            if self.bytes == 0 {
                // A pipe has no length, and nothing to lose.
                _ = file.set_len(0);
            }
            // A full disk must not leave half a line.
            let written = file.write_all(text.as_bytes()).inspect_err(|_| _ = file.set_len(self.bytes as u64));
            written.map_err(|cause| cause.to_string())
        };
        self.bytes += text.len();
        if let Err(cause) = written {
            let error = Error::io(&self.path, "record any more", cause);
            warn!("{error}");
            self.file = Err(error);
        }
    }

    pub fn close(mut self) -> Result<()> {
        self.flush();
        self.write_out();
        self.file.map(drop)
    }
}
