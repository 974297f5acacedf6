//! Editing a step on the board: its position, its lines and its shapes.

use leptos::prelude::*;
use tabiya_chess::{Color, NodeId, Tree, fen, notation::MoveRejection, pgn::Game};
use tabiya_messages::{Localize, message, text};
use tabiya_tutor::{
    authoring::{AlternativeMove, DraftSection, EditorEvent, KeyValue, LineEvent, SquareSelection, StepKind},
    judge::{Verdict, line},
};

use super::{
    checker::CheckerController,
    controller::StudioController,
    form_fields::render_text_field,
    step_form::{render_kind_selector, render_step_form, render_step_selector},
};
use crate::{
    board::{Board, BoardControls, BoardInput, BoardMode, Scene},
    components::{Icon, IconButton, MoveBox, MoveList, StageLayout, game::PositionEditor},
    services::confirmation::run_if_confirmed,
};

const VERDICTS: [(Verdict, &str); 3] = [(Verdict::Solves, "Right"), (Verdict::Good, "Good"), (Verdict::Wrong, "Wrong")];

fn get_step_kind(studio: StudioController) -> StepKind {
    studio.draft.get().map_or(StepKind::Line, |draft| draft.get_kind(studio.step_index.get()))
}

fn build_scene(studio: StudioController) -> Scene {
    let step_index = studio.step_index.get();
    let step = studio.step.get().and_then(Result::ok);
    let mut scene = Scene::default();
    if let (Some(step), Some((tree, node))) = (&step, studio.get_line()) {
        scene = Scene::from_node(&tree, node);
        let has_line = matches!(get_step_kind(studio), StepKind::Line | StepKind::Show);
        scene.mode = if has_line { BoardMode::Move } else { BoardMode::ReadOnly };
        if node == Tree::ROOT {
            scene.shapes = step.shapes.clone();
        }
    } else {
        scene.position =
            fen::read_teaching(&studio.get_keys(DraftSection::Step(step_index)).get_text("fen")).unwrap_or_default();
    }
    let scene = Scene { keeps_shapes: true, ..scene };
    match studio.draft.get().ok().and_then(|draft| SquareSelection::from_step(&draft, step_index, step.as_deref())) {
        Some(SquareSelection::Answers(ticks)) => Scene { mode: BoardMode::Pick, ticks, ..scene },
        Some(SquareSelection::Stars(stars)) => Scene { mode: BoardMode::Pick, stars, ..scene },
        None => scene,
    }
}

/// Renders the verdict and the comment of the selected move.
fn render_annotation(studio: StudioController, is_exercise: bool) -> Option<AnyView> {
    let (tree, node) = untrack(|| studio.get_line()).filter(|(_, node)| *node != Tree::ROOT)?;
    let render_verdict_button = move |(verdict, label): (Verdict, &'static str)| {
        let is_marked =
            move || studio.get_line().is_some_and(|(tree, node)| line::get_marked_verdict(&tree, node) == verdict);
        view! { <button aria-pressed=move || is_marked().to_string() on:click=move |_| studio.dispatch_line_event(LineEvent::MarkMove(verdict))>{label}</button> }
    };
    let has_verdict = is_exercise && line::is_learner_move(&tree, node);
    let set_comment = move |comment| studio.dispatch_line_event(LineEvent::SetComment(comment));
    Some(
        view! {
            <div class="showing">
                <div class="actions even" role="group" aria-label="This move is">
                    {has_verdict.then(|| VERDICTS.map(render_verdict_button))}
                    <button on:click=move |_| studio.dispatch_line_event(LineEvent::DeleteMove)>"Delete move"</button>
                </div>
                {render_text_field(text!("studio-comment-label", san = tree.san(node)), 2, tree[node].notes.text.clone(), set_comment)}
            </div>
        }
        .into_any(),
    )
}

/// Returns `None` if a step of `kind` has no line.
fn render_moves(studio: StudioController, kind: StepKind) -> Option<AnyView> {
    let placeholder = match kind {
        StepKind::Line => "Play the solution on the board. Then step back, and play other answers.",
        StepKind::Show => "Play moves to walk through, or none.",
        _ => return None,
    };
    let line = Memo::new_with_compare(
        move |_| studio.get_line().unwrap_or((Tree::new(Default::default()), Tree::ROOT)),
        |_, _| true,
    );
    let game = Signal::derive(move || Game { tags: Default::default(), tree: line.get().0 });
    let selected_node = Signal::derive(move || line.read().1);
    let select_node = Callback::new(move |node: NodeId| {
        let path = line.read_untracked().0.path(node);
        studio.dispatch_line_event(LineEvent::SelectPath(path));
    });
    let annotation = move || {
        studio.path.track();
        studio.form_revision.track();
        render_annotation(studio, kind == StepKind::Line)
    };
    Some(view! { <MoveList game at=selected_node on_pick=select_node empty=placeholder />{annotation} }.into_any())
}

fn render_alternative(
    studio: StudioController,
    checker: CheckerController,
    alternative: AlternativeMove,
) -> impl IntoView {
    let name = alternative.name.clone();
    let create_handler = move |verdict: Verdict| {
        let alternative = alternative.clone();
        move |_| {
            checker.dismiss_alternative(&alternative);
            studio.dispatch_line_event(LineEvent::AddAlternative(alternative.clone(), verdict));
        }
    };
    view! {
        <li>
            <span><b>{name.clone()}</b>" is as good."</span>
            <button aria-label=text!("studio-count-as-right", name) on:click=create_handler(Verdict::Solves)>"Right too"</button>
            <button aria-label=text!("studio-count-as-good", name) on:click=create_handler(Verdict::Good)>"Try again"</button>
        </li>
    }
}

/// Renders the checker's diagnostics and alternatives for the selected step.
fn render_findings(studio: StudioController, checker: CheckerController) -> Option<AnyView> {
    let step_index = studio.step_index.get();
    let mut diagnostics = checker.diagnostics.get();
    let mut alternatives = checker.alternatives.get();
    let draft = studio.draft.get_untracked().ok()?;
    diagnostics.retain(|diagnostic| draft.find_step_at_line(diagnostic.line) == Some(step_index));
    alternatives.retain(|alternative| alternative.step_index == step_index);
    (!diagnostics.is_empty() || !alternatives.is_empty()).then(|| {
        let diagnostics = diagnostics
            .iter()
            .map(|diagnostic| view! { <li>{text!("sentence", clause = diagnostic.message)}</li> })
            .collect_view();
        let alternatives =
            alternatives.into_iter().map(|alternative| render_alternative(studio, checker, alternative)).collect_view();
        view! { <ul class="findings">{diagnostics}{alternatives}</ul> }.into_any()
    })
}

fn handle_board_input(studio: StudioController, input: BoardInput) {
    match input {
        BoardInput::Move(played) => studio.dispatch_line_event(LineEvent::PlayMove(played)),
        BoardInput::Illegal(illegal_move) => {
            studio.rejection.set(Some(MoveRejection::from(illegal_move).to_message()));
        }
        BoardInput::Draw(shape) => studio.dispatch_line_event(LineEvent::ToggleShape(shape)),
        BoardInput::Pick(square) => studio.dispatch_event(EditorEvent::ToggleSquare(square)),
        BoardInput::Touch | BoardInput::Shift(..) => {}
    }
}

fn handle_typed_input(studio: StudioController, controls: BoardControls, text: &str) {
    match untrack(|| build_scene(studio)) {
        Scene { mode: BoardMode::Pick, .. } => {
            if let Ok(square) = text.parse() {
                studio.dispatch_event(EditorEvent::ToggleSquare(square));
            }
        }
        Scene { mode: BoardMode::Move, position, .. } => match controls.parse_typed_move(&position, text) {
            Ok(played) => studio.dispatch_line_event(LineEvent::PlayMove(played)),
            Err(rejection) => studio.rejection.set(rejection.map(|rejection| rejection.to_message())),
        },
        _ => {}
    }
}

fn render_toolbar(studio: StudioController, controls: BoardControls) -> impl IntoView {
    let flip_board = move || {
        let orientation = !controls.view.get_untracked();
        studio.dispatch_event(EditorEvent::SetStepKey("view", KeyValue::Text(orientation.to_string())));
    };
    view! {
        <MoveBox on_enter=Callback::new(move |text: String| handle_typed_input(studio, controls, &text)) />
        <IconButton
            icon=Icon::Pencil
            label="Draw arrows and circles"
            on_press=move || controls.drawing.update(|is_drawing| *is_drawing = !*is_drawing)
            attr:aria-pressed=move || controls.drawing.get().to_string()
        />
        <IconButton icon=Icon::Flip label="Flip the pupil's board" on_press=flip_board />
        <IconButton icon=Icon::Back label="Step back" on_press=move || studio.dispatch_line_event(LineEvent::StepBack) />
        <IconButton icon=Icon::Forward label="Step forward" on_press=move || studio.dispatch_line_event(LineEvent::StepForward) />
    }
}

fn render_stage(studio: StudioController, checker: CheckerController, is_editing_position: RwSignal<bool>) -> AnyView {
    let orientation = Memo::new(move |_| studio.step.get().and_then(Result::ok).map(|step| step.view));
    let controls = BoardControls::provide(orientation.get().unwrap_or(Color::White));
    Effect::new(move || {
        if let Some(color) = orientation.get() {
            controls.view.set(color);
        }
    });
    let kind = Memo::new(move |_| get_step_kind(studio));
    let on_input = Callback::new(move |input| handle_board_input(studio, input));
    let form = move || {
        studio.form_revision.track();
        let kind = kind.get();
        untrack(|| render_step_form(studio, kind))
    };
    view! {
        <StageLayout
            title="Lesson studio"
            board=move || view! { <Board scene=Signal::derive(move || build_scene(studio)) on_input /> }
            head=move || render_step_selector(studio)
            head_class="steps"
            body_class="desk"
            foot=move || render_toolbar(studio, controls)
        >
            <div class="row">{render_kind_selector(studio, kind)}<button on:click=move |_| is_editing_position.set(true)>"Set up"</button></div>
            <p class="notice" role="status">{move || studio.render_rejection()}</p>
            {move || render_moves(studio, kind.get())}
            {move || render_findings(studio, checker)}
            {form}
        </StageLayout>
    }
    .into_any()
}

pub fn render_board_tab(studio: StudioController, checker: CheckerController) -> AnyView {
    let is_editing_position = RwSignal::new(false);
    let close_editor = move |event| {
        studio.dispatch_event(event);
        is_editing_position.try_set(false);
    };
    let on_done = Callback::new(move |fen: Option<String>| match fen {
        Some(fen) if studio.would_discard_line(&fen) => {
            run_if_confirmed(message!("studio-discard-line"), "Use it", move || {
                close_editor(EditorEvent::SetPosition { fen })
            });
        }
        Some(fen) => close_editor(EditorEvent::SetPosition { fen }),
        None => close_editor(EditorEvent::SelectStep(studio.step_index.get_untracked())),
    });
    (move || {
        if !is_editing_position.get() {
            return untrack(|| render_stage(studio, checker, is_editing_position));
        }
        let start = untrack(|| {
            studio.get_line().map_or_else(|| build_scene(studio).position, |(tree, _)| tree.start().clone())
        });
        view! { <PositionEditor fen=Some(start.fen()) on_done /> }.into_any()
    })
    .into_any()
}
