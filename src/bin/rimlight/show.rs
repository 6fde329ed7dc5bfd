//! The `show` command: steps come in on standard input, and events go out on standard output.

use std::error::Error;
use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use rimlight::{Loader, Moment, Remote, Step, StepFeed, Ui};

use crate::arguments::{Live, Scene};
use crate::outlet::Outlet;
use crate::report::Event;
use crate::spool::{Messages, Spool};
use crate::watch::Watcher;
use crate::{complain, configure};

/// How long a `wait` may keep the screen up once its feeder has gone.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Clone)]
struct Events(Spool);

impl Events {
    fn tell(&self, event: Event<'_>) {
        self.0.send(format!("{event}\n"));
    }

    fn fail(&self, error: &rimlight::Error) {
        complain(error);
        self.tell(Event::error(error));
    }
}

pub fn run(scene: &Scene, live: Live, outlet: Outlet) -> Result<(), Box<dyn Error>> {
    Messages::spool()?;
    let events = Events(Spool::start(io::stdout(), |count| format!("{}\n", Event::Dropped { count }))?);
    let watcher = live.watch.then(Watcher::new).transpose()?;
    let loader = Loader::new().with_now(Moment::from_system());
    let ui = match &watcher {
        Some(watcher) => loader.load_reloadable(&scene.file, watcher.follower())?,
        None => loader.load(&scene.file)?,
    };
    let mut ui = configure(ui, scene)?;

    // All that could give an event is sent after this, so it comes first.
    let own = events.clone();
    ui.remote().send(move |_| own.tell(Event::Ready))?;
    let own = events.clone();
    ui.on_signal(move |ui, emitted| own.tell(Event::signal(ui, emitted)));
    let own = events.clone();
    ui.on_draw_error(move |ui, error, nodes| {
        complain(error);
        own.tell(Event::draw_error(ui, error, nodes));
    });
    if let Some(watcher) = watcher {
        let own = events.clone();
        watcher.start(ui.feed(move |ui, ()| match ui.reload() {
            Ok(()) => own.tell(Event::Reloaded),
            Err(error) => own.fail(&error),
        }))?;
    }
    if !io::stdin().is_terminal() {
        let own = events.clone();
        let (feed, remote) = (ui.step_feed(move |_, error| own.fail(&error)), ui.remote());
        #[cfg(target_os = "linux")]
        if live.exit_on_eof {
            let remote = remote.clone();
            thread::Builder::new().spawn(move || wait_for_hang_up().then(|| quit_after_grace(&remote)))?;
        }
        // Parsing recurses, so it gets the stack that it has on the main thread.
        thread::Builder::new().stack_size(8 << 20).spawn(move || follow_standard_input(&feed, &remote, live))?;
    }

    let outcome = outlet.run(scene, ui).map(drop);
    events.0.finish();
    outcome
}

/// It fails only when the screen has ended first.
fn follow_standard_input(feed: &StepFeed, remote: &Remote, live: Live) -> rimlight::Result<()> {
    feed.send_all(Step::read("<stdin>", io::stdin().lock()))?;
    if live.exit_on_eof {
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
