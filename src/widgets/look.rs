//! What the controls have in common: how they show hover and press, and how a mark sits beside its caption.

use std::sync::LazyLock;

use crate::{
    Align, Brush, Color, KeyEvent, LineCap, LineJoin, Look, Measurement, Measurer, Modifiers, NodeView, Painter, Part,
    Path, Point, Radius, Rect, ShownPart, Size, Skin, States, Stroke, Text, Theme, ThemeColor, Width,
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
                with_visible_ratio = set_visible_ratio(ratio: f32);
                with_highlight = set_highlight(highlight: impl Into<Option<crate::Highlight>>);
                with_letters = set_letters(letters: impl Into<Option<crate::Letters>>);
                with_text_path = set_text_path(path: impl Into<Option<crate::TextPath>>);
                with_writing_mode = set_writing_mode(mode: crate::WritingMode);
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

pub(super) const HALO: Part = Part::new("halo", "The glow that shows a hover or a press.");

/// A line with round ends and corners, so many ems thick.
pub(super) fn pen(view: &NodeView<'_>, ems: f32) -> Stroke {
    Stroke::new(ems * view.font_size()).with_cap(LineCap::Round).with_join(LineJoin::Round)
}

/// Draws a part that holds a sign, such as a tick or an arrow, unless its picture stands in for that. `sign` is given the
/// middle of the room that there is, as a move from that of `usual`, and the room.
pub(super) fn draw_sign(
    painter: &mut Painter<'_>,
    (part, shown): (Part, &ShownPart),
    usual: Rect,
    sign: impl FnOnce(&mut Painter<'_>, Point, Rect),
) {
    painter.draw_part_with(shown, painter.part_rect(part, usual), |painter, room| {
        if shown.background_image().is_none() {
            sign(painter, room.center() - usual.center(), room);
        }
    });
}

/// Draws an arrowhead in a square, towards a point that is 1 from the origin along an axis.
pub(super) fn chevron(painter: &mut Painter<'_>, part: (Part, &ShownPart), usual: Rect, towards: Point) {
    draw_sign(painter, part, usual, |painter, _, room| {
        let at =
            |across: f32, along: f32| (towards.x * along + towards.y * across, towards.y * along + towards.x * across);
        let [from, tip, to] = [at(-0.5, -0.25), at(0.0, 0.25), at(0.5, -0.25)];
        let path = Path::builder().move_to(from.0, from.1).line_to(tip.0, tip.1).line_to(to.0, to.1).build();
        let stroke = pen(painter, 0.11 * (room.width / usual.width.max(1e-6)));
        painter.stroke_path(&path.scaled(room.width, room.center()), stroke, painter.color());
    });
}

/// Draws a tick in a square that is usually so many ems wide.
pub(super) fn tick(
    painter: &mut Painter<'_>,
    part: Part,
    usual: Rect,
    ems: f32,
    color: impl Into<Brush>,
    is_shown: bool,
) {
    let shown = painter.part(part, Look::new().with_color(color).with_opacity(if is_shown { 1.0 } else { 0.0 }));
    if shown.opacity() == Some(0.0) {
        return;
    }
    draw_sign(painter, (part, &shown), usual, |painter, _, room| {
        static TICK: LazyLock<Path> =
            LazyLock::new(|| Path::builder().move_to(0.26, 0.52).line_to(0.43, 0.69).line_to(0.75, 0.33).build());
        let side = room.width.min(room.height);
        let corner = room.origin() + Point::new((room.width - side) / 2.0, (room.height - side) / 2.0);
        let (stroke, color) = (pen(painter, 0.14 * (side / (ems * painter.font_size()).max(1e-6))), painter.color());
        painter.stroke_path(&TICK.scaled(side, corner), stroke, color);
    });
}

/// Tints a control's box for a hover or a press, by so much of the usual strength.
pub(super) fn emphasize(painter: &mut Painter<'_>, share: f32) {
    painter.overlay_box(ink(painter).faded(share * painter.emphasis()));
}

/// The states of one of the things that a control holds, such as an option. Only the chosen one has the control's focus.
pub(super) fn states_of_one(view: &NodeView<'_>, chosen: States, is_hovered: bool, is_pressed: bool) -> States {
    let has_focus = view.is_focused() && chosen != States::NONE;
    let own = (view.states() | chosen).with(States::FOCUSED, has_focus);
    own.with(States::HOVERED, is_hovered).with(States::PRESSED, is_pressed && view.is_pressed())
}

/// The colour of a part's text, or `otherwise` if that is a gradient.
pub(super) fn plain(brush: Option<&Brush>, otherwise: Color) -> Color {
    if let Some(&Brush::Solid(color)) = brush { color } else { otherwise }
}

/// Black or white, to suit a background that is one opaque colour.
pub(super) fn ink_on(background: Option<&Brush>) -> Option<Color> {
    Some(plain(background, Color::TRANSPARENT)).filter(|color| color.to_rgba()[3] == 255).map(Color::contrast)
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

/// Draws a glow around a mark or a thumb, which is the one with this index and has these corners. It is no stronger than the
/// emphasis of the node or `most`, which is the least of its parts', so a look that shows the state on any of them replaces it.
pub(super) fn halo(
    painter: &mut Painter<'_>,
    (index, states): (usize, States),
    around: Rect,
    radius: Radius,
    most: f32,
) {
    let (reach, accent) = (0.3 * painter.font_size(), plain_accent(painter));
    let Radius { top_left, top_right, bottom_right, bottom_left } = radius;
    let radius = [top_left, top_right, bottom_right, bottom_left].map(|radius| radius + reach);
    let glow = accent.faded(1.6 * painter.emphasis().min(most));
    let halo = painter.nth_part(HALO, index, states, Look::new().with_background(glow).with_radius(radius));
    painter.draw_part(&halo, painter.part_rect(HALO, around.inset(-reach)));
}

/// `rect` as it lies in `within`, flipped from left to right if the node is right to left.
pub(super) fn mirrored(view: &NodeView<'_>, rect: Rect, within: Rect) -> Rect {
    if view.is_right_to_left() { Rect { x: within.x + within.right() - rect.right(), ..rect } } else { rect }
}

pub(super) fn centered(center: Point, size: Size) -> Rect {
    Rect::new(center.x - size.width / 2.0, center.y - size.height / 2.0, size.width, size.height)
}

/// A part that is usually of this size in ems, with a caption after it.
#[derive(Clone, Copy)]
pub(super) struct Marked(pub Part, pub Size);

impl Marked {
    /// The padding makes it easier to touch.
    pub fn skin(em: f32) -> Skin {
        Skin::new().with_radius(0.375 * em).with_padding([0.25 * em, 0.0])
    }

    /// The node's own colour is that of the caption, or of the mark if there is none.
    pub fn skin_with(caption: &Text, em: f32) -> Skin {
        if caption.text().is_empty() { Self::skin(em).with_accent(ThemeColor::Accent) } else { Self::skin(em) }
    }

    /// The size of the mark, and the room for that and the gap after it.
    fn room(self, measurer: &Measurer<'_>, caption: &Text) -> (Size, f32) {
        let (em, gap) = (measurer.font_size(), if caption.text().is_empty() { 0.0 } else { 0.55 });
        let size = measurer.part_size(self.0, Size::new(em * self.1.width, em * self.1.height));
        (size, em * (self.1.width + gap) + (size.width - em * self.1.width))
    }

    pub fn measure(self, measurer: &mut Measurer<'_>, caption: &Text, width: Width) -> Measurement {
        let (mark, lead) = self.room(measurer, caption);
        let width = if let Width::AtMost(width) = width { Width::AtMost(width - lead) } else { width };
        let text = measurer.text_in(caption, width);
        let height = text.size().height.max(mark.height);
        let top = (measurer.decided_height().unwrap_or(height) - text.size().height) / 2.0;
        Measurement::new(lead + text.size().width, height).with_baseline(top + text.baseline().unwrap_or(0.0))
    }

    /// Draws the caption in `rect`, and returns where the mark goes: beside its first line.
    pub fn paint(self, painter: &mut Painter<'_>, caption: &Text, rect: Rect) -> Rect {
        let (mark, lead) = self.room(&painter.measurer(Width::Natural), caption);
        let room = (rect.width - lead).max(0.0);
        let text = painter.measurer(Width::AtMost(room)).text(caption).size();
        let top = rect.y + (rect.height - text.height) / 2.0;
        // A caption that runs against the layout still stays beside its mark.
        let width = if caption.align() == Align::Start { text.width.min(room) } else { room };
        let beside = mirrored(painter, Rect::new(rect.x + lead, top, width, text.height), rect);
        painter.text(caption, beside);
        let line = painter.text_layout(caption, beside).caret_rect(Default::default());
        mirrored(painter, Rect::at(Point::new(rect.x, line.center().y - mark.height / 2.0), mark), rect)
    }
}
