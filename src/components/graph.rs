//! The graph of White's win% over a reviewed game.

use leptos::prelude::*;
use tabiya_coach::review::{MoveClass, MoveJudgement, ReviewReport};

/// Draws a dot on each blunder, and a vertical line after `current_ply` plies.
pub fn render_evaluation_graph(report: &ReviewReport, current_ply: Option<usize>) -> impl IntoView + use<> {
    let width = report.moves.len().max(1);
    let compute_y = |judgement: &MoveJudgement| 100 - judgement.win_percent as i32;
    let format_point =
        |(ply, judgement): (usize, &Option<_>)| format!("{},{} ", ply + 1, judgement.as_ref().map_or(50, compute_y));
    let points: String = report.moves.iter().enumerate().map(format_point).collect();
    let blunder_path: String = report
        .iter_judgements()
        .filter(|(_, judgement)| judgement.class == MoveClass::Blunder)
        .map(|(ply, judgement)| format!("M{} {}h0", ply + 1, compute_y(judgement).clamp(8, 92)))
        .collect();
    view! {
        <svg class="graph" role="img" aria-label="White's chances, move by move" viewBox=format!("0 0 {width} 100") preserveAspectRatio="none">
            <polygon points=format!("0,100 0,50 {points}{width},100") /><path d=format!("M0 50H{width}") />
            <path class="now" d=current_ply.map(|ply| format!("M{ply} 0V100")) /><path class="error" d=blunder_path />
        </svg>
    }
}
