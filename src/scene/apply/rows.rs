//! Checks and builds the rows of a widget that has `items` and a `template`.

use std::rc::Rc;

use foldhash::HashSet;

use super::batch::{Batch, Target};
use super::state::Scene;
use super::structure::{ITEMS, TEMPLATE};
use super::subject::Subject;
use super::template::{Rows, fill};
use crate::property::{Data, Entry, Fault, Read};
use crate::work::{self, Work};
use crate::{ItemView, Node, NodeId, Ui};

type ViewOf = fn(&mut Node) -> &mut dyn ItemView;

impl Rows {
    /// Checks nodes for `parent`, and gives what would add them.
    fn plan<'a>(&self, ui: &'a mut Ui, parent: NodeId, nodes: &'a [Data]) -> Read<Batch<'a>> {
        let mut batch = Batch::new(ui);
        batch.pictures = self.pictures.take();
        let planned = nodes.iter().try_for_each(|node| batch.add(Target::Live(parent), node));
        self.pictures.replace(std::mem::take(&mut batch.pictures));
        planned.map(|()| batch)
    }

    /// Checks one item of each shape, and every one that sets more than text.
    fn check(&self, ui: &mut Ui) -> Read<()> {
        let is_text = |value: &Data| value.as_str().is_some() || value.as_f64().is_some();
        let mut shapes = HashSet::default();
        for item in self.items.iter() {
            let shape = match item.entries() {
                Some(fields) if fields.iter().all(|field| is_text(&field.value)) => {
                    Some(Some(Vec::from_iter(fields.iter().map(|field| field.key.as_str()))))
                }
                _ => is_text(item).then_some(None),
            };
            if shape.is_none_or(|shape| shapes.insert(shape)) {
                self.plan(ui, ui.root(), &self.expand(item, None)?).map_err(|fault| Fault { at: item.at, ..fault })?;
            }
        }
        Ok(())
    }

    fn fill_row(&self, ui: &mut Ui, list: NodeId, row: NodeId, index: usize) {
        let prefix = ui[list].id().map(|id| format!("{id}.{index}"));
        if let Some(prefix) = &prefix {
            ui[row].set_id(prefix);
        }
        let nodes = self.items.get(index).map_or(Ok(Vec::new()), |item| self.expand(item, prefix.as_deref()));
        if let Err(fault) = nodes.and_then(|nodes| self.plan(ui, row, &nodes).map(Batch::commit))
            && Work::Nodes.refuse_if(ui.node_count() >= crate::limits::NODES)
        {
            log::warn!("row {index} of a list is left empty: {}", fault.message);
        }
    }
}

fn build(ui: &mut Ui, list: NodeId, view: ViewOf, row: NodeId, index: usize) {
    if !work::is_spent() {
        Scene::of(ui).rows[list.0].clone().fill_row(ui, list, row, index);
    }
    // The list would take a row that was cut short for a finished one, and show it empty in later frames.
    if work::is_spent()
        && let Some(view) = ui.get_mut(list).map(view)
    {
        view.update_rows(view.row_count(), &|own| own == index);
    }
}

impl<'a> Batch<'a> {
    /// Takes the `items` and the `template` among the keys of a node, if its kind has those.
    pub(super) fn set_rows(&mut self, target: Target, subject: &Subject, entries: &[Entry]) -> Read<()> {
        let Some(view) = subject.kind.item_view.as_ref().map(|view| view.of) else { return Ok(()) };
        let [items, template] = [ITEMS, TEMPLATE].map(|key| Entry::find(entries, key));
        let Some(given) = items.or(template) else { return Ok(()) };
        let stored = target.live().and_then(|node| Scene::of(self.ui).rows.get(node.0));
        let mut rows = self.rows.get(&target).or(stored).cloned().unwrap_or_default();
        if let Some(template) = template {
            (rows.template, rows.pictures) =
                (template.present().map(|nodes| nodes.one_or_list().into()), Rc::default());
            let (mut nodes, root) = (rows.nodes(), self.ui.root());
            fill(&mut nodes, &[], Some(TEMPLATE));
            rows.plan(self.ui, root, &nodes).map_err(|fault| fault.in_key(TEMPLATE))?;
        }
        if let Some(items) = items {
            rows.items = items.or(&[][..], |items| items.list("a list")).map_err(|fault| fault.in_key(ITEMS))?.into();
            rows.forget_pictures();
        }
        // Items from an earlier step have no place in this text.
        rows.check(self.ui)
            .map_err(|fault| Fault { at: items.map_or(given.at, |_| fault.at), ..fault }.in_key(ITEMS))?;
        self.rows.insert(target, rows.clone());
        self.change_node(target, move |ui, list| {
            let old = Scene::of(ui).rows.insert(list.0, rows.clone()).filter(|old| old.template == rows.template);
            let is_changed = |index: usize| old.as_ref().and_then(|old| old.items.get(index)) != rows.items.get(index);
            let widget = view(&mut ui[list]);
            widget.update_rows(rows.items.len(), &is_changed);
            if old.is_none() {
                widget.set_row_builder(Rc::new(move |ui, row, index| build(ui, list, view, row, index)));
            }
        });
        Ok(())
    }
}
