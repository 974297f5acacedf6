//! The square layer: highlights, and labels for screen readers.

use leptos::{html, prelude::*};
use tabiya_chess::{Bitboard, Color, File, Piece, Rank, Square, get_destination, phrases::describe_piece, prelude::*};
use tabiya_messages::{Message, message, text};

use super::{
    geometry::{get_square_at, get_square_in_cell, orient_square},
    gestures::Gestures,
    keyboard::handle_key,
    scene::Scene,
};
use crate::platform;

type LabelFactory = fn() -> Message;

/// Each mark's CSS class, and its item in the square's label.
const MARKS: [(&str, Option<LabelFactory>); 11] = [
    ("last", None),
    ("check", Some(|| message!("board-mark-check"))),
    ("selected", None),
    ("target", Some(|| message!("board-mark-target"))),
    ("occupied", None),
    ("over", None),
    ("star", Some(|| message!("board-mark-star"))),
    ("premove", Some(|| message!("board-mark-premove"))),
    ("attacked", Some(|| message!("board-mark-attacked"))),
    ("tick", Some(|| message!("board-mark-found"))),
    ("cross", None),
];

/// Returns the squares of each mark, in the order of [`MARKS`].
fn find_marked_squares(scene: &Scene, gestures: Gestures, hovered: Option<Square>) -> [Bitboard; MARKS.len()] {
    let to_bitboard = |square: Option<Square>| square.map_or(Bitboard::EMPTY, Bitboard::from);
    let targets = gestures.targets.get();
    [
        scene.last.iter().flat_map(|(_, played)| played.from().into_iter().chain([get_destination(*played)])).collect(),
        to_bitboard(scene.position.checked_king()),
        to_bitboard(gestures.selected.get()),
        targets,
        scene.position.board().occupied(),
        to_bitboard(hovered) & targets,
        scene.stars,
        scene.premove,
        scene.attacked,
        scene.ticks,
        to_bitboard(scene.cross),
    ]
}

/// The content of one cell of the grid. A cell is named after the square that it shows when White is at the bottom.
#[derive(Clone, Copy, PartialEq)]
struct CellState {
    square: Square,
    piece: Option<Piece>,
    marks: [bool; MARKS.len()],
    has_cursor: bool,
}

impl CellState {
    fn update_element(self, cell: Square, element: &web_sys::Element) {
        let set_attribute = |name, value: &str| _ = element.set_attribute(name, value);
        let square_name = self.square.to_string();
        set_attribute("data-square", &square_name);
        if cell.rank() == Rank::First {
            set_attribute("data-file", &square_name[..1]);
        }
        if cell.file() == File::A {
            set_attribute("data-rank", &square_name[1..]);
        }
        let mut class = if cell.is_light() { "square light" } else { "square" }.to_owned();
        let mut label_items = Vec::from_iter(self.piece.map(describe_piece));
        for ((class_name, describe_mark), _) in MARKS.into_iter().zip(self.marks).filter(|(_, is_marked)| *is_marked) {
            class.extend([" ", class_name]);
            label_items.extend(describe_mark.map(|describe_mark| describe_mark()));
        }
        let label = label_items.into_iter().fold(square_name, |head, item| text!("list-middle", head, item));
        set_attribute("class", &class);
        set_attribute("aria-label", &label);
        set_attribute("aria-selected", if class.contains("selected") { "true" } else { "false" });
        set_attribute("tabindex", if self.has_cursor { "0" } else { "-1" });
    }
}

fn create_grid_html() -> String {
    let format_cell = |cell| format!("<div role=\"gridcell\" data-cell=\"{cell}\"></div>");
    let format_row = |row| {
        let cells = (0..8).filter_map(|column| get_square_in_cell(column, row, Color::White));
        format!("<div role=\"row\">{}</div>", cells.map(format_cell).collect::<String>())
    };
    (0..8).map(format_row).collect()
}

fn find_target_cell(event: &web_sys::Event) -> Option<Square> {
    platform::find_closest(event, "[data-cell]")?.get_attribute("data-cell")?.parse().ok()
}

/// One effect updates the cells that have changed, since an effect per attribute is slow on a phone.
#[component]
pub fn Squares(scene: Memo<Scene>, gestures: Gestures) -> impl IntoView {
    let grid = NodeRef::<html::Div>::new();
    let orientation = gestures.controls.view;
    let hovered =
        Memo::new(move |_| gestures.drag.get().and_then(|drag| get_square_at(drag.pointer, orientation.get())));
    // A flip changes the square of each cell, so the focus keeps its screen position.
    let cursor_cell = RwSignal::new(Square::E2);
    let apply_orientation = move |square: Square| orient_square(square, orientation.get_untracked());

    Effect::new(move |rendered: Option<[Option<CellState>; 64]>| {
        orientation.track();
        let mut rendered = rendered.unwrap_or([None; 64]);
        let scene = scene.read();
        let cursor_cell = cursor_cell.get();
        let grid = grid.get();
        let marked_squares = find_marked_squares(&scene, gestures, hovered.get());
        for (cell, rendered_state) in Square::ALL.into_iter().zip(&mut rendered) {
            let square = apply_orientation(cell);
            let state = CellState {
                square,
                piece: scene.position.board().piece_at(square),
                marks: marked_squares.map(|squares| squares.contains(square)),
                has_cursor: cell == cursor_cell,
            };
            if *rendered_state != Some(state)
                && let Some(grid) = &grid
                && let Ok(Some(element)) = grid.query_selector(&format!("[data-cell={cell}]"))
            {
                rendered_state.insert(state).update_element(cell, &element);
            }
        }
        rendered
    });

    let handle_focus = move |event: web_sys::FocusEvent| {
        if let Some(cell) = find_target_cell(&event) {
            cursor_cell.set(cell);
        }
    };
    let handle_key_down = move |event: web_sys::KeyboardEvent| {
        let Some(cell) = find_target_cell(&event) else { return };
        let next_cell = apply_orientation(handle_key(gestures, apply_orientation(cell), &event));
        if next_cell != cell {
            platform::focus_element(&format!("[data-cell={next_cell}]"));
        }
    };
    // Screen readers and voice control send a click with `detail` 0 and no pointer events.
    let handle_click = move |event: web_sys::MouseEvent| {
        if let Some(cell) = find_target_cell(&event).filter(|_| event.detail() == 0) {
            gestures.activate_square(apply_orientation(cell));
        }
    };
    view! {
        <div
            class="squares"
            class:bare=move || scene.read().hide_coordinates
            role="grid"
            aria-label="Chessboard"
            aria-describedby="board-help"
            node_ref=grid
            inner_html=create_grid_html()
            on:focusin=handle_focus
            on:keydown=handle_key_down
            on:click=handle_click
        ></div>
        <p id="board-help" hidden>{text!("board-help")}</p>
    }
}
