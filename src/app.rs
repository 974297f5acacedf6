//! The frame around every page.

use leptos::{ev, prelude::*, task::spawn_local};

use crate::{
    chunks,
    components::{
        Deferred, GlossaryDialog, Icon, IconButton, StorageAlerts, lesson::ENDING_STEP_ID, practice::LEVEL_TEST_ID,
        render_eviction_notice,
    },
    platform::{address, lazy_assets},
    route::{MISTAKES, Route},
    router::render_route,
    services::{
        history::History,
        settings::{self, Settings},
        storage,
    },
};

/// An entry of the main menu.
#[derive(Clone, Copy, PartialEq)]
enum MenuTab {
    Learn,
    Practice,
    Play,
    Review,
    Progress,
    Analysis,
    Library,
    Tools,
}

const MENU: [(MenuTab, &str, Route); 8] = [
    (MenuTab::Learn, "Learn", Route::Learn),
    (MenuTab::Practice, "Practice", Route::Practice { series: None }),
    (MenuTab::Play, "Play", Route::Play { fen: None }),
    (MenuTab::Review, "Review", Route::Review { game: None }),
    (MenuTab::Progress, "Progress", Route::Progress),
    (MenuTab::Analysis, "Analyse", Route::Analysis { fen: None, view: None }),
    (MenuTab::Library, "Library", Route::Library),
    (MenuTab::Tools, "Tools", Route::Tools),
];

fn get_menu_tab(route: &Route) -> MenuTab {
    match route {
        Route::Quiz { id } if id == LEVEL_TEST_ID => MenuTab::Practice,
        Route::Drill { id } if id == MISTAKES => MenuTab::Review,
        Route::Learn | Route::Lesson { .. } | Route::Newer | Route::Unknown => MenuTab::Learn,
        Route::Quiz { .. } | Route::Drill { .. } | Route::PackageLink { .. } | Route::Shared { .. } => MenuTab::Learn,
        Route::Practice { .. } => MenuTab::Practice,
        Route::Play { .. } | Route::Playing { .. } => MenuTab::Play,
        Route::Friend | Route::Correspondence { .. } | Route::Room { .. } => MenuTab::Play,
        Route::Review { .. } => MenuTab::Review,
        Route::Progress => MenuTab::Progress,
        Route::Analysis { .. } | Route::Game { .. } | Route::LibraryGame { .. } | Route::Editor { .. } => {
            MenuTab::Analysis
        }
        Route::Library => MenuTab::Library,
        _ => MenuTab::Tools,
    }
}

/// Whether a notice above the page would neither shrink a board nor repeat the page's own text.
fn has_space_for_notice(route: &Route) -> bool {
    match route {
        Route::Lesson { step, .. } => step.as_deref() == Some(ENDING_STEP_ID),
        route => matches!(
            route,
            Route::Learn
                | Route::Practice { series: None }
                | Route::Play { .. }
                | Route::Review { game: None }
                | Route::Studio { draft: None }
                | Route::Shared { lesson: None, .. }
                | Route::Class { .. }
        ),
    }
}

/// Mounts the app once its messages have arrived. Until then `index.html` shows a notice that suggests a reload.
pub fn start_app() {
    wasm_bindgen_futures::spawn_local(async {
        if lazy_assets::load_messages("messages-main.txt").await.is_ok() {
            leptos::mount::mount_to_body(App);
        }
    });
}

#[component]
fn App() -> impl IntoView {
    let settings = Settings::load();
    provide_context(settings);
    let history = History::get_instance();
    provide_context(history);
    history.start_frame_effects();
    spawn_local(chunks::resume_reviews());
    view! { <Deferred>{render_frame(settings, history)}</Deferred> }
}

#[derive(Clone, PartialEq)]
struct Navigation {
    route: Route,
    /// Makes a link to the current address mount its page again.
    sequence_number: u32,
}

fn render_frame(settings: Settings, history: History) -> impl IntoView {
    if let Some(notice) = document().get_element_by_id("loading") {
        notice.remove();
    }
    let navigation = RwSignal::new(Navigation { route: address::get_route(), sequence_number: 0 });
    window_event_listener(ev::hashchange, move |_| {
        let sequence_number = navigation.read_untracked().sequence_number + 1;
        navigation.set(Navigation { route: address::get_route(), sequence_number });
    });
    // A lesson stays mounted from step to step.
    let page = Memo::new(move |_| {
        let current = navigation.get();
        current.route.get_lesson_route().map_or(current, |route| Navigation { route, sequence_number: 0 })
    });
    let step = Signal::derive(move || match navigation.get().route {
        Route::Lesson { step, .. } => step,
        _ => None,
    });
    let render_tab = move |(tab, label, route): (MenuTab, &'static str, Route)| {
        let get_current = move || (get_menu_tab(&page.read().route) == tab).then_some("page");
        view! { <a href=route.href() aria-current=get_current>{label}</a> }
    };

    view! {
        <header class="top">
            <a class="brand" href="#/" aria-label="Tabiya"><img src="icon.svg" alt="" /><span>"Tabiya"</span></a>
            <nav aria-label="Main">{MENU.map(render_tab)}</nav>
            <IconButton
                icon=Signal::derive(move || if settings.muted.get() { Icon::Muted } else { Icon::Sound })
                label=Signal::derive(move || if settings.muted.get() { "Turn sound on" } else { "Mute sound" })
                on_press=move || settings.muted.update(|muted| *muted = !*muted)
            />
            <IconButton icon=Icon::Theme label="Switch between light and dark" on_press=move || settings.switch_theme() />
        </header>
        <div class="storage-notices"><StorageAlerts /></div>
        {move || {
            settings::get_profile_signal().track();
            has_space_for_notice(&navigation.get().route).then(render_eviction_notice)
        }}
        <main>
            {move || {
                // Switching the learner mounts the page again.
                settings::get_profile_signal().track();
                storage::dismiss_page_alerts();
                history.check_clock();
                window().scroll_to_with_x_and_y(0.0, 0.0);
                render_route(page.get().route, step)
            }}
        </main>
        <GlossaryDialog />
    }
}
