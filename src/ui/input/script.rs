//! Makes the input that a user would, for steps and for the harness.

use unicode_segmentation::UnicodeSegmentation;

use crate::geometry::PixelPoint;
use crate::input::{Input, KeyState, Modifiers, Shortcut};
use crate::ui::{NodeId, Ui};
use crate::work::Work;

impl Ui {
    /// Whether a pointer that aims at a control would go to neither it nor anything inside it.
    pub(crate) fn is_covered(&mut self, node: NodeId, at: PixelPoint) -> bool {
        let hit = self.node_at(at);
        self.tree.slots[node.0].is_sensitive() && hit.is_none_or(|hit| self.tree.chain(hit.0).all(|key| key != node.0))
    }
}

#[cfg(feature = "scene")]
impl Ui {
    /// Does all that a press on an on-screen keyboard does but type: it hides the ring of the focus, and shows that the user is there.
    pub(crate) fn press_unseen_key(&mut self) {
        self.take_from_user(|ui| {
            ui.focus.note_pointer();
            ui.check_focus();
            true
        });
    }

    /// The control that a press at this point is meant for, if that is disabled, or is inert with no other control under it.
    pub(crate) fn dead_control_at(&mut self, at: PixelPoint) -> Option<NodeId> {
        let (hit, tree) = (self.node_at(at), &self.tree);
        let pixel = [at.x, at.y].map(|at| crate::PixelRect::edge(at.floor().into()));
        let top = self.renderer.stage.hit(self.root, pixel, &|key| tree.slots[key].probe_even_if_inert(at));
        let is_passed_over = |&top: &_| {
            tree.chain(top).any(|key| tree.slots[key].node().inert())
                && self.overlays.lets_pointers_reach(tree, top)
                && hit.is_none_or(|hit| tree.is_within(top, hit.0))
        };
        hit.filter(|&hit| self.is_disabled(hit)).or(top.filter(is_passed_over).map(NodeId))
    }

    /// Whether the node, or one above it, is disabled.
    pub(crate) fn is_disabled(&self, node: NodeId) -> bool {
        self.tree.slots[node.0].status.disabled
    }
}

/// Each tells whether the input was used.
impl Ui {
    #[cfg(feature = "scene")]
    pub(crate) fn click_at(&mut self, pointer: crate::Pointer, at: PixelPoint) -> bool {
        self.input(Input::Press(pointer, at)) | self.input(Input::Release(pointer, at))
    }

    pub(crate) fn strike(&mut self, key: &Shortcut) -> bool {
        let used = self.input(key.event(KeyState::Pressed));
        self.input(key.event(KeyState::Released));
        used
    }

    /// Each key has a field shape all its text again, so a long line arrives at once, as from an input method.
    pub(crate) fn type_keys(&mut self, text: &str) -> bool {
        const LONG: usize = 1000;
        // Typing is how a script commits a composition.
        if self.composition.has_committed(text) {
            return self.input(Input::Text(text.to_owned()));
        }
        if text.len() <= LONG {
            return self.strike_each(text);
        }
        let lines = text.split_inclusive(['\n', '\t']).take_while(|_| Work::Events.spend(1, 2000));
        lines.fold(false, |used, line| {
            let (plain, end) = line.split_at(line.trim_end_matches(['\r', '\n', '\t']).len());
            used | (self.input(Input::Text(plain.to_owned())) || self.strike_each(plain)) | self.strike_each(end)
        })
    }

    fn strike_each(&mut self, text: &str) -> bool {
        let name = |grapheme| match grapheme {
            "\n" | "\r\n" | "\r" => "Enter",
            "\t" => "Tab",
            other => other,
        };
        text.graphemes(true)
            .take_while(|_| Work::Events.spend(1, 2000))
            .fold(false, |used, key| self.strike(&Shortcut::new(Modifiers::NONE, name(key))) | used)
    }
}
