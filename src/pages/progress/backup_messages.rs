//! The messages about saving and restoring a backup. Those for the feedback panel are Markdown.

use tabiya_messages::{List, Localize, Message, message};
use tabiya_storage::{
    StorageError,
    backup::{ChangeCounts, CreatedBackup, LearnerChange, LearnerMatch, RestoreReport},
};

/// Replaces the characters of a user's `text` that Markdown would interpret.
fn strip_markdown(text: &str) -> String {
    text.replace(['[', '*', '_', '`'], " ")
}

fn list_missing_content(backup: &CreatedBackup) -> List {
    List::and(backup.missing.iter().map(|(content, _)| content))
}

pub fn describe_unsaved_backup(backup: &CreatedBackup, error: &StorageError) -> Message {
    message!("backup-read-failed", contents = list_missing_content(backup), cause = error.to_message())
}

/// Returns one message for each sentence.
pub fn describe_saved_backup(backup: &CreatedBackup) -> Vec<Message> {
    let mut sentences = vec![message!("backup-saved")];
    if !backup.missing.is_empty() {
        sentences.push(message!("backup-incomplete", contents = list_missing_content(backup)));
    }
    if backup.is_storage_blocked {
        sentences.push(message!("backup-storage-blocked"));
    }
    let game_files = backup.omitted_files.iter().map(|name| message!("backup-game-file", name = strip_markdown(name)));
    let files: Vec<Message> =
        game_files.chain(backup.has_puzzle_files.then(|| message!("backup-puzzle-files"))).collect();
    if !files.is_empty() {
        sentences.push(message!("backup-omitted-files", files));
    }
    sentences
}

/// One kind of item that a restore adds.
#[derive(Localize)]
#[localize(prefix = "restore-count")]
enum RestoredItems {
    OtherProgress,
    Answers { count: usize },
    Games { count: usize },
    Reviews { count: usize },
    SharedLessons { count: usize },
    Drafts { count: usize },
    Results { count: usize },
    Tournaments { count: usize },
    Workspace,
}

/// Returns `None` if nothing is added.
pub fn list_additions(counts: ChangeCounts) -> Option<List> {
    let items = [
        (if counts.answers == 0 { counts.other_events } else { 0 }, RestoredItems::OtherProgress),
        (counts.answers, RestoredItems::Answers { count: counts.answers }),
        (counts.games, RestoredItems::Games { count: counts.games }),
        (counts.reviews, RestoredItems::Reviews { count: counts.reviews }),
        (counts.shared_lessons, RestoredItems::SharedLessons { count: counts.shared_lessons }),
        (counts.drafts, RestoredItems::Drafts { count: counts.drafts }),
        (counts.results, RestoredItems::Results { count: counts.results }),
        (counts.tournaments, RestoredItems::Tournaments { count: counts.tournaments }),
        (counts.workspace_items, RestoredItems::Workspace),
    ];
    let items: Vec<_> = items.into_iter().filter(|(count, _)| *count > 0).map(|(_, item)| item).collect();
    (!items.is_empty()).then(|| List::and(items))
}

/// Describes what a restore would do for one learner of the backup.
pub fn describe_learner_change(learner: &LearnerChange) -> Message {
    let name = &learner.local_profile.name;
    let additions = list_additions(learner.counts);
    let contents = additions.clone().unwrap_or_else(|| List::and([message!("restore-no-progress")]));
    match (learner.kind, learner.is_added, additions) {
        (LearnerMatch::UnusedProfile, ..) => message!("restore-first-learner", contents),
        (LearnerMatch::Known, true, _) => message!("restore-removed-learner", contents),
        (_, true, _) => message!("restore-separate-learner", name, contents),
        (_, false, Some(_)) => message!("restore-existing-learner", name, contents),
        (_, false, None) => message!("restore-unchanged-learner"),
    }
}

pub fn describe_restore_failure(error: &StorageError) -> Message {
    message!("restore-failed", cause = error.to_message())
}

pub fn describe_restore(report: &RestoreReport) -> Message {
    if !report.has_changes() {
        return message!("restore-nothing-new");
    }
    let learner_parts = report.learners.iter().filter_map(|learner| {
        let name = strip_markdown(&learner.local_profile.name);
        // An unnamed learner without progress that replaces the unused profile changes nothing.
        let is_new = learner.is_added && (learner.kind != LearnerMatch::UnusedProfile || learner.counts.names > 0);
        match list_additions(learner.counts) {
            Some(contents) => Some(message!("restore-part-progress", contents, name)),
            None => is_new.then(|| message!("restore-part-learner", name)),
        }
    });
    let device_part = list_additions(report.device_counts).map(|contents| message!("restore-part-device", contents));
    let parts = learner_parts.chain(device_part).reduce(|head, item| message!("restore-parts", head, item));
    message!("restore-done", parts = parts.unwrap_or_else(|| message!("restore-count-other-progress")))
}
