//! The tab that reviews the game on the board: its graph, each side's accuracy, and its errors and finds.

use leptos::prelude::*;
use tabiya_chess::{Color, NodeId, Tree};
use tabiya_coach::{
    analysis::TreeStep,
    review::{MoveClass, MoveJudgement, ReviewReport},
};
use tabiya_messages::{message, text};
use tabiya_tutor::walk;

use super::{state::AnalysisState, task_slot::TaskSlot};
use crate::{components::render_evaluation_graph, navigation, services::workers::ReviewWorker};

#[derive(Clone, Copy, PartialEq)]
enum ReviewProgress {
    Running,
    Failed,
    Complete,
}

fn render_judgement(state: AnalysisState, node: NodeId, judgement: &MoveJudgement) -> impl IntoView + use<> {
    let game = state.game.read_untracked();
    let position = game.tree.before(node);
    view! {
        <li><button aria-current=move || (state.current_node.get() == node).then_some("true") on:click=move |_| state.apply_step(TreeStep::To(node))>
            <strong>{walk::format_move_name(position, &judgement.played)}" "<span data-class=judgement.class.get_id()>{judgement.class.to_string()}</span></strong>
            <span>{walk::describe_judgement(position, judgement).to_string()}</span>
        </button></li>
    }
}

fn render_accuracies(state: AnalysisState, report: &ReviewReport) -> AnyView {
    let accuracies = Color::ALL
        .into_iter()
        .filter_map(|color| Some(message!("analysis-side-accuracy", color, accuracy = report.compute_accuracy(color)?)))
        .reduce(|head, item| message!("list-middle", head, item));
    let render_button = move |color: Color| {
        let open_review = move |_| navigation::open_review(state.game.get_untracked(), color);
        view! { <button on:click=open_review>{text!("analysis-played-side", color)}</button> }
    };
    view! {
        <p class="tally">{accuracies.map(|accuracies| text!("analysis-accuracy", accuracies))}</p>
        <div class="actions even">{Color::ALL.map(render_button)}</div>
    }
    .into_any()
}

#[component]
pub fn ReviewPanel(state: AnalysisState) -> impl IntoView {
    let game = state.game.get_untracked();
    if game.tree[Tree::ROOT].next().is_none() {
        return view! { <p class="tally">"Open or paste a game, or play some moves, and its review will be here."</p> }
            .into_any();
    }
    let report = RwSignal::new(ReviewReport::default());
    let progress = RwSignal::new(ReviewProgress::Running);
    let is_annotated = RwSignal::new(false);
    TaskSlot::default().spawn_task(async move {
        let result = ReviewWorker::start().review_game(&game, |partial| report.try_set(partial).is_none()).await;
        progress.try_set(if result.is_ok() { ReviewProgress::Complete } else { ReviewProgress::Failed });
        if let Ok(complete) = result {
            report.try_set(complete);
        }
    });
    let annotate_game = move |_| {
        report.read_untracked().annotate_tree(&mut state.game.write().tree);
        is_annotated.set(true);
    };
    let render_judgements = move || {
        let report = report.read();
        let nodes = report.find_nodes(&state.game.read_untracked().tree);
        report
            .iter_judgements()
            .filter(|(_, judgement)| judgement.class.is_error() || judgement.class == MoveClass::Find)
            .filter_map(|(ply, judgement)| Some(render_judgement(state, *nodes.get(ply)?, judgement)))
            .collect_view()
    };
    let get_current_ply = move || state.game.read().tree.ancestry(state.current_node.get()).count() - 1;
    view! {
        {move || render_evaluation_graph(&report.read(), Some(get_current_ply()))}
        {move || match progress.get() {
            ReviewProgress::Running => view! { <p class="tally">"Stockfish is going through the game…"</p> }.into_any(),
            ReviewProgress::Failed => view! { <p class="notice">"The engine could not review this game. Check your connection, and open this tab again."</p> }.into_any(),
            ReviewProgress::Complete => render_accuracies(state, &report.read()),
        }}
        <ol class="moments">{render_judgements}</ol>
        <button hidden=move || progress.get() != ReviewProgress::Complete disabled=is_annotated on:click=annotate_game>
            {move || if is_annotated.get() { "Added to the moves" } else { "Add these notes to the game" }}
        </button>
    }
    .into_any()
}
