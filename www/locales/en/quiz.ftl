## Rules

quiz-question-count = { $count ->
    [one] { $count } question
   *[other] { $count } questions
}
quiz-pass-mark = Pass mark { $percent }%
quiz-time-limit = { $minutes ->
    [none] No time limit
    [one] { $minutes } minute
   *[other] { $minutes } minutes
}
assessment-max-puzzle-count = Up to { count-puzzles }
assessment-time-limit = { $seconds ->
    [none] No time limit
    [one] { $seconds } second each
   *[other] { $seconds } seconds each
}

## Questions

quiz-question-number = Question { $number } of { $count }
assessment-question-number = Rules question { $number } of { $count }
assessment-puzzle-number = Puzzle { $number } of { $count }

## Result

quiz-score = { $title }. You have { $won_points } of { $total_points } points, or { $percent }%. The pass mark is { $pass_mark }%.
quiz-retake = This go was practice: your coach sees your first go, { $percent }%.
quiz-given-timeout = Time ran out.
quiz-given-skipped = You gave no answer.
quiz-given-wrong = Your answer: { $notation }
quiz-right-answer = Right answer: { $answers }
# $earlier is a comma-separated list of moves.
quiz-right-sequence = Right answer: { $earlier } and then { $last }

## The report of an assessment

assessment-title-below = Puzzle rating: below { $rating }
assessment-title-above = Puzzle rating: above { $rating }
assessment-title-rating = Puzzle rating: about { $rating }
assessment-title-percent = { $is_passed ->
    [true] You passed
   *[false] Not this time
}
assessment-report-below-range = You solved { $solved_count } of { $asked_count }. The lessons will help more than puzzles for now.
assessment-report-above-range = Very likely (95%) above { $low }. You solved { $solved_count } of { $asked_count }, which is as high as this test measures.
assessment-report-rating = Very likely (90%) between { $low } and { $high }. You solved { $solved_count } of { $asked_count }.
assessment-report-percent = You solved { $solved_count } of { $asked_count }, or { $percent }%. The pass mark is { $pass_mark }%. That suggests a puzzle rating between { $low } and { $high }.
assessment-change = { $is_significant ->
    [true] The change since your last test is { $points } points, which is more than chance is likely to explain.
   *[false] The change since your last test is { $points } points, which is small enough to be chance.
}

skill-solved-count = { $solved_count } of { $asked_count }
skill-standing-strength = A strength
skill-standing-gap = A gap
skill-standing-at-level = No clear difference
skill-standing-unknown = Not enough evidence
skill-in-games-absent = Has not come up
skill-in-games-missed = Missed { $missed_count } of { $opportunity_count ->
    [one] { $opportunity_count } chance
   *[other] { $opportunity_count } chances
}
skill-in-games-allowed = Fell for it { $allowed_count ->
    [one] { $allowed_count } time
   *[other] { $allowed_count } times
}
skill-in-games-missed-and-allowed = { skill-in-games-missed }. { skill-in-games-allowed }

## Errors in a lesson file

assessment-error-missing-quiz-table = an assessment is a quiz, so it needs a [quiz] table with a pass mark
assessment-error-question-count = questions is from 1 to 1000
assessment-error-rating-range = range is two ratings up to 4000, the lower first
assessment-error-time-limit = seconds is 1 or more
assessment-error-invalid-skill = each skill needs a theme, and a weight of 1 or more
assessment-error-adaptive-percent = an adaptive test leaves everyone near 50%, so scoring = "percent" needs order = "fixed"
pattern-query-invalid-pattern = in the pattern, { $cause }
