//! The board and tools for setting up a position.

use leptos::prelude::*;
use tabiya_chess::{
    CastlingSide, Color, Piece, Position, Role,
    editing::{SetupEdit, apply_edit, create_chess960_setup, find_castling_rook, has_castling_right},
    fen::{self, Castling, FenError},
    phrases::describe_piece,
    shakmaty::Setup,
};
use tabiya_messages::{Localize, text};

use crate::{
    board::{Board, BoardControls, BoardInput, BoardMode, PieceImage, Scene},
    components::{Icon, IconButton, StageLayout, analysis::FenBox, lesson::FeedbackPanel},
    platform,
};

const COLORS: [Color; 2] = [Color::White, Color::Black];

#[derive(Clone, Copy, PartialEq)]
enum EditorTool {
    Move,
    Add(Piece),
    Remove,
}

#[derive(Localize)]
#[localize(prefix = "editor")]
enum EditorFeedback {
    Instructions,
    InvalidFen { error: FenError },
    IllegalPosition { error: FenError },
}

#[derive(Clone, Copy)]
pub struct EditorState {
    pub controls: BoardControls,
    pub setup: RwSignal<Setup>,
    /// The error in the last FEN that was loaded. The next edit clears it.
    pub fen_error: RwSignal<Option<FenError>>,
}

impl EditorState {
    /// Starts from the initial position if `fen` is `None` or invalid.
    pub fn new(fen: Option<&str>) -> EditorState {
        let state = EditorState {
            controls: BoardControls::provide(Color::White),
            setup: RwSignal::default(),
            fen_error: RwSignal::default(),
        };
        if let Some(fen) = fen {
            state.load_fen(fen);
        }
        state
    }

    /// The position need not be legal.
    pub fn get_position(self) -> Position {
        Position::of_setup(self.setup.get())
    }

    fn load_fen(self, text: &str) {
        match fen::read_setup(text, Castling::Corners) {
            Ok((setup, _)) => self.replace_setup(setup),
            Err(error) => self.fen_error.set(Some(error)),
        }
    }

    fn replace_setup(self, setup: Setup) {
        self.fen_error.set(None);
        self.setup.set(setup);
    }

    fn edit_setup(self, edit: SetupEdit) {
        self.fen_error.set(None);
        self.setup.update(|setup| apply_edit(setup, edit));
    }
}

fn convert_input(input: &BoardInput, tool: EditorTool) -> Option<SetupEdit> {
    match (input, tool) {
        (&BoardInput::Shift(from, Some(to)), _) => Some(SetupEdit::MovePiece { from, to }),
        (&BoardInput::Pick(square), EditorTool::Add(piece)) => Some(SetupEdit::TogglePiece { square, piece }),
        (&BoardInput::Pick(square) | &BoardInput::Shift(square, None), _) => Some(SetupEdit::RemovePiece { square }),
        _ => None,
    }
}

fn render_palette(selected_tool: RwSignal<EditorTool>) -> impl IntoView {
    let render_button = move |tool: EditorTool| {
        let (label, icon) = match tool {
            EditorTool::Move => ("Move pieces".to_owned(), Icon::Pointer.view().into_any()),
            EditorTool::Remove => ("Remove pieces".to_owned(), Icon::Cross.view().into_any()),
            EditorTool::Add(piece) => {
                (text!("editor-add-piece", piece = describe_piece(piece)), view! { <PieceImage piece /> }.into_any())
            }
        };
        view! {
            <button
                title=label.clone()
                aria-label=label
                aria-pressed=move || (selected_tool.get() == tool).to_string()
                on:click=move |_| selected_tool.set(tool)
            >
                {icon}
            </button>
        }
    };
    let list_row = |first_tool: EditorTool, color: Color| {
        [first_tool].into_iter().chain(Role::ALL.into_iter().rev().map(move |role| EditorTool::Add(role.of(color))))
    };
    let tools = list_row(EditorTool::Move, Color::White).chain(list_row(EditorTool::Remove, Color::Black));
    view! { <div class="palette">{tools.map(render_button).collect_view()}</div> }
}

fn render_turn_select(state: EditorState) -> impl IntoView {
    let set_turn = move |event| {
        state.edit_setup(SetupEdit::SetTurn { turn: event_target_value(&event).parse().unwrap_or(Color::White) });
    };
    let render_option = move |color: Color| {
        view! {
            <option value=color.to_string() prop:selected=move || state.setup.read().turn == color>
                {text!("editor-side-to-move", color)}
            </option>
        }
    };
    view! { <select aria-label="Side to move" on:change=set_turn>{COLORS.map(render_option)}</select> }
}

fn render_castling_rights(state: EditorState) -> impl IntoView {
    let render_checkbox = move |color: Color, side: CastlingSide| {
        view! {
            <label>
                <input
                    type="checkbox"
                    disabled=move || find_castling_rook(&state.setup.read().board, color, side).is_none()
                    prop:checked=move || has_castling_right(&state.setup.read(), color, side)
                    on:change=move |_| state.edit_setup(SetupEdit::ToggleCastlingRight { color, side })
                />
                {text!("editor-castling-right", color, is_king_side = side.is_king_side())}
            </label>
        }
    };
    let checkboxes = COLORS.into_iter().flat_map(|color| CastlingSide::ALL.map(|side| render_checkbox(color, side)));
    view! { <div class="checks" role="group" aria-label="Castling rights">{checkboxes.collect_view()}</div> }
}

/// `children` are the buttons that leave the editor.
#[component]
pub fn EditorStage(
    state: EditorState,
    /// The edited position, or why the caller cannot use it.
    validated: Signal<Result<Position, FenError>>,
    children: Children,
) -> impl IntoView {
    let tool = RwSignal::new(EditorTool::Move);
    let on_input = Callback::new(move |input| {
        if let Some(edit) = convert_input(&input, tool.get_untracked()) {
            state.edit_setup(edit);
        }
    });
    let scene = Signal::derive(move || Scene {
        position: state.get_position(),
        mode: if tool.get() == EditorTool::Move { BoardMode::Arrange } else { BoardMode::Pick },
        ..Scene::default()
    });
    let text = Signal::derive(move || {
        let feedback = match (state.fen_error.get(), validated.get()) {
            (Some(error), _) => EditorFeedback::InvalidFen { error },
            (None, Err(error)) => EditorFeedback::IllegalPosition { error },
            (None, Ok(_)) => EditorFeedback::Instructions,
        };
        feedback.to_string()
    });
    let render_foot = move || {
        view! {
            <IconButton icon=Icon::Flip label="Flip the board" on_press=move || state.controls.flip() />
            <span class="spacer"></span>
            {children()}
        }
    };
    view! {
        <StageLayout title="Set up a position" body_class="desk" board=move || view! { <Board scene on_input /> } foot=render_foot>
            {render_palette(tool)}
            <FeedbackPanel text />
            {render_turn_select(state)}
            {render_castling_rights(state)}
            <div class="actions even">
                <button on:click=move |_| state.replace_setup(Setup::initial())>"Start"</button>
                <button on:click=move |_| state.replace_setup(create_chess960_setup(platform::generate_random_u64()))>"Chess960"</button>
                <button on:click=move |_| state.replace_setup(Setup::empty())>"Clear"</button>
            </div>
            <FenBox
                fen=Signal::derive(move || state.get_position().fen())
                on_open=Callback::new(move |text: String| state.load_fen(&text))
                is_eager=true
            />
        </StageLayout>
    }
}
