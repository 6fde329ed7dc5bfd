//! The units of the departures board, and what it shows with no feeder. `.ci/systemd` boots them.

use std::fs;
use std::process::Command;

use rimlight::Ui;
use rimlight::testing::Harness;

use crate::desktop::{RIMLIGHT, Running, wait_for};

/// All that systemd has against the units, once they have been edited so. It only warns of a line that it cannot read.
fn complaints(edit: fn(String) -> String) -> String {
    let folder = tempfile::tempdir().unwrap();
    let units = ["departures.service", "departures-feed.service"].map(|name| {
        let unit = fs::read_to_string(format!("examples/departures/{name}")).unwrap();
        fs::write(folder.path().join(name), edit(unit.replace("/usr/local/bin/rimlight", RIMLIGHT))).unwrap();
        folder.path().join(name)
    });
    let output =
        Command::new("systemd-analyze").args(["verify", "--recursive-errors=no"]).args(units).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() || !text.is_empty());
    text
}

#[test]
#[ignore = "needs systemd and Python"]
fn systemd_finds_no_fault_in_the_units() {
    assert_eq!(complaints(|unit| unit), "");
    assert!(complaints(|unit| unit.replace("WatchdogSec", "Watchdog")).contains("Watchdog"));
}

#[test]
#[ignore = "needs Python"]
fn the_board_is_out_of_order_whenever_it_has_no_feeder() {
    let folder = tempfile::tempdir().unwrap();
    let (mut ui, socket) = (Ui::load("examples/departures/board.toml").unwrap(), folder.path().join("steps.sock"));
    ui.listen(&socket).unwrap();
    let mut app = Harness::new(ui, 960, 540);
    app.assert_golden("golden/harness/example-departures-out-of-order.png");
    let out_of_order = app.bitmap();
    for _ in 0..2 {
        let feeder =
            Running::start(Command::new("python3").args(["examples/departures/feed.py", "--socket"]).arg(&socket));
        wait_for("the trains", || (app.bitmap() != out_of_order).then_some(()));
        assert_eq!(app.data::<Vec<serde_json::Value>>("trains").unwrap().len(), 8);
        drop(feeder);
        wait_for("the notice", || (app.bitmap() == out_of_order).then_some(()));
    }
}
