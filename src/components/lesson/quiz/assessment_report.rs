//! The report after an assessment's last puzzle.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_coach::diagnosis::Diagnosis;
use tabiya_messages::{Localize, text};
use tabiya_tutor::{
    assessment::{
        AssessedSkill, AssessmentMethod, AssessmentSession, LevelHistory, SkillInGames, SkillResult, SkillStanding,
    },
    lesson::Lesson,
    practice::{create_puzzle_step, list_puzzle_attempts},
    progress::{Log, PuzzleContext},
    session::quiz::MissReview,
};

use super::{
    binding::QuizBinding,
    miss_review::{render_miss, render_miss_list},
};
use crate::{
    components::{
        Icon,
        practice::{MIXED_SERIES_ID, REPEAT_SERIES_ID, render_level_chart},
    },
    platform,
    route::Route,
    services::site_content,
};

pub(super) fn render_report(
    binding: QuizBinding,
    quiz: &Lesson,
    method: &AssessmentMethod,
    attempt_id: &str,
) -> AnyView {
    let log = binding.history.log.read_untracked();
    let session = AssessmentSession::from_log(method, &quiz.id, attempt_id, &log);
    let report = session.create_report(quiz.quiz.map_or(0, |rules| rules.pass));
    let level_history = LevelHistory::from_log(&log, quiz, method);
    let change = level_history.get_last_change().map(|change| change.to_message().render());
    let misses = render_missed_puzzles(&log, attempt_id);
    platform::schedule_focus("h1");
    view! {
        <div class="sheet narrow">
            <section class="finale">
                <span class="seal won">{Icon::Medal.view()}</span>
                <h1 tabindex="-1">{report.get_title().render()}</h1>
                <p role="status">{report.to_string()}</p>
                <p class="lede">"This is the scale of Lichess's puzzles. It is not a game rating: most people's game rating is lower."</p>
                <div class="actions">
                    <a class="button primary" href=Route::practice(MIXED_SERIES_ID).href()>"Practise at this level"</a>
                    <a class="button" hidden=misses.is_empty() href=Route::practice(REPEAT_SERIES_ID).href()>"Try missed puzzles again"</a>
                    <button on:click=move |_| binding.start_attempt(true)>"Take it again"</button>
                </div>
            </section>
            {render_skill_table(&session, &method.skills, &log)}
            {render_level_chart(&level_history.levels).map(|chart| view! { <section><h2>"Your tests so far"</h2><p>{change}</p>{chart}</section> })}
            {render_miss_list(misses)}
        </div>
    }
    .into_any()
}

fn render_missed_puzzles(log: &Log, attempt_id: &str) -> Vec<AnyView> {
    let attempts = list_puzzle_attempts(log, &PuzzleContext::Test(attempt_id.to_owned()));
    let misses = attempts.into_iter().filter(|attempt| !attempt.solved).filter_map(|attempt| {
        let step = Arc::new(create_puzzle_step(&attempt.puzzle).ok()?);
        Some(render_miss(MissReview::for_answer(step, &attempt.tried, &attempt.fen), &attempt.reason))
    });
    misses.collect()
}

fn render_skill_table(session: &AssessmentSession<'_>, skills: &[AssessedSkill], log: &Log) -> impl IntoView + use<> {
    let games = log.list_reviews();
    let has_games = !games.is_empty();
    let concepts = site_content::get_concepts().unwrap_or_default();
    let rows = skills.iter().map(|skill| {
        let in_games = has_games.then(|| SkillInGames::new(skill, Diagnosis(&games), &concepts));
        render_skill_row(skill, session.evaluate_themes(&skill.themes), in_games)
    });
    view! {
        <section hidden=skills.is_empty()>
            <h2>"By skill"</h2>
            <table class="skills">
                <thead><tr><th>"Skill"</th><th>"Solved"</th><th>"Strength or gap?"</th><th hidden=!has_games>"In your games"</th></tr></thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
            <p class="about">
                "A puzzle can count for more than one skill. A few puzzles show only a large difference. "
                <a href=Route::review("").href()>{if has_games { "More on your games" } else { "Add your games, to see these skills in play" }}</a>
            </p>
        </section>
    }
}

/// `in_games` is `None` if the learner has no reviewed game.
fn render_skill_row(
    skill: &AssessedSkill,
    result: SkillResult,
    in_games: Option<SkillInGames>,
) -> impl IntoView + use<> {
    let class = match result.standing {
        SkillStanding::Strength => "right",
        SkillStanding::Gap => "wrong",
        SkillStanding::AtLevel | SkillStanding::Unknown => "",
    };
    view! {
        <tr>
            <th scope="row"><a href=Route::practice(&skill.themes.join(",")).href()>{skill.name.clone()}</a></th>
            <td>{text!("skill-solved-count", solved_count = result.solved_count, asked_count = result.asked_count)}</td>
            <td class=class>{result.standing.to_string()}</td>
            <td hidden=in_games.is_none()>{in_games.unwrap_or(SkillInGames::Absent).to_string()}</td>
        </tr>
    }
}
