//! Reads an expression, checks its kinds, and compiles it, all in one pass.

use std::sync::Arc;

use tabiya_chess::{Square, create_excerpt};

use crate::{
    builtins::{BUILTINS, ValueKind},
    error::{ExpectedSyntax, SyntaxError, SyntaxProblem},
    lexer::{PatternToken, TokenStream},
    matcher::{Code, TimeOperator},
};

/// How deep an expression may nest, counting the definitions that it uses.
const MAX_DEPTH: usize = 200;
const MAX_SLOTS: usize = 10_000;
pub(crate) const KEYWORDS: [&str; 29] = [
    "and",
    "or",
    "not",
    "in",
    "some",
    "every",
    "let",
    "our",
    "their",
    "move",
    "of",
    "next",
    "previous",
    "finally",
    "initially",
    "later",
    "earlier",
    "swapped",
    "passing",
    "pattern",
    "define",
    "on",
    "when",
    "says",
    "arrow",
    "circle",
    "example",
    "miss",
    "summary",
];

/// A named expression. A pattern is one with no parameters.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) parameters: usize,
    pub(crate) kind: ValueKind,
    pub(crate) body: Arc<Code>,
    pub(crate) slots: usize,
    pub(crate) depth: usize,
}

type TypedCode = (Code, ValueKind);
type Compiled = Result<TypedCode, SyntaxError>;
type Binary = fn(u64, u64) -> u64;

pub(crate) struct Compiler<'a> {
    pub(crate) tokens: &'a mut TokenStream,
    definitions: &'a [Definition],
    scope: Vec<(String, usize, ValueKind)>,
    /// Each set of squares that "some" or "let" names, and its slot.
    pub(crate) bound: Vec<(String, usize)>,
    slots: usize,
    depth: usize,
    max_depth_reached: usize,
}

/// A set of squares is also a condition, which is true if the set is not empty.
fn require_kind((code, actual): TypedCode, expected: ValueKind, start: &PatternToken) -> Result<Code, SyntaxError> {
    if actual == expected || (actual, expected) == (ValueKind::Squares, ValueKind::Condition) {
        return Ok(code);
    }
    Err(start.create_error(match (actual, expected) {
        (ValueKind::Squares, _) => SyntaxProblem::SquaresAsNumber,
        (ValueKind::Number, ValueKind::Condition) => SyntaxProblem::NumberAsCondition,
        (ValueKind::Number, _) => SyntaxProblem::NumberAsSquares,
        (ValueKind::Condition, ValueKind::Squares) => SyntaxProblem::ConditionAsSquares,
        (ValueKind::Condition, _) => SyntaxProblem::ConditionAsNumber,
    }))
}

/// Returns the nearest of `known`, if its edit distance from `word` is small enough for a typing error.
pub(crate) fn find_suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let distances = known.map(|other| (strsim::damerau_levenshtein(&word, other), other));
    distances.filter(|(distance, _)| *distance <= 1 + word.len() / 4).min().map(|(_, other)| other.to_owned())
}

fn find_operator(sign: &str, kind: ValueKind) -> Option<(Binary, ValueKind)> {
    const fn signed(value: u64) -> i64 {
        value.cast_signed()
    }
    Some(match (sign, kind) {
        ("&", ValueKind::Squares) => (|a, b| a & b, kind),
        ("|", ValueKind::Squares) => (|a, b| a | b, kind),
        ("-", ValueKind::Squares) => (|a, b| a & !b, kind),
        ("in", ValueKind::Squares) => (|a, b| (a != 0 && a & !b == 0).into(), ValueKind::Condition),
        ("+", ValueKind::Number) => (u64::wrapping_add, kind),
        ("-", ValueKind::Number) => (u64::wrapping_sub, kind),
        ("==", ValueKind::Squares | ValueKind::Number) => (|a, b| (a == b).into(), ValueKind::Condition),
        ("!=", ValueKind::Squares | ValueKind::Number) => (|a, b| (a != b).into(), ValueKind::Condition),
        ("<", ValueKind::Number) => (|a, b| (signed(a) < signed(b)).into(), ValueKind::Condition),
        ("<=", ValueKind::Number) => (|a, b| (signed(a) <= signed(b)).into(), ValueKind::Condition),
        (">", ValueKind::Number) => (|a, b| (signed(a) > signed(b)).into(), ValueKind::Condition),
        (">=", ValueKind::Number) => (|a, b| (signed(a) >= signed(b)).into(), ValueKind::Condition),
        _ => return None,
    })
}

/// Operators, from the lowest precedence.
const PRECEDENCE_LEVELS: [&[&str]; 3] = [&["==", "!=", "<", "<=", ">", ">=", "in"], &["|", "+", "-"], &["&"]];

impl<'a> Compiler<'a> {
    pub(crate) fn new(tokens: &'a mut TokenStream, definitions: &'a [Definition]) -> Compiler<'a> {
        Compiler { tokens, definitions, scope: vec![], bound: vec![], slots: 0, depth: 0, max_depth_reached: 0 }
    }

    pub(crate) fn build_definition(&self, name: String, parameters: usize, (code, kind): TypedCode) -> Definition {
        Definition { name, parameters, kind, body: Arc::new(code), slots: self.slots, depth: self.max_depth_reached }
    }

    /// Takes a name that means nothing yet.
    pub(crate) fn parse_new_name(&mut self) -> Result<String, SyntaxError> {
        let token = self.tokens.take();
        let name = token.text.as_str();
        if !name.starts_with(char::is_alphabetic) {
            return Err(token.reject_token(ExpectedSyntax::Name));
        }
        let taken = KEYWORDS.contains(&name)
            || name.parse::<Square>().is_ok()
            || BUILTINS.iter().any(|builtin| builtin.0 == name);
        if taken {
            Err(token.create_error(SyntaxProblem::ReservedName { name: name.to_owned() }))
        } else {
            Ok(token.text)
        }
    }

    pub(crate) fn declare_variable(&mut self, name: String, kind: ValueKind) -> usize {
        self.scope.push((name, self.slots, kind));
        self.slots += 1;
        self.slots - 1
    }

    /// Leaves this many slots, from the first, to whoever runs the code.
    pub(crate) fn reserve_slots(&mut self, slots: usize) {
        self.slots = slots;
    }

    pub(crate) fn parse_expression_as(&mut self, expected: ValueKind) -> Result<Code, SyntaxError> {
        self.parse_as_kind(expected, Compiler::parse_expression)
    }

    fn parse_as_kind(
        &mut self,
        expected: ValueKind,
        read: impl FnOnce(&mut Self) -> Compiled,
    ) -> Result<Code, SyntaxError> {
        let start = self.tokens.peek().clone();
        require_kind(read(self)?, expected, &start)
    }

    fn check_depth(&mut self, levels: usize) -> Result<(), SyntaxError> {
        self.max_depth_reached = self.max_depth_reached.max(self.depth + levels);
        if self.max_depth_reached > MAX_DEPTH || self.slots > MAX_SLOTS {
            return Err(self
                .tokens
                .peek()
                .create_error(SyntaxProblem::TooComplex { max_depth: MAX_DEPTH, max_variables: MAX_SLOTS }));
        }
        Ok(())
    }

    fn parse_nested(&mut self, read: impl FnOnce(&mut Self) -> Compiled) -> Compiled {
        self.check_depth(2)?;
        self.depth += 2;
        let compiled = read(self);
        self.depth -= 2;
        compiled
    }

    pub(crate) fn parse_expression(&mut self) -> Compiled {
        self.parse_nested(|this| this.parse_chain("or", |this| this.parse_chain("and", Compiler::parse_negation)))
    }

    fn parse_chain(&mut self, joint: &str, part: fn(&mut Self) -> Compiled) -> Compiled {
        let (start, first) = (self.tokens.peek().clone(), part(self)?);
        if self.tokens.peek().text != joint {
            return Ok(first);
        }
        let mut conditions = vec![require_kind(first, ValueKind::Condition, &start)?];
        while self.tokens.consume_token(joint) {
            conditions.push(self.parse_as_kind(ValueKind::Condition, part)?);
        }
        Ok((Code::Chain(joint == "or", conditions), ValueKind::Condition))
    }

    fn parse_negation(&mut self) -> Compiled {
        if self.tokens.consume_token("not") {
            let condition =
                self.parse_as_kind(ValueKind::Condition, |this| this.parse_nested(Compiler::parse_negation))?;
            return Ok((
                Code::Binary(|a, _| (a == 0).into(), Box::new([condition, Code::Constant(0)])),
                ValueKind::Condition,
            ));
        }
        self.parse_operators(0)
    }

    fn parse_operators(&mut self, level: usize) -> Compiled {
        let Some(signs) = PRECEDENCE_LEVELS.get(level) else { return self.parse_term() };
        let (start, depth, mut left) = (self.tokens.peek().clone(), self.depth, self.parse_operators(level + 1)?);
        while signs.contains(&self.tokens.peek().text.as_str()) {
            let sign = self.tokens.take().text;
            let expected = if find_operator(&sign, left.1).is_some() {
                left.1
            } else if find_operator(&sign, ValueKind::Squares).is_some() {
                ValueKind::Squares
            } else {
                ValueKind::Number
            };
            let (operation, gives) =
                find_operator(&sign, expected).ok_or_else(|| start.reject_token(ExpectedSyntax::Value))?;
            // A run of signs makes a tree as deep as it is long.
            self.depth += 1;
            self.check_depth(0)?;
            let sides = [
                require_kind(left, expected, &start)?,
                self.parse_as_kind(expected, |this| this.parse_operators(level + 1))?,
            ];
            left = (Code::Binary(operation, Box::new(sides)), gives);
        }
        self.depth = depth;
        Ok(left)
    }

    fn parse_term(&mut self) -> Compiled {
        let token = self.tokens.take();
        let inner = |this: &mut Self, kind| this.parse_as_kind(kind, |this| this.parse_nested(Compiler::parse_term));
        let pair = |operation: Binary, one, other| Code::Binary(operation, Box::new([one, other]));
        let time = match token.text.as_str() {
            "next" => TimeOperator::Next,
            "previous" => TimeOperator::Previous,
            "finally" => TimeOperator::Finally,
            "initially" => TimeOperator::Initially,
            "later" => {
                return Ok((
                    Code::At(TimeOperator::Later, Box::new(inner(self, ValueKind::Condition)?)),
                    ValueKind::Condition,
                ));
            }
            "earlier" => {
                return Ok((
                    Code::At(TimeOperator::Earlier, Box::new(inner(self, ValueKind::Condition)?)),
                    ValueKind::Condition,
                ));
            }
            "swapped" => {
                return self
                    .parse_nested(Compiler::parse_term)
                    .map(|(code, kind)| (Code::Swapped(Box::new(code)), kind));
            }
            "passing" => {
                return self
                    .parse_nested(Compiler::parse_term)
                    .map(|(code, kind)| (Code::Passing(Box::new(code)), kind));
            }
            "(" => return self.parse_expression().and_then(|inside| self.tokens.expect(")").map(|()| inside)),
            "-" => {
                return Ok((
                    pair(u64::wrapping_sub, Code::Constant(0), inner(self, ValueKind::Number)?),
                    ValueKind::Number,
                ));
            }
            word @ ("our" | "their") => {
                let side = self
                    .parse_word(&PatternToken {
                        text: if word == "our" { "us" } else { "them" }.to_owned(),
                        ..token.clone()
                    })?
                    .0;
                return Ok((pair(|a, b| a & b, side, inner(self, ValueKind::Squares)?), ValueKind::Squares));
            }
            word @ ("some" | "every") => return self.parse_quantifier(word == "some"),
            "let" => return self.parse_binding(),
            "{" => {
                let (slot, parts) = self.parse_square_range(false)?;
                return self.tokens.expect("}").map(|()| (Code::Filter(slot, parts), ValueKind::Squares));
            }
            _ => return self.parse_word(&token),
        };
        self.parse_nested(Compiler::parse_term).map(|(code, kind)| (Code::At(time, Box::new(code)), kind))
    }

    /// What follows a colon, with one more name in scope.
    fn parse_body(
        &mut self,
        name: String,
        kind: ValueKind,
        reported: bool,
        read: impl FnOnce(&mut Self) -> Compiled,
    ) -> Result<(usize, TypedCode), SyntaxError> {
        let slot = self.declare_variable(name.clone(), kind);
        self.bound.extend((reported && kind == ValueKind::Squares).then_some((name, slot)));
        let body = read(self)?;
        self.scope.pop();
        Ok((slot, body))
    }

    /// With no colon there is no further condition.
    fn parse_optional_condition(&mut self) -> Compiled {
        Ok((
            if self.tokens.consume_token(":") {
                self.parse_expression_as(ValueKind::Condition)?
            } else {
                Code::Constant(1)
            },
            ValueKind::Condition,
        ))
    }

    fn parse_square_range(&mut self, reported: bool) -> Result<(usize, Box<[Code; 2]>), SyntaxError> {
        let name = self.parse_new_name()?;
        self.tokens.expect("in")?;
        let squares =
            self.parse_as_kind(ValueKind::Squares, |this| this.parse_nested(|this| this.parse_operators(1)))?;
        let (slot, (condition, _)) =
            self.parse_body(name, ValueKind::Squares, reported, Compiler::parse_optional_condition)?;
        Ok((slot, Box::new([squares, condition])))
    }

    fn parse_quantifier(&mut self, some: bool) -> Compiled {
        if !self.tokens.consume_token("move") {
            return self
                .parse_square_range(some)
                .map(|(slot, parts)| (Code::Squares(some, slot, parts), ValueKind::Condition));
        }
        let movers = if self.tokens.consume_token("of") {
            self.parse_as_kind(ValueKind::Squares, |this| this.parse_nested(|this| this.parse_operators(1)))?
        } else {
            Code::Constant(u64::MAX)
        };
        Ok((Code::Moves(some, Box::new([movers, self.parse_optional_condition()?.0])), ValueKind::Condition))
    }

    fn parse_binding(&mut self) -> Compiled {
        let name = self.parse_new_name()?;
        self.tokens.expect("=")?;
        let (value, kind) = self.parse_expression()?;
        self.tokens.expect(":")?;
        let (slot, (body, gives)) = self.parse_body(name, kind, true, Compiler::parse_expression)?;
        Ok((Code::Let(slot, Box::new([value, body])), gives))
    }

    fn parse_arguments(&mut self, name: &PatternToken, kinds: &[ValueKind]) -> Result<Vec<Code>, SyntaxError> {
        let usage = || name.create_error(SyntaxProblem::ArgumentCount { name: name.text.clone(), count: kinds.len() });
        let mut arguments = Vec::new();
        for kind in kinds {
            self.tokens.consume_token(if arguments.is_empty() { "(" } else { "," }).then_some(()).ok_or_else(usage)?;
            arguments.push(self.parse_expression_as(*kind)?);
        }
        match self.tokens.peek().text.as_str() {
            "(" if kinds.is_empty() => Err(usage()),
            "," if !kinds.is_empty() => Err(usage()),
            _ if kinds.is_empty() => Ok(arguments),
            _ => self.tokens.expect(")").map(|()| arguments),
        }
    }

    fn parse_word(&mut self, token: &PatternToken) -> Compiled {
        let word = token.text.as_str();
        if let Ok(number) = word.parse::<u32>() {
            return Ok((Code::Constant(number.into()), ValueKind::Number));
        }
        if let Ok(square) = word.parse::<Square>() {
            return Ok((Code::Relative(square.into()), ValueKind::Squares));
        }
        if let Some((_, slot, kind)) = self.scope.iter().rfind(|(name, ..)| name == word) {
            return Ok((Code::Variable(*slot), *kind));
        }
        if let Some((_, takes, gives, operation)) = BUILTINS.iter().find(|builtin| builtin.0 == word) {
            return Ok((Code::Builtin(*operation, self.parse_arguments(token, takes)?), *gives));
        }
        if let Some(definition) = self.definitions.iter().rfind(|definition| definition.name == word) {
            let offset = self.slots;
            self.slots += definition.slots;
            self.check_depth(definition.depth)?;
            let arguments = self.parse_arguments(token, &vec![ValueKind::Squares; definition.parameters])?;
            return Ok((Code::Call(definition.body.clone(), offset, arguments), definition.kind));
        }
        if !word.starts_with(char::is_alphabetic) || KEYWORDS.contains(&word) {
            return Err(token.reject_token(ExpectedSyntax::Value));
        }
        let names =
            self.scope.iter().map(|(name, ..)| name).chain(self.definitions.iter().map(|definition| &definition.name));
        let known = names.map(String::as_str).chain(BUILTINS.iter().map(|builtin| builtin.0)).chain(KEYWORDS);
        let name = create_excerpt(word);
        Err(token.create_error(match find_suggestion(word, known) {
            Some(suggestion) => SyntaxProblem::MisspelledName { name, suggestion },
            None => SyntaxProblem::UnknownName { name },
        }))
    }
}
