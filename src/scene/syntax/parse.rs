//! Parses TOML and JSON into values.

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use crate::error::{is_unseen, quote, quote_hint, unseen_hint};
use crate::property::{Content, Data, Entry, Fault};
use crate::scene::limits::{EXACT, OPENING_TOKEN, TOKENS};

/// Refuses a text that would take the parser too much memory. Each token is its place, and whether it opens something.
fn check_tokens(text: &str, tokens: impl Iterator<Item = (usize, bool)>) -> Result<(), Fault> {
    let (mut tokens, mut count) = (tokens.take_while(|_| text.len() * OPENING_TOKEN > TOKENS), 0);
    let past = tokens.find(|&(_, opens)| {
        count += if opens { OPENING_TOKEN } else { 1 };
        count > TOKENS
    });
    past.map_or(Ok(()), |(at, _)| Err(Fault::new(at, format!("here the text goes past the limit of {TOKENS} tokens"))))
}

/// Words that other languages write for a value, each with what to write instead.
type Strangers = [(&'static [&'static str], &'static str)];

const NOT_JSON: &Strangers = &[
    (
        &["NaN", "nan", "Infinity", "-Infinity", "inf", "-inf"],
        "JSON has only finite numbers, so write `null` for a gap",
    ),
    (&["None", "undefined", "nil"], "write `null`"),
    (&["True", "False"], "write `true` or `false`"),
];

/// A parser's complaint about the byte `at`, with the slip that most likely led to it.
fn explained(text: &str, at: usize, complaint: String, strangers: &Strangers) -> Fault {
    let (before, after) = text.split_at(text.floor_char_boundary(at));
    let word = after.split([' ', '\t', '\r', '\n', ',', '=', ':', ']', '}']).next().unwrap_or_default();
    let near = || before.chars().next_back().into_iter().chain(word.chars());
    let hint = if let Some(unseen) = near().find(|&character| is_unseen(character)) {
        unseen_hint(unseen)
    } else if let Some(hint) = word.chars().next().and_then(|first| quote_hint(first, '"')) {
        hint
    } else if near().take(2).any(|character| character == '\\') {
        "; write `/` in a path, and `\\\\` for a backslash".to_owned()
    } else if word.is_empty() {
        String::new()
    } else if let Some((_, advice)) = strangers.iter().find(|(words, _)| words.contains(&word)) {
        format!(", at {}; {advice}", quote(word))
    } else {
        format!(", at {}", quote(word))
    };
    Fault::new(at, complaint + &hint)
}

/// The first whole number that would be shown with other digits than it has in the text, and what it has become.
fn first_rounded<'a>(text: &'a str, value: &Data) -> Option<(&'a str, f64)> {
    let Some(number) = value.as_f64() else { return value.parts().find_map(|part| first_rounded(text, part)) };
    let rest = text.get(value.at..).filter(|_| number.abs() >= EXACT && number.is_finite())?;
    let written = rest.split(|sign: char| !sign.is_ascii_alphanumeric() && !"+-_.".contains(sign)).next()?;
    let digits = written.replace(['+', '-', '_'], "");
    (digits.bytes().all(|byte| byte.is_ascii_digit()) && digits != number.abs().to_string())
        .then_some((written, number))
}

fn warn_of_rounding(text: &str, value: Data) -> Data {
    if let Some((written, number)) = first_rounded(text, &value) {
        warn!(
            "the number {} is too large to be kept exactly, and becomes {number}; give it as a string",
            quote(written)
        );
    }
    value
}

pub fn toml(text: &str) -> Result<Data, Fault> {
    let opens = |kind| matches!(kind, TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket | TokenKind::Dot);
    check_tokens(text, toml_parser::Source::new(text).lex().map(|token| (token.span().start(), opens(token.kind()))))?;
    match DeTable::parse(text) {
        Ok(table) => Ok(warn_of_rounding(text, from_toml(0, &DeValue::Table(table.into_inner())))),
        Err(error) => Err(explained(
            text,
            error.span().map_or(0, |span| span.start),
            format!("not valid TOML: {}", error.message()),
            &[],
        )),
    }
}

fn from_toml(at: usize, value: &DeValue<'_>) -> Data {
    let content = match value {
        DeValue::String(text) => Content::Text(text.to_string()),
        DeValue::Integer(n) => {
            Content::Number(i128::from_str_radix(n.as_str(), n.radix()).map_or(f64::INFINITY, |n| n as f64))
        }
        DeValue::Float(n) => Content::Number(n.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(value) => Content::Bool(*value),
        DeValue::Datetime(_) => Content::Date,
        DeValue::Array(items) => {
            Content::List(items.iter().map(|item| from_toml(item.span().start, item.get_ref())).collect())
        }
        DeValue::Table(table) => {
            let mut entries = Vec::from_iter(table.iter().map(|(key, value)| Entry {
                key: key.get_ref().to_string(),
                at: key.span().start,
                value: from_toml(value.span().start, value.get_ref()),
            }));
            // Keys are set in the order that they were written, and the parser has them by name.
            entries.sort_by_key(|entry| entry.at);
            Content::Table(entries)
        }
    };
    Data { at, content }
}

/// Comments and trailing commas are let through, since people write them and they mean nothing else.
pub fn json(text: &str) -> Result<Data, Fault> {
    let mut scanner = jsonc_parser::Scanner::new(text, &Default::default());
    let next = || {
        let token = scanner.scan().ok()??;
        Some((scanner.token_start(), matches!(token, Token::OpenBrace | Token::OpenBracket)))
    };
    check_tokens(text, std::iter::from_fn(next))?;
    let options = jsonc_parser::ParseOptions {
        allow_comments: true,
        allow_trailing_commas: true,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &options)
        .map_err(|error| explained(text, error.range().start, format!("not valid JSON: {}", error.kind()), NOT_JSON))?;
    let value = from_json(parsed.value.ok_or_else(|| Fault::new(0, "not valid JSON: there is nothing in it"))?)?;
    Ok(warn_of_rounding(text, value))
}

fn from_json(value: ast::Value<'_>) -> Result<Data, Fault> {
    let at = value.start();
    let content = match value {
        ast::Value::NullKeyword(_) => Content::Null,
        ast::Value::BooleanLit(literal) => Content::Bool(literal.value),
        ast::Value::NumberLit(literal) => Content::Number(literal.value.parse().unwrap_or(f64::NAN)),
        ast::Value::StringLit(literal) => Content::Text(literal.value.into_owned()),
        ast::Value::Array(array) => Content::List(fitted(array.elements, from_json)?),
        ast::Value::Object(object) => {
            let mut seen = foldhash::HashSet::default();
            if let Some(repeat) = object.properties.iter().find(|property| !seen.insert(property.name.as_str())) {
                return Err(Fault::new(
                    repeat.start(),
                    format!("the key {} is given twice", quote(repeat.name.as_str())),
                ));
            }
            let entry = |property: ast::ObjectProp<'_>| {
                Ok(Entry { at: property.start(), key: property.name.into_string(), value: from_json(property.value)? })
            };
            Content::Table(fitted(object.properties, entry)?)
        }
    };
    Ok(Data { at, content })
}

/// Collecting would keep the parser's own allocation, which is several times as large.
fn fitted<A, B>(items: Vec<A>, convert: impl Fn(A) -> Result<B, Fault>) -> Result<Vec<B>, Fault> {
    let mut converted = Vec::with_capacity(items.len());
    items.into_iter().try_for_each(|item| convert(item).map(|item| converted.push(item))).map(|()| converted)
}
