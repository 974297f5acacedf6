//! The keys under which a `.mined` file lists games. Each hashes explicit bytes, so no compiler or library changes it.

use std::{fmt::Write, hash::Hasher, path::Path};

use anyhow::Result;
use sha2::{Digest, Sha256};
use siphasher::sip::SipHasher13;
use tabiya_chess::{Move, Position, Role};

use super::options::MiningOptions;
use crate::input;

/// Increment it when the miner finds other puzzles with the same options.
const MINER_REVISION: u32 = 1;

/// Returns the first 128 bits of the SHA-256 of `bytes`, in hexadecimal.
fn compute_digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Returns one line for each setting that changes what a game yields. `engine` identifies the engine's build.
pub fn describe_settings(options: &MiningOptions, engine: &str) -> Result<String> {
    // The pattern is exhaustive, so that a new option cannot be omitted by accident.
    let MiningOptions {
        file: _,
        out: _,
        engine: _,
        screen,
        hard,
        branches,
        only,
        nodes,
        min_rating,
        exclude_theme,
        per_band,
        per_theme,
    } = options;
    let pattern = match only.as_deref() {
        Some(path) if Path::new(path).is_file() => input::read_text(Path::new(path), 1 << 20)?,
        query => query.unwrap_or_default().to_owned(),
    };
    let mut text = format!(
        "revision={MINER_REVISION}\nengine={engine}\nscreen={screen}\nhard={hard}\nbranches={branches}\nonly={}\n\
         nodes={nodes}\nmin-rating={min_rating}\nexclude-theme={}\nper-band={}\nper-theme={per_theme}\n",
        compute_digest(pattern.as_bytes()),
        exclude_theme.join(" "),
        per_band.map(|limit| limit.to_string()).unwrap_or_default(),
    );
    for path in ["models/human.bin", "models/difficulty.bin"] {
        writeln!(text, "{path}={}", compute_digest(input::WWW.get_file(path).map_or(&[], |file| file.contents())))?;
    }
    Ok(text)
}

pub fn compute_game_key(settings: &str, start: &Position, moves: &[Move]) -> String {
    let moves: Vec<String> = moves.iter().map(|m| start.uci(*m)).collect();
    compute_digest(format!("{settings}fen={}\nmoves={}\n", start.fen(), moves.join(" ")).as_bytes())
}

/// Returns the key that format 1 has for a game: SipHash-1-3 of the bytes that `#[derive(Hash)]` produced on a 64-bit
/// little-endian target. It is only looked up, and never written.
pub fn compute_legacy_key(options: &MiningOptions, start: &Position, moves: &[Move]) -> String {
    let encode_integer = |value: u64| value.to_le_bytes().to_vec();
    let encode_text = |text: &str| [text.as_bytes(), &[0xff]].concat();
    let encode_option =
        |value: Option<Vec<u8>>| [encode_integer(value.is_some().into()), value.unwrap_or_default()].concat();
    let encode_role = |role: Role| encode_integer(role.into());
    let mut parts = vec![encode_text(&start.fen()), encode_integer(moves.len() as u64)];
    for m in moves {
        match *m {
            Move::Normal { role, from, capture, to, promotion } => parts.extend([
                encode_integer(0),
                encode_role(role),
                vec![from.into()],
                encode_option(capture.map(encode_role)),
                vec![to.into()],
                encode_option(promotion.map(encode_role)),
            ]),
            Move::EnPassant { from, to } => parts.extend([encode_integer(1), vec![from.into(), to.into()]]),
            Move::Castle { king, rook } => parts.extend([encode_integer(2), vec![king.into(), rook.into()]]),
            Move::Put { role, to } => parts.extend([encode_integer(3), encode_role(role), vec![to.into()]]),
        }
    }
    parts.push(encode_option(options.only.as_deref().map(encode_text)));
    parts.extend([options.branches as u64, options.screen].map(encode_integer));
    let mut hasher = SipHasher13::new();
    hasher.write(&parts.concat());
    format!("{:016x}", hasher.finish())
}
