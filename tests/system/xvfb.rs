//! An X server of a test's own.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::{Command, Stdio};

use rimlight::Bitmap;
use tempfile::TempDir;

use crate::desktop::{Running, output, wait_for};

pub const KOREAN: &str = "ko_KR.UTF-8";

pub struct Server {
    _process: Running,
    display: String,
    pub folder: TempDir,
}

impl Server {
    pub fn start() -> Self {
        let arguments = "-displayfd 1 -screen 0 1280x900x24 -nolisten tcp -noreset".split(' ');
        let mut process =
            Running::start(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(process.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { _process: process, display: format!(":{number}"), folder: tempfile::tempdir().unwrap() }
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    pub fn xdotool(&self, arguments: &str) -> Option<String> {
        output(self.command("xdotool").args(arguments.split(' ')))
    }

    /// Starts a program, and finds its window by title or class.
    pub fn open(&self, command: &mut Command, title: &str) -> (Running, String) {
        (Running::start(command), self.find(title))
    }

    #[track_caller]
    pub fn find(&self, title: &str) -> String {
        wait_for(title, || self.xdotool(&format!("search --onlyvisible --name --class {title}"))).trim().to_owned()
    }

    /// Starts Openbox, with none of the user's settings.
    pub fn manage_windows(&self) -> Running {
        let mut command = self.command("openbox");
        command.env("HOME", self.folder.path()).env_remove("XDG_CONFIG_HOME").env_remove("XDG_CACHE_HOME");
        let ready = self.folder.path().join("managed");
        command.arg("--startup").arg(format!("touch {}", ready.display()));
        let manager = Running::start(command.stdout(Stdio::null()).stderr(Stdio::null()));
        wait_for("the window manager", || ready.exists().then_some(()));
        manager
    }

    /// Starts Weston in a window at the top left, which has the focus, and finds that.
    pub fn nest_weston(&self, arguments: &str) -> (Running, String) {
        let (folder, mut command) = (self.folder.path(), self.command("weston"));
        command.args(["--no-config", "--backend=x11-backend.so", "--use-pixman", "--socket=wl"]);
        command.env("XDG_RUNTIME_DIR", folder).args(arguments.split(' ')).stderr(Stdio::null());
        let (weston, window) = self.open(&mut command, "Weston");
        wait_for("Weston's socket", || folder.join("wl").exists().then_some(()));
        self.xdotool(&format!("mousemove 1270 890 windowmove --sync {window} 0 0 windowfocus --sync {window}"))
            .unwrap();
        (weston, window)
    }

    /// Runs a test whose window grows under Weston, with the X11 window of that. Weston 10 now and then dies of a bad read
    /// as a client's buffers grow, and only such a run is tried again.
    pub fn with_weston(arguments: &str, test: impl Fn(&Self, &str)) {
        const SIGSEGV: i32 = 11;
        for tries_left in (0..3).rev() {
            let server = Self::start();
            let (mut weston, screen) = server.nest_weston(arguments);
            let Err(failure) = catch_unwind(AssertUnwindSafe(|| test(&server, &screen))) else { return };
            if tries_left == 0 || weston.0.try_wait().unwrap().and_then(|status| status.signal()) != Some(SIGSEGV) {
                resume_unwind(failure);
            }
        }
    }

    pub fn wayland_client(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env("WAYLAND_DISPLAY", "wl").env_remove("DISPLAY");
        command
    }

    /// Starts uim with a Korean engine, in the locale [`KOREAN`], which it makes in the folder.
    pub fn start_uim(&self) -> Running {
        let (folder, mut uim) = (self.folder.path(), self.command("uim-xim"));
        // uim turns away a program in the C locale.
        output(Command::new("localedef").args(["-i", "ko_KR", "-f", "UTF-8"]).arg(folder.join(KOREAN))).unwrap();
        uim.arg("--engine=byeoru").env("LOCPATH", folder).env("LC_ALL", KOREAN);
        let uim = Running::start(uim.env("HOME", folder).env("XDG_RUNTIME_DIR", folder).stdout(Stdio::null()));
        wait_for("uim", || {
            output(self.command("xprop").args(["-root", "XIM_SERVERS"])).filter(|servers| servers.contains("uim"))
        });
        uim
    }

    #[track_caller]
    pub fn wait_until(&self, window: &str, what: &str, mut test: impl FnMut(&Bitmap) -> bool) -> Bitmap {
        let file = self.folder.path().join("screenshot.png");
        wait_for(what, || {
            // If the window has gone, this waits for a click on another.
            let import = ["20", "import", "-silent", "-window", window];
            output(self.command("timeout").args(import).arg(format!("png24:{}", file.display())))?;
            Some(Bitmap::load_png(&file).unwrap()).filter(&mut test)
        })
    }

    #[track_caller]
    pub fn assert_shows(&self, window: &str, expected: &Bitmap) {
        self.wait_until(window, "the window to equal the render", |shot| shot == expected);
    }
}
