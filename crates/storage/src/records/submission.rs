//! A pupil's homework result, in the coach's database and in a link.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tabiya_chess::pgn::link::{self, LinkError};
use tabiya_tutor::{
    homework::{MAX_PUPIL_NAME_LENGTH, Submission, SubmittedAnswer},
    lesson::is_id,
};

use super::{check_format, decode_json, encode_json, is_default};
use crate::{Result, StorageError};

const FORMAT: u32 = 1;
/// Precedes a result's code in a link or a file. It ends with the version.
pub const LINK_MARKER: &str = "#/result/1/";
/// The limit on the number of lines over which a mail program may have wrapped a code.
const MAX_WRAPPED_LINES: usize = 200;

#[derive(Serialize, Deserialize)]
struct SubmissionRecord {
    homework: String,
    id: String,
    pupil: String,
    #[serde(default, skip_serializing_if = "is_default")]
    former_names: BTreeSet<String>,
    #[serde(rename = "sent")]
    revision: u64,
    #[serde(rename = "tries")]
    answers: Vec<AnswerRecord>,
}

#[derive(Serialize, Deserialize)]
struct AnswerRecord {
    #[serde(rename = "at")]
    counter: u64,
    lesson: String,
    step: String,
    solves: bool,
    hints: u32,
    wrong: Option<(String, String)>,
    #[serde(default, skip_serializing_if = "is_default")]
    is_timed_out: bool,
}

pub fn encode_submission(submission: &Submission) -> String {
    let Submission { homework, id, pupil, former_names, revision, answers } = submission.clone();
    let to_record = |answer: SubmittedAnswer| AnswerRecord {
        counter: answer.counter,
        lesson: answer.lesson,
        step: answer.step,
        solves: answer.is_solved,
        hints: answer.hint_count,
        wrong: answer.wrong_answer,
        is_timed_out: answer.is_timed_out,
    };
    let answers = answers.into_iter().map(to_record).collect();
    encode_json(&SubmissionRecord { homework, id, pupil, former_names, revision, answers })
}

pub fn decode_submission(item: &str, text: &str) -> Result<Submission> {
    check_format(item, text, FORMAT)?;
    let SubmissionRecord { homework, id, pupil, former_names, revision, answers } = decode_json(item, text)?;
    if !is_id(&homework) || !is_id(&id) {
        return Err(StorageError::from_corrupt_item(&item, &"`homework` or `id` is not a valid id"));
    }
    let to_answer = |record: AnswerRecord| SubmittedAnswer {
        counter: record.counter,
        lesson: record.lesson,
        step: record.step,
        is_solved: record.solves,
        hint_count: record.hints,
        wrong_answer: record.wrong,
        is_timed_out: record.is_timed_out,
    };
    let pupil = pupil.chars().filter(|c| !c.is_control()).take(MAX_PUPIL_NAME_LENGTH).collect();
    Ok(Submission {
        homework,
        id,
        pupil,
        former_names,
        revision,
        answers: answers.into_iter().map(to_answer).collect(),
    })
}

pub fn encode_link_code(submission: &Submission) -> Result<String, LinkError> {
    link::pack(&encode_submission(submission))
}

/// A code ends with a checksum, so a truncated or altered one is an error.
pub fn decode_link_code(code: &str) -> Result<Submission, LinkError> {
    decode_submission("link", &link::unpack(code)?).map_err(|_| LinkError::Damaged)
}

/// Finds every result link in `text`, each with its line number. A code may be wrapped and quoted, as in mail.
pub fn find_links(text: &str) -> Vec<(usize, Result<Submission, LinkError>)> {
    let is_code_char = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let mut segments = text.split(LINK_MARKER);
    let mut line_number = 1 + segments.next().unwrap_or_default().matches('\n').count();
    let mut links = Vec::new();
    for segment in segments {
        let mut code = String::new();
        let mut result = Err(LinkError::Damaged);
        for line in segment.lines().take(MAX_WRAPPED_LINES).map(|line| line.trim_start_matches(['>', ' ']).trim_end()) {
            let remainder = line.trim_start_matches(is_code_char);
            code += &line[..line.len() - remainder.len()];
            result = decode_link_code(&code);
            if result != Err(LinkError::Damaged) || !remainder.is_empty() {
                break;
            }
        }
        links.push((line_number, result));
        line_number += segment.matches('\n').count();
    }
    links
}
