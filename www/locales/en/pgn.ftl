### FEN, PGN and links: why a text cannot be read, and how a game ended.

## Lower-case clauses

fen-error-missing = there is no FEN here: one looks like 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1
fen-error-too-long = the text is too long for a FEN (the limit is { $max_length } bytes)
fen-error-rank-count = the board has { $rank_count } ranks instead of 8; it may have been cut short or run together
fen-error-rank-length = rank { $rank } ("{ $text }") has { $square_count } squares instead of 8
fen-error-piece-letter = "{ $letter }" on rank { $rank } is not a piece: use K, Q, R, B, N and P, with small letters for Black
fen-error-turn = the side to move is "{ $text }", but it must be w or b
fen-error-castling = "{ $text }" is not a set of castling rights, such as KQkq or -
fen-error-en-passant = "{ $text }" is not an en passant square, such as e3 or -
fen-error-counter = "{ $text }" is not a move counter: it must be a whole number
fen-error-trailing-text = "{ $text }" follows the FEN and is not part of it
fen-error-no-king = { side-name } has no king
fen-error-extra-king = { side-name } has more than one king
fen-error-pawn-on-back-rank = there is a pawn on { $square }, and pawns never stand on the first or last rank
fen-error-opposite-check = the side not to move is in check: { $turn ->
    [white] it is White's turn, but Black's king is attacked
   *[black] it is Black's turn, but White's king is attacked
}
fen-error-impossible-check = { side-name }'s king is in a check that no move could have given
fen-error-too-much-material = { side-name } has too many pieces: more than promotions could give

movetext-error = { $cause }
movetext-invalid-move = cannot play "{ $text }" at move { $move_number }: { $error }
movetext-null-move-in-check = a null move at move { $move_number } would leave the king in check
movetext-unclosed-comment = a comment opens with {"{"} and is never closed
movetext-unclosed-variation = a variation opens with ( and is never closed
movetext-variation-before-move = a variation must follow the move that it replaces
movetext-unmatched-parenthesis = there is a ) with no variation to close
movetext-too-deep = variations are nested more than { $max_depth } deep
movetext-too-long = the game has more than { $max_move_count } moves
movetext-moves-after-result = more moves follow the result, or start again from move 1

pgn-error = line { $line }: { $cause }
pgn-malformed-tag = { $text } is not a tag: one looks like [Event "Club evening"]
pgn-invalid-fen-tag = in the FEN tag, { $error }
pgn-unsupported-variant = this is a game of { $variant }, and only chess and Chess960 can be read
pgn-skipped-text = skipped text that is not part of a game: "{ $text }"
pgn-missing-start = these moves start at move { $move_number }, with no game or FEN before them
pgn-result-mismatch = the moves end in { $movetext_result }, but the Result tag says { $tag_result }; the tag is kept
pgn-game-too-large = the game at line { $line } is larger than the limit of 16 MB

link-error-damaged = the link has been cut short or changed on its way
link-error-too-large = it is larger than 1 MB, the limit for a link

## How a game ended. It is also written as the game's last comment.

ending-timeout = { $loser ->
    [white] White ran out of time. Black wins.
   *[black] Black ran out of time. White wins.
}
ending-timeout-against-insufficient-material = { $flagged ->
    [white] White ran out of time, but Black could never mate. It is a draw.
   *[black] Black ran out of time, but White could never mate. It is a draw.
}
ending-resignation = { $loser ->
    [white] White resigned. Black wins.
   *[black] Black resigned. White wins.
}
ending-draw-agreement = The players agreed to a draw.
ending-decision = { $reason }
ending-unspecified = { $winner ->
    [white] White wins.
    [black] Black wins.
   *[none] It is a draw.
}
