//! A widget together with the keys that every node has.

pub(super) mod inherited;
pub(super) mod skin;
pub(super) mod spacing;
pub(super) mod styling;

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use crate::brush::Brush;
use crate::builders::builders;
use crate::geometry::{Length, Radius};
use crate::input::{Cursor, Shortcut};
use crate::limits;
use crate::rare::{Rare, blank};
use crate::render::NodeKey;
use crate::style::{Border, Shadow};
use crate::text::TextStyle;
use crate::ui::{Handle, Ui, Widget};
use crate::unique::unique_id;

/// A widget with its position, size, background and the other keys that all nodes share. It derefs to the widget.
///
/// For each key `x`, `with_x` builds, `x` reads and `set_x` changes. Numbers are clamped to their range, and NaN
/// becomes a neutral value.
///
/// ```
/// use rimlight::{Color, Label, Length, Ui};
///
/// let mut ui = Ui::new();
/// let title = Label::new("Hello").with_position(Length::Percent(50.0), 20.0).with_anchor(0.5, 0.0);
/// let title = ui.add(ui.root(), title.with_outline(2.0, Color::RED));
/// ui[title].set_opacity(0.5);
/// ui[title].set_text("Goodbye");
/// assert_eq!(ui.rect(title).center().x.round(), 400.0);
/// ```
#[derive(Clone)]
#[must_use = "a node does nothing until it is added to a `Ui`"]
pub struct Node<W: ?Sized = dyn Widget> {
    id: Option<Box<str>>,
    position: Option<[Length; 2]>,
    anchor: [f32; 2],
    z: i32,
    visibility: Visibility,
    opacity: f32,
    background: Option<Brush>,
    clip: bool,
    pub(super) spacing: self::spacing::Spacing,
    enabled: bool,
    inert: bool,
    focusable: Option<bool>,
    cursor: Option<Cursor>,
    row_index: usize,
    pub(super) extras: Rare<Extras>,
    pub(crate) text_style: Rare<TextStyle>,
    pub(super) styling: Option<Box<styling::Styling>>,
    /// New whenever the widget may have changed, so that a node that only moves is not measured or painted again.
    pub(super) revision: u64,
    widget: W,
}

/// The keys that a plain node leaves alone.
#[derive(Clone, PartialEq)]
pub(super) struct Extras {
    rotation: f32,
    scale: [f32; 2],
    offset: [Length; 2],
    pub box_shadows: Arc<[Shadow]>,
    /// One of no width stands for none, in place of the widget's own.
    pub border: Option<Border>,
    radius: Option<Radius>,
    shortcut: Option<Box<Shortcut>>,
    accessible_name: Option<Box<str>>,
}

impl Default for Extras {
    fn default() -> Self {
        Self {
            rotation: 0.0,
            scale: [1.0; 2],
            offset: [Length::Units(0.0); 2],
            box_shadows: Arc::default(),
            border: None,
            radius: None,
            shortcut: None,
            accessible_name: None,
        }
    }
}

blank!(Extras);

#[derive(Clone, Copy, PartialEq)]
enum Visibility {
    Shown,
    /// Shown, and its widget has taken note of that.
    Noted,
    Hidden,
    Withdrawn,
}

impl<W: Widget> Node<W> {
    /// A node for `widget`, with every key at its default.
    pub fn new(widget: W) -> Self {
        let mut extras = Rare::<Extras>::default();
        if let Some(shadow) = widget.default_box_shadow() {
            extras.edit().box_shadows = [shadow].into();
        }
        Self {
            id: None,
            position: None,
            anchor: [0.0; 2],
            z: 0,
            visibility: Visibility::Shown,
            opacity: 1.0,
            background: None,
            clip: false,
            spacing: Default::default(),
            enabled: true,
            inert: false,
            focusable: None,
            cursor: None,
            row_index: 0,
            extras,
            text_style: Rare::default(),
            styling: None,
            revision: unique_id(),
            widget,
        }
    }

    builders! { Self:
        with_id = set_id(id: impl AsRef<str>);
        with_anchor = set_anchor(x: f32, y: f32);
        with_offset = set_offset(x: impl Into<Length>, y: impl Into<Length>);
        with_enabled = set_enabled(enabled: bool);
        with_inert = set_inert(inert: bool);
        with_focusable = set_focusable(focusable: bool);
        with_cursor = set_cursor(cursor: Cursor);
        with_shortcut = set_shortcut(shortcut: Shortcut);
        with_accessible_name = set_accessible_name(name: impl AsRef<str>);
        with_row_index = set_row_index(index: usize);
        with_z = set_z(z: i32);
        with_visible = set_visible(visible: bool);
        with_opacity = set_opacity(opacity: f32);
        with_rotation = set_rotation(degrees: f32);
        with_scale = set_scale(x: f32, y: f32);
        with_background = set_background(brush: impl Into<Option<Brush>>);
        with_box_shadow = set_box_shadow(shadow: Shadow);
        with_box_shadows = set_box_shadows(shadows: impl IntoIterator<Item = Shadow>);
        with_border = set_border(width: f32, color: impl Into<Brush>);
        with_radius = set_radius(radius: impl Into<Radius>);
        with_clip = set_clip(clip: bool);
    }
}

impl<W: ?Sized> Node<W> {
    /// The name by which steps and [`Ui::find`](crate::Ui::find) know it.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Sets its name, which should be unique. If it is not, a warning is logged and the name finds this node.
    pub fn set_id(&mut self, id: impl AsRef<str>) {
        self.id = Some(id.as_ref().into());
    }

    /// Takes its name away.
    pub fn clear_id(&mut self) {
        self.id = None;
    }

    /// The point of its box that sits at its position, and about which it turns and scales.
    pub fn anchor(&self) -> [f32; 2] {
        self.anchor
    }

    /// Sets the anchor, as fractions of its box: `0, 0` is the top left, and the default.
    pub fn set_anchor(&mut self, x: f32, y: f32) {
        self.anchor = [x, y].map(|fraction| limits::SCALE.clamp(fraction));
    }

    /// Its order among its siblings.
    pub fn z(&self) -> i32 {
        self.z
    }

    /// Sets its order among its siblings. Higher is drawn later, ties go by order in the tree, and below 0 is behind
    /// the parent.
    pub fn set_z(&mut self, z: i32) {
        self.z = z;
    }

    /// Whether it is shown.
    pub fn visible(&self) -> bool {
        matches!(self.visibility, Visibility::Shown | Visibility::Noted)
    }

    /// Shows or hides it with its children. A hidden node takes no space.
    pub fn set_visible(&mut self, visible: bool) {
        self.visibility = if visible { Visibility::Shown } else { Visibility::Hidden };
    }

    /// Whether it is visible, and has been told to be since its widget last [took note](Self::note_shown). A toast then starts
    /// its time anew.
    pub fn is_newly_shown(&self) -> bool {
        self.visibility == Visibility::Shown
    }

    /// Has it no longer count as [newly shown](Self::is_newly_shown).
    pub fn note_shown(&mut self) {
        if self.visible() {
            self.visibility = Visibility::Noted;
        }
    }

    /// Hides it on behalf of a widget that comes and goes by itself, as a docked keyboard does.
    pub fn withdraw(&mut self) {
        self.visibility = Visibility::Withdrawn;
    }

    /// Whether it has been [withdrawn](Self::withdraw), and nobody has set `visible` since. A widget that ceases to come and
    /// go shows itself again only then.
    pub fn is_withdrawn(&self) -> bool {
        self.visibility == Visibility::Withdrawn
    }

    /// Its opacity, from 0 to 1.
    pub fn opacity(&self) -> f32 {
        self.opacity
    }

    /// Fades it and its children as one picture.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.opacity = limits::OPACITY.clamp(opacity);
    }

    /// Its turn in degrees clockwise.
    pub fn rotation(&self) -> f32 {
        self.extras.rotation
    }

    /// Turns it and its children about its anchor, in degrees clockwise. Layout is not affected.
    pub fn set_rotation(&mut self, degrees: f32) {
        self.extras.change(|own| own.rotation = limits::COORDINATE.clamp(degrees));
    }

    /// Its scale along x and y.
    pub fn scale(&self) -> [f32; 2] {
        self.extras.scale
    }

    /// Scales it and its children about its anchor; a negative scale mirrors. Layout is not affected.
    pub fn set_scale(&mut self, x: f32, y: f32) {
        self.extras.change(|own| own.scale = [x, y].map(|scale| limits::SCALE.clamp(scale)));
    }

    /// The colour or the gradient of its box.
    pub fn background(&self) -> Option<&Brush> {
        self.background.as_ref()
    }

    /// Sets the colour or the gradient of its box. Without one, the root and the controls have the theme's.
    pub fn set_background(&mut self, brush: impl Into<Option<Brush>>) {
        self.background = brush.into();
    }

    /// The shadows of its box, topmost first.
    pub fn box_shadows(&self) -> &[Shadow] {
        &self.extras.box_shadows
    }

    /// Replaces the shadows of its box by one. As in CSS, it does not show through the box.
    pub fn set_box_shadow(&mut self, shadow: Shadow) {
        self.set_box_shadows([shadow]);
    }

    /// Replaces the shadows of its box. The first is topmost.
    pub fn set_box_shadows(&mut self, shadows: impl IntoIterator<Item = Shadow>) {
        let shadows = limits::cut_list(shadows, limits::SHADOWS, "shadows");
        self.extras.change(|own| own.box_shadows = if shadows.is_empty() { Arc::default() } else { shadows.into() });
    }

    /// The band along the inside of its edge.
    pub fn border(&self) -> Option<&Border> {
        self.extras.border.as_ref().filter(|border| border.width() > 0.0)
    }

    /// The same, or one of no width that stands in place of its widget's.
    pub(crate) fn own_border(&self) -> Option<&Border> {
        self.extras.border.as_ref()
    }

    /// Draws a band along the inside of its edge. A width of 0 removes it.
    pub fn set_border(&mut self, width: f32, color: impl Into<Brush>) {
        self.extras.change(|own| own.border = Some(Border::new(width, color)));
    }

    /// Goes back to the border that its widget has by default.
    pub fn clear_border(&mut self) {
        self.extras.change(|own| own.border = None);
    }

    /// The radii of its corners, unless they are its widget's default.
    pub fn radius(&self) -> Option<Radius> {
        self.extras.radius
    }

    /// Rounds the corners of its background, border and clip.
    pub fn set_radius(&mut self, radius: impl Into<Radius>) {
        self.extras.change(|own| own.radius = Some(radius.into().corners().into()));
    }

    /// Goes back to the corners that its widget has by default.
    pub fn clear_radius(&mut self) {
        self.extras.change(|own| own.radius = None);
    }

    /// Whether its content and children are cut to its box.
    pub fn clip(&self) -> bool {
        self.clip
    }

    /// Cuts its content and children to the inside of its border, rounded corners included.
    pub fn set_clip(&mut self, clip: bool) {
        self.clip = clip;
    }

    /// How far it is moved from where layout puts it.
    pub fn offset(&self) -> [Length; 2] {
        self.extras.offset
    }

    /// Moves it and its children from where layout puts it, by whole pixels. Percentages are of its own size.
    pub fn set_offset(&mut self, x: impl Into<Length>, y: impl Into<Length>) {
        self.extras.change(|own| own.offset = [x.into(), y.into()].map(Length::clamped));
    }

    /// Whether it takes input, if its ancestors do.
    pub fn enabled(&self) -> bool {
        self.enabled
    }

    /// Enables or disables it with its children. What is disabled is faded, and ignores the pointers that it stops.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
    }

    /// Whether input passes it by.
    pub fn inert(&self) -> bool {
        self.inert
    }

    /// Has pointers, the focus and shortcuts pass it and its children by, though they look as before.
    pub fn set_inert(&mut self, inert: bool) {
        self.inert = inert;
    }

    /// Whether it takes the focus, unless its widget decides.
    pub fn focusable(&self) -> Option<bool> {
        self.focusable
    }

    /// Sets whether it takes the focus, or with `None` lets its widget decide.
    pub fn set_focusable(&mut self, focusable: impl Into<Option<bool>>) {
        self.focusable = focusable.into();
    }

    /// Its own mouse cursor.
    pub fn cursor(&self) -> Option<Cursor> {
        self.cursor
    }

    /// Sets the mouse cursor over it and its children, where they take pointers. The root's holds for the whole screen.
    pub fn set_cursor(&mut self, cursor: impl Into<Option<Cursor>>) {
        self.cursor = cursor.into();
    }

    /// The key that clicks it.
    pub fn shortcut(&self) -> Option<&Shortcut> {
        self.extras.shortcut.as_deref()
    }

    /// Sets a key that clicks it from anywhere, while it is shown and enabled.
    pub fn set_shortcut(&mut self, shortcut: impl Into<Option<Shortcut>>) {
        self.extras.change(|own| own.shortcut = shortcut.into().map(Box::new));
    }

    /// What a screen reader calls it, unless its widget decides.
    pub fn accessible_name(&self) -> Option<&str> {
        self.extras.accessible_name.as_deref()
    }

    /// Sets what a screen reader calls it, as for a picture or a field.
    pub fn set_accessible_name(&mut self, name: impl AsRef<str>) {
        self.extras.change(|own| own.accessible_name = Some(name.as_ref().into()));
    }

    /// Lets its widget decide what a screen reader calls it.
    pub fn clear_accessible_name(&mut self) {
        self.extras.change(|own| own.accessible_name = None);
    }

    /// Its row in a parent that is [`Arrangement::Rows`](crate::Arrangement::Rows).
    pub fn row_index(&self) -> usize {
        self.row_index
    }

    /// Sets its row in a parent that is [`Arrangement::Rows`](crate::Arrangement::Rows).
    pub fn set_row_index(&mut self, index: usize) {
        self.row_index = index;
    }
}

impl<W: Widget> From<W> for Node<W> {
    fn from(widget: W) -> Self {
        Self::new(widget)
    }
}

impl<W: ?Sized> Deref for Node<W> {
    type Target = W;

    fn deref(&self) -> &W {
        &self.widget
    }
}

impl<W: ?Sized> DerefMut for Node<W> {
    fn deref_mut(&mut self) -> &mut W {
        self.revision = unique_id();
        &mut self.widget
    }
}

impl<W: Widget + ?Sized> fmt::Debug for Node<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("kind", &self.widget.kind()).field("id", &self.id).finish_non_exhaustive()
    }
}

/// A node of any widget, which can be seen as a `Node<dyn Widget>` and, through `Any`, as its own type.
pub(crate) trait AnyNode: std::any::Any {
    fn node(&self) -> &Node;
    fn node_mut(&mut self) -> &mut Node;
    /// Its widget's [`Widget::update`].
    fn updater(&self) -> fn(&mut Ui, NodeKey);
}

impl<W: Widget> AnyNode for Node<W> {
    fn node(&self) -> &Node {
        self
    }

    fn node_mut(&mut self) -> &mut Node {
        self
    }

    fn updater(&self) -> fn(&mut Ui, NodeKey) {
        |ui, key| W::update(ui, Handle(key, std::marker::PhantomData))
    }
}
