//! Says what a test acts on.

use std::collections::HashSet;
use std::fmt;

use crate::error::quote;
use crate::{Handle, NodeId, PixelPoint, Role, Ui, Value};

/// The most nodes that a failed look-up lists.
const MOST_LISTED: usize = 60;

/// Finds nodes, or names a point of the screen. It comes from [`id`], [`text`] or [`role`], or converts from a handle or
/// from `[x, y]` in screen pixels.
///
/// While a dialog or a menu is open, and something in it matches, what matches outside it does not count.
///
/// ```
/// use rimlight::Role;
/// use rimlight::testing::{role, text};
///
/// let answer = text("Delete").and(role(Role::Button)).within(role(Role::Dialog));
/// let third_row = role(Role::ListItem).nth(2);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Locator(By);

#[derive(Clone, Debug)]
enum By {
    Id(String),
    Text(String),
    Role(Role),
    Node(NodeId),
    Point(PixelPoint),
    Both(Box<[Locator; 2]>),
    Within(Box<[Locator; 2]>),
    Has(Box<[Locator; 2]>),
    Nth(Box<Locator>, usize),
}

/// A node, and the part of it if one is meant.
pub(super) type Found = (NodeId, Option<Spot>);

#[derive(Clone, PartialEq)]
pub(super) enum Spot {
    Option(usize),
    /// A text that it paints.
    Painted(String),
}

/// The node with this id, even if it is hidden.
pub fn id(id: impl Into<String>) -> Locator {
    Locator(By::Id(id.into()))
}

/// What is not hidden and has just this text: as its caption or accessible name, as a field's value or placeholder, or
/// as an option, such as a tab. A button or a row stands for the labels inside it.
///
/// If a whole locator finds nothing that way, text that a widget [paints](crate::Painter::text) counts too, unless the widget
/// clips it away. That finds the widget, and an action aims at the first place where the text shows.
pub fn text(text: impl Into<String>) -> Locator {
    Locator(By::Text(text.into()))
}

/// What is not hidden and has this role.
pub fn role(role: Role) -> Locator {
    Locator(By::Role(role))
}

/// A node as a message names it: ``button #buy `Buy` ``.
pub(super) fn describe(ui: &Ui, node: NodeId) -> String {
    let told = ui.semantics(node);
    let value = if let Some(Value::Text(text)) = &told.value { text } else { "" };
    let texts =
        [&told.name, value, &told.placeholder].into_iter().chain(told.options.iter().map(String::as_str).take(8));
    let id = ui[node].id().map(|id| format!("#{}", id.escape_debug()));
    let words =
        [ui[node].kind().to_owned()].into_iter().chain(id).chain(texts.filter(|text| !text.is_empty()).map(quote));
    Vec::from_iter(words).join(" ")
}

fn lineage(ui: &Ui, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |&node| ui.parent(node))
}

fn with_text(ui: &Ui, node: NodeId, wanted: &str) -> Option<Found> {
    let told = ui.semantics(node);
    if told.role == Role::Dropdown {
        let picked =
            if let Some(Value::Index(Some(index))) = told.value { &told.options[index] } else { &told.placeholder };
        return (picked == wanted && told.expanded != Some(true) || told.name == wanted).then_some((node, None));
    }
    let named = told.name == wanted && (told.role != Role::Dialog || ui[node].accessible_name().is_some());
    let captioned = ui[node].caption().is_some_and(|caption| caption.text() == wanted);
    if named || captioned || told.placeholder == wanted || told.value == Some(Value::Text(wanted.to_owned())) {
        let holder = lineage(ui, node)
            .find(|&above| matches!(ui[above].semantics().role, role if role == Role::Button || role.is_row()));
        let is_label = told.role == Role::Label && ui[node].overlay().is_none();
        let floats =
            |holder| lineage(ui, node).take_while(|&above| above != holder).any(|above| ui[above].overlay().is_some());
        return Some((holder.filter(|&holder| is_label && !floats(holder)).unwrap_or(node), None));
    }
    told.options.iter().position(|option| option == wanted).map(|index| (node, Some(Spot::Option(index))))
}

impl Locator {
    /// What both this and `other` find.
    pub fn and(self, other: impl Into<Locator>) -> Self {
        Self(By::Both(Box::new([self, other.into()])))
    }

    /// What this finds inside what `outer` does.
    pub fn within(self, outer: impl Into<Locator>) -> Self {
        Self(By::Within(Box::new([self, outer.into()])))
    }

    /// What this finds that holds, or is, something that `inner` finds, such as the row with some text in it.
    pub fn has(self, inner: impl Into<Locator>) -> Self {
        Self(By::Has(Box::new([self, inner.into()])))
    }

    /// One of those that this finds, counted from 0 in the order that they are read.
    pub fn nth(self, index: usize) -> Self {
        Self(By::Nth(Box::new(self), index))
    }

    pub(super) fn as_point(&self) -> Option<PixelPoint> {
        if let By::Point(point) = self.0 { Some(point) } else { None }
    }

    /// What it finds in the topmost modal overlay, or else anywhere.
    pub(super) fn preferred(&self, ui: &mut Ui) -> Vec<Found> {
        let found = self.topmost(ui, false);
        if found.is_empty() { self.topmost(ui, true) } else { found }
    }

    /// With `painted`, text that is only painted counts.
    fn topmost(&self, ui: &mut Ui, painted: bool) -> Vec<Found> {
        let (mut found, modal) = (self.all(ui, painted), ui.modal());
        let is_inside = |&(node, _): &Found| lineage(ui, node).any(|above| Some(above) == modal);
        if found.iter().any(is_inside) {
            found.retain(is_inside);
        }
        found
    }

    fn all(&self, ui: &mut Ui, painted: bool) -> Vec<Found> {
        let shown = ui.shown_nodes(ui.root()).into_iter();
        let whole = |node| (node, None);
        match &self.0 {
            By::Id(id) => ui.find_node(id).map(whole).into_iter().collect(),
            By::Node(node) => ui.get(*node).map(|_| whole(*node)).into_iter().collect(),
            By::Point(point) => ui.node_at(*point).map(whole).into_iter().collect(),
            By::Role(role) => shown.filter(|&node| ui[node].semantics().role == *role).map(whole).collect(),
            By::Text(text) => {
                let mut found: Vec<_> = shown.clone().filter_map(|node| with_text(ui, node, text)).collect();
                found.dedup();
                // A row that holds only a button is named as that is.
                let inner = found.clone();
                let holds = |outer| {
                    inner
                        .iter()
                        .any(|&(node, _)| ui.parent(node).is_some_and(|up| lineage(ui, up).any(|up| up == outer)))
                };
                found.retain(|(node, option)| option.is_some() || !holds(*node));
                if painted {
                    // What a node paints of the text for which it is found already, or its button is, is no second match.
                    let is_new = |&node: &NodeId| with_text(ui, node, text).is_none();
                    let painters = shown.filter(|&node| ui.painted_text(node, text, false).is_some()).filter(is_new);
                    found.extend(painters.map(|node| (node, Some(Spot::Painted(text.clone())))));
                }
                found
            }
            By::Both(both) => {
                let [first, second] = [&both[0], &both[1]].map(|locator| locator.all(ui, painted));
                let with_option = |(node, option): Found| {
                    second.iter().find(|other| other.0 == node).map(|other| (node, option.or(other.1.clone())))
                };
                first.into_iter().filter_map(with_option).collect()
            }
            By::Within(both) => {
                let [mut inner, outer] = [&both[0], &both[1]].map(|locator| locator.all(ui, painted));
                inner.retain(|&(node, _)| lineage(ui, node).any(|above| outer.iter().any(|outer| outer.0 == above)));
                inner
            }
            By::Has(both) => {
                let [mut outer, inner] = [&both[0], &both[1]].map(|locator| locator.all(ui, painted));
                let holders: HashSet<_> = inner.iter().flat_map(|&(node, _)| lineage(ui, node)).collect();
                outer.retain(|(node, _)| holders.contains(node));
                outer
            }
            By::Nth(locator, index) => {
                let found = if painted { locator.preferred(ui) } else { locator.topmost(ui, false) };
                found.into_iter().nth(*index).into_iter().collect()
            }
        }
    }

    /// The one thing that it finds.
    #[track_caller]
    pub(super) fn one(&self, ui: &mut Ui) -> Found {
        let (trouble, listed) = match &self.preferred(ui)[..] {
            [found] => return found.clone(),
            [] => {
                let mut shown = ui.shown_nodes(ui.root());
                shown.retain(|&node| ui[node].id().is_some() || ui[node].semantics().role != Role::Group);
                (format!("nothing is {self}; these are shown:"), shown)
            }
            several => {
                let trouble = format!("{} nodes are {self}; choose with `and`, `within` or `nth`:", several.len());
                (trouble, several.iter().map(|found| found.0).collect())
            }
        };
        let line = |&node| format!("\n  {} (Role::{:?})", describe(ui, node), ui[node].semantics().role);
        let more = listed.len().checked_sub(MOST_LISTED + 1).map(|more| format!("\n  and {} more", more + 1));
        panic!("{trouble}{}", listed.iter().take(MOST_LISTED).map(line).chain(more).collect::<String>())
    }
}

impl fmt::Display for Locator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            By::Id(id) => write!(f, "id({id:?})"),
            By::Text(text) => write!(f, "text({text:?})"),
            By::Role(role) => write!(f, "role({role:?})"),
            By::Node(node) => write!(f, "{node:?}"),
            By::Point(PixelPoint { x, y }) => write!(f, "[{x}, {y}]"),
            By::Both(both) => write!(f, "{}.and({})", both[0], both[1]),
            By::Within(both) => write!(f, "{}.within({})", both[0], both[1]),
            By::Has(both) => write!(f, "{}.has({})", both[0], both[1]),
            By::Nth(locator, index) => write!(f, "{locator}.nth({index})"),
        }
    }
}

impl From<NodeId> for Locator {
    fn from(node: NodeId) -> Self {
        Self(By::Node(node))
    }
}

impl<W> From<Handle<W>> for Locator {
    fn from(handle: Handle<W>) -> Self {
        Self(By::Node(handle.into()))
    }
}

impl From<PixelPoint> for Locator {
    fn from(point: PixelPoint) -> Self {
        Self(By::Point(point))
    }
}

impl From<[i32; 2]> for Locator {
    fn from([x, y]: [i32; 2]) -> Self {
        PixelPoint::new(x as f32, y as f32).into()
    }
}
