### The library, the import of files, and failures of the workers.

library-unreadable-collection = Unreadable
library-untitled-game = Game
library-untitled-position = Position
library-has-error = Has an error
library-no-matches = Nothing matches. Try fewer words.
library-games-not-added = The games were not added to the library.
library-cleanup-failed = An unfinished import could not be cleared away.
library-search-failed = The library could not be read.
library-games-not-deleted = The games were not deleted.
library-game-not-deleted = The game was not deleted.
library-delete-collection = { $kind ->
    [reviewed] Delete “{ $name }” and its { count-games } from this browser? Their reviews go too, with what the tutor learnt from them and the mistakes to try again.
    [played] Delete “{ $name }” and its { count-games } from this browser? Any game in progress goes too.
    [saved] Delete “{ $name }” and its { count-games } from this browser? Your copies of games with friends go too.
    [tournament] Delete “{ $name }” and its { count-games } from this browser? The tournament and its standings go too.
   *[imported] Delete “{ $name }” and its { count-games } from this browser?
}
library-delete-game = { $is_unfinished ->
    [true] Delete “{ $title }” from this browser? It is still in progress, and you will not be able to play on.
   *[false] Delete “{ $title }” from this browser?
}

open-text-error-invalid-game = { SENTENCE($cause) }
open-text-error-invalid-position = { SENTENCE($cause) }

import-reading = Reading…
import-storing = Checked { count-games }. Storing them…
import-incomplete = { $name } was not read whole: { $cause }. Read so far: { count-games }.
import-empty = There are no games or positions in { $name }.
import-duplicate = The games in { $name } are in the library already.
import-complete = Read { count-games } from { $name }.
import-with-errors = Read { count-games } from { $name }, { $invalid_count } with an error. Such a game keeps its moves up to there.

import-problem-invalid-game = game { $game_number }, line { $line_number }: { $cause }
import-problem-warning = line { $line_number }: { $cause }

import-failure-too-large = it is larger than the limit of 1 GB
import-failure-stopped = reading was stopped
import-failure-reader-unavailable = the reader could not be loaded

puzzle-upload-empty = there are no puzzles in it
puzzle-upload-invalid-row = line { $line_number }: { $cause }
puzzle-upload-skipped-rows = { $count ->
    [one] { $count } row could not be read. The first is at { $first }.
   *[other] { $count } rows could not be read. The first is at { $first }.
}
puzzle-upload-truncated = The page reads the first 250,000 rows of a file, and left the rest.

worker-error-unavailable = this part of Tabiya could not be loaded: check your connection
worker-error-invalid-message = something went wrong inside Tabiya: reload the page, and try again
worker-error-cancelled = it was stopped
worker-error-engine-failed = the engine stopped working
worker-error-unreadable-file = { $cause }
worker-error-invalid-input = { $cause }
