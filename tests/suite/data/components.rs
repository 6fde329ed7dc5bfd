//! Components, with their props, their slots and their ids.

use rimlight::testing::id;
use rimlight::*;
use serde_json::json;

use super::{assert_has, column, data, get, load_error, refusal, texts};
use crate::common::node;

const CARD: &str = r#"
[components.card]
props = { name = "?", color = 0 }
kind = "column"
gap = 4
bind.opacity = "0.5 if color > 5"
children = [
    { kind = "slot", name = "top", children = [{ kind = "label", text = "^" }] },
    { kind = "label", id = "title", bind.text = "name ~ color" },
    { kind = "slot" },
]
"#;

#[test]
fn props_win_over_keys_and_slots_see_the_caller_s_names() {
    let mut app = column(
        &format!("data = {{ name = 'outer', teas = ['a'] }}\n{CARD}"),
        "{ kind = 'card' },
         { kind = 'card', id = 'x', color = 7, gap = 9, children = [{ kind = 'label', id = 'note', bind.text = 'name' }, { kind = 'label', slot = 'top', text = '!' }] },
         { kind = 'card', id = 'tea', for = 't in teas', key = 't', name = 'own', opacity = 0.25, bind = { name = 'nothing', color = 'loop.index + 5' },
           children = [{ kind = 'label', id = 'own', bind.text = 't' }] }",
    );
    assert_eq!(texts(&mut app, "all"), ["^", "?0", "!", "?7", "outer", "^", "own6", "a"]);
    let keys = [
        ("x", "gap"),
        ("x", "color"),
        ("x", "opacity"),
        ("tea.a", "opacity"),
        ("note", "text"),
        ("tea.a.title", "text"),
        ("tea.a.own", "text"),
    ];
    assert_eq!(json!(keys.map(|(id, key)| get(&app, id, key))), json!([9, 7, 0.5, 0.25, "outer", "own6", "a"]));
    assert_eq!(app.find_node("title"), None);
}

#[test]
fn steps_set_bind_and_add_instances() {
    let mut app = column(&format!("data.n = 3\n{CARD}"), "{ kind = 'card', id = 'x' }");
    for (step, shown) in [
        (r#"{"set": "x", "name": "a", "color": 1, "gap": 0}"#, "a1"),
        (r#"{"set": "x", "bind": {"color": "n"}}"#, "a3"),
        (r#"[{"data": {"n": 4}}, {"set": "x", "name": null}]"#, "?4"),
        (r#"{"set": "x", "bind": null}"#, "?1"),
        (
            r#"[{"remove": "x"}, {"add": "all", "node": {"kind": "card", "id": "x", "bind": {"name": "n"}}}, {"set": "x", "color": 2}]"#,
            "42",
        ),
    ] {
        app.step(step);
        assert_eq!(texts(&mut app, "x.title"), [shown], "{step}");
    }
    assert_has(&refusal(&mut app, r#"{"set": "x", "name": "b"}"#), "`name` is bound to `n`");
    assert_has(&refusal(&mut app, r#"{"set": "x", "opacity": 1}"#), "`opacity` is bound to `0.5 if color > 5`");
    assert_has(&refusal(&mut app, r#"{"set": "x", "nmae": 1}"#), "did you mean `name`");
    assert_has(&refusal(&mut app, r#"{"add": "all", "node": {"kind": "crad"}}"#), "did you mean `card`");
    let all = node(&app, "all");
    let added = app.add_component(all, "card", Data::table([("name", "rust")])).unwrap();
    assert_eq!((app.parent(added), texts(&mut app, "all").pop()), (Some(all), Some("rust0".to_owned())));
}

#[test]
fn a_component_builds_on_another_and_may_take_a_built_in_kind_s_name() {
    let mut app = column(
        &format!(
            "{CARD}
            [components.offer]
            props = {{ off = 10 }}
            kind = 'card'
            bind.color = 'off'
            children = [{{ kind = 'button', id = 'buy' }}, {{ kind = 'slot', slot = 'top' }}]
            [components.button]
            kind = 'button'
            text = 'Buy'"
        ),
        "{ kind = 'offer', id = 'o', name = 'Tea', off = 20, children = [{ kind = 'label', text = 'new' }] }",
    );
    assert_eq!(texts(&mut app, "all"), ["new", "Tea20", "Buy"]);
    app.step(r#"[{"set": "o", "off": 5, "name": "Pie"}, {"set": "o.buy", "text": "Take"}]"#);
    assert_eq!(texts(&mut app, "all"), ["new", "Pie5", "Take"]);
}

#[test]
fn a_prop_is_written_through_to_its_data_or_else_is_the_instance_s_own_state() {
    let mut app = column(
        "data.form.count = 1
        [components.stepper]
        props = { n = 0 }
        kind = 'row'
        children = [{ kind = 'button', id = 'up', bind.text = 'n', on.clicked = [{ assign.n = 'n + 1' }, { set = 'mark', text = '*' }] }, { kind = 'label', id = 'mark' }]",
        "{ kind = 'stepper', id = 'a', bind.n = 'form.count' }, { kind = 'stepper', n = 7 }, { kind = 'stepper', id = 'c', bind.n = 'form.count * 10' }",
    );
    app.click(id("a.up"));
    app.click(rimlight::testing::text("7"));
    app.click(id("c.up"));
    assert_eq!(
        (texts(&mut app, "all").join(" "), data(&app)),
        ("2 * 8 * 20".to_owned(), json!({ "form": { "count": 2 } }))
    );
}

#[test]
fn an_error_points_into_the_expression_and_names_the_components_that_led_there() {
    let scene = r#"children = [{ kind = "page" }]
[components.page]
kind = "box"
children = [{ kind = "tag" }]
[components.tag]
kind = "label"
bind.text = "\"\u20ac\" ~ 1 | mony"
"#;
    let chain = "; in the component `tag`, used at <scene>:4:22; in `page`, used at <scene>:1:22";
    assert_eq!(
        load_error(scene),
        format!("<scene>:7:31: in `bind`: in `text`: unknown filter `mony`; did you mean `money`?{chain}")
    );
    assert!(
        load_error(&scene.replace("mony", "money(3)"))
            .starts_with("<scene>:7:31: in `bind`: in `text`: `money` needs a currency")
    );
}

#[test]
fn what_a_component_cannot_be_is_refused() {
    for (scene, cause) in [
        (
            "components.a = { kind = 'b' }\ncomponents.b = { kind = 'box', children = [{ kind = 'a' }] }",
            "2:53: these components form a cycle: `a` uses `b` uses `a`",
        ),
        ("components.a = { kind = 'a' }", "cycle: `a` uses `a`"),
        ("components.a = { kind = 'box', props = { my-name = 1 } }", "only letters, digits and `_`"),
        ("components.a = { kind = 'box', props = { id = 1 } }", "a prop cannot be called `id`"),
        ("components.a = { kind = 'box', for = 'x in y' }", "a component is one node"),
        ("components.a = { kind = 'box', children = [{ kind = 'slot' }, { kind = 'slot' }] }", "already has this slot"),
        (
            "components.a = { kind = 'box' }\nchildren = [{ kind = 'a', children = [{ kind = 'box' }] }]",
            "`a` has no slot",
        ),
        (
            "children = [{ kind = 'a' }]\ncomponents.a = { kind = 'box', children = [{ kind = 'box', id = 'x' }, { kind = 'box', id = 'x' }] }",
            "`x` is already in use",
        ),
        ("children = [{ kind = 'slot' }]", "a slot can only stand in a component"),
        ("children = [{ kind = 'box', slot = 'a' }]", "only a child of a component"),
        (
            &format!("children = [{{ kind = 'card', children = [{{ kind = 'box', slot = 'tpo' }}] }}]\n{CARD}"),
            "did you mean `top`",
        ),
    ] {
        assert_has(&load_error(scene), cause);
    }
    let chain = |count: usize, uses: usize| {
        let one = |n: usize| {
            format!(
                "components.c{n} = {{ kind = 'box', children = [{}] }}\n",
                format!("{{ kind = 'c{}' }},", n + 1).repeat(uses)
            )
        };
        format!(
            "children = [{{ kind = 'c0' }}]\ncomponents.c{count}.kind = 'box'\n{}",
            String::from_iter((0..count).map(one))
        )
    };
    assert!(Ui::from_toml(&chain(31, 1)).is_ok());
    assert_has(&load_error(&chain(5000, 1)), "at most 32 deep");
    assert_has(&load_error(&chain(30, 2)), "at most 120000 nodes");
}
