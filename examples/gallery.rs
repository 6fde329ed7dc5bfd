//! Every widget but the on-screen keyboard, in a layout that follows the window's width. Control+Q quits.
//!
//! Give it a theme's file to see another look: `cargo run --example gallery examples/themes/game.toml`.

use std::time::Duration;

use rimlight::Extent::{Auto, Percent};
use rimlight::*;

/// The gallery's own styles, which a theme may lay its own over.
fn define_styles(ui: &mut Ui) {
    let heading = Style::new().with_font_size(13.0).with_font_weight(650).with_letter_spacing(0.4);
    ui.define_style("title", Style::new().with_font_size(28.0).with_font_weight(750));
    ui.define_style("heading", heading.with_color(ThemeColor::Muted));
    ui.define_style("card", Style::new().with_padding(20.0).with_radius(14.0).with_background(ThemeColor::Surface));
    ui.define_style("picture", Style::new().with_radius(10.0).with_background(ThemeColor::Border));
    ui.define_style("sheet", Style::new().with_radius(10.0).with_background(ThemeColor::Background));
    ui.define_style("icon", Style::new().with_tint(ThemeColor::OnAccent));
    let banner = Style::new().with_font_size(40.0).with_font_weight(850).with_color(Color::WHITE);
    ui.define_style("banner", banner.with_outlines([Outline::new(3.0, Color::rgb(0x24, 0x58, 0xd3))]));
}

/// Adds a card with a heading, and returns it to be filled.
fn card(ui: &mut Ui, cards: Handle<Grid>, heading: &str) -> Handle<Column> {
    let card = ui.add(cards, Column::new().with_gap(12.0).with_style_names(["card"]));
    ui.add(card, Label::new(heading).with_style_names(["heading"]));
    card
}

fn row(ui: &mut Ui, parent: impl Into<NodeId>) -> Handle<Row> {
    ui.add(parent, Row::new().with_gap(12.0).with_wrap(true).with_align_items(AlignItems::Center))
}

fn buttons(ui: &mut Ui, card: Handle<Column>) -> Result<()> {
    let (row, status) =
        (row(ui, card), ui.add(card, Label::new("Click one, or hold it").with_color(ThemeColor::Muted)));
    use Variant::{Danger, Plain, Primary, Secondary};
    for (caption, variant) in [("Save", Primary), ("Cancel", Secondary), ("More", Plain), ("Delete", Danger)] {
        let button = ui.add(row, Button::new(caption).with_variant(variant).with_id(caption));
        ui.on(button, Button::CLICKED, move |ui, ()| ui[status].set_text(format!("{caption} was clicked")));
        ui.on(button, Button::LONG_PRESSED, move |ui, ()| ui[status].set_text(format!("{caption} was held")));
    }
    let order = ui.add(row, Button::new(""));
    let cup = ImageSource::from_bytes(include_bytes!("scenes/pictures/cup.svg"))?;
    ui.add(order, Image::new(cup).with_size(19.0, 19.0).with_style_names(["icon"]));
    ui.add(order, Label::new("Order"));
    ui.add(row, Button::new("Off").with_enabled(false));
    Ok(())
}

fn choices(ui: &mut Ui, card: Handle<Column>) {
    let sides = ui.add(card, Grid::new().with_columns([Track::Share(1.0); 2]).with_align_items(AlignItems::Start));
    let left = ui.add(sides, Column::new().with_gap(2.0).with_align_items(AlignItems::Start));
    ui.add(left, Checkbox::new("Milk").with_checked(true));
    ui.add(left, Checkbox::new("Sugar"));
    ui.add(left, Checkbox::new("Cream").with_enabled(false));
    ui.add(sides, RadioGroup::new(["Small", "Medium", "Large"]).with_selected(1));
    let switches = row(ui, card);
    ui[switches].set_gap(28.0);
    ui.add(switches, Switch::new("To go").with_checked(true));
    ui.add(switches, Switch::new("Decaf").with_enabled(false));
}

fn values(ui: &mut Ui, card: Handle<Column>) {
    let line = row(ui, card);
    let slider = ui.add(line, Slider::new(0.0, 100.0).with_step(1.0).with_value(60.0).with_grow(1.0).with_id("level"));
    let reading = ui.add(line, Label::new("60%").with_size(44.0, Auto).with_align(Align::End));
    let bar = ui.add(card, ProgressBar::new().with_value(0.6));
    ui.on(slider, Slider::CHANGED, move |ui, value| {
        ui[reading].set_text(format!("{value}%"));
        ui[bar].set_value(value / 100.0);
    });
    let busy = row(ui, card);
    ui[busy].set_margin([12.0, 0.0, 0.0, 0.0]);
    ui.add(busy, Spinner::new());
    ui.add(busy, ProgressBar::new().with_indeterminate(true).with_grow(1.0));
}

fn pictures(ui: &mut Ui, card: Handle<Column>) -> Result<()> {
    let cake = ImageSource::from_bytes(include_bytes!("scenes/pictures/cake.svg"))?;
    let fits = ui.add(card, Grid::new().with_columns([Track::Share(1.0); 3]).with_gap(12.0).with_line_gap(6.0));
    for fit in [ImageFit::Contain, ImageFit::Cover, ImageFit::Fill] {
        let picture = Image::new(cake.clone()).with_fit(fit).with_aspect_ratio(1.0);
        ui.add(fits, picture.with_clip(true).with_style_names(["picture"]));
    }
    for caption in ["contain", "cover", "fill"] {
        ui.add(fits, Label::new(caption).with_font_size(13.0).with_align(Align::Center));
    }
    Ok(())
}

/// A line that the user draws on.
fn sketch(ui: &mut Ui, card: Handle<Column>) {
    let line = |path: PathBuilder| {
        let pen = Stroke::new(3.0).with_cap(LineCap::Round).with_join(LineJoin::Round);
        Shape::new(path.build()).with_stroke(pen, ThemeColor::Accent)
    };
    let points = [(90.0, -30.0), (110.0, 150.0), (160.0, 50.0), (190.0, -5.0), (200.0, 90.0), (250.0, 60.0)];
    let [a, b, c, d, e, f] = points.map(|(x, y)| Point::new(x, y));
    let canvas = Canvas::new([line(Path::builder().move_to(24.0, 80.0).cubic_to(a, b, c).cubic_to(d, e, f))]);
    let canvas = canvas.with_size(Auto, 110.0).with_grow(1.0).with_clip(true);
    let canvas = ui.add(card, canvas.with_style_names(["sheet"]).with_cursor(Cursor::Crosshair));
    let mut stroke = Path::builder();
    ui.on_event(canvas, move |ui, event| {
        match event {
            Event::Press(at) => stroke = Path::builder().move_to(at.position.x, at.position.y),
            Event::Move(at) => stroke = stroke.clone().line_to(at.position.x, at.position.y),
            _ => return matches!(event, Event::DragStart(_)),
        }
        ui[canvas].set_shapes([line(stroke.clone())]);
        true
    });
}

fn motion(ui: &mut Ui, card: Handle<Column>) {
    let title = Label::new("Level up!").with_style_names(["banner"]).with_anchor(0.5, 0.5).with_margin([14.0, 0.0]);
    let title = ui.add(card, title.with_align_self(AlignItems::Center).with_direction(Direction::Auto));
    let big = Pose::new().with_scale(1.15, 1.15).with_rotation(-4.0).with_outline_color(Color::rgb(0xd0, 0x2c, 0x6e));
    let pulse = Animation::to(Duration::from_millis(900), big).with_easing(Easing::EaseInOut);
    ui.animate(title, pulse.with_alternate(true).forever());
    let news = "A marquee scrolls whatever does not fit its box, for as long as it is on screen.";
    ui.add(card, Label::new(news).with_overflow(Overflow::Marquee).with_direction(Direction::Auto));
}

fn fields(ui: &mut Ui, card: Handle<Column>) {
    let email = ui.add(card, TextField::new().with_placeholder("Email").with_id("email"));
    ui.on(email, TextField::CHANGED, move |ui, text| ui[email].set_invalid(text.contains(' ')));
    ui.add(card, TextField::new().with_password(true).with_text("espresso"));
    ui.add(card, TextField::new().with_multiline(true).with_lines(2).with_placeholder("Notes"));
}

fn lists(ui: &mut Ui, card: Handle<Column>) {
    let tabs = Tabs::new(["List", "Scroll view"]).with_transition(Transition::Slide).with_padding([8.0, 0.0, 0.0, 0.0]);
    let tabs = ui.add(card, tabs.with_size(Auto, 196.0).with_margin([-10.0, 0.0, 0.0, 0.0]));
    let orders = List::new(1_000_000, |ui, row, index| _ = ui.add(row, Label::new(format!("Order {}", index + 1))));
    ui.add(tabs, orders.with_selected(1).with_row_height(40.0));
    let view = ui.add(tabs, ScrollView::new().with_padding([0.0, 12.0]));
    ui.add(view, Label::new("Drag it, fling it, turn the wheel, or take the bar. ".repeat(8)));
}

fn overlays(ui: &mut Ui, card: Handle<Column>) -> Result<()> {
    ui.add(card, Dropdown::new(["Whole milk", "Oat milk", "Soy milk"]).with_selected(1).with_id("milk"));
    let row = row(ui, card);
    let [edit, about] = ["Menu", "Dialog"]
        .map(|caption| ui.add(row, Button::new(caption).with_variant(Variant::Secondary).with_id(caption)));
    let menu = ui.add(edit, Menu::new());
    ui.add(menu, MenuItem::new("Undo").with_enabled(false));
    let quit = ui.add(menu, MenuItem::new("Quit").with_shortcut("Primary+Q".parse()?));
    ui.on(quit, MenuItem::CLICKED, |ui, ()| ui.quit());
    ui.add(about, Tooltip::new("Opens over everything"));
    let dialog = ui.add(card, Dialog::new().with_visible(false));
    ui.add(dialog, Label::new("A dialog holds the focus until it closes."));
    let close = ui.add(dialog, Button::new("Close").with_align_self(AlignItems::End));
    ui.on(about, Button::CLICKED, move |ui, ()| ui[dialog].set_visible(true));
    ui.on(close, Button::CLICKED, move |ui, ()| ui[dialog].set_visible(false));

    let pages = ui.add(card, Pages::new().with_transition(Transition::Fade).with_interval(Duration::from_secs(3)));
    for text in ["Pages can turn by themselves", "as they do on a sign"] {
        ui.add(pages, Label::new(text).with_color(ThemeColor::Muted));
    }
    Ok(())
}

/// The whole gallery.
pub fn build() -> Result<Ui> {
    let mut ui = Ui::new();
    define_styles(&mut ui);
    let page = ScrollView::new().with_size(Percent(100.0), Percent(100.0)).with_padding(24.0).with_gap(16.0);
    let page = ui.add(ui.root(), page);
    let header = row(&mut ui, page);
    ui[header].set_gap(24.0);
    ui.add(header, Label::new("Gallery").with_style_names(["title"]).with_grow(1.0));
    let dark = ui.add(header, Switch::new("Dark").with_id("dark"));
    ui.on(dark, Switch::CHANGED, |ui, on| ui.set_theme_base(if on { ThemeBase::Dark } else { ThemeBase::Light }));
    let mirror = ui.add(header, Switch::new("Right to left").with_id("mirror"));
    ui.on(mirror, Switch::CHANGED, move |ui, on| ui[page].set_direction(on.then_some(Direction::Rtl)));

    let cards = ui.add(page, Grid::new().with_min_column_width(300.0).with_gap(16.0));
    let [a, b, c, d, e, f] =
        ["BUTTONS", "CHOICES", "VALUES", "PICTURES", "CANVAS", "MOTION"].map(|heading| card(&mut ui, cards, heading));
    buttons(&mut ui, a)?;
    choices(&mut ui, b);
    values(&mut ui, c);
    pictures(&mut ui, d)?;
    sketch(&mut ui, e);
    motion(&mut ui, f);
    let [g, h, i] =
        ["TEXT FIELDS", "TABS AND SCROLLING", "OVERLAYS AND PAGES"].map(|heading| card(&mut ui, cards, heading));
    fields(&mut ui, g);
    lists(&mut ui, h);
    overlays(&mut ui, i)?;
    Ok(ui)
}

#[cfg(not(test))]
fn main() -> Result<()> {
    let mut ui = build()?;
    if let Some(path) = std::env::args_os().nth(1) {
        ui.set_theme(Theme::load(path)?);
    }
    ui.set_screen_size(1040, 780);
    Window::new("Gallery").run(ui).map(drop)
}
