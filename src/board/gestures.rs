//! Converts pointer events and square activations into [`BoardInput`].

use std::time::Duration;

use leptos::{html, prelude::*};
use tabiya_chess::{
    Bitboard, Move, Position, Role, Square, get_destination,
    illegal::explain_illegal_move,
    phrases::describe_occupant,
    prelude::*,
    shapes::{Brush, Shape},
};
use tabiya_messages::{List, message};
use web_sys::PointerEvent;

use super::{
    controls::BoardControls,
    geometry::{Point, get_square_at},
    input::BoardInput,
    scene::{BoardMode, Scene},
};
use crate::platform;

const MIDDLE_BUTTON: i16 = 1;
const SECONDARY_BUTTON: i16 = 2;
const PRIMARY_AND_SECONDARY_BUTTONS: u16 = 3;

#[derive(Clone, Copy, PartialEq)]
pub struct PieceDrag {
    pub from: Square,
    pub pointer: Point,
    /// If `true`, releasing the piece on `from` deselects it.
    was_selected: bool,
}

#[derive(Clone, Copy)]
pub struct Gestures {
    pub scene: Memo<Scene>,
    pub controls: BoardControls,
    pub selected: RwSignal<Option<Square>>,
    /// The destinations of the selected piece.
    pub targets: Memo<Bitboard>,
    pub drag: RwSignal<Option<PieceDrag>>,
    /// The shape that is being drawn.
    pub draft_shape: RwSignal<Option<Shape>>,
    /// A move that is rendered but not yet passed to `on_input`, with the position before it.
    pub unreported_move: RwSignal<Option<(Position, Move)>>,
    element: NodeRef<html::Div>,
    on_input: Callback<BoardInput>,
}

fn find_targets(scene: &Scene, from: Square) -> Bitboard {
    match scene.mode {
        BoardMode::Move => {
            let moves = scene.position.legal_moves().into_iter().filter(|legal| legal.from() == Some(from));
            moves.flat_map(|legal| [legal.to(), get_destination(legal)]).collect::<Bitboard>().without(from)
        }
        BoardMode::Premove(_) => scene.position.premove_targets(from),
        _ => Bitboard::EMPTY,
    }
}

fn select_brush(event: &PointerEvent) -> Brush {
    let has_control = event.ctrl_key() || (event.shift_key() && event.button() == SECONDARY_BUTTON);
    let has_alt = event.alt_key() || event.meta_key();
    match (has_control, has_alt) {
        (false, false) => Brush::Green,
        (true, false) => Brush::Red,
        (false, true) => Brush::Blue,
        (true, true) => Brush::Yellow,
    }
}

impl Gestures {
    pub fn new(
        scene: Memo<Scene>,
        controls: BoardControls,
        element: NodeRef<html::Div>,
        on_input: Callback<BoardInput>,
    ) -> Gestures {
        let selected = RwSignal::new(None);
        let gestures = Gestures {
            scene,
            controls,
            selected,
            targets: Memo::new(move |_| {
                selected.get().map_or(Bitboard::EMPTY, |from| find_targets(&scene.read(), from))
            }),
            drag: RwSignal::default(),
            draft_shape: RwSignal::default(),
            unreported_move: RwSignal::default(),
            element,
            on_input,
        };
        // The owner must receive the move before any later input.
        for event_name in ["pointerdown", "keydown", "pagehide"] {
            platform::add_capture_listener(event_name, move || gestures.report_move());
        }
        gestures
    }

    /// Renders the move at once, and reports it after the next frame so that the owner's work does not delay that frame.
    fn play_move(self, position: Position, played: Move) {
        self.unreported_move.set(Some((position, played)));
        request_animation_frame(move || set_timeout(move || self.report_move(), Duration::ZERO));
    }

    fn report_move(self) {
        let Some((before, played)) = self.unreported_move.try_get_untracked().flatten() else { return };
        self.unreported_move.set(None);
        if self.scene.with_untracked(|scene| scene.mode == BoardMode::Move && scene.position == before) {
            self.on_input.run(BoardInput::Move(played));
        }
    }

    /// Called when the position changes. The selection is kept if its piece is still selectable.
    pub fn discard_stale_state(self) {
        if !self.selected.get_untracked().is_some_and(|square| self.can_select(square)) {
            self.clear_selection();
        }
        self.controls.promoting.set(None);
        self.controls.drawn.set(Vec::new());
        self.controls.pointed.set(None);
    }

    pub fn clear_selection(self) {
        self.selected.set(None);
        self.cancel_drag();
    }

    pub fn cancel_drag(self) {
        self.drag.set(None);
        self.draft_shape.set(None);
    }

    fn can_select(self, square: Square) -> bool {
        let scene = self.scene.read_untracked();
        match scene.mode {
            BoardMode::Move => scene.position.us().contains(square),
            BoardMode::Premove(color) => scene.position.board().by_color(color).contains(square),
            BoardMode::Arrange => scene.position.board().occupied().contains(square),
            BoardMode::ReadOnly | BoardMode::Pick => false,
        }
    }

    /// Measures the board on each call, since scrolling or a layout change may have moved it.
    fn locate_pointer(self, event: &PointerEvent) -> Option<(Point, Option<Square>)> {
        let bounds = self.element.get_untracked()?.get_bounding_client_rect();
        let x = (f64::from(event.client_x()) - bounds.left()) * 8.0 / bounds.width();
        let y = (f64::from(event.client_y()) - bounds.top()) * 8.0 / bounds.height();
        Some(((x, y), get_square_at((x, y), self.controls.view.get_untracked())))
    }

    pub fn handle_pointer_down(self, event: &PointerEvent) {
        let Some((pointer, Some(square))) = self.locate_pointer(event) else { return };
        if !event.is_primary() || event.button() == MIDDLE_BUTTON || self.controls.promoting.get_untracked().is_some() {
            return;
        }
        if let Some(element) = self.element.get_untracked() {
            _ = element.set_pointer_capture(event.pointer_id());
        }
        if event.button() == SECONDARY_BUTTON || event.shift_key() || self.controls.drawing.get_untracked() {
            self.clear_selection();
            return self.draft_shape.set(Some(Shape::circle(select_brush(event), square)));
        }
        let was_selected = self.selected.get_untracked() == Some(square);
        self.press_square(square);
        if self.selected.get_untracked() == Some(square) {
            self.drag.set(Some(PieceDrag { from: square, pointer, was_selected }));
        }
    }

    pub fn handle_pointer_move(self, event: &PointerEvent) {
        if self.drag.get_untracked().is_none() && self.draft_shape.get_untracked().is_none() || !event.is_primary() {
            return;
        }
        let Some((pointer, square)) = self.locate_pointer(event) else { return };
        if event.buttons() == PRIMARY_AND_SECONDARY_BUTTONS {
            return self.clear_selection();
        }
        self.drag.maybe_update(|drag| drag.as_mut().map(|drag| drag.pointer = pointer).is_some());
        self.draft_shape.maybe_update(|shape| shape.as_mut().zip(square).map(|(shape, to)| shape.to = to).is_some());
    }

    pub fn handle_pointer_up(self, event: &PointerEvent) {
        let Some((_, square)) = self.locate_pointer(event).filter(|_| event.is_primary()) else { return };
        let drag = self.drag.get_untracked();
        let draft_shape = self.draft_shape.get_untracked();
        self.cancel_drag();
        match (drag, draft_shape, square) {
            (_, Some(shape), Some(to)) => self.toggle_shape(Shape { to, ..shape }),
            (Some(drag), _, Some(to)) if to != drag.from => self.attempt_move(drag.from, to),
            (Some(drag), _, None) => {
                self.selected.set(None);
                self.on_input.run(BoardInput::Shift(drag.from, None));
            }
            (Some(drag), ..) if drag.was_selected => self.selected.set(None),
            _ => {}
        }
    }

    pub fn toggle_shape(self, shape: Shape) {
        if self.scene.with_untracked(|scene| scene.keeps_shapes) {
            self.on_input.run(BoardInput::Draw(shape));
        } else {
            self.controls.drawn.update(|drawn| shape.toggle(drawn));
        }
    }

    fn press_square(self, square: Square) {
        self.report_move();
        self.on_input.run(BoardInput::Touch);
        let scene = self.scene.get_untracked();
        match (scene.mode, self.selected.get_untracked()) {
            (BoardMode::Pick, _) => self.on_input.run(BoardInput::Pick(square)),
            (BoardMode::ReadOnly, _) => self.controls.drawn.set(Vec::new()),
            (_, Some(from)) if self.targets.get_untracked().contains(square) => self.attempt_move(from, square),
            (BoardMode::Arrange, Some(from)) if from != square => self.attempt_move(from, square),
            _ if self.can_select(square) => self.select_piece(&scene.position, square),
            (_, Some(from)) => self.attempt_move(from, square),
            (BoardMode::Move, None) if scene.position.them().contains(square) => self.attempt_move(square, square),
            (_, None) => self.controls.drawn.set(Vec::new()),
        }
    }

    fn select_piece(self, position: &Position, square: Square) {
        self.selected.set(Some(square));
        let piece = describe_occupant(position, square);
        let targets = self.targets.get_untracked();
        self.controls.announce_message(&if targets.any() {
            message!("board-selected", piece, targets = List::or(targets))
        } else {
            message!("board-selected-without-moves", piece)
        });
    }

    /// Handles a press that no drag can follow, as from a keyboard or a screen reader.
    pub fn activate_square(self, square: Square) {
        if self.selected.get_untracked() == Some(square) {
            self.selected.set(None);
            self.controls.announce_message(&message!("board-deselected"));
        } else {
            self.press_square(square);
        }
    }

    fn attempt_move(self, from: Square, to: Square) {
        let Scene { position, mode, .. } = self.scene.get_untracked();
        let is_target = self.targets.get_untracked().contains(to);
        self.selected.set(None);
        match position.moves_between(from, to).first() {
            _ if mode == BoardMode::Arrange => self.on_input.run(BoardInput::Shift(from, Some(to))),
            _ if mode != BoardMode::Move => self.on_input.run(BoardInput::Shift(from, is_target.then_some(to))),
            Some(legal) if legal.is_promotion() => self.controls.promoting.set(Some((from, to))),
            Some(legal) => self.play_move(position.clone(), *legal),
            None => self.on_input.run(BoardInput::Illegal(explain_illegal_move(&position, from, to))),
        }
    }

    /// Closes the promotion picker. A `role` of `None` cancels the move.
    pub fn complete_promotion(self, role: Option<Role>) {
        let Some((from, to)) = self.controls.promoting.get_untracked() else { return };
        self.controls.promoting.set(None);
        let moves = self.scene.read_untracked().position.moves_between(from, to);
        if let Some(promotion) = moves.into_iter().find(|legal| legal.promotion() == role) {
            self.on_input.run(BoardInput::Move(promotion));
        }
    }
}
