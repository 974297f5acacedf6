//! Fetches the site's lessons, quizzes, courses and concepts.
//!
//! Files are parsed with the compact TOML decoder. Only if that fails is the default one downloaded, to report the errors.

use std::sync::Arc;

use futures::future::{self, OptionFuture};
use leptos::{prelude::*, task::spawn_local};
use tabiya_chess::create_excerpt;
use tabiya_messages::{Localize, Message, message};
use tabiya_storage::StorageError;
use tabiya_tutor::{
    Diagnostic,
    concepts::Concepts,
    course::Course,
    lesson::{self, Lesson},
};
use wasm_split_helpers::wasm_split;

use crate::platform::{
    files::{SiteFileError, fetch_text},
    lazy_assets::{ChunkError, load_chunk},
    toml::CompactTomlDecoder,
};

/// Why content cannot be shown: one sentence for each error. `?` converts any localized error to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoadFailure(pub Vec<Message>);

impl<E: Localize> From<E> for LoadFailure {
    fn from(error: E) -> LoadFailure {
        LoadFailure(vec![error.to_message()])
    }
}

impl LoadFailure {
    pub fn from_read_error(error: StorageError) -> LoadFailure {
        LoadFailure(vec![message!("storage-read-failed", cause = error.to_message()), message!("storage-reload")])
    }

    fn from_diagnostics(path: &str, diagnostics: &[Diagnostic]) -> LoadFailure {
        LoadFailure(diagnostics.iter().map(|diagnostic| message!("content-diagnostic", path, diagnostic)).collect())
    }
}

#[wasm_split(tutor, fallible)]
fn parse_courses(text: &str) -> Result<Result<Vec<Course>, Diagnostic>, ChunkError> {
    Ok(Course::parse_all(text))
}

#[wasm_split(tutor, fallible)]
fn parse_concepts(text: &str) -> Result<Result<Concepts, Diagnostic>, ChunkError> {
    Ok(Concepts::parse(text))
}

#[wasm_split(tutor, fallible)]
fn parse_lesson(text: &str) -> Result<Result<Lesson, Vec<Diagnostic>>, ChunkError> {
    Ok(Lesson::parse(text))
}

pub async fn fetch_courses() -> Result<Vec<Course>, LoadFailure> {
    const PATH: &str = "courses.toml";
    let text = fetch_text(PATH).await?;
    if let Ok(courses) = Course::parse_all_with::<CompactTomlDecoder>(&text) {
        return Ok(courses);
    }
    load_chunk(parse_courses(&text)).await?.map_err(|diagnostic| LoadFailure::from_diagnostics(PATH, &[diagnostic]))
}

pub async fn fetch_concepts() -> Result<Arc<Concepts>, LoadFailure> {
    const PATH: &str = "concepts.toml";
    let text = fetch_text(PATH).await?;
    if let Ok(concepts) = Concepts::parse_with::<CompactTomlDecoder>(&text) {
        return Ok(Arc::new(concepts));
    }
    let concepts = load_chunk(parse_concepts(&text)).await?;
    concepts.map(Arc::new).map_err(|diagnostic| LoadFailure::from_diagnostics(PATH, &[diagnostic]))
}

/// Tracks the concepts, which are `None` until they have been fetched. The first call starts the fetch.
pub fn get_concepts_result() -> Option<Result<Arc<Concepts>, LoadFailure>> {
    thread_local!(static CONCEPTS: ArcRwSignal<Option<Result<Arc<Concepts>, LoadFailure>>> = {
        let concepts = ArcRwSignal::new(None);
        let writer = concepts.write_only();
        spawn_local(async move { writer.set(Some(fetch_concepts().await)) });
        concepts
    });
    CONCEPTS.with(Get::get)
}

/// Like [`get_concepts_result`], but an error gives an empty list, since lessons work without concepts.
pub fn get_concepts() -> Option<Arc<Concepts>> {
    get_concepts_result().map(Result::unwrap_or_default)
}

#[derive(Clone, Copy, PartialEq)]
enum LessonFileKind {
    Lesson,
    /// A quiz that is only listed, so that its `[assessment]` table is not needed.
    ListedQuiz,
    Quiz,
}

pub async fn fetch_lesson(id: &str) -> Result<Arc<Lesson>, LoadFailure> {
    fetch_lesson_file(LessonFileKind::Lesson, id).await
}

pub async fn fetch_quiz(id: &str) -> Result<Arc<Lesson>, LoadFailure> {
    fetch_lesson_file(LessonFileKind::Quiz, id).await
}

async fn fetch_lesson_file(kind: LessonFileKind, id: &str) -> Result<Arc<Lesson>, LoadFailure> {
    let is_quiz = kind != LessonFileKind::Lesson;
    let not_found = message!("content-not-found", is_quiz, id = create_excerpt(id));
    if !lesson::is_id(id) {
        return Err(not_found.into());
    }
    let path = format!("{}/{id}.md", if is_quiz { "quizzes" } else { "lessons" });
    let text = match fetch_text(&path).await {
        Err(SiteFileError::NotFound { .. }) => return Err(not_found.into()),
        result => result?,
    };
    let lesson =
        match (kind != LessonFileKind::Quiz).then(|| Lesson::parse_without_assessment::<CompactTomlDecoder>(&text)) {
            Some(Ok(lesson)) => lesson,
            _ => load_chunk(parse_lesson(&text))
                .await?
                .map_err(|diagnostics| LoadFailure::from_diagnostics(&path, &diagnostics))?,
        };
    if lesson.id != id {
        return Err(message!("content-id-mismatch", path, id = lesson.id).into());
    }
    Ok(Arc::new(lesson))
}

/// A course with those of its files that could be read.
#[derive(Clone)]
pub struct LoadedCourse {
    pub course: Course,
    pub lessons: Vec<Arc<Lesson>>,
    pub quiz: Option<Arc<Lesson>>,
    pub errors: Vec<Message>,
}

pub async fn fetch_course_files(course: Course) -> LoadedCourse {
    let lessons = future::join_all(course.lessons().map(fetch_lesson));
    let quiz = OptionFuture::from(course.quiz.as_deref().map(|id| fetch_lesson_file(LessonFileKind::ListedQuiz, id)));
    let (lessons, quiz) = future::join(lessons, quiz).await;
    let errors =
        lessons.iter().chain(&quiz).filter_map(|file| file.clone().err()).flat_map(|failure| failure.0).collect();
    LoadedCourse { lessons: lessons.into_iter().flatten().collect(), quiz: quiz.and_then(Result::ok), errors, course }
}
