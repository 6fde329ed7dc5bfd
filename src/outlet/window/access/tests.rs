//! Reads the updates as AccessKit's platform adapters do.

use accesskit::{Action as Asked, ActionData, ActionRequest, Role as Native, ScrollUnit, Toggled, TreeId};
use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler, common_filter};

use super::mirror::Mirror;
use super::request;
use crate::{
    Action, Arrangement, Button, Checkbox, Column, Context, Dropdown, Event, Fit, Handle, Interaction, Label, List,
    Node, NodeId, Overlay, Painter, Point, RadioGroup, Rect, Role, Semantics, Slider, Tabs, Text, TextField, Ui, Value,
    Widget,
};

/// A widget that is whatever it is told to be, and notes what is asked of it.
struct Custom {
    semantics: Semantics,
    overlay: Option<Overlay>,
    asked: Vec<Action>,
}

fn custom(semantics: Semantics) -> Node<Custom> {
    let overlay = match semantics.role {
        Role::Dialog => Some(Overlay::centered().with_modal(true)),
        Role::Menu | Role::Tooltip => Some(Overlay::below()),
        _ => None,
    };
    Node::new(Custom { semantics, overlay, asked: Vec::new() }).with_size(100.0, 60.0)
}

impl Widget for Custom {
    fn paint(&self, painter: &mut Painter<'_>) {
        (0..self.semantics.options.len())
            .for_each(|at| painter.add_option(Rect::new(at as f32 * 30.0, 0.0, 30.0, 20.0)));
        if let Some(Value::Text(text)) = &self.semantics.value {
            painter.text(&Text::new(text), painter.rect());
        }
    }

    fn arrangement(&self) -> Arrangement {
        if self.semantics.role == Role::List { Arrangement::Rows } else { Arrangement::Stack }
    }

    fn interaction(&self) -> Interaction {
        match self.semantics.role {
            Role::Tabs | Role::TextField | Role::Dropdown | Role::List => Interaction::Focus,
            _ => Interaction::None,
        }
    }

    fn event(&mut self, event: &Event, _: &mut Context<'_>) -> bool {
        match event {
            Event::Action(action) => self.asked.push(action.clone()),
            Event::Click(_) => self.asked.push(Action::Click),
            _ => return false,
        }
        true
    }

    fn overlay(&self) -> Option<Overlay> {
        self.overlay
    }

    fn semantics(&self) -> Semantics {
        self.semantics.clone()
    }
}

fn named(role: Role, name: &str) -> Semantics {
    Semantics::new(role).with_name(name)
}

fn picker(role: Role, picked: usize) -> Semantics {
    let options = ["Tea", "Coffee"].map(String::from).into();
    Semantics { options, ..named(role, "Drink").with_value(Value::Index(Some(picked))) }
}

fn field(text: &str, selection: [usize; 2]) -> Semantics {
    Semantics { selection: Some(selection), ..named(Role::TextField, "Note").with_value(Value::Text(text.into())) }
}

struct Unheard;

impl TreeChangeHandler for Unheard {
    fn node_added(&mut self, _: &NodeRef) {}
    fn node_updated(&mut self, _: &NodeRef, _: &NodeRef) {}
    fn focus_moved(&mut self, _: Option<&NodeRef>, _: Option<&NodeRef>) {}
    fn node_removed(&mut self, _: &NodeRef) {}
}

struct Reader {
    mirror: Mirror,
    tree: Tree,
}

fn name(node: &NodeRef<'_>) -> String {
    if node.label_comes_from_value() { node.value() } else { node.label() }.unwrap_or_default()
}

fn subtree(node: NodeRef<'_>) -> Vec<NodeRef<'_>> {
    std::iter::once(node).chain(node.children().flat_map(subtree)).collect()
}

impl Reader {
    fn new(ui: &mut Ui) -> Self {
        ui.take_touched();
        let mut mirror = Mirror::new("Title");
        Self { tree: Tree::new(mirror.update(ui, &[]), true), mirror }
    }

    /// Tells how many nodes were sent.
    fn catch_up(&mut self, ui: &mut Ui) -> usize {
        let touched = ui.take_touched().unwrap();
        let update = self.mirror.update(ui, &touched);
        let count = update.nodes.len();
        self.tree.update_and_process_changes(update, &mut Unheard);
        count
    }

    #[track_caller]
    fn get(&self, wanted: &str) -> NodeRef<'_> {
        subtree(self.tree.state().root()).into_iter().find(|node| name(node) == wanted).expect("no such name")
    }

    fn ask(&self, ui: &mut Ui, name: &str, action: Asked, data: Option<ActionData>) -> bool {
        let target_node = self.get(name).locate().0;
        request::perform(&self.mirror, ui, ActionRequest { action, target_tree: TreeId::ROOT, target_node, data })
    }

    /// What a user hears of the window's content.
    fn outline(&self) -> String {
        fn inside(node: NodeRef<'_>) -> String {
            let child = |child: NodeRef<'_>| format!("{:?} {}({})", child.role(), name(&child), inside(child));
            Vec::from_iter(node.filtered_children(common_filter).map(child)).join(", ").replace("()", "")
        }
        inside(self.tree.state().root())
    }

    /// Everything about every node, with ids replaced by places in the tree.
    fn dump(&self) -> Vec<String> {
        let all = subtree(self.tree.state().root());
        let place = |id| all.iter().position(|node| node.locate().0 == id).unwrap();
        let line = |node: &NodeRef<'_>| {
            let mut data = node.data().clone();
            let ends =
                data.text_selection().map(|it| [it.anchor, it.focus].map(|at| (place(at.node), at.character_index)));
            let links = [data.previous_on_line(), data.next_on_line()].map(|id| id.map(place));
            data.clear_children();
            data.clear_text_selection();
            data.clear_previous_on_line();
            data.clear_next_on_line();
            format!("{data:?} {ends:?} {links:?} {} {}", node.children().count(), node.is_focused())
        };
        all.iter().map(line).collect()
    }
}

const ROLES: [(Role, Native); 31] = [
    (Role::Group, Native::Group),
    (Role::Label, Native::Label),
    (Role::Image, Native::Image),
    (Role::Button, Native::Button),
    (Role::Checkbox, Native::CheckBox),
    (Role::Switch, Native::Switch),
    (Role::RadioGroup, Native::RadioGroup),
    (Role::Slider, Native::Slider),
    (Role::ProgressBar, Native::ProgressIndicator),
    (Role::TextField, Native::TextInput),
    (Role::ScrollView, Native::ScrollView),
    (Role::List, Native::ListBox),
    (Role::ListItem, Native::ListBoxOption),
    (Role::Tabs, Native::Group),
    (Role::Dialog, Native::Dialog),
    (Role::Dropdown, Native::ComboBox),
    (Role::Menu, Native::Menu),
    (Role::MenuItem, Native::MenuItem),
    (Role::Tooltip, Native::Tooltip),
    (Role::Meter, Native::Meter),
    (Role::Figure, Native::Figure),
    (Role::NumberField, Native::SpinButton),
    (Role::Calendar, Native::Grid),
    (Role::Status, Native::Status),
    (Role::Splitter, Native::Splitter),
    (Role::MenuBar, Native::MenuBar),
    (Role::Table, Native::Grid),
    (Role::TableRow, Native::Row),
    (Role::ColumnHeading, Native::ColumnHeader),
    (Role::Tree, Native::Tree),
    (Role::TreeItem, Native::TreeItem),
];

/// A UI that holds one custom widget.
fn alone(semantics: Semantics) -> (Ui, Handle<Custom>, Reader) {
    let mut ui = Ui::new();
    let node = ui.add(ui.root(), custom(semantics));
    let reader = Reader::new(&mut ui);
    (ui, node, reader)
}

#[test]
fn a_custom_widget_of_any_role_is_read_with_its_name() {
    for (role, native) in ROLES {
        let outline = alone(named(role, "It")).2.outline();
        assert!(outline.contains(&format!("{native:?} It")), "{role:?} gave {outline}");
    }
}

#[test]
fn controls_tell_their_values_and_do_what_is_asked() {
    let mut ui = Ui::new();
    ui.add(ui.root(), Checkbox::new("Gift"));
    let slider = ui.add(ui.root(), Slider::new(0.0, 1.0).with_accessible_name("Volume"));
    let mut reader = Reader::new(&mut ui);
    assert_eq!(reader.get("Gift").toggled(), Some(Toggled::False));
    assert!(reader.ask(&mut ui, "Gift", Asked::Click, None));
    assert!(reader.ask(&mut ui, "Volume", Asked::SetValue, Some(ActionData::NumericValue(0.5))));
    assert!(!reader.ask(&mut ui, "Volume", Asked::SetValue, Some(ActionData::NumericValue(f64::NAN))));
    assert!(reader.ask(&mut ui, "Volume", Asked::Focus, None));
    reader.catch_up(&mut ui);
    let volume = reader.get("Volume");
    assert_eq!((volume.numeric_value(), volume.max_numeric_value(), volume.is_focused()), (Some(0.5), Some(1.0), true));
    assert_eq!(reader.get("Gift").toggled(), Some(Toggled::True));
    assert!(reader.ask(&mut ui, "Volume", Asked::Increment, None) && ui[slider].value() > 0.5);
    ui.remove(slider);
    assert!(!reader.ask(&mut ui, "Volume", Asked::ScrollIntoView, None));
}

#[test]
fn a_tab_that_is_scrolled_away_can_be_brought_into_view_and_clicked() {
    let mut ui = Ui::new();
    let names = (1..=9).map(|number| format!("Section {number}"));
    let tabs = ui.add(ui.root(), crate::Tabs::new(names).with_size(300.0, 100.0));
    let mut reader = Reader::new(&mut ui);
    let is_in_view =
        |reader: &Reader, name| reader.get(name).bounding_box().is_some_and(|tab| tab.x0 >= 0.0 && tab.x1 <= 300.0);
    assert!(!is_in_view(&reader, "Section 8") && reader.ask(&mut ui, "Section 8", Asked::ScrollIntoView, None));
    reader.catch_up(&mut ui);
    assert!(is_in_view(&reader, "Section 8") && ui[tabs].selected() == 0);
    assert!(reader.ask(&mut ui, "Section 3", Asked::Click, None));
    reader.catch_up(&mut ui);
    assert!(is_in_view(&reader, "Section 3") && ui[tabs].selected() == 2);
}

#[test]
fn options_are_nodes_with_boxes_in_pixels_and_the_picked_one_has_the_focus() {
    let mut ui = Ui::new();
    ui.set_design(200.0, 100.0, Fit::ShowAll);
    ui.set_screen_size(500, 200);
    let tabs = ui.add(ui.root(), custom(picker(Role::Tabs, 0)).with_position(10.0, 5.0));
    ui.add(tabs, Label::new("Page"));
    ui.add(ui.root(), RadioGroup::new(["Small", "Large"]));
    ui.set_focus(tabs);
    let mut reader = Reader::new(&mut ui);
    assert_eq!(
        reader.outline(),
        "Group Drink(TabList (Tab Tea, Tab Coffee), Label Page), RadioGroup (RadioButton Small, RadioButton Large)"
    );
    let (tea, coffee) = (reader.get("Tea"), reader.get("Coffee"));
    assert_eq!(coffee.bounding_box(), Some(accesskit::Rect::new(130.0, 10.0, 190.0, 50.0)));
    assert_eq!((coffee.position_in_set(), coffee.size_of_set_from_container(&common_filter)), (Some(1), Some(2)));
    assert_eq!((tea.is_selected(), tea.is_focused(), coffee.is_selected()), (Some(true), true, Some(false)));
    assert!(reader.ask(&mut ui, "Coffee", Asked::Click, None) && reader.ask(&mut ui, "Large", Asked::Click, None));
    assert_eq!(ui[tabs].asked, [Action::SetValue(Value::Index(Some(1)))]);
    reader.catch_up(&mut ui);
    assert_eq!(reader.get("Large").toggled(), Some(Toggled::True));
}

#[test]
fn a_dropdown_has_its_pick_as_its_value_and_opens_only_while_closed() {
    let (mut ui, node, reader) = alone(Semantics { expanded: Some(false), ..picker(Role::Dropdown, 1) });
    assert_eq!(reader.outline(), "ComboBox Drink");
    assert_eq!(reader.get("Drink").value().as_deref(), Some("Coffee"));
    assert_eq!(reader.get("Drink").data().is_expanded(), Some(false));
    assert!(!reader.ask(&mut ui, "Drink", Asked::Collapse, None) && reader.ask(&mut ui, "Drink", Asked::Expand, None));
    assert_eq!(ui[node].asked, [Action::Click]);
}

#[test]
fn a_list_tells_of_rows_that_it_has_not_built_and_scrolls() {
    let (mut ui, list, mut reader) = alone(named(Role::List, "Songs"));
    for (row, name) in [(8, "B"), (7, "A")] {
        let item = Semantics { position: Some([row, 900]), ..named(Role::ListItem, name) };
        let item = ui.add(list, custom(item.with_value(Value::Bool(row == 8))));
        ui[item].set_row_index(row);
    }
    reader.catch_up(&mut ui);
    assert_eq!(reader.outline(), "ListBox Songs(ListBoxOption A, ListBoxOption B)");
    let row = reader.get("B");
    assert_eq!((row.position_in_set(), row.size_of_set_from_container(&common_filter)), (Some(8), Some(900)));
    assert_eq!(row.is_selected(), Some(true));
    reader.ask(&mut ui, "Songs", Asked::ScrollDown, Some(ActionData::ScrollUnit(ScrollUnit::Page)));
    reader.ask(&mut ui, "Songs", Asked::ScrollLeft, Some(ActionData::ScrollUnit(ScrollUnit::Item)));
    assert_eq!(ui[list].asked, [Point::new(0.0, 1.0), Point::new(-0.1, 0.0)].map(Action::Scroll));
}

#[test]
fn text_that_names_a_button_or_a_dialog_is_read_once() {
    let (mut ui, dialog, mut reader) = alone(Semantics::new(Role::Dialog));
    let [title, _] = ["Delete?", "It is final."].map(|text| ui.add(dialog, Label::new(text)));
    let button = ui.add(dialog, Button::new(""));
    let column = ui.add(button, Column::new());
    let label = ui.add(column, Label::new("Yes"));
    reader.catch_up(&mut ui);
    assert_eq!(reader.outline(), "Dialog Delete?(Label It is final., Button Yes)");
    ui[label].set_text("No");
    ui[title].set_visible(false);
    reader.catch_up(&mut ui);
    assert_eq!(reader.outline(), "Dialog It is final.(Button No)");
}

#[test]
fn what_is_disabled_or_under_a_dialog_offers_no_click() {
    let mut ui = Ui::new();
    let column = ui.add(ui.root(), Column::new().with_enabled(false));
    ui.add(column, Button::new("Buy"));
    let mut reader = Reader::new(&mut ui);
    let state = |reader: &Reader| (reader.get("Buy").is_disabled(), reader.get("Buy").is_clickable(&common_filter));
    assert_eq!(state(&reader), (true, false));
    ui[column].set_enabled(true);
    let dialog = ui.add(ui.root(), custom(named(Role::Dialog, "Wait")));
    reader.catch_up(&mut ui);
    assert_eq!(state(&reader), (false, false));
    assert!(reader.get("Wait").is_modal() && reader.get("Wait").is_focused());
    ui.remove(dialog);
    reader.catch_up(&mut ui);
    assert_eq!(state(&reader), (false, true));
}

#[test]
fn a_field_gives_its_text_and_selection_and_takes_them_back() {
    let (long, tall) = ("x".repeat(600), format!("e{}", "\u{301}".repeat(200)));
    for text in ["", "né 👨‍👩‍👧 שלום", "one\r\n\ntwo\n", &long, &tall] {
        let from = text.chars().next().filter(|_| text != tall).map_or(0, char::len_utf8);
        let (mut ui, node, reader) = alone(field(text, [text.len(), from]));
        let note = reader.get("Note");
        let selection = note.text_selection().unwrap();
        assert_eq!((note.document_range().text().as_str(), selection.text().as_str()), (text, &text[from..]));
        let data = || Some(ActionData::SetTextSelection(*note.data().text_selection().unwrap()));
        assert!(reader.ask(&mut ui, "Note", Asked::SetTextSelection, data()));
        assert_eq!(ui[node].asked, [Action::SetSelection(text.len(), from)]);
        ui[node].semantics = field("ü", [0, 0]);
        assert!(!reader.ask(&mut ui, "Note", Asked::SetTextSelection, data()));
    }
}

#[test]
#[cfg(feature = "default-font")]
fn a_field_is_read_by_the_words_and_lines_that_are_drawn() {
    let (mut ui, node, reader) = alone(field("wrapping happens here", [9, 16]));
    let (note, layout) = (reader.get("Note"), ui.text_layout(node).unwrap());
    let start = note.document_range().start();
    assert_eq!(start.forward_to_line_start().to_global_usv_index(), 9);
    assert_eq!(start.forward_to_word_start().forward_to_word_start().to_global_usv_index(), 17);
    let (told, drawn) = (note.text_selection().unwrap().bounding_boxes()[0], layout.selection_rects(9..16)[0]);
    let sides = [(told.x0, drawn.x), (told.y0, drawn.y), (told.x1, drawn.right()), (told.y1, drawn.bottom())];
    assert!(sides.iter().all(|&(told, drawn)| (told - f64::from(drawn)).abs() <= 1.0), "{sides:?}");
}

#[test]
fn a_field_tells_its_hint_and_its_faults() {
    let secret = Semantics { password: true, invalid: true, placeholder: "PIN".into(), ..field("", [0, 0]) };
    let (mut ui, _, reader) = alone(Semantics { read_only: true, ..secret });
    let note = reader.get("Note");
    assert_eq!((note.role(), note.placeholder()), (Native::PasswordInput, Some("PIN")));
    assert!(note.data().invalid().is_some() && note.is_read_only());
    assert!(!reader.ask(&mut ui, "Note", Asked::SetValue, Some(ActionData::Value("1".into()))));
}

#[test]
fn a_dropdown_is_opened_and_picked_from() {
    let mut ui = Ui::new();
    ui.add(ui.root(), Dropdown::new(["Tea", "Coffee"]).with_selected(0).with_accessible_name("Drink"));
    let mut reader = Reader::new(&mut ui);
    assert!(reader.ask(&mut ui, "Drink", Asked::Expand, None));
    reader.catch_up(&mut ui);
    assert_eq!(reader.outline(), "ComboBox Drink(Menu (MenuItemCheckBox Tea, MenuItemCheckBox Coffee))");
    assert_eq!((reader.get("Tea").is_selected(), reader.get("Tea").toggled()), (Some(true), Some(Toggled::True)));
    assert!(reader.ask(&mut ui, "Coffee", Asked::Click, None));
    reader.catch_up(&mut ui);
    assert_eq!(reader.outline(), "ComboBox Drink");
    assert_eq!(reader.get("Drink").value().as_deref(), Some("Coffee"));
}

#[test]
fn a_long_list_is_read_a_page_at_a_time() {
    let mut ui = Ui::new();
    let list = List::new(1000, |ui, row, index| _ = ui.add(row, Label::new(format!("Song {index}"))));
    ui.add(ui.root(), list.with_size(200.0, 200.0).with_accessible_name("Songs"));
    let mut reader = Reader::new(&mut ui);
    assert!(reader.outline().starts_with("ListBox Songs(ListBoxOption Song 0, ListBoxOption Song 1, "));
    assert_eq!(reader.get("Song 1").size_of_set_from_container(&common_filter), Some(1000));
    for _ in 0..5 {
        assert!(reader.ask(&mut ui, "Songs", Asked::ScrollDown, None));
        ui.pass_time(std::time::Duration::from_secs(1), false);
        reader.catch_up(&mut ui);
        assert_eq!(reader.dump(), Reader::new(&mut ui).dump());
    }
    assert!(!reader.outline().contains("Song 0"));
}

#[test]
fn only_the_page_of_the_picked_tab_is_read() {
    let mut ui = Ui::new();
    let tabs = ui.add(ui.root(), Tabs::new(["One", "Two"]));
    ui.add(tabs, Label::new("First"));
    ui.add(tabs, TextField::new().with_accessible_name("Second"));
    let mut reader = Reader::new(&mut ui);
    assert_eq!(reader.outline(), "Group (TabList (Tab One, Tab Two), Label First)");
    assert!(reader.ask(&mut ui, "Two", Asked::Click, None));
    ui.pass_time(std::time::Duration::from_secs(1), false);
    reader.catch_up(&mut ui);
    assert_eq!(reader.outline(), "Group (TabList (Tab One, Tab Two), TextInput Second)");
}

#[test]
fn the_lit_item_of_a_field_s_menu_is_read_as_the_focus() {
    let mut ui = Ui::new();
    let note = ui.add(ui.root(), TextField::new().with_text("tea").with_accessible_name("Note"));
    ui.set_focus(note);
    ui[note].select_all();
    let mut reader = Reader::new(&mut ui);
    for (key, focused) in [("ContextMenu", "Cut"), ("ArrowDown", "Copy"), ("Escape", "Note"), ("ContextMenu", "Cut")] {
        ui.input(crate::KeyEvent::new(key, crate::KeyState::Pressed));
        reader.catch_up(&mut ui);
        assert!(reader.get(focused).is_focused(), "{key}");
    }
    assert!(reader.ask(&mut ui, "Cut", Asked::Click, None));
    assert_eq!(ui[note].text(), "");
}

#[test]
fn only_what_changed_is_sent() {
    let mut ui = Ui::new();
    let column = ui.add(ui.root(), Column::new());
    let boxes: Vec<_> = (0..100).map(|_| ui.add(column, Checkbox::new("Tick"))).collect();
    let mut reader = Reader::new(&mut ui);
    assert_eq!(reader.catch_up(&mut ui), 0);
    ui[boxes[3]].set_opacity(0.5);
    ui[boxes[50]].set_checked(true);
    assert_eq!(reader.catch_up(&mut ui), 1);
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn text(&mut self) -> &'static str {
        ["", "", "One", "Two words that wrap", "é\nü\n"][self.below(5)]
    }

    fn semantics(&mut self, role: Role) -> Semantics {
        let semantics = match role {
            Role::TextField => field(self.text(), [self.below(9), self.below(9)]),
            Role::Tabs | Role::RadioGroup | Role::Dropdown if self.below(4) > 0 => picker(role, self.below(3)),
            Role::ListItem | Role::MenuItem => Semantics { position: Some([0, self.below(9)]), ..Semantics::new(role) },
            _ => Semantics::new(role),
        };
        semantics.with_name(self.text())
    }

    fn edit(&mut self, ui: &mut Ui, nodes: &mut Vec<NodeId>) {
        nodes.retain(|&node| ui.get(node).is_some());
        let node = nodes[self.below(nodes.len())];
        match self.below(16) {
            0..=2 => {
                let role = ROLES[self.below(ROLES.len())].0;
                nodes.push(ui.add(node, custom(self.semantics(role))).into());
            }
            3 => nodes.push(ui.add(node, Label::new(self.text())).into()),
            4 => nodes.push(ui.add(node, Button::new(self.text())).into()),
            5 => nodes.push(ui.add(node, Column::new()).into()),
            6 if node != ui.root() => _ = ui.remove(node),
            7 => ui[node].set_visible(false),
            8 => nodes.iter().filter(|_| self.below(3) > 0).for_each(|&node| {
                if !ui[node].visible() {
                    ui[node].set_visible(true);
                }
            }),
            9 => ui[node].set_enabled(self.below(3) > 0),
            10 => match (self.text(), self.below(2)) {
                (_, 0) => ui[node].clear_accessible_name(),
                (name, _) => ui[node].set_accessible_name(name),
            },
            11 => ui[node].set_position(self.below(90) as f32, self.below(90) as f32),
            12 => ui[node].set_row_index(self.below(5)),
            13 => _ = ui.set_focus(node),
            14 if self.below(4) == 0 => ui.set_screen_size(200 + self.below(200) as u32, 300),
            _ => {
                if let Some(custom) = ui.downcast::<Custom>(node) {
                    ui[custom].semantics = self.semantics(ui[custom].semantics.role);
                } else if let Some(label) = ui.downcast::<Label>(node) {
                    ui[label].set_text(self.text());
                }
            }
        }
    }
}

#[test]
fn updates_add_up_to_the_whole_tree_under_random_edits() {
    for seed in 0..60 {
        let (mut ui, mut dice) = (Ui::new(), Dice(seed));
        let (mut nodes, mut reader) = (vec![ui.root()], Reader::new(&mut ui));
        for step in 0..120 {
            (0..=dice.below(4)).for_each(|_| dice.edit(&mut ui, &mut nodes));
            reader.catch_up(&mut ui);
            assert_eq!(reader.dump(), Reader::new(&mut ui).dump(), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_table_is_read_by_rows_and_cells_and_a_branch_opens() {
    use crate::{Table, TableColumn, Tree, TreeItem};
    let mut ui = Ui::new();
    let table = Table::new([TableColumn::new("n", "Pump").with_sortable(true)])
        .with_items(2, |item, _| ["Feed", "Drain"][item].into());
    ui.add(ui.root(), table);
    let tree =
        ui.add(ui.root(), Tree::new([TreeItem::new("Hall").with_children(["Boiler"])]).with_position(300.0, 0.0));
    let mut reader = Reader::new(&mut ui);
    assert!(ui.input(crate::Input::Press(crate::Pointer::Mouse, crate::PixelPoint::new(20.0, 20.0))));
    ui.input(crate::Input::Release(crate::Pointer::Mouse, crate::PixelPoint::new(20.0, 20.0)));
    assert!(reader.ask(&mut ui, "Hall", Asked::Expand, None));
    reader.catch_up(&mut ui);
    assert_eq!(
        reader.outline(),
        "Grid (Row Pump(ColumnHeader Pump), Row Drain(Cell Drain), Row Feed(Cell Feed)), Tree (TreeItem Hall, TreeItem Boiler)"
    );
    assert_eq!((reader.get("Boiler").data().level(), ui[tree].selected()), (Some(1), None));
}
