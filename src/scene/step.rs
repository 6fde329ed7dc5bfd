//! Steps: changes to a scene, one line of JSON each.

use std::io::BufRead;
use std::path::Path;
use std::str::FromStr;

use super::batch::{Batch, about};
use super::parse;
use super::source::{Fault, Source};
use super::value::{Data, Entry, Read, Value, unknown};
use crate::error::{Error, Result};
use crate::{PixelSize, Ui};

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
    source: Source,
    value: Value,
}

impl Step {
    /// Reads a file of steps, one to a line. Blank lines and `//` comments are skipped.
    ///
    /// # Errors
    /// If the file cannot be read, or a line is not JSON.
    pub fn load(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        let Source { name, text, .. } = Source::read(path.as_ref(), "read the steps")?;
        Self::read(&name, text.as_bytes()).collect()
    }

    /// Reads steps as they arrive, one to a line. Errors call the stream `name`. A bad line gives an error and reading
    /// goes on; a failure to read gives one and ends it.
    pub fn read(name: &str, stream: impl BufRead) -> impl Iterator<Item = Result<Self>> {
        let mut failed = false;
        let lines = stream.split(b'\n').take_while(move |line| !std::mem::replace(&mut failed, line.is_err()));
        let sources = lines.zip(1..).map(move |(line, number)| {
            Source::decode(name, number, &line.map_err(|cause| Error::io(Path::new(name), "read the steps", cause))?)
        });
        sources
            .filter(|source| !source.as_ref().is_ok_and(|source| is_blank(&source.text)))
            .map(|source| Self::new(source?))
    }

    fn new(source: Source) -> Result<Self> {
        let value = parse::json(&source.text).map_err(|fault| source.error(fault))?;
        Ok(Self { source, value })
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        Self::new(Source::decode("<step>", 1, line.as_bytes())?)
    }
}

impl Ui {
    /// Carries out a step, or an array of steps, whole or not at all.
    ///
    /// # Errors
    /// If any part of it is not valid for this tree. Nothing has then changed.
    pub fn apply(&mut self, step: &Step) -> Result<()> {
        let mut batch = Batch::new(self);
        let steps = if let Data::List(steps) = &step.value.data { steps } else { std::slice::from_ref(&step.value) };
        steps.iter().try_for_each(|value| plan(&mut batch, value)).map_err(|fault| step.source.error(fault))?;
        batch.commit();
        Ok(())
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with("//")
}

const VERBS: [&str; 4] = ["set", "add", "remove", "resize"];

fn plan<'a>(batch: &mut Batch<'a>, step: &'a Value) -> Read<()> {
    let entries = step.table(r#"a step such as {"set": "ID", "text": "new"}"#)?;
    let Some(Entry { key: verb, value, .. }) = entries.iter().find(|entry| VERBS.contains(&entry.key.as_str())) else {
        return Err(match entries.first() {
            Some(first) => Fault::new(first.at, unknown("step", &first.key, VERBS)),
            None => step.fault(format!("this step is empty; it needs one of the keys {}", VERBS.join(", "))),
        });
    };
    match verb.as_str() {
        "set" => batch.set(batch.named(value)?, entries, &["set"]),
        "add" => {
            let [parent, node] = step.fields(["add", "node"])?;
            batch.add(batch.named(parent)?, step.required("node", node)?)
        }
        "remove" => match batch.named(step.fields(["remove"])?[0])? {
            node if node == batch.root() => Err(value.fault("the root cannot be removed")),
            node => {
                batch.remove(node);
                Ok(())
            }
        },
        _ => {
            // A minimised window reports a side of zero, which changes nothing.
            let side = |side: &Value| side.integer(0, PixelSize::MAX_SIDE as i32).map(i32::unsigned_abs);
            let size =
                step.fields(["resize"])?[0].pair("[width, height]", side).map_err(|fault| about("resize", fault))?;
            batch.resize(size);
            Ok(())
        }
    }
}
