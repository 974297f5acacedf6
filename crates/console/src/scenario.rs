//! The shipped scenarios, and the parameters of any scenario.

use std::collections::BTreeSet;

use crate::{
    error::{ConsoleError, Result},
    statement::{Statement, StatementKind},
    variables::{Variables, split_references},
};

/// The name and title of each file in `www/scenarios/`.
pub const SCENARIOS: [(&str, &str); 4] = [
    ("compare-engines", "Compare two engines"),
    ("tournament", "A custom tournament"),
    ("assess-engine", "Assess an engine on a suite"),
    ("games-to-quiz", "Turn a PGN into a quiz"),
];

/// Returns the path of a shipped scenario within the site, or `None` if `name` is not one.
pub fn get_shipped_path(name: &str) -> Option<String> {
    SCENARIOS.iter().any(|(shipped, _)| *shipped == name).then(|| format!("scenarios/{name}.scenario"))
}

/// A parameter is a variable that is read before `let`, `set` or `for` assigns it. Only then can its value matter.
#[derive(Default)]
struct ParameterScan<'a> {
    assigned: BTreeSet<&'a str>,
    parameters: BTreeSet<&'a str>,
}

impl<'a> ParameterScan<'a> {
    fn visit_text(&mut self, text: &'a str) {
        let names = split_references(text).map(|(name, _)| name);
        self.parameters.extend(names.filter(|name| !name.is_empty() && !self.assigned.contains(name)));
    }

    fn visit_statements(&mut self, statements: &'a [Statement]) {
        for statement in statements {
            match &statement.kind {
                StatementKind::For { name, items } => {
                    items.iter().for_each(|item| self.visit_text(item));
                    self.assigned.insert(name);
                }
                StatementKind::Assign { name, value } => {
                    self.visit_text(value.get_source());
                    self.assigned.insert(name);
                }
                StatementKind::Repeat { count: text } | StatementKind::Default { value: text, .. } => {
                    self.visit_text(text)
                }
                StatementKind::Print(operand) => self.visit_text(operand.get_source()),
                StatementKind::Expect { actual, expected, .. } => {
                    self.visit_text(actual.get_source());
                    self.visit_text(expected);
                }
                StatementKind::Scenario { name, parameters } => {
                    self.visit_text(name);
                    parameters.iter().for_each(|(_, value)| self.visit_text(value));
                }
                StatementKind::Quit => {}
            }
            self.visit_statements(&statement.body);
        }
    }
}

/// Returns the initial variables of a scenario. Fails if an argument is repeated, or is not one of its parameters.
pub(crate) fn bind_parameters(
    scenario: &str,
    statements: &[Statement],
    arguments: Vec<(String, String)>,
) -> Result<Variables> {
    let mut scan = ParameterScan::default();
    scan.visit_statements(statements);
    let mut variables = Variables::new();
    for (name, value) in arguments {
        if !scan.parameters.contains(name.as_str()) {
            let parameters = scan.parameters.into_iter().map(str::to_owned).collect();
            return Err(ConsoleError::UnknownParameter { scenario: scenario.to_owned(), name, parameters });
        }
        if variables.insert(name.clone(), value).is_some() {
            return Err(ConsoleError::DuplicateParameter { name });
        }
    }
    Ok(variables)
}
