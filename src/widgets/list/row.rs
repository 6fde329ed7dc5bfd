//! One row of a list.

use super::input::Manner;
use super::{Branch, Host};
use crate::widgets::floating::is_menu_key;
use crate::widgets::look::{derefs_to, ink};
use crate::{
    Action, AlignItems, Arrangement, Context, Event, Flex, Handle, Interaction, List, Look, Node, NodeId, Painter,
    Part, Pointer, PointerEvent, Rect, Role, Semantics, Skin, States, Theme, ThemeColor, Ui, Value, Widget,
};

/// A row that a [`List`](crate::List) has made for its builder to fill. It lays its children out as a
/// [`Row`](crate::Row) does, centred and 12 apart, and derefs to its [`Flex`].
#[derive(Debug)]
pub struct ListRow {
    flex: Flex,
    pub(super) state: RowState,
    role: Role,
    rule: Option<Part>,
    /// Passes word on to its parent, whose type only this knows.
    tell: fn(&mut Ui, NodeId, Word),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RowState {
    position: [usize; 2],
    selectable: bool,
    selected: bool,
    branch: Option<Branch>,
}

/// What a row tells its list.
#[derive(Clone, Copy)]
enum Word {
    Clicked(PointerEvent),
    PointedAt,
    /// It is pointed at if a menu has opened.
    AskedForMenu,
    Unfold(bool),
    Changed,
}

impl ListRow {
    pub(super) fn state(host: &impl Host, index: usize) -> RowState {
        let list = host.list();
        let selected = if list.multiple { list.selection.contains(index) } else { list.selected == Some(index) };
        RowState { position: [index, list.count], selectable: list.selectable, selected, branch: host.branch(index) }
    }

    pub(super) fn new<W: Host>(host: &W, index: usize) -> Node<Self> {
        let mut flex = Flex::default();
        flex.set_gap(12.0);
        flex.set_align_items(AlignItems::Center);
        let own = Self { flex, state: Self::state(host, index), role: W::ROW_ROLE, rule: W::RULE, tell: hear::<W> };
        Node::new(own).with_row_index(index)
    }

    /// Tells its list once this event has been dealt with.
    fn send(&self, word: Word, context: &mut Context<'_>) {
        let (row, tell) = (context.node(), self.tell);
        context.defer(move |ui| tell(ui, row, word));
    }
}

fn hear<W: Host>(ui: &mut Ui, row: NodeId, word: Word) {
    let list = ui.get(row).and_then(|_| ui.downcast::<W>(ui.parent(row)?));
    let Some((list, index)) = list.and_then(|list| Some((list, ui[list].list().index_of(ui[row].row_index())?))) else {
        return;
    };
    match word {
        Word::Clicked(at) => {
            let own = ui[list].list_mut();
            own.manner = Some(Manner::of_click(&at, own.multiple));
            ui.perform(list, Action::SetValue(Value::Index(Some(index))));
        }
        Word::AskedForMenu if ui.modal().is_none_or(|modal| ui[modal].semantics().role != Role::Menu) => {}
        Word::AskedForMenu | Word::PointedAt => List::point_at(ui, list, index),
        Word::Unfold(is_open) => W::unfold(ui, list, index, is_open),
        Word::Changed => {
            let known = ui[list].list().measured.as_ref().and_then(|all| all.height_of(ui[row].row_index()));
            if known.is_some_and(|height| height != ui.view(row).rect().height) {
                // Being borrowed has it updated.
                ui[list].list_mut();
            }
            if let Some(row) = ui.downcast(row) {
                W::follow_row(ui, list, row);
            }
        }
    }
}

derefs_to!(ListRow.flex: Flex);

impl Widget for ListRow {
    fn paint(&self, painter: &mut Painter<'_>) {
        let tint = painter.emphasis() / 2.0;
        let color = match self.state.selected && !painter.is_restyled_for(States::SELECTED) {
            true => painter.theme().color(ThemeColor::Accent).faded(0.18 + tint),
            false => ink(painter).faded(tint),
        };
        painter.overlay_box(color);
        if let Some(part) = self.rule {
            let line = Rect { height: painter.font_size() / 16.0, ..painter.rect() };
            let line = painter.part_rect(part, line);
            let rule =
                painter.part(part, Look::new().with_background(painter.theme().color(ThemeColor::Border).faded(0.6)));
            painter.draw_part(&rule, Rect { y: painter.rect().height - line.height, ..line });
        }
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Row(self.flex)
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        Skin::new().with_padding([0.0, if self.role == Role::TreeItem { 0.25 } else { 0.875 } * em])
    }

    fn part(&self) -> Option<Part> {
        Some(List::ROW)
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn states(&self) -> States {
        States::NONE.with(States::SELECTED, self.state.selected)
    }

    fn update(ui: &mut Ui, row: Handle<Self>) {
        (ui[row].tell)(ui, row.into(), Word::Changed);
    }

    fn interaction(&self) -> Interaction {
        if self.state.selectable { Interaction::Pointer } else { Interaction::None }
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        match event {
            &Event::Click(at) if self.state.selectable => self.send(Word::Clicked(at), context),
            Event::Press(at) if at.pointer == Pointer::RightButton => self.send(Word::PointedAt, context),
            Event::LongPress(_) => self.send(Word::AskedForMenu, context),
            Event::Key(key) if is_menu_key(key) => self.send(Word::AskedForMenu, context),
            Event::Action(action @ (Action::Increment | Action::Decrement)) if self.state.branch.is_some() => {
                self.send(Word::Unfold(*action == Action::Increment), context);
                return true;
            }
            _ => {}
        }
        self.state.selectable && matches!(event, Event::Press(at) | Event::Click(at) if at.pointer.is_primary())
    }

    fn semantics(&self) -> Semantics {
        let value = self.state.selectable.then_some(Value::Bool(self.state.selected));
        let (depth, expanded) = self.state.branch.map_or((None, None), |own| (Some(own.depth), own.expanded));
        Semantics { value, position: Some(self.state.position), depth, expanded, ..Semantics::new(self.role) }
    }

    fn kind(&self) -> &'static str {
        "list-row"
    }
}
