//! The `render` command.

use std::error::Error;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use rimlight::PixelFormat;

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
    let mut image = play(rimlight::Offscreen::new(ui), &script)?.0.bitmap()?;
    if let Some(format) = format {
        image = image.preview(format);
    }
    Ok(image.save_png(output)?)
}
