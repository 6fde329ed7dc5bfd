//! Says in AccessKit's terms what one node is, where it is, and what can be done to it.

use accesskit::{Action, HasPopup, Invalid, Live, Node, NodeId as Id, Role as Native, SortDirection};

use super::mirror::{MOST_PARTS, part_id};
use super::runs;
use crate::{Interaction, NodeId, Point, Rect, Role, Semantics, Ui, Value};

#[derive(Default)]
pub(super) struct Description {
    /// Its children so far are its parts.
    pub node: Node,
    /// What AccessKit needs a node for and the UI has none: options, or runs of text.
    pub parts: Vec<Node>,
    /// The option that stands for the node while that has the focus.
    pub picked: Option<Id>,
    pub spoken: Spoken,
    /// Whether it depends on the nodes inside it.
    pub sums_up: bool,
}

/// Which of the text inside a node is already in its name or an ancestor's, and must not be read again.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Spoken {
    #[default]
    Nothing,
    Title(NodeId),
    All,
}

/// `above` is what the node's parent has spoken.
pub(super) fn describe(ui: &mut Ui, node: NodeId, id: Id, above: Spoken) -> Description {
    let (semantics, own) = (ui.semantics(node), &ui[node]);
    let above = if own.overlay().is_some() { Spoken::Nothing } else { above };
    let is_inert = own.interaction() == Interaction::None && own.focusable() != Some(true);
    let borrows_name =
        semantics.role.is_named_by_content() && own.accessible_name().is_none() && own.semantics().name.is_empty();
    let spoken = match semantics.role {
        _ if !borrows_name || above == Spoken::All => above,
        Role::Dialog => inside(ui, node).find(|&inner| is_named(&ui[inner])).map_or(above, Spoken::Title),
        _ => Spoken::All,
    };
    let sums_up = borrows_name || holds_a_set(semantics.role);
    let mut out = Description { spoken, sums_up, ..Description::default() };

    let is_repeat = is_named(own) && [Spoken::All, Spoken::Title(node)].contains(&above);
    // An index with no options to pick among, as of a stack of pages, says nothing.
    let value = semantics.value.clone().filter(|value| matches!(value, Value::Index(_)));
    let is_blank = semantics == Semantics { value, ..Semantics::new(Role::Group) } && own.overlay().is_none();
    let is_plain = matches!(semantics.role, Role::Label | Role::Image) && semantics.description.is_empty();
    let is_cell =
        semantics.role == Role::Label && ui.parent(node).is_some_and(|row| ui[row].semantics().role == Role::TableRow);
    let area = bounds(ui, node, ui.view(node).rect());
    out.node.set_bounds(area);
    if is_cell && is_inert {
        out.node.set_role(Native::Cell);
        out.node.set_label(semantics.name);
        return out;
    }
    // What a pointer alone can work inside a row, as a tree's arrow, is worked through the row.
    let is_grip = is_blank && above == Spoken::All && ui[node].interaction() == Interaction::Pointer;
    if is_grip || is_inert && (is_blank || is_plain && is_repeat) {
        out.node.set_role(Native::GenericContainer);
        return out;
    }

    out.node.set_role(role(&semantics));
    set_texts(&mut out.node, &ui[node], &semantics);
    set_value(&mut out.node, &semantics);
    set_states(&mut out.node, ui, node, &semantics);
    add_actions(&mut out.node, ui, node, &semantics);
    match &semantics.value {
        value if has_caret(&semantics) => {
            let unless_held = if semantics.role == Role::Label { &semantics.name } else { "" };
            let text = if let Some(Value::Text(text)) = value { text } else { unless_held };
            out.parts = runs::describe(ui, node, id, text, area);
            out.node.set_children(Vec::from_iter((0..out.parts.len()).map(|index| part_id(id, index))));
            if let Some(selection) = semantics.selection {
                out.node.set_text_selection(runs::selection(&out.parts, id, selection));
            }
        }
        _ if semantics.role == Role::Dropdown || semantics.options.is_empty() => {}
        _ => add_options(&mut out, ui, node, id, &semantics),
    }
    out
}

/// The box, in the window's pixels, around a part of a node.
pub(super) fn bounds(ui: &mut Ui, node: NodeId, part: Rect) -> accesskit::Rect {
    let corners = [(part.x, part.y), (part.right(), part.y), (part.x, part.bottom()), (part.right(), part.bottom())];
    let [first, rest @ ..] = corners.map(|(x, y)| {
        let at = ui.node_to_screen(node, Point::new(x, y));
        let [x, y] = [at.x, at.y].map(|side| if side.is_finite() { side.into() } else { 0.0 });
        accesskit::Point::new(x, y)
    });
    rest.into_iter().fold(accesskit::Rect::from_points(first, first), |all, corner| all.union_pt(corner))
}

/// The nodes that show inside a node, in the order that they are read. Overlays are not inside anything.
fn inside(ui: &Ui, node: NodeId) -> impl Iterator<Item = NodeId> {
    let mut pending: Vec<_> = ui.children_in_order(node).rev().collect();
    std::iter::from_fn(move || {
        let shows = |&inner: &NodeId| ui[inner].visible() && ui[inner].overlay().is_none();
        let inner = std::iter::from_fn(|| pending.pop()).find(shows)?;
        pending.extend(ui.children_in_order(inner).rev());
        Some(inner)
    })
}

/// Whether the user can move through its text. A number field holds text only while it is being edited.
fn has_caret(semantics: &Semantics) -> bool {
    match semantics.role {
        Role::NumberField => matches!(semantics.value, Some(Value::Text(_))),
        Role::Label => semantics.selection.is_some(),
        role => role == Role::TextField,
    }
}

fn holds_a_set(role: Role) -> bool {
    matches!(role, Role::List | Role::Table | Role::Tree | Role::Menu)
}

fn is_named(node: &crate::Node) -> bool {
    node.accessible_name().map_or_else(|| !node.semantics().name.is_empty(), |name| !name.is_empty())
}

fn role(semantics: &Semantics) -> Native {
    match semantics.role {
        Role::Group => Native::Group,
        Role::Label => Native::Label,
        Role::Image => Native::Image,
        Role::Button => Native::Button,
        Role::Checkbox => Native::CheckBox,
        Role::Switch => Native::Switch,
        Role::RadioGroup => Native::RadioGroup,
        Role::Slider => Native::Slider,
        Role::ProgressBar => Native::ProgressIndicator,
        Role::TextField if semantics.password => Native::PasswordInput,
        Role::TextField if semantics.multiline => Native::MultilineTextInput,
        Role::TextField => Native::TextInput,
        Role::ScrollView => Native::ScrollView,
        Role::List => Native::ListBox,
        Role::ListItem => Native::ListBoxOption,
        // It holds the list of tabs, and beside that the page.
        Role::Tabs => Native::Group,
        Role::Dialog => Native::Dialog,
        Role::Dropdown => Native::ComboBox,
        Role::Menu => Native::Menu,
        Role::MenuItem if matches!(semantics.value, Some(Value::Bool(_))) => Native::MenuItemCheckBox,
        Role::MenuItem => Native::MenuItem,
        Role::Tooltip => Native::Tooltip,
        Role::Meter => Native::Meter,
        Role::Figure => Native::Figure,
        Role::NumberField => Native::SpinButton,
        Role::Calendar => Native::Grid,
        Role::Status => Native::Status,
        Role::Splitter => Native::Splitter,
        Role::MenuBar => Native::MenuBar,
        Role::Table => Native::Grid,
        Role::TableRow => Native::Row,
        Role::ColumnHeading => Native::ColumnHeader,
        Role::Tree => Native::Tree,
        Role::TreeItem => Native::TreeItem,
    }
}

fn set_texts(out: &mut Node, node: &crate::Node, semantics: &Semantics) {
    // AccessKit takes a label's name from its value.
    let set_name = if semantics.role == Role::Label { Node::set_value } else { Node::set_label };
    type Setter = fn(&mut Node, Box<str>);
    let texts: [(&str, Setter); 4] = [
        (&semantics.name, set_name),
        (&semantics.description, Node::set_description),
        (&semantics.placeholder, Node::set_placeholder),
        (node.id().unwrap_or_default(), Node::set_author_id),
    ];
    texts.into_iter().filter(|(text, _)| !text.is_empty()).for_each(|(text, set)| set(out, text.into()));
}

fn set_value(out: &mut Node, semantics: &Semantics) {
    match (&semantics.value, semantics.role) {
        (&Some(Value::Bool(on)), role) if role.is_row() => out.set_selected(on),
        (&Some(Value::Bool(on)), Role::MenuItem) => {
            out.set_selected(on);
            // It is drawn with a tick, and a screen reader speaks of a tick only if it toggles.
            out.set_toggled(on.into());
        }
        (&Some(Value::Bool(on)), _) => out.set_toggled(on.into()),
        (&Some(Value::Number(number)), _) => out.set_numeric_value(number),
        (&Some(Value::Index(Some(index))), Role::Dropdown) if index < semantics.options.len() => {
            out.set_value(semantics.options[index].as_str());
        }
        (Some(Value::Text(text)), _) => out.set_value(text.as_str()),
        (Some(Value::Index(_)) | None, _) => {}
    }
    if let Some([least, greatest]) = semantics.range {
        out.set_min_numeric_value(least);
        out.set_max_numeric_value(greatest);
    }
}

fn set_states(out: &mut Node, ui: &mut Ui, node: NodeId, semantics: &Semantics) {
    if !ui.view(node).is_enabled() {
        out.set_disabled();
    }
    if ui.modal() == Some(node) {
        out.set_modal();
    }
    if semantics.role == Role::Status {
        out.set_live(Live::Polite);
    }
    if semantics.read_only {
        out.set_read_only();
    }
    if semantics.invalid {
        out.set_invalid(Invalid::True);
    }
    if let Some(expanded) = semantics.expanded {
        out.set_expanded(expanded);
        if semantics.role != Role::TreeItem {
            out.set_has_popup(HasPopup::Menu);
        }
    }
    if let Some(depth) = semantics.depth {
        out.set_level(depth);
    }
    if let Some(descending) = semantics.descending {
        out.set_sort_direction(if descending { SortDirection::Descending } else { SortDirection::Ascending });
    }
    if semantics.multiple {
        out.set_multiselectable();
    }
    if let Some([index, _]) = semantics.position {
        out.set_position_in_set(index);
    }
    // AccessKit looks for the size of a set on its container.
    if holds_a_set(semantics.role)
        && let Some([_, count]) = inside(ui, node).find_map(|inner| ui[inner].semantics().position)
    {
        out.set_size_of_set(count);
    }
}

fn add_actions(out: &mut Node, ui: &Ui, node: NodeId, semantics: &Semantics) {
    out.add_action(Action::ScrollIntoView);
    if !ui.is_usable(node.0) {
        return;
    }
    let of_role: &[Action] = match semantics.role {
        Role::Button | Role::Checkbox | Role::Switch | Role::MenuItem | Role::Dropdown => &[Action::Click],
        role if role.is_row() => &[Action::Click],
        Role::Slider | Role::NumberField | Role::Splitter if !semantics.read_only => {
            &[Action::Increment, Action::Decrement, Action::SetValue]
        }
        Role::Figure if ui.can_focus(node.0) => &[Action::Increment, Action::Decrement],
        Role::TextField if !semantics.read_only => &[Action::SetValue],
        Role::ScrollView | Role::List | Role::Table | Role::Tree => {
            &[Action::ScrollUp, Action::ScrollDown, Action::ScrollLeft, Action::ScrollRight]
        }
        _ => &[],
    };
    let others = [
        has_caret(semantics).then_some(Action::SetTextSelection),
        ui.can_focus(node.0).then_some(Action::Focus),
        (ui[node].interaction() == Interaction::Button).then_some(Action::Click),
        semantics.expanded.map(|expanded| if expanded { Action::Collapse } else { Action::Expand }),
    ];
    of_role.iter().copied().chain(others.into_iter().flatten()).for_each(|action| out.add_action(action));
}

/// Part `n` is option `n`.
fn add_options(out: &mut Description, ui: &mut Ui, node: NodeId, id: Id, semantics: &Semantics) {
    let role = match semantics.role {
        Role::Tabs => Native::Tab,
        Role::List => Native::ListBoxOption,
        Role::Menu | Role::MenuBar => Native::MenuItem,
        Role::Calendar => Native::GridCell,
        _ => Native::RadioButton,
    };
    for (index, name) in semantics.options.iter().enumerate().take(MOST_PARTS) {
        let (mut option, picked) = (Node::new(role), semantics.value == Some(Value::Index(Some(index))));
        option.set_label(name.as_str());
        option.set_position_in_set(index);
        match role {
            Native::RadioButton => option.set_toggled(picked.into()),
            _ => option.set_selected(picked),
        }
        if let Some(rect) = ui.option_rect(node, index) {
            option.set_bounds(bounds(ui, node, rect));
        }
        if out.node.is_disabled() {
            option.set_disabled();
        }
        if ui.is_usable(node.0) {
            option.add_action(Action::Click);
        }
        if picked && out.node.supports_action(Action::Focus) {
            option.add_action(Action::Focus);
        }
        option.add_action(Action::ScrollIntoView);
        out.picked = out.picked.or(picked.then(|| part_id(id, index)));
        out.parts.push(option);
    }

    let count = out.parts.len();
    let mut holder = &mut out.node;
    if role == Native::Tab {
        let mut list = Node::new(Native::TabList);
        if let Some(area) = out.parts.iter().filter_map(Node::bounds).reduce(|all, tab| all.union(tab)) {
            list.set_bounds(area);
        }
        holder.push_child(part_id(id, count));
        out.parts.push(list);
        holder = &mut out.parts[count];
    }
    holder.set_size_of_set(count);
    holder.set_children(Vec::from_iter((0..count).map(|index| part_id(id, index))));
}
