//! Splits a pattern file into words, operators and quoted texts.

use tabiya_chess::{create_excerpt, notation::normalize_character};

use crate::error::{ExpectedSyntax, SyntaxError, SyntaxProblem};

#[derive(Clone, Debug)]
pub(crate) struct PatternToken {
    /// A quoted text keeps its opening quote, so that it equals no word. The last token is empty.
    pub(crate) text: String,
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl PatternToken {
    pub(crate) fn create_error(&self, cause: SyntaxProblem) -> SyntaxError {
        SyntaxError { line: self.line, column: self.column, cause }
    }

    pub(crate) fn reject_token(&self, expected: ExpectedSyntax) -> SyntaxError {
        self.create_error(match self.text.as_str() {
            "" => SyntaxProblem::UnexpectedEnd { expected },
            text => SyntaxProblem::UnexpectedToken { text: create_excerpt(text.trim_start_matches('"')), expected },
        })
    }
}

pub(crate) struct TokenStream {
    tokens: Vec<PatternToken>,
    at: usize,
}

impl TokenStream {
    pub(crate) fn read(source: &str) -> Result<TokenStream, SyntaxError> {
        let (mut tokens, source) = (Vec::new(), source.replace("\r\n", "\n").replace('\r', "\n"));
        let mut end = PatternToken { text: String::new(), line: 1, column: 1 };
        for (text, line) in source.lines().zip(1..) {
            let chars: Vec<char> = text.chars().filter_map(normalize_character).collect();
            let mut at = 0;
            while let Some(first) = chars.get(at).filter(|first| **first != '#') {
                let token = |length: usize| PatternToken {
                    text: chars[at..at + length].iter().collect(),
                    line,
                    column: at + 1,
                };
                // A hyphen between letters is part of a name, as in back-rank-mate.
                let in_word = |index: &usize| match chars[*index] {
                    '-' => chars.get(index + 1).is_some_and(|next| next.is_alphabetic()),
                    c => c.is_alphanumeric() || c == '_',
                };
                let length = match (first, chars.get(at + 1)) {
                    ('"', _) => {
                        let close = chars[at + 1..].iter().position(|c| *c == '"');
                        close.ok_or_else(|| token(1).create_error(SyntaxProblem::UnclosedQuote))? + 1
                    }
                    ('=' | '!' | '<' | '>', Some('=')) | ('-', Some('>')) => 2,
                    _ if first.is_alphanumeric() => (at..chars.len()).take_while(in_word).count(),
                    _ => 1,
                };
                tokens.extend((!first.is_whitespace()).then(|| token(length)));
                at += length + usize::from(*first == '"');
            }
            (end.line, end.column) = (line, chars.len() + 1);
        }
        tokens.push(end);
        Ok(TokenStream { tokens, at: 0 })
    }

    pub(crate) fn peek(&self) -> &PatternToken {
        &self.tokens[self.at]
    }

    pub(crate) fn take(&mut self) -> PatternToken {
        let token = self.peek().clone();
        self.at += usize::from(!token.text.is_empty());
        token
    }

    pub(crate) fn consume_token(&mut self, text: &str) -> bool {
        self.peek().text == text && !self.take().text.is_empty()
    }

    pub(crate) fn expect(&mut self, text: &'static str) -> Result<(), SyntaxError> {
        if self.consume_token(text) { Ok(()) } else { Err(self.peek().reject_token(ExpectedSyntax::Literal { text })) }
    }

    pub(crate) fn take_quoted(&mut self) -> Result<String, SyntaxError> {
        let token = self.take();
        token.text.strip_prefix('"').map(str::to_owned).ok_or_else(|| token.reject_token(ExpectedSyntax::QuotedText))
    }
}
