//! The piece layer. A piece keeps its element from one position to the next, so that CSS animates its move.

use leptos::prelude::*;
use tabiya_chess::{Board, Color, Piece, Square, names::get_role_name};

use super::{
    geometry::{format_translation, get_corner},
    gestures::Gestures,
};

#[derive(Clone, Copy, Debug, PartialEq)]
struct PieceSprite {
    id: u32,
    piece: Piece,
    square: Square,
}

/// Assigns a sprite to each piece of `board`: the one in `previous` on the same square, else the nearest displaced
/// sprite of the same piece, else a new one.
fn match_sprites(previous: &[PieceSprite], board: &Board, next_id: &mut u32) -> Vec<PieceSprite> {
    let (mut sprites, mut displaced): (Vec<PieceSprite>, Vec<PieceSprite>) =
        previous.iter().partition(|sprite| board.piece_at(sprite.square) == Some(sprite.piece));
    for (square, piece) in board {
        if sprites.iter().any(|sprite| sprite.square == square) {
            continue;
        }
        let candidates = displaced.iter().enumerate().filter(|(_, sprite)| sprite.piece == piece);
        let id = match candidates.min_by_key(|(_, sprite)| sprite.square.distance(square)) {
            Some((index, _)) => displaced.swap_remove(index).id,
            None => std::mem::replace(next_id, *next_id + 1),
        };
        sprites.push(PieceSprite { id, piece, square });
    }
    // Reordering an element among its siblings cancels its transition.
    sprites.sort_by_key(|sprite| sprite.id);
    sprites
}

#[component]
pub fn PieceImage(piece: Piece) -> impl IntoView {
    leptos::html::custom("piece").class(format!("{} {}", piece.color, get_role_name(piece.role)))
}

#[component]
pub fn Pieces(board: Signal<Board>, orientation: Color, gestures: Gestures) -> impl IntoView {
    let next_id = StoredValue::new(0);
    let sprites = Memo::new(move |previous: Option<&Vec<PieceSprite>>| {
        match_sprites(previous.map_or(&[], Vec::as_slice), &board.get(), &mut next_id.write_value())
    });
    let render_sprite = move |sprite: PieceSprite| {
        let square = Memo::new(move |_| {
            sprites.read().iter().find(|other| other.id == sprite.id).map_or(sprite.square, |current| current.square)
        });
        let pointer =
            Memo::new(move |_| gestures.drag.get().filter(|drag| drag.from == square.get()).map(|drag| drag.pointer));
        let is_promoting = move || gestures.controls.promoting.get().is_some_and(|(from, _)| from == square.get());
        let get_translation = move || {
            format_translation(pointer.get().map_or(get_corner(square.get(), orientation), |(x, y)| (x - 0.5, y - 0.5)))
        };
        view! {
            <div class="man" class:held=move || pointer.get().is_some() class:faint=is_promoting style:translate=get_translation>
                <PieceImage piece=sprite.piece />
            </div>
        }
    };
    view! {
        <div class="men" aria-hidden="true"><For each=move || sprites.get() key=|sprite| sprite.id children=render_sprite /></div>
    }
}
