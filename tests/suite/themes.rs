//! Themes and named styles.

use rimlight::{Color, Theme, ThemeColor, Ui};

use crate::common::{contrast, node, scene};

#[test]
fn text_in_both_themes_has_a_contrast_of_four_and_a_half() {
    use ThemeColor::{Accent, Background, Danger, Muted, OnAccent, Success, Surface, Text, Warning};
    for theme in [Theme::light(), Theme::dark()] {
        let pairs = [Text, Muted, Accent, Danger, Success, Warning]
            .into_iter()
            .flat_map(|ink| [(ink, Background), (ink, Surface)]);
        for (ink, ground) in pairs.chain([(OnAccent, Accent)]) {
            assert!(contrast(theme.color(ink), theme.color(ground)) >= 4.5, "{ink:?} on {ground:?}");
        }
    }
}

#[test]
fn switching_the_theme_gives_what_starting_with_it_does() {
    let nodes = r#"children = [{ kind = "row", background = "var(--surface)", border = { width = 2, color = "var(--border)" }, children = [
        { kind = "button", text = "Go" }, { kind = "label", text = "Hi", outline = { width = 1, color = "var(--danger)" } }] }]"#;
    let mut app = scene(nodes, 120, 60);
    let light = app.bitmap();
    app.step(r#"{"set": "root", "theme": {"base": "dark", "accent": "gold", "radius": 0}}"#);
    let dark = scene(&format!("theme = {{ base = 'dark', accent = 'gold', radius = 0 }}\n{nodes}"), 120, 60).bitmap();
    assert!(app.bitmap() == dark);
    assert_eq!(
        (dark.pixel(0, 0), dark.pixel(119, 59)),
        ("gold".parse().unwrap(), Theme::dark().color(ThemeColor::Background))
    );
    assert_eq!(app.theme().color(ThemeColor::OnAccent), Color::BLACK);
    app.step(r#"{"set": "root", "theme": null}"#);
    assert!(app.bitmap() == light);
}

#[test]
fn a_nodes_own_keys_beat_its_styles_and_a_later_style_beats_an_earlier() {
    let toml = r#"styles = { big = { font-size = 30, opacity = 0.5, z = 1 }, late = { z = 2 }, other = { rotation = 9 } }
        children = [{ kind = "label", id = "a", style = ["big", "late"], opacity = 0.25 }]"#;
    let mut app = scene(toml, 9, 9);
    let a = node(&app, "a");
    let keys = |ui: &Ui| (ui[a].font_size(), ui[a].opacity(), ui[a].z(), ui[a].rotation());
    assert_eq!(keys(&app), (Some(30.0), 0.25, 2, 0.0));
    app.step(r#"{"set": "a", "opacity": null, "z": 7}"#);
    assert_eq!(keys(&app), (Some(30.0), 0.5, 7, 0.0));
    app.step(r#"{"set": "a", "style": "other"}"#);
    assert_eq!(keys(&app), (None, 1.0, 7, 9.0));
}

#[test]
fn a_bad_style_or_theme_is_reported_where_it_is_written() {
    for (toml, expected) in [
        ("[styles]\nbig = { font-sise = 3 }", "2:9: unknown key `font-sise`; did you mean `font-size`?"),
        ("[styles]\nbig = { opacity = 3 }", "2:19: in `opacity`: expected a number from 0 to 1"),
        (
            "styles = { big = {} }\nchildren = [{ kind = 'box', style = 'bog' }]",
            "2:37: in `style`: unknown style `bog`",
        ),
        (
            "styles = { a = { gap = 1 } }\nchildren = [{ kind = 'label', style = 'a' }]",
            "2:39: in the style `a`: unknown key `gap`",
        ),
        ("theme = 'drak'", "1:9: in `theme`: unknown theme `drak`; did you mean `dark`?"),
        ("theme = { acent = 'red' }", "did you mean `accent`?"),
        ("background = 'var(--acent)'", "--accent"),
    ] {
        let message = Ui::from_toml(toml).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_style_that_stays_is_not_applied_again_and_null_stops_its_animation() {
    let toml = r#"styles = { x = { value = 0.2, animation = { by = { rotation = 1 }, duration = 9, repeat = "forever" } }, y = { z = 1 } }
        children = [{ kind = "slider", id = "a", style = "x", size = [120, 30] }]"#;
    let mut app = scene(toml, 200, 50);
    app.step(r#"[{"click": "a"}, {"set": "a", "animation": null}, {"set": "a", "style": ["x", "y"]}]"#);
    assert_eq!((app[app.find::<rimlight::Slider>("a").unwrap()].value(), app.deadline()), (0.5, None));
}

#[test]
fn switching_the_base_keeps_what_the_app_overrides() {
    let nodes = "children = [{ kind = 'box', size = [2, 2], background = 'var(--success)' }]";
    let mut app = scene(&format!("theme = {{ warning = 'blue', radius = 2 }}\n{nodes}"), 4, 4);
    app.set_theme_base(rimlight::ThemeBase::Dark);
    let mut theme = app.theme().clone();
    assert_eq!(theme, Theme::dark().with_color(ThemeColor::Warning, Color::BLUE).with_radius(2.0));
    assert_eq!(app.bitmap().pixel(0, 0), Theme::dark().color(ThemeColor::Success));
    theme.clear_color(ThemeColor::Warning);
    assert_eq!(theme, Theme::dark().with_radius(2.0));
}
