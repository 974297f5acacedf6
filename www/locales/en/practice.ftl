### Puzzles, drills and the timed run.

## Questions

exercise-find-mate = { side-name } to move. **Find the mate in { $move_count }.**
exercise-find-best-move = { side-name } to move. **Find the best move.**
practice-puzzle-title = { side-name } to move
practice-puzzle-task = { side-name } has just played { $san }. { $is_own ->
    [true] You went wrong here in a game. Find a better move.
   *[false] Find the best move.
}
practice-puzzle-solved = { $theme_count ->
    [0] Solved.
   *[other] The theme: { $themes }.
}
practice-puzzle-rating = { $is_human ->
    [true] Rated { $rating }.
   *[false] Estimated rating { $rating }.
}
practice-puzzle-returns = { $is_own ->
    [true] It will come back tomorrow.
   *[false] It will come back as a repeat.
}
practice-time-left = { $time } left
practice-question-invalid-puzzle = { SENTENCE($cause) }
practice-question-no-exercise = Its lesson has no exercise to ask.

## Practice

practice-rating-current = { $is_approximate ->
    [true] Rating about { $rating }
   *[false] Rating { $rating }
}
practice-rating-raised = { practice-rating-current } (+{ $change })
practice-rating-lowered = { practice-rating-current } (-{ $change })
practice-rating-interval = Your puzzle rating is about { $rating }, and very likely between { $low } and { $high }.
practice-introduction = Puzzles that get harder as you get better. Every wrong move gets its reason.
practice-best-run = { $score ->
    [0] Not rated
   *[other] Your best: { $score }
}
practice-repeats-waiting = { count-puzzles } waiting
practice-repeats-left = Not rated · { $count } left
practice-exhausted-heading = You have seen them all
practice-exhausted = There is no new puzzle of this kind left.
practice-no-repeats-heading = Nothing to repeat
practice-no-repeats = A puzzle that you miss waits here until you solve it.
practice-level-chart = From { $first_rating } on { $first_date } to { $last_rating } on { $last_date }

## Timed run

run-score = { $solved_count } solved · { $miss_count } of { $max_miss_count } missed
run-heading = { count-puzzles } solved
run-outcome-new-best = That is your best run so far.
run-outcome-not-best = Your best is { $best_score }.

## Drills

drill-title-placement = Placement test
drill-title-reviews = Review
drill-title-mistakes = Your mistakes
drill-title-checks = Quick check
drill-title-practice = Practice
drill-placement-question = Question { $number } of at most { $total }
drill-practice-question = { $concept } · { $number } of { $total }
drill-score = You solved { $solved_count } of { $answer_count }.
drill-next-step = { $title }. { $reason }

drill-heading-placed = I know where to start
drill-outcome-placed = { $answer_count ->
    [0] { drill-starting-point }
   *[other] { drill-score } { drill-starting-point }
}
drill-starting-point = { $mastered_count ->
    [0] We will start from the beginning.
   *[other] You seem to know { $mastered_count } of { $concept_count ->
        [one] { $concept_count } idea
       *[other] { $concept_count } ideas
    }, so I will skip those. Where I am not sure, I will check first.
}
drill-heading-no-review-due = No review is due
drill-outcome-no-review-due = An idea comes back here when it is about to fade.
drill-heading-reviewed = Reviews done
drill-outcome-reviewed = { drill-score } What you remembered will wait longer next time.
drill-heading-no-mistake-due = No mistake is due
drill-outcome-no-mistake-due = Review your games, and the positions where you went wrong will come here.
drill-heading-mistakes-repeated = Mistakes revisited
drill-outcome-mistakes-repeated = { drill-score } Each comes back just before you would forget it.
drill-heading-checked = Checked
drill-outcome-checked = { drill-score } I will skip the lessons on what you know.
drill-heading-mastered = You know this one
drill-outcome-mastered = { drill-score }
drill-heading-not-mastered = Practice done
drill-outcome-not-mastered = { drill-score } It is not secure yet, so it will come back.
