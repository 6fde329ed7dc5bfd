//! A list whose rows are cut into columns, under a header that stays.

mod amount;
mod cells;
mod column;
mod header;
mod heading;
mod items;
mod sort;

use std::fmt;
use std::rc::Rc;

use self::cells::{Cell, Columns};
pub use self::column::{ColumnWidth, TableColumn};
use self::header::Header;
use self::items::Items;
pub use self::sort::Sort;
use super::list::{Host, News, list_settings};
use crate::builders::builders;
use crate::{
    Arrangement, Context, Data, Event, Form, Handle, Interaction, Key, Kind, List, ListRow, Measurement, Measurer,
    Node, Painter, Part, Rect, Role, RowBuilder, RowSelection, Semantics, ShownRows, Signal, Skin, Theme, Ui, Widget,
    Width, limits,
};

/// Items in rows and columns, of which only the rows on screen exist. It sorts its items itself.
///
/// Its selection and its signals give the index of an *item*, which sorting does not change.
///
/// ```
/// use rimlight::{Align, Sort, Table, TableColumn, Ui};
///
/// let pumps = [("Feed", 12.5), ("Drain", 8.0), ("Spare", 0.0)];
/// let flow = TableColumn::new("flow", "Flow").with_sortable(true).with_align(Align::End);
/// let table = Table::new([TableColumn::new("name", "Pump"), flow]).with_items(pumps.len(), move |item, column| match column {
///     "name" => pumps[item].0.into(),
///     _ => pumps[item].1.into(),
/// });
/// let mut ui = Ui::new();
/// let table = ui.add(ui.root(), table.with_sort(Sort::ascending("flow")));
/// assert_eq!(ui[table].item_in_row(0), 2);
/// ```
pub struct Table {
    list: List,
    columns: Vec<TableColumn>,
    column_widths: Vec<ColumnWidth>,
    items: Items,
    /// What fills whole rows, as a scene does.
    builder: Option<RowBuilder>,
    cells: Vec<Cell>,
    /// How the columns were last laid out.
    laid_out: Columns,
    /// `None` once the columns have changed.
    header: Option<Handle<Header>>,
}

impl Table {
    /// The box of each row. The height in its `size` stands in for an unset `row-height`.
    pub const ROW: Part = List::ROW;
    /// The line under each row. The height in its `size` is its thickness.
    pub const RULE: Part = Part::new("rule", "The line under each row. The height in its `size` is its thickness.");
    /// The band of the headings, under which the rows scroll. Its `size` gives its height.
    pub const HEADER: Part =
        Part::new("header", "The band of the headings, under which the rows scroll. Its `size` gives its height.");
    /// A column's heading, which is selected while the table is sorted by it. Its `padding` at the sides is the cells' too.
    pub const HEADING: Part = Part::new(
        "heading",
        "A column's heading, which is selected while the table is sorted by it. Its `padding` at the sides is the cells' too.",
    );
    /// The arrow that shows which way it is sorted, which a picture replaces. It is checked while the greatest comes first.
    pub const ARROW: Part = Part::new(
        "arrow",
        "The arrow that shows which way it is sorted, which a picture replaces. It is checked while the greatest comes first.",
    );
    /// The line at which a column is dragged wider.
    pub const DIVIDER: Part = Part::new("divider", "The line at which a column is dragged wider.");
    /// The bar that shows how far it is scrolled.
    pub const SCROLL_BAR: Part = List::SCROLL_BAR;
    /// The lane in which that runs.
    pub const SCROLL_TRACK: Part = List::SCROLL_TRACK;
    /// The user selected the item with this index.
    pub const CHANGED: Signal<Self, usize> = Signal::new("changed");
    /// The user clicked the item with this index, or pressed Enter on it.
    pub const CLICKED: Signal<Self, usize> = Signal::new("clicked");
    /// The user changed which items are selected, in a table of [multiple](Self::set_multiple) choice.
    pub const SELECTION_CHANGED: Signal<Self, RowSelection> = Signal::new("selection-changed");
    /// As [`List::SCROLLED`].
    pub const SCROLLED: Signal<Self, ShownRows> = <Self as Host>::SCROLLED;
    /// The user sorted it.
    pub const SORTED: Signal<Self, Sort> = Signal::new("sorted");
    /// The user has finished changing a column's width.
    pub const RESIZED: Signal<Self, ColumnWidth> = Signal::new("resized");

    /// A table with these columns, and no items.
    pub fn new(columns: impl IntoIterator<Item = TableColumn>) -> Node<Self> {
        let (column_widths, items, builder, cells, laid_out, header) = Default::default();
        let (list, none) = (List::hosted(Self::fill_row), Vec::new());
        Node::new(Self { list, columns: none, column_widths, items, builder, cells, laid_out, header })
            .with_columns(columns)
    }

    /// The columns.
    pub fn columns(&self) -> &[TableColumn] {
        &self.columns
    }

    /// Replaces the columns. Their keys should differ.
    pub fn set_columns(&mut self, columns: impl IntoIterator<Item = TableColumn>) {
        let columns = limits::cut_list(columns, limits::COLUMNS, "columns");
        let keys =
            |columns: &[TableColumn]| Vec::from_iter(columns.iter().map(|own| (own.key().to_owned(), own.align())));
        if keys(&columns) != keys(&self.columns) {
            self.header = None;
            self.list.rebuild();
        }
        self.columns = columns;
    }

    /// The widths that the user has dragged columns to.
    pub fn column_widths(&self) -> &[ColumnWidth] {
        &self.column_widths
    }

    /// Sets the widths that win over those of the columns, as when they are restored from a file.
    pub fn set_column_widths(&mut self, widths: impl IntoIterator<Item = ColumnWidth>) {
        let widths = widths.into_iter().map(|own| ColumnWidth { width: limits::DISTANCE.clamp(own.width), ..own });
        self.column_widths = limits::cut_list(widths, limits::COLUMNS, "widths");
    }

    /// Has a column's cells be other than labels. `make` adds one node to a row, and `show` has that show an item, at first and
    /// whenever the item changes or moves. A callback of the node learns its item from [`item_of`](Self::item_of).
    ///
    /// ```
    /// use rimlight::{Button, Table, TableColumn, Ui};
    ///
    /// let table = Table::new([TableColumn::new("stop", "")]).with_items(3, |_, _| ().into()).with_cell(
    ///     "stop",
    ///     |ui, row| {
    ///         let button = ui.add(row, Button::new(""));
    ///         ui.on(button, Button::CLICKED, move |ui, ()| println!("{:?}", Table::item_of(ui, button)));
    ///         button
    ///     },
    ///     |ui, button, item| ui[button].set_text(format!("Stop pump {item}")),
    /// );
    /// ```
    pub fn set_cell<W: Widget>(
        &mut self,
        column: impl Into<String>,
        make: impl Fn(&mut Ui, Handle<ListRow>) -> Handle<W> + 'static,
        show: impl Fn(&mut Ui, Handle<W>, usize) + 'static,
    ) {
        let column = column.into();
        self.cells.retain(|cell| cell.column != column);
        let show = move |ui: &mut Ui, node, item| {
            if let Some(node) = ui.downcast(node) {
                show(ui, node, item)
            }
        };
        self.cells.push(Cell { column, make: Rc::new(move |ui, row| make(ui, row).into()), show: Rc::new(show) });
        self.list.rebuild();
    }

    list_settings!();

    pub(super) fn declare() -> Kind<Self> {
        let kind = Kind::new(
            "table",
            "Items in columns that sort and resize, of which only the rows on screen are built.",
            || Self::new([]),
        );
        let columns = |own: &Self| own.columns.clone();
        let widths = |own: &Self| own.column_widths.clone();
        let selected = "The index of the selected item, from 0. With `multiple`, of the item that the keyboard is at.";
        let kind = kind
            .with_items()
            .with_key(Key::new(
                "columns",
                "Its columns, from the start.",
                TableColumn::list_form(),
                columns,
                Self::set_columns,
            ))
            .with_key(
                Key::new(
                    "sort",
                    "The column that it is sorted by.",
                    Sort::form().optional(),
                    |own: &Self| own.sort().cloned(),
                    Self::set_sort,
                )
                .editable(),
            )
            .with_key(
                Key::new(
                    "column-widths",
                    "The widths that the user has dragged columns to.",
                    ColumnWidth::list_form(),
                    widths,
                    Self::set_column_widths,
                )
                .editable(),
            )
            .with_key(
                Key::new("selected", selected, Form::index().optional(), Self::selected, Self::set_selected).editable(),
            )
            .with_key(
                Key::new(
                    "selection",
                    "With `multiple`, the indices of the selected items.",
                    RowSelection::form(),
                    Self::selection,
                    Self::set_selection,
                )
                .editable(),
            )
            .with_signal(Self::CHANGED, "The user selected an item; the value is its index in `items`.")
            .with_signal(
                Self::CLICKED,
                "The user clicked an item, or pressed Enter on it; the value is its index in `items`.",
            )
            .with_signal(
                Self::SELECTION_CHANGED,
                "With `multiple`, the user changed the `selection`, which is the value.",
            )
            .with_signal(Self::SORTED, "The user changed the `sort`, which is the value.")
            .with_signal(
                Self::RESIZED,
                "The user changed a column's width; the value has its `column` and its `width`.",
            );
        [Self::HEADER, Self::HEADING, Self::ARROW, Self::DIVIDER, Self::RULE]
            .into_iter()
            .fold(List::declare_in(kind), Kind::with_part)
    }
}

impl Node<Table> {
    builders! { Table:
        with_columns = set_columns(columns: impl IntoIterator<Item = TableColumn>);
        with_column_widths = set_column_widths(widths: impl IntoIterator<Item = ColumnWidth>);
        with_items = set_items(count: usize, fields: impl Fn(usize, &str) -> Data + 'static);
        with_keys = set_keys(keys: impl IntoIterator<Item = u64>);
        with_sort = set_sort(sort: impl Into<Option<Sort>>);
        with_selected = set_selected(item: impl Into<Option<usize>>);
        with_selection = set_selection(items: impl Into<RowSelection>);
    }

    list_settings!(builders of Table);

    /// The builder form of [`Table::set_cell`].
    #[must_use = "this returns the changed value; the setter changes one in place"]
    pub fn with_cell<W: Widget>(
        mut self,
        column: impl Into<String>,
        make: impl Fn(&mut Ui, Handle<ListRow>) -> Handle<W> + 'static,
        show: impl Fn(&mut Ui, Handle<W>, usize) + 'static,
    ) -> Self {
        self.set_cell(column, make, show);
        self
    }
}

impl Host for Table {
    const ROW_ROLE: Role = Role::TableRow;
    const RULE: Option<Part> = Some(Self::RULE);

    fn list(&self) -> &List {
        &self.list
    }

    fn list_mut(&mut self) -> &mut List {
        &mut self.list
    }

    fn report(ui: &mut Ui, table: Handle<Self>, news: News) {
        let [changed, clicked] = [news.changed, news.clicked].map(|row| Some(ui[table].item_in_row(row?)));
        if let Some(item) = changed {
            ui.emit(table, Self::CHANGED, item);
        }
        if news.is_selection_new {
            ui.emit(table, Self::SELECTION_CHANGED, ui[table].selection());
        }
        if let Some(item) = clicked {
            ui.emit(table, Self::CLICKED, item);
        }
    }

    fn follow_row(ui: &mut Ui, table: Handle<Self>, row: Handle<ListRow>) {
        Self::fit_cells(ui, table, row);
    }
}

impl Widget for Table {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (all, top) = (painter.rect(), painter.content_rect().y - self.list.header());
        // Rows must not come out again above the header.
        if top > 0.01 {
            painter.set_clip(Rect { y: top, height: (all.height - top).max(0.0), ..all });
        }
        self.list.paint(painter);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let em = measurer.font_size();
        let natural = self
            .columns
            .iter()
            .map(|own| own.width().unwrap_or(8.0 * em * own.grow().min(4.0)).max(own.least_width(em)))
            .sum();
        let width = match measurer.available_width() {
            Width::Natural => natural,
            Width::Narrowest => 0.0,
            Width::AtMost(width) => width.min(natural),
        };
        Measurement::new(width, self.list.measure(measurer).size().height)
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Rows
    }

    fn skin(&self, _theme: &Theme, _em: f32) -> Skin {
        Skin::new().with_header(self.list.header())
    }

    fn update(ui: &mut Ui, table: Handle<Self>) {
        Self::update_order(ui, table);
        let height = Header::height(&ui.view(table));
        if ui[table].list.header() != height {
            ui[table].list.set_header(height);
            ui.update_layout();
        }
        Self::lay_out_columns(ui, table);
        Header::follow(ui, table);
        List::update_in(ui, table);
    }

    fn interaction(&self) -> Interaction {
        self.list.interaction()
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        self.list.event_in::<Self>(event, context)
    }

    fn semantics(&self) -> Semantics {
        Semantics { role: Role::Table, ..self.list.semantics() }
    }

    fn kind(&self) -> &'static str {
        "table"
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("columns", &self.columns).field("list", &self.list).finish_non_exhaustive()
    }
}
