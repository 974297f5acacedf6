//! Every write to a file, and the handling of closed standard streams.

pub mod append;
pub mod interrupt;
pub mod replace;
pub mod stream;
pub mod target;
