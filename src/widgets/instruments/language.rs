//! The language of a widget that writes numbers or dates by itself.

#[cfg(feature = "translations")]
use crate::Locale;
use crate::{NodeId, Ui};

/// A node's language as of its last update.
#[derive(Clone, Debug, Default)]
pub(super) struct Language(String);

impl Language {
    /// The language that the node has now, if that is another.
    pub fn changed(&self, ui: &Ui, node: impl Into<NodeId>) -> Option<Self> {
        let tag = ui.language_of(node);
        #[cfg(feature = "translations")]
        let tag = tag.or_else(|| ui.translations()?.fallback_language());
        Some(tag.unwrap_or_default()).filter(|&tag| tag != self.0).map(|tag| Self(tag.to_owned()))
    }

    #[cfg(feature = "translations")]
    pub fn locale(&self) -> Locale {
        Locale::new(&self.0)
    }

    #[cfg(feature = "translations")]
    pub fn number(&self, number: f64, decimals: u8) -> String {
        self.locale().number(number, Some(decimals))
    }

    #[cfg(not(feature = "translations"))]
    pub fn number(&self, number: f64, decimals: u8) -> String {
        let text = format!("{number:.*}", usize::from(decimals));
        if text.parse::<f64>() == Ok(0.0) { text.replace('-', "") } else { text }
    }
}
