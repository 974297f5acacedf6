//! The choice of piece for a pawn that reaches the last rank.

use leptos::prelude::*;
use tabiya_chess::{Role, prelude::*};
use tabiya_messages::text;
use wasm_bindgen::JsCast;

use super::{
    geometry::{format_translation, get_corner},
    gestures::Gestures,
    pieces::PieceImage,
    scene::BoardMode,
};
use crate::platform;

const ROLES: [Role; 4] = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];

#[component]
pub fn PromotionPicker(gestures: Gestures) -> impl IntoView {
    // The game can end on time while the picker is shown.
    let is_enabled = Memo::new(move |_| gestures.scene.read().mode != BoardMode::ReadOnly);
    move || {
        let (_, to) = gestures.controls.promoting.get().filter(|_| is_enabled.get())?;
        let (x, y) = get_corner(to, gestures.controls.view.get());
        let color = gestures.scene.read_untracked().position.turn();
        let previous_focus = StoredValue::new_local(document().active_element());
        platform::schedule_focus(".promotion button");
        let choose_role = move |role: Option<Role>| {
            if let Some(previous_focus) = previous_focus.get_value() {
                _ = previous_focus.unchecked_into::<web_sys::HtmlElement>().focus();
            }
            gestures.complete_promotion(role);
        };
        // The tap that shows the picker is followed by a click on it, with no pointerdown.
        let has_pointer_down = StoredValue::new(false);
        let handle_click = move |event: web_sys::MouseEvent, role| {
            event.stop_propagation();
            if has_pointer_down.get_value() || event.detail() == 0 {
                choose_role(role);
            }
        };
        let handle_key_down = move |event: web_sys::KeyboardEvent| {
            event.stop_propagation();
            match event.key().to_lowercase().as_str() {
                "escape" => choose_role(None),
                "arrowdown" | "arrowright" => platform::focus_element(".promotion :focus + button"),
                "arrowup" | "arrowleft" => platform::focus_element(".promotion button:has(+ :focus)"),
                key => match ROLES.into_iter().find(|role| key == role.char().to_string()) {
                    Some(role) => choose_role(Some(role)),
                    None => return,
                },
            }
            event.prevent_default();
        };
        let render_choice = move |(index, role): (usize, Role)| {
            let corner = (x, if y == 0.0 { index as f64 } else { 7.0 - index as f64 });
            view! {
                <button aria-label=text!("board-promotion-choice", role) style:translate=format_translation(corner) on:click=move |event| handle_click(event, Some(role))>
                    <PieceImage piece=role.of(color) />
                </button>
            }
        };
        Some(view! {
            <div
                class="promotion"
                role="dialog"
                aria-label="Promote to"
                on:pointerdown=move |_| has_pointer_down.set_value(true)
                on:click=move |event| handle_click(event, None)
                on:keydown=handle_key_down
            >
                {ROLES.into_iter().enumerate().map(render_choice).collect_view()}
            </div>
        })
    }
}
