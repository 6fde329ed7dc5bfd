//! Where text is copied to and pasted from.

use crate::ui::Ui;

/// A clipboard. A `Ui` starts with one of its own, which a window replaces by the system's.
pub trait Clipboard {
    /// The text that it holds, if any.
    fn text(&mut self) -> Option<String>;

    /// Replaces what it holds.
    fn set_text(&mut self, text: &str);
}

/// The clipboard that has been set, or else the `Ui`'s own.
#[derive(Default)]
pub(in crate::ui) struct CurrentClipboard {
    pub given: Option<Box<dyn Clipboard>>,
    own_text: Option<String>,
    was_read: bool,
}

impl Clipboard for CurrentClipboard {
    fn text(&mut self) -> Option<String> {
        self.was_read = true;
        match &mut self.given {
            Some(given) => given.text(),
            None => self.own_text.clone(),
        }
    }

    fn set_text(&mut self, text: &str) {
        match &mut self.given {
            Some(given) => given.set_text(text),
            None => self.own_text = Some(text.to_owned()),
        }
    }
}

impl Ui {
    /// The clipboard that text fields use.
    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        &mut self.clipboard
    }

    /// Whether the clipboard has been read since the last call.
    #[cfg(feature = "data")]
    pub(crate) fn has_read_clipboard(&mut self) -> bool {
        std::mem::take(&mut self.clipboard.was_read)
    }

    /// Gives text fields another clipboard, as a loop of your own may. A window then keeps it.
    pub fn set_clipboard(&mut self, clipboard: impl Clipboard + 'static) {
        self.clipboard.given = Some(Box::new(clipboard));
    }
}
