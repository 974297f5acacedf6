### Matches and tournaments between engines.

## The last comment of a game

tournament-ending-adjudicated-win = { $winner ->
    [white] Both engines agree that White wins.
   *[black] Both engines agree that Black wins.
}
tournament-ending-adjudicated-draw = Both engines agree that it is a draw.
tournament-ending-ply-limit = The game is too long, and is called a draw.
tournament-ending-engine-failure = { $loser ->
    [white] White's engine failed: { $cause }. Black wins.
   *[black] Black's engine failed: { $cause }. White wins.
}
tournament-ending-false-claim = { $loser ->
    [white] White's engine claimed a result that the position does not have. Black wins.
   *[black] Black's engine claimed a result that the position does not have. White wins.
}
tournament-ending-move-time-exceeded = { $loser ->
    [white] White's engine took { $elapsed_ms } ms, with a limit of { $limit_ms } ms a move. Black wins.
   *[black] Black's engine took { $elapsed_ms } ms, with a limit of { $limit_ms } ms a move. White wins.
}
tournament-ending-node-limit-exceeded = { $loser ->
    [white] White's engine searched { $node_count } nodes, with a limit of { $limit }. Black wins.
   *[black] Black's engine searched { $node_count } nodes, with a limit of { $limit }. White wins.
}

## The set-up form

tournament-human-name = Human-like { $rating }
tournament-default-openings = Using the built-in openings
tournament-custom-openings = Using { $count } of yours
tournament-confirm-deletion = Delete this tournament and its games?
tournament-setup-starting = Starting the engines…
tournament-setup-invalid-game-count = The number of games is a whole number.
tournament-setup-rejected = { SENTENCE($cause) }
tournament-setup-not-saved = The tournament could not be saved. { $cause } You can try again.
tournament-setup-openings-too-large = { CAPITALIZE($file_name) } is larger than 1 MB, the page's limit for openings.
tournament-setup-no-openings = There are no openings in { $file_name }.
tournament-setup-invalid-opening = In { $file_name }, { $cause }.

## A running tournament

tournament-not-found = It is not in this browser.
tournament-progress = { $state ->
    [finished] Finished: { $played_count } of { $total_count } games.
    [playing] Playing: { $played_count } of { $total_count } games.
   *[paused] Paused: { $played_count } of { $total_count } games.
}
tournament-pause-other-tab = It has been taken up in another tab.
tournament-pause-results-not-read = The finished games could not be read. { $cause }
tournament-pause-game-not-saved = Game { $game_number } could not be saved. { $cause }
tournament-pause-setup-failed = Game { $game_number } was not counted, because { $cause }. Put that right, and press Resume.
tournament-pause-build-changed = { $name } has changed since this tournament began. Put the old version back and press Resume, or start a new tournament.

tournament-points = { $points } of { $game_count }
tournament-opponent-heading = v { $rank }
tournament-sprt = { $verdict ->
    [true] SPRT of the lead of { $name }: LLR { $llr } of ±{ $bound }, so the upper bound (H1) is accepted.
    [false] SPRT of the lead of { $name }: LLR { $llr } of ±{ $bound }, so the lower bound (H0) is accepted.
   *[none] SPRT of the lead of { $name }: LLR { $llr } of ±{ $bound }, so no verdict yet.
}
tournament-repeated-games = { $count ->
    [one] { $count } game repeats an earlier one move for move, so Elo, LOS and the SPRT leave it out.
   *[other] { $count } games repeat an earlier one move for move, so Elo, LOS and the SPRT leave them out.
}
tournament-book-exhausted = The test has stopped, because every opening repeats its games. Use more openings.
tournament-forfeit-count = { $count ->
    [one] { $count } game lost by a failure, or on time
   *[other] { $count } games lost by a failure, or on time
}
tournament-forfeit = Game { $game_number }, { $white } – { $black }: { $ending }

## Storage failures

tournament-list-not-read = Your tournaments could not be read.
tournament-not-deleted = The tournament was not deleted.
