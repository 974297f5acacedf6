//! The kinds of data in a backup.

use tabiya_messages::Localize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "backup-content")]
pub enum BackupContent {
    Progress,
    Games,
    Drafts,
    SharedLessons,
    Results,
    Tournaments,
    /// Patterns, scenarios and engines.
    Workspace,
    /// Records from a newer release.
    Unknown,
}
