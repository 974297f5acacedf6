//! The name and options that an engine declares, and the validation of option values.

use serde::{Deserialize, Serialize};
use tabiya_chess::create_excerpt;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct EngineIdentity {
    pub name: String,
    pub options: Vec<EngineOption>,
    /// The checksum of the program, which `tabiya serve` declares as `id build HEX`.
    #[serde(skip)]
    pub build: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EngineOption {
    pub name: String,
    pub default: String,
    pub kind: OptionKind,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum OptionKind {
    Check,
    Spin { min: i64, max: i64 },
    Combo(Vec<String>),
    Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum OptionError {
    #[error("it has no option \"{name}\"")]
    Undeclared { name: String },
    #[error("its option \"{name}\" takes {min} to {max}, not {value}")]
    OutOfRange { name: String, value: i64, min: i64, max: i64 },
    #[error("it has no option \"{name}\" that takes \"{value}\"")]
    InvalidValue { name: String, value: String },
}

impl EngineIdentity {
    /// Option names are case-insensitive.
    pub fn find_option(&self, name: &str) -> Option<&EngineOption> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Checks that each name in `options` is declared, and that the engine accepts its value unchanged.
    pub fn validate_options(&self, options: &[(String, String)]) -> Result<(), OptionError> {
        for (name, value) in options {
            let option =
                self.find_option(name).ok_or_else(|| OptionError::Undeclared { name: create_excerpt(name) })?;
            option.validate_value(value)?;
        }
        Ok(())
    }
}

impl EngineOption {
    /// Returns `value` in canonical form, if it has the option's type and is in range.
    pub fn validate_value(&self, value: &str) -> Result<String, OptionError> {
        let canonical_value = match &self.kind {
            OptionKind::Check => value.parse::<bool>().ok().map(|is_enabled| is_enabled.to_string()),
            &OptionKind::Spin { min, max } => match value.parse::<i64>() {
                Ok(value) if !(min..=max).contains(&value) => {
                    return Err(OptionError::OutOfRange { name: self.name.clone(), value, min, max });
                }
                parsed => parsed.ok().map(|number| number.to_string()),
            },
            OptionKind::Combo(choices) => choices.iter().find(|choice| *choice == value).cloned(),
            // A line break would start a second command.
            OptionKind::Text => (!value.contains(char::is_control)).then(|| value.to_owned()),
        };
        canonical_value
            .ok_or_else(|| OptionError::InvalidValue { name: self.name.clone(), value: create_excerpt(value) })
    }

    /// Like [`EngineOption::validate_value`], but clamps a number to the range, since engines ignore one outside it.
    pub fn coerce_value(&self, value: &str) -> Option<String> {
        match self.validate_value(value) {
            Err(OptionError::OutOfRange { value, min, max, .. }) => Some(value.max(min).min(max).to_string()),
            result => result.ok(),
        }
    }
}
