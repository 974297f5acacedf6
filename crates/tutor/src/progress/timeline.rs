//! Corrects event times for changes of the device's clock.

pub const DAY_MS: u64 = 86_400_000;

/// Makes `times`, which are in counter order, non-decreasing. The last one is unchanged.
///
/// Where the clock was set back, the earlier times move back by the same offset, which keeps their intervals. The
/// offset ends at an interval that is long enough to contain it: there the clock had been set forward.
pub(super) fn correct_times<'a>(times: impl DoubleEndedIterator<Item = &'a mut u64>) {
    let mut next_time = u64::MAX;
    let mut offset = 0;
    for time in times.rev() {
        offset = if *time <= next_time { 0 } else { u64::max(offset, *time - next_time) };
        *time = time.saturating_sub(offset);
        next_time = *time;
    }
}
