//! Reads a tree into Agon's types.
//!
//! `serde_json` could do this, but it would speak of `u32`s and sequences, and would take a list
//! for an object by filling the fields in order.

use std::fmt::Display;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Expected, IntoDeserializer, Unexpected, Visitor,
    value::StrDeserializer,
};
use serde_json::{Value, map};

use super::{Fault, Path, Segment, excerpt, unknown};

/// Reads a tree as a `T`.
pub fn typed<T: DeserializeOwned>(tree: &Value) -> Result<T, Fault> {
    T::deserialize(Reader(tree))
}

impl de::Error for Fault {
    fn custom<T: Display>(cause: T) -> Self {
        Self::new(Path::default(), cause)
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(flag) => flag.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Float(number) => number.to_string(),
            Unexpected::Str(text) => format!("{:?}", excerpt(text)),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            _ => "null".to_owned(),
        };
        Self::custom(format!("{found} is not allowed: expected {expected}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(unknown("value", name, known))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(unknown("key", name, known))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::missing(Path::of(name))
    }
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Value);

impl Reader<'_> {
    /// Goes on to read the value if it `fits`, and otherwise says what was expected.
    fn only<'de, V: Visitor<'de>>(
        self,
        fits: bool,
        expected: impl Display,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if fits {
            return de::Deserializer::deserialize_any(self, visitor);
        }
        let nested = |item: &Value| item.is_array() || item.is_object();
        let found = match self.0 {
            Value::Object(_) => "an object".to_owned(),
            Value::Array(items) if items.len() > 8 || items.iter().any(nested) => {
                format!("a list of {}", items.len())
            }
            Value::String(text) => format!("the text {:?}", excerpt(text)),
            short => excerpt(&short.to_string()),
        };
        Err(de::Error::custom(format!("{found} is not allowed: expected {expected}")))
    }

    fn whole<'de, V: Visitor<'de>>(self, most: u64, visitor: V) -> Result<V::Value, Fault> {
        let fits = self.0.as_u64().is_some_and(|number| number <= most);
        let too_large = self.0.as_f64().is_some_and(|number| number >= most as f64);
        match too_large {
            true => self.only(fits, format_args!("a whole number from 0 to {most}"), visitor),
            false => self.only(fits, "a whole number, not negative", visitor),
        }
    }
}

/// Methods that take one sort of value and refuse the rest.
macro_rules! only {
    ($($method:ident($($unused:ty),*): $fits:ident, $expected:literal;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value, Fault> {
            self.only(self.0.$fits(), $expected, visitor)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(items) => visitor.visit_seq(Items { items, next: 0 }),
            Value::Object(map) => visitor.visit_map(Fields { rest: map.iter(), current: None }),
        }
    }

    only! {
        deserialize_bool(): is_boolean, "true or false";
        deserialize_f64(): is_number, "a number";
        deserialize_string(): is_string, "text in quotes";
        deserialize_seq(): is_array, "a list in square brackets";
        deserialize_map(): is_object, "an object in braces";
        deserialize_struct(&'static str, &'static [&'static str]): is_object, "an object in braces";
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0.as_f64() {
            Some(number) => self.only((number as f32).is_finite(), "a smaller number", visitor),
            None => self.only(false, "a number", visitor),
        }
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.whole(u32::MAX.into(), visitor)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.whole(u64::MAX, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        let fits = self.0.as_array().is_some_and(|items| items.len() == len);
        self.only(fits, format_args!("a list of {len} numbers"), visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.0.as_str() {
            Some(word) => visitor.visit_enum(word.into_deserializer()),
            None => self.only(false, format_args!("one of {}", words.join(", ")), visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 char str bytes byte_buf unit unit_struct tuple_struct identifier
        ignored_any
    }
}

struct Items<'a> {
    items: &'a [Value],
    next: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Fault> {
        let index = self.next;
        self.next += 1;
        let read = self.items.get(index).map(|item| seed.deserialize(Reader(item)));
        read.transpose().map_err(|fault| fault.inside(Segment::Index(index)))
    }
}

struct Fields<'a> {
    rest: map::Iter<'a>,
    current: Option<(&'a String, &'a Value)>,
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Fault;

    fn next_key_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Fault> {
        self.current = self.rest.next();
        let Some((key, _)) = self.current else { return Ok(None) };
        let read = seed.deserialize(StrDeserializer::<Fault>::new(key));
        read.map(Some).map_err(|fault| fault.inside(Segment::Key(key.clone())))
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Fault> {
        let (key, value) = self.current.expect("serde reads a key before its value");
        seed.deserialize(Reader(value)).map_err(|fault| fault.inside(Segment::Key(key.clone())))
    }
}
