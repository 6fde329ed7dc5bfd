//! Steps: changes to a scene, one line of JSON each.

mod clients;
mod file;
#[cfg(all(unix, feature = "listen"))]
mod listen;
mod live;
#[cfg(feature = "data")]
mod record;

use std::io::{BufRead, Read};
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

pub use live::StepFeed;

use super::apply::events::{Answer, Client, DONE, TAG};
use super::apply::expect::{EXPECT, EventHistory};
use super::apply::{Batch, Scene, verbs};
use super::limits::STEP_BYTES;
use super::syntax::{Source, parse};
use crate::Ui;
use crate::error::{Error, ErrorKind, Location, Result};
use crate::property::{Content, Data, Fault};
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
    /// Without the tags.
    value: Data,
    tags: Vec<Tag>,
    /// Whether it has come to a live screen from outside, and from which client.
    #[cfg_attr(not(feature = "data"), expect(dead_code, reason = "only a recording asks"))]
    is_live: bool,
    asker: Option<Client>,
}

/// The index of a step on its line, and its `tag`.
type Tag = (usize, Data);

#[derive(Clone, Copy, PartialEq)]
enum LastLine {
    MayBeOpen,
    /// Without a line break it may have been cut short, and is refused.
    NeedsAnEnd,
}

impl Step {
    /// Reads steps as they arrive, one to a line. Errors call the stream `name`. A bad line gives an error and reading
    /// goes on, as does a line of more than 4 MiB; a failure to read gives one and ends it.
    pub fn read(name: &str, stream: impl BufRead) -> impl Iterator<Item = Result<Self>> {
        Self::read_lines(name, stream, LastLine::MayBeOpen)
    }

    fn read_lines(name: &str, mut stream: impl BufRead, last: LastLine) -> impl Iterator<Item = Result<Self>> {
        let (mut failed, mut too_long, mut number) = (false, false, 0_usize);
        let sources = std::iter::from_fn(move || {
            if failed {
                return None;
            }
            let mut line = Vec::new();
            let skipped = if too_long { stream.skip_until(b'\n') } else { Ok(0) };
            let read = skipped.and_then(|_| stream.by_ref().take(STEP_BYTES as u64 + 1).read_until(b'\n', &mut line));
            let is_open = line.pop_if(|byte| *byte == b'\n').is_none();
            (failed, too_long, number) = (read.is_err(), line.len() > STEP_BYTES, number.saturating_add(1));
            Some(match read {
                Ok(0) => return None,
                Ok(_) if too_long => Err(overlong(name, number)),
                Ok(_) if is_open && last == LastLine::NeedsAnEnd && !line.trim_ascii().is_empty() => {
                    Err(on_line(name, number, "this line is left out, since no line break ends it".into()))
                }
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
        let mut value = parse::json(line).map_err(|mut fault| {
            if line.ends_with([',', '{', '[']) {
                fault.message += "; each step stands on one line, with no comma after it";
            }
            source.error(fault)
        })?;
        let steps = match &mut value.content {
            Content::List(steps) => &mut steps[..],
            _ => std::slice::from_mut(&mut value),
        };
        let tags = steps.iter_mut().enumerate().filter_map(|(index, step)| {
            let Content::Table(entries) = &mut step.content else { return None };
            Some((index, entries.remove(entries.iter().position(|entry| entry.key == TAG)?).value))
        });
        Ok(Self { source: source.into(), tags: tags.collect(), value, is_live: false, asker: None })
    }

    /// Where its line starts.
    pub fn location(&self) -> Location {
        Location { file: self.source.name.clone(), line: self.source.first_line, column: 1 }
    }

    /// Passes over it, as a script that has [quit](Ui::has_quit) does.
    ///
    /// # Errors
    /// If it has an `expect`, which must not pass unchecked.
    pub fn skip(&self) -> Result<()> {
        match self.steps().iter().any(|step| verbs::is(EXPECT, step)) {
            true => Err(Error::new(ErrorKind::Invalid, "the scene has quit before this `expect`").at(self.location())),
            false => Ok(()),
        }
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
        batch.asker = self.asker;
        match verbs::plan(&mut batch, part) {
            Ok(()) => Ok(batch),
            Err(fault) => {
                batch.refuse(self.steps());
                Err(self.source.error(fault))
            }
        }
    }

    fn play_all(&self, ui: &mut Ui) -> Result<()> {
        self.play(ui, &mut (0..self.steps().len()))
    }

    /// Checks the steps of this line that are `left`, and carries them out. What fails is still left.
    fn play(&self, ui: &mut Ui, left: &mut Range<usize>) -> Result<()> {
        EventHistory::of(ui);
        #[cfg(feature = "data")]
        let is_recorded = self.is_live && record::is_on(ui);
        #[cfg(not(feature = "data"))]
        let is_recorded = false;
        let part = &self.steps()[left.clone()];
        let batch = self.plan(ui, part)?;
        let has_expect = part.len() > 1 && part.iter().any(|step| verbs::is(EXPECT, step));
        if !(batch.is_out_of_order() || has_expect || is_recorded) {
            self.commit(batch)?;
            self.pass(ui, left, part.len());
            return Ok(());
        }
        drop(batch);
        let _allowance = ui.allowance();
        for run in verbs::runs(part) {
            let batch = self.plan(ui, run)?;
            #[cfg(feature = "data")]
            if is_recorded {
                record::add_steps(batch.ui, run, self.steps());
            }
            self.commit(batch)?;
            self.pass(ui, left, run.len());
        }
        Ok(())
    }

    /// The tags of the steps from this one on.
    fn tags_from(&self, step: usize) -> &[Tag] {
        &self.tags[self.tags.partition_point(|&(index, _)| index < step)..]
    }

    /// Takes so many of the steps that are `left` as done, and has their tags answered after the next frame.
    fn pass(&self, ui: &mut Ui, left: &mut Range<usize>, count: usize) {
        let (tags, asker) = (self.tags_from(left.start), self.asker);
        left.start += count;
        for (_, value) in tags.iter().take_while(|&&(index, _)| index < left.start).cloned() {
            ui.when_shown(move |ui| Answer { asker, value }.give(ui, ui.root(), DONE));
        }
    }

    fn commit(&self, batch: Batch<'_>) -> Result<()> {
        let _allowance = batch.ui.allowance();
        batch.commit();
        // All else has been counted in the plan.
        let cut_short = || Work::Events.error("this step is cut short, since it").at(self.location());
        if work::is_spent() { Err(cut_short()) } else { Ok(()) }
    }
}

#[cfg(feature = "testing")]
impl Ui {
    /// Has the events kept from now on, for `expect`. The first step does so too.
    pub(crate) fn keep_events(&mut self) {
        EventHistory::of(self);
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
    /// [limit of work](Self::set_work_limited), which shows only once they have begun; the rest of them is then left out. Likewise an
    /// `expect` that fails leaves the steps before it applied.
    pub fn apply(&mut self, step: &Step) -> Result<()> {
        step.play_all(self)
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
