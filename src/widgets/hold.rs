//! Keeps a control with the pointer that pressed it first.

use crate::{Event, NodeView, Pointer, PointerEvent};

#[derive(Clone, Debug, Default)]
pub(super) struct Hold {
    holder: Option<Pointer>,
    /// The pointers that went down while another held the control. They do nothing until they come up.
    latecomers: Vec<Pointer>,
    /// The release of one of those, which its click repeats.
    lifted: Option<PointerEvent>,
}

impl Hold {
    /// Follows an event, and tells whether it is a latecomer's. The control should then use it and do nothing, so that no
    /// view around it scrolls either.
    pub fn shuts_out(&mut self, event: &Event, view: &NodeView<'_>) -> bool {
        let lifted = self.lifted.take();
        match event {
            Event::Press(at) if at.pointer.is_primary() => {
                self.end(at.pointer);
                // A holder that has slid off the control no longer keeps others from it.
                let is_late = self.holder.is_some() && view.is_pressed();
                if is_late {
                    self.latecomers.push(at.pointer);
                } else {
                    self.holder = Some(at.pointer);
                }
                is_late
            }
            Event::Move(at) | Event::DragStart(at) | Event::LongPress(at) => self.latecomers.contains(&at.pointer),
            Event::Release(at) => {
                self.lifted = self.end(at.pointer).then_some(*at);
                self.lifted.is_some()
            }
            Event::Cancel(pointer) => self.end(*pointer),
            Event::Click(at) => lifted == Some(*at),
            _ => false,
        }
    }

    /// Forgets a pointer, and tells whether it was a latecomer.
    fn end(&mut self, pointer: Pointer) -> bool {
        self.holder.take_if(|holder| *holder == pointer);
        self.latecomers.extract_if(.., |other| *other == pointer).next().is_some()
    }
}
