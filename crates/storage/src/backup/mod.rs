//! Backups: writing everything that the user made to one file, and adding such a file to what is stored.

mod content;
mod create;
mod documents;
mod file;
mod learners;
mod restore;
mod workspace;

pub use content::BackupContent;
pub use create::{CreatedBackup, create_backup};
pub use file::{Backup, BackupError, MAX_BACKUP_SIZE};
pub use learners::LearnerMatch;
pub use restore::{ChangeCounts, LearnerChange, RestoreOptions, RestoreReport, apply_restore, preview_restore};
