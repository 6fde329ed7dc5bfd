//! Clients that come and go on a Unix socket.

use std::cell::RefCell;
use std::io::{self, BufReader, Write};
use std::rc::Rc;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use serde::Serializer;
use serde_json::{Map, Value as Json, json};

use super::live::News;
use super::{LastLine, Step, clients};
use crate::scene::apply::verbs;
use crate::socket::{Connection, Server, SocketFile};
use crate::spool::{Spool, dropped_event};
use crate::{Data, Result, Ui};

/// Each takes a descriptor, and the screen must be left some for its own files and devices.
const MOST_CLIENTS: usize = 256;
const REFUSAL: &[u8] = b"{\"event\":\"error\",\"message\":\"the socket has 256 clients, which is its limit\"}\n";
const CONNECTED: &str = "backend.connected";

#[derive(Default)]
struct Listening {
    servers: Vec<Server>,
    /// The events that wait for each client.
    spools: Vec<Rc<Spool>>,
    /// How many of the clients are backends.
    backends: usize,
}

impl Listening {
    fn of(ui: &mut Ui) -> &mut Self {
        ui.extensions.get_or_insert_with(Self::default)
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        let now = Instant::now();
        self.spools.iter().for_each(|spool| spool.finish(now));
    }
}

/// Closes the connection once the last event has been written.
struct Writer(Arc<Connection>);

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.stream().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl Ui {
    /// Takes [clients](Self::add_client) on a Unix socket until the `Ui` is dropped. They send steps and get events, each a line
    /// of JSON, and each event has the `time`. No client can hold up the screen, or another client.
    ///
    /// `backend.connected` in the data is true while a client is connected that has done more than ask.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("screen.sock");
    /// let mut ui = rimlight::Ui::from_toml(r#"
    ///     data.backend.connected = false
    ///     children = [{ kind = "label", text = "Out of order", bind.visible = "not backend.connected" }]
    /// "#)?;
    /// ui.listen(&path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the socket cannot be made, another program listens there, or something else than a socket is there. Also if the data has a
    /// `backend` that is no table.
    pub fn listen(&mut self, socket: impl Into<SocketFile>) -> Result<()> {
        self.data::<Option<Map<String, Json>>>("backend")?;
        let remote = self.remote();
        // It fails only once the `Ui` has gone.
        let accept = move |connection| _ = remote.send(|ui| _ = join(ui, connection));
        let server = Server::start(&socket.into(), MOST_CLIENTS, REFUSAL, accept)?;
        if Listening::of(self).servers.is_empty() {
            self.on_data(CONNECTED, tell_data)?;
            tell_data(self);
        }
        Listening::of(self).servers.push(server);
        Ok(())
    }
}

/// Sets the flag right, also when a step has changed it. It does so by a step, which a recording then has.
fn tell_data(ui: &mut Ui) {
    let is_connected = Listening::of(ui).backends > 0;
    if ui.data::<bool>(CONNECTED).ok() != Some(is_connected) {
        let step = json!({ "data": { "backend": { "connected": is_connected } } }).to_string().parse::<Step>();
        if let Err(error) = step.and_then(|step| Step { is_live: true, ..step }.play_all(ui)) {
            warn!("cannot set `{CONNECTED}`: {error}");
        }
    }
}

/// If there is no thread to be had for it, the client is hung up on.
fn join(ui: &mut Ui, connection: Arc<Connection>) -> io::Result<()> {
    let spool = Rc::new(Spool::start(Writer(connection.clone()), dropped_event)?);
    Listening::of(ui).spools.push(spool.clone());
    let (outbox, mut is_backend) = (spool.clone(), false);
    let tell = move |ui: &Ui, event: &Data| spool.send(line_of(ui, event));
    let feed = clients::connect(ui, Rc::new(RefCell::new(tell)), move |ui, news| {
        match news {
            News::Played(steps) if !is_backend && (steps.is_empty() || !steps.iter().all(verbs::is_question)) => {
                is_backend = true;
                Listening::of(ui).backends += 1;
            }
            News::Ended => {
                Listening::of(ui).backends -= usize::from(is_backend);
                let own = outbox.clone();
                ui.when_shown(move |ui| Listening::of(ui).spools.retain(|other| !Rc::ptr_eq(other, &own)));
            }
            _ => return,
        }
        tell_data(ui);
    });

    let (own_feed, own_connection) = (feed.clone(), connection.clone());
    let read = move || {
        let lines = Step::read_lines("<socket>", BufReader::new(own_connection.stream()), LastLine::NeedsAnEnd);
        _ = own_feed.send_all(lines);
        own_feed.end();
    };
    // Parsing recurses, so it gets the stack that it has on the main thread.
    thread::Builder::new().stack_size(8 << 20).spawn(read).inspect_err(|_| feed.end())?;
    // The reader does not come to the end while lines that a `wait` holds back are in its way.
    #[cfg(target_os = "linux")]
    thread::Builder::new().spawn(move || connection.wait_for_hang_up().then(|| feed.hang_up()))?;
    Ok(())
}

fn line_of(ui: &Ui, event: &Data) -> Vec<u8> {
    let (time, mut line) = (Data::from(ui.now().to_string()), Vec::new());
    let fields = event.as_table().into_iter().flatten().chain([("time", &time)]);
    serde_json::Serializer::new(&mut line).collect_map(fields).expect("data is JSON, and memory takes every write");
    line.push(b'\n');
    line
}
