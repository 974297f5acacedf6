//! The ids and variables of the English catalogues, read at compile time.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::Path,
    sync::OnceLock,
};

use fluent_syntax::ast::{self, Expression, InlineExpression, Pattern, PatternElement};
use thiserror::Error;

#[derive(Debug, Error)]
pub enum CheckError {
    #[error("cannot read www/locales/en: {0}")]
    Io(#[from] io::Error),
    #[error("{path}:{line}: {cause}")]
    Syntax { path: String, line: usize, cause: fluent_syntax::parser::ParserError },
    #[error("the message `{id}` is defined twice, the second time in {path}")]
    Duplicate { id: String, path: String },
    #[error("www/locales/en has no message `{0}`")]
    UnknownId(String),
}

#[derive(Default)]
pub struct CatalogueEntry {
    pub path: String,
    variables: Vec<String>,
    /// The ids of the messages that this one includes. They see the same variables.
    references: Vec<String>,
}

#[derive(Default)]
pub struct CatalogueIndex(BTreeMap<String, CatalogueEntry>);

pub fn get_catalogue() -> Result<&'static CatalogueIndex, &'static CheckError> {
    static CATALOGUE: OnceLock<Result<CatalogueIndex, CheckError>> = OnceLock::new();
    CATALOGUE.get_or_init(read_catalogue).as_ref()
}

fn read_catalogue() -> Result<CatalogueIndex, CheckError> {
    let mut catalogue = CatalogueIndex::default();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../www/locales/en"))? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "ftl") {
            catalogue.add_file(&path.to_string_lossy(), &fs::read_to_string(&path)?)?;
        }
    }
    Ok(catalogue)
}

impl CatalogueIndex {
    fn add_file(&mut self, path: &str, source: &str) -> Result<(), CheckError> {
        let resource = fluent_syntax::parser::parse(source).map_err(|(_, mut errors)| {
            let cause = errors.swap_remove(0);
            let line = 1 + source.bytes().take(cause.pos.start).filter(|byte| *byte == b'\n').count();
            CheckError::Syntax { path: path.to_owned(), line, cause }
        })?;
        for item in resource.body {
            if let ast::Entry::Message(ast::Message { id, value: Some(pattern), .. }) = item {
                let mut entry = CatalogueEntry { path: path.to_owned(), ..CatalogueEntry::default() };
                entry.visit_pattern(&pattern);
                if self.0.insert(id.name.to_owned(), entry).is_some() {
                    return Err(CheckError::Duplicate { id: id.name.to_owned(), path: path.to_owned() });
                }
            }
        }
        Ok(())
    }

    pub fn get_entry(&self, id: &str) -> Result<&CatalogueEntry, CheckError> {
        self.0.get(id).ok_or_else(|| CheckError::UnknownId(id.to_owned()))
    }

    /// Returns the variables of the message `id` and of all the messages that it includes.
    pub fn collect_variables(&self, id: &str) -> Result<BTreeSet<String>, CheckError> {
        let mut variables = BTreeSet::new();
        let mut visited = BTreeSet::new();
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            if visited.insert(id) {
                let entry = self.get_entry(id)?;
                variables.extend(entry.variables.iter().cloned());
                pending.extend(entry.references.iter().map(String::as_str));
            }
        }
        Ok(variables)
    }
}

impl CatalogueEntry {
    fn visit_pattern(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.visit_expression(expression);
            }
        }
    }

    fn visit_expression(&mut self, expression: &Expression<&str>) {
        match expression {
            Expression::Inline(inline) => self.visit_inline(inline),
            Expression::Select { selector, variants } => {
                self.visit_inline(selector);
                for variant in variants {
                    self.visit_pattern(&variant.value);
                }
            }
        }
    }

    fn visit_inline(&mut self, inline: &InlineExpression<&str>) {
        match inline {
            InlineExpression::VariableReference { id } => self.variables.push(id.name.to_owned()),
            InlineExpression::MessageReference { id, .. } => self.references.push(id.name.to_owned()),
            InlineExpression::Placeable { expression } => self.visit_expression(expression),
            InlineExpression::FunctionReference { arguments, .. } => {
                for argument in &arguments.positional {
                    self.visit_inline(argument);
                }
            }
            _ => {}
        }
    }
}
