//! Turns a step's fenced block into its position and task.

use serde::Deserialize;
use tabiya_chess::{
    Bitboard, Color, Position, Square, Tree, fen, get_destination,
    movetext::{self, Notes},
    prelude::*,
    shapes::Shape,
};
use tabiya_messages::Localize;
use toml::Spanned;

use super::{
    error::LessonFileError,
    goal::Goal,
    identifier::{IdReference, is_id},
    outline::Section,
    step::{Choice, PatternGoal, PlayOutGoal, Script, Step, Task},
};
use crate::{
    diagnostic::{Diagnostic, SourceSpan},
    toml_decoder::TomlDecoder,
};

/// How long a position must be held, unless the author says.
const HOLD_MOVES: u32 = 15;

type SpannedText = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlockTable {
    fen: Option<SpannedText>,
    intro: Option<SpannedText>,
    opponent: Option<SpannedText>,
    view: Option<SpannedText>,
    coordinates: Option<bool>,
    shapes: Option<SpannedText>,
    line: Option<SpannedText>,
    goal: Option<SpannedText>,
    play: Option<SpannedText>,
    stars: Option<SpannedText>,
    moves: Option<u32>,
    #[serde(default)]
    safe: bool,
    click: Option<SpannedText>,
    #[serde(default)]
    any: bool,
    choices: Option<Spanned<Vec<Choice>>>,
    #[serde(default)]
    hints: Vec<String>,
    success: Option<String>,
    wrong: Option<String>,
    remedy: Option<String>,
    #[serde(default)]
    remedial: bool,
    #[serde(default)]
    rules: bool,
    points: Option<u16>,
    lesson: Option<SpannedText>,
}

pub(crate) fn parse_step<Decoder: TomlDecoder>(section: &Section<'_>) -> Result<Step, Diagnostic> {
    let id = match &section.id {
        Some(id) if is_id(id) => id.clone(),
        Some(_) => return Err(Diagnostic::new(section.line, LessonFileError::InvalidId)),
        None => return Err(Diagnostic::new(section.line, LessonFileError::MissingStepId)),
    };
    let (label, source) = match section.blocks.as_slice() {
        [only] => only,
        [] => {
            return Err(Diagnostic::new(section.line, LessonFileError::MissingBlock));
        }
        [_, (_, second), ..] => {
            return Err(Diagnostic::new(second.first_line - 1, LessonFileError::SecondBlock));
        }
    };
    if label != "exercise" && label != "show" {
        return Err(Diagnostic::new(source.first_line - 1, LessonFileError::UnknownBlockLabel));
    }
    let block: BlockTable = Decoder::decode_toml(*source)?;
    let parser = BlockParser(*source);

    let mut position = parser.parse_position(block.fen.as_ref())?;
    let mut intro = None;
    if let Some(text) = &block.intro {
        let tree = parser.parse_script(position, text)?.tree;
        let end = tree.end_of(Tree::ROOT);
        intro = tree[end].played.map(|m| (tree.before(end).clone(), m));
        position = tree[end].position.clone();
    }
    match &block.opponent {
        Some(text) if text.get_ref() != "passes" => {
            return Err(parser.create_diagnostic(text, LessonFileError::InvalidOpponent));
        }
        Some(_) => position = position.solo(),
        None if position.them().is_empty() => position = position.solo(),
        None => {}
    }
    let task = parser.parse_task(label == "show", &block, &position)?;
    if let Task::Goal(Goal::Solo { .. }) = task {
        position = position.solo();
    }
    let mut shapes = block.shapes.as_ref().map_or(Ok(Vec::new()), |text| parser.parse_shapes(text))?;
    if let Task::Line(script) | Task::Show(script) = &task {
        shapes.extend(&script.tree[Tree::ROOT].notes.shapes);
    }
    let view = match &block.view {
        Some(text) => text
            .get_ref()
            .to_lowercase()
            .parse()
            .map_err(|_| parser.create_diagnostic(text, LessonFileError::InvalidView))?,
        None if matches!(task, Task::Line(_) | Task::Goal(_) | Task::PlayOut(_) | Task::Pattern(_)) => position.turn(),
        None => Color::White,
    };
    Ok(Step {
        id,
        title: section.title.clone(),
        text: section.prose.trim().to_owned(),
        line: section.line,
        position,
        intro,
        view,
        coordinates: block.coordinates.unwrap_or(true),
        shapes,
        task,
        hints: block.hints,
        success: block.success,
        wrong: block.wrong,
        remedy: block.remedy,
        remedial: block.remedial,
        rules: block.rules,
        any_good: false,
        points: block.points.map_or(1, u32::from),
        lesson: block.lesson.map(|id| IdReference { line: source.get_line(id.span().start), id: id.into_inner() }),
    })
}

/// Parses a block's values, and attaches the line number to each error.
struct BlockParser<'a>(SourceSpan<'a>);

impl BlockParser<'_> {
    fn create_diagnostic<T>(&self, value: &Spanned<T>, message: impl Localize) -> Diagnostic {
        self.0.create_diagnostic(value.span().start, message)
    }

    fn parse_position(&self, fen: Option<&SpannedText>) -> Result<Position, Diagnostic> {
        match fen {
            Some(text) if text.get_ref() == "start" => Ok(Position::default()),
            Some(text) if text.get_ref() == "empty" => {
                self.parse_position(Some(&Spanned::new(text.span(), "8/8/8/8/8/8/8/8".into())))
            }
            Some(text) => fen::read_teaching(text.get_ref())
                .map_err(|error| self.create_diagnostic(text, LessonFileError::InvalidFen { cause: error })),
            None => Err(Diagnostic::new(self.0.first_line, LessonFileError::MissingFen)),
        }
    }

    fn parse_task(&self, show: bool, block: &BlockTable, position: &Position) -> Result<Task, Diagnostic> {
        let reject_block = |error: LessonFileError| Err(Diagnostic::new(self.0.first_line - 1, error));
        if let Some(play) = &block.play {
            let has_other_task = show
                || block.line.is_some()
                || block.goal.is_some()
                || block.click.is_some()
                || block.choices.is_some();
            return match play.get_ref().as_str() {
                _ if has_other_task => reject_block(LessonFileError::ExpectedOneTask),
                _ if position.as_chess().is_none() => {
                    Err(self.create_diagnostic(play, LessonFileError::PlayOutWithoutKings))
                }
                "win" => Ok(Task::PlayOut(PlayOutGoal { win: true, moves: block.moves })),
                "hold" => Ok(Task::PlayOut(PlayOutGoal { win: false, moves: block.moves.or(Some(HOLD_MOVES)) })),
                _ => Err(self.create_diagnostic(play, LessonFileError::InvalidPlayOut)),
            };
        }
        if block.goal.is_none() && (block.stars.is_some() || block.moves.is_some() || block.safe) {
            return reject_block(LessonFileError::GoalKeyWithoutGoal);
        }
        match (show, &block.line, &block.goal, &block.click, &block.choices) {
            (true, None, None, None, None) => {
                self.parse_script(position.clone(), &Spanned::new(0..0, String::new())).map(Task::Show)
            }
            (true, Some(line), None, None, None) => self.parse_script(position.clone(), line).map(Task::Show),
            (true, ..) => reject_block(LessonFileError::TaskInShowBlock),
            (false, Some(line), None, None, None) => self.parse_script(position.clone(), line).map(Task::Line),
            (false, None, Some(goal), None, None) if let Some(pattern) = goal.get_ref().strip_prefix("pattern ") => {
                Ok(Task::Pattern(PatternGoal { pattern: pattern.to_owned(), safe: block.safe }))
            }
            (false, None, Some(goal), None, None) => {
                let stars = block
                    .stars
                    .as_ref()
                    .map_or(Ok(Bitboard::EMPTY), |text| self.parse_squares(text, text.get_ref()))?;
                Goal::parse(goal.get_ref(), stars, block.moves, block.safe)
                    .map(Task::Goal)
                    .map_err(|error| self.create_diagnostic(goal, error))
            }
            (false, None, None, Some(click), None) => self.parse_click(position, click, block.any),
            (false, None, None, None, Some(choices)) => match choices.get_ref() {
                list if list.len() < 2 => Err(self.create_diagnostic(choices, LessonFileError::TooFewChoices)),
                list if !list.iter().any(|choice| choice.right) => {
                    Err(self.create_diagnostic(choices, LessonFileError::NoRightChoice))
                }
                list => Ok(Task::Choice(list.clone())),
            },
            _ => reject_block(LessonFileError::ExpectedOneTask),
        }
    }

    fn parse_script(&self, position: Position, text: &SpannedText) -> Result<Script, Diagnostic> {
        let source = &self.0.text[text.span()];
        // TOML drops the line break that follows three quotes.
        let dropped_line_count = usize::from(source.starts_with("\"\"\"\n") || source.starts_with("'''\n"));
        let moves =
            SourceSpan { text: text.get_ref(), first_line: self.0.get_line(text.span().start) + dropped_line_count };
        let tree =
            movetext::read(position, moves.text).map_err(|error| moves.create_diagnostic(error.offset, error))?;

        Ok(Script { tree, first_line: moves.first_line, text: moves.text.to_owned() })
    }

    fn parse_shapes(&self, text: &SpannedText) -> Result<Vec<Shape>, Diagnostic> {
        let notes = Notes::read(text.get_ref());
        if notes.text.is_empty() && notes.commands.is_empty() {
            return Ok(notes.shapes);
        }
        Err(self.create_diagnostic(text, LessonFileError::InvalidShapes))
    }

    fn parse_squares(&self, text: &SpannedText, list: &str) -> Result<Bitboard, Diagnostic> {
        let names = list.split([' ', ',', '\n']).filter(|name| !name.is_empty());
        let parse_square = |name: &str| {
            name.to_lowercase()
                .parse::<Square>()
                .map_err(|_| self.create_diagnostic(text, LessonFileError::InvalidSquare { name: name.to_owned() }))
        };
        names.map(parse_square).collect()
    }

    fn parse_click(&self, position: &Position, text: &SpannedText, any: bool) -> Result<Task, Diagnostic> {
        let board = position.board();
        let phrases = ["moves from ", "attackers of ", "defenders of ", ""];
        let (phrase, list) = phrases
            .into_iter()
            .find_map(|phrase| Some((phrase, text.get_ref().strip_prefix(phrase)?)))
            .unwrap_or_default();
        let named_squares = self.parse_squares(text, list)?;
        let expand_square = |square: Square| -> Bitboard {
            let owner = board.color_at(square).unwrap_or(position.turn());
            match phrase {
                "moves from " => position
                    .with_turn(owner)
                    .legal_moves()
                    .into_iter()
                    .filter(|m| m.from() == Some(square))
                    .map(get_destination)
                    .collect(),
                "attackers of " => board.attacks_to(square, !owner, board.occupied()),
                "defenders of " => board.attacks_to(square, owner, board.occupied()),
                _ => square.into(),
            }
        };
        let squares: Bitboard = named_squares.into_iter().flat_map(expand_square).collect();
        if squares.is_empty() {
            return Err(self.create_diagnostic(text, LessonFileError::NoSquareToClick));
        }
        Ok(Task::Click { squares, subject: named_squares & !squares, any })
    }
}
