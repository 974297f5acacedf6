//! The tab that edits comments, glyphs and the order of variations.

use leptos::prelude::*;
use tabiya_chess::{NodeId, Tree, movetext::glyph};
use tabiya_coach::analysis::{TreeStep, is_main_line, toggle_move_assessment};
use tabiya_messages::{message, text};

use super::state::AnalysisState;
use crate::services::confirmation::run_if_confirmed;

const MOVE_ASSESSMENTS: [(u8, &str); 6] = [
    (glyph::BRILLIANT, "Brilliant"),
    (glyph::GOOD, "Good"),
    (glyph::INTERESTING, "Interesting"),
    (glyph::DUBIOUS, "Dubious"),
    (glyph::MISTAKE, "Mistake"),
    (glyph::BLUNDER, "Blunder"),
];

/// Does nothing unless `node` is still the current node.
fn delete_node(state: AnalysisState, node: NodeId) {
    if state.current_node.try_get_untracked() == Some(node) {
        state.apply_step(TreeStep::Back);
        state.game.write().tree.remove(node);
    }
}

#[component]
pub fn NotesPanel(state: AnalysisState) -> impl IntoView {
    let get_node = move || state.game.read().tree[state.current_node.get()].clone();
    let is_root = move || state.current_node.get() == Tree::ROOT;
    let render_assessment = move |(assessment, label): (u8, &'static str)| {
        let toggle = move |_| state.update_current_node(|node| toggle_move_assessment(node, assessment));
        view! {
            <button class="tool" title=label aria-label=label disabled=is_root aria-pressed=move || get_node().glyphs.contains(&assessment).to_string() on:click=toggle>
                {glyph::sign(assessment)}
            </button>
        }
    };
    let describe_commands = move || {
        let notes = get_node().notes;
        let clock = notes.command("clk").map(|value| text!("analysis-note-clock", value));
        let evaluation = notes.command("eval").map(|value| text!("analysis-note-evaluation", value));
        [clock, evaluation].into_iter().flatten().collect::<Vec<_>>().join(" · ")
    };
    let request_deletion = move |_| {
        let node = state.current_node.get_untracked();
        let is_leaf = state.game.read_untracked().tree[node].next().is_none();
        if is_leaf {
            delete_node(state, node);
        } else {
            run_if_confirmed(message!("analysis-confirm-delete"), "Delete", move || delete_node(state, node));
        }
    };
    let is_on_main_line = move || is_main_line(&state.game.read().tree, state.current_node.get());
    view! {
        <div class="annotate">
            <p class="tally">{describe_commands}</p>
            <textarea
                aria-label="Comment"
                rows="2"
                placeholder=move || if is_root() { "A comment on the game" } else { "A comment on this move" }
                prop:value=move || get_node().notes.text
                on:input=move |event| state.update_current_node(|node| node.notes.text = event_target_value(&event))
            ></textarea>
            <div class="actions">{MOVE_ASSESSMENTS.map(render_assessment)}</div>
            <div class="actions even">
                <button disabled=is_on_main_line on:click=move |_| state.game.write().tree.promote(state.current_node.get_untracked())>"Make main line"</button>
                <button disabled=is_root on:click=request_deletion>"Delete from here"</button>
            </div>
        </div>
    }
}
