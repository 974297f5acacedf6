//! Selects one player's games from a collection, and counts the results of queueing them.

use std::{cmp::Reverse, collections::BTreeMap};

use tabiya_chess::{
    Color, Tree,
    pgn::{Game, get_player_tag},
};
use tabiya_messages::{Message, message};

/// The maximum number of games added at once. The latest are selected.
pub const MAX_IMPORTED_GAMES: usize = 200;
/// The value of the learner's `White` or `Black` tag in a game played in Tabiya. It is stored, and never translated.
pub const LEARNER_PLAYER_NAME: &str = "You";
const MAX_LISTED_PLAYERS: usize = 30;

/// A game's index entry. `K` is the key by which the caller loads it.
#[derive(Clone, Debug, PartialEq)]
pub struct CollectionGame<K> {
    pub key: K,
    pub white: String,
    pub black: String,
    /// As in PGN, so that it sorts chronologically.
    pub date: String,
    /// The learner is still playing it.
    pub is_in_progress: bool,
}

impl<K> CollectionGame<K> {
    fn get_player_names(&self) -> [&str; 2] {
        [get_player_name(&self.white, Color::White), get_player_name(&self.black, Color::Black)]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CollectionPlayer {
    pub name: String,
    pub game_count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CollectionSurvey<K> {
    /// Latest first.
    games: Vec<CollectionGame<K>>,
    /// The learner first, and then by descending number of games.
    pub players: Vec<CollectionPlayer>,
}

/// Returns the name of the PGN tag if its value is blank.
fn get_player_name(tag_value: &str, color: Color) -> &str {
    Some(tag_value.trim()).filter(|name| !name.is_empty()).unwrap_or(get_player_tag(color))
}

impl<K: Clone> CollectionSurvey<K> {
    /// Games in progress are omitted.
    pub fn new(mut games: Vec<CollectionGame<K>>) -> CollectionSurvey<K> {
        games.retain(|game| !game.is_in_progress);
        games.sort_by(|left, right| right.date.cmp(&left.date));
        let mut game_counts = BTreeMap::<&str, usize>::new();
        for name in games.iter().flat_map(CollectionGame::get_player_names) {
            *game_counts.entry(name).or_default() += 1;
        }
        let mut players: Vec<_> = game_counts
            .into_iter()
            .map(|(name, game_count)| CollectionPlayer { name: name.to_owned(), game_count })
            .collect();
        players.sort_by_key(|player| (player.name != LEARNER_PLAYER_NAME, Reverse(player.game_count)));
        players.truncate(MAX_LISTED_PLAYERS);
        CollectionSurvey { games, players }
    }

    /// Returns the keys of the latest [`MAX_IMPORTED_GAMES`] games of `player_name`.
    pub fn select_games(&self, player_name: &str) -> Vec<K> {
        let games = self.games.iter().filter(|game| game.get_player_names().contains(&player_name));
        games.take(MAX_IMPORTED_GAMES).map(|game| game.key.clone()).collect()
    }
}

/// Returns the side of `player_name`, ignoring case, or `None` if it has none or `game` has fewer than two plies.
pub fn find_player_color(game: &Game, player_name: &str) -> Option<Color> {
    game.tree.line_after(Tree::ROOT).nth(1)?;
    Color::ALL.into_iter().find(|color| {
        let tag_value = game.tags.known(get_player_tag(*color)).unwrap_or_default();
        get_player_name(tag_value, *color).to_lowercase() == player_name.to_lowercase()
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImportCounts {
    pub added_count: usize,
    pub duplicate_count: usize,
    /// The games for which [`find_player_color`] returned `None`.
    pub unreviewable_count: usize,
    pub variant_count: usize,
    /// The number of the player's games in the collection, which may exceed [`MAX_IMPORTED_GAMES`].
    pub available_count: usize,
}

impl ImportCounts {
    /// Returns one sentence for `added_count`, and one for each other count that needs a mention.
    pub fn list_messages(self) -> Vec<Message> {
        let mut messages = vec![message!("review-import-added", count = self.added_count)];
        if self.duplicate_count > 0 {
            messages.push(message!("review-import-duplicates", count = self.duplicate_count));
        }
        if self.unreviewable_count > 0 {
            messages.push(message!("review-import-unreviewable", count = self.unreviewable_count));
        }
        if self.variant_count > 0 {
            messages.push(message!("review-import-variants", count = self.variant_count));
        }
        if self.available_count > MAX_IMPORTED_GAMES {
            messages.push(message!(
                "review-import-truncated",
                limit = MAX_IMPORTED_GAMES,
                count = self.available_count
            ));
        }
        messages
    }
}
