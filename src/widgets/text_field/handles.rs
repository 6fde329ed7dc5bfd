//! The two handles by which a finger moves the ends of a selection.
//!
//! They are overlays, so that no ancestor clips them or keeps a finger from them.

use std::time::Duration;

use super::TextField;
use super::host::Field;
use super::menu::Opening;
use crate::widgets::floating::settle;
use crate::{
    Action, CallbackId, Caret, Context, Event, Handle, Interaction, Look, Measurement, Measurer, NodeId, Overlay,
    Painter, PixelPoint, Point, Pointer, Rect, Role, Semantics, Size, TextLayout, ThemeColor, Ui, Widget,
};

/// In ems: the drop that is drawn, the box that takes a finger, and how far that reaches past the drop's tip. It covers
/// little of the line, where a third tap must reach the field.
const DROP: f32 = 1.25;
const TARGET: Size = Size::new(2.75, 2.5);
const PAST_TIP: f32 = 0.25;

/// How often a handle that is held past an edge scrolls, each time by as much as it is past it.
const CREEP: Duration = Duration::from_millis(80);

/// Small text does not make fingers smaller.
fn em_for(font_size: f32) -> f32 {
    font_size.max(16.0)
}

/// How far a handle's drop hangs below its line.
pub(super) fn handle_height(font_size: f32) -> f32 {
    DROP * em_for(font_size)
}

pub(super) struct SelectionHandle {
    field: Field,
    end: End,
    em: f32,
    drag: Option<Drag>,
}

#[derive(Clone, Copy, PartialEq)]
struct End {
    is_start: bool,
    /// In the field's units.
    caret: Rect,
    /// A handle hangs away from the selected text, so that the two of a short word do not meet.
    hangs_left: bool,
}

#[derive(Clone, Copy)]
struct Drag {
    pointer: Pointer,
    /// The byte of the shown text at which the other end stays.
    anchor: usize,
    /// From the pointer to the middle of the caret when it went down, so that nothing jumps. Both are on screen, since the
    /// handle and the text move under the pointer.
    reach: [f32; 2],
    at: PixelPoint,
    /// Where the text was on screen before the selection last changed, if it has.
    text_was_at: Option<PixelPoint>,
    timer: Option<CallbackId>,
}

impl End {
    fn of(layout: &TextLayout, index: usize, is_start: bool) -> Self {
        let place = if is_start { Caret::before(index) } else { Caret::after(index) };
        let (caret, inside) = (layout.caret_rect(place), if is_start { index } else { index - 1 });
        let grapheme =
            layout.selection_rects(inside..inside + 1).into_iter().find(|part| part.y == caret.y && part.width > 0.0);
        let hangs_left = grapheme.map_or(is_start != layout.is_right_to_left(place), |part| part.center().x > caret.x);
        Self { is_start, caret, hangs_left }
    }
}

impl TextField {
    /// The part of a field in which text is not scrolled away.
    pub(super) fn text_window(ui: &Ui, field: Field) -> Rect {
        let (whole, content) = (ui.view(field).rect(), ui[field].room(&ui.view(field)));
        Rect { x: content.x, width: content.width, ..whole }.inset([0.0, -0.5])
    }

    /// Has a handle at each end of a finger's selection, and otherwise none.
    pub(super) fn arrange_handles(ui: &mut Ui, field: Field) {
        let is_wanted = ui[field].has_handles && !ui[field].selection().is_empty();
        if let Some(handles) = ui[field].attached.handles
            && !(is_wanted && handles.iter().all(|&handle| ui.get(handle).is_some()))
        {
            ui[field].attached.handles = None;
            for handle in handles {
                ui.remove(handle);
            }
        }
        let Some(layout) = is_wanted.then(|| ui.text_layout(field)).flatten() else { return };
        let (selected, window) = (ui[field].shown_selection().0, Self::text_window(ui, field));
        let ends = [End::of(&layout, selected.start, true), End::of(&layout, selected.end.max(1), false)];
        let em = em_for(Self::overlay_font_size(ui, field));
        let handles = ui[field].attached.handles.unwrap_or_else(|| {
            let handles = ends.map(|end| ui.add(field, SelectionHandle { field, end, em, drag: None }));
            *ui[field].attached.handles.insert(handles)
        });
        for (handle, end) in handles.into_iter().zip(ends) {
            // Hiding one would end its drag.
            let is_in_sight = window.contains(end.caret.center()) && !ui.is_obscured(field, end.caret);
            let Some(own) = ui.get(handle) else { continue };
            let visible = is_in_sight || own.drag.is_some();
            if (own.end, own.em, own.visible()) != (end, em, visible) {
                ui[handle].end = end;
                ui[handle].em = em;
                ui[handle].set_visible(visible);
            }
        }
    }
}

impl SelectionHandle {
    fn tip(&self) -> Point {
        Point::new(if self.end.hangs_left { TARGET.width - PAST_TIP } else { PAST_TIP }, PAST_TIP)
    }

    /// The box of what is drawn.
    fn drop_rect(&self) -> Rect {
        let (tip, side) = (self.tip(), DROP * self.em);
        Rect::new(tip.x * self.em - if self.end.hangs_left { side } else { 0.0 }, tip.y * self.em, side, side)
    }

    fn hear(ui: &mut Ui, node: NodeId, event: &Event) {
        settle(ui);
        let Some(own) = ui.downcast::<Self>(node) else { return };
        if ui[own].field.get(ui).is_none() {
            ui.remove(own);
            return;
        }
        let held = |pointer| ui[own].drag.filter(|drag| drag.pointer == pointer);
        match *event {
            Event::Press(press) => Self::grab(ui, own, press.pointer, press.position),
            Event::Move(to) => {
                let Some(drag) = held(to.pointer) else { return };
                let at = ui.node_to_screen(own, to.position);
                ui[own].drag = Some(Drag { at, ..drag });
                Self::follow(ui, own, false);
            }
            Event::Release(release) => {
                let Some(drag) = held(release.pointer) else { return };
                let field = Self::let_go(ui, own);
                TextField::note_lift(ui, field, node, release.position);
                if release.pointer.is_touch() || drag.text_was_at.is_some() {
                    TextField::open_menu(ui, field, Opening::Finger);
                } else {
                    ui[field].close_overlays();
                }
            }
            Event::Cancel(pointer) if held(pointer).is_some() => _ = Self::let_go(ui, own),
            _ => {}
        }
    }

    fn grab(ui: &mut Ui, own: Handle<Self>, pointer: Pointer, position: Point) {
        let (field, End { is_start, caret, .. }) = (ui[own].field, ui[own].end);
        let selected = ui[field].shown_selection().0;
        let (at, aim) = (ui.node_to_screen(own, position), ui.node_to_screen(field, caret.center()));
        let (anchor, reach) = (if is_start { selected.end } else { selected.start }, [aim.x - at.x, aim.y - at.y]);
        // Each drag holds the other end still, so only one can go on.
        let mut handles = ui[field].attached.handles.into_iter().flatten();
        if handles.all(|handle| ui[handle].drag.is_none()) {
            ui[own].drag = Some(Drag { pointer, anchor, reach, at, text_was_at: None, timer: None });
        }
    }

    /// Ends the drag, and returns the field.
    fn let_go(ui: &mut Ui, own: Handle<Self>) -> Field {
        if let Some(timer) = ui[own].drag.take().and_then(|drag| drag.timer) {
            ui.remove_callback(timer);
        }
        ui[own].field
    }

    /// Moves its end of the selection to the pointer, which the field and all around it then scroll to show. Once they have,
    /// only time goes on with that, so that the speed does not depend on how often the pointer reports.
    fn follow(ui: &mut Ui, own: Handle<Self>, is_time: bool) {
        settle(ui);
        let Some((field, mut drag)) = ui.get(own).and_then(|handle| Some((handle.field, handle.drag?))) else { return };
        let Some(layout) = ui.text_layout(field).filter(|_| field.get(ui).is_some()) else { return };
        let text_at = ui.node_to_screen(field, layout.caret_rect(Caret::default()).origin());
        if is_time {
            drag.timer = None;
        } else if drag.timer.is_some() && drag.text_was_at != Some(text_at) {
            return;
        }
        let aim = PixelPoint::new(drag.at.x + drag.reach[0], drag.at.y + drag.reach[1]);
        let index = layout.caret_at(ui.screen_to_node(field, aim)).index();
        let (wanted, is_start) = (index.min(drag.anchor)..index.max(drag.anchor), index < drag.anchor);
        if !wanted.is_empty() && wanted != ui[field].shown_selection().0 {
            if let Some(timer) = drag.timer {
                ui.remove_callback(timer);
            }
            let timer = ui.after(CREEP, move |ui| Self::follow(ui, own, true));
            ui.bind_callback(timer, own);
            (drag.timer, drag.text_was_at) = (Some(timer), Some(text_at));
            ui[field].menu = None;
            if let Some(handles) = &mut ui[field].attached.handles
                && (handles[0] == own) != is_start
            {
                handles.swap(0, 1);
            }
            ui.perform(field, Action::SetSelection(drag.anchor, index));
        }
        ui[own].drag = Some(drag);
    }
}

impl Widget for SelectionHandle {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (drop, round) = (self.drop_rect(), DROP * self.em / 2.0);
        let radius = if self.end.hangs_left { [round, 0.0, round, round] } else { [0.0, round, round, round] };
        let handle =
            painter.part(TextField::HANDLE, Look::new().with_background(ThemeColor::Accent).with_radius(radius));
        // It grows away from its tip.
        let size = painter.part_size(TextField::HANDLE, drop.size());
        let x = if self.end.hangs_left { drop.x - (size.width - drop.width) } else { drop.x };
        painter.draw_part(&handle, Rect::at(Point::new(x, drop.y), size));
    }

    fn measure(&self, _measurer: &mut Measurer<'_>) -> Measurement {
        Measurement::new(TARGET.width * self.em, TARGET.height * self.em)
    }

    fn overlay(&self) -> Option<Overlay> {
        let tip = self.tip();
        let overlay = Overlay::hanging(tip.x / TARGET.width, tip.y / TARGET.height).with_target(self.end.caret);
        Some(overlay.with_solid_part(self.drop_rect()).with_parent_updates(true))
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn interaction(&self) -> Interaction {
        Interaction::Pointer
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        match event {
            Event::Press(at) | Event::Move(at) | Event::Release(at) if !at.pointer.is_primary() => return false,
            Event::Press(_) | Event::Move(_) | Event::Release(_) | Event::Cancel(_) => {
                let (node, event) = (context.node(), event.clone());
                context.defer(move |ui| Self::hear(ui, node, &event));
            }
            Event::DragStart(_) => {}
            _ => return false,
        }
        true
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Group).with_name(if self.end.is_start { "Selection start" } else { "Selection end" })
    }

    fn kind(&self) -> &'static str {
        "selection-handle"
    }
}
