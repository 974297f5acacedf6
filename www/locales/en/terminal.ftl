### `tabiya learn`. The commands hint, skip and quit are not translated.

terminal-prompt-show = Enter for the next move (or hint, skip, quit):
terminal-prompt-square = A square (or hint, skip, quit):
terminal-prompt-choice = A letter (or hint, skip, quit):
terminal-prompt-move = { side-name }'s move (or hint, skip, quit):
terminal-promotion = Say which piece, as in e8=Q.
terminal-stars = Stars: { $squares }
terminal-shapes = Marked: { $shapes }
terminal-move = { side-name } plays { $san }.
terminal-feedback-hint = Hint. { $feedback }
terminal-feedback-right = Correct. { $feedback }
terminal-feedback-good = Good, but look again. { $feedback }
terminal-feedback-wrong = Not quite. { $feedback }
terminal-timeout = Time is up.
terminal-score = { $is_passed ->
    [true] { $title } is complete: { $won_points } of { $total_points } at the first try. You passed.
    [false] { $title } is complete: { $won_points } of { $total_points } at the first try. Not this time.
   *[none] { $title } is complete: { $won_points } of { $total_points } at the first try.
}
