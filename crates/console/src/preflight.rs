//! Checks output paths before any statement runs, so that a bad path cannot discard a finished match.
//!
//! The check evaluates only `default`, `set` and `for`. A path that depends on a call's result is checked on saving.

use std::collections::BTreeSet;

use tabiya_engines::LocalFuture;

use crate::{
    call_target::CallTarget,
    error::{ConsoleError, Result},
    host::Host,
    module::Module,
    reader::read_scenario,
    scenario::get_shipped_path,
    statement::{MAX_NESTING, Operand, Statement, StatementKind, parse_statements},
    variables::{Variables, expand_variables},
};

/// The check gives up after this many statements.
const MAX_STEPS: u32 = 20_000;

struct Scope {
    known: Variables,
    /// Variables that have a value which is only known at run time.
    unknown: BTreeSet<String>,
}

impl Scope {
    fn evaluate_text(&self, text: &str) -> Option<String> {
        expand_variables(&self.known, text).ok()
    }

    fn assign_variable(&mut self, name: &str, value: Option<String>) {
        if let Some(value) = value {
            self.known.insert(name.to_owned(), value);
        } else {
            self.known.remove(name);
            self.unknown.insert(name.to_owned());
        }
    }

    /// Marks every variable that `statements` assign as unknown.
    fn invalidate_assignments(&mut self, statements: &[Statement]) {
        for statement in statements {
            if let StatementKind::Assign { name, .. } | StatementKind::For { name, .. } = &statement.kind {
                self.assign_variable(name, None);
            }
            self.invalidate_assignments(&statement.body);
        }
    }
}

struct Preflight<'a> {
    host: &'a dyn Host,
    modules: &'a [&'static Module],
    checked_paths: BTreeSet<String>,
    remaining_steps: u32,
    scenario_depth: usize,
}

/// Fails with a [`ConsoleError::AtLine`] if `statements` would save to a path that `host` refuses.
pub(crate) async fn check_output_paths(
    host: &dyn Host,
    modules: &[&'static Module],
    statements: &[Statement],
    variables: Variables,
) -> Result<()> {
    let mut preflight =
        Preflight { host, modules, checked_paths: BTreeSet::new(), remaining_steps: MAX_STEPS, scenario_depth: 0 };
    preflight.visit_statements(statements, &mut Scope { known: variables, unknown: BTreeSet::new() }).await
}

/// Fails if `name` cannot be a file's name, or `host` cannot write that file.
pub(crate) fn check_output_path(host: &dyn Host, name: &str) -> Result<()> {
    if name.contains(char::is_control) || matches!(name.rsplit('/').next(), Some("" | "." | "..")) {
        return Err(ConsoleError::InvalidFileName { name: name.to_owned() });
    }
    host.check_output_file(name)?;
    if name.rsplit_once('.').is_some_and(|(_, extension)| tabiya_input::is_compressed_extension(extension)) {
        return Err(ConsoleError::CompressedOutput { name: name.to_owned() });
    }
    Ok(())
}

impl Preflight<'_> {
    fn visit_statements<'a>(
        &'a mut self,
        statements: &'a [Statement],
        scope: &'a mut Scope,
    ) -> LocalFuture<'a, Result<()>> {
        Box::pin(async move {
            for statement in statements {
                if self.remaining_steps == 0 {
                    break;
                }
                self.remaining_steps -= 1;
                self.visit_statement(statement, scope).await?;
            }
            Ok(())
        })
    }

    async fn visit_statement(&mut self, Statement { line, kind, body }: &Statement, scope: &mut Scope) -> Result<()> {
        let locate_error = |error: ConsoleError| error.add_line(*line);
        match kind {
            StatementKind::For { name, items } => {
                for item in items {
                    let Some(values) = scope.evaluate_text(item) else {
                        scope.assign_variable(name, None);
                        self.visit_statements(body, scope).await?;
                        scope.invalidate_assignments(body);
                        continue;
                    };
                    for value in values.lines().take(self.remaining_steps as usize) {
                        self.remaining_steps = self.remaining_steps.saturating_sub(1);
                        scope.assign_variable(name, Some(value.to_owned()));
                        self.visit_statements(body, scope).await?;
                    }
                }
            }
            StatementKind::Repeat { count } if scope.evaluate_text(count).is_some_and(|count| count == "0") => {}
            StatementKind::Repeat { .. } => {
                self.visit_statements(body, scope).await?;
                scope.invalidate_assignments(body);
            }
            StatementKind::Assign { name, value } => {
                let value = self.visit_operand(value, scope).map_err(locate_error)?;
                scope.assign_variable(name, value);
            }
            StatementKind::Default { name, .. } if scope.known.contains_key(name) || scope.unknown.contains(name) => {}
            StatementKind::Default { name, value } => scope.assign_variable(name, scope.evaluate_text(value)),
            StatementKind::Print(operand) | StatementKind::Expect { actual: operand, .. } => {
                self.visit_operand(operand, scope).map_err(locate_error)?;
            }
            StatementKind::Scenario { name, parameters } => {
                self.visit_scenario(name, parameters, scope).await.map_err(locate_error)?;
            }
            StatementKind::Quit => self.remaining_steps = 0,
        }
        Ok(())
    }

    /// Returns the operand's value, if it is known.
    fn visit_operand(&mut self, operand: &Operand, scope: &Scope) -> Result<Option<String>> {
        let call = match operand {
            Operand::Text(text) => return Ok(scope.evaluate_text(text)),
            Operand::Call(call) => call,
        };
        if let Ok(CallTarget { function: Some(function), options, .. }) = CallTarget::parse(self.modules, call)
            && let Some(index) = function.output_option
            && let Some(path) = function.split_options(options)?.get(index).and_then(|path| scope.evaluate_text(path))
            && self.checked_paths.insert(path.clone())
        {
            check_output_path(self.host, &path)?;
        }
        Ok(None)
    }

    /// Skips a scenario that cannot be read yet, since an earlier statement may write it.
    async fn visit_scenario(&mut self, name: &str, parameters: &[(String, String)], outer: &Scope) -> Result<()> {
        // Any other name may be a pipe, which can be read only once.
        let is_rereadable = |name: &String| name.ends_with(".scenario") || get_shipped_path(name).is_some();
        let Some(name) = outer.evaluate_text(name).filter(is_rereadable) else { return Ok(()) };
        if self.scenario_depth == MAX_NESTING {
            self.remaining_steps = 0;
            return Ok(());
        }
        let text = read_scenario(self.host, &name).await;
        let Ok(statements) = text.and_then(|text| parse_statements(&text, 1)) else { return Ok(()) };
        let mut scope = Scope { known: Variables::new(), unknown: BTreeSet::new() };
        for (name, value) in parameters {
            scope.assign_variable(name, outer.evaluate_text(value));
        }
        self.scenario_depth += 1;
        let result = self.visit_statements(&statements, &mut scope).await;
        self.scenario_depth -= 1;
        result.map_err(|cause| ConsoleError::InScenario { name, cause: Box::new(cause) })
    }
}
