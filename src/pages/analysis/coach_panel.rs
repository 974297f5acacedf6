//! The buttons "Why?", "What is threatened?" and "Plan", and the line of the coach's answer.

use leptos::prelude::*;
use tabiya_chess::{Move, Position, Tree, pgn::Game};
use tabiya_coach::{
    analysis::{CoachBackend, CoachQuestion, TreeCursor, TreeStep, answer_question},
    explanation::PrincipalVariation,
    job::{CoachJob, CoachReply},
};
use tabiya_messages::{Localize, Message, message};
use tabiya_tutor::judge::EngineQuery;

use super::{state::AnalysisState, task_slot::TaskSlot};
use crate::{
    board::Scene,
    components::MoveList,
    services::{engine_runtime, workers},
};

/// `./run bench` reads the time from the end of the last search to the answer.
const SEARCH_END_MARK: &str = "explaining";
const EXPLANATION_MEASURE: &str = "explanation";

struct BrowserCoachBackend;

impl CoachBackend for BrowserCoachBackend {
    async fn search_line(&self, position: &Position, first_move: Option<Move>) -> Option<PrincipalVariation> {
        let query = match first_move {
            Some(first_move) => EngineQuery::for_move(position, first_move),
            None => EngineQuery::for_best_moves(position, &[], 1),
        };
        let evaluations = engine_runtime::evaluate_query(&query).await.ok()?;
        if let Some(performance) = window().performance() {
            _ = performance.mark(SEARCH_END_MARK);
        }
        Some(evaluations.first()?.to_principal_variation(position))
    }

    async fn run_job(&self, job: CoachJob) -> Option<CoachReply> {
        workers::run_coach_job(job).await.ok()?
    }
}

#[derive(Clone, Copy)]
pub struct CoachPanelState {
    message: RwSignal<Option<Message>>,
    /// Replaces the game on the board.
    line: RwSignal<Option<TreeCursor>>,
    pending_question: TaskSlot,
}

impl CoachPanelState {
    pub fn new(state: AnalysisState) -> CoachPanelState {
        let coach = CoachPanelState {
            message: RwSignal::new(None),
            line: RwSignal::new(None),
            pending_question: TaskSlot::default(),
        };
        let handle_change = move |node: &_, previous_node: Option<&_>, _| {
            if previous_node != Some(node) {
                coach.pending_question.cancel_task();
            }
            coach.close_answer();
        };
        let get_node = move || {
            state.notice.track();
            state.current_node.get()
        };
        Effect::watch(get_node, handle_change, false);
        coach
    }

    pub fn close_answer(self) {
        self.message.set(None);
        self.line.set(None);
    }

    /// Returns `None` if no line is shown.
    pub fn build_scene(self) -> Option<Scene> {
        self.line.read().as_ref().map(|line| Scene::from_node(&line.tree, line.node))
    }

    pub fn get_message(self) -> Option<Message> {
        self.message.get()
    }

    /// Returns `false` if no line is shown.
    pub fn apply_step(self, step: TreeStep) -> bool {
        self.line.write().as_mut().map(|line| line.apply_step(step)).is_some()
    }

    fn ask_question(self, question: CoachQuestion, position: Position) {
        self.line.set(None);
        self.message.set(Some(message!("analysis-coach-thinking")));
        self.pending_question.spawn_task(async move {
            let answer = answer_question(question, &position, &BrowserCoachBackend).await;
            if let (CoachQuestion::Why(_), Some(performance)) = (question, window().performance()) {
                _ = performance.measure_with_start_mark(EXPLANATION_MEASURE, SEARCH_END_MARK);
            }
            self.message.try_set(Some(answer.text.to_message()));
            self.line.try_set(answer.line);
        });
    }
}

fn render_line(coach: CoachPanelState) -> AnyView {
    let game = Signal::derive(move || {
        let mut game = Game::new(Position::default());
        if let Some(line) = &*coach.line.read() {
            game.tree = line.tree.clone();
        }
        game
    });
    let node = Signal::derive(move || coach.line.read().as_ref().map_or(Tree::ROOT, |line| line.node));
    let on_pick = Callback::new(move |node| _ = coach.apply_step(TreeStep::To(node)));
    view! {
        <div class="showing">
            <MoveList game at=node on_pick empty="" />
            <div class="actions even">
                <button on:click=move |_| _ = coach.apply_step(TreeStep::Back)>"Previous"</button>
                <button class="primary" on:click=move |_| _ = coach.apply_step(TreeStep::Forward)>"Next move"</button>
                <button on:click=move |_| coach.close_answer() aria-label="Close the line">"Close"</button>
            </div>
        </div>
    }
    .into_any()
}

fn render_questions(coach: CoachPanelState, state: AnalysisState) -> AnyView {
    let get_last_move = move || state.game.read().tree[state.current_node.get()].played;
    let ask_why = move |_| {
        if let Some(played) = untrack(get_last_move) {
            let position = state.game.read_untracked().tree.before(state.current_node.get_untracked()).clone();
            coach.ask_question(CoachQuestion::Why(played), position);
        }
    };
    let ask_about_position = move |question| coach.ask_question(question, untrack(|| state.get_position()));
    view! {
        <div class="actions even asks">
            <button disabled=move || get_last_move().is_none() on:click=ask_why>"Why?"</button>
            <button on:click=move |_| ask_about_position(CoachQuestion::Threat)>"What is threatened?"</button>
            <button on:click=move |_| ask_about_position(CoachQuestion::Plan)>"Plan"</button>
        </div>
    }
    .into_any()
}

#[component]
pub fn CoachPanel(coach: CoachPanelState, state: AnalysisState) -> impl IntoView {
    let has_line = Memo::new(move |_| coach.line.read().is_some());
    move || if has_line.get() { render_line(coach) } else { render_questions(coach, state) }
}
