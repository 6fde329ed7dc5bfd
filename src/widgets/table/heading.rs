//! A column's heading, and the divider at its end.

use super::header::Header;
use super::{Table, TableColumn};
use crate::widgets::look::{centered, chevron, emphasize, mirrored};
use crate::{
    Action, Align, Context, Cursor, Event, Handle, Interaction, Look, Modifiers, Node, Overflow, Painter, Part, Point,
    Pointer, Rect, Role, Semantics, Size, Skin, States, Text, Theme, ThemeColor, Ui, Value, VerticalAlign, Widget,
    Width,
};

/// Has `job` run with the table, once this event has been dealt with.
fn in_table(context: &mut Context<'_>, column: usize, job: impl FnOnce(&mut Ui, Handle<Table>) + 'static) {
    let node = context.node();
    context.defer(move |ui| {
        Header::table_of(ui, node, column).into_iter().zip([job]).for_each(|(table, job)| job(ui, table))
    });
}

fn resize(context: &mut Context<'_>, column: usize, width: f32, is_done: bool) {
    in_table(context, column, move |ui, table| Header::resize(ui, table, column, width, is_done));
}

pub(super) struct Heading {
    index: usize,
    column: TableColumn,
    title: Text,
    /// Which way the table is sorted by it.
    descending: Option<bool>,
}

impl Heading {
    pub fn new(index: usize) -> Node<Self> {
        let title = Text::new("")
            .with_overflow(Overflow::Ellipsis)
            .with_max_lines(1)
            .with_vertical_align(VerticalAlign::Center);
        Node::new(Self { index, column: TableColumn::new("", ""), title, descending: None }).with_font_weight(600)
    }

    pub fn shows(&self, column: &TableColumn, descending: Option<bool>) -> bool {
        (&self.column, self.descending) == (column, descending)
    }

    pub fn show(&mut self, column: TableColumn, descending: Option<bool>) {
        self.title.set_text(column.title());
        self.title.set_align(column.align());
        (self.column, self.descending) = (column, descending);
    }
}

impl Widget for Heading {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (content, em) = (painter.content_rect(), painter.font_size());
        emphasize(painter, if self.column.sortable() { 0.5 } else { 0.0 });
        painter.set_focus_ring(painter.rect().inset(0.3 * em));
        let Some(descending) = self.descending else { return painter.text(&self.title, content) };
        // The arrow goes beside the title, which stays over its cells.
        let (room, is_first) = ((1.1 * em).min(content.width), self.column.align() == Align::End);
        let width = painter.measurer(Width::Natural).text(&self.title).size().width.ceil().min(content.width - room);
        let start = match self.column.align() {
            Align::End => content.width - width,
            Align::Center => ((content.width - width) / 2.0).min(content.width - width - room),
            _ => 0.0,
        };
        let text = Rect { x: content.x + start, width, ..content };
        let x = if is_first { text.x - room + 0.3 * em } else { text.right() + room - 0.3 * em };
        painter.text(&self.title, mirrored(painter, text, content));
        let states = painter.states().with(States::CHECKED, descending);
        let arrow = painter.nth_part(Table::ARROW, 0, states, Look::new());
        let place =
            mirrored(painter, centered(Point::new(x, content.center().y), Size::new(0.6 * em, 0.6 * em)), content);
        chevron(painter, (Table::ARROW, &arrow), place, Point::new(0.0, if descending { 1.0 } else { -1.0 }));
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        Skin::new().with_padding([0.0, 0.75 * em])
    }

    fn part(&self) -> Option<Part> {
        Some(Table::HEADING)
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn states(&self) -> States {
        States::NONE.with(States::SELECTED, self.descending.is_some())
    }

    fn interaction(&self) -> Interaction {
        match (self.column.sortable(), self.column.resizable()) {
            (true, _) => Interaction::Button,
            (false, true) => Interaction::Focus,
            (false, false) => Interaction::Pointer,
        }
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let index = self.index;
        match event {
            Event::Press(at) => return at.pointer.is_primary() && self.column.sortable(),
            Event::Click(_) if self.column.sortable() => {
                in_table(context, index, move |ui, table| Header::sort_by(ui, table, index))
            }
            Event::Key(key) if key.is_down() && ["ArrowLeft", "ArrowRight"].contains(&key.key()) => {
                let is_onwards = (key.key() == "ArrowRight") != context.is_right_to_left();
                match key.modifiers() {
                    Modifiers::NONE => {
                        in_table(context, index, move |ui, table| Header::step(ui, table, index, is_onwards))
                    }
                    Modifiers::SHIFT if self.column.resizable() => {
                        let more = if is_onwards { 1.0 } else { -1.0 } * context.font_size();
                        resize(context, index, context.rect().width + more, true);
                    }
                    _ => return false,
                }
            }
            _ => return false,
        }
        true
    }

    fn semantics(&self) -> Semantics {
        Semantics { descending: self.descending, ..Semantics::new(Role::ColumnHeading).with_name(self.title.text()) }
    }

    fn kind(&self) -> &'static str {
        "table-heading"
    }
}

pub(super) struct Divider {
    index: usize,
    pub title: String,
    /// The least width of its column, and the one that it has.
    pub span: [f32; 2],
    /// The pointer that drags it, and the column's width before that.
    grip: Option<(Pointer, f32)>,
}

impl Divider {
    pub fn new(index: usize) -> Node<Self> {
        Node::new(Self { index, title: String::new(), span: [0.0; 2], grip: None }).with_cursor(Cursor::EwResize)
    }
}

impl Widget for Divider {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (all, em, is_active) = (painter.rect(), painter.font_size(), painter.is_hovered() || painter.is_pressed());
        let color = if is_active { ThemeColor::Accent } else { ThemeColor::Border };
        let line = painter.part(Table::DIVIDER, Look::new().with_background(color));
        let size = if is_active { Size::new(em / 8.0, all.height) } else { Size::new(em / 16.0, all.height / 2.0) };
        painter.draw_part(&line, painter.part_rect(Table::DIVIDER, centered(all.center(), size)));
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn interaction(&self) -> Interaction {
        Interaction::Pointer
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let (holder, em, width) = (self.grip.map(|(pointer, _)| pointer), context.font_size(), self.span[1]);
        match (event, self.grip) {
            (Event::Press(at), None) if at.pointer.is_primary() => self.grip = Some((at.pointer, width)),
            (Event::DragStart(at) | Event::Click(at), _) => return holder.is_none_or(|own| own == at.pointer),
            (Event::Move(at), Some((pointer, before))) if pointer == at.pointer => {
                let moved = (at.position.x - at.start.x) * if context.is_right_to_left() { -1.0 } else { 1.0 };
                resize(context, self.index, before + moved, false);
            }
            (Event::Release(at), Some((pointer, before))) if pointer == at.pointer => {
                self.grip = None;
                if before != width {
                    resize(context, self.index, width, true);
                }
            }
            (&Event::Cancel(lost), Some((pointer, before))) if pointer == lost => {
                self.grip = None;
                if before != width {
                    resize(context, self.index, before, false);
                }
            }
            (Event::Action(Action::Increment), _) => resize(context, self.index, width + em, true),
            (Event::Action(Action::Decrement), _) => resize(context, self.index, width - em, true),
            (&Event::Action(Action::SetValue(Value::Number(width))), _) => {
                resize(context, self.index, width as f32, true)
            }
            _ => return false,
        }
        true
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Splitter).with_name(&self.title).with_value(Value::Number(self.span[1].into()))
    }

    fn kind(&self) -> &'static str {
        "table-divider"
    }
}
