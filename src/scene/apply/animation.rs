//! Reads the animations of nodes.

use super::pose;
use super::state::Scene;
use super::subject::Subject;
pub use crate::property::animation::check_colors;
use crate::property::animation::{self, Poses};
use crate::property::{Data, Entry, Read, Registry, Syntax};
use crate::{Animation, Emitted, KeyInfo, NodeId, Pose, Ui};

/// Only the outermost animation has one.
const NAME: &str = "name";
/// The signal at the end of one that has a name.
pub const FINISHED: &str = "finished";

/// The keys of an animation for a node of any kind.
pub fn syntax(registry: &Registry) -> Syntax {
    let name = KeyInfo::new(NAME, "Fires the event `finished` with this value at the end.", Syntax::Text);
    let poses = [false, true].map(|added| pose::syntax(registry, added));
    animation::syntax(&poses, animation::part_syntax(&poses, "animation-part"), Some(name))
}

impl Poses for Subject {
    fn takes(&self, key: &str) -> bool {
        pose::takes(self, key)
    }

    fn read(&self, value: &Data, added: bool) -> Read<Pose> {
        pose::read(value, added, self)
    }
}

/// An animation, and the name under which its end is reported.
pub struct Start(Animation, Option<String>);

impl Start {
    pub fn on(self, ui: &mut Ui, node: NodeId) {
        Scene::of(ui).animated.insert(node.0, ());
        match self.1 {
            Some(name) => ui.animate_then(node, self.0, move |ui| ui.announce(Emitted::new(node, FINISHED, name))),
            None => ui.animate(node, self.0),
        };
    }
}

/// Reads a table of an animation's keys, which may also have those in `taken`.
pub fn read(value: &Data, taken: &[&'static str], subject: &Subject) -> Read<Start> {
    let animation = animation::read(value, &[taken, &[NAME]].concat(), subject)?;
    check_rings(value, subject, &mut None)?;
    let name = value.get(NAME).and_then(Data::present).map(Data::string).transpose();
    Ok(Start(animation, name.map_err(|fault| fault.in_key(NAME))?.map(str::to_owned)))
}

/// The two forms of `outline` are played apart, so one animation may use only the form that it `first` does.
fn check_rings(value: &Data, subject: &Subject, first: &mut Option<bool>) -> Read<()> {
    for pose in ["from", "to", "by"].into_iter().filter_map(|key| value.get(key)) {
        if pose::gives_all_rings(pose, subject).is_some_and(|is_whole| *first.get_or_insert(is_whole) != is_whole) {
            return Err(
                pose.fault("give `outline` as a list in every pose of this animation, or as a table of only `width` and `color` in every one")
            );
        }
    }
    let mut parts = ["sequence", "parallel"].into_iter().filter_map(|key| value.get(key)).flat_map(Data::one_or_list);
    parts.try_for_each(|part| check_rings(part, subject, first))
}

/// The keys that an animation leaves on its node, as far as its `to` tells.
pub fn destination<'a>(value: &'a Data, subject: &Subject) -> Vec<&'a Entry> {
    let given = |key| value.get(key).and_then(Data::present);
    let rounds = given("repeat").map_or(Ok(1), |rounds| rounds.whole(1..=i32::MAX));
    let alternates = given("alternate").and_then(Data::as_bool) == Some(true);
    if !rounds.is_ok_and(|rounds| !alternates || rounds % 2 == 1) {
        return Vec::new();
    }
    let parts = given("sequence").or(given("parallel")).map_or(&[][..], Data::one_or_list);
    let own = given("to").and_then(Data::entries).unwrap_or_default();
    let is_kept = |entry: &Entry| pose::whole_key(subject, entry).and(subject.key(&entry.key)).is_some();
    let own = own.iter().filter(|entry| is_kept(entry) && !entry.value.is_null());
    parts.iter().flat_map(|part| destination(part, subject)).chain(own).collect()
}
