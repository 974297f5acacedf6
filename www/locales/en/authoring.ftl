### Writing lessons: the checker, the studio, imports, and worksheets.

## The checker

lesson-problem-unknown-concept = "{ $id }" is not in concepts.toml
lesson-problem-unknown-remedy = the remedy "{ $id }" is not another step of this lesson
lesson-problem-unknown-lesson = there is no lesson with the id "{ $id }"
lesson-problem-duplicate-id = another file already has the id "{ $id }"
lesson-problem-wrong-path = the page looks for this id in { $directory }/{ $id }.md, so put the file there
lesson-problem-missing-text = this step has no text to tell the learner what to do
lesson-problem-hint-in-quiz = a quiz has no hints or remedies
lesson-problem-non-exercise-in-quiz = every step of a quiz is an exercise
lesson-problem-unreachable-remedy = no step names this remedial step as its remedy, so nobody can reach it
lesson-problem-unplayable-step = the step cannot be played to its end
lesson-problem-game-already-over = the game is already over
lesson-problem-no-pattern-match = no move matches the pattern
lesson-problem-not-in-check = the goal is to escape check, but the side to move is not in check
lesson-problem-missing-enemy-king = this goal needs an enemy king
lesson-problem-nothing-to-capture = there is nothing to capture
lesson-problem-every-move-safe = every move is safe here
lesson-problem-faster-mate = the goal is mate in { $count }, but { $san } mates in { $length }
lesson-problem-unreachable-goal = the goal "{ $goal }" cannot be reached
lesson-problem-unreachable-solo-goal = the goal cannot be reached, or has too many routes to search
lesson-problem-unreachable-within-limit = the goal cannot be reached in { count-moves }, or has too many routes to search
lesson-problem-empty-line = the line has no moves
lesson-problem-unknown-command = [%{ $name } { $value }] is not understood: shapes look like [%cal Ge2e4] and [%csl Rd5]
lesson-problem-not-checkmate = { $san } is not checkmate
lesson-problem-learner-mated = this line counts as right, but the learner is mated: mark the mistake with ?
lesson-problem-duplicate-move = { $san } is listed twice in this position
lesson-problem-unreachable-variation = the variation { $san } would never be shown
lesson-problem-unanswered-defence = the defence { $san } needs the learner's answer after it
lesson-problem-null-move = the learner cannot play a null move
lesson-problem-rejected-main-move = { $san } is marked as not the answer, so it belongs in brackets after the right move
lesson-problem-rejected-mate = { $san } is marked as not the answer, but it mates just as fast
lesson-problem-unlisted-moves = { $moves } would do as well as { $solution }: list each as right, or with !?
lesson-problem-rejected-good-move = { $san } is marked as wrong, but it is as good as { $solution }: mark it !?
lesson-problem-unsound-move = { $san } is unsound: it scores { $score }, and { $best } { $best_score }
lesson-problem-no-win = there is no win in this position
lesson-problem-no-mate-within-limit = the engine finds no mate within that many moves
lesson-problem-no-draw = there is no way to hold this position
lesson-problem-tablebase = by the tables, { $problem }

count-problems = { $count ->
    [one] { $count } problem
   *[other] { $count } problems
}
count-files = { $count ->
    [one] { $count } file
   *[other] { $count } files
}
count-checked-exercises = { $count ->
    [one] { $count } exercise
   *[other] { $count } exercises
}

## Text that is written into lesson files and PGN

authoring-side-to-move = { side-name } to move
template-blank-title = { $is_quiz ->
    [true] My quiz
   *[false] My lesson
}
template-blank-step-title = Your move
template-blank-step-prose = Find the best move.
template-choice-yes = Yes
template-choice-no = No
template-puzzle-prose = { side-name } has just played { $san }. **Find the best move.**
template-position-title = Position { $number }
template-part-title = { $title }, part { $number }
template-variations-title = { $title }: every line
template-find-best-move = { side-name } to move. **Find the best move.**
template-find-mate = { side-name } to move. **Mate in { $count }.**
template-avoid-moves = { side-name } to move. Avoid { $moves }.
template-show-record = { side-name } to move.
template-show-position = Look at this position.
template-show-moves = Step through the moves.
template-show-variations = Step through the solution and its variations.
export-teaching-board = This step's own board is { $board }.
export-answer = Answer: { $answer }

## Imports

lesson-import-error-no-games = there are no games or positions in it
lesson-import-error-too-many-games = it has more than 5,000 games, the limit for one import
lesson-import-error-lesson-too-large = with “{ $chapter }” a lesson comes to more than 1 MB, its limit

draft-import-error-too-large = { $name } is larger than 20 MB, the limit for an import.
draft-import-error-invalid-lesson = { $name }, { $diagnostic }.
draft-import-error-importer-unavailable = The importer could not be loaded. Check your connection.
draft-import-error-unreadable = { $name } cannot be imported: { $cause }.
draft-import-error-invalid-games = { $name } cannot be imported: { $cause }. { SENTENCE($first_problem) }
draft-import-error-invalid-link = That is not a link to a Lichess study. One looks like lichess.org/study/aB3dE5gH.
draft-import-error-rate-limited = Lichess asks us to slow down. Try again in a minute.
draft-import-error-study-refused = Lichess did not give that study. It gives only public ones. { studio-open-file-instead }
draft-import-error-request-failed = Lichess did not give that study: { $cause }. { studio-open-file-instead }
draft-import-error-content = { $cause }
studio-open-file-instead = You can also export it as PGN on Lichess, and open the file here.
studio-reading = Reading…
studio-added-lessons = { $has_problems ->
    [true] Added { count-lessons }. A game with a fault is taken up to there.
   *[false] Added { count-lessons }.
}

## The studio

step-kind-line = Find the move
step-kind-show = Show or walk through
step-kind-goal = Reach a goal
step-kind-choices = Choose an answer
step-kind-click = Click squares
step-kind-play = Play it out

edit-problem-block-count = a step needs one block: mend that in the text first
edit-problem-invalid-toml = mend this part in the text first

studio-checking = Checking…
studio-no-problems = No problems
studio-checker-unavailable = the checker could not be loaded: check your connection
studio-problems-found = The checker has found { count-problems }.
studio-unplayable = It cannot be played yet. { SENTENCE($diagnostic) }
studio-no-step = There is no step yet.
studio-preview-progress = Preview: step { $number } of { $count }
studio-added-puzzles = Added { count-puzzles }.
studio-invalid-draft = Needs mending
studio-step-count = { $count ->
    [one] { $count } step
   *[other] { $count } steps
}
studio-drafts-unreadable = Your drafts could not be read.
studio-draft-not-deleted = The draft was not deleted.
studio-delete-draft = Delete “{ $title }” from this browser?
studio-discard-line = This step's moves cannot be played from the new position. Use it, and remove those moves and their comments?
studio-comment-label = Comment on { $san }
studio-count-as-right = Count { $name } as right
studio-count-as-good = Count { $name } as good
studio-answer-label = Answer { $number }
studio-answer-is-right = Answer { $number } is right

picker-own-drafts = Your own
picker-quiz = Quiz: { $title }
picker-lesson = { CAPITALIZE($name) }
picker-rating = Rated about { $rating }

## Worksheets

# On paper, the second word replaces the first in the instructions of a task of clicking squares.
worksheet-screen-verb = Click{" "}
worksheet-paper-verb = Mark{" "}
worksheet-answers-title = Answers: { $title }
answer-key-list = { $answers }
answer-key-choice = { $letter }. { $text }
answer-key-more = one of { $count } more
answer-key-sequence = { $head }, then { $item }
answer-key-one-way = One way: { $moves }
answer-key-play-out = { $is_win ->
    [true] Play it out: the position can be won.
   *[false] Play it out: the position can be held.
}
