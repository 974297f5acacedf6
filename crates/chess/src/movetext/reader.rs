//! Plays the tokens of movetext on a board.

use shakmaty::{Move, Position as _};

use super::{
    error::{MovetextError, MovetextProblem},
    lexer::{MovetextLexer, MovetextToken},
    notes::Notes,
};
use crate::{NodeId, Position, Tree, create_excerpt, notation};

/// How deep variations may nest.
pub const MAX_NESTING: usize = 128;
/// How many moves one game may hold, variations included.
pub const MAX_MOVES: usize = 200_000;

/// Receives the tokens of a game as they are parsed. Validation alone builds no tree.
pub(crate) trait MovetextVisitor {
    fn play(&mut self, played: Option<Move>, after: &Position, offset: usize, in_main_line: bool);
    fn comment(&mut self, _text: &str) {}
    fn glyph(&mut self, _glyph: u8) {}
    fn open(&mut self) {}
    fn close(&mut self) {}
}

/// Reads the movetext of one game.
pub fn read(start: Position, text: &str) -> Result<Tree, MovetextError> {
    let mut builder = TreeBuilder::new(start.clone());
    let mut tokens = MovetextLexer::new(text);
    replay(start, &mut tokens, &mut builder)?;
    for (offset, token) in tokens {
        match token {
            MovetextToken::Comment(text) => builder.comment(text),
            _ => return Err(MovetextError { offset, cause: MovetextProblem::MovesAfterResult }),
        }
    }
    Ok(builder.tree)
}

/// Plays tokens up to the game's result, which it returns, or to their end.
pub(crate) fn replay(
    mut position: Position,
    tokens: &mut MovetextLexer<'_>,
    visitor: &mut impl MovetextVisitor,
) -> Result<Option<&'static str>, MovetextError> {
    let mut before: Option<Position> = None;
    let mut variation_stack: Vec<(usize, Position, Position)> = Vec::new();
    let mut move_count = 0;
    for (offset, token) in tokens {
        let create_error = |cause| MovetextError { offset, cause };
        match token {
            MovetextToken::Word(_) | MovetextToken::Null if move_count == MAX_MOVES => {
                return Err(create_error(MovetextProblem::TooLong { max_move_count: MAX_MOVES }));
            }
            MovetextToken::Word(text) => {
                let played = notation::read(&position, text).map_err(|error| {
                    create_error(MovetextProblem::InvalidMove {
                        move_number: position.fullmoves().get(),
                        text: create_excerpt(text),
                        error,
                    })
                })?;
                before = Some(position.clone());
                position.play_unchecked(played);
                move_count += 1;
                visitor.play(Some(played), &position, offset, variation_stack.is_empty());
            }
            MovetextToken::Null => {
                let next = position.pass().ok_or_else(|| {
                    create_error(MovetextProblem::NullMoveInCheck { move_number: position.fullmoves().get() })
                })?;
                before = Some(std::mem::replace(&mut position, next));
                move_count += 1;
                visitor.play(None, &position, offset, variation_stack.is_empty());
            }
            // With no tags and no result, only the numbers show that another game has begun.
            MovetextToken::FirstMove if variation_stack.is_empty() && move_count >= 2 => return Ok(None),
            MovetextToken::FirstMove => {}
            MovetextToken::Glyph(glyph) => visitor.glyph(glyph),
            MovetextToken::Comment(text) => visitor.comment(text),
            MovetextToken::UnclosedComment => return Err(create_error(MovetextProblem::UnclosedComment)),
            MovetextToken::Open if variation_stack.len() == MAX_NESTING => {
                return Err(create_error(MovetextProblem::TooDeep { max_depth: MAX_NESTING }));
            }
            MovetextToken::Open => {
                let branch_position =
                    before.take().ok_or_else(|| create_error(MovetextProblem::VariationBeforeMove))?;
                variation_stack.push((
                    offset,
                    std::mem::replace(&mut position, branch_position.clone()),
                    branch_position,
                ));
                visitor.open();
            }
            MovetextToken::Close => {
                let (_, resumed, branch_position) =
                    variation_stack.pop().ok_or_else(|| create_error(MovetextProblem::UnmatchedParenthesis))?;
                (position, before) = (resumed, Some(branch_position));
                visitor.close();
            }
            MovetextToken::Result(result) if variation_stack.is_empty() => return Ok(Some(result)),
            MovetextToken::Result(result) => visitor.comment(result),
        }
    }
    match variation_stack.pop() {
        Some((offset, ..)) => Err(MovetextError { offset, cause: MovetextProblem::UnclosedVariation }),
        None => Ok(None),
    }
}

pub(crate) struct TreeBuilder {
    pub(crate) tree: Tree,
    current_node: NodeId,
    variation_stack: Vec<NodeId>,
    /// The comments and glyphs between a variation's `(` and its first move.
    variation_prefix: Option<(Notes, Vec<u8>)>,
}

impl TreeBuilder {
    pub(crate) fn new(start: Position) -> TreeBuilder {
        TreeBuilder {
            tree: Tree::new(start),
            current_node: Tree::ROOT,
            variation_stack: Vec::new(),
            variation_prefix: None,
        }
    }
}

impl MovetextVisitor for TreeBuilder {
    fn play(&mut self, played: Option<Move>, after: &Position, offset: usize, _: bool) {
        self.current_node = self.tree.append(self.current_node, played, after.clone());
        let node = &mut self.tree[self.current_node];
        (node.preface, node.glyphs) = self.variation_prefix.take().unwrap_or_default();
        node.offset = offset;
    }

    fn comment(&mut self, text: &str) {
        match &mut self.variation_prefix {
            Some((preface, _)) => preface.add(text),
            None => self.tree[self.current_node].notes.add(text),
        }
    }

    fn glyph(&mut self, glyph: u8) {
        match &mut self.variation_prefix {
            Some((_, glyphs)) => glyphs.push(glyph),
            None => self.tree[self.current_node].glyphs.push(glyph),
        }
    }

    fn open(&mut self) {
        self.variation_stack.push(self.current_node);
        self.current_node = self.tree[self.current_node].parent().unwrap_or(Tree::ROOT);
        self.variation_prefix = Some(Default::default());
    }

    fn close(&mut self) {
        self.current_node = self.variation_stack.pop().unwrap_or(Tree::ROOT);
        // A variation with no moves is only a comment.
        if let Some((preface, glyphs)) = self.variation_prefix.take() {
            self.tree[self.current_node].notes.add(&preface.to_string());
            self.tree[self.current_node].glyphs.extend(glyphs);
        }
    }
}
