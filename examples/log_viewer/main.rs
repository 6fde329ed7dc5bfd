//! A desktop tool that shows the log files in a folder: `cargo run --example log_viewer -- /var/log`.

mod log;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use self::log::{Entry, LEVELS};
use rimlight::Length::Percent;
use rimlight::*;

/// The handles of what changes, and what it shows.
struct Viewer {
    table: Handle<Table>,
    search: Handle<TextField>,
    chart: Handle<Chart>,
    detail: Handle<Label>,
    status: Handle<Label>,
    entries: Rc<Vec<Entry>>,
    /// The indices of the entries that pass the filters.
    shown: Rc<Vec<usize>>,
    least_level: usize,
}

fn color_of(level: usize) -> ThemeColor {
    [ThemeColor::Muted, ThemeColor::Accent, ThemeColor::Warning, ThemeColor::Danger][level]
}

fn filter(ui: &mut Ui, state: State<Viewer>) {
    let Viewer { table, search, chart, status, least_level, .. } = ui[state];
    let (entries, wanted) = (ui[state].entries.clone(), ui[search].text().to_lowercase());
    let passes = |entry: &Entry| entry.level >= least_level && entry.message.to_lowercase().contains(&wanted);
    let shown = Rc::new(Vec::from_iter((0..entries.len()).filter(|&line| passes(&entries[line]))));
    ui[status].set_text(format!("{} of {} lines", shown.len(), entries.len()));

    let mut troubles = [[0.0; 24]; 2];
    for &line in shown.iter().filter(|&&line| entries[line].level >= 2) {
        troubles[entries[line].level - 2][line * 24 / entries.len()] += 1.0;
    }
    let series = |level: usize| ChartSeries::new(troubles[level - 2]).with_color(Brush::from(color_of(level)));
    ui[chart].set_series([series(2), series(3)]);

    ui[state].shown = shown.clone();
    // With its number as its key, a line stays selected while the filters change.
    ui[table].set_keys(shown.iter().map(|&line| line as u64));
    ui[table].set_items(shown.len(), move |item, column| match (column, &entries[shown[item]]) {
        ("line", _) => (shown[item] + 1).into(),
        ("time", entry) => entry.time.as_str().into(),
        ("level", entry) => entry.level.into(),
        (_, entry) => entry.message.as_str().into(),
    });
}

fn complain(ui: &mut Ui, path: &Path, error: &std::io::Error) {
    Toast::new(format!("Cannot read {}: {error}", path.display())).with_variant(ToastVariant::Error).show(ui);
}

fn open(ui: &mut Ui, state: State<Viewer>, path: &Path) {
    match log::read(path) {
        Ok(entries) => ui[state].entries = Rc::new(entries),
        Err(error) => return complain(ui, path, &error),
    }
    let Viewer { table, detail, .. } = ui[state];
    ui.set_title(format!("{} - Logs", path.file_name().unwrap_or_default().display()));
    ui[table].set_selection([]);
    ui[table].set_selected(None);
    ui[table].set_scroll(0.0);
    ui[detail].set_text("Select a line to see all of it.");
    filter(ui, state);
}

/// A label's selection if one has the focus, and otherwise the selected lines.
fn copy(ui: &mut Ui, state: State<Viewer>) {
    if ui.focus().is_some_and(|focused| ui.perform(focused, Action::Copy)) {
        return;
    }
    let Viewer { table, entries, shown, .. } = &ui[state];
    let line = |item| {
        let entry: &Entry = &entries[shown[item]];
        format!("{} {} {}\n", entry.time, LEVELS[entry.level], entry.message)
    };
    let lines = Vec::from_iter(ui[*table].selection().iter().map(line));
    if !lines.is_empty() {
        ui.clipboard().set_text(&lines.concat());
        Toast::new(format!("Lines copied: {}", lines.len())).with_variant(ToastVariant::Success).show(ui);
    }
}

fn add_menus(ui: &mut Ui, bar: Handle<MenuBar>, state: State<Viewer>, folder: PathBuf) -> Result<()> {
    let menu = |ui: &mut Ui, parent: NodeId, title| {
        let item = ui.add(parent, MenuItem::new(title));
        ui.add(item, Menu::new())
    };
    let [file, edit, view] = ["File", "Edit", "View"].map(|title| menu(ui, bar.into(), title));
    let command = |ui: &mut Ui, menu, title, keys: &str| {
        Ok::<_, Error>(ui.add(menu, MenuItem::new(title).with_shortcut(keys.parse()?)))
    };

    let new = command(ui, file, "New window", "Primary+N")?;
    ui.on(new, MenuItem::CLICKED, move |ui, ()| match build(&folder) {
        Ok(other) => _ = ui.open_window(Window::new("Logs"), other),
        Err(error) => _ = Toast::new(error.to_string()).with_variant(ToastVariant::Error).show(ui),
    });
    ui.add(file, Separator::new());
    let quit = command(ui, file, "Quit", "Primary+Q")?;
    ui.on(quit, MenuItem::CLICKED, |ui, ()| ui.quit_all());

    let copies = command(ui, edit, "Copy", "Primary+C")?;
    ui.on(copies, MenuItem::CLICKED, move |ui, ()| copy(ui, state));
    let find = command(ui, edit, "Find", "Primary+F")?;
    ui.on(find, MenuItem::CLICKED, move |ui, ()| _ = ui.set_focus(ui[state].search));

    let levels = menu(ui, view.into(), "Show");
    let choices = ["Everything", "Information and worse", "Warnings and errors", "Errors"]
        .map(|text| ui.add(levels, MenuItem::new(text).with_checked(text == "Everything")));
    for (level, choice) in choices.into_iter().enumerate() {
        ui.on(choice, MenuItem::CLICKED, move |ui, ()| {
            choices.into_iter().for_each(|other| ui[other].set_checked(other == choice));
            ui[state].least_level = level;
            filter(ui, state);
        });
    }
    ui.add(view, Separator::new());
    let [wrap, dark] = ["Wrap long lines", "Dark"].map(|text| ui.add(view, MenuItem::new(text).with_checked(false)));
    ui.on(wrap, MenuItem::CLICKED, move |ui, ()| {
        let (table, wraps) = (ui[state].table, !ui[ui[state].table].measures_rows());
        ui[wrap].set_checked(wraps);
        if wraps { ui[table].set_measures_rows(true) } else { ui[table].set_row_height(ROW) }
    });
    ui.on(dark, MenuItem::CLICKED, move |ui, ()| {
        let is_dark = ui.theme().base() == ThemeBase::Light;
        ui[dark].set_checked(is_dark);
        ui.set_theme_base(if is_dark { ThemeBase::Dark } else { ThemeBase::Light });
    });
    let full = command(ui, view, "Full screen", "F11")?;
    ui.on(full, MenuItem::CLICKED, |ui, ()| ui.set_fullscreen(!ui.fullscreen()));
    Ok(())
}

const ROW: f32 = 28.0;

/// The viewer, with what `folder` holds in its tree.
pub fn build(folder: &Path) -> Result<Ui> {
    let mut ui = Ui::new();
    ui.set_screen_size(960, 600);
    ui.set_min_window_size(560.0, 360.0);
    let page = ui.add(ui.root(), Column::new().with_size(Percent(100.0), Percent(100.0)).with_font_size(14.0));
    let bar = ui.add(page, MenuBar::new());
    let sides = ui.add(page, Split::new().with_ratio(0.21).with_grow(1.0).with_basis(0.0));
    let tree =
        Tree::new([""; 0]).with_id("files").with_accessible_name("Files").with_row_height(ROW).with_padding([6.0, 0.0]);
    let tree = ui.add(sides, tree.with_background(Brush::from(ThemeColor::Surface)).with_min_size(120.0, Extent::Auto));
    let panes = ui.add(sides, Split::new().with_orientation(Orientation::Vertical).with_ratio(0.84));

    let upper = ui.add(panes, Column::new().with_min_size(Extent::Auto, 160.0));
    let tools = ui.add(upper, Row::new().with_gap(16.0).with_padding([8.0, 10.0]).with_align_items(AlignItems::Center));
    let search =
        ui.add(tools, TextField::new().with_id("search").with_placeholder("Search").with_size(220.0, Extent::Auto));
    let hidden = ChartAxis::new().with_visible(false).with_grid(false);
    let chart = Chart::new()
        .with_chart_type(ChartType::Bar)
        .with_x_axis(hidden.clone())
        .with_y_axis(hidden)
        .with_readout(false);
    let chart = chart.with_accessible_name("Warnings and errors, from the first line to the last");
    let chart = ui.add(tools, chart.with_grow(1.0).with_basis(0.0).with_size(Extent::Auto, 36.0));
    let status = ui.add(tools, Label::new("").with_color(Brush::from(ThemeColor::Muted)));
    let column = |key, title| TableColumn::new(key, title).with_sortable(true);
    let table = Table::new([
        column("line", "Line").with_width(72.0).with_align(Align::End),
        column("time", "Time").with_width(96.0),
        column("level", "Level").with_width(84.0),
        column("message", "Message"),
    ]);
    let table =
        ui.add(upper, table.with_id("lines").with_multiple(true).with_row_height(ROW).with_grow(1.0).with_basis(0.0));
    let lower = ui.add(panes, ScrollView::new().with_padding(10.0).with_min_size(Extent::Auto, 40.0));
    let detail = ui.add(lower, Label::new("Choose a file on the left.").with_id("detail").with_selectable(true));

    let (entries, shown) = Default::default();
    let state = ui.store(Viewer { table, search, chart, detail, status, entries, shown, least_level: 0 });
    let entry = move |ui: &Ui, item: usize| (ui[state].entries.clone(), ui[state].shown[item]);
    ui[table].set_cell(
        "level",
        |ui, row| ui.add(row, Label::new("").with_font_size(12.0).with_font_weight(650)),
        move |ui, label, item| {
            let (entries, line) = entry(ui, item);
            ui[label].set_text(LEVELS[entries[line].level]);
            ui[label].set_color(Brush::from(color_of(entries[line].level)));
        },
    );
    ui.on(table, Table::CHANGED, move |ui, item| {
        let (entries, line) = entry(ui, item);
        ui[detail].set_text(&entries[line].message);
    });
    ui.on(search, TextField::CHANGED, move |ui, _| filter(ui, state));
    ui.on(tree, Tree::CHANGED, move |ui, key| {
        if Path::new(&key).is_file() {
            open(ui, state, Path::new(&key));
        }
    });
    let list = |ui: &mut Ui, folder: &Path| {
        log::list(folder).inspect_err(|error| complain(ui, folder, error)).unwrap_or_default()
    };
    ui.on(tree, Tree::LOAD_REQUESTED, move |ui, key| {
        let items = list(ui, Path::new(&key));
        ui[tree].set_children(&key, items);
    });
    let items = list(&mut ui, folder);
    ui[tree].set_items(items);
    add_menus(&mut ui, bar, state, folder.to_owned())?;
    Ok(ui)
}

#[cfg(not(test))]
fn main() -> Result<()> {
    let samples = || Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/log_viewer/logs");
    Window::new("Logs").run(build(&std::env::args_os().nth(1).map_or_else(samples, PathBuf::from))?).map(drop)
}
