//! What a batch does for data: bindings, repeats, components, listeners and included files.
//!
//! The data changes as a batch is planned, and changes back if that is dropped. All else waits for the commit, as ever.
//! Without the feature `data`, `unbound.rs` stands in for this module.

mod binding;
mod change;
mod component;
mod context;
mod engine;
mod findings;
mod follow;
mod include;
mod instance;
mod keys;
mod layers;
mod listener;
mod query;
mod refresh;
mod repeat;
mod repeat_rows;
mod write_back;

use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

pub(in crate::scene) use self::change::{VERBS, changes_data};
use self::component::Components;
pub(in crate::scene) use self::context::Context;
pub(in crate::scene) use self::engine::Engine;
use self::engine::Record;
pub(in crate::scene) use self::findings::Findings;
pub(in crate::scene) use self::include::files_named_by;
pub(in crate::scene) use self::keys::{OF_A_FILE, OF_NODES, explain, keys};
pub(in crate::scene) use self::query::{
    added_repeats, is_bound, is_expanded, is_generated, key_of, names, read, state_of,
};
use self::repeat::Copy;
use super::batch::{Batch, Target};
use crate::scene::data::{Edits, WatcherId};
use crate::{Moment, Translations, Ui};

/// What a batch will leave of all that has to do with data.
#[derive(Default)]
pub struct Bound {
    /// Where the values were written that are being read.
    context: Context,
    components: Option<Rc<Components>>,
    /// These two are fetched when an expression first needs them.
    translations: Option<Option<Arc<Translations>>>,
    now: Option<Moment>,
    edits: Option<Edits>,
    records: HashMap<Target, Record>,
    copies: HashMap<WatcherId, Vec<(Rc<Copy>, Target)>>,
    languages: HashMap<Target, Option<Arc<str>>>,
    /// The ids given in each copy and instance, by the address of its names.
    local_ids: HashSet<(usize, String)>,
    /// The watchers that it has evaluated.
    evaluated: HashSet<WatcherId>,
    /// The node whose signal has set the steps off.
    speaker: Option<Target>,
    /// The byte of the last step that changed the data.
    cause: Option<usize>,
    /// The watcher whose nodes could not be made.
    culprit: Option<WatcherId>,
    /// How many repeats, slots and components lie around the node being added.
    nesting: usize,
    manner: Manner,
    findings: Option<Findings>,
    /// For those, the messages that the last expression asked for in vain.
    missing_messages: Vec<String>,
    has_acted: bool,
    has_changed_data: bool,
    has_changed_data_late: bool,
}

/// What becomes of an expression.
#[derive(Clone, Copy, Default, PartialEq)]
enum Manner {
    /// If it fails, so does the batch.
    #[default]
    Strict,
    /// If it fails there is a warning, and the rest goes on. Input and the clock cannot be refused.
    Lenient,
    /// It is only compiled, since there is no item to evaluate it for.
    Trial,
}

impl Bound {
    pub fn new(ui: &Ui) -> Self {
        Self { components: Engine::existing(ui).and_then(|engine| engine.components.clone()), ..Self::default() }
    }

    pub fn nested(&self) -> Self {
        Self {
            context: self.context.clone(),
            components: self.components.clone(),
            translations: self.translations.clone(),
            nesting: self.nesting,
            manner: self.manner,
            findings: self.findings.clone(),
            ..Self::default()
        }
    }

    pub fn component_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.components.iter().flat_map(|all| all.keys()).map(|name| &**name)
    }

    /// Notes a step that reads the data as it is played, or may set off callbacks that do.
    pub fn note_act(&mut self) {
        self.has_acted = true;
    }

    /// Keeps the changes of the data, and has `play` make the others.
    pub fn commit(self, ui: &mut Ui, play: impl FnOnce(&mut Ui)) {
        if let Some(mut edits) = self.edits {
            edits.keep();
            Engine::of(ui).dirty.append(&mut edits.dirty);
        }
        // Removing a node may set off a signal, whose steps must not find a repeat half done.
        let is_held = !self.has_acted && Engine::existing(ui).is_some() && ui.hold_callbacks();
        play(ui);
        if is_held {
            ui.release_callbacks();
        }
    }
}

impl Batch<'_> {
    pub fn be_lenient(&mut self) {
        self.bound.manner = Manner::Lenient;
    }

    /// Whether some step would see the data as a later one leaves it. The batch has then only checked the steps, which must
    /// be played one by one.
    pub fn is_out_of_order(&self) -> bool {
        self.bound.has_changed_data && self.bound.has_acted || self.bound.has_changed_data_late
    }
}
