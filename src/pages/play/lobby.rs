//! The form for choosing an opponent, a side and a clock.

use leptos::prelude::*;
use tabiya_chess::{Color, Position, fen, prelude::*};
use tabiya_messages::{Localize, message, text};
use tabiya_play::{
    MAX_LEVEL, Strength,
    new_game::{NewGameContext, NewGameForm, OpponentChoice, StartingPosition, is_rated_engine},
};
use tabiya_search::human::RATINGS;
use tabiya_storage::{
    games::{self, PlayedGame},
    library::PersonalCollection,
    settings::{self, OpponentKind, TimeControl},
};

use crate::{
    board::Diagram,
    components::{
        EngineChoice, Notice, ValueSelect,
        game::{list_clock_options, to_clock_setting},
    },
    platform::{self, address},
    route::Route,
    services::{
        engine_runtime::EngineRegistry,
        settings::{create_setting_signal, get_profile, read_setting},
        storage::{self, get_store},
    },
};

#[derive(Clone, Copy)]
struct LobbyFields {
    opponent_kind: RwSignal<OpponentKind>,
    engine_id: RwSignal<String>,
    rating: RwSignal<u32>,
    level: RwSignal<u8>,
    is_coached: RwSignal<bool>,
    learner_color: RwSignal<Option<Color>>,
    time_control: RwSignal<TimeControl>,
    is_chess960: RwSignal<bool>,
}

impl LobbyFields {
    fn load_settings(learner_color: Color) -> LobbyFields {
        LobbyFields {
            opponent_kind: create_setting_signal(settings::PLAY_OPPONENT),
            engine_id: create_setting_signal(settings::PLAY_ENGINE),
            rating: create_setting_signal(settings::PLAY_RATING),
            level: create_setting_signal(settings::PLAY_LEVEL),
            is_coached: create_setting_signal(settings::PLAY_IS_COACHED),
            learner_color: RwSignal::new(Some(learner_color)),
            time_control: create_setting_signal(settings::PLAY_CLOCK),
            is_chess960: RwSignal::new(false),
        }
    }

    fn read_form(self, custom_start: Option<Position>) -> NewGameForm {
        NewGameForm {
            start: match custom_start {
                Some(position) => StartingPosition::Custom(position),
                None if self.is_chess960.get_untracked() => StartingPosition::RandomChess960,
                None => StartingPosition::Standard,
            },
            opponent: (self.opponent_kind.get_untracked() == OpponentKind::Computer).then(|| OpponentChoice {
                engine_id: self.engine_id.get_untracked(),
                rating: self.rating.get_untracked(),
                level: self.level.get_untracked(),
                is_coached: self.is_coached.get_untracked(),
                learner_color: self.learner_color.get_untracked(),
            }),
            clock: to_clock_setting(self.time_control.get_untracked()),
        }
    }
}

#[component]
pub fn LobbyPage(fen: Option<String>) -> impl IntoView {
    platform::set_title("Play");
    match fen.as_deref().map(fen::read).transpose() {
        Ok(custom_start) => render_lobby(custom_start).into_any(),
        Err(error) => view! {
            <Notice title="This link does not hold a position"><p>{text!("sentence", clause = error)}</p></Notice>
        }
        .into_any(),
    }
}

/// The signal receives the id of the game to resume, once it is known to be stored and unfinished.
fn load_resumable_game_id() -> RwSignal<Option<String>> {
    let resumable_id = RwSignal::new(None);
    storage::run_storage_task(message!("play-current-game-read-failed"), move || async move {
        let Some(id) = read_setting(settings::CURRENT_GAME) else { return Ok(()) };
        let played = games::load_played_game(get_store(), &get_profile(), &id).await?;
        resumable_id.try_set(played.filter(|played| played.game.result() == "*").map(|_| id));
        Ok(())
    });
    resumable_id
}

fn start_game(form: &NewGameForm, registry: EngineRegistry, game_id: &str) {
    let (game, setup) = form.create_game(NewGameContext {
        engines: &registry.engines.get_untracked(),
        date: &platform::format_current_date(),
        time: &platform::get_local_time(),
        random_value: platform::generate_random_u64(),
    });
    let key = PersonalCollection::Played.create_key(&get_profile(), game_id);
    storage::save_item(PlayedGame { key, game, setup }.create_write());
    address::navigate(&Route::Playing { id: game_id.to_owned() });
}

fn create_options<T>(options: impl IntoIterator<Item = (T, &'static str)>) -> Vec<(T, String)> {
    options.into_iter().map(|(value, label)| (value, label.to_owned())).collect()
}

fn render_strength_select(fields: LobbyFields, is_rated: bool) -> AnyView {
    if is_rated {
        let options = RATINGS.map(|rating| (rating, Strength::Rating(rating).to_message().render())).to_vec();
        view! { <ValueSelect selected=fields.rating options /> }.into_any()
    } else {
        let options = (1..=MAX_LEVEL).map(|level| (level, Strength::Level(level).to_message().render())).collect();
        view! { <ValueSelect selected=fields.level options /> }.into_any()
    }
}

fn render_engine_fields(fields: LobbyFields, registry: EngineRegistry) -> impl IntoView {
    let is_rated = Memo::new(move |_| is_rated_engine(&registry.engines.read(), &fields.engine_id.read()));
    let is_hidden = move || fields.opponent_kind.get() == OpponentKind::Friend;
    let sides = create_options([(Some(Color::White), "White"), (Some(Color::Black), "Black"), (None, "Either")]);
    let on_choose = Callback::new(move |id| fields.engine_id.set(id));
    view! {
        <label class="field" hidden=is_hidden>
            "Engine"<EngineChoice roster=registry with_services=false chosen=fields.engine_id.into() on_choose />
        </label>
        <label class="field" hidden=is_hidden>"Strength"{move || render_strength_select(fields, is_rated.get())}</label>
        <p class="tally" hidden=move || is_hidden() || !is_rated.get()>
            "These opponents learnt from people's games, and make their kind of mistakes. The ratings are estimates."
        </p>
        <label class="field" hidden=is_hidden>
            "Coach: stop me when I blunder"<input type="checkbox" role="switch" bind:checked=fields.is_coached />
        </label>
        <label class="field" hidden=is_hidden>"You play"<ValueSelect selected=fields.learner_color options=sides /></label>
    }
}

fn render_lobby(custom_start: Option<Position>) -> impl IntoView {
    let registry = EngineRegistry::load();
    let preview = custom_start.clone().unwrap_or_default();
    let first_mover = preview.turn();
    let fields = LobbyFields::load_settings(first_mover);
    let has_custom_start = custom_start.is_some();
    let editor_href = Route::Editor { fen: custom_start.as_ref().map(Position::fen) }.href();
    // The id is fixed, so that a repeated submit does not create a second game.
    let game_id = platform::generate_unique_id();
    let submit_form = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        start_game(&fields.read_form(custom_start.clone()), registry, &game_id);
    };
    let opponent_kinds =
        create_options([(OpponentKind::Computer, "The computer"), (OpponentKind::Friend, "A friend at this board")]);
    let variants = create_options([(false, "Standard chess"), (true, "Chess960")]);
    let resumable_id = load_resumable_game_id();
    let render_resume_link = |id| {
        let href = Route::Playing { id }.href();
        view! { <p class="resume">"You have a game in progress."<a class="button primary" href=href>"Play on"</a></p> }
    };
    view! {
        <div class="sheet narrow">
            <h1>"Play a game"</h1>
            {move || resumable_id.get().map(render_resume_link)}
            <div class="lobby">
                <form on:submit=submit_form>
                    <label class="field">"Against"<ValueSelect selected=fields.opponent_kind options=opponent_kinds /></label>
                    {render_engine_fields(fields, registry)}
                    <label class="field">"Clock"<ValueSelect selected=fields.time_control options=list_clock_options() /></label>
                    <label class="field" hidden=has_custom_start>"Game"<ValueSelect selected=fields.is_chess960 options=variants /></label>
                    <button class="primary large">"Start the game"</button>
                </form>
                <div>
                    <Diagram position=preview view=first_mover />
                    <a href=editor_href>"Set up a position"</a>
                    <a href="#/friend">"Play a friend who is elsewhere"</a>
                    <a href="#/library">"Your games"</a>
                </div>
            </div>
        </div>
    }
}
