//! A wheel of options.

mod input;
mod motion;

use std::time::Duration;

use self::motion::{Glide, Grip, resisted};
use super::drawing::centered_line;
use crate::builders::builders;
use crate::limits;
use crate::widgets::hold::Hold;
use crate::widgets::look::{centered, ink, states_of_one};
use crate::{
    Context, Event, Form, Insets, Interaction, Key, Kind, Look, Measurement, Measurer, Node, NodeView, Painter, Part,
    Point, Rect, Role, Semantics, Signal, Size, Skin, States, Text, Theme, ThemeColor, Value, Widget, Width,
};

const MOST_OPTIONS: usize = 100_000;
const MOST_ROWS: u32 = 99;
/// How many of the longest options decide its width.
const MEASURED: usize = 32;
/// How many options a screen reader is told of at a time.
const TOLD: usize = 200;
/// The height of a row, and the room on each side of its text, in ems.
const ROW: f32 = 2.25;
const SIDE: f32 = 1.0;

/// Options on a wheel that the user drags, flings, or turns with the mouse's wheel and the keys. The one in the middle is chosen.
///
/// ```
/// use rimlight::{Roller, Ui};
///
/// let mut ui = Ui::new();
/// let minutes = Roller::new((0..60).map(|minute| format!("{minute:02}")));
/// let minutes = ui.add(ui.root(), minutes.with_looping(true).with_selected(30));
/// ui.on(minutes, Roller::CHANGED, |_, index| assert!(index < 60));
/// ```
#[derive(Clone, Debug)]
pub struct Roller {
    options: Vec<String>,
    longest: Vec<Text>,
    /// As it was set, so that it does not matter whether the options are set before it or after.
    selected: usize,
    looping: bool,
    rows: u32,
    grip: Option<Grip>,
    glide: Option<Glide>,
    /// The option on which the last press fell, unless that stopped a fling.
    pressed: Option<usize>,
    /// What a touchpad has scrolled that is not yet a whole row.
    scrolled: f32,
    /// The letters that were typed in quick succession, and when the last was.
    typed: (String, Duration),
    hold: Hold,
}

impl Roller {
    /// The user chose the option with this index. A drag sends it once, as they let go.
    pub const CHANGED: Signal<Self, usize> = Signal::new("changed");
    /// A row. Its `size` is [least width, height].
    pub const OPTION: Part = Part::new("option", "A row. Its `size` is [least width, height].");
    /// The band across the middle, and the text that lies in it. It adds to the style of `option`.
    pub const SELECTION: Part = Part::new(
        "selection",
        "The band across the middle, and the text that lies in it. It adds to the style of `option`.",
    )
    .based_on(Self::OPTION);

    /// A roller at the first of these options.
    pub fn new(options: impl IntoIterator<Item = impl AsRef<str>>) -> Node<Self> {
        let empty = Self {
            options: Vec::new(),
            longest: Vec::new(),
            selected: 0,
            looping: false,
            rows: 5,
            grip: None,
            glide: None,
            pressed: None,
            scrolled: 0.0,
            typed: Default::default(),
            hold: Hold::default(),
        };
        Node::new(empty).with_options(options)
    }

    /// The options.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &str> {
        self.options.iter().map(String::as_str)
    }

    /// Replaces the options, of which it keeps up to 100,000. The index of the chosen one stays.
    pub fn set_options(&mut self, options: impl IntoIterator<Item = impl AsRef<str>>) {
        let options = options.into_iter().map(|option| limits::cut_text(option.as_ref(), 0).to_owned());
        let options = limits::cut_list(options, MOST_OPTIONS, "options");
        if options != self.options {
            let mut by_length = Vec::from_iter(&options);
            by_length.sort_by_cached_key(|option| std::cmp::Reverse(option.chars().count()));
            self.longest = by_length.into_iter().take(MEASURED).map(centered_line).collect();
            (self.options, self.glide, self.pressed) = (options, None, None);
        }
    }

    /// The index of the chosen option. It is 0 while there are none.
    pub fn selected(&self) -> usize {
        self.selected.min(self.last())
    }

    /// Turns it to an option at once, unless the user is holding it. An index past the last option stands for that one.
    pub fn set_selected(&mut self, index: usize) {
        if index.min(self.last()) != self.selected() {
            self.glide = None;
        }
        self.selected = index;
    }

    /// The text of the chosen option.
    pub fn selected_text(&self) -> Option<&str> {
        self.options.get(self.selected()).map(String::as_str)
    }

    /// Whether the first option follows the last.
    pub fn looping(&self) -> bool {
        self.looping
    }

    /// Sets whether the first option follows the last.
    pub fn set_looping(&mut self, looping: bool) {
        self.looping = looping;
    }

    /// How many rows high it is, unless it is given a height.
    pub fn visible_rows(&self) -> u32 {
        self.rows
    }

    /// Sets how many rows high it is, from 1 to 99. The default is 5.
    pub fn set_visible_rows(&mut self, rows: u32) {
        self.rows = rows.clamp(1, MOST_ROWS);
    }

    fn last(&self) -> usize {
        self.options.len().saturating_sub(1)
    }

    fn loops(&self) -> bool {
        self.looping && self.options.len() > 1
    }

    /// The option in a row. Rows count from the first option, and go on both ways round a loop.
    fn option_in(&self, row: i64) -> Option<usize> {
        let row = if self.loops() { row.rem_euclid(self.options.len() as i64) } else { row };
        usize::try_from(row).ok().filter(|&index| index < self.options.len())
    }

    /// The row that is in the middle, with a fraction while it moves.
    fn position(&self, now: Duration) -> f64 {
        match &self.grip {
            Some(grip) if self.loops() => grip.position,
            Some(grip) => resisted(grip.position, self.last() as f64),
            None => self.selected() as f64 + self.glide.map_or(0.0, |glide| glide.offset(now)),
        }
    }

    /// The box of the middle row.
    fn band(view: &NodeView<'_>) -> Rect {
        let (content, usual) = (view.content_rect(), Size::new(0.0, ROW * view.font_size()));
        centered(content.center(), Size::new(content.width, view.part_size(Self::OPTION, usual).height.max(1.0)))
    }

    fn row_at(view: &NodeView<'_>, position: f64, point: Point) -> i64 {
        let band = Self::band(view);
        (position + f64::from((point.y - band.center().y) / band.height)).round() as i64
    }

    /// The options that a screen reader is told of. They change seldom as the wheel turns, so that each keeps its identity.
    fn told(&self) -> std::ops::Range<usize> {
        let (count, block) = (self.options.len(), TOLD / 2);
        let first = (self.selected() / block * block).saturating_sub(block / 2).min(count.saturating_sub(TOLD));
        first..count.min(first + TOLD)
    }
}

impl Node<Roller> {
    builders! { Roller:
        with_options = set_options(options: impl IntoIterator<Item = impl AsRef<str>>);
        with_selected = set_selected(index: usize);
        with_looping = set_looping(looping: bool);
        with_visible_rows = set_visible_rows(rows: u32);
    }
}

impl Roller {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("roller", "Options on a wheel, of which the one in the middle is chosen.", || Self::new([""; 0]))
            .with_key(Key::new(
                "options",
                "The texts to choose from.",
                Form::text().list(MOST_OPTIONS, "options"),
                |own: &Self| own.options.clone(),
                Self::set_options,
            ))
            .with_key(
                Key::new(
                    "selected",
                    "The index of the chosen option, from 0.",
                    Form::index(),
                    Self::selected,
                    Self::set_selected,
                )
                .editable(),
            )
            .with_key(Key::new(
                "looping",
                "Whether the first option of a roller follows the last.",
                Form::flag(),
                Self::looping,
                Self::set_looping,
            ))
            .with_key(Key::new(
                "visible-rows",
                "How many rows high a roller is, unless it is given a height.",
                Form::whole(1..=MOST_ROWS as i32).map(i32::unsigned_abs, |&rows| rows as i32),
                Self::visible_rows,
                Self::set_visible_rows,
            ))
            .with_signal(Self::CHANGED, "The user chose an option; the value is its index.")
            .with_part(Self::OPTION)
            .with_part(Self::SELECTION)
    }
}

impl Widget for Roller {
    fn paint(&self, painter: &mut Painter<'_>) {
        let is_gliding = self.glide.is_some_and(|glide| painter.progress(glide.start, glide.length) < 1.0);
        let position = self.position(if is_gliding { painter.time() } else { Duration::MAX });
        let (content, band, em) = (painter.content_rect(), Self::band(painter), painter.font_size());
        let rect_of = |row: i64| band.moved(Point::new(0.0, ((row as f64 - position) * f64::from(band.height)) as f32));
        let reach = f64::from(content.height / band.height / 2.0 + 0.5).min(MOST_ROWS.into());
        let rows = (position - reach).floor() as i64 + 1..(position + reach).ceil() as i64;
        let rows =
            Vec::from_iter(rows.filter_map(|row| Some((row, centered_line(&self.options[self.option_in(row)?])))));
        let slack = if painter.part_padding(Self::OPTION).is_some() { 0.0 } else { 0.25 * em };

        let is_at_rest = !is_gliding && self.grip.is_none();
        let hovered = painter.mouse().filter(|_| is_at_rest).map(|point| Self::row_at(painter, position, point));
        let is_pressed = |row: i64| is_at_rest && self.pressed == self.option_in(row);
        let radius = painter.radius();
        let above = Rect { height: band.y - content.y, ..content };
        for (side, sign) in [(above, -1.0), (Rect { y: band.bottom(), ..above }, 1.0)] {
            painter.clipped(side, 0.0, |painter| {
                for (slot, &(row, ref text)) in rows.iter().enumerate() {
                    let away = (row as f64 - position) * sign;
                    if away <= 0.0 {
                        continue;
                    }
                    let states = states_of_one(painter, States::NONE, hovered == Some(row), is_pressed(row));
                    let own = Look::new().with_color(ThemeColor::Muted).with_radius(radius);
                    let option = painter.nth_part(Self::OPTION, slot, states, own);
                    // The rows fade as they turn away.
                    let opacity = option.opacity().unwrap_or(1.0) * (1.0 - away * away / (reach * reach)) as f32;
                    let (look, tint) =
                        (Look::clone(&option).with_opacity(opacity), ink(painter).faded(0.5 * option.emphasis()));
                    painter.draw_part_with(
                        &option.with_look(look).with_overlay(tint),
                        rect_of(row),
                        |painter, room| {
                            painter.text(text, room.inset([0.0, slack]));
                        },
                    );
                }
            });
        }

        let middle = position.round() as i64;
        let states =
            states_of_one(painter, States::SELECTED, hovered == Some(middle), !is_at_rest || is_pressed(middle));
        let own = Look::new().with_background(painter.theme().color(ThemeColor::Accent).faded(0.14));
        let selection =
            painter.nth_part(Self::SELECTION, 0, states, own.with_color(painter.color()).with_radius(radius));
        painter.draw_part_with(&selection, band, |painter, room| {
            painter.clipped(band, 0.0, |painter| {
                for (row, text) in rows.iter().filter(|(row, _)| (*row as f64 - position).abs() < 1.0) {
                    painter.text(text, room.inset([0.0, slack]).moved(rect_of(*row).origin() - band.origin()));
                }
            });
        });
        painter.set_focus_ring(band);

        for index in self.told() {
            painter.add_option(rect_of(self.nearest_row(index, position)));
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let em = measurer.font_size();
        let row = measurer.part_size(Self::OPTION, Size::new(3.0 * em, ROW * em));
        let [plain, chosen] = [Self::OPTION, Self::SELECTION].map(|part| {
            let Insets { left, right, .. } = measurer.part_padding(part).unwrap_or((SIDE * em).into());
            measurer.inside_part(part, |measurer| {
                let widths = self.longest.iter().map(|text| measurer.text_in(text, Width::Natural).size().width);
                left + widths.fold(0.0, f32::max) + right + 0.01
            })
        });
        let natural = row.width.max(plain).max(chosen);
        let width = match measurer.available_width() {
            Width::Natural => natural,
            Width::Narrowest => row.width,
            Width::AtMost(width) => natural.min(width.max(row.width)),
        };
        let height = row.height * self.rows as f32;
        let line = measurer.text_in(&Text::new(""), Width::Natural);
        let top = (measurer.decided_height().unwrap_or(height) - line.size().height) / 2.0;
        Measurement::new(width, height).with_baseline(top + line.baseline().unwrap_or(0.0))
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        Skin::new().with_radius(theme.radius() * em / 16.0)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Focus
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        self.hold.shuts_out(event, context) || self.follow_pointer(event, context) || self.obey(event, context)
    }

    fn semantics(&self) -> Semantics {
        let told = self.told();
        let index = self.selected_text().map(|_| self.selected() - told.start);
        Semantics { options: self.options[told].to_vec(), ..Semantics::new(Role::List).with_value(Value::Index(index)) }
    }

    fn kind(&self) -> &'static str {
        "roller"
    }
}
