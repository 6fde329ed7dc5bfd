//! Loads a scene again into the `Ui` that shows it.

mod journal;
mod replay;
mod watch;

use std::path::Path;
use std::sync::Arc;

use self::journal::{Journal, editable_keys};
use self::replay::Memories;
use self::watch::{Watch, Watched};
use super::apply::structure::CHILDREN;
use super::apply::theme_keys::THEME;
use super::apply::{Batch, Change, Scene, bound, fill};
use super::syntax::{Source, parser};
use crate::error::{Error, ErrorKind, Result};
use crate::property::{Data, Entry, Fault, Read};
use crate::{NodeId, TextField, Ui};

/// What one load of a scene leaves for the next.
#[derive(Default)]
struct Leftovers {
    /// What was remembered of nodes that have left the file, in case they come back.
    absent: Memories,
    /// How many of the loaded fonts are the file's.
    fonts: usize,
}

fn leftovers(ui: &mut Ui) -> &mut Leftovers {
    ui.extensions.get_or_insert_with(Leftovers::default)
}

/// Has an empty tree follow the scene at `path`, and record what steps do to it.
pub fn start(ui: &mut Ui, path: &Path, watch: Watch) {
    ui.extensions.get_or_insert_with(|| Watched::new(path, watch));
    Scene::of(ui).observer = Some(observe);
    watch::tell(ui);
}

fn observe(ui: &mut Ui, change: Change<'_>) {
    match change {
        Change::Added(node) => Journal::edit(ui, node, |edits| edits.added = true),
        Change::Instantiated(node, table) => {
            Journal::edit(ui, node, |edits| (edits.added, edits.instance) = (true, Some(table)))
        }
        Change::Emptied(node) => Journal::edit(ui, node, |edits| edits.emptied = true),
        Change::Set(node, entries) => {
            entries.iter().for_each(|entry| Journal::record(ui, node, entry));
            watch::tell_of(ui, &entries);
        }
        Change::Grown(node, key) => Journal::edit(ui, node, |edits| edits.grown = Some(key)),
        Change::Refused(step) => leftovers(ui).absent.forget_what_is_outdated_by(step),
    }
}

impl Ui {
    /// Reads the scene, its fonts and its pictures again, and keeps the data, and what steps and the user have done to
    /// nodes that have an id.
    ///
    /// Every node but the root is made anew, so find them again by id. What Rust did to nodes is lost, their callbacks
    /// included, unless it went through a step or [`set_property`](Self::set_property). The screen, the clock, timers, stored values, feeds and all other callbacks stay.
    ///
    /// # Errors
    /// As for [`load`](Self::load), or if the file has become empty, or this did not come from
    /// [`load_reloadable`](Self::load_reloadable). Nothing has then changed.
    pub fn reload(&mut self) -> Result<()> {
        let Some(path) = self.extensions.get::<Watched>().map(|watched| watched.scene.clone()) else {
            return Err(Error::new(ErrorKind::Invalid, "only a scene from `Ui::load_reloadable` can be reloaded"));
        };
        let (parse, source) =
            (parser(&path)?, Arc::new(Source::read(&Scene::of(self).store, &path, "read the scene")?));
        // An empty file is valid TOML, and is what a save in place starts with.
        if source.text.trim().is_empty() && !Journal::of(self).given.is_empty() {
            return Err(source.error(Fault::new(0, "the file is empty")));
        }
        source.read_with(parse, |scene| replace_scene(self, &scene, &source))
    }
}

fn replace_scene(ui: &mut Ui, scene: &Data, source: &Arc<Source>) -> Read<()> {
    Watched::of(ui).wanted = watch::named_by_file(Scene::of(ui), scene);
    watch::tell(ui);
    check_chosen_theme(ui)?;

    let memories = ui.extensions.get().map(|journal| Memories::of(ui, journal)).unwrap_or_default();
    let focus = ui.focus().and_then(|node| {
        let field = ui.downcast::<TextField>(node).map(|field| (ui[field].selection(), ui[field].caret()));
        Some((ui[node].id()?.to_owned(), field))
    });
    refill(ui, scene, source)?;

    let is_of_file = |&node: &NodeId| {
        !std::iter::successors(Some(node), |&own| ui.parent(own)).any(|own| bound::is_generated(ui, own))
    };
    let given = ui
        .ids()
        .filter_map(|id| Some((id.to_owned(), editable_keys(ui, ui.find_node(id).filter(is_of_file)?))))
        .collect();
    *Journal::of(ui) = Journal { given, ..Journal::default() };
    let watched = Watched::of(ui);
    watched.shown = std::mem::take(&mut watched.wanted);
    let absent = std::mem::take(&mut leftovers(ui).absent);
    leftovers(ui).absent = memories.replay(absent, ui);
    watch::tell(ui);

    if let Some((node, selection)) = focus.and_then(|(id, selection)| Some((ui.find_node(&id)?, selection))) {
        ui.set_focus(node);
        if let Some((field, (range, caret))) = ui.downcast::<TextField>(node).zip(selection) {
            ui[field].set_selection(if caret == range.start { range.end..range.start } else { range });
        }
    }
    Ok(())
}

/// Reads the theme that a step chose, so that a bad save of its file keeps the old screen, as one of the scene does.
fn check_chosen_theme(ui: &mut Ui) -> Read<()> {
    let root = ui.root();
    let chosen = Journal::of(ui).edits.get(root.0).and_then(|edits| Entry::find(&edits.keys, THEME)).cloned();
    let read = chosen.map(|theme| Batch::new(ui).read_theme(&theme)).transpose();
    // A place in the step is none in the scene.
    read.map(drop).map_err(|fault| Fault { at: 0, ..fault.in_key(THEME) })
}

/// Replaces the fonts, the styles, the root's keys and its children, or else nothing.
fn refill(ui: &mut Ui, scene: &Data, source: &Arc<Source>) -> Read<()> {
    let keys =
        Vec::from_iter(Scene::subject(ui, ui.root()).names().chain(bound::OF_NODES.iter().copied()).chain([CHILDREN]));
    let blank = Vec::from_iter(keys.into_iter().map(|key| Entry::new(key, ())));
    let (fonts, styles) = (ui.fonts.take_files(), Scene::of(ui).styles.clone());
    let named = ui.styles.named.clone();
    let mut batch = Batch::new(ui).reading(source);
    if let Err(fault) = fill(&mut batch, &blank, scene).map(|()| batch.commit()) {
        ui.fonts.restore_files(fonts);
        (Scene::of(ui).styles, ui.styles.named) = (styles, named);
        return Err(fault);
    }
    let count = ui.fonts.loaded_count();
    let old_count = std::mem::replace(&mut leftovers(ui).fonts, count);
    ui.fonts.keep_files(fonts, old_count);
    // Cached text would keep each earlier copy of a font alive, outside any budget.
    let budget = ui.cache_budget();
    ui.set_cache_budget(0);
    ui.set_cache_budget(budget);
    Ok(())
}
