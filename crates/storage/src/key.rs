//! Typed keys. The table names and the prefixes are part of the stored format.

use std::fmt;

/// An object store of the IndexedDB database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Table {
    Events,
    Rows,
    Games,
    Puzzles,
    Records,
}

impl Table {
    pub const ALL: [Table; 5] = [Table::Events, Table::Rows, Table::Games, Table::Puzzles, Table::Records];

    pub fn get_name(self) -> &'static str {
        match self {
            Table::Events => "events",
            Table::Rows => "rows",
            Table::Games => "games",
            Table::Puzzles => "puzzles",
            Table::Records => "records",
        }
    }
}

/// A kind of stored item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace {
    Event,
    /// A batch's header, and one searchable row for each game.
    BatchRows,
    /// A batch's PGN.
    BatchText,
    PuzzleIndex,
    PuzzlePack,
    Draft,
    SharedLesson,
    Submission,
    ReviewQueue,
    Tournament,
    /// Marks a collection whose import has not finished.
    PendingImport,
    /// All of the `records` table, including kinds that this release does not know.
    AnyRecord,
}

impl Namespace {
    /// The table, and the prefix of every id.
    pub fn get_location(self) -> (Table, &'static str) {
        match self {
            Namespace::Event => (Table::Events, ""),
            Namespace::BatchRows => (Table::Rows, ""),
            Namespace::BatchText => (Table::Games, ""),
            Namespace::PuzzleIndex => (Table::Puzzles, "index/"),
            Namespace::PuzzlePack => (Table::Puzzles, ""),
            Namespace::Draft => (Table::Records, "draft/"),
            Namespace::SharedLesson => (Table::Records, "shared/"),
            Namespace::Submission => (Table::Records, "result/1/"),
            Namespace::ReviewQueue => (Table::Records, "queue/"),
            Namespace::Tournament => (Table::Records, "tournament/1/"),
            Namespace::PendingImport => (Table::Records, "import/"),
            Namespace::AnyRecord => (Table::Records, ""),
        }
    }

    pub fn create_key(self, name: &str) -> Key {
        let (table, prefix) = self.get_location();
        Key { table, id: [prefix, name].concat() }
    }

    /// Returns the name in `key`, or `None` if `key` is outside this namespace.
    pub fn parse_name(self, key: &Key) -> Option<&str> {
        let (table, prefix) = self.get_location();
        key.id.strip_prefix(prefix).filter(|_| key.table == table)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub table: Table,
    pub id: String,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id)
    }
}
