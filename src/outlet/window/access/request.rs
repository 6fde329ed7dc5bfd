//! Does what assistive technology asks of a node.

use accesskit::{Action as Asked, ActionData, ActionRequest, ScrollUnit};

use super::mirror::{Mirror, split_id};
use super::runs;
use crate::{Action, Point, Ui, Value};

/// The share of a view by which it scrolls when asked for one item.
const ITEM: f32 = 0.1;

/// Tells whether the request was used. It was made of the tree as last sent, so its node may be gone by now.
pub(super) fn perform(mirror: &Mirror, ui: &mut Ui, request: ActionRequest) -> bool {
    let (id, part) = split_id(request.target_node);
    let Some((node, sent)) = mirror.find(id).filter(|&(node, _)| ui.get(node).is_some()) else { return false };
    let target = part.map_or(Some(&sent.node), |index| sent.parts.get(index));
    if !target.is_some_and(|target| target.supports_action(request.action)) {
        return false;
    }
    let step = if request.data == Some(ActionData::ScrollUnit(ScrollUnit::Item)) { ITEM } else { 1.0 };
    let action = match (request.action, request.data) {
        (Asked::Click, _) if part.is_some() => Action::SetValue(Value::Index(part)),
        (Asked::Click, _) => Action::Click,
        // A click would only select a branch.
        (Asked::Expand, _) if ui.semantics(node).depth.is_some() => Action::Increment,
        (Asked::Collapse, _) if ui.semantics(node).depth.is_some() => Action::Decrement,
        (Asked::Expand, _) if ui.semantics(node).expanded == Some(false) => Action::Click,
        (Asked::Collapse, _) if ui.semantics(node).expanded == Some(true) => Action::Click,
        (Asked::Focus, _) => Action::Focus,
        (Asked::Increment, _) => Action::Increment,
        (Asked::Decrement, _) => Action::Decrement,
        (Asked::SetValue, Some(ActionData::NumericValue(number))) if number.is_finite() => {
            Action::SetValue(Value::Number(number))
        }
        (Asked::SetValue, Some(ActionData::Value(text))) => Action::SetValue(Value::Text(text.into())),
        (Asked::SetTextSelection, Some(ActionData::SetTextSelection(selection))) => {
            let bytes = [selection.anchor, selection.focus].map(|end| runs::byte(&sent.parts, id, end));
            match (bytes, ui.semantics(node).value) {
                ([Some(from), Some(to)], Some(Value::Text(now))) if sent.node.value() == Some(&now) => {
                    Action::SetSelection(from, to)
                }
                _ => return false,
            }
        }
        (Asked::ScrollUp, _) => Action::Scroll(Point::new(0.0, -step)),
        (Asked::ScrollDown, _) => Action::Scroll(Point::new(0.0, step)),
        (Asked::ScrollLeft, _) => Action::Scroll(Point::new(-step, 0.0)),
        (Asked::ScrollRight, _) => Action::Scroll(Point::new(step, 0.0)),
        (Asked::ScrollIntoView, _) => {
            match part {
                Some(index) => ui.reveal_option(node, index),
                None => ui.reveal(node),
            }
            return true;
        }
        _ => return false,
    };
    ui.perform(node, action)
}
