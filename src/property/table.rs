//! The form of a value that is a table of keys of its own, such as a shadow.

use std::sync::Arc;

use super::data::{Data, Entry};
use super::fault::Fault;
use super::form::{Blending, Form, Reader};
use super::key::{AnyKey, Keys};
use super::syntax::Syntax;
use crate::ui::animation::Blend;

impl<T: 'static> Form<T> {
    /// A table of `fields`, each of which is set on what `blank` makes. It blends if they all do.
    ///
    /// ```
    /// use rimlight::{Color, Form, Key, Keys};
    ///
    /// #[derive(Default)]
    /// struct Band {
    ///     to: f32,
    ///     color: Color,
    /// }
    ///
    /// let to = Key::new("to", "Where it ends.", Form::number(0.0..=1.0), |band: &Band| band.to, |band, to| band.to = to);
    /// let color = Key::new("color", "Its colour.", Form::color(), |band: &Band| band.color, |band, c| band.color = c);
    /// let bands = Form::table(Band::default, Keys::new().with_key(to.required()).with_key(color)).list(8, "bands");
    /// ```
    ///
    /// # Panics
    /// If a field is editable or secret, or depends on another. Those are for the keys of a kind; check a table in
    /// [`try_map`](Self::try_map).
    #[track_caller]
    pub fn table(blank: fn() -> T, fields: Keys<T>) -> Self {
        Self::table_with(blank, fields, |fault, _| fault)
    }

    /// The same for a table of many keys, whose errors name the key.
    pub(crate) fn wide_table(blank: fn() -> T, fields: Keys<T>) -> Self {
        Self::table_with(blank, fields, Fault::in_key)
    }

    #[track_caller]
    fn table_with(blank: fn() -> T, fields: Keys<T>, blame: fn(Fault, &str) -> Fault) -> Self {
        for AnyKey { info, .. } in &fields.0 {
            let is_plain = !info.editable && !info.may_be_secret && info.excludes.or(info.floor).is_none();
            assert!(
                is_plain,
                "the field `{}` of a table cannot be editable or secret, or depend on another",
                info.name
            );
        }
        let new = blank();
        let fields: Arc<[AnyKey<T>]> = fields.0.into_iter().map(|field| field.defaulting_to(&new)).collect();
        let infos = fields.iter().map(|field| {
            let default = if field.info.required { Data::NULL } else { field.info.default.clone() };
            super::KeyInfo { default, ..field.info.clone() }
        });
        let syntax = Syntax::Table(infos.collect());
        let [to_read, to_write, to_split, to_join] = [(); 4].map(|()| fields.clone());

        let read = move |data: &Data, reader: &mut Reader<'_>| {
            let (entries, mut table) = (data.only(to_read.iter().map(|field| field.info.name))?, blank());
            for field in to_read.iter() {
                let name = field.info.name;
                let given = if field.info.required { Some(data.required(name)?) } else { Entry::given(entries, name) };
                if let Some(value) = given {
                    let setting = field.read_given(value, reader).map_err(|fault| blame(fault, name))?;
                    field.setter(setting)(&mut table);
                }
            }
            Ok(table)
        };
        let write = move |table: &T| {
            let values = to_write.iter().map(|field| (&field.info, field.get(table)));
            let worth_writing = values.filter(|(info, value)| info.required || *value != info.default);
            Data::table(worth_writing.map(|(info, value)| (info.name, value)))
        };
        let split = move |table: &T| {
            let parts = to_split.iter().map(|field| field.split(&field.save(table)).unwrap_or(Blend::Unset));
            Some(Blend::List(parts.collect()))
        };
        let join = move |blend: &Blend, whole| {
            let mut table = blank();
            for (field, part) in to_join.iter().zip(blend.parts()) {
                field.blend(&mut table, part, whole);
            }
            table
        };
        let blends = fields.iter().all(|field| field.info.blends);
        Self::new(syntax, read, write).blended(blends.then(|| Blending::new(0, split, join)))
    }
}
