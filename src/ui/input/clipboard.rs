//! Where text is copied to and pasted from.

use crate::ui::Ui;

/// A clipboard. A `Ui` starts with one of its own, which a window replaces by the system's.
pub trait Clipboard {
    /// The text that it holds, if any.
    fn text(&mut self) -> Option<String>;

    /// Replaces what it holds.
    fn set_text(&mut self, text: &str);
}

/// The clipboard that has been set, or else the text of the `Ui`'s own.
#[derive(Default)]
pub(in crate::ui) struct Board(Option<Box<dyn Clipboard>>, Option<String>);

impl Clipboard for Board {
    fn text(&mut self) -> Option<String> {
        self.0.as_mut().map_or_else(|| self.1.clone(), |set| set.text())
    }

    fn set_text(&mut self, text: &str) {
        match &mut self.0 {
            Some(set) => set.set_text(text),
            None => self.1 = Some(text.to_owned()),
        }
    }
}

impl Ui {
    /// The clipboard that text fields use.
    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        &mut self.dispatch.clipboard
    }

    /// Gives text fields another clipboard, as a loop of your own may. A window then keeps it.
    pub fn set_clipboard(&mut self, clipboard: impl Clipboard + 'static) {
        self.dispatch.clipboard.0 = Some(Box::new(clipboard));
    }

    /// The clipboard that has been set.
    #[cfg(feature = "clipboard")]
    pub(crate) fn given_clipboard(&mut self) -> &mut Option<Box<dyn Clipboard>> {
        &mut self.dispatch.clipboard.0
    }
}
