//! The keys that only the root has, which set something of the whole UI.

use super::batch::about;
use super::value::{Data, Entry, Read, Value};
use crate::{Color, Emitted, Fit, Theme, ThemeColor, Ui, limits};

type Change = Box<dyn FnOnce(&mut Ui)>;
type RootKey = (&'static str, fn(&Value) -> Read<Change>);

pub(super) const ROOT: &[RootKey] = &[
    ("design", design),
    ("theme", |value| {
        let theme = value.or(Theme::light(), theme)?;
        Ok(Box::new(|ui| ui.set_theme(theme)))
    }),
    ("idle-timeout", |value| {
        let timeout = value.optional(Value::seconds)?;
        Ok(Box::new(move |ui| {
            ui.scene.idle_callback.take().map(|id| ui.remove_callback(id));
            let tell = |ui: &mut Ui| ui.emit(Emitted::new(ui.root(), "idle", ()));
            ui.scene.idle_callback = timeout.map(|timeout| ui.on_idle(timeout, tell));
        }))
    }),
    ("confirm-close", |value| {
        let asks = value.or(false, Value::boolean)?;
        Ok(Box::new(move |ui| {
            ui.scene.close_callback.take().map(|id| ui.remove_callback(id));
            let ask = |ui: &mut Ui| {
                ui.emit(Emitted::new(ui.root(), "close-requested", ()));
                true
            };
            ui.scene.close_callback = asks.then(|| ui.on_close_request(ask));
        }))
    }),
];

fn design(value: &Value) -> Read<Change> {
    let (design, bar_color) = value.or((None, Color::BLACK), |value| {
        let [size, fit, bar_color] = value.fields(["size", "fit", "bar-color"])?;
        let size = value.required("size", size)?.pair("[width, height]", |side| side.number(limits::DESIGN_SIDE))?;
        let fit = fit.or(Fit::default(), |fit| {
            let cocos_name = fit.string()?;
            let cocos = Fit::ALL.iter().find(|known| known.name().to_uppercase().replace('-', "_") == cocos_name);
            let choices: Vec<_> = Fit::ALL.iter().map(|&known| (known.name(), known)).collect();
            cocos.map_or_else(|| fit.choice("fit", &choices), |&known| Ok(known))
        })?;
        Ok((Some((size, fit)), bar_color.or(Color::BLACK, Value::color)?))
    })?;
    Ok(Box::new(move |ui| {
        match design {
            Some(([width, height], fit)) => ui.set_design(width, height, fit),
            None => ui.clear_design(),
        }
        ui.set_bar_color(bar_color);
    }))
}

/// The name of a theme, or a table of that as `base` and the tokens to change.
fn theme(value: &Value) -> Read<Theme> {
    let base = |name: &Value| {
        let choices: [(_, fn() -> Theme); 2] = [("light", Theme::light), ("dark", Theme::dark)];
        name.or(Theme::light(), |name| Ok(name.choice("theme", &choices)?()))
    };
    let Data::Table(entries) = &value.data else { return base(value) };
    let mut theme = Entry::find(entries, "base").map_or(Ok(Theme::light()), base)?;
    for entry @ Entry { key, value, .. } in entries.iter().filter(|entry| entry.key != "base") {
        let set = match ThemeColor::NAMES.iter().find(|(name, _)| name == key) {
            Some(&(_, role)) => value.color().map(|color| theme.set_color(role, color)),
            None if key == "radius" => value.number(limits::DISTANCE).map(|radius| theme.set_radius(radius)),
            None => {
                return Err(
                    entry.unknown(ThemeColor::NAMES.map(|(name, _)| name).into_iter().chain(["base", "radius"]))
                );
            }
        };
        set.map_err(|fault| about(key, fault))?;
    }
    Ok(theme)
}
