//! Fills in a message: its arguments, its variants, and the messages and terms that it refers to.
//!
//! fluent-bundle's resolver has plural rules of its own, which disagree with the digits that ICU4X shows. It also passes
//! over `[1]` once `NUMBER()` has an option, and isolates every placeable or none.

use std::borrow::Cow;

use fluent_syntax::ast::{CallArguments, Expression, InlineExpression, PatternElement, Variant, VariantKey};
use fluent_syntax::unicode::unescape_unicode_to_string;

use super::file::Pattern;
use super::number::Number;
use super::{Argument, Translations, isolate};
use crate::error::quote;
use crate::limits;
use crate::locale::Locale;

/// References multiply, so that ten short lines could otherwise ask for gigabytes.
const MOST_EXPRESSIONS: usize = 1000;
/// How deep expressions may nest, through references too.
const DEEPEST: usize = 100;

pub(super) fn message<'a>(
    translations: &'a Translations,
    language: &'a str,
    id: &str,
    pattern: &'a Pattern<'a>,
    arguments: &'a [(&'a str, Argument)],
) -> String {
    let value = |argument: &'a Argument| match argument {
        Argument::Text(text) => Value::Argument(text),
        Argument::Number(number) => Value::Number(Number::new(*number)),
    };
    let variables = Vec::from_iter(arguments.iter().map(|(name, argument)| (*name, value(argument))));
    let mut resolver = Resolver { translations, open: vec![pattern], depth: 0, expressions: 0, bytes: 0, fault: None };
    let mut pieces = Vec::new();
    resolver.pattern(pattern, Scope { language, variables: &variables, is_term: false }, &mut pieces);
    if let Some(fault) = resolver.fault {
        log::warn!("in the message {} for {}: {fault}", quote(id), quote(language));
    }
    join(&pieces, language)
}

fn join(pieces: &[Piece<'_>], language: &str) -> String {
    let mut out = String::new();
    for Piece { text, is_argument } in pieces {
        if *is_argument && pieces.len() > 1 && isolate::is_needed(text, Locale::new(language).is_right_to_left()) {
            isolate::push(&mut out, text);
        } else {
            out.push_str(text);
        }
    }
    out.truncate(limits::cut_text(&out, 0).len());
    out
}

#[derive(Clone)]
struct Piece<'a> {
    text: Cow<'a, str>,
    is_argument: bool,
}

#[derive(Clone)]
enum Value<'a> {
    Argument(&'a str),
    Number(Number<'a>),
    Pieces(Vec<Piece<'a>>),
}

impl<'a> Value<'a> {
    fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Pieces(vec![Piece { text: text.into(), is_argument: false }])
    }

    /// What stands for something that cannot be filled in.
    fn hole(name: &str) -> Self {
        Self::text(format!("{{{name}}}"))
    }
}

#[derive(Clone, Copy)]
struct Scope<'a, 'v> {
    language: &'a str,
    variables: &'v [(&'a str, Value<'a>)],
    /// A term sees only what it is passed, and may well be passed nothing.
    is_term: bool,
}

struct Resolver<'a> {
    translations: &'a Translations,
    /// The messages and terms that are being filled in.
    open: Vec<&'a Pattern<'a>>,
    depth: usize,
    expressions: usize,
    bytes: usize,
    /// The first thing that went wrong.
    fault: Option<String>,
}

impl<'a> Resolver<'a> {
    fn pattern(&mut self, pattern: &'a Pattern<'a>, scope: Scope<'a, '_>, out: &mut Vec<Piece<'a>>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.push(out, (*value).into(), false),
                PatternElement::Placeable { expression } => match self.expression(expression, scope) {
                    Value::Argument(text) => self.push(out, text.into(), true),
                    Value::Number(number) => {
                        let text = number.write(&Locale::new(scope.language)).unwrap_or_else(|fault| {
                            self.fault.get_or_insert(fault);
                            "{NUMBER()}".into()
                        });
                        self.push(out, text.into(), false);
                    }
                    Value::Pieces(pieces) => out.extend(pieces),
                },
            }
            if self.is_spent() {
                self.fault.get_or_insert_with(|| "it is cut short, since it grows too large".into());
                return;
            }
        }
    }

    fn push(&mut self, out: &mut Vec<Piece<'a>>, text: Cow<'a, str>, is_argument: bool) {
        self.bytes += text.len();
        out.push(Piece { text, is_argument });
    }

    fn is_spent(&self) -> bool {
        self.expressions > MOST_EXPRESSIONS || self.bytes > limits::TEXT_BYTES
    }

    fn fail(&mut self, name: &str, fault: String) -> Value<'a> {
        self.fault.get_or_insert(fault);
        Value::hole(name)
    }

    fn expression(&mut self, expression: &'a Expression<&'a str>, scope: Scope<'a, '_>) -> Value<'a> {
        if self.depth == DEEPEST {
            return self.fail("…", format!("references may nest at most {DEEPEST} deep"));
        }
        self.depth += 1;
        let value = match expression {
            Expression::Inline(inline) => self.inline(inline, scope),
            Expression::Select { selector, variants } => {
                let (selector, mut pieces) = (self.inline(selector, scope), Vec::new());
                if let Some(variant) = choose(variants, &selector, scope.language) {
                    self.pattern(&variant.value, scope, &mut pieces);
                }
                Value::Pieces(pieces)
            }
        };
        self.depth -= 1;
        value
    }

    fn inline(&mut self, inline: &'a InlineExpression<&'a str>, scope: Scope<'a, '_>) -> Value<'a> {
        self.expressions += 1;
        let path = |sign: &str, id: &str, attribute: Option<&str>| match attribute {
            Some(attribute) => format!("{sign}{id}.{attribute}"),
            None => format!("{sign}{id}"),
        };
        match inline {
            InlineExpression::StringLiteral { value } => {
                self.bytes += value.len();
                Value::text(unescape_unicode_to_string(value))
            }
            InlineExpression::NumberLiteral { value } => Value::Number(Number::literal(value)),
            InlineExpression::VariableReference { id } => self.variable(id.name, scope),
            InlineExpression::FunctionReference { id, arguments } => self.call(id.name, arguments, scope),
            InlineExpression::MessageReference { id, attribute } => {
                self.reference(&path("", id.name, attribute.as_ref().map(|own| own.name)), scope)
            }
            InlineExpression::TermReference { id, attribute, arguments } => {
                let named = arguments.iter().flat_map(|arguments| &arguments.named).take(MOST_EXPRESSIONS);
                let variables = Vec::from_iter(named.map(|own| (own.name.name, self.inline(&own.value, scope))));
                let scope = Scope { language: scope.language, variables: &variables, is_term: true };
                self.reference(&path("-", id.name, attribute.as_ref().map(|own| own.name)), scope)
            }
            InlineExpression::Placeable { expression } => self.expression(expression, scope),
        }
    }

    fn variable(&mut self, name: &str, scope: Scope<'a, '_>) -> Value<'a> {
        match scope.variables.iter().find(|(known, _)| *known == name) {
            Some((_, value)) => {
                if let Value::Pieces(pieces) = value {
                    self.bytes += pieces.iter().map(|piece| piece.text.len()).sum::<usize>();
                }
                value.clone()
            }
            None if scope.is_term => Value::hole(&format!("${name}")),
            None => self.fail(&format!("${name}"), format!("the argument {} is missing", quote(name))),
        }
    }

    fn reference(&mut self, id: &str, scope: Scope<'a, '_>) -> Value<'a> {
        let Some((language, pattern)) = self.translations.find(scope.language, id) else {
            return self.fail(id, format!("there is no {}", quote(id)));
        };
        if self.open.iter().any(|&open| std::ptr::eq(open, pattern)) {
            return self.fail(id, format!("{} refers to itself", quote(id)));
        }
        let mut pieces = Vec::new();
        self.open.push(pattern);
        self.pattern(pattern, Scope { language, ..scope }, &mut pieces);
        self.open.pop();
        Value::Pieces(pieces)
    }

    fn call(&mut self, name: &str, arguments: &'a CallArguments<&'a str>, scope: Scope<'a, '_>) -> Value<'a> {
        let name = format!("{name}()");
        if name != "NUMBER()" {
            return self.fail(&name, format!("unknown function {}; there is only `NUMBER()`", quote(&name)));
        }
        let first = arguments.positional.first().map(|first| self.inline(first, scope));
        let Some(Value::Number(mut number)) = first else {
            return self.fail(&name, "`NUMBER()` needs a number".into());
        };
        for option in &arguments.named {
            let outcome = match option.value {
                InlineExpression::StringLiteral { value } | InlineExpression::NumberLiteral { value } => {
                    number.set_option(option.name.name, value)
                }
                _ => Err(format!("{} must be a number or a string", quote(option.name.name))),
            };
            if let Err(fault) = outcome {
                self.fault.get_or_insert(fault);
                break;
            }
        }
        Value::Number(number)
    }
}

/// The first variant that matches, or else the default.
fn choose<'a>(variants: &'a [Variant<&'a str>], selector: &Value<'_>, language: &str) -> Option<&'a Variant<&'a str>> {
    let (word, number): (Cow<'_, str>, _) = match selector {
        Value::Argument(text) => ((*text).into(), None),
        Value::Number(number) => (number.plural(&Locale::new(language)).into(), Some(number.value)),
        Value::Pieces(pieces) => (pieces.iter().map(|piece| &*piece.text).collect(), None),
    };
    let matches = |variant: &&Variant<&str>| match variant.key {
        VariantKey::Identifier { name } => name == word,
        VariantKey::NumberLiteral { value } => number.is_some_and(|number| value.parse() == Ok(number)),
    };
    variants.iter().find(matches).or_else(|| variants.iter().find(|variant| variant.default))
}
