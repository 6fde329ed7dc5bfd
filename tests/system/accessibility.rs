//! A real window, read and worked through AT-SPI as a screen reader does it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use atspi::proxy::accessible::AccessibleProxyBlocking as Accessible;
use atspi::proxy::action::ActionProxyBlocking as Action;
use atspi::proxy::bus::{BusProxyBlocking as Bus, StatusProxyBlocking as Status};
use atspi::proxy::component::ComponentProxyBlocking as Component;
use atspi::proxy::editable_text::EditableTextProxyBlocking as EditableText;
use atspi::proxy::text::TextProxyBlocking as Text;
use atspi::proxy::value::ValueProxyBlocking as Value;
use atspi::{CoordType, Role, State};
use zbus::blocking::connection::{Builder, Connection};
use zbus::blocking::proxy::ProxyImpl;
use zbus::proxy::CacheProperties;

use crate::desktop::{RIMLIGHT, Running, example, wait_for, write_scene};
use crate::xvfb::Server;

/// A bus that starts no service by itself.
const SESSION: &str = r#"<busconfig>
    <type>session</type>
    <listen>ADDRESS</listen>
    <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>"#;

const FORM: &str = r#"
design = { size = [240, 200] }
children = [
    { kind = "label", id = "total", text = "Total: 3" },
    { kind = "button", id = "buy", position = [10, 30], size = [110, 40], children = [{ kind = "label", text = "Buy" }] },
    { kind = "checkbox", id = "gift", text = "Gift", position = [130, 36] },
    { kind = "slider", id = "volume", accessible-name = "Volume", position = [20, 80], max = 10, value = 4 },
    { kind = "radio-group", id = "cup", accessible-name = "Cup", options = ["Small", "Large"], position = [20, 120] },
    { kind = "button", id = "help", text = "Help", position = [130, 120], visible = false },
]"#;

const FIELDS: &str = r#"
design = { size = [240, 120] }
children = [
    { kind = "text-field", id = "name", accessible-name = "Name", text = "Zoë Smith", placeholder = "Your name" },
    { kind = "text-field", id = "pin", accessible-name = "PIN", text = "1234", password = true, position = [0, 60] },
]"#;

struct Buses {
    daemon: Running,
    launcher: Running,
}

impl Drop for Buses {
    /// The launcher takes its own bus down when the session ends, but would leave it behind if it were killed.
    fn drop(&mut self) {
        let _ = self.daemon.0.kill();
        for _ in 0..200 {
            if !matches!(self.launcher.0.try_wait(), Ok(None)) {
                break;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

/// An X server, a session bus and an accessibility bus, all of a test's own, and a scene that is shown there.
struct Desktop {
    show: Running,
    status: Status<'static>,
    bus: Connection,
    _buses: Buses,
    _server: Server,
}

impl Desktop {
    fn show(scene: &str) -> Self {
        Self::start(RIMLIGHT.as_ref(), "scene.toml", |show, folder| {
            show.args(["show", "--scale", "2"]).arg(write_scene(folder, scene));
        })
    }

    fn start(program: &Path, title: &str, prepare: impl FnOnce(&mut Command, &Path)) -> Self {
        let server = Server::start();
        let folder = server.folder.path();
        let address = format!("unix:path={}/session", folder.display());
        let command = |program: &str| -> Command {
            let mut command = server.command(program);
            command.env("DBUS_SESSION_BUS_ADDRESS", &address).env_remove("AT_SPI_BUS_ADDRESS");
            command.env("XDG_RUNTIME_DIR", folder).env("GSETTINGS_BACKEND", "memory").stdout(Stdio::null());
            command
        };
        std::fs::write(folder.join("session.conf"), SESSION.replace("ADDRESS", &address)).unwrap();
        let daemon = Running::start(command("dbus-daemon").arg("--config-file").arg(folder.join("session.conf")));
        let session = wait_for("the session bus", || Builder::address(address.as_str()).unwrap().build().ok());
        let launcher = Running::start(command("/usr/libexec/at-spi-bus-launcher").arg("--launch-immediately"));
        let buses = Buses { daemon, launcher };
        let bus = wait_for("the accessibility bus", || Bus::new(&session).ok()?.get_address().ok());
        let bus = Builder::address(bus.as_str()).unwrap().build().unwrap();

        let mut show = command(program.to_str().unwrap());
        prepare(&mut show, folder);
        let (show, window) = server.open(show.stdout(Stdio::piped()), title);
        server.xdotool(&format!("windowmove --sync {window} 100 50 windowfocus --sync {window}")).unwrap();
        Self { show, status: Status::new(&session).unwrap(), bus, _buses: buses, _server: server }
    }

    fn proxy<P: ProxyImpl<'static> + From<zbus::Proxy<'static>>>(&self, name: &str, path: &str) -> P {
        let builder = P::builder(&self.bus).cache_properties(CacheProperties::No);
        builder.destination(name.to_owned()).unwrap().path(path.to_owned()).unwrap().build().unwrap()
    }

    /// Every object of every application, in the order that they are read.
    fn objects(&self) -> zbus::Result<Vec<Accessible<'static>>> {
        let desktop: Accessible = self.proxy("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root");
        let (mut pending, mut all) = (vec![desktop], Vec::new());
        while let Some(object) = pending.pop() {
            let children = object.get_children()?.into_iter().rev();
            pending.extend(children.map(|child| self.proxy(child.name_as_str().unwrap(), child.path_as_str())));
            all.push(object);
        }
        Ok(all.split_off(1))
    }

    #[track_caller]
    fn assert_reads(&self, expected: &[(Role, &str)]) {
        let read = |object: &Accessible| Some((object.get_role().ok()?, object.name().ok()?));
        let mut last = None;
        wait_for(&format!("{expected:?}"), || {
            let found: Vec<_> = self.objects().ok()?.iter().map(read).collect::<Option<_>>()?;
            if last.replace(found.clone()).as_ref() != Some(&found) {
                println!("read {found:?}");
            }
            found.iter().map(|(role, name)| (*role, name.as_str())).eq(expected.iter().copied()).then_some(())
        });
    }

    /// One interface of the object with this name.
    fn get<P: ProxyImpl<'static> + From<zbus::Proxy<'static>>>(&self, name: &str) -> P {
        let is_named = |object: &Accessible| object.name().is_ok_and(|own| own == name);
        let object = wait_for(name, || self.objects().ok()?.into_iter().find(is_named));
        self.proxy(object.inner().destination(), object.inner().path())
    }

    #[track_caller]
    fn assert_becomes(&self, name: &str, state: State) {
        let object: Accessible = self.get(name);
        wait_for(&format!("{name} to be {state:?}"), || object.get_state().unwrap().contains(state).then_some(()));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, D-Bus and at-spi2-core"]
fn a_screen_reader_reads_and_works_the_controls() {
    let mut desktop = Desktop::show(FORM);
    let next_line = desktop.show.events();
    desktop.show.assert_falls_asleep();
    desktop.status.set_is_enabled(true).unwrap();
    let mut expected = vec![
        (Role::Application, "rimlight"),
        (Role::Frame, "scene.toml"),
        (Role::Label, "Total: 3"),
        (Role::Button, "Buy"),
        (Role::CheckBox, "Gift"),
        (Role::Slider, "Volume"),
        (Role::Panel, "Cup"),
        (Role::RadioButton, "Small"),
        (Role::RadioButton, "Large"),
    ];
    desktop.assert_reads(&expected);

    let buy: Component = desktop.get("Buy");
    assert_eq!(buy.get_extents(CoordType::Window).unwrap(), (20, 60, 220, 80));
    assert_eq!(buy.get_extents(CoordType::Screen).unwrap(), (120, 110, 220, 80));
    assert!(buy.grab_focus().unwrap());
    desktop.assert_becomes("Buy", State::Focused);
    for (name, event) in [
        ("Buy", r#"{"event":"clicked","id":"buy"}"#),
        ("Gift", r#"{"event":"changed","id":"gift","value":true}"#),
        ("Large", r#"{"event":"changed","id":"cup","value":1}"#),
    ] {
        assert!(desktop.get::<Action>(name).do_action(0).unwrap());
        assert_eq!(next_line(), event);
    }
    desktop.assert_becomes("Gift", State::Checked);
    desktop.assert_becomes("Large", State::Checked);

    let volume: Value = desktop.get("Volume");
    assert_eq!((volume.current_value().unwrap(), volume.maximum_value().unwrap()), (4.0, 10.0));
    volume.set_current_value(7.0).unwrap();
    assert_eq!(next_line(), r#"{"event":"changed","id":"volume","value":7}"#);

    desktop.show.send(r#"{"set": "total", "text": "Total: 4"}"#);
    desktop.show.send(r#"{"set": "help", "visible": true}"#);
    expected[2].1 = "Total: 4";
    expected.push((Role::Button, "Help"));
    desktop.assert_reads(&expected);
    desktop.show.assert_falls_asleep();
}

#[test]
#[ignore = "needs Xvfb, xdotool, D-Bus and at-spi2-core"]
fn a_screen_reader_that_comes_back_finds_what_changed_meanwhile() {
    let mut desktop = Desktop::show(r#"children = [{ kind = "label", id = "news", text = "Old" }]"#);
    let with = |text| [(Role::Application, "rimlight"), (Role::Frame, "scene.toml"), (Role::Label, text)];
    desktop.status.set_is_enabled(true).unwrap();
    desktop.assert_reads(&with("Old"));
    desktop.status.set_is_enabled(false).unwrap();
    desktop.assert_reads(&[]);
    desktop.show.send(r#"{"set": "news", "text": "New"}"#);
    desktop.show.assert_falls_asleep();
    desktop.status.set_is_enabled(true).unwrap();
    desktop.assert_reads(&with("New"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, D-Bus and at-spi2-core"]
fn a_screen_reader_reads_and_edits_a_field_but_never_sees_a_password() {
    let mut desktop = Desktop::show(FIELDS);
    let next_line = desktop.show.events();
    desktop.status.set_is_enabled(true).unwrap();
    let window = [(Role::Application, "rimlight"), (Role::Frame, "scene.toml")];
    desktop.assert_reads(&[window, [(Role::Entry, "Name"), (Role::PasswordText, "PIN")]].concat());
    assert_eq!(desktop.get::<Text>("PIN").get_text(0, -1).unwrap(), "••••");

    let text: Text = desktop.get("Name");
    assert_eq!(text.get_text(0, -1).unwrap(), "Zoë Smith");
    assert!(desktop.get::<Component>("Name").grab_focus().unwrap());
    assert!(text.set_caret_offset(4).unwrap());
    wait_for("the caret to move", || (text.caret_offset().unwrap() == 4).then_some(()));
    assert!(text.get_character_extents(4, CoordType::Window).unwrap().2 > 0);
    assert!(desktop.get::<EditableText>("Name").set_text_contents("Åsa").unwrap());
    assert_eq!(next_line(), r#"{"event":"changed","id":"name","value":"Åsa"}"#);
    wait_for("the new text", || (text.get_text(0, -1).unwrap() == "Åsa").then_some(()));

    assert!(desktop.get::<EditableText>("Name").set_text_contents("").unwrap());
    let field: Accessible = desktop.get("Name");
    assert_eq!(wait_for("the hint", || field.get_attributes().unwrap().remove("placeholder-text")), "Your name");
}

#[test]
#[ignore = "needs Xvfb, xdotool, D-Bus and at-spi2-core"]
fn a_screen_reader_follows_each_window_from_its_opening_to_its_closing() {
    let mut desktop = Desktop::start(&example("several"), "first", |several, folder| {
        for (name, text) in [("first", "Buy"), ("second", "Help")] {
            let scene = format!("children = [{{ kind = 'button', id = 'go', text = '{text}' }}]");
            std::fs::write(folder.join(name).with_extension("toml"), scene).unwrap();
        }
        several.arg("first").current_dir(folder);
    });
    let next_line = desktop.show.lines();
    desktop.status.set_is_enabled(true).unwrap();
    let mut expected = vec![(Role::Application, "several"), (Role::Frame, "first"), (Role::Button, "Buy")];
    desktop.assert_reads(&expected);

    desktop.show.send("first open second");
    expected.extend([(Role::Frame, "second"), (Role::Button, "Help")]);
    desktop.assert_reads(&expected);
    for (name, event) in [("Help", "second clicked go null"), ("Buy", "first clicked go null")] {
        assert!(desktop.get::<Action>(name).do_action(0).unwrap());
        assert_eq!(next_line(), event);
    }

    desktop.show.send(r#"second {"set": "root", "title": "Manual"}"#);
    desktop.show.send(r#"first {"quit": true}"#);
    desktop.assert_reads(&[(Role::Application, "several"), (Role::Frame, "Manual"), (Role::Button, "Help")]);
    desktop.show.assert_falls_asleep();
}
