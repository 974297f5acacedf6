//! Selects one pupil's homework events from a profile that several pupils may have used.

use std::collections::BTreeSet;

use super::submission::{Submission, SubmittedAnswer, normalize_name};
use crate::{
    content_package::ContentPackage,
    judge::Verdict,
    lesson::Lesson,
    progress::{Event, EventKind, Log},
    quiz::QuizAttempt,
    scoring,
};

#[derive(Default)]
struct Signer<'a> {
    name: String,
    former_names: BTreeSet<String>,
    timeline: Vec<(u64, &'a Event)>,
}

/// The events that were signed with one name, and those that are not yet signed.
pub struct PupilWork<'a> {
    homework: &'a ContentPackage,
    pupil: Signer<'a>,
    revision: u64,
    has_unsigned_events: bool,
    /// The name of the pupil who signed answers in this profile before this one.
    pub previous_pupil: Option<String>,
}

/// Returns the index of the signer with this name, which is appended if it is absent.
fn find_or_add_signer(signers: &mut Vec<Signer<'_>>, name: &str) -> usize {
    let index = signers.iter().position(|signer| normalize_name(&signer.name) == normalize_name(name));
    let index = index.unwrap_or_else(|| {
        signers.push(Signer::default());
        signers.len() - 1
    });
    name.trim().clone_into(&mut signers[index].name);
    index
}

fn correct_name(signers: &mut Vec<Signer<'_>>, former_name: &str, name: &str) {
    let former_index = find_or_add_signer(signers, former_name);
    let former = std::mem::take(&mut signers[former_index]);
    let index = find_or_add_signer(signers, name);
    let signer = &mut signers[index];
    signer.former_names.extend(former.former_names.into_iter().chain([normalize_name(former_name)]));
    signer.timeline.extend(former.timeline);
    signer.timeline.sort_by_key(|(_, event)| &event.id);
}

impl<'a> PupilWork<'a> {
    pub fn new(log: &'a Log, homework: &'a ContentPackage, name: &str) -> PupilWork<'a> {
        let homework_origin = homework.get_origin();
        let mut signers = Vec::new();
        let mut unsigned = Vec::new();
        for (time, event) in log.get_timeline("") {
            match &event.kind {
                EventKind::Tried { key, verdict, .. } if key.origin == homework_origin && verdict.is_scored() => {
                    unsigned.push((time, event));
                }
                EventKind::QuizStarted { origin, .. } if origin == homework_origin => unsigned.push((time, event)),
                EventKind::Signed { origin, name, corrected_name } if origin == homework_origin => {
                    if let Some(former_name) = corrected_name {
                        correct_name(&mut signers, former_name, name);
                    }
                    let index = find_or_add_signer(&mut signers, name);
                    signers[index].timeline.append(&mut unsigned);
                }
                _ => {}
            }
        }
        signers.retain(|signer| !signer.timeline.is_empty());
        let has_unsigned_events = !unsigned.is_empty();
        let index = find_or_add_signer(&mut signers, name);
        let previous_pupil = signers[..index].last().map(|signer| signer.name.clone());
        let mut pupil = signers.swap_remove(index);
        pupil.timeline.append(&mut unsigned);
        PupilWork { homework, pupil, revision: log.get_last_counter(), has_unsigned_events, previous_pupil }
    }

    /// The event that attributes the unsigned answers to this pupil. Returns `None` if there is nothing to sign.
    pub fn create_signature(&self) -> Option<EventKind> {
        (self.has_unsigned_events && !self.pupil.name.is_empty()).then(|| self.create_signed_event(None))
    }

    /// The event that states that `previous_pupil` is this pupil under another name.
    pub fn create_name_correction(&self) -> Option<EventKind> {
        Some(self.create_signed_event(Some(self.previous_pupil.clone()?)))
    }

    fn create_signed_event(&self, corrected_name: Option<String>) -> EventKind {
        EventKind::Signed {
            origin: self.homework.get_origin().to_owned(),
            name: self.pupil.name.clone(),
            corrected_name,
        }
    }

    /// Returns the first attempt at `quiz` if it is over at time `now`. Only that attempt is marked.
    pub fn find_marked_attempt(&self, quiz: &Lesson, now: u64) -> Option<QuizAttempt> {
        scoring::find_marked_attempt(QuizAttempt::list_in_timeline(&self.pupil.timeline, quiz), now)
    }

    /// Counts the exercises of `lesson` that this pupil has solved, in any attempt.
    pub fn count_solved(&self, lesson: &Lesson) -> usize {
        let answers = self.pupil.timeline.iter().filter_map(|(_, event)| to_answer(event));
        let solved_steps: BTreeSet<String> =
            answers.filter(|answer| answer.is_solved && answer.lesson == lesson.id).map(|answer| answer.step).collect();
        solved_steps.len()
    }

    /// The first event, unless that starts a quiz whose answer is the next event. Later events never change this.
    fn find_submission_id(&self) -> Option<&str> {
        let mut events = self.pupil.timeline.iter().map(|(_, event)| *event);
        let first = events.next()?;
        let is_answer_to_first = |event: &&Event| matches!(&event.kind, EventKind::Tried { session_id: Some(session_id), .. } if *session_id == first.id);
        Some(&events.next().filter(is_answer_to_first).unwrap_or(first).id)
    }

    /// Returns `None` if there is no answer, and no quiz has timed out.
    pub fn create_submission(&self, now: u64) -> Option<Submission> {
        let mut answers: BTreeSet<_> = self.pupil.timeline.iter().filter_map(|(_, event)| to_answer(event)).collect();
        for quiz in self.homework.lessons.iter().filter(|lesson| lesson.quiz.is_some()) {
            let Some(attempt) = self.find_marked_attempt(quiz, now) else { continue };
            let (_, start) = self.pupil.timeline.iter().find(|(_, event)| event.id == attempt.id)?;
            // With the counter of the attempt's start, these precede the answers of any retake.
            answers.extend(attempt.iter_unanswered().map(|step| SubmittedAnswer {
                counter: start.get_counter(),
                lesson: quiz.id.clone(),
                step: step.id.clone(),
                is_solved: false,
                hint_count: 0,
                wrong_answer: None,
                is_timed_out: true,
            }));
        }
        Some(Submission {
            homework: self.homework.key.clone(),
            id: self.find_submission_id().filter(|_| !answers.is_empty())?.to_owned(),
            pupil: self.pupil.name.clone(),
            former_names: self.pupil.former_names.clone(),
            revision: self.revision,
            answers,
        })
    }
}

fn to_answer(event: &Event) -> Option<SubmittedAnswer> {
    let EventKind::Tried { key, fen, answer, verdict, hint_count, .. } = &event.kind else { return None };
    let is_solved = *verdict == Verdict::Solves;
    Some(SubmittedAnswer {
        counter: event.get_counter(),
        lesson: key.lesson.clone(),
        step: key.step.clone(),
        is_solved,
        hint_count: *hint_count,
        wrong_answer: (!is_solved && !answer.is_empty()).then(|| (answer.clone(), fen.clone())),
        is_timed_out: false,
    })
}
