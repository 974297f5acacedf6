//! What the page tells a user about an engine.

use tabiya_messages::{Argument, Localize, ToArgument};

use crate::error::{EngineError, HttpError};

/// The diagnostic is quoted in English.
impl ToArgument for EngineError {
    fn to_argument(&self) -> Argument {
        self.to_string().to_argument()
    }
}

impl ToArgument for HttpError {
    fn to_argument(&self) -> Argument {
        self.to_string().to_argument()
    }
}

/// An event after which the search continues, or a caveat on its result.
#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "engine-notice")]
pub enum EngineNotice {
    Restarted { engine_name: String, error: EngineError },
    FailedOver { engine_name: String, error: EngineError },
    PositionUnknown { engine_name: String },
    UncertainResult,
}

#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "engine-failure")]
pub struct EngineFailure {
    pub engine_name: String,
    pub error: EngineError,
}

impl std::error::Error for EngineFailure {}
