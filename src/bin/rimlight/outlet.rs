//! Where `show` shows a scene.

use std::error::Error;

use clap::Args;
use rimlight::{PixelFormat, Ui, Window};

use crate::arguments::{Scene, format};

#[derive(Args)]
pub struct Outlet {
    /// Shows frames a second, frame time, the node count and what is repainted.
    #[arg(long)]
    stats: bool,
    /// Covers the whole screen.
    #[arg(long)]
    fullscreen: bool,
    /// Shows what a panel of this format would.
    #[arg(long, value_parser = format())]
    format: Option<PixelFormat>,
}

impl Outlet {
    pub fn run(self, scene: &Scene, ui: Ui) -> Result<Ui, Box<dyn Error>> {
        let title = scene.file.file_name().unwrap_or_default().to_string_lossy();
        let window = Window::new(title).with_stats(self.stats).with_fullscreen(self.fullscreen);
        let window = self.format.into_iter().fold(window, Window::with_preview);
        Ok(scene.scale.into_iter().fold(window, Window::with_scale_factor).run(ui)?)
    }
}

pub fn list_devices() -> Result<(), Box<dyn Error>> {
    Err("this build has no console back end".into())
}
