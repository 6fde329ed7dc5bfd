//! A pump's control panel. The scene says how it looks, and this file stands in for the pump.

use std::time::Duration;

use rimlight::{Bundle, Chart, Data, Loader, Moment, Result, Toast, ToastVariant, Ui};
use serde_json::{Value, json};

/// The seconds that the chart shows.
const HISTORY: usize = 300;

#[derive(Default)]
struct Pump {
    pressure: f64,
    is_too_high: bool,
    alarms: usize,
}

impl Pump {
    /// Takes the readings of one second.
    fn read(&mut self, ui: &mut Ui, now: Moment) -> Result<()> {
        let second = now.unix_seconds();
        let speed = if ui.data("running")? { ui.data::<f64>("speed")? / 100.0 } else { 0.0 };
        let demand = 0.8 + 0.13 * libm::sin(second / 19.0) + 0.07 * libm::sin(second / 7.3);
        let inlet = 1.9 - 0.7 * speed * demand + 0.08 * libm::sin(second / 11.0);
        self.pressure += 0.3 * (inlet + 5.9 * speed * speed / demand - self.pressure);
        ui.patch_data(json!({ "pressure": self.pressure, "flow": 140.0 * speed * demand }))?;

        let trend = ui.find::<Chart>("trend")?;
        for (series, bar) in [self.pressure, inlet].into_iter().enumerate() {
            ui[trend].append(series, [(second, bar)], Some(HISTORY + 1));
        }

        let is_too_high = self.pressure > ui.data("limit")?;
        if !std::mem::replace(&mut self.is_too_high, is_too_high) && is_too_high {
            self.alarms += 1;
            let (at, bar) = (
                format!("{:02}:{:02}:{:02}", now.hour(), now.minute(), now.second()),
                format!("{:.2} bar", self.pressure),
            );
            let alarm =
                json!({ "number": self.alarms, "at": at, "what": "The outlet pressure is too high", "bar": bar });
            ui.patch_data(json!([{ "op": "add", "path": "/alarms/-", "value": alarm }]))?;
        }
        Ok(())
    }
}

fn clear_alarm(ui: &mut Ui, number: &Data) -> Result<()> {
    let mut alarms: Vec<Value> = ui.data("alarms")?;
    alarms.retain(|alarm| alarm["number"].as_f64() != number.as_f64());
    ui.set_data("alarms", alarms)
}

fn report(ui: &mut Ui, outcome: Result<()>) {
    if let Err(error) = outcome {
        Toast::new(error.to_string()).with_variant(ToastVariant::Error).show(ui);
    }
}

/// The panel, with the readings of the five minutes before `now`.
pub fn build(now: Moment) -> Result<Ui> {
    let files = Bundle::new().with_file("panel.toml", include_bytes!("panel.toml"));
    let (mut ui, mut pump) =
        (Loader::new().with_assets(files).load("panel.toml")?, Pump { pressure: 5.0, ..Pump::default() });
    ui.set_now(now);
    for ago in (0..=HISTORY).rev() {
        pump.read(&mut ui, Moment::new(now.unix_seconds() - ago as f64, 0))?;
    }
    ui.every(Duration::from_secs(1), move |ui| {
        let outcome = pump.read(ui, ui.now().with_offset(0));
        report(ui, outcome);
    });
    // Only the buttons in the table's rows have a key.
    ui.on_signal(|ui, signal| {
        let number = ui.signal_key(signal);
        if signal.name() == "clicked" && !number.is_null() {
            let outcome = clear_alarm(ui, &number);
            report(ui, outcome);
        }
    });
    Ok(ui)
}

#[cfg(not(test))]
fn main() -> Result<()> {
    let now = Moment::new(std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64(), 0);
    rimlight::Window::new("Control panel").run(build(now)?).map(drop)
}
