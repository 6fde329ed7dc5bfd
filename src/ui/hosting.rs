//! What a window and the console need of a tree beyond what a program does.

use super::Ui;
use crate::geometry::PixelRect;
use crate::render::Target;

impl Ui {
    /// Draws on a screen that must go on whatever the tree holds, and returns the damage. The target must be sound and not
    /// empty.
    pub(crate) fn draw_live(&mut self, target: Target<'_>) -> &[PixelRect] {
        self.draw_checked(target.with_live(true)).map_or(&[], |frame| frame.damage)
    }

    /// Gets ready for a window or the console, which need not be its first.
    pub(crate) fn enter_screen(&mut self) {
        if std::mem::replace(&mut self.settings.window.was_shown, true) {
            // The last one never saw the end of the key or the click that closed it.
            self.input(crate::Input::FocusLost);
            self.input(crate::Input::Leave);
            self.dispatch.quitting = false;
        }
    }

    /// Ends its time on a live screen. What has waited for a frame waits no more, and pictures of it are exact again.
    pub(crate) fn leave_screen(&mut self) {
        self.note_shown();
        self.run_after_frame();
        self.set_live(false);
    }

    /// Lets go of the button that Space holds, without a click, as when its keyboard is unplugged.
    #[cfg(all(feature = "kiosk", target_os = "linux"))]
    pub(crate) fn let_go(&mut self) {
        self.focus.release_space();
    }

    /// Whether the input method's composition is still open in this node.
    #[cfg(feature = "window")]
    pub(crate) fn is_composing_in(&self, node: super::NodeId) -> bool {
        self.composition.is_open_in(node.0)
    }

    /// Whether anyone has set the screen's size.
    #[cfg(feature = "window")]
    pub(crate) fn has_screen_size(&self) -> bool {
        self.settings.screen.is_some()
    }

    /// The clipboard that has been set.
    #[cfg(feature = "clipboard")]
    pub(crate) fn given_clipboard(&mut self) -> &mut Option<Box<dyn super::Clipboard>> {
        &mut self.clipboard.given
    }
}

#[cfg(feature = "window")]
impl Ui {
    /// Gets ready for a window that opens in full screen, or else as the tree says.
    pub(crate) fn enter_window(&mut self, fullscreen: bool) {
        let window = &mut self.settings.window;
        window.was_fullscreen = fullscreen;
        window.asks_fullscreen.take_if(|_| fullscreen);
        self.enter_screen();
    }

    /// Takes in that the user or the desktop has put the window in full screen, or taken it out.
    pub(crate) fn note_fullscreen(&mut self, fullscreen: bool) {
        let window = &mut self.settings.window;
        (window.was_fullscreen, window.asks_fullscreen) = (fullscreen, None);
    }

    pub(crate) fn window_requests(&mut self) -> &mut Vec<Box<dyn std::any::Any>> {
        &mut self.settings.window.requests
    }

    /// Runs `job` as the tree's own callbacks are run.
    pub(crate) fn run_callback(&mut self, job: Box<dyn FnOnce(&mut Ui)>) {
        self.run(job);
    }
}

#[cfg(feature = "accessibility")]
impl Ui {
    /// The node's children in the order that they are read, which differs for the rows of a list.
    pub(crate) fn children_in_order(&self, node: super::NodeId) -> impl DoubleEndedIterator<Item = super::NodeId> {
        self.tree.in_order(self.live(node)).into_iter().map(super::NodeId)
    }

    /// The nodes that may have changed or moved since the last call, and that still exist. The first call starts the
    /// count, and gives `None`.
    pub(crate) fn take_touched(&mut self) -> Option<Vec<super::NodeId>> {
        self.settle();
        let touched = self.passes.touched.replace(Default::default())?.into_iter();
        Some(touched.filter(|&key| self.tree.slots.contains_key(key)).map(super::NodeId).collect())
    }

    /// Ends the count that [`take_touched`](Self::take_touched) keeps.
    pub(crate) fn forget_touched(&mut self) {
        self.passes.touched = None;
    }
}
