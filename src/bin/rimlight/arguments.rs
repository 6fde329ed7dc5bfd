//! The commands and their flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, ValueHint};
use clap_complete::Shell;
use rimlight::{Loader, Moment, PixelSize};

/// Draws, inspects, shows and tests rimlight scenes.
#[derive(Parser)]
#[command(name = "rimlight", version)]
pub enum Command {
    /// Draws a scene to a PNG. Needs no display.
    Render(super::render::Render),
    /// Prints the viewport and the laid-out tree as JSON.
    Inspect {
        #[command(flatten)]
        script: Script,
    },
    /// Reports every error in a scene, each message that a language lacks, and each name that nothing defines. Draws nothing.
    Check {
        /// A .toml or .json file.
        #[arg(value_name = "SCENE", value_hint = ValueHint::FilePath)]
        file: PathBuf,
    },
    /// Shows a scene in a window or on the console, and applies the steps that are piped to it.
    Show {
        #[command(flatten)]
        scene: Scene,
        #[command(flatten)]
        live: Live,
        #[command(flatten)]
        outlet: super::outlet::Outlet,
    },
    /// Saves what a scene that is shown with --listen looks like now.
    #[cfg(unix)]
    Screenshot(super::screenshot::Screenshot),
    /// Lists the console's screens and input devices.
    Devices,
    /// Compares the scenes in a folder with their golden images, pixel for pixel. Needs no display, and no font.
    Test(Goldens),
    /// Prints a JSON Schema of scenes, with which an editor completes, explains and checks their keys.
    Schema {
        /// Prints the schema of one line of steps instead.
        #[arg(long)]
        steps: bool,
        /// Prints the schema of a theme's file instead.
        #[arg(long, conflicts_with = "steps")]
        theme: bool,
    },
    /// Prints a script that completes these commands in a shell.
    Completions {
        /// The shell to write it for.
        shell: Shell,
    },
}

/// The script is made in memory, since the generator panics when a write fails.
pub fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "rimlight", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

#[derive(Args)]
pub struct Goldens {
    /// Holds NAME.scene.toml or .json with NAME.golden.png, and NAME.CASE.steps.jsonl with NAME.CASE.golden.png.
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,
    /// Writes the goldens that are missing or differ.
    #[arg(long)]
    pub update: bool,
    /// A screen size to test, whose goldens end in .WxH.golden.png. May be repeated.
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Vec<PixelSize>,
    /// Tests what a panel of this format would show, against goldens that end in .FORMAT.golden.png.
    #[arg(long, value_parser = super::panel::format())]
    pub format: Option<rimlight::PixelFormat>,
    /// Runs only what has this in its name. May be repeated.
    #[arg(long, value_name = "TEXT")]
    pub filter: Vec<String>,
    /// Runs only the Ith of N even shares of the goldens, as one of N machines.
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<(usize, usize)>,
    /// Fails a case on any warning, such as that of a click that misses.
    #[arg(long)]
    pub strict: bool,
    /// How many scenes run at once [default: one for each processor].
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Lets each channel be off by this much, of 255.
    #[arg(long, value_name = "LEVELS", default_value_t = 0)]
    pub tolerance: u8,
    /// Lets this many pixels be off by any amount.
    #[arg(long, value_name = "COUNT", default_value_t = 0)]
    pub tolerance_pixels: usize,
    /// Where the pictures of failures go [default: target/golden-failures].
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub output: Option<PathBuf>,
    /// Writes the results as JUnit XML.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub junit: Option<PathBuf>,
    /// Writes an HTML page that shows each failure.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub clock: Clock,
}

#[derive(Args)]
pub struct Clock {
    /// The date and time at which the wall clock starts, such as 2024-12-31T18:30+01:00 [default: 2000-01-01T12:00:00Z].
    #[arg(long, value_name = "TIME")]
    now: Option<Moment>,
}

impl Clock {
    pub fn loader(&self) -> Loader {
        self.now.map_or_else(Loader::new, |now| Loader::new().with_now(now))
    }
}

#[derive(Args, Clone)]
pub struct Scene {
    /// A .toml or .json file.
    #[arg(value_name = "SCENE", value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// The screen in physical pixels [default: the design size, else 800x600, times the scale factor].
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<PixelSize>,
    /// The display's scale factor [default: 1, or the window's].
    #[arg(long, value_name = "N", value_parser = scale, allow_negative_numbers = true)]
    pub scale: Option<f32>,
    /// Uses only the scene's own fonts and the default one.
    #[arg(long)]
    pub no_system_fonts: bool,
}

#[derive(Args)]
pub struct Script {
    #[command(flatten)]
    pub scene: Scene,
    /// Steps to play first, one JSON object to a line.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub steps: Option<PathBuf>,
    #[command(flatten)]
    pub clock: Clock,
}

#[derive(Args)]
pub struct Live {
    /// Loads the scene again when it is saved, or one of its included files, themes, translations, fonts or pictures is.
    #[arg(long)]
    pub watch: bool,
    /// Ends when the standard input does, so that the screen never outlives what feeds it.
    #[arg(long)]
    pub exit_on_eof: bool,
    /// Writes what happens as steps that replay it, without passwords.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "watch")]
    pub record: Option<PathBuf>,
    #[cfg(unix)]
    #[command(flatten)]
    pub sockets: Sockets,
}

#[cfg(unix)]
#[derive(Args)]
#[command(group = clap::ArgGroup::new("socket").multiple(true).args(["listen", "vnc"]))]
pub struct Sockets {
    /// Takes steps from the clients of this Unix socket, and tells them the events.
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "From afar")]
    listen: Option<PathBuf>,
    /// Shows the screen to VNC viewers on this Unix socket.
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "From afar")]
    vnc: Option<PathBuf>,
    /// Lets the viewers point and type.
    #[arg(long, requires = "vnc", help_heading = "From afar")]
    vnc_input: bool,
    /// Who may connect to the sockets, such as 660 for the owner and the group [default: 600].
    #[arg(long, value_name = "OCTAL", value_parser = mode, requires = "socket", help_heading = "From afar")]
    socket_mode: Option<u32>,
}

#[cfg(unix)]
impl Sockets {
    pub fn open(&self, ui: &mut rimlight::Ui, kiosk: rimlight::Kiosk) -> rimlight::Result<rimlight::Kiosk> {
        if let Some(path) = &self.listen {
            if self.vnc == self.listen {
                let fault = "--listen and --vnc each need a socket of their own";
                return Err(rimlight::Error::new(rimlight::ErrorKind::Invalid, fault));
            }
            ui.listen(self.file(path))?;
        }
        let vnc = self.vnc.iter().map(|path| rimlight::Vnc::new(self.file(path)).with_input(self.vnc_input));
        Ok(vnc.fold(kiosk, rimlight::Kiosk::with_vnc))
    }

    fn file(&self, path: &std::path::Path) -> rimlight::SocketFile {
        self.socket_mode.into_iter().fold(path.into(), rimlight::SocketFile::with_mode)
    }
}

#[cfg(unix)]
fn mode(text: &str) -> Result<u32, &'static str> {
    u32::from_str_radix(text, 8).ok().filter(|&mode| mode <= 0o777).ok_or("expected three octal digits, such as 660")
}

pub fn size(text: &str) -> Result<PixelSize, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=PixelSize::MAX_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(PixelSize::new(side(width)?, side(height)?)));
    let (side, area) = (PixelSize::MAX_SIDE, PixelSize::MAX_AREA);
    let expected = format!("expected a size such as 1280x720, with sides from 1 to {side} and at most {area} pixels");
    size.filter(|size| size.fits_a_screen()).ok_or(expected)
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let shard = text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
    shard
        .filter(|&(number, count)| (1..=count).contains(&number))
        .ok_or("expected a share from 1/N to N/N, such as 2/4")
}

pub fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale| (0.1..=16.0).contains(scale)).ok_or("expected a number from 0.1 to 16")
}
