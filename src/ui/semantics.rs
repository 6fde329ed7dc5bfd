//! What a node is to a screen reader, a report and a test, and what those can ask of it.

use super::{Event, NodeId, Ui};
use crate::geometry::{Point, Rect};
use crate::render::NodeKey;

/// What sort of thing a node is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It only holds other nodes.
    #[default]
    Group,
    /// Text.
    Label,
    /// A picture.
    Image,
    /// Something to click.
    Button,
    /// A box to tick.
    Checkbox,
    /// Something to turn on or off.
    Switch,
    /// Options of which one is picked.
    RadioGroup,
    /// A number to change.
    Slider,
    /// A sign of progress, or of being busy.
    ProgressBar,
    /// Text to edit.
    TextField,
    /// Something that scrolls.
    ScrollView,
    /// Rows.
    List,
    /// One of those rows.
    ListItem,
    /// Options that each show a page.
    Tabs,
    /// A question over the rest.
    Dialog,
    /// Options that open in a menu.
    Dropdown,
    /// A menu.
    Menu,
    /// One entry of a menu.
    MenuItem,
    /// A hint about its parent.
    Tooltip,
    /// A reading within a range.
    Meter,
    /// A chart or a diagram.
    Figure,
    /// A number to type or to step.
    NumberField,
    /// The days of a month, of which one is picked.
    Calendar,
    /// A passing message, which is read out when it appears.
    Status,
    /// The bar between two panes, which shares out their room.
    Splitter,
    /// A row of menus.
    MenuBar,
    /// Rows under the headings of columns.
    Table,
    /// One of those rows, whose children are its cells.
    TableRow,
    /// The heading of a column.
    ColumnHeading,
    /// Rows that open to show further rows.
    Tree,
    /// One of those rows.
    TreeItem,
}

/// What a control holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Whether it is ticked, on or selected.
    Bool(bool),
    /// A number.
    Number(f64),
    /// Which of its options or rows is picked, if any.
    Index(Option<usize>),
    /// Text.
    Text(String),
}

/// What a field asks of a docked [`Keyboard`](crate::Keyboard). It limits nothing that can be typed or pasted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputMode {
    /// Letters.
    #[default]
    Text,
    /// Digits and signs.
    Number,
    /// Digits alone.
    Pin,
    /// To stay away, as from a field that has a pad of its own.
    None,
}

/// What assistive technology asks of a node on the user's behalf. [`Ui::perform`] takes one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Click it.
    Click,
    /// Give it the focus.
    Focus,
    /// Step its value up.
    Increment,
    /// Step its value down.
    Decrement,
    /// Give it this value.
    SetValue(Value),
    /// Select its text from the first byte index to the second, where the caret goes.
    SetSelection(usize, usize),
    /// Scroll by this many of its own widths and heights.
    Scroll(Point),
    /// Move its selected text to the clipboard.
    Cut,
    /// Copy its selected text to the clipboard.
    Copy,
    /// Put the clipboard's text in place of its selection.
    Paste,
    /// Select all its text.
    SelectAll,
}

/// A widget's account of itself. Start from [`new`](Self::new), and set the fields that apply.
///
/// ```
/// use rimlight::{Role, Semantics, Value};
///
/// let mut gauge = Semantics::new(Role::ProgressBar).with_name("Pressure").with_value(Value::Number(6.4));
/// gauge.range = Some([0.0, 10.0]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Semantics {
    /// What it is.
    pub role: Role,
    /// What it is called.
    pub name: String,
    /// More about it.
    pub description: String,
    /// What it holds. A password is given as bullets.
    pub value: Option<Value>,
    /// The least and the greatest number.
    pub range: Option<[f64; 2]>,
    /// The names of what [`Value::Index`] picks among. [`Painter::add_option`](crate::Painter::add_option)
    /// tells where they are.
    pub options: Vec<String>,
    /// Its index among its like, and how many there are.
    pub position: Option<[usize; 2]>,
    /// How many branches of a tree it lies in.
    pub depth: Option<usize>,
    /// Whether its menu or its branch is open.
    pub expanded: Option<bool>,
    /// Whether several of its rows can be selected.
    pub multiple: bool,
    /// Whether its table is sorted by its column, and if so whether from the greatest down.
    pub descending: Option<bool>,
    /// The byte of its text at which the selection starts, and that of the caret.
    pub selection: Option<[usize; 2]>,
    /// What shows while it is empty.
    pub placeholder: String,
    /// Whether its value is wrong.
    pub invalid: bool,
    /// Whether its text is hidden.
    pub password: bool,
    /// Whether its text may have several lines.
    pub multiline: bool,
    /// Whether its text cannot be changed.
    pub read_only: bool,
    /// The on-screen keys that suit it.
    pub input_mode: InputMode,
}

impl Semantics {
    /// Something with this role, and nothing more to tell.
    pub fn new(role: Role) -> Self {
        Self { role, ..Self::default() }
    }

    /// The same with a name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The same with a value.
    pub fn with_value(self, value: Value) -> Self {
        Self { value: Some(value), ..self }
    }
}

impl Role {
    /// Whether, with no name of its own, it is named by the text inside it.
    pub(crate) fn is_named_by_content(self) -> bool {
        self.is_row() || matches!(self, Self::Button | Self::MenuItem | Self::Dialog)
    }

    /// Whether it is a row of a list, a table or a tree.
    pub(crate) fn is_row(self) -> bool {
        matches!(self, Self::ListItem | Self::TableRow | Self::TreeItem)
    }
}

impl Ui {
    /// What the node's widget tells of itself. The node's [`accessible_name`](crate::Node::set_accessible_name)
    /// overrides the name. A button or a row that has none takes the text inside it, and a dialog its first text. A
    /// tooltip describes its parent.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn semantics(&self, node: impl Into<NodeId>) -> Semantics {
        let key = self.live(node);
        let slot = &self.tree.slots[key];
        let mut own = slot.node().semantics();
        if let Some(name) = slot.node().accessible_name() {
            name.clone_into(&mut own.name);
        } else if own.name.is_empty() && own.role.is_named_by_content() {
            let names = self.names_inside(key).take(if own.role == Role::Dialog { 1 } else { usize::MAX });
            own.name = names.collect::<Vec<_>>().join(" ");
        }
        let overlays = self.overlays.all().filter(|&overlay| self.tree.slots[overlay].parent == Some(key));
        let hint = overlays.map(|key| self.tree.slots[key].node().semantics()).find(|hint| hint.role == Role::Tooltip);
        if let Some(Semantics { name, .. }) = hint {
            *(if own.name.is_empty() { &mut own.name } else { &mut own.description }) = name;
        }
        own
    }

    fn names_inside(&self, key: NodeKey) -> impl Iterator<Item = String> {
        let inside = self.tree.walk(key, move |other, slot| other == key || slot.node().visible() && !slot.floats);
        let name = |key| {
            let node = self.tree.slots[key].node();
            node.accessible_name().map_or_else(|| node.semantics().name, str::to_owned)
        };
        inside.skip(1).map(name).filter(|name| !name.is_empty())
    }

    /// Where one of the node's [options](Semantics::options) is drawn, in the node's units.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn option_rect(&mut self, node: impl Into<NodeId>, index: usize) -> Option<Rect> {
        self.settled(node).0.placed.list.options.get(index).copied()
    }

    /// Does something to a node as the user would, so its signals fire, and tells whether it was used. Nothing is done
    /// to a node that is gone, hidden, disabled or under a dialog.
    pub fn perform(&mut self, node: impl Into<NodeId>, action: Action) -> bool {
        let key = node.into().0;
        self.take_from_user(move |ui| {
            ui.settle();
            ui.is_usable(key)
                && match action {
                    Action::Click => ui.activate(key),
                    Action::Focus => ui.set_focus(NodeId(key)),
                    Action::Increment
                    | Action::Decrement
                    | Action::SetValue(_)
                    | Action::SetSelection(..)
                    | Action::Cut
                    | Action::Copy
                    | Action::Paste
                    | Action::SelectAll
                    | Action::Scroll(_) => ui.deliver(key, &Event::Action(action)),
                }
        })
    }
}
