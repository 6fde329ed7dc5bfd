//! The keys that only the root has, which set something of the whole UI. `theme` has a file of its own.

use std::sync::LazyLock;
use std::time::Duration;

use crate::property::{AnyKey, KeyScope, Syntax};
use crate::{CallbackId, Color, Emitted, Fit, Form, Key, Keys, PixelSize, Ui, limits};

pub const ICON: &str = "icon";
pub const IDLE: &str = "idle";
pub const CLOSE_REQUESTED: &str = "close-requested";

pub fn all() -> &'static [AnyKey<Ui>] {
    static KEYS: LazyLock<Vec<AnyKey<Ui>>> = LazyLock::new(|| {
        let new = Ui::new();
        declare().0.into_iter().map(|key| key.defaulting_to(&new)).collect()
    });
    &KEYS
}

pub fn find(name: &str) -> Option<&'static AnyKey<Ui>> {
    all().iter().find(|key| key.info.name == name)
}

/// The callbacks through which the root fires its events.
#[derive(Default)]
struct Events {
    idle: Option<(CallbackId, Duration)>,
    close: Option<CallbackId>,
}

fn events(ui: &mut Ui) -> &mut Events {
    ui.extensions.get_or_insert_with(Events::default)
}

fn declare() -> Keys<Ui> {
    let design = Key::new(
        "design",
        "The size that the scene is drawn for, and how it meets the screen. Without it, a unit is a logical pixel.",
        design().optional(),
        |ui: &Ui| ui.design().map(|(size, fit)| Design { size: [size.width, size.height], fit, bars: ui.bar_color() }),
        |ui, design| {
            match design {
                Some(Design { size: [width, height], fit, .. }) => ui.set_design(width, height, fit),
                None => ui.clear_design(),
            }
            ui.set_bar_color(design.unwrap_or(Design::BLANK).bars);
        },
    );
    let idle_timeout = Key::new(
        "idle-timeout",
        "Fires the event `idle` when the user has done nothing for this many seconds.",
        Form::seconds(Duration::ZERO).optional(),
        |ui: &Ui| Some(ui.extensions.get::<Events>()?.idle?.1),
        |ui, timeout| {
            if let Some((callback, _)) = events(ui).idle {
                ui.remove_callback(callback);
            }
            let tell = |ui: &mut Ui| ui.announce(Emitted::new(ui.root(), IDLE, ()));
            events(ui).idle = timeout.map(|timeout| (ui.on_idle(timeout, tell), timeout));
        },
    );
    let confirm_close = Key::new(
        "confirm-close",
        "Has a request to close the window fire the event `close-requested`, and leave it open.",
        Form::flag(),
        |ui: &Ui| ui.extensions.get::<Events>().is_some_and(|events| events.close.is_some()),
        |ui, asks| {
            if let Some(callback) = events(ui).close {
                ui.remove_callback(callback);
            }
            let ask = |ui: &mut Ui| {
                ui.announce(Emitted::new(ui.root(), CLOSE_REQUESTED, ()));
                true
            };
            events(ui).close = asks.then(|| ui.on_close_request(ask));
        },
    );
    let inks = Key::new(
        "inks",
        "The colours of a panel with a format such as `inks2`, in the order of its numbers for them.",
        Form::inks(),
        |ui: &Ui| ui.inks().clone(),
        Ui::set_inks,
    );
    with_window(Keys::new().with_key(design).with_key(inks).with_key(idle_timeout).with_key(confirm_close))
        .scoped(KeyScope::Root)
}

fn with_window(keys: Keys<Ui>) -> Keys<Ui> {
    let title = Key::new(
        "title",
        "The window's title. Without it, the window has the one that it was opened with.",
        Form::text().optional(),
        |ui: &Ui| ui.title().map(str::to_owned),
        |ui, title| match title {
            Some(title) => ui.set_title(title),
            None => ui.clear_title(),
        },
    );
    let icon = Key::new(
        ICON,
        "The window's icon, on X11 and Windows: a PNG, JPEG, WebP, GIF or SVG file, by its path from the scene.",
        Form::picture().optional(),
        |ui: &Ui| ui.icon().cloned(),
        Ui::set_icon,
    );
    let min_size = Key::new(
        "min-window-size",
        "The least [width, height] of the window, in logical pixels.",
        Form::number(0.0..=PixelSize::MAX_SIDE as f32).pair("[width, height]"),
        |ui: &Ui| [ui.min_window_size().width, ui.min_window_size().height],
        |ui, [width, height]| ui.set_min_window_size(width, height),
    );
    // A reload sets every key to null first, which must not undo `--fullscreen` or what the user did.
    let fullscreen = Key::new(
        "fullscreen",
        "Has the window cover its screen. When the user changes that, the event `fullscreen-changed` fires.",
        Form::flag().map(Some, |fullscreen| *fullscreen == Some(true)),
        |ui: &Ui| Some(ui.fullscreen()),
        |ui, fullscreen| match fullscreen {
            Some(fullscreen) => ui.set_fullscreen(fullscreen),
            None => ui.clear_fullscreen(),
        },
    );
    keys.with_key(title).with_key(icon).with_key(min_size).with_key(fullscreen.with_default(|| None).editable())
}

#[derive(Clone, Copy)]
struct Design {
    size: [f32; 2],
    fit: Fit,
    bars: Color,
}

impl Design {
    const BLANK: Self = Self { size: [1.0; 2], fit: Fit::ShowAll, bars: Color::BLACK };
}

fn design() -> Form<Design> {
    let names = Fit::ALL.iter().map(Fit::to_string).chain(Fit::ALL.iter().map(|fit| fit.cocos_name()));
    let fits = Form::new(Syntax::Choice(names.collect()), |data, _| data.parsed(), |fit: &Fit| fit.to_string().into());
    let sides = Form::number(limits::DESIGN_SIDE.range()).pair("[width, height]");
    let size = Key::new(
        "size",
        "[width, height] in design units.",
        sides,
        |own: &Design| own.size,
        |own, size| {
            own.size = size;
        },
    );
    let fit = Key::new(
        "fit",
        "How the design is scaled to the screen.",
        fits,
        |own: &Design| own.fit,
        |own, fit| {
            own.fit = fit;
        },
    );
    let about = "The plain CSS colour of the screen outside the design.";
    let bars = Key::new("bar-color", about, Form::color(), |own: &Design| own.bars, |own, color| own.bars = color);
    Form::table(|| Design::BLANK, Keys::new().with_key(size.required()).with_key(fit).with_key(bars))
}
