### Why a move was bad, and what a side threatens. Moves are in algebraic notation.

explanation-stalemate = That is stalemate: { side-name } has no move and is not in check, so the game is drawn.
explanation-allowed-mate = Now { side-name } has { $mate }.
explanation-missed-mate = You had { $mate }.
explanation-threatened-mate = { side-name } threatens { $mate }.
explanation-allowed-gain = Now { side-name } can { $claim }
explanation-missed-gain = You missed a chance to { $claim }
explanation-threatened-gain = { side-name } threatens to { $claim }
explanation-abandoned-square = Your { $role } was guarding { $square }. { $consequence }
explanation-incomplete = { $partial } The engine sees more in it than that.
explanation-unexplained = { $better_move ->
    [none] There is no simple reason here.
   *[other] There is no simple reason here. { $better_move } was better.
}
explanation-unexplained-with-line = { explanation-unexplained } The line shows what the engine expects now.

## The $mate of the messages above.

explanation-mate = { $move_count ->
    [1] checkmate with { $first_move }
   *[other] mate in { $move_count }, starting with { $first_move }
}{ $pattern ->
    [back-rank-mate] : a back-rank mate
    [smothered-mate] : a smothered mate
   *[other] { "" }
}

## The $claim of the messages above. Each ends its sentence.

explanation-claim-capture = { $move_count ->
    [1] { $gain } with { $moves }: { explanation-capture-flaw }.
   *[other] { $gain } with { $moves }: by then { explanation-capture-flaw }.
}
explanation-capture-flaw = { $flaw ->
    [hanging-piece] the { $role } on { $square } is hanging
    [winning-exchange] the { $role } on { $square } is not protected well enough
   *[false-protection] the { $role } on { $square } only seems to be protected
}
explanation-claim-tactic = { $gain } with { $moves }. { $description }
explanation-claim-single-move = { $gain } with { $san }.
explanation-claim-line = { $gain }, starting with { $first_move }.
explanation-move-sequence = { $earlier } and then { $last }

## The $gain of a claim.

explanation-gain-promotion = promote a pawn
explanation-gain-pieces = { $promotes ->
    [true] win { $won } and promote a pawn
   *[false] win { $won }
}
explanation-gain-trade = { $promotes ->
    [true] win { $won } for { $lost } and promote a pawn
   *[false] win { $won } for { $lost }
}
explanation-piece-count = { $count ->
    [1] { $role ->
        [queen] the queen
       *[other] a { $role }
    }
    [2] two { $role }s
   *[other] { $count } { $role }s
}
