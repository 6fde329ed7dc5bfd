//! Holds the crate's imports to the order of the modules in the tables of `ARCHITECTURE.md`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

#[test]
fn each_module_uses_only_those_before_it() {
    assert_eq!(backward_imports("Modules", "src", "crate::", &owners_of_public_names()), BTreeMap::new());
}

/// Public types, such as `Ui` and `Event`, are named by every part.
#[test]
fn each_part_of_ui_uses_the_private_items_of_only_those_before_it() {
    assert_eq!(backward_imports("Parts", "src/ui", "crate::ui::", &BTreeMap::new()), BTreeMap::new());
}

#[test]
fn each_stage_of_a_scene_uses_only_those_before_it() {
    assert_eq!(backward_imports("Stages", "src/scene", "crate::scene::", &BTreeMap::new()), BTreeMap::new());
}

/// Beside each other, what is left is a macro, constants and `quote`, none of which reaches a tree or a painter.
#[test]
fn built_in_widgets_import_only_public_names_and_plain_helpers() {
    let public = owners_of_public_names();
    for file in files(Path::new("src/widgets")) {
        let code = product_code(&file).replace("crate::error::quote", "");
        for name in names_after("crate::", &code).into_iter().filter(|name| !name.is_empty()) {
            assert!(
                public.contains_key(name) || ["widgets", "builders", "limits"].contains(&name),
                "{file:?} uses `{name}`"
            );
        }
    }
}

/// A strict test would not hear one that went straight to `log`.
#[test]
fn the_library_gives_each_warning_through_its_own_macro() {
    let mut own = files(Path::new("src")).into_iter().filter(|file| !file.starts_with("src/bin"));
    assert_eq!(own.find(|file| product_code(file).contains("log::warn")), None);
}

/// The packages for Python and C move a `Ui` between threads. A thread's own values must therefore share no `Rc` with one, except while
/// it is at work and outside `Work::uncounted`. These have been read for that.
#[test]
fn no_further_file_keeps_values_for_a_thread() {
    let mut found = files(Path::new("src"));
    found.retain(|file| product_code(file).contains("thread_local!"));
    found.sort();
    let known = [
        "locale/translations/number",
        "outlet/window/event_loop",
        "raster/simd",
        "render/lower/mod",
        "warning",
        "work",
    ];
    assert_eq!(found, known.map(|name| PathBuf::from(format!("src/{name}.rs"))));
}

#[test]
fn every_form_of_import_is_seen() {
    let code = "use crate::a::b; use crate::{c::{d, e}, F}; crate::G::new(); // crate::h";
    assert_eq!(names_after("crate::", &without_comments(code)), ["a", "c", "F", "G"]);
}

/// Each module of `folder` that uses a later one of the table with this heading, with that one and a file that does so.
fn backward_imports(
    heading: &str,
    folder: &str,
    prefix: &str,
    owners: &BTreeMap<String, String>,
) -> BTreeMap<(String, String), PathBuf> {
    let (order, mut backward) = (table(heading), BTreeMap::new());
    let rank = |module: &str| order.iter().position(|listed| listed == module);
    for file in files(Path::new(folder)) {
        let inside = file.strip_prefix(folder).unwrap().with_extension("");
        let steps = Vec::from_iter(inside.iter().map(|step| step.to_str().unwrap()).filter(|&step| step != "mod"));
        let (&[user, ..], false) = (&*steps, inside.ends_with("tests") || steps == ["lib"]) else { continue };
        assert!(rank(user).is_some(), "`{user}` is missing from the table `{heading}` in ARCHITECTURE.md");
        let code = product_code(&file);
        for name in [prefix, &"super::".repeat(steps.len())].into_iter().flat_map(|prefix| names_after(prefix, &code)) {
            let used = owners.get(name).map_or(name, String::as_str);
            // The command is a crate of its own.
            if user != "bin" && rank(used) > rank(user) {
                backward.insert((user.to_owned(), used.to_owned()), file.clone());
            }
        }
    }
    backward
}

/// The names in the first column of a table.
fn table(heading: &str) -> Vec<String> {
    let page = fs::read_to_string("ARCHITECTURE.md").unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with(&format!("| {heading} |")));
    let cells = rows.map_while(|row| row.strip_prefix('|')?.split('|').next());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(|name| first_word(name).to_owned()).collect()
}

/// The module of each name that the crate's root exports.
fn owners_of_public_names() -> BTreeMap<String, String> {
    let code = product_code(Path::new("src/lib.rs"));
    let exports = code.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap());
    let pairs = exports.flat_map(|export| {
        let names = export.rsplit("::").next().unwrap().split(['{', ',']).map(first_word);
        names.filter(|name| !name.is_empty()).map(|name| (name.to_owned(), first_word(export).to_owned()))
    });
    // Those of the widgets are exported all at once.
    let widgets = product_code(Path::new("src/widgets/mod.rs"));
    let words = widgets.split(|sign: char| !sign.is_alphanumeric()).filter(|word| word.starts_with(char::is_uppercase));
    words.map(|name| (name.to_owned(), "widgets".to_owned())).chain(pairs).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter((path.extension() == Some("rs".as_ref())).then(|| path.to_owned())),
    }
}

/// A file without its comments, its tests, and its macros, whose paths belong to the modules that call them.
fn product_code(file: &Path) -> String {
    let mut code = without_comments(&fs::read_to_string(file).unwrap());
    for opening in ["\nmod tests {", "\nmacro_rules!"] {
        while let Some(start) = code.find(opening) {
            let length = code[start..].find("\n}").unwrap();
            code.replace_range(start..start + length, "");
        }
    }
    code
}

fn without_comments(text: &str) -> String {
    text.lines().flat_map(|line| [line.split("//").next().unwrap(), "\n"]).collect()
}

/// The name after each `prefix`, or the first name of each item of the group there.
fn names_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        if !rest.starts_with('{') {
            names.push(first_word(rest));
            continue;
        }
        let mut depth = 0;
        for (at, sign) in rest.match_indices(['{', ',', '}']) {
            depth += i32::from(sign == "{") - i32::from(sign == "}");
            match depth {
                0 => break,
                1 if sign != "}" => names.push(first_word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|sign: char| !sign.is_alphanumeric() && sign != '_').next().unwrap()
}
