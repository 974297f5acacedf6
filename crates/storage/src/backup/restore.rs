//! Restores a backup in one transaction. A restore only adds: the backup's deletions are never applied.

use std::collections::{BTreeMap, BTreeSet};

use tabiya_tutor::progress::{Event, EventFactory, EventKind, Profile, create_unique_name};

use super::{
    Backup, LearnerMatch,
    documents::{DocumentKind, Ownership, add_device_document, add_personal_document},
    file::CHUNK_SIZE,
    learners::{LearnerMatcher, MatchedLearner, list_backup_profiles},
    workspace::SettingsUpdate,
};
use crate::{
    Namespace, Result, SettingsStore, Store, Transaction,
    events::{self, StoredLog},
    library,
    records::batch::BatchHeader,
    run_transaction,
    stores::StagedStore,
};

#[derive(Clone, Debug, Default)]
pub struct RestoreOptions {
    /// Maps the backup's profile id of an unknown learner to the local profile that the user says is the same person.
    pub joined_profiles: BTreeMap<String, String>,
    pub clock_time: u64,
    /// A random number for the ids of new events.
    pub nonce: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChangeCounts {
    pub answers: usize,
    pub reviews: usize,
    pub names: usize,
    /// Events of any other kind.
    pub other_events: usize,
    pub games: usize,
    pub shared_lessons: usize,
    pub drafts: usize,
    pub results: usize,
    pub tournaments: usize,
    /// Patterns, scenarios and engines.
    pub workspace_items: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LearnerChange {
    pub backup_profile: Profile,
    pub local_profile: Profile,
    pub kind: LearnerMatch,
    /// Whether the restore adds `local_profile` to the device's list of learners.
    pub is_added: bool,
    /// The clock time of the learner's last event in the backup.
    pub last_active_time: Option<u64>,
    pub counts: ChangeCounts,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RestoreReport {
    pub learners: Vec<LearnerChange>,
    /// The changes that belong to no learner.
    pub device_counts: ChangeCounts,
}

impl RestoreReport {
    pub fn has_changes(&self) -> bool {
        let mut counts = self.learners.iter().map(|learner| learner.counts).chain([self.device_counts]);
        counts.any(|counts| counts != ChangeCounts::default())
    }
}

impl ChangeCounts {
    fn count_event(&mut self, event: &Event) {
        match event.kind {
            EventKind::Tried { .. } | EventKind::PuzzleAttempted(_) => self.answers += 1,
            EventKind::Reviewed(_) => self.reviews += 1,
            EventKind::Named { .. } => self.names += 1,
            _ => self.other_events += 1,
        }
    }

    fn count_document(&mut self, kind: &DocumentKind<'_>) {
        match kind {
            DocumentKind::Batch(_, rows) => {
                self.games += BatchHeader::decode_with_rows("", rows).map_or(1, |(_, rows)| rows.lines().count());
            }
            DocumentKind::Record(Namespace::Draft, _) => self.drafts += 1,
            DocumentKind::Record(Namespace::SharedLesson, _) => self.shared_lessons += 1,
            DocumentKind::Record(Namespace::Submission, _) => self.results += 1,
            DocumentKind::Record(Namespace::Tournament, _) => self.tournaments += 1,
            DocumentKind::Record(..) => {}
        }
    }
}

/// The events that a restore adds.
#[derive(Default)]
struct EventChanges<'a> {
    /// Each with the index of its learner in the report.
    imported: Vec<(usize, &'a Event)>,
    created: Vec<Event>,
    unreadable: Vec<&'a (String, String)>,
}

fn describe_learners(
    backup: &Backup,
    local: &[Profile],
    matches: Vec<MatchedLearner>,
    options: &RestoreOptions,
) -> Vec<LearnerChange> {
    let backup_profiles = backup.log.list_profiles();
    let mut used_profiles = local.to_vec();
    let describe_learner = |MatchedLearner { backup_profile, local_profile, kind }| {
        let name = backup_profiles
            .iter()
            .find(|profile| profile.id == backup_profile)
            .map_or("Unnamed", |profile| &profile.name);
        let joined = options.joined_profiles.get(&backup_profile).filter(|_| kind == LearnerMatch::Unknown);
        let id = joined.cloned().unwrap_or(local_profile);
        let listed =
            used_profiles.iter().find(|profile| profile.id == id && kind != LearnerMatch::UnusedProfile).cloned();
        let is_added = listed.is_none();
        let local_profile = listed.unwrap_or_else(|| {
            used_profiles.retain(|profile| profile.id != id);
            let profile = Profile { name: create_unique_name(name, &used_profiles), id };
            used_profiles.push(profile.clone());
            profile
        });
        let last_event = backup.log.iter_all().rfind(|event| event.profile == backup_profile);
        LearnerChange {
            last_active_time: last_event.map(|event| event.clock_time),
            backup_profile: Profile { id: backup_profile, name: name.to_owned() },
            local_profile,
            kind,
            is_added,
            counts: ChangeCounts::default(),
        }
    };
    matches.into_iter().map(describe_learner).collect()
}

fn plan_events<'a>(
    backup: &'a Backup,
    local: &StoredLog,
    report: &mut RestoreReport,
    mut factory: EventFactory,
) -> EventChanges<'a> {
    let mut changes = EventChanges::default();
    let unreadable_ids: BTreeSet<&String> = local.unreadable_ids.iter().collect();
    let is_stored = |id: &String| local.log.get(id).is_some() || unreadable_ids.contains(id);
    for (index, learner) in report.learners.iter_mut().enumerate() {
        let mut deleted_ids = Vec::new();
        let mut is_named = false;
        for event in backup.log.iter_all().filter(|event| event.profile == learner.backup_profile.id) {
            let is_naming = matches!(event.kind, EventKind::Named { .. });
            // A restore does not rename a learner.
            if !backup.log.is_active(event) || (is_naming && !learner.is_added) {
                continue;
            }
            is_named |= is_naming;
            factory.advance_past(event);
            if local.log.is_deleted(&event.id) {
                deleted_ids.push(event.id.clone());
            } else if is_stored(&event.id) {
                continue;
            }
            if !is_stored(&event.id) {
                changes.imported.push((index, event));
            }
            learner.counts.count_event(event);
        }
        let needs_name = match learner.kind {
            _ if learner.local_profile.name != learner.backup_profile.name => true,
            LearnerMatch::UnusedProfile => false,
            _ => !is_named,
        };
        let name = learner.local_profile.name.clone();
        let restoration = (!deleted_ids.is_empty()).then_some(EventKind::Restored { event_ids: deleted_ids });
        let naming = (learner.is_added && needs_name).then_some(EventKind::Named { name });
        for kind in restoration.into_iter().chain(naming) {
            changes.created.push(Event { profile: learner.local_profile.id.clone(), ..factory.create_event(kind) });
        }
    }
    changes.unreadable = backup.unreadable_events.iter().filter(|(id, _)| !is_stored(id)).collect();
    report.device_counts.other_events = changes.unreadable.len();
    changes
}

/// Stages the documents in `store`, and returns the events to add.
async fn plan_restore<'a>(
    store: &dyn Store,
    backup: &'a Backup,
    options: &RestoreOptions,
) -> Result<(RestoreReport, EventChanges<'a>)> {
    let kinds = backup.documents.iter().map(|document| document.get_kind()).collect::<Result<Vec<_>>>()?;
    let local = events::load_log(store).await?;
    let local_batches = library::list_batch_keys(store, "").await?;
    let matcher = LearnerMatcher {
        backup_log: &backup.log,
        backup_documents: &kinds,
        local_log: &local.log,
        local_batches: &local_batches,
    };
    let (profiles, legacy_profiles) = list_backup_profiles(&backup.log, &kinds);
    let learners = describe_learners(backup, &local.log.list_profiles(), matcher.match_learners(profiles), options);
    let mut report = RestoreReport { learners, ..RestoreReport::default() };

    // Records precede batches, since a queue entry is added only for a game that the store lacks.
    let mut documents: Vec<_> = kinds.iter().zip(&backup.documents).collect();
    documents.sort_by_key(|(kind, _)| matches!(kind, DocumentKind::Batch(..)));
    for (kind, document) in documents {
        let ownership = kind.get_ownership();
        if matches!(ownership, Ownership::Device) && add_device_document(store, kind, &document.text).await? {
            report.device_counts.count_document(kind);
        }
        for learner in &mut report.learners {
            let is_owner = match ownership {
                Ownership::Device => false,
                Ownership::Unowned => legacy_profiles.contains(&learner.backup_profile.id),
                Ownership::Profile(owner) => owner == learner.backup_profile.id,
            };
            if is_owner && add_personal_document(store, &learner.local_profile.id, kind, &document.text).await? {
                learner.counts.count_document(kind);
            }
        }
    }
    let factory = local.log.create_event_factory(options.clock_time, options.nonce);
    let changes = plan_events(backup, &local, &mut report, factory);
    Ok((report, changes))
}

/// Reports what [`apply_restore`] would change, and changes nothing.
pub async fn preview_restore(
    store: &dyn Store,
    settings: &dyn SettingsStore,
    backup: &Backup,
    options: &RestoreOptions,
) -> Result<RestoreReport> {
    let (mut report, _) = plan_restore(&StagedStore::new(store), backup, options).await?;
    report.device_counts.workspace_items = backup.workspace.plan_update(settings)?.added_count;
    Ok(report)
}

/// `pause` is awaited between chunks of events, so that a page can stay responsive.
pub async fn apply_restore(
    store: &dyn Store,
    settings: &dyn SettingsStore,
    backup: &Backup,
    options: &RestoreOptions,
    pause: impl AsyncFn(),
) -> Result<RestoreReport> {
    let update: SettingsUpdate = backup.workspace.plan_update(settings)?;
    update.apply_writes(settings)?;
    let result = run_transaction(store, async |store| {
        let (mut report, changes) = plan_restore(store, backup, options).await?;
        for chunk in changes.imported.chunks(CHUNK_SIZE) {
            pause().await;
            let to_local = |&(index, event): &(usize, &Event)| Event {
                profile: report.learners[index].local_profile.id.clone(),
                ..event.clone()
            };
            store.commit(events::create_write(&chunk.iter().map(to_local).collect::<Vec<_>>())).await?;
        }
        store.commit(events::create_write(&changes.created)).await?;
        for (id, text) in changes.unreadable {
            store.commit(Transaction::from_write(Namespace::Event.create_key(id), text.clone())).await?;
        }
        report.device_counts.workspace_items = update.added_count;
        Ok(report)
    })
    .await;
    if result.is_err() {
        update.revert_writes(settings)?;
    }
    result
}
