//! One entry of a menu.

use super::desktop::cascade;
use super::floating::{later, sideways};
use super::look::{captioned, centered, derefs_to_caption, draw_sign, emphasize, ink, ink_on, mirrored, pen, tick};
use crate::builders::builders;
use crate::{
    Align, Context, Direction, Event, Form, Handle, Interaction, Key, Kind, Look, Measurement, Measurer, Node,
    NodeView, Overflow, Painter, Part, Path, Point, Rect, Role, Semantics, Signal, Size, Skin, States, Text, TextStyle,
    Theme, ThemeColor, Ui, Value, Widget, Width,
};

/// The side of the tick, in ems.
const TICK: f32 = 1.3;
/// The side of the arrow, and the gap before it, in ems.
const ARROW: f32 = 0.6;
const BEFORE_ARROW: f32 = 1.0;
/// How strongly it is tinted while its menu is open, as an alpha.
const OPEN_TINT: f32 = 0.11;

/// An entry of a [`Menu`](crate::Menu), or a title of a [`MenuBar`](crate::MenuBar). An entry shows its node's shortcut,
/// which works while the menu is closed too.
///
/// One that holds a menu opens that in place of being [clicked](Self::CLICKED), and is selected while it is open.
///
/// It derefs to the [`Text`] of its caption.
#[derive(Clone, Debug)]
pub struct MenuItem {
    caption: Text,
    hint: Text,
    checked: Option<bool>,
    /// The part of another widget that it is, if that has made it.
    pub(super) part: Option<Part>,
    /// Whether the keys have reached it, in a menu that does not take the focus.
    pub(super) lit: bool,
    /// Whether its submenu is open, if it has one.
    expanded: Option<bool>,
    /// Whether it is in a bar.
    pub(super) is_title: bool,
    /// Whether the keys have reached it there. Until then, a title leaves the focus where it is.
    pub(super) is_reached: bool,
}

impl MenuItem {
    /// The user chose it. Its menu has closed by then.
    pub const CLICKED: Signal<Self, ()> = Signal::new("clicked");
    /// The tick of an item that is checked, which a picture replaces.
    pub const TICK: Part = Part::new("tick", "The tick of an item that is checked, which a picture replaces.");
    /// The text that tells of its shortcut.
    pub const SHORTCUT: Part = Part::new("shortcut", "The text that tells of its shortcut.");
    /// The arrow of an item that has a submenu, which a picture replaces.
    pub const ARROW: Part = Part::new("arrow", "The arrow of an item that has a submenu, which a picture replaces.");

    /// An entry with this caption.
    pub fn new(text: impl AsRef<str>) -> Node<Self> {
        let hint = Text::new("").with_style(TextStyle::new().with_direction(Direction::Ltr));
        Node::new(Self {
            caption: Text::new(text).with_overflow(Overflow::Ellipsis),
            hint,
            checked: None,
            part: None,
            lit: false,
            expanded: None,
            is_title: false,
            is_reached: false,
        })
    }

    /// Whether it is marked as the one in force, if it is one of a choice.
    pub fn checked(&self) -> Option<bool> {
        self.checked
    }

    /// Marks it as the one in force, or not. A click does not change that by itself.
    pub fn set_checked(&mut self, checked: impl Into<Option<bool>>) {
        self.checked = checked.into();
    }

    /// The width of the arrow, if it has one.
    fn arrow_width(&self, measurer: &Measurer<'_>) -> Option<f32> {
        let usual = Size::new(ARROW * measurer.font_size(), 0.0);
        (self.expanded.is_some() && !self.is_title).then(|| measurer.part_size(Self::ARROW, usual).width)
    }

    /// Draws the arrow if it has one, and gives the room that is left.
    fn paint_arrow(&self, painter: &mut Painter<'_>) -> Rect {
        let (content, em) = (painter.content_rect(), painter.font_size());
        let Some(width) = self.arrow_width(&painter.measurer(Width::Natural)) else { return content };
        let middle = Point::new(content.right() - width / 2.0, content.center().y);
        let usual = mirrored(painter, centered(middle, Size::new(ARROW * em, ARROW * em)), content);
        let arrow = painter.part(Self::ARROW, Look::new().with_color(ThemeColor::Muted));
        draw_sign(painter, (Self::ARROW, &arrow), usual, |painter, _, room| {
            let (side, tip) = (room.width.min(room.height), if painter.is_right_to_left() { -0.25 } else { 0.25 });
            let path = Path::builder().move_to(-tip, -0.5).line_to(tip, 0.0).line_to(-tip, 0.5).build();
            let stroke = pen(painter, 0.11 * side / (ARROW * em).max(1e-6));
            painter.stroke_path(&path.scaled(side, room.center()), stroke, painter.color());
        });
        mirrored(painter, content.inset([0.0, width + BEFORE_ARROW * em, 0.0, 0.0]), content)
    }

    /// Whether it is to show by a tint that its menu is open.
    fn shows_open(&self, view: &NodeView<'_>) -> bool {
        self.expanded == Some(true) && !view.is_restyled_for(States::SELECTED)
    }

    /// The width of the shortcut, of all that follows the caption, and of that with the gap before it.
    fn tail(&self, measurer: &mut Measurer<'_>) -> [f32; 3] {
        let em = measurer.font_size();
        let wider = measurer.part_size(Self::TICK, Size::new(TICK * em, 0.0)).width - TICK * em;
        let tick = if self.checked.is_some() { 1.25 * em + wider } else { 0.0 };
        let padding =
            measurer.part_padding(Self::SHORTCUT).filter(|_| !self.hint.text().is_empty()).unwrap_or_default();
        let hint = measurer.inside_part(Self::SHORTCUT, |own| own.text_in(&self.hint, Width::Natural).size().width);
        let hint = hint + padding.left + padding.right;
        [hint, hint + tick, hint + tick + if hint > 0.0 { 2.0 * em } else { 0.4 * tick }]
    }

    /// The box of the shortcut, which would be `usual` in the item's font and with no padding. Its baseline stays where it is.
    fn on_baseline(&self, painter: &mut Painter<'_>, usual: Rect) -> Rect {
        if self.hint.text().is_empty() {
            return usual;
        }
        let padding = painter.part_padding(Self::SHORTCUT).unwrap_or_default();
        let mut measurer = painter.measurer(Width::Natural);
        let outer = measurer.text(&self.hint);
        let inner = measurer.inside_part(Self::SHORTCUT, |own| own.text(&self.hint));
        let [from, to] = [inner, outer].map(|text| painter.round_to_pixels(text.baseline().unwrap_or(0.0)));
        let down = to - from - padding.top;
        let taller = inner.size().height - outer.size().height + padding.top + padding.bottom;
        Rect { y: usual.y + down, height: usual.height + taller, ..usual }
    }
}

impl Node<MenuItem> {
    builders! { MenuItem:
        with_checked = set_checked(checked: bool);
    }
}

derefs_to_caption!(MenuItem.caption);

impl MenuItem {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("menu-item", "An entry of a menu, or a title of a menu bar.", || Self::new(""))
            .with_key(Key::new(
                "checked",
                "Whether a menu item has a tick.",
                Form::flag().optional(),
                Self::checked,
                Self::set_checked,
            ))
            .with_signal(Self::CLICKED, "The user picked it, or pressed its shortcut.")
            .with_part(Self::TICK)
            .with_part(Self::SHORTCUT)
            .with_part(Self::ARROW)
    }
}

impl Widget for MenuItem {
    fn paint(&self, painter: &mut Painter<'_>) {
        if self.shows_open(painter) {
            painter.overlay_box(ink(painter).faded(OPEN_TINT));
        } else {
            emphasize(painter, 0.75);
        }
        let (content, em) = (self.paint_arrow(painter), painter.font_size());
        painter.set_focus_ring(painter.rect().inset(0.25 * em));
        let [shortcut, tail, room] = self.tail(&mut painter.measurer(Width::Natural));
        painter.text(&self.caption, mirrored(painter, content.inset([0.0, room, 0.0, 0.0]), content));
        let hint = self.hint.clone().with_align(if painter.is_right_to_left() { Align::Right } else { Align::Left });
        let rect = self.on_baseline(painter, Rect { x: content.right() - tail, width: shortcut, ..content });
        let part = painter.part(Self::SHORTCUT, Look::new().with_color(ThemeColor::Muted));
        painter.draw_part_with(&part, mirrored(painter, rect, content), |painter, room| {
            // The room to spare keeps it from wrapping.
            let spare = mirrored(painter, Rect { width: tail + 1.0, ..rect }, content);
            painter.text(&hint, spare.moved(room.origin() - mirrored(painter, rect, content).origin()));
        });
        if let Some(is_checked) = self.checked {
            let wider = painter.part_size(Self::TICK, Size::new(TICK * em, 0.0)).width - TICK * em;
            let (x, y) = (content.right() - 1.1 * em - wider / 2.0, content.center().y - 0.65 * em);
            let mark = mirrored(painter, Rect::new(x, y, TICK * em, TICK * em), content);
            let ground = painter.look().filter(|look| self.part.is_some() && look.background_image().is_none());
            let color =
                ink_on(ground.and_then(Look::background)).map_or(ThemeColor::Accent.into(), |_| painter.color());
            tick(painter, Self::TICK, mark, TICK, color, is_checked);
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let ([.., tail], size) = (self.tail(measurer), measurer.text_in(&self.caption, Width::Natural).size());
        let tail = tail + self.arrow_width(measurer).map_or(0.0, |width| width + BEFORE_ARROW * measurer.font_size());
        let width = match measurer.available_width() {
            Width::Natural => size.width + tail,
            Width::Narrowest => tail,
            Width::AtMost(width) => width.min(size.width + tail),
        };
        Measurement::new(width, size.height)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        let skin = Skin::new().with_radius(theme.radius() * em / 24.0).with_padding([0.5 * em, 0.75 * em]);
        if self.lit { skin.with_background(ThemeColor::Accent).with_color(ThemeColor::OnAccent) } else { skin }
    }

    fn update(ui: &mut Ui, item: Handle<Self>) {
        let is_title = cascade::bar_of(ui, item).is_some();
        let expanded = cascade::submenu_of(ui, item).map(|menu| ui[menu].visible());
        if (ui[item].is_title, ui[item].expanded) != (is_title, expanded) {
            (ui[item].is_title, ui[item].expanded) = (is_title, expanded);
        }
        let hint = ui[item].shortcut().filter(|_| !is_title).map(ToString::to_string).unwrap_or_default();
        if ui[item].hint.text() != hint {
            ui[item].hint.set_text(hint);
        }
    }

    fn part(&self) -> Option<Part> {
        self.part
    }

    fn borrows_parts(&self) -> bool {
        self.part.is_some()
    }

    fn states(&self) -> States {
        let is_selected = self.lit || self.expanded == Some(true);
        States::NONE.with(States::CHECKED, self.checked == Some(true)).with(States::SELECTED, is_selected)
    }

    fn interaction(&self) -> Interaction {
        if self.is_title && !self.is_reached { Interaction::Keyboard } else { Interaction::Button }
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        match event {
            Event::Click(_) if self.expanded.is_some() => {
                let enters = context.shows_focus() || !context.is_hovered();
                later(context, move |ui, item| cascade::click(ui, item, enters));
            }
            Event::Click(_) => {
                later(context, cascade::choose);
                context.emit(Self::CLICKED, ());
            }
            Event::Key(key) if self.expanded.is_some() && !self.is_title && sideways(key, context) == Some(true) => {
                later(context, |ui, item| cascade::open(ui, item, true));
                return true;
            }
            Event::Focus | Event::Blur => self.is_reached = context.is_focused(),
            _ => {}
        }
        matches!(event, Event::Press(press) | Event::Click(press) if press.pointer.is_primary())
    }

    fn semantics(&self) -> Semantics {
        Semantics {
            value: self.checked.map(Value::Bool),
            expanded: self.expanded,
            ..Semantics::new(Role::MenuItem).with_name(self.text())
        }
    }

    captioned!(caption);

    fn kind(&self) -> &'static str {
        "menu-item"
    }
}
