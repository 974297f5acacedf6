//! The active catalogue of this thread, and the rendering of messages through it.

use std::{cell::RefCell, fmt};

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use thiserror::Error;

use crate::{
    functions::{capitalize_text, format_sentence},
    message::{Argument, Conjunction, Message},
};

type Bundle = FluentBundle<FluentResource>;

#[derive(rust_embed::Embed)]
#[folder = "../../www/locales/en"]
struct EnglishFiles;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line} of the catalogue is not valid Fluent")]
pub struct CatalogueError {
    pub line: usize,
}

thread_local!(static BUNDLE: RefCell<Bundle> = RefCell::new(create_bundle()));

/// Native programs start with English. In a browser the bundle starts empty, so that the page downloads text on demand.
fn create_bundle() -> Bundle {
    let mut bundle = Bundle::new("en".parse().into_iter().collect());
    // Isolation marks would end up in PGN, JSON and the terminal.
    bundle.set_use_isolating(false);
    for (name, function) in [
        ("CAPITALIZE", capitalize_text as for<'a> fn(&[FluentValue<'a>], &FluentArgs) -> FluentValue<'a>),
        ("SENTENCE", format_sentence),
    ] {
        // The only error is a duplicate name.
        _ = bundle.add_function(name, function);
    }
    if cfg!(not(target_arch = "wasm32")) {
        add_english_files(&mut bundle);
    }
    bundle
}

fn add_english_files(bundle: &mut Bundle) {
    for file in EnglishFiles::iter().filter_map(|name| EnglishFiles::get(&name)) {
        // The macros have checked the syntax at compile time.
        if let Ok(resource) = FluentResource::try_new(String::from_utf8_lossy(&file.data).into_owned()) {
            bundle.add_resource_overriding(resource);
        }
    }
}

/// Adds the English catalogues that are compiled into the program. Only a browser worker needs to call this.
pub fn add_embedded_catalogues() {
    BUNDLE.with_borrow_mut(add_english_files);
}

/// Adds the Fluent `source` to this thread's catalogue, replacing messages with the same id.
pub fn add_catalogue(source: String) -> Result<(), CatalogueError> {
    let resource = FluentResource::try_new(source).map_err(|(resource, errors)| {
        let offset = errors.first().map_or(0, |error| error.pos.start);
        CatalogueError { line: 1 + resource.source().bytes().take(offset).filter(|byte| *byte == b'\n').count() }
    })?;
    BUNDLE.with_borrow_mut(|bundle| bundle.add_resource_overriding(resource));
    Ok(())
}

/// Returns whether this thread's catalogue defines `id`.
pub fn has_message(id: &str) -> bool {
    BUNDLE.with_borrow(|bundle| bundle.has_message(id))
}

fn render_message(bundle: &Bundle, message: &Message) -> String {
    let Some(pattern) = bundle.get_message(&message.id).and_then(|entry| entry.value()) else {
        return format!("⟦{}⟧", message.id);
    };
    let mut variables = FluentArgs::new();
    for (name, argument) in &message.arguments {
        match argument {
            Argument::Number(number) => variables.set(name.as_ref(), *number),
            argument => variables.set(name.as_ref(), render_argument(bundle, argument)),
        }
    }
    // Fluent writes an unresolved reference into the text, so the errors add nothing.
    bundle.format_pattern(pattern, Some(&variables), &mut Vec::new()).into_owned()
}

fn render_argument(bundle: &Bundle, argument: &Argument) -> String {
    match argument {
        Argument::Text(text) => text.to_string(),
        Argument::Number(number) => number.to_string(),
        Argument::Message(message) => render_message(bundle, message),
        Argument::List(conjunction, items) => render_list(bundle, *conjunction, items),
    }
}

fn render_list(bundle: &Bundle, conjunction: Conjunction, items: &[Argument]) -> String {
    let mut text = items.first().map(|first| render_argument(bundle, first)).unwrap_or_default();
    for (index, item) in items.iter().enumerate().skip(1) {
        let id = match conjunction {
            _ if index + 1 < items.len() => "list-middle",
            Conjunction::And => "list-and",
            Conjunction::Or => "list-or",
        };
        let pair = Message::new(id).with_argument("head", Argument::Text(text.into()));
        text = render_message(bundle, &pair.with_argument("item", item.clone()));
    }
    text
}

impl Message {
    /// Renders through this thread's catalogue. An id that it lacks is shown as `⟦id⟧`.
    pub fn render(&self) -> String {
        BUNDLE.with_borrow(|bundle| render_message(bundle, self))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.render())
    }
}
