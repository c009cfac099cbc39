//! JSON as people write it, with errors that name the file, the line, the field and the cause.

mod document;
mod edit;
mod fault;
mod outline;
mod patch;
mod path;
mod pretty;
mod typed;

pub use document::{Document, MAX_BYTES, number};
pub use edit::rewrite;
pub use fault::{Error, Fault, counted, excerpt, few, nearest, unknown};
pub use outline::{Cap, MAX_VALUES};
pub use patch::{patch, patched};
pub use path::{Path, Segment};
pub use pretty::{pretty, tree_of};
pub use typed::typed;
