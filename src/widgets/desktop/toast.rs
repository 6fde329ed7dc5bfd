//! A passing message.

use std::time::Duration;

use super::floating::{floating_skin, later, lift};
use super::look::{captioned, centered, derefs_to_caption, draw_sign, ink, mirrored, pen};
use super::toast_life::Life;
use crate::builders::builders;
use crate::{
    Context, Data, Event, Extent, Form, Handle, Interaction, Key, Kind, Length, Look, Measurement, Measurer, Node,
    Overflow, Overlay, Painter, Part, Path, PathBuilder, Point, PositionFrom, Rect, Role, Semantics, Shadow, Signal,
    Size, Skin, Text, Theme, ThemeColor, Ui, VerticalAlign, Widget, Width,
};

/// In ems: the sides of the icon and of the cross, and the gap between its pieces.
const ICON: f32 = 1.25;
const CROSS: f32 = 1.5;
const GAP: f32 = 0.625;
/// In ems: the width of its content, which is the same for all so that they stack evenly, and the least that its text gets.
const WIDTH: f32 = 24.0;
const FOR_TEXT: f32 = 10.0;
/// In ems: the width below which a text has its children go under it, unless it is short, and the room that a letter is allowed.
const TOO_NARROW: f32 = 8.0;
const LETTER: f32 = 0.75;
const MOST_LINES: u32 = 10;

/// What sort of news a [`Toast`] brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ToastVariant {
    /// Something to know.
    #[default]
    Info,
    /// Something has gone well.
    Success,
    /// Something needs care.
    Warning,
    /// Something has failed.
    Error,
}

const VARIANTS: &[(&str, ToastVariant)] = &[
    ("info", ToastVariant::Info),
    ("success", ToastVariant::Success),
    ("warning", ToastVariant::Warning),
    ("error", ToastVariant::Error),
];

impl ToastVariant {
    /// Its colour, and its sign in a square of side 1 around the origin. Each has a sign of its own, for those who cannot
    /// tell the colours apart.
    fn icon(self) -> (ThemeColor, Path) {
        let path = Path::builder();
        let stem_and_dot = |way: f32| {
            let stem = Path::builder().move_to(0.0, -0.23 * way).line_to(0.0, 0.03 * way);
            stem.move_to(0.0, 0.23 * way).line_to(0.0, 0.24 * way)
        };
        let (color, path) = match self {
            Self::Info => (ThemeColor::Accent, stem_and_dot(-1.0)),
            Self::Success => (ThemeColor::Success, path.move_to(-0.21, 0.02).line_to(-0.06, 0.17).line_to(0.21, -0.15)),
            Self::Warning => (ThemeColor::Warning, stem_and_dot(1.0)),
            Self::Error => (ThemeColor::Danger, cross()),
        };
        (color, path.build())
    }
}

fn cross() -> PathBuilder {
    Path::builder().move_to(-0.17, -0.17).line_to(0.17, 0.17).move_to(0.17, -0.17).line_to(-0.17, 0.17)
}

/// Why a [`Toast`] has closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ToastEnd {
    /// Its time ran out.
    Expired,
    /// The user clicked it, or pressed Escape.
    Dismissed,
    /// The user clicked a button in it, which has just reported that.
    Action,
}

impl From<ToastEnd> for Data {
    fn from(end: ToastEnd) -> Self {
        match end {
            ToastEnd::Expired => "expired".into(),
            ToastEnd::Dismissed => "dismissed".into(),
            ToastEnd::Action => "action".into(),
        }
    }
}

/// A message at the bottom of the screen, over all else, which hides itself after a while. It takes no focus, and blocks no
/// input beside it. Its children follow its text, and a click on a [`Button`](crate::Button) among them closes it.
///
/// Its time starts anew when it is shown or its text changes, and stands still while it is hovered, held or focused.
///
/// It derefs to the [`Text`] of its caption.
///
/// ```
/// use rimlight::{Button, Toast, ToastVariant, Ui};
///
/// let mut ui = Ui::new();
/// Toast::new("Saved").show(&mut ui);
///
/// let failure = Toast::new("Could not send").with_variant(ToastVariant::Error).show(&mut ui);
/// let retry = ui.add(failure, Button::new("Retry"));
/// ui.on(retry, Button::CLICKED, |ui, ()| _ = Toast::new("Sending").show(ui));
/// ```
#[derive(Debug)]
pub struct Toast {
    caption: Text,
    variant: ToastVariant,
    duration: Duration,
    dismissible: bool,
    /// The room that its children take side by side, with the gap before each.
    controls: Size,
    /// The height that they take, if they lie below its text.
    below: Option<f32>,
    pub(super) life: Life,
}

impl Toast {
    /// It has hidden itself, for this reason.
    pub const CLOSED: Signal<Self, ToastEnd> = Signal::new("closed");
    /// The sign of its variant, which a picture replaces.
    pub const ICON: Part = Part::new("icon", "The sign of its variant, which a picture replaces.");
    /// The cross of one that is dismissible, which a picture replaces.
    pub const CLOSE: Part = Part::new("close", "The cross of one that is dismissible, which a picture replaces.");

    /// A message with this text, which is visible and stays for five seconds.
    pub fn new(text: impl AsRef<str>) -> Node<Self> {
        let caption = Text::new(text).with_overflow(Overflow::Ellipsis).with_max_lines(MOST_LINES);
        let toast = Node::new(Self {
            caption: caption.with_vertical_align(VerticalAlign::Center),
            variant: ToastVariant::default(),
            duration: Duration::from_secs(5),
            dismissible: true,
            controls: Size::ZERO,
            below: None,
            life: Life::default(),
        });
        toast.with_focusable(false).with_margin([8.0, 16.0, 16.0, 16.0])
    }

    /// What sort of news it brings.
    pub fn variant(&self) -> ToastVariant {
        self.variant
    }

    /// Sets what sort of news it brings, which decides its icon.
    pub fn set_variant(&mut self, variant: ToastVariant) {
        self.variant = variant;
    }

    /// How long it stays.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// Sets how long it stays, counted from now if that is a change. With zero, it stays until it is closed.
    pub fn set_duration(&mut self, duration: Duration) {
        self.duration = duration;
    }

    /// Whether the user can hide it.
    pub fn dismissible(&self) -> bool {
        self.dismissible
    }

    /// Sets whether it shows a cross, and a click on it or Escape hides it.
    pub fn set_dismissible(&mut self, dismissible: bool) {
        self.dismissible = dismissible;
    }

    /// The sizes of the icon and of the cross, given the way to find that of a part.
    fn signs(&self, em: f32, size_of: impl Fn(Part, Size) -> Size) -> [Size; 2] {
        let square = |part, ems: f32| size_of(part, Size::new(ems * em, ems * em));
        [square(Self::ICON, ICON), if self.dismissible { square(Self::CLOSE, CROSS) } else { Size::ZERO }]
    }

    /// Puts the children side by side before the cross, or else in rows below the text.
    fn place_controls(ui: &mut Ui, toast: Handle<Self>) {
        let view = ui.view(toast);
        let (em, width) = (view.font_size(), view.content_rect().width);
        let [icon, cross] = ui[toast].signs(em, |part, size| view.part_size(part, size)).map(|sign| with_gap(sign, em));
        let children = ui.children(toast).rev().filter(|&child| ui[child].visible() && ui[child].overlay().is_none());
        let children = Vec::from_iter(children.map(|child| {
            // One that follows the toast's size must not decide it in turn.
            let (size, own) = (ui.view(child).rect(), ui[child].size());
            let [width, height] = [(size.width, own[0]), (size.height, own[1])]
                .map(|(length, own)| if matches!(own, Extent::Percent(_)) { 0.0 } else { length });
            (child, Size::new(width, height))
        }));
        let row = children.iter().fold(Size::ZERO, |row, (_, size)| {
            Size::new(row.width + size.width + GAP * em, row.height.max(size.height))
        });
        let needed = (LETTER * ui[toast].text().chars().count() as f32).min(TOO_NARROW) * em;
        let is_below = width > 0.0 && row.height > 0.0 && width - icon - row.width - cross < needed;
        let (mut x, mut lift) = (if is_below { 0.0 } else { cross }, GAP * em / 2.0);
        for (child, size) in children {
            if is_below && x > 0.0 && x + size.width > width {
                (x, lift) = (0.0, lift + row.height + GAP * em);
            }
            // Below, the anchor holds its middle at that of its row, whatever height the toast comes to have.
            let (y, anchor) = match is_below && size.height > 0.0 {
                true => (100.0, 0.5 + (lift + row.height / 2.0) / size.height),
                false => (50.0, 0.5),
            };
            let position = [Length::Units(x), Length::Percent(y)];
            if (ui[child].position(), ui[child].anchor()) != (Some(position), [0.0, anchor]) {
                ui[child].set_position(position[0], position[1]);
                ui[child].set_position_from(PositionFrom::End);
                ui[child].set_anchor(0.0, anchor);
            }
            x += size.width + GAP * em;
        }
        let below = is_below.then_some(lift + row.height);
        if (ui[toast].controls, ui[toast].below) != (row, below) {
            (ui[toast].controls, ui[toast].below) = (row, below);
        }
    }

    /// The room that its children take beside its text, and the height that they take below.
    fn taken(&self) -> (Size, f32) {
        self.below.map_or((self.controls, 0.0), |height| (Size::ZERO, height))
    }

    pub(super) fn declare() -> Kind<Self> {
        Kind::new("toast", "A message over the bottom of the screen, which hides itself after a while.", || {
            Self::new("")
        })
        .with_key(Key::new(
            "variant",
            "What sort of news it brings, which decides its icon.",
            Form::choice("variant", VARIANTS),
            Self::variant,
            Self::set_variant,
        ))
        .with_key(Key::new(
            "duration",
            "The seconds for which it stays. With 0, it stays until it is closed.",
            Form::seconds(Duration::ZERO),
            Self::duration,
            Self::set_duration,
        ))
        .with_key(Key::new(
            "dismissible",
            "If false, it has no cross, and neither a click on it nor Escape hides it.",
            Form::flag(),
            Self::dismissible,
            Self::set_dismissible,
        ))
        .with_editable("visible")
        .with_signal(Self::CLOSED, "It has hidden itself; the value is `expired`, `dismissed` or `action`.")
        .with_part(Self::ICON)
        .with_part(Self::CLOSE)
    }
}

/// The width that a sign takes with the gap beside it. One of no width has no gap.
fn with_gap(sign: Size, em: f32) -> f32 {
    if sign.width > 0.0 { sign.width + GAP * em } else { 0.0 }
}

/// Draws a sign that is made for a square of side 1, in the middle of a part.
fn paint_sign(painter: &mut Painter<'_>, part: Part, own: Look, rect: Rect, sign: &Path, thickness: f32) {
    if rect.width > 0.0 {
        let shown = painter.part(part, own.with_radius(rect.width.max(rect.height)));
        let tint = ink(painter).faded(if part == Toast::CLOSE { shown.emphasis() } else { 0.0 });
        draw_sign(painter, (part, &shown.with_overlay(tint)), rect, |painter, _, room| {
            let side = room.width.min(room.height);
            let stroke = pen(painter, thickness * side / painter.font_size().max(1e-6));
            painter.stroke_path(&sign.scaled(side, room.center()), stroke, painter.color());
        });
    }
}

impl Node<Toast> {
    builders! { Toast:
        with_variant = set_variant(variant: ToastVariant);
        with_duration = set_duration(duration: Duration);
        with_dismissible = set_dismissible(dismissible: bool);
    }

    /// Adds it to the root, from which it is removed again once it is hidden.
    pub fn show(mut self, ui: &mut Ui) -> Handle<Toast> {
        self.life.is_for_once = true;
        ui.add(ui.root(), self.with_visible(true))
    }
}

derefs_to_caption!(Toast.caption);

impl Widget for Toast {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (controls, below) = self.taken();
        let (content, em) = (painter.content_rect().inset([0.0, 0.0, below, 0.0]), painter.font_size());
        let [icon, close] = self.signs(em, |part, size| painter.part_size(part, size));
        let text = content.inset([0.0, controls.width + with_gap(close, em), 0.0, with_gap(icon, em)]);
        painter.text(&self.caption, mirrored(painter, text, content));

        let place = |x, size| mirrored(painter, centered(Point::new(x, content.center().y), size), content);
        let [icon, close] =
            [place(content.x + icon.width / 2.0, icon), place(content.right() - close.width / 2.0, close)];
        let (color, sign) = self.variant.icon();
        let own = Look::new().with_background(color).with_color(painter.theme().color(color).contrast());
        paint_sign(painter, Self::ICON, own, icon, &sign, 0.11);
        paint_sign(painter, Self::CLOSE, Look::new().with_color(ThemeColor::Muted), close, &cross().build(), 0.07);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let em = measurer.font_size();
        let [icon, close] = self.signs(em, |part, size| measurer.part_size(part, size));
        let (signs, (controls, below)) = (with_gap(icon, em) + with_gap(close, em), self.taken());
        let most = measurer.decided_width().unwrap_or((WIDTH * em).max(signs + self.controls.width + FOR_TEXT * em));
        let width = if let Width::AtMost(width) = measurer.available_width() { width.min(most) } else { most };
        let text = measurer.text_in(&self.caption, Width::AtMost((width - signs - controls.width).max(0.0))).size();
        // One line is as high as a button, so that toasts with and without one are alike.
        let height = (text.height + 1.25 * em).max(controls.height).max(icon.height).max(close.height);
        Measurement::new(width, height + below)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        floating_skin(theme, em).with_radius(theme.radius() * em / 13.0).with_padding([0.375 * em, 0.875 * em])
    }

    fn default_box_shadow(&self) -> Option<Shadow> {
        Some(lift(16.0))
    }

    fn style_variant(&self) -> Option<&'static str> {
        VARIANTS.iter().find(|&&(_, variant)| variant == self.variant).map(|&(name, _)| name)
    }

    fn overlay(&self) -> Option<Overlay> {
        Some(Overlay::stacked())
    }

    fn update(ui: &mut Ui, toast: Handle<Self>) {
        // One that is hidden is not told when its children change size.
        if ui[toast].visible() {
            Self::place_controls(ui, toast);
        }
        Life::follow(ui, toast);
    }

    fn interaction(&self) -> Interaction {
        if self.dismissible { Interaction::Button } else { Interaction::Pointer }
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let is_dismissal = self.dismissible && matches!(event, Event::Click(_));
        if is_dismissal {
            later(context, |ui, toast| Life::close(ui, toast, ToastEnd::Dismissed));
        }
        is_dismissal
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Status).with_name(self.text())
    }

    captioned!(caption);

    fn kind(&self) -> &'static str {
        "toast"
    }
}
