//! Has one row of a list show its item, under ids that have the row's index.

use super::batch::{Batch, Target};
use super::bound;
use super::refill::Refill;
use super::state::Scene;
use super::template::{RowShape, Rows};
use crate::property::{Data, Read};
use crate::work::{self, Work};
use crate::{ItemView, Node, NodeId, Ui};

/// What a row was last filled from.
pub(super) struct Filled {
    item: Data,
    key: Option<Data>,
    index: usize,
}

/// Fills a row that is empty, or brings one up to date.
pub(super) fn show_item(
    ui: &mut Ui,
    list: NodeId,
    view: fn(&mut Node) -> &mut dyn ItemView,
    row: NodeId,
    index: usize,
) {
    if !work::is_spent() {
        let rows = Scene::of(ui).rows[list.0].clone();
        if let Err(fault) = fill(ui, &rows, list, row, index)
            && Work::Nodes.refuse_if(ui.node_count() >= crate::limits::NODES)
        {
            warn!("row {index} of a list is left empty: {}", fault.message);
        }
    }
    retry_if_cut_short(ui, list, view, index);
}

/// The list would take a row that was cut short for a finished one, and show it so in later frames.
pub(super) fn retry_if_cut_short(ui: &mut Ui, list: NodeId, view: fn(&mut Node) -> &mut dyn ItemView, index: usize) {
    if work::is_spent()
        && let Some(view) = ui.get_mut(list).map(view)
    {
        let item = view.item_in_row(index);
        view.update_rows(view.row_count(), &|own| own == item);
    }
}

fn view_of(ui: &Ui, list: NodeId) -> Option<&dyn ItemView> {
    Some((Scene::kind(ui, list)?.item_view.as_ref()?.read)(ui.get(list)?))
}

fn fill(ui: &mut Ui, rows: &Rows, list: NodeId, row: NodeId, index: usize) -> Read<()> {
    if Scene::of(ui).filled.get(row.0).is_some_and(|old| old.index != index) {
        renumber(ui, list);
    }
    let prefix = ui[list].id().map(|id| format!("{id}.{index}"));
    if let Some(prefix) = prefix.as_ref().filter(|&prefix| ui[row].id() != Some(prefix)) {
        ui[row].set_id(prefix);
    }
    let view = view_of(ui, list);
    let (item, shape) = (
        rows.items.get(view.map_or(index, |view| view.item_in_row(index))),
        view.map(RowShape::of).unwrap_or_default(),
    );
    let (old, expand) = (Scene::of(ui).filled.remove(row.0), |item| rows.expand(item, prefix.as_deref(), &shape));
    let key = item.and_then(|item| rows.key_of(item).ok().flatten());
    let is_updated = old.as_ref().zip(item).is_some_and(|(old, item)| {
        let is_same_item = key.is_some() && old.key.as_ref() == key;
        old.item == *item || update(ui, rows, row, [&old.item, item].map(expand), is_same_item).is_some()
    });
    if !is_updated {
        for child in Vec::from_iter(ui.children(row).rev()) {
            ui.remove(child);
        }
        let nodes = item.map_or(Ok(Vec::new()), expand)?;
        rows.batch(ui, |batch| nodes.iter().try_for_each(|node| batch.add(Target::Live(row), node)))?.commit();
    }
    if let Some(item) = item.filter(|_| !work::is_spent()) {
        Scene::of(ui).filled.insert(row.0, Filled { item: item.clone(), key: key.cloned(), index });
    }
    Ok(())
}

/// Changes a row's nodes from one item's to another's, unless that fails.
fn update(ui: &mut Ui, rows: &Rows, row: NodeId, [old, new]: [Read<Vec<Data>>; 2], is_same_item: bool) -> Option<()> {
    let refill = Refill::between(ui, row, [old.ok()?, new.ok()?], is_same_item);
    rows.batch(ui, |batch| refill.plan(batch)).ok().map(Batch::commit)
}

/// Gives every row that has moved the ids of its new index. One at a time, two rows would share an id meanwhile.
fn renumber(ui: &mut Ui, list: NodeId) {
    let mut renamed = Vec::new();
    for row in Vec::from_iter(ui.children(list)) {
        let new = ui[row].row_index();
        let Some(filled) = Scene::of(ui).filled.get_mut(row.0).filter(|filled| filled.index != new) else { continue };
        filled.index = new;
        let Some((old, list)) = ui[row].id().zip(ui[list].id()) else { continue };
        let mut pending = vec![row];
        while let Some(node) = pending.pop() {
            let rest =
                ui[node].id().and_then(|id| id.strip_prefix(old)).filter(|rest| node == row || rest.starts_with('.'));
            renamed.extend(rest.map(|rest| (node, format!("{list}.{new}{rest}"))));
            pending.extend(ui.children(node));
        }
    }
    for (node, _) in &renamed {
        ui[*node].clear_id();
    }
    for (node, id) in renamed {
        ui[node].set_id(id);
    }
}

/// The key of the item that a node's signal is about: that of the row which holds the node. For a list itself it is the
/// selected row, and for a menu of the list's the row that it was opened on. `item` names another item of the list itself.
pub fn item_key_for(ui: &Ui, node: NodeId, item: Option<usize>) -> Option<Data> {
    let scene = Scene::existing(ui)?;
    let selected = |list: NodeId| {
        let view = view_of(ui, list)?;
        let row = if list == node { view.selected_row() } else { view.menu_row() };
        item.filter(|_| list == node).or(row.map(|row| view.item_in_row(row)))
    };
    // The outer option is whether it is the one to ask.
    let key_of = |holder: NodeId| {
        let of_row = scene.filled.get(holder.0).and_then(|row| row.key.clone()).map(Some);
        let rows = scene.rows.get(holder.0).filter(|rows| rows.item_key.is_some());
        let of_list = || rows.map(|rows| rows.key_of(rows.items.get(selected(holder)?)?).ok()?.cloned());
        of_row.or_else(of_list).or_else(|| bound::key_of(ui, holder, || selected(holder)))
    };
    std::iter::successors(ui.get(node).map(|_| node), |&node| ui.parent(node)).find_map(key_of)?
}
