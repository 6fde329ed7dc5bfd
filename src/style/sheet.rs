//! A set of keys for any number of nodes.

use std::any::Any;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::{Look, LookKeys, Part, PartStyle, Parts, StateLooks, States};

/// Keys for any number of nodes, with looks for their states and styles for their parts. Give it to
/// [all nodes of a kind](crate::Theme::set_kind_style), or [a name](crate::Ui::define_style) by which nodes take it.
///
/// Layers go from the kind's style, through the named ones in order, to the node's own keys. A later layer wins, and within one a
/// state beats the plain key. A key is the node's own once it is given anything but its default or its styles' value.
///
/// Cloning is cheap.
///
/// ```
/// use rimlight::{Button, Color, Look, States, Style, Ui};
///
/// let mut ui = Ui::new();
/// let pressed = Look::new().with_background(Color::BLUE);
/// ui.define_style("company", Style::new().with_background(Color::BLACK).with_state_look(States::PRESSED, pressed));
/// let buy = ui.add(ui.root(), Button::new("Buy").with_style_names(["company"]));
/// assert_eq!(ui[buy].background(), Some(&Color::BLACK.into()));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Style(Arc<Sheet>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Sheet {
    settings: Vec<Setting>,
    /// Those of the settings that a state can change too.
    look_keys: LookKeys,
    states: StateLooks,
    parts: Parts,
    variants: Vec<(Box<str>, Style)>,
}

/// The value of one key. What sets it knows nodes, which this module does not, so its type is erased.
pub(crate) struct Setting {
    pub key: &'static str,
    pub rule: AssertUnwindSafe<Arc<dyn Any + Send + Sync>>,
    /// The units of work that it takes for each node.
    #[cfg_attr(not(feature = "scene"), allow(dead_code))]
    pub cost: usize,
    pub equals: fn(&Self, &Self) -> bool,
}

impl Setting {
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rule, &other.rule)
    }
}

impl Clone for Setting {
    fn clone(&self) -> Self {
        Self { rule: AssertUnwindSafe(self.rule.0.clone()), ..*self }
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self.key == other.key && (self.equals)(self, other)
    }
}

impl fmt::Debug for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key)
    }
}

impl Style {
    /// The most that one node names.
    pub(crate) const MOST: usize = 64;

    /// A style that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same style with a look for when a node is in all of `states`.
    pub fn with_state_look(mut self, states: States, look: Look) -> Self {
        Arc::make_mut(&mut self.0).states.set(states, Some(look));
        self
    }

    /// The same style with one for a part.
    pub fn with_part_style(mut self, part: Part, style: PartStyle) -> Self {
        Arc::make_mut(&mut self.0).parts.set(part.name(), Some(style));
        self
    }

    /// The same style with one that adds to it on the nodes of one [variant](crate::Widget::style_variant), such as a
    /// button's `"danger"`. The two make one layer, so this one's states beat that one's plain keys. That one's own variants do
    /// not count.
    pub fn with_variant_style(mut self, variant: impl AsRef<str>, style: Self) -> Self {
        let variants = &mut Arc::make_mut(&mut self.0).variants;
        variants.retain(|(name, _)| **name != *variant.as_ref());
        variants.push((variant.as_ref().into(), style));
        self
    }

    /// Its look for just these states.
    pub fn state_look(&self, states: States) -> Option<&Look> {
        self.0.states.get(states)
    }

    /// Its style for a part.
    pub fn part_style(&self, part: Part) -> Option<&PartStyle> {
        self.0.parts.get(part.name())
    }

    /// Its style for a variant.
    pub fn variant_style(&self, variant: &str) -> Option<&Self> {
        self.0.variants.iter().find(|(name, _)| **name == *variant).map(|(_, style)| style)
    }

    /// Whether `other` is its style for some variant.
    pub(crate) fn has_variant(&self, other: &Self) -> bool {
        self.0.variants.iter().any(|(_, style)| style.is(other))
    }

    pub(crate) fn with_setting(mut self, setting: Setting) -> Self {
        let sheet = Arc::make_mut(&mut self.0);
        if let Some(&(_, key)) = LookKeys::NAMES.iter().find(|(name, _)| *name == setting.key) {
            sheet.look_keys = sheet.look_keys | key;
        }
        sheet.settings.retain(|other| other.key != setting.key);
        sheet.settings.push(setting);
        self
    }

    #[cfg(feature = "scene")]
    pub(crate) fn with_states_and_parts(mut self, states: StateLooks, parts: Parts) -> Self {
        let sheet = Arc::make_mut(&mut self.0);
        (sheet.states, sheet.parts) = (states, parts);
        self
    }

    /// The most units of work that it takes for a node.
    #[cfg(feature = "scene")]
    pub(crate) fn cost(&self) -> usize {
        let variants = self.0.variants.iter().map(|(_, style)| style.cost());
        self.settings().iter().map(|setting| setting.cost).sum::<usize>() + variants.max().unwrap_or(0)
    }

    pub(crate) fn settings(&self) -> &[Setting] {
        &self.0.settings
    }

    pub(crate) fn look_keys(&self) -> LookKeys {
        self.0.look_keys
    }

    pub(crate) fn states(&self) -> &StateLooks {
        &self.0.states
    }

    pub(crate) fn parts(&self) -> &Parts {
        &self.0.parts
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
