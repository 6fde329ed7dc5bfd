//! The traits and conversions of public types, and the builders that several widgets share.

use std::hash::Hash;

use rimlight::testing::{Harness, Locator, Suite, Verdict};
use rimlight::*;

use crate::common::scene;

#[test]
fn a_name_is_suggested_only_when_one_is_near() {
    let message = |node: &str| Ui::from_toml(&format!("children = [{{ {node} }}]")).unwrap_err().to_string();
    assert!(message("kind = 'box', frobnicate = 1").ends_with("unknown key `frobnicate`"));
    assert!(message("kind = 'box', BACKGROUND_COLOR = 1").ends_with("did you mean `background`?"));
    assert!(
        message("kind = 'label', vertical-align = 'middle'").ends_with("; the choice is `top`, `center`, `bottom`")
    );
}

#[test]
fn values_and_handles_cross_threads() {
    macro_rules! shared {
        ($($type:ty),*) => {{
            fn check<T: Send + Sync>() {}
            $(check::<$type>();)*
        }};
    }
    shared!(NodeId, Handle<List>, State<std::rc::Rc<u8>>, CallbackId, AnimationId, Remote, Feed<u8>, StepFeed, Step);
    shared!(Error, Bitmap, ImageSource, Color, Brush, Gradient, Theme, Path, Shape, Stroke, Shadow, Outline, Border);
    shared!(TextStyle, FontList, FontFeatures, Pose, Input, Shortcut, Viewport, Locator, Verdict, Kiosk);
}

#[test]
fn what_shares_caches_or_holds_callbacks_stays_on_its_thread() {
    // For a type that is `Send` both impls apply, and the call does not compile.
    trait Ambiguous<Which> {
        fn check() {}
    }
    impl<T> Ambiguous<()> for T {}
    impl<T: Send> Ambiguous<u8> for T {}
    <Ui as Ambiguous<_>>::check();
    <Text as Ambiguous<_>>::check();
    <Node<Label> as Ambiguous<_>>::check();
    <Harness as Ambiguous<_>>::check();
}

#[test]
fn choices_can_be_the_keys_of_a_map() {
    fn check<T: Eq + Hash>() {}
    check::<(Align, Axes, Direction, ErrorKind, Orientation, PixelFormat, Rotation, Shortcut, ThemeBase, Variant)>();
}

#[test]
fn a_colour_and_a_fit_parse_from_how_they_display() {
    assert_eq!([Color::BLUE, Color::RED.faded(0.5)].map(|color| color.to_string()), ["#0000ff", "#ff000080"]);
    for color in (0..=255).map(|level| Color::rgba(level, 255 - level, 255, level)) {
        assert_eq!(color.to_string().parse::<Color>().unwrap(), color);
    }
    assert!(Fit::ALL.iter().all(|fit| fit.to_string().parse::<Fit>().unwrap() == *fit));
    assert_eq!("NO_BORDER".parse::<Fit>().unwrap(), Fit::NoBorder);
    assert_eq!("showall".parse::<Fit>().unwrap_err().to_string(), "unknown fit `showall`; did you mean `show-all`?");
}

#[test]
fn whole_numbers_are_lengths_and_bare_tags_are_features() {
    let node = Panel::new().with_position(3, -4).with_size(20, 10.5).with_font_features(["tnum", "zero"]);
    assert_eq!(node.position(), Some([Length::Units(3.0), Length::Units(-4.0)]));
    assert_eq!(node.size(), [Extent::Units(20.0), Extent::Units(10.5)]);
    assert_eq!(*node.font_features(), [("tnum", 1), ("zero", 1)].into());
}

#[test]
fn names_take_any_string_and_can_be_cleared() {
    let row = 7;
    let node = Panel::new().with_id(format!("row-{row}")).with_accessible_name(format!("Row {row}"));
    let mut node = node.with_language(String::from("de"));
    assert_eq!([node.id(), node.accessible_name(), node.language()], [Some("row-7"), Some("Row 7"), Some("de")]);
    node.clear_id();
    node.clear_accessible_name();
    node.clear_language();
    assert_eq!([node.id(), node.accessible_name(), node.language()], [None; 3]);
    assert_eq!(RadioGroup::new(["a"]).with_selected(0).with_selected(None).selected(), None);
}

#[test]
fn a_caption_is_built_in_rust_as_in_a_scene() {
    macro_rules! check {
        ($($widget:ident $kind:literal),*) => {$(
            let mut built = scene("", 140, 60);
            let (root, node) = (built.root(), $widget::new("Go on").with_visible(true));
            let node = built.add(root, node.with_outline(2.0, Color::RED).with_max_lines(1));
            built[node].set_shadow(Shadow::new().with_offset(2.0, 2.0));
            let keys = "text = 'Go on', visible = true, outline = { width = 2, color = 'red' }, shadow = { offset = [2, 2] }";
            let mut loaded = scene(&format!("children = [{{ kind = '{}', max-lines = 1, {keys} }}]", $kind), 140, 60);
            assert!(built.bitmap() == loaded.bitmap(), $kind);
        )*};
    }
    check!(Button "button", Checkbox "checkbox", Switch "switch", MenuItem "menu-item", Tooltip "tooltip");
}

#[test]
fn a_view_box_is_clamped() {
    let canvas = Canvas::new([]).with_view_box(Rect::new(f32::NAN, -f32::INFINITY, f32::INFINITY, 1e-30));
    assert_eq!(canvas.view_box(), Some(Rect::new(0.0, -1e7, 1e6, 0.001)));
}

#[test]
fn carets_lead_left_and_right() {
    let mut ui = Ui::new();
    let label = ui.add(ui.root(), Label::new("abc"));
    let (layout, from) = (ui.text_layout(label).unwrap(), Caret::before(1));
    assert_eq!(Vec::from_iter(layout.carets_left_of(from).map(|(caret, _)| caret.index())), [0]);
    assert_eq!(Vec::from_iter(layout.carets_right_of(from).map(|(caret, _)| caret.index())), [2, 3]);
}

#[test]
fn a_suite_takes_sizes_and_filters_whole_and_any_error_from_its_setup() {
    let folder = tempfile::tempdir().unwrap();
    ["a", "b"].iter().for_each(|name| std::fs::write(folder.path().join(format!("{name}.scene.toml")), "").unwrap());
    let suite = Suite::new(folder.path()).with_sizes([[9, 9]]).with_sizes([[4, 2], [4, 2]]).with_filters(["b."]);
    let results = suite.with_setup(|_| Err("no licence".into())).run(|_, _| {}).unwrap();
    let [(name, failure)] = Vec::from_iter(results.failures())[..] else { panic!("{results}") };
    assert_eq!(name, "b.4x2");
    assert!(failure.message.ends_with("its setup failed: no licence"), "{failure}");
}
