//! Parses a file of plans.

use std::sync::OnceLock;

use super::playbook::{Fact, LongRangePlan, MAX_FACTS, PlanGoal, Playbook, Rule, SHIPPED, TacticalPlan};
use crate::{
    builtins::ValueKind,
    error::{ExpectedSyntax, SyntaxError, SyntaxProblem},
    expression::Compiler,
    lexer::TokenStream,
    library::{self, Library, compile_condition, parse_clause, parse_sentence},
    pattern::{Pattern, Subject},
    sentence::SentenceTemplate,
};

struct PlanParser<'a> {
    book: &'a mut Playbook,
    library: Library,
    tokens: TokenStream,
    /// Only the sentences of a shipped file are looked up in the catalogue.
    is_shipped: bool,
}

impl Playbook {
    /// The plans that come with Tabiya. A test proves that their files can be read.
    pub fn shipped() -> &'static Playbook {
        static BOOK: OnceLock<Playbook> = OnceLock::new();
        BOOK.get_or_init(|| {
            let mut book = Playbook::default();
            SHIPPED.iter().for_each(|(_, text)| _ = book.read(Library::shipped(), text));
            book
        })
    }

    /// Adds a file's plans. They may use the library's words, and the facts of earlier files.
    pub fn read(&mut self, library: &Library, source: &str) -> Result<(), SyntaxError> {
        let is_shipped = SHIPPED.iter().any(|(_, text)| *text == source);
        let mut reader =
            PlanParser { book: self, library: library.clone(), tokens: library::tokenize_source(source)?, is_shipped };
        loop {
            match reader.tokens.take() {
                token if token.text.is_empty() => return Ok(()),
                token if token.text == "define" => {
                    let definition = reader.library.parse_definition(&mut reader.tokens)?;
                    reader.library.definitions.push(definition);
                }
                token if token.text == "fact" => reader.parse_fact()?,
                token if token.text == "plan" => reader.parse_plan()?,
                token => return Err(token.reject_token(ExpectedSyntax::PlanItem)),
            }
        }
    }
}

impl PlanParser<'_> {
    fn create_message_id(&self, name: &str, suffix: &str) -> Option<String> {
        self.is_shipped.then(|| format!("says-plan-{name}{suffix}"))
    }

    fn create_compiler(&mut self) -> Compiler<'_> {
        Compiler::new(&mut self.tokens, &self.library.definitions)
    }

    /// A compiler that knows the facts. Those about a move are left out of a position's.
    fn create_fact_compiler(&mut self, of_move: bool) -> Compiler<'_> {
        let mut compiler = Compiler::new(&mut self.tokens, &self.library.definitions);
        for fact in &self.book.facts {
            let name = if of_move || !fact.of_move { fact.definition.name.clone() } else { " ".to_owned() };
            compiler.declare_variable(name, fact.definition.kind);
        }
        compiler.reserve_slots(MAX_FACTS);
        compiler
    }

    /// "NAME on move" or "NAME on position".
    fn parse_heading(&mut self) -> Result<(String, bool), SyntaxError> {
        let name = self.create_compiler().parse_new_name()?;
        self.tokens.expect("on")?;
        match self.tokens.take() {
            token if ["move", "position"].contains(&token.text.as_str()) => Ok((name, token.text == "move")),
            token => Err(token.reject_token(ExpectedSyntax::Subject)),
        }
    }

    fn parse_fact(&mut self) -> Result<(), SyntaxError> {
        if self.book.facts.len() == MAX_FACTS {
            return Err(self.tokens.peek().create_error(SyntaxProblem::TooManyFacts { max_facts: MAX_FACTS }));
        }
        let (name, of_move) = self.parse_heading()?;
        self.tokens.expect("=")?;
        let mut compiler = self.create_fact_compiler(of_move);
        let body = compiler.parse_expression()?;
        let definition = compiler.build_definition(name, 0, body);
        self.book.slots = self.book.slots.max(definition.slots);
        self.book.facts.push(Fact { definition, of_move });
        Ok(())
    }

    fn parse_number(&mut self) -> Result<i32, SyntaxError> {
        let sign = if self.tokens.consume_token("-") { -1 } else { 1 };
        let token = self.tokens.take();
        token
            .text
            .parse::<u8>()
            .map(|number| sign * i32::from(number))
            .map_err(|_| token.reject_token(ExpectedSyntax::SmallNumber))
    }

    /// A sequel can use the names that its plan's first move bound.
    fn parse_rule(&mut self, name: &str, id_suffix: &str, inherited: &[(String, usize)]) -> Result<(), SyntaxError> {
        let line = self.tokens.peek().line;
        self.tokens.expect("promise")?;
        let attack = self.parse_number()?;
        let promise = [attack, if self.tokens.consume_token(",") { self.parse_number()? } else { 0 }];
        self.tokens.expect("when")?;
        let mut compiler = self.create_fact_compiler(true);
        for (name, _) in inherited {
            let slot = compiler.declare_variable(name.clone(), ValueKind::Squares);
            compiler.bound.push((name.clone(), slot));
        }
        let mut pattern = compile_condition(&mut compiler, name.to_owned(), Subject::Move)?;
        while parse_clause(&mut self.tokens, &mut pattern)? {}
        pattern.says.message_id = self.create_message_id(name, id_suffix);
        self.book.slots = self.book.slots.max(pattern.definition.slots);
        self.book.rules.push(Rule { gate: pattern.definition.body.gate(MAX_FACTS), pattern, promise, line });
        Ok(())
    }

    fn parse_plan(&mut self) -> Result<(), SyntaxError> {
        let (name, of_move) = self.parse_heading()?;
        if !of_move {
            return self.parse_long_range_plan(name);
        }
        let first = self.book.rules.len();
        let mut goal = None;
        let mut idea = SentenceTemplate::default();
        if self.tokens.consume_token("goal") {
            goal = Some(match self.tokens.take() {
                token if token.text == "mate" => PlanGoal::Mate,
                token if token.text == "material" => PlanGoal::Material,
                token => return Err(token.reject_token(ExpectedSyntax::Goal)),
            });
            self.tokens.expect("idea")?;
            idea = SentenceTemplate {
                text: self.tokens.take_quoted()?,
                message_id: self.create_message_id(&name, "-idea"),
            };
        }
        self.parse_rule(&name, "", &[])?;
        let bound = self.book.rules[first].pattern.bound.clone();
        while goal.is_some() && self.tokens.consume_token("then") {
            self.parse_rule(&name, &format!("-then-{}", self.book.rules.len() - first), &bound)?;
        }
        self.book.plans.push(TacticalPlan { rules: first..self.book.rules.len(), goal, idea });
        Ok(())
    }

    fn parse_pattern(&mut self, name: &str, subject: Subject) -> Result<Pattern, SyntaxError> {
        self.tokens.expect("when")?;
        compile_condition(&mut self.create_compiler(), name.to_owned(), subject)
    }

    fn parse_long_range_plan(&mut self, name: String) -> Result<(), SyntaxError> {
        let mut long_range_plan =
            LongRangePlan { applies: self.parse_pattern(&name, Subject::Position)?, steps: Vec::new() };
        self.tokens.expect("step")?;
        loop {
            let (mut step, mut least) = (self.parse_pattern(&name, Subject::Move)?, None);
            if self.tokens.consume_token("least") {
                let mut compiler = self.create_compiler();
                let body = compiler.parse_expression_as(ValueKind::Number)?;
                least = Some(compiler.build_definition(String::new(), 0, (body, ValueKind::Number)));
            }
            self.tokens.expect("says")?;
            step.says = parse_sentence(&mut self.tokens, &step)?;
            step.says.message_id = self.create_message_id(&name, &format!("-step-{}", long_range_plan.steps.len() + 1));
            long_range_plan.steps.push((step, least));
            if !self.tokens.consume_token("step") {
                self.book.long_range_plans.push(long_range_plan);
                return Ok(());
            }
        }
    }
}
