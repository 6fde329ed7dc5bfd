//! Works out the states, the skin and the text style of each changed node, and hands down what is inherited.

use std::num::NonZeroU64;
use std::time::Duration;

use super::styled::{Around, Styled};
use super::{Slot, Tree};
use crate::render::NodeKey;
use crate::style::{StateLooks, States};
use crate::text::{Direction, TextStyle};
use crate::theme::Theme;
use crate::ui::{Interaction, Skin};

/// What a node hands down, beside its text style, and how that reaches the nodes that follow a control.
#[derive(Clone, Copy, Default)]
pub(in crate::ui) struct Handing {
    /// Whether it lies on a control's background, so that its colour is the one that shows there.
    on_color: bool,
    /// The `underline` and the `strike-through` that it has or inherits, whatever its states. An overlay takes only those.
    lines: [Option<bool>; 2],
    was_sensitive: bool,
    /// Whether a node that is [`Styled`] has been below it.
    has_styled_below: bool,
    /// Whether the control around it has changed, which it is to pass on.
    is_stirred: bool,
    was_restyled: bool,
}

/// What restyling knows and tells of languages.
#[derive(Default)]
pub(in crate::ui) struct LanguageWatch {
    /// Counts up as nodes come to be in another language.
    pub epoch: u64,
    /// Tells the root's direction from its language, if that is to follow it.
    pub is_right_to_left: Option<fn(&str) -> bool>,
}

impl LanguageWatch {
    fn with_direction(&self, mut text: TextStyle) -> TextStyle {
        if let (None, Some(tag), Some(is_right_to_left)) = (text.direction(), text.language(), self.is_right_to_left) {
            text.set_direction(if is_right_to_left(tag) { Direction::Rtl } else { Direction::Ltr });
        }
        text
    }
}

/// What [`Tree::dress`] makes of a node.
struct Dressed {
    skin: Skin,
    states: States,
    has_new_parts: bool,
    is_changed: bool,
}

impl Tree {
    /// Adds to `out` every node that changed or inherits a change.
    pub fn take_changed(&mut self, theme: &Theme, now: Duration, out: &mut Vec<NodeKey>) {
        self.list_lent();
        self.changed.retain(|&key| self.slots.contains_key(key));
        self.changed.sort_unstable_by_key(|&key| std::cmp::Reverse(self.slots[key].depth));
        let first = out.len();
        // The shallowest comes first, and what inherits from it follows at once: no node is reached before an ancestor.
        while let Some(key) = self.changed.pop() {
            self.restyle(key, theme, now);
            out.push(key);
        }
        out[first..].iter().for_each(|&key| self.slots[key].changed = false);
    }

    fn restyle(&mut self, key: NodeKey, theme: &Theme, now: Duration) {
        let slot = &self.slots[key];
        let (node, parent) = (slot.node(), slot.parent.map(|parent| &*self.slots[parent]));
        let mut text = match parent {
            None => self.language.with_direction(TextStyle::clone(&node.text_style)),
            Some(parent) if slot.floats && node.overlay().is_some_and(|own| own.plain_text) => {
                node.text_style.inherit(&parent.style.plain())
            }
            Some(parent) => node.text_style.inherit(&parent.style),
        };
        let lines = plain_lines(slot, parent, &mut text);
        let is_parent_disabled = parent.is_some_and(|parent| parent.status.disabled);
        let (disabled, revision) =
            (!node.enabled() || is_parent_disabled, Some(NonZeroU64::MIN.saturating_add(node.revision)));
        let states = (node.states().with(States::DISABLED, disabled))
            | States::NONE.with(States::HOVERED, slot.status.hovered)
            | States::NONE.with(States::PRESSED, slot.status.pressed)
            | States::NONE.with(States::FOCUSED, slot.status.focused);
        let on_color = !slot.floats && parent.is_some_and(|parent| parent.handing.on_color);
        let may_be_styled_as_part = !theme.parts.is_empty()
            || node.styling.is_some()
            || parent.is_some_and(|parent| parent.styled.as_deref().is_some_and(Styled::lends));

        let Dressed { skin, states, has_new_parts, is_changed } =
            if node.has_rich_look() || may_be_styled_as_part && (node.borrows_parts() || node.part().is_some()) {
                self.dress(key, &mut text, Around { theme, states, on_color, is_parent_disabled, now })
            } else {
                let skin = node.skin(theme, text.used_size()).under(node.into(), theme);
                if let Some(color) = skin.text_color(on_color).filter(|_| node.color().is_none()) {
                    text.set_color(color.clone());
                }
                let slot = &mut self.slots[key];
                let was_styled = slot.styled.take().is_some();
                slot.status.may_blend = false;
                Dressed { skin, states, has_new_parts: was_styled, is_changed: was_styled }
            };

        let slot = &mut self.slots[key];
        let has_ground = skin.background.is_some() || slot.look().is_some_and(|look| look.background_image().is_some());
        let on_color = if has_ground { skin.on_background && skin.color.is_some() } else { on_color };
        let is_text_new = text != *slot.style;
        slot.placed.stir();
        // The root is never new: text may have been translated before the first frame.
        let is_old = std::mem::replace(&mut slot.handing.was_restyled, true) || slot.parent.is_none();
        if is_old && is_text_new && text.language() != slot.style.language() {
            self.language.epoch += 1;
        }
        let are_lines_new = std::mem::replace(&mut slot.handing.lines, lines) != lines;
        let is_handed_down = is_text_new
            || are_lines_new
            || has_new_parts
            || (disabled, on_color) != (slot.status.disabled, slot.handing.on_color);
        if revision != slot.revision || has_new_parts || is_text_new && !text.differs_only_in_paint(&slot.style) {
            (slot.revision, slot.layout.content_changed) = (revision, true);
            slot.placed.outdate();
        }
        let are_states_new = states != slot.status.states;
        if is_changed
            || is_handed_down
            || are_states_new
            || (skin.radius, &skin.accent) != (slot.skin.radius, &slot.skin.accent)
        {
            slot.placed.outdate();
        }
        self.skins.set(&mut slot.skin, skin);
        slot.status.states = states;
        if is_handed_down {
            (slot.status.disabled, slot.handing.on_color) = (disabled, on_color);
            self.styles.set(&mut slot.style, text);
            (0..slot.children.len()).for_each(|index| self.mark(self.slots[key].children[index]));
        }
        if self.slots[key].handing.has_styled_below {
            self.stir_followers(key, are_states_new);
        }
    }

    /// Works out the look of a node that is [`Styled`].
    fn dress(&mut self, key: NodeKey, text: &mut TextStyle, mut around: Around<'_>) -> Dressed {
        let mut styled: Box<Styled> = self.slots[key].styled.take().unwrap_or_default();
        if styled.shown.is_none() {
            self.note_styled(key);
        }
        let slot = &self.slots[key];
        let (node, theme) = (slot.node(), around.theme);
        let owner = slot.parent.filter(|_| node.borrows_parts()).map(|parent| &self.slots[parent]);
        let has_new_parts = styled.gather_parts(node, owner.and_then(|owner| owner.styled.as_deref()), theme);

        let takes_input = slot.event_listeners > 0 || node.interaction() != Interaction::None;
        let control = self.control_of(key).filter(|_| !takes_input);
        if let Some(control) = control {
            let is_disabled = around.states.contains(States::DISABLED);
            around.states =
                around.states | control.status.states.with(States::NONE.with(States::POINTED, is_disabled), false);
        }
        styled.followed_duration = control.and_then(|control| control.look()?.state_duration);
        styled.senses = !takes_input && control.is_none() && styled.any_states(node, theme, StateLooks::needs_pointers);
        let has_duration = |looks: &StateLooks| looks.iter().any(|(_, look)| look.state_duration.is_some());
        let may_blend = styled.any_states(node, theme, has_duration);

        let before = styled.shown.take();
        let skin = styled.dress(node, text, around);
        let is_changed = before != styled.shown;
        self.has_blended |= styled.is_blending();
        let slot = &mut self.slots[key];
        (slot.styled, slot.status.may_blend) = (Some(styled), may_blend);
        Dressed { skin, states: around.states, has_new_parts, is_changed }
    }

    /// The ancestor in whose states a node that takes no input is shown.
    fn control_of(&self, key: NodeKey) -> Option<&Slot> {
        let nearest = self.chain(key).skip(1).map(|above| &*self.slots[above]).find(|above| above.is_sensitive())?;
        let is_usual = || nearest.node().interaction() == Interaction::Button || nearest.node().part().is_some();
        self.slots[key].node().follows_control().unwrap_or_else(is_usual).then_some(nearest)
    }

    fn note_styled(&mut self, key: NodeKey) {
        let mut above = self.slots[key].parent;
        while let Some(slot) = above.map(|key| &mut self.slots[key]).filter(|slot| !slot.handing.has_styled_below) {
            (slot.handing.has_styled_below, slot.handing.was_sensitive) = (true, slot.is_sensitive());
            above = slot.parent;
        }
    }

    /// Marks the children on the way to those that may follow this node, or the control around it.
    fn stir_followers(&mut self, key: NodeKey, are_states_new: bool) {
        let slot = &mut self.slots[key];
        let (is_sensitive, is_stirred) = (slot.is_sensitive(), std::mem::take(&mut slot.handing.is_stirred));
        let is_new_control = std::mem::replace(&mut slot.handing.was_sensitive, is_sensitive) != is_sensitive;
        if !(is_new_control || if is_sensitive { are_states_new } else { is_stirred }) {
            return;
        }
        for index in 0..slot.children.len() {
            let child_key = self.slots[key].children[index];
            let child = &mut self.slots[child_key];
            let takes_input = child.event_listeners > 0 || child.node().interaction() != Interaction::None;
            if (child.styled.is_some() || child.handing.has_styled_below) && !takes_input {
                child.handing.is_stirred = child.handing.has_styled_below;
                self.mark(child_key);
            }
        }
    }
}

/// Gives a node's [`Handing::lines`], and puts them in the `text` of an overlay, which is no part of a hovered caption.
fn plain_lines(slot: &Slot, parent: Option<&Slot>, text: &mut TextStyle) -> [Option<bool>; 2] {
    let node = slot.node();
    let parent = parent.filter(|_| !(slot.floats && node.overlay().is_some_and(|own| own.plain_text)));
    let [under, through] = parent.map_or([None; 2], |parent| parent.handing.lines);
    let [under, through] = [node.underline().or(under), node.strike_through().or(through)];
    if slot.floats {
        text.set_underline(under);
        text.set_strike_through(through);
    }
    [under, through]
}
