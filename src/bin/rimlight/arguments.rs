//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser};
use rimlight::PixelSize;

/// Draws, inspects and shows rimlight scenes.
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
