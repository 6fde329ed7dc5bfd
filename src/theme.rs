//! The colours, measures and styles from which every control takes its look.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::brush::Brush;
use crate::builders::builders;
use crate::color::Color;
use crate::limits;
use crate::palette::{Palette, ThemeBase, ThemeColor};
use crate::style::{Part, PartStyle, Parts, Style};

/// The look of a UI: the colours of a [`ThemeBase`] and what the app overrides of them, a corner radius, colours by name, and
/// a style for each kind of node. Controls take their size from the font size that they inherit.
///
/// ```
/// use rimlight::{Button, Color, Panel, Style, Theme, ThemeColor, Ui};
///
/// let mut ui = Ui::new();
/// ui.add(ui.root(), Panel::new().with_size(40.0, 40.0).with_background(ThemeColor::Accent));
/// let buy = ui.add(ui.root(), Button::new("Buy").with_position(0.0, 50.0));
/// let square = Style::new().with_radius(0.0);
/// ui.set_theme(Theme::dark().with_color(ThemeColor::Accent, Color::YELLOW).with_kind_style("button", square));
/// assert_eq!(ui.snapshot().unwrap().pixel(20, 20), Color::YELLOW);
/// assert_eq!(ui[buy].radius(), Some(0.0.into()));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub(crate) palette: Palette,
    radius: f32,
    kinds: BTreeMap<Box<str>, Style>,
    pub(crate) named: BTreeMap<Box<str>, Style>,
    pub(crate) parts: Parts,
    pub(crate) written: Written,
}

/// What a scene gave for a theme, so that it reads back as that until Rust changes it. It makes no theme differ from another.
#[derive(Default)]
pub(crate) struct Written(pub Option<AssertUnwindSafe<Arc<dyn Any + Send + Sync>>>);

impl Clone for Written {
    fn clone(&self) -> Self {
        Self(self.0.as_ref().map(|value| AssertUnwindSafe(value.0.clone())))
    }
}

impl PartialEq for Written {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Theme {
    /// Black on white. It is the default.
    pub fn light() -> Self {
        let (palette, kinds, named, parts, written) = Default::default();
        Self { palette, radius: 8.0, kinds, named, parts, written }
    }

    /// Near white on near black.
    pub fn dark() -> Self {
        Self::light().with_base(ThemeBase::Dark)
    }

    fn edit(&mut self) -> &mut Self {
        self.written = Written::default();
        self
    }

    /// What gives the colours that have not been set.
    pub fn base(&self) -> ThemeBase {
        self.palette.base
    }

    /// Switches the base. All that has been set stays.
    pub fn set_base(&mut self, base: ThemeBase) {
        self.edit().palette.base = base;
    }

    /// The colour that has this role.
    pub fn color(&self, role: ThemeColor) -> Color {
        self.palette.color(role)
    }

    /// The colour that this role has been given, whatever the base is.
    #[cfg(feature = "scene")]
    pub(crate) fn own_color(&self, role: ThemeColor) -> Option<Color> {
        self.palette.overrides[role as usize]
    }

    /// Gives a role another colour, whatever the base is.
    pub fn set_color(&mut self, role: ThemeColor, color: Color) {
        self.edit().palette.overrides[role as usize] = Some(color);
    }

    /// Gives a role the base's colour again.
    pub fn clear_color(&mut self, role: ThemeColor) {
        self.edit().palette.overrides[role as usize] = None;
    }

    /// The colour of this name, which may be a role's, such as `"accent"`.
    pub fn named_color(&self, name: &str) -> Option<Color> {
        self.palette.named(name)
    }

    /// Adds or replaces a colour that a [`NamedColor`](crate::NamedColor) or `var(--name)` stands for. `None` removes it.
    pub fn set_named_color(&mut self, name: impl AsRef<str>, color: impl Into<Option<Color>>) {
        self.edit().palette.set_named(name.as_ref(), color.into());
    }

    /// The radius of a control's corners at a font size of 16. It grows with the font.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Sets the radius of a control's corners at a font size of 16.
    pub fn set_radius(&mut self, radius: f32) {
        self.edit().radius = limits::DISTANCE.clamp(radius);
    }

    /// The style of every node of a kind.
    pub fn kind_style(&self, kind: &str) -> Option<&Style> {
        self.kinds.get(kind)
    }

    /// Gives a style to every node whose widget is of this [kind](crate::Widget::kind), under any that the node names. The kind
    /// of the root is `"root"`. `None` removes it.
    pub fn set_kind_style(&mut self, kind: impl AsRef<str>, style: impl Into<Option<Style>>) {
        match style.into() {
            Some(style) => self.edit().kinds.insert(kind.as_ref().into(), style),
            None => self.edit().kinds.remove(kind.as_ref()),
        };
    }

    /// What it lays over the style of this name.
    pub fn named_style(&self, name: &str) -> Option<&Style> {
        self.named.get(name)
    }

    /// Gives a style to the nodes that [name it](crate::Node::set_style_names), just over any that the app
    /// [defines](crate::Ui::define_style) under that name. `None` removes it.
    pub fn set_named_style(&mut self, name: impl AsRef<str>, style: impl Into<Option<Style>>) {
        match style.into() {
            Some(style) => self.edit().named.insert(name.as_ref().into(), style),
            None => self.edit().named.remove(name.as_ref()),
        };
    }

    /// The style of every part of this name.
    pub fn part_style(&self, part: Part) -> Option<&PartStyle> {
        self.parts.get(part.name())
    }

    /// Gives a style to every part of this name in any kind, such as the focus ring, under all others. `None` removes it.
    pub fn set_part_style(&mut self, part: Part, style: impl Into<Option<PartStyle>>) {
        self.edit().parts.set(part.name(), style.into());
    }

    builders! { Self:
        with_base = set_base(base: ThemeBase);
        with_color = set_color(role: ThemeColor, color: Color);
        with_named_color = set_named_color(name: impl AsRef<str>, color: Color);
        with_radius = set_radius(radius: f32);
        with_kind_style = set_kind_style(kind: impl AsRef<str>, style: Style);
        with_named_style = set_named_style(name: impl AsRef<str>, style: Style);
        with_part_style = set_part_style(part: Part, style: PartStyle);
    }

    pub(crate) fn styles_kinds(&self) -> bool {
        !self.kinds.is_empty()
    }

    pub(crate) fn has_styles(&self) -> bool {
        self.styles_kinds() || !self.named.is_empty() || !self.parts.is_empty()
    }

    /// The brush with this theme's colours in place of their roles and names.
    pub(crate) fn resolve(&self, brush: Brush) -> Brush {
        self.palette.resolve(brush)
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::light()
    }
}
