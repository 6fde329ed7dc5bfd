//! What pointers, the wheel, keys and screen readers do to a roller.

use std::time::Duration;

use super::Roller;
use super::motion::{Glide, Grip};
use crate::widgets::look::is_plain;
use crate::{Action, Context, Event, Value, Work};

/// What one notch of a wheel scrolls, in design units.
const NOTCH: f32 = 48.0;
/// A letter that comes later than this after the last starts another search.
const TYPING_PAUSE: Duration = Duration::from_secs(1);

impl Roller {
    pub(super) fn follow_pointer(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let (now, held) = (context.time(), self.grip.as_ref().map(|grip| grip.pointer));
        let position = self.position(now);
        match event {
            Event::Press(at) if at.pointer.is_primary() => {
                let is_caught = self.glide.is_some_and(|glide| glide.is_spinning(now));
                self.pressed = self.option_in(Self::row_at(context, position, at.position)).filter(|_| !is_caught);
                if is_caught {
                    (self.grip, self.glide) = (Some(Grip::new(at.pointer, position)), None);
                }
            }
            Event::DragStart(at) | Event::DragUnclaimed(at) if held.is_none() => {
                let moved = at.position - at.start;
                let is_sideways = moved.x.abs() > moved.y.abs() && matches!(event, Event::DragStart(_));
                if is_sideways || self.options.len() < 2 {
                    return false;
                }
                (self.grip, self.glide, self.pressed) = (Some(Grip::new(at.pointer, position)), None, None);
            }
            Event::DragStart(_) => {}
            Event::Move(at) if held == Some(at.pointer) => {
                let moved = f64::from((at.start.y - at.position.y) / Self::band(context).height);
                if let Some(grip) = self.grip.as_mut().filter(|_| moved.is_finite()) {
                    grip.move_to(grip.origin + moved, now);
                }
            }
            Event::Release(at) if held == Some(at.pointer) => {
                let coast = self.grip.take().map_or(0.0, |grip| grip.fling(now));
                let row = self.choose((position + coast).round() as i64, context);
                self.glide = Some(Glide::flung(position - row as f64, now, coast));
            }
            Event::Cancel(pointer) if held == Some(*pointer) => {
                let row = self.nearest_row(self.selected(), position);
                (self.grip, self.glide) = (None, Some(Glide::snap(position - row as f64, now)));
            }
            Event::Cancel(_) => self.pressed = None,
            Event::Click(at) => {
                // The wheel may have moved on since the press.
                if let Some(index) = self.pressed.take() {
                    let row = self.nearest_row(index, Self::row_at(context, position, at.start) as f64);
                    self.turn_by(row - self.selected() as i64, context);
                }
            }
            _ => return false,
        }
        true
    }

    /// Follows all that turns it by whole rows.
    pub(super) fn obey(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let (selected, last) = (self.selected() as i64, self.last() as i64);
        let page = ((context.content_rect().height / Self::band(context).height) as i64).clamp(1, last.max(1));
        let way_to = |index: usize| self.nearest_row(index, selected as f64) - selected;
        let by = match event {
            _ if self.options.is_empty() => return false,
            Event::Wheel(_, by) => return self.scroll(by.y, context),
            Event::Text(text) => return self.search(text, context),
            Event::Key(key) if is_plain(key) => match key.key() {
                "ArrowUp" => -1,
                "ArrowDown" => 1,
                "PageUp" => -page,
                "PageDown" => page,
                "Home" => way_to(0),
                "End" => way_to(self.last()),
                _ => return false,
            },
            Event::Action(Action::Decrement) => -1,
            Event::Action(Action::Increment) => 1,
            Event::Action(Action::Scroll(by)) if by.y.abs() > 0.0 => {
                (by.y.abs().min(1e6) * page as f32).round().max(1.0).copysign(by.y) as i64
            }
            &Event::Action(Action::SetValue(Value::Index(Some(index)))) => match self.told().nth(index) {
                Some(index) => way_to(index),
                None => return false,
            },
            _ => return false,
        };
        self.turn_by(by, context);
        true
    }

    /// Of the rows that hold an option, the nearest to a position.
    pub(super) fn nearest_row(&self, index: usize, position: f64) -> i64 {
        let count = self.options.len() as f64;
        let laps = if self.loops() { ((position - index as f64) / count).round() } else { 0.0 };
        (index as f64 + laps * count) as i64
    }

    /// Chooses the option in a row, or in the nearest that has one, and returns that row.
    fn choose(&mut self, row: i64, context: &mut Context<'_>) -> i64 {
        let row = if self.loops() { row } else { row.clamp(0, self.last() as i64) };
        if let Some(index) = self.option_in(row).filter(|&index| index != self.selected()) {
            self.selected = index;
            context.emit(Self::CHANGED, index);
        }
        row
    }

    /// Tells whether it turned. It does not while a pointer holds it.
    fn turn_by(&mut self, rows: i64, context: &mut Context<'_>) -> bool {
        let (before, position) = (self.selected() as i64, self.position(context.time()));
        let row = if self.grip.is_none() { self.choose(before + rows, context) } else { before };
        if row != before {
            self.glide = Some(Glide::snap(position - row as f64, context.time()));
        }
        row != before
    }

    /// At its end, it leaves the wheel to a view around it.
    fn scroll(&mut self, by: f32, context: &mut Context<'_>) -> bool {
        if by == 0.0 || self.option_in(self.selected() as i64 + by.signum() as i64).is_none() {
            return false;
        }
        let total = by + if self.scrolled * by > 0.0 { self.scrolled } else { 0.0 };
        self.scrolled = total % NOTCH;
        self.turn_by((total / NOTCH) as i64, context);
        true
    }

    /// Turns to the next option that starts with what has been typed. One letter again and again goes through those that
    /// start with it.
    fn search(&mut self, text: &str, context: &mut Context<'_>) -> bool {
        let lower = |text: &'_ str| Vec::from_iter(text.chars().flat_map(char::to_lowercase));
        let (typed, time) = &mut self.typed;
        if context.time() - std::mem::replace(time, context.time()) > TYPING_PAUSE {
            typed.clear();
        }
        if typed.is_empty() && text.trim().is_empty() {
            return false;
        }
        typed.push_str(text);
        let (letters, count, selected) = (lower(typed), self.options.len(), self.selected());
        let find = |start: &[char], from: usize| {
            let matches = |&index: &usize| {
                self.options[index].chars().flat_map(char::to_lowercase).take(start.len()).eq(start.iter().copied())
            };
            let indices = (from..from + count).map(|index| index % count);
            indices.take_while(|_| Work::Events.spend(start.len(), 20)).find(matches)
        };
        let longer = if letters.len() > 1 { find(&letters, selected) } else { None };
        let is_one_letter = letters.iter().all(|&letter| letter == letters[0]);
        if let Some(index) = longer.or_else(|| find(&letters[..1], selected + 1).filter(|_| is_one_letter)) {
            self.turn_by(self.nearest_row(index, selected as f64) - selected as i64, context);
        }
        true
    }
}
