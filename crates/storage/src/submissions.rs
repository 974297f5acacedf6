//! The homework results that a coach has collected, named `HOMEWORK/ID`.

use std::collections::BTreeMap;

use tabiya_tutor::{
    content_package::ContentPackage,
    homework::{Submission, SubmissionImportSummary},
};

use crate::{
    Key, Listing, Namespace, Result, Store, Transaction,
    records::submission::{decode_submission, encode_submission, find_links},
    run_transaction, shared_lessons,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MergeOutcome {
    Added,
    Updated,
    Unchanged,
}

async fn list_with_prefix(store: &dyn Store, prefix: &str) -> Result<Listing<(Key, Submission)>> {
    let mut listing = Listing::default();
    for key in store.list_keys(&Namespace::Submission.create_key(prefix)).await? {
        let Some(text) = store.get_text(&key).await? else { continue };
        listing.push(decode_submission(&key.id, &text).map(|submission| Some((key, submission))))?;
    }
    Ok(listing)
}

pub async fn list_submissions(store: &dyn Store, homework: &str) -> Result<Listing<(Key, Submission)>> {
    list_with_prefix(store, &format!("{homework}/")).await
}

/// Returns the number of submissions for each homework that has any.
pub async fn count_submissions(store: &dyn Store) -> Result<BTreeMap<String, usize>> {
    let mut counts = BTreeMap::new();
    for name in store.list_names(Namespace::Submission, "").await? {
        *counts.entry(name.split('/').next().unwrap_or_default().to_owned()).or_default() += 1;
    }
    Ok(counts)
}

pub struct HomeworkSummary {
    pub key: String,
    pub text: String,
    pub submission_count: usize,
}

/// Lists the homework that `profile` has, and any other for which this device holds submissions, newest first.
pub async fn list_homework(store: &dyn Store, profile: &str) -> Result<Vec<HomeworkSummary>> {
    let counts = count_submissions(store).await?;
    let mut packages = shared_lessons::list_lessons(store, profile).await?;
    for key in counts.keys() {
        if packages.iter().all(|(listed_key, _)| listed_key != key) {
            packages.extend(shared_lessons::load_lesson(store, key).await?.map(|text| (key.clone(), text)));
        }
    }
    // A homework id starts with its creation time.
    let mut summaries = BTreeMap::new();
    for (key, text) in packages {
        if let Some(homework_id) = ContentPackage::parse_homework_id(&text) {
            let submission_count = counts.get(&key).copied().unwrap_or(0);
            summaries.insert((homework_id, key.clone()), HomeworkSummary { key, text, submission_count });
        }
    }
    Ok(summaries.into_values().rev().collect())
}

/// Merges `submission` into the same pupil's earlier one, or else stores it under an unused key.
pub(crate) async fn merge_submission(store: &dyn Store, submission: &Submission) -> Result<MergeOutcome> {
    let name = format!("{}/{}", submission.homework, submission.id);
    let candidates = list_with_prefix(store, &name).await?.items;
    if let Some((key, mut stored)) = candidates.into_iter().find(|(_, stored)| stored.is_from_same_pupil(submission)) {
        let before = stored.clone();
        let is_updated = stored.merge(submission.clone());
        if stored != before {
            store.commit(Transaction::from_write(key, encode_submission(&stored))).await?;
        }
        return Ok(if is_updated { MergeOutcome::Updated } else { MergeOutcome::Unchanged });
    }
    let mut key = Namespace::Submission.create_key(&name);
    let mut number = 1;
    while store.get(&key).await?.is_some() {
        number += 1;
        key = Namespace::Submission.create_key(&format!("{name}-{number}"));
    }
    store.commit(Transaction::from_write(key, encode_submission(submission))).await?;
    Ok(MergeOutcome::Added)
}

/// Returns one outcome for each of `submissions`.
pub async fn add_submissions(store: &dyn Store, submissions: &[Submission]) -> Result<Vec<MergeOutcome>> {
    run_transaction(store, async |store| {
        let mut outcomes = Vec::new();
        for submission in submissions {
            outcomes.push(merge_submission(store, submission).await?);
        }
        Ok(outcomes)
    })
    .await
}

/// Stores every valid result link in `text`, or none. `open_homework` is the key of the homework that the coach has open.
pub async fn import_links(store: &dyn Store, text: &str, open_homework: &str) -> Result<SubmissionImportSummary> {
    let mut summary = SubmissionImportSummary::default();
    let mut submissions = Vec::new();
    for (line_number, result) in find_links(text) {
        match result {
            Ok(submission) => submissions.push(submission),
            Err(_) => summary.invalid_line_numbers.push(line_number),
        }
    }
    summary.other_homework_count = submissions.iter().filter(|submission| submission.homework != open_homework).count();
    for outcome in add_submissions(store, &submissions).await? {
        match outcome {
            MergeOutcome::Added => summary.added_count += 1,
            MergeOutcome::Updated => summary.updated_count += 1,
            MergeOutcome::Unchanged => summary.unchanged_count += 1,
        }
    }
    Ok(summary)
}

pub async fn delete_submission(store: &dyn Store, key: &Key) -> Result<()> {
    store.commit(Transaction::from_deletions([key.clone()])).await
}
