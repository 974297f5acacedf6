//! The signals of the analysis board: a game, its current node, and the status line.

use std::cell::RefCell;

use leptos::prelude::*;
use tabiya_chess::{
    Color, Move, Node, NodeId, Position, StatusDescription, Tree,
    notation::MoveRejection,
    pgn::{self, Entry, Game},
    prelude::*,
    shapes::Shape,
};
use tabiya_coach::analysis::{AttackOverlay, TreeStep};
use tabiya_messages::{List, Localize, Message, message};
use tabiya_storage::library::BatchKey;

use crate::{
    board::{BoardControls, BoardMode, Scene},
    navigation::{self, AnalysisHistoryState},
    platform::{address, timer::Timer},
    route::Route,
    services::game_library,
};

/// The delay before the URL is updated again, after the browser has throttled an update.
const URL_RETRY_DELAY_MS: u32 = 1_000;

thread_local! {
    /// The PGN of the last game that had moves, which an empty board links to.
    static LAST_GAME_PGN: RefCell<Option<String>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct StatusNotice {
    message: Message,
    shapes: Vec<Shape>,
}

#[derive(Clone, Copy)]
pub struct AnalysisState {
    pub game: RwSignal<Game>,
    pub current_node: RwSignal<NodeId>,
    pub controls: BoardControls,
    /// Replaces the game's status until the current node changes.
    pub notice: RwSignal<Option<StatusNotice>>,
    /// The library entry that saving updates.
    pub saved_key: RwSignal<Option<BatchKey>>,
}

impl AnalysisState {
    pub fn new(game: Game, orientation: Option<Color>) -> AnalysisState {
        let state = AnalysisState {
            game: RwSignal::new(game),
            current_node: RwSignal::new(Tree::ROOT),
            controls: BoardControls::provide(orientation.unwrap_or(Color::White)),
            notice: RwSignal::new(None),
            saved_key: RwSignal::new(None),
        };
        state.sync_browser_history();
        state
    }

    pub fn create_empty(orientation: Option<Color>) -> AnalysisState {
        let state = AnalysisState::new(Game::new(Position::default()), orientation);
        if let Some(Ok(code)) = LAST_GAME_PGN.with_borrow(|last| last.as_deref().map(pgn::link::pack)) {
            state.show_notice(message!(
                "analysis-new-board",
                link = Route::Game { code, view: orientation }.to_string()
            ));
        }
        state
    }

    pub fn from_entry(entry: Entry, orientation: Option<Color>) -> AnalysisState {
        let state = AnalysisState::new(entry.game, orientation);
        if let Some(error) = entry.error {
            state.show_notice(message!("analysis-game-truncated", error));
        }
        state
    }

    /// Returns `None` if the current entry of the browser's history has no game.
    pub fn restore_from_history(orientation: Option<Color>) -> Option<AnalysisState> {
        let stored = AnalysisHistoryState::load_current()?;
        let game = pgn::read_all(&stored.pgn).into_iter().next()?.game;
        let node = game.tree.follow(&stored.path);
        let state = AnalysisState::from_entry(Entry { game, error: navigation::take_game_error() }, orientation);
        state.current_node.set(node);
        state.saved_key.set(stored.saved_key.as_deref().and_then(BatchKey::parse));
        Some(state)
    }

    fn sync_browser_history(self) {
        let pgn = Memo::new(move |_| self.game.read().to_pgn());
        let retry = Trigger::new();
        let timer = Timer::new();
        Effect::new(move || {
            retry.track();
            if self.game.read().tree[Tree::ROOT].next().is_some() {
                LAST_GAME_PGN.set(Some(pgn.get()));
            }
            let stored = AnalysisHistoryState {
                pgn: pgn.get(),
                path: self.game.read().tree.path(self.current_node.get()),
                saved_key: self.saved_key.get().map(|key| key.to_string()),
            };
            if !address::replace_route(&self.get_route(), &stored.to_json()) {
                timer.start(URL_RETRY_DELAY_MS, move || retry.notify());
            }
        });
    }

    pub fn get_position(self) -> Position {
        self.game.read().tree[self.current_node.get()].position.clone()
    }

    pub fn get_route(self) -> Route {
        Route::position(&self.get_position(), self.controls.view.get())
    }

    /// Returns the players, or else the event, followed by the result.
    pub fn format_title(self) -> Option<String> {
        let tags = &self.game.read().tags;
        let players = tags.known("White").zip(tags.known("Black")).map(|(white, black)| format!("{white} – {black}"));
        let title = players.or(tags.known("Event").map(str::to_owned))?;
        Some(tags.known("Result").map_or(title.clone(), |result| format!("{title}, {result}")))
    }

    /// With an `attacker`, the scene has that side's [`AttackOverlay`].
    pub fn build_scene(self, attacker: Option<Color>) -> Scene {
        let base = Scene::from_node(&self.game.read().tree, self.current_node.get());
        let mut scene = Scene { mode: BoardMode::Move, keeps_shapes: true, ..base };
        scene.shapes.extend(self.notice.get().into_iter().flat_map(|notice| notice.shapes));
        if let Some(attacker) = attacker {
            let overlay = AttackOverlay::new(&scene.position, attacker);
            scene.attacked = overlay.attacked;
            scene.shapes.extend(overlay.iter_shapes());
        }
        scene
    }

    pub fn describe_status(self, attacker: Option<Color>) -> Message {
        if let Some(notice) = self.notice.get() {
            return notice.message;
        }
        let position = self.get_position();
        let status = StatusDescription::new(self.game.read().tree.status(self.current_node.get()), &position);
        match attacker.map(|attacker| AttackOverlay::new(&position, attacker).undefended) {
            Some(squares) if squares.any() => {
                message!("analysis-undefended", status = status.to_message(), squares = List::and(squares))
            }
            _ => status.to_message(),
        }
    }

    /// Does nothing if the page has been closed.
    pub fn show_notice(self, message: Message) {
        self.notice.try_set(Some(StatusNotice { message, shapes: Vec::new() }));
    }

    pub fn show_rejection(self, rejection: MoveRejection) {
        self.notice.set(Some(StatusNotice { message: rejection.to_message(), shapes: rejection.get_shapes() }));
    }

    pub fn apply_step(self, step: TreeStep) {
        let target = step.find_target(&self.game.read_untracked().tree, self.current_node.get_untracked());
        if let Some(target) = target {
            self.current_node.set(target);
            self.notice.set(None);
        }
    }

    /// Follows `played` if the tree has it, and otherwise adds it. Ignores an illegal move.
    pub fn play_move(self, played: Move) {
        if untrack(|| self.get_position()).is_legal(played) {
            let parent = self.current_node.get_untracked();
            let existing_child = self.game.read_untracked().tree.child(parent, played);
            let child = existing_child.unwrap_or_else(|| self.game.write().tree.play(parent, played));
            self.apply_step(TreeStep::To(child));
        }
    }

    pub fn play_typed_move(self, text: &str) {
        match self.controls.parse_typed_move(&untrack(|| self.get_position()), text) {
            Ok(played) => self.play_move(played),
            Err(Some(rejection)) => self.show_rejection(rejection),
            Err(None) => self.notice.set(None),
        }
    }

    pub fn update_current_node(self, update: impl FnOnce(&mut Node)) {
        update(&mut self.game.write().tree[self.current_node.get_untracked()]);
    }

    /// Opens a position, a link or games, or shows why `text` is none of them.
    pub fn open_text(self, text: &str) {
        if let Err(error) = game_library::open_text(text, self.controls.view.get_untracked()) {
            self.show_notice(message!("analysis-invalid-text", error = error.to_message()));
        }
    }
}
