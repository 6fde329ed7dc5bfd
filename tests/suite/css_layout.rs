//! The layout keys that follow CSS.

use proptest::prelude::*;
use proptest::sample::Index;
use rimlight::testing::Harness;
use rimlight::{
    AlignContent, AlignItems, BoxSizing, Data, Extent, Grid, GridLines, Margin, NodeId, Panel, PositionFrom, Rect, Row,
    Track, TrackBound, Ui,
};

use crate::common::{lines, millis, node, rect, scene, seeded};

/// A node, given as TOML keys, that holds the boxes `a`, `b` and so on, each given as keys too.
fn source(keys: &str, children: &[&str]) -> String {
    let child = |(keys, id): (&&str, char)| {
        let kind = if keys.starts_with("kind") { "" } else { r#"kind = "box", "# };
        format!(r#"{{ {kind}id = "{id}", {keys} }}"#)
    };
    let children = Vec::from_iter(children.iter().zip('a'..).map(child));
    format!(r#"children = [{{ id = "parent", {keys}, children = [{}] }}]"#, children.join(", "))
}

fn parent(keys: &str, children: &[&str]) -> Harness {
    scene(&source(keys, children), 400, 300)
}

#[track_caller]
fn assert_rects(ui: &mut Ui, expected: &[[i16; 4]]) {
    let rounded = |Rect { x, y, width, height }| [x, y, width, height].map(|side| side.round() as i16);
    let actual = Vec::from_iter(('a'..).take(expected.len()).map(|id| rounded(rect(ui, &id.to_string()))));
    assert_eq!(actual, expected);
}

#[track_caller]
fn check(keys: &str, children: &[&str], expected: &[[i16; 4]]) {
    assert_rects(&mut parent(keys, children), expected);
}

const ROW: &str = r#"kind = "row", size = [120, 40]"#;
const COLUMN: &str = r#"kind = "column", size = [40, 120]"#;
const GRID: &str = r#"kind = "grid", size = [120, 60]"#;
const BOX: &str = r#"kind = "box", size = [120, 40]"#;
const CONTENT: &str = r#"children = [{ kind = "box", size = [80, 80] }]"#;

#[test]
fn a_basis_replaces_the_size_along_the_line() {
    let children = ["basis = 0, grow = 1, size = [90, 10]", "basis = 0, grow = 2", r#"basis = "25%""#];
    check(ROW, &children, &[[0, 0, 30, 10], [30, 0, 60, 40], [90, 0, 30, 40]]);
    check(COLUMN, &children, &[[0, 0, 90, 30], [0, 30, 40, 60], [0, 90, 40, 30]]);
}

#[test]
fn a_shrink_factor_shares_out_the_lack_of_room() {
    let children = ["size = [80, 80], shrink = 1", "size = [80, 80], shrink = 3, aspect-ratio = 1"];
    check(ROW, &children, &[[0, 0, 70, 80], [70, 0, 50, 80]]);
    check(COLUMN, &children, &[[0, 0, 80, 70], [0, 70, 80, 50]]);
    check(ROW, &["size = [80, 9]", "basis = 80"], &[[0, 0, 80, 9], [80, 0, 40, 40]]);
}

#[test]
fn a_child_shrinks_below_its_content_only_if_it_states_a_least_size() {
    let (held, freed) = (format!("basis = 0, grow = 1, {CONTENT}"), "min-size = [0, 0]");
    check(ROW, &[&held, "basis = 0, grow = 1"], &[[0, 0, 80, 40], [80, 0, 40, 40]]);
    check(ROW, &[&format!("{held}, {freed}"), "basis = 0, grow = 1"], &[[0, 0, 60, 40], [60, 0, 60, 40]]);
}

#[test]
fn what_may_not_shrink_keeps_its_line_and_widens_an_auto_row() {
    let label = r#"kind = "label", text = "one two""#;
    let mut app = parent(r#"kind = "row", size = [95, 90]"#, &[&format!("{label}, shrink = 0"), label]);
    assert_eq!(["a", "b"].map(|id| node(&app, id)).map(|label| lines(&mut app, label).len()), [1, 2]);
    assert_eq!(rect(&mut parent(r#"kind = "row""#, &["basis = 50, grow = 1, shrink = 0"]), "parent").width, 50.0);
}

#[test]
fn an_auto_row_is_high_enough_for_the_lines_that_its_bases_make() {
    let label = r#"kind = "label", text = "one", basis = 150"#;
    let mut app = parent(r#"kind = "row", wrap = true"#, &[label, label]);
    assert_eq!(rect(&mut app, "parent").bottom(), rect(&mut app, "b").bottom());
}

#[test]
fn a_view_of_a_given_height_shrinks_only_when_asked_to() {
    for (keys, height) in [("size = [40, 150]", 150), ("size = [40, 150], shrink = 1", 20), ("shrink = 0", 80)] {
        let view = format!(r#"kind = "scroll-view", {keys}, {CONTENT}"#);
        check(COLUMN, &["size = [40, 100]", &view], &[[0, 0, 40, 100], [0, 100, 40, height]]);
    }
}

#[test]
fn auto_margins_share_the_spare_room_in_every_kind_of_parent() {
    for kind in ["box", "row", "column", "grid", "pages"] {
        let rows = if kind == "grid" { ", rows = 1" } else { "" };
        let keys = format!(r#"kind = "{kind}", size = [120, 100]{rows}"#);
        check(&keys, &[&format!(r#"margin = "auto", {CONTENT}"#)], &[[20, 10, 80, 80]]);
        check(&keys, &[&format!(r#"margin = ["auto", 5, 3, "auto"], {CONTENT}"#)], &[[35, 17, 80, 80]]);
    }
}

#[test]
fn a_child_that_is_too_large_for_its_auto_margins_overflows_at_its_end() {
    let child = r#"size = [140, 140], margin = "auto", justify-self = "end", align-self = "end""#;
    for keys in [ROW, COLUMN, BOX, &format!("{GRID}, rows = 1")] {
        check(keys, &[child], &[[0, 0, 140, 140]]);
    }
    check(&format!(r#"{COLUMN}, direction = "rtl""#), &[child], &[[-100, 0, 140, 140]]);
}

#[test]
fn a_reversed_line_starts_from_its_far_end_and_still_mirrors() {
    let children = ["size = [10, 10]", "size = [20, 20]"];
    check(&format!("{ROW}, reverse = true"), &children, &[[110, 0, 10, 10], [90, 0, 20, 20]]);
    check(&format!(r#"{ROW}, reverse = true, justify = "end""#), &children, &[[20, 0, 10, 10], [0, 0, 20, 20]]);
    check(&format!(r#"{ROW}, reverse = true, direction = "rtl""#), &children, &[[0, 0, 10, 10], [10, 0, 20, 20]]);
    check(&format!("{COLUMN}, reverse = true"), &children, &[[0, 110, 10, 10], [0, 90, 20, 20]]);
    check(&format!("{ROW}, wrap-reverse = true"), &["size = [70, 10]"; 2], &[[0, 30, 70, 10], [0, 20, 70, 10]]);
}

#[test]
fn a_reversed_view_reaches_every_child_and_tabs_in_the_order_of_the_tree() {
    let keys = r#"kind = "scroll-view", size = [50, 100], reverse = true, scroll = "end""#;
    let mut app = parent(keys, &["size = [50, 60], focusable = true"; 3]);
    assert_rects(&mut app, &[[0, 40, 50, 60], [0, -20, 50, 60], [0, -80, 50, 60]]);
    app.step(r#"{"focus": "a"}"#);
    for id in ["b", "c"] {
        app.step(r#"{"key": "Tab"}"#);
        assert_eq!(app.focus(), Some(node(&app, id)));
    }
    app.advance(millis(1000));
    assert_eq!(rect(&mut app, "c").y, 0.0);
}

#[test]
fn baselines_stay_level_in_a_reversed_row() {
    let children = [r#"kind = "label", text = "Big", font-size = 40"#, r#"kind = "label", text = "small""#];
    let mut app = parent(r#"kind = "row", align-items = "baseline", reverse = true"#, &children);
    let [big, small] = ["a", "b"].map(|id| node(&app, id)).map(|label| app.text_lines(label)[0].glyphs[0].origin);
    assert!(small.x < big.x && (small.y - big.y).abs() <= 1.0, "{big:?} and {small:?}");
}

#[test]
fn align_content_places_wrapped_lines_and_the_rows_of_a_grid_alike() {
    let cases = [
        ("start", [0, 20], 20),
        ("center", [30, 50], 20),
        ("end", [60, 80], 20),
        ("stretch", [0, 50], 50),
        ("space-between", [0, 80], 20),
        ("space-around", [15, 65], 20),
        ("space-evenly", [20, 60], 20),
    ];
    for (align, tops, height) in cases {
        for kind in [r#"kind = "row", wrap = true"#, r#"kind = "grid""#] {
            let keys = format!(r#"{kind}, size = [40, 100], align-content = "{align}""#);
            check(&keys, &["min-size = [40, 20]"; 2], &tops.map(|top| [0, top, 40, height]));
        }
    }
}

#[test]
fn minmax_holds_a_track_between_its_bounds() {
    let cases = [
        (r#""1fr", "1fr""#, 60),
        (r#""minmax(auto, 1fr)", "1fr""#, 80),
        (r#""minmax(100, 1fr)", "1fr""#, 100),
        (r#""minmax(10, 25%)", "1fr""#, 30),
        (r#""minmax(50, 20)", "1fr""#, 50),
        (r#""min-content", "auto""#, 80),
        (r#""minmax(0, max-content)", "auto""#, 80),
    ];
    for (columns, width) in cases {
        let expected = [[0, 0, width, 80], [width, 0, 120 - width, 80]];
        check(&format!("{GRID}, columns = [{columns}]"), &[CONTENT, "grow = 0"], &expected);
    }
}

#[test]
fn lines_place_a_child_and_the_rest_fill_the_free_cells() {
    let children = ["grid-column = 2, grid-row = 2, grid-span = 2", "grid-column = [1, -1]", "grow = 0"];
    let keys = format!("{GRID}, columns = 3, rows = 2");
    check(&keys, &children, &[[40, 30, 80, 30], [0, 0, 120, 30], [0, 30, 40, 30]]);
    check(&format!(r#"{keys}, direction = "rtl""#), &children, &[[0, 30, 80, 30], [0, 0, 120, 30], [80, 30, 40, 30]]);
    check(&keys, &["grid-column = [3, 1], grid-row = -2"], &[[0, 30, 80, 30]]);
}

#[test]
fn a_grid_justifies_its_columns_and_the_children_in_them() {
    let keys = format!(r#"{GRID}, columns = [40, 40], justify = "space-between", justify-items = "center""#);
    check(
        &keys,
        &["size = [10, 10]", r#"size = [10, 10], justify-self = "end""#],
        &[[15, 0, 10, 10], [110, 0, 10, 10]],
    );
}

#[test]
fn box_sizing_lets_padding_enlarge_a_box() {
    check(BOX, &["size = [10, 50], padding = 15"], &[[0, 0, 10, 50]]);
    for keys in [BOX, ROW, COLUMN, GRID] {
        check(keys, &[r#"size = [10, 50], padding = 15, box-sizing = "border-box""#], &[[0, 0, 30, 50]]);
        check(keys, &[r#"size = [10, 50], padding = 15, box-sizing = "content-box""#], &[[0, 0, 40, 80]]);
    }
    let mirrored = format!(r#"{COLUMN}, direction = "rtl""#);
    check(&mirrored, &[r#"padding = 25, box-sizing = "border-box""#], &[[-10, 0, 50, 50]]);
    let shaped = r#"size = ["50%", "auto"], aspect-ratio = 2, padding = 5, box-sizing = "content-box""#;
    check(BOX, &[shaped], &[[0, 0, 70, 40]]);
}

#[test]
fn limits_on_the_height_pass_through_the_ratio_only_when_asked_to() {
    let start = r#"align-self = "start", justify-self = "start", aspect-ratio = 2"#;
    let (least, most) = (r#"min-size = ["auto", 15]"#, format!(r#"max-size = ["auto", 15], {CONTENT}"#));
    check(BOX, &[&format!("{start}, {least}")], &[[0, 0, 0, 15]]);
    for keys in [BOX, ROW, COLUMN, GRID] {
        check(keys, &[&format!("{start}, {least}, transfer-limits = true")], &[[0, 0, 30, 15]]);
        check(keys, &[&format!("{start}, {most}, transfer-limits = true")], &[[0, 0, 30, 15]]);
    }
}

#[test]
fn start_and_end_sides_follow_the_direction_as_it_changes() {
    let children = [
        "grow = 1, margin = 1, margin-start = 7, margin-end = 3",
        r#"size = [10, 10], position = [4, 0], position-from = "start""#,
        r#"size = [10, 10], position = ["25%", 0], anchor = [0.5, 0], position-from = "end""#,
        r#"size = [10, 10], position = [4, 0], position-from = "right""#,
    ];
    let mut app = parent(&format!("{ROW}, padding = 2, padding-start = 15, padding-end = 5"), &children);
    let unmirrored = [[22, 3, 90, 34], [19, 2, 10, 10], [85, 2, 10, 10], [101, 2, 10, 10]];
    assert_rects(&mut app, &unmirrored);
    app.step(r#"{"set": "root", "direction": "rtl"}"#);
    assert_rects(&mut app, &[[8, 3, 90, 34], [91, 2, 10, 10], [25, 2, 10, 10], [91, 2, 10, 10]]);
    app.step(r#"{"set": "root", "direction": null}"#);
    assert_rects(&mut app, &unmirrored);
}

#[test]
fn an_animation_starts_from_the_side_that_is_in_effect() {
    let cases = [
        (ROW, "a", "margin = [0, 10, 0, 0]", r#""margin-start": 30"#, [90, 0, 10, 10]),
        (&format!("{ROW}, padding = [0, 10, 0, 0]"), "parent", "grow = 0", r#""padding-start": 30"#, [90, 0, 10, 10]),
        (ROW, "a", r#"margin = [0, "auto"]"#, r#""margin": [20, "auto"]"#, [55, 10, 10, 10]),
        (ROW, "a", r#"position-from = "start""#, r#""position": [40, 0]"#, [90, 0, 10, 10]),
        (COLUMN, "a", "basis = 20", r#""basis": "50%""#, [30, 0, 10, 40]),
    ];
    for (keys, id, child, to, halfway) in cases {
        let mut app = parent(&format!(r#"{keys}, direction = "rtl""#), &[&format!("size = [10, 10], {child}")]);
        app.step(&format!(r#"{{"animate": "{id}", "to": {{{to}}}, "duration": 1, "easing": "linear"}}"#));
        app.advance(millis(500));
        assert_rects(&mut app, &[halfway]);
    }
}

#[test]
fn a_node_that_comes_in_from_the_right_is_not_slept_through() {
    let child = r#"size = [10, 10], background = "red", position = [-50, 0], position-from = "right""#;
    let mut app = parent(&format!("{BOX}, clip = true"), &[child]);
    app.step(r#"{"animate": "a", "by": {"position": [100, 0]}, "duration": 10}"#);
    assert!(app.deadline().is_some_and(|deadline| deadline < millis(100)), "{:?}", app.deadline());
}

#[test]
fn each_key_reads_back_as_it_was_written() {
    let mut app = parent(GRID, &[]);
    let grid = node(&app, "parent");
    for (key, value) in [
        ("margin", r#""auto""#),
        ("margin", r#"[0, "auto"]"#),
        ("margin", r#"["auto", 1, 2, -3]"#),
        ("margin-end", r#""auto""#),
        ("grid-column", "-2"),
        ("grid-row", "[1, -1]"),
        ("basis", r#""50%""#),
        ("columns", r#"["minmax(0.5, 2fr)", "minmax(min-content, 10%)", "max-content", "1fr", 8]"#),
    ] {
        let value: Data = value.parse().unwrap();
        app.set_property(grid, key, value.clone()).unwrap();
        assert_eq!(app.property(grid, key).unwrap(), value);
    }
}

#[test]
fn a_bad_value_is_blamed_where_it_stands() {
    for (line, column, message) in [
        (r#"columns = [8, "minmax(1fr, 80)"]"#, 15, "a share can only be the second value"),
        (r#"columns = ["minmax(80px, 1fr)"]"#, 12, r#"with no "px""#),
        (r#"columns = ["minmax(80)"]"#, 12, "a least and a greatest size"),
        (r#"columns = ["minmax(-1, nan)"]"#, 12, "a number from 0 to"),
        ("grid-row = [1, 0]", 16, "there is no line 0"),
        ("grid-row = 1002", 12, "from -1001 to 1001"),
        (r#"grid-row = "1 / 3""#, 12, "[start, end] such as [1, -1]"),
        (r#"grid-row = "span 2""#, 12, "`grid-span`"),
        (r#"margin = [0, "center"]"#, 14, r#"a number or "auto""#),
    ] {
        let error = Ui::from_toml(&format!("[[children]]\nkind = \"grid\"\n{line}")).unwrap_err().to_string();
        assert!(error.contains(&format!("3:{column}")) && error.contains(message), "{error}");
    }
}

#[test]
fn rust_clamps_what_a_scene_refuses() {
    let panel = Panel::new().with_grid_column([0, i16::MIN]).with_shrink(f32::NAN).with_padding_end(-1.0);
    assert_eq!(panel.grid_column(), Some(GridLines::from([1, -1001])));
    assert_eq!((panel.shrink(), panel.padding_end()), (Some(0.0), Some(0.0)));
    let grid = Grid::new().with_columns([Track::MinMax(TrackBound::Share(1.0), TrackBound::Units(-5.0))]);
    assert_eq!(grid.columns(), [Track::MinMax(TrackBound::Auto, TrackBound::Units(0.0))]);
}

#[test]
fn builders_set_what_scenes_do() {
    let row = Row::new().with_reverse(true).with_wrap_reverse(true).with_align_content(AlignContent::End);
    let row = row.with_basis(Extent::Percent(5.0)).with_margins(1, Margin::Auto, 2, 3).with_margin_start(4);
    let row = row.with_position_from(PositionFrom::End).with_justify_self(AlignItems::End).with_grid_row(2);
    let keys = r#"reverse = true, wrap-reverse = true, align-content = "end", basis = "5%", margin = [1, "auto", 2, 3],
        margin-start = 4, position-from = "end", justify-self = "end", grid-row = 2, box-sizing = "content-box""#;
    let mut app = parent(&format!(r#"kind = "row", {}"#, keys.replace('\n', "")), &[]);
    let root = app.root();
    let built = app.add(root, row.with_box_sizing(BoxSizing::ContentBox));
    assert_eq!(app.properties(built), app.properties(node(&app, "parent")));
    app[built].set_margin(1.0);
    assert_eq!(app[built].margins(), [Margin::Units(1.0); 4]);
}

#[test]
fn the_manual_s_product_card_is_its_golden() {
    let golden = include_str!("../../golden/product-card.scene.toml").replace("../examples", "examples");
    assert!(include_str!("../../docs/layout.md").contains(&golden));
}

/// Keys of layout, each with values as JSON.
const VALUES: &[(&str, &[&str])] = &[
    ("size", &["[40, 30]", r#"[150, "auto"]"#, r#"["60%", 90]"#]),
    ("min-size", &["[0, 0]", r#"["auto", 50]"#]),
    ("max-size", &[r#"[70, "40%"]"#]),
    ("aspect-ratio", &["2"]),
    ("transfer-limits", &["true"]),
    ("box-sizing", &[r#""border-box""#, r#""content-box""#]),
    ("grow", &["1"]),
    ("shrink", &["0", "2"]),
    ("basis", &["0", "80", r#""50%""#]),
    ("padding", &["9", "30"]),
    ("padding-start", &["13"]),
    ("padding-end", &["5"]),
    ("margin", &[r#""auto""#, r#"["auto", 3, 0, -4]"#]),
    ("margin-start", &["7", r#""auto""#]),
    ("margin-end", &["-3", r#""auto""#]),
    ("position", &[r#"[5, "10%"]"#]),
    ("position-from", &[r#""start""#, r#""end""#]),
    ("direction", &[r#""rtl""#, r#""ltr""#]),
    ("grid-column", &["2", "[1, -1]", "-4"]),
    ("grid-row", &["1", "[2, 4]"]),
    ("justify-self", &[r#""end""#]),
    ("justify-items", &[r#""center""#]),
    ("justify", &[r#""space-between""#, r#""end""#]),
    ("align-items", &[r#""baseline""#, r#""start""#]),
    ("align-content", &[r#""stretch""#, r#""center""#]),
    ("columns", &[r#"["minmax(auto, 1fr)", "minmax(20, 60)"]"#, r#"["min-content", "max-content"]"#]),
    ("wrap", &["true"]),
    ("wrap-reverse", &["true"]),
    ("reverse", &["true"]),
];

/// Containers of every kind inside one another, with a label and a box in each.
fn nest(kinds: &[&str]) -> (Ui, Vec<NodeId>) {
    let mut ui = Ui::new();
    let mut containers = vec![ui.root()];
    let mut nodes = Vec::new();
    for (index, kind) in kinds.iter().enumerate() {
        let container = ui.add_toml(containers[index.div_ceil(2)], &format!(r#"kind = "{kind}""#)).unwrap();
        let leaves = ["kind = \"label\"\ntext = \"one two three\"", "kind = \"box\"\nsize = [30, 20]"];
        nodes.extend(leaves.map(|leaf| ui.add_toml(container, leaf).unwrap()));
        nodes.push(container);
        containers.push(container);
    }
    (ui, nodes)
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn layout_after_each_edit_equals_a_fresh_one(
        kinds in prop::collection::vec(prop::sample::select(&["row", "column", "grid", "box", "scroll-view"]), 2..6),
        edits in prop::collection::vec(any::<[Index; 3]>(), 20..70),
    ) {
        let apply = |(ui, nodes): &mut (Ui, Vec<NodeId>), [node, key, value]: &[Index; 3]| {
            let (node, (key, values)) = (*node.get(nodes), key.get(VALUES));
            if ui.property(node, key).is_ok() {
                let value: Data = value.get(&[values, values, &["null"][..]].concat()).parse().unwrap();
                ui.set_property(node, key, value).unwrap();
            }
        };
        let rects = |(ui, nodes): &mut (Ui, Vec<NodeId>)| Vec::from_iter(nodes.iter().map(|&node| ui.rect(node)));
        let mut live = nest(&kinds);
        for (done, edit) in edits.iter().enumerate() {
            let mut fresh = nest(&kinds);
            edits[..=done].iter().for_each(|edit| apply(&mut fresh, edit));
            apply(&mut live, edit);
            prop_assert_eq!(rects(&mut live), rects(&mut fresh), "after edit {}", done);
        }
    }
}
