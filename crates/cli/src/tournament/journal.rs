//! The `--pgn` file of a match: the results that it already holds, and the games appended to it.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, ensure};
use tabiya_chess::pgn::{self, Chunk, Chunks, Game, Tags};
use tabiya_engines::tournament::{TournamentGameResult, TournamentPlan, TournamentResults};

use crate::output::{
    append::RecordFile,
    target::{check_plain_text, detect_line_ending},
};

const RESULT_TOKENS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

pub struct Journal {
    /// The `Event` tag that the appended games must have.
    pub event_name: String,
    file: RecordFile,
    line_ending: &'static str,
    /// The line endings that the file lacks for a blank line before the next game.
    separator: String,
}

impl Journal {
    /// Locks the file, and returns the results of the games of `plan`.
    /// The only bytes that it removes are those of a truncated game of that event at the end of the file.
    pub fn open(
        path: &Path,
        plan: &TournamentPlan,
        legacy_plan: &TournamentPlan,
    ) -> Result<(Journal, TournamentResults)> {
        let mut file = RecordFile::open(path)?;
        let content = file.read_content()?;
        check_plain_text(path, &content)?;
        let event_name = select_event_name(&content, plan, legacy_plan);
        let truncated_offset = find_truncated_game(&content, &event_name);
        let retained = &content[..truncated_offset.unwrap_or(content.len())];
        ensure!(is_pgn(retained), "cannot append to {}: it is not PGN, so use another output path", path.display());
        let results = read_results(path, retained, &event_name, plan.count_games())?;
        if let Some(offset) = truncated_offset {
            file.truncate(offset)?;
        }
        let line_ending = detect_line_ending(&content);
        let separator = line_ending.repeat(count_missing_line_endings(retained));
        Ok((Journal { event_name, file, line_ending, separator }, results))
    }

    pub fn append_game(&mut self, game: &Game) -> Result<()> {
        let text = (game.to_pgn() + "\n").replace('\n', self.line_ending);
        self.file.append_record(format!("{}{text}", self.separator).as_bytes())?;
        self.separator.clear();
        Ok(())
    }
}

/// Returns true if both engines of a game have the build that one of `plans` gives them.
fn has_known_builds(tags: &Tags, plans: [&TournamentPlan; 2]) -> bool {
    ["White", "Black"].into_iter().all(|side| {
        let build = tags.get(&format!("{side}Build")).and_then(|text| u32::from_str_radix(text, 16).ok());
        let mut participants = plans.iter().flat_map(|plan| &plan.participants);
        participants.any(|participant| Some(participant.name.as_str()) == tags.get(side) && participant.build == build)
    })
}

/// Continues the event of `legacy_plan` if the file has it and not that of `plan`, unless a build has changed since.
fn select_event_name(content: &[u8], plan: &TournamentPlan, legacy_plan: &TournamentPlan) -> String {
    let event_name = plan.compute_event_name();
    let legacy_name = legacy_plan.compute_event_name();
    if legacy_name == event_name {
        return event_name;
    }
    let mut has_legacy_game = false;
    for game in Chunks::new(content).flatten().flat_map(|chunk| chunk.scan().0) {
        let event_tag = game.tags.get("Event").unwrap_or_default();
        // A game that was truncated within its tags has no build to compare.
        let is_legacy_game = event_tag == legacy_name && game.plies > 0;
        if event_tag == event_name || (is_legacy_game && !has_known_builds(&game.tags, [plan, legacy_plan])) {
            return event_name;
        }
        has_legacy_game |= is_legacy_game;
    }
    if has_legacy_game { legacy_name } else { event_name }
}

fn normalize_line_endings(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

fn count_missing_line_endings(content: &[u8]) -> usize {
    let suffix = normalize_line_endings(&content[content.len().saturating_sub(4)..]);
    if suffix.is_empty() || suffix.ends_with("\n\n") { 0 } else { 2 - usize::from(suffix.ends_with('\n')) }
}

fn is_tag_line(line: &str) -> bool {
    let name = line.strip_prefix('[').and_then(|rest| rest.split_once('"')).map_or("", |(name, _)| name.trim());
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Returns true if `content` has a tag or a numbered move, or nothing but comments.
fn is_pgn(content: &[u8]) -> bool {
    let mut lines = content
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(content)
        .split(|byte| b"\r\n".contains(byte))
        .map(|line| String::from_utf8_lossy(line.trim_ascii()));
    lines.clone().any(|line| is_tag_line(&line) || line.starts_with("1."))
        || lines.all(|line| line.is_empty() || line.starts_with([';', '%', '{']))
}

/// Returns the offset of a final game of `event` whose write was cut short by SIGKILL or a power failure.
fn find_truncated_game(content: &[u8], event: &str) -> Option<usize> {
    let event_line = format!("[Event \"{event}\"]");
    // A lone `[` directly below a tag starts another tag of the same game.
    let is_event_line_prefix = |offset: usize| {
        event_line.as_bytes().starts_with(&content[offset..]) && !content[..offset].trim_ascii_end().ends_with(b"]")
    };
    let offset = (0..content.len()).rev().find(|offset| {
        let rest = &content[*offset..];
        matches!(&content[..*offset], [] | [0xef, 0xbb, 0xbf] | [.., b'\r' | b'\n'])
            && (rest.starts_with(b"[Event ") || is_event_line_prefix(*offset))
    })?;
    let text = normalize_line_endings(&content[offset..]);
    let is_truncated =
        event_line.starts_with(&text) || (text.starts_with(&format!("{event_line}\n")) && is_game_prefix(&text));
    is_truncated.then_some(offset)
}

/// Returns true if `text` is a proper prefix of one game as `Game::to_pgn` writes it, with nothing after it.
fn is_game_prefix(text: &str) -> bool {
    let (tags, movetext) = text.split_once("\n\n").unwrap_or((text, ""));
    let last_tag_index = tags.lines().count().saturating_sub(1);
    let has_only_tags = tags.lines().enumerate().all(|(index, line)| {
        line.starts_with('[')
            && line.matches("[Event ").count() == usize::from(index == 0)
            && (line.ends_with("\"]") || index == last_tag_index)
    });
    if !has_only_tags || movetext.is_empty() {
        return has_only_tags;
    }
    if movetext.lines().any(str::is_empty) || movetext.contains("[Event ") || movetext.contains(['\u{fffd}', ';']) {
        return false;
    }
    // The last comment or token may be incomplete. All that precedes it must be legal moves.
    let complete_length = match movetext.rfind(['{', '}']) {
        Some(index) if movetext[index..].starts_with('{') => index,
        _ => movetext.rfind([' ', '\n', '}']).map_or(0, |index| index + 1),
    };
    let (games, _) = Chunk { text: format!("{tags}\n\n{}", &movetext[..complete_length]), line: 1 }.scan();
    !RESULT_TOKENS.iter().any(|result| movetext.contains(result))
        && movetext[complete_length..].trim().lines().count() <= 2
        && matches!(&games[..], [game] if game.error.is_none())
}

/// Returns true if the movetext of `game_text` has the termination marker `result`.
fn has_termination_marker(game_text: &str, result: &str) -> bool {
    game_text.split(['\r', '\n']).any(|line| !is_tag_line(line.trim_start()) && line.contains(result))
}

fn read_results(path: &Path, content: &[u8], event: &str, game_count: u32) -> Result<TournamentResults> {
    let mut results = TournamentResults::new();
    let mut incomplete_lines = BTreeMap::new();
    let mut has_this_event = false;
    let mut has_other_event = false;
    for chunk in Chunks::new(content) {
        let chunk = chunk.with_context(|| format!("cannot read {}", path.display()))?;
        for game in chunk.scan().0 {
            let get_tag = |name| game.tags.get(name).unwrap_or_default();
            if get_tag("Event") != event {
                has_other_event |= get_tag("Event").starts_with(TournamentPlan::EVENT_PREFIX);
                continue;
            }
            has_this_event = true;
            let round = get_tag("Round").parse::<u32>().ok().filter(|round| (1..=game_count).contains(round));
            let Some(round) = round else { continue };
            let game_text = chunk.text.get(game.span.clone()).unwrap_or_default();
            let is_complete = game.error.is_none() && has_termination_marker(game_text, get_tag("Result"));
            let entry = pgn::read_all(game_text).pop().filter(|_| is_complete);
            if let Some(result) = entry.and_then(|entry| TournamentGameResult::from_game(&entry.game)) {
                results.insert(round - 1, result);
            } else {
                incomplete_lines.insert(round, chunk.line);
            }
        }
    }
    let path = path.display();
    for (round, line) in incomplete_lines.into_iter().filter(|(round, _)| !results.contains_key(&(round - 1))) {
        print_diagnostic!(
            "{path}: line {line}: game {round} is incomplete. It stays in the file, and is played again."
        );
    }
    if has_other_event && !has_this_event {
        print_diagnostic!("The games in {path} are of other engines, builds or settings, so this is a new event.");
    }
    Ok(results)
}
