//! The filters, tests and functions that expressions are promised. None of them reads a file or the environment.

use std::sync::{Arc, LazyLock};

use minijinja::value::{Kwargs, Rest, ValueKind};
use minijinja::{Environment, Error, ErrorKind, State, UndefinedBehavior, Value, filters, functions, tests};

use super::evaluate::SHARED;
use super::guard::{self, CALLED};
use super::objects::{Now, Shared};
use super::path::{Reading, Segment, TimeUnit};
use crate::error::{quote, unknown, with_article};
use crate::scene::limits::FUEL;
use crate::{Argument, DateStyle, Locale, Moment, TimeStyle};

/// Lists the names, and adds what each stands for to an environment.
macro_rules! promised {
    ($names:ident, $adder:ident, $add:ident: $($name:literal = $function:expr,)*) => {
        pub(super) const $names: &[&str] = &[$($name),*];

        fn $adder(environment: &mut Environment<'static>) {
            $(environment.$add($name, $function);)*
        }
    };
}

promised! { FILTERS, add_filters, add_filter:
    "abs" = filters::abs, "capitalize" = filters::capitalize, "default" = filters::default, "first" = filters::first,
    "float" = float, "format" = filters::format, "int" = int, "items" = filters::items,
    "join" = filters::join, "last" = filters::last, "length" = filters::length, "list" = filters::list,
    "lower" = filters::lower, "map" = guard::map, "max" = filters::max, "min" = filters::min,
    "reject" = filters::reject, "rejectattr" = filters::rejectattr, "replace" = filters::replace,
    "reverse" = filters::reverse, "round" = filters::round, "select" = filters::select,
    "selectattr" = filters::selectattr, "sort" = filters::sort, "string" = filters::string, "sum" = filters::sum,
    "title" = filters::title, "trim" = filters::trim, "unique" = filters::unique, "upper" = filters::upper,
    "number" = number, "money" = money, "date" = date, "time" = time,
}

promised! { TESTS, add_tests, add_test:
    "defined" = tests::is_defined, "undefined" = tests::is_undefined, "none" = tests::is_none,
    "number" = tests::is_number, "string" = tests::is_string, "odd" = tests::is_odd, "even" = tests::is_even,
    "eq" = tests::is_eq, "equalto" = tests::is_eq, "==" = tests::is_eq, "ne" = tests::is_ne, "!=" = tests::is_ne,
    "lt" = tests::is_lt, "<" = tests::is_lt, "le" = tests::is_le, "<=" = tests::is_le, "gt" = tests::is_gt,
    ">" = tests::is_gt, "ge" = tests::is_ge, ">=" = tests::is_ge, "in" = tests::is_in,
}

pub(super) const FUNCTIONS: &[&str] = &["range", "t"];

pub(super) static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::empty();
    environment.set_undefined_behavior(UndefinedBehavior::Chainable);
    environment.set_fuel(Some(FUEL));
    environment.set_debug(false);
    add_filters(&mut environment);
    add_tests(&mut environment);
    environment.add_function(format!("{CALLED}range"), functions::range);
    environment.add_function(format!("{CALLED}t"), translate);
    guard::add_filters(&mut environment);
    environment
});

fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOperation, message.into())
}

/// The evaluation that is going on, which now depends on the language.
fn in_language(state: &State<'_, '_>) -> Result<Arc<Shared>, Error> {
    let shared = state.lookup(SHARED).and_then(|own| own.downcast_object::<Shared>());
    shared.inspect(|shared| shared.note(Reading::of(Segment::Language))).ok_or_else(|| refusal("there is no data"))
}

/// What `write` makes of a value in the node's language. Nothing stays nothing.
fn localize(
    state: &State<'_, '_>,
    value: &Value,
    write: impl FnOnce(Locale) -> Result<String, Error>,
) -> Result<Value, Error> {
    if value.is_undefined() || value.is_none() {
        return Ok(Value::UNDEFINED);
    }
    let locale = Locale::new(in_language(state)?.run().around.language());
    write(locale).map(Value::from)
}

/// A value, for an error. A list may be too large to write out.
pub(super) fn describe(value: &Value) -> String {
    match value.kind() {
        ValueKind::Undefined | ValueKind::None => "nothing".to_owned(),
        ValueKind::Number => value.to_string(),
        kind => {
            value.as_str().map_or_else(|| with_article(&kind.to_string()), |text| format!("the string {}", quote(text)))
        }
    }
}

fn real(value: &Value) -> Result<f64, Error> {
    let number = f64::try_from(value.clone()).ok().filter(|number| value.is_number() && number.is_finite());
    number.ok_or_else(|| {
        let is_numeral = value.as_str().is_some_and(|text| text.parse().is_ok_and(f64::is_finite));
        refusal(format!(
            "expected a number, found {}{}",
            describe(value),
            if is_numeral { "; convert it with `| float`" } else { "" }
        ))
    })
}

/// minijinja's complaint about a string that is no number does not name it.
fn naming(value: &Value, error: Error) -> Error {
    if value.as_str().is_none() || error.kind() != ErrorKind::InvalidOperation {
        return error;
    }
    refusal(format!("{} is not a number; write one with only digits and a point, as in `-1234.5`", describe(value)))
}

fn float(state: &State<'_, '_>, value: &Value, default: Option<Value>, named: Kwargs) -> Result<Value, Error> {
    filters::float(state, value, default, named).map_err(|error| naming(value, error))
}

fn int(
    state: &State<'_, '_>,
    value: &Value,
    default: Option<Value>,
    base: Option<u32>,
    named: Kwargs,
) -> Result<Value, Error> {
    filters::int(state, value, default, base, named).map_err(|error| naming(value, error))
}

fn number(state: &State<'_, '_>, value: &Value, decimals: Option<u8>) -> Result<Value, Error> {
    localize(state, value, |locale| Ok(locale.number(real(value)?, decimals)))
}

fn money(state: &State<'_, '_>, value: &Value, currency: Rest<Value>) -> Result<Value, Error> {
    let currency = match &currency[..] {
        [code] if code.is_undefined() || code.is_none() => return Ok(Value::UNDEFINED),
        [code] => code.as_str(),
        _ => None,
    };
    localize(state, value, |locale| {
        let code = currency.ok_or_else(|| refusal("`money` needs a currency, as in `money('EUR')`"))?;
        locale.money(real(value)?, code).map_err(|error| refusal(error.to_string()))
    })
}

/// `now`, a time in RFC 3339, or the seconds since 1970, which are shown in the clock's own zone.
fn moment(state: &State<'_, '_>, value: &Value, unit: TimeUnit) -> Result<Moment, Error> {
    match (value.downcast_object_ref::<Now>(), value.as_str()) {
        (Some(now), _) => Ok(now.read(unit)),
        (None, Some(text)) => text.parse().map_err(|error: crate::Error| refusal(error.to_string())),
        (None, None) => {
            let (seconds, offset) = (real(value)?, in_language(state)?.run().around.now.offset_seconds());
            let advice = "give seconds since 1970, so divide milliseconds by 1000";
            Moment::checked(seconds, offset)
                .ok_or_else(|| refusal(format!("{value} is no time in the years 0 to 9999; {advice}")))
        }
    }
}

fn style<T: Copy>(name: Option<&str>, styles: &[(&str, T)]) -> Result<T, Error> {
    let name = name.unwrap_or(styles[0].0);
    let found = styles.iter().find(|(known, _)| *known == name).map(|&(_, style)| style);
    found.ok_or_else(|| refusal(unknown("style", name, styles.iter().map(|&(known, _)| known))))
}

fn date(state: &State<'_, '_>, value: &Value, name: Option<&str>) -> Result<Value, Error> {
    use DateStyle::{Full, Long, Medium, Short};
    let style = style(name, &[("medium", Medium), ("short", Short), ("long", Long), ("full", Full)])?;
    localize(state, value, |locale| Ok(locale.date(moment(state, value, TimeUnit::Day)?, style)))
}

fn time(state: &State<'_, '_>, value: &Value, name: Option<&str>) -> Result<Value, Error> {
    let styles = [("short", (TimeStyle::Short, TimeUnit::Minute)), ("medium", (TimeStyle::Medium, TimeUnit::Second))];
    let (style, unit) = style(name, &styles)?;
    localize(state, value, |locale| Ok(locale.time(moment(state, value, unit)?, style)))
}

fn translate(state: &State<'_, '_>, id: &Value, given: Kwargs) -> Result<Value, Error> {
    let mut arguments = Vec::new();
    for name in given.args() {
        let value: Value = given.get(name)?;
        if value.is_undefined() || value.is_none() {
            return Ok(Value::UNDEFINED);
        }
        let text = value
            .as_str()
            .map(str::to_owned)
            .or((value.kind() == ValueKind::Bool).then(|| value.is_true().to_string()));
        let argument = text.map(Argument::Text).or(real(&value).ok().map(Argument::Number));
        let stray =
            || refusal(format!("expected a string or a number for {}, found {}", quote(name), describe(&value)));
        arguments.push((name, argument.ok_or_else(stray)?));
    }
    if id.is_undefined() || id.is_none() {
        return Ok(Value::UNDEFINED);
    }
    let (id, shared) = (id.as_str().ok_or_else(|| refusal("the id of a message is a string"))?, in_language(state)?);
    let mut run = shared.run();
    let message = run.around.translations.as_ref().and_then(|own| own.message(run.around.language(), id, &arguments));
    // An id that was put together from data that has not come is no mistake.
    if message.is_none() && run.has_met_nothing && id.ends_with(['-', '_', '.']) {
        return Ok(Value::UNDEFINED);
    }
    run.missing_messages.extend(message.is_none().then(|| id.to_owned()));
    Ok(message.as_deref().unwrap_or(id).into())
}
