//! A long column costs what is on screen, and is laid out and drawn just as if all of it were visited.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use proptest::prelude::*;
use rimlight::Length::Percent;
use rimlight::testing::Harness;
use rimlight::*;

use crate::common::seeded;

/// A column in a view that scrolls.
struct Page {
    screen: Offscreen,
    view: Handle<ScrollView>,
    column: Handle<Column>,
    children: Vec<NodeId>,
}

impl Page {
    fn new() -> Self {
        let mut ui = Ui::new();
        ui.set_system_fonts(false);
        ui.set_screen_size(160, 90);
        let view = ui.add(ui.root(), ScrollView::new().with_size(Percent(100.0), Percent(100.0)));
        let column = ui.add(view, Column::new());
        Self { screen: Offscreen::new(ui), view, column, children: Vec::new() }
    }

    fn ui(&mut self) -> &mut Ui {
        self.screen.ui_mut()
    }

    fn add(&mut self, pick: usize) {
        let (ui, column, text) = (self.screen.ui_mut(), self.column, words(pick));
        let child: NodeId = match pick % 5 {
            0 => ui.add(column, Panel::new().with_size(Percent(40.0), 7.3).with_background(Color::BLUE)).into(),
            1 => ui.add(column, Label::new(text).with_overflow(Overflow::Ellipsis).with_max_lines(2)).into(),
            2 => {
                let row = ui.add(column, Row::new().with_gap(3.0));
                ui.add(row, Label::new(text).with_font_size(9.7));
                ui.add(row, Panel::new().with_size(9.0, 9.0).with_background(Color::RED));
                row.into()
            }
            _ => ui.add(column, Label::new(text).with_font_size(11.1)).into(),
        };
        self.children.push(child);
    }

    fn edit(&mut self, (what, pick, amount): (u8, usize, f32)) {
        let (index, is_even) = (pick % self.children.len(), pick.is_multiple_of(2));
        let (child, view, column) = (self.children[index], self.view, self.column);
        let ui = self.screen.ui_mut();
        let inner = ui.children(child).next().unwrap_or(child);
        let aligns = [AlignItems::Stretch, AlignItems::Start, AlignItems::Center, AlignItems::End];
        match what {
            0..3 => self.add(pick),
            3..6 => _ = ui.remove(self.children.remove(index)),
            6 => ui[inner].set_font_size(6.0 + amount * 20.0),
            7 => ui[child].set_visible(is_even),
            8 => ui[child].set_margin([amount * 9.0, 2.0, amount * 3.0, amount]),
            9 => ui[child].set_size(Extent::Auto, amount * 400.0),
            10 => ui[child].set_min_size(Extent::Auto, amount * 30.0),
            11 => ui[child].set_max_size(amount * 150.0, Extent::Auto),
            12 => ui[inner].set_offset(0.0, amount * 1600.0 - 800.0),
            13 => ui[child].set_position(20.0, amount * 900.0),
            14 => ui[child].set_align_self(aligns[pick % 4]),
            15 => ui[child].set_scale(1.0, amount * 40.0),
            16 => ui[inner]
                .set_box_shadow(Shadow::default().with_color(Color::GREEN).with_offset(5.0, amount * 1000.0 - 500.0)),
            17 => ui[child].set_grow(f32::from(is_even)),
            18 => ui[column].set_gap(amount * 5.0),
            19 => ui[column].set_padding(amount * 7.0),
            20 => ui[column].set_align_items(aligns[pick % 4]),
            21 => ui[column].set_align_self(aligns[pick % 4]),
            22 => ui[column].set_direction(if is_even { Direction::Rtl } else { Direction::Ltr }),
            23 => ui[column].set_scale(1.0, if is_even { 1.0 } else { 0.1 + amount }),
            24 => ui[column].set_size(Extent::Auto, if is_even { Extent::Auto } else { (amount * 2000.0).into() }),
            25 => ui[column].set_justify(if is_even { Justify::Start } else { Justify::End }),
            26 => ui.set_screen_size(100 + pick as u32 % 100, 90),
            27 => ui.reveal(child),
            _ => ui[view].set_scroll(0.0, f64::from(amount) * 1500.0),
        }
    }

    /// Its children are three columns of 32, each 400 high, and enough empty ones to make it long.
    fn with_groups() -> Self {
        let mut page = Self::new();
        let ui = page.screen.ui_mut();
        for _ in 0..3 {
            let group = ui.add(page.column, Column::new().with_size(150.0, 400.0));
            ui.add(group, Panel::new().with_position(120.0, 5.0).with_size(9.0, 390.0).with_background(Color::RED));
            (1..32).for_each(|pick| add_row(ui, group.into(), pick));
            page.children.push(group.into());
        }
        (0..32).for_each(|_| _ = ui.add(page.column, Column::new()));
        page
    }

    fn edit_group(&mut self, (what, pick, amount): (u8, usize, f32)) {
        let (ui, group) = (self.screen.ui_mut(), self.children[pick % 3]);
        let row = ui.children(group).nth(1 + pick % (ui.children(group).count() - 1)).unwrap();
        let bar = ui.children(row).next().unwrap();
        match what {
            0..3 => add_row(ui, group, pick),
            3..5 => _ = ui.remove(row),
            5..7 => ui[bar].set_background(Color::GREEN),
            7..9 => ui[bar].set_offset(60.0, amount * 1600.0 - 800.0),
            9 => ui[row].set_position(80.0, amount * 400.0),
            10 => ui[row].set_visible(amount > 0.5),
            11 => ui[group].set_opacity(amount),
            12 => ui[group].set_offset(0.0, amount * 800.0 - 400.0),
            _ => ui[self.view].set_scroll(0.0, f64::from(amount * 1100.0).round()),
        }
    }

    fn frame(&mut self) -> Bitmap {
        self.screen.draw().unwrap();
        self.screen.bitmap().unwrap()
    }

    fn rects(&mut self) -> Vec<Rect> {
        self.children.clone().into_iter().chain([self.column.into()]).map(|node| self.ui().rect(node)).collect()
    }
}

fn add_row(ui: &mut Ui, group: NodeId, pick: usize) {
    let row = ui.add(group, Row::new().with_size(100.0, 8.0));
    ui.add(row, Panel::new().with_size(5.0 + (pick % 50) as f32, 6.0).with_background(Color::BLUE));
}

fn words(pick: usize) -> String {
    "Two flat whites and a bun to go"[..3 + pick % 29].to_owned()
}

proptest! {
    #![proptest_config(seeded(40))]

    /// A child with a shrink factor leaves the whole column to taffy, and to ask where a node is wakes it.
    #[test]
    fn a_long_column_is_laid_out_and_drawn_as_if_every_child_were_visited(
        first in prop::collection::vec(any::<usize>(), 30..80),
        frames in prop::collection::vec(prop::collection::vec((0..36_u8, any::<usize>(), 0.0..1.0_f32), 1..3), 20),
    ) {
        let [mut page, mut reference] = [None, Some(1.0)].map(|shrink| {
            let mut page = Page::new();
            let heading = page.screen.ui_mut().add(page.column, Label::new("Orders"));
            page.ui()[heading].set_shrink(shrink);
            first.iter().for_each(|&pick| page.add(pick));
            page
        });
        for (number, edits) in frames.into_iter().enumerate() {
            for edit in edits.into_iter().take(page.children.len() - 1) {
                page.edit(edit);
                reference.edit(edit);
            }
            let rects = reference.rects();
            let everything = reference.ui().rect(page.column);
            prop_assert_eq!(page.screen.ui_mut().rect(page.column), everything);
            prop_assert!(page.frame() == reference.frame(), "frame {}", number);
            if number % 10 == 9 {
                prop_assert_eq!(page.rects(), rects);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The groups cross the number of children at which a column is long, both ways. The reference gets every edit before its only frame.
    #[test]
    fn columns_within_a_long_column_are_drawn_as_if_new(
        frames in prop::collection::vec(prop::collection::vec((0..16_u8, any::<usize>(), 0.0..1.0_f32), 1..5), 8),
    ) {
        let mut page = Page::with_groups();
        page.frame();
        for (number, edits) in frames.iter().enumerate() {
            edits.iter().for_each(|&edit| page.edit_group(edit));
            let mut reference = Page::with_groups();
            frames[..=number].iter().flatten().for_each(|&edit| reference.edit_group(edit));
            prop_assert!(page.frame() == reference.frame(), "frame {}", number);
        }
    }
}

/// Only a column of at most 32 children sleeps, and only one of more keeps a ledger.
#[test]
fn a_column_that_grows_long_while_it_sleeps_loses_no_child() {
    for (is_hidden, is_recolored) in [(false, false), (true, false), (false, true), (true, true)] {
        let [mut page, mut reference] = [true, false].map(|sleeps| {
            let mut page = Page::new();
            (0..40).for_each(|pick| page.add(pick));
            let ui = page.screen.ui_mut();
            let group = ui.add(page.column, Column::new().with_size(150.0, Extent::Auto).with_visible(!is_hidden));
            let labels = Vec::from_iter((0..31).map(|pick| {
                let row = ui.add(group, Row::new().with_size(150.0, 20.0));
                ui.add(row, Label::new(words(pick)))
            }));
            ui.add(group, Panel::new().with_position(120.0, 5.0).with_size(9.0, 9.0).with_background(Color::RED));
            ui[labels[29]].set_offset(60.0, -560.0);
            if sleeps {
                page.screen.draw().unwrap();
            }
            let ui = page.screen.ui_mut();
            ui.add(group, Label::new("One more"));
            ui[group].set_visible(true);
            if is_recolored {
                ui[labels[2]].set_color(Color::GREEN);
            }
            page.screen.draw().unwrap();
            let top = page.ui().rect(group).y;
            page.screen.ui_mut()[page.view].set_scroll(0.0, f64::from(top));
            page
        });
        assert!(page.frame() == reference.frame(), "hidden: {is_hidden}, recoloured: {is_recolored}");
    }
}

/// A row 20 high that counts every call to it.
struct Counted(Rc<Cell<usize>>);

impl Widget for Counted {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.0.set(self.0.get() + 1);
        painter.fill_box(painter.rect().inset(2.0), 0.0, Color::RED);
    }

    fn measure(&self, _: &mut Measurer<'_>) -> Measurement {
        self.0.set(self.0.get() + 1);
        Measurement::new(50.0, 20.0)
    }

    fn update(ui: &mut Ui, node: Handle<Self>) {
        ui[node].0.set(ui[node].0.get() + 1);
    }
}

#[test]
fn a_change_to_one_child_calls_on_as_many_widgets_among_thousands_as_among_a_hundred() {
    let [few, many] = [100, 3000].map(|count| {
        let (mut page, calls) = (Page::new(), Rc::new(Cell::new(0)));
        let (column, view) = (page.column, page.view);
        let rows = Vec::from_iter((0..count).map(|_| page.ui().add(column, Counted(calls.clone()))));
        let edits: [&dyn Fn(&mut Ui); 5] = [
            &|_| {},
            &|ui| _ = ui.add(column, Counted(calls.clone())),
            &|ui| _ = ui.remove(rows[0]),
            &|ui| ui[rows[1]].set_size(Extent::Auto, 45.0),
            &|ui| ui[view].set_scroll(0.0, 1000.0),
        ];
        let counts = edits.map(|edit| {
            edit(page.ui());
            page.screen.draw().unwrap();
            calls.take()
        });
        assert_eq!(page.ui().rect(rows[count - 1]).y, 20.0 * (count - 3) as f32 + 45.0 - 1000.0);
        counts[1..].to_vec()
    });
    assert!(few.iter().all(|&calls| calls < 30), "{few:?}");
    assert_eq!(few, many);
}

fn orders() -> (Harness, Vec<Handle<Button>>) {
    let mut ui = Ui::new();
    let view = ui.add(ui.root(), ScrollView::new().with_size(Percent(100.0), Percent(100.0)));
    let buttons = (0..200).map(|number| ui.add(view, Button::new(format!("Order {number}")).with_size(150.0, 40.0)));
    let buttons = buttons.collect();
    let mut harness = Harness::new(ui, 200, 200);
    harness.update();
    (harness, buttons)
}

#[test]
fn a_child_far_off_screen_still_answers_takes_the_focus_and_is_revealed() {
    let (mut ui, buttons) = orders();
    assert_eq!(ui.text_lines(buttons[150])[0].text, "Order 150");
    assert_eq!(ui.ink_bounds(buttons[160]), Some(Rect::new(0.0, 6400.0, 150.0, 40.0)));
    ui.reveal(buttons[170]);
    assert_eq!(ui.node_at(PixelPoint::new(20.0, 180.0)), Some(buttons[170].into()));
    ui.set_focus(buttons[50]);
    ui.input(KeyEvent::new("Tab", KeyState::Pressed));
    assert_eq!(ui.node_at(PixelPoint::new(20.0, 60.0)), Some(buttons[51].into()));
    assert_eq!(ui.focus(), Some(buttons[51].into()));
}

#[test]
fn an_animation_that_will_bring_a_far_child_into_view_keeps_frames_coming() {
    let (mut ui, buttons) = orders();
    assert_eq!(ui.deadline(), None);
    ui.animate(buttons[100], Animation::to(Duration::from_secs(1), Pose::new().with_offset(0.0, -3960.0)));
    assert!(ui.deadline().is_some_and(|at| at < Duration::from_millis(100)));
    ui.advance(Duration::from_secs(1));
    assert_eq!(ui.node_at(PixelPoint::new(20.0, 60.0)), Some(buttons[100].into()));
}

#[test]
fn an_animation_of_a_long_column_lets_the_ui_sleep_unless_a_child_may_be_seen() {
    let is_running = |offset: f32| {
        let mut ui = Harness::new(Ui::new(), 160, 90);
        let root = ui.root();
        let column = ui.add(root, Column::new().with_position(0.0, 500.0));
        let labels = Vec::from_iter((0..100).map(|number| ui.add(column, Label::new(format!("Order {number}")))));
        ui[labels[0]].set_offset(0.0, offset);
        ui.update();
        ui.animate(column, Animation::to(Duration::from_secs(10), Pose::new().with_offset(0.0, -200.0)));
        ui.deadline().is_some_and(|at| at < Duration::from_secs(10))
    };
    assert_eq!([0.0, -250.0].map(is_running), [false, true]);
}

#[test]
fn a_far_child_can_be_asked_about_in_a_callback_that_its_removed_sibling_is_owed() {
    let (mut ui, buttons) = orders();
    let (near, far, size) = (buttons[0], buttons[150], Rc::new(Cell::new(None)));
    let (told, view) = (size.clone(), ui.parent(near).unwrap());
    ui.on(near, Button::RELEASED, move |ui, ()| told.set(Some(ui.rect(far).size())));
    ui.input(Input::Press(Pointer::Touch(0), PixelPoint::new(20.0, 20.0)));
    ui.remove(view);
    ui.update();
    assert_eq!(size.get(), Some(Size::new(150.0, 40.0)));
}
