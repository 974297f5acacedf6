//! Tournaments between engines. The games of each are a library collection with the same id.

use tabiya_chess::pgn::Game;
use tabiya_engines::tournament::{TournamentGameResult, TournamentResults};

pub use crate::records::tournament::StoredTournament;
use crate::{
    Listing, Namespace, Result, Store, Transaction,
    library::{self, BatchKey},
    records::tournament::{decode_tournament, encode_tournament},
};

pub async fn save_tournament(store: &dyn Store, id: &str, tournament: &StoredTournament) -> Result<()> {
    store.commit(Transaction::from_write(Namespace::Tournament.create_key(id), encode_tournament(tournament))).await
}

pub async fn load_tournament(store: &dyn Store, id: &str) -> Result<Option<StoredTournament>> {
    let key = Namespace::Tournament.create_key(id);
    store.get_text(&key).await?.map(|text| decode_tournament(&key.id, &text)).transpose()
}

/// Returns each tournament with its id, oldest first.
pub async fn list_tournaments(store: &dyn Store) -> Result<Listing<(String, StoredTournament)>> {
    let mut listing = Listing::default();
    for id in store.list_names(Namespace::Tournament, "").await? {
        listing.push(load_tournament(store, &id).await.map(|found| found.map(|tournament| (id, tournament))))?;
    }
    Ok(listing)
}

pub async fn save_game(store: &dyn Store, id: &str, title: &str, game_index: u32, game: &Game) -> Result<()> {
    let key = BatchKey::new(id, None, &format!("{game_index:07}"));
    store.commit(library::create_game_write(&key, title, game, None)).await
}

/// Fails if any game is unreadable, since that game would otherwise be played again.
pub async fn load_results(store: &dyn Store, id: &str) -> Result<TournamentResults> {
    let mut results = TournamentResults::new();
    for key in library::list_batch_keys(store, &format!("{id}/")).await? {
        let Some(stored) = library::load_game(store, &key, 0).await? else { continue };
        results.extend(key.id.parse().ok().zip(TournamentGameResult::from_game(&stored.entry.game)));
    }
    Ok(results)
}
