//! Review scheduling by FSRS-5, with its published default weights.
//!
//! The `rs-fsrs` crate is the test oracle. It is not used here because its default parameters read the system clock
//! through `chrono`, and its scheduler truncates elapsed time to whole days.

use crate::progress::DAY_MS;

const WEIGHTS: [f64; 15] = [
    0.4072, 1.1829, 3.1262, 15.4722, 7.2102, 0.5316, 1.0651, 0.0234, 1.616, 0.1544, 1.0824, 1.9813, 0.0953, 0.2975,
    2.2042,
];
/// A review is due when the probability of recall falls below this.
const TARGET_RECALL: f64 = 0.9;
/// An answer within this time of the last review is not a review, so that at most one a day counts.
pub(super) const MIN_REVIEW_INTERVAL_MS: u64 = DAY_MS * 2 / 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecallGrade {
    Again = 1,
    Good = 3,
    Easy = 4,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MemoryState {
    /// The number of days until recall falls to 90%.
    pub stability: f64,
    pub difficulty: f64,
    pub last_review_time: u64,
}

fn compute_initial_difficulty(grade: RecallGrade) -> f64 {
    (WEIGHTS[4] - (WEIGHTS[5] * f64::from(grade as u8 - 1)).exp() + 1.0).clamp(1.0, 10.0)
}

impl MemoryState {
    pub fn new(grade: RecallGrade, time: u64) -> MemoryState {
        let difficulty = compute_initial_difficulty(grade);
        MemoryState { stability: WEIGHTS[grade as usize - 1], difficulty, last_review_time: time }
    }

    pub fn compute_recall(&self, now: u64) -> f64 {
        let elapsed_ms = now.saturating_sub(self.last_review_time) as f64;
        (1.0 + 19.0 / 81.0 * elapsed_ms / DAY_MS as f64 / self.stability).powf(-0.5)
    }

    pub fn is_due(&self, now: u64) -> bool {
        self.can_review(now) && self.compute_recall(now) < TARGET_RECALL
    }

    fn can_review(&self, now: u64) -> bool {
        now.saturating_sub(self.last_review_time) >= MIN_REVIEW_INTERVAL_MS
    }

    /// Does nothing if `time` is within 16 hours of the last review.
    pub fn record_review(&mut self, is_recalled: bool, time: u64) {
        if !self.can_review(time) {
            return;
        }
        let MemoryState { stability, difficulty, .. } = *self;
        let decay = 1.0 - self.compute_recall(time);
        let stability = if is_recalled {
            let growth = WEIGHTS[8].exp() * (11.0 - difficulty) * stability.powf(-WEIGHTS[9]);
            stability * (1.0 + growth * (decay * WEIGHTS[10]).exp_m1())
        } else {
            let retained = WEIGHTS[11] * difficulty.powf(-WEIGHTS[12]) * ((stability + 1.0).powf(WEIGHTS[13]) - 1.0);
            retained * (decay * WEIGHTS[14]).exp()
        };
        let difficulty = difficulty + if is_recalled { 0.0 } else { 2.0 * WEIGHTS[6] };
        let difficulty = WEIGHTS[7] * compute_initial_difficulty(RecallGrade::Easy) + (1.0 - WEIGHTS[7]) * difficulty;
        *self = MemoryState {
            stability: stability.max(0.1),
            difficulty: difficulty.clamp(1.0, 10.0),
            last_review_time: time,
        };
    }
}
