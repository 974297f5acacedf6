//! Searches the library's rows.

use super::{BatchKey, list_visible_batches, load_rows};
use crate::{Namespace, Result, StorageError, Store, records::batch::Row};

#[derive(Clone, Copy, Debug)]
pub struct SearchQuery<'a> {
    pub profile: &'a str,
    /// Words that a game's players, result, date, event or opening must contain.
    pub text: &'a str,
    /// Restricts the matches, but not [`SearchResults::collections`].
    pub collection: Option<&'a str>,
    pub limit: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Collection {
    pub id: String,
    /// `None` if no batch is readable.
    pub name: Option<String>,
    pub game_count: usize,
    pub is_tournament: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SearchResults {
    /// Personal collections, and then the others from the newest.
    pub collections: Vec<Collection>,
    /// The first matches, each with its batch and its index in that batch.
    pub games: Vec<(BatchKey, usize, Row)>,
    pub match_count: usize,
    pub unreadable: Vec<StorageError>,
}

/// Reads one batch at a time. Returns incomplete results as soon as `is_cancelled` returns true.
pub async fn search_games(
    store: &dyn Store,
    query: SearchQuery<'_>,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<SearchResults> {
    let mut results = SearchResults::default();
    let mut keys = list_visible_batches(store, query.profile).await?;
    let tournament_ids = store.list_names(Namespace::Tournament, "").await?;
    for keys in keys.chunk_by_mut(|one, other| one.collection == other.collection).rev() {
        // A file keeps its order, and personal games are listed from the newest.
        if keys[0].get_personal_collection().is_some() {
            keys.reverse();
        }
        let id = keys[0].collection.clone();
        let is_searched = query.collection.is_none_or(|collection| collection == id);
        let mut collection = Collection { is_tournament: tournament_ids.contains(&id), id, name: None, game_count: 0 };
        for key in keys.iter().take_while(|_| !is_cancelled()) {
            let (header, rows) = match load_rows(store, key).await {
                Ok(Some(batch)) => batch,
                Ok(None) => continue,
                Err(error) if error.is_content_error() => {
                    results.unreadable.push(error);
                    continue;
                }
                Err(error) => return Err(error),
            };
            let lines: Vec<&str> = rows.lines().collect();
            collection.name = Some(header.collection);
            collection.game_count += lines.len();
            let indexes = if is_searched { Row::find_matches(&rows, query.text) } else { Vec::new() };
            results.match_count += indexes.len();
            let listed = indexes.into_iter().take(query.limit - results.games.len());
            results.games.extend(listed.filter_map(|index| Some((key.clone(), index, Row::parse(lines.get(index)?)?))));
        }
        results.collections.push(collection);
    }
    Ok(results)
}
