//! The page of one game's review, which renders a [`Walkthrough`].

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use tabiya_chess::pgn::{Entry, Game};
use tabiya_coach::review::ReviewReport;
use tabiya_messages::{List, Localize, Message, message, text};
use tabiya_storage::reviews::ReviewedGame;
use tabiya_tutor::{
    daily_plan::PlanItem,
    lesson::Step,
    player::{StepAttempt, StepMode, StepPhase},
    progress::EventKind,
    session::walkthrough::{Walkthrough, WalkthroughEffect, WalkthroughEvent, WalkthroughPhase},
};

use crate::{
    components::{
        Icon, Notice,
        lesson::{StepController, StepView},
        practice::render_plan_card,
        render_evaluation_graph, render_when_loaded,
    },
    navigation,
    platform::{self, files},
    route::Route,
    services::{history::History, review_queue},
};

/// The maximum number of lessons recommended after a game.
const MAX_RECOMMENDATIONS: usize = 3;

#[derive(Clone, Copy)]
struct WalkthroughState {
    history: History,
    stored: StoredValue<ReviewedGame>,
    report: StoredValue<ReviewReport>,
    walkthrough: RwSignal<Walkthrough>,
}

impl WalkthroughState {
    /// Returns the step to begin, if `event` leads to one.
    fn dispatch_event(self, event: WalkthroughEvent) -> Option<Arc<Step>> {
        match self.walkthrough.try_update(|walkthrough| walkthrough.handle_event(event))?? {
            WalkthroughEffect::BeginStep(step) => Some(step),
            WalkthroughEffect::RecordDrill(attempt) => {
                self.history.record_event(EventKind::PuzzleAttempted(attempt));
                None
            }
        }
    }

    fn get_step_index(self) -> Option<usize> {
        self.walkthrough.try_with_untracked(Walkthrough::get_step_index)?
    }

    fn create_annotated_game(self) -> Game {
        let mut game = self.stored.read_value().game.clone();
        self.report.read_value().annotate_tree(&mut game.tree);
        game
    }
}

fn render_failure(cause: Message) -> AnyView {
    view! { <Notice title="The game could not be reviewed"><p>{cause.render()}</p><p><a href="#/review">"Your games"</a></p></Notice> }.into_any()
}

#[component]
pub fn WalkthroughPage(id: String) -> impl IntoView {
    platform::set_title("Game review");
    let history = expect_context::<History>();
    render_when_loaded("", async { Ok(()) }, move |()| {
        let id = id.clone();
        let partial_report = RwSignal::new(ReviewReport::default());
        let result = RwSignal::new(None);
        spawn_local(async move {
            let on_progress = |report| partial_report.try_set(report).is_none();
            result.try_set(Some(review_queue::load_reviewed_game(&id, on_progress).await));
        });
        (move || match result.get() {
            None => view! {
                <section class="sheet narrow finale"><h1>"Going through your game…"</h1>{move || render_evaluation_graph(&partial_report.read(), None)}</section>
            }
            .into_any(),
            Some(Err(error)) => render_failure(message!("review-game-failed", error = error.to_message())),
            Some(Ok(None)) => render_failure(message!("review-game-missing")),
            Some(Ok(Some(stored))) => untrack(|| render_walkthrough(history, stored)),
        })
        .into_any()
    })
}

fn render_walkthrough(history: History, mut stored: ReviewedGame) -> AnyView {
    let report = stored.report.take().unwrap_or_default();
    let walkthrough = RwSignal::new(Walkthrough::new(stored.id.clone(), &stored.game, &report, stored.color));
    let state =
        WalkthroughState { history, stored: StoredValue::new(stored), report: StoredValue::new(report), walkthrough };
    let is_in_steps = Memo::new(move |_| walkthrough.read().get_step_index().is_some());
    (move || if is_in_steps.get() { untrack(|| render_steps(state)) } else { untrack(|| render_summary(state)) })
        .into_any()
}

fn render_summary(state: WalkthroughState) -> AnyView {
    let walkthrough = state.walkthrough.get_untracked();
    let summary = walkthrough.get_summary();
    let report = state.report.read_value();
    let color = state.stored.read_value().color;
    let is_completed = walkthrough.get_phase() == WalkthroughPhase::Completed;
    let has_steps = walkthrough.has_steps();

    let notable_moves = report.count_notable_moves(color);
    let mut sentences = vec![
        text!("review-accuracy", accuracy = summary.accuracy, opponent_accuracy = report.compute_accuracy(!color)),
        if notable_moves.is_empty() {
            text!("review-no-notable-moves")
        } else {
            text!("review-notable-moves", moves = List::and(notable_moves.iter().map(Localize::to_message)))
        },
    ];
    if is_completed && !summary.drills.is_empty() {
        sentences.push(text!("review-drills-scheduled"));
    }
    let start_label = if is_completed {
        text!("review-repeat-walkthrough")
    } else {
        text!("review-start-walkthrough", count = walkthrough.get_moment_count())
    };
    let learner = state.history.learner.get_untracked().unwrap_or_default();
    let cards = learner
        .list_game_recommendations(summary)
        .filter(|_| is_completed)
        .take(MAX_RECOMMENDATIONS)
        .map(|recommendation| render_plan_card(&PlanItem::from_recommendation(&learner, recommendation)))
        .collect_view();
    let open_analysis =
        move |_| navigation::open_analysis(&Entry { game: state.create_annotated_game(), error: None }, color);
    let download_pgn = move |_| {
        files::download_file("review.pgn", gloo_file::Blob::new(state.create_annotated_game().to_pgn().as_str()))
    };
    platform::schedule_focus("h1");
    view! {
        <div class="sheet narrow">
            <section class="finale">
                <h1 tabindex="-1">{summary.title.clone()}</h1>
                <p role="status">{sentences.join(" ")}</p>
                {render_evaluation_graph(&report, None)}
                <div class="actions">
                    <button class="large" class:primary=!is_completed hidden=!has_steps on:click=move |_| _ = state.dispatch_event(WalkthroughEvent::Start)>{start_label}</button>
                    <a class="button large" class:primary=is_completed || !has_steps href=Route::review("").href()>"All your games"</a>
                </div>
                <div class="actions">
                    <button class="quiet" on:click=open_analysis>"Open on the analysis board"</button>
                    <button class="quiet" on:click=download_pgn>"Download PGN"</button>
                </div>
            </section>
            <ul class="cards">{cards}</ul>
        </div>
    }
    .into_any()
}

fn render_steps(state: WalkthroughState) -> AnyView {
    let walkthrough = state.walkthrough;
    let Some(first_step) = walkthrough.read_untracked().get_current_step().cloned() else { return ().into_any() };
    let on_attempt = Callback::new(move |(_, attempt): (Arc<Step>, StepAttempt)| {
        if let Some(step_index) = state.get_step_index() {
            let StepAttempt { verdict, hint_count, .. } = attempt;
            state.dispatch_event(WalkthroughEvent::Attempt { step_index, verdict, hint_count });
        }
    });
    let get_hint_key = Callback::new(move |_| walkthrough.read_untracked().get_hint_key());
    let controller = StepController::new(first_step, StepMode::Lesson, on_attempt).with_hint_log(get_hint_key);
    let on_next = Callback::new(move |()| {
        if let Some(step_index) = state.get_step_index()
            && let Some(step) = state.dispatch_event(WalkthroughEvent::Advance { step_index })
        {
            controller.begin_step(step);
        }
    });
    let moment = Memo::new(move |_| walkthrough.read().get_current_moment());
    let moment_count = walkthrough.read_untracked().get_moment_count();
    let format_moment_number =
        move || moment.get().map(|moment| text!("review-moment-number", number = moment.number, count = moment_count));
    let next_label = Signal::derive(move || if controller.step.read().is_exercise() { "See why" } else { "Next" });
    let has_failed = move || controller.player.read().get_phase() == StepPhase::Failed;
    let offers = move || view! { <button class="quiet skip" hidden=move || !has_failed() on:click=move |_| on_next.run(())>"Show me"</button> };
    platform::schedule_focus("#step-title");
    view! {
        <StepView controller offers skip_label=Some("Show me") next_label on_next>
            <button class="quiet crumb" on:click=move |_| _ = state.dispatch_event(WalkthroughEvent::ShowSummary)>{Icon::Back.view()}"Summary"</button>
            <span class="crumb">{format_moment_number}</span>
            {move || render_evaluation_graph(&state.report.read_value(), moment.get().map(|moment| moment.ply))}
        </StepView>
    }
    .into_any()
}
