//! The bar of a split, and the pointers and keys that move it.

use super::look::{centered, ink, is_plain};
use super::split::{Split, THICKNESS};
use crate::{
    Action, Cursor, Event, Handle, Interaction, Look, Node, Painter, Point, Pointer, PointerEvent, Role, Semantics,
    Size, Skin, States, Theme, ThemeColor, Ui, Value, Widget,
};

/// How far from the middle of the bar a finger grabs it, in design units or, for larger text, in sixteenths of an em.
const GRAB: f32 = 14.0;
/// The same for a finger that goes on to drag in a way that nothing in the pane takes. A tap there is the pane's.
const REACH: f32 = 22.0;
/// The ratio by which an arrow key moves it, and Page Up or Page Down.
const STEP: f64 = 0.02;
const PAGE: f64 = 0.1;

/// It is a node of its own, so that it alone has the cursor, the focus and the role.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Bar {
    /// Whether the panes lie one above the other.
    is_vertical: bool,
    is_held: bool,
    ratio: f64,
    range: [f64; 2],
    name: String,
}

/// The pointer that holds the bar.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    pointer: Pointer,
    ratio_before: f64,
    /// A finger moves nothing until it is clear that it has not come to scroll.
    slides: bool,
    has_moved: bool,
}

impl Bar {
    /// Gives a split its bar if it has none, and brings that up to date.
    pub fn follow(ui: &mut Ui, split: Handle<Split>) {
        let bar = match ui[split].bar.filter(|&bar| ui.get(bar).is_some()) {
            Some(bar) => bar,
            None if ui[split].sharing.is_some() => Self::add(ui, split),
            None => return,
        };
        let own = &ui[split];
        let wanted = Self {
            is_vertical: own.is_vertical(),
            is_held: own.drag.is_some(),
            ratio: own.allowed(own.ratio()),
            range: own.sharing.map_or([0.0, 1.0], |sharing| sharing.range),
            name: own.accessible_name().unwrap_or_default().to_owned(),
        };
        let (cursor, column, row) = if own.is_vertical() { (Cursor::NsResize, 1, 2) } else { (Cursor::EwResize, 2, 1) };
        let (cursor, visible) = (ui.view(split).is_enabled().then_some(cursor), own.sharing.is_some());
        if (&*ui[bar], ui[bar].cursor(), ui[bar].visible()) != (&wanted, cursor, visible) {
            let node = &mut ui[bar];
            node.set_grid_column(column);
            node.set_grid_row(row);
            node.set_cursor(cursor);
            node.set_visible(visible);
            **node = wanted;
        }
    }

    fn add(ui: &mut Ui, split: Handle<Split>) -> Handle<Self> {
        let bar = ui.add(split, Node::new(Self::default()));
        ui.on_event(bar, move |ui, event| hear_pointer(ui, split, event, true) || hear_command(ui, split, event));
        if ui[split].bar.replace(bar).is_none() {
            ui.on_event(split, move |ui, event| hear_pointer(ui, split, event, false));
        }
        bar
    }
}

/// Moves the bar for the user.
fn change(ui: &mut Ui, split: Handle<Split>, ratio: f64) {
    // Four digits are finer than a pixel, and leave a value that reads well.
    let [before, after] = [ui[split].ratio(), ratio].map(|ratio| (ui[split].allowed(ratio) * 1e4).round() / 1e4);
    if after != before {
        ui[split].set_ratio(after);
        ui.emit(split, Split::CHANGED, after);
    }
}

/// Whether a finger went down within `reach` of the middle of the bar. The event is the split's.
fn is_finger_near(ui: &mut Ui, split: Handle<Split>, at: &PointerEvent, reach: f32) -> bool {
    let is_shown = |&bar: &Handle<Bar>| ui.get(bar).is_some_and(Node::visible);
    let Some(bar) = ui[split].bar.filter(is_shown).filter(|_| at.pointer.is_touch()) else { return false };
    let off = ui.rect(split).origin() + at.start - ui.rect(bar).center();
    let off = if ui[split].is_vertical() { off.y } else { off.x };
    off.abs() <= reach * (ui.view(split).font_size() / 16.0).max(1.0)
}

/// Takes an event of the bar, or one that nothing in the panes has used.
fn hear_pointer(ui: &mut Ui, split: Handle<Split>, event: &Event, is_on_bar: bool) -> bool {
    let Some(own) = ui.get(split) else { return false };
    let (drag, ratio_before, is_vertical) = (own.drag, own.allowed(own.ratio()), own.is_vertical());
    let room = own.sharing.map_or(0.0, |sharing| sharing.room);
    let held_by = |pointer| drag.filter(|drag| drag.pointer == pointer);
    let forwards = if ui.view(split).is_right_to_left() { -1.0 } else { 1.0 };
    // The bar moves under the pointer, but both ends of the way are told as it lies now.
    let way = |at: &PointerEvent| {
        let Point { x, y } = at.position - at.start;
        if is_vertical { (y, x) } else { (forwards * x, y) }
    };
    match event {
        Event::Press(at) if at.pointer.is_primary() && (is_on_bar || is_finger_near(ui, split, at, GRAB)) => {
            let slides = !at.pointer.is_touch();
            ui[split].drag.get_or_insert(Drag { pointer: at.pointer, ratio_before, slides, has_moved: false });
        }
        Event::DragStart(at) | Event::DragUnclaimed(at) => {
            let (along, across) = way(at);
            let is_along = along.abs() >= across.abs();
            ui[split].drag = Some(match held_by(at.pointer) {
                Some(drag) if drag.slides || is_along || matches!(event, Event::DragUnclaimed(_)) => {
                    Drag { slides: true, ..drag }
                }
                None if drag.is_none() && !is_on_bar && is_along && is_finger_near(ui, split, at, REACH) => {
                    Drag { pointer: at.pointer, ratio_before, slides: true, has_moved: false }
                }
                Some(_) => return false,
                None => return is_on_bar,
            });
        }
        // A release counts too, since data may have changed the ratio after the last move.
        Event::Move(at) | Event::Release(at) => {
            let is_release = matches!(event, Event::Release(_));
            let Some(drag) = held_by(at.pointer).filter(|drag| drag.slides || is_release) else { return false };
            let has_moved = drag.has_moved || way(at).0 != 0.0;
            ui[split].drag = (!is_release).then_some(Drag { has_moved, ..drag });
            if drag.slides && has_moved && room > 0.0 {
                change(ui, split, drag.ratio_before + f64::from(way(at).0 / room));
            }
        }
        &Event::Cancel(pointer) if held_by(pointer).is_some() => ui[split].drag = None,
        Event::Click(_) => return is_on_bar,
        _ => return false,
    }
    true
}

/// Takes a key or an action of the bar.
fn hear_command(ui: &mut Ui, split: Handle<Split>, event: &Event) -> bool {
    let Some(own) = ui.get(split) else { return false };
    let [back, on] = match (own.is_vertical(), ui.view(split).is_right_to_left()) {
        (true, _) => ["ArrowUp", "ArrowDown"],
        (false, false) => ["ArrowLeft", "ArrowRight"],
        (false, true) => ["ArrowRight", "ArrowLeft"],
    };
    let now = own.allowed(own.ratio());
    let ratio = match event {
        Event::Key(key) if is_plain(key) => match key.key() {
            name if name == back => now - STEP,
            name if name == on => now + STEP,
            "PageUp" => now - PAGE,
            "PageDown" => now + PAGE,
            "Home" => 0.0,
            "End" => 1.0,
            _ => return false,
        },
        Event::Action(Action::Decrement) => now - STEP,
        Event::Action(Action::Increment) => now + STEP,
        &Event::Action(Action::SetValue(Value::Number(ratio))) if !ratio.is_nan() => ratio,
        _ => return false,
    };
    change(ui, split, ratio);
    true
}

impl Widget for Bar {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (whole, em) = (painter.rect(), painter.font_size());
        let bar =
            painter.part(Split::BAR, Look::new().with_background(painter.theme().color(ThemeColor::Border).faded(0.5)));
        let tint = ink(painter).faded(bar.emphasis() / 2.0);
        painter.draw_part(&bar.with_overlay(tint), whole);

        let is_lit = self.is_held || painter.is_hovered() || painter.shows_focus();
        let color = if is_lit { ThemeColor::Accent } else { ThemeColor::Muted };
        let grip = painter.part(Split::GRIP, Look::new().with_background(color).with_radius(em));
        // With whole pixels on each side, it lies in the very middle.
        let usual = Size::new((THICKNESS * em - 2.0 * painter.round_to_pixels(0.16 * em)).max(0.1 * em), 2.0 * em);
        let Size { width: thickness, height: length } = painter.part_size(Split::GRIP, usual);
        let size = match self.is_vertical {
            true => Size::new(length.min(whole.width), thickness),
            false => Size::new(thickness, length.min(whole.height)),
        };
        painter.draw_part(&grip, centered(whole.center(), size));
        // A ring around all of the bar would be cut off at its ends.
        painter.set_focus_ring(centered(whole.center(), size));
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        Skin::new().with_radius(0.0625 * em)
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn states(&self) -> States {
        States::NONE.with(States::PRESSED, self.is_held)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Focus
    }

    fn semantics(&self) -> Semantics {
        let told = Semantics::new(Role::Splitter).with_name(&self.name).with_value(Value::Number(self.ratio));
        Semantics { range: Some(self.range), ..told }
    }

    fn kind(&self) -> &'static str {
        "split-bar"
    }
}
