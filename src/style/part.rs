//! The named pieces that a widget paints, and the styles for them.

use std::sync::Arc;

use super::look::look_builders;
use super::{Cascade, Look, StateLooks, States};
use crate::geometry::{Insets, Size};
use crate::limits;
use crate::text::{FontList, FontStyle, TextStyle};

/// Names something that a widget paints, such as a slider's thumb, so that a [`PartStyle`] can restyle it.
///
/// A widget keeps each as a constant, paints it through [`Painter::part`](crate::Painter::part), and tells scenes of it with
/// [`Kind::with_part`](crate::Kind::with_part).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    name: &'static str,
    about: &'static str,
    base: Option<&'static str>,
    font_weight: Option<u16>,
    font_percent: Option<u16>,
    is_dithered: bool,
}

impl Part {
    /// The ring that shows the keyboard's focus, which every node has.
    pub const FOCUS_RING: Self = Self::new(
        "focus-ring",
        "The ring that shows the keyboard's focus. It is a `border`, in its `color` unless it gives one; `padding` is how far its outer edge lies from the node.",
    );
    /// What a modal overlay lays over the rest of the screen.
    pub const BACKDROP: Self = Self::new("backdrop", "What lies over the rest of the screen while it is open.");

    /// A part called `name`. `about` is one sentence, which an editor and the manual show.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about, base: None, font_weight: None, font_percent: None, is_dithered: false }
    }

    /// The same part as a special case of `base`, whose style it adds to in each layer. Its plain keys beat the plain keys of
    /// `base`, and not its states.
    #[must_use]
    pub const fn based_on(self, base: Self) -> Self {
        Self { base: Some(base.name), ..self }
    }

    /// The same part with text of this weight, unless a style gives another.
    #[must_use]
    pub const fn with_font_weight(self, weight: u16) -> Self {
        Self { font_weight: Some(weight), ..self }
    }

    /// The same part with text whose size is this percentage of the node's, unless a style gives another.
    #[must_use]
    pub const fn with_font_percent(self, percent: u16) -> Self {
        Self { font_percent: Some(percent), ..self }
    }

    /// The same part, whose background keeps its tone on a panel with few inks however thin it is, rather than becoming a solid
    /// line. That suits a track, which would otherwise look just like its fill.
    #[must_use]
    pub const fn dithered(self) -> Self {
        Self { is_dithered: true, ..self }
    }

    pub(crate) const fn is_dithered(self) -> bool {
        self.is_dithered
    }

    /// What scenes call it.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// One line on what it is.
    pub const fn about(self) -> &'static str {
        self.about
    }

    /// The style of its text where no style says otherwise, inside something that has `around`.
    pub(crate) fn usual_text(self, around: &TextStyle) -> TextStyle {
        let mut text = around.clone();
        text.set_font_weight(self.font_weight.or(around.font_weight()));
        if let Some(percent) = self.font_percent {
            text.set_font_size(around.used_size() * f32::from(percent) / 100.0);
        }
        text
    }
}

/// What a [`Part`] looks like: the keys of a box, a size, a font, and a [`Look`] for each state. What it leaves unset stays as
/// the widget has it.
///
/// ```
/// use rimlight::{Color, PartStyle, Slider};
///
/// let knob = PartStyle::new().with_size(20.0, 36.0).with_radius(2.0).with_background(Color::RED);
/// let volume = Slider::new(0.0, 1.0).with_part_style(Slider::THUMB, knob);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct PartStyle {
    pub(crate) look: Look,
    pub(crate) size: [Option<f32>; 2],
    pub(crate) padding: Option<Insets>,
    pub(crate) text: TextStyle,
    pub(crate) states: StateLooks,
}

impl PartStyle {
    /// A style that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    look_builders!(look);

    /// The same with a width and a height in design units. `None` leaves a side to the widget.
    pub fn with_size(self, width: impl Into<Option<f32>>, height: impl Into<Option<f32>>) -> Self {
        Self { size: [width.into(), height.into()].map(|side| side.map(|side| limits::DISTANCE.clamp(side))), ..self }
    }

    /// The same with room between its edge and what it holds.
    pub fn with_padding(self, padding: impl Into<Insets>) -> Self {
        Self { padding: Some(padding.into().clamped()), ..self }
    }

    /// The same with these fonts for its text.
    pub fn with_font(self, font: impl Into<FontList>) -> Self {
        Self { text: self.text.with_font(font), ..self }
    }

    /// The same with text of this size.
    pub fn with_font_size(self, size: f32) -> Self {
        Self { text: self.text.with_font_size(size), ..self }
    }

    /// The same with text of this weight.
    pub fn with_font_weight(self, weight: u16) -> Self {
        Self { text: self.text.with_font_weight(weight), ..self }
    }

    /// The same with upright or leaning text.
    pub fn with_font_style(self, style: FontStyle) -> Self {
        Self { text: self.text.with_font_style(style), ..self }
    }

    /// The same with this many design units added between letters.
    pub fn with_letter_spacing(self, spacing: f32) -> Self {
        Self { text: self.text.with_letter_spacing(spacing), ..self }
    }

    /// The same with a look for when the part is in all of `states`.
    pub fn with_state_look(mut self, states: States, look: Look) -> Self {
        self.states.set(states, Some(look));
        self
    }

    /// Its look in every state.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// Its width and its height.
    pub fn size(&self) -> [Option<f32>; 2] {
        self.size
    }

    /// The room between its edge and what it holds.
    pub fn padding(&self) -> Option<Insets> {
        self.padding
    }

    /// Its font.
    pub fn text_style(&self) -> &TextStyle {
        &self.text
    }

    /// Its look for just these states.
    pub fn state_look(&self, states: States) -> Option<&Look> {
        self.states.get(states)
    }
}

/// A style for each of some parts, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Parts {
    styles: Arc<[(&'static str, PartStyle)]>,
    /// Whether, in a list of layers, it makes one with that before it, as a variant's does.
    pub joins_last: bool,
}

impl Parts {
    pub fn get(&self, name: &str) -> Option<&PartStyle> {
        self.iter().find(|(own, _)| *own == name).map(|(_, style)| style)
    }

    pub fn set(&mut self, name: &'static str, style: Option<PartStyle>) {
        let others = self.iter().filter(|(own, _)| *own != name).cloned();
        self.styles = others.chain(style.map(|style| (name, style))).collect();
    }

    pub fn iter(&self) -> std::slice::Iter<'_, (&'static str, PartStyle)> {
        self.styles.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.styles.is_empty()
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.styles, &other.styles)
    }

    pub fn joining_last(self, joins_last: bool) -> Self {
        Self { joins_last, ..self }
    }

    /// Its style for the part that this is based on, and then for this.
    pub fn of(&self, part: Part) -> impl DoubleEndedIterator<Item = &PartStyle> + Clone {
        [part.base.and_then(|base| self.get(base)), self.get(part.name)].into_iter().flatten()
    }
}

/// All that styles the parts of one node: the theme's styles for any kind, and then the node's own layers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartLayers<'a>(pub &'a Parts, pub &'a [Parts]);

impl<'a> PartLayers<'a> {
    /// The styles of a part, the weakest first.
    pub fn of(self, part: Part) -> impl DoubleEndedIterator<Item = &'a PartStyle> {
        let layers = std::iter::once(self.0).chain(self.1).filter(|layer| !layer.is_empty());
        layers.flat_map(move |layer| layer.of(part))
    }

    pub fn sides(self, part: Part) -> [Option<f32>; 2] {
        [0, 1].map(|axis| self.of(part).rev().find_map(|style| style.size[axis]))
    }

    pub fn size(self, part: Part, default: Size) -> Size {
        let [width, height] = self.sides(part);
        Size::new(width.unwrap_or(default.width), height.unwrap_or(default.height))
    }

    pub fn padding(self, part: Part) -> Option<Insets> {
        self.of(part).rev().find_map(|style| style.padding)
    }

    /// The style of the part's text, inside something that has `around`.
    pub fn text(self, part: Part, around: &TextStyle) -> TextStyle {
        self.of(part).fold(part.usual_text(around), |text, style| style.text.inherit(&text))
    }

    pub fn lay(self, part: Part, cascade: &mut Cascade) {
        if !self.0.is_empty() {
            cascade.lay_part(self.0.of(part));
        }
        Self::lay_all(self.1, part, cascade);
    }

    /// Lays what some of a node's layers give a part.
    pub fn lay_all(layers: &[Parts], part: Part, cascade: &mut Cascade) {
        for layer in layers.chunk_by(|_, next| next.joins_last) {
            cascade.lay_part(layer.iter().flat_map(|parts| parts.of(part)));
        }
    }
}
