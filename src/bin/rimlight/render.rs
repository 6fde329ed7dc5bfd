//! The `render` command.

use std::error::Error;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use rimlight::{Offscreen, PixelFormat};

use crate::arguments::Script;
use crate::{load, play, print_events};

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    script: Script,
    /// The PNG to write.
    #[arg(short, long, value_name = "OUT.png", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// Draws what a panel of this format would show.
    #[arg(long, value_parser = crate::panel::format())]
    format: Option<PixelFormat>,
}

pub fn run(Render { script, output, format }: Render) -> Result<(), Box<dyn Error>> {
    let mut ui = load(&script)?;
    print_events(&mut ui);
    let screen = Offscreen::new(ui).with_format(format.unwrap_or(PixelFormat::Rgba8888));
    Ok(play(screen, &script)?.0.bitmap()?.save_png(output)?)
}
