//! The stored formats. Each record type is separate from the domain type that it converts to, so that a change to a
//! domain type cannot change a format. A change to a record type needs a new format version and a migration.

pub mod batch;
pub mod engine;
pub mod event;
pub mod game;
pub mod puzzle;
pub mod review;
pub mod submission;
pub mod summary;
pub mod tournament;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Result, StorageError};

pub(crate) fn encode_json(record: &impl Serialize) -> String {
    // Serialization fails only for maps with non-string keys, which no record has.
    serde_json::to_string(record).unwrap_or_default()
}

/// `item` names the record in the error.
pub(crate) fn decode_json<T: DeserializeOwned>(item: &str, text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| StorageError::from_corrupt_item(&item, &error))
}

/// Returns the `format` field of a JSON object, or 1 if it has none. Fails if that exceeds `latest_format`.
fn check_format(item: &str, text: &str, latest_format: u32) -> Result<u32> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<u32>,
    }
    match decode_json::<Versioned>(item, text)?.format.unwrap_or(1) {
        format if format > latest_format => Err(StorageError::NewerFormat { item: item.to_owned() }),
        format => Ok(format),
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Defines a record enum with the same unit variants as a domain enum, each with its stored name, and the conversions
/// in both directions. A variant that is added to the domain enum fails to compile until it has a stored name.
macro_rules! define_enum_record {
    ($record:ident for $domain:ty { $($variant:ident = $name:literal),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub enum $record {
            $(#[serde(rename = $name)] $variant),*
        }

        impl From<$domain> for $record {
            fn from(value: $domain) -> $record {
                match value { $(<$domain>::$variant => $record::$variant),* }
            }
        }

        impl From<$record> for $domain {
            fn from(record: $record) -> $domain {
                match record { $($record::$variant => <$domain>::$variant),* }
            }
        }
    };
}
use define_enum_record;
