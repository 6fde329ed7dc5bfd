//! The date picker, and the dates and the names of the calendar that it is built on.

use std::time::Duration;

use proptest::prelude::*;
use rimlight::testing::{Harness, text};
use rimlight::*;

use crate::common::{NOTHING, scene, seeded};

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

fn picker(keys: &str) -> (Harness, Handle<DatePicker>) {
    let app = scene(&format!("children = [{{ kind = 'date-picker', id = 'it', {keys} }}]"), 300, 290);
    let it = app.find("it").unwrap();
    (app, it)
}

/// Starts to note every signal, as `"changed 2024-03-05"`.
fn listen(ui: &mut Ui) -> impl Fn() -> Vec<String> + use<> {
    let heard = std::rc::Rc::new(std::cell::RefCell::new(Vec::new()));
    let notes = heard.clone();
    ui.on_signal(move |ui, emitted| {
        notes.borrow_mut().push(format!("{} {}", emitted.name(), ui.signal_value(emitted).as_str().unwrap()));
    });
    move || heard.take()
}

fn title(app: &mut Harness, it: Handle<DatePicker>) -> String {
    app.frame();
    app.semantics(it).description
}

fn value_after(app: &mut Harness, it: Handle<DatePicker>, key: &str) -> String {
    app.key(key);
    app[it].value().unwrap().to_string()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn each_day_follows_the_one_before(days in 0..3_652_424) {
        let day = Date::MIN.checked_add_days(days).unwrap();
        let next = Date::new(day.year(), day.month(), day.day() + 1)
            .or(Date::new(day.year(), day.month() + 1, 1))
            .or(Date::new(day.year() + 1, 1, 1));
        prop_assert_eq!(day.checked_add_days(1), next);
        prop_assert_eq!(next.unwrap().weekday(), day.weekday() % 7 + 1);
        prop_assert_eq!(date(&day.to_string()), day);
    }
}

#[test]
fn dates_end_with_the_calendar_and_know_leap_years() {
    assert_eq!([1900, 2000, 2023, 2024].map(|year| Date::new(year, 2, 29).is_some()), [false, true, false, true]);
    assert_eq!([Date::new(2024, 0, 1), Date::new(2024, 255, 1), Date::new(i32::MAX, 1, 1)], [None; 3]);
    for by in [1, i32::MAX] {
        assert_eq!([Date::MAX.checked_add_days(by), Date::MAX.checked_add_months(by)], [None; 2]);
        assert_eq!([Date::MIN.checked_add_days(-by), Date::MIN.checked_add_months(-by)], [None; 2]);
    }
    assert_eq!(date("2024-12-31T23:30-05:00"), date("2024-12-31"));
}

#[test]
fn names_digits_and_the_start_of_the_week_follow_the_language() {
    let styles = [NameStyle::Narrow, NameStyle::Short, NameStyle::Long];
    assert_eq!(styles.map(|style| Locale::new("en").weekday_name(date("2024-03-05"), style)), ["T", "Tue", "Tuesday"]);
    assert_eq!(
        ["en", "en-GB", "de", "ar-EG", "en-u-fw-wed"].map(|tag| Locale::new(tag).first_weekday()),
        [7, 1, 1, 6, 3]
    );
    assert_eq!(Locale::new("ru").month_name(date("2024-03-05")), "март");

    let (mut app, it) = picker("value = '2024-03-05'");
    let first_cell = |app: &mut Harness| (app.frame(), app.semantics(it).options.swap_remove(0)).1;
    assert_eq!([title(&mut app, it), first_cell(&mut app)], ["March 2024", "Sunday, February 25, 2024"]);
    app.step(r#"{"set": "root", "language": "de"}"#);
    assert_eq!([title(&mut app, it), first_cell(&mut app)], ["März 2024", "Montag, 26. Februar 2024"]);
    app[it].set_first_weekday(5);
    assert_eq!(first_cell(&mut app), "Freitag, 1. März 2024");
}

#[test]
fn an_arabic_calendar_has_its_own_digits_and_runs_from_the_right() {
    let (mut app, it) = picker("value = '2024-03-05', language = 'ar-EG', direction = 'rtl'");
    app.assert_golden("golden/harness/date-picker-arabic.png");
    app.click(text("١٥"));
    assert_eq!(value_after(&mut app, it, "ArrowLeft"), "2024-03-16");
}

#[test]
fn a_click_changes_and_picks_and_one_on_the_value_only_picks() {
    let (mut app, it) = picker("value = '2024-03-05'");
    let heard = listen(&mut app);
    app.click(text("15"));
    app.tap(text("15"));
    assert_eq!(heard(), ["changed 2024-03-15", "picked 2024-03-15", "picked 2024-03-15"]);
    app.click(text("Tuesday, April 2, 2024"));
    assert_eq!(title(&mut app, it), "April 2024");
}

#[test]
fn the_arrows_and_the_title_reach_any_month_and_leave_the_value_alone() {
    let (mut app, it) = picker("value = '2024-03-31'");
    let heard = listen(&mut app);
    for (target, expected) in [
        ("February 2024", "February 2024"),
        ("February 2024", "2024"),
        ("2023", "2023"),
        ("2023", "2020 – 2039"),
        ("2000 – 2019", "2000 – 2019"),
        ("2007", "2007"),
        ("July", "July 2007"),
    ] {
        app.click(text(target));
        assert_eq!(title(&mut app, it), expected);
    }
    assert_eq!(heard(), NOTHING);
    app.click(text("18"));
    assert_eq!(app[it].value(), Date::new(2007, 7, 18));
}

#[test]
fn keys_move_by_days_weeks_months_and_years() {
    let (mut app, it) = picker("value = '2024-01-30'");
    app.key("Tab");
    for (key, expected) in [
        ("ArrowRight", "2024-01-31"),
        ("PageDown", "2024-02-29"),
        ("Shift+PageDown", "2025-02-28"),
        ("ArrowDown", "2025-03-07"),
        ("Home", "2025-03-02"),
        ("End", "2025-03-08"),
        ("ArrowUp", "2025-03-01"),
        ("ArrowLeft", "2025-02-28"),
        ("Shift+PageUp", "2024-02-28"),
        ("PageUp", "2024-01-28"),
    ] {
        assert_eq!(value_after(&mut app, it, key), expected, "{key}");
    }
    let heard = listen(&mut app);
    for key in ["Primary+ArrowUp", "Primary+ArrowUp", "ArrowDown", "Enter", "ArrowRight", " "] {
        app.key(key);
    }
    assert_eq!((title(&mut app, it), heard().len()), ("February 2028".to_owned(), 0));
    app.key("Enter");
    assert_eq!(heard(), ["changed 2028-02-28", "picked 2028-02-28"]);
    assert_eq!(["Primary+ArrowUp", "Escape", "Escape"].map(|key| app.key(key)), [true, true, false]);
}

#[test]
fn nothing_leads_out_of_the_range() {
    let (mut app, it) = picker("value = '2020-01-01', min = '2024-03-10', max = '2024-04-05'");
    let heard = listen(&mut app);
    for target in ["Saturday, March 9, 2024", "February 2024"] {
        app.click(text(target));
    }
    assert!(!app.perform(it, Action::SetValue(Value::Text("2024-04-06".into()))));
    assert_eq!((title(&mut app, it), heard().len()), ("March 2024".to_owned(), 0));
    assert_eq!(["ArrowUp", "Shift+PageDown"].map(|key| value_after(&mut app, it, key)), ["2024-03-10", "2024-04-05"]);
    app[it].set_max(date("2001-01-01"));
    assert_eq!(value_after(&mut app, it, "ArrowDown"), "2024-03-10");
}

#[test]
fn the_ends_of_the_calendar_are_shown_and_not_passed() {
    for (end, keys) in [("0000-01-01", ["ArrowLeft", "PageUp"]), ("9999-12-31", ["ArrowDown", "Shift+PageDown"])] {
        let (mut app, it) = picker(&format!("value = '{end}'"));
        app.key("Tab");
        for _ in 0..3 {
            assert_eq!(keys.map(|key| value_after(&mut app, it, key)), [end; 2]);
            assert!(app.semantics(it).options.contains(&String::new()));
            app.key("Primary+ArrowUp");
        }
    }
}

#[test]
fn a_bad_date_is_an_error_that_says_why() {
    for (value, message) in [
        ("'2023-02-29'", "the day must be from 1 to 28"),
        ("'soon'", "write it as `2024-12-31`"),
        ("2024-03-05", r#"expected a date in quotes, such as "2024-12-31", found a date"#),
    ] {
        let error = Ui::from_toml(&format!("children = [{{ kind = 'date-picker', value = {value} }}]")).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn with_no_value_it_shows_today_and_sleeps_until_midnight() {
    let (mut app, it) = picker("");
    app.set_now("2024-03-31T23:00+02:00".parse().unwrap());
    assert_eq!((title(&mut app, it), app.deadline()), ("March 2024".to_owned(), Some(Duration::from_secs(3600))));
    app.wait(Duration::from_secs(3600));
    assert_eq!((title(&mut app, it), app.deadline()), ("April 2024".to_owned(), Some(Duration::from_secs(86_400))));
    app.key("Tab");
    assert_eq!(value_after(&mut app, it, "Enter"), "2024-04-01");
}

#[test]
fn it_writes_back_to_its_binding_and_takes_its_least_day_from_the_clock() {
    let it = "{ kind = 'date-picker', id = 'it', bind = { value = 'day', min = 'now' } }";
    let label = "{ kind = 'label', position = [0, 300], bind.text = \"'on ' ~ day\" }";
    let mut app = scene(&format!("data.day = ''\nchildren = [{it}, {label}]"), 300, 330);
    let it = app.find::<DatePicker>("it").unwrap();
    app.click(text("15"));
    app.locate(text("on 2000-01-15"));
    app.step(r#"{"data": {"day": "2031-07-04"}}"#);
    assert_eq!((title(&mut app, it), app[it].min()), ("July 2031".to_owned(), Date::new(2000, 1, 1)));
}

#[test]
fn a_finger_swipes_to_turn_the_month_and_scrolls_a_view_up_and_down() {
    let inside = "[{ kind = 'date-picker', id = 'it', value = '2024-03-05' }]";
    let mut app = scene(
        &format!("children = [{{ kind = 'scroll-view', id = 'view', size = [320, 200], children = {inside} }}]"),
        320,
        200,
    );
    let (it, view, heard) = (app.find("it").unwrap(), app.find::<ScrollView>("view").unwrap(), listen(&mut app));
    let swipe = |app: &mut Harness, to: &str| {
        app.step(&format!(
            r#"[{{"press": [150, 150], "touch": 0}}, {{"move": {to}, "touch": 0}}, {{"release": {to}, "touch": 0}}]"#
        ));
        (title(app, it), app[view].scroll()[1])
    };
    assert_eq!(swipe(&mut app, "[50, 150]"), ("April 2024".to_owned(), 0.0));
    assert_eq!(swipe(&mut app, "[170, 150]"), ("April 2024".to_owned(), 0.0));
    assert_eq!(swipe(&mut app, "[150, 100]"), ("April 2024".to_owned(), 50.0));
    assert_eq!(heard(), NOTHING);
}

#[test]
fn a_press_picks_nothing_if_it_is_cancelled_or_the_month_changes_under_it() {
    let (mut app, it) = picker("value = '2024-03-05'");
    let heard = listen(&mut app);
    app.press([150, 150]);
    app[it].set_value(date("2024-08-05"));
    app.release([150, 150]);
    app.press([150, 150]);
    app.input(Input::Cancel(Pointer::Mouse));
    app.release([150, 150]);
    assert_eq!(heard(), NOTHING);
}

#[test]
fn a_screen_reader_has_the_days_and_the_heading_as_cells() {
    let (mut app, it) = picker("value = '2024-03-05'");
    let told = app.semantics(it);
    assert_eq!((told.role, told.value), (Role::Calendar, Some(Value::Index(Some(9)))));
    assert_eq!(told.options[42..], ["February 2024", "March 2024", "April 2024"]);
    assert_eq!(app.option_rect(it, 9), Some(Rect::new(84.0, 108.0, 42.0, 36.0)));
    assert!(app.perform(it, Action::SetValue(Value::Index(Some(44)))) && app.perform(it, Action::Increment));
    assert!(app.perform(it, Action::SetValue(Value::Index(Some(3)))));
    assert_eq!(app[it].value(), Date::new(2024, 5, 1));
}

#[test]
fn choosing_the_day_that_stands_in_for_data_out_of_range_writes_it_back() {
    for (day, min) in [("2025-01-01", "2025-03-10"), ("2025-03-01", "2025-03-01")] {
        let node = "{ kind = 'date-picker', id = 'it', bind = { value = 'day', min = 'min' } }";
        let mut app = scene(&format!("data = {{ day = '{day}', min = '{min}' }}\nchildren = [{node}]"), 300, 290);
        app.step(r#"[{"data": {"min": "2025-03-10"}}, {"focus": "it"}]"#);
        let data = |app: &Harness| app.property(app.root(), "data").unwrap().get("day").cloned();
        assert_eq!(data(&app), Some(day.into()));
        let heard = listen(&mut app);
        app.key("Enter");
        app.key("Enter");
        assert_eq!(heard(), ["changed 2025-03-10", "picked 2025-03-10", "picked 2025-03-10"]);
        assert_eq!(data(&app), Some("2025-03-10".into()));
    }
}

#[test]
fn every_language_names_the_year_with_an_era_and_without() {
    let tags = "af ak am ar ar-EG ar-MA as ast az ba be bg bn bo br bs ca ccp ceb chr ckb cs cv cy da de de-AT de-CH dsb dz ee el
        en en-AU en-CA en-GB en-IN eo es es-419 es-MX es-US et eu fa fa-AF ff-Adlm fi fil fo fr fr-CA fr-CH fy ga gd gl gu ha haw
        he hi hi-Latn hr hsb hu hy ia id ig is it ja jv ka kea kgp kk km kn ko kok ks ku ky lb lo lt lv mai mi mk ml mn mr ms mt
        my nb ne nl nn or pa pcm pl ps pt pt-AO pt-BR pt-PT qu rm ro ru sa sah sc sd si sk sl so sq sr sr-Latn sv sw syr ta te tg
        th ti tk to tr tt ug uk und ur uz vi wo xh yi yo yrl yue zh zh-HK zh-Hant zu";
    for tag in tags.split_whitespace() {
        let locale = Locale::new(tag);
        for years in [[0, 1], [900, 901], [2024, 2025]] {
            let [one, other] = years.map(|year| {
                let day = Date::new(year, 3, 1).unwrap();
                assert!(!locale.month_name(day).is_empty() && !locale.weekday_name(day, NameStyle::Long).is_empty());
                [locale.month_and_year(day), locale.year(day)]
            });
            // The first two differ only in their era.
            assert!(years[0] == 0 || one[0] != other[0] && one[1] != other[1], "{tag}: {one:?}");
        }
    }
    for (day, expected) in [("2024-03-01", "março de 2024"), ("0900-03-01", "março de 900 d.C.")] {
        let (mut app, it) = picker(&format!("language = 'pt-BR', value = '{day}'"));
        assert_eq!(title(&mut app, it), expected);
    }
}
