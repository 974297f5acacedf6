//! Reads a host's files with the readers that the CLI and the library use: zstd, then each game's own encoding.

use std::io::{self, Read};

use tabiya_chess::pgn::{Chunks, Game};
use tabiya_input::decompress;

use crate::{
    error::{ConsoleError, Result},
    host::Host,
    scenario::get_shipped_path,
    statement::MAX_SCENARIO_SIZE,
};

/// The maximum size in bytes, after decompression, of a file that is held in memory.
pub const MAX_FILE_SIZE: usize = 16 << 20;

fn create_read_error(name: &str, cause: io::Error) -> ConsoleError {
    ConsoleError::Read { name: name.to_owned(), cause }
}

async fn read_bytes(host: &dyn Host, name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut source = decompress(host.open_file(name).await?).take(MAX_FILE_SIZE as u64 + 1);
    source.read_to_end(&mut bytes).map_err(|cause| create_read_error(name, cause))?;
    if bytes.len() > MAX_FILE_SIZE {
        return Err(ConsoleError::FileTooLarge { name: name.to_owned() });
    }
    Ok(bytes)
}

/// Decodes a file as a game file is decoded, since its text may be passed on as PGN.
pub(crate) async fn read_text(host: &dyn Host, name: &str) -> Result<String> {
    let bytes = read_bytes(host, name).await?;
    Chunks::new(&bytes[..]).map(|chunk| Ok(chunk.map_err(|cause| create_read_error(name, cause))?.text)).collect()
}

/// `name` is a shipped scenario or a file. Its encoding is never guessed, since it holds paths and expected values.
pub(crate) async fn read_scenario(host: &dyn Host, name: &str) -> Result<String> {
    let source = host.open_file(get_shipped_path(name).as_deref().unwrap_or(name)).await?;
    tabiya_input::read_text(source, MAX_SCENARIO_SIZE).map_err(|cause| create_read_error(name, cause))
}

/// Streams the games or EPD records of `source`, numbered from 1. Fails at the first invalid one, or if there is none.
fn visit_games(
    host: &dyn Host,
    name: &str,
    source: impl Read,
    mut visit: impl FnMut(usize, Game) -> Result<()>,
) -> Result<()> {
    let mut game_count = 0;
    for chunk in Chunks::new(source) {
        let (entries, warnings) = chunk.map_err(|cause| create_read_error(name, cause))?.games();
        for warning in warnings {
            host.print_warning(&format!("{name}: {warning}"))?;
        }
        for entry in entries {
            if let Some(cause) = entry.error {
                return Err(ConsoleError::InvalidGame { name: name.to_owned(), cause });
            }
            game_count += 1;
            visit(game_count, entry.game)?;
        }
    }
    if game_count == 0 { Err(ConsoleError::NoGames { name: name.to_owned() }) } else { Ok(()) }
}

/// Holds one game in memory at a time, so the file may have any size.
pub(crate) async fn visit_file_games(
    host: &dyn Host,
    name: &str,
    visit: impl FnMut(usize, Game) -> Result<()>,
) -> Result<()> {
    visit_games(host, name, decompress(host.open_file(name).await?), visit)
}

/// Returns at least one game. `name` identifies `bytes` in diagnostics.
pub(crate) fn parse_games(host: &dyn Host, name: &str, bytes: &[u8]) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    visit_games(host, name, bytes, |_, game| {
        games.push(game);
        Ok(())
    })?;
    Ok(games)
}

pub(crate) async fn read_games(host: &dyn Host, name: &str) -> Result<Vec<Game>> {
    parse_games(host, name, &read_bytes(host, name).await?)
}
