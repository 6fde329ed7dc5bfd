//! Keeps the app told of the files that the screen is made of.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::journal::Journal;
use crate::property::{Data, Entry, FileKind};
use crate::scene::apply::structure::{BIND, COMPONENTS, DATA, FONTS, STYLES};
use crate::scene::apply::theme_keys::THEME;
use crate::scene::apply::{Scene, bound, root_keys, theme};
use crate::{ImageSource, NodeId, Ui};

pub type Watch = Box<dyn FnMut(&[PathBuf])>;

pub(super) struct Watched {
    pub scene: PathBuf,
    /// What the scene on screen names.
    pub shown: BTreeSet<PathBuf>,
    /// What a later save that did not load names.
    pub wanted: BTreeSet<PathBuf>,
    told: Vec<PathBuf>,
    watch: Watch,
}

impl Watched {
    pub fn new(scene: &Path, watch: Watch) -> Self {
        Self { scene: scene.to_owned(), shown: BTreeSet::new(), wanted: BTreeSet::new(), told: Vec::new(), watch }
    }

    pub fn of(ui: &mut Ui) -> &mut Self {
        ui.extensions.get_mut().expect("only a scene that is watched is reloaded")
    }
}

/// Tells the app which files the screen is made of, if that has changed.
pub(super) fn tell(ui: &mut Ui) {
    let mut edits = std::mem::take(&mut Journal::of(ui).edits);
    edits.retain(|key, _| ui.get(NodeId(key)).is_some());
    let mut files = named_by(Scene::of(ui), edits.values().flat_map(|own| &own.keys));
    Journal::of(ui).edits = edits;
    let watched = Watched::of(ui);
    files.extend(watched.shown.iter().chain(&watched.wanted).chain([&watched.scene]).cloned());
    if !files.iter().eq(&watched.told) {
        watched.told = Vec::from_iter(files);
        (watched.watch)(&watched.told);
    }
}

/// The same, if these keys name a file that it has not been told of.
pub(super) fn tell_of(ui: &mut Ui, entries: &[Entry]) {
    let files = named_by(Scene::of(ui), entries);
    if files.iter().any(|file| Watched::of(ui).told.binary_search(file).is_err()) {
        tell(ui);
    }
}

/// All the files that a scene names, and that those name.
pub(super) fn named_by_file(scene: &Scene, file: &Data) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    let included = bound::files_named_by(scene, file, &mut |path| _ = files.insert(path.to_owned()));
    let taken = included.iter().flat_map(|own| own.entries().unwrap_or_default());
    let taken = taken.filter(|entry| [COMPONENTS, STYLES, FONTS].contains(&entry.key.as_str()));
    files.extend(named_by(scene, taken.chain(file.entries().unwrap_or_default())));
    files
}

/// The themes, the fonts and the pictures that some keys name. It opens only themes, so it also finds those that are yet to be saved.
fn named_by<'a>(scene: &Scene, entries: impl IntoIterator<Item = &'a Entry>) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    entries.into_iter().for_each(|entry| find(scene, &entry.key, &entry.value, &mut files));
    files
}

fn find(scene: &Scene, key: &str, value: &Data, files: &mut BTreeSet<PathBuf>) {
    if [BIND, DATA].contains(&key) {
        // These hold no path, whatever their keys are called.
    } else if key == THEME && !value.is_null() {
        let layers = theme::layers(scene, value, &mut |path| _ = files.insert(path.to_owned()));
        layers.unwrap_or_default().iter().for_each(|layer| find(scene, "", &layer.table, files));
    } else if let Some(items) = value.as_list() {
        items.iter().for_each(|item| find(scene, key, item, files));
    } else if let Some(entries) = value.entries() {
        entries.iter().for_each(|own| find(scene, &own.key, &own.value, files));
    } else if let Some(name) = value.as_str() {
        let is_font =
            key == FONTS || scene.registry.names_file(key, FileKind::Font) && Path::new(name).extension().is_some();
        if key == root_keys::ICON || scene.registry.names_file(key, FileKind::Picture) {
            let path = scene.folder.join(name);
            files.extend(ImageSource::beside(&path).1.map(|(_, variant)| variant));
            files.insert(path);
        } else if is_font {
            files.insert(scene.folder.join(name));
        }
    }
}
