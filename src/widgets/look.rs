//! What the controls have in common: how they show hover and press, and how a mark sits beside its caption.

use crate::{
    Align, Brush, Color, KeyEvent, LineCap, LineJoin, Measurement, Measurer, Modifiers, NodeView, Painter, Path, Point,
    Rect, Size, Skin, Stroke, Text, Theme, ThemeColor, Width,
};

/// Implements the two methods by which a widget gives its caption, which is this field.
macro_rules! captioned {
    ($field:tt) => {
        fn caption(&self) -> Option<&Text> {
            Some(&self.$field)
        }

        fn caption_mut(&mut self) -> Option<&mut Text> {
            Some(&mut self.$field)
        }
    };
}

/// Has a widget deref to its caption, which is this field, and gives its node the builders of that.
macro_rules! derefs_to_caption {
    ($name:ident.$field:tt) => {
        super::look::derefs_to!($name.$field: Text);

        impl Node<$name> {
            crate::builders::builders! { Text:
                with_text = set_text(text: impl AsRef<str>);
                with_spans = set_spans(spans: impl IntoIterator<Item = crate::Span>);
                with_overflow = set_overflow(overflow: crate::Overflow);
                with_max_lines = set_max_lines(lines: u32);
                with_min_font_size = set_min_font_size(size: f32);
                with_marquee_speed = set_marquee_speed(speed: f32);
                with_align = set_align(align: crate::Align);
                with_vertical_align = set_vertical_align(align: crate::VerticalAlign);
                with_outline = set_outline(width: f32, color: impl Into<crate::Brush>);
                with_outlines = set_outlines(outlines: impl IntoIterator<Item = crate::Outline>);
                with_shadow = set_shadow(shadow: crate::Shadow);
                with_shadows = set_shadows(shadows: impl IntoIterator<Item = crate::Shadow>);
            }
        }
    };
}

/// Has a widget deref to one of its fields.
macro_rules! derefs_to {
    ($name:ident.$field:tt: $target:ty) => {
        impl std::ops::Deref for $name {
            type Target = $target;

            fn deref(&self) -> &$target {
                &self.$field
            }
        }

        impl std::ops::DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $target {
                &mut self.$field
            }
        }
    };
}

pub(super) use {captioned, derefs_to, derefs_to_caption};

/// Whether a key went down with no modifier, so that it is no shortcut's.
pub(super) fn is_plain(key: &KeyEvent) -> bool {
    key.is_down() && key.modifiers() == Modifiers::NONE
}

/// The box of a control that has a border.
pub(super) fn outlined_skin(theme: &Theme, em: f32) -> Skin {
    let edge = theme.color(ThemeColor::Border).mix(theme.color(ThemeColor::Muted), 0.4);
    let skin = Skin::new().with_radius(theme.radius() * em / 16.0).with_border(em / 16.0, edge);
    skin.with_background(ThemeColor::Background).with_color(ThemeColor::Text)
}

/// Draws a tick in a square.
pub(super) fn tick(painter: &mut Painter<'_>, mark: Rect, color: impl Into<Brush>) {
    let tick = Path::builder().move_to(0.26, 0.52).line_to(0.43, 0.69).line_to(0.75, 0.33).build();
    let stroke = Stroke::new(0.14 * painter.font_size()).with_cap(LineCap::Round).with_join(LineJoin::Round);
    painter.stroke_path(&tick.scaled(mark.width, mark.origin()), stroke, color);
}

/// How strongly a control is tinted for what the user is doing to it.
pub(super) fn emphasis(hovered: bool, pressed: bool) -> f32 {
    match (hovered, pressed) {
        (_, true) => 0.24,
        (true, false) => 0.11,
        (false, false) => 0.0,
    }
}

/// The text colour, or the theme's if that is a gradient.
pub(super) fn ink(view: &NodeView<'_>) -> Color {
    if let Brush::Solid(color) = view.color() { color } else { view.theme().color(ThemeColor::Text) }
}

/// The colour of a control's marks, or the theme's if that is a gradient.
fn plain_accent(view: &NodeView<'_>) -> Color {
    if let Brush::Solid(color) = view.accent() { color } else { view.theme().color(ThemeColor::Accent) }
}

/// The colour that shows on a control's marks.
pub(super) fn on_accent(view: &NodeView<'_>) -> Color {
    let (accent, theme) = (plain_accent(view), view.theme());
    if accent == theme.color(ThemeColor::Accent) { theme.color(ThemeColor::OnAccent) } else { accent.contrast() }
}

/// Draws a glow around a mark or a thumb.
pub(super) fn halo(painter: &mut Painter<'_>, around: Rect, radius: f32, emphasis: f32) {
    let (reach, accent) = (0.3 * painter.font_size(), plain_accent(painter));
    painter.fill_box(around.inset(-reach), radius + reach, accent.faded(1.6 * emphasis));
}

/// `rect` as it lies in `within`, flipped from left to right if the node is right to left.
pub(super) fn mirrored(view: &NodeView<'_>, rect: Rect, within: Rect) -> Rect {
    if view.is_right_to_left() { Rect { x: within.x + within.right() - rect.right(), ..rect } } else { rect }
}

pub(super) fn square(center: Point, side: f32) -> Rect {
    Rect::new(center.x - side / 2.0, center.y - side / 2.0, side, side)
}

/// A mark of this size in ems, with a caption after it.
#[derive(Clone, Copy)]
pub(super) struct Marked(pub Size);

impl Marked {
    /// The padding makes it easier to touch.
    pub fn skin(em: f32) -> Skin {
        Skin::new().with_radius(0.375 * em).with_padding([0.25 * em, 0.0])
    }

    /// The node's own colour is that of the caption, or of the mark if there is none.
    pub fn skin_with(caption: &Text, em: f32) -> Skin {
        if caption.text().is_empty() { Self::skin(em).with_accent(ThemeColor::Accent) } else { Self::skin(em) }
    }

    /// The room for the mark and the gap after it.
    fn lead(self, em: f32, caption: &Text) -> f32 {
        em * (self.0.width + if caption.text().is_empty() { 0.0 } else { 0.55 })
    }

    pub fn measure(self, measurer: &mut Measurer<'_>, caption: &Text, width: Width) -> Measurement {
        let em = measurer.font_size();
        let lead = self.lead(em, caption);
        let width = if let Width::AtMost(width) = width { Width::AtMost(width - lead) } else { width };
        let text = measurer.text_in(caption, width);
        let height = text.size().height.max(em * self.0.height);
        let top = (measurer.decided_height().unwrap_or(height) - text.size().height) / 2.0;
        Measurement::new(lead + text.size().width, height).with_baseline(top + text.baseline().unwrap_or(0.0))
    }

    /// Draws the caption in `rect`, and returns where the mark goes: beside its first line.
    pub fn paint(self, painter: &mut Painter<'_>, caption: &Text, rect: Rect) -> Rect {
        let em = painter.font_size();
        let lead = self.lead(em, caption);
        let room = (rect.width - lead).max(0.0);
        let text = painter.measurer(Width::AtMost(room)).text(caption).size();
        let top = rect.y + (rect.height - text.height) / 2.0;
        // A caption that runs against the layout still stays beside its mark.
        let width = if caption.align() == Align::Start { text.width.min(room) } else { room };
        let beside = mirrored(painter, Rect::new(rect.x + lead, top, width, text.height), rect);
        painter.text(caption, beside);
        let line = painter.text_layout(caption, beside).caret_rect(Default::default());
        let (width, height) = (em * self.0.width, em * self.0.height);
        mirrored(painter, Rect::new(rect.x, line.center().y - height / 2.0, width, height), rect)
    }
}
