//! Plays a tournament's games through engine clients.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{Mutex, MutexGuard, PoisonError},
};

use tabiya_chess::{pgn::Game, shakmaty::ByColor};

use super::{
    error::{ParticipantError, TournamentError},
    game::TournamentGame,
    participant::Participant,
    plan::{Pairing, TournamentPlan},
    result::{TournamentGameResult, TournamentResults},
    scheduler::{AbortAction, GameScheduler},
    standings::Standings,
    time_limit::Tolerances,
};
use crate::{ClientPolicy, EngineClient, EngineLauncher, ProtocolKind};

/// Any number of workers can play its games concurrently, as threads or as tasks.
pub struct Tournament {
    pub plan: TournamentPlan,
    /// The `Event` tag of its games.
    pub event_name: String,
    /// The `Date` tag of its games.
    pub date: Option<String>,
    pub tolerances: Tolerances,
    scheduler: Mutex<GameScheduler>,
}

/// One worker's running engines, by participant index.
type ClientMap = BTreeMap<usize, EngineClient>;

impl Tournament {
    /// `results` are those of an earlier run, whose games are not played again.
    pub fn new(plan: TournamentPlan, results: TournamentResults) -> Tournament {
        Tournament {
            event_name: plan.compute_event_name(),
            date: None,
            tolerances: Tolerances::default(),
            scheduler: Mutex::new(GameScheduler::new(&plan, results)),
            plan,
        }
    }

    fn lock_scheduler(&self) -> MutexGuard<'_, GameScheduler> {
        self.scheduler.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn compute_standings(&self) -> Standings {
        Standings::new(&self.plan, self.lock_scheduler().get_results())
    }

    fn claim_game(&self) -> Option<u32> {
        self.lock_scheduler().claim_game()
    }

    /// Plays games until none is pending, or until any worker fails.
    ///
    /// `on_position` is called before every search and at the end of a game. If it breaks, the unfinished game is
    /// discarded and the tournament stops. A game is counted only after `save_game`, which gets its index, succeeds.
    pub async fn run_worker<E>(
        &self,
        launcher: &dyn EngineLauncher,
        on_position: impl Fn(&Game) -> ControlFlow<()>,
        save_game: impl AsyncFn(u32, &Game, &TournamentGameResult) -> Result<(), E>,
    ) -> Result<(), TournamentError<E>> {
        let mut clients = ClientMap::new();
        self.lock_scheduler().add_worker();
        while let Some(game_index) = self.claim_game() {
            let game_number = game_index + 1;
            let pairing = self.plan.get_pairing(game_index);
            match self.play_game(launcher, pairing, &mut clients, &on_position).await {
                Ok(Some((game, result))) => {
                    if let Err(cause) = save_game(game_index, &game, &result).await {
                        self.lock_scheduler().abort_game(game_index, false);
                        return Err(TournamentError::SaveFailed { game_number, cause });
                    }
                    self.lock_scheduler().record_result(&self.plan, game_index, result);
                }
                Ok(None) => {
                    self.lock_scheduler().abort_game(game_index, false);
                    break;
                }
                Err(cause) => {
                    clients.clear();
                    match self.lock_scheduler().abort_game(game_index, cause.is_retryable()) {
                        AbortAction::Retry => {}
                        AbortAction::ExitWorker => break,
                        AbortAction::StopTournament => return Err(TournamentError::GameAborted { game_number, cause }),
                    }
                }
            }
        }
        Ok(())
    }

    fn create_client(&self, participant: &Participant) -> EngineClient {
        EngineClient::new(participant.spec.clone(), ClientPolicy::Match(self.tolerances.to_match_limits()))
    }

    fn verify_files(&self, launcher: &dyn EngineLauncher, pairing: Pairing) -> Result<(), ParticipantError> {
        self.plan.participants[pairing.white].verify_files(launcher)?;
        self.plan.participants[pairing.black].verify_files(launcher)
    }

    /// Returns `Ok(None)` if `on_position` cancelled the game.
    async fn play_game(
        &self,
        launcher: &dyn EngineLauncher,
        pairing: Pairing,
        clients: &mut ClientMap,
        on_position: &impl Fn(&Game) -> ControlFlow<()>,
    ) -> Result<Option<(Game, TournamentGameResult)>, ParticipantError> {
        let indexes = ByColor { white: pairing.white, black: pairing.black };
        clients.retain(|index, _| [pairing.white, pairing.black].contains(index));
        self.verify_files(launcher, pairing)?;
        let mut game =
            TournamentGame::new(&self.plan, pairing, &self.event_name, self.date.as_deref(), self.tolerances);
        while let Some(request) = game.create_request() {
            if on_position(game.get_record()).is_break() {
                return Ok(None);
            }
            let index = *indexes.get(game.get_turn());
            let participant = &self.plan.participants[index];
            let client = clients.entry(index).or_insert_with(|| self.create_client(participant));
            match client.search(launcher, request).await {
                Ok(result) => {
                    participant.verify_identity(client)?;
                    // XBoard has no node limit, so its engines are given a time instead.
                    if participant.spec.protocol == ProtocolKind::Uci {
                        game.enforce_node_limit(&result.lines);
                    }
                    game.handle_result(result);
                }
                Err(cause) if cause.is_setup_failure() => {
                    return Err(ParticipantError::SetupFailed { name: participant.name.clone(), cause });
                }
                Err(cause) => game.handle_fault(cause),
            }
        }
        // An engine may have been started from, or have loaded, a file that was replaced during the game.
        self.verify_files(launcher, pairing)?;
        let record = game.get_record();
        _ = on_position(record);
        let Some(result) = TournamentGameResult::from_game(record) else { return Ok(None) };
        for client in clients.values_mut() {
            client.end_game(record.result(), &result.final_comment);
        }
        Ok(Some((record.clone(), result)))
    }
}
