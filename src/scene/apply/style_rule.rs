//! Sets a key of a style that was written in a file, through the table of properties.

use std::any::Any;
use std::sync::Arc;

use super::animation;
use super::state::Scene;
use super::structure::ANIMATION;
use super::subject::Subject;
use super::template::Pictures;
use crate::error::quote;
use crate::property::{AnyKey, Data, Files, NULL, Read, Reader, Registry};
use crate::ui::styling::Rule;
use crate::{ImageSource, Node, NodeId, Ui};

/// What the keys of some styles are read with. A theme may be used in another `Ui` than the one that read it.
pub(super) struct Sources {
    pub registry: Arc<Registry>,
    pub pictures: Pictures,
}

pub(super) struct Given {
    pub key: &'static str,
    pub value: Data,
    pub sources: Arc<Sources>,
}

/// Finds the pictures that have been read already: by the theme, or by the step that names the style.
struct KnownFiles<'a>(&'a Pictures, &'a mut Ui);

impl Files for KnownFiles<'_> {
    fn picture(&mut self, path: &Data) -> Read<ImageSource> {
        let name = path.string()?;
        if let Some(source) = self.0.get(name) {
            return Ok(source.clone());
        }
        let Scene { pictures, store, folder, .. } = Scene::of(self.1);
        pictures
            .in_use(name)
            .map_or_else(|| pictures.load(store, folder, name).map_err(|error| path.caused(&error)), Ok)
    }

    fn font(&mut self, _name: &Data) {}
}

impl Given {
    fn subject(&self, ui: &Ui, node: NodeId) -> Subject {
        let (registry, widget) = (self.sources.registry.clone(), (&*ui[node] as &dyn Any).type_id());
        let named = Scene::kind(ui, node).filter(|kind| kind.widget == widget);
        let kind = named.unwrap_or_else(|| registry.kind_of(&ui[node])).clone();
        Subject { registry, kind, is_root: node == ui.root() }
    }

    /// What sets `value` on a node of the subject's kind.
    fn setter(
        &self,
        ui: &mut Ui,
        subject: &Subject,
        key: &AnyKey<Node>,
        value: &Data,
    ) -> Read<impl FnOnce(&mut Node) + use<>> {
        let files = &mut KnownFiles(&self.sources.pictures, ui);
        Ok(key.setter(key.read(value, &mut Reader::new(files), || key.save((subject.kind.new)().node()))?))
    }

    fn write(&self, ui: &mut Ui, node: NodeId, value: &Data) {
        let subject = self.subject(ui, node);
        let written = match subject.key(self.key) {
            // Null for the one of two forms that is not in use changes nothing.
            Some(key) if value.is_null() && subject.has_rival(self.key) && key.get(&ui[node]).is_null() => Ok(()),
            Some(key) => self.setter(ui, &subject, key, value).map(|set| set(&mut ui[node])),
            None => value.optional(|value| animation::read(value, &[], &subject)).map(|start| {
                if let Some(start) = start {
                    start.on(ui, node);
                }
            }),
        };
        if let Err(fault) = written {
            warn!("a style cannot give {} its {}: {}", subject.called(), quote(self.key), fault.message);
        }
    }
}

impl Rule for Given {
    fn equals(&self, other: &dyn Any) -> bool {
        let is_same = |other: &Self| other.value == self.value && other.sources.pictures == self.sources.pictures;
        other.downcast_ref().is_some_and(is_same)
    }

    fn suits(&self, ui: &Ui, node: NodeId) -> bool {
        self.key == ANIMATION || self.subject(ui, node).key(self.key).is_some()
    }

    fn is_default(&self, ui: &mut Ui, node: NodeId) -> bool {
        let subject = self.subject(ui, node);
        let Some(key) = subject.key(self.key) else { return !ui.is_animating(node) };
        key.get(&ui[node]) == key.get((subject.kind.new)().node())
    }

    fn holds(&self, ui: &mut Ui, node: NodeId) -> bool {
        let subject = self.subject(ui, node);
        let Some(key) = subject.key(self.key) else { return true };
        let now = key.get(&ui[node]);
        // A value reads back in its plainest form, which a new node shows.
        now == self.value
            || self.setter(ui, &subject, key, &self.value).is_ok_and(|set| {
                let mut new = (subject.kind.new)();
                set(new.node_mut());
                key.get(new.node()) == now
            })
    }

    fn set(&self, ui: &mut Ui, node: NodeId) {
        self.write(ui, node, &self.value);
    }

    fn reset(&self, ui: &mut Ui, node: NodeId) {
        self.write(ui, node, &NULL);
    }
}
