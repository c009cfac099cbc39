//! JSON as people write it, with errors that name the file, the line, the field and the cause.

mod document;
mod edit;
mod fault;
mod outline;
mod path;
mod pretty;
mod typed;

pub use document::{Document, MAX_BYTES, number};
pub use edit::rewrite;
pub use fault::{Error, Fault, excerpt, nearest, unknown};
pub use outline::{Cap, MAX_VALUES};
pub use path::{Path, Segment};
pub use pretty::pretty;
pub use typed::typed;
