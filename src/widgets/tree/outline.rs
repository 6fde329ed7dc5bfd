//! All of a tree's items in one list, each before those below it.

use std::hash::{DefaultHasher, Hasher};

use foldhash::HashSet;

use super::TreeItem;
use crate::error::quote;
use crate::limits::{TREE_ITEMS, TREE_LEVELS};

pub(super) struct Entry {
    /// It has no children here.
    pub item: TreeItem,
    pub depth: usize,
    /// Stands for its key, which may be as long as all its ancestors' texts.
    pub hash: u64,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
    /// Whether the user has opened it while it was lazy.
    pub is_asked_for: bool,
}

#[derive(Default)]
pub(super) struct Outline(pub Vec<Entry>);

fn continued(mut hasher: DefaultHasher, text: &str) -> DefaultHasher {
    hasher.write(text.as_bytes());
    hasher
}

pub(super) fn hash_of(key: &str) -> u64 {
    continued(DefaultHasher::new(), key).finish()
}

impl Outline {
    pub fn find(&self, key: &str) -> Option<usize> {
        let hash = hash_of(key);
        self.0.iter().position(|entry| entry.hash == hash)
    }

    pub fn key(&self, index: usize) -> String {
        match &self.0[index] {
            Entry { item: TreeItem { key: Some(key), .. }, .. } => key.clone(),
            Entry { item, parent: Some(parent), .. } => format!("{}/{}", self.key(*parent), item.text),
            Entry { item, .. } => item.text.clone(),
        }
    }

    /// Whether it has children, or may get some.
    pub fn is_branch(&self, index: usize) -> bool {
        self.0[index].item.lazy || self.0[index].end > index + 1
    }

    /// Calls `visit` with each of some items that would lie under `parent`, its depth and its hash, until that gives false.
    fn walk(&self, parent: Option<usize>, items: &[TreeItem], mut visit: impl FnMut(&TreeItem, usize, u64) -> bool) {
        let stem = parent.map(|parent| self.key(parent) + "/").unwrap_or_default();
        let first = parent.map_or(0, |parent| self.0[parent].depth + 1);
        let mut pending = vec![(items.iter(), continued(DefaultHasher::new(), &stem))];
        while let Some((siblings, stem)) = pending.last_mut() {
            let Some(item) = siblings.next() else {
                pending.pop();
                continue;
            };
            let own = item
                .key
                .as_deref()
                .map_or_else(|| continued(stem.clone(), &item.text), |key| continued(DefaultHasher::new(), key));
            if !visit(item, first + pending.len() - 1, own.finish()) {
                return;
            }
            pending.push((item.children.iter(), continued(own, "/")));
        }
    }

    /// Says what is wrong with adding these items.
    pub fn check(&self, parent: Option<usize>, items: &[TreeItem]) -> Result<(), String> {
        let (mut known, mut fault) = (HashSet::from_iter(self.0.iter().map(|entry| entry.hash)), None);
        self.walk(parent, items, |item, depth, hash| {
            fault = match &item.key {
                _ if depth >= TREE_LEVELS => Some(format!("a tree may be at most {TREE_LEVELS} deep")),
                _ if known.len() >= TREE_ITEMS => Some(format!("a tree may have at most {TREE_ITEMS} items")),
                _ if known.insert(hash) => None,
                Some(key) => Some(format!("two items have the key {}", quote(key))),
                None => Some(format!("two items in one branch have the text {}; give each a `key`", quote(&item.text))),
            };
            fault.is_none()
        });
        fault.map_or(Ok(()), Err)
    }

    /// Adds items after the children that `parent` has. Those past the limits are left out.
    pub fn append(&mut self, parent: Option<usize>, items: &[TreeItem]) {
        let (mut new, mut is_cut) = (Vec::new(), false);
        self.walk(parent, items, |TreeItem { key, text, icon, lazy, children }, depth, hash| {
            let (key, text, icon, lazy) = (key.clone(), text.clone(), icon.clone(), *lazy && children.is_empty());
            let fits = depth < TREE_LEVELS && self.0.len() + new.len() < TREE_ITEMS;
            let item = TreeItem { key, text, icon, lazy, children: Vec::new() };
            new.extend(fits.then_some(Entry { item, depth, hash, parent: None, end: 0, is_asked_for: false }));
            is_cut |= !fits;
            true
        });
        if is_cut {
            warn!("a tree may have at most {TREE_ITEMS} items, {TREE_LEVELS} deep; the rest are left out");
        }
        let at = parent.map_or(self.0.len(), |parent| self.0[parent].end);
        if let Some(parent) = parent {
            self.0[parent].item.lazy = false;
        }
        self.0.splice(at..at, new);
        self.link();
    }

    pub fn clear_below(&mut self, parent: usize) {
        self.0.drain(parent + 1..self.0[parent].end);
        self.link();
    }

    fn link(&mut self) {
        let (mut open, count) = (Vec::<usize>::new(), self.0.len());
        for index in 0..count {
            for closed in open.drain(self.0[index].depth.min(open.len())..) {
                self.0[closed].end = index;
            }
            (self.0[index].parent, self.0[index].end) = (open.last().copied(), count);
            open.push(index);
        }
    }

    /// The items from `from` to `to`, with those below them.
    pub fn nested(&self, from: usize, to: usize) -> Vec<TreeItem> {
        let siblings =
            std::iter::successors(Some(from), |&index| Some(self.0.get(index)?.end)).take_while(|&index| index < to);
        siblings
            .map(|index| TreeItem { children: self.nested(index + 1, self.0[index].end), ..self.0[index].item.clone() })
            .collect()
    }
}
