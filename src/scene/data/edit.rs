//! Changes the data, tells the watchers of just what differs, and can take the changes back.

use std::sync::Arc;

use json_patch::{AddOperation, PatchOperation, RemoveOperation};
use serde_json::Value as Json;

use super::evaluate::Evaluator;
use super::objects::Shared;
use super::path::{Path, Segment, find, find_mut, spell};
use super::scope::{Source, Variable};
use super::watchers::{Dirty, Watchers};
use crate::error::quote;
use crate::scene::limits::{DATA_BYTES, DATA_DEPTH};
use crate::work::{self, Work};

type Outcome = Result<(), String>;

/// Changes that have been made, and are taken back when this is dropped unless they have been kept.
pub struct Edits {
    shared: Arc<Shared>,
    log: Vec<Undo>,
    bytes_before: usize,
    pub dirty: Dirty,
}

enum Undo {
    /// Puts a value back, or removes a key that had none.
    Put(Path, Option<Json>),
    Insert(Path, usize, Json),
    Remove(Path, usize),
    Variable(Arc<Variable>, Source),
}

/// About how much memory a value takes, and how deep it nests.
fn measure(value: &Json) -> (usize, usize) {
    let add = |(bytes, depth): (usize, usize), (key, value): (usize, &Json)| {
        let (own, below) = measure(value);
        (bytes + key + own, depth.max(below + 1))
    };
    // The smallest table takes a node of a B-tree, which has room for eleven entries.
    let room = if value.is_object() { 600 } else { value.as_str().map_or(0, str::len) };
    let start = (size_of::<Json>() + room, 0);
    match value {
        Json::Array(items) => items.iter().map(|item| (0, item)).fold(start, add),
        Json::Object(entries) => {
            entries.iter().map(|(key, own)| (size_of::<String>() + key.len(), own)).fold(start, add)
        }
        _ => start,
    }
}

impl Edits {
    pub fn new(evaluator: &Evaluator) -> Self {
        let bytes_before = evaluator.0.store().bytes;
        Self { shared: evaluator.0.clone(), log: Vec::new(), bytes_before, dirty: Dirty::new() }
    }

    pub fn keep(&mut self) {
        self.log.clear();
        self.bytes_before = self.shared.store().bytes;
    }

    pub fn change_count(&self) -> usize {
        self.log.len()
    }

    /// Whether the changes from the `first` on may have a variable stand for another item, as opposed to changing that item.
    pub fn has_shifted(&self, variable: &Arc<Variable>, first: usize) -> bool {
        let path = if let Source::Data(path) = variable.source() { path } else { Path::new() };
        let below = |list: &Path| path.strip_prefix(&list[..]).and_then(<[_]>::first);
        self.log[first..].iter().any(|change| match change {
            Undo::Variable(own, _) => Arc::ptr_eq(own, variable),
            Undo::Put(place, _) => below(place).is_some(),
            Undo::Insert(list, index, _) | Undo::Remove(list, index) => below(list) >= Some(&Segment::Index(*index)),
        })
    }

    /// Gives a prop or a loop's item another value.
    pub fn set_variable(&mut self, variable: &Arc<Variable>, source: Source, watchers: &Watchers) {
        if !variable.source().is_same_as(&source) {
            self.log.push(Undo::Variable(variable.clone(), variable.replace(source)));
            watchers.note_replaced(&[variable.segment()], &mut self.dirty);
        }
    }

    /// Sets the value at a path, and makes the tables on the way that are missing. An index may be one past the end.
    pub fn set(&mut self, path: &[Segment], mut value: Json, watchers: &Watchers) -> Outcome {
        let shared = self.shared.clone();
        let mut store = shared.store();
        let is_there = |length: &usize| find(&store.root, &path[..*length]).is_some_and(|own| !own.is_null());
        let reached = (0..path.len()).take_while(is_there).last().unwrap_or(0);
        for (index, segment) in path.iter().enumerate().skip(reached + 1).rev() {
            let Segment::Key(key) = segment else {
                return Err(format!("{} is not a list", quote(&spell(&path[..index]))));
            };
            value = Json::Object([(key.to_string(), value)].into_iter().collect());
        }
        let (path, parent) = (&path[..path.len().min(reached + 1)], &path[..reached]);
        let called = || quote(&spell(parent));
        match (find_mut(&mut store.root, parent), path.last()) {
            (Some(root), None) => {
                let old = std::mem::replace(root, value);
                drop(store);
                self.replaced(path, Some(old), watchers)
            }
            (Some(Json::Object(entries)), Some(Segment::Key(key))) => {
                let old = entries.insert(key.to_string(), value);
                drop(store);
                self.replaced(path, old, watchers)
            }
            (Some(Json::Array(items)), Some(&Segment::Index(index))) if index < items.len() => {
                let old = std::mem::replace(&mut items[index], value);
                drop(store);
                self.replaced(path, Some(old), watchers)
            }
            (Some(Json::Array(items)), Some(&Segment::Index(index))) if index == items.len() => {
                items.push(value);
                drop(store);
                self.inserted(parent, index, watchers)
            }
            (Some(Json::Array(items)), Some(Segment::Index(index))) => {
                Err(format!("{} has {} items, so there is no place {index}", called(), items.len()))
            }
            (_, Some(Segment::Index(_))) => Err(format!("{} is not a list", called())),
            _ => Err(format!("{} is not a table", called())),
        }
    }

    /// Applies a JSON Merge Patch.
    pub fn merge(&mut self, patch: &Json, watchers: &Watchers) -> Outcome {
        let (mut store, mut replaced) = (self.shared.store(), Vec::new());
        find_replaced(&mut store.root, patch, &mut Path::new(), &mut replaced);
        json_patch::merge(&mut store.root, patch);
        drop(store);
        // Each is logged whatever becomes of the others, so that all can be taken back.
        let outcomes = Vec::from_iter(replaced.into_iter().map(|(path, old)| self.replaced(&path, old, watchers)));
        outcomes.into_iter().collect()
    }

    /// Applies one operation of a JSON Patch.
    pub fn patch(&mut self, operation: PatchOperation, watchers: &Watchers) -> Outcome {
        let (from, to, is_move) = match operation {
            PatchOperation::Move(own) => (own.from, own.path, true),
            PatchOperation::Copy(own) => (own.from, own.path, false),
            other => return self.patch_one_place(other, watchers),
        };
        let value = self.shared.store().root.pointer(from.as_str()).cloned();
        let value = value.ok_or_else(|| format!("the data has nothing at {}", quote(from.as_str())))?;
        if is_move && to != from && to.starts_with(&from) {
            return Err("a value cannot move into itself".to_owned());
        } else if is_move {
            self.patch_one_place(PatchOperation::Remove(RemoveOperation { path: from }), watchers)?;
        }
        self.patch_one_place(PatchOperation::Add(AddOperation { path: to, value }), watchers)
    }

    fn patch_one_place(&mut self, operation: PatchOperation, watchers: &Watchers) -> Outcome {
        let (shared, mut path) = (self.shared.clone(), Path::new());
        let mut store = shared.store();
        for token in operation.path().tokens().take(DATA_DEPTH + 1) {
            let index = |items: &Vec<Json>| token.decoded().parse().unwrap_or(items.len());
            let index = find(&store.root, &path).and_then(Json::as_array).map(index);
            path.push(index.map_or_else(|| Segment::Key(token.decoded().into()), Segment::Index));
        }
        let (is_added, is_test) =
            (matches!(operation, PatchOperation::Add(_)), matches!(operation, PatchOperation::Test(_)));
        let in_list =
            if let Some((&Segment::Index(index), list)) = path.split_last() { Some((list, index)) } else { None };
        if let (Some((list, index)), PatchOperation::Add(_) | PatchOperation::Remove(_)) = (in_list, &operation) {
            // The later items all move.
            Work::Nodes
                .spend(find(&store.root, list).and_then(Json::as_array).map_or(0, Vec::len).saturating_sub(index), 8);
        }
        let old = find(&store.root, &path).filter(|_| !(is_test || is_added && in_list.is_some())).cloned();
        json_patch::patch_unsafe(&mut store.root, std::slice::from_ref(&operation)).map_err(|error| {
            match error.kind {
                json_patch::PatchErrorKind::TestFailed => {
                    format!("the data has another value at {}", quote(error.path.as_str()))
                }
                _ => format!("the data has no place {}", quote(error.path.as_str())),
            }
        })?;
        drop(store);
        match (operation, in_list, old) {
            (PatchOperation::Test(_), ..) => Ok(()),
            (PatchOperation::Add(_), Some((list, index)), _) => self.inserted(list, index, watchers),
            (PatchOperation::Remove(_), Some((list, index)), Some(old)) => {
                shared.store().bytes -= measure(&old).0;
                self.log.push(Undo::Insert(list.into(), index, old));
                watchers.note_reshaped(list, Some(index), &mut self.dirty);
                Ok(())
            }
            (_, _, old) => self.replaced(&path, old, watchers),
        }
    }

    fn inserted(&mut self, list: &[Segment], index: usize, watchers: &Watchers) -> Outcome {
        self.log.push(Undo::Remove(list.into(), index));
        watchers.note_reshaped(list, Some(index), &mut self.dirty);
        self.count(&Path::from_iter(list.iter().cloned().chain([Segment::Index(index)])), 0)
    }

    fn replaced(&mut self, path: &[Segment], old: Option<Json>, watchers: &Watchers) -> Outcome {
        let counted = self.count(path, old.as_ref().map_or(0, |old| measure(old).0 + key_bytes(path)));
        if counted.is_ok() {
            let store = self.shared.store();
            compare(&mut path.into(), old.as_ref(), find(&store.root, path), watchers, &mut self.dirty);
        }
        self.log.push(Undo::Put(path.into(), old));
        counted
    }

    /// Holds the data to its limits, now that the value at a path has replaced one of so many bytes.
    fn count(&self, path: &[Segment], freed: usize) -> Outcome {
        let mut store = self.shared.store();
        let (bytes, depth) =
            find(&store.root, path).map(measure).map_or((0, 0), |(own, depth)| (own + key_bytes(path), depth));
        store.bytes = (store.bytes + bytes).saturating_sub(freed);
        match () {
            () if !store.root.is_object() => Err("the data must be a table".to_owned()),
            () if path.len() + depth > DATA_DEPTH => Err(format!("data may nest at most {DATA_DEPTH} deep")),
            () if store.bytes > DATA_BYTES => Err(format!("the data would take more than {} MiB", DATA_BYTES >> 20)),
            () if !Work::Nodes.spend(bytes + freed, work::BYTE) => {
                Err(Work::Nodes.error("this change of data").to_string())
            }
            () => Ok(()),
        }
    }
}

fn key_bytes(path: &[Segment]) -> usize {
    if let Some(Segment::Key(key)) = path.last() { size_of::<String>() + key.len() } else { 0 }
}

/// Takes out the values that a merge patch will replace, each with its path.
fn find_replaced(target: &mut Json, patch: &Json, path: &mut Path, found: &mut Vec<(Path, Option<Json>)>) {
    let (true, Some(changes)) = (target.is_object(), patch.as_object()) else {
        return found.push((path.clone(), Some(target.take())));
    };
    for (key, change) in changes {
        path.push(Segment::Key(key.as_str().into()));
        match target.get_mut(key) {
            Some(own) => find_replaced(own, change, path, found),
            None => found.push((path.clone(), None)),
        }
        path.pop();
    }
}

/// Tells the watchers of each place at which two values differ.
fn compare(path: &mut Path, old: Option<&Json>, new: Option<&Json>, watchers: &Watchers, dirty: &mut Dirty) {
    let mut descend = |path: &mut Path, segment, old, new| {
        path.push(segment);
        compare(path, old, new, watchers, dirty);
        path.pop();
    };
    match (old, new) {
        _ if old == new => {}
        (Some(Json::Object(old)), Some(Json::Object(new))) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                descend(path, Segment::Key(key.as_str().into()), old.get(key), new.get(key));
            }
        }
        (Some(Json::Array(old)), Some(Json::Array(new))) => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                descend(path, Segment::Index(index), Some(old), Some(new));
            }
            if old.len() != new.len() {
                watchers.note_reshaped(path, Some(old.len().min(new.len())), dirty);
            }
        }
        _ => {
            watchers.note_replaced(path, dirty);
            if let Some((_, table)) = path.split_last().filter(|_| old.is_none() || new.is_none()) {
                watchers.note_reshaped(table, None, dirty);
            }
        }
    }
}

impl Drop for Edits {
    fn drop(&mut self) {
        if self.log.is_empty() {
            return;
        }
        let mut store = self.shared.store();
        store.bytes = self.bytes_before;
        for undo in self.log.drain(..).rev() {
            match undo {
                Undo::Variable(variable, source) => _ = variable.replace(source),
                Undo::Insert(list, index, item) => {
                    if let Some(Json::Array(items)) = find_mut(&mut store.root, &list) {
                        items.insert(index, item);
                    }
                }
                Undo::Remove(list, index) => {
                    if let Some(Json::Array(items)) = find_mut(&mut store.root, &list) {
                        items.remove(index);
                    }
                }
                Undo::Put(path, old) => match (path.split_last(), old) {
                    (Some((Segment::Key(key), table)), old) => {
                        let Some(entries) = find_mut(&mut store.root, table).and_then(Json::as_object_mut) else {
                            continue;
                        };
                        match old {
                            Some(old) => entries.insert(key.to_string(), old),
                            None => entries.remove(&**key),
                        };
                    }
                    (_, old) => _ = find_mut(&mut store.root, &path).zip(old).map(|(place, old)| *place = old),
                },
            }
        }
    }
}
