//! One row of a list.

use super::super::floating::is_menu_key;
use super::super::look::{derefs_to, ink};
use crate::{
    Action, AlignItems, Arrangement, Context, Event, Flex, Handle, Interaction, List, Node, Painter, Part, Pointer,
    Role, Semantics, Skin, States, Theme, ThemeColor, Ui, Value, Widget,
};

/// A row that a [`List`](crate::List) has made for its builder to fill. It lays its children out as a
/// [`Row`](crate::Row) does, centred and 12 apart, and derefs to its [`Flex`].
#[derive(Debug)]
pub struct ListRow {
    flex: Flex,
    pub(super) state: RowState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RowState {
    position: [usize; 2],
    selectable: bool,
    selected: bool,
}

impl ListRow {
    pub(super) fn state(index: usize, count: usize, selectable: bool, selected: Option<usize>) -> RowState {
        RowState { position: [index, count], selectable, selected: selected == Some(index) }
    }

    pub(super) fn new(state: RowState) -> Node<Self> {
        let mut flex = Flex::default();
        flex.set_gap(12.0);
        flex.set_align_items(AlignItems::Center);
        Node::new(Self { flex, state })
    }
}

/// Has `tell` called with the row's list and its index, once this event has been dealt with.
fn tell_list(context: &mut Context<'_>, tell: fn(&mut Ui, Handle<List>, usize)) {
    let row = context.node();
    context.defer(move |ui| {
        let list = ui.get(row).and_then(|_| ui.downcast::<List>(ui.parent(row)?));
        if let Some((list, index)) = list.and_then(|list| Some((list, ui[list].index_of(ui[row].row_index())?))) {
            tell(ui, list, index);
        }
    });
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
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Row(self.flex)
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        Skin::new().with_padding([0.0, 0.875 * em])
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

    fn interaction(&self) -> Interaction {
        if self.state.selectable { Interaction::Pointer } else { Interaction::None }
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let point_if_menu_opens = |ui: &mut Ui, list, index| {
            if ui.modal().is_some_and(|modal| ui[modal].semantics().role == Role::Menu) {
                List::point_at(ui, list, index);
            }
        };
        match event {
            Event::Click(_) if self.state.selectable => tell_list(context, |ui, list, index| {
                ui.perform(list, Action::SetValue(Value::Index(Some(index))));
            }),
            Event::Press(at) if at.pointer == Pointer::RightButton => tell_list(context, List::point_at),
            Event::LongPress(_) => tell_list(context, point_if_menu_opens),
            Event::Key(key) if is_menu_key(key) => {
                tell_list(context, point_if_menu_opens);
            }
            _ => {}
        }
        self.state.selectable && matches!(event, Event::Press(at) | Event::Click(at) if at.pointer.is_primary())
    }

    fn semantics(&self) -> Semantics {
        let value = self.state.selectable.then_some(Value::Bool(self.state.selected));
        Semantics { value, position: Some(self.state.position), ..Semantics::new(Role::ListItem) }
    }

    fn kind(&self) -> &'static str {
        "list-row"
    }
}
