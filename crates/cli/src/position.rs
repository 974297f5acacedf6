//! `tabiya fen` and `tabiya perft`.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Result, ensure};
use serde_json::json;
use tabiya_chess::fen::{self, FenError};

use crate::input;

const MAX_INPUT_SIZE: usize = 256 << 20;

pub fn print_fen(text: &str, json: bool) -> Result<bool> {
    print_for_each_position(text, |text| {
        let fen = fen::read(text)?.fen();
        Ok(if json { json!({ "fen": fen }).to_string() } else { fen })
    })
}

pub fn print_perft(text: &str, depth: u32, json: bool) -> Result<bool> {
    print_for_each_position(text, |text| {
        let nodes = shakmaty::perft(&fen::read_tolerant(text)?, depth);
        Ok(if json { json!({ "depth": depth, "nodes": nodes }).to_string() } else { nodes.to_string() })
    })
}

/// Prints the result for `text`, or if that is `-` for each line of standard input. An invalid line is reported.
pub fn print_for_each_position(text: &str, format_result: impl Fn(&str) -> Result<String>) -> Result<bool> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    let mut is_valid = true;
    if text == "-" {
        let text = input::read_text(Path::new("-"), MAX_INPUT_SIZE)?;
        ensure!(text.len() <= MAX_INPUT_SIZE, "standard input is larger than the limit of 256 MB");
        ensure!(!text.trim().is_empty(), FenError::Missing);
        let text = text.replace("\r\n", "\n");
        for (index, line) in text.split(['\n', '\r']).enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            match format_result(line) {
                Ok(result) => writeln!(output, "{result}")?,
                Err(error) => {
                    print_diagnostic!("tabiya: line {}: {error}", index + 1);
                    is_valid = false;
                }
            }
        }
    } else {
        writeln!(output, "{}", format_result(text)?)?;
    }
    output.flush()?;
    Ok(is_valid)
}
