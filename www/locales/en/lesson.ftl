## Progress through a step

feedback-authored = { $text }
feedback-checkmate = Checkmate!
feedback-keep-going = Good. Keep going.
feedback-move-again = Your move again.
feedback-timeout = Time is up for this one.
feedback-other-defence = Now go back. What if { side-name } tries { $defence ->
        [none] a pass
       *[other] { $defence }
    } instead?
feedback-other-variation = Now go back, to { $variation } in place of { $main_line }.
feedback-next-plan-step = **Next step:** { $step }
feedback-good-move = A good move, but there is another idea to find here.
feedback-wrong-move = There is a better move here.
feedback-wrong-answer = That is not what this step asks for.

## Blunders

feedback-allows-mate = Now { side-name } has a checkmate: { $mate }.
feedback-allows-capture = { side-name }'s { $attacker } captures your { $victim } on { $square }.
feedback-allows-en-passant = { side-name }'s pawn captures your pawn en passant.

## Goals

feedback-mate-instead-of-stalemate = That is checkmate, which is better in a game! For stalemate, give no check.
feedback-not-stalemate = { side-name } still has a move.
feedback-not-check = That move does not attack the king, so it is not check.
feedback-unsafe-check = It is check, but not a safe one.
feedback-still-attacked = The check buys time, but your { $piece } is still in danger.
feedback-wrong-escape = That gets out of check by { $played }. Now do it by { $expected }.
escape-capture = capturing the attacker
escape-block = blocking
escape-king-move = moving the king away
feedback-checker-captured = That is check, but not mate: { side-name }'s { $capture }.
feedback-king-escapes = That is check, but not mate: the king escapes to { $square }.
feedback-check-blocked = That is check, but not mate: { side-name }'s { $blocker } blocks on { $square }.
feedback-mate-needs-check = That is not check, so it cannot be checkmate yet.
feedback-mate-defended = { side-name } has a defence: { $defence }.
feedback-faster-mate-in = This wins too, but find the faster mate, in { $move_count ->
        [one] 1 move
       *[other] { $move_count } moves
    }.
feedback-move-limit-unreachable = After that move it cannot be done in { $move_count ->
        [one] 1 move
       *[other] { $move_count } moves
    }.
feedback-stars-unreachable = After that move you could not reach every star.
feedback-captures-unreachable = After that move you could not capture them all.
feedback-promotion-unreachable = After that move no pawn could reach the last rank.
feedback-shorter-route = You did it in { $move_count } moves. It can also be done in { $minimum_count }.

## Play-outs

feedback-move-limit-reached = That makes { $move_count ->
        [one] 1 move
       *[other] { $move_count } moves
    }, with no checkmate yet.
feedback-position-held = You have held on for { $move_count ->
        [one] 1 move
       *[other] { $move_count } moves
    }.
feedback-win-required = You needed to win.
feedback-win-lost = That lets the win slip.
feedback-draw-lost = After that the position cannot be held.

## The engine

feedback-evaluating-move = Let me look at that move…
feedback-awaiting-engine = Thinking…
feedback-equally-good = That is just as good as the move I had in mind.
feedback-faster-mate = This wins too, but find the faster mate.
feedback-mate-available = You are still winning, but there is a checkmate to find.
feedback-missed-mate = That lets a checkmate slip.
feedback-missed-material = That lets a chance slip: there was material to be won.
feedback-lost-opposition = Now { side-name }'s king steps to { $square } and takes the opposition.
feedback-now-lost = I see no simple reason, but after this the game is lost. Watch the reply.
feedback-now-drawn = That lets the win slip: after this reply, the other side holds.
feedback-still-winning = You would still be winning, but there is a much stronger move.
feedback-only-trade = That is only a trade.
feedback-no-engine-for-verdict = That is not the move this step is looking for. The engine could not be started to weigh it, so it does not count against you.
feedback-no-engine-for-reply = The engine could not be started to answer you. Check your connection and try again, or pick another step.
feedback-no-engine-for-hint = The engine could not be started, so there is no hint.

## Squares and choices

feedback-subject-square = The question is about { $square }. Now click the squares that answer it.
feedback-clicked-square = That is { $square }.
feedback-wrong-square = It is not one to click here.
feedback-squares-remaining = Yes, { $square }. { $remaining_count ->
        [one] 1 square
       *[other] { $remaining_count } squares
    } to go.
feedback-wrong-choice = That is not the answer.
feedback-expected-square = Type the name of a square, such as e4.
feedback-expected-choice = Pick one of the answers, or type its letter.
feedback-no-move-expected = There is no move to make in this step.

## Hints

hint-piece = Look at your { $piece }.
hint-move = { $promotion ->
        [none] Move the { $piece } to { $square }.
       *[other] Move the { $piece } to { $square }, and choose a { $promotion }.
    }
hint-square = Click { $square }.
hint-wrong-choice = It is not “{ $choice }”.
hint-right-choice = Choose “{ $choice }”.
hint-search-limit-exceeded = There are too many ways on from here to point to one. Start the step again for a hint.

## The lesson page

lesson-step-label = { $is_done ->
        [true] Step { $number }, done
       *[false] Step { $number }
    }
lesson-prerequisite = Go over “{ $concept }” first
lesson-summary = { $title }: you have solved { $solved_count } of { $exercise_count ->
        [one] 1 exercise
       *[other] { $exercise_count } exercises
    }.
