### The analysis board. Messages that the tutor says may use Markdown.

## The coach.

analysis-coach-thinking = Let me look…
analysis-answer-good-move = { $san } is a good move: the engine finds nothing much better.
analysis-answer-game-over = The game is over.
analysis-answer-in-check = The king is in check, and that comes first.
analysis-answer-no-threat = { side-name } threatens no quick mate or win of material.
analysis-answer-plan = { $moves_to_mate ->
    [none] **{ side-name }'s plan.** { $explanation }
   *[other] **{ side-name }'s plan.** { $explanation } It mates in { $moves_to_mate }.
}
analysis-answer-no-plan = The planner finds no forcing plan for { side-name } here.
analysis-answer-engine-failed = The engine could not look at this position.

## The status line.

analysis-undefended = { $status } Undefended: { $squares }.
analysis-new-board = A new board. [Go back to the last one]({ $link }).
analysis-game-truncated = **The game stops early.** { SENTENCE($error) }
analysis-invalid-text = **That is not a position or a game.** { $error }
analysis-damaged-link = { SENTENCE($error) } Ask the sender for it again.
analysis-saved = Saved in your [library](#/library).
analysis-copied-link = Link copied. Send it to anyone.
analysis-copied-game-link = Link copied. It holds the whole game.
analysis-copied-text = { $format } copied.
analysis-copy-failed = The browser would not copy it. Here it is: `{ $text }`

## The panels.

analysis-peer-rating = Players rated { $rating } often play
analysis-note-clock = Clock: { $value }
analysis-note-evaluation = Evaluation: { $value }
analysis-confirm-delete = Delete this move and all that follows it?
analysis-played-side = I played { side-name }
analysis-side-accuracy = { side-name } { $accuracy }%
analysis-accuracy = Accuracy: { $accuracies }. To try your mistakes again before you read them:

## What failed, in a storage alert.

analysis-alert-load = That game could not be read.
analysis-alert-save = The game was not saved.
