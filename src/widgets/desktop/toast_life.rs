//! Counts down a toast's time, closes it, and keeps it from making off with the focus.

use std::time::Duration;

use super::floating::{give_focus_back, is_dismissal, lineage};
use super::{Toast, ToastEnd};
use crate::{Button, CallbackId, Event, Handle, NodeId, Ui};

#[derive(Debug, Default)]
pub(super) struct Life {
    /// Whether it is removed once it is hidden.
    pub is_for_once: bool,
    /// The timer that will remove it.
    removal: Option<CallbackId>,
    is_attached: bool,
    /// The text and the duration with which its time last started.
    started_with: (String, Duration),
    /// The time that it had left when its timer last started or stopped.
    left: Duration,
    /// Its timer, and when that started.
    running: Option<(CallbackId, Duration)>,
    /// The node that last had the focus outside it, and whether that is inside now.
    focus_before: Option<NodeId>,
    has_focus: bool,
    /// The buttons that it listens to.
    buttons: Vec<Handle<Button>>,
}

impl Life {
    /// Changes nothing unless it must, since it is called whenever any node changes.
    pub fn follow(ui: &mut Ui, toast: Handle<Toast>) {
        Self::listen(ui, toast);
        let is_shown = is_shown(ui, toast);
        Self::follow_focus(ui, toast, is_shown);
        let own = &ui[toast];
        let (text, duration) = &own.life.started_with;
        if own.is_newly_shown() || (text.as_str(), *duration) != (own.text(), own.duration()) {
            Self::pause(ui, toast);
            let own = &mut ui[toast];
            own.note_shown();
            (own.life.started_with, own.life.left) = ((own.text().to_owned(), own.duration()), own.duration());
        }
        let is_in_hand = ui.view(toast).is_hovered()
            || ui[toast].life.has_focus
            || ui.nodes_in_use().any(|node| is_inside(ui, node, toast));
        if is_shown && !is_in_hand && !ui[toast].duration().is_zero() {
            Self::resume(ui, toast);
        } else {
            Self::pause(ui, toast);
        }
        Self::follow_removal(ui, toast);
    }

    /// Hides it, and tells the app why.
    pub fn close(ui: &mut Ui, toast: Handle<Toast>, end: ToastEnd) {
        if ui[toast].visible() {
            ui[toast].set_visible(false);
            Self::follow_focus(ui, toast, false);
            ui.emit(toast, Toast::CLOSED, end);
        }
    }

    fn pause(ui: &mut Ui, toast: Handle<Toast>) {
        if let Some((timer, since)) = ui[toast].life.running {
            ui.remove_callback(timer);
            let (passed, life) = (ui.time() - since, &mut ui[toast].life);
            (life.left, life.running) = (life.left.saturating_sub(passed), None);
        }
    }

    fn resume(ui: &mut Ui, toast: Handle<Toast>) {
        if ui[toast].life.running.is_none() {
            let timer = ui.after(ui[toast].life.left, move |ui| {
                // A timer that was due at the same time may have shown it again.
                if !ui[toast].is_newly_shown() {
                    Self::close(ui, toast, ToastEnd::Expired);
                }
            });
            ui.bind_callback(timer, toast);
            ui[toast].life.running = Some((timer, ui.time()));
        }
    }

    /// It is removed by a timer, so that all its signals and those of its buttons have been reported by then.
    fn follow_removal(ui: &mut Ui, toast: Handle<Toast>) {
        match (ui[toast].life.removal, ui[toast].life.is_for_once && !ui[toast].visible()) {
            (None, true) => {
                let timer = ui.after(Duration::ZERO, move |ui| _ = ui.remove(toast));
                ui.bind_callback(timer, toast);
                ui[toast].life.removal = Some(timer);
            }
            (Some(timer), false) => {
                ui.remove_callback(timer);
                ui[toast].life.removal = None;
            }
            (None, false) | (Some(_), true) => {}
        }
    }

    /// Notes where the focus is, and gives it back if the toast has been hidden with it.
    fn follow_focus(ui: &mut Ui, toast: Handle<Toast>, is_shown: bool) {
        let Life { focus_before, has_focus: had_focus, .. } = ui[toast].life;
        if had_focus && !is_shown && ui.focus().is_none() {
            give_focus_back(ui, focus_before);
        }
        let has_focus = ui.focus().is_some_and(|node| is_inside(ui, node, toast));
        let before = if has_focus { focus_before } else { ui.focus() };
        if (has_focus, before) != (had_focus, focus_before) {
            let life = &mut ui[toast].life;
            (life.has_focus, life.focus_before) = (has_focus, before);
        }
    }

    fn listen(ui: &mut Ui, toast: Handle<Toast>) {
        if !ui[toast].life.is_attached {
            ui[toast].life.is_attached = true;
            // The key is left unused, since it may mean something to the app too.
            let escape = ui.on_key(move |ui, key| {
                if is_dismissal(&Event::Key(key.clone())) && ui[toast].dismissible() && is_shown(ui, toast) {
                    Self::close(ui, toast, ToastEnd::Dismissed);
                }
                false
            });
            ui.bind_callback(escape, toast);
        }
        let buttons = || ui.children(toast).filter_map(|child| ui.downcast::<Button>(child));
        if buttons().eq(ui[toast].life.buttons.iter().copied()) {
            return;
        }
        let buttons = Vec::from_iter(buttons());
        let known = std::mem::replace(&mut ui[toast].life.buttons, buttons.clone());
        let known = std::collections::HashSet::<_>::from_iter(known);
        for button in buttons.into_iter().filter(|button| !known.contains(button)) {
            ui.on_event(button, move |ui, event| {
                match event {
                    Event::Press(_) if ui.focus() == Some(button.into()) => {
                        give_focus_back(ui, ui[toast].life.focus_before);
                    }
                    // The button's signal comes before the toast's, whose callbacks may well remove them both.
                    Event::Click(_) => Self::close(ui, toast, ToastEnd::Action),
                    _ => {}
                }
                false
            });
        }
    }
}

fn is_shown(ui: &Ui, toast: Handle<Toast>) -> bool {
    lineage(ui, toast).all(|node| ui[node].visible())
}

fn is_inside(ui: &Ui, node: NodeId, toast: Handle<Toast>) -> bool {
    lineage(ui, node).any(|above| above == toast.into())
}
