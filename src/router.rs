//! Maps each route to its page, and each page to the chunk that holds its code.

use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::text;
use wasm_split_helpers::wasm_split;

use crate::{
    components::{Deferred, Notice},
    pages,
    platform::lazy_assets::{ChunkError, load_chunk},
    route::Route,
};

/// Returns `None` for a route that another chunk renders.
type PageRenderer = fn(Route) -> Option<AnyView>;

/// Chunks share code through further files, whose number doubles with each chunk. So there are few.
#[derive(Clone, Copy)]
enum PageChunk {
    Training,
    Games,
    Tools,
}

#[wasm_split(training, fallible)]
fn load_training_pages() -> Result<PageRenderer, ChunkError> {
    Ok(|route| {
        Some(match route {
            Route::Quiz { id } => view! { <pages::QuizPage id /> }.into_any(),
            Route::Drill { id } => view! { <pages::DrillPage id /> }.into_any(),
            Route::Progress => pages::ProgressPage().into_any(),
            Route::Practice { series } => view! { <pages::PracticePage series /> }.into_any(),
            Route::PackageLink { code } => view! { <pages::PackageLinkPage code /> }.into_any(),
            Route::Inbox { url } => view! { <pages::InboxPage url /> }.into_any(),
            Route::Shared { key, lesson, .. } => view! { <pages::SharedPackagePage key lesson /> }.into_any(),
            _ => return None,
        })
    })
}

#[wasm_split(games, fallible)]
fn load_game_pages() -> Result<PageRenderer, ChunkError> {
    Ok(|route| {
        Some(match route {
            Route::Analysis { fen, view } => view! { <pages::AnalysisPage fen view /> }.into_any(),
            Route::Game { code, view } => view! { <pages::LinkedGamePage code view /> }.into_any(),
            Route::LibraryGame { key, number } => view! { <pages::LibraryGamePage key number /> }.into_any(),
            Route::Library => pages::LibraryPage().into_any(),
            Route::Editor { fen } => view! { <pages::EditorPage fen /> }.into_any(),
            Route::Play { fen } => view! { <pages::LobbyPage fen /> }.into_any(),
            Route::Playing { id } => view! { <pages::EngineGamePage id /> }.into_any(),
            Route::Review { game: None } => pages::ReviewListPage().into_any(),
            Route::Review { game: Some(id) } => view! { <pages::WalkthroughPage id /> }.into_any(),
            Route::Friend => pages::InvitationPage().into_any(),
            Route::Correspondence { code } => view! { <pages::CorrespondencePage code /> }.into_any(),
            Route::Room { name } => view! { <pages::RoomPage name /> }.into_any(),
            _ => return None,
        })
    })
}

#[wasm_split(tools, fallible)]
fn load_tool_pages() -> Result<PageRenderer, ChunkError> {
    Ok(|route| {
        Some(match route {
            Route::Tools => pages::ToolsPage().into_any(),
            Route::Studio { draft: None } => pages::DraftListPage().into_any(),
            Route::Studio { draft: Some(key) } => view! { <pages::StudioPage key /> }.into_any(),
            Route::Class { homework } => view! { <pages::ClassPage homework /> }.into_any(),
            Route::Result { code } => view! { <pages::ResultPage code /> }.into_any(),
            Route::Print { source } => view! { <pages::PrintPage source /> }.into_any(),
            Route::Console => pages::ConsolePage().into_any(),
            Route::Tournament { id: None } => pages::TournamentSetupPage().into_any(),
            Route::Tournament { id: Some(id) } => view! { <pages::TournamentPage id /> }.into_any(),
            Route::Patterns => pages::PatternsPage().into_any(),
            Route::Engines { token } => view! { <pages::EnginesPage token /> }.into_any(),
            _ => return None,
        })
    })
}

/// `step` follows the address while a lesson stays mounted.
pub fn render_route(route: Route, step: Signal<Option<String>>) -> AnyView {
    let chunk = match route {
        Route::Learn => return pages::HomePage().into_any(),
        Route::Lesson { id, .. } => return view! { <pages::LessonPage id step /> }.into_any(),
        Route::Newer => return render_notice("This link is from a newer Tabiya", text!("route-newer")),
        Route::Unknown => return render_notice("There is no such page", text!("route-unknown")),
        Route::Quiz { .. }
        | Route::Drill { .. }
        | Route::Progress
        | Route::Practice { .. }
        | Route::PackageLink { .. }
        | Route::Inbox { .. }
        | Route::Shared { .. } => PageChunk::Training,
        Route::Analysis { .. }
        | Route::Game { .. }
        | Route::LibraryGame { .. }
        | Route::Library
        | Route::Editor { .. }
        | Route::Play { .. }
        | Route::Playing { .. }
        | Route::Review { .. }
        | Route::Friend
        | Route::Correspondence { .. }
        | Route::Room { .. } => PageChunk::Games,
        Route::Tools
        | Route::Studio { .. }
        | Route::Class { .. }
        | Route::Result { .. }
        | Route::Print { .. }
        | Route::Console
        | Route::Tournament { .. }
        | Route::Patterns
        | Route::Engines { .. } => PageChunk::Tools,
    };
    render_lazy_page(chunk, route)
}

fn render_lazy_page(chunk: PageChunk, route: Route) -> AnyView {
    let renderer = RwSignal::new(None);
    spawn_local(async move {
        let call = async {
            match chunk {
                PageChunk::Training => load_training_pages().await,
                PageChunk::Games => load_game_pages().await,
                PageChunk::Tools => load_tool_pages().await,
            }
        };
        // The user may have left the page.
        renderer.try_set(Some(load_chunk(call).await));
    });
    let render_page = move || {
        let route = route.clone();
        renderer.get().map(|result| match result {
            Ok(render) => view! { <Deferred>{render(route)}</Deferred> }.into_any(),
            Err(error) => render_notice("This page could not be loaded", error.to_string()),
        })
    };
    render_page.into_any()
}

fn render_notice(title: &'static str, text: String) -> AnyView {
    view! { <Notice title><p>{text}</p></Notice> }.into_any()
}
