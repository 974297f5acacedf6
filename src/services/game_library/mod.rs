//! Opens games and positions from text and files, and imports files into the library.

mod importer;
mod open;

pub use importer::{GameImporter, ImportResult};
pub use open::{create_text_file, open_file, open_text, take_pending_file};
pub use tabiya_protocol::{ImportProgress, ImportSummary};
