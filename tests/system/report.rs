//! The HTML report in headless Chromium, and goldens on a machine that has fonts and a locale.

use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use rimlight::{Bitmap, Color};
use serde_json::{Value, json};

use crate::desktop::{RIMLIGHT, Running, output};

/// A WebDriver session, with a driver of its own.
struct Browser {
    url: String,
    _driver: Running,
}

impl Browser {
    fn start() -> Self {
        let mut driver = Running::start(Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()));
        let next_line = driver.lines();
        let port = std::iter::repeat_with(next_line)
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")));
        let mut browser = Self { url: format!("http://127.0.0.1:{}/session", port.unwrap()), _driver: driver };
        let flags = "--headless --disable-gpu --disable-background-networking --disable-component-update --window-size=1000,1000";
        let is_root = std::fs::metadata("/proc/self").unwrap().uid() == 0;
        let flags = Vec::from_iter(flags.split(' ').chain(is_root.then_some("--no-sandbox")));
        let session =
            browser.ask("POST", "", json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": flags}}}}));
        browser.url += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    fn ask(&self, method: &str, path: &str, body: Value) -> Value {
        let mut curl = Command::new("curl");
        curl.args([
            "--silent",
            "--noproxy",
            "*",
            "--max-time",
            "60",
            "--request",
            method,
            &format!("{}{path}", self.url),
        ]);
        curl.args((!body.is_null()).then(|| ["--data-binary".to_owned(), body.to_string()]).into_iter().flatten());
        let answer = output(&mut curl).unwrap_or_default().parse::<Value>().unwrap_or_default()["value"].take();
        assert!(answer.get("error").is_none(), "{path}: {answer}");
        answer
    }

    fn element(&self, selector: &str) -> String {
        let found = self.ask("POST", "/element", json!({"using": "css selector", "value": selector}));
        format!("/element/{}", found.as_object().unwrap().values().next().unwrap().as_str().unwrap())
    }

    fn press(&self, selector: &str, keys: &str) {
        self.ask("POST", &format!("{}/value", self.element(selector)), json!({"text": keys}));
    }

    fn picture_of(&self, selector: &str) -> Bitmap {
        let (shot, file) = (
            self.ask("GET", &format!("{}/screenshot", self.element(selector)), Value::Null),
            tempfile::NamedTempFile::new().unwrap(),
        );
        std::fs::write(&file, BASE64_STANDARD.decode(shot.as_str().unwrap()).unwrap()).unwrap();
        Bitmap::load_png(&file).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.ask("DELETE", "", Value::Null);
    }
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and curl"]
fn the_report_stands_alone_keeps_names_as_text_and_its_slider_and_zoom_work() {
    const NAME: &str = "<img src=x onerror=document.body.remove()><!--<script>DATA";
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let page = elsewhere.path().join("report.html");
    for (color, flag) in [("blue", "--update"), ("yellow", "--jobs=1")] {
        let scene = format!("design = {{ size = [100, 40] }}\nbackground = '{color}'");
        std::fs::create_dir_all(folder.path().join("g/<")).unwrap();
        std::fs::write(folder.path().join(format!("g/</script>{NAME}.scene.toml")), scene).unwrap();
        output(
            Command::new(RIMLIGHT)
                .args(["test", "g", flag, "--output", "out", "--report"])
                .arg(&page)
                .current_dir(&folder),
        );
    }
    drop(folder);

    let browser = Browser::start();
    browser.ask("POST", "/url", json!({"url": format!("file://{}", page.display())}));
    assert_eq!(
        browser.ask("GET", &format!("{}/text", browser.element("section h2")), Value::Null),
        format!("</script>{NAME}")
    );
    let nodes = browser.ask("GET", &format!("{}/text", browser.element(".nodes tbody")), Value::Null);
    assert_eq!(nodes, "4000 box #root");
    let sides = || {
        let shot = browser.picture_of(".stack");
        (shot.size().width, [shot.pixel(10, 20), shot.pixel(shot.size().width - 10, 20)])
    };
    assert_eq!(sides(), (100, [Color::BLUE, Color::YELLOW]));
    let (home, end, down) = ("\u{e011}", "\u{e010}", "\u{e015}");
    browser.press(".slider", home);
    assert_eq!(sides(), (100, [Color::YELLOW; 2]));
    browser.press(".slider", end);
    browser.press(".zoom", &down.repeat(2));
    assert_eq!(sides(), (400, [Color::BLUE; 2]));
    browser.press(".marks", " ");
    assert_eq!(sides(), (400, [Color::RED; 2]));
}

#[test]
#[ignore = "needs Debian's Noto and Liberation fonts"]
fn installed_fonts_and_the_locale_change_no_golden() {
    let folder = tempfile::tempdir().unwrap();
    let scene = r#"children = [{ kind = "label", text = "Iıİi 1,5 fin", font = ["Liberation Serif", "Noto Sans"] }]"#;
    std::fs::write(folder.path().join("a.scene.toml"), scene).unwrap();
    std::fs::write(folder.path().join("none.conf"), "<fontconfig><dir>/nonexistent</dir></fontconfig>").unwrap();
    let run = |arguments: &str, environment: &[(&str, &str)]| {
        let mut command = Command::new(RIMLIGHT);
        output(command.args(arguments.split(' ')).envs(environment.iter().copied()).current_dir(&folder)).unwrap()
    };
    run("test . --update", &[("LC_ALL", "C"), ("FONTCONFIG_FILE", "none.conf")]);
    assert!(
        run("test .", &[("LC_ALL", "tr_TR.UTF-8"), ("LANGUAGE", "tr")]).ends_with("1 passed, 0 failed, 0 updated\n")
    );
    run("render a.scene.toml -o installed.png", &[]);
    let [golden, installed] =
        ["a.golden.png", "installed.png"].map(|name| Bitmap::load_png(folder.path().join(name)).unwrap());
    assert!(golden != installed, "the fonts that the scene names are not installed");
}
