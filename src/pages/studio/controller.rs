//! Binds a [`DraftEditor`] to signals, storage and the other tabs.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_chess::{NodeId, Tree};
use tabiya_messages::{Message, message};
use tabiya_protocol::TabMessage;
use tabiya_storage::drafts;
use tabiya_tutor::{
    Diagnostic,
    authoring::{Draft, DraftEditor, DraftKeys, DraftSection, EditorEvent, LineEvent, get_step_tree},
    lesson::Step,
};

use crate::{
    platform::{self, tabs::TabChannel},
    services::storage,
};

#[derive(Clone, Copy)]
pub struct StudioController {
    pub key: StoredValue<String>,
    pub text: Memo<String>,
    pub draft: Memo<Result<Arc<Draft>, Diagnostic>>,
    pub step_index: Memo<usize>,
    /// The selected move, as child indexes from the root of the step's line.
    pub path: Memo<Vec<usize>>,
    /// `None` if the draft has no steps, or cannot be parsed.
    pub step: Memo<Option<Result<Arc<Step>, Diagnostic>>>,
    /// Changes when the fields must read their values again.
    pub form_revision: RwSignal<u32>,
    /// Why the last input was rejected.
    pub rejection: RwSignal<Option<Message>>,
    editor: RwSignal<DraftEditor>,
    channel: TabChannel,
}

/// A change to another step must not restart this step's preview, so it is parsed only when its own source changes.
fn derive_step(
    draft: Memo<Result<Arc<Draft>, Diagnostic>>,
    step_index: Memo<usize>,
) -> Memo<Option<Result<Arc<Step>, Diagnostic>>> {
    let source = Memo::new(move |_| {
        let draft = draft.get().ok()?;
        let index = step_index.get();
        Some((draft.steps.get(index)?.lines.start, draft.get_source(DraftSection::Step(index)).to_owned()))
    });
    let parse_step = move |_: Option<&_>| {
        source.read().as_ref()?;
        Some(draft.get_untracked().ok()?.parse_step(step_index.get_untracked())?.map(Arc::new))
    };
    Memo::new_with_compare(parse_step, |_, _| true)
}

impl StudioController {
    pub fn new(key: String, text: String) -> StudioController {
        let editor = RwSignal::new(DraftEditor::new(text));
        let draft = Memo::new(move |_| editor.read().get_draft());
        let step_index = Memo::new(move |_| editor.read().get_step_index());
        let controller = StudioController {
            key: StoredValue::new(key.clone()),
            text: Memo::new(move |_| editor.read().get_text().to_owned()),
            draft,
            step_index,
            path: Memo::new(move |_| editor.read().get_path().to_vec()),
            step: derive_step(draft, step_index),
            form_revision: RwSignal::new(0),
            rejection: RwSignal::new(None),
            editor,
            channel: TabChannel::open(),
        };
        // Without this, two tabs would each save their own text over the other's.
        controller.channel.add_listener(move |message| {
            if let TabMessage::DraftChanged { key: changed_key, text } = message
                && changed_key == key
            {
                storage::discard_unsaved_item(drafts::create_key(&key));
                controller.dispatch_event(EditorEvent::ReceiveText(text.to_owned()));
            }
        });
        controller
    }

    /// Does nothing after the page is closed.
    pub fn dispatch_event(self, event: EditorEvent) {
        let now = platform::get_monotonic_time();
        let Some(result) = self.editor.try_update(|editor| editor.handle_event(event, now)) else { return };
        self.rejection.set(result.as_ref().err().map(|clause| message!("sentence", clause)));
        let Ok(effects) = result else { return };
        if effects.saves_text {
            let key = self.key.get_value();
            let text = self.text.get_untracked();
            storage::save_item(drafts::create_write(&key, &text));
            self.channel.send_message(TabMessage::DraftChanged { key: &key, text: &text });
        }
        if effects.reloads_fields {
            self.reload_fields();
        }
    }

    pub fn dispatch_line_event(self, event: LineEvent) {
        self.dispatch_event(EditorEvent::Line(event));
    }

    pub fn reload_fields(self) {
        self.form_revision.update(|revision| *revision += 1);
    }

    pub fn render_rejection(self) -> String {
        self.rejection.read().as_ref().map(Message::render).unwrap_or_default()
    }

    pub fn is_unsaved(self) -> bool {
        storage::list_unsaved_keys().contains(&drafts::create_key(&self.key.read_value()))
    }

    pub fn can_redo(self) -> bool {
        self.editor.read().can_redo()
    }

    pub fn would_discard_line(self, fen: &str) -> bool {
        self.editor.read_untracked().would_discard_line(fen)
    }

    pub fn get_keys(self, section: DraftSection) -> DraftKeys {
        self.draft.get().map(|draft| draft.get_keys(section)).unwrap_or_default()
    }

    /// Returns the selected step's line and the selected move, or `None` if the step has an error.
    pub fn get_line(self) -> Option<(Tree, NodeId)> {
        let step = self.step.get()?.ok()?;
        let tree = get_step_tree(&step);
        let node = tree.follow(&self.path.read());
        Some((tree, node))
    }
}
