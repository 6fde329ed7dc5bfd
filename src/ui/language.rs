//! The language of each node, the translations, and the callbacks that hear when either changes.

#[cfg(feature = "translations")]
use std::collections::BTreeSet;

use super::callbacks::{Callback, share};
use super::{CallbackId, NodeId, Ui};
#[cfg(feature = "translations")]
use crate::error::quote;
#[cfg(feature = "translations")]
use crate::locale::{Argument, Locale, Translations};

/// Ids may come from data, and so never end.
#[cfg(feature = "translations")]
const MOST_MISSING: usize = 1000;

#[derive(Default)]
pub(super) struct Languages {
    #[cfg(feature = "translations")]
    translations: Option<Translations>,
    /// The id and the language of each message that was asked for in vain.
    #[cfg(feature = "translations")]
    pub missing: BTreeSet<(String, String)>,
    listeners: Vec<CallbackId>,
    /// The epoch of which they have heard.
    reported: u64,
}

impl Ui {
    /// The node's language, or else that of its nearest ancestor that has one.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn language_of(&self, node: impl Into<NodeId>) -> Option<&str> {
        self.tree.lineage(self.live(node)).find_map(|key| self.tree.slots[key].node().language())
    }

    /// Calls `callback` before the next frame whenever the language of any node has changed, or the translations have been
    /// replaced, so that it can translate again.
    pub fn on_language(&mut self, mut callback: impl FnMut(&mut Ui) + 'static) -> CallbackId {
        let id = self.callbacks.add(Callback::Language(share(move |ui: &mut Ui, _: &()| callback(ui))));
        self.languages.listeners.retain(|&id| self.callbacks.get(id).is_some());
        self.languages.listeners.push(id);
        id
    }

    /// Changes when the translations are replaced, or restyling finds that a node that is not new has another language.
    pub(crate) fn language_epoch(&self) -> u64 {
        self.tree.language.epoch
    }

    /// Calls those that listen, if there is news, and lays out what they change.
    pub(super) fn report_language(&mut self) {
        let epoch = self.language_epoch();
        if std::mem::replace(&mut self.languages.reported, epoch) == epoch || self.languages.listeners.is_empty() {
            return;
        }
        self.run(|ui| {
            for id in ui.languages.listeners.clone() {
                if let Some(Callback::Language(callback)) = ui.callbacks.get(id) {
                    callback.borrow_mut()(ui, &());
                }
            }
        });
        self.catch_up();
    }
}

#[cfg(feature = "translations")]
impl Ui {
    /// The messages that [`translate`](Self::translate) looks in.
    pub fn translations(&self) -> Option<&Translations> {
        self.languages.translations.as_ref()
    }

    /// Replaces the translations. While there are some, the root's direction and the layout of each on-screen keyboard
    /// follow the language, unless they are set.
    pub fn set_translations(&mut self, translations: impl Into<Option<Translations>>) {
        let old = std::mem::replace(&mut self.languages.translations, translations.into());
        let has_some = self.translations().is_some();
        if old.is_some() != has_some {
            self.tree.language.is_right_to_left = has_some.then_some(|tag| Locale::new(tag).is_right_to_left());
            // Any widget may have asked whether there are translations.
            self.tree.forget_all();
        }
        if old.is_some() || has_some {
            self.tree.language.epoch += 1;
            self.languages.missing.clear();
        }
    }

    /// A [message](Translations::message) in the [node's language](Self::language_of). One that is missing gives its id,
    /// warns once, and fails the comparison with a golden.
    ///
    /// ```
    /// use rimlight::{Label, Translations, Ui};
    ///
    /// let mut translations = Translations::new();
    /// translations.add("de", "de.ftl", "basket = Warenkorb ({ $count })")?;
    /// let mut ui = Ui::new();
    /// let root = ui.root();
    /// ui.set_translations(translations);
    /// ui[root].set_language("de");
    /// assert_eq!(ui.translate(root, "basket", &[("count", 3.into())]), "Warenkorb (3)");
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn translate(&mut self, node: impl Into<NodeId>, id: &str, arguments: &[(&str, Argument)]) -> String {
        let translations = self.translations();
        let language = self.language_of(node).or_else(|| translations?.fallback_language()).unwrap_or_default();
        if let Some(message) = translations.and_then(|all| all.message(language, id, arguments)) {
            return message;
        }
        let language = language.to_owned();
        self.note_missing_message(id, &language);
        id.to_owned()
    }

    /// Warns of a message that no file has, once, and keeps it for a test to find. `language` is empty if there is none.
    pub(crate) fn note_missing_message(&mut self, id: &str, language: &str) {
        let missing = &mut self.languages.missing;
        if missing.len() < MOST_MISSING && missing.insert((id.to_owned(), language.to_owned())) {
            warn!("{}", describe_missing(id, language));
        }
    }
}

#[cfg(feature = "translations")]
pub(super) fn describe_missing(id: &str, language: &str) -> String {
    match language {
        "" => format!("there is no message {}, since no language is set", quote(id)),
        _ => format!("there is no message {} for the language {}", quote(id), quote(language)),
    }
}
