### Importing games, their reviews, and the diagnosis across them.

## A user name or a link.

review-site-lichess = Lichess
review-site-chess-com = chess.com
review-source-empty = Type your user name, or paste a link to a Lichess game.
review-source-invalid-name = “{ $name }” is not a user name. A name has only letters, digits, - and _.
review-source-unsupported-lichess-link = That Lichess link is not to a game or a player.
review-source-unsupported-chess-com-link = chess.com does not give out single games. Type your user name instead.

## Fetching games.

review-fetching = Fetching games from { $site }…
review-waiting = { $site } asks us to slow down. Trying again in { $seconds } seconds.
review-fetch-invalid-token = That is not a token. A token has only letters, digits and _.
review-fetch-malformed-response = { $site } sent something that is not games, or was cut off. Try again later.
review-fetch-rate-limited = { $site } is still turning requests away. Try again in a few minutes.
review-fetch-token-rejected = Lichess wants a token, or did not accept this one.
review-fetch-lichess-player-not-found = Lichess gave no games for “{ $name }”. Check the spelling. It also does this for real players, unless they give a token.
review-fetch-player-not-found = { $site } has no player “{ $name }”. Check the spelling.
review-fetch-game-not-found = Lichess has no game at that link.
review-fetch-unexpected-status = { $site } answered with error { $status }. Try again later.
review-fetch-unreachable = { $site } could not be reached, or turned the request away. Check your connection.
review-fetch-alternative = You can also download your games from { $site }, and open the file here.
review-linked-game-collection = A game from Lichess
review-linked-game-is-variant = That game is not standard chess.

## Adding games.

review-file-reading = Reading { $name }…
review-file-incomplete = { $name } was not read whole: { $cause }.
review-file-empty = There are no games in { $name }.
review-file-problem = { $name } has a fault at { $problem }. Such a game is reviewed up to there.
review-player-option = { $name } ({ count-games })
review-import-in-progress = Adding the games…
review-import-added = { $count ->
    [0] There are no new games.
   *[other] Added { count-games }.
}
review-import-duplicates = You had { $count } already.
review-import-unreviewable = Skipped { count-games } with no moves to review.
review-import-variants = Skipped { count-games } of other variants.
review-import-truncated = These are the latest { $limit } of { $count }.
review-import-storage-failure = Not all of the games were added. { $cause } You can try again.

## The queue and the list of games.

review-error-engine = The engine could not be started. Check your connection.
review-error-storage = A review could not be read or saved. { $cause }
review-queue-running = Reviewing: { count-games } to go. You can leave this page meanwhile.
review-queue-failed = { $count ->
    [0] { $error }
   *[other] { $error } { count-games } still to review.
}
review-mistake-count = { $count ->
    [one] { $count } mistake
   *[other] { $count } mistakes
}
review-confirm-remove-game = Remove this game, with all that the review found?
review-confirm-remove-all = Remove every game, with all that the review found?

## One game.

review-title-won = { $has_opponent ->
    [true] Won as { side-name } against { $opponent }
   *[false] Won as { side-name }
}
review-title-lost = { $has_opponent ->
    [true] Lost as { side-name } against { $opponent }
   *[false] Lost as { side-name }
}
review-title-drew = { $has_opponent ->
    [true] Drew as { side-name } against { $opponent }
   *[false] Drew as { side-name }
}
review-title-played = { $has_opponent ->
    [true] Played as { side-name } against { $opponent }
   *[false] Played as { side-name }
}
review-class-forced = Forced
review-class-find = Well found
review-class-best = Best
review-class-good = Good
review-class-missed-mate = Missed mate
review-class-inaccuracy = Inaccuracy
review-class-mistake = Mistake
review-class-blunder = Blunder
review-class-count = { $count ->
    [one] { $class ->
        [blunder] { $count } blunder
        [missed-mate] { $count } missed mate
        [inaccuracy] { $count } inaccurate move
        [find] { $count } good find
       *[mistake] { $count } mistake
    }
   *[other] { $class ->
        [blunder] { $count } blunders
        [missed-mate] { $count } missed mates
        [inaccuracy] { $count } inaccurate moves
        [find] { $count } good finds
       *[mistake] { $count } mistakes
    }
}
review-game-failed = { $error } Reload the page to try again.
review-game-missing = That game is not among this learner's games. Add it again to review it.
review-accuracy = { $opponent_accuracy ->
    [none] Your accuracy was { $accuracy }%.
   *[other] Your accuracy was { $accuracy }%, and your opponent's { $opponent_accuracy }%.
}
review-notable-moves = You made { $moves }.
review-no-notable-moves = You made no real mistake.
review-drills-scheduled = The worst moments will come back in your daily plan.
review-start-walkthrough = { $count ->
    [one] Go through { $count } key moment
   *[other] Go through { $count } key moments
}
review-repeat-walkthrough = Go through it again
review-moment-number = Moment { $number } of { $count }

## The diagnosis. $percent, $low and $high are percentages.

review-phase-opening = Opening
review-phase-middlegame = Middlegame
review-phase-endgame = Endgame
review-clock-over2-minutes = Over 2 minutes
review-clock-under2-minutes = 30 seconds to 2 minutes
review-clock-under30-seconds = Under 30 seconds
review-trend-too-few-games = Not clear
review-trend-unclear = Not clear
review-trend-falling = Less often
review-trend-rising = More often
review-older-games = Older games
review-newer-games = Newer games
review-opening-row = { $name } ({ $count })
review-practise-concept = Practise: { $name }
review-missed-chances = { $count } of { $total }
review-allowed-count = { $count ->
    [one] { $count } time
   *[other] { $count } times
}
review-interval = likely { $low } to { $high }%
review-interval-of-moves = likely { $low } to { $high }% of moves
review-sample-size = From { count-games }. The true rate is in the likely range nine times in ten, and more games narrow it.
review-overall-rate = { $percent }% of your moves are mistakes or blunders.
review-overall-too-few-games = With eight games or more, a trend can show.
review-overall-unclear = The change from your older games to your newer is small enough to be chance.
review-overall-falling = You go wrong less often than you did, by more than chance is likely to explain.
review-overall-rising = You go wrong more often than you did, by more than chance is likely to explain.

## What failed, in a storage alert.

review-alert-add-game = The game could not be saved for its review.
review-alert-skip = The games were not skipped.
review-alert-remove = Nothing was removed.
review-alert-list = Your games could not be read.
review-alert-library = The library could not be read.
review-alert-add-file = The games were not added.
review-alert-add-games = Not all of the games were added.
