//! The few colours and measures from which every control takes its look.

use crate::builders::builders;
use crate::color::Color;
use crate::limits;

/// A colour by its role in the [`Theme`]. It converts to a [`Brush`](crate::Brush) that follows the theme when that
/// changes, and is written `var(--accent)` in scene files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ThemeColor {
    /// The page.
    Background,
    /// Cards and panels on the page.
    Surface,
    /// Text.
    Text,
    /// Text of less weight, and the edges of controls.
    Muted,
    /// Rules, tracks and the edges of cards.
    Border,
    /// What is chosen, filled or focused.
    Accent,
    /// Text and marks on the accent. Unless it is set, it is black or white, whichever stands out.
    OnAccent,
    /// What is wrong, or cannot be undone.
    Danger,
    /// What has gone well.
    Success,
    /// What needs care.
    Warning,
}

impl ThemeColor {
    pub(crate) const NAMES: [(&str, Self); 10] = [
        ("background", Self::Background),
        ("surface", Self::Surface),
        ("text", Self::Text),
        ("muted", Self::Muted),
        ("border", Self::Border),
        ("accent", Self::Accent),
        ("on-accent", Self::OnAccent),
        ("danger", Self::Danger),
        ("success", Self::Success),
        ("warning", Self::Warning),
    ];
}

/// The built-in colours from which a [`Theme`] starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ThemeBase {
    /// Black on white.
    #[default]
    Light,
    /// Near white on near black.
    Dark,
}

impl ThemeBase {
    /// `None` for a colour that follows from the others.
    fn color(self, role: ThemeColor) -> Option<Color> {
        let [light, dark]: [u32; 2] = match role {
            ThemeColor::Background => [0xffffff, 0x12151b],
            ThemeColor::Surface => [0xf2f4f7, 0x1f242e],
            ThemeColor::Text => [0x000000, 0xf1f3f7],
            ThemeColor::Muted => [0x626b7a, 0x9aa4b5],
            ThemeColor::Border => [0xd3d8e0, 0x3b4352],
            ThemeColor::Accent => [0x2458d3, 0x7fabff],
            ThemeColor::OnAccent => return None,
            ThemeColor::Danger => [0xc62b35, 0xff8085],
            ThemeColor::Success => [0x17753a, 0x5fd38a],
            ThemeColor::Warning => [0x8f5b00, 0xf2bd4f],
        };
        let [_, red, green, blue] = match self {
            Self::Light => light.to_be_bytes(),
            Self::Dark => dark.to_be_bytes(),
        };
        Some(Color::rgb(red, green, blue))
    }
}

/// The colours and the corner radius of a UI: a [`ThemeBase`], and what the app overrides of it. Controls take their size
/// from the font size that they inherit.
///
/// ```
/// use rimlight::{Color, Panel, Theme, ThemeColor, Ui};
///
/// let mut ui = Ui::new();
/// ui.add(ui.root(), Panel::new().with_size(40.0, 40.0).with_background(ThemeColor::Accent));
/// ui.set_theme(Theme::dark().with_color(ThemeColor::Accent, Color::YELLOW));
/// assert_eq!(ui.snapshot().unwrap().pixel(20, 20), Color::YELLOW);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    base: ThemeBase,
    overrides: [Option<Color>; ThemeColor::NAMES.len()],
    radius: f32,
}

impl Theme {
    /// Black on white. It is the default.
    pub fn light() -> Self {
        Self { base: ThemeBase::Light, overrides: [None; ThemeColor::NAMES.len()], radius: 8.0 }
    }

    /// Near white on near black.
    pub fn dark() -> Self {
        Self::light().with_base(ThemeBase::Dark)
    }

    /// What gives the colours that have not been set.
    pub fn base(&self) -> ThemeBase {
        self.base
    }

    /// Switches the base. The colours that have been set stay, and so does the radius.
    pub fn set_base(&mut self, base: ThemeBase) {
        self.base = base;
    }

    /// The colour that has this role.
    pub fn color(&self, role: ThemeColor) -> Color {
        let color = self.overrides[role as usize].or(self.base.color(role));
        color.unwrap_or_else(|| self.color(ThemeColor::Accent).contrast())
    }

    /// The colour that this role has been given, whatever the base is.
    pub fn own_color(&self, role: ThemeColor) -> Option<Color> {
        self.overrides[role as usize]
    }

    /// Gives a role another colour, whatever the base is.
    pub fn set_color(&mut self, role: ThemeColor, color: Color) {
        self.overrides[role as usize] = Some(color);
    }

    /// Gives a role the base's colour again.
    pub fn clear_color(&mut self, role: ThemeColor) {
        self.overrides[role as usize] = None;
    }

    /// The radius of a control's corners at a font size of 16. It grows with the font.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Sets the radius of a control's corners at a font size of 16.
    pub fn set_radius(&mut self, radius: f32) {
        self.radius = limits::DISTANCE.clamp(radius);
    }

    builders! { Self:
        with_base = set_base(base: ThemeBase);
        with_color = set_color(role: ThemeColor, color: Color);
        with_radius = set_radius(radius: f32);
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::light()
    }
}
