//! The `show` command: steps come in on standard input, and events go out on standard output.

use std::error::Error;
use std::io::{self, IsTerminal};
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use rimlight::{Data, Loader, Moment, Remote, Step, StepFeed, Ui};

use super::arguments::{Live, Scene};
use super::messages::Messages;
use super::outlet::Outlet;
use super::report::line_of;
use super::spool::{Spool, dropped_event};
use super::watch::Watcher;
use super::{complain, configure};

/// How long a `wait` may keep the screen up once its feeder has gone.
const GRACE: Duration = Duration::from_secs(5);

pub fn run(scene: &Scene, live: &Live, outlet: Outlet) -> Result<(), Box<dyn Error>> {
    Messages::spool()?;
    let events = Rc::new(Spool::start(io::stdout(), dropped_event)?);
    let watcher = live.watch.then(Watcher::new).transpose()?;
    let loader = Loader::new().with_now(Moment::from_system());
    let ui = match &watcher {
        Some(watcher) => loader.load_reloadable(&scene.file, watcher.follower())?,
        None => loader.load(&scene.file)?,
    };
    let title = scene.file.file_name().unwrap_or_default().to_string_lossy();
    let (mut ui, kiosk) = (configure(ui, scene)?, outlet.kiosk(&title, scene.scale));

    let (own, mut last_message) = (events.clone(), None);
    let feed = ui.add_client(move |event| {
        // The library has warned of an error that names nodes. A refused line has an event for each of its tags.
        if let (Some(message), None) = (event.get("message").and_then(Data::as_str), event.get("ids"))
            && (last_message.replace(message.to_owned()).as_deref() != Some(message) || event.get("tag").is_none())
        {
            complain(&message);
        }
        own.send(line_of(event));
    });
    if let Some(path) = &live.record {
        ui.record(path)?;
    }
    // This sets `backend.connected`, which a recording must have.
    #[cfg(unix)]
    let kiosk = live.sockets.open(&mut ui, kiosk)?;
    if let Some(watcher) = watcher {
        watcher.start(ui.feed(|ui, ()| {
            let event = ui.reload().map_or_else(|error| error.to_event(), |()| Data::table([("event", "reloaded")]));
            ui.tell_clients(&event);
        }))?;
    }
    if !io::stdin().is_terminal() {
        let (remote, exits) = (ui.remote(), live.exit_on_eof);
        #[cfg(target_os = "linux")]
        if exits {
            let remote = remote.clone();
            thread::Builder::new().spawn(move || wait_for_hang_up().then(|| quit_after_grace(&remote)))?;
        }
        // Parsing recurses, so it gets the stack that it has on the main thread.
        thread::Builder::new().stack_size(8 << 20).spawn(move || follow_standard_input(&feed, &remote, exits))?;
    }

    let outcome = kiosk.run(ui).and_then(|mut ui| ui.stop_recording());
    events.finish(Instant::now());
    Ok(outcome?)
}

/// It fails only when the screen has ended first.
fn follow_standard_input(feed: &StepFeed, remote: &Remote, exits: bool) -> rimlight::Result<()> {
    feed.send_all(Step::read("<stdin>", io::stdin().lock()))?;
    if exits {
        quit_after_grace(remote)?;
        feed.send(r#"{"quit": true}"#.parse()?)?;
    }
    Ok(())
}

fn quit_after_grace(remote: &Remote) -> rimlight::Result<()> {
    remote.send(|ui| _ = ui.after(GRACE, Ui::quit))
}

/// Learns that the feeder has gone, even while lines held back by a `wait` keep the reader from the end of the input.
#[cfg(target_os = "linux")]
fn wait_for_hang_up() -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(&io::stdin(), PollFlags::RDHUP)], None)).is_ok()
}
