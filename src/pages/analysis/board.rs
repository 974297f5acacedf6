//! The layout, the tabs and the keyboard shortcuts of the analysis board.

use leptos::{ev, prelude::*, task::spawn_local};
use tabiya_chess::Color;
use tabiya_coach::analysis::TreeStep;
use tabiya_storage::{records::game::ColorRecord, settings::ATTACKING_SIDE};

use super::{
    coach_panel::{CoachPanel, CoachPanelState},
    common_moves::CommonMoves,
    engine_panel::{EngineAnalysis, EnginePanel, EvaluationGauge},
    notes_panel::NotesPanel,
    review_panel::ReviewPanel,
    share_panel::{GameSharePanel, PositionSharePanel},
    state::AnalysisState,
};
use crate::{
    board::{Board, BoardInput},
    components::{
        Deferred, Icon, IconButton, MoveBox, MoveList, StageLayout, ValueSelect, files::listen_for_drop_and_paste,
        lesson::FeedbackPanel,
    },
    openings, platform,
    services::{game_library, settings::create_setting_signal},
};

#[derive(Clone, Copy, PartialEq)]
enum AnalysisTab {
    Moves,
    Review,
    Notes,
    Game,
}

/// Steps through the coach's line if one is shown, and otherwise through the game.
fn apply_step(state: AnalysisState, coach: CoachPanelState, step: TreeStep) {
    if !coach.apply_step(step) {
        state.apply_step(step);
    }
}

fn listen_for_shortcuts(state: AnalysisState, coach: CoachPanelState) {
    platform::add_window_listener(ev::keydown, move |event| {
        let has_modifier = event.ctrl_key() || event.alt_key() || event.meta_key();
        let is_typing = platform::is_within(&event, "input:not([type=checkbox]), textarea, select");
        if event.default_prevented() || has_modifier || is_typing {
            return;
        }
        match event.key().as_str() {
            "ArrowLeft" => apply_step(state, coach, TreeStep::Back),
            "ArrowRight" => apply_step(state, coach, TreeStep::Forward),
            "ArrowUp" => state.apply_step(TreeStep::PreviousVariation),
            "ArrowDown" => state.apply_step(TreeStep::NextVariation),
            "Home" => apply_step(state, coach, TreeStep::Start),
            "End" => apply_step(state, coach, TreeStep::End),
            "f" => state.controls.flip(),
            "Escape" => coach.close_answer(),
            _ => return,
        }
        event.prevent_default();
    });
}

fn render_tabs(tab: RwSignal<AnalysisTab>, coach: CoachPanelState) -> impl IntoView {
    let tabs = [
        (AnalysisTab::Moves, "Moves"),
        (AnalysisTab::Review, "Review"),
        (AnalysisTab::Notes, "Notes"),
        (AnalysisTab::Game, "Open and save"),
    ];
    tabs.map(|(target, label)| {
        let select_tab = move |_| {
            coach.close_answer();
            tab.set(target);
        };
        view! { <button aria-pressed=move || (tab.get() == target).to_string() on:click=select_tab>{label}</button> }
    })
}

fn render_heading(
    state: AnalysisState,
    coach: CoachPanelState,
    attacking_side: RwSignal<Option<ColorRecord>>,
) -> impl IntoView {
    let opening_names = RwSignal::new(None);
    spawn_local(async move { _ = opening_names.try_set(Some(openings::load_opening_names().await)) });
    let opening_name = Memo::new(move |_| {
        opening_names.get()?.find_name(&state.game.read().tree, state.current_node.get()).map(str::to_owned)
    });
    let text = Signal::derive(move || {
        coach.get_message().unwrap_or_else(|| state.describe_status(attacking_side.get().map(Color::from))).render()
    });
    let options = vec![
        (None, "Attacks off".to_owned()),
        (Some(ColorRecord::White), "White's attacks".to_owned()),
        (Some(ColorRecord::Black), "Black's attacks".to_owned()),
    ];
    view! {
        <div class="heading"><Deferred>
            <FeedbackPanel text />
            <ValueSelect selected=attacking_side options attr:aria-label="Attacks" />
            <p>{move || [state.format_title(), opening_name.get()].into_iter().flatten().collect::<Vec<_>>().join(" · ")}</p>
        </Deferred></div>
    }
}

fn render_toolbar(state: AnalysisState, coach: CoachPanelState) -> impl IntoView {
    let controls = state.controls;
    let create_handler = move |step| move || apply_step(state, coach, step);
    view! {
        <MoveBox on_enter=Callback::new(move |text: String| state.play_typed_move(&text)) />
        <IconButton icon=Icon::Flip label="Flip the board" on_press=move || controls.flip() />
        <IconButton
            icon=Icon::Pencil
            label="Draw arrows and circles"
            on_press=move || controls.drawing.update(|is_drawing| *is_drawing = !*is_drawing)
            attr:aria-pressed=move || controls.drawing.get().to_string()
        />
        <IconButton icon=Icon::First label="Go to the start" on_press=create_handler(TreeStep::Start) attr:data-wide="" />
        <IconButton icon=Icon::Back label="Step back" on_press=create_handler(TreeStep::Back) />
        <IconButton icon=Icon::Forward label="Step forward" on_press=create_handler(TreeStep::Forward) />
        <IconButton icon=Icon::Last label="Go to the end" on_press=create_handler(TreeStep::End) attr:data-wide="" />
    }
}

pub fn render_analysis_board(state: AnalysisState) -> AnyView {
    platform::set_title("Analysis board");
    let analysis = EngineAnalysis::new(state);
    let coach = CoachPanelState::new(state);
    let tab = RwSignal::new(AnalysisTab::Moves);
    let attacking_side = create_setting_signal(ATTACKING_SIDE);
    listen_for_shortcuts(state, coach);
    listen_for_drop_and_paste(
        Callback::new(game_library::open_file),
        Callback::new(move |text: String| state.open_text(&text)),
    );
    let on_input = Callback::new(move |input| match input {
        BoardInput::Touch => coach.close_answer(),
        BoardInput::Move(played) => state.play_move(played),
        BoardInput::Illegal(cause) => state.show_rejection(cause.into()),
        BoardInput::Draw(shape) => state.update_current_node(|node| shape.toggle(&mut node.notes.shapes)),
        _ => {}
    });
    let scene = Signal::derive(move || {
        coach.build_scene().unwrap_or_else(|| {
            let mut scene = state.build_scene(attacking_side.get().map(Color::from));
            scene.shapes.splice(..0, analysis.arrows.get());
            scene
        })
    });
    view! {
        <StageLayout
            title="Analysis board"
            has_gauge=Signal::derive(move || analysis.is_on())
            board=move || view! { <Deferred><Board scene on_input /><EvaluationGauge analysis /></Deferred> }
            head=move || render_tabs(tab, coach)
            head_class="tabs"
            body_class="desk"
            foot=move || render_toolbar(state, coach)
        >
            {render_heading(state, coach, attacking_side)}
            <div class="tab" hidden=move || tab.get() != AnalysisTab::Moves><Deferred>
                <CoachPanel coach state /><EnginePanel analysis state /><CommonMoves state />
            </Deferred></div>
            <div class="tab" hidden=move || matches!(tab.get(), AnalysisTab::Game | AnalysisTab::Review)><Deferred>
                <MoveList
                    game=state.game.into()
                    at=state.current_node.into()
                    on_pick=Callback::new(move |node| state.apply_step(TreeStep::To(node)))
                    empty="Play moves for both sides, or paste a game or a position."
                />
            </Deferred></div>
            <Deferred>{move || match tab.get() {
                AnalysisTab::Moves => view! { <PositionSharePanel state /> }.into_any(),
                AnalysisTab::Review => view! { <ReviewPanel state /> }.into_any(),
                AnalysisTab::Notes => view! { <NotesPanel state /> }.into_any(),
                AnalysisTab::Game => view! { <GameSharePanel state /> }.into_any(),
            }}</Deferred>
        </StageLayout>
    }
    .into_any()
}
