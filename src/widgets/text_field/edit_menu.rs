//! The captions of a field's menu.

use std::borrow::Cow;

use crate::builders::builders;
use crate::{Form, Key, Keys};

/// The captions of a [`TextField`](crate::TextField)'s menu. An item whose caption is empty is left out.
///
/// ```
/// use rimlight::{EditMenu, TextField};
///
/// let german = EditMenu::new().with_cut("Ausschneiden").with_copy("Kopieren").with_paste("Einfügen");
/// let name = TextField::new().with_edit_menu(german.with_select_all("Alles auswählen"));
/// let code = TextField::new().with_edit_menu(None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditMenu {
    cut: Cow<'static, str>,
    copy: Cow<'static, str>,
    paste: Cow<'static, str>,
    select_all: Cow<'static, str>,
}

impl EditMenu {
    pub(in crate::widgets) const ENGLISH: Self = Self {
        cut: Cow::Borrowed("Cut"),
        copy: Cow::Borrowed("Copy"),
        paste: Cow::Borrowed("Paste"),
        select_all: Cow::Borrowed("Select all"),
    };

    /// The captions in English.
    pub fn new() -> Self {
        Self::ENGLISH
    }

    /// The caption of Cut.
    pub fn cut(&self) -> &str {
        &self.cut
    }

    /// Sets the caption of Cut.
    pub fn set_cut(&mut self, caption: impl AsRef<str>) {
        self.cut = caption.as_ref().to_owned().into();
    }

    /// The caption of Copy.
    pub fn copy(&self) -> &str {
        &self.copy
    }

    /// Sets the caption of Copy.
    pub fn set_copy(&mut self, caption: impl AsRef<str>) {
        self.copy = caption.as_ref().to_owned().into();
    }

    /// The caption of Paste.
    pub fn paste(&self) -> &str {
        &self.paste
    }

    /// Sets the caption of Paste.
    pub fn set_paste(&mut self, caption: impl AsRef<str>) {
        self.paste = caption.as_ref().to_owned().into();
    }

    /// The caption of Select all.
    pub fn select_all(&self) -> &str {
        &self.select_all
    }

    /// Sets the caption of Select all.
    pub fn set_select_all(&mut self, caption: impl AsRef<str>) {
        self.select_all = caption.as_ref().to_owned().into();
    }

    builders! { Self:
        with_cut = set_cut(caption: impl AsRef<str>);
        with_copy = set_copy(caption: impl AsRef<str>);
        with_paste = set_paste(caption: impl AsRef<str>);
        with_select_all = set_select_all(caption: impl AsRef<str>);
    }

    /// `english`, `none` or a table of captions.
    pub(in crate::widgets) fn form() -> Form<Option<Self>> {
        let caption = |name, about, get: fn(&Self) -> String, set: fn(&mut Self, String)| {
            Key::new(name, about, Form::text(), get, set)
        };
        let captions = Keys::new()
            .with_key(caption("cut", "The caption of Cut.", |own| own.cut().into(), Self::set_cut))
            .with_key(caption("copy", "The caption of Copy.", |own| own.copy().into(), Self::set_copy))
            .with_key(caption("paste", "The caption of Paste.", |own| own.paste().into(), Self::set_paste))
            .with_key(caption(
                "select-all",
                "The caption of Select all.",
                |own| own.select_all().into(),
                Self::set_select_all,
            ));
        let table = Form::table(Self::new, captions).map(Some, |own| own.clone().unwrap_or_default());
        Form::choice("menu", &[("english", Some(Self::new())), ("none", None)]).or(table)
    }
}

impl Default for EditMenu {
    fn default() -> Self {
        Self::new()
    }
}
