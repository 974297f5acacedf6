//! Every screen's address. Routes live in the fragment, so any static host serves them and logs none.

use std::fmt;

use percent_encoding::percent_decode_str;
use tabiya_chess::{
    Color, Position,
    pgn::{Game, link},
};

/// The version of links. A position link has it unless it says `v=`, and a game link always says.
const LINK_FORMAT: &str = "1";

/// The drills that are not on one concept. No concept can have these for an id.
pub const PLACEMENT: &str = "~placement";
pub const MISTAKES: &str = "~mistakes";
pub const REVIEWS: &str = "~reviews";

/// The Progress page, scrolled to its backups.
pub const BACKUP_HREF: &str = "#/progress/backup";

/// Each `fen` is the link's text, and may be invalid.
#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Learn,
    Lesson {
        id: String,
        step: Option<String>,
    },
    /// A link in a format that came after this build.
    Newer,
    Unknown,
    Quiz {
        id: String,
    },
    Progress,
    /// Fresh exercises on a concept, or the placement test, or the reviews that are due.
    Drill {
        id: String,
    },
    /// `series` is a theme or a way to practise. With none it is the choice among them.
    Practice {
        series: Option<String>,
    },
    Analysis {
        fen: Option<String>,
        view: Option<Color>,
    },
    /// A whole game, packed into the link.
    Game {
        code: String,
        view: Option<Color>,
    },
    Editor {
        fen: Option<String>,
    },
    Play {
        fen: Option<String>,
    },
    Playing {
        id: String,
    },
    /// One of the learner's own games by its id, or with none all of them.
    Review {
        game: Option<String>,
    },
    Tools,
    Console,
    Tournament {
        id: Option<String>,
    },
    Friend,
    /// A game by link, packed into it.
    Correspondence {
        code: String,
    },
    Room {
        name: String,
    },
    Studio {
        draft: Option<String>,
    },
    /// A lesson, a course or homework, packed into the link.
    PackageLink {
        code: String,
    },
    /// `url` is where to fetch one from.
    Inbox {
        url: Option<String>,
    },
    /// A content package that is stored in this browser.
    Shared {
        key: String,
        lesson: Option<String>,
        step: Option<String>,
    },
    Class {
        homework: Option<String>,
    },
    /// A pupil's work, packed into the link.
    Result {
        code: String,
    },
    Print {
        source: Option<String>,
    },
    Library,
    Patterns,
    /// A game of the library, by its batch and its number there.
    LibraryGame {
        key: String,
        number: usize,
    },
    /// `token` comes from `tabiya serve`.
    Engines {
        token: Option<String>,
    },
}

impl Route {
    pub fn lesson(id: &str) -> Route {
        Route::Lesson { id: id.to_owned(), step: None }
    }

    pub fn step(lesson: &str, step: &str) -> Route {
        Route::Lesson { id: lesson.to_owned(), step: Some(step.to_owned()) }
    }

    pub fn quiz(id: &str) -> Route {
        Route::Quiz { id: id.to_owned() }
    }

    pub fn drill(id: &str) -> Route {
        Route::Drill { id: id.to_owned() }
    }

    pub fn practice(series: &str) -> Route {
        Route::Practice { series: Some(series.to_owned()).filter(|series| !series.is_empty()) }
    }

    pub fn review(game: &str) -> Route {
        Route::Review { game: Some(game.to_owned()).filter(|game| !game.is_empty()) }
    }

    pub fn shared(key: &str, lesson: Option<&str>, step: Option<&str>) -> Route {
        Route::Shared { key: key.to_owned(), lesson: lesson.map(str::to_owned), step: step.map(str::to_owned) }
    }

    pub fn correspondence_game(game: &Game) -> Route {
        Route::Correspondence { code: link::pack(&game.to_pgn()).unwrap_or_default() }
    }

    /// Returns the route of the lesson that this route is a step of, or `None` outside a lesson.
    pub fn get_lesson_route(&self) -> Option<Route> {
        match self {
            Route::Lesson { id, .. } => Some(Route::lesson(id)),
            Route::Shared { key, lesson: Some(id), .. } => Some(Route::shared(key, Some(id), None)),
            _ => None,
        }
    }

    pub fn position(position: &Position, view: Color) -> Route {
        Route::Analysis { fen: Some(position.fen()), view: view.is_black().then_some(view) }
    }

    /// Reads an address's query and fragment, each with its leading sign or empty.
    pub fn parse(query: &str, fragment: &str) -> Route {
        let fragment = fragment.trim_start_matches(['#', '/']);
        let (path, options) = fragment.split_once('?').unwrap_or((fragment, ""));
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let option = |name: &str| {
            let pairs = options.split('&').chain(query.trim_start_matches('?').split('&'));
            pairs.filter_map(|pair| pair.split_once('=')).find(|(key, _)| *key == name).map(|(_, value)| decode(value))
        };
        let path = decode(path);
        let (page, rest) = path.trim_end_matches('/').split_once('/').unwrap_or((path.trim_end_matches('/'), ""));
        let fen = Some(rest.trim_start_matches("standard/").to_owned()).filter(|fen| !fen.is_empty()).or(option("fen"));
        let view = option("color").and_then(|color| color.parse().ok());
        let named = Some(rest.to_owned()).filter(|name| !name.is_empty());
        match (page, rest.rsplit_once('/')) {
            _ if option("v").is_some_and(|version| version != LINK_FORMAT) && fen.is_some() => Route::Newer,
            ("", _) if fen.is_none() => Route::Learn,
            ("lesson", Some((lesson, step))) => Route::step(lesson, step),
            ("lesson", None) => Route::lesson(rest),
            ("quiz", _) => Route::Quiz { id: rest.to_owned() },
            ("drill", _) => Route::Drill { id: rest.to_owned() },
            ("progress", _) => Route::Progress,
            ("practice", _) => Route::Practice { series: named },
            ("" | "analysis", _) => Route::Analysis { fen, view },
            ("game", Some((LINK_FORMAT, code))) => Route::Game { code: code.to_owned(), view },
            ("game", Some(_)) => Route::Newer,
            ("editor", _) => Route::Editor { fen },
            ("play", _) => Route::Play { fen },
            ("playing", _) => Route::Playing { id: rest.to_owned() },
            ("library", Some((key, number))) => {
                Route::LibraryGame { key: key.to_owned(), number: number.parse().unwrap_or(usize::MAX) }
            }
            ("library", None) => Route::Library,
            ("review", _) => Route::Review { game: named },
            ("studio", _) => Route::Studio { draft: named },
            ("open", Some((LINK_FORMAT, code))) => Route::PackageLink { code: code.to_owned() },
            ("result", Some((LINK_FORMAT, code))) => Route::Result { code: code.to_owned() },
            ("move", Some((LINK_FORMAT, code))) => Route::Correspondence { code: code.to_owned() },
            ("open" | "result" | "move", Some(_)) => Route::Newer,
            ("open" | "shared", _) if rest.is_empty() => Route::Inbox { url: option("url") },
            ("shared", _) => {
                let mut parts = rest.split('/');
                Route::shared(parts.next().unwrap_or_default(), parts.next(), parts.next())
            }
            ("class", _) => Route::Class { homework: named },
            ("print", _) => Route::Print { source: named },
            ("console", _) => Route::Console,
            ("tournament", _) => Route::Tournament { id: named },
            ("friend", _) => Route::Friend,
            ("room", _) => Route::Room { name: rest.to_owned() },
            ("tools", _) => Route::Tools,
            ("patterns", _) => Route::Patterns,
            ("engines", _) => Route::Engines { token: option("token") },
            _ => Route::Unknown,
        }
    }

    pub fn href(&self) -> String {
        self.to_string()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at =
            |fen: &Option<String>| fen.as_ref().map(|fen| format!("/{}", fen.replace(' ', "_"))).unwrap_or_default();
        let from = |view: &Option<Color>| view.map(|color| format!("?color={color}")).unwrap_or_default();
        match self {
            Route::Learn | Route::Newer | Route::Unknown => f.write_str("#/"),
            Route::Lesson { id, step: None } => write!(f, "#/lesson/{id}"),
            Route::Lesson { id, step: Some(step) } => write!(f, "#/lesson/{id}/{step}"),
            Route::Analysis { fen, view } => write!(f, "#/analysis{}{}", at(fen), from(view)),
            Route::Game { code, view } => write!(f, "#/game/{LINK_FORMAT}/{code}{}", from(view)),
            Route::Editor { fen } => write!(f, "#/editor{}", at(fen)),
            Route::Play { fen } => write!(f, "#/play{}", at(fen)),
            Route::Playing { id } => write!(f, "#/playing/{id}"),
            Route::Quiz { id } => write!(f, "#/quiz/{id}"),
            Route::Drill { id } => write!(f, "#/drill/{id}"),
            Route::Progress => f.write_str("#/progress"),
            Route::Practice { series } => write!(f, "#/practice{}", at(series)),
            Route::Review { game } => write!(f, "#/review{}", at(game)),
            Route::Studio { draft } => write!(f, "#/studio{}", at(draft)),
            Route::PackageLink { code } => write!(f, "#/open/{LINK_FORMAT}/{code}"),
            Route::Result { code } => write!(f, "#/result/{LINK_FORMAT}/{code}"),
            Route::Inbox { url: None } => f.write_str("#/shared"),
            Route::Inbox { url: Some(url) } => {
                write!(f, "#/open?url={}", js_sys::encode_uri_component(url).as_string().unwrap_or_default())
            }
            Route::Shared { key, lesson, step } => write!(f, "#/shared/{key}{}{}", at(lesson), at(step)),
            Route::Class { homework } => write!(f, "#/class{}", at(homework)),
            Route::Print { source } => write!(f, "#/print{}", at(source)),
            Route::Console => f.write_str("#/console"),
            Route::Tournament { id } => write!(f, "#/tournament{}", at(id)),
            Route::Friend => f.write_str("#/friend"),
            Route::Correspondence { code } => write!(f, "#/move/{LINK_FORMAT}/{code}"),
            Route::Room { name } => write!(f, "#/room/{name}"),
            Route::Tools => f.write_str("#/tools"),
            Route::Patterns => f.write_str("#/patterns"),
            Route::Library => f.write_str("#/library"),
            Route::LibraryGame { key, number } => write!(f, "#/library/{key}/{number}"),
            Route::Engines { .. } => f.write_str("#/engines"),
        }
    }
}
