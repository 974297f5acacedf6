//! `tabiya pgn` and `tabiya epd`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::{Map, Value, json};
use tabiya_chess::{
    Tree,
    pgn::{Chunk, Chunks, Entry, GameError},
};
use tabiya_messages::text;

use crate::input;

/// Games are read in batches of this many bytes: enough to keep every core busy, in memory that does not grow.
const BATCH_SIZE: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Check,
    Pgn,
    Epd,
    Json,
}

struct ConvertedGame {
    text: String,
    error: Option<GameError>,
}

fn convert_game(entry: Entry, format: Format) -> ConvertedGame {
    let game = &entry.game;
    let (plies, end) = entry.end();
    let text = match format {
        Format::Pgn => game.to_pgn() + "\n",
        // A record read from EPD is about its start; a game is about where it got to.
        Format::Epd if game.tags.get(tabiya_chess::epd::TAG).is_some() => game.to_epd(Tree::ROOT) + "\n",
        Format::Epd if entry.error.is_some() => String::new(),
        Format::Epd => game.to_epd(end) + "\n",
        Format::Json | Format::Check => {
            let tags: Map<String, Value> =
                game.tags.iter().map(|(name, value)| (name.to_owned(), value.into())).collect();
            let mut object = json!({ "tags": tags, "plies": plies, "fen": game.tree[end].position.fen(), "status": game.tree.status(end) });
            if let Some(error) = &entry.error {
                object["error"] = error.to_string().into();
            }
            format!("{object}\n")
        }
    };
    ConvertedGame { text, error: entry.error }
}

fn convert_chunk(chunk: &Chunk, format: Format) -> (Vec<ConvertedGame>, Vec<GameError>) {
    if format == Format::Check {
        let (games, warnings) = chunk.scan();
        return (
            games.into_iter().map(|game| ConvertedGame { text: String::new(), error: game.error }).collect(),
            warnings,
        );
    }
    let (games, warnings) = chunk.games();
    (games.into_iter().map(|entry| convert_game(entry, format)).collect(), warnings)
}

/// Splits a file into batches on a separate thread, one batch ahead of the consumer.
pub fn read_batches(path: &Path) -> Result<impl Iterator<Item = Vec<io::Result<Chunk>>> + use<>> {
    let mut chunks = Chunks::new(input::open_with_progress(path)?);
    let (sender, receiver) = mpsc::sync_channel(1);
    let next_batch = move || {
        let (mut batch, mut size) = (Vec::new(), 0);
        while size < BATCH_SIZE
            && let Some(chunk) = chunks.next()
        {
            size += chunk.as_ref().map_or(0, |chunk| chunk.text.len() + 200);
            batch.push(chunk);
        }
        Some(batch).filter(|batch| !batch.is_empty())
    };
    thread::spawn(move || std::iter::from_fn(next_batch).try_for_each(|batch| sender.send(batch)));
    Ok(receiver.into_iter())
}

/// Applies `work` to a file's games in parallel, and passes each result to `consume` in order, with its game's number.
/// A game with an error is reported, and processed up to the error.
pub fn process_games<T: Send>(
    path: &Path,
    work: impl Fn(&Entry) -> T + Sync,
    mut consume: impl FnMut(usize, T) -> Result<()>,
) -> Result<bool> {
    let name = path.display();
    let mut number = 0;
    let mut is_valid = true;
    for batch in read_batches(path)? {
        let read: Vec<_> = batch
            .into_par_iter()
            .map(|chunk| Ok(chunk?.games()))
            .collect::<io::Result<_>>()
            .with_context(|| format!("cannot read {name}"))?;
        read.iter().flat_map(|(_, warnings)| warnings).for_each(|warning| print_diagnostic!("{name}: {warning}"));
        let entries: Vec<Entry> = read.into_iter().flat_map(|(games, _)| games).collect();
        // A few at a time, so that slow work shows its results as it goes.
        for entries in entries.chunks(32 * rayon::current_num_threads()) {
            for (entry, result) in entries.iter().zip(entries.par_iter().map(&work).collect::<Vec<_>>()) {
                number += 1;
                if let Some(error) = &entry.error {
                    is_valid = false;
                    print_diagnostic!("{name}: game {number}, {error}");
                }
                consume(number, result)?;
            }
        }
    }
    ensure!(number > 0, "there are no games in {name}");
    Ok(is_valid)
}

pub fn convert_files(paths: &[PathBuf], format: Format) -> Result<bool> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    let mut game_count = 0;
    let mut error_count = 0;
    for path in paths {
        let name = path.display();
        let mut number = 0;
        for batch in read_batches(path)? {
            for read in
                batch.into_par_iter().map(|chunk| Ok(convert_chunk(&chunk?, format))).collect::<Vec<io::Result<_>>>()
            {
                let (games, warnings) = read.with_context(|| format!("cannot read {name}"))?;
                warnings.iter().for_each(|warning| print_diagnostic!("{name}: {warning}"));
                for ConvertedGame { text, error } in games {
                    number += 1;
                    if let Some(error) = error {
                        error_count += 1;
                        print_diagnostic!("{name}: game {number}, {error}");
                    }
                    output.write_all(text.as_bytes())?;
                }
            }
        }
        ensure!(number > 0, "there are no games in {name}");
        game_count += number;
    }
    output.flush()?;
    if format == Format::Check {
        print_diagnostic!("{}, {error_count} with errors", text!("count-games", count = game_count));
    }
    Ok(error_count == 0)
}
