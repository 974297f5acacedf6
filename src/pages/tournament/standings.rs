//! A tournament's cross-table and its list of forfeits.

use leptos::prelude::*;
use tabiya_engines::tournament::{
    Standings, StandingsRow, TournamentGameResult, TournamentPlan, TournamentResults, statistics::LLR_BOUND,
};
use tabiya_messages::text;

const MAX_LISTED_FORFEIT_COUNT: usize = 20;

fn format_points(points: f64, game_count: u32) -> String {
    text!("tournament-points", points = points.to_string(), game_count)
}

fn render_row(rank: usize, row: &StandingsRow, has_opponent_columns: bool) -> impl IntoView + use<> {
    let render_opponent_cell = |&(points, game_count): &(f64, u32)| {
        view! { <td>{if game_count == 0 { "·".to_owned() } else { format_points(points, game_count) }}</td> }
    };
    view! {
        <tr>
            <th scope="row">{format!("{rank}. {}", row.name)}</th>
            <td>{format_points(row.points, row.games)}</td><td>{row.format_elo()}</td>
            <td>{format!("{}-{}-{}", row.wins, row.draws, row.losses)}</td><td>{row.format_los()}</td>
            {row.against.iter().filter(|_| has_opponent_columns).map(render_opponent_cell).collect_view()}
        </tr>
    }
}

fn describe_sprt(standings: &Standings) -> Option<String> {
    let llr = format!("{:.2}", standings.llr?);
    let bound = format!("{LLR_BOUND:.2}");
    Some(text!("tournament-sprt", name = standings.first_name, verdict = standings.verdict, llr, bound))
}

pub fn render_standings(standings: &Standings) -> impl IntoView + use<> {
    let has_opponent_columns = standings.rows.len() > 2;
    let ranks = (1..=standings.rows.len()).filter(|_| has_opponent_columns);
    let opponent_headings = ranks.map(|rank| text!("tournament-opponent-heading", rank));
    let headings = ["Engine", "Points", "Elo", "W-D-L", "LOS"].map(String::from).into_iter().chain(opponent_headings);
    let notes = [
        describe_sprt(standings),
        (standings.repeated_count > 0).then(|| text!("tournament-repeated-games", count = standings.repeated_count)),
        standings.is_book_exhausted.then(|| text!("tournament-book-exhausted")),
    ];
    view! {
        <div class="wide" tabindex="0" role="region" aria-label="Cross-table">
            <table class="grid">
                <thead><tr>{headings.map(|heading| view! { <th scope="col">{heading}</th> }).collect_view()}</tr></thead>
                <tbody>{(1..).zip(&standings.rows).map(|(rank, row)| render_row(rank, row, has_opponent_columns)).collect_view()}</tbody>
            </table>
        </div>
        {notes.into_iter().flatten().map(|note| view! { <p>{note}</p> }).collect_view()}
        <p class="about">"Elo is against an engine's opponents together, with its 95% error. W-D-L is games won, drawn and lost. LOS is the likelihood that it is the stronger."</p>
    }
}

/// Lists the latest forfeits first. Returns `None` if there is no forfeit.
pub fn render_forfeits(plan: &TournamentPlan, results: &TournamentResults) -> Option<impl IntoView + use<>> {
    let forfeits = results.iter().rev().filter(|(_, result)| result.is_forfeit);
    let count = Some(forfeits.clone().count()).filter(|count| *count > 0)?;
    let render_item = |(&game_index, result): (&u32, &TournamentGameResult)| {
        let pairing = plan.get_pairing(game_index);
        let white = &plan.participants[pairing.white].name;
        let black = &plan.participants[pairing.black].name;
        let line =
            text!("tournament-forfeit", game_number = game_index + 1, white, black, ending = result.final_comment);
        view! { <li>{line}</li> }
    };
    Some(view! {
        <h2>{text!("tournament-forfeit-count", count)}</h2>
        <ul class="problems" tabindex="0">{forfeits.take(MAX_LISTED_FORFEIT_COUNT).map(render_item).collect_view()}</ul>
    })
}
