//! The state that is stored beside the PGN of a reviewed game: the learner's side, and the report.

use serde::{Deserialize, Serialize};
use tabiya_chess::Color;
use tabiya_coach::{
    explanation::{Explanation, ExplanationKind},
    review::{MoveClass, MoveJudgement, ReviewReport},
};
use tabiya_engines::Score;

use super::{check_format, decode_json, define_enum_record, encode_json};
use crate::Result;

const FORMAT: u32 = 1;

define_enum_record!(ReasonKindRecord for ExplanationKind { Allows = "allows", Misses = "misses" });
define_enum_record!(MoveClassRecord for MoveClass {
    Forced = "forced",
    Find = "find",
    Best = "best",
    Good = "good",
    MissedMate = "missed-mate",
    Inaccuracy = "inaccuracy",
    Mistake = "mistake",
    Blunder = "blunder",
});

#[derive(Serialize, Deserialize)]
struct ReviewRecord {
    is_white: bool,
    report: Option<ReportRecord>,
}

#[derive(Serialize, Deserialize)]
struct ReportRecord {
    white_first: bool,
    moves: Vec<Option<JudgementRecord>>,
}

#[derive(Serialize, Deserialize)]
struct JudgementRecord {
    played: String,
    better: Vec<String>,
    class: MoveClassRecord,
    #[serde(rename = "fall")]
    win_percent_loss: f64,
    score: Option<ScoreRecord>,
    #[serde(rename = "chance")]
    win_percent: f64,
    reason: Option<ReasonRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ScoreRecord {
    Cp(i32),
    Mate(i32),
}

#[derive(Serialize, Deserialize)]
struct ReasonRecord {
    kind: ReasonKindRecord,
    motif: Option<String>,
    text: String,
    line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    material: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<u32>,
    /// The number of plies of `line` after which the shapes are drawn, and the shapes.
    shapes: (usize, Vec<String>),
}

impl From<MoveJudgement> for JudgementRecord {
    fn from(judgement: MoveJudgement) -> JudgementRecord {
        let MoveJudgement { played, better, class, win_percent_loss, score, win_percent, reason } = judgement;
        let score = score.map(|score| match score {
            Score::Cp(centipawns) => ScoreRecord::Cp(centipawns),
            Score::Mate(moves) => ScoreRecord::Mate(moves),
        });
        let reason = reason.map(|Explanation { kind, motif, text, line, material, mate, shapes }| ReasonRecord {
            kind: kind.into(),
            motif,
            text,
            line,
            material,
            mate,
            shapes,
        });
        JudgementRecord { played, better, class: class.into(), win_percent_loss, score, win_percent, reason }
    }
}

impl From<JudgementRecord> for MoveJudgement {
    fn from(record: JudgementRecord) -> MoveJudgement {
        let JudgementRecord { played, better, class, win_percent_loss, score, win_percent, reason } = record;
        let score = score.map(|score| match score {
            ScoreRecord::Cp(centipawns) => Score::Cp(centipawns),
            ScoreRecord::Mate(moves) => Score::Mate(moves),
        });
        let reason = reason.map(|ReasonRecord { kind, motif, text, line, material, mate, shapes }| Explanation {
            kind: kind.into(),
            motif,
            text,
            line,
            material,
            mate,
            shapes,
        });
        MoveJudgement { played, better, class: class.into(), win_percent_loss, score, win_percent, reason }
    }
}

pub fn encode_review(color: Color, report: Option<&ReviewReport>) -> String {
    let report = report.cloned().map(|ReviewReport { white_first, moves }| ReportRecord {
        white_first,
        moves: moves.into_iter().map(|judgement| judgement.map(Into::into)).collect(),
    });
    encode_json(&ReviewRecord { is_white: color.is_white(), report })
}

pub fn decode_review(item: &str, text: &str) -> Result<(Color, Option<ReviewReport>)> {
    check_format(item, text, FORMAT)?;
    let record: ReviewRecord = decode_json(item, text)?;
    let report = record.report.map(|ReportRecord { white_first, moves }| ReviewReport {
        white_first,
        moves: moves.into_iter().map(|judgement| judgement.map(Into::into)).collect(),
    });
    Ok((Color::from_white(record.is_white), report))
}
