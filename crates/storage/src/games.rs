//! The games that a learner plays or saves.

use tabiya_chess::pgn::Game;
use tabiya_play::{
    GameSetup,
    correspondence::{self, PlayerCopy, Relation},
};
use tabiya_tutor::authoring::create_slug;

use crate::{
    Result, Store, Transaction,
    library::{self, BatchKey, PersonalCollection},
    records::game::{decode_setup, decode_side, encode_setup, encode_side},
    run_transaction,
};

const CORRESPONDENCE_PREFIX: &str = "letter-";
const ROOM_PREFIX: &str = "room-";

#[derive(Clone, Debug)]
pub struct PlayedGame {
    pub key: BatchKey,
    pub game: Game,
    pub setup: GameSetup,
}

impl PlayedGame {
    pub fn create_write(&self) -> Transaction {
        let name = PersonalCollection::Played.get_name();
        library::create_game_write(&self.key, name, &self.game, Some(encode_setup(&self.setup)))
    }
}

pub async fn load_played_game(store: &dyn Store, profile: &str, id: &str) -> Result<Option<PlayedGame>> {
    let key = PersonalCollection::Played.resolve_key(store, profile, id).await?;
    let Some(stored) = library::load_game(store, &key, 0).await? else { return Ok(None) };
    let setup = decode_setup(id, &stored.state.unwrap_or_default())?;
    Ok(Some(PlayedGame { key, game: stored.entry.game, setup }))
}

fn create_saved_write(key: &BatchKey, game: &Game, state: Option<String>) -> Transaction {
    library::create_game_write(key, PersonalCollection::Saved.get_name(), game, state)
}

/// Whether the batch is the record of a game by links or in a room, whose id both players have.
pub(crate) fn is_remote_game(key: &BatchKey) -> bool {
    is_correspondence_game(key) || key.id.starts_with(ROOM_PREFIX)
}

pub fn is_correspondence_game(key: &BatchKey) -> bool {
    key.id.starts_with(CORRESPONDENCE_PREFIX)
}

/// Whether saving from the analysis board may replace this batch.
pub fn is_saved_analysis(key: &BatchKey) -> bool {
    key.collection == PersonalCollection::Saved.get_id() && !is_remote_game(key)
}

/// Saves a game from the analysis board under `key`, unless `key` is new and an identical game is saved already.
/// Returns the key that holds the game.
pub async fn save_analysis(store: &dyn Store, profile: &str, key: &BatchKey, game: &Game) -> Result<BatchKey> {
    if library::load_rows(store, key).await?.is_none() {
        let pgn = game.to_pgn();
        for other in library::list_collection(store, profile, &key.collection).await? {
            let text = library::load_text(store, &other).await?;
            if is_saved_analysis(&other) && text.is_some_and(|text| text.trim_end() == pgn.trim_end()) {
                return Ok(other);
            }
        }
    }
    store.commit(create_saved_write(key, game, None)).await.map(|()| key.clone())
}

pub async fn resolve_room_key(store: &dyn Store, profile: &str, room: &str) -> Result<BatchKey> {
    PersonalCollection::Saved.resolve_key(store, profile, &format!("{ROOM_PREFIX}{room}")).await
}

pub fn create_room_write(key: &BatchKey, game: &Game) -> Transaction {
    create_saved_write(key, game, None)
}

async fn find_player_copy(store: &dyn Store, profile: &str, game: &Game) -> Result<(BatchKey, Option<PlayerCopy>)> {
    let id = format!("{CORRESPONDENCE_PREFIX}{}", create_slug(correspondence::get_game_id(game), "0"));
    let key = PersonalCollection::Saved.resolve_key(store, profile, &id).await?;
    let Some(stored) = library::load_game(store, &key, 0).await? else { return Ok((key, None)) };
    let side = stored.state.map(|state| decode_side(&id, &state)).transpose()?;
    Ok((key, Some(PlayerCopy { game: stored.entry.game, side })))
}

/// Loads the profile's copy of a game by links.
pub async fn load_player_copy(store: &dyn Store, profile: &str, game: &Game) -> Result<Option<PlayerCopy>> {
    Ok(find_player_copy(store, profile, game).await?.1)
}

/// Returns whether `profile` plays the side that `linked` is addressed to.
pub async fn is_link_recipient(store: &dyn Store, profile: &str, linked: &Game) -> Result<bool> {
    let copy = load_player_copy(store, profile, linked).await?;
    Ok(copy.is_some_and(|copy| copy.side == Some(correspondence::get_recipient(linked))))
}

/// Stores `copy` if it equals or continues the stored copy. Otherwise returns the stored copy, which is unchanged.
pub async fn save_player_copy(store: &dyn Store, profile: &str, copy: &PlayerCopy) -> Result<Option<PlayerCopy>> {
    run_transaction(store, async |store| {
        let (key, stored) = find_player_copy(store, profile, &copy.game).await?;
        let mut side = copy.side;
        if let Some(stored) = stored {
            match correspondence::compare_games(&copy.game, &stored.game) {
                Relation::Earlier | Relation::Diverged => return Ok(Some(stored)),
                Relation::Same if stored.side.is_some() || side.is_none() => return Ok(None),
                Relation::Same | Relation::Later(_) => side = stored.side.or(side),
            }
        }
        store.commit(create_saved_write(&key, &copy.game, side.map(encode_side))).await.map(|()| None)
    })
    .await
}
