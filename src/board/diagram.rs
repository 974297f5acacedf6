use leptos::prelude::*;
use tabiya_chess::{Bitboard, Color, Position, phrases::describe_spoken_position, prelude::*, shapes::Shape};

use super::{
    geometry::{format_translation, get_corner},
    pieces::PieceImage,
    shapes::render_shapes,
};

/// A static picture of a position.
#[component]
pub fn Diagram(
    position: Position,
    /// The side at the bottom.
    view: Color,
    #[prop(optional)] shapes: Vec<Shape>,
    #[prop(optional)] stars: Bitboard,
) -> impl IntoView {
    let get_translation = move |square| format_translation(get_corner(square, view));
    let render_piece = |(square, piece)| {
        view! { <div class="man" style:translate=get_translation(square)><PieceImage piece /></div> }
    };
    let render_star = |square| view! { <div class="man star" style:translate=get_translation(square)></div> };
    view! {
        <div class="board diagram" role="img" aria-label=describe_spoken_position(&position).render()>
            {stars.into_iter().map(render_star).collect_view()}
            {position.board().iter().map(render_piece).collect_view()}
            {render_shapes(&shapes, view)}
        </div>
    }
}
