//! The operations that follow the position in an EPD record.

/// One operation, such as `bm Kd4 Ke4;` or `id "a; b";`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EpdOperation {
    pub opcode: String,
    /// The source text of the operands, including quotes.
    pub operands: String,
}

impl EpdOperation {
    pub fn get_unquoted_operands(&self) -> &str {
        self.operands.trim_matches('"')
    }
}

/// Splits `text` at each semicolon outside quotes.
pub fn parse_operations(text: &str) -> Vec<EpdOperation> {
    let mut is_quoted = false;
    text.split(|character| {
        is_quoted ^= character == '"';
        character == ';' && !is_quoted
    })
    .map(str::trim)
    .filter(|operation| !operation.is_empty())
    .map(|operation| {
        let (opcode, operands) = operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
        EpdOperation { opcode: opcode.to_owned(), operands: operands.trim().to_owned() }
    })
    .collect()
}
