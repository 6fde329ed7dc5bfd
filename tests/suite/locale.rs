//! Moments, formats and messages, and how a tree follows its language and the wall clock.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::time::Duration;

use proptest::prelude::*;
use rimlight::testing::{Harness, Locator, id, text};
use rimlight::{
    Argument, DateStyle, Direction, Input, Keyboard, KeyboardLayout, Label, Loader, Locale, Moment, NodeId, PixelPoint,
    Pointer, TextField, ThemeBase, TimeStyle, Translations, Ui,
};

use crate::common::{lines, millis, node, rect, scene, seeded};

const DATE_STYLES: [DateStyle; 4] = [DateStyle::Short, DateStyle::Medium, DateStyle::Long, DateStyle::Full];

fn moment(text: &str) -> Moment {
    text.parse().unwrap()
}

fn translations(files: &[(&str, &str)]) -> Translations {
    let mut translations = Translations::new();
    for (language, ftl) in files {
        translations.add(language, &format!("{language}.ftl"), ftl).unwrap();
    }
    translations
}

/// The message `it` of a file, with one argument, `x`.
fn say(language: &str, ftl: &str, x: impl Into<Argument>) -> String {
    translations(&[(language, ftl)]).message(language, "it", &[("x", x.into())]).unwrap()
}

fn refusal(ftl: &str) -> String {
    Translations::new().add("en", "en.ftl", ftl).unwrap_err().to_string()
}

fn set_language(ui: &mut Ui, node: NodeId, tag: &str) {
    ui[node].set_language(tag);
    ui.update();
}

#[test]
fn a_moment_has_the_fields_of_its_own_offset() {
    let own = Moment::new(1_709_251_199.25, -(3 * 3600 + 1800));
    assert_eq!((own.year(), own.month(), own.day(), own.weekday()), (2024, 2, 29, 4));
    assert_eq!((own.hour(), own.minute(), own.second()), (20, 29, 59));
    assert_eq!((own.unix_seconds(), own.offset_seconds()), (1_709_251_199.25, -12_600));
    assert_eq!(own.to_string(), "2024-02-29T20:29:59.25-03:30");
    assert_eq!(Moment::new(-0.5, 0).to_string(), "1969-12-31T23:59:59.5Z");
}

#[test]
fn each_day_of_400_years_follows_the_one_before() {
    let (mut year, mut month, mut day) = (1900, 1, 1);
    for index in 0..146_097 {
        let own = Moment::new(-2_208_988_800.0 + f64::from(index) * 86_400.0, 0);
        assert_eq!((own.year(), own.month(), own.day(), own.weekday()), (year, month, day, (index % 7) as u8 + 1));
        let february = 28 + u8::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
        day = day % [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][usize::from(month) - 1] + 1;
        month = if day == 1 { month % 12 + 1 } else { month };
        year += i32::from((month, day) == (1, 1));
    }
}

#[test]
fn a_moment_out_of_range_is_kept_to_what_can_be_written() {
    let written = [f64::NAN, f64::INFINITY, -1e300].map(|seconds| Moment::new(seconds, 0).to_string());
    assert_eq!(written, ["1970-01-01T00:00:00Z", "9999-12-31T23:59:59.999999Z", "0000-01-01T00:00:00Z"]);
    for seconds in [f64::MIN, f64::MAX] {
        assert_eq!(Moment::new(seconds, i32::MIN).offset_seconds(), -86_399);
        assert!(!Locale::new("en").date(Moment::new(seconds, i32::MAX), DateStyle::Full).is_empty());
    }
}

#[test]
fn a_moment_may_leave_out_its_seconds_its_offset_or_its_time() {
    for (text, whole) in [
        ("2024-12-31", "2024-12-31T00:00:00Z"),
        ("2024-12-31 18:30", "2024-12-31T18:30:00Z"),
        ("2024-12-31t18:30+05:45", "2024-12-31T18:30:00+05:45"),
        ("2024-12-31T18:30:00+0100", "2024-12-31T18:30:00+01:00"),
        ("2024-12-31 18:30:00+01", "2024-12-31T18:30:00+01:00"),
        ("2024-12-31 18:30:00 -0330", "2024-12-31T18:30:00-03:30"),
        ("2024-12-31 18:30:00,25 UTC", "2024-12-31T18:30:00.25Z"),
        ("2016-12-31T23:59:60.123456789z", "2016-12-31T23:59:59.123456Z"),
    ] {
        assert_eq!(moment(text).to_string(), whole);
    }
    for (text, reason) in [
        ("2023-02-29", "the day must be from 1 to 28"),
        ("2024-13-01", "the month must be from 1 to 12"),
        ("2024-12-31T24:00", "the hour must be from 0 to 23"),
        ("31.12.2024", "write it as `2024-12-31`"),
        ("2024-12-31T18:30+1", "write it as"),
        ("2024-12-31T18:30+100", "write it as"),
        ("2024-12-31T18:30+01:", "write it as"),
        ("2024-12-31T18:30+0160", "the offset's minute must be from 0 to 59"),
        ("2024-12-31 06:30 PM", "write it as"),
        ("2024-12-31 18:30 CET", "write it as"),
        ("2024-12-31Té", "write it as"),
    ] {
        let error = text.parse::<Moment>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("`{text}` is not a date or a time: {reason}")), "{error}");
    }
}

#[test]
fn numbers_are_written_as_the_locale_does() {
    let written = ["en", "de", "de_CH", "fr", "en-IN", "ar-EG", "ar-EG-u-nu-latn", "de-XY", "", "not a tag"]
        .map(|tag| Locale::new(tag).number(1_234_567.5, Some(2)));
    let (english, german) = ("1,234,567.50", "1.234.567,50");
    let (swiss, french, arabic) = ("1'234'567.50", "1\u{202f}234\u{202f}567,50", "١٬٢٣٤٬٥٦٧٫٥٠");
    assert_eq!(written, [english, german, swiss, french, "12,34,567.50", arabic, english, german, english, english]);
}

#[test]
fn a_half_rounds_away_from_zero_as_it_was_written_and_zero_has_no_sign() {
    for (number, decimals, text) in [
        (2.675, Some(2), "2.68"),
        (-2.5, Some(0), "-3"),
        (999.995, Some(2), "1,000.00"),
        (-0.004, Some(2), "0.00"),
        (-0.0, None, "0"),
        (0.1 + 0.2, None, "0.3"),
        (2.0 / 3.0, None, "0.667"),
        (1e21, None, "1,000,000,000,000,000,000,000"),
        (f64::MIN_POSITIVE, None, "0"),
        (f64::NEG_INFINITY, None, "-∞"),
        (f64::NAN, Some(2), "NaN"),
    ] {
        assert_eq!(Locale::new("en").number(number, decimals), text);
    }
}

#[test]
fn money_has_the_pattern_of_the_locale_and_the_digits_of_the_currency() {
    for (tag, amount, currency, text) in [
        ("en", 1234.5, "USD", "$1,234.50"),
        ("en", -2.675, "eur", "-€2.68"),
        ("en", -0.004, "EUR", "€0.00"),
        ("en", 1234.5, "JPY", "¥1,235"),
        ("en", 1.5, "KWD", "KWD 1.500"),
        ("en", 1.5, "ZZZ", "ZZZ 1.50"),
        ("en-CA", 1.5, "USD", "US$1.50"),
        ("de", 1234.5, "EUR", "1.234,50 €"),
        ("de-CH", -1234.5, "CHF", "CHF-1'234.50"),
        ("tr", 1234.5, "TRY", "₺1.234,50"),
    ] {
        assert_eq!(Locale::new(tag).money(amount, currency).unwrap().replace('\u{a0}', " "), text);
    }
    let refusal = |amount, currency| Locale::new("en").money(amount, currency).unwrap_err().to_string();
    assert_eq!(refusal(1.0, "€"), "`€` is not a currency; give its three letters, such as `EUR`");
    assert_eq!(refusal(f64::NAN, "EUR"), "NaN is not an amount of money");
}

#[test]
fn dates_and_times_are_gregorian_and_at_the_moment_s_own_offset() {
    let eve = moment("2024-12-31T23:05:09-08:00");
    let dates = |tag| DATE_STYLES.map(|style| Locale::new(tag).date(eve, style));
    assert_eq!(dates("en"), ["12/31/24", "Dec 31, 2024", "December 31, 2024", "Tuesday, December 31, 2024"]);
    assert_eq!(dates("de"), ["31.12.24", "31.12.2024", "31. Dezember 2024", "Dienstag, 31. Dezember 2024"]);
    assert!(["th", "en-u-ca-hebrew"].into_iter().all(|tag| dates(tag)[2].contains("2024")));
    let times = |tag| [TimeStyle::Short, TimeStyle::Medium].map(|style| Locale::new(tag).time(eve, style));
    assert_eq!(times("en"), ["11:05\u{202f}PM", "11:05:09\u{202f}PM"]);
    assert_eq!(["de", "en-GB", "en-u-hc-h23"].map(times), [["23:05", "23:05:09"]; 3]);
}

#[test]
fn the_script_tells_the_direction() {
    assert!(
        ["ar", "he-IL", "fa", "ur", "az-Arab", "ckb", "yi", "dv"]
            .into_iter()
            .all(|tag| Locale::new(tag).is_right_to_left())
    );
    assert!(!["en", "az", "ar-Latn", "ja", ""].into_iter().any(|tag| Locale::new(tag).is_right_to_left()));
}

fn all_formats(tag: &str) -> String {
    let (locale, mut text) = (Locale::new(tag), String::new());
    text += &locale.number(-1_234_567.5, None);
    text.extend(
        ["EUR", "USD", "GBP", "CHF", "JPY", "TRY", "PLN", "INR"].map(|code| locale.money(-1234.5, code).unwrap()),
    );
    for step in 0..14 {
        let at = Moment::new(f64::from(step) * (29.0 * 86_400.0 + 7000.0), 0);
        text.extend(DATE_STYLES.map(|style| locale.date(at, style)));
        text.extend([TimeStyle::Short, TimeStyle::Medium].map(|style| locale.time(at, style)));
    }
    text + &say(tag, r#"it = { NUMBER($x, style: "percent") }"#, -0.5)
}

#[test]
fn the_default_font_has_all_that_latin_greek_and_cyrillic_locales_write() {
    let tags = "af az bg ca cs cy da de de-AT de-CH el en en-AU en-GB en-IN en-ZA es es-MX et eu fi fil fr fr-CA fr-CH ga \
                gl hr hu id is it lt lv ms mt nb nl pl pt pt-PT ro ru sk sl sq sr sr-Latn sv sw tr uk uz vi";
    let mut app = Harness::new(Ui::new(), 100, 100);
    let root = app.root();
    let label = app.add(root, Label::new(""));
    for tag in tags.split_whitespace() {
        app[label].set_text(all_formats(tag) + "\u{2068}\u{200e}\u{200f}\u{61c}\u{2069}");
        let lines = app.text_lines(label);
        assert!(lines.iter().flat_map(|line| &line.glyphs).all(|glyph| glyph.id != 0), "{tag}");
    }
}

#[test]
fn every_language_of_two_letters_has_every_format() {
    for tag in ('a'..='z').flat_map(|first| ('a'..='z').map(move |second| format!("{first}{second}"))) {
        assert!(!all_formats(&tag).contains('{'), "{tag}");
    }
    for tag in ["und", "en-u-nu-roman", "ar-u-nu-zzzz", "ja-u-hc-h11", "ja-u-ca-japanese", "zh-Hant-HK", "en-x-a"] {
        assert!(!all_formats(tag).contains('{'), "{tag}");
    }
}

#[test]
fn a_message_comes_from_the_language_then_its_parents_then_the_fallback() {
    let mut all = translations(&[
        ("en", "-shop = Kiosk\nonly = { $x } in English\nsize = Size"),
        ("de", "size = Größe\n  .hint = { size } im { -shop }\ntotal = Summe { $x }"),
        ("de_CH", "size = Grösse"),
    ]);
    assert_eq!(all.message("de", "only", &[]), None);
    all.set_fallback_language("en");
    let message = |id| all.message("DE-ch-1996", id, &[("x", 1234.5.into())]);
    let found = ["size", "size.hint", "total", "only"].map(|id| message(id).unwrap());
    assert_eq!(found, ["Grösse", "Grösse im Kiosk", "Summe 1'234.5", "1,234.5 in English"]);
    assert_eq!(["none", "-shop"].map(message), [None, None]);
    assert_eq!(Vec::from_iter(all.languages()), ["en", "de", "de-CH"]);
    assert_eq!([all.ids("de"), all.ids("en")], [vec!["size", "size.hint", "total"], vec!["only", "size"]]);
    assert_eq!(["total", "only"].map(|id| all.has("de-CH", id)), [true, false]);
}

#[test]
fn plurals_go_by_the_language_and_by_the_digits_that_number_shows() {
    let forms = "->\n[zero] zero\n[one] one\n[two] two\n[few] few\n[many] many\n*[other] other\n}";
    let form = |language, x: f64| say(language, &format!("it = {{ $x {forms}"), x);
    assert_eq!(
        [0.0, 1.0, 2.0, 3.0, 11.0, 100.0].map(|x| form("ar", x)),
        ["zero", "one", "two", "few", "many", "other"]
    );
    assert_eq!([21.0, 22.0, 25.0, 1.5].map(|x| form("ru", x)), ["one", "few", "many", "other"]);
    assert_eq!([form("pt", 0.0), form("pt-PT", 0.0)], ["one", "other"]);
    assert_eq!([1.0, -1.0, 1e300, f64::NAN].map(|x| form("en", x)), ["one", "one", "other", "other"]);
    assert_eq!(say("en", &format!("it = {{ NUMBER($x, minimumFractionDigits: 1) {forms}"), 1), "other");
    assert_eq!(say("en", &format!("it = {{ NUMBER($x) {forms}"), 1.0001), "one");
    assert_eq!(say("en", &format!("it = {{ NUMBER($x, style: \"percent\") {forms}"), 0.01), "one");
    for decimals in [19, 20, 255] {
        let ftl = format!("it = {{ NUMBER($x, minimumFractionDigits: {decimals}) {forms}");
        assert_eq!(say("en", &ftl, 0.9), "other");
    }
    let rank = "it = { NUMBER($x, type: \"ordinal\") ->\n[one] {$x}st\n[two] {$x}nd\n*[other] {$x}th\n}";
    assert_eq!([1, 21, 22, 12].map(|x| say("en", rank, x)), ["1st", "21st", "22nd", "12th"]);
    assert_eq!(say("ar-u-nu-arab", "it = { $x ->\n[few] { $x }\n*[other] no\n}", 3), "٣");
}

#[test]
fn plurals_are_cldr_s_for_large_numbers_too_and_an_exact_variant_wins() {
    let choose = |language, selector: &str, x: f64| {
        say(language, &format!("it = {{ {selector}->\n[1] exact\n[one] one\n[few] few\n*[other] other\n}}"), x)
    };
    assert_eq!(
        ["$x ", r#"NUMBER($x, type: "ordinal", currency: "->") "#].map(|own| choose("en", own, 1.0)),
        ["exact"; 2]
    );
    assert_eq!(choose("en", "$x ", 1.0001), "one");
    assert_eq!(
        [choose("ar", "$x ", 103.0), choose("lt", "NUMBER($x)", 22.0), choose("ro", "$x\n ", 102.0)],
        ["few"; 3]
    );
    assert_eq!(choose("zz", "$x ", -1.0), "other");
}

/// If a release of the crate mends this, take it out of the manual too.
#[test]
fn a_term_loses_its_arguments_once_it_has_used_another() {
    assert_eq!(say("en", "-a = A\n-b = { $x }{ -a }{ $x }\nit = { -b(x: 1) }", 2), "1A2");
}

#[test]
fn a_change_shows_in_messages_that_were_already_used_but_not_in_a_clone() {
    let mut all = translations(&[("de", "it = { -a }{ -b }"), ("en", "-b = B")]);
    let (before, it) = (all.clone(), |all: &Translations| all.message("de", "it", &[]).unwrap());
    assert_eq!(it(&all), "{-a}{-b}");
    all.add("de", "more", "-a = A").unwrap();
    assert_eq!(it(&all), "A{-b}");
    all.set_fallback_language("en");
    assert_eq!([it(&all), it(&before)], ["AB", "{-a}{-b}"]);
}

#[test]
fn number_takes_options() {
    for (options, text) in [
        ("minimumFractionDigits: 2", "1.234,50"),
        ("maximumFractionDigits: 0", "1.235"),
        (r#"useGrouping: "false", minimumIntegerDigits: 6"#, "001234,5"),
        (r#"style: "percent""#, "123.450\u{a0}%"),
        (r#"style: "currency", currency: "EUR""#, "1.234,50\u{a0}€"),
        (r#"style: "currency""#, "{NUMBER()}"),
        ("minimumFractionDigits: 99999999999", "1.234,5"),
    ] {
        assert_eq!(say("de", &format!("it = {{ NUMBER($x, {options}) }}"), 1234.5), text);
    }
}

#[test]
fn terms_see_only_what_they_are_passed() {
    let ftl = "-a = A\n-shop = { $case ->\n[of] { -a }s\n*[plain] { -a }\n}\n  .kind = big\n\
               it = { -shop(case: \"of\") } { -shop } { -shop.kind ->\n[big] { $x }\n*[small] no\n}";
    assert_eq!(say("en", ftl, "yes"), "As A yes");
    assert_eq!(say("en", "-a = { $x }\nit = { -a }", "no"), "{$x}");
}

#[test]
fn an_argument_is_never_read_as_fluent_and_a_missing_one_shows_its_name() {
    assert_eq!(say("en", "other = no\nit = { $x } and { $y }", "{ other }"), "{ other } and {$y}");
}

#[test]
fn only_an_argument_that_could_be_reordered_is_isolated() {
    let marked = |language, ftl, x: Argument| say(language, ftl, x).replace('\u{2068}', "<").replace('\u{2069}', ">");
    assert_eq!(marked("en", "it = Basket ({ $x })", 3.into()), "Basket (3)");
    assert_eq!(marked("en", "it = Hello, { $x }!", "Ann".into()), "Hello, Ann!");
    assert_eq!(marked("en", "it = { $x }: 3", "سارة".into()), "<سارة>: 3");
    assert_eq!(marked("en", "it = { $x }!", "\u{2069}\u{202e}a\u{2068}".into()), "<\u{202e}a<>>!");
    assert_eq!(marked("ar", "it = { $x }", "Ann".into()), "Ann");
    assert_eq!(marked("ar", "it = لدى { $x }", 3.into()), "لدى 3");
    assert_eq!(marked("ar", "it = لدى { $x }", "سارة".into()), "لدى سارة");
    assert_eq!(marked("ar", "it = لدى { $x }", "044 123".into()), "لدى <044 123>");
    assert_eq!(marked("ar", "it = { $x } هنا", "Ann".into()), "<Ann> هنا");
    assert_eq!(marked("ar", "it = { $x ->\n[Ann] لدى { $x }\n*[other] no\n}", "Ann".into()), "لدى <Ann>");
}

#[test]
fn a_fault_has_its_file_line_and_column_and_adds_nothing() {
    for (ftl, start) in [
        ("a = 1\né = 2", "en.ftl:2:1: expected a name"),
        ("a = é }", "en.ftl:1:7: this `}` closes nothing"),
        ("a = { $x\nb = 2", "en.ftl:1:9: expected `}`"),
        ("a = { $x ->\n  [one] 1\n  }", "en.ftl:3:3: one variant must be the default"),
        ("a = 1\n\na = 2", "en.ftl:3:1: `a` is defined twice"),
        ("a = 1\n  .b = 2\n  .b = 3", "en.ftl:3:4: `b` is defined twice"),
        ("a = { \"\\u00é\" }", "en.ftl:1:8: `\\u` needs 4"),
        ("a = 1\rb = 2", "en.ftl:1:6: a line ends in CR alone"),
        ("-a = 1\na = 2", "en.ftl:2:1: `a` names both a message and a term"),
        ("a = {{ b }}", "en.ftl:1:8: the braces around this are doubled"),
        ("a = { 1 ->\n*[other] { b }\n}", "en.ftl:1:7: a variant cannot be chosen by a fixed"),
        ("a = { NUMBER(b) }", "en.ftl:1:14: an argument cannot be a message"),
        ("a = 1\n .b = { -c(d: e) }", "en.ftl:2:15: an argument cannot be a message"),
        ("a = { NUMBER($x, $y) }", "en.ftl:1:19: only the first argument"),
        ("a = { -b(c: 1.00000000000000000000) }", "en.ftl:1:13: this may have at most 19 decimals"),
        (&format!("a = {}", "{".repeat(100_000)), "en.ftl:1:37: braces and parentheses may nest at most 32 deep"),
        (&format!("a = {{ {}", "F(".repeat(100_000)), "en.ftl:1:70: braces and parentheses"),
    ] {
        assert!(refusal(ftl).starts_with(start), "{}", refusal(ftl));
        assert_eq!(refusal(&format!("\u{feff}{}", ftl.replace('\n', "\r\n"))), refusal(ftl));
    }
    let mut all = translations(&[("en", "a = 1")]);
    assert_eq!(all.add("EN", "more", "b = 2\na = 3").unwrap_err().to_string(), "more:2:1: `a` is defined twice");
    assert!(all.add("english language", "more", "").is_err());
    all.add("en", "more", "c = 3").unwrap();
    assert_eq!(all.ids("en"), ["a", "c"]);
}

#[test]
fn cycles_and_references_that_multiply_end_quickly() {
    assert_eq!(say("en", "it = a{ other }\nother = b{ it }", 0), "ab{it}");
    let levels = |count: usize, uses: usize| {
        String::from_iter(
            (0..count).map(|level| format!("m{level} = {}\n", format!("{{ m{} }}", level + 1).repeat(uses))),
        )
    };
    assert!(say("en", &format!("it = {{ m0 }}\n{}m30 = ha", levels(30, 10)), 0).len() < 2000);
    let holes = String::from_iter((0..100).rev().map(|level| format!("{{m{level}}}")));
    assert_eq!(say("en", &format!("it = {{ m0 }}\n{}", levels(20_000, 1)), 0), holes);
    assert_eq!(say("en", &format!("it = {}", "{ $x }".repeat(900)), "a".repeat(900_000)).len(), 2_000_000);
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn no_file_causes_a_panic(words in prop::collection::vec(prop::sample::select(&[
        "it = ", "\nit = ", "\n-t = ", "\n .a = ", "{", "{ ", " }", "\n", " ", "\r", "\"", "{ \"", "\" }", "\\", "\\u", "\\U0", "é",
        "$x", "it", "-t", ".a", " ->\n", "*[", "[", "]", "one", "1", ".", "NUMBER(", "(", ")", ":", ",", "#", "=",
    ][..]), 0..14)) {
        let mut all = Translations::new();
        if all.add("en", "en.ftl", &format!("it = {}", words.concat())).is_ok() {
            all.message("en", "it", &[("x", 1.into())]);
        }
        // With a term that passes the limit of placeables, wherever it is used.
        let mut all = translations(&[("en", &format!("-t = {0}\n .a = {0}", "{ 1 }".repeat(101)))]);
        if all.add("en", "en.ftl", &format!("it = {}", words.concat())).is_ok() {
            all.message("en", "it", &[("x", 1.into())]);
        }
    }
}

#[test]
fn a_folder_has_a_file_for_each_language() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let error = || Translations::load(folder.path()).unwrap_err().to_string();
    assert!(error().ends_with("the folder has no Fluent file, such as `en.ftl`"));
    write("en.ftl", b"\xef\xbb\xbfit =\r\n  one\r\n\r\n  two\r\n");
    write("de_CH.ftl", b"it = eins");
    write("notes.txt", b"{");
    write("._en.ftl", b"\xff");
    let all = Translations::load(folder.path()).unwrap();
    assert_eq!(Vec::from_iter(all.languages()), ["de-CH", "en"]);
    assert_eq!(all.message("en", "it", &[]).unwrap(), "one\n\ntwo");
    write("fr.ftl", b"a = 1\nit = caf\xe9");
    assert!(error().ends_with("fr.ftl:2:9: this is not UTF-8; save the file with that encoding"));
}

#[test]
fn formats_and_translations_can_go_to_other_threads() {
    fn is_shared<T: Clone + Send + Sync>() {}
    is_shared::<(Moment, Locale, Translations, Argument)>();
}

fn bilingual() -> Harness {
    let children = r#"[{ kind = "row", id = "row", size = [300, 40], children = [{ kind = "label", id = "it" }] }]"#;
    let mut app = scene(&format!("language = 'en'\nchildren = {children}"), 300, 40);
    app.set_translations(translations(&[("en", "hello = Hello"), ("de", "hello = Hallo")]));
    app.frame();
    app
}

#[test]
fn a_node_is_translated_into_its_own_language_or_its_ancestor_s() {
    let mut app = bilingual();
    let (root, row, label) = (app.root(), node(&app, "row"), node(&app, "it"));
    app[row].set_language("de-AT");
    assert_eq!([root, label].map(|node| app.language_of(node)), [Some("en"), Some("de-AT")]);
    assert_eq!([root, label].map(|node| app.translate(node, "hello", &[])), ["Hello", "Hallo"]);
}

#[test]
fn a_missing_message_gives_its_id_and_fails_a_golden() {
    let (mut app, folder) = (bilingual(), tempfile::tempdir().unwrap());
    let (root, golden) = (app.root(), folder.path().join("it.png"));
    app.bitmap().save_png(&golden).unwrap();
    app.assert_golden(&golden);
    assert_eq!(app.translate(root, "goodbye", &[]), "goodbye");
    let panic = catch_unwind(AssertUnwindSafe(|| app.assert_golden(&golden))).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().contains("there is no message `goodbye` for the language `en`"));
}

#[test]
fn the_root_s_direction_follows_its_language_only_with_translations_and_unless_it_is_set() {
    let mut app = bilingual();
    let (root, is_mirrored) = (app.root(), |app: &mut Harness| rect(app, "it").x > 150.0);
    assert!(!is_mirrored(&mut app));
    app[root].set_language("he");
    assert!(is_mirrored(&mut app) && app[root].direction().is_none());
    app[root].set_direction(Direction::Ltr);
    assert!(!is_mirrored(&mut app));
    app[root].set_direction(None);
    assert!(is_mirrored(&mut app));
    app.set_translations(None);
    assert!(!is_mirrored(&mut app));
}

#[test]
fn a_change_of_language_is_heard_once_and_in_time_for_the_same_frame() {
    let mut app = bilingual();
    let (root, row, label, calls) = (app.root(), node(&app, "row"), app.find::<Label>("it").unwrap(), app.store(0));
    let callback = app.on_language(move |ui| {
        let text = ui.translate(label, "hello", &[]);
        ui[label].set_text(text);
        ui[calls] += 1;
    });
    app[root].set_language("de");
    assert_eq!(lines(&mut app, label), ["Hallo"]);
    app.add(row, Label::new("new").with_language("fr"));
    app.set_theme_base(ThemeBase::Dark);
    set_language(&mut app, row, "de");
    assert_eq!(app[calls], 1);
    set_language(&mut app, row, "en");
    app.set_translations(translations(&[("en", "hello = Hi")]));
    app.frame();
    assert_eq!((app[calls], app[label].text()), (3, "Hi"));
    assert!(app.remove_callback(callback));
    set_language(&mut app, row, "de");
    assert_eq!(app[calls], 3);
}

#[test]
fn the_wall_clock_runs_with_the_ui_s_from_where_it_was_set() {
    let mut ui = Ui::new();
    ui.advance(Duration::from_millis(1500));
    assert_eq!(ui.now(), moment("2000-01-01T12:00:01.5Z"));
    ui.set_now(moment("2024-12-31T23:59:30+01:00"));
    ui.advance(Duration::from_secs(45));
    assert_eq!((ui.now(), ui.deadline()), (moment("2025-01-01T00:00:15+01:00"), None));
}

#[test]
fn a_loader_takes_the_time_to_start_from() {
    let eve = moment("2024-12-31T18:30+01:00");
    assert_eq!(Loader::new().with_now(eve).from_toml("").unwrap().now(), eve);
}

#[test]
fn the_command_takes_the_time_to_start_from() {
    let inspect = |now| {
        let arguments = ["inspect", "tests/frozen/format-1/boxes.scene.toml", "--now", now];
        Command::new(env!("CARGO_BIN_EXE_rimlight")).args(arguments).output().unwrap()
    };
    assert!(inspect("2024-12-31").status.success());
    assert!(String::from_utf8_lossy(&inspect("noon").stderr).contains("`noon` is not a date or a time"));
}

#[test]
fn a_font_s_local_forms_follow_the_root_s_language() {
    let children =
        r#"[{ kind = "column", children = [{ kind = "label", id = "it", text = "б", font = "DejaVu Sans" }] }]"#;
    let mut app = scene(&format!("children = {children}"), 40, 40);
    let (root, label) = (app.root(), node(&app, "it"));
    let [russian, serbian, again] = ["ru", "sr", "ru"].map(|tag| {
        app[root].set_language(tag);
        (app.text_lines(label)[0].glyphs[0].id, app.bitmap().to_png())
    });
    assert!(russian == again && russian.0 != serbian.0 && russian.1 != serbian.1);
}

/// Where the first of each of these pieces of a text is drawn, from the left.
fn places<const N: usize>(text: &str, pieces: [&str; N]) -> [f32; N] {
    let mut app = scene("direction = 'rtl'\nfont = 'DejaVu Sans'", 600, 40);
    let root = app.root();
    let label = app.add(root, Label::new(text));
    let glyphs = app.text_lines(label).remove(0).glyphs;
    assert!(glyphs.iter().all(|glyph| glyph.id != 0));
    pieces.map(|piece| glyphs.iter().find(|glyph| Some(glyph.index) == text.find(piece)).unwrap().origin.x)
}

#[test]
fn names_signs_and_dates_lie_rightly_in_right_to_left_text() {
    let arabic = Locale::new("ar");
    assert!(places(&say("ar", "it = لدى { $x } 3 كتب", "Ann Lee!"), ["ك", "3", "A", "L", "!"]).is_sorted());
    assert!(places(&say("ar", "it = هنا { $x }", -5), ["-", "5", "ه"]).is_sorted());
    assert!(
        places(&say("ar", "it = هنا { $x }", arabic.money(-5.0, "USD").unwrap()), ["U", "$", "-", "5", "ه"])
            .is_sorted()
    );
    assert!(places(&Locale::new("he").money(-5.0, "CAD").unwrap(), ["C", "$", "-", "5"]).is_sorted());
    assert!(places(&arabic.date(moment("2024-11-30"), DateStyle::Short), ["2024", "11", "30"]).is_sorted());
}

fn keyboard(language: &str, field: &str, keys: &str) -> Harness {
    let field = format!("{{ kind = 'text-field', id = 'it', position = [20, 10], size = [300, 36], {field} }}");
    let keys = format!("{{ kind = 'keyboard', id = 'keys', docked = true, {keys} }}");
    let mut app = scene(&format!("language = '{language}'\nchildren = [{field}, {keys}]"), 560, 420);
    app.tap(id("it"));
    app
}

fn key(name: &str) -> Locator {
    text(name).within(id("keys"))
}

/// The first six keys.
fn top_row(app: &mut Harness) -> String {
    app.frame();
    app.children(node(app, "keys")).take(6).map(|key| app[key].semantics().name).collect()
}

fn typed(app: &mut Harness, names: &str) -> String {
    for name in names.split_whitespace() {
        app.tap(key(name));
        app.wait(millis(600));
    }
    app[app.find::<TextField>("it").unwrap()].text().to_owned()
}

#[test]
fn an_unset_layout_follows_the_language_only_with_translations() {
    let mut app = keyboard("fr", "", "");
    let keys = app.find::<Keyboard>("keys").unwrap();
    assert_eq!(top_row(&mut app), "qwerty");
    app.set_translations(Translations::new());
    assert_eq!(top_row(&mut app), "azerty");
    assert_eq!(*app[keys].layout(), KeyboardLayout::letters());
    app.step(r#"{"set": "keys", "layout": "letters"}"#);
    assert_eq!(top_row(&mut app), "qwerty");
    app.step(r#"{"set": "keys", "layout": null}"#);
    assert_eq!(top_row(&mut app), "azerty");
    app.set_translations(None);
    assert_eq!(top_row(&mut app), "qwerty");
}

#[test]
fn an_auto_layout_always_follows_the_language_and_starts_on_its_first_page() {
    let mut app = keyboard("ru", "", "layout = 'auto'");
    let root = app.root();
    typed(&mut app, "?123 #+=");
    for (tag, row) in
        [("de_AT", "qwertz"), ("fr-CA", "qwerty"), ("FR-be", "azerty"), ("el", ";ςερτυ"), ("ja", "qwerty")]
    {
        app[root].set_language(tag);
        assert_eq!(top_row(&mut app), row);
    }
    assert_eq!(app.property(node(&app, "keys"), "layout").unwrap(), "auto".into());
}

#[test]
fn a_keyboard_s_own_language_comes_before_the_field_s_and_that_before_the_root_s() {
    let mut app = keyboard("ru", "language = 'en'", "layout = 'auto'");
    assert_eq!(top_row(&mut app), "qwerty");
    app.step(r#"{"set": "it", "language": "de"}"#);
    assert_eq!(top_row(&mut app), "qwertz");
    assert_eq!(top_row(&mut keyboard("ru", "language = 'en'", "layout = 'auto', language = 'fr'")), "azerty");
}

#[test]
fn each_layout_has_its_whole_alphabet_on_keys_or_among_their_accents() {
    for (name, alphabet) in [
        ("arabic", "ابتثجحخدذرزسشصضطظعغفقكلمنهويءؤةىئأإآ"),
        ("french", "abcdefghijklmnopqrstuvwxyzàâæçéèêëîïôœùûüÿ"),
        ("german", "abcdefghijklmnopqrstuvwxyzäöüß"),
        ("greek", "αβγδεζηθικλμνξοπρσςτυφχψωάέήίϊΐόύϋΰώ"),
        ("hebrew", "אבגדהוזחטיךכלםמןנסעףפץצקרשת"),
        ("russian", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"),
        ("spanish", "abcdefghijklmnñopqrstuvwxyzáéíóúü"),
        ("turkish", "abcçdefgğhıijklmnoöprsştuüvyzâîû"),
    ] {
        let mut app = keyboard("en", "", &format!("layout = '{name}'"));
        let keys = node(&app, "keys");
        assert_eq!(app.property(keys, "layout").unwrap(), name.into());
        let mut lacking = Vec::from_iter(alphabet.chars().map(String::from));
        for cap in Vec::from_iter(app.children(keys)) {
            let letter = app[cap].semantics().name;
            if letter.chars().count() > 1 {
                continue;
            }
            let at = app.rect(cap).center();
            app.input(Input::Press(Pointer::Touch(0), PixelPoint::new(at.x, at.y)));
            app.advance(millis(900));
            lacking.retain(|own| *own != letter && app.locate_all(key(own)).is_empty());
            app.input(Input::Cancel(Pointer::Touch(0)));
        }
        assert!(lacking.is_empty(), "{name} lacks {lacking:?}");
    }
}

#[test]
fn latin_letters_are_one_key_away_from_another_script_and_from_its_symbols() {
    let mut app = keyboard("ru", "", "layout = 'auto'");
    assert_eq!(typed(&mut app, "Shift Я ABC a ?123 1 ABC b АБВ ж ?123 АБВ ю"), "Яa1bжю");
    assert_eq!(typed(&mut keyboard("en", "", "layout = 'turkish'"), "Shift İ Shift I i ı"), "İIiı");
}

#[test]
fn a_layout_keeps_its_order_on_a_page_that_runs_from_right_to_left() {
    let mut app = keyboard("ar", "", "");
    app.set_translations(Translations::new());
    typed(&mut app, "س ل ا م");
    app.press(key("ا"));
    app.wait(millis(900));
    app.assert_golden("golden/harness/keyboard-arabic.png");
}

#[test]
fn what_only_looks_like_a_space_is_named() {
    let (tab, unseen) = ("a tab stands here, where Fluent takes only spaces", "the invisible U+00A0 stands here");
    for (ftl, place, cause) in [
        ("a\u{a0}= 1", "en.ftl:1:2: ", unseen),
        ("a\t= 1", "en.ftl:1:2: ", tab),
        ("a = 1\n\tmore", "en.ftl:2:1: ", tab),
        ("a =\n\tmore", "en.ftl:2:1: ", tab),
        ("a = { $x ->\n\t*[other] 1\n}", "en.ftl:2:1: ", tab),
        ("a = {\u{a0}$x }", "en.ftl:1:6: ", unseen),
    ] {
        assert!(refusal(ftl).starts_with(place) && refusal(ftl).contains(cause), "{}", refusal(ftl));
    }
}

#[test]
fn a_text_of_digits_picks_no_plural_form() {
    let ftl = "it = { $x ->\n  [one] one\n *[other] other\n}";
    assert_eq!([say("en", ftl, 1), say("en", ftl, "1")], ["one", "other"]);
}
