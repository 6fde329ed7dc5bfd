//! A choice of one among several.

use super::hold::Hold;
use super::look::{Marked, halo, is_plain, mirrored, states_of_one};
use crate::builders::builders;
use crate::limits;
use crate::{
    Action, Context, Event, Form, Insets, Interaction, Key, Kind, Look, Measurement, Measurer, Node, NodeView,
    Orientation, Painter, Part, Point, Rect, Role, Semantics, Signal, Size, Skin, States, Text, Theme, ThemeColor,
    Value, Widget, Width,
};

const MARK: Marked = Marked(RadioGroup::MARK, Size::new(1.25, 1.25));

/// Options of which the user picks one, by pointer or with the arrow keys. It is one stop for Tab.
///
/// ```
/// use rimlight::{RadioGroup, Ui};
///
/// let mut ui = Ui::new();
/// let cup = ui.add(ui.root(), RadioGroup::new(["Small", "Medium", "Large"]).with_selected(1));
/// ui.on(cup, RadioGroup::CHANGED, |_, index| assert!(index < 3));
/// ```
#[derive(Clone, Debug)]
pub struct RadioGroup {
    options: Vec<Text>,
    selected: Option<usize>,
    orientation: Orientation,
    /// The option on which the last press fell.
    pressed: Option<usize>,
    hold: Hold,
}

impl RadioGroup {
    /// The user picked the option with this index.
    pub const CHANGED: Signal<Self, usize> = Signal::new("changed");
    /// An option with its caption. Its `size` is the least. The chosen one is both checked and selected.
    pub const OPTION: Part = Part::new(
        "option",
        "An option with its caption. Its `size` is the least. The chosen one is both checked and selected.",
    );
    /// The ring of an option.
    pub const MARK: Part = Part::new("mark", "The ring of an option.");
    /// What lies in the middle of a mark. Unstyled, it shows only in a chosen mark that has a styled border and no styled background.
    pub const DOT: Part = Part::new(
        "dot",
        "What lies in the middle of a mark. Unstyled, it shows only in a chosen mark that has a styled border and no styled background.",
    );
    /// The glow that shows a hover or a press.
    pub const HALO: Part = super::look::HALO;

    /// A column of options, with none picked.
    pub fn new(options: impl IntoIterator<Item = impl AsRef<str>>) -> Node<Self> {
        let (orientation, hold) = (Orientation::Vertical, Hold::default());
        Node::new(Self { options: Vec::new(), selected: None, orientation, pressed: None, hold }).with_options(options)
    }

    /// The options.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &str> {
        self.options.iter().map(Text::text)
    }

    /// Replaces the options. The index of the picked one stays.
    pub fn set_options(&mut self, options: impl IntoIterator<Item = impl AsRef<str>>) {
        self.options = limits::cut_list(options.into_iter().map(Text::new), limits::OPTIONS, "options");
    }

    /// The index of the picked option.
    pub fn selected(&self) -> Option<usize> {
        self.selected.filter(|&index| index < self.options.len())
    }

    /// Picks an option by its index. `None`, or an index past the last, picks none.
    pub fn set_selected(&mut self, index: impl Into<Option<usize>>) {
        self.selected = index.into();
    }

    /// Which way it runs.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// Sets which way it runs. The options stand in a column by default; a row of them wraps.
    pub fn set_orientation(&mut self, orientation: Orientation) {
        self.orientation = orientation;
    }

    fn is_horizontal(&self) -> bool {
        self.orientation == Orientation::Horizontal
    }

    /// Each option's box from the top left, before any mirroring. A row of them wraps.
    fn boxes(&self, measurer: &mut Measurer<'_>) -> Vec<Rect> {
        let (em, width) = (measurer.font_size(), measurer.available_width());
        let Insets { top, right, bottom, left } = measurer.part_padding(Self::OPTION).unwrap_or_default();
        let (around, least) = (Size::new(left + right, top + bottom), measurer.part_size(Self::OPTION, Size::ZERO));
        let inside = if let Width::AtMost(width) = width { Width::AtMost(width - around.width) } else { width };
        let room = match width {
            Width::Natural if self.is_horizontal() => f32::INFINITY,
            Width::AtMost(room) if self.is_horizontal() => room + 0.01,
            _ => 0.0,
        };
        let place = |(next, bottom): &mut (Point, f32), option| {
            let own = measurer.inside_part(Self::OPTION, |measurer| MARK.measure(measurer, option, inside)).size();
            let (width, height) =
                (least.width.max(own.width + around.width), least.height.max(own.height + around.height));
            let at = if next.x > 0.0 && next.x + width > room { Point::new(0.0, *bottom + 0.625 * em) } else { *next };
            (*next, *bottom) = (Point::new(at.x + width + 1.25 * em, at.y), bottom.max(at.y + height));
            Some(Rect::new(at.x, at.y, width, height))
        };
        self.options.iter().scan((Point::ZERO, 0.0), place).collect()
    }

    /// The option that is nearest to a point, among those of the nearest line.
    fn option_at(&self, view: &NodeView<'_>, boxes: &[Rect], point: Point) -> Option<usize> {
        let content = view.content_rect();
        let Point { x, y } = mirrored(view, Rect::new(point.x, point.y, 0.0, 0.0), content).origin() - content.origin();
        let distance = |&index: &usize| {
            let rect = boxes[index];
            [(rect.y - y).max(y - rect.bottom()), (rect.x - x).max(x - rect.right())].map(|away| away.max(0.0) as u32)
        };
        (0..boxes.len()).min_by_key(distance)
    }

    fn pick(&mut self, index: usize, context: &mut Context<'_>) {
        if self.selected.replace(index) != Some(index) {
            context.emit(Self::CHANGED, index);
        }
    }
}

impl Node<RadioGroup> {
    builders! { RadioGroup:
        with_options = set_options(options: impl IntoIterator<Item = impl AsRef<str>>);
        with_selected = set_selected(index: impl Into<Option<usize>>);
        with_orientation = set_orientation(orientation: Orientation);
    }
}

impl RadioGroup {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("radio-group", "Several options, of which one can be chosen.", || Self::new([""; 0]))
            .with_key(Key::new(
                "options",
                "The texts to choose from.",
                Form::text().list(limits::OPTIONS, "options"),
                |own: &Self| own.options().map(str::to_owned).collect(),
                Self::set_options,
            ))
            .with_key(
                Key::new(
                    "selected",
                    "The index of the chosen option, from 0.",
                    Form::index().optional(),
                    Self::selected,
                    Self::set_selected,
                )
                .editable(),
            )
            .with_key(Key::new(
                "orientation",
                "Whether the options stand in a column, or in a row that wraps.",
                Orientation::form(),
                Self::orientation,
                Self::set_orientation,
            ))
            .with_signal(Self::CHANGED, "The user chose an option; the value is its index.")
            .with_part(Self::OPTION)
            .with_part(Self::MARK)
            .with_part(Self::DOT)
            .with_part(Self::HALO)
    }
}

impl Widget for RadioGroup {
    fn paint(&self, painter: &mut Painter<'_>) {
        let content = painter.content_rect();
        let boxes = self.boxes(&mut painter.measurer(Width::AtMost(content.width)));
        let hovered = painter.mouse().and_then(|point| self.option_at(painter, &boxes, point));
        for (index, (caption, rect)) in self.options.iter().zip(boxes).enumerate() {
            let (rect, is_chosen) =
                (mirrored(painter, rect.moved(content.origin()), content), self.selected == Some(index));
            painter.add_option(rect);
            let chosen = States::NONE.with(States::CHECKED | States::SELECTED, is_chosen);
            let states = states_of_one(painter, chosen, hovered == Some(index), self.pressed == Some(index));
            let option = painter.nth_part(Self::OPTION, index, states, Look::new().with_color(painter.color()));
            painter.draw_part_with(&option, rect, |painter, room| {
                let (rect, em) = (MARK.paint(painter, caption, room), painter.font_size());
                let own = match is_chosen {
                    true => {
                        Look::new().with_background(ThemeColor::OnAccent).with_border(0.375 * em, ThemeColor::Accent)
                    }
                    false => {
                        Look::new().with_background(ThemeColor::Background).with_border(0.1 * em, ThemeColor::Muted)
                    }
                };
                let mark = painter.nth_part(Self::MARK, index, states, own.with_radius(rect.width));
                let emphasis = mark.emphasis().min(option.emphasis());
                halo(painter, (index, states), rect, mark.radius().unwrap_or_default(), emphasis);
                painter.draw_part(&mark, rect);
                // The usual sign of the choice is a thick border, so a dot stands in where a style has changed just that.
                let own = match is_chosen && mark.is_border_restyled() && !mark.is_restyled() {
                    true => Look::new().with_background(ThemeColor::Accent),
                    false => Look::new(),
                };
                let dot = painter.nth_part(Self::DOT, index, states, own.with_radius(rect.width));
                painter.draw_part(&dot, painter.part_rect(Self::DOT, rect.inset(0.25 * rect.width)));
            });
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let far = |(x, y): (f32, f32), rect: Rect| (x.max(rect.right()), y.max(rect.bottom()));
        let (width, height) = self.boxes(measurer).into_iter().fold((0.0, 0.0), far);
        Measurement::new(width, height)
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        Marked::skin(em)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Focus
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        if self.hold.shuts_out(event, context) {
            return true;
        }
        let count = self.options.len();
        match event {
            Event::Press(pointer) | Event::Click(pointer) if pointer.pointer.is_primary() => {
                let boxes = self.boxes(&mut context.measurer(Width::AtMost(context.content_rect().width)));
                let under = self.option_at(context, &boxes, pointer.position);
                match under.filter(|_| matches!(event, Event::Click(_))) {
                    Some(index) if self.pressed == under => self.pick(index, context),
                    _ => self.pressed = under,
                }
            }
            &Event::Action(Action::SetValue(Value::Index(Some(index)))) if index < count => self.pick(index, context),
            Event::Key(key) if is_plain(key) && count > 0 => {
                let forwards = match key.key() {
                    "ArrowDown" | "ArrowUp" => Some(key.key() == "ArrowDown"),
                    "ArrowRight" | "ArrowLeft" => Some((key.key() == "ArrowRight") != context.is_right_to_left()),
                    " " => None,
                    _ => return false,
                };
                let step = forwards.map_or(0, |forwards| if forwards { 1 } else { count - 1 });
                self.pick(self.selected().map_or(0, |index| (index + step) % count), context);
            }
            _ => return false,
        }
        true
    }

    fn semantics(&self) -> Semantics {
        let options = self.options().map(str::to_owned).collect();
        Semantics { options, ..Semantics::new(Role::RadioGroup).with_value(Value::Index(self.selected())) }
    }

    fn kind(&self) -> &'static str {
        "radio-group"
    }
}
