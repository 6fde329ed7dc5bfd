//! Aims the steps that point: at a node, or at a place on the screen.

use super::Batch;
use super::verbs::{Others, beside, index, is_still_there};
use crate::error::{quote, with_article};
use crate::property::{Data, Read, Rule, Syntax};
use crate::{Form, KeyInfo, PixelPoint, Pointer, Ui, limits};

pub const BUTTONS: &[(&str, Pointer)] =
    &[("left", Pointer::Mouse), ("right", Pointer::RightButton), ("middle", Pointer::MiddleButton)];

pub(super) const PLACE: fn() -> Syntax = || Syntax::Text.or(pixels());
pub(super) const POINTING: Others = Others::Table(|| {
    let keys = vec![
        KeyInfo::new("button", "The button of the mouse; `left` by default.", Syntax::choice(BUTTONS)),
        KeyInfo::new("touch", "The number of a finger, to use in place of the mouse.", Form::index().syntax),
    ];
    Syntax::Ruled(Box::new(Syntax::Gathered(keys)), vec![Rule::Apart("touch", vec!["button"])])
});

pub(super) fn pixels() -> Syntax {
    Form::coordinate().syntax.list(2, 2)
}

pub(super) fn point<'a>(
    batch: &mut Batch<'a>,
    step: &'a Data,
    verb: &str,
    act: fn(&mut Ui, Pointer, PixelPoint) -> bool,
) -> Read<()> {
    let (pointer, place) = (finger_or_button(step, verb)?, step.get(verb).unwrap_or(step));
    let presses = ["click", "press"].contains(&verb);
    if let Some(id) = place.as_str().filter(|_| presses) {
        batch.change_node(batch.named(place).map_err(|fault| fault.in_key(verb))?, move |ui, node| {
            if is_still_there(ui, node) && ui.is_disabled(node) {
                warn!("{} is disabled, so the step's input does nothing to it", quote(id));
            }
        });
    }
    let is_unchecked = presses && place.as_str().is_none();
    let check_and_act = move |ui: &mut Ui, at| {
        if let Some(node) = is_unchecked.then(|| ui.dead_control_at(at)).flatten() {
            let name = ui[node].id().map_or_else(|| with_article(ui[node].kind()), quote);
            warn!("{name} is inert or disabled, so the step's input does nothing to it");
        }
        act(ui, pointer, at)
    };
    at(batch, place, check_and_act).map_err(|fault| fault.in_key(verb))
}

fn finger_or_button(step: &Data, verb: &str) -> Read<Pointer> {
    let [button, touch] = beside(step, verb, ["button", "touch"])?;
    match index(touch).map_err(|fault| fault.in_key("touch"))? {
        Some(_) if button.present().is_some() => Err(button.fault("a touch has no `button`")),
        Some(finger) => Ok(Pointer::Touch(finger as u64)),
        None => button.or(Pointer::Mouse, |button| button.choice("button", BUTTONS)),
    }
}

/// Queues `act` for a point of the screen, or for where the node with an id will be by then.
pub(super) fn at<'a>(
    batch: &mut Batch<'a>,
    place: &'a Data,
    act: impl FnOnce(&mut Ui, PixelPoint) -> bool + 'a,
) -> Read<()> {
    if let Some(id) = place.as_str() {
        batch.act(batch.named(place)?, move |ui, node| {
            match is_still_there(ui, node).then(|| ui.click_point(node)).flatten() {
                Some(at) => {
                    if ui.is_covered(node, at) {
                        warn!("{} is inert, or covered by another node, so the step's input misses it", quote(id));
                    }
                    act(ui, at);
                }
                None => warn!("{} is not on screen, so the step does nothing", quote(id)),
            }
        });
    } else {
        let [x, y] = place.pair("an id, or [x, y] in screen pixels", |at| at.number(limits::COORDINATE.range()))?;
        batch.act(batch.root(), move |ui, _| _ = act(ui, PixelPoint::new(x, y)));
    }
    Ok(())
}
