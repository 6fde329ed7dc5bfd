//! A program with several windows, for the system tests. Each shows the scene `NAME.toml` in the working folder.
//!
//! Its arguments are runs, one after another: `a+b` runs `a`, which has `b` open from the start, and `again` runs the `Ui` that
//! the last run gave back. A line of its input is a window's name and then a step, `open NAME`, `fullscreen`, `raise`, `run` or `quit-all`. A
//! button with the id `open-NAME` opens a window too. It prints each signal, and each window that has closed.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rimlight::{Remote, Result, Ui, Window};

static REMOTES: Mutex<BTreeMap<String, Remote>> = Mutex::new(BTreeMap::new());

fn load(name: &str) -> Ui {
    let (mut ui, name) = (Ui::load(format!("{name}.toml")).unwrap(), name.to_owned());
    REMOTES.lock().unwrap().insert(name.clone(), ui.remote());
    let own = name.clone();
    ui.on_signal(move |ui, emitted| {
        let id = ui[emitted.node()].id().unwrap_or_default().to_owned();
        match id.strip_prefix("open-") {
            Some(other) => open(ui, other),
            None => println!("{name} {} {id} {}", emitted.name(), serde_json::json!(ui.signal_value(emitted))),
        }
    });
    ui.on_fullscreen(move |_, covers| println!("{own} covers its screen: {covers}"));
    ui
}

fn open(ui: &mut Ui, name: &str) {
    let own = name.to_owned();
    ui.open_window_then(Window::new(name), load(name), move |_, other| {
        println!("{own} closed with {} nodes", other.unwrap().node_count());
    });
}

fn obey(ui: &mut Ui, order: &str) {
    match order.split_once(' ').unwrap_or((order, "")) {
        ("open", name) => open(ui, name),
        ("fullscreen", _) => println!("{}", ui.fullscreen()),
        ("raise", _) => ui.raise_window(),
        ("run", _) => println!("{}", Window::new("inner").run(Ui::new()).unwrap_err()),
        ("quit-all", _) => {
            ui.quit_all();
            // This one must not keep the program running.
            open(ui, "yellow");
        }
        _ => ui.apply(&order.parse().unwrap()).unwrap(),
    }
}

fn follow_input() {
    for line in std::io::stdin().lines().map(std::io::Result::unwrap) {
        let (name, order) = line.split_once(' ').map(|(name, order)| (name, order.to_owned())).unwrap();
        let remote = REMOTES.lock().unwrap()[name].clone();
        if remote.send(move |ui| obey(ui, &order)).is_err() {
            println!("{name} is gone");
        }
    }
}

fn main() -> Result<()> {
    std::thread::spawn(follow_input);
    let mut last = None;
    for run in std::env::args().skip(1) {
        let mut names = run.split('+');
        let first = names.next().unwrap();
        let mut ui = last.take().filter(|_| first == "again").unwrap_or_else(|| load(first));
        for name in names {
            open(&mut ui, name);
        }
        last = Some(Window::new(first).with_app_id("org.example.Several").run(ui)?);
        println!("{first} returned");
    }
    // The program goes on, so that a test can see that no window is left.
    loop {
        std::thread::park();
    }
}
