//! Checks and sets the keys of a widget that has `items` and a `template`.

use std::rc::Rc;

use foldhash::HashSet;

use super::batch::{Batch, Target};
use super::row;
use super::state::Scene;
use super::structure::{ITEM_KEY, ITEMS, TEMPLATE};
use super::subject::Subject;
use super::template::{RowShape, Rows, fill};
use crate::property::{Data, Entry, Fault, Read, Reader};
use crate::{ItemView, Node, NodeId, Ui};

impl Rows {
    /// Checks what `plan` asks for, with the pictures that have been read for these rows.
    pub(super) fn batch<'a>(&self, ui: &'a mut Ui, plan: impl FnOnce(&mut Batch<'a>) -> Read<()>) -> Read<Batch<'a>> {
        let mut batch = Batch::new(ui);
        batch.was_checked = true;
        batch.be_lenient();
        self.plan_in(&mut batch, plan).map(|()| batch)
    }

    fn plan_in<'a>(&self, batch: &mut Batch<'a>, plan: impl FnOnce(&mut Batch<'a>) -> Read<()>) -> Read<()> {
        batch.pictures = self.pictures.take();
        batch.enter(self.context.clone());
        let planned = plan(batch);
        self.pictures.replace(std::mem::take(&mut batch.pictures));
        planned
    }

    fn check_nodes(&self, outer: &mut Batch<'_>, nodes: &[Data]) -> Read<()> {
        let mut batch = outer.nested();
        batch.was_checked = false;
        self.plan_in(&mut batch, |batch| nodes.iter().try_for_each(|node| batch.add(batch.root(), node)))
    }

    /// Checks one item of each shape, and every one that sets more than text.
    fn check(&self, outer: &mut Batch<'_>, row_shape: &RowShape) -> Read<()> {
        let is_text = |value: &Data| value.as_str().is_some() || value.as_f64().is_some();
        let mut shapes = HashSet::default();
        for item in self.items.iter() {
            let shape = match item.entries() {
                Some(fields)
                    if fields.iter().all(|field| {
                        is_text(&field.value) || row_shape.columns.is_some() && field.value.parts().next().is_none()
                    }) =>
                {
                    Some(Some(Vec::from_iter(fields.iter().map(|field| field.key.as_str()))))
                }
                _ => is_text(item).then_some(None),
            };
            if shape.is_none_or(|shape| shapes.insert(shape)) {
                self.check_nodes(outer, &self.expand(item, None, row_shape)?)
                    .map_err(|fault| Fault { at: item.at, ..fault })?;
            }
        }
        Ok(())
    }
}

pub(super) fn warn_of_empty_column(ui: &mut Ui, list: NodeId, view: fn(&mut Node) -> &mut dyn ItemView) {
    if let Some(columns) = view(&mut ui[list]).column_keys()
        && let Some(rows) = Scene::of(ui).rows.get(list.0)
    {
        rows.warn_of_empty_column(&columns);
    }
}

/// The key that gives a kind its columns, if it has such.
const COLUMNS: &str = "columns";

impl<'a> Batch<'a> {
    /// Checks items against the template, and against the columns that a node has or that `entries` give it.
    pub(super) fn check_rows(&mut self, target: Target, subject: &Subject, rows: &Rows, entries: &[Entry]) -> Read<()> {
        let (Some(view), mut blank) = (&subject.kind.item_view, (subject.kind.new)()) else { return Ok(()) };
        let given = subject.key(COLUMNS).zip(Entry::given(entries, COLUMNS));
        if let Some((key, columns)) = given {
            key.setter(key.read_given(columns, &mut Reader::new(self))?)(blank.node_mut());
        }
        let shape = RowShape::of((view.read)(
            target.live().filter(|_| given.is_none()).map_or(blank.node(), |node| &self.ui[node]),
        ));
        rows.check(self, &shape)
    }

    /// Takes the `items`, the `template` and the `item-key` among the keys of a node, if its kind has those. They are set
    /// before the change at `first`, since the node's other keys may name a row.
    pub(super) fn set_rows(&mut self, target: Target, subject: &Subject, entries: &[Entry], first: usize) -> Read<()> {
        let Some(view) = subject.kind.item_view.as_ref().map(|view| view.of) else { return Ok(()) };
        let [items, template, item_key] = [ITEMS, TEMPLATE, ITEM_KEY].map(|key| Entry::find(entries, key));
        let stored = self.rows.get(&target).or(target.live().and_then(|node| Scene::of(self.ui).rows.get(node.0)));
        let columns = Entry::find(entries, COLUMNS).filter(|_| stored.is_some());
        let Some(given) = items.or(template).or(item_key).or(columns) else { return Ok(()) };
        let mut rows = stored.cloned().unwrap_or_default();
        self.check_has_no_repeat(target, given)?;
        for more in self.more_rows.remove(&target).unwrap_or_default() {
            more.add_to(&mut rows);
        }
        if let Some(template) = template {
            (rows.template, rows.pictures) =
                (template.present().map(|nodes| nodes.one_or_list().into()), Rc::default());
            rows.context = self.context_for_rows();
            let mut nodes = rows.nodes(&RowShape::default());
            fill(&mut nodes, &[], Some(TEMPLATE));
            rows.check_nodes(self, &nodes).map_err(|fault| fault.in_key(TEMPLATE))?;
        }
        if let Some(field) = item_key {
            rows.item_key = field.optional(Data::string).map_err(|fault| fault.in_key(ITEM_KEY))?.map(Rc::from);
        }
        if let Some(items) = items {
            let items = items.or(&[][..], |items| items.list("a list")).map_err(|fault| fault.in_key(ITEMS))?;
            rows.items = Rc::new(items.iter().cloned().collect());
            rows.forget_pictures();
        }
        // Items from an earlier step have no place in this text.
        let blame = |fault: Fault| Fault { at: items.map_or(given.at, |_| fault.at), ..fault }.in_key(ITEMS);
        rows.keys = Rc::new(rows.hashes().map_err(blame)?.into());
        self.check_rows(target, subject, &rows, entries).map_err(blame)?;
        self.rows.insert(target, rows.clone());
        self.change_node(target, move |ui, list| warn_of_empty_column(ui, list, view));
        self.change_node_before(first, target, move |ui, list| {
            Scene::of(ui).rows_may_move = true;
            let old = Scene::of(ui).rows.insert(list.0, rows.clone());
            let (widget, old) = (view(&mut ui[list]), old.as_ref());
            if old.is_some_and(|old| old.item_key != rows.item_key) {
                widget.set_row_keys(None);
            }
            if rows.item_key.is_some() {
                widget.set_row_keys(Some(rows.keys.iter().copied().collect()));
            }
            widget.set_fields(Some(rows.fields()));
            let old = old.filter(|old| old.template == rows.template);
            let is_changed = |index: usize| {
                old.is_none_or(|old| old.item_key != rows.item_key || old.items.get(index) != rows.items.get(index))
            };
            widget.update_rows(rows.items.len(), &is_changed);
            if old.is_none() {
                widget.set_row_builder(Rc::new(move |ui, row, index| row::show_item(ui, list, view, row, index)));
            }
        });
        Ok(())
    }
}
