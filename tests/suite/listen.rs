//! Clients that come and go on a Unix socket.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use rimlight::{Bitmap, Label, SocketFile, Ui};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command::{folder, run};
use crate::common::{Live, millis};

const BOARD: &str = r#"
data.backend.connected = false
children = [
    { kind = "label", id = "price", text = "0" },
    { kind = "label", id = "sorry", text = "Out of order", position = [0, 20], bind.visible = "not backend.connected" },
    { kind = "button", id = "buy", text = "Buy", position = [0, 40], on.clicked = { get = "price", keys = ["text"] } },
]"#;

struct Screen {
    live: Live,
    path: PathBuf,
    folder: TempDir,
}

struct Client {
    stream: UnixStream,
    events: Receiver<Value>,
}

impl Client {
    fn send(&self, line: &str) {
        writeln!(&self.stream, "{line}").unwrap();
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.stream.shutdown(Shutdown::Both);
    }
}

impl Screen {
    fn open() -> Self {
        let (folder, mut ui) = (folder(&[]), Ui::from_toml(BOARD).unwrap());
        let path = folder.path().join("s.sock");
        ui.listen(&path).unwrap();
        Self { live: Live::new(ui, 100, 80), path, folder }
    }

    /// Turns the loop, which sleeps as a real one does, until `find` gives something.
    #[track_caller]
    fn until<T>(&mut self, mut find: impl FnMut(&mut Ui) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(found) = find(&mut self.live.ui) {
                return found;
            } else if self.live.wakes.recv_timeout(millis(2)).is_ok() {
                self.live.draw();
            }
            assert!(started.elapsed() < Duration::from_secs(60), "it has not come to that");
        }
    }

    /// A client that has had its `ready`.
    fn connect(&mut self) -> Client {
        let (stream, (sender, events)) = (UnixStream::connect(&self.path).unwrap(), channel());
        let lines = BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            lines.map(|line| line.parse::<Value>().unwrap()).try_for_each(|event| sender.send(event))
        });
        let client = Client { stream, events };
        assert_eq!(self.next(&client), json!({"event": "ready"}));
        client
    }

    /// The next event without its time, or null once the connection has ended.
    #[track_caller]
    fn next(&mut self, client: &Client) -> Value {
        let mut event = self.until(|_| match client.events.try_recv() {
            Err(TryRecvError::Empty) => None,
            event => Some(event.unwrap_or_default()),
        });
        if let Some(fields) = event.as_object_mut() {
            assert!(fields.remove("time").unwrap().as_str().unwrap().starts_with("2000-01-01T12:"));
        }
        event
    }

    /// Every event up to the answer to a step that is sent now.
    #[track_caller]
    fn drain(&mut self, client: &Client) -> Vec<Value> {
        client.send(r#"{"expect": "root", "tag": "end"}"#);
        std::iter::repeat_with(|| self.next(client)).take_while(|event| event["tag"] != "end").collect()
    }

    fn price(&self) -> &str {
        self.live.ui[self.live.ui.find::<Label>("price").unwrap()].text()
    }

    fn wait_for_backend(&mut self, is_connected: bool) {
        self.until(|ui| (ui[ui.find_node("sorry").unwrap()].visible() != is_connected).then_some(()));
    }
}

#[test]
fn events_go_to_all_and_answers_and_errors_to_the_asker_alone() {
    let mut screen = Screen::open();
    let [asker, other] = [screen.connect(), screen.connect()];
    asker.send(r#"{"get": "sorry", "keys": ["visible"]}"#);
    asker.send(r#"[{"set": "price", "text": "1", "tag": 1}, {"set": "prize", "tag": 2}]"#);
    asker.send(r#"{"click": "buy", "tag": [3]}"#);
    let error = |tag| {
        let message = "<socket>:2:51: unknown id `prize`; did you mean `price`?";
        json!({"event": "error", "message": message, "file": "<socket>", "line": 2, "column": 51, "tag": tag})
    };
    let shared =
        [json!({"event": "clicked", "id": "buy"}), json!({"event": "got", "id": "price", "keys": {"text": "0"}})];
    let got = json!({"event": "got", "id": "sorry", "keys": {"visible": true}});
    let expected = [&[got, error(1), error(2)][..], &shared, &[json!({"event": "done", "tag": [3]})]].concat();
    assert_eq!(screen.drain(&asker), expected);
    assert_eq!(screen.drain(&other), shared);
}

#[test]
fn done_comes_only_once_the_step_has_been_drawn_and_any_wait_is_over() {
    let mut screen = Screen::open();
    let client = screen.connect();
    client.send(r#"[{"set": "price", "text": "1", "tag": "a"}, {"wait": 5, "tag": "b"}, {"expect": "price", "text": "2", "tag": "c"}]"#);
    while screen.price() != "1" {
        screen.live.sleep();
        screen.live.ui.update();
    }
    assert!(screen.live.ui.update() && client.events.recv_timeout(millis(50)).is_err());
    screen.live.draw();
    assert_eq!(screen.next(&client), json!({"event": "done", "tag": "a"}));
    screen.live.ui.advance(millis(5000));
    let [first, second] = [screen.next(&client), screen.next(&client)];
    assert_eq!(
        (&first["event"], &first["tag"], second),
        (&json!("error"), &json!("c"), json!({"event": "done", "tag": "b"}))
    );
}

#[test]
fn a_half_written_line_dies_with_its_connection_and_no_event_waits_for_the_next_client() {
    let mut screen = Screen::open();
    for half in [r#"{"set": "price", "te"#, r#"{"set": "price", "text": "lost"}"#] {
        let feeder = screen.connect();
        feeder.send(r#"{"set": "price", "text": "1"}"#);
        (&feeder.stream).write_all(half.as_bytes()).unwrap();
        screen.wait_for_backend(true);
        drop(feeder);
        screen.wait_for_backend(false);
        assert_eq!(screen.price(), "1");
    }
    screen.live.ui.apply(&r#"{"click": "buy"}"#.parse().unwrap()).unwrap();
    let next = screen.connect();
    next.send(r#"{"set": "price", "text": "2"}"#);
    assert!(screen.drain(&next).is_empty() && screen.price() == "2");
    next.send(r#"{"expect": {"event": "clicked"}}"#);
    assert!(screen.next(&next)["message"].as_str().unwrap().ends_with("none has fired"));
}

#[test]
fn a_client_that_stops_writing_gets_its_answers_and_then_the_end() {
    let mut screen = Screen::open();
    let client = screen.connect();
    client.send(r#"{"set": "price", "text": "1", "tag": 1}"#);
    (&client.stream).write_all(b"{").unwrap();
    client.stream.shutdown(Shutdown::Write).unwrap();
    let events = Vec::from_iter(std::iter::repeat_with(|| screen.next(&client)).take_while(|event| !event.is_null()));
    let is_told =
        |event: &Value| event["message"] == "<socket>:2:1: this line is left out, since no line break ends it";
    assert!(
        events.len() == 2 && events.contains(&json!({"event": "done", "tag": 1})) && events.iter().any(is_told),
        "{events:?}"
    );
}

#[test]
fn the_data_tells_whether_any_backend_is_connected_and_one_who_only_asks_is_none() {
    let mut screen = Screen::open();
    let [onlooker, first, second] = [(); 3].map(|()| screen.connect());
    ["{\"screenshot\": true}", "{\"set\": 1}"].into_iter().for_each(|line| onlooker.send(line));
    screen.drain(&onlooker);
    assert!(!screen.live.ui.data::<bool>("backend.connected").unwrap());
    first.send("[]");
    second.send(r#"{"data": {"backend": null}}"#);
    [&first, &second].into_iter().for_each(|client| _ = screen.drain(client));
    first.stream.shutdown(Shutdown::Write).unwrap();
    assert!(screen.next(&first).is_null() && screen.live.ui.data::<bool>("backend.connected").unwrap());

    // More than the screen takes in lies behind the wait when it dies.
    second.send(r#"[{"set": "price", "text": "1"}, {"wait": 100}]"#);
    second.stream.set_write_timeout(Some(millis(100))).unwrap();
    while (&second.stream).write_all(b"{\"set\": \"price\", \"text\": \"stale\"}\n").is_ok() {}
    drop(second);
    screen.until(|ui| (ui[ui.find::<Label>("price").unwrap()].text() == "1").then_some(()));
    screen.wait_for_backend(false);
    screen.live.ui.advance(Duration::from_secs(200));
    screen.drain(&onlooker);
    assert_eq!((screen.live.ui.deadline(), screen.price()), (None, "1"));
}

#[test]
fn a_client_that_does_not_read_or_that_waits_holds_up_nobody_and_is_told_what_it_missed() {
    let mut screen = Screen::open();
    let (stalled, waiting, quick) = (UnixStream::connect(&screen.path).unwrap(), screen.connect(), screen.connect());
    waiting.send(r#"{"wait": 100}"#);
    for _ in 0..20 {
        (0..10).for_each(|_| quick.send(r#"{"emit": "news", "value": "'x' * 20000"}"#));
        assert_eq!(screen.drain(&quick).len(), 10);
    }
    quick.send(r#"{"emit": "last"}"#);
    screen.drain(&quick);
    let events = BufReader::new(&stalled).lines().map(|line| line.unwrap().parse::<Value>().unwrap());
    let counts =
        Vec::from_iter(events.skip(1).take_while(|event| event["name"] != "last").map(|event| event["count"].as_u64()));
    assert!(counts.iter().any(Option::is_some));
    assert_eq!(counts.iter().map(|count| count.unwrap_or(1)).sum::<u64>(), 200);
}

#[test]
fn a_stale_socket_is_replaced_and_a_live_one_or_any_other_file_is_not() {
    let Screen { live, path, folder } = Screen::open();
    let mode = || std::fs::metadata(&path).unwrap().permissions().mode() & 0o777;
    let refusal = |path: PathBuf| Ui::new().listen(path).unwrap_err().to_string();
    assert_eq!(mode(), 0o600);
    assert!(refusal(path.clone()).ends_with("s.sock: cannot listen: another program is listening there"));
    assert!(refusal(folder.path().join("a.toml")).contains("something that is not a socket is there"));
    assert!(refusal(folder.path().join("x".repeat(200))).contains("cannot listen: "));
    drop(live);
    assert!(!path.exists() && folder.path().join("a.toml").is_file());

    drop(UnixListener::bind(&path).unwrap());
    std::os::unix::fs::symlink(&path, folder.path().join("link")).unwrap();
    assert!(refusal(folder.path().join("link")).contains("not a socket"));
    let mut ui = Ui::new();
    // A process that another test is starting may hold the old socket for a moment.
    assert!((0..1000).any(|_| {
        ui.listen(SocketFile::new(&path).with_mode(0o660)).inspect_err(|_| std::thread::sleep(millis(5))).is_ok()
    }));
    assert_eq!(mode(), 0o660);
    let error = Ui::from_toml("data.backend = 'mine'").unwrap().listen(folder.path().join("t.sock")).unwrap_err();
    assert!(error.to_string().starts_with("in the data at `backend`"), "{error}");
}

#[test]
fn the_command_saves_a_screenshot_or_says_why_not() {
    let mut screen = Screen::open();
    let (socket, elsewhere) = (screen.path.display().to_string(), folder(&[]));
    let outcome = std::thread::scope(|scope| {
        let command = scope.spawn(|| run(&elsewhere, &format!("screenshot {socket} -o shot.png")));
        screen.until(|_| command.is_finished().then_some(()));
        command.join().unwrap()
    });
    assert_eq!(outcome, (0, String::new(), String::new()));
    assert_eq!(Bitmap::load_png(elsewhere.path().join("shot.png")).unwrap(), screen.live.screen());
    let (status, _, errors) = run(&screen.folder, "screenshot none.sock -o shot.png");
    assert!(status == 1 && errors.starts_with("none.sock: cannot get a screenshot: No such file"), "{errors}");
}
