//! Steps: changes to a scene, one line of JSON each.

mod live;

use std::io::{BufRead, Read};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

pub use live::StepFeed;

use super::apply::{Batch, Scene, verbs};
use super::limits::{STEP_BYTES, STEPS};
use super::syntax::{Source, parse};
use crate::Ui;
use crate::assets::Store;
use crate::error::{Error, Location, Result};
use crate::property::{Data, Fault};
use crate::work::{self, Work};

/// One line of a script: a step such as `{"set": "price", "text": "4.20"}`, or an array of steps.
///
/// ```
/// use rimlight::{Label, Ui};
///
/// let mut ui = Ui::new();
/// let price = ui.add(ui.root(), Label::new("").with_id("price"));
/// ui.apply(&r#"{"set": "price", "text": "4.20", "color": "red"}"#.parse()?)?;
/// assert_eq!(ui[price].text(), "4.20");
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Step {
    source: Arc<Source>,
    value: Data,
}

impl Step {
    /// Reads a file of steps, one to a line. Blank lines and `//` comments are skipped.
    ///
    /// # Errors
    /// If the file cannot be read, has more than a million lines, or has one that is not JSON.
    pub fn load(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        let Source { name, text, .. } = Source::read(&Store::DISK, path.as_ref(), "read the steps")?;
        if text.lines().nth(STEPS).is_some() {
            return Err(on_line(&name, STEPS + 1, format!("a file of steps may have at most {STEPS} lines")));
        }
        Self::read(&name, text.as_bytes()).collect()
    }

    /// Reads steps as they arrive, one to a line. Errors call the stream `name`. A bad line gives an error and reading
    /// goes on, as does a line of more than 4 MiB; a failure to read gives one and ends it.
    pub fn read(name: &str, mut stream: impl BufRead) -> impl Iterator<Item = Result<Self>> {
        let (mut failed, mut too_long, mut number) = (false, false, 0_usize);
        let sources = std::iter::from_fn(move || {
            if failed {
                return None;
            }
            let mut line = Vec::new();
            let skipped = if too_long { stream.skip_until(b'\n') } else { Ok(0) };
            let read = skipped.and_then(|_| stream.by_ref().take(STEP_BYTES as u64 + 1).read_until(b'\n', &mut line));
            line.pop_if(|last| *last == b'\n');
            (failed, too_long, number) = (read.is_err(), line.len() > STEP_BYTES, number.saturating_add(1));
            Some(match read {
                Ok(0) => return None,
                Ok(_) if too_long => Err(overlong(name, number)),
                Ok(_) if line.trim_ascii_end().contains(&b'\r') => {
                    Err(on_line(name, number, "a line ends in CR alone; save the file with LF or CRLF".into()))
                }
                Ok(_) => Source::decode(name, number, &line),
                Err(cause) => Err(Error::io(Path::new(name), "read the steps", cause)),
            })
        });
        sources
            .filter(|source| !source.as_ref().is_ok_and(|source| is_blank(&source.text)))
            .map(|source| Self::new(source?))
    }

    fn new(source: Source) -> Result<Self> {
        let line = source.text.trim_end();
        let value = parse::json(line).map_err(|mut fault| {
            if line.ends_with([',', '{', '[']) {
                fault.message += "; each step stands on one line, with no comma after it";
            }
            source.error(fault)
        })?;
        Ok(Self { source: source.into(), value })
    }

    /// Where its line starts.
    pub fn location(&self) -> Location {
        Location { file: self.source.name.clone(), line: self.source.first_line, column: 1 }
    }

    /// The length of its text.
    fn bytes(&self) -> usize {
        self.source.text.len()
    }

    fn steps(&self) -> &[Data] {
        self.value.as_list().unwrap_or(std::slice::from_ref(&self.value))
    }

    /// Checks some of the steps on this line.
    fn plan<'a>(&'a self, ui: &'a mut Ui, part: &'a [Data]) -> Result<Batch<'a>> {
        let _allowance = ui.allowance();
        // A row's id must mean the same whether or not a frame has been drawn since the line before.
        let may_name_a_row =
            |step| verbs::verb(step).and_then(|(_, id)| id.as_str()).is_some_and(|id| id.contains('.'));
        if self.steps().iter().any(may_name_a_row) && std::mem::take(&mut Scene::of(ui).rows_may_move) {
            ui.looks_different();
        }
        let mut batch = Batch::observed(ui).reading(&self.source);
        match verbs::plan(&mut batch, part) {
            Ok(()) => Ok(batch),
            Err(fault) => {
                batch.refuse(self.steps());
                Err(self.source.error(fault))
            }
        }
    }

    /// Checks some of the steps on this line, and carries them out.
    fn play(&self, ui: &mut Ui, part: &[Data]) -> Result<()> {
        let batch = self.plan(ui, part)?;
        if !batch.is_out_of_order() {
            return self.commit(batch);
        }
        drop(batch);
        let _allowance = ui.allowance();
        verbs::runs(part).try_for_each(|run| self.commit(self.plan(ui, run)?))
    }

    fn commit(&self, batch: Batch<'_>) -> Result<()> {
        let _allowance = batch.ui.allowance();
        batch.commit();
        // All else has been counted in the plan.
        let cut_short = || Work::Events.error("this step is cut short, since it").at(self.location());
        if work::is_spent() { Err(cut_short()) } else { Ok(()) }
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        if line.len() > STEP_BYTES {
            return Err(overlong("<step>", 1));
        }
        Self::new(Source::decode("<step>", 1, line.as_bytes())?)
    }
}

impl Ui {
    /// Carries out a step, or an array of steps, whole or not at all. A `wait` [advances](Self::advance) the clock. From
    /// inside a callback, input and waits follow when that has returned.
    ///
    /// # Errors
    /// If any part of it is not valid for this tree. Nothing has then changed. Also if its input or its waits go past the
    /// [limit of work](Self::set_work_limited), which shows only once they have begun; the rest of them is then left out.
    pub fn apply(&mut self, step: &Step) -> Result<()> {
        step.play(self, step.steps())
    }
}

fn overlong(name: &str, line: usize) -> Error {
    on_line(name, line, format!("this line is longer than {} MiB; send it as several steps", STEP_BYTES >> 20))
}

fn on_line(name: &str, line: usize, message: String) -> Error {
    Source { name: name.to_owned(), first_line: line, text: String::new() }.error(Fault::new(0, message))
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with("//")
}
