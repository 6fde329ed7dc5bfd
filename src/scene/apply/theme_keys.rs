//! Describes a theme's table, and writes a theme back as one.

use std::sync::Arc;

use super::structure;
use super::subject::Subject;
use super::theme::ROOT;
use crate::property::{ANY, Data, KeyInfo, KeyScope, PARTS, Registry, STATES, Syntax, look_keys};
use crate::scene::limits;
use crate::{Form, Key, Keys, KindInfo, Theme, ThemeBase, ThemeColor};

pub const THEME: &str = "theme";
/// What the schema calls the form of `kinds`.
pub const STYLES_OF_KINDS: &str = "styles-of-kinds";
pub(super) const BASE: &str = "base";
pub(super) const COLORS: &str = "colors";
pub(super) const KINDS: &str = "kinds";
pub(super) const STYLES: &str = "styles";

/// The colours that have a role, and the radius.
pub(super) fn tokens() -> Keys<Theme> {
    let color = |keys: Keys<Theme>, (name, role)| {
        let set = move |theme: &mut Theme, color| match color {
            Some(color) => theme.set_color(role, color),
            None => theme.clear_color(role),
        };
        keys.with_key(Key::new(
            name,
            about(role),
            Form::color().optional(),
            move |own: &Theme| own.own_color(role),
            set,
        ))
    };
    let about_radius = "The corners of controls at a font size of 16.";
    let radius = Key::new("radius", about_radius, Form::distance(), Theme::radius, Theme::set_radius);
    let (keys, light) = (ThemeColor::NAMES.into_iter().fold(Keys::new(), color).with_key(radius), Theme::light());
    Keys(keys.0.into_iter().map(|key| key.defaulting_to(&light)).collect())
}

/// The value that gives a theme. One with styles has that only if a scene gave it.
pub(super) fn write(theme: &Theme) -> Data {
    if let Some(written) = theme.written.0.as_ref().and_then(|own| own.downcast_ref::<Data>()) {
        return written.clone();
    } else if theme.has_styles() {
        return Data::UNWRITABLE;
    }
    let base = if theme.base() == ThemeBase::Dark { "dark" } else { "light" };
    let tokens = tokens().0.into_iter().map(|key| (key.info.name, key.get(theme), key.info.default));
    let mut entries = Vec::from_iter(tokens.filter(|(_, own, usual)| own != usual).map(|(name, own, _)| (name, own)));
    let colors = Vec::from_iter(theme.palette.all_named().map(|(name, color)| (name, color.to_string())));
    entries.extend((!colors.is_empty()).then(|| (COLORS, Data::table(colors))));
    if entries.is_empty() {
        return base.into();
    }
    entries.extend((theme.base() == ThemeBase::Dark).then(|| (BASE, base.into())));
    Data::table(entries)
}

fn names() -> Syntax {
    let file = Syntax::Pattern(r"\.([Tt][Oo][Mm][Ll]|[Jj][Ss][Oo][Nn])$", "theme.toml");
    Syntax::Sampled(
        Box::new(Syntax::choice(&[("light", ()), ("dark", ())]).or(file)),
        vec!["light".into(), "dark".into()],
    )
}

/// A table of styles by name, each of which may be for any kind.
pub fn named_styles(registry: &Arc<Registry>) -> Syntax {
    let plain = registry.all_keys().map(|key| key.info.clone()).filter(|key| ![STATES, PARTS].contains(&key.name));
    let describe = |name, syntax| {
        let shared = registry.shared().iter().find(|key| key.info.name == name);
        KeyInfo::new(name, shared.map_or("", |key| key.info.about), syntax)
    };
    let keys = Vec::from_iter(plain.chain([
        structure::animation(super::animation::syntax(registry)),
        describe(STATES, look_keys::states(&look_keys::OF_SOME_KINDS).syntax),
        describe(PARTS, look_keys::parts(registry.parts()).syntax),
    ]));
    let by_name = |keys| Syntax::Map(Box::new([Syntax::Text, Syntax::Gathered(keys)]), ANY);
    let variants = structure::variants(by_name(keys.iter().filter(|key| key.name != "variant").cloned().collect()));
    by_name(keys.into_iter().chain([variants]).collect()).named("styles")
}

/// The keys of a theme's table.
pub fn fields(registry: &Arc<Registry>) -> Vec<KeyInfo> {
    let animation = structure::animation(super::animation::syntax(registry));
    let of_kind = |name, about, subject: Subject| {
        let mut keys = Vec::from_iter(subject.keys().map(|key| key.info.clone()));
        keys.push(animation.clone());
        if let Some(variant) = subject.key("variant") {
            let inner = Vec::from_iter(keys.iter().filter(|key| key.name != "variant").cloned());
            let by_variant = Syntax::Map(Box::new([(*variant.info.syntax).clone(), Syntax::Gathered(inner)]), ANY);
            keys.push(structure::variants(by_variant));
        }
        KeyInfo::new(name, about, Syntax::Gathered(keys))
    };
    let subject = |kind: &Arc<KindInfo>, is_root| Subject { registry: registry.clone(), kind: kind.clone(), is_root };
    let kinds = registry.kinds().iter().map(|kind| of_kind(kind.name, kind.about, subject(kind, false)));
    let kinds =
        kinds.chain([of_kind(ROOT, "The root, whose text keys all nodes inherit.", subject(registry.plain(), true))]);
    let square = Data::table([("button", Data::table([("radius", 0)]))]);
    let by_name = Syntax::Map(
        Box::new([Syntax::Pattern(r"^(?:[^-\s(),]|-[^-\s(),])[^\s(),]*$", "brand"), Form::color().optional().syntax]),
        limits::COLORS,
    );
    let others = [
        KeyInfo {
            default: "light".into(),
            ..KeyInfo::new(BASE, "The theme that gives all else: a name, or the path of a file.", names())
        },
        KeyInfo::new(COLORS, "Colours by name, each of which `var(--name)` then stands for.", by_name),
        KeyInfo::new(
            KINDS,
            "A style for every node of a kind, or for the `root`.",
            Syntax::Sampled(Box::new(Syntax::Table(kinds.collect()).named(STYLES_OF_KINDS)), vec![square]),
        ),
        KeyInfo::new(
            STYLES,
            "Styles that nodes take by name, each just over any that the scene has under that name.",
            Syntax::Sampled(
                Box::new(named_styles(registry)),
                vec![Data::table([("card", Data::table([("radius", 0)]))])],
            ),
        ),
        KeyInfo::new(
            PARTS,
            "A style for every part of a name, in any kind.",
            Syntax::Sampled(
                Box::new(look_keys::parts(registry.parts()).syntax),
                vec![Data::table([("thumb", Data::table([("size", 9)]))])],
            ),
        ),
    ];
    tokens().0.into_iter().map(|key| key.info).chain(others).collect()
}

/// The root's key, with its form for these kinds.
pub fn key(registry: &Arc<Registry>) -> KeyInfo {
    let about = "The name of a theme, the path of its file, or a table that changes one.";
    let syntax = names().or(Syntax::Table(fields(registry)));
    KeyInfo { scope: KeyScope::Root, default: "light".into(), ..KeyInfo::new(THEME, about, syntax) }
}

fn about(role: ThemeColor) -> &'static str {
    match role {
        ThemeColor::Background => "The colour of the page.",
        ThemeColor::Surface => "The colour of cards and panels.",
        ThemeColor::Text => "The colour of text.",
        ThemeColor::Muted => "The colour of text of less weight, and of the edges of controls.",
        ThemeColor::Border => "The colour of rules, tracks and the edges of cards.",
        ThemeColor::Accent => "The colour of what is chosen, filled or focused.",
        ThemeColor::OnAccent => "The colour of text on the accent; by default black or white, whichever stands out.",
        ThemeColor::Danger => "The colour of what is wrong, or cannot be undone.",
        ThemeColor::Success => "The colour of what has gone well.",
        ThemeColor::Warning => "The colour of what needs care.",
    }
}
