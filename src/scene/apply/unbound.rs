//! Stands in for `bound` without the feature `data`, and refuses the keys that need it.

use std::path::Path;
use std::sync::Arc;

use super::batch::{Batch, Target};
use super::state::Scene;
use super::structure::{BIND, COMPONENTS, DATA, FOR, INCLUDE, KEY, ON, SLOT, TRANSLATIONS};
use super::verbs::Verb;
use crate::property::{Data, Entry, Fault, Read};
use crate::scene::syntax::Source;
use crate::{KeyInfo, NodeId, Ui};

pub const VERBS: &[Verb] = &[];
pub const OF_A_FILE: &[&str] = &[];
pub const OF_NODES: &[&str] = &[];

pub fn explain(key: &str) -> Option<String> {
    let is_ours = [BIND, ON, FOR, KEY, SLOT, DATA, INCLUDE, COMPONENTS, TRANSLATIONS].contains(&key);
    is_ours.then(|| format!("`{key}` needs rimlight's feature `data`, which this program was built without"))
}

pub fn keys() -> Vec<KeyInfo> {
    Vec::new()
}

pub fn changes_data(_: &Verb) -> bool {
    false
}

pub fn files_named_by(_: &Scene, _: &Data, _: &mut dyn FnMut(&Path)) -> Vec<Data> {
    Vec::new()
}

pub fn names(_: &Ui, _: NodeId) -> Vec<Arc<str>> {
    Vec::new()
}

pub fn read(_: &Ui, _: NodeId, _: &str, _: bool) -> Option<Data> {
    None
}

pub fn key_of(_: &Ui, _: NodeId, _: impl FnOnce() -> Option<usize>) -> Option<Option<Data>> {
    None
}

pub fn state_of(_: &Ui, _: NodeId) -> Vec<Entry> {
    Vec::new()
}

pub fn is_bound(_: &Ui, _: NodeId, _: &str) -> bool {
    false
}

pub fn is_expanded(_: &Ui, _: NodeId) -> bool {
    false
}

pub fn is_generated(_: &Ui, _: NodeId) -> bool {
    false
}

pub fn added_repeats(_: &Ui, _: NodeId) -> Vec<(u64, Data)> {
    Vec::new()
}

#[derive(Clone, Default)]
pub struct Context;

impl Context {
    pub fn of(_: &Arc<Source>) -> Self {
        Self
    }
}

pub struct Bound;

impl Bound {
    pub fn new(_: &Ui) -> Self {
        Self
    }

    pub fn nested(&self) -> Self {
        Self
    }

    pub fn component_names(&self) -> impl Iterator<Item = &str> + Clone {
        std::iter::empty()
    }

    pub fn note_act(&mut self) {}

    pub fn commit(self, ui: &mut Ui, play: impl FnOnce(&mut Ui)) {
        play(ui);
    }
}

impl Batch<'_> {
    pub fn be_lenient(&mut self) {}

    pub fn enter(&mut self, _: Context) {}

    pub fn is_out_of_order(&self) -> bool {
        false
    }

    pub fn refresh(&mut self) -> Read<()> {
        Ok(())
    }

    pub fn tolerating(&mut self, plan: impl FnOnce(&mut Self) -> Read<()>) -> Read<()> {
        plan(self)
    }

    pub(super) fn include(&mut self, scene: &Data) -> Read<Vec<(Arc<Source>, Data)>> {
        // The nodes that use a component would be blamed otherwise.
        let mut keys = scene.entries().unwrap_or_default().iter();
        keys.find_map(|own| Some(Fault::new(own.at, explain(&own.key)?))).map_or(Ok(Vec::new()), Err)
    }

    pub(super) fn add_bound(&mut self, _: Target, _: &Data) -> Option<Read<()>> {
        None
    }

    pub(super) fn set_bound(&mut self, _: Target, _: &[Entry], _: &[&str]) -> Option<Read<()>> {
        None
    }

    pub(super) fn bound_names(&self, _: Target) -> Vec<Arc<str>> {
        Vec::new()
    }

    pub(super) fn find_nearby(&self, _: &str) -> Option<Target> {
        None
    }

    pub(super) fn context_for_rows(&self) -> Context {
        Context
    }

    pub(super) fn check_has_no_repeat(&self, _: Target, _: &Data) -> Read<()> {
        Ok(())
    }

    pub(super) fn check_is_unbound(&self, _: Target, _: &[&Entry]) -> Read<()> {
        Ok(())
    }

    pub(super) fn drop_repeats(&mut self, _: Target) {}

    pub(super) fn note_language<'e>(&mut self, _: Target, _: impl Iterator<Item = &'e Entry>) {}
}
