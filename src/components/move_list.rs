//! The list of a game's moves.

use leptos::prelude::*;
use tabiya_chess::{
    NodeId, Tree,
    movetext::{self, Item, glyph},
    pgn::Game,
    prelude::*,
};
use tabiya_tutor::prose::push_escaped;

use crate::platform;

/// Returns one string of HTML, since building a view for each of thousands of moves is slow.
fn render_html(tree: &Tree, items: &[Item]) -> String {
    let mut html = String::new();
    let push_comment = |html: &mut String, text: &str| {
        if !text.is_empty() {
            html.push_str("<q>");
            push_escaped(text, html);
            html.push_str("</q> ");
        }
    };
    push_comment(&mut html, &tree[Tree::ROOT].notes.text);
    for (index, item) in items.iter().enumerate() {
        match *item {
            Item::Open => html.push_str("<span class=\"variation\">"),
            Item::Close => html.push_str("</span> "),
            Item::Move { id, .. } => {
                // Clocks and shapes are not shown here, so they do not require a move number.
                let needs_number = tree.before(id).turn().is_white()
                    || !html.ends_with("</button> ")
                    || !tree[id].preface.text.is_empty();
                push_comment(&mut html, &tree[id].preface.text);
                let number = if needs_number {
                    format!("<small>{}</small>", movetext::move_number(tree.before(id)))
                } else {
                    String::new()
                };
                let glyphs: String = tree[id].glyphs.iter().filter_map(|number| glyph::sign(*number)).collect();
                html.push_str(&format!(
                    "<button tabindex=\"-1\" data-item=\"{index}\">{number}{}{glyphs}</button> ",
                    tree.san(id)
                ));
                push_comment(&mut html, &tree[id].notes.text);
            }
        }
    }
    html
}

/// A game's moves with their variations and comments.
#[component]
pub fn MoveList(
    game: Signal<Game>,
    /// The node to highlight.
    at: Signal<NodeId>,
    on_pick: Callback<NodeId>,
    /// The placeholder for a game with no moves.
    empty: &'static str,
) -> impl IntoView {
    let items = Memo::new(move |_| movetext::items(&game.read().tree));
    let html = Memo::new(move |_| render_html(&game.read().tree, &items.read()));
    let list = NodeRef::<leptos::html::Div>::new();
    let highlight_item = move |index: Option<usize>| {
        let list = list.try_get_untracked()??;
        if let Some(highlighted) = list.query_selector("[aria-current]").ok()? {
            _ = highlighted.remove_attribute("aria-current");
        }
        let button = list.query_selector(&format!("[data-item=\"{}\"]", index?)).ok()??;
        _ = button.set_attribute("aria-current", "true");
        let offset = button.get_bounding_client_rect().top() - list.get_bounding_client_rect().top();
        list.set_scroll_top(list.scroll_top() + offset as i32 - list.client_height() / 2);
        Some(())
    };
    Effect::new(move || {
        html.track();
        let index = items.read().iter().position(|item| matches!(item, Item::Move { id, .. } if *id == at.get()));
        request_animation_frame(move || _ = highlight_item(index));
    });
    let select_move = move |event: web_sys::MouseEvent| {
        let index = platform::find_closest(&event, "[data-item]")
            .and_then(|button| button.get_attribute("data-item")?.parse::<usize>().ok());
        if let Some(Item::Move { id, .. }) = index.and_then(|index| items.read_untracked().get(index).copied()) {
            on_pick.run(id);
        }
    };
    view! { <div class="moves" role="group" aria-label="Game record" tabindex="0" data-empty=empty node_ref=list on:click=select_move inner_html=html></div> }
}
