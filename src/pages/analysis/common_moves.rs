//! The moves that players of a chosen rating often play in the current position.

use leptos::prelude::*;
use tabiya_chess::prelude::*;
use tabiya_coach::{
    analysis::{CommonMove, PREDICTED_RATINGS, select_common_moves},
    job::{CoachJob, CoachReply, CoachTask},
};
use tabiya_messages::text;
use tabiya_storage::settings::PEER_RATING;

use super::{state::AnalysisState, task_slot::TaskSlot};
use crate::{
    components::ValueSelect,
    services::{settings::create_setting_signal, workers},
};

#[component]
pub fn CommonMoves(state: AnalysisState) -> impl IntoView {
    let peer_rating = create_setting_signal(PEER_RATING);
    // `None` if the model could not be loaded.
    let common_moves = RwSignal::new(Some(Vec::new()));
    let prediction = TaskSlot::default();
    Effect::new(move || {
        prediction.cancel_task();
        common_moves.set(Some(Vec::new()));
        let position = state.get_position();
        let Some(rating) = peer_rating.get().filter(|_| position.as_chess().is_some() && !position.is_game_over())
        else {
            return;
        };
        let game = state.game.read();
        let (start, moves) = game.tree.history(state.current_node.get());
        let job = CoachJob::new(start, &moves, CoachTask::PredictMoves { rating });
        prediction.spawn_task(async move {
            common_moves.try_set(match workers::run_coach_job(job).await {
                Ok(Some(CoachReply::Predictions(predictions))) => Some(select_common_moves(&position, &predictions)),
                _ => None,
            });
        });
    });
    let ratings = PREDICTED_RATINGS.map(|rating| (Some(rating), text!("analysis-peer-rating", rating)));
    let options = [(None, "What do players at my level play?".to_owned())].into_iter().chain(ratings).collect();
    let render_move = move |CommonMove { played, san, percent }| {
        view! { <button on:click=move |_| state.play_move(played)>{san}" "<small>{percent}"%"</small></button> }
    };
    view! {
        <div class="people">
            <ValueSelect selected=peer_rating options attr:aria-label="Your level" />
            {move || match common_moves.get() {
                Some(moves) => moves.into_iter().map(render_move).collect_view().into_any(),
                None => view! { <p class="notice">"The model could not be loaded. Check your connection."</p> }.into_any(),
            }}
        </div>
    }
}
