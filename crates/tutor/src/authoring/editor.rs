//! The studio's editor as a state machine: a draft's text, the selection in it, and its undo history.

use std::sync::Arc;

use tabiya_chess::{
    Bitboard, Move, NodeId, Square, Tree,
    movetext::{Notes, glyph},
    prelude::*,
    shapes::Shape,
};

use super::{
    checker::AlternativeMove,
    draft::{Draft, DraftSection, StepKind},
    edit_history::EditHistory,
    formatting::format_line,
    templates::DEFAULT_PASS_MARK,
};
use crate::{
    Diagnostic,
    judge::{Verdict, line},
    lesson::{Choice, Goal, SoloGoal, Step, Task},
};

/// An empty value removes its key, unless the format requires it.
#[derive(Clone, Debug)]
pub enum KeyValue {
    Text(String),
    Number(Option<i64>),
    List(Vec<String>),
}

/// Unless it has an index, an event applies to the selected step.
#[derive(Clone, Debug)]
pub enum EditorEvent {
    /// The author typed in the file's text.
    ReplaceText(String),
    /// Another tab saved this text.
    ReceiveText(String),
    Undo,
    Redo,
    SelectStep(usize),
    /// Selects the step that contains `line`, which counts from 1.
    MoveCaret {
        line: usize,
    },
    AddStep,
    DeleteStep,
    MoveStep {
        offset: isize,
    },
    /// Appends the source of each step. They replace a first step that is still blank.
    AppendSteps(Vec<String>),
    SetHeaderKey(&'static str, KeyValue),
    SetQuiz(bool),
    /// Replaces the first concept that the lesson teaches.
    SetMainConcept(String),
    SetStepKey(&'static str, KeyValue),
    SetKind(StepKind),
    SetTitle(String),
    SetProse(String),
    SetGoal(String),
    SetChoices(Vec<Choice>),
    SetPosition {
        fen: String,
    },
    /// Toggles a square of a click task, or a star.
    ToggleSquare(Square),
    Line(LineEvent),
}

/// An event on the selected step's line, at the selected move.
#[derive(Clone, Debug)]
pub enum LineEvent {
    PlayMove(Move),
    SelectPath(Vec<usize>),
    StepBack,
    StepForward,
    MarkMove(Verdict),
    DeleteMove,
    SetComment(String),
    ToggleShape(Shape),
    AddAlternative(AlternativeMove, Verdict),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EditorEffects {
    /// The text must be stored, and sent to other tabs.
    pub saves_text: bool,
    /// The form's fields must read their values again. They do not after typing, which would move the caret.
    pub reloads_fields: bool,
}

/// The squares of a step that are chosen on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SquareSelection {
    Answers(Bitboard),
    Stars(Bitboard),
}

impl SquareSelection {
    /// `step` is `None` if it has an error, as it does before its first square is chosen.
    pub fn from_step(draft: &Draft, step_index: usize, step: Option<&Step>) -> Option<SquareSelection> {
        let squares = match step.map(|step| &step.task) {
            Some(Task::Click { squares, .. } | Task::Goal(Goal::Solo { aim: SoloGoal::Stars(squares), .. })) => {
                *squares
            }
            _ => Bitboard::EMPTY,
        };
        let keys = draft.get_keys(DraftSection::Step(step_index));
        if keys.has_key("click") {
            return Some(SquareSelection::Answers(squares));
        }
        (keys.get_text("goal") == "stars").then_some(SquareSelection::Stars(squares))
    }
}

/// Returns the step's line, or its position alone if its task has none.
pub fn get_step_tree(step: &Step) -> Tree {
    match &step.task {
        Task::Line(script) | Task::Show(script) => script.tree.clone(),
        _ => Tree::new(step.position.clone()),
    }
}

/// Sets the move's glyph. The main line is the solution, so the first correct sibling becomes the main move.
fn mark_move(tree: &mut Tree, id: NodeId, verdict: Verdict) {
    let Some(parent) = tree[id].parent() else { return };
    let verdict_glyph = match verdict {
        Verdict::Solves => None,
        Verdict::Good => Some(glyph::INTERESTING),
        Verdict::Wrong => Some(glyph::MISTAKE),
    };
    tree[id].glyphs.retain(|number| *number > glyph::DUBIOUS);
    tree[id].glyphs.splice(..0, verdict_glyph);
    let mut siblings = tree[parent].children().iter().copied();
    if let Some(solution) = siblings.find(|sibling| line::get_marked_verdict(tree, *sibling) == Verdict::Solves) {
        tree.lead_with(solution);
    }
}

/// Returns `None` if `candidate` is illegal at `parent`.
fn add_move(tree: &mut Tree, parent: NodeId, candidate: Move) -> Option<NodeId> {
    tree[parent].position.is_legal(candidate).then(|| tree.play(parent, candidate))
}

fn set_key(draft: &mut Draft, section: DraftSection, key: &str, value: KeyValue) -> Result<(), Diagnostic> {
    match value {
        KeyValue::Text(text) => draft.set_text(section, key, &text),
        KeyValue::Number(number) => draft.set_number(section, key, number),
        KeyValue::List(items) => draft.set_list(section, key, &items),
    }
}

#[derive(Clone, Debug)]
pub struct DraftEditor {
    text: String,
    draft: Result<Arc<Draft>, Diagnostic>,
    step_index: usize,
    /// The child indexes from the root of the step's line to the selected move.
    path: Vec<usize>,
    history: EditHistory,
}

impl DraftEditor {
    pub fn new(text: String) -> DraftEditor {
        let draft = Draft::parse(&text).map(Arc::new);
        DraftEditor { text, draft, step_index: 0, path: Vec::new(), history: EditHistory::default() }
    }

    pub fn get_text(&self) -> &str {
        &self.text
    }

    pub fn get_draft(&self) -> Result<Arc<Draft>, Diagnostic> {
        self.draft.clone()
    }

    pub fn get_step_index(&self) -> usize {
        self.step_index
    }

    pub fn get_path(&self) -> &[usize] {
        &self.path
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Whether [`EditorEvent::SetPosition`] with `fen` would remove the step's moves and their comments.
    pub fn would_discard_line(&self, fen: &str) -> bool {
        self.draft.as_deref().is_ok_and(|draft| draft.clone().set_position(self.step_index, fen) == Ok(false))
    }

    /// `now` is in milliseconds. After an error, the editor is unchanged.
    pub fn handle_event(&mut self, event: EditorEvent, now: u64) -> Result<EditorEffects, Diagnostic> {
        use EditorEvent::*;
        let index = self.step_index;
        let section = DraftSection::Step(index);
        let mut effects = EditorEffects {
            saves_text: false,
            reloads_fields: matches!(event, ReceiveText(_) | Undo | Redo | SetQuiz(_)),
        };
        let mut next_step_index = None;
        let edited_text = match event {
            ReplaceText(text) => Some(text),
            ReceiveText(text) => {
                self.record_text(text, now);
                None
            }
            Undo | Redo => {
                let navigate = if matches!(event, Undo) { EditHistory::undo_change } else { EditHistory::redo_change };
                if let Some(text) = navigate(&mut self.history, &self.text) {
                    self.set_text(text);
                    effects.saves_text = true;
                }
                None
            }
            SelectStep(step_index) => {
                next_step_index = Some(step_index);
                None
            }
            MoveCaret { line } => {
                if let Some(step_index) = self.draft.as_ref().ok().and_then(|draft| draft.find_step_at_line(line))
                    && step_index != index
                {
                    self.step_index = step_index;
                    self.path.clear();
                }
                None
            }
            AddStep => {
                next_step_index = Some(index + 1);
                self.edit_draft(|draft| draft.add_step_after(index))?
            }
            DeleteStep => {
                next_step_index = Some(index);
                self.edit_draft(|draft| draft.remove_step(index).map(drop))?
            }
            MoveStep { offset } => self.edit_draft(|draft| {
                next_step_index = index.checked_add_signed(offset).filter(|target| *target < draft.steps.len());
                let Some(target) = next_step_index else { return Ok(()) };
                let source = draft.remove_step(index)?;
                draft.insert_step(target, &source)
            })?,
            AppendSteps(sources) => self.edit_draft(|draft| {
                if draft.is_blank_step(0) && !sources.is_empty() {
                    draft.remove_step(0)?;
                }
                sources.iter().try_for_each(|source| draft.insert_step(usize::MAX, source))
            })?,
            SetHeaderKey(key, value) => self.edit_draft(|draft| set_key(draft, DraftSection::Header, key, value))?,
            SetQuiz(true) => {
                self.edit_draft(|draft| draft.set_number(DraftSection::Header, "quiz.pass", Some(DEFAULT_PASS_MARK)))?
            }
            SetQuiz(false) => self.edit_draft(|draft| draft.remove_key(DraftSection::Header, "quiz"))?,
            SetMainConcept(id) => self.edit_draft(|draft| {
                let mut concepts = draft.get_keys(DraftSection::Header).get_list("teaches");
                concepts.splice(..concepts.len().min(1), [id]);
                draft.set_list(DraftSection::Header, "teaches", &concepts)
            })?,
            SetStepKey(key, value) => self.edit_draft(|draft| set_key(draft, section, key, value))?,
            SetKind(kind) => {
                next_step_index = Some(index);
                self.edit_draft(|draft| draft.set_kind(index, kind))?
            }
            SetTitle(title) => self.edit_draft(|draft| draft.set_title(index, &title))?,
            SetProse(prose) => self.edit_draft(|draft| draft.set_prose(index, &prose))?,
            SetGoal(goal) => self.edit_draft(|draft| {
                ["stars", "moves", "safe"].into_iter().try_for_each(|key| draft.remove_key(section, key))?;
                draft.set_text(section, "goal", &goal)
            })?,
            SetChoices(choices) => self.edit_draft(|draft| draft.set_choices(index, &choices))?,
            SetPosition { fen } => {
                next_step_index = Some(index);
                self.edit_draft(|draft| draft.set_position(index, &fen).map(drop))?
            }
            ToggleSquare(square) => self.edit_draft(|draft| toggle_square(draft, index, square))?,
            Line(event) => self.edit_line(event)?,
        };
        if let Some(text) = edited_text {
            effects.saves_text = self.record_text(text, now);
        }
        if let Some(step_index) = next_step_index {
            self.step_index = step_index;
            self.path.clear();
            effects.reloads_fields = true;
        }
        if let Ok(draft) = &self.draft {
            self.step_index = self.step_index.min(draft.steps.len().saturating_sub(1));
        }
        Ok(effects)
    }

    fn set_text(&mut self, text: String) {
        self.draft = Draft::parse(&text).map(Arc::new);
        self.text = text;
    }

    /// Sets the text as an undoable change. Returns `false` if it is unchanged.
    fn record_text(&mut self, text: String, now: u64) -> bool {
        let is_changed = text != self.text;
        if is_changed {
            self.history.record_change(&self.text, &text, now);
            self.set_text(text);
        }
        is_changed
    }

    /// Applies `edit` to a copy of the draft. Returns its text, or `None` if `edit` changed nothing.
    fn edit_draft(
        &self,
        edit: impl FnOnce(&mut Draft) -> Result<(), Diagnostic>,
    ) -> Result<Option<String>, Diagnostic> {
        let original = self.get_draft()?;
        let mut draft = Draft::clone(&original);
        edit(&mut draft)?;
        Ok((draft.get_text() != original.get_text()).then(|| draft.get_text().to_owned()))
    }

    /// Updates the selected move, and returns the edited text. Does nothing if the step has an error.
    fn edit_line(&mut self, event: LineEvent) -> Result<Option<String>, Diagnostic> {
        let Some(Ok(step)) = self.get_draft()?.parse_step(self.step_index) else { return Ok(None) };
        let section = DraftSection::Step(self.step_index);
        let has_line = matches!(step.task, Task::Line(_) | Task::Show(_));
        let mut tree = get_step_tree(&step);
        let original_line = format_line(&tree);
        let mut node = tree.follow(&self.path);
        let mut root_shapes = None;
        match event {
            // The shapes of the initial position are a key of their own, which a step of any kind can have.
            LineEvent::ToggleShape(shape) if node == Tree::ROOT => {
                tree[node].notes.shapes.clear();
                shape.toggle(root_shapes.insert(step.shapes.clone()));
            }
            _ if !has_line => {}
            LineEvent::ToggleShape(shape) => shape.toggle(&mut tree[node].notes.shapes),
            LineEvent::PlayMove(played) => node = add_move(&mut tree, node, played).unwrap_or(node),
            LineEvent::SelectPath(path) => node = tree.follow(&path),
            LineEvent::StepBack => node = tree[node].parent().unwrap_or(node),
            LineEvent::StepForward => node = tree[node].next().unwrap_or(node),
            LineEvent::MarkMove(verdict) => mark_move(&mut tree, node, verdict),
            LineEvent::DeleteMove => {
                tree.remove(node);
                node = tree[node].parent().unwrap_or(node);
            }
            LineEvent::SetComment(comment) => tree[node].notes.text = comment,
            LineEvent::AddAlternative(alternative, verdict) => {
                let parent = tree.follow(&alternative.path);
                if alternative.step_index == self.step_index
                    && let Some(id) = add_move(&mut tree, parent, alternative.played)
                {
                    mark_move(&mut tree, id, verdict);
                }
            }
        }
        let line = format_line(&tree);
        let text = self.edit_draft(|draft| {
            if line != original_line {
                draft.set_text(section, "line", &line)?;
            }
            match root_shapes {
                Some(shapes) => draft.set_text(section, "shapes", &Notes { shapes, ..Notes::default() }.to_string()),
                None => Ok(()),
            }
        })?;
        self.path = tree.path(node);
        Ok(text)
    }
}

fn toggle_square(draft: &mut Draft, step_index: usize, square: Square) -> Result<(), Diagnostic> {
    let step = draft.parse_step(step_index).and_then(Result::ok);
    let (key, squares) = match SquareSelection::from_step(draft, step_index, step.as_ref()) {
        Some(SquareSelection::Answers(squares)) => ("click", squares),
        Some(SquareSelection::Stars(squares)) => ("stars", squares),
        None => return Ok(()),
    };
    let names: Vec<String> = (squares ^ square).into_iter().map(|square| square.to_string()).collect();
    draft.set_text(DraftSection::Step(step_index), key, &names.join(" "))
}
