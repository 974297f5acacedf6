//! Opens a file or a text on the page that suits it.

use std::cell::RefCell;

use tabiya_chess::{Color, fen::FenError, pgn::GameError};
use tabiya_messages::Localize;
use tabiya_storage::library::{PastedText, classify_pasted_text};
use web_sys::File;

use crate::{navigation, platform::address, route::Route};

thread_local!(static PENDING_FILE: RefCell<Option<File>> = const { RefCell::new(None) });

#[derive(Debug, Localize)]
#[localize(prefix = "open-text-error")]
pub enum OpenTextError {
    InvalidGame { cause: GameError },
    InvalidPosition { cause: FenError },
}

impl std::error::Error for OpenTextError {}

/// Navigates to the library page, which opens a single game on the board and imports anything else.
pub fn open_file(file: File) {
    PENDING_FILE.set(Some(file));
    address::navigate(&Route::Library);
}

/// Returns the file that was passed to [`open_file`], once.
pub fn take_pending_file() -> Option<File> {
    PENDING_FILE.take()
}

pub fn create_text_file(text: &str) -> Option<File> {
    File::new_with_str_sequence(&js_sys::Array::of1(&text.into()), "Pasted games").ok()
}

/// Opens a game link, a position, a game or several games.
pub fn open_text(text: &str, orientation: Color) -> Result<(), OpenTextError> {
    let text = text.trim();
    if let Some((_, fragment)) = text.split_once('#')
        && let route @ Route::Game { .. } = Route::parse("", fragment)
    {
        address::navigate(&route);
        return Ok(());
    }
    match classify_pasted_text(text) {
        PastedText::Collection => {
            if let Some(file) = create_text_file(text) {
                open_file(file);
            }
        }
        PastedText::Game(entry) => navigation::open_analysis(&entry, orientation),
        PastedText::Position(position) => address::navigate(&Route::position(&position, orientation)),
        PastedText::InvalidGame(cause) => return Err(OpenTextError::InvalidGame { cause }),
        PastedText::InvalidPosition(cause) => return Err(OpenTextError::InvalidPosition { cause }),
    }
    Ok(())
}
