### Playing a game, and setting up a position. Feedback is Markdown.

## The position editor

editor-instructions = Drag pieces about or off the board, or pick one above and click squares.
editor-invalid-fen = { SENTENCE($error) }
editor-illegal-position = Not a legal position yet: { $error }.
editor-add-piece = Add a { $piece }
editor-side-to-move = { side-name } to move
editor-castling-right = { side-name } { $is_king_side ->
    [true] O-O
   *[false] O-O-O
}

## A new game

clock-setting = { $minutes ->
    [0] No clock
   *[other] { $increment_seconds ->
        [0] { $minutes } min
       *[other] { $minutes } min + { $increment_seconds } s a move
    }
}
strength-level = { $level ->
    [1] Level 1: gentlest
    [8] Level 8: full strength
   *[other] Level { $level }
}
strength-rating = { $rating ->
    [400] About 400: novice
    [600] About 600: beginner
    [800] About 800: careless
    [1000] About 1000: learner
    [1200] About 1200: casual
    [1400] About 1400: steady
    [1600] About 1600: club
    [1800] About 1800: strong
    [2000] About 2000: expert
   *[other] About { $rating }
}
player-clock-label = { side-name }'s clock

## A game against an engine, or at one board

game-ended = **{ $ending }**
game-opened-elsewhere = This game has been opened in another tab.
game-resignation-question = Resign the game for { side-name }?
game-draw-question = { $offerer ->
    [white] White offers a draw. Does Black accept?
   *[black] Black offers a draw. Does White accept?
}
game-draw-declined = Your opponent declines the draw.
game-viewing-history = This is an earlier position. Step forward to play on.
game-opponent-thinking = Your opponent is thinking…
game-engine-notice = { $notice }
game-engine-failed = { $failure } The game is saved: reload the page to go on.
game-engine-gave-no-move = The engine did not play a move.

blunder-find-threat = **Wait.** What does { side-name } threaten after { $san }? Play that move for { side-name }.
blunder-missed-chance = **Wait.** You had something much stronger than { $san }. Look at every check and capture.
blunder-correct-guess = **Yes.** { $explanation }
blunder-wrong-guess = I had another move than { $san } in mind. { $explanation }
blunder-explained = { $explanation }

## A friend who is elsewhere

remote-resignation-question = Resign the game?

correspondence-ended = **{ $result }** { $ending }
correspondence-send-ending = **{ $result }** { $ending } Send this link, so that your friend sees it.
correspondence-conflicting-link = This is the position in the link.
correspondence-send-move = You are { side-name }. **Now send this link to your friend,** and open the one that comes back.
correspondence-own-turn = You are { side-name }, and it is your move.
correspondence-draw-offered = You are { side-name }, and it is your move. **Your friend offers a draw.**
correspondence-other-owner = This game belongs to { $name }
correspondence-ask-again = Ask your friend for it again.

link-conflict-outdated = This link does not follow on from your copy: it is an old one.
link-conflict-has-unknown-moves = This link does not follow on from your copy: it has moves that you did not make here.
link-conflict-diverged = This link does not follow on from your copy: a move or the result is different.

room-connection-lost = **The connection is lost.** Trying again…
room-ended = **{ $result }** { $ending }
room-awaiting-opponent = Send this link to your friend. The game starts when they open it.
room-spectating = You are watching. { side-name } to move.
room-own-turn = Your move.
room-opponent-turn = Your opponent's move.
room-draw-received = **{ side-name } offers a draw.**
room-draw-sent = You have offered a draw.

room-error-spectator = You are only watching this game.
room-error-opponent-absent = Your opponent has not come yet.
room-error-wrong-turn = It is not your turn.
room-error-invalid-move = { SENTENCE($error) }
room-error-not-found = This room is gone: the server may have been restarted.
room-error-server-full = Every room is in use.
room-error-server-unavailable = The server could not be reached.

## Storage failures

play-game-read-failed = The game could not be read.
play-current-game-read-failed = Your game in progress could not be read.
play-copy-save-failed = Your copy of this game could not be saved.
play-room-save-failed = This game is not being saved to your library.
