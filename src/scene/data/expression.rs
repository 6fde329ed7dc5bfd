//! Compiles an expression, and finds in its text what can be told without running it.

use std::sync::Arc;

use minijinja::machinery::{Span, Token, parse_expr, tokenize};

use super::evaluate::Failure;
use super::filters::{ENVIRONMENT, FILTERS, FUNCTIONS, TESTS};
use super::guard::Guarded;
use super::path::Segment;
use crate::error::{is_unseen, quote, quote_hint, unknown, unseen_hint};
use crate::scene::limits::EXPRESSION_BYTES;

const KEYWORDS: [&str; 13] =
    ["true", "false", "none", "True", "False", "None", "and", "or", "not", "if", "else", "in", "is"];

/// Whether an expression can use it as a name.
pub fn is_name(text: &str) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
    text.bytes().next().is_some_and(is_letter)
        && text.bytes().all(|byte| is_letter(byte) || byte.is_ascii_digit())
        && !KEYWORDS.contains(&text)
}

pub struct Expression {
    pub text: Box<str>,
    pub(super) compiled: minijinja::Expression<'static, 'static>,
    guarded: Guarded,
    /// What it refers to, if it is a plain path.
    pub reference: Option<Reference>,
    /// The names that it reads, and the ids of messages that are written out in it, each with its byte.
    pub names: Vec<(usize, String)>,
    pub messages: Vec<(usize, String)>,
}

/// A name, and the way from there, as in `basket[p.sku].count`.
pub struct Reference {
    pub(super) head: Arc<str>,
    pub(super) steps: Vec<Subscript>,
}

pub(super) enum Subscript {
    Fixed(Segment),
    /// An expression, and its byte in the whole.
    Computed(Arc<Expression>, usize),
}

type Tokens<'a> = [(Token<'a>, Span)];

impl Expression {
    pub fn compile(text: &str) -> Result<Self, Failure> {
        Self::compile_within(text, 0)
    }

    /// `depth` is how many subscripts it stands in.
    fn compile_within(text: &str, depth: usize) -> Result<Self, Failure> {
        if text.len() > EXPRESSION_BYTES {
            return Err(Failure::new(0, format!("an expression may have at most {EXPRESSION_BYTES} bytes")));
        } else if let Some(at) = text.trim_start().starts_with("{{").then(|| text.find('{')).flatten() {
            return Err(Failure::new(at, "an expression stands without `{{` and `}}`"));
        } else if text.starts_with('#') {
            return Err(Failure::new(0, "a colour in an expression is a string, so put it in single quotes"));
        }
        let tokens: Result<Vec<_>, _> = tokenize(text, true, Default::default()).take(EXPRESSION_BYTES).collect();
        let tokens = tokens.map_err(|error| name_stray_character(text, Failure::of(&error)))?;
        let (names, messages) = survey(&tokens)?;
        // By itself first, since a stray bracket would pair with those around it.
        parse_expr(text).map_err(|error| Failure::of(&error))?;
        let (guarded, whole) = Guarded::new(text, &tokens);
        let compiled =
            ENVIRONMENT.compile_expression_owned(whole).map_err(|error| Failure { at: 0, ..Failure::of(&error) })?;
        let reference = (depth < 4).then(|| reference(text, &tokens, depth)).flatten();
        Ok(Self { text: text.into(), compiled, guarded, reference, names, messages })
    }

    /// What went wrong as it ran.
    pub(super) fn failure(&self, error: &minijinja::Error) -> Failure {
        let Failure { at, message } = Failure::of(error);
        Failure { at: self.guarded.written_at(at, self.text.len()), message }
    }

    /// Whether it may need the time or its zone. Asking for those has a live screen look up the system's zone.
    pub fn may_read_the_clock(&self) -> bool {
        ["now", "date", "time"].iter().any(|word| self.text.contains(word))
    }
}

const LOGIC: &str = "write `and`, `or` and `not` for `&&`, `||` and `!`";

/// Says which character the lexer has stopped at, and what may have been meant.
fn name_stray_character(text: &str, failure: Failure) -> Failure {
    let stray = text.get(failure.at..).and_then(|rest| rest.chars().next());
    let Some(stray) = stray.filter(|_| failure.message == "unexpected character") else { return failure };
    let hint = match stray {
        '&' | '!' => format!("; {LOGIC}"),
        '?' => "; write `a if condition else b`, or `a | default(b)`".to_owned(),
        _ if is_unseen(stray) => unseen_hint(stray),
        _ if stray.is_alphanumeric() => {
            "; a name has only ASCII letters, digits and `_`, so write another field as `item['größe']`".to_owned()
        }
        _ => quote_hint(stray, '\'').unwrap_or_default(),
    };
    Failure::new(failure.at, format!("unexpected character {}{hint}", quote(&stray.to_string())))
}

type Found = Vec<(usize, String)>;

/// Refuses a filter, a test or a call that is not promised, and gives the names and the messages.
fn survey(tokens: &Tokens<'_>) -> Result<(Found, Found), Failure> {
    let (mut names, mut messages, mut nesting) = (Found::new(), Found::new(), 0_usize);
    let token = |index: usize| tokens.get(index).map(|(token, _)| token);
    for (index, (own, span)) in tokens.iter().enumerate() {
        let at = span.start_offset as usize;
        match own {
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => nesting += 1,
            Token::ParenClose | Token::BracketClose | Token::BraceClose => nesting = nesting.saturating_sub(1),
            Token::Pipe if matches!(token(index + 1), Some(Token::Pipe)) => {
                return Err(Failure::new(at, format!("unexpected `||`; {LOGIC}")));
            }
            _ => {}
        }
        // The parser and the compiler recurse.
        if nesting > 16 || index > 500 {
            return Err(Failure::new(at, "an expression may have at most 500 words and signs, nested 16 deep"));
        }
        let &Token::Ident(name) = own else { continue };
        let [before, earlier] = [1, 2].map(|back| index.checked_sub(back).and_then(token));
        let check = |what, known: &[&str]| match known.contains(&name) {
            true => Ok(()),
            false => Err(Failure::new(at, unknown(what, name, known.iter().copied()))),
        };
        match (earlier, before, token(index + 1)) {
            (_, Some(Token::Pipe), _) => check("filter", FILTERS)?,
            (_, Some(Token::Ident("is")), _) if name == "not" => {}
            (_, Some(Token::Ident("is")), _) | (Some(Token::Ident("is")), Some(Token::Ident("not")), _) => {
                check("test", TESTS)?
            }
            (_, Some(Token::Dot), Some(Token::ParenOpen)) => {
                return Err(Failure::new(at, "values have no methods; use a filter, as in `name | upper`"));
            }
            (_, Some(Token::Dot), _) | (_, _, Some(Token::Assign)) => {}
            _ if KEYWORDS.contains(&name) => {}
            (.., Some(Token::ParenOpen)) => {
                check("function", FUNCTIONS)?;
                let id = match token(index + 2)
                    .filter(|_| matches!(token(index + 3), Some(Token::Comma | Token::ParenClose)))
                {
                    Some(Token::Str(id)) => Some(id.to_string()),
                    Some(Token::String(id)) => Some(id.to_string()),
                    _ => None,
                };
                messages.extend(id.filter(|_| name == "t").map(|id| (tokens[index + 2].1.start_offset as usize, id)));
            }
            _ => names.push((at, name.to_owned())),
        }
    }
    Ok((names, messages))
}

fn reference(text: &str, tokens: &Tokens<'_>, depth: usize) -> Option<Reference> {
    let [(Token::Ident(head), _), rest @ ..] = tokens else { return None };
    let (mut steps, mut rest) = (Vec::new(), rest);
    while !rest.is_empty() {
        let (step, length) = match rest {
            [(Token::Dot, _), (Token::Ident(key), _), ..] => (Subscript::Fixed(Segment::Key((*key).into())), 2),
            [(Token::Dot, _), (Token::Int(index), _), ..] => (Subscript::Fixed(Segment::Index(*index as usize)), 2),
            [(Token::BracketOpen, _), (Token::Int(index), _), (Token::BracketClose, _), ..] => {
                (Subscript::Fixed(Segment::Index(*index as usize)), 3)
            }
            [(Token::BracketOpen, _), (Token::Str(key), _), (Token::BracketClose, _), ..] => {
                (Subscript::Fixed(Segment::Key((*key).into())), 3)
            }
            [(Token::BracketOpen, open), ..] => {
                let mut nesting = 0;
                let close = rest.iter().position(|(token, _)| {
                    nesting += i32::from(matches!(token, Token::BracketOpen))
                        - i32::from(matches!(token, Token::BracketClose));
                    nesting == 0
                })?;
                let start = open.end_offset as usize;
                let inner = Expression::compile_within(&text[start..rest[close].1.start_offset as usize], depth + 1);
                (Subscript::Computed(Arc::new(inner.ok()?), start), close + 1)
            }
            _ => return None,
        };
        steps.push(step);
        rest = &rest[length..];
    }
    is_name(head).then(|| Reference { head: (*head).into(), steps })
}
