//! CSS's custom properties, and `var()`.

use std::rc::Rc;

use foldhash::HashMap;

use super::css::{self, Declaration};

/// A few variables that each use the one before twice would otherwise fill the memory.
const LONGEST_VALUE: usize = 4096;
const DEEPEST: u32 = 32;
/// How many one element may declare.
const MOST: usize = 10_000;

/// Those that one element declares, and those that it inherits. One that leads nowhere, or back to itself, has no value.
#[derive(Default)]
pub(super) struct Variables {
    own: HashMap<String, Option<Rc<str>>>,
    inherited: Option<Rc<Self>>,
}

impl Variables {
    /// Those of a child with these declarations, which run from the weakest.
    pub fn with(self: &Rc<Self>, declarations: &[Declaration<'_>]) -> Rc<Self> {
        let custom = || declarations.iter().filter(|own| own.name.starts_with("--"));
        let mut pending = HashMap::from_iter(custom().take(MOST).map(|own| (own.name, own.value)));
        if pending.is_empty() {
            return self.clone();
        }
        let mut variables = Self { own: HashMap::default(), inherited: Some(self.clone()) };
        for declaration in custom() {
            variables.settle(declaration.name, &mut pending, DEEPEST);
        }
        Rc::new(variables)
    }

    /// The value of a variable, which is worked out now if it is among those `pending`.
    fn settle(&mut self, name: &str, pending: &mut HashMap<&str, &str>, depth: u32) -> Option<Rc<str>> {
        if let Some(text) = pending.remove(name) {
            self.own.insert(name.to_owned(), None);
            let value = substitute(text, depth, &mut |name, depth| self.settle(name, pending, depth));
            self.own.insert(name.to_owned(), value.map(Rc::from));
        }
        self.get(name)
    }

    fn get(&self, name: &str) -> Option<Rc<str>> {
        std::iter::successors(Some(self), |own| own.inherited.as_deref()).find_map(|own| own.own.get(name))?.clone()
    }

    /// The bytes of the values that it does not inherit.
    pub fn bytes(&self) -> usize {
        self.own.values().flatten().map(|value| value.len()).sum()
    }

    /// The text with a value in place of each `var()`, unless one has neither that nor a fallback.
    pub fn resolve(&self, text: &str) -> Option<String> {
        substitute(text, DEEPEST, &mut |name, _| self.get(name))
    }
}

/// The text with its fallback in place of each `var()`.
pub(super) fn fallbacks(text: &str) -> Option<String> {
    substitute(text, DEEPEST, &mut |_, _| None)
}

pub(super) fn has_variable(text: &str) -> bool {
    text.contains('(') && css::find_word(text, "var(").is_some()
}

fn substitute(mut text: &str, depth: u32, value_of: &mut dyn FnMut(&str, u32) -> Option<Rc<str>>) -> Option<String> {
    let (mut done, depth) = (String::new(), depth.checked_sub(1)?);
    while let Some(start) = css::find_word(text, "var(") {
        let rest = &text[start + "var(".len()..];
        let (arguments, after) = rest.split_at(css::find(rest, b")"));
        let (name, fallback) = arguments.split_once(',').map_or((arguments, None), |(name, rest)| (name, Some(rest)));
        done += &text[..start];
        match value_of(name.trim(), depth) {
            Some(value) => done += &value,
            None => done += substitute(fallback?, depth, value_of)?.trim(),
        }
        text = after.get(1..)?;
        if done.len() + text.len() > LONGEST_VALUE {
            return None;
        }
    }
    Some(done + text)
}
