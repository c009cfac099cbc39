//! One file's text, and the tree that it holds.

use std::{fmt::Display, fs::File, io::Read};

use jsonc_parser::{CollectOptions, ParseOptions, ast, common::Ranged, errors::ParseError};
use serde_json::{Map, Value};

use super::{Cap, Error, Fault, Path, Segment, excerpt, outline};

/// The largest file that Agon reads: room for the replay of the longest fight.
pub const MAX_BYTES: usize = 64 << 20;

/// Comments and trailing commas are welcome. A missing comma is not: `[0 25]` could mean two
/// things.
pub(super) const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_single_quoted_strings: true,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_hexadecimal_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// A parsed file that holds one JSON object.
#[derive(Clone, Debug)]
pub struct Document {
    /// The file's name, for messages.
    pub origin: String,
    /// The text, as UTF-8.
    pub text: String,
    /// The object, less any `$schema` key, which is for editors.
    pub tree: Value,
}

impl Document {
    /// Parses a file's bytes: UTF-8, or whatever its byte order mark says.
    pub fn parse(origin: impl Display, bytes: &[u8]) -> Result<Self, Error> {
        Self::parse_within(&[], origin, bytes)
    }

    /// The same, but a file past one of `caps` is refused before its tree takes any memory.
    pub fn parse_within(caps: &[Cap], origin: impl Display, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MAX_BYTES {
            return Err(too_large(origin));
        }
        let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
        if damaged || text.contains('\0') {
            let cause = match text.replace('\0', "").trim_start().starts_with(['{', '/']) {
                true => "not UTF-8 text; save it as UTF-8",
                false => "not a JSON file; Agon opens scenarios, replays and config files",
            };
            return Err(Error::whole(origin, cause));
        }
        if let Some((offset, fault)) = outline::excess(&text, caps) {
            return Err(Error {
                line: Some(line_at(&text, offset)),
                ..Error::field(origin, fault)
            });
        }
        let mut file = Self { origin: origin.to_string(), text: text.into(), tree: Value::Null };
        let mut tree = file.convert(file.syntax()?, &mut Path::default())?;
        let Some(object) = tree.as_object_mut() else {
            return Err(Error::whole(origin, "expected one object in braces"));
        };
        object.shift_remove("$schema");
        file.tree = tree;
        Ok(file)
    }

    /// Reads and parses a file, taking no more of it than the limit allows.
    pub fn read(caps: &[Cap], path: &std::path::Path) -> Result<Self, Error> {
        Self::parse_within(caps, path.display(), &Self::bytes_at(path)?)
    }

    /// A file's bytes, or one more than the limit allows.
    pub fn bytes_at(path: &std::path::Path) -> Result<Vec<u8>, Error> {
        let unreadable = |cause| Error::whole(path.display(), format!("cannot read it: {cause}"));
        let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
        if file.metadata().is_ok_and(|it| it.len() > MAX_BYTES as u64) {
            return Err(too_large(path.display()));
        }
        // A pipe has no length to ask for.
        file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(bytes)
    }

    /// Places a fault in this file, at the line of its field.
    pub fn blame(&self, fault: Fault) -> Error {
        Error { line: self.line_of(&fault.path), ..Error::field(&self.origin, fault) }
    }

    /// The line of a field, or of the nearest object around it that the file has.
    pub fn line_of(&self, path: &Path) -> Option<usize> {
        outline::offset_of(&self.text, path).map(|offset| line_at(&self.text, offset))
    }

    fn refuse(&self, offset: usize, path: &Path, cause: impl Display) -> Error {
        let error = Error::field(&self.origin, Fault::new(path.clone(), cause));
        Error { line: Some(line_at(&self.text, offset)), ..error }
    }

    fn syntax(&self) -> Result<ast::Value<'_>, Error> {
        let parsed = jsonc_parser::parse_to_ast(&self.text, &CollectOptions::default(), &DIALECT);
        let root = parsed.map_err(|error| self.explain(&error))?.value;
        root.ok_or_else(|| Error::whole(&self.origin, "the file is empty"))
    }

    fn explain(&self, error: &ParseError) -> Error {
        let offset = error.range().start;
        let (before, rest) = self.text.split_at_checked(offset).unwrap_or_default();
        let near: String = rest.chars().take_while(|c| !c.is_control()).take(24).collect();
        let digit = |c: char| c.is_ascii_digit();
        let after_comma = before.strip_suffix(',').is_some_and(|it| it.ends_with(digit));
        let hint = match near.chars().next() {
            Some('“' | '”' | '‘' | '’') => "; use straight quotes",
            Some(first) if digit(first) && after_comma => "; use a decimal point, not a comma",
            _ => "",
        };
        let cause =
            format!("{} at column {}: `{near}`{hint}", error.kind(), error.column_display());
        self.refuse(offset, &Path::default(), cause)
    }

    fn convert(&self, node: ast::Value<'_>, path: &mut Path) -> Result<Value, Error> {
        Ok(match node {
            ast::Value::NullKeyword(_) => Value::Null,
            ast::Value::BooleanLit(flag) => flag.value.into(),
            ast::Value::StringLit(text) => text.value.into(),
            ast::Value::NumberLit(text) => number(text.value).ok_or_else(|| {
                let cause = format!("{} is too large a number", excerpt(text.value));
                self.refuse(text.start(), path, cause)
            })?,
            ast::Value::Array(list) => {
                let mut items = Vec::with_capacity(list.elements.len());
                for (index, item) in list.elements.into_iter().enumerate() {
                    path.0.push(Segment::Index(index));
                    items.push(self.convert(item, path)?);
                    path.0.pop();
                }
                items.into()
            }
            ast::Value::Object(object) => {
                let mut map = Map::with_capacity(object.properties.len());
                for property in object.properties {
                    let (start, key) = (property.start(), property.name.into_string());
                    path.0.push(Segment::Key(key.clone()));
                    if map.insert(key, self.convert(property.value, path)?).is_some() {
                        return Err(self.refuse(start, path, "duplicate key; keep one"));
                    }
                    path.0.pop();
                }
                map.into()
            }
        })
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn too_large(origin: impl Display) -> Error {
    Error::whole(origin, format!("too large: a file is at most {} MiB", MAX_BYTES >> 20))
}

/// Reads a finite number. Whole ones become integers, so that `2` and `2.0` are one value.
pub fn number(text: &str) -> Option<Value> {
    if let Ok(whole) = text.parse::<u64>() {
        return Some(whole.into());
    }
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite())?;
    let whole = number as i64;
    // By bits, to keep the sign of -0: it decides which way round an angle goes in a replay.
    let exact = (whole as f64).to_bits() == number.to_bits() && whole != i64::MAX;
    Some(if exact { whole.into() } else { number.into() })
}
