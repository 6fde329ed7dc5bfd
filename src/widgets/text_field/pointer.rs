//! Selects and scrolls by mouse, finger and wheel.

use std::ops::Range;
use std::time::Duration;

use super::TextField;
use super::host::Usage;
use super::menu::Opening;
use super::segments::{ceil, floor, paragraph_at};
use super::words::Words;
use crate::{Caret, Context, Event, Modifiers, Point, Pointer, PointerEvent, Rect, Size};

/// How often a selection that is dragged past the edge scrolls, each time by as much as the pointer is past it.
const CREEP: Duration = Duration::from_millis(50);

/// The pointer that holds a field.
#[derive(Clone)]
pub(super) struct Grip {
    pointer: Pointer,
    at: Point,
    gesture: Gesture,
    /// Whether a wake is on its way.
    creeping: bool,
    /// Whether its press gave the field the focus.
    brought_focus: bool,
}

#[derive(Clone)]
enum Gesture {
    /// A finger moves nothing until it is clear that it has not come to scroll.
    Undecided,
    Scrolling,
    /// It grows from `origin` by what this many clicks select.
    Selecting {
        origin: Range<usize>,
        clicks: u32,
    },
}

impl TextField {
    /// Takes the events of pointers, and no others.
    pub(super) fn point(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let gesture = |pointer| self.grip.as_ref().filter(|grip| grip.pointer == pointer).map(|grip| &grip.gesture);
        match event {
            Event::Press(press) if press.pointer.is_primary() => self.press(press, context),
            // A menu of the app's around the field comes first. If one takes this press, the release does not come here.
            Event::Press(press) if press.pointer == Pointer::RightButton => {
                self.right_pressed = true;
                return false;
            }
            Event::Release(release) if release.pointer == Pointer::RightButton => {
                return std::mem::take(&mut self.right_pressed) && self.right_click(release.position, context);
            }
            Event::DragStart(drag) => match gesture(drag.pointer) {
                Some(Gesture::Undecided) => return self.decide(drag, context),
                other => return other.is_some(),
            },
            Event::LongPress(press) if matches!(gesture(press.pointer), Some(Gesture::Undecided)) => {
                self.start_selecting(press.position, 2, false, context);
                self.offer_touch_editing(context);
            }
            Event::Move(to) if gesture(to.pointer).is_some() => self.drag(to.position, context),
            Event::Release(release) if gesture(release.pointer).is_some() => self.release(release, context),
            &Event::Cancel(pointer) if gesture(pointer).is_some() => self.grip = None,
            Event::Wake => self.creep(context),
            &Event::Wheel(_, by) => return self.scroll_by(main_part(by), context),
            Event::Click(_) => {}
            _ => return false,
        }
        true
    }

    fn press(&mut self, press: &PointerEvent, context: &mut Context<'_>) {
        // A press that brings the focus was aimed at the text as it lay before.
        self.follows_caret &= !self.gaining_focus;
        let (pointer, at, brought_focus) = (press.pointer, press.position, self.gaining_focus);
        self.grip = Some(Grip { pointer, at, gesture: Gesture::Undecided, creeping: false, brought_focus });
        if !press.pointer.is_touch() {
            // A label without the focus shows no place to select from.
            let extend = press.modifiers.contains(Modifiers::SHIFT) && !(brought_focus && self.usage == Usage::Label);
            self.start_selecting(press.position, press.count, extend, context);
        }
    }

    fn release(&mut self, release: &PointerEvent, context: &mut Context<'_>) {
        let Some(Grip { gesture, brought_focus, .. }) = self.grip.clone() else { return };
        let (before, had_menu) = (self.selection(), self.menu.is_some());
        let clicks = match gesture {
            Gesture::Undecided => {
                self.start_selecting(release.position, release.count, false, context);
                Some(release.count)
            }
            Gesture::Selecting { clicks, .. } => Some(clicks),
            Gesture::Scrolling => None,
        };
        self.grip = None;
        let Some(clicks) = clicks.filter(|_| release.pointer.is_touch()) else { return };
        let at = release.position;
        self.defer(context, move |ui, field| Self::note_lift(ui, field, field.into(), at));
        // A long press selects a word, so a tap on the caret is how a finger pastes between two.
        let is_on_caret = matches!(gesture, Gesture::Undecided) && self.selection() == before && !brought_focus;
        if clicks > 1 || !self.selection().is_empty() || is_on_caret && !had_menu && self.can_paste(context) {
            self.offer_touch_editing(context);
        }
    }

    fn can_paste(&self, context: &mut Context<'_>) -> bool {
        self.edit_menu.is_some() && !self.read_only && super::menu::has_text(context.clipboard())
    }

    fn offer_touch_editing(&mut self, context: &mut Context<'_>) {
        self.has_handles = !self.selection().is_empty();
        self.defer(context, |ui, field| _ = Self::open_menu(ui, field, Opening::Finger));
    }

    /// The selection stays if the click is on it, and otherwise the caret goes there.
    fn right_click(&mut self, at: Point, context: &mut Context<'_>) -> bool {
        if self.edit_menu.is_none() || self.composition.is_some() || !context.rect().contains(at) {
            return false;
        }
        self.hold_view(context);
        let caret = self.caret_under(at, context);
        if !self.selection().contains(&caret.index().saturating_sub(caret.is_after().into())) {
            self.editor.select(caret.index(), caret);
            (self.column, self.active_at) = (None, context.time());
        }
        self.close_overlays();
        self.defer(context, move |ui, field| _ = Self::open_menu(ui, field, Opening::Mouse(at)));
        true
    }

    /// A finger selects sideways. Up and down it scrolls the text, or else is left to what is around the field, as
    /// it is in any direction on a label.
    fn decide(&mut self, drag: &PointerEvent, context: &mut Context<'_>) -> bool {
        let by = main_part(drag.start - drag.position);
        if self.usage == Usage::Label {
            self.grip = None;
        } else if by.y == 0.0 {
            self.start_selecting(drag.start, drag.count, false, context);
        } else if let (true, Some(grip)) = (self.scroll_by(by, context), &mut self.grip) {
            (grip.gesture, grip.at) = (Gesture::Scrolling, drag.position);
        } else {
            self.grip = None;
        }
        self.grip.is_some()
    }

    fn start_selecting(&mut self, at: Point, clicks: u32, extend: bool, context: &mut Context<'_>) {
        self.hold_view(context);
        self.end_composition();
        self.close_overlays();
        let (caret, anchor) = (self.caret_under(at, context), self.editor.selection().anchor);
        let origin = if extend { anchor..anchor } else { self.unit_at(caret, clicks) };
        if let Some(grip) = &mut self.grip {
            grip.gesture = Gesture::Selecting { origin, clicks };
        }
        self.select_to(caret, context);
    }

    fn drag(&mut self, to: Point, context: &mut Context<'_>) {
        let inside = self.room(context).inset(1.0);
        let Some(grip) = &mut self.grip else { return };
        let from = std::mem::replace(&mut grip.at, to);
        match grip.gesture {
            Gesture::Undecided => {}
            Gesture::Scrolling => _ = self.scroll_by(from - to, context),
            Gesture::Selecting { .. } => {
                // Only time scrolls, so that the speed does not depend on how often the pointer reports.
                let near = Point::new(to.x.max(inside.x).min(inside.right()), to.y.max(inside.y).min(inside.bottom()));
                if near != to && !std::mem::replace(&mut grip.creeping, true) {
                    context.wake_after(CREEP);
                }
                self.select_to(self.caret_under(near, context), context);
                // A label is as long as its text, so what scrolls is around it.
                if self.usage == Usage::Label {
                    context.reveal(Rect::at(near, Size::ZERO));
                }
            }
        }
    }

    fn creep(&mut self, context: &mut Context<'_>) {
        let Some(Grip { at, creeping: true, .. }) = self.grip else { return };
        let before = self.scroll;
        self.select_to(self.caret_under(at, context), context);
        let goes_on = self.scroll != before;
        self.grip.iter_mut().for_each(|grip| grip.creeping = goes_on);
        if goes_on {
            context.wake_after(CREEP);
        }
    }

    fn select_to(&mut self, caret: Caret, context: &mut Context<'_>) {
        let Some(Grip { gesture: Gesture::Selecting { origin, clicks }, .. }) = self.grip.clone() else { return };
        let (unit, before) = (self.unit_at(caret, clicks), self.selection());
        match unit.start < origin.start {
            _ if clicks < 2 => self.editor.select(origin.start, caret),
            true => self.editor.select(origin.end, Caret::before(unit.start)),
            false => self.editor.select(origin.start, Caret::after(unit.end.max(origin.end))),
        }
        if self.selection() != before {
            self.menu = None;
        }
        // The far end of a word or a paragraph is not where the user is looking.
        (self.follows_caret, self.column, self.active_at) = (false, None, context.time());
        let mut view = self.view(context);
        view.show(view.layout.caret_rect(self.masked(caret)));
        (self.scroll, self.follows_caret) = (view.scroll(), clicks < 2);
    }

    fn caret_under(&self, point: Point, context: &mut Context<'_>) -> Caret {
        let view = self.view(context);
        self.unmasked(view.layout.caret_at(point + view.offset))
    }

    /// What this many clicks select.
    fn unit_at(&self, caret: Caret, clicks: u32) -> Range<usize> {
        let (text, index) = (self.text(), floor(self.text(), caret.index()));
        match clicks {
            0 | 1 => index..index,
            _ if self.password => 0..text.len(),
            2 => {
                let under = index.saturating_sub(caret.is_after().into());
                let piece = Words::of(text).piece_at(under).filter(|piece| &text[piece.clone()] != "\n");
                let piece = piece.unwrap_or(under..under);
                piece.start..ceil(text, piece.end)
            }
            _ => paragraph_at(text, index),
        }
    }

    /// Tells whether there was anywhere to go.
    fn scroll_by(&mut self, by: Point, context: &mut Context<'_>) -> bool {
        let mut view = self.view(context);
        let before = view.offset;
        view.move_to(before + by);
        if view.offset != before {
            (self.scroll, self.follows_caret) = (view.scroll(), false);
        }
        view.offset != before
    }
}

/// A movement along the axis on which it is greater.
fn main_part(by: Point) -> Point {
    if by.x.abs() > by.y.abs() { Point::new(by.x, 0.0) } else { Point::new(0.0, by.y) }
}
