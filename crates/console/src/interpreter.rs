//! Runs statements: typed lines, and scenarios.

use tabiya_engines::LocalFuture;

use crate::{
    call_target::CallTarget,
    completion::list_completions,
    error::{ConsoleError, Result, StatementError},
    help,
    host::Host,
    module::{Call, Module},
    modules::SHIPPED_MODULES,
    preflight::check_output_paths,
    reader::read_scenario,
    scenario::bind_parameters,
    statement::{
        MAX_NESTING, MAX_SCENARIO_SIZE, Operand, Statement, StatementKind, count_opened_loops, parse_statements,
    },
    syntax::split_first_word,
    variables::{Variables, expand_variables},
    workspace::Workspace,
};

/// The maximum number of statements and iterations for one typed line or one top-level scenario.
const MAX_STEPS: u32 = 1_000_000;

/// The lines of a loop whose `end` has not been typed yet.
#[derive(Default)]
struct PendingBlock {
    text: String,
    line_count: usize,
    open_loop_count: isize,
}

pub struct Console<'a> {
    host: &'a dyn Host,
    modules: Vec<&'static Module>,
    workspace: Workspace,
    variables: Variables,
    pending_block: PendingBlock,
    step_count: u32,
    scenario_depth: usize,
    has_quit: bool,
}

impl<'a> Console<'a> {
    pub fn new(host: &'a dyn Host) -> Console<'a> {
        Console {
            host,
            modules: SHIPPED_MODULES.to_vec(),
            workspace: Workspace::default(),
            variables: Variables::new(),
            pending_block: PendingBlock::default(),
            step_count: 0,
            scenario_depth: 0,
            has_quit: false,
        }
    }

    /// Adds `module` to the shipped ones.
    #[must_use]
    pub fn with(mut self, module: &'static Module) -> Console<'a> {
        self.modules.push(module);
        self
    }

    /// Returns true while a typed loop awaits its `end`.
    pub fn is_in_block(&self) -> bool {
        self.pending_block.line_count > 0
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Returns the byte offset of the last word of `line`, and its completions.
    pub fn complete_line(&self, line: &str) -> (usize, Vec<String>) {
        list_completions(&self.modules, &self.variables, line)
    }

    /// Runs `line` and prints its result. A loop runs when its `end` arrives.
    ///
    /// `line_number` locates errors in a stream. Without it, only an error inside a loop has a line number.
    pub async fn run_line(&mut self, line: &str, line_number: Option<usize>) -> Result<()> {
        let block = &mut self.pending_block;
        block.text.extend([line, "\n"]);
        block.line_count += 1;
        block.open_loop_count += count_opened_loops(line);
        if (1..=MAX_NESTING as isize).contains(&block.open_loop_count) && block.text.len() <= MAX_SCENARIO_SIZE {
            return Ok(());
        }
        let PendingBlock { text, line_count, .. } = std::mem::take(block);
        let first_line = line_number.unwrap_or(0).saturating_sub(line_count) + 1;
        match self.run_block(&text, first_line).await {
            Err(ConsoleError::AtLine { cause, .. }) if line_number.is_none() && line_count == 1 => Err(*cause),
            result => result,
        }
    }

    /// Runs the scenario `text` with its own variables, which start as `arguments`. `name` identifies it in errors.
    pub async fn run_scenario(&mut self, name: &str, text: &str, arguments: Vec<(String, String)>) -> Result<()> {
        if self.scenario_depth == MAX_NESTING {
            return Err(ConsoleError::ScenarioNestingLimit { limit: MAX_NESTING });
        }
        let locate_error = |cause| ConsoleError::InScenario { name: name.to_owned(), cause: Box::new(cause) };
        let statements = parse_statements(text, 1).map_err(locate_error)?;
        if statements.is_empty() {
            return Err(ConsoleError::EmptyScenario { name: name.to_owned() });
        }
        let variables = bind_parameters(name, &statements, arguments)?;
        check_output_paths(self.host, &self.modules, &statements, variables.clone()).await.map_err(locate_error)?;
        if self.scenario_depth == 0 {
            self.step_count = 0;
        }
        let outer_variables = std::mem::replace(&mut self.variables, variables);
        self.scenario_depth += 1;
        let result = self.run_statements(&statements).await;
        self.scenario_depth -= 1;
        self.variables = outer_variables;
        result.map_err(locate_error)
    }

    async fn run_block(&mut self, text: &str, first_line: usize) -> Result<()> {
        let statements = parse_statements(text, first_line)?;
        if statements.iter().any(|statement| !statement.body.is_empty()) {
            check_output_paths(self.host, &self.modules, &statements, self.variables.clone()).await?;
        }
        self.step_count = 0;
        self.run_statements(&statements).await
    }

    fn run_statements<'b>(&'b mut self, statements: &'b [Statement]) -> LocalFuture<'b, Result<()>> {
        Box::pin(async move {
            for statement in statements {
                if self.has_quit {
                    break;
                }
                // An error from a loop's body already has the line of the statement that failed.
                self.run_statement(statement).await.map_err(|error| match error {
                    ConsoleError::AtLine { .. } => error,
                    _ => error.add_line(statement.line),
                })?;
            }
            Ok(())
        })
    }

    async fn run_statement(&mut self, Statement { kind, body, .. }: &Statement) -> Result<()> {
        self.count_step()?;
        match kind {
            StatementKind::For { name, items } => {
                let values = items.iter().map(|item| self.expand_text(item)).collect::<Result<Vec<_>>>()?;
                for value in values.iter().flat_map(|value| value.lines()) {
                    self.count_step()?;
                    self.variables.insert(name.clone(), value.to_owned());
                    self.run_statements(body).await?;
                }
            }
            StatementKind::Repeat { count } => {
                for _ in 0..self.expand_text(count)?.parse::<u32>().map_err(|_| StatementError::InvalidRepeat)? {
                    self.count_step()?;
                    self.run_statements(body).await?;
                }
            }
            StatementKind::Assign { name, value } => {
                let value = self.evaluate_operand(value).await?;
                self.variables.insert(name.clone(), value);
            }
            StatementKind::Default { name, value } => {
                if !self.variables.contains_key(name) {
                    self.variables.insert(name.clone(), self.expand_text(value)?);
                }
            }
            StatementKind::Print(operand) => {
                let text = self.evaluate_operand(operand).await?;
                if !text.is_empty() {
                    self.host.print_line(&text)?;
                }
            }
            StatementKind::Expect { actual, comparison, expected } => {
                let expected = self.expand_text(expected)?;
                comparison.check_values(self.evaluate_operand(actual).await?, expected)?;
            }
            StatementKind::Scenario { name, parameters } => {
                let name = self.expand_text(name)?;
                let expand_argument = |(name, value): &(String, String)| Ok((name.clone(), self.expand_text(value)?));
                let arguments = parameters.iter().map(expand_argument).collect::<Result<_>>()?;
                self.run_scenario(&name, &read_scenario(self.host, &name).await?, arguments).await?;
            }
            StatementKind::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn count_step(&mut self) -> Result<()> {
        self.step_count += 1;
        if self.step_count > MAX_STEPS { Err(ConsoleError::StepLimit) } else { Ok(()) }
    }

    fn expand_text(&self, text: &str) -> Result<String> {
        expand_variables(&self.variables, text)
    }

    async fn evaluate_operand(&mut self, operand: &Operand) -> Result<String> {
        match operand {
            Operand::Text(text) => self.expand_text(text),
            Operand::Call(text) => self.run_call(text).await,
        }
    }

    async fn run_call(&mut self, text: &str) -> Result<String> {
        let (word, rest) = split_first_word(text);
        let CallTarget { module, component, function, options } = match word.to_lowercase().as_str() {
            "modules" if rest.is_empty() => return Ok(help::format_module_list(&self.modules)),
            "modules" => return Err(StatementError::UnexpectedOptions { keyword: "modules" }.into()),
            "help" | "?" => return help::format_topic(&self.modules, rest),
            _ => CallTarget::parse(&self.modules, text)?,
        };
        let Some(function) = function else { return Ok(help::format_module(module)) };
        let options = function.split_options(options)?.into_iter().map(|option| self.expand_text(option));
        let call = Call {
            options: options.collect::<Result<_>>()?,
            bench: &mut self.workspace,
            host: self.host,
            component: component.or(module.components.first()).map_or("", |component| component.name),
            is_component_explicit: component.is_some(),
            function,
        };
        (function.run)(call).await
    }
}
