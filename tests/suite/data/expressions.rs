//! The part of Jinja's expressions that the manual promises.

use rimlight::Ui;
use serde_json::{Value, json};

use super::assert_has;

const PAGE: &str = include_str!("../../../docs/expressions.md");

/// The text between the first fence of this language and the next.
fn block(language: &str) -> &'static str {
    PAGE.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
}

fn evaluate(expression: &str) -> Result<Value, String> {
    let mut ui = Ui::from_toml(block("toml")).unwrap();
    ui.set_data("unset", ()).unwrap();
    let step = json!({ "assign": { "result": expression } }).to_string();
    ui.apply(&step.parse().unwrap()).map_err(|error| error.to_string())?;
    Ok(ui.data("result").unwrap())
}

/// The expression and the result in each row of the page's tables.
fn examples() -> impl Iterator<Item = (String, &'static str)> {
    PAGE.lines().filter_map(|row| {
        let (rest, result) = row.strip_suffix("` |")?.rsplit_once("` | `")?;
        Some((rest.rsplit_once("| `")?.1.replace("\\|", "|"), result))
    })
}

#[test]
fn each_example_in_the_manual_gives_what_it_says() {
    assert!(examples().count() > 60);
    for (expression, result) in examples() {
        let got = evaluate(&expression).map(|value| value.to_string().replace(['\u{a0}', '\u{202f}'], " "));
        assert_eq!(got, Ok(serde_json::from_str::<Value>(result).unwrap().to_string()), "{expression}");
    }
}

#[test]
fn the_manual_has_an_example_of_each_filter_and_test() {
    let all = String::from_iter(examples().map(|(expression, _)| expression + " "));
    let words = Vec::from_iter(all.split(|sign: char| !sign.is_alphanumeric()));
    let promised = include_str!("../../../src/scene/data/filters.rs").split("promised! {").skip(1).take(2);
    let names = promised.flat_map(|list| list.split("\n}").next().unwrap().split('"').skip(1).step_by(2));
    let lacking = Vec::from_iter(names.filter(|name| name.starts_with(char::is_alphabetic) && !words.contains(name)));
    assert_eq!(lacking, [""; 0]);
}

#[test]
fn what_is_not_promised_or_runs_on_is_refused() {
    let deep = format!("{}1{}", "(".repeat(17), ")".repeat(17));
    for (expression, cause) in [
        ("{{ count }}", "without `{{` and `}}`"),
        ("#ff0000", "single quotes"),
        ("count +", "unexpected end"),
        ("1) + (2", "unexpected"),
        ("name.upper()", "values have no methods"),
        ("name | pprint", "unknown filter `pprint`"),
        ("name is filter", "unknown test `filter`"),
        ("debug()", "unknown function `debug`"),
        ("env('HOME')", "unknown function `env`"),
        ("name | map('pprint') | list", "unknown filter"),
        ("name + 1", "unsupported types"),
        ("1 / 0", "unable to calculate 1 / 0"),
        ("1e308 * 10", "not a usable number"),
        ("name | number", "expected a number, found the string `Tea`"),
        ("'2.40' | money('EUR')", "found the string `2.40`; convert it with `| float`"),
        ("'2,40' | float", "the string `2,40` is not a number"),
        ("'1 200' | int", "the string `1 200` is not a number"),
        ("count\u{a0}+ 1", "the invisible U+00A0 stands here"),
        ("t(‘a’)", "`‘` is a typographic quote, so use `'`"),
        ("count && count", "unexpected character `&`; write `and`, `or` and `not`"),
        ("!count", "unexpected character `!`; write `and`, `or` and `not`"),
        ("count || 1", "unexpected `||`; write `and`, `or` and `not`"),
        ("count ? 1 : 2", "write `a if condition else b`"),
        ("größe", "unexpected character `ö`; a name has only ASCII letters"),
        ("1 | money('euro')", "`euro`"),
        ("'soon' | date", "`soon`"),
        ("1735666200000 | date", "1735666200000 is no time in the years 0 to 9999; give seconds since 1970"),
        ("(-1e12) | time", "divide milliseconds by 1000"),
        ("now | date('lnog')", "did you mean `long`"),
        ("range(10 ** 9) | sum", "too many"),
        ("name * 10 ** 10", "too"),
        ("tags * 2", "1:27: in `assign`: a list cannot be multiplied"),
        ("2 * count * -(1) * tags | list + [1]", "a list cannot be multiplied"),
        ("2 * 3 + (name | number)", "1:38: in `assign`: expected a number"),
        ("range(9999) | map(attribute='x', default=name * 9999) | string", "runs too long"),
        ("range(99999) | select('in', range(99999) | list) | length", "runs too long"),
        ("tags | number", "expected a number, found a sequence"),
        ("t('x', n=tags)", "a string or a number"),
        ("'%2000000000d' | format(1)", "too"),
        (&deep, "nested 16 deep"),
        (&"-".repeat(600), "at most 500 words"),
        (&format!("'{}'", "x".repeat(5000)), "at most 4096 bytes"),
    ] {
        assert_has(&evaluate(expression).expect_err(expression), cause);
    }
}

#[test]
fn only_what_is_missing_is_excused() {
    let filters = "abs first last float int items join length list map('abs') max min reject select selectattr('a') sort sum unique \
        round reverse upper replace('a','b') format number money('EUR') date time";
    for nothing in ["nickname", "user.name", "lines[5]", "unset"] {
        for filter in filters.split(' ') {
            assert_eq!(evaluate(&format!("{nothing} | {filter}")).err(), None);
        }
        for rest in [
            "1 + #",
            "# - 1",
            "# * 2",
            "1 / #",
            "# // 2",
            "# % 2",
            "# ** 2",
            "-#",
            "# < 1",
            "1 in #",
            "#[1:]",
            "range(#)",
            "tags[#]",
            "'%d' | format(#)",
            "1 | money(#)",
            "t('a', n=#)",
        ] {
            assert_eq!(evaluate(&rest.replace('#', nothing)).err(), None, "{rest}");
        }
    }
    assert_has(&evaluate("(nickname | default(0)) + name").unwrap_err(), "unsupported types");
    assert_has(&evaluate("(nickname or count) | money('euro')").unwrap_err(), "`euro`");
}

#[test]
fn data_may_have_the_name_of_a_function() {
    let scene = "children = [{ kind = 'label', id = 'x', for = 't in range(1)', bind.text = \"range ~ t ~ t('hi')\" }]";
    let mut ui = Ui::from_toml(scene).unwrap();
    assert_eq!(super::get(&ui, "x.0", "text"), "0hi");
    ui.set_data("range", 300).unwrap();
    assert_eq!(super::get(&ui, "x.0", "text"), "3000hi");
}

#[test]
fn a_string_that_is_no_number_can_have_a_default() {
    assert_eq!(evaluate("['' | float(2.5), 'x' | int(default=7), 'ff' | int(base=16)]"), Ok(json!([2.5, 7, 255])));
}
