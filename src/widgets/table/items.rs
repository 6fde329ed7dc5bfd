//! Which item each of a table's rows shows.

use std::rc::Rc;

use super::sort::Doubts;
use super::{Sort, Table};
use crate::widgets::numbers::Notation;
use crate::{Data, Handle, ItemFields, ItemView, ListRow, NodeId, RowBuilder, RowSelection, Ui};

#[derive(Default)]
pub(super) struct Items {
    /// `None` while whole rows come from elsewhere, already in order.
    pub fields: Option<ItemFields>,
    sort: Option<Sort>,
    /// The item in each row. It is empty while that is the one with the row's index.
    order: Vec<usize>,
    keys: Option<Vec<u64>>,
    /// How many have been dropped from the start. Without keys, an item is known by its index and this.
    dropped: u64,
    /// Whether sorting was cut short for want of work.
    is_unsorted: bool,
    notation: Notation,
    /// They wait for an update, since only then is it known that the language was the right one.
    doubts: Doubts,
    /// Whether it has warned of them, which it does once for each sort.
    has_warned: bool,
}

impl Items {
    fn key(&self, item: usize) -> u64 {
        self.keys.as_ref().map_or(self.dropped + item as u64, |keys| keys[item])
    }
}

impl Table {
    /// The number of items.
    pub fn count(&self) -> usize {
        self.list.count()
    }

    /// Has `count` items. `fields` gives what one has in a column, by its index and the column's key: a text, a number, or null for
    /// nothing. It is asked for the rows on screen, and for the whole column that the table is sorted by.
    pub fn set_items(&mut self, count: usize, fields: impl Fn(usize, &str) -> Data + 'static) {
        if self.builder.take().is_some() {
            self.list.rebuild();
        }
        self.items.fields = Some(Rc::new(fields));
        self.change_items(count, |_| true);
    }

    /// Sets the number of items, after the data that their fields come from has changed. Only those for which `changed` holds
    /// are shown and sorted anew, with any that have been added.
    pub fn change_items(&mut self, count: usize, changed: impl Fn(usize) -> bool) {
        self.arrange(count, &changed, true);
    }

    /// Gives each item a key that stands for it, as [`List::set_keys`](crate::List::set_keys) does. Its row and its selection
    /// then follow it when its index changes. Call it just before the items are set or changed.
    pub fn set_keys(&mut self, keys: impl IntoIterator<Item = u64>) {
        self.set_row_keys(Some(keys.into_iter().collect()));
    }

    /// Takes away the first items, as [`List::drop_first`](crate::List::drop_first) does.
    pub fn drop_first(&mut self, count: usize) {
        let (count, items) = (count.min(self.list.count()), &mut self.items);
        items.dropped += count as u64;
        items.keys.iter_mut().for_each(|keys| _ = keys.drain(..count.min(keys.len())));
        if items.order.is_empty() {
            return self.list.drop_first(count);
        }
        let kept =
            items.order.iter().zip(self.list.keys()).filter_map(|(item, &key)| Some((item.checked_sub(count)?, key)));
        let keys: Vec<_>;
        (items.order, keys) = kept.unzip();
        self.list.set_keys(keys);
    }

    /// The column that it is sorted by.
    pub fn sort(&self) -> Option<&Sort> {
        self.items.sort.as_ref()
    }

    /// Sorts it by a column, or with `None` shows the items in their own order.
    ///
    /// Numbers, and texts that start with one, sort by their value. Those texts are read as the node's language writes numbers and
    /// money. Other texts come after those, whatever their case, with the runs of digits in them as numbers. Empty fields come last.
    pub fn set_sort(&mut self, sort: impl Into<Option<Sort>>) {
        let sort = sort.into();
        if sort != self.items.sort {
            (self.items.sort, self.items.has_warned) = (sort, false);
            self.sort_again();
        }
    }

    /// Sorts again if that was cut short, or the language has other signs, and warns of what sorting has met.
    pub(super) fn update_order(ui: &mut Ui, table: Handle<Self>) {
        let (language, items) = (Notation::language_of(ui, table), &ui[table].items);
        let mut is_outdated = items.is_unsorted;
        if language != items.notation.language {
            let (new, old) = (Notation::of(language), &items.notation);
            is_outdated |= !items.order.is_empty() && !new.reads_like(old);
            ui[table].items.notation = new;
        }
        if is_outdated {
            ui[table].sort_again();
        }
        let Self { items, columns, .. } = &*ui[table];
        if let Some(warning) =
            items.sort.as_ref().filter(|_| !items.has_warned).and_then(|sort| items.doubts.warning(sort, columns))
        {
            warn!("{warning}");
            ui[table].items.has_warned = true;
        }
    }

    fn sort_again(&mut self) {
        self.arrange(self.count(), &|_| true, false);
    }

    fn arrange(&mut self, count: usize, changed: &dyn Fn(usize) -> bool, is_held_still: bool) {
        let Self { items, list, .. } = self;
        if items.keys.take_if(|keys| keys.len() != count).is_some() {
            list.clear_keys();
        }
        let mut known = std::mem::take(&mut items.order);
        let was_sorted = !known.is_empty();
        known.retain(|&item| item < count && !changed(item));
        if known.is_empty() {
            items.doubts = Doubts::default();
        }
        let order = items.sort.as_ref().zip(items.fields.as_ref());
        let order = order.map(|(sort, fields)| sort.order(count, fields, &items.notation, known, &mut items.doubts));
        (items.is_unsorted, items.order) = (order == Some(None), order.flatten().unwrap_or_default());

        let item_in = |row: usize| items.order.get(row).copied().unwrap_or(row);
        if was_sorted || !items.order.is_empty() || items.keys.is_some() {
            let is_first = list.keys().is_empty();
            if is_first {
                list.set_keys((0..count).map(|item| items.key(item)));
            }
            let keys = Vec::from_iter((0..count).map(|row| items.key(item_in(row))));
            if is_held_still && !is_first { list.set_keys(keys) } else { list.reorder(keys) }
        }
        if items.order.is_empty() && items.keys.is_none() {
            list.clear_keys();
        }
        list.change_rows(count, |row| changed(item_in(row)));
    }

    /// The index of the item in a row, which is counted from the top.
    pub fn item_in_row(&self, row: usize) -> usize {
        self.items.order.get(row).copied().unwrap_or(row)
    }

    /// The row that an item is in.
    pub fn row_of_item(&self, item: usize) -> usize {
        self.items.order.iter().position(|&own| own == item).unwrap_or(item)
    }

    /// The index of the item whose row holds a node.
    pub fn item_of(ui: &Ui, node: impl Into<NodeId>) -> Option<usize> {
        let node = Some(node.into()).filter(|&node| ui.get(node).is_some());
        std::iter::successors(node, |&node| ui.parent(node)).find_map(|node| {
            let (row, table) = (ui.downcast::<ListRow>(node)?, ui.downcast::<Self>(ui.parent(node)?)?);
            Some(ui[table].item_in_row(ui[table].list.index_of(ui[row].row_index())?))
        })
    }

    /// The index of the selected item.
    pub fn selected(&self) -> Option<usize> {
        self.list.selected().map(|row| self.item_in_row(row))
    }

    /// Selects an item, without scrolling to it.
    pub fn set_selected(&mut self, item: impl Into<Option<usize>>) {
        self.list.set_selected(item.into().map(|item| self.row_of_item(item)));
    }

    /// The items that are selected in a table of multiple choice.
    pub fn selection(&self) -> RowSelection {
        let rows = self.list.selection();
        if self.items.order.is_empty() { rows } else { rows.iter().map(|row| self.item_in_row(row)).collect() }
    }

    /// Selects these items of a table of multiple choice, and no others.
    pub fn set_selection(&mut self, items: impl Into<RowSelection>) {
        let (items, order) = (items.into(), &self.items.order);
        let rows = (!order.is_empty()).then(|| (0..order.len()).filter(|&row| items.contains(order[row])).collect());
        self.list.set_selection(rows.unwrap_or(items));
    }

    /// Scrolls just far enough to show a row, which is counted from the top.
    pub fn scroll_to_row(&mut self, row: usize) {
        self.list.scroll_to_row(row);
    }
}

impl ItemView for Table {
    fn row_count(&self) -> usize {
        self.count()
    }

    fn update_rows(&mut self, count: usize, changed: &dyn Fn(usize) -> bool) {
        self.change_items(count, changed);
    }

    fn measures_rows(&self) -> bool {
        self.measures_rows()
    }

    fn drop_rows(&mut self, count: usize) {
        self.drop_first(count);
    }

    fn set_row_builder(&mut self, build: RowBuilder) {
        self.builder = Some(build);
        self.list.rebuild();
    }

    fn show_row(&mut self, row: usize) {
        self.scroll_to_row(row);
    }

    fn set_row_keys(&mut self, keys: Option<Vec<u64>>) {
        if keys.is_some() != self.items.keys.is_some() {
            // The rows go back to their items' places, so that the new keys can be told of those.
            let sort = self.items.sort.take();
            self.sort_again();
            self.items.sort = sort;
            self.list.clear_keys();
        }
        self.items.keys = keys;
    }

    fn selected_row(&self) -> Option<usize> {
        self.list.selected()
    }

    fn menu_row(&self) -> Option<usize> {
        self.list.menu_row()
    }

    fn column_keys(&self) -> Option<Vec<String>> {
        Some(self.columns.iter().map(|column| column.key().to_owned()).collect())
    }

    fn set_fields(&mut self, fields: Option<ItemFields>) {
        self.items.fields = fields;
    }

    fn item_in_row(&self, row: usize) -> usize {
        self.item_in_row(row)
    }
}
