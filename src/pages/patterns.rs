//! Writing a pattern, with its matches on a board, and searching the game library for it.

use leptos::{prelude::*, task::spawn_local};
use tabiya_chess::{Color, Position, fen, notation::MoveRejection, shapes::Shape};
use tabiya_messages::{Localize, Message, message, text};
use tabiya_patterns::{
    Library, Pattern,
    workshop::{DraftStatus, WorkshopCursor, compile_draft, is_shipped_source},
};
use tabiya_storage::{
    StorageError, library,
    records::batch::Row,
    settings::{EARLIER_PATTERNS, PATTERN},
};

use crate::{
    board::{Board, BoardControls, BoardInput, BoardMode, Scene},
    components::{
        Deferred, Icon, IconButton, MoveBox, StageLayout, TextArchive, analysis::FenBox, lesson::FeedbackPanel,
    },
    platform::{self, timer},
    services::{
        settings::get_profile,
        storage::{self, get_store},
    },
};

/// A search stops after this many matching games.
const MAX_HITS: usize = 100;
/// A search yields to the event loop at this interval.
const YIELD_INTERVAL_MS: u64 = 25;

#[derive(Clone)]
struct SearchHit {
    title: Message,
    cursor: WorkshopCursor,
}

/// The text beside the board, and the shapes that illustrate it.
#[derive(Clone)]
struct BoardNotice {
    message: Message,
    shapes: Vec<Shape>,
}

impl BoardNotice {
    fn from_message(message: Message) -> BoardNotice {
        BoardNotice { message, shapes: Vec::new() }
    }

    fn from_status(status: DraftStatus) -> BoardNotice {
        let message = status.to_message();
        BoardNotice {
            message,
            shapes: if let DraftStatus::Match { shapes, .. } = status { shapes } else { Vec::new() },
        }
    }

    fn from_rejection(rejection: MoveRejection) -> BoardNotice {
        BoardNotice { message: rejection.to_message(), shapes: rejection.get_shapes() }
    }
}

#[derive(Localize)]
#[localize(prefix = "pattern-search")]
enum LibrarySearchError {
    StorageFailure {
        cause: Message,
    },
    #[localize(transparent)]
    Pattern(DraftStatus),
}

impl From<StorageError> for LibrarySearchError {
    fn from(error: StorageError) -> LibrarySearchError {
        LibrarySearchError::StorageFailure { cause: error.to_message() }
    }
}

fn create_hit(row: &Row, cursor: WorkshopCursor) -> SearchHit {
    let move_number = cursor.get_move_number();
    let title = if row.white.is_empty() {
        message!("pattern-search-hit-in-event", event = row.event, move_number)
    } else {
        message!("pattern-search-hit-in-game", white = row.white, black = row.black, move_number)
    };
    SearchHit { title, cursor }
}

/// Calls `on_game` for each game, with its hit if it has one, until that returns false.
async fn search_library(
    pattern: Pattern,
    on_game: impl Fn(Option<SearchHit>) -> bool,
) -> Result<(), LibrarySearchError> {
    let mut last_yield_time = platform::get_time_ms();
    for key in library::list_visible_batches(get_store(), &get_profile()).await? {
        let rows = match library::load_rows(get_store(), &key).await {
            Err(error) if error.is_content_error() => {
                storage::report_unreadable_items(vec![error]);
                continue;
            }
            result => result?.map(|(_, rows)| rows).unwrap_or_default(),
        };
        let text = library::load_text(get_store(), &key).await?.unwrap_or_default();
        for row in rows.lines().filter_map(Row::parse) {
            let cursor = WorkshopCursor::find_in_game(&pattern, text.get(row.span.clone()).unwrap_or_default())
                .map_err(|error| LibrarySearchError::Pattern(DraftStatus::StepLimit { error }))?;
            if !on_game(cursor.map(|cursor| create_hit(&row, cursor))) {
                return Ok(());
            }
            if platform::get_time_ms() > last_yield_time + YIELD_INTERVAL_MS {
                timer::sleep(0).await;
                last_yield_time = platform::get_time_ms();
            }
        }
    }
    Ok(())
}

#[component]
fn LibrarySearch(
    pattern: Memo<Result<Pattern, DraftStatus>>,
    on_select: Callback<WorkshopCursor>,
    /// Called at the end of a search, with its error if it failed.
    on_finish: Callback<Option<Message>>,
) -> impl IntoView {
    let hits = RwSignal::new(Vec::<SearchHit>::new());
    let game_count = RwSignal::new(None::<usize>);
    let running_id = RwSignal::new(None::<u32>);
    let last_id = StoredValue::new(0);
    let toggle_search = move |_| {
        let (Ok(pattern), None) = (pattern.get_untracked(), running_id.get_untracked()) else {
            return running_id.set(None);
        };
        let id = last_id.get_value() + 1;
        last_id.set_value(id);
        running_id.set(Some(id));
        hits.set(Vec::new());
        game_count.set(Some(0));
        let is_running = move || running_id.try_get_untracked() == Some(Some(id));
        let record_game = move |hit: Option<SearchHit>| {
            if !is_running() {
                return false;
            }
            game_count.update(|count| *count = count.map(|count| count + 1));
            if let Some(hit) = hit {
                hits.write().push(hit);
            }
            hits.read_untracked().len() < MAX_HITS
        };
        spawn_local(async move {
            let result = search_library(pattern, record_game).await;
            if is_running() {
                running_id.set(None);
                on_finish.run(result.err().map(|error| error.to_message()));
            }
        });
    };
    let summary = move || match game_count.get()? {
        0 if running_id.get().is_none() => Some(text!("pattern-search-empty-library")),
        game_count => Some(text!("pattern-search-summary", hit_count = hits.read().len(), game_count)),
    };
    let render_hit = move |(_, index): (u32, usize)| {
        hits.read_untracked().get(index).cloned().map(|SearchHit { title, cursor }| {
            view! { <button class="line" on:click=move |_| on_select.run(cursor.clone())><span>{title.render()}</span></button> }
        })
    };
    let list_hit_keys = move || (0..hits.read().len()).map(|index| (last_id.get_value(), index)).collect::<Vec<_>>();
    view! {
        <button disabled=move || pattern.read().is_err() on:click=toggle_search>{move || if running_id.get().is_none() { "Search my library" } else { "Stop" }}</button>
        <p class="tally">{summary}</p>
        <div class="hits"><For each=list_hit_keys key=|key| *key children=render_hit /></div>
    }
}

#[component]
pub fn PatternsPage() -> impl IntoView {
    platform::set_title("Patterns");
    // Compiling the library fills one task, so the view is built in the next.
    Library::shipped();
    view! { <Deferred>{render_workshop()}</Deferred> }
}

fn render_workshop() -> impl IntoView {
    let controls = BoardControls::provide(Color::White);
    let archive = TextArchive::new(PATTERN, EARLIER_PATTERNS);
    let source = archive.text;
    if source.read_untracked().is_empty() {
        source.set(Library::shipped_source("fork").unwrap_or_default());
    }
    let pattern = Memo::new_with_compare(move |_| compile_draft(&source.read()), |_, _| true);
    let find_example = move || WorkshopCursor::find_in_first_example(&pattern.get_untracked().ok()?);
    let cursor = RwSignal::new(find_example().unwrap_or_else(|| WorkshopCursor::from_position(&Position::default())));
    // Shown in place of the draft's status, until the position or the draft changes.
    let error_notice = RwSignal::new(None::<BoardNotice>);
    let show_cursor = move |new_cursor: WorkshopCursor| {
        error_notice.set(None);
        cursor.set(new_cursor);
    };
    let play_move = move |chess_move| {
        error_notice.set(None);
        cursor.update(|cursor| cursor.play_move(chess_move));
    };
    let notice = Signal::derive(move || {
        error_notice.get().unwrap_or_else(|| {
            BoardNotice::from_status(match pattern.get() {
                Ok(pattern) => cursor.read().match_pattern(&pattern),
                Err(status) => status,
            })
        })
    });
    let get_position = move || cursor.read().get_position().clone();
    let scene = Signal::derive(move || {
        let last = cursor.read().get_last_move();
        Scene { position: get_position(), last, mode: BoardMode::Move, shapes: notice.get().shapes, ..Scene::default() }
    });
    let on_input = Callback::new(move |input| match input {
        BoardInput::Move(chess_move) => play_move(chess_move),
        BoardInput::Illegal(cause) => error_notice.set(Some(BoardNotice::from_rejection(cause.into()))),
        _ => {}
    });
    let on_enter = Callback::new(move |text: String| match controls.parse_typed_move(&untrack(get_position), &text) {
        Ok(chess_move) => play_move(chess_move),
        Err(rejection) => error_notice.set(rejection.map(BoardNotice::from_rejection)),
    });
    let on_open = Callback::new(move |text: String| match fen::read(&text) {
        Ok(position) => show_cursor(WorkshopCursor::from_position(&position)),
        Err(error) => error_notice.set(Some(BoardNotice::from_message(message!("sentence", clause = error)))),
    });
    let select_shipped_pattern = move |event| {
        archive
            .replace_text(Library::shipped_source(&event_target_value(&event)).unwrap_or_default(), is_shipped_source);
        if let Some(example) = find_example() {
            show_cursor(example);
        }
    };
    let on_finish = Callback::new(move |error: Option<Message>| error_notice.set(error.map(BoardNotice::from_message)));
    let render_foot = move || {
        view! {
            <MoveBox on_enter />
            <IconButton icon=Icon::Flip label="Flip the board" on_press=move || controls.flip() />
            <IconButton icon=Icon::Back label="Step back" on_press=move || cursor.update(|cursor| cursor.move_cursor(-1)) />
            <IconButton icon=Icon::Forward label="Step forward" on_press=move || cursor.update(|cursor| cursor.move_cursor(1)) />
        }
    };
    view! {
        <StageLayout title="Patterns" body_class="desk" board=move || view! { <Board scene on_input /> } foot=render_foot>
            <FeedbackPanel text=Signal::derive(move || notice.get().message.render()) />
            <select aria-label="Start from" on:change=select_shipped_pattern>
                <option selected disabled>"Start from a known pattern…"</option>
                {Library::shipped().patterns().iter().map(|pattern| view! { <option>{pattern.name()}</option> }).collect_view()}
            </select>
            <textarea class="source" aria-label="Pattern" spellcheck="false" autocapitalize="off" bind:value=source on:input=move |_| error_notice.set(None)></textarea>
            {archive.render_controls("Your earlier texts", is_shipped_source)}
            <div class="share"><FenBox fen=Signal::derive(move || get_position().fen()) on_open /></div>
            <LibrarySearch pattern on_select=Callback::new(show_cursor) on_finish />
        </StageLayout>
    }
}
