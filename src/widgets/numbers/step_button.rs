//! The buttons at the two sides of a number field.

use std::time::Duration;

use super::NumberField;
use crate::limits;
use crate::widgets::look::{draw_sign, ink, mirrored, pen, plain};
use crate::{
    Action, Context, Event, Extent, Handle, Interaction, Length, Look, NodeView, Painter, Part, Path, Pointer,
    PointerEvent, Rect, Role, Semantics, Size, Ui, Widget,
};

/// In ems: the width that takes a finger, the room around what is drawn, and the reach of the sign from its middle.
const WIDTH: f32 = 2.75;
const GAP: f32 = 0.25;
const SIGN: f32 = 0.3125;

/// How often one that is held steps, once that is a long press.
const PERIOD: Duration = Duration::from_millis(80);

pub(super) struct StepButton {
    field: Handle<NumberField>,
    is_up: bool,
    grip: Option<Grip>,
    /// A release whose click is not to step.
    spent: Option<PointerEvent>,
}

#[derive(Clone, Copy)]
struct Grip {
    pointer: Pointer,
    is_repeating: bool,
}

impl StepButton {
    /// The width of each, given the sizes of their parts. Small text does not make fingers smaller.
    pub fn width(em: f32, size_of: impl Fn(Part, Size) -> Size) -> f32 {
        let usual = Size::new(WIDTH * em.max(16.0) - 2.0 * GAP * em, 0.0);
        size_of(NumberField::DECREASE, usual).width.max(size_of(NumberField::INCREASE, usual).width) + 2.0 * GAP * em
    }

    /// The same, as far as the field has room.
    pub fn width_in(field: &NodeView<'_>) -> f32 {
        let most = (field.rect().width / 2.0 - field.font_size()).max(0.0);
        Self::width(field.font_size(), |part, usual| field.part_size(part, usual)).min(most)
    }

    /// Has a node at each side of a field that has buttons, which is disabled while it leads nowhere.
    pub fn arrange(ui: &mut Ui, field: Handle<NumberField>) {
        for is_up in [false, true] {
            let known = ui[field].attached.buttons[usize::from(is_up)].filter(|&own| ui.get(own).is_some());
            let own = match (known, ui[field].has_buttons()) {
                (Some(own), true) => own,
                (None, true) => {
                    let own = ui.add(field, Self { field, is_up, grip: None, spent: None });
                    *ui[field].attached.buttons[usize::from(is_up)].insert(own)
                }
                (Some(own), false) => {
                    ui.remove(own);
                    continue;
                }
                (None, false) => continue,
            };
            let view = ui.view(field);
            let (whole, content, width) = (view.rect(), view.content_rect(), Self::width_in(&view));
            let cell =
                mirrored(&view, Rect { x: if is_up { whole.width - width } else { 0.0 }, width, ..whole }, whole);
            let position = [cell.x - content.x, -content.y].map(|at| Length::Units(limits::COORDINATE.clamp(at)));
            let size = [cell.width, cell.height].map(|side| Extent::Units(limits::DISTANCE.clamp(side)));
            let leads_on = |from| ui[field].scale.stepped(from, if is_up { 1 } else { -1 }).is_some();
            let enabled = ui[field].start_of_steps().map_or(true, leads_on);
            if (ui[own].position(), ui[own].size(), ui[own].enabled()) != (Some(position), size, enabled) {
                ui[own].set_position(position[0], position[1]);
                ui[own].set_size(size[0], size[1]);
                ui[own].set_enabled(enabled);
            }
        }
    }

    /// A finger takes the focus only from another field, so that it never brings up a docked keyboard.
    fn step(&self, pointer: Pointer, context: &mut Context<'_>) {
        let (field, action) = (self.field, if self.is_up { Action::Increment } else { Action::Decrement });
        context.defer(move |ui| {
            if !pointer.is_touch() || ui.focus().is_some_and(|node| ui[node].interaction() == Interaction::Text) {
                ui.set_focus_in_place(field);
            }
            ui.perform(field, action);
        });
    }

    fn repeat(&self, pointer: Pointer, context: &mut Context<'_>) {
        if context.is_pressed() {
            self.step(pointer, context);
        }
        context.wake_after(PERIOD);
    }

    /// Tells the field that it has begun to repeat, or has ceased to.
    fn tell(&self, is_repeating: bool, context: &mut Context<'_>) {
        let field = self.field;
        context.defer(move |ui| {
            if let Some(field) = ui.get_mut(field) {
                field.change(|own| {
                    own.repeating = own.repeating.saturating_add_signed(if is_repeating { 1 } else { -1 });
                    own.reached = None;
                });
            }
        });
    }

    /// Ends a pointer's grip, and tells whether that was a finger's tap.
    fn let_go(&mut self, pointer: Pointer, context: &mut Context<'_>) -> bool {
        let grip = self.grip.take_if(|grip| grip.pointer == pointer);
        if grip.is_some_and(|grip| grip.is_repeating) {
            self.tell(false, context);
        }
        grip.is_some_and(|grip| pointer.is_touch() && !grip.is_repeating)
    }
}

impl Widget for StepButton {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (em, ink) = (painter.font_size(), ink(painter));
        let part = if self.is_up { NumberField::INCREASE } else { NumberField::DECREASE };
        let radius = (painter.theme().radius() * em / 16.0 - GAP * em / 2.0).max(0.0);
        let own = painter.part(part, Look::new().with_background(ink.faded(0.08)).with_color(ink).with_radius(radius));
        let (tint, usual) = (plain(own.color(), ink).faded(own.emphasis()), painter.rect().inset(GAP * em));
        draw_sign(painter, (part, &own.with_overlay(tint)), usual, |painter, _, room| {
            let [x, y] = [room.center().x, room.center().y].map(|at| painter.round_to_pixels(at));
            let reach = SIGN * painter.font_size();
            let minus = Path::builder().move_to(x - reach, y).line_to(x + reach, y);
            let sign = if self.is_up { minus.move_to(x, y - reach).line_to(x, y + reach) } else { minus };
            painter.stroke_path(&sign.build(), pen(painter, 0.125), painter.color());
        });
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn interaction(&self) -> Interaction {
        Interaction::Keyboard
    }

    /// The mouse steps as it goes down. A finger may have come to scroll, so it steps as it lifts or once it has stayed.
    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let spent = self.spent.take();
        match (event, self.grip) {
            (&Event::Press(PointerEvent { pointer, .. }), grip) if pointer.is_primary() => {
                if grip.is_none() {
                    self.grip = Some(Grip { pointer, is_repeating: false });
                    if !pointer.is_touch() {
                        self.step(pointer, context);
                    }
                }
            }
            (Event::LongPress(at), Some(Grip { pointer, .. })) if at.pointer == pointer => {
                self.grip = Some(Grip { pointer, is_repeating: true });
                self.tell(true, context);
                self.repeat(pointer, context);
            }
            (Event::Wake, Some(Grip { pointer, is_repeating: true })) => self.repeat(pointer, context),
            // A mouse that slips while it is held has not come to scroll.
            (Event::DragStart(at), Some(_)) if !at.pointer.is_touch() => {}
            (Event::Release(at), _) => self.spent = (!self.let_go(at.pointer, context)).then_some(*at),
            (&Event::Cancel(pointer), _) => _ = self.let_go(pointer, context),
            (Event::Click(at), _) if spent != Some(*at) => self.step(at.pointer, context),
            (Event::Click(_) | Event::LongPress(_), _) => {}
            _ => return false,
        }
        true
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Button).with_name(if self.is_up { "Increase" } else { "Decrease" })
    }

    fn kind(&self) -> &'static str {
        "step-button"
    }
}
