//! A repeat in a widget that makes its own rows, so that only the copies on screen exist.

use std::rc::Rc;

use super::engine::Watcher;
use super::repeat::{Listed, Places};
use crate::error::with_article;
use crate::property::{Data, Read};
use crate::scene::apply::row::retry_if_cut_short;
use crate::scene::apply::{Batch, Scene, Target};
use crate::work::{self, Work};
use crate::{NodeId, Ui};

/// How many of its rows a check evaluates.
const MOST_CHECKED: usize = 1000;

impl Batch<'_> {
    /// Refuses `items` or a `template` beside a repeat.
    pub(in crate::scene::apply) fn check_has_no_repeat(&self, list: Target, cause: &Data) -> Read<()> {
        if self.record(list).is_none_or(|record| record.repeats().next().is_none()) {
            return Ok(());
        }
        Err(cause.fault(format!("{} makes its rows from one child with `for`, and already has one", self.called(list))))
    }

    pub(super) fn check_has_no_rows(&self, list: Target, cause: &Data) -> Read<()> {
        let stored = list.live().and_then(|node| Scene::existing(self.ui)?.rows.get(node.0));
        if self.rows.get(&list).or(stored).is_some_and(|rows| !rows.items.is_empty() || rows.template.is_some()) {
            return Err(cause.fault(format!(
                "{} takes a child with `for`, or `items` and a `template`, not both",
                self.called(list)
            )));
        }
        self.check_has_no_repeat(list, cause)
    }

    fn called(&self, list: Target) -> String {
        with_article(self.subject(list).kind.name)
    }

    pub(super) fn empty_rows(&mut self, list: Target) {
        if let Some(view) = self.subject(list).kind.item_view.as_ref().map(|view| view.of) {
            self.change_node(list, move |ui, list| view(&mut ui[list]).update_rows(0, &|_| true));
        }
    }

    pub(super) fn repeat_in_rows(&mut self, list: Target, watcher: &Rc<Watcher>, listed: Listed, places: &Places) {
        let view = self.subject(list).kind.item_view.as_ref().map(|view| view.of);
        let Some((repeat, view)) = watcher.repeat().zip(view) else { return };
        for copy in repeat.copies.borrow().iter() {
            self.point_at(copy, repeat, &listed, places);
        }
        for index in (0..listed.items.count()).take(if self.bound.findings.is_some() { MOST_CHECKED } else { 0 }) {
            // A check draws nothing, so no row would be made. It ends by itself once its work is spent.
            _ = self
                .nested()
                .tolerating(|batch| batch.add_copy(batch.root(), watcher, repeat, &listed, index).map(drop));
        }
        let (watcher, listed) = (watcher.clone(), Rc::new(listed));
        self.change_node(list, move |ui, list| {
            let is_first = watcher.repeat().is_some_and(|repeat| repeat.listed.replace(Some(listed.clone())).is_none());
            Scene::of(ui).rows_may_move = true;
            Scene::of(ui).rows.remove(list.0);
            let widget = view(&mut ui[list]);
            widget.set_fields(None);
            widget.set_row_keys(listed.keys.clone());
            widget.update_rows(listed.items.count(), &|_| false);
            if is_first {
                widget.set_row_builder(Rc::new(move |ui, row, index| {
                    if let Err(fault) = fill(ui, &watcher, row, index)
                        && Work::Nodes.refuse_if(ui.node_count() >= crate::limits::NODES)
                    {
                        warn!("row {index} of a list is left empty: {}", fault.into_error());
                    }
                    retry_if_cut_short(ui, list, view, index);
                }));
            }
        });
    }
}

/// Has a row hold the copy for the item at an index. One that it has already has followed its item by itself.
fn fill(ui: &mut Ui, watcher: &Rc<Watcher>, row: NodeId, index: usize) -> Read<()> {
    let Some((repeat, listed)) = watcher.repeat().and_then(|own| Some((own, own.listed.borrow().clone()?))) else {
        return Ok(());
    };
    if index >= listed.items.count() || work::is_spent() {
        return Ok(());
    }
    Work::Nodes.spend(repeat.copies.borrow().len(), 20);
    repeat.copies.borrow_mut().retain(|copy| copy.node.get().is_some_and(|node| ui.is_in_tree(node)));
    let held =
        repeat.copies.borrow().iter().find(|copy| copy.key == listed.key(index)).and_then(|copy| copy.node.get());
    if held.is_some_and(|node| ui.parent(node) == Some(row)) {
        return Ok(());
    }
    let stale = Vec::from_iter(ui.children(row).chain(held));
    let mut batch = Batch::new(ui);
    batch.was_checked = true;
    batch.be_lenient();
    stale.into_iter().for_each(|node| batch.remove(Target::Live(node)));
    let (copy, _) =
        batch.within(&watcher.context, |batch| batch.add_copy(Target::Live(row), watcher, repeat, &listed, index))?;
    repeat.copies.borrow_mut().push(copy);
    batch.commit();
    Ok(())
}
