//! Has ICU4X choose a message's plural forms.
//!
//! fluent-bundle's own rules are wrong for many numbers, such as 103 in Arabic and 22 in Lithuanian, and it has no way to replace them.
//! So each selector that may be a number is put in a call that gives the name of its form, which a variant then matches as text.

use fluent_bundle::types::FluentNumberType;
use fluent_bundle::{FluentArgs, FluentValue};
use fluent_syntax::ast::{Expression, InlineExpression as Inline, PatternElement, VariantKey};

use super::file::Pattern;
use super::number;

pub(super) const FUNCTION: &str = "RIMLIGHT-FORM";

/// Adds what must be put into `text`, and at which bytes, for the selectors of a pattern in it.
pub(super) fn insertions(pattern: &Pattern<'_>, text: &str, found: &mut Vec<(usize, String)>) {
    let place = |piece: &str| piece.as_ptr().addr() - text.as_ptr().addr();
    for element in &pattern.elements {
        let PatternElement::Placeable { expression: Expression::Select { selector, variants } } = element else {
            continue;
        };
        let keys = variants.iter().map(|variant| match variant.key {
            VariantKey::Identifier { name } => (name, false),
            VariantKey::NumberLiteral { value } => (value, true),
        });
        let start = match selector {
            Inline::VariableReference { id } => Some(place(id.name) - "$".len()),
            Inline::FunctionReference { id, .. } => Some(place(id.name)),
            _ => None,
        };
        let arrow = keys.clone().next().and_then(|(first, _)| text[..place(first)].rfind("->"));
        if let Some((start, arrow)) = start.zip(arrow) {
            let numbers = String::from_iter(keys.filter(|key| key.1).flat_map(|(key, _)| [", ", key]));
            found.extend([(start, format!("{FUNCTION}(")), (arrow, format!("{numbers}) "))]);
        }
        variants.iter().for_each(|variant| insertions(&variant.value, text, found));
    }
}

/// Is given a selector, and then the numbers that have variants of their own.
pub(super) fn call<'a>(positional: &[FluentValue<'a>], _: &FluentArgs<'_>) -> FluentValue<'a> {
    let [FluentValue::Number(number), exact @ ..] = positional else {
        return positional.first().cloned().unwrap_or(FluentValue::Error);
    };
    let own = exact.iter().find(|key| matches!(key, FluentValue::Number(key) if key.value == number.value));
    own.cloned().unwrap_or_else(|| number::form(number, number.options.r#type == FluentNumberType::Ordinal).into())
}
