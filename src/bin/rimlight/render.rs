//! The `render` command.

use std::error::Error;
use std::io::ErrorKind;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use rimlight::{Offscreen, PixelFormat, Rotation};

use super::arguments::Script;
use super::replace::replace_file;
use super::{load, play, print_events};

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    script: Script,
    /// The PNG to write, or with --raw the file of bytes.
    #[arg(short, long, value_name = "OUT.png", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// Draws what a panel of this format would show.
    #[arg(long, value_parser = super::panel::format())]
    format: Option<PixelFormat>,
    /// Writes the bytes that the panel takes, with no header, in place of a PNG.
    #[arg(long, requires = "format")]
    raw: bool,
    /// Turns the picture clockwise in those bytes. --size stays that of the upright picture.
    #[arg(long, value_name = "DEGREES", value_parser = super::panel::rotation(), requires = "raw")]
    rotate: Option<Rotation>,
}

pub fn run(Render { script, output, format, raw, rotate }: Render) -> Result<(), Box<dyn Error>> {
    if raw && output.as_os_str() == "-" {
        return Err(
            "--raw cannot write to standard output, which carries the events; give -o a file or a named pipe".into()
        );
    }
    let mut ui = load(&script)?;
    print_events(&mut ui);
    let format = format.unwrap_or(PixelFormat::Rgba8888);
    let (mut screen, _) = play(Offscreen::new(ui).with_format(format), &script)?;
    if !raw {
        return Ok(screen.bitmap()?.save_png(output)?);
    }
    let bytes = screen.ui_mut().snapshot_bytes(format, rotate.unwrap_or_default())?;
    replace_file(&output, &bytes).map_err(|cause| {
        // The whole error would name the temporary file, which means nothing to the user.
        let cause = match cause.kind() {
            ErrorKind::NotFound => "its folder does not exist".to_owned(),
            kind => kind.to_string(),
        };
        format!("{}: cannot write the bytes: {cause}", output.display())
    })?;
    Ok(())
}
