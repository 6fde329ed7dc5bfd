//! Notes what steps have made of each node, for a reload.
//!
//! It keeps the latest value of each key, with the node, so it grows with the tree and never with time.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use slotmap::SecondaryMap;

use super::replay::Memories;
use super::value::{Data, Entry, Value};
use crate::render::NodeKey;
use crate::{ImageSource, NodeId, Ui};

#[derive(Clone, Default)]
pub(super) struct Note {
    /// Whether a step added the node.
    pub added: bool,
    /// Whether a step replaced its children.
    pub emptied: bool,
    /// In the order that they were last set.
    pub keys: Vec<Entry>,
}

impl Note {
    pub fn set(&mut self, entry: Entry) {
        self.forget(&entry);
        self.keys.push(entry);
    }

    /// Drops what `entry` would replace.
    pub fn forget(&mut self, entry: &Entry) {
        let rival = match entry.key.as_str() {
            "text" => "spans",
            "spans" => "text",
            _ => "",
        };
        self.keys.retain(|old| old.key != entry.key && (old.key != rival || entry.value.present().is_none()));
    }
}

pub(super) type Watch = Box<dyn FnMut(&[PathBuf])>;

pub(super) struct Journal {
    pub path: PathBuf,
    pub notes: SecondaryMap<NodeKey, Note>,
    /// Each id in the file, with what the file gave that node of the keys that a user can change.
    pub given: HashMap<String, Vec<Entry>>,
    /// What was remembered of nodes that have left the file, in case they come back.
    pub absent: Memories,
    /// How many of the loaded fonts are the file's.
    pub fonts: usize,
    /// What the scene on screen names, and what a later save that did not load names.
    pub files: [BTreeSet<PathBuf>; 2],
    watched: Vec<PathBuf>,
    watch: Watch,
}

impl Journal {
    pub fn new(path: &Path, watch: Watch) -> Self {
        Self {
            path: path.to_owned(),
            notes: SecondaryMap::new(),
            given: HashMap::default(),
            absent: Memories::default(),
            fonts: 0,
            files: Default::default(),
            watched: Vec::new(),
            watch,
        }
    }
}

/// Changes the note of a node, if there is a journal.
pub(super) fn note(ui: &mut Ui, node: NodeId, change: impl FnOnce(&mut Note)) {
    let entry = ui.scene.journal.as_mut().and_then(|journal| journal.notes.entry(node.0));
    if let Some(entry) = entry {
        change(entry.or_default());
    }
}

pub(super) fn note_keys<'a>(ui: &mut Ui, node: NodeId, entries: impl Iterator<Item = &'a Entry>) {
    let mut files = BTreeSet::new();
    for entry in entries {
        find_files(&ui.scene.folder, &entry.key, &entry.value, &mut files);
        note(ui, node, |note| note.set(entry.clone()));
    }
    let is_new = |journal: &Journal| files.iter().any(|file| journal.watched.binary_search(file).is_err());
    if ui.scene.journal.as_deref().is_some_and(is_new) {
        tell_files(ui);
    }
}

/// Tells the app which files the screen is made of, if that has changed.
pub(super) fn tell_files(ui: &mut Ui) {
    let Some(mut journal) = ui.scene.journal.take() else { return };
    let mut files = BTreeSet::from_iter(journal.files.iter().flatten().chain([&journal.path]).cloned());
    journal.notes.retain(|key, _| ui.get(NodeId(key)).is_some());
    for entry in journal.notes.values().flat_map(|note| &note.keys) {
        find_files(&ui.scene.folder, &entry.key, &entry.value, &mut files);
    }
    if !files.iter().eq(&journal.watched) {
        journal.watched = Vec::from_iter(files);
        (journal.watch)(&journal.watched);
    }
    ui.scene.journal = Some(journal);
}

/// Finds the fonts and the pictures that a value names. It opens none, so it also finds those that are yet to be saved.
pub(super) fn find_files(folder: &Path, key: &str, value: &Value, files: &mut BTreeSet<PathBuf>) {
    match (&value.data, key) {
        (Data::List(items), _) => items.iter().for_each(|item| find_files(folder, key, item, files)),
        (Data::Table(entries), _) => entries.iter().for_each(|own| find_files(folder, &own.key, &own.value, files)),
        (Data::String(name), "source") => {
            files.extend(ImageSource::beside(&folder.join(name)).1.map(|(_, variant)| variant));
            files.insert(folder.join(name));
        }
        (Data::String(name), "fonts" | "font") if key == "fonts" || Path::new(name).extension().is_some() => {
            files.insert(folder.join(name));
        }
        _ => {}
    }
}
