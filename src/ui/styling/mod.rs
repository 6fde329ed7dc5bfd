//! Gives nodes the values of their styles, and takes them back, without touching the keys that are a node's own.
//!
//! A style's plain keys are written to the node, so that every getter, pass and animation sees them as it sees any other.
//! Nothing is remembered of each key: one that no longer holds its style's value has been set since, and is the node's own.

mod keys;

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::error::unknown;
use crate::render::NodeKey;
use crate::style::{Look, LookKeys, Setting, Style};
use crate::ui::node::styling::Stamp;
use crate::ui::{Node, NodeId, Ui};

/// How one key of a style is set on a node, and told from the node's own value.
pub(crate) trait Rule: Any + Send + Sync {
    /// Whether the other sets the same value.
    fn equals(&self, other: &dyn Any) -> bool;
    /// Whether the node has the key.
    fn suits(&self, ui: &Ui, node: NodeId) -> bool;
    fn is_default(&self, ui: &mut Ui, node: NodeId) -> bool;
    /// Whether the key has this rule's value.
    fn holds(&self, ui: &mut Ui, node: NodeId) -> bool;
    fn set(&self, ui: &mut Ui, node: NodeId);
    /// Sets the default.
    fn reset(&self, ui: &mut Ui, node: NodeId);
}

impl Style {
    /// `cost` is the units of work that the rule takes for each node.
    pub(crate) fn with_rule(self, key: &'static str, cost: usize, own: impl Rule) -> Self {
        let equals = |one: &Setting, other: &Setting| rule(one).equals(rule(other));
        self.with_setting(Setting {
            key,
            cost,
            equals,
            rule: AssertUnwindSafe(Arc::new(Box::new(own) as Box<dyn Rule>)),
        })
    }
}

fn rule(setting: &Setting) -> &dyn Rule {
    &**setting.rule.downcast_ref::<Box<dyn Rule>>().expect("every setting is made from a rule")
}

/// What only a scene knows of a node.
#[derive(Clone, Copy)]
pub(crate) struct Author {
    /// Whether a scene or a step has given the node this key, whatever the value.
    pub gave: fn(&Ui, NodeId, &str) -> bool,
    /// The name of its kind, which may not be its widget's.
    pub kind: fn(&Ui, NodeId) -> Option<&'static str>,
}

#[derive(Default)]
pub(crate) struct Styles {
    pub named: BTreeMap<Arc<str>, Style>,
    pub author: Option<Author>,
}

/// Why a node is given its styles' values again.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occasion<'a> {
    /// Whether a step has just named its styles. What they give then replaces all but what steps gave.
    pub is_named_by_step: bool,
    /// The keys that have just ceased to be its own.
    pub given_back: &'a [&'static str],
    /// The keys that a step has just set, or given back.
    pub just_set: &'a [&'static str],
}

const ANIMATION: &str = "animation";

type IsUnset = fn(&Node) -> bool;

/// The keys that Rust can unset, which gives them back to the styles.
const OPTIONAL_KEYS: [(&str, IsUnset); 22] = [
    ("background", |node| node.background().is_none()),
    ("background-image", |node| node.background_image().is_none()),
    ("border", |node| node.own_border().is_none()),
    ("radius", |node| node.radius().is_none()),
    ("padding", |node| node.padding().is_none()),
    ("cursor", |node| node.cursor().is_none()),
    ("state-duration", |node| node.state_duration().is_none()),
    ("follows-control", |node| node.follows_control().is_none()),
    ("position", |node| node.position().is_none()),
    ("aspect-ratio", |node| node.aspect_ratio().is_none()),
    ("align-self", |node| node.align_self().is_none()),
    ("color", |node| node.color().is_none()),
    ("underline", |node| node.underline().is_none()),
    ("strike-through", |node| node.strike_through().is_none()),
    ("font", |node| node.font().names().is_empty()),
    ("font-size", |node| node.font_size().is_none()),
    ("font-weight", |node| node.font_weight().is_none()),
    ("font-style", |node| node.font_style().is_none()),
    ("line-height", |node| node.line_height().is_none()),
    ("letter-spacing", |node| node.letter_spacing().is_none()),
    ("language", |node| node.language().is_none()),
    ("direction", |node| node.direction().is_none()),
];

fn stamp(node: &Node) -> Stamp {
    let unset = OPTIONAL_KEYS.iter().rev().fold(0, |bits, (_, is_unset)| bits << 1 | u32::from(is_unset(node)));
    Stamp { variant: node.style_variant(), unset }
}

/// The last setting of each key that the node has, with the index of its layer.
fn winners<'a>(ui: &Ui, node: NodeId, layers: &'a [Style]) -> Vec<(usize, &'a Setting)> {
    let mut found: Vec<(usize, &Setting)> = Vec::new();
    for (index, style) in layers.iter().enumerate() {
        for setting in style.settings().iter().filter(|setting| rule(setting).suits(ui, node)) {
            found.retain(|(_, other)| other.key != setting.key);
            found.push((index, setting));
        }
    }
    found
}

fn find<'a>(winners: &[(usize, &'a Setting)], key: &str) -> Option<&'a Setting> {
    winners.iter().map(|&(_, setting)| setting).find(|setting| setting.key == key)
}

impl Ui {
    /// The style of this name, whether Rust or the scene defined it.
    pub fn named_style(&self, name: &str) -> Option<&Style> {
        self.styles.named.get(name)
    }

    /// Adds or replaces the style that nodes [take by this name](Node::set_style_names), and so do scenes and steps. Nodes that
    /// already name it change at once. `None` removes it.
    pub fn define_style(&mut self, name: impl AsRef<str>, style: impl Into<Option<Style>>) {
        let name = name.as_ref();
        match style.into() {
            Some(style) => self.styles.named.insert(name.into(), style),
            None => self.styles.named.remove(name),
        };
        self.apply_styles_where(|node| node.style_names().any(|own| own == name));
    }

    /// The app's style of this name, and then the theme's.
    fn styles_named(&self, name: &str) -> impl Iterator<Item = &Style> {
        self.named_style(name).into_iter().chain(self.theme().named_style(name))
    }

    pub(in crate::ui) fn apply_styles_where(&mut self, test: impl Fn(&Node) -> bool) {
        let keys = Vec::from_iter(self.tree.slots.iter().filter(|(_, slot)| test(slot.node())).map(|(key, _)| key));
        keys.into_iter().for_each(|key| self.apply_styles(NodeId(key), Occasion::default()));
    }

    /// Catches up with what Rust has done to the changed nodes that have styles.
    pub(in crate::ui) fn apply_outdated_styles(&mut self) {
        let mut index = 0;
        while let Some(key) = self.tree.nth_changed(index) {
            index += 1;
            let Some(node) = self.tree.slots.get(key).map(|slot| slot.node()) else { continue };
            let Some(styling) = node.styling.as_ref().filter(|own| !(own.names.is_empty() && own.layers.is_empty()))
            else {
                continue;
            };
            if styling.applied_to != Some(stamp(node)) {
                let known = self.styles.named.keys().map(|name| &**name);
                if let Some(name) = node.style_names().find(|name| self.styles_named(name).next().is_none()) {
                    warn!("{}", unknown("style", name, known));
                }
                self.apply_styles(NodeId(key), Occasion::default());
                self.stamp(key);
            }
        }
    }

    /// Brings the keys that are not a node's own into line with its styles.
    pub(crate) fn apply_styles(&mut self, node: NodeId, occasion: Occasion<'_>) {
        if !self.tree.contains(node.0) || self[node].styling.is_none() && !self.theme().styles_kinds() {
            return;
        }
        let variant = self[node].style_variant();
        self.apply_layers(node, occasion);
        // A style may give the variant, which has styles of its own.
        if self.get(node).is_some_and(|own| own.style_variant() != variant) {
            self.apply_layers(node, Occasion { given_back: &[], ..occasion });
        }
    }

    /// The node's styles, the weakest first, and how many of them are its kind's.
    fn layers_of(&self, node: NodeId) -> (Vec<Style>, usize) {
        let own = &self[node];
        let widgets = if node == self.root() { "root" } else { own.kind() };
        let scenes = self.styles.author.and_then(|author| (author.kind)(self, node)).filter(|&name| name != own.kind());
        let with_variant = |style: &Style| {
            let variant = own.style_variant().and_then(|variant| style.variant_style(variant));
            [Some(style.clone()), variant.cloned()].into_iter().flatten()
        };
        let of_kinds = [widgets].into_iter().chain(scenes).filter_map(|kind| self.theme().kind_style(kind));
        let mut layers = Vec::from_iter(of_kinds.flat_map(with_variant));
        let count = layers.len();
        layers.extend(own.style_names().flat_map(|name| self.styles_named(name)).flat_map(with_variant));
        (layers, count)
    }

    fn apply_layers(&mut self, node: NodeId, occasion: Occasion<'_>) {
        let (layers, first_named) = self.layers_of(node);
        let before = self[node].layers().to_vec();
        if layers.is_empty() && before.is_empty() {
            return;
        }
        let was_unset = self[node].styling.as_ref().and_then(|own| own.applied_to).map_or(0, |stamp| stamp.unset);
        let newly_unset = stamp(&self[node]).unset & !was_unset;
        let unset = (0..).zip(OPTIONAL_KEYS).filter(|(bit, _)| newly_unset >> bit & 1 == 1).map(|(_, (key, _))| key);
        let given_back = Vec::from_iter(unset.chain(occasion.given_back.iter().copied()));
        // This comes first, since a rule may have the tree restyled.
        self[node].styling.get_or_insert_default().layers = layers[..].into();
        self.stamp(node.0);

        let [old, new] = [&before, &layers].map(|layers| winners(self, node, layers));
        let is_changed = |key: &str| match [&old, &new].map(|all| find(all, key)) {
            [Some(last), Some(next)] => !last.is(next),
            [last, next] => last.is_some() || next.is_some(),
        };
        if is_changed(ANIMATION) {
            // A step leaves where it is what was going elsewhere, as it does when it sets `animation`.
            self.undo_style_animation(node, |key, comes_back| {
                (comes_back || !occasion.is_named_by_step) && !occasion.just_set.contains(&key)
            });
        }
        let rewound = self.rewind_animations(node, |key| !occasion.is_named_by_step && is_changed(key));

        let mut stops_animations = false;
        for &(layer, setting) in &old {
            let (is_dropped, is_given) = (find(&new, setting.key).is_none(), self.is_given(node, setting.key));
            let is_forced = occasion.is_named_by_step && layer >= first_named;
            let is_due = match occasion.given_back.contains(&setting.key) {
                true => is_dropped || is_given,
                false => is_dropped && !is_given && (is_forced || rule(setting).holds(self, node)),
            };
            match setting.key {
                ANIMATION => stops_animations = is_due,
                _ if is_due => rule(setting).reset(self, node),
                _ => {}
            }
        }
        let mut animation = None;
        for &(layer, setting) in &new {
            let is_due = match find(&old, setting.key) {
                _ if self.is_given(node, setting.key) => false,
                _ if given_back.contains(&setting.key) => true,
                Some(last) if last.is(setting) => false,
                _ if occasion.is_named_by_step && layer >= first_named => true,
                Some(last) => rule(last).holds(self, node),
                None => rule(setting).is_default(self, node),
            };
            match setting.key {
                ANIMATION => animation = is_due.then_some(setting),
                _ if is_due => rule(setting).set(self, node),
                _ => {}
            }
        }
        // Animations start from the values of the other keys.
        self.resume_animations(rewound);
        if occasion.is_named_by_step && (stops_animations || animation.is_some()) {
            self.stop_animations(node);
        }
        if let Some(setting) = animation.filter(|_| self.tree.contains(node.0)) {
            self.start_style_animation(node, |ui| rule(setting).set(ui, node));
        }
        // Those may have had a list build the node's row again.
        if !self.tree.contains(node.0) {
            return;
        }
        self.note_own_look(node, &new);
        let are_all_defined = self[node].style_names().all(|name| self.styles_named(name).next().is_some());
        match are_all_defined {
            true => self.stamp(node.0),
            // It may yet be defined before the next layout.
            false => self[node].styling.get_or_insert_default().applied_to = None,
        }
    }

    fn is_given(&self, node: NodeId, key: &str) -> bool {
        self.styles.author.is_some_and(|author| (author.gave)(self, node, key))
    }

    /// Whether the styles that a node has been given have this key for it.
    #[cfg(feature = "scene")]
    pub(crate) fn is_styled_key(&self, node: NodeId, key: &str) -> bool {
        let mut settings = self[node].layers().iter().flat_map(Style::settings);
        settings.any(|setting| setting.key == key && rule(setting).suits(self, node))
    }

    /// Works out again which keys are a node's own, once an animation has let go of some.
    pub(in crate::ui) fn note_own_keys(&mut self, node: NodeId) {
        let layers = self.get(node).map_or(Vec::new(), |own| own.layers().to_vec());
        if !layers.is_empty() {
            self.note_own_look(node, &winners(self, node, &layers));
        }
    }

    fn stamp(&mut self, key: NodeKey) {
        let Some(node) = self.tree.slots.get_mut(key).map(|slot| slot.node.node_mut()) else { return };
        let now = stamp(node);
        if let Some(styling) = &mut node.styling {
            styling.applied_to = Some(now);
        }
    }

    /// Notes which of the keys that a state can change are the node's own, since those beat the states of its styles.
    fn note_own_look(&mut self, node: NodeId, winners: &[(usize, &Setting)]) {
        if self[node].layers().iter().all(|style| style.states().is_empty()) && self[node].part().is_none() {
            return;
        }
        let (plain, mut from_styles, mut claimed) = (self[node].plain_look(), Look::new(), LookKeys::default());
        for &(name, key) in LookKeys::NAMES {
            let setting = find(winners, name);
            if self.is_given(node, name) || setting.is_some_and(|setting| !rule(setting).holds(self, node)) {
                claimed = claimed | key;
            } else if setting.is_some() {
                from_styles.copy(&plain, key);
            }
        }
        let styled = self.tree.slots[node.0].styled.get_or_insert_default();
        (styled.from_styles, styled.claimed) = (from_styles, claimed);
    }
}
