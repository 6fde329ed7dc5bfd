//! Finds what fluent-bundle must not be given, since its limit of 100 placeables would not hold it.
//!
//! It panics on reaching that limit within doubled braces, or within a choice by a literal. It does not count the arguments
//! of a call, so references there could take any amount of memory and stack.

use fluent_syntax::ast::{CallArguments, Expression, InlineExpression as Inline, PatternElement};

use super::file::Pattern;
use super::number::MOST_PADDED_DECIMALS;

/// A piece of the file that is at fault, and what is wrong with it.
type Outcome<'a> = Result<(), (&'a str, String)>;

pub(super) fn pattern<'a>(own: &Pattern<'a>) -> Outcome<'a> {
    own.elements.iter().try_for_each(|element| match element {
        PatternElement::TextElement { .. } => Ok(()),
        PatternElement::Placeable { expression: Expression::Inline(own) } => inline(own),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            if is_literal(selector) {
                return refuse(selector, "a variant cannot be chosen by a fixed number or string");
            }
            inline(selector)?;
            variants.iter().try_for_each(|variant| pattern(&variant.value))
        }
    })
}

fn inline<'a>(own: &Inline<&'a str>) -> Outcome<'a> {
    match own {
        Inline::Placeable { .. } => refuse(own, "the braces around this are doubled; write one pair"),
        Inline::FunctionReference { arguments, .. } | Inline::TermReference { arguments: Some(arguments), .. } => {
            call(arguments)
        }
        _ => Ok(()),
    }
}

fn call<'a>(arguments: &CallArguments<&'a str>) -> Outcome<'a> {
    let named = arguments.named.iter().map(|named| &named.value);
    arguments.positional.iter().chain(named).enumerate().try_for_each(|(index, own)| match own {
        _ if (1..arguments.positional.len()).contains(&index) => {
            refuse(own, "only the first argument may have no name")
        }
        Inline::NumberLiteral { value }
            if value.split_once('.').is_some_and(|(_, end)| end.len() > MOST_PADDED_DECIMALS) =>
        {
            refuse(own, &format!("this may have at most {MOST_PADDED_DECIMALS} decimals"))
        }
        Inline::NumberLiteral { .. } | Inline::StringLiteral { .. } | Inline::VariableReference { .. } => Ok(()),
        _ => refuse(own, "an argument cannot be a message, a term or a call"),
    })
}

fn is_literal(own: &Inline<&str>) -> bool {
    matches!(own, Inline::NumberLiteral { .. } | Inline::StringLiteral { .. })
}

fn refuse<'a>(own: &Inline<&'a str>, message: &str) -> Outcome<'a> {
    match own {
        Inline::NumberLiteral { value } | Inline::StringLiteral { value } => Err((value, message.into())),
        Inline::FunctionReference { id, .. }
        | Inline::MessageReference { id, .. }
        | Inline::TermReference { id, .. }
        | Inline::VariableReference { id } => Err((id.name, message.into())),
        Inline::Placeable { expression } => match &**expression {
            Expression::Inline(first) | Expression::Select { selector: first, .. } => refuse(first, message),
        },
    }
}
