//! Gives a window the title, the icon and the least size that its `Ui` has, and the program's name.

use winit::dpi::PhysicalSize;
use winit::window::{Icon, Window, WindowAttributes};

use crate::image::View;
use crate::outlet::options::Options;
use crate::raster::{Cuts, Picture};
use crate::{Bitmap, ImageSource, PixelRect, PixelSize, Ui};

/// The most bytes of a title or a name. A Wayland message has room for few more.
const MOST_BYTES: usize = 1024;
/// The side of an icon that the desktop scales as it needs.
const ICON_SIDE: u32 = 128;

/// What the window has been given.
pub(super) struct Dressing {
    title: String,
    icon: Option<ImageSource>,
    min_size: Option<PixelSize>,
}

impl Dressing {
    /// For a window that is made with the [title](Self::title) alone.
    pub fn new(ui: &Ui, options: &Options) -> Self {
        Self { title: title(ui, options).collect(), icon: None, min_size: None }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn at_least(&self, size: PixelSize) -> PixelSize {
        let least = self.min_size.unwrap_or(size);
        PixelSize::new(size.width.max(least.width), size.height.max(least.height)).clamped()
    }

    /// Passes on what has changed, and tells whether the least size has.
    pub fn follow(&mut self, ui: &Ui, options: &Options, window: &Window) -> bool {
        if !title(ui, options).eq(self.title.chars()) {
            self.title = title(ui, options).collect();
            window.set_title(&self.title);
        }
        if self.icon.as_ref() != ui.icon() {
            self.icon = ui.icon().cloned();
            set_icon(window, ui);
        }
        let min_size = min_size(ui);
        let is_new = std::mem::replace(&mut self.min_size, min_size) != min_size;
        if is_new {
            window.set_min_inner_size(min_size.map(|size| PhysicalSize::new(size.width, size.height)));
        }
        is_new
    }
}

fn title<'a>(ui: &'a Ui, options: &'a Options) -> impl Iterator<Item = char> {
    sendable(ui.title().unwrap_or(&options.title))
}

/// winit panics on a null character.
fn sendable(text: &str) -> impl Iterator<Item = char> {
    text[..text.floor_char_boundary(MOST_BYTES)].chars().filter(|&character| character != '\0')
}

fn min_size(ui: &Ui) -> Option<PixelSize> {
    let size = ui.min_window_size();
    let [width, height] = [size.width, size.height].map(|side| (side * ui.scale_factor()).ceil() as u32);
    (width > 0 || height > 0).then(|| PixelSize::new(width, height).clamped())
}

fn set_icon(window: &Window, ui: &Ui) {
    let icon = |side| {
        let _allowance = ui.allowance();
        Icon::from_rgba(square(ui.icon()?, side).as_rgba().to_vec(), side, side).ok()
    };
    #[cfg(windows)]
    {
        // The title bar would shrink a large one coarsely.
        window.set_window_icon(icon((16.0 * window.scale_factor()).round().clamp(16.0, 256.0) as u32));
        winit::platform::windows::WindowExtWindows::set_taskbar_icon(window, icon(ICON_SIDE));
    }
    #[cfg(not(windows))]
    window.set_window_icon(icon(ICON_SIDE));
}

/// The whole picture, in the middle of a clear square.
fn square(source: &ImageSource, side: u32) -> Bitmap {
    let units = [source.size().width, source.size().height].map(f64::from);
    let density = f64::from(side) / units[0].max(units[1]);
    let (art, pixels) = (source.variant(density), units.map(|length| (length * density).round().max(1.0)));
    let cuts = [0, 1].map(|axis| Cuts::even([0.0, art.size()[axis]], [0.0, pixels[axis]]));
    let (size, fitted) = (PixelSize::new(side, side), PixelRect::around([0.0, 0.0, pixels[0], pixels[1]]));
    let mut picture = Picture::clear(size.rect());
    picture.draw(&art.stretch(View::default(), cuts, fitted), pixels.map(|length| (side as i32 - length as i32) / 2));
    Bitmap::from_premultiplied(size, picture.tail(0, 0).to_vec())
}

/// Without a name, winit gives X11 the program's, and Wayland none.
#[cfg(target_os = "linux")]
pub(super) fn with_app_id(attributes: WindowAttributes, id: Option<&str>) -> WindowAttributes {
    let program = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let program = program.file_name().and_then(|name| name.to_str());
    let Some(id) = id.or(program).map(|id| String::from_iter(sendable(id))) else { return attributes };
    // X11 lets the user name one instance of a program. Wayland reads only the first of the two names.
    let instance = std::env::var("RESOURCE_NAME").unwrap_or_else(|_| id.clone());
    winit::platform::x11::WindowAttributesExtX11::with_name(attributes, id, instance)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn with_app_id(attributes: WindowAttributes, _: Option<&str>) -> WindowAttributes {
    attributes
}
