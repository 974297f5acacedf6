//! The tables of error rates across the learner's games.

use leptos::prelude::*;
use tabiya_coach::{
    diagnosis::{Diagnosis, ErrorRate, ErrorTrend, MotifDiagnosis},
    review::ReviewSummary,
};
use tabiya_messages::text;
use tabiya_tutor::concepts::{Concept, Concepts};

use crate::route::Route;

/// A percentage that would round to less than 10 has one decimal.
fn format_percent(proportion: f64) -> String {
    format!("{:.*}", usize::from(proportion < 0.095), 100.0 * proportion)
}

fn format_interval(rate: ErrorRate) -> String {
    text!("review-interval", low = format_percent(rate.lower_bound), high = format_percent(rate.upper_bound))
}

fn render_concept_row(concept: &Concept, diagnosis: MotifDiagnosis, hides_trend: bool) -> impl IntoView + use<> {
    let MotifDiagnosis { missed, allowed, trend } = diagnosis;
    let trend_class = match trend {
        ErrorTrend::Falling => "right",
        ErrorTrend::Rising => "wrong",
        ErrorTrend::Unclear | ErrorTrend::TooFewGames => "",
    };
    let missed_cell = if missed.chances > 0 {
        let fraction = text!("review-missed-chances", count = missed.errors, total = missed.chances);
        view! { <b>{fraction}</b><small>{format_interval(missed)}</small> }.into_any()
    } else {
        "No chance yet".into_any()
    };
    let [low, high] = [allowed.lower_bound, allowed.upper_bound].map(format_percent);
    view! {
        <tr>
            <th scope="row">
                <a href=Route::lesson(concept.lesson()).href()>{concept.name.clone()}</a>
                <small><a href=Route::drill(&concept.id).href() aria-label=text!("review-practise-concept", name = concept.name)>"Practise"</a></small>
            </th>
            <td>{missed_cell}</td>
            <td><b>{text!("review-allowed-count", count = allowed.errors)}</b><small>{text!("review-interval-of-moves", low, high)}</small></td>
            <td class=trend_class hidden=hides_trend>{trend.to_string()}</td>
        </tr>
    }
}

/// Draws each rate in its interval, on an axis from 0 to `axis_maximum`. Returns `None` if `rows` is empty.
fn render_rate_table(
    heading: &'static str,
    rows: Vec<(String, ErrorRate)>,
    axis_maximum: f64,
) -> Option<impl IntoView> {
    let render_row = |(name, rate): &(String, ErrorRate)| {
        let [low_x, rate_x, high_x] = [rate.lower_bound, rate.get_proportion(), rate.upper_bound]
            .map(|proportion| (proportion / axis_maximum * 1000.0).min(1000.0).round());
        view! {
            <tr>
                <th scope="row">{name.clone()}</th>
                <td><b>{format_percent(rate.get_proportion())}"%"</b>" of "{rate.chances}<small>{format_interval(*rate)}</small></td>
                <td class="range"><svg viewBox="0 0 1000 1" preserveAspectRatio="none" aria-hidden="true">
                    <rect x=low_x width=high_x - low_x height="1" /><path d=format!("M{rate_x} 0v1") />
                </svg></td>
            </tr>
        }
    };
    (!rows.is_empty()).then(|| view! { <h3>{heading}</h3><table class="skills rates bands"><tbody>{rows.iter().map(render_row).collect_view()}</tbody></table> })
}

fn render_labels(rows: Vec<(impl ToString, ErrorRate)>) -> Vec<(String, ErrorRate)> {
    rows.into_iter().map(|(label, rate)| (label.to_string(), rate)).collect()
}

pub fn render_diagnosis(games: &[ReviewSummary], concepts: &Concepts) -> AnyView {
    let diagnosis = Diagnosis(games);
    let comparison = diagnosis.compute_overall_trend();
    let hides_trend = comparison.trend == ErrorTrend::TooFewGames;
    let concept_rows = diagnosis.rank_motif_groups(concepts.iter().map(|concept| (concept, &concept.motifs[..])));
    let has_no_concepts = concept_rows.is_empty();
    let concept_rows =
        concept_rows.into_iter().map(|(concept, row)| render_concept_row(concept, row, hides_trend)).collect_view();
    let trend_rows = if hides_trend {
        Vec::new()
    } else {
        vec![(text!("review-older-games"), comparison.older), (text!("review-newer-games"), comparison.newer)]
    };
    let trend_text = match comparison.trend {
        ErrorTrend::TooFewGames => text!("review-overall-too-few-games"),
        ErrorTrend::Unclear => text!("review-overall-unclear"),
        ErrorTrend::Falling => text!("review-overall-falling"),
        ErrorTrend::Rising => text!("review-overall-rising"),
    };
    let opening_rows = diagnosis
        .compute_opening_rates()
        .into_iter()
        .map(|opening| (text!("review-opening-row", name = opening.name, count = opening.game_count), opening.rate))
        .collect();
    let overall_rate = diagnosis.compute_overall_rate();
    let axis_maximum = (3.0 * overall_rate.upper_bound).clamp(0.1, 1.0);
    view! {
        <section hidden=has_no_concepts>
            <h2>"What you miss, and what you fall for"</h2>
            <table class="skills rates">
                <thead><tr><th>"Idea"</th><th>"Chances missed"</th><th>"Fell for it"</th><th hidden=hides_trend>"Lately"</th></tr></thead>
                <tbody>{concept_rows}</tbody>
            </table>
            <p class="about">{text!("review-sample-size", count = games.len())}</p>
        </section>
        <section>
            <h2>"When you go wrong"</h2>
            <p>{text!("review-overall-rate", percent = format_percent(overall_rate.get_proportion()))}" "{trend_text}</p>
            {render_rate_table("Over time", trend_rows, axis_maximum)}
            {render_rate_table("By phase", render_labels(diagnosis.compute_phase_rates()), axis_maximum)}
            {render_rate_table("By time left", render_labels(diagnosis.compute_clock_rates()), axis_maximum)}
            {render_rate_table("By opening, over the whole game", opening_rows, axis_maximum)}
        </section>
    }
    .into_any()
}
