//! Assembles the lessons that a coach has selected into one package.

use tabiya_messages::Localize;

use crate::{Diagnostic, content_package::ContentPackage};

pub struct SelectedLesson {
    pub title: String,
    pub text: String,
}

#[derive(Clone, Debug, Localize, PartialEq)]
#[localize(prefix = "assignment")]
pub enum AssignmentError {
    NothingSelected,
    InvalidLesson { title: String, diagnostic: Diagnostic },
}

impl std::error::Error for AssignmentError {}

/// Returns the text of a course, or of homework if `homework_id` is given. A blank `title` defaults to that of the
/// first lesson.
pub fn assemble_package(
    title: &str,
    homework_id: Option<&str>,
    lessons: Vec<SelectedLesson>,
) -> Result<String, AssignmentError> {
    let first_lesson = lessons.first().ok_or(AssignmentError::NothingSelected)?;
    let title = if title.trim().is_empty() { first_lesson.title.clone() } else { title.to_owned() };
    let mut texts = Vec::new();
    for lesson in lessons {
        if let Some(diagnostic) = ContentPackage::parse(&lesson.text).err().into_iter().flatten().next() {
            return Err(AssignmentError::InvalidLesson { title: lesson.title, diagnostic });
        }
        texts.push(lesson.text);
    }
    Ok(ContentPackage::encode(&title, homework_id, &texts))
}
