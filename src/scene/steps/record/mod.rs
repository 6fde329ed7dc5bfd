//! Writes what a person does, and what clients send, as steps that replay it.

mod devices;
mod file;
mod passwords;

use std::path::Path;
use std::time::Duration;

use self::devices::Devices;
use self::file::StepFile;
use self::passwords::{Focus, Passwords};
use crate::error::quote;
use crate::scene::apply::verbs;
use crate::{CallbackId, Data, Input, NodeId, PixelPoint, Result, Ui};

/// How long after the last thing the time is written once more, so that the file of a program that is killed ends at rest.
const REST: Duration = Duration::from_secs(1);

struct Recorder {
    file: StepFile,
    devices: Devices,
    passwords: Passwords,
    /// While input is being handled, what has been given from inside that, as by an on-screen keyboard.
    inner: Option<Vec<Input>>,
    timer: CallbackId,
}

fn slot(ui: &mut Ui) -> &mut Option<Recorder> {
    ui.extensions.get_or_insert_with(|| None)
}

/// Has `work` done unless the recording has stopped, as a callback may have made it.
fn with<T>(ui: &mut Ui, work: impl FnOnce(&mut Recorder, &mut Ui) -> T) -> Option<T> {
    let mut own = slot(ui).take()?;
    let result = work(&mut own, ui);
    *slot(ui) = Some(own);
    Some(result)
}

pub(super) fn is_on(ui: &Ui) -> bool {
    ui.extensions.get::<Option<Recorder>>().is_some_and(Option::is_some)
}

impl Ui {
    /// Starts to write a file of [steps](crate::Step) that replays, on a tree as this one is now, what happens to it: input, the steps of
    /// [feeds](Self::step_feed) and clients, the screen's size and the time. Each character of a password is written as one stand-in.
    ///
    /// The file is written as things happen, and is open to its owner alone. Once the clock has moved, it replaces any steps that were there.
    ///
    /// ```
    /// use rimlight::{Step, Ui};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("form.filled.steps.jsonl");
    /// let form = || Ui::from_toml(r#"children = [{ kind = "text-field" }]"#);
    /// let (mut ui, mut again) = (form()?, form()?);
    /// ui.record(&path)?;
    /// ui.apply(&r#"[{"key": "Tab"}, {"type": "Bern"}]"#.parse()?)?;
    /// ui.stop_recording()?;
    /// Step::load(&path)?.iter().try_for_each(|step| again.apply(step))?;
    /// assert_eq!(again.snapshot()?, ui.snapshot()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be opened or holds something other than steps, or an earlier recording, which this stops, has failed.
    pub fn record(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.stop_recording()?;
        let (file, timer) = (StepFile::open(path.as_ref(), self)?, self.after(Duration::ZERO, rest));
        let (devices, passwords) = Default::default();
        *slot(self) = Some(Recorder { file, devices, passwords, inner: None, timer });
        self.set_witness(Some(witness));
        Ok(())
    }

    /// Ends the [recording](Self::record), if there is one, with the time that has passed since its last step.
    ///
    /// # Errors
    /// If a write has failed, or the file has reached the limits of a file of steps. It then holds all before that.
    pub fn stop_recording(&mut self) -> Result<()> {
        let Some(Recorder { mut file, timer, .. }) = slot(self).take() else { return Ok(()) };
        self.set_witness(None);
        self.remove_callback(timer);
        file.catch_up(self);
        file.close()
    }
}

fn rest(ui: &mut Ui) {
    with(ui, |own, ui| {
        own.file.catch_up(ui);
        own.file.flush();
    });
}

impl Recorder {
    /// Comes before anything is added to the file. The rhythm of a password would tell of its keys.
    fn begin(&mut self, ui: &mut Ui, types_a_password: bool) {
        if types_a_password {
            self.file.hide_time(ui)
        } else {
            self.file.catch_up(ui)
        }
        ui.remove_callback(self.timer);
        self.timer = ui.after(REST, rest);
    }

    fn add(&mut self, input: &Input) {
        self.devices.steps_for(input).into_iter().for_each(|step| self.file.add(step));
    }

    /// Adds what came of `input`, which has been handled. `before` is the focus as it found it.
    fn add_outcome(&mut self, ui: &mut Ui, input: &Input, is_on_keyboard: bool, before: &Focus) {
        let (inner, after) = (self.inner.take().unwrap_or_default(), self.passwords.focus(ui));
        if ui.has_read_clipboard() {
            let text = before.pasted(ui);
            self.file.add(Data::table([("clipboard", text)]));
        }
        if self.passwords.hides_pointer(input, is_on_keyboard, before, &after) {
            let is_found = !before.takes_text() || inner.is_empty();
            if after.node != before.node && is_found {
                self.file.add(focus_step(ui, after.node));
            }
            if matches!(input, Input::Move(..) | Input::Press(..)) {
                self.add(&Input::Leave);
            }
            let field = if is_found { &after } else { before };
            self.add_keys(ui, &inner, field, is_found);
            if inner.iter().any(is_stroke) {
                self.file.add(devices::screen_key());
            }
        } else if matches!(input, Input::Key(_) | Input::Text(_) | Input::Compose(..) | Input::Modifiers(_)) {
            self.add_keys(ui, std::slice::from_ref(input), before, false);
        } else if !ui.has_quit() || *input != Input::CloseRequested {
            // A replay that quit would leave out any steps that follow it.
            self.add(input);
        }
    }

    /// Adds keys and text that went to `field`, which is as they found it unless it `has_them`.
    fn add_keys(&mut self, ui: &Ui, inputs: &[Input], field: &Focus, has_them: bool) {
        if !field.is_secret {
            return inputs.iter().for_each(|input| self.add(input));
        }
        if let Some(text) = field.stand_in(ui, inputs, has_them) {
            let is_typed = !self.passwords.has_hidden_keyboard() && matches!(inputs, [Input::Key(_)]);
            if is_typed { self.file.add(Data::table([("type", text)])) } else { self.add(&Input::Text(text)) }
        }
        for input in inputs {
            if passwords::tells_nothing(input) { self.add(input) } else { self.devices.pass_over(input) }
        }
    }
}

fn is_stroke(input: &Input) -> bool {
    matches!(input, Input::Key(key) if key.is_down()) || matches!(input, Input::Text(_))
}

fn focus_step(ui: &mut Ui, node: Option<NodeId>) -> Data {
    match node.filter(|&node| ui[node].id().is_none()).and_then(|node| ui.click_point(node)) {
        Some(at) => Data::table([("click", [at.x, at.y])]),
        None => Data::table([("focus", node.and_then(|node| ui[node].id()))]),
    }
}

/// What a press there lands on, for whoever reads the file.
fn name_at(ui: &mut Ui, at: PixelPoint) -> Option<String> {
    let node = ui.node_at(at).map(|node| &ui[node])?;
    Some(node.id().map_or_else(|| node.kind().to_owned(), |id| format!("{} {}", node.kind(), quote(id))))
}

fn witness(ui: &mut Ui, input: Input) -> bool {
    // A replay gives such input again by itself, unless what led to it is hidden.
    if ui.is_in_callback() {
        with(ui, |own, ui| match &mut own.inner {
            Some(inner) => inner.push(input.clone()),
            // A key that is held repeats.
            None if own.passwords.hides_a_press() && passwords::tells_nothing(&input) => {
                own.begin(ui, false);
                own.add(&input);
                own.file.add(devices::screen_key());
            }
            None => {}
        });
        return ui.input_past_witness(input);
    }
    ui.looks_different();
    let is_on_keyboard = passwords::is_on_keyboard(ui, &input);
    let name = if let (Input::Press(_, at), false) = (&input, is_on_keyboard) { name_at(ui, *at) } else { None };
    let before = with(ui, |own, ui| {
        let focus = own.passwords.focus(ui);
        own.begin(ui, focus.is_secret && (is_on_keyboard || own.passwords.may_type(&input)));
        if let Some(name) = &name {
            own.file.comment(name);
        }
        own.inner = Some(Vec::new());
        ui.has_read_clipboard();
        focus
    });
    let is_used = ui.input_past_witness(input.clone());
    before.and_then(|before| with(ui, |own, ui| own.add_outcome(ui, &input, is_on_keyboard, &before)));
    is_used
}

/// Writes a run of the steps on a `line` that has come from outside, before it is carried out.
pub(super) fn add_steps(ui: &mut Ui, run: &[Data], line: &[Data]) {
    // What these bring about is seen as it happens.
    let is_seen = |verb: &verbs::Verb| verb.is_input() || ["resize", "now", "clipboard", "quit"].contains(&verb.name);
    if !run.iter().all(|step| verbs::is_question(step) || verbs::verb(step).is_none_or(|(verb, _)| is_seen(verb))) {
        with(ui, |own, ui| {
            own.begin(ui, false);
            own.file.add_together(run.iter().map(|step| own.passwords.without_secrets(ui, step, line)).collect());
        });
    }
}
