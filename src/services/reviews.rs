//! Keeps the stored games for review and the log's review events consistent.

use leptos::prelude::*;
use tabiya_chess::{Color, pgn::Game};
use tabiya_coach::{import::SyncCursor, review::ReviewSummary};
use tabiya_storage::{
    Result,
    reviews::{QueuedGame, ReviewRepository, ReviewedGame},
    settings::SYNC_CURSORS,
};
use tabiya_tutor::progress::{Event, EventKind};

use super::{durability, history::History, settings, storage::get_store};
use crate::openings;

/// The current profile's repository.
pub fn get_repository() -> ReviewRepository {
    ReviewRepository { profile: settings::get_profile() }
}

pub async fn add_game(repository: &ReviewRepository, game: &Game, color: Color) -> Result<QueuedGame> {
    let history = History::get_instance();
    history.wait_until_loaded().await?;
    let is_in_log = |id: &str| {
        let log = history.log.read_untracked();
        log.iter_current().any(|event| matches!(&event.kind, EventKind::Reviewed(summary) if summary.game == id))
    };
    durability::request_persistence();
    repository.add_game(get_store(), game, color, &is_in_log).await
}

/// Stores a game's report, and records its summary. Returns `false` if another tab did so first, or deleted the game.
pub async fn complete_review(repository: &ReviewRepository, reviewed: &ReviewedGame) -> Result<bool> {
    let Some(report) = &reviewed.report else { return Ok(false) };
    let opening_names = openings::load_opening_names().await;
    let opening = opening_names.find_family(&reviewed.game.tree).unwrap_or_default().to_owned();
    let summary = ReviewSummary::new(reviewed.id.clone(), &reviewed.game, report, reviewed.color, opening);

    let history = History::get_instance();
    let is_earlier_review = |kind: &EventKind| matches!(kind, EventKind::Reviewed(other) if other.game == reviewed.id);
    let deletion = history.create_deletion(is_earlier_review).filter(|event| event.profile == repository.profile);
    let review = history.create_event_factory().create_event(EventKind::Reviewed(summary));
    // The user may have switched profiles during the review.
    let events: Vec<Event> =
        deletion.into_iter().chain([Event { profile: repository.profile.clone(), ..review }]).collect();
    let is_stored = repository.complete_review(get_store(), reviewed, &events).await?;
    if is_stored {
        history.publish_events(events);
    }
    Ok(is_stored)
}

/// Deletes one of the current profile's games, or all of them if `game_id` is `None`, with their reviews.
pub async fn delete_games(game_id: Option<&str>) -> Result<()> {
    let history = History::get_instance();
    history.wait_until_loaded().await?;
    let repository = get_repository();
    let ids = match game_id {
        Some(id) => vec![id.to_owned()],
        None => [repository.list_game_ids(get_store()).await?, repository.list_queued_ids(get_store()).await?].concat(),
    };
    let deletion = history.create_deletion(
        |kind| matches!(kind, EventKind::Reviewed(summary) if game_id.is_none_or(|id| id == summary.game)),
    );
    repository.delete_games(get_store(), &ids, deletion.as_ref()).await?;
    history.publish_events(deletion);
    if game_id.is_none() {
        let mut cursors = settings::read_setting(SYNC_CURSORS);
        cursors.retain(|key, _| !SyncCursor::is_profile_key(key, &repository.profile));
        settings::write_setting(SYNC_CURSORS, &cursors);
    }
    Ok(())
}
