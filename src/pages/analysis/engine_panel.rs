//! The engine's analysis of the position on the board: its lines, its arrows and its evaluation bar.

use leptos::prelude::*;
use tabiya_chess::{
    Color, Move, Position, Status, Tree, get_destination, movetext,
    prelude::*,
    shapes::{Brush, Shape},
};
use tabiya_engines::{Limit, Line, PoolEvent, Request, Score, SearchResult};
use tabiya_messages::{Localize, Message, message, text};
use tabiya_storage::settings::{ANALYSIS, AnalysisOptions};

use super::state::AnalysisState;
use crate::{
    board::BoardControls,
    components::EngineChoice,
    platform::timer::Timer,
    services::{
        engine_runtime::{self, EngineRegistry, RequestHandle},
        settings::create_setting_signal,
    },
};

/// The search stops after this time, to save battery.
const SEARCH_DURATION_MS: u32 = 20_000;
const MAX_LINE_COUNT: usize = 5;
const DISPLAYED_PLY_COUNT: usize = 10;

#[derive(Clone, Copy)]
pub struct EngineAnalysis {
    options: RwSignal<AnalysisOptions>,
    registry: EngineRegistry,
    request: StoredValue<Option<RequestHandle>>,
    /// The FEN that was searched, and its lines.
    result: RwSignal<(String, Vec<Line>)>,
    /// Empty unless the result is for the position on the board.
    lines: Memo<Vec<Line>>,
    pub arrows: Memo<Vec<Shape>>,
    /// Such as "depth 20".
    status_text: RwSignal<String>,
    notice: RwSignal<Option<Message>>,
    white_win_percent: RwSignal<f64>,
}

fn create_arrow((rank, line): (usize, &Line)) -> Option<Shape> {
    let brush = if rank == 0 { Brush::Best } else { Brush::Other };
    Some(Shape::arrow(brush, line.moves[0].from()?, get_destination(line.moves[0])))
}

fn format_line(position: &Position, moves: &[Move]) -> String {
    movetext::write(&Tree::of_line(position, &moves[..moves.len().min(DISPLAYED_PLY_COUNT)]))
}

impl EngineAnalysis {
    /// Analyses the current position of `state`, and restarts whenever that or a setting changes.
    pub fn new(state: AnalysisState) -> EngineAnalysis {
        let result = RwSignal::<(String, Vec<Line>)>::default();
        let fen = Memo::new(move |_| state.get_position().fen());
        let lines = Memo::new(move |_| {
            result.with(|(searched_fen, lines)| if *searched_fen == fen.get() { lines.clone() } else { Vec::new() })
        });
        let analysis = EngineAnalysis {
            options: create_setting_signal(ANALYSIS),
            registry: EngineRegistry::load(),
            request: StoredValue::new(None),
            result,
            lines,
            arrows: Memo::new(move |_| lines.read().iter().enumerate().filter_map(create_arrow).collect()),
            status_text: RwSignal::default(),
            notice: RwSignal::default(),
            white_win_percent: RwSignal::new(50.0),
        };
        let timer = Timer::new();
        let track_inputs =
            move || (state.current_node.get(), analysis.options.get(), analysis.registry.engines.track());
        Effect::watch(track_inputs, move |_, _, _| untrack(|| analysis.restart_search(state, timer)), true);
        on_cleanup(move || _ = analysis.request.try_set_value(None));
        analysis
    }

    pub fn is_on(self) -> bool {
        self.options.read().on
    }

    fn restart_search(self, state: AnalysisState, timer: Timer) {
        self.request.set_value(None);
        timer.cancel();
        self.result.set(Default::default());
        self.notice.set(None);
        self.status_text.set(String::new());
        let options = self.options.get();
        let position = state.get_position();
        let game = state.game.read();
        let status = game.tree.status(state.current_node.get());
        if status == Status::Checkmate || status.is_draw() {
            let (percent, result) =
                if status.is_draw() { (50.0, "½-½") } else { position.turn().fold_wb((0.0, "0-1"), (100.0, "1-0")) };
            self.white_win_percent.set(percent);
            return self.status_text.set(result.to_owned());
        }
        let (start, moves) = game.tree.history(state.current_node.get());
        match Request::new(0, start, &moves, Limit::Infinite) {
            _ if !options.on => {}
            Err(error) => self.notice.set(Some(message!("engine-panel-invalid-position", error = error))),
            Ok(mut request) => {
                request.lines = options.lines.clamp(1, MAX_LINE_COUNT);
                self.status_text.set(text!("engine-panel-starting"));
                let fen = position.fen();
                let listener = move |event| self.handle_event(&fen, event);
                self.request.set_value(Some(engine_runtime::start_analysis(&options.engine, request, listener)));
                timer.start(SEARCH_DURATION_MS, move || {
                    self.request.with_value(|request| request.as_ref().map(RequestHandle::stop_search));
                });
            }
        }
    }

    fn handle_event(self, fen: &str, event: PoolEvent) {
        match event {
            PoolEvent::Lines(lines) | PoolEvent::Finished(SearchResult { lines, .. }) => {
                let depth = lines.first().map(|line| line.depth).filter(|depth| *depth > 0);
                self.status_text.set(depth.map(|depth| text!("engine-panel-depth", depth = depth)).unwrap_or_default());
                if let Some(line) = lines.first() {
                    self.white_win_percent.set(line.score.win_percent());
                }
                self.result.set((fen.to_owned(), lines));
            }
            PoolEvent::Notice(notice) => self.notice.set(Some(notice.to_message())),
            PoolEvent::Failed(failure) => {
                self.status_text.set(String::new());
                self.notice.set(Some(message!("engine-panel-failure", failure = failure)));
            }
        }
    }
}

#[component]
pub fn EvaluationGauge(analysis: EngineAnalysis) -> impl IntoView {
    let orientation = expect_context::<BoardControls>().view;
    let get_percent = move || analysis.white_win_percent.get().round() as i32;
    view! {
        <div
            class="gauge"
            class:flipped=move || orientation.get() == Color::Black
            hidden=move || !analysis.is_on()
            role="meter"
            aria-label="White's winning chances"
            aria-valuenow=move || get_percent().to_string()
        >
            <div style:height=move || format!("{}%", get_percent())></div>
        </div>
    }
}

#[component]
pub fn EnginePanel(analysis: EngineAnalysis, state: AnalysisState) -> impl IntoView {
    let options = analysis.options;
    // Rows stay mounted while their text changes, so that the layout is stable and no click is lost.
    let render_row = move |rank: usize| {
        let line = Memo::new(move |_| analysis.lines.read().get(rank).cloned());
        let get_score = move || line.get().map(|line| line.score);
        let play_first_move = move |_| {
            if let Some(line) = line.get_untracked() {
                state.play_move(line.moves[0]);
            }
        };
        view! {
            <button class="line" class:vacant=move || line.read().is_none() on:click=play_first_move>
                <b class:behind=move || get_score().is_some_and(|score| score.bounded() < 0)>{move || get_score().as_ref().map(Score::to_string)}</b>
                <span>{move || line.get().map(|line| format_line(&state.get_position(), &line.moves))}</span>
            </button>
        }
    };
    let row_count =
        Memo::new(move |_| if options.read().on { options.read().lines.clamp(1, MAX_LINE_COUNT) } else { 0 });
    view! {
        <div class="engine">
            <div class="engine-head">
                <input type="checkbox" role="switch" aria-label="Engine analysis" prop:checked=move || options.read().on on:change=move |_| options.update(|options| options.on = !options.on) />
                <EngineChoice
                    roster=analysis.registry
                    with_services=true
                    chosen=Signal::derive(move || options.read().engine.clone())
                    on_choose=Callback::new(move |engine| options.update(|options| options.engine = engine))
                />
                <span class="state">{analysis.status_text}</span>
                <select aria-label="Lines" on:change=move |event| options.update(|options| options.lines = event_target_value(&event).parse().unwrap_or(1))>
                    {(1..=MAX_LINE_COUNT).map(|count| view! {
                        <option value=count prop:selected=move || options.read().lines == count>{text!("engine-panel-line-count", count = count)}</option>
                    }).collect_view()}
                </select>
            </div>
            {move || (0..row_count.get()).map(render_row).collect_view()}
            <p class="notice" aria-live="polite">{move || analysis.notice.get().map(|notice| notice.render())}</p>
        </div>
    }
}
