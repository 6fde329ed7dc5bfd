//! The step `append`, which adds to the rows of a list, or to whatever key a kind says.

use std::rc::Rc;

use foldhash::HashSet;

use super::batch::{Batch, Target};
use super::rows::warn_of_empty_column;
use super::state::{Change, Scene};
use super::structure::ITEMS;
use super::subject::Subject;
use super::template::Rows;
use super::verbs::beside;
use crate::error::quote;
use crate::property::{Content, Data, Entry, Fault, Read, Reader};
use crate::{KindInfo, work};

pub const APPEND: &str = "append";
const KEEP: &str = "keep";

/// Items for the end of a list, and the most that it is to have then.
#[derive(Clone)]
pub(super) struct MoreRows {
    items: Rc<[Data]>,
    keys: Rc<[u64]>,
    keep: usize,
}

impl MoreRows {
    /// Adds its share to one of the things that there is one of for each item, and tells how many of the old ones go.
    fn extend<T: Clone>(&self, all: &mut std::collections::VecDeque<T>, more: &[T]) -> usize {
        let dropped = (all.len() + more.len()).saturating_sub(self.keep).min(all.len());
        all.drain(..dropped);
        all.extend(more[more.len().saturating_sub(self.keep)..].iter().cloned());
        dropped
    }

    pub fn add_to(&self, rows: &mut Rows) -> usize {
        self.extend(Rc::make_mut(&mut rows.keys), &self.keys);
        self.extend(Rc::make_mut(&mut rows.items), &self.items)
    }
}

/// The keys that the step may have for a kind.
#[cfg(feature = "schema")]
pub fn keys_for(kind: &KindInfo) -> Vec<crate::KeyInfo> {
    use crate::property::Syntax;
    let keep = "The most to have then; the oldest beyond that are dropped.";
    let items = kind
        .item_keys()
        .iter()
        .filter(|key| key.name == ITEMS)
        .map(|key| crate::KeyInfo { about: "The items to add.", ..key.clone() }.needed());
    let of_rows = items.flat_map(|items| [items, crate::KeyInfo::new(KEEP, keep, crate::Form::index().syntax)]);
    match kind.appending.as_ref().map(|own| &own.syntax) {
        Some(Syntax::Table(keys)) => keys.clone(),
        _ => of_rows.collect(),
    }
}

impl<'a> Batch<'a> {
    pub(super) fn append(&mut self, step: &Data, id: &Data) -> Read<()> {
        let target = self.named(id)?;
        let subject = self.subject(target);
        let key = match &*subject.kind {
            KindInfo { appending: Some(own), .. } => own.key,
            KindInfo { item_view: Some(_), .. } => ITEMS,
            _ => {
                return Err(id.fault(format!(
                    "{} is {}, which has nothing to append to",
                    quote(id.string()?),
                    subject.called()
                )));
            }
        };
        self.check_is_unbound(target, &[&Entry { at: id.at, ..Entry::new(key, ()) }])?;
        step.afford(300 + step.bytes() * work::BYTE)?;
        if subject.kind.appending.is_some() {
            self.append_to_key(target, &subject, step)
        } else {
            self.append_rows(target, &subject, step)
        }?;
        if subject.kind.has_rows {
            self.change(|ui| Scene::of(ui).rows_may_move = true);
        }
        if let Some(observe) = self.observer {
            self.change_node(target, move |ui, node| observe(ui, Change::Grown(node, key)));
        }
        Ok(())
    }

    fn append_to_key(&mut self, target: Target, subject: &Subject, step: &Data) -> Read<()> {
        let Some(appending) = &subject.kind.appending else { return Ok(()) };
        let entries = step.keys("")?.iter().filter(|entry| entry.key != APPEND).cloned().collect();
        let addition =
            (appending.read)(&Data { at: step.at, content: Content::Table(entries) }, &mut Reader::new(self))?;
        // What earlier steps of the line will make of the node cannot be known yet.
        let is_checked =
            target.live().filter(|_| self.altered.insert(target)).map(|node| addition.check(&self.ui[node]));
        let is_checked = is_checked.transpose().map_err(|cause| step.fault(cause))?.is_some();
        self.change_node(target, move |ui, node| {
            match if is_checked || work::is_spent() { Ok(()) } else { addition.check(&ui[node]) } {
                Ok(()) if work::is_spent() => {}
                Ok(()) => addition.add(&mut ui[node]),
                Err(cause) => warn!("{cause}, so nothing is appended"),
            }
        });
        Ok(())
    }

    fn append_rows(&mut self, target: Target, subject: &Subject, step: &Data) -> Read<()> {
        let Some(view) = subject.kind.item_view.as_ref().map(|view| view.of) else { return Ok(()) };
        let ([_, keep], given) = (beside(step, APPEND, [ITEMS, KEEP])?, step.required(ITEMS)?);
        let keep = keep.or(i32::MAX, |keep| keep.whole(0..=i32::MAX)).map_err(|fault| fault.in_key(KEEP))? as usize;
        let items = given.list("a list").map_err(|fault| fault.in_key(ITEMS))?;
        self.check_has_no_repeat(target, given)?;
        let stored =
            self.rows.get(&target).or(target.live().and_then(|node| Scene::of(self.ui).rows.get(node.0))).cloned();
        let Some(old) = stored else {
            let kept =
                Data { at: given.at, content: Content::List(items[items.len().saturating_sub(keep)..].to_vec()) };
            return self.set_rows(target, subject, &[Entry::new(ITEMS, kept)], self.change_count());
        };
        let new = Rows { items: Rc::new(items.iter().cloned().collect()), ..old.clone() };
        let keys = new.hashes().and_then(|keys| self.check_rows(target, subject, &new, &[]).map(|()| keys));
        let more = MoreRows { items: items.into(), keys: keys.map_err(|fault| fault.in_key(ITEMS))?.into(), keep };
        self.check_are_new(target, &old, &more).map_err(|fault| fault.in_key(ITEMS))?;
        self.more_rows.entry(target).or_default().push(more.clone());
        self.change_node(target, move |ui, list| {
            // The items are added to in place, so nothing else may share them meanwhile.
            view(&mut ui[list]).set_fields(None);
            let Some(rows) = Scene::of(ui).rows.get_mut(list.0) else { return };
            let (before, dropped) = (rows.items.len(), more.add_to(rows));
            let (rows, widget) = (rows.clone(), view(&mut ui[list]));
            widget.set_fields(Some(rows.fields()));
            if dropped > 0 {
                widget.drop_rows(dropped);
            }
            if rows.item_key.is_some() {
                widget.set_row_keys(Some(rows.keys.iter().copied().collect()));
            }
            widget.update_rows(rows.items.len(), &|index| index >= before - dropped);
            Scene::of(ui).rows_may_move = true;
            if before == 0 {
                warn_of_empty_column(ui, list, view);
            }
        });
        Ok(())
    }

    /// Refuses a key that the list will still have.
    fn check_are_new(&self, target: Target, old: &Rows, more: &MoreRows) -> Read<()> {
        let mut keys = if more.keys.is_empty() { return Ok(()) } else { (*old.keys).clone() };
        more.items[0].afford(keys.len() * 50)?;
        for own in self.more_rows.get(&target).into_iter().flatten().chain([more]) {
            own.extend(&mut keys, &own.keys);
        }
        let new = HashSet::from_iter(more.keys.iter());
        let twice = keys.iter().take(keys.len().saturating_sub(more.keys.len())).find(|key| new.contains(key));
        match twice.and_then(|key| more.keys.iter().position(|own| own == key)) {
            Some(index) => Err(Fault::new(more.items[index].at, "an item with this key is there already")),
            None => Ok(()),
        }
    }
}
