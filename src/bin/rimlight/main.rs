//! The `rimlight` command. The Python package includes it as a module, so its paths are relative.

pub(crate) mod arguments;
mod formatter;
mod goldens;
mod messages;
pub(crate) mod outlet;
mod panel;
mod render;
#[path = "../../replace.rs"]
mod replace;
mod report;
#[cfg(unix)]
mod screenshot;
mod show;
#[path = "../../spool.rs"]
mod spool;
mod watch;

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use arguments::{Command, Scene, Script};
use clap::Parser;
use messages::Messages;
use report::{EventLog, line_of};
use rimlight::{Offscreen, PixelRect, PixelSize, Step, Ui};

fn main() -> ExitCode {
    execute(std::env::args_os().collect()).into()
}

/// Runs it as all that a process does, and returns the exit status. The first of `words` is its name.
pub(crate) fn execute(words: Vec<OsString>) -> u8 {
    env_logger::Builder::new()
        .target(env_logger::Target::Pipe(Box::new(Messages)))
        .filter_module("rimlight", log::LevelFilter::Info)
        .format(|out, record| {
            writeln!(out, "{}{}", if record.level() > log::Level::Warn { "" } else { "warning: " }, record.args())
        })
        .init();
    // The library turns the panics of these readers into a message that names the file.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic
            .location()
            .is_some_and(|at| ["rustybuzz", "ttf-parser", "usvg", "wuff"].iter().any(|name| at.file().contains(name)))
        {
            report(panic);
        }
    }));
    let outcome = std::panic::catch_unwind(|| run(Command::parse_from(words)));
    let status =
        match outcome.unwrap_or_else(|_| Err("stopped by an unexpected fault; a damaged font can cause one".into())) {
            Ok(()) => 0,
            Err(error) => {
                complain(&error);
                1
            }
        };
    Messages::finish();
    status
}

fn complain(error: &dyn std::fmt::Display) {
    // There is nowhere left to report a failure to report.
    let _ = Messages.write_all(format!("{error}\n").as_bytes());
}

fn run(command: Command) -> Result<(), Box<dyn Error>> {
    match command {
        Command::Render(options) => render::run(options)?,
        Command::Inspect { script } => inspect(&script)?,
        Command::Check { file } => {
            let errors = rimlight::Loader::new().check(file);
            if let Some((last, others)) = errors.split_last() {
                others.iter().for_each(|error| complain(error));
                Err(last.clone())?;
            }
        }
        Command::Test(options) => goldens::run(options)?,
        Command::Devices => outlet::list_devices()?,
        Command::Show { scene, live, outlet } => show::run(&scene, &live, outlet)?,
        #[cfg(unix)]
        Command::Screenshot(options) => screenshot::run(options)?,
        Command::Schema { theme: true, .. } => print("the schema", &rimlight::Loader::new().theme_schema())?,
        Command::Schema { steps, .. } => print("the schema", &if steps { Step::schema() } else { Ui::scene_schema() })?,
        Command::Completions { shell } => print("the script", arguments::completions(shell).trim_end())?,
    }
    Ok(())
}

fn inspect(script: &Script) -> Result<(), Box<dyn Error>> {
    let mut ui = load(script)?;
    let events = ui.store(EventLog::default());
    ui.on_signal(move |ui, emitted| {
        if !ui[events].is_past_limit() {
            let event = line_of(&ui.signal_event(emitted));
            ui[events].push(&event);
        }
    });
    let (mut screen, damage) = play(Offscreen::new(ui), script)?;
    let events = screen.ui_mut().take(events).unwrap_or_default();
    if events.is_past_limit() {
        Err(format!(
            "the events are past a report's limit of {} MiB; `render` prints any number",
            EventLog::MOST_BYTES >> 20
        ))?;
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    Ok(printed("the report", report::write(&mut out, screen.ui_mut(), &damage, &events).and_then(|()| out.flush()))?)
}

fn print(what: &str, text: &str) -> Result<(), String> {
    printed(what, writeln!(io::stdout(), "{text}"))
}

/// A reader that has gone has had all that it wanted.
fn printed(what: &str, outcome: io::Result<()>) -> Result<(), String> {
    match outcome {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot print {what}: {cause}")),
        _ => Ok(()),
    }
}

fn load(script: &Script) -> Result<Ui, Box<dyn Error>> {
    configure(script.clock.loader().load(&script.scene.file)?, &script.scene)
}

fn configure(mut ui: Ui, scene: &Scene) -> Result<Ui, Box<dyn Error>> {
    ui.set_system_fonts(!scene.no_system_fonts);
    ui.set_scale_factor(scene.scale.unwrap_or(1.0));
    if let Some(size) = scene.size {
        ui.set_screen_size(size.width, size.height);
    } else if let Some((design, _)) = ui.design()
        && let [width, height] = [design.width, design.height].map(|side| (side * ui.scale_factor()).round() as u32)
        && !PixelSize::new(width, height).fits_a_screen()
    {
        let (file, side, area) = (scene.file.display(), PixelSize::MAX_SIDE, PixelSize::MAX_AREA);
        Err(format!(
            "{file}: the design is larger than the largest screen, of {side} pixels a side and {area} in all; give --size"
        ))?;
    }
    Ok(ui)
}

/// Draws a first frame and one after each step. Returns the screen, and what the last frame repainted.
fn play(mut screen: Offscreen, script: &Script) -> Result<(Offscreen, Vec<PixelRect>), Box<dyn Error>> {
    let steps = script.steps.as_ref().map(Step::load).transpose()?.unwrap_or_default();
    let mut damage =
        screen.draw().map_err(|error| format!("{}: {error}", script.scene.file.display()))?.damage().to_vec();
    for step in &steps {
        if screen.ui().has_quit() {
            step.skip()?;
            continue;
        }
        screen.ui_mut().apply(step)?;
        damage = screen.draw().map_err(|error| format!("{}: {error}", step.location()))?.damage().to_vec();
        // Tags are answered after their frame.
        screen.ui_mut().update();
    }
    Ok((screen, damage))
}

/// Writes a line for each thing that the user does. A reader that has gone is no reason to stop the script.
fn print_events(ui: &mut Ui) {
    ui.on_signal(|ui, emitted| _ = io::stdout().write_all(line_of(&ui.signal_event(emitted)).as_bytes()));
}
