//! Any number of rows, of which only those on screen exist.

mod anchor;
mod arrange;
mod built_rows;
mod focus_mark;
mod row;

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use self::anchor::Anchor;
use self::built_rows::BuiltRows;
pub use self::row::ListRow;
use super::look::is_plain;
use super::scroller::{Scroller, offset_form};
use crate::builders::builders;
use crate::limits;
use crate::{
    Action, Arrangement, Context, Event, Form, Handle, Interaction, ItemView, Key, Kind, Measurement, Measurer, Menu,
    Node, NodeView, Painter, Part, Point, Rect, Role, RowBuilder, Semantics, Signal, Size, Ui, Value, Widget, Width,
};

type Builder = Rc<dyn Fn(&mut Ui, Handle<ListRow>, usize)>;

/// The most rows that are built at once, however high the list is.
const MOST_BUILT: usize = 2000;

/// Rows of one height, each built when it scrolls into view and removed when it leaves.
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
    scroll_bars: bool,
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

    /// A list of `count` rows. `build` fills an empty row for an index, and should change nothing else.
    pub fn new(count: usize, build: impl Fn(&mut Ui, Handle<ListRow>, usize) + 'static) -> Node<Self> {
        Node::new(Self {
            count,
            build: Rc::new(build),
            updater: None,
            row_height: None,
            selectable: true,
            selected: None,
            scroll_bars: true,
            scroller: Scroller::new(),
            wanted: None,
            anchor: Anchor::new(),
            menu_row: None,
            is_menu_open: false,
            keys: Vec::new(),
            built: BuiltRows::default(),
        })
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
        let old = std::mem::replace(&mut self.keys, keys.into_iter().collect());
        self.count = self.keys.len();
        if old.is_empty() {
            return self.set_count(self.count);
        }
        self.drop_reached_goal();
        // Only the few rows that matter are looked for, however many there are.
        let followed =
            self.built.indices().chain(shown.clone()).chain(self.selected).chain(self.wanted).chain(self.menu_row);
        let mut places: HashMap<_, _> = followed.filter_map(|index| Some((*old.get(index)?, None))).collect();
        for (index, key) in self.keys.iter().enumerate() {
            if let Some(place) = places.get_mut(key) {
                place.get_or_insert(index);
            }
        }
        let place = |index: usize| *places.get(old.get(index)?)?;
        (self.selected, self.wanted) = (self.selected.and_then(place), self.wanted.and_then(place));
        self.menu_row = self.menu_row.and_then(place);
        self.built.move_to(place);
        self.hold_still(shown, &old, place);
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
        self.row_height = height.into().map(|height| limits::ROW_HEIGHT.clamp(height));
    }

    /// Whether the user can select and click rows.
    pub fn selectable(&self) -> bool {
        self.selectable
    }

    /// Sets whether the user can select and click rows.
    pub fn set_selectable(&mut self, selectable: bool) {
        self.selectable = selectable;
    }

    /// The index of the selected row.
    pub fn selected(&self) -> Option<usize> {
        self.selected.filter(|&index| index < self.count)
    }

    /// Selects a row, without scrolling to it.
    pub fn set_selected(&mut self, index: impl Into<Option<usize>>) {
        self.selected = index.into();
    }

    /// How far it is scrolled from the top, within what the last layout allows.
    pub fn scroll(&self) -> f64 {
        self.scroller.offset()[1]
    }

    /// Scrolls it. A distance that is past the end keeps it at the end as rows are added, whenever the user is there.
    pub fn set_scroll(&mut self, y: f64) {
        self.scroller.set_offset([0.0, y]);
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

    fn pitch(&self, view: &NodeView<'_>) -> f32 {
        self.row_height.unwrap_or_else(|| Self::default_pitch(view))
    }

    fn default_pitch(view: &NodeView<'_>) -> f32 {
        view.part_size(Self::ROW, Self::usual_row(view.font_size())).height.max(1.0)
    }

    fn usual_row(em: f32) -> Size {
        Size::new(0.0, 2.75 * em)
    }

    /// The height in which rows show, less what a docked keyboard covers.
    fn room(view: &NodeView<'_>) -> f64 {
        let covered = view.scroll_size().height - view.rect().height;
        (view.content_rect().height - covered).max(0.0).into()
    }

    fn range(&self, view: &NodeView<'_>) -> [f64; 2] {
        let all = self.count as f64 * f64::from(self.pitch(view));
        [0.0, (all - Self::room(view)).max(0.0)]
    }

    fn on_screen(&self, view: &NodeView<'_>) -> Range<usize> {
        let top = self.scroller.offset_within(self.range(view))[1] - f64::from(view.content_rect().y);
        let pitch = f64::from(self.pitch(view));
        let (first, end) = ((top / pitch) as usize, ((top + f64::from(view.rect().height)) / pitch).ceil() as usize);
        first..end.min(self.count).min(first.saturating_add(MOST_BUILT))
    }

    /// How far below the top of the list a row is.
    fn top_of(&self, index: usize, view: &NodeView<'_>) -> f64 {
        let index = index.min(self.count.saturating_sub(1));
        index as f64 * f64::from(self.pitch(view)) - self.scroller.offset_within(self.range(view))[1]
    }

    fn way_to_row(&self, index: usize, view: &NodeView<'_>) -> f64 {
        let top = self.top_of(index, view);
        Scroller::way_to(top, top + f64::from(self.pitch(view)), Self::room(view))
    }

    fn pick(&mut self, index: usize, context: &mut Context<'_>) {
        self.wanted = Some(index);
        let (top, pitch) = (self.top_of(index, context) - self.way_to_row(index, context), self.pitch(context));
        context.reveal(Rect { y: context.content_rect().y + top as f32, height: pitch, ..context.content_rect() });
        if self.selected.replace(index) != Some(index) {
            context.emit(Self::CHANGED, index);
        }
    }

    /// Where the item is now whose row was laid out at this index.
    fn index_of(&self, row: usize) -> Option<usize> {
        self.built.index_of(row).filter(|&index| index < self.count)
    }

    /// Selects the row that a context menu is asked for, without a click.
    fn point_at(ui: &mut Ui, list: Handle<Self>, index: usize) {
        ui[list].menu_row = Some(index);
        if ui[list].selectable && ui[list].selected.replace(index) != Some(index) {
            ui.emit(list, Self::CHANGED, index);
        }
    }

    /// A menu that opens at a point is for the row there, if there is one. Any other is for the selected row.
    fn follow_menu(ui: &mut Ui, list: Handle<Self>) {
        let open = ui.children(list).filter_map(|child| ui.downcast::<Menu>(child)).find(|&menu| ui[menu].visible());
        let (own, view) = (&ui[list], ui.view(list));
        if own.is_menu_open == open.is_some() {
            return;
        }
        let row_at = |at: Point| {
            let index = (own.scroll() + f64::from(at.y - view.content_rect().y)) / f64::from(own.pitch(&view));
            (0.0..own.count as f64).contains(&index).then_some(index as usize)
        };
        let row = open.map_or(own.menu_row, |menu| ui[menu].opened_at().map_or(own.selected(), row_at));
        (ui[list].menu_row, ui[list].is_menu_open) = (row, open.is_some());
    }

    fn key(&mut self, key: &str, context: &mut Context<'_>) -> bool {
        let page = ((context.content_rect().height / self.pitch(context)) as usize).max(1);
        let index = match (key, self.selected()) {
            ("Enter" | " ", Some(index)) => {
                context.emit(Self::CLICKED, index);
                index
            }
            ("Home", _) => 0,
            ("End", _) => usize::MAX,
            ("ArrowDown" | "ArrowUp" | "PageDown" | "PageUp", None) => self.on_screen(context).start,
            ("ArrowDown", Some(index)) => index + 1,
            ("ArrowUp", Some(index)) => index.saturating_sub(1),
            ("PageDown", Some(index)) => index.saturating_add(page),
            ("PageUp", Some(index)) => index.saturating_sub(page),
            _ => return false,
        };
        self.pick(index.min(self.count - 1), context);
        true
    }
}

impl Node<List> {
    builders! { List:
        with_count = set_count(count: usize);
        with_keys = set_keys(keys: impl IntoIterator<Item = u64>);
        with_updater = set_updater(update: impl Fn(&mut Ui, Handle<ListRow>, usize) + 'static);
        with_row_height = set_row_height(height: f32);
        with_selectable = set_selectable(selectable: bool);
        with_selected = set_selected(index: impl Into<Option<usize>>);
        with_scroll = set_scroll(y: f64);
        with_scroll_bars = set_scroll_bars(shown: bool);
    }
}

impl List {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("list", "Rows of one height, of which only those on screen are built.", || Self::new(0, |_, _, _| {}))
            .with_items()
            .with_key(
                Key::new(
                    "row-height",
                    "The height of every row; 2.75 times the font size by default.",
                    Form::number(limits::ROW_HEIGHT.range()).optional(),
                    Self::row_height,
                    Self::set_row_height,
                )
                .with_start(|own, view| Some(own.pitch(view))),
            )
            .with_key(Key::new(
                "selectable",
                "If false, the list only shows its rows.",
                Form::flag(),
                Self::selectable,
                Self::set_selectable,
            ))
            .with_key(
                Key::new(
                    "selected",
                    "The index of the selected row, from 0.",
                    Form::index().optional(),
                    Self::selected,
                    Self::set_selected,
                )
                .editable(),
            )
            .with_key(
                Key::new(
                    "scroll",
                    "How far a list is scrolled, or `end` to stay at the end as it grows.",
                    offset_form(),
                    |own: &Self| own.scroller.offset_or_end()[1],
                    Self::set_scroll,
                )
                .editable()
                .paint_only()
                .with_start(|own, _| own.scroll()),
            )
            .with_key(Key::new(
                "scroll-bars",
                "If false, the scroll bars are hidden.",
                Form::flag(),
                Self::scroll_bars,
                Self::set_scroll_bars,
            ))
            .with_signal(Self::CHANGED, "The user selected a row; the value is its index.")
            .with_signal(Self::CLICKED, "The user clicked a row, or pressed Enter on it; the value is its index.")
            .with_part(Self::ROW)
            .with_part(Self::SCROLL_BAR)
            .with_part(Self::SCROLL_TRACK)
    }
}

impl ItemView for List {
    fn row_count(&self) -> usize {
        self.count
    }

    fn update_rows(&mut self, count: usize, changed: &dyn Fn(usize) -> bool) {
        self.change_rows(count, changed);
    }

    fn set_row_builder(&mut self, build: RowBuilder) {
        let update = build.clone();
        self.set_builder(move |ui, row, index| build(ui, row.into(), index));
        self.set_updater(move |ui, row, index| update(ui, row.into(), index));
    }

    fn set_row_keys(&mut self, keys: Option<Vec<u64>>) {
        match keys {
            Some(keys) => self.set_keys(keys),
            None => self.keys = Vec::new(),
        }
    }

    fn selected_row(&self) -> Option<usize> {
        self.selected()
    }

    fn menu_row(&self) -> Option<usize> {
        self.menu_row
    }

    fn show_row(&mut self, index: usize) {
        self.scroll_to_row(index);
    }
}

impl Widget for List {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.scroller.paint(painter, self.range(painter), self.scroll_bars);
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
        Self::settle_offset(ui, list);
        Self::follow_menu(ui, list);
        Self::arrange_rows(ui, list);
    }

    fn interaction(&self) -> Interaction {
        if self.selectable { Interaction::Focus } else { Interaction::Pointer }
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        match event {
            Event::Key(key) if is_plain(key) && context.is_focused() && self.selectable && self.count > 0 => {
                self.key(key.key(), context)
            }
            &Event::Action(Action::SetValue(Value::Index(Some(index)))) if self.selectable && index < self.count => {
                self.pick(index, context);
                context.emit(Self::CLICKED, index);
                true
            }
            _ => {
                let used = self.scroller.event(event, context, self.scroll_bars);
                if used {
                    self.wanted = None;
                    match event {
                        Event::Reveal(_) => self.anchor.note_revealing(),
                        _ => self.anchor.note_scrolling(),
                    }
                }
                used
            }
        }
    }

    fn semantics(&self) -> Semantics {
        Semantics { value: self.selectable.then_some(Value::Index(self.selected())), ..Semantics::new(Role::List) }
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
