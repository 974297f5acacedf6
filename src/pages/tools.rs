//! The way to everything that a learner does not need every day.

use leptos::prelude::*;

use crate::{
    components::{Icon, practice::render_card},
    platform,
    route::Route,
    services::settings::Settings,
};

#[component]
pub fn ToolsPage() -> impl IntoView {
    platform::set_title("Tools");
    let settings = expect_context::<Settings>();
    let group = |heading: &'static str, tools: Vec<(Route, Icon, &str, &str)>| {
        let tool = |(page, icon, title, words): (Route, Icon, &str, &str)| {
            render_card(&page, icon, title.to_owned(), words.to_owned())
        };
        view! { <section><h2>{heading}</h2><ul class="cards">{tools.into_iter().map(tool).collect_view()}</ul></section> }
    };
    view! {
        <div class="sheet">
            <h1>"Tools"</h1>
            <section class="row">
                <button on:click=move |_| settings.switch_theme()>{Icon::Theme.view()}"Light or dark"</button>
                <a class="button" href=Route::Progress.href()>"Backups"</a>
            </section>
            {group("Games and positions", vec![
                (Route::Analysis { fen: None, view: None }, Icon::Bulb, "Analysis board", "Try moves, and ask why."),
                (Route::Editor { fen: None }, Icon::Pencil, "Board editor", "Set up any position."),
                (Route::Library, Icon::Book, "Game library", "Your games and files."),
                (Route::Patterns, Icon::Search, "Pattern search", "Find forks, mates and pawn structures."),
            ])}
            {group("For coaches and their pupils", vec![
                (Route::Studio { draft: None }, Icon::Pencil, "Lesson studio", "Write or import lessons and quizzes."),
                (Route::Class { homework: None }, Icon::Medal, "Homework", "Set it, and see who missed what."),
                (Route::Print { source: None }, Icon::Book, "Worksheets", "Print diagrams and an answer key."),
                (Route::Inbox { url: None }, Icon::Down, "Shared lessons", "What others have sent you."),
            ])}
            {group("For engine authors", vec![
                (Route::Engines { token: None }, Icon::Chip, "Engines", "Add engines and services."),
                (Route::Tournament { id: None }, Icon::Medal, "Tournaments", "Matches, Elo and SPRT."),
                (Route::Console, Icon::Forward, "Console", "Call any module, or run a scenario."),
            ])}
            // `www/offline.js` defines this element.
            <section><h2>"Offline"</h2><offline-files></offline-files></section>
        </div>
    }
}
