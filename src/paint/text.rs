//! Text that a widget keeps, measures and draws.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::{Outline, Shadow, TextBlock, TextCommand};
use crate::builders::builders;
use crate::geometry::{Point, Rect, Size};
use crate::text::{Fonts, Lines, Shaped, TextStyle};

/// Where lines sit between the left and right of their box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// At the side where the paragraph starts: the left, or the right in right-to-left text.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the side where the paragraph ends.
    End,
    /// At the left.
    Left,
    /// At the right.
    Right,
}

impl Align {
    /// The share of the spare room that goes to the left of a line.
    pub(super) fn share(self, right_to_left: bool) -> f32 {
        match (self, right_to_left) {
            (Self::Left, _) | (Self::Start, false) | (Self::End, true) => 0.0,
            (Self::Center, _) => 0.5,
            (Self::Right, _) | (Self::Start, true) | (Self::End, false) => 1.0,
        }
    }
}

/// Where lines sit between the top and bottom of their box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum VerticalAlign {
    /// At the top.
    #[default]
    Top,
    /// In the middle.
    Center,
    /// At the bottom.
    Bottom,
}

impl VerticalAlign {
    /// The share of the spare room that goes above the text.
    fn share(self) -> f32 {
        match self {
            Self::Top => 0.0,
            Self::Center => 0.5,
            Self::Bottom => 1.0,
        }
    }
}

/// A string with its alignment and effects, for a [`Painter`](crate::Painter) to draw.
///
/// It keeps its glyphs, so a widget that holds one shapes only when the string or the font changes. It takes its style
/// from the node that draws it, except for what [`set_style`](Self::set_style) overrides.
#[derive(Clone, Default)]
pub struct Text {
    text: Rc<str>,
    style: TextStyle,
    align: Align,
    vertical_align: VerticalAlign,
    outlines: Rc<[Outline]>,
    shadows: Rc<[Shadow]>,
    layout: RefCell<Option<Layout>>,
}

/// The shaped text, and what it was shaped for.
#[derive(Clone)]
struct Layout {
    fonts: u64,
    style: TextStyle,
    shaped: Rc<Shaped>,
    unwrapped: Option<Rc<Lines>>,
    wrapped: Option<(f32, Rc<Lines>)>,
}

impl Layout {
    fn lines(&mut self, width: f32) -> Rc<Lines> {
        let wrap = |width| Rc::new(Lines::new(&self.shaped, width));
        if self.shaped.fits(width) {
            return self.unwrapped.get_or_insert_with(|| wrap(f32::INFINITY)).clone();
        }
        self.wrapped.take_if(|(wrapped_at, _)| *wrapped_at != width);
        self.wrapped.get_or_insert_with(|| (width, wrap(width))).1.clone()
    }
}

impl Text {
    /// Plain text, in which `\n` breaks a line.
    pub fn new(text: impl AsRef<str>) -> Self {
        Self { text: text.as_ref().into(), ..Self::default() }
    }

    /// The string.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the string. It is never read as markup, and `\n` breaks a line.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        if *self.text != *text.as_ref() {
            self.text = text.as_ref().into();
            *self.layout.get_mut() = None;
        }
    }

    /// What it overrides of the style of the node that draws it.
    pub fn style(&self) -> &TextStyle {
        &self.style
    }

    /// Overrides part of the style of the node that draws it.
    pub fn set_style(&mut self, style: TextStyle) {
        self.style = style;
    }

    /// Where lines sit between left and right.
    pub fn align(&self) -> Align {
        self.align
    }

    /// Sets where lines sit between left and right.
    pub fn set_align(&mut self, align: Align) {
        self.align = align;
    }

    /// Where lines sit between top and bottom.
    pub fn vertical_align(&self) -> VerticalAlign {
        self.vertical_align
    }

    /// Sets where lines sit between top and bottom.
    pub fn set_vertical_align(&mut self, align: VerticalAlign) {
        self.vertical_align = align;
    }

    /// The rings around the letters, innermost first.
    pub fn outlines(&self) -> &[Outline] {
        &self.outlines
    }

    /// Replaces the rings around the letters by one. It moves no glyph, and takes no room.
    pub fn set_outline(&mut self, width: f32, color: crate::Color) {
        self.set_outlines([Outline::new(width, color)]);
    }

    /// Replaces the rings around the letters. The first is innermost, and each starts where the one before ends.
    pub fn set_outlines(&mut self, outlines: impl IntoIterator<Item = Outline>) {
        self.outlines = outlines.into_iter().collect();
    }

    /// The shadows, topmost first.
    pub fn shadows(&self) -> &[Shadow] {
        &self.shadows
    }

    /// Replaces the shadows by one. It moves no glyph, and takes no room.
    pub fn set_shadow(&mut self, shadow: Shadow) {
        self.set_shadows([shadow]);
    }

    /// Replaces the shadows. As in CSS, the first is topmost.
    pub fn set_shadows(&mut self, shadows: impl IntoIterator<Item = Shadow>) {
        self.shadows = shadows.into_iter().collect();
    }

    builders! { Self:
        with_style = set_style(style: TextStyle);
        with_align = set_align(align: Align);
        with_vertical_align = set_vertical_align(align: VerticalAlign);
        with_outline = set_outline(width: f32, color: crate::Color);
        with_outlines = set_outlines(outlines: impl IntoIterator<Item = Outline>);
        with_shadow = set_shadow(shadow: Shadow);
        with_shadows = set_shadows(shadows: impl IntoIterator<Item = Shadow>);
    }

    fn with_layout<T>(&self, inherited: &TextStyle, fonts: &mut Fonts, read: impl FnOnce(&mut Layout) -> T) -> T {
        let style = self.style.inherit(inherited).without_color();
        let mut layout = self.layout.borrow_mut();
        layout.take_if(|layout| layout.fonts != fonts.epoch() || layout.style != style);
        read(layout.get_or_insert_with(|| {
            let shaped = Rc::new(Shaped::new(self.text.clone(), &style, fonts));
            Layout { fonts: fonts.epoch(), style, shaped, unwrapped: None, wrapped: None }
        }))
    }

    pub(super) fn command(&self, rect: Rect, inherited: &TextStyle, fonts: &mut Fonts) -> TextCommand {
        let lines = self.with_layout(inherited, fonts, |layout| layout.lines(rect.width));
        let top = (rect.height - lines.height) * self.vertical_align.share();
        TextCommand {
            block: TextBlock::new(lines, rect.width, self.align),
            origin: Point::new(rect.x, rect.y + top),
            color: self.style.color().unwrap_or(inherited.used_color()),
            outlines: self.outlines.clone(),
            shadows: self.shadows.clone(),
        }
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Text").field(&self.text).finish()
    }
}

/// The width for which content is measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    /// As wide as it likes: text does not wrap.
    Natural,
    /// As narrow as it can well be: for text, its longest word.
    Narrowest,
    /// At most this many design units.
    AtMost(f32),
}

/// How large a widget's content is, without padding.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measurement {
    size: Size,
    baseline: Option<f32>,
}

impl Measurement {
    /// Content of this size, with no baseline.
    pub fn new(width: f32, height: f32) -> Self {
        let distance = crate::limits::DISTANCE;
        Self { size: Size::new(distance.clamp(width), distance.clamp(height)), baseline: None }
    }

    /// The same content with its first baseline this far below its top, for rows that align baselines.
    #[must_use]
    pub fn with_baseline(self, baseline: f32) -> Self {
        Self { baseline: Some(crate::limits::COORDINATE.clamp(baseline)), ..self }
    }

    /// The width and the height.
    pub fn size(self) -> Size {
        self.size
    }

    /// How far below its top the first baseline lies.
    pub fn baseline(self) -> Option<f32> {
        self.baseline
    }
}

/// What a [`Widget`](crate::Widget) is given to measure its content with.
pub struct Measurer<'a> {
    pub(crate) fonts: &'a mut Fonts,
    pub(crate) style: &'a TextStyle,
    pub(crate) width: Width,
    pub(crate) height: Option<f32>,
}

impl Measurer<'_> {
    /// The width that is on offer, inside the padding.
    pub fn width(&self) -> Width {
        self.width
    }

    /// The height inside the padding, if that is already decided.
    pub fn height(&self) -> Option<f32> {
        self.height
    }

    /// The size of `text` at the width on offer. Outlines and shadows add nothing to it.
    pub fn text(&mut self, text: &Text) -> Measurement {
        text.with_layout(self.style, self.fonts, |layout| {
            let width = match self.width {
                Width::Natural => f32::INFINITY,
                Width::Narrowest => layout.shaped.widest_word(),
                Width::AtMost(width) => width.max(0.0),
            };
            let lines = layout.lines(width);
            let top = self.height.map_or(0.0, |height| (height - lines.height) * text.vertical_align.share());
            Measurement::new(lines.width, lines.height).with_baseline(top + lines.first_baseline())
        })
    }
}

impl fmt::Debug for Measurer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Measurer").field("width", &self.width).finish_non_exhaustive()
    }
}
