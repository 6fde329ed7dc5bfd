//! Shows a tree, with the flags of `rimlight show`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Parser;
use rimlight::{Kiosk, PixelSize, Result, Ui};

use crate::command::arguments::{scale, size};
use crate::invalid;

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
pub struct Flags {
    #[arg(long)]
    title: String,
    #[arg(long, value_parser = size)]
    size: Option<PixelSize>,
    #[arg(long, value_parser = scale)]
    scale: Option<f32>,
    #[arg(long)]
    record: Option<PathBuf>,
    #[command(flatten)]
    outlet: crate::command::outlet::Outlet,
    #[cfg(unix)]
    #[command(flatten)]
    sockets: crate::command::arguments::Sockets,
}

impl Flags {
    pub fn read(words: Vec<OsString>) -> Result<Self> {
        Self::try_parse_from(words).map_err(|fault| {
            let text = fault.to_string();
            let lines = text.trim_start_matches("error: ").lines().map(str::trim).filter(|line| !line.is_empty());
            let said = lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
            invalid(format!("cannot run: {}", Vec::from_iter(said).join(" ")))
        })
    }

    pub fn show(self, ui: &mut Ui) -> Result<()> {
        if let Some(size) = self.size {
            ui.set_screen_size(size.width, size.height);
        }
        if let Some(path) = &self.record {
            ui.record(path)?;
        }
        let kiosk: Result<Kiosk> = Ok(self.outlet.kiosk(&self.title, self.scale));
        #[cfg(unix)]
        let kiosk = kiosk.and_then(|kiosk| self.sockets.open(ui, kiosk));
        kiosk.and_then(|kiosk| kiosk.show(ui)).and(ui.stop_recording())
    }
}
