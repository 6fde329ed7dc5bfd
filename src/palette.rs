//! The colours of a theme, and the ways to refer to one.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use crate::color::Color;
use crate::error::{Error, ErrorKind, quote};

/// A colour by its role in the [`Theme`](crate::Theme). It converts to a [`Brush`](crate::Brush) that follows the theme when that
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

    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, role)| role)
    }
}

/// The built-in colours from which a [`Theme`](crate::Theme) starts.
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

/// A colour that a theme [has by name](crate::Theme::set_named_color). It is written `var(--brand)` in scene files, and
/// `var(--brand, navy)` with a fallback.
///
/// Where the theme has no such colour and there is no fallback, it is the accent, with a warning.
///
/// ```
/// use rimlight::{Color, NamedColor, Panel, Theme, Ui};
///
/// let mut ui = Ui::new();
/// ui.add(ui.root(), Panel::new().with_size(40.0, 40.0).with_background(NamedColor::new("brand")));
/// ui.set_theme(Theme::light().with_named_color("brand", Color::BLUE));
/// assert_eq!(ui.snapshot().unwrap().pixel(20, 20), Color::BLUE);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NamedColor(Arc<(Box<str>, Option<ColorRef>)>);

impl NamedColor {
    /// The colour of this name, in which case makes no difference.
    pub fn new(name: impl AsRef<str>) -> Self {
        Self(Arc::new((name.as_ref().into(), None)))
    }

    /// The same, and `fallback` in a theme that has no such colour.
    #[must_use]
    pub fn with_fallback(self, fallback: impl Into<ColorRef>) -> Self {
        Self(Arc::new((self.name().into(), Some(fallback.into()))))
    }

    /// Its name, without the dashes.
    pub fn name(&self) -> &str {
        &self.0.0
    }

    /// What it is in a theme that has no such colour.
    pub fn fallback(&self) -> Option<&ColorRef> {
        self.0.1.as_ref()
    }
}

/// One colour, which is written out or taken from the theme, as in a shadow or at a gradient's stop. It converts from
/// each, parses from CSS and displays as CSS.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorRef {
    /// The same in every theme.
    Plain(Color),
    /// Whatever colour has this role in the theme.
    Theme(ThemeColor),
    /// Whatever colour has this name in the theme.
    Named(NamedColor),
}

impl ColorRef {
    /// How deep fallbacks may nest in a text.
    const MOST_FALLBACKS: usize = 8;

    pub(crate) fn plain(&self) -> Option<Color> {
        if let Self::Plain(color) = self { Some(*color) } else { None }
    }

    /// The name that a theme must have for it, since no fallback stands in.
    pub(crate) fn needed_name(&self) -> Option<&str> {
        let Self::Named(named) = self else { return None };
        named.fallback().is_none().then(|| named.name())
    }
}

impl From<Color> for ColorRef {
    fn from(color: Color) -> Self {
        Self::Plain(color)
    }
}

impl From<ThemeColor> for ColorRef {
    fn from(role: ThemeColor) -> Self {
        Self::Theme(role)
    }
}

impl From<NamedColor> for ColorRef {
    fn from(named: NamedColor) -> Self {
        Self::Named(named)
    }
}

impl fmt::Display for ColorRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(color) => color.fmt(f),
            Self::Theme(role) => write!(f, "var(--{})", ThemeColor::NAMES[*role as usize].0),
            Self::Named(named) => match named.fallback() {
                Some(fallback) => write!(f, "var(--{}, {fallback})", named.name()),
                None => write!(f, "var(--{})", named.name()),
            },
        }
    }
}

impl FromStr for ColorRef {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Some(inside) = text.trim().strip_prefix("var(").and_then(|rest| rest.strip_suffix(')')) else {
            return text.parse().map(Self::Plain);
        };
        let refuse =
            |advice: &str| Error::new(ErrorKind::Invalid, format!("{} is not a colour; {advice}", quote(text)));
        if inside.matches("var(").count() > Self::MOST_FALLBACKS {
            return Err(refuse(&format!("fallbacks may nest at most {} deep", Self::MOST_FALLBACKS)));
        }
        let (name, fallback) = inside.split_once(',').map_or((inside, None), |(name, rest)| (name, Some(rest)));
        let name = name.trim().strip_prefix("--").filter(|name| is_color_name(name));
        let name = name.ok_or_else(|| refuse("write a colour of the theme as in `var(--accent)`"))?;
        Ok(match (ThemeColor::named(name), fallback.map(str::parse::<Self>).transpose()?) {
            (Some(role), _) => role.into(),
            (None, Some(fallback)) => NamedColor::new(name).with_fallback(fallback).into(),
            (None, None) => NamedColor::new(name).into(),
        })
    }
}

/// Whether `var()` can hold it.
pub(crate) fn is_color_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|sign| sign.is_alphanumeric() || "-_".contains(sign))
}

/// The colours of a theme: a base, and what the app overrides or adds.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Palette {
    pub base: ThemeBase,
    pub overrides: [Option<Color>; ThemeColor::NAMES.len()],
    /// In the order of [`order`].
    named: Vec<(Box<str>, Color)>,
    warned_of: Warned,
}

/// The missing names that have been reported, so that an animation does not do so with every frame.
#[derive(Debug, Default)]
struct Warned(Mutex<Vec<Box<str>>>);

impl Clone for Warned {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Warned {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

fn order(one: &str, other: &str) -> std::cmp::Ordering {
    let [one, other] = [one, other].map(|name| name.bytes().map(|byte| byte.to_ascii_lowercase()));
    one.cmp(other)
}

impl Palette {
    const MOST_WARNINGS: usize = 32;

    pub fn color(&self, role: ThemeColor) -> Color {
        let color = self.overrides[role as usize].or(self.base.color(role));
        color.unwrap_or_else(|| self.color(ThemeColor::Accent).contrast())
    }

    pub fn named(&self, name: &str) -> Option<Color> {
        let found = self.named.binary_search_by(|(own, _)| order(own, name));
        found.ok().map(|index| self.named[index].1).or_else(|| ThemeColor::named(name).map(|role| self.color(role)))
    }

    pub fn set_named(&mut self, name: &str, color: Option<Color>) {
        match (ThemeColor::named(name), self.named.binary_search_by(|(own, _)| order(own, name)), color) {
            (Some(role), ..) => self.overrides[role as usize] = color,
            (None, Ok(index), Some(color)) => self.named[index].1 = color,
            (None, Ok(index), None) => _ = self.named.remove(index),
            (None, Err(index), Some(color)) => self.named.insert(index, (name.into(), color)),
            (None, Err(_), None) => {}
        }
    }

    /// The colours that have no role.
    #[cfg(feature = "scene")]
    pub fn all_named(&self) -> impl Iterator<Item = (&str, Color)> {
        self.named.iter().map(|(name, color)| (&**name, *color))
    }

    pub fn color_of(&self, color: &ColorRef) -> Color {
        match color {
            ColorRef::Plain(color) => *color,
            ColorRef::Theme(role) => self.color(*role),
            ColorRef::Named(named) => self.color_named(named),
        }
    }

    pub fn color_named(&self, named: &NamedColor) -> Color {
        let fallback = || named.fallback().map(|fallback| self.color_of(fallback));
        self.named(named.name()).or_else(fallback).unwrap_or_else(|| {
            let mut warned = self.warned_of.0.lock().unwrap_or_else(PoisonError::into_inner);
            if warned.len() < Self::MOST_WARNINGS && warned.iter().all(|name| **name != *named.name()) {
                warn!("the theme has no colour {}, so the accent stands in", quote(&format!("--{}", named.name())));
                warned.push(named.name().into());
            }
            self.color(ThemeColor::Accent)
        })
    }
}
