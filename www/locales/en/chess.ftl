### Pieces, moves and rules. The first lesson downloads this file.
### A $role is pawn, knight, bishop, rook, queen or king, and a $color is white or black.

role-name = { $role }
piece-name = { $color } { $role }
piece-on-square = { $role } on { $square }
unknown-piece-on-square = piece on { $square }

## A move for someone who cannot read notation yet

plain-move-castling = castling
plain-move-en-passant = pawn to { $to }, en passant
plain-move-capture = { $role } takes { $captured } on { $to }{ plain-move-promotion-suffix }
plain-move-quiet = { $role } to { $to }{ plain-move-promotion-suffix }
plain-move-promotion-suffix = { $promotion ->
    [none] {""}
   *[other] , becoming a { $promotion }
}

## For screen readers

spoken-move-castling = { side-name } castles { $is_king_side ->
    [true] kingside
   *[false] queenside
}{ spoken-move-check-suffix }.
spoken-move-en-passant = { side-name } pawn from { $from } takes pawn on { $to } en passant{ spoken-move-check-suffix }.
spoken-move-capture = { side-name } { $role } from { $from } takes { $captured } on { $to }{ spoken-move-promotion-suffix }{ spoken-move-check-suffix }.
spoken-move-quiet = { side-name } { $role } from { $from } to { $to }{ spoken-move-promotion-suffix }{ spoken-move-check-suffix }.
spoken-move-promotion-suffix = { $promotion ->
    [none] {""}
   *[other] , promotes to { $promotion }
}
spoken-move-check-suffix = { $check ->
    [checkmate] , checkmate
    [check] , check
   *[none] {""}
}
spoken-position = White: { $white_pieces }. Black: { $black_pieces }. { side-name } to move.
spoken-position-no-pieces = no pieces

## The state of a game

status-to-move = { side-name } to move.
status-in-check = { side-name } to move, and in check.
status-checkmate = Checkmate. { side-name } wins.
status-stalemate = Stalemate: { side-name } has no legal move and is not in check. It is a draw.
status-insufficient-material = Neither side has enough pieces to mate. It is a draw.
status-threefold = The same position has come up three times. It is a draw.
status-fifty-moves = Fifty moves have passed with no capture or pawn move. It is a draw.

## Why a move cannot be played. A $piece, $blocker or $attacker reads like "bishop on b4".

move-rejection-illegal = That move is not allowed: { $reason }.
move-rejection-unreadable = { SENTENCE($error) }

move-error-invalid-syntax = that is not a move: write it like e4, Nf3, g1f3 or O-O, with K, Q, R, B or N for the piece
move-error-ambiguous = that could be { $candidates }
move-error-needs-promotion = say what the pawn becomes, as in { $to }=Q

illegal-empty-square = there is no piece on { $square }
illegal-no-matching-piece = { $role ->
    [pawn] no pawn can go there. For another piece, type its square and then the new one, as in g1f3
   *[other] { side-name } has no { $role } that could make that move
}
illegal-wrong-turn = it is { side-name }'s turn, so move a { $color } piece
illegal-captures-own-piece = you cannot capture your own { $piece }
illegal-same-square = the { $piece } is there already
illegal-wrong-movement = { $role ->
    [pawn] a pawn moves one square straight forward, or two on its first move
    [knight] a knight moves in an L: two squares one way, then one to the side
    [bishop] a bishop moves only along diagonals
    [rook] a rook moves only in straight lines, along a rank or a file
    [queen] a queen moves only in straight lines or along diagonals
   *[king] a king moves only one square at a time
}
illegal-blocked = the { $blocker } is in the way, and only knights can jump
illegal-pawn-blocked = the { $blocker } is in the way, and a pawn captures only diagonally
illegal-pawn-diagonal-without-capture = a pawn goes diagonally only when it captures something
illegal-pawn-double-step = a pawn may go two squares only on its very first move
illegal-en-passant-expired = en passant is allowed only straight after the other pawn has moved two squares
illegal-captures-king = a king is never captured
illegal-invalid-promotion = only a pawn that reaches the last rank is promoted, and it becomes a queen, rook, bishop or knight
illegal-still-in-check = your king would still be in check from the { $attacker }
illegal-pinned = your king would be in check from the { $attacker }: your { $role } is shielding it
illegal-adjacent-kings = your king would be next to the king on { $enemy_king }, and kings may never touch
illegal-into-check = your king would be in check from the { $attacker }
illegal-no-castling-right = you can castle only if your king and that rook have never moved
illegal-castling-blocked = you cannot castle while the { $blocker } is in the way
illegal-castling-out-of-check = you cannot castle while your king is in check from the { $attacker }
illegal-castling-through-check = you cannot castle through check: the { $attacker } attacks { $square }
