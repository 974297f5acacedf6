//! A tournament's plan. The version is in its key.

use serde::{Deserialize, Serialize};
use tabiya_engines::{
    EngineSpec, ProtocolKind,
    tournament::{Adjudication, Opening, Participant, SearchLimit, Sprt, TournamentPlan},
};

use super::{check_format, decode_json, encode_json};
use crate::{Result, StorageError};

const FORMAT: u32 = 1;
const MAX_CONCURRENCY: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct StoredTournament {
    pub title: String,
    pub plan: TournamentPlan,
    /// The number of games that are played at once.
    pub concurrency: usize,
}

#[derive(Serialize, Deserialize)]
struct TournamentRecord {
    title: String,
    plan: TournamentPlanRecord,
    #[serde(rename = "lanes")]
    concurrency: usize,
}

#[derive(Serialize, Deserialize)]
struct TournamentPlanRecord {
    #[serde(rename = "entrants")]
    participants: Vec<ParticipantRecord>,
    is_gauntlet: bool,
    #[serde(rename = "games")]
    games_per_pair: u32,
    #[serde(rename = "pace")]
    limit: SearchLimitRecord,
    openings: Vec<OpeningRecord>,
    adjudication: AdjudicationRecord,
    sprt: Option<SprtRecord>,
}

#[derive(Serialize, Deserialize)]
struct ParticipantRecord {
    name: String,
    address: String,
    is_xboard: bool,
    options: Vec<(String, String)>,
    build: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SearchLimitRecord {
    Nodes(u64),
    Depth(u32),
    Millis(u64),
    Clock(u64, u64),
}

#[derive(Serialize, Deserialize)]
struct OpeningRecord {
    fen: String,
    moves: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct AdjudicationRecord {
    resign: Option<u32>,
    draw: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct SprtRecord {
    elo: [f64; 2],
    is_logistic: bool,
}

pub fn encode_tournament(tournament: &StoredTournament) -> String {
    let TournamentPlan { participants, is_gauntlet, games_per_pair, limit, openings, adjudication, sprt } =
        tournament.plan.clone();
    let to_record = |Participant { name, spec, build }| ParticipantRecord {
        name,
        address: spec.address,
        is_xboard: spec.protocol == ProtocolKind::XBoard,
        options: spec.options,
        build,
    };
    let plan = TournamentPlanRecord {
        participants: participants.into_iter().map(to_record).collect(),
        is_gauntlet,
        games_per_pair,
        limit: match limit {
            SearchLimit::Nodes(nodes) => SearchLimitRecord::Nodes(nodes),
            SearchLimit::Depth(depth) => SearchLimitRecord::Depth(depth),
            SearchLimit::Millis(millis) => SearchLimitRecord::Millis(millis),
            SearchLimit::Clock(initial, increment) => SearchLimitRecord::Clock(initial, increment),
        },
        openings: openings.into_iter().map(|Opening { fen, moves }| OpeningRecord { fen, moves }).collect(),
        adjudication: AdjudicationRecord { resign: adjudication.resign, draw: adjudication.draw },
        sprt: sprt.map(|sprt| SprtRecord { elo: [sprt.lower_elo, sprt.upper_elo], is_logistic: sprt.is_logistic }),
    };
    encode_json(&TournamentRecord { title: tournament.title.clone(), plan, concurrency: tournament.concurrency })
}

pub fn decode_tournament(item: &str, text: &str) -> Result<StoredTournament> {
    check_format(item, text, FORMAT)?;
    let TournamentRecord { title, plan, concurrency } = decode_json(item, text)?;
    let to_participant = |ParticipantRecord { name, address, is_xboard, options, build }| Participant {
        name,
        spec: EngineSpec {
            address,
            protocol: if is_xboard { ProtocolKind::XBoard } else { ProtocolKind::Uci },
            options,
        },
        build,
    };
    let plan = TournamentPlan {
        participants: plan.participants.into_iter().map(to_participant).collect(),
        is_gauntlet: plan.is_gauntlet,
        games_per_pair: plan.games_per_pair,
        limit: match plan.limit {
            SearchLimitRecord::Nodes(nodes) => SearchLimit::Nodes(nodes),
            SearchLimitRecord::Depth(depth) => SearchLimit::Depth(depth),
            SearchLimitRecord::Millis(millis) => SearchLimit::Millis(millis),
            SearchLimitRecord::Clock(initial, increment) => SearchLimit::Clock(initial, increment),
        },
        openings: plan.openings.into_iter().map(|OpeningRecord { fen, moves }| Opening { fen, moves }).collect(),
        adjudication: Adjudication { resign: plan.adjudication.resign, draw: plan.adjudication.draw },
        sprt: plan.sprt.map(|SprtRecord { elo: [lower_elo, upper_elo], is_logistic }| Sprt {
            lower_elo,
            upper_elo,
            is_logistic,
        }),
    };
    // A restored backup may hold any plan.
    plan.validate_counts().map_err(|cause| StorageError::from_corrupt_item(&item, &cause))?;
    Ok(StoredTournament { title, plan, concurrency: concurrency.clamp(1, MAX_CONCURRENCY) })
}
