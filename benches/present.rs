//! Measures what a frame costs in a window, beside only drawing it. It starts Xvfb and a headless Weston, and needs Linux.
//!
//! A window waits for its display, so the figures are processor time: that of this program, and that of the server.

#[path = "frames/scenes.rs"]
mod scenes;
#[expect(dead_code, reason = "only the dashboard is drawn here")]
#[path = "frames/workloads.rs"]
mod workloads;

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::Duration;
use std::{env, fs, thread};

use rimlight::{Target, Ui, Window};
use scenes::{CARD, HEIGHT, PAGE, WIDTH, reading};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Slow enough that each change gets a frame of its own.
const PERIOD: Duration = Duration::from_millis(40);
const WARM_UP: usize = 15;
const FRAMES: usize = 100;
/// Only a new process can choose its display. This starts its arguments, and the server's id follows.
const CLIENT: &str = "--client-of";

/// The dashboard, and what changes before each frame: all of it, or one number.
fn scene(is_whole: bool) -> (Ui, impl Fn(&mut Ui, usize)) {
    let (mut ui, value) = workloads::cards();
    ui.set_screen_size(WIDTH, HEIGHT);
    let root = ui.root();
    (ui, move |ui: &mut Ui, frame: usize| match is_whole {
        true => ui[root].set_background([PAGE, CARD][frame % 2]),
        false => ui[value].set_text(reading(frame)),
    })
}

/// The milliseconds for which the threads of a process have run.
fn processor_time(process: &str) -> f64 {
    let threads = fs::read_dir(format!("/proc/{process}/task")).expect("the process is running");
    let nanoseconds = threads.filter_map(|thread| {
        fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()
    });
    nanoseconds.sum::<f64>() / 1e6
}

/// It sleeps between frames as a window does, since that lets the processor's caches go cold.
fn off_screen(is_whole: bool) -> Result<f64> {
    let ((mut ui, change), mut pixels, mut started) = (scene(is_whole), vec![0; (WIDTH * HEIGHT) as usize], 0.0);
    for frame in 0..WARM_UP + FRAMES {
        if frame == WARM_UP {
            started = processor_time("self");
        }
        change(&mut ui, frame);
        ui.draw(Target::from_words(&mut pixels, WIDTH, HEIGHT).with_age(1))?;
        thread::sleep(PERIOD);
    }
    Ok((processor_time("self") - started) / FRAMES as f64)
}

/// The time of this program, and that of the server.
fn in_a_window(is_whole: bool, server: &str) -> Result<[f64; 2]> {
    let ((mut ui, change), mut frame) = (scene(is_whole), 0);
    let (readings, processes) = (Rc::new(RefCell::new(Vec::new())), ["self", server].map(str::to_owned));
    let taken = readings.clone();
    ui.every(PERIOD, move |ui| {
        if frame == WARM_UP || frame == WARM_UP + FRAMES {
            taken.borrow_mut().push(processes.each_ref().map(|process| processor_time(process)));
        }
        if frame == WARM_UP + FRAMES {
            ui.quit();
        }
        change(ui, frame);
        frame += 1;
    });
    let size = Window::new("present").with_fullscreen(true).with_scale_factor(1.0).run(ui)?.screen_size();
    assert_eq!([size.width, size.height], [WIDTH, HEIGHT]);
    let [start, end] = readings.take().try_into().map_err(|_| "the window closed early")?;
    Ok([0, 1].map(|process| (end[process] - start[process]) / FRAMES as f64))
}

fn run_client(server: &str, name: &str) -> Result<()> {
    for (change, is_whole) in [("all", true), ("one number", false)] {
        let (drawing, [program, server]) = (off_screen(is_whole)?, in_a_window(is_whole, server)?);
        assert!(server > 0.0, "{name} was given no frames");
        println!("{name:<8}{change:<12}{drawing:>12.3}{program:>12.3}{server:>12.3}");
    }
    Ok(())
}

/// A display server, which ends when it is dropped.
struct Server(Child);

impl Server {
    fn start(command: &mut Command) -> Option<Self> {
        let started = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        started
            .inspect_err(|error| println!("{}: not measured: {error}", command.get_program().display()))
            .ok()
            .map(Self)
    }

    fn serve(&self, name: &str, variables: &[(&str, &str)]) -> Result<()> {
        let mut client = Command::new(env::current_exe()?);
        client.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").envs(variables.iter().copied());
        let status = client.args([CLIENT, &self.0.id().to_string(), name]).status()?;
        if status.success() { Ok(()) } else { Err(format!("the window under {name} ended with {status}").into()) }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn under_xvfb() -> Result<()> {
    let arguments = format!("-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -noreset");
    let Some(mut server) = Server::start(Command::new("Xvfb").args(arguments.split(' '))) else { return Ok(()) };
    let output = server.0.stdout.as_mut().expect("it is piped");
    let number = BufReader::new(output).lines().next().ok_or("Xvfb did not start")??;
    server.serve("Xvfb", &[("DISPLAY", &format!(":{number}"))])
}

fn under_weston() -> Result<()> {
    let (folder, mut command) = (tempfile::tempdir()?, Command::new("weston"));
    // With no seat, the kiosk shell never asks for a second frame.
    command.args(["--no-config", "--backend=headless-backend.so", "--use-pixman", "--shell=desktop-shell.so"]);
    command.args([format!("--width={WIDTH}"), format!("--height={HEIGHT}")]).arg("--socket=wl");
    let Some(server) = Server::start(command.env("XDG_RUNTIME_DIR", folder.path())) else { return Ok(()) };
    let socket = folder.path().join("wl");
    (0..250).inspect(|_| thread::sleep(PERIOD)).find(|_| socket.exists()).ok_or("Weston did not start")?;
    server.serve("Weston", &[("XDG_RUNTIME_DIR", &folder.path().to_string_lossy()), ("WAYLAND_DISPLAY", "wl")])
}

fn main() -> Result<()> {
    if let [_, flag, server, name] = &Vec::from_iter(env::args())[..]
        && flag == CLIENT
    {
        return run_client(server, name);
    }
    println!("Processor time for a frame of {WIDTH}x{HEIGHT}, in ms\n");
    println!("{:<8}{:<12}{:>12}{:>12}{:>12}", "", "Changes", "Off screen", "In a window", "The server");
    under_xvfb()?;
    under_weston()
}
