//! Why a command failed. These are diagnostics, so they stay English.

use std::{convert::Infallible, error::Error, io};

use tabiya_chess::{create_excerpt, fen::FenError, notation::MoveError, pgn::GameError};
use tabiya_engines::{
    EngineError,
    tournament::{InvalidSearchLimit, InvalidSprtBounds, ParticipantError, TournamentError, TournamentPlanError},
};
use tabiya_messages::{List, Message, text};
use tabiya_patterns::{StepLimitExceeded, SyntaxError};
use tabiya_puzzles::PuzzleError;
use tabiya_search::suite::SuiteRecordError;
use tabiya_storage::StorageError;
use tabiya_tutor::{Diagnostic, authoring::LessonImportError};
use thiserror::Error;

pub(crate) type Result<T, E = ConsoleError> = std::result::Result<T, E>;

type BoxedError = Box<dyn Error + Send + Sync>;

/// A failure of a [`Host`](crate::Host)'s input or output.
#[derive(Debug, Error)]
pub enum HostError {
    #[error("there is no file {name}")]
    FileNotFound { name: String },
    /// A page reads only the site's files and those that the user has added.
    #[error("there is no file {name}: add it with Add a file")]
    FileNotAdded { name: String },
    #[error("this host cannot save files")]
    SavingUnsupported,
    #[error("cannot write to standard output: {0}")]
    Output(io::Error),
    #[error("cannot read standard input: {0}")]
    Input(io::Error),
    /// The error and its sources name the file and the operation.
    #[error("{}", format_error_chain(.0.as_ref()))]
    FileSystem(BoxedError),
}

/// A line that is not a valid statement.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum StatementError {
    #[error("the file is not saved as UTF-8: save it again with that encoding")]
    InvalidEncoding,
    #[error("loops go {limit} deep at most")]
    NestingLimit { limit: usize },
    #[error("this end has no for or repeat before it")]
    UnmatchedEnd,
    #[error("this loop has no end")]
    UnclosedLoop,
    #[error("write for NAME in a, b, c")]
    InvalidFor,
    #[error("write repeat and a number")]
    InvalidRepeat,
    #[error("write a name of letters and digits, then =, then its value")]
    InvalidAssignment,
    #[error("write a call or a $name, then ==, !=, <, <=, >, >= or contains, then a value")]
    InvalidExpectation,
    #[error("write scenario and a file, or the name of a shipped one: help lists them")]
    MissingScenario,
    #[error("{keyword} takes no options")]
    UnexpectedOptions { keyword: &'static str },
}

#[derive(Debug, Error)]
pub enum ConsoleError {
    #[error("line {line}: {cause}")]
    AtLine { line: usize, cause: Box<ConsoleError> },
    #[error("{name}, {cause}")]
    InScenario { name: String, cause: Box<ConsoleError> },
    #[error("position {number}: {cause}")]
    AtRecord { number: usize, cause: Box<ConsoleError> },

    #[error(transparent)]
    Statement(#[from] StatementError),
    #[error("it is larger than 1 MB, the limit for a scenario")]
    ScenarioTooLarge,
    #[error("{name} has no commands")]
    EmptyScenario { name: String },
    #[error("scenarios go {limit} deep at most")]
    ScenarioNestingLimit { limit: usize },
    #[error("this has run a million steps, the limit")]
    StepLimit,
    #[error("this line comes to more than 16 MB, the limit for a value")]
    ValueTooLarge,
    #[error("nothing is named ${}", create_excerpt(.name))]
    UndefinedVariable { name: String },
    #[error("{scenario} does not use ${} as a parameter{}", create_excerpt(.name), format_choices(.parameters))]
    UnknownParameter { scenario: String, name: String, parameters: Vec<String> },
    #[error("{} is given twice", create_excerpt(.name))]
    DuplicateParameter { name: String },
    #[error("expected {operator} {}, but it is {}", create_excerpt(.expected), create_excerpt(.actual))]
    ExpectationFailed { operator: &'static str, expected: String, actual: String },
    #[error("the value after contains is empty, so the expectation could never fail")]
    EmptySubstring,
    #[error("\"{}\" has text after its number, so != could never fail: start a comment with \"# \"", create_excerpt(.expected))]
    TextAfterNumber { expected: String },

    #[error("there is no module \"{}\": modules lists them", create_excerpt(.name))]
    UnknownModule { name: String },
    #[error("there is no component \"{}\"{}", create_excerpt(.name), format_choices(.choices))]
    UnknownComponent { name: String, choices: Vec<String> },
    #[error("there is no function \"{}\"{}", create_excerpt(.name), format_choices(.choices))]
    UnknownFunction { name: String, choices: Vec<String> },
    #[error("there is no command or function \"{}\": try help", create_excerpt(.name))]
    UnknownCommand { name: String },
    #[error("say which: {}", text!("verbatim", text = List::or(.candidates)))]
    AmbiguousFunction { candidates: Vec<String> },
    #[error("-options is given without -function")]
    OptionsWithoutFunction,
    #[error("the call is {signature}, with commas between the options")]
    OptionCount { signature: String },
    #[error("{option} is a whole number, and \"{}\" will not do", create_excerpt(.text))]
    InvalidNumber { option: &'static str, text: String },
    #[error("{option} goes from {min} to {max}")]
    OutOfRange { option: &'static str, min: u32, max: u32 },

    #[error("\"{}\" is not a piece, such as K, n or King", create_excerpt(.text))]
    InvalidPiece { text: String },
    #[error("\"{}\" is not a square, such as e4", create_excerpt(.text))]
    InvalidSquare { text: String },
    #[error("a side is white or black")]
    InvalidSide,
    #[error("a matrix has 64 squares, and this has {square_count}")]
    InvalidMatrix { square_count: usize },
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("on the board, {0}")]
    InvalidBoard(FenError),
    #[error("there are 10,000 boards, the limit")]
    BoardLimit,
    #[error("there is no board {id}")]
    UnknownBoard { id: usize },
    #[error("cannot play \"{}\": {cause}", create_excerpt(.text))]
    InvalidMove { text: String, cause: MoveError },
    #[error("the game is over. {ending}")]
    GameOver { ending: Message },
    #[error("no move has been played")]
    NoMovePlayed,
    #[error("cannot take back {requested} plies: the game has {available}")]
    InvalidTakeBack { requested: usize, available: usize },

    #[error("{limit} sessions are open, the limit")]
    SessionLimit { limit: usize },
    #[error("there is no session {id}")]
    UnknownSession { id: usize },
    #[error("a page cannot start a process: offer the engine with tabiya serve --engine, and use {alternative}")]
    ProcessesUnsupported { alternative: &'static str },
    #[error("{component} takes an address that starts with http:// or https://")]
    UrlRequired { component: &'static str },
    #[error("that engine is one for {expected}")]
    WrongComponent { expected: &'static str },
    #[error("that is more than one line")]
    MultipleLines,
    #[error("the engine {name} failed: {cause}")]
    Engine { name: String, cause: EngineError },
    #[error("the engine said nothing in {timeout_ms} ms")]
    EngineTimeout { timeout_ms: u64 },
    #[error("the engine {name} gave no move")]
    NoEngineMove { name: String },
    #[error("the engine {name} gave no score")]
    NoEngineScore { name: String },
    #[error("the game is over in that position")]
    TerminalPosition,

    #[error("in the pattern, {}", .0.cause)]
    Pattern(#[from] SyntaxError),
    #[error(transparent)]
    PatternStepLimit(#[from] StepLimitExceeded),
    #[error("there is no search {name}")]
    UnknownSearch { name: &'static str },
    #[error("the search found no move")]
    NoSearchResult,
    #[error("the proof takes more than 100 million nodes, the limit")]
    ProofNodeLimit,
    #[error(transparent)]
    SuiteRecord(#[from] SuiteRecordError),
    #[error("no position in {name} has an answer: a record needs bm, am or dm")]
    SuiteWithoutAnswers { name: String },
    #[error("in {name}, {}", .diagnostics.first().map(ToString::to_string).unwrap_or_default())]
    InvalidDocument { name: &'static str, diagnostics: Vec<Diagnostic> },
    #[error(transparent)]
    LessonImport(#[from] LessonImportError),
    #[error(transparent)]
    PuzzlePack(#[from] StorageError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(transparent)]
    Limit(#[from] InvalidSearchLimit),
    #[error(transparent)]
    Participant(#[from] ParticipantError),
    #[error(transparent)]
    TournamentPlan(#[from] TournamentPlanError),
    #[error(transparent)]
    Tournament(#[from] TournamentError<Infallible>),
    #[error(transparent)]
    SprtBounds(#[from] InvalidSprtBounds),
    #[error("cannot make a step of a puzzle: {cause}")]
    InvalidPuzzle { cause: Message },
    #[error("{name} is not an assessment")]
    NotAnAssessment { name: &'static str },
    #[error("the games have no mistake with a plain reason")]
    NoExplainedMistakes,
    #[error("counts are the games lost, drawn and won, or five numbers of pairs")]
    InvalidCounts,
    #[error("there is no Elo until both sides have scored")]
    UndefinedElo,

    #[error(transparent)]
    Host(#[from] HostError),
    #[error("cannot read {name}: {cause}")]
    Read { name: String, cause: io::Error },
    #[error("{name} is larger than 16 MB, the limit")]
    FileTooLarge { name: String },
    #[error("{name}, {cause}")]
    InvalidGame { name: String, cause: GameError },
    #[error("there are no games or positions in {name}")]
    NoGames { name: String },
    #[error("cannot write \"{}\": it is not the name of a file", create_excerpt(.name))]
    InvalidFileName { name: String },
    #[error("cannot write {name}: compressed output is not supported, so use another extension")]
    CompressedOutput { name: String },

    /// An error of the library behind a module, or of a module that is defined outside this crate.
    #[error(transparent)]
    Module(BoxedError),
}

impl ConsoleError {
    pub fn from_module(cause: impl Into<BoxedError>) -> ConsoleError {
        ConsoleError::Module(cause.into())
    }

    pub(crate) fn add_line(self, line: usize) -> ConsoleError {
        ConsoleError::AtLine { line, cause: Box::new(self) }
    }

    /// Returns true if a result could not be printed, so that further commands would lose theirs too.
    pub fn is_output_failure(&self) -> bool {
        matches!(self.get_root_cause(), ConsoleError::Host(HostError::Output(_)))
    }

    /// Returns the error without the scenarios, lines and records that locate it.
    pub fn get_root_cause(&self) -> &ConsoleError {
        match self {
            Self::AtLine { cause, .. } | Self::InScenario { cause, .. } | Self::AtRecord { cause, .. } => {
                cause.get_root_cause()
            }
            _ => self,
        }
    }
}

/// Lets the body of a third-party [`function!`](crate::function) apply `?` to an error of its own that is text.
impl From<String> for ConsoleError {
    fn from(message: String) -> ConsoleError {
        ConsoleError::from_module(message)
    }
}

impl From<&str> for ConsoleError {
    fn from(message: &str) -> ConsoleError {
        ConsoleError::from_module(message)
    }
}

fn format_choices(choices: &[String]) -> String {
    match choices {
        [] => String::new(),
        _ => format!(": choose {}", text!("verbatim", text = List::or(choices))),
    }
}

fn format_error_chain(error: &(dyn Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| (*error).source())
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(": ")
}
