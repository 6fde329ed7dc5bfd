//! Checks a run of changes against the tree as the earlier ones will leave it, then makes all of them or none.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::append::MoreRows;
use super::bound::{Bound, Context};
use super::events::Client;
use super::state::{Change, Scene};
use super::structure::{CHILDREN, ID, KIND};
use super::subject::Subject;
use super::template::{Pictures, Rows};
use crate::error::{quote, suggestion, unknown, with_article};
use crate::image::NamedPictures;
use crate::limits::NODES;
use crate::property::{Data, Entry, Files, Read, Registry};
use crate::scene::limits::DEPTH;
use crate::scene::syntax::Source;
use crate::work::Work;
use crate::{ImageSource, KindInfo, NodeId, Theme, ThemeColor, Ui};

/// A node that is in the tree, or the one that the batch will add in this place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    Live(NodeId),
    New(usize),
}

impl Target {
    pub fn live(self) -> Option<NodeId> {
        if let Self::Live(node) = self { Some(node) } else { None }
    }
}

/// The nodes that have been added so far. One whose parent had gone is not there.
#[derive(Default)]
struct Added(Vec<Option<NodeId>>);

impl Added {
    /// The node, unless a callback that an earlier step set off has removed it.
    fn node(&self, ui: &Ui, target: Target) -> Option<NodeId> {
        let node = match target {
            Target::Live(node) => node,
            Target::New(index) => self.0[index]?,
        };
        ui.get(node).map(|_| node)
    }
}

/// Checks that a theme has the colour that `value` names.
pub(super) fn check_color(theme: &Theme, name: &str, value: &Data) -> Read<()> {
    if theme.named_color(name).is_some() {
        return Ok(());
    }
    let known = ThemeColor::NAMES.iter().map(|&(role, _)| role).chain(theme.palette.all_named().map(|(own, _)| own));
    let (known, name) = (Vec::from_iter(known.map(|own| format!("--{own}"))), format!("--{name}"));
    let advice = match suggestion(&name, known.iter().map(String::as_str)) {
        near if near.ends_with('?') => near,
        _ => format!("; it has {}", known[..known.len().min(30)].join(", ")),
    };
    Err(value.fault(format!("the theme has no colour {}{advice}", quote(&name))))
}

type Job<'a> = Box<dyn FnOnce(&mut Ui, &mut Added) + 'a>;

pub struct Batch<'a> {
    pub ui: &'a mut Ui,
    pub(super) registry: Arc<Registry>,
    jobs: Vec<Job<'a>>,
    /// Jobs that wait for the end of their step, since they depend on its other keys.
    late: Vec<Job<'a>>,
    /// The kind and the parent of each node to add.
    added: Vec<(Arc<KindInfo>, Target)>,
    added_ids: HashMap<String, Target>,
    removed: HashSet<Target>,
    /// How many of the tree's nodes those take with them.
    removed_count: usize,
    /// The keys that each node will have been given.
    pub(super) own_keys: HashMap<Target, Vec<&'static str>>,
    /// The theme that it will set.
    pub(super) theme: Option<Rc<Theme>>,
    /// Whether its values have been checked before, and must not be refused because the theme has changed since.
    pub(super) was_checked: bool,
    pub(super) rows: HashMap<Target, Rows>,
    /// What it will append to those, or to the rows that a node has.
    pub(super) more_rows: HashMap<Target, Vec<MoreRows>>,
    /// The nodes that can be appended to otherwise, and that it will change.
    pub(super) altered: HashSet<Target>,
    /// Each file is read once, however many nodes show it.
    pub pictures: Pictures,
    /// Whether the key being read has a fallback for its pictures.
    pub(super) has_fallback: bool,
    /// The keys of fallbacks that it will give nodes by a style or a binding.
    pub(super) fallbacks: HashSet<(Target, &'static str)>,
    /// Whether it decodes each picture, to find one that is damaged inside.
    pub decodes: bool,
    /// The fonts that the key being read names.
    pub(super) fonts: Vec<Data>,
    pub(super) observer: Option<fn(&mut Ui, Change<'_>)>,
    pub(super) bound: Bound,
    /// Who has sent its steps.
    pub asker: Option<Client>,
    pub(super) is_one_step: bool,
    pub(super) has_screenshot: bool,
}

fn on_node<'a>(target: Target, change: impl FnOnce(&mut Ui, NodeId) + 'a) -> Job<'a> {
    Box::new(move |ui, added| {
        if let Some(node) = added.node(ui, target) {
            change(ui, node);
        }
    })
}

impl<'a> Batch<'a> {
    pub fn new(ui: &'a mut Ui) -> Self {
        ui.styles.author = Some(Scene::AUTHOR);
        Self {
            registry: Scene::of(ui).registry.clone(),
            bound: Bound::new(ui),
            has_fallback: false,
            fallbacks: HashSet::default(),
            decodes: false,
            ui,
            jobs: Vec::new(),
            late: Vec::new(),
            added: Vec::new(),
            added_ids: HashMap::default(),
            removed: HashSet::default(),
            removed_count: 0,
            own_keys: HashMap::default(),
            theme: None,
            was_checked: false,
            rows: HashMap::default(),
            more_rows: HashMap::default(),
            altered: HashSet::default(),
            pictures: HashMap::default(),
            fonts: Vec::new(),
            observer: None,
            asker: None,
            is_one_step: false,
            has_screenshot: false,
        }
    }

    /// A batch that sees what this one will have defined, to check nodes that are not made yet. It is never committed.
    pub(super) fn nested(&mut self) -> Batch<'_> {
        let (theme, was_checked) = (self.theme.clone(), self.was_checked);
        Batch { theme, was_checked, bound: self.bound.nested(), ..Batch::new(self.ui) }
    }

    /// The same batch, for values that were written in this text.
    pub fn reading(mut self, source: &Arc<Source>) -> Self {
        self.enter(Context::of(source));
        self
    }

    /// A batch of steps, whose changes outlast a reload.
    pub fn observed(ui: &'a mut Ui) -> Self {
        Self { observer: Scene::of(ui).observer, ..Self::new(ui) }
    }

    fn report(&mut self, target: Target, change: fn(NodeId) -> Change<'static>) {
        if let Some(observe) = self.observer {
            self.change_node(target, move |ui, node| observe(ui, change(node)));
        }
    }

    pub fn report_keys<'e>(&mut self, target: Target, entries: impl IntoIterator<Item = &'e Entry>) {
        if let Some(observe) = self.observer {
            let entries = Vec::from_iter(entries.into_iter().cloned());
            self.change_node(target, move |ui, node| observe(ui, Change::Set(node, entries)));
        }
    }

    /// Drops the batch, since one of these steps is not valid.
    pub fn refuse(self, steps: &[Data]) {
        if let Some(observe) = self.observer {
            steps.iter().for_each(|step| observe(self.ui, Change::Refused(step)));
        }
    }

    /// The theme as the steps so far will leave it.
    pub(super) fn theme(&self) -> &Theme {
        self.theme.as_deref().unwrap_or(self.ui.theme())
    }

    pub fn root(&self) -> Target {
        Target::Live(self.ui.root())
    }

    pub fn subject(&self, target: Target) -> Subject {
        match target {
            Target::Live(node) => Scene::subject(self.ui, node),
            Target::New(index) => {
                Subject { registry: self.registry.clone(), kind: self.added[index].0.clone(), is_root: false }
            }
        }
    }

    /// The node, then each of its ancestors.
    pub fn lineage(&self, target: Target) -> impl Iterator<Item = Target> {
        std::iter::successors(Some(target), |&target| match target {
            Target::Live(node) => self.ui.parent(node).map(Target::Live),
            Target::New(index) => Some(self.added[index].1),
        })
    }

    pub(super) fn find(&self, id: &str) -> Option<Target> {
        let target = self.added_ids.get(id).copied().or_else(|| self.ui.find_node(id).map(Target::Live));
        target.filter(|&target| self.stays(target))
    }

    /// Whether the steps so far leave a node in the tree.
    pub(super) fn stays(&self, target: Target) -> bool {
        self.removed.is_empty() || self.lineage(target).all(|above| !self.removed.contains(&above))
    }

    /// The node whose id is `value`.
    pub fn named(&self, value: &Data) -> Read<Target> {
        let id = value.string()?;
        self.find_nearby(id).or_else(|| self.find(id)).ok_or_else(|| {
            let known =
                self.ui.ids().chain(self.added_ids.keys().map(String::as_str)).filter(|id| self.find(id).is_some());
            value.fault(unknown("id", id, known))
        })
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Ui) + 'a) {
        self.jobs.push(Box::new(|ui, _| change(ui)));
    }

    pub fn change_node(&mut self, target: Target, change: impl FnOnce(&mut Ui, NodeId) + 'a) {
        self.jobs.push(on_node(target, change));
    }

    /// How many changes have been queued.
    pub(super) fn change_count(&self) -> usize {
        self.jobs.len()
    }

    /// Queues a change ahead of all but the first `count`.
    pub(super) fn change_node_before(
        &mut self,
        count: usize,
        target: Target,
        change: impl FnOnce(&mut Ui, NodeId) + 'a,
    ) {
        self.jobs.insert(count, on_node(target, change));
    }

    /// Queues input, or a move of the view, which is left out once the allowance of work has gone.
    pub fn act(&mut self, target: Target, act: impl FnOnce(&mut Ui, NodeId) + 'a) {
        self.bound.note_act();
        self.change_node(target, |ui, node| {
            if Work::Events.spend(1, 500) {
                act(ui, node);
            }
        });
    }

    pub(super) fn change_node_late(&mut self, target: Target, change: impl FnOnce(&mut Ui, NodeId) + 'a) {
        self.late.push(on_node(target, change));
    }

    pub fn end_step(&mut self) {
        self.jobs.append(&mut self.late);
    }

    pub(super) fn replace_children(&mut self, parent: Target, children: &Data) -> Read<()> {
        self.drop_repeats(parent);
        let mut old = Vec::new();
        if let Target::Live(node) = parent {
            old.extend(self.ui.children(node).map(Target::Live));
            self.report(parent, Change::Emptied);
        }
        let later = if let Target::New(index) = parent { index + 1 } else { 0 };
        children.afford(2 * (self.added.len() - later))?;
        old.extend((later..self.added.len()).filter(|&index| self.added[index].1 == parent).map(Target::New));
        // The last child is the quickest to remove.
        old.into_iter().rev().for_each(|child| self.remove(child));
        let children =
            children.or(&[][..], |own| own.list("a list of nodes")).map_err(|fault| fault.in_key(CHILDREN))?;
        children.iter().try_for_each(|child| self.tolerating(|batch| batch.add(parent, child)))
    }

    pub fn add(&mut self, parent: Target, node: &Data) -> Read<()> {
        let entries = node.keys("a node, which is a table with a `kind`")?;
        if let Some(outcome) = self.add_bound(parent, node) {
            return outcome;
        }
        let id =
            Entry::given(entries, ID).map(|id| id.string().map(|text| (text, id)).map_err(|fault| fault.in_key(ID)));
        let target = self.create(parent, node, self.kind_of(node, entries), id)?;
        self.set_keys(target, entries, &[KIND, ID])
    }

    /// Adds a node that has no keys yet. `id` is its id, and the value that gave it that.
    pub(super) fn create(
        &mut self,
        parent: Target,
        node: &Data,
        kind: Read<Arc<KindInfo>>,
        id: Option<Read<(&str, &Data)>>,
    ) -> Read<Target> {
        if self.lineage(parent).count() > DEPTH {
            return Err(node.fault(format!("nodes may nest at most {DEPTH} deep")));
        }
        self.check_room(1, node)?;
        node.afford(3000)?;
        let parents = self.subject(parent).kind;
        if parents.item_view.is_some() && !kind.as_ref().is_ok_and(|kind| kind.floats) {
            let advice = "makes its own rows; give it `items` and a `template`";
            return Err(node.fault(format!("{} {advice}", with_article(parents.name))));
        }
        let kind = kind?;
        node.afford(self.theme().kind_style(kind.name).map_or(0, crate::Style::cost))?;
        let (target, mut new) = (Target::New(self.added.len()), (kind.new)());
        if let Some((id, value)) = id.transpose()? {
            if self.find(id).is_some() {
                return Err(value.fault(format!("the id {} is already in use", quote(id))));
            }
            self.added_ids.insert(id.to_owned(), target);
            new.node_mut().set_id(id);
        }
        self.added.push((kind, parent));
        self.jobs.push(Box::new(move |ui, added| {
            let node = added.node(ui, parent).map(|parent| ui.add_boxed(parent, new));
            added.0.push(node);
        }));
        self.report(target, Change::Added);
        Ok(target)
    }

    /// Blames `cause` unless there is room for so many more nodes.
    pub(super) fn check_room(&self, count: usize, cause: &Data) -> Read<()> {
        match self.ui.node_count() + self.added.len() + count > NODES + self.removed_count + 1 {
            true => Err(cause.fault(format!("a scene may have at most {NODES} nodes"))),
            false => Ok(()),
        }
    }

    /// The kind that a node's table names.
    pub(super) fn kind_of(&self, node: &Data, entries: &[Entry]) -> Read<Arc<KindInfo>> {
        let (kinds, names) = (
            self.registry.kinds(),
            self.registry.kinds().iter().map(|kind| kind.name).chain(self.bound.component_names()),
        );
        let Some(value) = Entry::find(entries, KIND) else {
            let misspelt = entries.iter().find(|own| strsim::damerau_levenshtein(&own.key.to_lowercase(), KIND) <= 1);
            let missing =
                || node.fault(format!("this node needs a `kind`: one of {}", Vec::from_iter(names).join(", ")));
            return Err(misspelt.map_or_else(missing, |entry| entry.unknown([KIND])));
        };
        let name = value.string()?;
        kinds.iter().find(|kind| kind.name == name).cloned().ok_or_else(|| value.fault(unknown(KIND, name, names)))
    }

    pub fn remove(&mut self, target: Target) {
        let mut doomed = Vec::from_iter(target.live());
        while let Some(node) = doomed.pop() {
            if Work::Nodes.spend(1, 50) && !self.removed.contains(&Target::Live(node)) {
                self.removed_count += 1;
                doomed.extend(self.ui.children(node));
            }
        }
        self.removed.insert(target);
        self.change_node(target, |ui, node| _ = ui.remove(node));
    }

    pub fn commit(mut self) {
        self.end_step();
        let (ui, mut added) = (self.ui, Added::default());
        self.bound.commit(ui, |ui| self.jobs.into_iter().for_each(|job| job(ui, &mut added)));
    }

    /// Opens the fonts that have been named by path, while a broken one can still be reported with its place.
    pub(super) fn open_fonts(&mut self) -> Read<()> {
        for font in self.fonts.drain(..) {
            self.ui.fonts.open_by_path(font.string()?).map_err(|error| font.caused(&error))?;
        }
        Ok(())
    }
}

impl Files for Batch<'_> {
    fn picture(&mut self, path: &Data) -> Read<ImageSource> {
        let name = path.string()?;
        if !self.pictures.contains_key(name) {
            let Scene { pictures, store, folder, .. } = Scene::of(self.ui);
            let source = match pictures
                .load(store, folder, name)
                .and_then(|own| if self.decodes { own.decoded() } else { Ok(own) })
            {
                Err(error) if self.has_fallback => {
                    warn!("{error}; its fallback is shown");
                    NamedPictures::missing(name, error)
                }
                loaded => loaded.map_err(|error| path.caused(&error))?,
            };
            path.afford(0)?;
            self.pictures.insert(name.to_owned(), source);
        }
        let source = &self.pictures[name];
        source
            .error()
            .filter(|_| !self.has_fallback)
            .map_or_else(|| Ok(source.clone()), |error| Err(path.caused(&error)))
    }

    fn font(&mut self, name: &Data) {
        self.fonts.push(name.clone());
    }

    fn color(&mut self, name: &str, value: &Data) -> Read<()> {
        if self.was_checked { Ok(()) } else { check_color(self.theme(), name, value) }
    }
}
