//! The Markdown pages: their code blocks, links and pictures. The doctest `Manual` in `src/lib.rs` compiles the Rust.
//!
//! A block whose paragraph starts with "In `NAME`" is that file, for the scenes and commands further down its page. A `jsonl`
//! block is steps for the scene above it, and a `text` block is what the `sh` block above it prints.

mod counter;
mod keys;
#[cfg(feature = "window")]
#[expect(dead_code, reason = "its `main` would write the pictures")]
#[path = "../../examples/pictures/main.rs"]
mod pictures;

use std::fs;
use std::path::{Path, PathBuf};

use rimlight::testing::Harness;
use rimlight::{Translations, Ui};

struct Page {
    path: PathBuf,
    /// Everything outside the blocks.
    prose: String,
    blocks: Vec<Block>,
}

struct Block {
    /// As `page:line`.
    place: String,
    kind: String,
    file: Option<String>,
    code: String,
}

impl Block {
    /// Writes it into the folder, if it is a file, and returns its path.
    fn save(&self, folder: &Path) -> Option<PathBuf> {
        let path = folder.join(self.file.as_ref()?);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &self.code).unwrap();
        Some(path)
    }
}

impl Page {
    fn read(path: impl Into<PathBuf>) -> Self {
        let (path, mut prose, mut blocks) = (path.into(), String::new(), Vec::new());
        let text = fs::read_to_string(&path).unwrap();
        let mut lines = text.lines().zip(1..);
        while let Some((line, number)) = lines.next() {
            let Some(kind) = line.trim_start().strip_prefix("```") else {
                prose.extend([line, "\n"]);
                continue;
            };
            let indent = &line[..line.len() - line.trim_start().len()];
            let inside = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
            let code = inside.flat_map(|line| [line.strip_prefix(indent).unwrap_or(line), "\n"]).collect();
            let paragraph = prose.trim_end().rsplit("\n\n").next().unwrap();
            let file = paragraph.strip_prefix("In `").and_then(|rest| rest.split('`').next()).map(str::to_owned);
            blocks.push(Block { place: format!("{}:{number}", path.display()), kind: kind.to_owned(), file, code });
            prose.push_str("(code)\n");
        }
        Self { path, prose, blocks }
    }

    fn is_of_a_binding(&self) -> bool {
        ["python.md", "c.md", "browser.md"].iter().any(|name| self.path.ends_with(name))
    }

    /// Whether a heading has this anchor, as GitHub makes them.
    fn has_anchor(&self, anchor: &str) -> bool {
        self.prose.lines().filter(|line| line.starts_with('#')).any(|heading| {
            let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "") == anchor
        })
    }
}

fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}

fn pages() -> Vec<Page> {
    let paths = [entries("."), entries("docs")].concat().into_iter();
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).map(Page::read).collect()
}

/// Whether a path exists, or is one that `cargo package` has left out.
fn is_in_repository(path: &Path) -> bool {
    let is_left_out = |folder| path.ancestors().any(|ancestor| ancestor.ends_with(folder));
    path.exists()
        || Path::new("Cargo.toml.orig").exists()
            && [".ci", "bindings", "fuzz", "benches/peers"].into_iter().any(is_left_out)
}

fn check_rust(page: &Page, Block { place, code, .. }: &Block) {
    let include = format!("include_str!(\"../{}\")", page.path.strip_prefix(".").unwrap_or(&page.path).display());
    assert!(include_str!("../../src/lib.rs").contains(&include), "{place}: add this page to `Manual` in src/lib.rs");
    // A doctest drops `#[test]` functions unread, so this module runs a copy of each.
    let copies = [include_str!("manual/counter.rs"), include_str!("../../examples/tally.rs")];
    assert!(
        !code.contains("#[test]") || copies.iter().any(|copy| copy.contains(code)),
        "{place}: no copy of it is run"
    );
}

fn check_manifest(Block { place, code, .. }: &Block) {
    toml::de::DeTable::parse(code).unwrap_or_else(|error| panic!("{place}: {error}"));
    let lists = code.split("features = [").skip(1).flat_map(|rest| rest.split(']').next());
    lists.flat_map(|list| list.split('"').skip(1).step_by(2)).for_each(|feature| check_feature(place, feature));
}

fn check_feature(place: &str, name: &str) {
    assert!(include_str!("../../Cargo.toml").contains(&format!("\n{name} = [")), "{place}: no feature is named {name}");
}

/// Draws a scene, or a single node if the block starts with its `kind`.
fn draw(Block { place, kind, code, .. }: &Block) -> Harness {
    let mut empty = Ui::new();
    let ui = match (kind.as_str(), code.trim_start_matches(['{', '"', ' ', '\n']).starts_with("kind")) {
        ("toml", false) => Ui::from_toml(code),
        ("toml", true) => empty.add_toml(empty.root(), code).map(|_| empty),
        (_, false) => Ui::from_json(code),
        (_, true) => empty.add_json(empty.root(), code).map(|_| empty),
    };
    Harness::new(ui.unwrap_or_else(|error| panic!("{place}: {error}")), 480, 320)
}

fn draw_file(place: &str, path: &Path) -> Harness {
    Harness::new(Ui::load(path).unwrap_or_else(|error| panic!("{place}: {error}")), 480, 320)
}

#[test]
fn every_block_is_of_a_kind_that_is_checked_and_every_scene_draws() {
    for page in pages() {
        let (mut scene, mut previous, folder) = (None, "", tempfile::tempdir().unwrap());
        for block @ Block { place, kind, file, code } in &page.blocks {
            let path = block.save(folder.path());
            match kind.as_str() {
                "rust" | "rust,no_run" => check_rust(&page, block),
                "toml" if file.as_deref() == Some("Cargo.toml") => check_manifest(block),
                "toml" | "json" => scene = Some(path.map_or_else(|| draw(block), |path| draw_file(place, &path))),
                "ftl" => Translations::new().add("en", place, code).unwrap(),
                "jsonl" => {
                    let scene = scene.as_mut().unwrap_or_else(|| panic!("{place}: no scene comes before these steps"));
                    // An included file is a block further up, and has been played. The commands run it in its place.
                    code.lines()
                        .filter(|line| !line.starts_with(r#"{"include""#))
                        .for_each(|line| _ = scene.step(line));
                }
                "svg" => drop(rimlight::ImageSource::from_bytes(code.as_bytes()).unwrap()),
                "sh" => {}
                // The tests in `bindings` run these.
                "python" | "c" | "cmake" | "html" | "text" if file.is_some() && page.is_of_a_binding() => {}
                "text" if previous == "sh" => {}
                _ => panic!("{place}: nothing checks a block of kind `{kind}` here"),
            }
            previous = kind;
        }
    }
}

#[test]
fn every_link_and_anchor_resolves() {
    for page in pages() {
        let links = page.prose.split("](").skip(1).flat_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let resolves = is_in_repository(&target) && (anchor.is_empty() || Page::read(target).has_anchor(anchor));
            assert!(resolves, "{}: {link} leads nowhere", page.path.display());
        }
    }
}

#[test]
fn every_example_bench_and_feature_that_a_command_names_exists() {
    for Page { path, .. } in pages() {
        let (text, place) = (fs::read_to_string(&path).unwrap(), path.display().to_string());
        let after = |flag: &'static str| {
            let values = text.split(flag).skip(1).flat_map(|rest| rest.split([' ', '\n', '`']).next());
            values.flat_map(|value| value.split(',')).filter(|&name| name != "NAME")
        };
        after("--features ").for_each(|name| check_feature(&place, name));
        for (flag, folder) in [("--example ", "examples"), ("--bench ", "benches"), ("--test ", "tests")] {
            for target in after(flag).map(|name| Path::new(folder).join(name)) {
                let exists = target.with_extension("rs").exists() || target.join("main.rs").exists();
                assert!(exists, "{place}: there is no {}", target.display());
            }
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = Page::read("README.md").prose;
    for Page { path, .. } in pages().iter().filter(|page| page.path.starts_with("docs")) {
        assert!(readme.contains(&format!("]({}) |", path.display())), "the README's table lacks {}", path.display());
    }
}

#[cfg(feature = "window")]
#[test]
fn the_tutorial_s_program_is_the_example_and_its_scene_draws_the_same() {
    let page = Page::read("docs/tutorial.md");
    let program = page.blocks.iter().find(|block| block.code.contains("fn build")).unwrap();
    assert!(include_str!("../../examples/tally.rs").contains(&program.code), "{} differs", program.place);
    let mut scene = draw(page.blocks.iter().find(|block| block.file.as_deref() == Some("tally.toml")).unwrap());
    assert!(scene.bitmap() == Harness::new(pictures::tally::build().unwrap(), 480, 320).bitmap());
}

#[test]
fn the_page_on_data_builds_the_stall_in_its_picture() {
    let (page, folder) = (Page::read("docs/data.md"), tempfile::tempdir().unwrap());
    for block in &page.blocks {
        block.save(folder.path());
    }
    let mut app = draw_file("docs/data.md", &folder.path().join("stall.toml"));
    for line in fs::read_to_string(folder.path().join("german.jsonl")).unwrap().lines() {
        app.step(line);
    }
    app.move_to([1, 1]);
    app.run_until_idle();
    app.assert_golden("golden/harness/manual-tea-stall.png");
}

#[cfg(feature = "window")]
#[test]
fn the_pictures_are_what_the_example_draws() {
    let paths = pictures::PICTURES.map(|(name, _)| Path::new("docs/images").join(name));
    assert_eq!(entries("docs/images"), paths);
    let needs_installed_fonts = |name: &str| ["lettering.png", "welcome.png"].contains(&name);
    for ((name, draw), path) in
        pictures::PICTURES.into_iter().zip(paths).filter(|((name, _), _)| !needs_installed_fonts(name))
    {
        let is_current = draw().unwrap() == rimlight::Bitmap::load_png(path).unwrap();
        assert!(is_current, "{name} is out of date; run `cargo run --example pictures`");
    }
}

#[cfg(unix)]
mod command {
    use std::process::{Command, Stdio};

    use super::*;

    fn copy(from: &Path, to: &Path) {
        if from.is_dir() {
            fs::create_dir(to).unwrap();
            entries(from).iter().for_each(|path| copy(path, &to.join(path.file_name().unwrap())));
        } else {
            fs::copy(from, to).unwrap();
        }
    }

    /// The standard output of `sh`, which must succeed.
    fn shell(place: &str, folder: &Path, flags: &str, script: &str) -> String {
        let mut sh = Command::new("sh");
        sh.args([flags, script]).env("RIMLIGHT", env!("CARGO_BIN_EXE_rimlight")).current_dir(folder);
        let output = sh.stdin(Stdio::null()).output().unwrap();
        assert!(output.status.success(), "{place}: {script}\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs one command if it is `rimlight` and needs no screen, and else checks what it names. Returns what it printed.
    fn follow(place: &str, folder: &mut PathBuf, words: &[&str]) -> String {
        let rimlight = |arguments: &[&str], more: &str| {
            shell(place, folder, "-c", &format!("\"$RIMLIGHT\" {} {more}", arguments.join(" ")))
        };
        match words {
            ["rimlight", "show", scene, ..] => _ = [rimlight(&words[1..], "--help"), rimlight(&["inspect", scene], "")],
            ["rimlight", "devices" | "screenshot", ..] => _ = rimlight(&words[1..], "--help"),
            ["rimlight", arguments @ ..] => return rimlight(arguments, ""),
            ["cargo", "run", "--", arguments @ ..] | ["cargo", "run", "--release", "--", arguments @ ..] => {
                return follow(place, folder, &[&["rimlight"], arguments].concat());
            }
            ["cargo", "new", name] => fs::create_dir(folder.join(name)).unwrap(),
            ["cd", name] => folder.push(name),
            ["python3", script] => assert!(folder.join(script).exists(), "{place}: there is no {script}"),
            _ => {
                let tops = [".ci/", "benches/", "docs/", "examples/", "fuzz/", "golden/", "src/", "tests/"];
                // The kiosk's page copies an example to /opt.
                for path in words.iter().map(|word| word.replace("/opt/", "examples/")) {
                    let is_ours = tops.iter().any(|top| path.starts_with(top));
                    assert!(!is_ours || is_in_repository(Path::new(&path)), "{place}: there is no {path}");
                }
            }
        }
        assert!(folder.is_dir(), "{place}: there is no {}", folder.display());
        String::new()
    }

    #[test]
    fn every_shell_block_parses_and_its_rimlight_commands_run() {
        for page in pages().iter().filter(|page| page.blocks.iter().any(|block| block.kind == "sh")) {
            let checkout = tempfile::tempdir().unwrap();
            let (mut folder, mut printed) = (checkout.path().to_owned(), String::new());
            ["examples", "golden"].into_iter().for_each(|name| copy(Path::new(name), &folder.join(name)));
            for block @ Block { place, kind, code, .. } in &page.blocks {
                match kind.as_str() {
                    "sh" => {
                        shell(place, &folder, "-nc", code);
                        let script = code.replace("\\\n", " ").replace("&&", "\n");
                        let commands = script.lines().flat_map(|line| line.split('#').next().unwrap().split('|'));
                        let words = commands.map(|command| Vec::from_iter(command.split_whitespace()));
                        printed = words.map(|words| follow(place, &mut folder, &words)).collect();
                    }
                    "text" if block.file.is_none() => assert_eq!(&printed, code, "{place}"),
                    _ => _ = block.save(&folder),
                }
            }
        }
    }
}
