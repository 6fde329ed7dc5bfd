//! The commands and their flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser};
use rimlight::PixelSize;

/// Draws, inspects, shows and tests rimlight scenes.
#[derive(Parser)]
#[command(name = "rimlight", version)]
pub enum Command {
    /// Draws a scene to a PNG. Needs no display.
    Render {
        #[command(flatten)]
        script: Script,
        /// The PNG to write.
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
    },
    /// Prints the viewport and the laid-out tree as JSON.
    Inspect {
        #[command(flatten)]
        script: Script,
    },
    /// Opens a scene in a window, and applies the steps that are piped to it.
    Show {
        #[command(flatten)]
        scene: Scene,
        /// Shows frames a second, frame time, the node count and what is repainted.
        #[arg(long)]
        stats: bool,
        /// Covers the whole screen.
        #[arg(long)]
        fullscreen: bool,
    },
    /// Compares the scenes in a folder with their golden images, pixel for pixel. Needs no display, and no font.
    Test(Goldens),
}

#[derive(Args)]
pub struct Goldens {
    /// Holds NAME.scene.toml or .json with NAME.golden.png, and NAME.CASE.steps.jsonl with NAME.CASE.golden.png.
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Writes the goldens that are missing or differ.
    #[arg(long)]
    pub update: bool,
    /// A screen size to test, whose goldens end in .WxH.golden.png. May be repeated.
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Vec<PixelSize>,
    /// Runs only what has this in its name. May be repeated.
    #[arg(long, value_name = "TEXT")]
    pub filter: Vec<String>,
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
    #[arg(short, long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Writes the results as JUnit XML.
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Writes an HTML page that shows each failure.
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

#[derive(Args)]
pub struct Scene {
    /// A .toml or .json file.
    #[arg(value_name = "SCENE")]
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
    #[arg(long, value_name = "FILE")]
    pub steps: Option<PathBuf>,
}

fn size(text: &str) -> Result<PixelSize, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=PixelSize::MAX_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(PixelSize::new(side(width)?, side(height)?)));
    size.ok_or(format!("expected a size such as 1280x720, with sides from 1 to {}", PixelSize::MAX_SIDE))
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale| (0.1..=16.0).contains(scale)).ok_or("expected a number from 0.1 to 16")
}
