//! Any number of rows, of which only those on screen exist.

mod anchor;
mod arrange;
mod built_rows;
mod focus_mark;
mod geometry;
mod host;
mod input;
mod keys;
mod measure;
mod row;
mod selection;

use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;

use self::anchor::Anchor;
use self::built_rows::BuiltRows;
pub use self::geometry::ShownRows;
pub(super) use self::host::{Branch, Host, News, list_settings};
use self::input::Manner;
use self::measure::Measured;
pub use self::row::ListRow;
pub use self::selection::RowSelection;
use super::scroller::Scroller;
use crate::builders::builders;
use crate::limits;
use crate::{
    Arrangement, Context, Event, Handle, Interaction, Measurement, Measurer, Node, Painter, Part, Role, Semantics,
    Signal, Ui, Value, Widget, Width,
};

type Builder = Rc<dyn Fn(&mut Ui, Handle<ListRow>, usize)>;

/// The most rows that are built at once, however high the list is.
const MOST_BUILT: usize = 2000;

/// Rows, each built when it scrolls into view and removed when it leaves.
///
/// ```
/// use rimlight::{Label, List, Ui};
///
/// let mut ui = Ui::new();
/// let list = List::new(1_000_000, |ui, row, index| _ = ui.add(row, Label::new(format!("Order {index}"))));
/// let list = ui.add(ui.root(), list.with_size(300.0, 200.0));
/// ui[list].scroll_to_row(900_000);
/// ui.update();
/// assert!(ui.node_count() < 20);
/// ```
pub struct List {
    count: usize,
    build: Builder,
    updater: Option<Builder>,
    row_height: Option<f32>,
    selectable: bool,
    selected: Option<usize>,
    multiple: bool,
    selection: RowSelection,
    /// Where a range that Shift selects begins.
    pivot: Option<usize>,
    /// How the row is picked that is about to be.
    manner: Option<Manner>,
    /// What is known of the rows on screen, if each is as high as it needs.
    measured: Option<Box<Measured>>,
    /// The width of the rows, if they may be wider than the list.
    pub(super) row_width: Option<f32>,
    scroll_bars: bool,
    scroll_events: bool,
    scroller: Scroller,
    /// A row to keep in view, whatever size the list is given, until it is scrolled otherwise or its data changes.
    wanted: Option<usize>,
    anchor: Anchor,
    /// The row that its menu was last opened on, and whether that is still open.
    menu_row: Option<usize>,
    is_menu_open: bool,
    /// One for each row, or none.
    keys: Vec<u64>,
    built: BuiltRows,
}

impl List {
    /// The bar that shows how far it is scrolled.
    pub const SCROLL_BAR: Part = super::scroller::SCROLL_BAR;
    /// The lane in which that runs.
    pub const SCROLL_TRACK: Part = super::scroller::SCROLL_TRACK;
    /// The box of each row. The height in its `size` stands in for an unset `row-height`.
    pub const ROW: Part =
        Part::new("row", "The box of each row. The height in its `size` stands in for an unset `row-height`.");
    /// The user selected the row with this index.
    pub const CHANGED: Signal<Self, usize> = Signal::new("changed");
    /// The user clicked the row with this index, or pressed Enter on it.
    pub const CLICKED: Signal<Self, usize> = Signal::new("clicked");
    /// The user changed which rows are selected, in a list of [multiple](Self::set_multiple) choice.
    pub const SELECTION_CHANGED: Signal<Self, RowSelection> = Signal::new("selection-changed");
    /// The user scrolled other rows into view. It is sent if it has a callback, or [`scroll_events`](Self::scroll_events) holds.
    pub const SCROLLED: Signal<Self, ShownRows> = Signal::new("scrolled");

    /// A list of `count` rows. `build` fills an empty row for an index, and should change nothing else.
    pub fn new(count: usize, build: impl Fn(&mut Ui, Handle<ListRow>, usize) + 'static) -> Node<Self> {
        Node::new(Self::of(count, Rc::new(build)))
    }

    /// An empty list for a widget that holds one. `fill` both builds a row and updates one.
    pub(super) fn hosted(fill: fn(&mut Ui, Handle<ListRow>, usize)) -> Self {
        Self { updater: Some(Rc::new(fill)), ..Self::of(0, Rc::new(fill)) }
    }

    /// Has every row built again.
    pub(super) fn rebuild(&mut self) {
        self.built.discard();
    }

    fn of(count: usize, build: Builder) -> Self {
        Self {
            count,
            build,
            updater: None,
            row_height: None,
            selectable: true,
            selected: None,
            multiple: false,
            selection: RowSelection::default(),
            pivot: None,
            manner: None,
            measured: None,
            row_width: None,
            scroll_bars: true,
            scroll_events: false,
            scroller: Scroller::new(),
            wanted: None,
            anchor: Anchor::new(),
            menu_row: None,
            is_menu_open: false,
            keys: Vec::new(),
            built: BuiltRows::default(),
        }
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Sets the number of rows, and has those on screen built again, even if the number is the same. Call it whenever
    /// their data changes.
    ///
    /// Unless there is an [updater](Self::set_updater), their nodes are removed: a press on them is cancelled, handles to
    /// them go stale, and their callbacks and what was typed in them are lost. The
    /// scroll and the selected index stay, and the focus goes to the same place in the new row. Another number than
    /// there are [keys](Self::set_keys) drops the keys.
    pub fn set_count(&mut self, count: usize) {
        self.change_rows(count, |_| true);
    }

    /// Sets the number of rows, and has just those built again for which `changed` holds. The others keep their state,
    /// such as a press or what is typed in them.
    pub fn change_rows(&mut self, count: usize, changed: impl Fn(usize) -> bool) {
        self.count = count;
        if self.keys.len() != count {
            self.keys = Vec::new();
        }
        self.built.outdate(|index| index < count && changed(index));
        self.drop_reached_goal();
    }

    /// A row that has been brought into view is not chased once the data changes.
    fn drop_reached_goal(&mut self) {
        self.wanted.take_if(|wanted| self.built.indices().any(|index| index == *wanted));
    }

    /// What tells the rows' items apart. It is empty unless it has been set.
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// Has a row for each key, which stands for its item and should be unique.
    ///
    /// A row whose key is still there moves to its new index, and is not built again. Its state, a press, the selection
    /// and the focus go with it. The callbacks of a row should therefore hold its key, not its index.
    /// [`change_rows`](Self::change_rows) is for those whose data has changed.
    ///
    /// The list scrolls so that the rows on show stay where they are, unless it is at its start or follows its end. A row
    /// that is being pressed or edited stays even then, and one with the keyboard's focus stays on screen.
    pub fn set_keys(&mut self, keys: impl IntoIterator<Item = u64>) {
        let shown = self.rows_on_show();
        self.follow_keys(keys.into_iter().collect(), shown);
    }

    /// The same for rows that have been sorted anew, after which it does not scroll.
    pub(super) fn reorder(&mut self, keys: Vec<u64>) {
        self.wanted = None;
        self.follow_keys(keys, 0..0);
    }

    pub(super) fn clear_keys(&mut self) {
        self.keys = Vec::new();
    }

    fn follow_keys(&mut self, keys: Vec<u64>, shown: std::ops::Range<usize>) {
        let old = std::mem::replace(&mut self.keys, keys);
        self.count = self.keys.len();
        if old.is_empty() {
            self.fit_scroller(self.count);
            return self.set_count(self.count);
        }
        self.drop_reached_goal();
        // Only the few rows that matter are looked for, however many there are.
        let selection = self.selection.below(old.len());
        let marked = [self.selected, self.pivot, self.wanted, self.menu_row].into_iter().flatten();
        let followed = self.built.indices().chain(shown.clone()).chain(marked).chain(selection.iter());
        let mut places: HashMap<_, _> = followed.filter_map(|index| Some((*old.get(index)?, None))).collect();
        for (index, key) in self.keys.iter().enumerate() {
            if let Some(place) = places.get_mut(key) {
                place.get_or_insert(index);
            }
        }
        let place = |index: usize| *places.get(old.get(index)?)?;
        self.selection = selection.iter().filter_map(place).collect();
        self.move_marks(place);
        self.hold_still(shown, &old, place);
    }

    fn move_marks(&mut self, place: impl Fn(usize) -> Option<usize> + Copy) {
        for mark in [&mut self.selected, &mut self.pivot, &mut self.wanted, &mut self.menu_row] {
            *mark = mark.and_then(place);
        }
        self.built.move_to(place);
    }

    /// Takes away the first rows, as when a log drops its oldest lines. The others move up, with their state and their
    /// selection, and those on show stay where they are.
    pub fn drop_first(&mut self, count: usize) {
        let (count, is_held) = (count.min(self.count), !self.rows_on_show().is_empty());
        self.drop_reached_goal();
        self.keys.drain(..count.min(self.keys.len()));
        self.count -= count;
        self.selection.drop_first(count);
        self.move_marks(|index| index.checked_sub(count));
        if is_held {
            self.shift(-(count as i64));
        }
    }

    /// Replaces what fills a row, drops any updater, and has the rows on screen built again.
    pub fn set_builder(&mut self, build: impl Fn(&mut Ui, Handle<ListRow>, usize) + 'static) {
        (self.build, self.updater) = (Rc::new(build), None);
        self.built.discard();
    }

    /// Has `update` bring a row up to date when its data or its index changes, so that it need not be built again. A press
    /// on it then still clicks, and what was typed in it stays.
    ///
    /// ```
    /// use rimlight::{Label, List, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let prices = ui.store(vec!["4.20", "3.80"]);
    /// let list = List::new(2, move |ui, row, index| _ = ui.add(row, Label::new(ui[prices][index])));
    /// let list = list.with_updater(move |ui, row, index| {
    ///     let (label, price) = (ui.children(row).find_map(|child| ui.downcast::<Label>(child)), ui[prices][index]);
    ///     ui[label.expect("each row has a label")].set_text(price);
    /// });
    /// let list = ui.add(ui.root(), list.with_size(200.0, 100.0));
    /// ui.update();
    ///
    /// let rows = Vec::from_iter(ui.children(list));
    /// ui[prices][1] = "3.90";
    /// ui[list].set_count(2);
    /// assert!(ui.update() && ui.children(list).eq(rows));
    /// ```
    pub fn set_updater(&mut self, update: impl Fn(&mut Ui, Handle<ListRow>, usize) + 'static) {
        self.updater = Some(Rc::new(update));
    }

    /// The height of every row, if that is set.
    pub fn row_height(&self) -> Option<f32> {
        self.row_height
    }

    /// Sets the height of every row, at least 1. The default is 2.75 times the font size.
    pub fn set_row_height(&mut self, height: impl Into<Option<f32>>) {
        self.set_measures_rows(false);
        self.row_height = height.into().map(|height| limits::ROW_HEIGHT.clamp(height));
    }

    /// Whether each row is as high as its content.
    pub fn measures_rows(&self) -> bool {
        self.measured.is_some()
    }

    /// Sets whether each row is as high as its content, in place of one height for all. It is measured as it comes on screen.
    /// The [scroll](Self::scroll) then counts every row as of the default height, so that one value always shows one place.
    pub fn set_measures_rows(&mut self, measures: bool) {
        if measures != self.measures_rows() {
            (self.row_height, self.measured) = (None, measures.then(Box::default));
            self.scroller.set_travels(measures);
            self.rebuild();
        }
    }

    /// Whether the user can select and click rows.
    pub fn selectable(&self) -> bool {
        self.selectable
    }

    /// Sets whether the user can select and click rows.
    pub fn set_selectable(&mut self, selectable: bool) {
        self.selectable = selectable;
    }

    /// Whether the user can select several rows.
    pub fn multiple(&self) -> bool {
        self.multiple
    }

    /// Sets whether the user can select several rows. Those are then the [selection](Self::selection), and
    /// [`selected`](Self::selected) is only the row that the keyboard is at.
    pub fn set_multiple(&mut self, multiple: bool) {
        self.multiple = multiple;
    }

    /// The rows that are selected in a list of multiple choice.
    pub fn selection(&self) -> RowSelection {
        self.selection.below(self.count)
    }

    /// Selects these rows of a list of multiple choice, and no others.
    pub fn set_selection(&mut self, selection: impl Into<RowSelection>) {
        self.selection = selection.into();
    }

    /// The index of the selected row.
    pub fn selected(&self) -> Option<usize> {
        self.selected.filter(|&index| index < self.count)
    }

    /// Selects a row, without scrolling to it.
    pub fn set_selected(&mut self, index: impl Into<Option<usize>>) {
        (self.selected, self.pivot) = (index.into(), None);
    }

    /// How far it is scrolled from the top, within what the last layout allows.
    pub fn scroll(&self) -> f64 {
        self.scroller.offset()[1]
    }

    /// Scrolls it. A distance that is past the end keeps it at the end as rows are added, whenever the user is there.
    pub fn set_scroll(&mut self, y: f64) {
        self.scroller.set_offset([self.scroller.offset()[0], y]);
        self.wanted = None;
        self.anchor.note_scrolling();
    }

    /// Scrolls just far enough to show a row.
    pub fn scroll_to_row(&mut self, index: usize) {
        self.wanted = Some(index);
        self.anchor.note_scrolling();
    }

    /// Whether it has a bar when there are more rows than fit.
    pub fn scroll_bars(&self) -> bool {
        self.scroll_bars
    }

    /// Sets whether it has a bar when there are more rows than fit.
    pub fn set_scroll_bars(&mut self, shown: bool) {
        self.scroll_bars = shown;
    }

    /// Whether scenes and pipes are told of [`SCROLLED`](Self::SCROLLED).
    pub fn scroll_events(&self) -> bool {
        self.scroll_events
    }

    /// Sets whether [`SCROLLED`](Self::SCROLLED) is sent even though no callback is there for it.
    pub fn set_scroll_events(&mut self, sent: bool) {
        self.scroll_events = sent;
    }
}

impl Node<List> {
    builders! { List:
        with_count = set_count(count: usize);
        with_keys = set_keys(keys: impl IntoIterator<Item = u64>);
        with_updater = set_updater(update: impl Fn(&mut Ui, Handle<ListRow>, usize) + 'static);
        with_row_height = set_row_height(height: f32);
        with_measures_rows = set_measures_rows(measures: bool);
        with_multiple = set_multiple(multiple: bool);
        with_selection = set_selection(selection: impl Into<RowSelection>);
        with_scroll_events = set_scroll_events(sent: bool);
        with_selectable = set_selectable(selectable: bool);
        with_selected = set_selected(index: impl Into<Option<usize>>);
        with_scroll = set_scroll(y: f64);
        with_scroll_bars = set_scroll_bars(shown: bool);
    }
}

impl Widget for List {
    fn paint(&self, painter: &mut Painter<'_>) {
        let range = self.range(painter);
        let down = self.measured.as_ref().map_or(self.scroller.offset_within(range)[1], |measured| measured.scroll);
        self.scroller.paint_at(painter, down, range, self.scroll_bars);
        // Among several selected rows, the ring shows which one the keyboard is at.
        if let Some(row) = self.selected().filter(|_| self.multiple).and_then(|index| self.box_on_show(index, painter))
        {
            painter.set_focus_ring(row.inset(0.25 * painter.font_size()));
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let em = measurer.font_size();
        let width = match measurer.available_width() {
            Width::Natural => 16.0 * em,
            Width::Narrowest => 0.0,
            Width::AtMost(width) => width.min(16.0 * em),
        };
        let pitch = self.row_height.unwrap_or(measurer.part_size(Self::ROW, Self::usual_row(em)).height.max(1.0));
        Measurement::new(width, self.count.min(8) as f32 * pitch)
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Rows
    }

    fn update(ui: &mut Ui, list: Handle<Self>) {
        Self::update_in(ui, list);
    }

    fn interaction(&self) -> Interaction {
        if self.selectable { Interaction::Focus } else { Interaction::Pointer }
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        self.event_in::<Self>(event, context)
    }

    fn semantics(&self) -> Semantics {
        let value = self.selectable.then_some(Value::Index(self.selected()));
        Semantics { value, multiple: self.selectable && self.multiple, ..Semantics::new(Role::List) }
    }

    fn kind(&self) -> &'static str {
        "list"
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("List").field("count", &self.count).field("selected", &self.selected).finish_non_exhaustive()
    }
}
