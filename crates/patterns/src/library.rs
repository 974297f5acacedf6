//! Pattern files: their definitions and their patterns.

use std::sync::OnceLock;

use crate::{
    builtins::ValueKind,
    error::{ExpectedSyntax, SyntaxError, SyntaxProblem},
    expression::{Compiler, Definition, find_suggestion},
    lexer::{PatternToken, TokenStream},
    pattern::{Example, Pattern, Subject},
    sentence::SentenceTemplate,
};

/// The largest pattern file, in bytes.
const MAX_SIZE: usize = 256 << 10;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../www/patterns/", $name)))),*] };
}

/// The files of `www/patterns/`, in the order that they are read.
pub const SHIPPED: [(&str, &str); 5] =
    files!["1-words.pattern", "2-tactics.pattern", "3-combinations.pattern", "4-mates.pattern", "5-position.pattern"];

/// What has been read so far. A later name hides an earlier one, and may build on it.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub(crate) definitions: Vec<Definition>,
    patterns: Vec<Pattern>,
}

pub(crate) fn tokenize_source(source: &str) -> Result<TokenStream, SyntaxError> {
    if source.len() > MAX_SIZE {
        return Err(SyntaxError { line: 1, column: 1, cause: SyntaxProblem::TooLarge });
    }
    TokenStream::read(source)
}

impl Library {
    /// The library that comes with Tabiya. A test proves that its files can be read.
    pub fn shipped() -> &'static Library {
        static LIBRARY: OnceLock<Library> = OnceLock::new();
        LIBRARY.get_or_init(|| {
            let mut library = Library::default();
            SHIPPED.iter().for_each(|(_, text)| _ = library.read(text));
            library
        })
    }

    /// A shipped pattern as it is written.
    pub fn shipped_source(name: &str) -> Option<String> {
        let heading = format!("pattern {name} ");
        let mut lines =
            SHIPPED.iter().flat_map(|(_, text)| text.lines()).skip_while(|line| !line.starts_with(&heading));
        Some(
            [lines.next()?]
                .into_iter()
                .chain(lines.take_while(|line| line.starts_with(' ')))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    pub fn get(&self, name: &str) -> Option<&Pattern> {
        self.patterns.iter().rfind(|pattern| pattern.name() == name)
    }

    /// Adds a file's definitions and patterns.
    pub fn read(&mut self, source: &str) -> Result<(), SyntaxError> {
        let mut tokens = tokenize_source(source)?;
        let is_shipped = SHIPPED.iter().any(|(_, text)| *text == source);
        while !tokens.peek().text.is_empty() {
            let definition = if tokens.consume_token("define") {
                self.parse_definition(&mut tokens)?
            } else if tokens.consume_token("pattern") {
                let mut pattern = self.parse_pattern(&mut tokens)?;
                pattern.says.message_id = is_shipped.then(|| format!("says-pattern-{}", pattern.name()));
                let definition = pattern.definition.clone();
                self.patterns.push(pattern);
                definition
            } else {
                return Err(tokens.peek().reject_token(ExpectedSyntax::PatternItem));
            };
            self.definitions.push(definition);
        }
        Ok(())
    }

    /// A pattern by its name, or a bare condition on a position.
    pub fn query(&self, source: &str) -> Result<Pattern, SyntaxError> {
        if let Some(pattern) = self.get(source.trim()) {
            return Ok(pattern.clone());
        }
        let mut tokens = tokenize_source(source)?;
        let mut compiler = Compiler::new(&mut tokens, &self.definitions);
        let pattern = compile_condition(&mut compiler, String::new(), Subject::Position)?;
        if tokens.peek().text.is_empty() {
            Ok(pattern)
        } else {
            Err(tokens.peek().reject_token(ExpectedSyntax::EndOfCondition))
        }
    }

    pub(crate) fn parse_definition(&self, tokens: &mut TokenStream) -> Result<Definition, SyntaxError> {
        let mut compiler = Compiler::new(tokens, &self.definitions);
        let (name, mut parameters) = (compiler.parse_new_name()?, 0);
        while compiler.tokens.consume_token(if parameters == 0 { "(" } else { "," }) {
            let parameter = compiler.parse_new_name()?;
            parameters = compiler.declare_variable(parameter, ValueKind::Squares) + 1;
        }
        if parameters > 0 {
            compiler.tokens.expect(")")?;
        }
        compiler.tokens.expect("=")?;
        let body = compiler.parse_expression()?;
        Ok(compiler.build_definition(name, parameters, body))
    }

    fn parse_pattern(&self, tokens: &mut TokenStream) -> Result<Pattern, SyntaxError> {
        let mut compiler = Compiler::new(tokens, &self.definitions);
        let name = compiler.parse_new_name()?;
        compiler.tokens.expect("on")?;
        let subject = match compiler.tokens.take() {
            token if token.text == "position" => Subject::Position,
            token if token.text == "move" => Subject::Move,
            token => return Err(token.reject_token(ExpectedSyntax::Subject)),
        };
        let summary =
            if compiler.tokens.consume_token("summary") { compiler.tokens.take_quoted()? } else { String::new() };
        compiler.tokens.expect("when")?;
        let mut pattern = Pattern { summary, ..compile_condition(&mut compiler, name, subject)? };
        while parse_clause(tokens, &mut pattern)? {}
        Ok(pattern)
    }
}

pub(crate) fn compile_condition(
    compiler: &mut Compiler<'_>,
    name: String,
    subject: Subject,
) -> Result<Pattern, SyntaxError> {
    let body = compiler.parse_expression_as(ValueKind::Condition)?;
    let (definition, bound) =
        (compiler.build_definition(name, 0, (body, ValueKind::Condition)), compiler.bound.clone());
    Ok(Pattern {
        subject,
        summary: String::new(),
        examples: vec![],
        definition,
        bound,
        says: SentenceTemplate::default(),
        shapes: vec![],
    })
}

fn require_variable(pattern: &Pattern, name: &str, token: &PatternToken) -> Result<String, SyntaxError> {
    if pattern.binds(name) {
        return Ok(name.to_owned());
    }
    let name = name.to_owned();
    Err(token.create_error(match find_suggestion(&name, pattern.bound.iter().map(|(name, _)| name.as_str())) {
        Some(suggestion) => SyntaxProblem::MisspelledVariable { name, suggestion },
        None => SyntaxProblem::UnboundVariable { name },
    }))
}

/// Reads a sentence, whose braces must hold the pattern's own names.
pub(crate) fn parse_sentence(tokens: &mut TokenStream, pattern: &Pattern) -> Result<SentenceTemplate, SyntaxError> {
    let token = tokens.peek().clone();
    let says = tokens.take_quoted()?;
    let names = says.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    for name in names.filter(|name| !["us", "them"].contains(name)) {
        require_variable(pattern, name.trim_start_matches('@'), &token)?;
    }
    Ok(SentenceTemplate { text: says, message_id: None })
}

/// Reads one of the lines that may follow a pattern's condition, and returns whether there was one.
pub(crate) fn parse_clause(tokens: &mut TokenStream, pattern: &mut Pattern) -> Result<bool, SyntaxError> {
    let start = tokens.peek().clone();
    if tokens.consume_token("says") {
        pattern.says = parse_sentence(tokens, pattern)?;
    } else if tokens.consume_token("circle") {
        let name = require_variable(pattern, &tokens.take().text, &start)?;
        pattern.shapes.push((name.clone(), name));
    } else if tokens.consume_token("arrow") {
        let tail = require_variable(pattern, &tokens.take().text, &start)?;
        tokens.expect("->")?;
        let head = require_variable(pattern, &tokens.take().text, &start)?;
        pattern.shapes.push((tail, head));
    } else if tokens.consume_token("example") || tokens.consume_token("miss") {
        let fen = tokens.take_quoted()?;
        let moves = if tokens.peek().text.starts_with('"') { tokens.take_quoted()? } else { String::new() };
        pattern.examples.push(Example { line_number: start.line, matches: start.text == "example", fen, moves });
    } else {
        return Ok(false);
    }
    Ok(true)
}
