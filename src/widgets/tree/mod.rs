//! A list whose rows open to show further rows.

mod item;
mod keys;
mod lead;
mod outline;

use std::collections::BTreeSet;
use std::fmt;

use foldhash::HashSet;

pub use self::item::TreeItem;
use self::lead::Lead;
use self::outline::{Outline, hash_of};
use super::list::{Branch, Host, News, list_settings};
use super::look::is_plain;
use crate::builders::builders;
use crate::{
    AlignItems, Arrangement, Context, Event, Handle, Interaction, Label, List, ListRow, Measurement, Measurer, Node,
    Overflow, Painter, Part, Role, RowSelection, Semantics, ShownRows, Signal, Spinner, Ui, Widget, Work, limits,
};

/// Items within items, of which only the rows on screen exist. Each is known by its [key](TreeItem::set_key).
///
/// ```
/// use rimlight::{Tree, TreeItem, Ui};
///
/// let mut ui = Ui::new();
/// let plant = TreeItem::new("Plant").with_children([TreeItem::new("Pumps").with_lazy(true), "Boiler".into()]);
/// let tree = ui.add(ui.root(), Tree::new([plant]).with_expanded(["Plant"]));
/// ui.on(tree, Tree::LOAD_REQUESTED, move |ui, key| _ = ui[tree].set_children(&key, ["Feed", "Drain"]));
/// ```
pub struct Tree {
    list: List,
    outline: Outline,
    /// The index in that of the item in each row.
    rows: Vec<usize>,
    expanded: BTreeSet<String>,
    selected: Option<String>,
    selection: Vec<String>,
    indent: Option<f32>,
    is_cut_short: bool,
}

impl Tree {
    /// The box of each row. The height in its `size` stands in for an unset `row-height`.
    pub const ROW: Part = List::ROW;
    /// The arrow that opens an item, which a picture replaces. It is checked while that is open.
    pub const ARROW: Part =
        Part::new("arrow", "The arrow that opens an item, which a picture replaces. It is checked while that is open.");
    /// The bar that shows how far it is scrolled.
    pub const SCROLL_BAR: Part = List::SCROLL_BAR;
    /// The lane in which that runs.
    pub const SCROLL_TRACK: Part = List::SCROLL_TRACK;
    /// The user selected the item with this key.
    pub const CHANGED: Signal<Self, String> = Signal::new("changed");
    /// The user clicked the item with this key, or pressed Enter on it.
    pub const CLICKED: Signal<Self, String> = Signal::new("clicked");
    /// The user changed which items are selected, in a tree of [multiple](Self::set_multiple) choice.
    pub const SELECTION_CHANGED: Signal<Self, Vec<String>> = Signal::new("selection-changed");
    /// The user opened the item with this key.
    pub const EXPANDED: Signal<Self, String> = Signal::new("expanded");
    /// The user closed the item with this key.
    pub const COLLAPSED: Signal<Self, String> = Signal::new("collapsed");
    /// The user opened the [lazy](TreeItem::set_lazy) item with this key, which shows a spinner until it is given
    /// [children](Self::set_children).
    pub const LOAD_REQUESTED: Signal<Self, String> = Signal::new("load-requested");
    /// As [`List::SCROLLED`].
    pub const SCROLLED: Signal<Self, ShownRows> = <Self as Host>::SCROLLED;

    /// A tree with these items at the top, all closed.
    pub fn new(items: impl IntoIterator<Item = impl Into<TreeItem>>) -> Node<Self> {
        let (outline, rows, expanded, selected, selection, indent, is_cut_short) = Default::default();
        Node::new(Self {
            list: List::hosted(Self::fill_row),
            outline,
            rows,
            expanded,
            selected,
            selection,
            indent,
            is_cut_short,
        })
        .with_items(items)
    }

    /// A copy of its items.
    pub fn items(&self) -> Vec<TreeItem> {
        self.outline.nested(0, self.outline.0.len())
    }

    /// Replaces its items. What is open and selected stays so, by key.
    pub fn set_items(&mut self, items: impl IntoIterator<Item = impl Into<TreeItem>>) {
        self.outline = Outline::default();
        self.append(None, items);
    }

    /// Adds items after the children of the one with the key `parent`, which is then no longer lazy, or else at the end of the tree.
    /// It tells whether there is such an item.
    pub fn append(&mut self, parent: Option<&str>, items: impl IntoIterator<Item = impl Into<TreeItem>>) -> bool {
        let Some(parent) = parent.map_or(Some(None), |key| self.outline.find(key).map(Some)) else { return false };
        self.outline.append(parent, &Vec::from_iter(items.into_iter().map(Into::into)));
        self.list_rows();
        true
    }

    /// The same, in place of the children that the item has.
    pub fn set_children(&mut self, parent: &str, items: impl IntoIterator<Item = impl Into<TreeItem>>) -> bool {
        if let Some(parent) = self.outline.find(parent) {
            self.outline.clear_below(parent);
        }
        self.append(Some(parent), items)
    }

    /// The keys of the items that are open.
    pub fn expanded(&self) -> impl Iterator<Item = &str> {
        self.expanded.iter().map(String::as_str)
    }

    /// Opens the items with these keys, and closes all others.
    pub fn set_expanded(&mut self, keys: impl IntoIterator<Item = impl Into<String>>) {
        self.expanded = keys.into_iter().map(Into::into).collect();
        self.list_rows();
    }

    /// Opens or closes one item.
    pub fn set_item_expanded(&mut self, key: &str, expanded: bool) {
        if if expanded { self.expanded.insert(key.to_owned()) } else { self.expanded.remove(key) } {
            self.list_rows();
        }
    }

    /// Opens all that an item lies in, and scrolls just far enough to show it. It tells whether there is such an item.
    pub fn scroll_to_item(&mut self, key: &str) -> bool {
        let Some(index) = self.outline.find(key) else { return false };
        let above = std::iter::successors(self.outline.0[index].parent, |&own| self.outline.0[own].parent);
        self.expanded.extend(above.map(|own| self.outline.key(own)));
        self.list_rows();
        self.list.scroll_to_row(self.rows.partition_point(|&own| own < index));
        true
    }

    /// The key of the selected item.
    pub fn selected(&self) -> Option<&str> {
        self.selected.as_deref()
    }

    /// Selects an item, without showing it.
    pub fn set_selected<'a>(&mut self, key: impl Into<Option<&'a str>>) {
        self.selected = key.into().map(str::to_owned);
        self.mark_rows();
    }

    /// The keys of the items that are selected in a tree of multiple choice.
    pub fn selection(&self) -> &[String] {
        &self.selection
    }

    /// Selects these items of a tree of multiple choice, and no others.
    pub fn set_selection(&mut self, keys: impl IntoIterator<Item = impl Into<String>>) {
        self.selection = keys.into_iter().map(Into::into).collect();
        self.mark_rows();
    }

    /// How far each level is set in, if that is set.
    pub fn indent(&self) -> Option<f32> {
        self.indent
    }

    /// Sets how far each level is set in. The default is 1.25 times the font size.
    pub fn set_indent(&mut self, indent: impl Into<Option<f32>>) {
        self.indent = indent.into().map(|indent| limits::DISTANCE.clamp(indent));
        self.list.set_count(self.rows.len());
    }

    list_settings!();

    /// Tells whether there is work enough left to go through so many things. If not, the next frame lists the rows again.
    fn affords(&mut self, count: usize) -> bool {
        let is_afforded = Work::Layout.spend(count, 100);
        self.is_cut_short |= !is_afforded;
        is_afforded
    }

    fn list_rows(&mut self) {
        self.is_cut_short = false;
        if !self.affords(self.outline.0.len() + self.expanded.len()) {
            self.rows.clear();
            return self.list.set_keys([]);
        }
        let (open, entries) = (HashSet::from_iter(self.expanded().map(hash_of)), &self.outline.0);
        let next = |&index: &usize| {
            Some(if open.contains(&entries.get(index)?.hash) { index + 1 } else { entries[index].end })
        };
        self.rows = std::iter::successors(Some(0), next).take_while(|&index| index < entries.len()).collect();
        self.list.set_keys(self.rows.iter().map(|&index| entries[index].hash));
        self.list.set_count(self.rows.len());
        self.mark_rows();
    }

    fn mark_rows(&mut self) {
        if !self.affords(self.rows.len() + self.selection.len()) {
            return;
        }
        let (selected, selection) =
            (self.selected().map(hash_of), HashSet::from_iter(self.selection.iter().map(|key| hash_of(key))));
        let keys = self.list.keys();
        let rows = RowSelection::from_iter((0..keys.len()).filter(|&row| selection.contains(&keys[row])));
        let row = keys.iter().position(|&key| Some(key) == selected);
        if row != self.list.selected() {
            self.list.set_selected(row);
        }
        self.list.set_selection(rows);
    }

    fn key_in(&self, row: usize) -> Option<String> {
        Some(self.outline.key(*self.rows.get(row)?)).filter(|key| Work::Nodes.spend(key.len(), 16))
    }

    fn fill_row(ui: &mut Ui, row: Handle<ListRow>, index: usize) {
        let Some(tree) = ui.parent(row).and_then(|parent| ui.downcast::<Self>(parent)) else { return };
        let (own, Some((branch, key))) = (&ui[tree], ui[tree].branch(index).zip(ui[tree].key_in(index))) else {
            return;
        };
        let TreeItem { text, icon, lazy, .. } = own.outline.0[own.rows[index]].item.clone();
        let (lead, id) = (Lead { branch, indent: own.indent, icon }, own.id().map(|id| format!("{id}.{key}")));
        let made = |at: usize| ui.children(row).nth(at);
        let (old, spinner) = (
            made(0).and_then(|own| ui.downcast::<Lead>(own)).zip(made(1).and_then(|own| ui.downcast::<Label>(own))),
            made(2),
        );
        if let Some((old, label)) = old {
            *ui[old] = lead;
            ui[label].set_text(text);
        } else {
            ui[row].set_gap(0.0);
            let lead = ui.add(row, Node::new(lead).with_align_self(AlignItems::Stretch).with_shrink(0.0));
            ui.add(row, Label::new(text).with_overflow(Overflow::Ellipsis).with_max_lines(1));
            if let Some(id) = id {
                ui[lead].set_id(format!("{id}.arrow"));
                ui[row].set_id(id);
            }
        }
        match (lazy && branch.expanded == Some(true), spinner) {
            (true, None) => {
                let em = ui.view(tree).font_size();
                ui.add(row, Spinner::new().with_size(em, em).with_margin([0.0, 0.5 * em]));
            }
            (false, Some(spinner)) => _ = ui.remove(spinner),
            _ => {}
        }
    }

    /// Towards the end opens a branch, or goes into it. Towards the start closes it, or goes to its parent.
    fn turn(&mut self, is_onwards: bool, context: &mut Context<'_>) -> bool {
        let Some((row, Branch { expanded, .. })) = self.list.selected().and_then(|row| Some((row, self.branch(row)?)))
        else {
            return false;
        };
        let entry = &self.outline.0[self.rows[row]];
        let next = match expanded {
            Some(is_open) if is_open != is_onwards => {
                List::afterwards::<Self>(context, move |ui, tree| Self::unfold(ui, tree, row, is_onwards));
                return true;
            }
            _ if is_onwards => (entry.end > self.rows[row] + 1).then_some(row + 1),
            _ => entry.parent.map(|parent| self.rows.partition_point(|&own| own < parent)),
        };
        next.inspect(|&row| self.list.go_to::<Self>(row, context)).is_some()
    }
}

impl Node<Tree> {
    builders! { Tree:
        with_items = set_items(items: impl IntoIterator<Item = impl Into<TreeItem>>);
        with_expanded = set_expanded(keys: impl IntoIterator<Item = impl Into<String>>);
        with_selection = set_selection(keys: impl IntoIterator<Item = impl Into<String>>);
        with_indent = set_indent(indent: f32);
    }

    list_settings!(builders of Tree);

    /// The builder form of [`Tree::set_selected`].
    #[must_use = "this returns the changed value; the setter changes one in place"]
    pub fn with_selected<'a>(mut self, key: impl Into<Option<&'a str>>) -> Self {
        self.set_selected(key);
        self
    }
}

impl Host for Tree {
    const ROW_ROLE: Role = Role::TreeItem;

    fn list(&self) -> &List {
        &self.list
    }

    fn list_mut(&mut self) -> &mut List {
        &mut self.list
    }

    fn report(ui: &mut Ui, tree: Handle<Self>, news: News) {
        let own = &mut *ui[tree];
        let [changed, clicked] = [news.changed, news.clicked].map(|row| own.key_in(row?));
        own.selected = changed.clone().or(own.selected.take());
        if news.is_selection_new {
            let shown = HashSet::from_iter(own.list.keys().iter().copied());
            own.selection.retain(|key| news.keeps_others && !shown.contains(&hash_of(key)));
            own.selection.extend(Vec::from_iter(own.list.selection().iter().map_while(|row| own.key_in(row))));
        }
        let opened = news.clicked.filter(|_| news.is_double).and_then(|row| Some((row, !own.branch(row)?.expanded?)));
        if let Some(key) = changed {
            ui.emit(tree, Self::CHANGED, key);
        }
        if news.is_selection_new {
            ui.emit(tree, Self::SELECTION_CHANGED, ui[tree].selection.clone());
        }
        if let Some(key) = clicked {
            ui.emit(tree, Self::CLICKED, key);
        }
        if let Some((row, is_open)) = opened {
            Self::unfold(ui, tree, row, is_open);
        }
    }

    fn branch(&self, row: usize) -> Option<Branch> {
        let index = *self.rows.get(row)?;
        let is_open = || match self.outline.0[index].item.lazy {
            // Until the user has asked, nobody is fetching its children.
            true => self.outline.0[index].is_asked_for && self.expanded.contains(&self.outline.key(index)),
            false => self.rows.get(row + 1) == Some(&(index + 1)),
        };
        Some(Branch { depth: self.outline.0[index].depth, expanded: self.outline.is_branch(index).then(is_open) })
    }

    /// A selected item that closing would hide hands the selection to its branch.
    fn unfold(ui: &mut Ui, tree: Handle<Self>, row: usize, is_open: bool) {
        let own = &mut *ui[tree];
        let Some(key) = own.key_in(row).filter(|_| own.branch(row).is_some_and(|own| own.expanded == Some(!is_open)))
        else {
            return;
        };
        let (index, entry) = (own.rows[row], &own.outline.0[own.rows[row]]);
        let hides_selected = own.list.selected().is_some_and(|row| (index + 1..entry.end).contains(&own.rows[row]));
        let loads = is_open && entry.item.lazy;
        own.outline.0[index].is_asked_for = loads;
        own.list.set_count(own.rows.len());
        own.set_item_expanded(&key, is_open);
        if hides_selected {
            own.set_selected(key.as_str());
            ui.emit(tree, Self::CHANGED, key.clone());
        }
        ui.emit(tree, if is_open { Self::EXPANDED } else { Self::COLLAPSED }, key.clone());
        if loads {
            ui.emit(tree, Self::LOAD_REQUESTED, key);
        }
    }
}

impl Widget for Tree {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.list.paint(painter);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        self.list.measure(measurer)
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Rows
    }

    fn update(ui: &mut Ui, tree: Handle<Self>) {
        if ui[tree].is_cut_short {
            ui[tree].list_rows();
        }
        List::update_in(ui, tree);
    }

    fn interaction(&self) -> Interaction {
        self.list.interaction()
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        match event {
            Event::Key(key)
                if is_plain(key) && context.is_focused() && ["ArrowLeft", "ArrowRight"].contains(&key.key()) =>
            {
                self.turn((key.key() == "ArrowRight") != context.is_right_to_left(), context)
            }
            _ => self.list.event_in::<Self>(event, context),
        }
    }

    fn semantics(&self) -> Semantics {
        Semantics { role: Role::Tree, ..self.list.semantics() }
    }

    fn kind(&self) -> &'static str {
        "tree"
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("rows", &self.rows.len()).field("selected", &self.selected).finish_non_exhaustive()
    }
}
