//! Decodes TOML with smol-toml, which is a tenth of the size of the `toml` crate. It reports no error details or offsets.

use std::fmt;

use js_sys::{Array, Object};
use serde::{
    de::{
        self, DeserializeOwned, IntoDeserializer, Visitor,
        value::{MapDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use tabiya_messages::message;
use tabiya_tutor::{Diagnostic, SourceSpan, TomlDecoder};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = tabiya)]
extern "C" {
    /// Defined in `bootstrap.js`. Integers are `BigInt`s.
    #[wasm_bindgen(js_name = parseToml, catch)]
    fn parse_toml(text: &str) -> Result<JsValue, JsValue>;
}

pub struct CompactTomlDecoder;

impl TomlDecoder for CompactTomlDecoder {
    fn decode_toml<T: DeserializeOwned>(source: SourceSpan<'_>) -> Result<T, Diagnostic> {
        let decoded = parse_toml(source.text).ok().and_then(|value| T::deserialize(ValueDeserializer(value)).ok());
        decoded.ok_or_else(|| Diagnostic::new(source.first_line, message!("toml-invalid")))
    }
}

/// Discards serde's messages, so that the code that formats them is not linked.
#[derive(Debug, thiserror::Error)]
#[error("invalid TOML value")]
struct InvalidValueError;

impl de::Error for InvalidValueError {
    fn custom<T: fmt::Display>(_: T) -> InvalidValueError {
        InvalidValueError
    }
}

struct ValueDeserializer(JsValue);

impl IntoDeserializer<'_, InvalidValueError> for ValueDeserializer {
    type Deserializer = ValueDeserializer;

    fn into_deserializer(self) -> ValueDeserializer {
        self
    }
}

fn list_items(array: &Array) -> std::vec::IntoIter<ValueDeserializer> {
    array.iter().map(ValueDeserializer).collect::<Vec<_>>().into_iter()
}

fn list_entries(table: &Object) -> std::vec::IntoIter<(ValueDeserializer, ValueDeserializer)> {
    list_items(&Object::keys(table)).zip(list_items(&Object::values(table))).collect::<Vec<_>>().into_iter()
}

impl<'de> de::Deserializer<'de> for ValueDeserializer {
    type Error = InvalidValueError;

    /// Floats and dates occur in no lesson, course or concept, and are errors.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InvalidValueError> {
        if let Some(text) = self.0.as_string() {
            visitor.visit_string(text)
        } else if let Some(flag) = self.0.as_bool() {
            visitor.visit_bool(flag)
        } else if let Some(array) = self.0.dyn_ref::<Array>() {
            SeqDeserializer::new(list_items(array)).deserialize_any(visitor)
        } else if self.0.is_object() && !self.0.is_instance_of::<js_sys::Date>() {
            visitor.visit_map(MapDeserializer::new(list_entries(self.0.unchecked_ref())))
        } else {
            visitor.visit_i64(self.0.try_into().map_err(|_| InvalidValueError)?)
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InvalidValueError> {
        visitor.visit_some(self)
    }

    #[inline(always)]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, InvalidValueError> {
        if is_spanned(name) {
            visitor.visit_map(SpannedDeserializer::<_, InvalidValueError>::new(self, 0..0))
        } else {
            self.deserialize_any(visitor)
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InvalidValueError> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct seq tuple
        tuple_struct map enum identifier
    }
}
