//! JSON as people write it, with errors that name the file, the line, the field and the cause.

mod document;
mod edit;
mod fault;
mod path;
mod pretty;

pub use document::{Document, MAX_BYTES, number};
pub use edit::rewrite;
pub use fault::{Error, Fault, typed, unknown};
pub use path::{Path, Segment};
pub use pretty::pretty;
