//! The protocols of engine programs. A new one implements [`EngineProtocol`] and adds a [`ProtocolKind`].

mod interface;
pub(crate) mod tokens;
mod uci;
mod xboard;

pub use interface::{EngineProtocol, Preparation, ProtocolEvent};
pub use uci::UciProtocol;
pub use xboard::XBoardProtocol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProtocolKind {
    Uci,
    XBoard,
}

impl ProtocolKind {
    /// Returns the protocol that `address` implies by a `uci:` or `xboard:` prefix, or by being a URL.
    pub fn from_address(address: &str) -> Option<ProtocolKind> {
        match address.split_once(':')?.0 {
            "xboard" => Some(ProtocolKind::XBoard),
            "uci" | "http" | "https" => Some(ProtocolKind::Uci),
            _ => None,
        }
    }

    pub fn create_protocol(self) -> Box<dyn EngineProtocol> {
        match self {
            ProtocolKind::Uci => Box::new(UciProtocol::default()),
            ProtocolKind::XBoard => Box::new(XBoardProtocol::default()),
        }
    }
}
