//! The order of lessons, from `courses.toml`.

use serde::Deserialize;

use crate::{
    diagnostic::{Diagnostic, SourceSpan},
    toml_decoder::{DefaultTomlDecoder, TomlDecoder},
};

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Course {
    pub id: String,
    pub title: String,
    pub summary: String,
    #[serde(rename = "chapter")]
    pub chapters: Vec<Chapter>,
    pub quiz: Option<String>,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: String,
    pub lessons: Vec<String>,
}

impl Course {
    pub fn parse_all(text: &str) -> Result<Vec<Course>, Diagnostic> {
        Course::parse_all_with::<DefaultTomlDecoder>(text)
    }

    pub fn parse_all_with<Decoder: TomlDecoder>(text: &str) -> Result<Vec<Course>, Diagnostic> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct CourseFile {
            course: Vec<Course>,
        }
        Ok(Decoder::decode_toml::<CourseFile>(SourceSpan::from_file(text))?.course)
    }

    pub fn lessons(&self) -> impl Iterator<Item = &str> {
        self.chapters.iter().flat_map(|chapter| &chapter.lessons).map(String::as_str)
    }

    pub fn lesson_after(&self, id: &str) -> Option<&str> {
        self.lessons().skip_while(|lesson| *lesson != id).nth(1)
    }
}
