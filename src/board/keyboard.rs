//! The board's keyboard commands.

use leptos::prelude::*;
use tabiya_chess::{
    Square,
    phrases::{describe_spoken_move, describe_spoken_position},
    shapes::{Brush, Shape},
};
use tabiya_messages::{List, message, text};
use web_sys::KeyboardEvent;

use super::{
    geometry::{get_corner, get_square_at},
    gestures::Gestures,
};

/// Handles a key that is pressed while `square` has the focus. Returns the square to focus next.
pub fn handle_key(gestures: Gestures, square: Square, event: &KeyboardEvent) -> Square {
    if event.ctrl_key() || event.alt_key() || event.meta_key() {
        return square;
    }
    let controls = gestures.controls;
    let orientation = controls.view.get_untracked();
    let (x, y) = get_corner(square, orientation);
    let offset_square = |right: f64, down: f64| get_square_at((x + right, y + down), orientation).unwrap_or(square);
    let mut next_square = square;
    match event.key().to_lowercase().as_str() {
        "arrowleft" => next_square = offset_square(-1.0, 0.0),
        "arrowright" => next_square = offset_square(1.0, 0.0),
        "arrowup" => next_square = offset_square(0.0, -1.0),
        "arrowdown" => next_square = offset_square(0.0, 1.0),
        "home" => next_square = offset_square(-x, 0.0),
        "end" => next_square = offset_square(7.0 - x, 0.0),
        "enter" | " " if event.shift_key() => match gestures.draft_shape.get_untracked() {
            Some(shape) => {
                gestures.cancel_drag();
                gestures.toggle_shape(Shape { to: square, ..shape });
            }
            None => gestures.draft_shape.set(Some(Shape::circle(Brush::Green, square))),
        },
        "enter" | " " => gestures.activate_square(square),
        "escape" => gestures.clear_selection(),
        "f" => controls.flip(),
        "p" => controls.announcement.set(describe_board(gestures)),
        "l" => controls.announce_message(&match &gestures.scene.read_untracked().last {
            Some((before, played)) => message!("board-last-move", spoken_move = describe_spoken_move(before, *played)),
            None => message!("board-no-last-move"),
        }),
        _ => return square,
    }
    event.prevent_default();
    event.stop_propagation();
    next_square
}

/// Renders the position, then one sentence for the stars and one for each shape.
fn describe_board(gestures: Gestures) -> String {
    let scene = gestures.scene.read_untracked();
    let mut sentences = vec![describe_spoken_position(&scene.position).render()];
    if scene.stars.any() {
        sentences.push(text!("board-stars", squares = List::and(scene.stars)));
    }
    for shape in scene.shapes.iter().chain(gestures.controls.drawn.read_untracked().iter()) {
        let brush = shape.brush.name();
        sentences.push(if shape.is_circle() {
            text!("board-circle", brush, square = shape.to)
        } else {
            text!("board-arrow", brush, from = shape.from, to = shape.to)
        });
    }
    sentences.join(" ")
}
