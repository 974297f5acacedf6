//! Groups games into lessons, and restores the source of chapters that Tabiya exported.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tabiya_chess::{
    create_excerpt,
    pgn::{Entry, Game, Tags},
};
use tabiya_messages::{Localize, text};

use super::chapter::convert_chapter;
use crate::{
    Diagnostic,
    authoring::{
        draft::{Draft, DraftSection},
        export::{HEADER_TAG, STEP_TAG, create_chapter_tree, extract_source},
        formatting::{create_slug, format_line},
        templates::create_header,
    },
    lesson::{self, MAX_SIZE},
};

/// The same limit as a Lichess study's.
const MAX_CHAPTERS_PER_LESSON: usize = 64;
/// The limit for one import.
pub const MAX_CHAPTERS: usize = 5_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ImportedLesson {
    pub id: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Localize)]
#[localize(prefix = "lesson-import-error")]
pub enum LessonImportError {
    NoGames,
    TooManyGames,
    /// `chapter` is the title of the chapter that takes its lesson past the size limit.
    LessonTooLarge {
        chapter: String,
    },
}

impl std::error::Error for LessonImportError {}

impl ImportedLesson {
    pub fn with_id(&self, id: &str) -> Result<ImportedLesson, Diagnostic> {
        let mut draft = Draft::parse(&self.text)?;
        draft.set_text(DraftSection::Header, "id", id)?;
        Ok(ImportedLesson { id: id.to_owned(), text: draft.get_text().to_owned() })
    }
}

/// Returns the URL of the PGN of the Lichess study or chapter at `link`.
pub fn get_study_api_url(link: &str) -> Option<String> {
    let path = link.trim().split_once("lichess.org/study/")?.1.split(['?', '#']).next()?.trim_end_matches(".pgn");
    let ids: Vec<&str> = path.trim_end_matches('/').split('/').collect();
    let is_id = |id: &&str| id.len() == 8 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (ids.len() <= 2 && ids.iter().all(is_id))
        .then(|| format!("https://lichess.org/api/study/{}.pgn?orientation=true", ids.join("/")))
}

/// Returns the first of `stem`, `stem-2`, `stem-3`... that is not in `used_ids`, and adds it there.
fn allocate_id(stem: &str, used_ids: &mut BTreeSet<String>) -> String {
    let mut candidates = [stem.to_owned()].into_iter().chain((2..).map(|suffix| format!("{stem}-{suffix}")));
    candidates.find(|id| used_ids.insert(id.clone())).unwrap_or_default()
}

/// Older studies have only an `Event` tag, of the form `study: chapter`.
fn split_event_tag(tags: &Tags) -> Option<(&str, &str)> {
    let is_study = tags.get("Site").is_some_and(|site| site.contains("lichess.org/study/"));
    tags.known("Event").filter(|_| is_study)?.split_once(": ")
}

fn get_study_name(game: &Game) -> Option<&str> {
    game.tags.known("StudyName").or_else(|| Some(split_event_tag(&game.tags)?.0))
}

fn get_chapter_name(game: &Game) -> Option<&str> {
    game.tags.known("ChapterName").or_else(|| Some(split_event_tag(&game.tags)?.1))
}

/// If an older study's name contains a colon, the rest of it is a prefix of every chapter's name.
fn find_common_prefix(study: &[Game]) -> &str {
    let is_older_study = study.len() > 1 && study[0].tags.get("StudyName").is_none();
    let first_name = get_chapter_name(&study[0]).filter(|_| is_older_study).unwrap_or_default();
    let is_common =
        |prefix: &&str| study.iter().all(|game| get_chapter_name(game).is_some_and(|name| name.starts_with(prefix)));
    first_name.rmatch_indices(": ").map(|(index, _)| &first_name[..index + 2]).find(is_common).unwrap_or_default()
}

/// Returns the embedded source of a step, unless the chapter was changed after the export.
fn restore_step(game: &Game, step_ids: &mut BTreeSet<String>) -> Option<String> {
    let source = extract_source(&game.tags, STEP_TAG)?;
    let draft = Draft::parse(&format!("+++\n+++\n{source}")).ok().filter(|draft| draft.steps.len() == 1)?;
    let step = draft.parse_step(0)?.ok()?;
    let exported = create_chapter_tree(&step);
    let is_unchanged = exported.start().fen() == game.tree.start().fen()
        && format_line(&exported) == format_line(&game.tree)
        && game.tags.get("ChapterName") == Some(&step.title);
    (is_unchanged && step_ids.insert(step.id)).then_some(source)
}

/// Returns a lesson with the embedded header and no steps, unless the study was renamed after the export.
fn restore_header(game: &Game, title: &str) -> Option<ImportedLesson> {
    let text = extract_source(&game.tags, HEADER_TAG)?;
    let keys = Draft::parse(&text).ok().filter(|draft| draft.steps.is_empty())?.get_keys(DraftSection::Header);
    let id = keys.get_text("id");
    (keys.get_text("title") == title && lesson::is_id(&id)).then_some(ImportedLesson { id, text })
}

fn create_chapter_title(game: &Game, common_prefix: &str, game_number: usize) -> String {
    let players = game.tags.known("White").zip(game.tags.known("Black"));
    get_chapter_name(game)
        .map(|name| name[common_prefix.len()..].to_owned())
        .or_else(|| players.map(|(white, black)| format!("{white} – {black}")))
        .or_else(|| game.tags.known("Event").map(str::to_owned))
        .unwrap_or_else(|| text!("template-position-title", number = game_number))
}

/// Each study becomes a lesson, and a long file several. `default_title` is for games that are not from a study.
/// A game with an error keeps its moves up to the error.
pub fn import_lessons(entries: Vec<Entry>, default_title: &str) -> Result<Vec<ImportedLesson>, LessonImportError> {
    let usable_entries = entries.into_iter().filter(|entry| entry.error.is_none() || entry.end().0 > 0);
    let games: Vec<Game> = usable_entries.map(|entry| entry.game).collect();
    match games.len() {
        0 => return Err(LessonImportError::NoGames),
        1..=MAX_CHAPTERS => {}
        _ => return Err(LessonImportError::TooManyGames),
    }
    let mut lessons = Vec::new();
    let mut lesson_ids = BTreeSet::new();
    let mut game_number = 0;
    for study in games.chunk_by(|previous, next| get_study_name(previous) == get_study_name(next)) {
        let common_prefix = find_common_prefix(study);
        let title = get_study_name(&study[0]).map_or(default_title.to_owned(), |name| {
            format!("{name}: {common_prefix}").trim_end_matches(": ").to_owned()
        });
        let restored = restore_header(&study[0], &title).filter(|lesson| lesson_ids.insert(lesson.id.clone()));
        let chapter_limit = if restored.is_some() { study.len() } else { MAX_CHAPTERS_PER_LESSON };
        for (number, chapters) in (1_usize..).zip(study.chunks(chapter_limit)) {
            let title =
                if study.len() > chapter_limit { text!("template-part-title", title, number) } else { title.clone() };
            let mut lesson = restored.clone().unwrap_or_else(|| {
                let id = allocate_id(&create_slug(&title, "imported"), &mut lesson_ids);
                ImportedLesson { text: create_header(&id, &title, false), id }
            });
            let mut step_ids = BTreeSet::new();
            for game in chapters {
                game_number += 1;
                let title = create_chapter_title(game, common_prefix, game_number);
                // The id depends on the position, so that progress survives a second import in another order.
                let id_stem = format!("at-{:08x}", lesson::digest(&game.tree.start().fen()));
                lesson.text += &restore_step(game, &mut step_ids)
                    .unwrap_or_else(|| convert_chapter(game, &allocate_id(&id_stem, &mut step_ids), &title));
                if lesson.text.len() > MAX_SIZE {
                    return Err(LessonImportError::LessonTooLarge { chapter: create_excerpt(&title).to_string() });
                }
            }
            lessons.push(lesson);
        }
    }
    Ok(lessons)
}
