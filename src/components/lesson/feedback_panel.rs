//! The live region that holds the tutor's feedback.

use leptos::{html::Div, prelude::*};
use tabiya_tutor::player::FeedbackTone;

use crate::{
    components::{Icon, Prose},
    platform,
};

/// Returns the value of `data-tone`, and the icon and label that convey `tone` without colour.
fn get_tone_style(tone: FeedbackTone) -> (&'static str, Option<(Icon, &'static str)>) {
    match tone {
        FeedbackTone::Plain => ("plain", None),
        FeedbackTone::Hint => ("hint", Some((Icon::Bulb, "Hint"))),
        FeedbackTone::Right => ("right", Some((Icon::Tick, "Correct"))),
        FeedbackTone::Good => ("good", Some((Icon::Again, "Good, but look again"))),
        FeedbackTone::Wrong => ("wrong", Some((Icon::Cross, "Not quite"))),
    }
}

/// Scrolls `panel` into view, together with an offer that follows it.
fn reveal_panel(panel: NodeRef<Div>) {
    if let Some(panel) = panel.try_get_untracked().flatten() {
        let offer = panel.next_element_sibling().filter(|sibling| sibling.class_name() == "offer");
        platform::scroll_into_view(&offer.unwrap_or(panel.into()));
    }
}

#[component]
pub fn FeedbackPanel(
    /// Markdown.
    #[prop(into)]
    text: Signal<String>,
    #[prop(optional, into)] tone: Signal<FeedbackTone>,
) -> impl IntoView {
    let panel = NodeRef::<Div>::new();
    let content = Memo::new(move |_| (tone.get(), text.get()));
    let has_content = move || content.with(|(tone, text)| *tone != FeedbackTone::Plain || !text.is_empty());
    let get_style = move || get_tone_style(content.read().0);
    Effect::new(move || {
        if has_content() {
            request_animation_frame(move || reveal_panel(panel));
        }
    });
    view! {
        <div class="speech" role="status" node_ref=panel data-tone=move || has_content().then(|| get_style().0)>
            {move || get_style().1.map(|(icon, label)| view! { <strong class="verdict">{icon.view()}{label}<span class="unseen">". "</span></strong> })}
            <Prose text=Signal::derive(move || content.read().1.clone()) />
        </div>
    }
}
