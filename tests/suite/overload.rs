//! Nodes that are past the limit of work: a live screen goes on without them, and any other frame names them.

use std::cell::Cell;
use std::rc::Rc;

use rimlight::{
    Button, Color, Column, ErrorKind, Handle, Input, Label, Measurement, Measurer, Node, Painter, Panel, PixelPoint,
    Pointer, Ui, Widget, Work,
};

use crate::common::{Live, listen, millis, node};

const TOO_MUCH: u64 = 5_000_000_000;

/// A red square that says it takes so many nanoseconds to measure and to paint.
#[derive(Default)]
struct Costly {
    measuring: u64,
    painting: u64,
    /// The work that it has been allowed.
    done: Rc<Cell<u64>>,
}

impl Costly {
    fn spend(&self, units: u64) {
        let allowed = (0..100).take_while(|_| Work::Shapes.spend(units / 100, 1)).count() as u64;
        self.done.update(|done| done + allowed * (units / 100));
    }
}

impl Widget for Costly {
    fn measure(&self, _: &mut Measurer<'_>) -> Measurement {
        self.spend(self.measuring);
        Measurement::new(20.0, 20.0)
    }

    fn paint(&self, painter: &mut Painter<'_>) {
        self.spend(self.painting);
        painter.fill_box(painter.rect(), 0.0, Color::RED);
    }

    fn kind(&self) -> &'static str {
        "costly"
    }
}

fn costly(id: &str, measuring: u64, painting: u64) -> Node<Costly> {
    Node::new(Costly { measuring, painting, ..Costly::default() }).with_id(id)
}

/// A column of a title, some nodes and a button.
fn page(nodes: impl IntoIterator<Item = Node<Costly>>) -> (Ui, Vec<Handle<Costly>>) {
    let mut ui = Ui::new();
    let column = ui.add(ui.root(), Column::new().with_id("page"));
    ui.add(column, Label::new("Menu"));
    let nodes = nodes.into_iter().map(|own| ui.add(column, own)).collect();
    ui.add(column, Button::new("Pay").with_id("pay"));
    (ui, nodes)
}

fn left_out(ui: &Ui) -> Vec<&str> {
    ui.left_out().into_iter().map(|own| ui[own].id().unwrap_or("")).collect()
}

fn can_pay(live: &mut Live) -> bool {
    let (heard, middle) = (listen(&mut live.ui), live.ui.rect(node(&live.ui, "pay")).center());
    let at = PixelPoint::new(middle.x, middle.y);
    for input in [Input::Press(Pointer::Mouse, at), Input::Release(Pointer::Mouse, at)] {
        live.ui.input(input);
    }
    heard().iter().any(|line| line.contains("clicked"))
}

#[test]
fn a_live_screen_leaves_out_only_what_costs_too_much_and_names_it() {
    let nodes = [("a", 0, TOO_MUCH), ("fair", 0, 50_000_000), ("b", TOO_MUCH, 0), ("c", 0, TOO_MUCH), ("light", 9, 9)];
    let mut live = Live::new(page(nodes.map(|(id, measuring, painting)| costly(id, measuring, painting))).0, 99, 199);
    let errors = live.errors();
    assert_eq!(left_out(&live.ui), ["a", "b", "c"]);
    assert!(!live.draw() && live.ui.deadline().is_none());
    let mut heard = errors();
    heard[0].1.sort();
    assert!(heard.len() == 1 && heard[0].1 == ["a", "b", "c"], "{heard:?}");
    assert!(heard[0].0.contains("the screen goes on without the costly `b`, the costly `"), "{heard:?}");

    // What could not be painted keeps its room, and what could not be measured has none.
    let (mut rest, nodes) = page(["a", "fair", "c", "light"].map(|id| costly(id, 0, 0)));
    [0, 2].into_iter().for_each(|index| rest[nodes[index]].set_opacity(0.0));
    assert!(live.screen() == Live::new(rest, 99, 199).screen() && live.screen() == live.ui.snapshot().unwrap());
    assert!(can_pay(&mut live));
}

#[test]
fn input_that_comes_before_the_next_frame_finds_the_rest_in_place() {
    let (ui, nodes) = page([costly("a", 0, 0)]);
    let mut live = Live::new(ui, 99, 99);
    let (errors, heard) = (live.errors(), listen(&mut live.ui));
    live.ui[nodes[0]].measuring = TOO_MUCH;
    live.ui.apply(&r#"{"click": "pay"}"#.parse().unwrap()).unwrap();
    assert!(heard().iter().any(|line| line.contains("clicked")) && left_out(&live.ui) == ["a"]);
    live.draw();
    assert_eq!(errors().len(), 1);
}

#[test]
fn a_frame_that_is_not_live_names_the_same_nodes() {
    let nameless = Node::new(Costly { painting: TOO_MUCH, ..Costly::default() });
    let mut ui = page([costly("a", 0, TOO_MUCH), costly("fair", 0, 9000), nameless]).0;
    let error = ui.snapshot().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Overloaded);
    let names = "; the most goes on the costly that is child 4 of `page` and the costly `a`";
    assert!(error.to_string().ends_with(names) && ui.left_out().is_empty(), "{error}");
}

#[test]
fn the_children_of_a_node_whose_drawing_is_left_out_stay() {
    let mut ui = Ui::new();
    let card = ui.add(ui.root(), costly("card", 0, TOO_MUCH));
    ui.add(card, Button::new("Pay").with_id("pay"));
    let mut live = Live::new(ui, 99, 99);
    assert!(left_out(&live.ui) == ["card"] && can_pay(&mut live));
}

#[test]
fn a_node_comes_back_once_it_costs_less_and_not_for_other_changes() {
    for (measuring, painting) in [(TOO_MUCH, 0), (0, TOO_MUCH)] {
        let (mut ui, nodes) = page([costly("a", measuring, painting)]);
        let inner = ui.add(nodes[0], Column::new());
        ui.add(inner, Label::new("In"));
        let (mut live, heavy) = (Live::new(ui, 99, 99), nodes[0]);
        let done = live.ui[heavy].done.take();
        let (root, pay) = (live.ui.root(), node(&live.ui, "pay"));
        live.ui[pay].set_opacity(0.5);
        live.ui[root].set_background(Color::BLUE);
        assert!(live.draw() && done > 0 && live.ui[heavy].done.get() == 0);

        (live.ui[heavy].measuring, live.ui[heavy].painting) = (0, 0);
        assert!(live.ui.update() && live.draw() && live.ui.left_out().is_empty());
        let (screen, mut ui) = (live.screen(), live.ui);
        ui.set_work_limited(false);
        assert!(screen == rimlight::testing::Harness::new(ui, 99, 99).bitmap());
        assert!(screen.as_rgba().chunks(4).any(|pixel| pixel == Color::RED.to_rgba()));
    }
}

#[test]
fn a_node_that_keeps_changing_stalls_the_screen_only_once_and_gets_a_whole_trial_when_it_rests() {
    let (ui, nodes) = page([costly("a", 0, TOO_MUCH)]);
    let (mut live, heavy) = (Live::new(ui, 99, 99), nodes[0]);
    let (errors, done) = (live.errors(), live.ui[heavy].done.clone());
    done.take();
    for _ in 0..50 {
        live.ui[heavy].painting = 1_000_000_000;
        live.ui.advance(millis(100));
        live.draw();
    }
    assert!(done.get() < 500_000_000 && left_out(&live.ui) == ["a"] && errors().len() == 1, "{}", done.get());
    while let Some(rest) = live.ui.deadline() {
        live.ui.advance(rest);
        live.draw();
    }
    assert!(live.ui.left_out().is_empty() && live.ui.time() <= millis(8100));
}

#[test]
fn a_node_that_never_rests_gets_a_whole_trial_in_the_end() {
    let (ui, nodes) = page([costly("a", 0, TOO_MUCH)]);
    let mut live = Live::new(ui, 99, 99);
    for _ in 0..25 {
        live.ui[nodes[0]].painting = 1_000_000_000;
        live.ui.advance(millis(1000));
        live.draw();
    }
    assert!(live.ui.left_out().is_empty());
}

#[test]
fn of_a_crowd_of_nodes_that_are_too_much_together_some_are_left_out_and_nothing_else() {
    let mut ui = Ui::new();
    let crowd = ui.add(ui.root(), Panel::new());
    (0..12_000).for_each(|index| _ = ui.add(crowd, costly(&format!("n{index}"), 0, 10_000_000)));
    ui.add(ui.root(), Button::new("Pay").with_id("pay").with_position(30.0, 30.0));
    let mut live = Live::new(ui, 99, 99);
    let missing = left_out(&live.ui);
    assert!(
        (11_600..11_950).contains(&missing.len()) && missing.iter().all(|id| id.starts_with('n')),
        "{}",
        missing.len()
    );
    assert!(live.screen().pixel(9, 9) == Color::RED && can_pay(&mut live));
}

#[test]
fn a_tree_that_is_drawn_inside_another_has_a_count_of_its_own() {
    struct Preview;
    impl Widget for Preview {
        fn paint(&self, _: &mut Painter<'_>) {
            assert!(Work::Shapes.spend(3_000_000_000_u64, 1));
            assert!(page([costly("a", 0, 3_000_000_000)]).0.snapshot().is_ok());
            assert!(page([costly("a", 0, TOO_MUCH)]).0.snapshot().is_err());
        }
    }
    let mut ui = Ui::new();
    ui.add(ui.root(), Preview);
    assert!(ui.snapshot().is_ok());
}
