//! EPD records: a position, and the operations that follow it.

use std::fmt;

use shakmaty::Position as _;

use crate::{
    Position,
    epd_operation::{EpdOperation, parse_operations},
    fen::{self, Castling, FenError},
};

/// The PGN tag that carries a record's operations.
pub const TAG: &str = "EPDOperations";

/// A position and its operations.
#[derive(Clone, Debug)]
pub struct Record {
    pub position: Position,
    pub operations: Vec<EpdOperation>,
}

impl Record {
    pub fn read(line: &str) -> Result<Record, FenError> {
        let (setup, mut operations) = fen::read_setup(line, Castling::Corners)?;
        // Parsing the position normalizes dashes and quotes, but operands must stay as written.
        if let Some(first) = operations.first()
            && let Some(at) = line.find(&format!(" {} ", first.opcode))
            && let written = parse_operations(&line[at..])
            && written.iter().map(|one| &one.opcode).eq(operations.iter().map(|one| &one.opcode))
        {
            operations = written;
        }
        Ok(Record { position: fen::validate_leniently(setup)?.into(), operations })
    }

    pub fn get(&self, opcode: &str) -> Option<&str> {
        self.operations.iter().find(|operation| operation.opcode == opcode).map(EpdOperation::get_unquoted_operands)
    }

    pub fn operations_text(&self) -> String {
        let text = |operation: &EpdOperation| {
            format!("{};", format!("{} {}", operation.opcode, operation.operands).trim_end())
        };
        self.operations.iter().map(text).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = self.position.fen();
        let mut parts: Vec<String> = fen.split(' ').take(4).map(str::to_owned).collect();
        parts.extend(Some(self.operations_text()).filter(|text| !text.is_empty()));
        for (opcode, value, usual) in
            [("hmvc", self.position.halfmoves(), 0), ("fmvn", self.position.fullmoves().get(), 1)]
        {
            parts.extend((value != usual && self.get(opcode).is_none()).then(|| format!("{opcode} {value};")));
        }
        f.write_str(&parts.join(" "))
    }
}
