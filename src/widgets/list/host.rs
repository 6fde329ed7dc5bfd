//! What a list needs of the widget that it works for: itself, a table or a tree.

use super::{List, ListRow, ShownRows};
use crate::{Handle, Menu, Part, Role, Signal, Ui, Widget};

/// What the user has done to the rows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::widgets) struct News {
    /// The row that has become the selected one.
    pub changed: Option<usize>,
    pub is_selection_new: bool,
    /// Whether the rows that it did not touch stay as they were.
    pub keeps_others: bool,
    pub clicked: Option<usize>,
    /// Whether that was the second click of two.
    pub is_double: bool,
}

/// Where a row stands in a tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::widgets) struct Branch {
    pub depth: usize,
    /// `None` for a leaf.
    pub expanded: Option<bool>,
}

/// A widget whose children are the rows of a list that it holds.
pub(in crate::widgets) trait Host: Widget + Sized {
    const ROW_ROLE: Role;
    /// The line under each row.
    const RULE: Option<Part> = None;
    const SCROLLED: Signal<Self, ShownRows> = Signal::new(List::SCROLLED.name());

    fn list(&self) -> &List;
    fn list_mut(&mut self) -> &mut List;

    /// Sends the signals.
    fn report(ui: &mut Ui, host: Handle<Self>, news: News);

    fn branch(&self, _row: usize) -> Option<Branch> {
        None
    }

    /// Opens or closes a branch for assistive technology.
    fn unfold(_ui: &mut Ui, _host: Handle<Self>, _row: usize, _is_open: bool) {}

    /// Is told that a row or its children have changed.
    fn follow_row(_ui: &mut Ui, _host: Handle<Self>, _row: Handle<ListRow>) {}
}

impl Host for List {
    const ROW_ROLE: Role = Role::ListItem;

    fn list(&self) -> &List {
        self
    }

    fn list_mut(&mut self) -> &mut List {
        self
    }

    fn report(ui: &mut Ui, list: Handle<Self>, news: News) {
        if let Some(index) = news.changed {
            ui.emit(list, Self::CHANGED, index);
        }
        if news.is_selection_new {
            ui.emit(list, Self::SELECTION_CHANGED, ui[list].selection());
        }
        if let Some(index) = news.clicked {
            ui.emit(list, Self::CLICKED, index);
        }
    }
}

impl List {
    pub(in crate::widgets) fn update_in<W: Host>(ui: &mut Ui, list: Handle<W>) {
        Self::show_rows(ui, list);
        if ui.get(list).is_some() {
            Self::follow_menu(ui, list);
        }
    }

    /// A menu that opens at a point is for the row there, if there is one. Any other is for the selected row.
    fn follow_menu<W: Host>(ui: &mut Ui, list: Handle<W>) {
        let open = ui.children(list).filter_map(|child| ui.downcast::<Menu>(child)).find(|&menu| ui[menu].visible());
        let (own, view) = (ui[list].list(), ui.view(list));
        if own.is_menu_open != open.is_some() {
            let row_of = |menu: Handle<Menu>| ui[menu].opened_at().map_or(own.selected(), |at| own.row_at(at.y, &view));
            let row = open.map_or(own.menu_row, row_of);
            let own = ui[list].list_mut();
            (own.menu_row, own.is_menu_open) = (row, open.is_some());
        }
    }

    /// Where the item is now whose row was laid out at this index.
    pub(in crate::widgets) fn index_of(&self, row: usize) -> Option<usize> {
        self.built.index_of(row).filter(|&index| index < self.count)
    }
}

/// Gives a widget the settings of the list in its field `list`, or its node their builders.
macro_rules! list_settings {
    () => {
        list_settings! {
            row_height -> Option<f32>, set_row_height(impl Into<Option<f32>>);
            measures_rows -> bool, set_measures_rows(bool);
            selectable -> bool, set_selectable(bool);
            multiple -> bool, set_multiple(bool);
            scroll -> f64, set_scroll(f64);
            scroll_bars -> bool, set_scroll_bars(bool);
            scroll_events -> bool, set_scroll_events(bool);
        }
    };
    (builders of $name:ident) => {
        builders! { $name:
            with_row_height = set_row_height(height: f32);
            with_measures_rows = set_measures_rows(measures: bool);
            with_selectable = set_selectable(selectable: bool);
            with_multiple = set_multiple(multiple: bool);
            with_scroll = set_scroll(y: f64);
            with_scroll_bars = set_scroll_bars(shown: bool);
            with_scroll_events = set_scroll_events(sent: bool);
        }
    };
    ($($get:ident -> $value:ty, $set:ident($argument:ty);)+) => {$(
        #[doc = concat!("As [`List::", stringify!($get), "`].")]
        pub fn $get(&self) -> $value {
            self.list.$get()
        }

        #[doc = concat!("As [`List::", stringify!($set), "`].")]
        pub fn $set(&mut self, value: $argument) {
            self.list.$set(value);
        }
    )+};
}

pub(in crate::widgets) use list_settings;
