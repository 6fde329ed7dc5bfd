//! What holds for the whole tree: the screen, the design, the theme, the fonts, and the budgets of memory and work.

mod window;

use std::borrow::Cow;
use std::path::Path;

use super::Ui;
use crate::assets::Store;
use crate::color::Color;
use crate::error::Result;
use crate::geometry::{PixelSize, Size};
use crate::limits;
use crate::palette::ThemeBase;
use crate::theme::Theme;
use crate::viewport::{Fit, Viewport};

pub(super) struct Settings {
    pub screen: Option<PixelSize>,
    scale_factor: f32,
    design: Option<(Size, Fit)>,
    bar_color: Color,
    pub theme: Theme,
    work_limited: bool,
    pub window: window::WindowSettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            screen: None,
            scale_factor: 1.0,
            design: None,
            bar_color: Color::BLACK,
            theme: Theme::light(),
            work_limited: true,
            window: window::WindowSettings::default(),
        }
    }
}

impl Ui {
    /// The design size asked for and its policy, if there is one.
    pub fn design(&self) -> Option<(Size, Fit)> {
        self.settings.design
    }

    /// Lays the tree out for a screen of `width` by `height` units, and fits that to the real one. A size that is not
    /// above zero changes nothing.
    pub fn set_design(&mut self, width: f32, height: f32, fit: Fit) {
        if width > 0.0 && height > 0.0 {
            let [width, height] = [width, height].map(|side| limits::DESIGN_SIDE.clamp(side));
            self.settings.design = Some((Size::new(width, height), fit));
        }
    }

    /// Goes back to having no design, so that one unit is one logical pixel.
    pub fn clear_design(&mut self) {
        self.settings.design = None;
    }

    /// The theme in use.
    pub fn theme(&self) -> &Theme {
        &self.settings.theme
    }

    /// Replaces the theme, with all that the old one overrides. The keys that its styles give nodes change at once.
    pub fn set_theme(&mut self, theme: Theme) {
        let old = std::mem::replace(&mut self.settings.theme, theme);
        if old != self.settings.theme {
            self.tree.forget_all();
            if old.has_styles() || self.settings.theme.has_styles() {
                self.apply_styles_where(|_| true);
            }
        }
    }

    /// Switches between light and dark, and keeps what the theme overrides.
    pub fn set_theme_base(&mut self, base: ThemeBase) {
        self.set_theme(self.theme().clone().with_base(base));
    }

    /// The colour of the screen around the design.
    pub fn bar_color(&self) -> Color {
        self.settings.bar_color
    }

    /// Sets the colour of the screen around the design, which is black by default.
    pub fn set_bar_color(&mut self, color: Color) {
        self.settings.bar_color = color;
    }

    /// The screen's size in physical pixels. Until it is set, it is the design size, or else 800x600, times the scale
    /// factor.
    pub fn screen_size(&self) -> PixelSize {
        self.settings.screen.unwrap_or_else(|| {
            let Size { width, height } = self.logical_size();
            let pixels = |side: f32| (side * self.scale_factor()).round() as u32;
            PixelSize::new(pixels(width), pixels(height)).clamped()
        })
    }

    pub(crate) fn logical_size(&self) -> Size {
        self.settings.design.map_or(Size::new(800.0, 600.0), |(size, _)| size)
    }

    /// Sets the screen's size in physical pixels. Each side is cut to [`PixelSize::MAX_SIDE`], and then the height to stay
    /// within [`PixelSize::MAX_AREA`]. A side of zero changes nothing. [`draw`](Self::draw) sets it from its target, and a
    /// window takes it as a request to resize.
    pub fn set_screen_size(&mut self, width: u32, height: u32) {
        if width > 0 && height > 0 {
            self.settings.screen = Some(PixelSize::new(width, height).clamped());
        }
    }

    /// The display's physical pixels to a logical one.
    pub fn scale_factor(&self) -> f32 {
        self.settings.scale_factor
    }

    /// Sets the display's scale factor, from 0.1 to 16. Only a tree without a design, or with [`Fit::Center`], feels it.
    /// A window sets it from its display.
    pub fn set_scale_factor(&mut self, factor: f32) {
        self.settings.scale_factor = limits::SCALE_FACTOR.clamp(factor);
    }

    /// Where the design lies on the screen.
    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.screen_size(), self.scale_factor(), self.design())
    }

    /// Loads a TrueType or OpenType font or collection. Text can then ask for it by family, or by the file's name with
    /// or without its extension. Loaded fonts come before installed ones, and stand in for missing characters.
    ///
    /// # Errors
    /// If the file cannot be read or is not such a font.
    pub fn load_font(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.fonts.load_file(&Store::DISK, path.as_ref())
    }

    /// Loads a font from memory, as if from a file called `name`. Bytes that are `'static` are not copied.
    ///
    /// # Errors
    /// If the bytes are not a TrueType or OpenType font or collection.
    pub fn load_font_bytes(&mut self, name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Result<()> {
        self.fonts.load_bytes(name, bytes.into())
    }

    /// Whether installed fonts may be used.
    pub fn system_fonts(&self) -> bool {
        self.fonts.uses_system()
    }

    /// Allows or forbids installed fonts. They are allowed by default, and looked for only when a font is missing.
    pub fn set_system_fonts(&mut self, allowed: bool) {
        self.fonts.set_system(allowed);
    }

    /// The bytes of coverage that may be kept between frames.
    pub fn cache_budget(&self) -> usize {
        self.renderer.tiles.budget()
    }

    /// Sets the bytes of coverage that may be kept between frames, 48 MiB by default. Shaped words may take a 48th as much
    /// again. It changes speed, never pixels.
    pub fn set_cache_budget(&mut self, bytes: usize) {
        self.renderer.tiles.set_budget(bytes);
        self.fonts.set_cache_budget(bytes);
    }

    /// Whether the work of a frame or a step is limited.
    pub fn work_limited(&self) -> bool {
        self.settings.work_limited
    }

    /// Lifts or restores the limit of work, which is on by default.
    ///
    /// With it, a frame or a step that would take more than a few seconds, or about 500 MB of working memory, is given up
    /// with an [`Overloaded`](crate::ErrorKind::Overloaded) error. A [live](crate::Target::with_live) screen
    /// [leaves out](Self::left_out) the nodes that cost the most instead. Without it, as for a huge poster, each takes as long as it needs.
    pub fn set_work_limited(&mut self, limited: bool) {
        self.settings.work_limited = limited;
        self.tree.mark(self.root);
    }

    /// The bytes of coverage that are kept now.
    pub fn cache_bytes(&self) -> usize {
        self.renderer.tiles.bytes()
    }
}
