//! Pieces, boards and moves.

use tabiya_chess::{
    Bitboard, Color, File, Piece, Position, Rank, Role, Square, Status, attack_map, fen, get_destination,
    names::get_role_name,
    pgn::Game,
    prelude::*,
    shakmaty::{self, EnPassantMode, Setup},
};

use crate::{
    diagram::format_diagram,
    error::{ConsoleError, Result},
    function,
    module::{Call, Component, Module, join_lines},
    workspace::Workspace,
};

const GRAPHICAL: &str = "ChessBoardGraphical";
const MAX_PERFT_DEPTH: u32 = 7;

/// Parses a letter, which is a capital for White, or a name such as `King` or `black knight`.
fn parse_piece(text: &str) -> Result<Piece> {
    let name = text.to_lowercase();
    let role_name = name.trim_start_matches("white").trim_start_matches("black").trim();
    let role = Role::ALL.into_iter().find(|role| role_name == get_role_name(*role));
    role.map(|role| role.of(Color::from_white(!name.starts_with("black"))))
        .or_else(|| Piece::from_char(text.parse().ok()?))
        .ok_or_else(|| ConsoleError::InvalidPiece { text: text.to_owned() })
}

/// Returns `None` for a dot, which is an empty square.
fn parse_cell(text: &str) -> Result<Option<Piece>> {
    if text == "." { Ok(None) } else { parse_piece(text).map(Some) }
}

fn format_piece_name(piece: Piece) -> String {
    let (initial, rest) = get_role_name(piece.role).split_at(1);
    format!("{}{}{rest}", piece.color.fold_wb("", "Black "), initial.to_uppercase())
}

/// Parses a square, which may follow a piece's letter.
fn parse_square(text: &str) -> Result<Square> {
    let name = text.get(text.len().saturating_sub(2)..).filter(|_| text.len() <= 3);
    name.and_then(|name| name.to_lowercase().parse().ok())
        .ok_or_else(|| ConsoleError::InvalidSquare { text: text.to_owned() })
}

/// Parses options 0 and 1 as a rank and a file.
fn parse_coordinates(call: &Call<'_>) -> Result<Square> {
    let rank = Rank::new(call.parse_number_in(0, 0..=7)?);
    Ok(Square::from_coords(File::new(call.parse_number_in(1, 0..=7)?), rank))
}

fn parse_side(text: &str) -> Result<Color> {
    text.to_lowercase().parse().map_err(|_| ConsoleError::InvalidSide)
}

/// Parses 64 letters and dots, from a8 to h1.
fn parse_matrix(text: &str) -> Result<shakmaty::Board> {
    let letters = text.chars().filter(|letter| !letter.is_whitespace() && !"/,".contains(*letter));
    let cells = letters.map(|letter| parse_cell(&letter.to_string())).collect::<Result<Vec<_>>>()?;
    if cells.len() != Square::ALL.len() {
        return Err(ConsoleError::InvalidMatrix { square_count: cells.len() });
    }
    Ok(Square::ALL
        .into_iter()
        .zip(cells)
        .filter_map(|(square, piece)| Some((square.flip_vertical(), piece?)))
        .collect())
}

fn format_matrix(position: &Position) -> String {
    let format_cell =
        |file, rank| position.board().piece_at(Square::from_coords(file, rank)).map_or('.', Piece::char).to_string();
    join_lines(Rank::ALL.into_iter().rev().map(|rank| File::ALL.map(|file| format_cell(file, rank)).join(" ")))
}

/// Starts a new game from the edited position, without the rights that its pieces no longer allow.
fn edit_board(workspace: &mut Workspace, edit: impl FnOnce(&mut shakmaty::Board)) {
    let mut setup = workspace.shown().to_setup(EnPassantMode::Legal);
    edit(&mut setup.board);
    setup.ep_square = None;
    let is_king_home =
        |color: &Color| setup.board.king_of(*color) == Some(Square::from_coords(File::E, color.backrank()));
    let castling_ranks: Bitboard =
        Color::ALL.into_iter().filter(is_king_home).flat_map(|color| Bitboard::from(color.backrank())).collect();
    setup.castling_rights &= setup.board.rooks() & castling_ranks;
    let position = Position::of_setup(setup);
    workspace.set_game(Game::new(fen::read_teaching(&position.fen()).unwrap_or(position)));
}

/// Starts a new game from the FEN of option 0, or from the initial position. The result is empty.
pub(super) fn initialize_board(call: Call<'_>) -> Result<&'static str> {
    let position = call.get_optional_text(0).map(|text| fen::read_teaching(&text)).transpose()?;
    call.bench.set_game(Game::new(position.unwrap_or_default()));
    Ok("")
}

/// Plays the move of option 0, and returns its SAN.
pub(super) fn play_typed_move(call: Call<'_>) -> Result<String> {
    call.bench.play_move(call.bench.parse_move(&call.get_text(0))?)
}

/// Returns the active board as text, or `None` if the host has drawn it.
pub(super) fn show_board(call: &Call<'_>, is_graphical: bool) -> Option<String> {
    let position = call.bench.shown();
    let is_drawn = is_graphical && call.host.draw_board(&position.fen());
    (!is_drawn).then(|| format_diagram(position, Color::White, is_graphical))
}

fn get_status_name(status: Status) -> &'static str {
    match status {
        Status::Ongoing => "ongoing",
        Status::Checkmate => "checkmate",
        Status::Stalemate => "stalemate",
        Status::InsufficientMaterial => "insufficient-material",
        Status::Threefold => "threefold",
        Status::FiftyMoves => "fifty-moves",
    }
}

pub static PIECE: Module = Module {
    name: "ChessPieceModule",
    alias: "piece",
    summary: "Names pieces and squares",
    components: &[Component { name: "ChessPiece", summary: "English names and letters" }],
    functions: &[
        function!("convertSymbolicChessPieceToAbstract"("letter") "Gives King for K, and Black King for k", |call| format_piece_name(parse_piece(&call.get_text(0))?)),
        function!("convertAbstractChessPieceToSymbolic"("name") "Gives K for King, and k for Black King", |call| parse_piece(&call.get_text(0))?.char()),
        function!("getXFromChessPieceSymbolic"("square") "Gives the file, from 0 for a to 7 for h", |call| parse_square(&call.get_text(0))?.file().to_u32()),
        function!("getYFromChessPieceSymbolic"("square") "Gives the rank, from 0 for the first to 7 for the eighth", |call| parse_square(&call.get_text(0))?.rank().to_u32()),
    ],
};

pub static BOARD: Module = Module {
    name: "ChessBoardModule",
    alias: "board",
    summary: "Keeps boards. Other modules work on the active one, which at first has the starting position",
    components: &[
        Component { name: "ChessBoardText", summary: "Shows letters" },
        Component { name: GRAPHICAL, summary: "Draws the board in the page, and shows figurines in a terminal" },
    ],
    functions: &[
        function!("create"() "Adds an empty board, makes it active, and gives its id", |call| call.bench.add_board(Position::of_setup(Setup::empty()))?),
        function!("initialize"("fen?") "Sets up the starting position, or another", |call| initialize_board(call)?),
        function!("getBoardMatrix"() "Gives eight rows of letters and dots, the eighth rank first", |call| format_matrix(call.bench.shown())),
        function!("setBoardMatrix"("matrix") "Sets all 64 squares from such letters and dots", |call| {
            let pieces = parse_matrix(&call.get_text(0))?;
            edit_board(call.bench, |board| *board = pieces);
            ""
        }),
        function!("getChessPieceOnXY"("y", "x") "Gives a square's letter, or a dot", |call| {
            call.bench.shown().board().piece_at(parse_coordinates(&call)?).map_or('.', Piece::char)
        }),
        function!("setChessPieceOnXY"("y", "x", "piece") "Puts a piece there, or for a dot clears it", |call| {
            let square = parse_coordinates(&call)?;
            let piece = parse_cell(&call.get_text(2))?;
            edit_board(call.bench, |board| match piece {
                Some(piece) => board.set_piece_at(square, piece),
                None => board.discard_piece_at(square),
            });
            ""
        }),
        function!("applySymbolicMoveToBoard"("move") "Plays a legal move", |call| play_typed_move(call)?),
        function!("show"() "Shows the board", |call| show_board(&call, call.component == GRAPHICAL).unwrap_or_default()),
        function!("getActiveChessBoard"("id?") "Makes a board the active one, and gives its FEN", |call| {
            if call.get_optional_text(0).is_some() {
                call.bench.select_board(call.parse_number(0)?)?;
            }
            call.bench.shown().fen()
        }),
        function!("attackMap"("side") "Gives the squares that a side attacks", |call| {
            join_lines(attack_map::attacked_by(call.bench.shown().board(), parse_side(&call.get_text(0))?))
        }),
        function!("undefended"("side") "Gives a side's pieces that nothing defends", |call| {
            join_lines(attack_map::undefended(call.bench.shown().board(), parse_side(&call.get_text(0))?))
        }),
    ],
};

pub static MOVE: Module = Module {
    name: "ChessMoveModule",
    alias: "move",
    summary: "Reads and counts moves on the active board",
    components: &[Component { name: "ChessMove", summary: "By the rules of chess and Chess960" }],
    functions: &[
        function!("uciMoveToSymbolicMove"("move") "Gives Nf3 for g1f3", |call| {
            call.bench.shown().san(call.bench.parse_move(&call.get_text(0))?)
        }),
        function!("symbolicMoveToAbstractMove"("move") "Gives the piece and its squares, as in knight g1 f3", |call| {
            let chess_move = call.bench.parse_move(&call.get_text(0))?;
            let promotion = chess_move.promotion().map(|role| format!(" {}", get_role_name(role))).unwrap_or_default();
            let origin = chess_move.from().unwrap_or(chess_move.to());
            format!("{} {origin} {}{promotion}", get_role_name(chess_move.role()), get_destination(chess_move))
        }),
        function!("isValid"("move") "Gives true if the move is legal", |call| {
            call.bench.get_valid_position()?;
            call.bench.parse_move(&call.get_text(0)).is_ok()
        }),
        function!("checkEndOfGame"() "Gives ongoing, checkmate, stalemate, insufficient-material, threefold or fifty-moves", |call| {
            call.bench.get_valid_position()?;
            let game = call.bench.get_game();
            get_status_name(game.game.tree.status(game.get_last_node()))
        }),
        function!("legalMoves"() "Gives every legal move", |call| {
            let position = call.bench.get_valid_position()?;
            join_lines(position.legal_moves().into_iter().map(|legal_move| position.san(legal_move)))
        }),
        function!("perft"("depth") "Counts the ways to play up to 7 plies", |call| {
            let depth = call.parse_number_in(0, 0..=MAX_PERFT_DEPTH)?;
            shakmaty::perft(&fen::read_tolerant(&call.bench.shown().fen())?, depth)
        }),
    ],
};
