//! A tournament's participants, pairings, openings and limits.

use serde_json::json;
use tabiya_chess::Tree;
use thiserror::Error;

use super::{
    adjudication::Adjudication,
    limit::SearchLimit,
    opening::{Opening, build_default_tree},
    participant::Participant,
    statistics::Sprt,
};
use crate::ProtocolKind;

const MAX_PARTICIPANT_COUNT: usize = 64;
const MAX_GAME_COUNT: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct TournamentPlan {
    pub participants: Vec<Participant>,
    /// The first participant plays each of the others, which do not play each other.
    pub is_gauntlet: bool,
    pub games_per_pair: u32,
    pub limit: SearchLimit,
    /// If it is empty, the default openings are used.
    pub openings: Vec<Opening>,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
}

#[derive(Clone, Copy, Debug, Error, PartialEq)]
pub enum TournamentPlanError {
    #[error("a tournament has 2 to {MAX_PARTICIPANT_COUNT} engines")]
    ParticipantCount,
    #[error("a sequential test compares two engines, and no more")]
    SprtParticipantCount,
    #[error("a tournament has 1 to 1,000,000 games")]
    GameCount,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pairing {
    pub game_index: u32,
    /// An index into the plan's participants, like `black`.
    pub white: usize,
    pub black: usize,
    /// The two games of a pair in one round have the same opening.
    pub round_index: u32,
}

impl Pairing {
    /// Every pair plays once, and then again with colours reversed, before the next round.
    pub(super) fn new(pairs: &[(usize, usize)], game_index: u32) -> Pairing {
        let (first, second) = pairs[game_index as usize % pairs.len()];
        let cycle_index = game_index / pairs.len() as u32;
        let (white, black) = if cycle_index.is_multiple_of(2) { (first, second) } else { (second, first) };
        Pairing { game_index, white, black, round_index: cycle_index / 2 }
    }
}

fn encode_participant(Participant { name, spec, build }: &Participant) -> String {
    // A served engine's query string has a new token at every start of its server.
    let address = spec.address.split('?').next().unwrap_or_default();
    format!(
        r#"{{"name":{},"address":{},"is_xboard":{},"options":{},"build":{}}}"#,
        json!(name),
        json!(address),
        spec.protocol == ProtocolKind::XBoard,
        json!(spec.options),
        json!(build)
    )
}

fn encode_opening(opening: &Opening) -> String {
    format!(r#"{{"fen":{},"moves":{}}}"#, json!(opening.fen), json!(opening.moves))
}

fn encode_limit(limit: SearchLimit) -> String {
    match limit {
        SearchLimit::Nodes(nodes) => format!(r#"{{"nodes":{nodes}}}"#),
        SearchLimit::Depth(depth) => format!(r#"{{"depth":{depth}}}"#),
        SearchLimit::Millis(millis) => format!(r#"{{"millis":{millis}}}"#),
        SearchLimit::Clock(initial, increment) => format!(r#"{{"clock":[{initial},{increment}]}}"#),
    }
}

impl TournamentPlan {
    /// The start of every name that [`Self::compute_event_name`] returns.
    pub const EVENT_PREFIX: &str = "Tabiya tournament";

    /// Creates a round robin. Participants with equal names get their one-based number as a suffix.
    pub fn new(mut participants: Vec<Participant>, games_per_pair: u32, limit: SearchLimit) -> TournamentPlan {
        let names: Vec<String> = participants.iter().map(|participant| participant.name.clone()).collect();
        for (index, participant) in participants.iter_mut().enumerate() {
            if names.iter().filter(|name| **name == participant.name).count() > 1 {
                participant.name = format!("{} #{}", participant.name, index + 1);
            }
        }
        TournamentPlan {
            participants,
            is_gauntlet: false,
            games_per_pair,
            limit,
            openings: Vec::new(),
            adjudication: Adjudication::default(),
            sprt: None,
        }
    }

    pub fn validate_counts(&self) -> Result<(), TournamentPlanError> {
        if !(2..=MAX_PARTICIPANT_COUNT).contains(&self.participants.len()) {
            Err(TournamentPlanError::ParticipantCount)
        } else if self.sprt.is_some() && self.participants.len() > 2 {
            Err(TournamentPlanError::SprtParticipantCount)
        } else if !(1..=MAX_GAME_COUNT).contains(&(self.list_pairs().len() as u64 * u64::from(self.games_per_pair))) {
            Err(TournamentPlanError::GameCount)
        } else {
            Ok(())
        }
    }

    /// Returns the `Event` tag of its games. It depends on every field except `games_per_pair` and `sprt`.
    /// The hashed text is a stored format: a match resumes only if it is reproduced byte for byte.
    pub fn compute_event_name(&self) -> String {
        let TournamentPlan { participants, is_gauntlet, games_per_pair: _, limit, openings, adjudication, sprt: _ } =
            self;
        let text = format!(
            concat!(
                r#"{{"entrants":[{}],"is_gauntlet":{},"games":0,"pace":{},"openings":[{}],"#,
                r#""adjudication":{{"resign":{},"draw":{}}},"sprt":null}}"#
            ),
            participants.iter().map(encode_participant).collect::<Vec<_>>().join(","),
            is_gauntlet,
            encode_limit(*limit),
            openings.iter().map(encode_opening).collect::<Vec<_>>().join(","),
            json!(adjudication.resign),
            json!(adjudication.draw),
        );
        format!("{} {:08x}", Self::EVENT_PREFIX, crc32fast::hash(text.as_bytes()))
    }

    pub(super) fn list_pairs(&self) -> Vec<(usize, usize)> {
        let participant_count = self.participants.len();
        let first_indexes = 0..if self.is_gauntlet { 1 } else { participant_count };
        first_indexes.flat_map(|first| (first + 1..participant_count).map(move |second| (first, second))).collect()
    }

    pub fn count_games(&self) -> u32 {
        self.list_pairs().len() as u32 * self.games_per_pair
    }

    pub fn get_pairing(&self, game_index: u32) -> Pairing {
        Pairing::new(&self.list_pairs(), game_index)
    }

    /// An invalid opening, which only an edited backup can hold, is replaced by the default one.
    pub(super) fn build_opening_tree(&self, round_index: u32) -> Tree {
        let opening = self.openings.get(round_index as usize % self.openings.len().max(1));
        opening.and_then(Opening::build_tree).unwrap_or_else(|| build_default_tree(round_index))
    }
}
