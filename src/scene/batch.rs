//! Checks a run of changes against the tree as the earlier ones will leave it, then makes all of them or none.

use foldhash::{HashMap, HashSet};

use super::keys::{self, APPEARANCE, Key, PLACEMENT};
use super::kinds::{KINDS, Kind};
use super::source::Fault;
use super::text_keys::INHERITED;
use super::value::{Entry, Read, Value, unknown};
use crate::error::quote;
use crate::ui::AnyNode;
use crate::{Color, Fit, NodeId, Size, TextStyle, Ui};

/// How deep a scene may nest. Layout and drawing recurse, and must fit a thread's stack.
const MAX_DEPTH: usize = 100;

/// A node that is in the tree, or the one that the batch will add in this place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Who {
    Live(NodeId),
    New(usize),
}

enum Change<'a> {
    Set(Who, &'static Key, &'a Value),
    Style(Who, &'static Key<TextStyle>, &'a Value),
    Add(Who, Box<dyn AnyNode>),
    Remove(Who),
    Design(Option<(Size, Fit)>, Color),
    Resize([u32; 2]),
}

pub(super) struct Batch<'a> {
    ui: &'a mut Ui,
    changes: Vec<Change<'a>>,
    /// The kind and the parent of each node to add.
    added: Vec<(&'static Kind, Who)>,
    added_ids: HashMap<&'a str, Who>,
    removed: HashSet<Who>,
}

impl<'a> Batch<'a> {
    pub fn new(ui: &'a mut Ui) -> Self {
        Self { ui, changes: Vec::new(), added: Vec::new(), added_ids: HashMap::default(), removed: HashSet::default() }
    }

    pub fn root(&self) -> Who {
        Who::Live(self.ui.root())
    }

    /// The node, then each of its ancestors.
    fn lineage(&self, who: Who) -> impl Iterator<Item = Who> {
        std::iter::successors(Some(who), |&who| match who {
            Who::Live(node) => self.ui.parent(node).map(Who::Live),
            Who::New(index) => Some(self.added[index].1),
        })
    }

    fn find(&self, id: &str) -> Option<Who> {
        let who = self.added_ids.get(id).copied().or_else(|| self.ui.find_node(id).map(Who::Live))?;
        self.lineage(who).all(|who| !self.removed.contains(&who)).then_some(who)
    }

    /// The node whose id is `value`.
    pub fn named(&self, value: &Value) -> Read<Who> {
        let id = value.string()?;
        self.find(id).ok_or_else(|| {
            let known = self.ui.ids().chain(self.added_ids.keys().copied()).filter(|id| self.find(id).is_some());
            value.fault(unknown("id", id, known))
        })
    }

    /// Sets each of `entries` on a node, but for those with a key in `taken`, which the caller reads itself.
    pub fn set(&mut self, who: Who, entries: &'a [Entry], taken: &[&'static str]) -> Read<()> {
        let kind = match who {
            Who::Live(node) => Kind::of(&self.ui[node]),
            Who::New(index) => self.added[index].0,
        };
        let is_root = who == self.root();
        let keys = || kind.keys.iter().chain(APPEARANCE).chain(if is_root { &[] } else { PLACEMENT });
        let mut trial = (kind.new)();
        for entry @ Entry { key, value, .. } in entries.iter().filter(|entry| !taken.contains(&entry.key.as_str())) {
            if let Some(known) = keys().find(|(name, _)| name == key) {
                known.1(trial.node_mut(), value).map_err(|fault| about(key, fault))?;
                self.changes.push(Change::Set(who, known, value));
            } else if let Some(known) = INHERITED.iter().find(|(name, _)| name == key) {
                known.1(&mut TextStyle::new(), value).map_err(|fault| about(key, fault))?;
                self.changes.push(Change::Style(who, known, value));
            } else if key == "children" {
                self.replace_children(who, value)?;
            } else if key == "design" && is_root {
                let (design, bar_color) = keys::design(value).map_err(|fault| about(key, fault))?;
                self.changes.push(Change::Design(design, bar_color));
            } else {
                let others = taken.iter().copied().chain(["children"]).chain(is_root.then_some("design"));
                let others = others.chain(INHERITED.iter().map(|&(name, _)| name));
                return Err(stray(entry, kind, is_root, keys().map(|&(name, _)| name).chain(others)));
            }
        }
        let given = |key| Entry::find(entries, key).and_then(Value::present);
        if let (Some(_), Some(spans)) = (given("text"), given("spans")) {
            return Err(spans.fault("a label takes `text` or `spans`, not both"));
        }
        let spans = given("spans").map_or(&[][..], Value::one_or_list).iter().filter_map(|span| span.table("").ok());
        std::iter::once(entries)
            .chain(spans)
            .filter_map(|keys| Entry::find(keys, "font"))
            .try_for_each(|list| self.open_fonts(list))
    }

    /// Opens the fonts that are named by path now, while a broken one can still be reported with its place.
    fn open_fonts(&mut self, list: &Value) -> Read<()> {
        list.one_or_list().iter().try_for_each(|name| {
            self.ui.fonts.open_by_path(name.string()?).map(drop).map_err(|error| name.caused(&error))
        })
    }

    fn replace_children(&mut self, parent: Who, children: &'a Value) -> Read<()> {
        let mut old = Vec::new();
        if let Who::Live(node) = parent {
            old.extend(self.ui.children(node).map(Who::Live));
        }
        let later = if let Who::New(index) = parent { index + 1 } else { 0 };
        old.extend((later..self.added.len()).filter(|&index| self.added[index].1 == parent).map(Who::New));
        old.into_iter().for_each(|child| self.remove(child));
        let children = children
            .or(&[][..], |children| children.list("a list of nodes"))
            .map_err(|fault| about("children", fault))?;
        children.iter().try_for_each(|child| self.add(parent, child))
    }

    pub fn add(&mut self, parent: Who, node: &'a Value) -> Read<()> {
        let entries = node.table("a node, which is a table with a `kind`")?;
        if self.lineage(parent).count() > MAX_DEPTH {
            return Err(node.fault(format!("nodes may nest at most {MAX_DEPTH} deep")));
        }
        let kinds: Vec<_> = KINDS.iter().map(|kind| (kind.name, kind)).collect();
        let Some(kind) = Entry::find(entries, "kind") else {
            let misspelt =
                entries.iter().find(|entry| strsim::damerau_levenshtein(&entry.key.to_lowercase(), "kind") <= 1);
            let names: Vec<_> = KINDS.iter().map(|kind| kind.name).collect();
            let missing = || node.fault(format!("this node needs a `kind`: one of {}", names.join(", ")));
            return Err(misspelt.map_or_else(missing, |entry| entry.unknown(["kind"])));
        };
        let kind = kind.choice("kind", &kinds)?;
        let (who, mut new) = (Who::New(self.added.len()), (kind.new)());
        if let Some(value) = Entry::find(entries, "id").and_then(Value::present) {
            let id = value.string().map_err(|fault| about("id", fault))?;
            if self.find(id).is_some() {
                return Err(value.fault(format!("the id {} is already in use", quote(id))));
            }
            self.added_ids.insert(id, who);
            new.node_mut().set_id(id);
        }
        self.added.push((kind, parent));
        self.changes.push(Change::Add(parent, new));
        self.set(who, entries, &["kind", "id"])
    }

    pub fn remove(&mut self, who: Who) {
        self.removed.insert(who);
        self.changes.push(Change::Remove(who));
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        self.changes.push(Change::Resize(size));
    }

    pub fn commit(self) {
        let (ui, mut added) = (self.ui, Vec::new());
        for change in self.changes {
            let node = |who| match who {
                Who::Live(node) => node,
                Who::New(index) => added[index],
            };
            match change {
                Change::Set(who, (_, set), value) => set(&mut ui[node(who)], value).expect("the value has been tried"),
                Change::Style(who, (_, set), value) => {
                    set(&mut ui[node(who)].text_style, value).expect("the value has been tried")
                }
                Change::Add(parent, new) => {
                    let new = ui.add_boxed(node(parent), new);
                    added.push(new);
                }
                Change::Remove(who) => drop(ui.remove(node(who))),
                Change::Design(design, bar_color) => {
                    match design {
                        Some((size, fit)) => ui.set_design(size.width, size.height, fit),
                        None => ui.clear_design(),
                    }
                    ui.set_bar_color(bar_color);
                }
                Change::Resize([width, height]) => ui.set_screen_size(width, height),
            }
        }
    }
}

/// Names the key whose value is at fault.
pub(super) fn about(key: &str, fault: Fault) -> Fault {
    Fault { message: format!("in {}: {}", quote(key), fault.message), ..fault }
}

/// Explains a key that this node does not take.
fn stray<'k>(entry: &Entry, kind: &Kind, is_root: bool, known: impl Iterator<Item = &'k str>) -> Fault {
    let has = |keys: &[Key]| keys.iter().any(|&(name, _)| name == entry.key);
    let this = if is_root { "the root".to_owned() } else { format!("a {}", kind.name) };
    let note = match KINDS.iter().find(|other| has(other.keys)) {
        _ if ["kind", "id"].contains(&entry.key.as_str()) => {
            return Fault::new(entry.at, format!("the {} of {this} cannot be changed", quote(&entry.key)));
        }
        Some(other) => format!(" A {} has that key, but this is {this}.", other.name),
        None if has(PLACEMENT) => " Other nodes have that key, but the root always fills the design.".to_owned(),
        None => String::new(),
    };
    let fault = entry.unknown(known);
    Fault { message: fault.message + &note, ..fault }
}
