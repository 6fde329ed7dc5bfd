//! What Python's `Ui` asks of the library.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use rimlight::testing::{Tolerance, Verdict, check_golden};
use rimlight::{CallbackId, Data, ImageSource, Loader, Offscreen, PixelFormat, Result, Rotation, Step, Ui};

use crate::calls::Shared;
use crate::command::arguments;
use crate::outlet::Flags;
use crate::pictures::Pixels;
use crate::turns::{Movable, Turn};
use crate::{Outcome, interpreter, invalid};

/// A callback or a timer in the library.
#[pyclass(frozen, module = "rimlight._core")]
pub(crate) struct Registration(Vec<CallbackId>);

/// A `Ui` that any thread may use.
#[pyclass(frozen, module = "rimlight._core")]
pub(crate) struct Tree(Arc<Shared>);

fn json(value: &Data) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Takes from an error its place in JSON that was made of Python's values, and that the caller never saw.
fn unplaced(error: rimlight::Error) -> rimlight::Error {
    match error.location().map(|at| at.file.as_str()) {
        Some("<step>" | "<scene>" | "<data>") => rimlight::Error::new(error.kind(), error.message()),
        _ => error,
    }
}

/// Plays a step, and all that follows from it before the next frame.
fn play(ui: &mut Ui, turn: Turn, step: &Step) -> Result<()> {
    ui.apply(step)?;
    if turn == Turn::Alone {
        ui.update();
    }
    Ok(())
}

/// Has the node with this id send a signal that it would otherwise keep back. The root's signals belong to no kind, so any name passes
/// there, and any node can have an animation that fires `finished`.
fn request_signal(ui: &mut Ui, id: &str, name: &str) -> Result<Option<CallbackId>> {
    let (node, loader) = (ui.require_node(id)?, Loader::new());
    let Some(kind) = loader.kinds().find(|kind| kind.name() == ui[node].kind() && node != ui.root()) else {
        return Ok(None);
    };
    if let Some(signal) = kind.signals().iter().find(|signal| signal.name() == name) {
        return Ok(Some(ui.request_signal(node, signal.name())));
    } else if name == "finished" {
        return Ok(None);
    }
    let known = Vec::from_iter(kind.signals().iter().map(|signal| format!("`{}`", signal.name()))).join(", ");
    let (kind, known) = (kind.name(), if known.is_empty() { "none" } else { &known });
    Err(invalid(format!("`{id}` never fires `{name}`: the kind `{kind}` has {known}")))
}

/// The screen that a picture is of: its size and its scale factor as the command's flags take them, and its format.
#[derive(FromPyObject)]
struct Screen(Option<String>, Option<String>, Option<String>);

impl Screen {
    /// Gives the tree this screen for as long as `work` takes, and afterwards too unless a loop has its own.
    fn fit<T>(self, ui: &mut Ui, turn: Turn, work: impl FnOnce(&mut Ui, PixelFormat) -> Result<T>) -> Result<T> {
        let size = self.0.as_deref().map(arguments::size).transpose();
        let size = size.map_err(|fault| invalid(format!("{fault}, as two integers")))?;
        let scale = self.1.as_deref().map(arguments::scale).transpose();
        let scale = scale.map_err(|fault| invalid(format!("for the scale, {fault}")))?;
        let format = self.2.map_or(Ok(PixelFormat::Rgba8888), |name| name.parse())?;
        let before = (size.map(|_| ui.screen_size()), scale.map(|_| ui.scale_factor()));
        let set = |ui: &mut Ui, (size, scale): (Option<rimlight::PixelSize>, Option<f32>)| {
            if let Some(size) = size {
                ui.set_screen_size(size.width, size.height);
            }
            if let Some(scale) = scale {
                ui.set_scale_factor(scale);
            }
        };
        set(ui, (size, scale));
        let outcome = work(ui, format);
        if turn == Turn::Within {
            set(ui, before);
        }
        outcome
    }
}

#[derive(FromPyObject)]
enum Source {
    /// `toml`, `json` or `dict`, and the text.
    Text(String, String),
    File(PathBuf),
}

#[pymethods]
impl Tree {
    #[new]
    fn new(
        py: Python<'_>,
        source: Source,
        now: Option<&str>,
        system_fonts: bool,
        dispatch: Py<PyAny>,
    ) -> PyResult<Self> {
        interpreter::keep_the_log();
        let load = || -> Outcome<Movable> {
            let loader = now.map(str::parse).transpose()?.into_iter().fold(Loader::new(), Loader::with_now);
            let mut ui = match source {
                Source::Text(syntax, text) if syntax == "toml" => loader.from_toml(&text),
                Source::Text(syntax, text) if syntax == "json" => loader.from_json(&text),
                Source::Text(_, text) => loader.from_json(&text).map_err(unplaced),
                // The program may change its folder before a step names a file.
                Source::File(path) => loader.load(std::path::absolute(&path).unwrap_or(path)),
            }?;
            ui.set_system_fonts(system_fonts);
            Ok(Movable(Box::new(ui)))
        };
        let loaded = py.detach(load);
        interpreter::pass_on_the_log(py)?;
        Ok(Self(Shared::new(loaded?, dispatch)))
    }

    fn step(&self, py: Python<'_>, line: &str, is_made_up: bool) -> Outcome<()> {
        self.0.with(py, |ui, turn| {
            let played = line.parse().and_then(|step| play(ui, turn, &step));
            if is_made_up { played.map_err(unplaced) } else { played }
        })
    }

    fn play(&self, py: Python<'_>, path: PathBuf) -> Outcome<()> {
        self.0.with(py, |ui, turn| {
            // A run that has ended leaves it so.
            let had_quit = ui.has_quit();
            let steps = Step::load(path)?;
            let mut steps = steps.iter().take_while(|_| !self.0.has_raised());
            steps.try_for_each(|step| if ui.has_quit() && !had_quit { step.skip() } else { play(ui, turn, step) })
        })
    }

    /// Sets keys, each from its JSON, after `pictures` have been given their names. A name that is no key is taken to have underscores
    /// for hyphens.
    fn set(
        &self,
        py: Python<'_>,
        id: &str,
        keys: Vec<(String, String)>,
        pictures: Vec<(String, Py<Pixels>)>,
    ) -> Outcome<()> {
        let pictures = Vec::from_iter(pictures.iter().map(|(name, pixels)| (name, pixels.get())));
        self.0.with(py, |ui, _| {
            let (node, mut line) = (ui.require_node(id)?, format!(r#"{{"set":{}"#, json(&id.into())));
            for (name, value) in keys {
                let name =
                    if name.contains('_') && ui.property(node, &name).is_err() { name.replace('_', "-") } else { name };
                line += &format!(",{}:{value}", json(&name.into()));
            }
            let step = (line + "}").parse().map_err(unplaced)?;
            for (name, Pixels(bitmap)) in pictures {
                ui.define_picture(name, ImageSource::from(bitmap.clone()));
            }
            ui.apply(&step).map_err(unplaced)
        })
    }

    fn get(&self, py: Python<'_>, id: &str, keys: Vec<String>) -> Outcome<String> {
        self.0.with(py, |ui, _| {
            let node = ui.require_node(id)?;
            let read = |name: &String| ui.property(node, name).or_else(|_| ui.property(node, &name.replace('_', "-")));
            let named = keys.iter().map(|name| Ok((name, read(name)?))).collect::<Result<Vec<_>>>()?;
            Ok(json(&if named.is_empty() { ui.properties(node) } else { Data::table(named) }))
        })
    }

    fn data(&self, py: Python<'_>, path: &str) -> Outcome<String> {
        self.0.with(py, |ui, _| Ok(ui.data::<serde_json::Value>(path)?.to_string()))
    }

    fn set_data(&self, py: Python<'_>, path: &str, value: &str) -> Outcome<()> {
        self.0.with(py, |ui, _| ui.set_data(path, value.parse::<Data>().map_err(unplaced)?))
    }

    fn patch_data(&self, py: Python<'_>, patch: &str) -> Outcome<()> {
        self.0.with(py, |ui, _| ui.patch_data(patch.parse::<Data>().map_err(unplaced)?))
    }

    fn load_font(&self, py: Python<'_>, path: PathBuf) -> Outcome<()> {
        self.0.with(py, |ui, _| ui.load_font(path))
    }

    fn define_picture(&self, py: Python<'_>, name: &str, pixels: Option<&Pixels>) -> Outcome<()> {
        self.0.with(py, |ui, _| {
            ui.define_picture(name, pixels.map(|Pixels(bitmap)| bitmap.clone().into()));
            Ok(())
        })
    }

    /// Hears the signal that `only` gives by a node's id and its own name, or else all.
    fn on_signal(&self, py: Python<'_>, number: u64, only: Option<(String, String)>) -> Outcome<Registration> {
        let call = self.0.callback(number);
        self.0.with(py, |ui, _| {
            let request = only.as_ref().map_or(Ok(None), |(id, name)| request_signal(ui, id, name))?;
            let callback = ui.on_signal(move |ui, emitted| {
                let source = ui.get(emitted.node()).and_then(|node| node.id());
                if only.as_ref().is_none_or(|(id, name)| name == emitted.name() && source == Some(id)) {
                    call(ui, Some(json(&ui.signal_event(emitted))));
                }
            });
            Ok(Registration(request.into_iter().chain([callback]).collect()))
        })
    }

    fn on_data(&self, py: Python<'_>, number: u64, path: &str) -> Outcome<Registration> {
        let call = self.0.callback(number);
        self.0.with(py, |ui, _| ui.on_data(path, move |ui| call(ui, None)).map(|id| Registration(vec![id])))
    }

    fn timer(&self, py: Python<'_>, number: u64, seconds: f64, repeats: bool) -> Outcome<Registration> {
        let least = if repeats { 0.001 } else { 0.0 };
        if !(least..=1e7).contains(&seconds) {
            Err(invalid(format!("a timer takes from {least} to 10,000,000 seconds, and this has {seconds}")))?;
        }
        let (time, call) = (Duration::from_secs_f64(seconds), self.0.callback(number));
        // The next turn of one that repeats is soon enough, after a callback has raised.
        let shared = Arc::downgrade(&self.0);
        let ring = move |ui: &mut Ui| {
            if !(repeats && shared.upgrade().is_some_and(|own| own.has_raised())) {
                call(ui, None);
            }
        };
        self.0
            .with(py, |ui, _| Ok(Registration(vec![if repeats { ui.every(time, ring) } else { ui.after(time, ring) }])))
    }

    fn cancel(&self, py: Python<'_>, registration: &Registration) -> Outcome<()> {
        self.0.with(py, |ui, _| {
            for &id in &registration.0 {
                ui.remove_callback(id);
            }
            Ok(())
        })
    }

    fn render(&self, py: Python<'_>, screen: Screen) -> Outcome<Pixels> {
        self.0.with(py, |ui, turn| screen.fit(ui, turn, Ui::snapshot_as).map(Pixels))
    }

    fn render_bytes(&self, py: Python<'_>, screen: Screen, rotate: i64) -> Outcome<Vec<u8>> {
        let rotation = Rotation::from_degrees(rotate)?;
        self.0.with(py, |ui, turn| screen.fit(ui, turn, |ui, format| ui.snapshot_bytes(format, rotation)))
    }

    /// Tells what is wrong, if anything is, and whether there is a picture that could become the golden.
    fn check_golden(
        &self,
        py: Python<'_>,
        screen: Screen,
        golden: PathBuf,
        tolerance: (u8, usize),
    ) -> Outcome<Option<(String, bool)>> {
        let check = |ui: &mut Ui, format| {
            let had_system_fonts = ui.system_fonts();
            ui.set_system_fonts(false);
            let mut screen = Offscreen::new(std::mem::take(ui)).with_format(format);
            let verdict = check_golden(&mut screen, golden, Tolerance::new(tolerance.0, tolerance.1));
            *ui = screen.into_ui();
            ui.set_system_fonts(had_system_fonts);
            Ok(if let Verdict::Failed(failure) = verdict {
                Some((failure.to_string(), failure.actual.is_some()))
            } else {
                None
            })
        };
        self.0.alone(py, "a golden cannot be checked", |ui| screen.fit(ui, Turn::Alone, check))
    }

    fn run(&self, py: Python<'_>, flags: Vec<OsString>) -> Outcome<()> {
        let flags = Flags::read(flags)?;
        self.0.run(py, |ui| flags.show(ui))
    }

    fn quit(&self, py: Python<'_>) -> Outcome<()> {
        self.0.with(py, |ui, _| {
            self.0.quit(ui);
            Ok(())
        })
    }
}
