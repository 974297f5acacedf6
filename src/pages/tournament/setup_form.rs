//! The values of the set-up form, and how they become a stored tournament.

use leptos::prelude::*;
use tabiya_chess::pgn::Chunk;
use tabiya_engines::{
    EngineConfig, LOCAL,
    tournament::{Adjudication, Opening, Participant, TournamentPlan, append_openings},
};
use tabiya_messages::{Localize, Message};
use tabiya_storage::tournaments::{self, StoredTournament};

use crate::{
    platform::{self, files},
    services::{durability, engine_runtime::BrowserLauncher, storage::get_store},
};

/// In bytes.
const MAX_OPENINGS_SIZE: f64 = (1 << 20) as f64;

#[derive(Clone, Localize)]
#[localize(prefix = "tournament-setup")]
pub enum SetupNotice {
    Starting,
    InvalidGameCount,
    /// `cause` is a diagnostic of the engines crate.
    Rejected {
        cause: Message,
    },
    NotSaved {
        cause: Message,
    },
    OpeningsTooLarge {
        file_name: String,
    },
    NoOpenings {
        file_name: String,
    },
    InvalidOpening {
        file_name: String,
        cause: Message,
    },
}

fn to_rejection(error: impl std::error::Error) -> SetupNotice {
    SetupNotice::Rejected { cause: Message::from_text(error.to_string()) }
}

pub async fn read_openings(file: web_sys::File) -> Result<Vec<Opening>, SetupNotice> {
    let file_name = file.name();
    if file.size() > MAX_OPENINGS_SIZE {
        return Err(SetupNotice::OpeningsTooLarge { file_name });
    }
    let chunk = Chunk { text: files::read_text(&file.into()).await.unwrap_or_default(), line: 1 };
    let mut openings = Vec::new();
    match append_openings(&mut openings, &chunk) {
        Err(error) => Err(SetupNotice::InvalidOpening { file_name, cause: Message::from_text(error.to_string()) }),
        Ok(()) if openings.is_empty() => Err(SetupNotice::NoOpenings { file_name }),
        Ok(()) => Ok(openings),
    }
}

/// Each `_index` is that of the selected option of a drop-down.
#[derive(Clone, Copy)]
pub struct TournamentForm {
    pub addresses: RwSignal<Vec<String>>,
    pub pairing_index: RwSignal<usize>,
    pub games_per_pair: RwSignal<String>,
    pub limit: RwSignal<String>,
    pub concurrency_index: RwSignal<usize>,
    pub adjudication_index: RwSignal<usize>,
    pub sprt_bounds: RwSignal<String>,
    pub openings: RwSignal<Vec<Opening>>,
}

impl TournamentForm {
    pub fn new() -> TournamentForm {
        TournamentForm {
            addresses: RwSignal::new(vec![LOCAL.to_owned(), "alpha-beta".to_owned()]),
            pairing_index: RwSignal::new(0),
            games_per_pair: RwSignal::new("10".to_owned()),
            limit: RwSignal::new("1000 nodes".to_owned()),
            concurrency_index: RwSignal::new(1),
            adjudication_index: RwSignal::new(0),
            sprt_bounds: RwSignal::default(),
            openings: RwSignal::default(),
        }
    }

    /// Starts each engine once, and saves the tournament. Returns its id.
    pub async fn create_tournament(self, engines: Vec<EngineConfig>) -> Result<String, SetupNotice> {
        // Every signal is read before the first await, after which the page may have been disposed.
        let limit = self.limit.get_untracked().parse().map_err(to_rejection)?;
        let games_per_pair =
            self.games_per_pair.get_untracked().trim().parse().map_err(|_| SetupNotice::InvalidGameCount)?;
        let sprt_bounds = Some(self.sprt_bounds.get_untracked()).filter(|text| !text.trim().is_empty());
        let sprt = sprt_bounds.map(|text| text.parse()).transpose().map_err(to_rejection)?;
        let adjudication =
            if self.adjudication_index.get_untracked() == 1 { Adjudication::STANDARD } else { Adjudication::default() };
        let is_gauntlet = self.pairing_index.get_untracked() == 1;
        let openings = self.openings.get_untracked();
        let concurrency = self.concurrency_index.get_untracked() + 1;

        let launcher = BrowserLauncher::new(engines.clone());
        let mut participants = Vec::new();
        for address in self.addresses.get_untracked() {
            let config = engines.iter().find(|config| config.id == address);
            let options = config.map(|config| config.options.clone()).unwrap_or_default();
            participants.push(Participant::register(&launcher, &address, options).await.map_err(to_rejection)?);
        }
        let plan = TournamentPlan {
            is_gauntlet,
            openings,
            adjudication,
            sprt,
            ..TournamentPlan::new(participants, games_per_pair, limit)
        };
        plan.validate_counts().map_err(to_rejection)?;

        let id = platform::generate_unique_id();
        let title =
            plan.participants.iter().map(|participant| participant.name.as_str()).collect::<Vec<_>>().join(" – ");
        tournaments::save_tournament(get_store(), &id, &StoredTournament { title, plan, concurrency })
            .await
            .map_err(|error| SetupNotice::NotSaved { cause: error.to_message() })?;
        durability::request_persistence();
        Ok(id)
    }
}
