//! What each step does.

use super::animation;
use super::batch::{Batch, about};
use super::control_keys::index;
use super::kinds::with;
use super::source::Fault;
use super::value::{Data, Entry, Read, Value, unknown};
use crate::error::quote;
use crate::{Input, List, PixelPoint, PixelSize, Pointer, Shortcut, Ui, Wheel, limits};

type Verb = (&'static str, for<'a> fn(&mut Batch<'a>, &'a Value, &'a Value) -> Read<()>);

/// Each is given the whole step, and the value of its own key.
const VERBS: &[Verb] = &[
    ("set", |batch, step, id| batch.set(batch.named(id)?, step.table("")?, &["set"])),
    ("add", |batch, step, parent| {
        batch.add(batch.named(parent)?, step.required("node", step.fields(["add", "node"])?[1])?)
    }),
    ("remove", |batch, step, id| match batch.named(step.fields(["remove"])?[0])? {
        node if node == batch.root() => Err(id.fault("the root cannot be removed")),
        node => {
            batch.remove(node);
            Ok(())
        }
    }),
    ("animate", |batch, step, id| {
        let (node, start) = (batch.named(id)?, animation::read(step, &["animate"])?);
        batch.change_node(node, |ui, node| start.on(ui, node));
        batch.note_keys(node, animation::destination(step));
        Ok(())
    }),
    ("page", |batch, step, id| {
        let page = alone(step, "page", |id| batch.named(id))?;
        if !batch.lineage(page).skip(1).any(|above| matches!(batch.kind(above).name, "pages" | "tabs")) {
            return Err(id.fault(format!("{} is not inside `pages` or `tabs`", quote(id.string()?))));
        }
        batch.change_node(page, |ui, page| _ = ui.show_page(page));
        Ok(())
    }),
    ("reveal", |batch, step, _| {
        let [id, row] = step.fields(["reveal", "row"])?;
        let (node, index) = (batch.named(id)?, index(row).map_err(|fault| about("row", fault))?);
        if index.is_some() && batch.kind(node).name != "list" {
            return Err(row.fault("only a list has rows"));
        }
        batch.change_node(node, move |ui, node| {
            index.into_iter().for_each(|index| with(&mut ui[node], |list: &mut List| list.scroll_to_row(index)));
            ui.scroll_into_view(node);
            let row = ui.children(node).find(|&row| ui[row].kind() == "list-row" && Some(ui[row].row()) == index);
            row.into_iter().for_each(|row| ui.scroll_into_view(row));
        });
        Ok(())
    }),
    ("resize", |batch, step, _| {
        // A minimised window reports a side of zero, which changes nothing.
        let side = |side: &Value| side.integer(0, PixelSize::MAX_SIDE as i32).map(i32::unsigned_abs);
        let size = alone(step, "resize", |size| size.pair("[width, height]", side));
        size.map(|[width, height]| batch.change(move |ui| ui.set_screen_size(width, height)))
    }),
    ("wait", |batch, step, _| alone(step, "wait", Value::seconds).map(|time| batch.change(move |ui| ui.advance(time)))),
    ("click", |batch, step, _| point(batch, step, "click", Ui::click_at)),
    ("press", |batch, step, _| point(batch, step, "press", |ui, pointer, at| ui.input(Input::Press(pointer, at)))),
    ("move", |batch, step, _| point(batch, step, "move", |ui, pointer, at| ui.input(Input::Move(pointer, at)))),
    ("release", |batch, step, _| {
        point(batch, step, "release", |ui, pointer, at| ui.input(Input::Release(pointer, at)))
    }),
    ("wheel", |batch, step, place| {
        let by = step.required("by", step.fields(["wheel", "by"])?[1])?;
        let [x, y] =
            by.pair("[x, y]", |pixels| pixels.number(limits::COORDINATE)).map_err(|fault| about("by", fault))?;
        at(batch, place, move |ui, at| ui.input(Input::Wheel(at, Wheel::Pixels(x, y))))
    }),
    ("type", |batch, step, _| {
        alone(step, "type", Value::string).map(|text| batch.change(move |ui| _ = ui.type_keys(text)))
    }),
    ("compose", |batch, step, _| {
        let compose = |text: &str| Input::Compose(text.to_owned(), Some(text.len()..text.len()));
        alone(step, "compose", Value::string).map(compose).map(|input| batch.change(|ui| _ = ui.input(input)))
    }),
    ("key", |batch, step, _| {
        alone(step, "key", Value::parse::<Shortcut>).map(|key| batch.change(move |ui| _ = ui.strike(&key)))
    }),
    ("focus", |batch, step, _| {
        match alone(step, "focus", |id| id.optional(|id| batch.named(id)))? {
            Some(node) => batch.change_node(node, |ui, node| _ = ui.set_focus(node)),
            None => batch.change(Ui::clear_focus),
        }
        Ok(())
    }),
    ("quit", |batch, step, _| {
        if alone(step, "quit", Value::boolean)? {
            batch.change(Ui::quit);
        }
        Ok(())
    }),
];

pub(super) fn plan<'a>(batch: &mut Batch<'a>, step: &'a Value) -> Read<()> {
    let entries = step.table(r#"a step such as {"set": "ID", "text": "new"}"#)?;
    let Some((verb, value)) = VERBS.iter().find_map(|verb| Some((verb, Entry::find(entries, verb.0)?))) else {
        let names: Vec<_> = VERBS.iter().map(|verb| verb.0).collect();
        return Err(match entries.first() {
            Some(first) => Fault::new(first.at, unknown("step", &first.key, names)),
            None => step.fault(format!("this step is empty; it needs one of the keys {}", names.join(", "))),
        });
    };
    verb.1(batch, step, value).map(|()| batch.end_step())
}

/// Reads the value of a step that has no other key.
fn alone<'a, T>(step: &'a Value, verb: &str, read: impl FnOnce(&'a Value) -> Read<T>) -> Read<T> {
    read(step.fields([verb])?[0]).map_err(|fault| about(verb, fault))
}

fn point<'a>(
    batch: &mut Batch<'a>,
    step: &'a Value,
    verb: &str,
    act: fn(&mut Ui, Pointer, PixelPoint) -> bool,
) -> Read<()> {
    let [_, button, touch] = step.fields([verb, "button", "touch"])?;
    let buttons = [("left", Pointer::Mouse), ("right", Pointer::RightButton), ("middle", Pointer::MiddleButton)];
    let pointer = match touch.optional(|touch| touch.integer(0, i32::MAX)).map_err(|fault| about("touch", fault))? {
        Some(_) if button.present().is_some() => return Err(button.fault("a touch has no `button`")),
        Some(finger) => Pointer::Touch(finger.unsigned_abs().into()),
        None => button.or(Pointer::Mouse, |button| button.choice("button", &buttons))?,
    };
    let place = Entry::find(step.table("")?, verb).unwrap_or(step);
    at(batch, place, move |ui, at| act(ui, pointer, at)).map_err(|fault| about(verb, fault))
}

/// Queues `act` for a point of the screen, or for where the node with an id will be by then.
fn at<'a>(batch: &mut Batch<'a>, place: &'a Value, act: impl FnOnce(&mut Ui, PixelPoint) -> bool + 'a) -> Read<()> {
    if let Data::String(id) = &place.data {
        batch.change_node(batch.named(place)?, move |ui, node| match ui.click_point(node) {
            Some(at) => {
                if ui.is_covered(node, at) {
                    log::warn!("{} is covered by another node, which gets the step's input", quote(id));
                }
                act(ui, at);
            }
            None => log::warn!("{} is not on screen, so the step does nothing", quote(id)),
        });
    } else {
        let [x, y] = place.pair("an id, or [x, y] in screen pixels", |at| at.number(limits::COORDINATE))?;
        batch.change(move |ui| _ = act(ui, PixelPoint::new(x, y)));
    }
    Ok(())
}
