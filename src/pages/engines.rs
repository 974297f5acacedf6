//! The page that adds, tests and configures engines.

use leptos::{prelude::*, task::spawn_local};
use tabiya_chess::{Position, fen};
use tabiya_engines::{EngineConfig, EngineError, EngineKind, EngineOption, LOCAL, Limit, OptionKind, Request};
use tabiya_messages::text;

use crate::{
    platform::{self, address},
    route::Route,
    services::engine_runtime::{self, EngineRegistry},
};

/// The client sets these options for each search, or does not support them.
const MANAGED_OPTIONS: [&str; 3] = ["MultiPV", "UCI_Chess960", "Ponder"];
/// The test position for a tablebase, which does not know the starting position.
const ENDGAME_FEN: &str = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1";
const TEST_LIMIT: Limit = Limit::Millis(300);

#[component]
pub fn EnginesPage(token: Option<String>) -> impl IntoView {
    platform::set_title("Engines");
    let registry = EngineRegistry::load();
    let status_text = RwSignal::new(String::new());
    if let Some(token) = token {
        // The token must not stay in the URL, which may be shared.
        address::replace_route(&Route::Engines { token: None }, "");
        spawn_local(async move {
            status_text.try_set(match registry.add_served_engines(&token).await {
                Ok(count) => text!("engines-served-added", count = count),
                Err(error) => error.to_string(),
            });
        });
    }
    let name = RwSignal::new(String::new());
    let url = RwSignal::new(String::new());
    let add_engine = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let Some(address) = parse_http_url(&url.get_untracked()) else {
            return status_text.set(text!("engines-invalid-address"));
        };
        let engine_name = name.get_untracked();
        registry.save_engine(EngineConfig::new(
            &platform::generate_unique_id(),
            engine_name.trim(),
            EngineKind::Http,
            &address,
        ));
        status_text.set(text!("engines-added", engine_name = engine_name));
        name.set(String::new());
        url.set(String::new());
    };
    let render_cards = move |is_service: bool| {
        let list_configs = move || {
            registry.engines.get().into_iter().filter(move |config| (config.kind == EngineKind::Service) == is_service)
        };
        view! { <ul class="engines"><For each=list_configs key=|config| config.id.clone() children=move |config| render_card(registry, config) /></ul> }
    };
    view! {
        <div class="sheet narrow">
            <h1>"Engines"</h1>
            <p class="lede">"Choose among these on the "<a href="#/analysis">"analysis board"</a>" and when you "<a href="#/play">"play"</a>". If one fails, Stockfish takes over."</p>
            <p class="told" role="status">{status_text}</p>
            {render_cards(false)}
            <section>
                <h2>"Add your own"</h2>
                <p>"For a UCI or XBoard program on this computer, run "<code>"tabiya serve --engine COMMAND"</code>" and open the address that it prints. Or give any address that takes UCI by HTTP GET."</p>
                <form class="filters" on:submit=add_engine>
                    <input aria-label="Name" placeholder="Name" required maxlength="40" bind:value=name />
                    <input aria-label="Address" placeholder="https://…" required bind:value=url />
                    <button>"Add engine"</button>
                </form>
            </section>
            <section>
                <h2>"Web services"</h2>
                <p>"Nothing leaves this browser until you turn one on. It is then sent the positions that you analyse with it, and sees your internet address."</p>
                {render_cards(true)}
            </section>
        </div>
    }
}

/// Returns the normalized URL without its fragment, if its scheme is HTTP or HTTPS.
fn parse_http_url(text: &str) -> Option<String> {
    let url =
        web_sys::Url::new(text.trim()).ok().filter(|url| ["http:", "https:"].contains(&url.protocol().as_str()))?;
    url.set_hash("");
    Some(url.href())
}

/// Runs a short search, and describes its outcome.
async fn run_test_search(config: &EngineConfig) -> String {
    let knows_start =
        config.find_service().is_none_or(|service| service.format_query(&Position::default(), 1).is_some());
    let endgame_request = || Request::new(0, &fen::read(ENDGAME_FEN).ok()?, &[], TEST_LIMIT).ok();
    let request = endgame_request().filter(|_| !knows_start).unwrap_or(Request::from_initial_position(TEST_LIMIT));
    let position = request.position().clone();
    let result = match engine_runtime::search(&config.id, request).await {
        Ok(result) => result,
        Err(failure) if failure.error == EngineError::PositionUnknown => return text!("engines-test-position-unknown"),
        Err(failure) => return failure.to_string(),
    };
    let Some(best_move) = result.get_best_move() else { return text!("engines-test-position-unknown") };
    let declared_name = engine_runtime::get_engine_identity(&config.id).name;
    let name = if declared_name.is_empty() { config.name.clone() } else { declared_name };
    let san = position.san(best_move);
    match result.lines.first() {
        Some(line) => {
            text!("engines-test-passed-with-score", engine_name = name, san = san, score = line.score.to_string())
        }
        None => text!("engines-test-passed", engine_name = name, san = san),
    }
}

fn get_summary(config: &EngineConfig) -> &str {
    match (config.find_service(), config.get_built_in_name()) {
        (Some(service), _) => service.get_description().summary,
        _ if config.id == LOCAL => "Runs in this browser, and needs no set-up.",
        (_, Some("human")) => "Plays as people of a chosen rating do, mistakes and all.",
        (_, Some("planner")) => "Follows plans that it can put into words.",
        (_, Some("alpha-beta")) => "The classic search, one ply deeper at a time.",
        (_, Some("best-first")) => "Always grows its most promising line.",
        (_, Some("beam")) => "Keeps only the best few lines at each depth.",
        (_, Some(_)) => "Tries every move at each depth.",
        // The query may contain a token.
        (None, None) => config.address.split('?').next().unwrap_or_default(),
    }
}

/// The state of one engine's card.
#[derive(Clone, Copy)]
struct EngineCard {
    registry: EngineRegistry,
    config: Memo<EngineConfig>,
    status_text: RwSignal<String>,
    declared_options: RwSignal<Vec<EngineOption>>,
    is_expanded: RwSignal<bool>,
}

impl EngineCard {
    fn update_config(self, update: impl FnOnce(&mut EngineConfig)) {
        let mut config = self.config.get_untracked();
        update(&mut config);
        self.registry.save_engine(config);
    }

    fn start_test(self) {
        self.status_text.set(text!("engines-test-running"));
        let config = self.config.get_untracked();
        spawn_local(async move {
            self.status_text.try_set(run_test_search(&config).await);
            self.declared_options.try_set(engine_runtime::get_engine_identity(&config.id).options);
        });
    }

    fn toggle_settings(self) {
        self.is_expanded.update(|is_expanded| *is_expanded = !*is_expanded);
        let config = self.config.get_untracked();
        // An engine declares its options only once it has started.
        let can_start = config.on && config.kind != EngineKind::Service;
        if self.is_expanded.get_untracked() && can_start && self.declared_options.read_untracked().is_empty() {
            self.start_test();
        }
    }

    fn set_address(self, text: &str) {
        match parse_http_url(text) {
            Some(address) => self.update_config(|config| config.address = address),
            None => self.status_text.set(text!("engines-invalid-address")),
        }
    }

    /// A default or invalid `value` removes the override.
    fn set_option(self, option: &EngineOption, value: &str) {
        let value = option.coerce_value(value).filter(|value| *value != option.default);
        self.update_config(|config| {
            config.options.retain(|(name, _)| *name != option.name);
            config.options.extend(value.map(|value| (option.name.clone(), value)));
        });
    }

    fn render_options(self) -> impl IntoView {
        let config = self.config.get_untracked();
        let is_editable = |option: &EngineOption| {
            let is_constant = matches!(option.kind, OptionKind::Spin { min, max } if min == max);
            // Stockfish's text options name files, which a worker cannot read.
            let is_file = config.id == LOCAL && option.kind == OptionKind::Text;
            !is_constant && !is_file && !MANAGED_OPTIONS.contains(&option.name.as_str())
        };
        let render_option = |option: EngineOption| {
            let value = config.options.iter().find(|(name, _)| *name == option.name).map(|(_, value)| value);
            let value = value.unwrap_or(&option.default).clone();
            render_option_field(option.clone(), value, move |value| self.set_option(&option, &value))
        };
        self.declared_options.get().into_iter().filter(is_editable).map(render_option).collect_view()
    }
}

fn render_card(registry: EngineRegistry, initial_config: EngineConfig) -> AnyView {
    let is_http = initial_config.kind == EngineKind::Http;
    let is_local = initial_config.id == LOCAL;
    let name = initial_config.name.clone();
    let summary = get_summary(&initial_config).to_owned();
    let config = Memo::new(move |_| {
        let config = registry.engines.get().into_iter().find(|config| config.id == initial_config.id);
        config.unwrap_or_else(|| initial_config.clone())
    });
    let card = EngineCard {
        registry,
        config,
        status_text: RwSignal::default(),
        declared_options: RwSignal::default(),
        is_expanded: RwSignal::new(false),
    };
    view! {
        <li aria-label=name.clone()>
            <div class="engine-title">
                {(!is_local).then(|| view! {
                    <input type="checkbox" role="switch" aria-label=format!("Use {name}") prop:checked=move || config.read().on on:change=move |_| card.update_config(|config| config.on = !config.on) />
                })}
                <div><strong>{name.clone()}</strong><span>{summary}</span></div>
            </div>
            <div class="actions">
                <button disabled=move || !config.read().on on:click=move |_| card.start_test()>"Test"</button>
                <button aria-expanded=move || card.is_expanded.get().to_string() on:click=move |_| card.toggle_settings()>"Settings"</button>
                {is_http.then(|| view! { <button class="quiet" on:click=move |_| registry.remove_engine(&config.get_untracked().id)>"Remove"</button> })}
            </div>
            <p class="told" aria-live="polite">{card.status_text}</p>
            <div class="settings" hidden=move || !card.is_expanded.get()>
                {(!is_local).then(|| view! { <label class="field wide">"Address"<input prop:value=move || config.get().address on:change=move |event| card.set_address(&event_target_value(&event)) /></label> })}
                {move || card.render_options()}
            </div>
        </li>
    }
    .into_any()
}

fn render_option_field(option: EngineOption, value: String, on_change: impl Fn(String) + 'static) -> AnyView {
    let control = match option.kind {
        OptionKind::Check => view! { <input type="checkbox" role="switch" checked=value == "true" on:change=move |event| on_change(event_target_checked(&event).to_string()) /> }.into_any(),
        OptionKind::Spin { min, max } => view! { <input type="number" min=min max=max value=value on:change=move |event| on_change(event_target_value(&event)) /> }.into_any(),
        OptionKind::Text => view! { <input value=value on:change=move |event| on_change(event_target_value(&event)) /> }.into_any(),
        OptionKind::Combo(choices) => view! {
            <select on:change=move |event| on_change(event_target_value(&event))>
                {choices.into_iter().map(|choice| view! { <option selected=choice == value>{choice.clone()}</option> }).collect_view()}
            </select>
        }
        .into_any(),
    };
    view! { <label class="field">{option.name}{control}</label> }.into_any()
}
