//! Turns values between the forms that files, the data and expressions have them in.

use std::collections::BTreeMap;

use minijinja::Value;
use serde_json::Value as Json;

use crate::property::{Content, Data, Read};

/// A whole number stays one, so that it is written without a point.
fn whole(number: f64) -> Option<i64> {
    Some(number as i64).filter(|&whole| whole as f64 == number && number.abs() < 9e15)
}

pub fn json_of(data: &Data) -> Read<Json> {
    Ok(match &data.content {
        Content::Null | Content::Unwritable => Json::Null,
        Content::Bool(flag) => (*flag).into(),
        Content::Number(number) if !number.is_finite() => return Err(data.expected("a finite number")),
        Content::Number(number) => whole(*number).map_or((*number).into(), Json::from),
        Content::Text(_) => data.string()?.into(),
        Content::List(items) => Json::Array(items.iter().map(json_of).collect::<Read<_>>()?),
        Content::Table(entries) => {
            Json::Object(entries.iter().map(|own| Ok((own.key.clone(), json_of(&own.value)?))).collect::<Read<_>>()?)
        }
        Content::Date => return Err(data.fault("data has no dates; put this one in quotes")),
    })
}

pub fn data_of(json: &Json) -> Data {
    match json {
        Json::Null => Data::NULL,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_f64().into(),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => items.iter().map(data_of).collect(),
        Json::Object(entries) => Data::table(entries.iter().map(|(key, value)| (key.as_str(), data_of(value)))),
    }
}

/// A copy for an expression to use.
pub fn value_of(json: &Json) -> Value {
    match json {
        Json::Null => Value::from(()),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            let real = number.as_f64().unwrap_or_default();
            number.as_i64().or(whole(real)).map_or(real.into(), Value::from)
        }
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => Vec::from_iter(items.iter().map(value_of)).into(),
        Json::Object(entries) => {
            BTreeMap::from_iter(entries.iter().map(|(key, value)| (key.clone(), value_of(value)))).into()
        }
    }
}
