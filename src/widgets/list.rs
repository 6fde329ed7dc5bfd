//! Any number of rows, of which only those on screen exist.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use super::built_rows::BuiltRows;
use super::focus_mark::FocusMark;
use super::list_row::ListRow;
use super::look::is_plain;
use super::scroller::{Scroller, offset_form};
use crate::builders::builders;
use crate::limits;
use crate::{
    Action, Arrangement, Context, Event, Extent, Form, Handle, Interaction, ItemView, Key, Kind, Measurement, Measurer,
    Node, NodeView, Painter, Rect, Role, RowBuilder, Semantics, Signal, Ui, Value, Widget, Width,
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
    row_height: Option<f32>,
    selectable: bool,
    selected: Option<usize>,
    scroll_bars: bool,
    scroller: Scroller,
    /// A row to keep in view, whatever size the list is given, until it is scrolled otherwise.
    wanted: Option<usize>,
    /// One for each row, or none.
    keys: Vec<u64>,
    built: BuiltRows,
}

impl List {
    /// The user selected the row with this index.
    pub const CHANGED: Signal<Self, usize> = Signal::new("changed");
    /// The user clicked the row with this index, or pressed Enter on it.
    pub const CLICKED: Signal<Self, usize> = Signal::new("clicked");

    /// A list of `count` rows. `build` fills an empty row for an index, and should change nothing else.
    pub fn new(count: usize, build: impl Fn(&mut Ui, Handle<ListRow>, usize) + 'static) -> Node<Self> {
        Node::new(Self {
            count,
            build: Rc::new(build),
            row_height: None,
            selectable: true,
            selected: None,
            scroll_bars: true,
            scroller: Scroller::new(),
            wanted: None,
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
    /// Their nodes are removed, so handles to them go stale, and their callbacks and what was typed in them are lost. The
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
    }

    /// What tells the rows' items apart. It is empty unless it has been set.
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// Has a row for each key, which stands for its item and should be unique.
    ///
    /// A row whose key is still there moves to its new index, and is not built again. Its state, the selection and the
    /// focus go with it, and the list scrolls if the focus would otherwise leave the screen. The callbacks of a row
    /// should therefore hold its key, not its index. [`change_rows`](Self::change_rows) builds again those whose data
    /// has changed.
    pub fn set_keys(&mut self, keys: impl IntoIterator<Item = u64>) {
        let old = std::mem::replace(&mut self.keys, keys.into_iter().collect());
        self.count = self.keys.len();
        if old.is_empty() {
            return self.set_count(self.count);
        }
        // Only the few rows that matter are looked for, however many there are.
        let followed = self.built.indices().chain(self.selected).chain(self.wanted);
        let mut places: HashMap<_, _> = followed.filter_map(|index| Some((*old.get(index)?, None))).collect();
        for (index, key) in self.keys.iter().enumerate() {
            if let Some(place) = places.get_mut(key) {
                place.get_or_insert(index);
            }
        }
        let place = |index: usize| *places.get(old.get(index)?)?;
        (self.selected, self.wanted) = (self.selected.and_then(place), self.wanted.and_then(place));
        self.built.move_to(place);
    }

    /// Replaces what fills a row, and has those on screen built again.
    pub fn set_builder(&mut self, build: impl Fn(&mut Ui, Handle<ListRow>, usize) + 'static) {
        self.build = Rc::new(build);
        self.set_count(self.count);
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

    /// Scrolls it. A distance that is past the end keeps it at the end as rows are added.
    pub fn set_scroll(&mut self, y: f64) {
        self.scroller.set_offset([0.0, y]);
        self.wanted = None;
    }

    /// Scrolls just far enough to show a row.
    pub fn scroll_to_row(&mut self, index: usize) {
        self.wanted = Some(index);
    }

    /// Whether it has a bar when there are more rows than fit.
    pub fn scroll_bars(&self) -> bool {
        self.scroll_bars
    }

    /// Sets whether it has a bar when there are more rows than fit.
    pub fn set_scroll_bars(&mut self, shown: bool) {
        self.scroll_bars = shown;
    }

    fn pitch(&self, em: f32) -> f32 {
        self.row_height.unwrap_or((2.75 * em).max(1.0))
    }

    /// The height in which rows show, less what a docked keyboard covers.
    fn room(view: &NodeView<'_>) -> f64 {
        let covered = view.scroll_size().height - view.rect().height;
        (view.content_rect().height - covered).max(0.0).into()
    }

    fn range(&self, view: &NodeView<'_>) -> [f64; 2] {
        let all = self.count as f64 * f64::from(self.pitch(view.font_size()));
        [0.0, (all - Self::room(view)).max(0.0)]
    }

    fn on_screen(&self, view: &NodeView<'_>) -> Range<usize> {
        let top = self.scroller.offset_within(self.range(view))[1] - f64::from(view.content_rect().y);
        let pitch = f64::from(self.pitch(view.font_size()));
        let (first, end) = ((top / pitch) as usize, ((top + f64::from(view.rect().height)) / pitch).ceil() as usize);
        first..end.min(self.count).min(first.saturating_add(MOST_BUILT))
    }

    /// How far below the top of the list a row is.
    fn top_of(&self, index: usize, view: &NodeView<'_>) -> f64 {
        let index = index.min(self.count.saturating_sub(1));
        index as f64 * f64::from(self.pitch(view.font_size())) - self.scroller.offset_within(self.range(view))[1]
    }

    fn way_to_row(&self, index: usize, view: &NodeView<'_>) -> f64 {
        let top = self.top_of(index, view);
        Scroller::way_to(top, top + f64::from(self.pitch(view.font_size())), Self::room(view))
    }

    fn pick(&mut self, index: usize, context: &mut Context<'_>) {
        self.wanted = Some(index);
        let (top, pitch) =
            (self.top_of(index, context) - self.way_to_row(index, context), self.pitch(context.font_size()));
        context.reveal(Rect { y: context.content_rect().y + top as f32, height: pitch, ..context.content_rect() });
        if self.selected.replace(index) != Some(index) {
            context.emit(Self::CHANGED, index);
        }
    }

    fn key(&mut self, key: &str, context: &mut Context<'_>) -> bool {
        let page = ((context.content_rect().height / self.pitch(context.font_size())) as usize).max(1);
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
                .with_start(|own, view| Some(own.pitch(view.font_size()))),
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
        self.set_builder(move |ui, row, index| build(ui, row.into(), index));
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
        Measurement::new(width, self.count.min(8) as f32 * self.pitch(em))
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Rows
    }

    fn update(ui: &mut Ui, list: Handle<Self>) {
        let focus = FocusMark::within(ui, list.into()).and_then(|mark| {
            let (old, built) = (ui[mark.child()].row_index(), &ui[list].built);
            ui.downcast::<ListRow>(mark.child()).and(built.index_of(old)).map(|index| (mark, old, index))
        });
        let (own, view) = (&ui[list], ui.view(list));
        let (pitch, offset) = (own.pitch(view.font_size()), own.scroller.offset_within(own.range(&view))[1]);
        let strays = |&&(_, old, index): &&(_, usize, usize)| old != index && !own.on_screen(&view).contains(&index);
        let followed = own.wanted.or(focus.as_ref().filter(strays).map(|&(.., index)| index));
        let way = followed.map_or(0.0, |index| own.way_to_row(index, &view));
        if way.abs() > 1e-3 {
            ui[list].scroller.set_offset([0.0, offset + way]);
        }
        let own = &ui[list];
        let (wanted, build) = (own.on_screen(&ui.view(list)), own.build.clone());
        let (count, selectable, selected) = (own.count, own.selectable, own.selected);
        let state = |index| ListRow::state(index, count, selectable, selected);
        let rows = || ui.children(list).filter_map(|child| ui.downcast::<ListRow>(child));
        let kept_at = |row: &Node<ListRow>, built: &BuiltRows| {
            let index = built.kept_at(row.row_index()).filter(|index| wanted.contains(index));
            index.filter(|_| row.size()[1] == Extent::Units(pitch))
        };
        let is_right = |row: &Node<ListRow>| kept_at(row, &own.built).is_some() && row.state == state(row.row_index());
        if own.built.are_just(&wanted) && rows().count() == wanted.len() && rows().all(|row| is_right(&ui[row])) {
            return;
        }
        let rows = Vec::from_iter(rows());
        let built = std::mem::replace(&mut ui[list].built, BuiltRows::new(wanted.clone()));
        let mut missing = Vec::from_iter(wanted.clone().map(Some));
        for row in rows {
            match kept_at(&ui[row], &built).and_then(|index| missing[index - wanted.start].take()) {
                Some(index) if (ui[row].row_index(), ui[row].state) == (index, state(index)) => {}
                Some(index) => {
                    ui[row].set_row_index(index);
                    ui[row].state = state(index);
                }
                None => _ = ui.remove(row),
            }
        }
        for index in missing.into_iter().flatten() {
            let row = ui.add(list, ListRow::new(state(index)));
            build(ui, row, index);
            if let Some(row) = ui.get_mut(row) {
                row.set_row_index(index);
                row.set_size(Extent::Auto, pitch);
            }
            if ui.get(list).is_none() {
                return;
            }
            if let Some((mark, ..)) = focus.as_ref().filter(|&&(.., focused)| focused == index) {
                mark.restore(ui, row.into());
            }
        }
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
                self.wanted.take_if(|_| used);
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
