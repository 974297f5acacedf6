//! The ideas that lessons teach, and what each builds on, from `concepts.toml`.

use std::collections::BTreeSet;

use serde::Deserialize;
use tabiya_chess::{
    Position,
    fen::{self, FenError},
    movetext::Notes,
    shapes::Shape,
};
use tabiya_messages::Localize;
use toml::Spanned;

use crate::{
    diagnostic::{Diagnostic, SourceSpan},
    toml_decoder::{DefaultTomlDecoder, TomlDecoder},
};

const MAX_CONCEPTS: usize = 1_000;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Concept {
    pub id: String,
    pub name: String,
    pub definition: String,
    /// Concepts to learn first. They stand earlier in the file, so there can be no cycle.
    #[serde(default)]
    pub needs: Vec<String>,
    lesson: Option<String>,
    /// The theme of the puzzles that practise it, and the rating of a typical one.
    pub puzzles: Option<(String, u32)>,
    /// The motifs of a game's review that count towards it.
    #[serde(default)]
    pub motifs: Vec<String>,
    /// The terms that name it in running text, in lower case.
    #[serde(default)]
    pub words: Vec<String>,
    fen: Option<String>,
    #[serde(default)]
    shapes: String,
    /// The indexes of its direct prerequisites, and of all transitive ones.
    #[serde(skip)]
    pub parents: Vec<usize>,
    #[serde(skip)]
    pub ancestors: BTreeSet<usize>,
}

impl Concept {
    pub fn lesson(&self) -> &str {
        self.lesson.as_ref().unwrap_or(&self.id)
    }

    /// Whether its puzzles are among those of a theme.
    pub fn falls_under(&self, theme: &str) -> bool {
        self.puzzles
            .as_ref()
            .is_some_and(|(own, _)| own == theme || (theme == "mate" && own.to_lowercase().contains(theme)))
    }

    pub fn diagram(&self) -> Option<(Position, Vec<Shape>)> {
        Some((fen::read_teaching(self.fen.as_ref()?).ok()?, Notes::read(&self.shapes).shapes))
    }
}

/// In the order that they are taught.
#[derive(Clone, Debug, Default)]
pub struct Concepts(Vec<Concept>);

impl std::ops::Deref for Concepts {
    type Target = [Concept];

    fn deref(&self) -> &[Concept] {
        &self.0
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConceptFile {
    concept: Vec<Spanned<Concept>>,
}

#[derive(Localize)]
#[localize(prefix = "concept-file")]
enum ConceptFileError {
    DuplicateId { id: String },
    TooMany { limit: usize },
    UndefinedPrerequisite { id: String, prerequisite: String },
    InvalidFen { cause: FenError },
}

impl Concepts {
    pub fn parse(text: &str) -> Result<Concepts, Diagnostic> {
        Concepts::parse_with::<DefaultTomlDecoder>(text)
    }

    pub fn parse_with<Decoder: TomlDecoder>(text: &str) -> Result<Concepts, Diagnostic> {
        let source = SourceSpan::from_file(text);
        let mut concepts = Concepts::default();
        for concept in Decoder::decode_toml::<ConceptFile>(source)?.concept {
            let offset = concept.span().start;
            concepts.add_concept(concept.into_inner()).map_err(|error| source.create_diagnostic(offset, error))?;
        }
        Ok(concepts)
    }

    fn add_concept(&mut self, mut concept: Concept) -> Result<(), ConceptFileError> {
        if self.find_index(&concept.id).is_some() {
            return Err(ConceptFileError::DuplicateId { id: concept.id });
        }
        if self.len() == MAX_CONCEPTS {
            return Err(ConceptFileError::TooMany { limit: MAX_CONCEPTS });
        }
        for prerequisite in &concept.needs {
            let Some(parent) = self.find_index(prerequisite) else {
                return Err(ConceptFileError::UndefinedPrerequisite {
                    id: concept.id,
                    prerequisite: prerequisite.clone(),
                });
            };
            concept.parents.push(parent);
            concept.ancestors.extend(self[parent].ancestors.iter().chain([&parent]));
        }
        if let Some(Err(error)) = concept.fen.as_deref().map(fen::read_teaching) {
            return Err(ConceptFileError::InvalidFen { cause: error });
        }
        self.0.push(concept);
        Ok(())
    }

    pub fn find_index(&self, id: &str) -> Option<usize> {
        self.iter().position(|concept| concept.id == id)
    }

    pub fn taught_by(&self, lesson: &str) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |index| self[*index].lesson() == lesson)
    }
}
