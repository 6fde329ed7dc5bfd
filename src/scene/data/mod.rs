//! A scene's data, the expressions that read it, and who must hear of each change. It knows no node.

mod convert;
mod edit;
mod evaluate;
mod expression;
mod filters;
mod guard;
mod objects;
mod path;
mod scope;
mod watchers;

pub(super) use convert::{data_of, json_of, value_of};
pub(super) use edit::Edits;
pub(super) use evaluate::{Around, Evaluator, Failure, Items};
pub(super) use expression::{Expression, is_name};
pub(super) use path::{Path, Reading, Segment, TimeUnit};
pub(super) use scope::{Role, Scope, Source, Variable};
pub(super) use watchers::{Dirty, WatcherId, Watchers};
