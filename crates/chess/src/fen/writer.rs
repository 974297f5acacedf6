use shakmaty::{CastlingMode, Color, File, Setup, fen::Fen};

const CASTLING_FIELD_INDEX: usize = 2;

/// Formats all six fields, with `KQkq` for standard castling and file letters for Chess960.
pub fn format_setup(setup: Setup) -> String {
    let rights = setup.castling_rights;
    let is_chess960 = CastlingMode::detect(&setup).is_chess960();
    let fen = Fen::try_from_setup(setup).unwrap_or_else(|lossy| lossy.ignore()).to_string();
    if !is_chess960 || rights.is_empty() {
        return fen;
    }
    let list_files = |color: Color, to_letter: fn(File) -> char| {
        (rights & color.backrank()).into_iter().rev().map(move |rook| to_letter(rook.file()))
    };
    let letters: String =
        list_files(Color::White, File::upper_char).chain(list_files(Color::Black, File::char)).collect();
    let mut fields: Vec<&str> = fen.split(' ').collect();
    fields[CASTLING_FIELD_INDEX] = &letters;
    fields.join(" ")
}
