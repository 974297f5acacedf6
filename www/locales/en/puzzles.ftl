### Puzzle files and the puzzle bank.

## Clauses on one row of a file

puzzle-error-missing-column = the header has no { $name } column
puzzle-error-unclosed-quote = a quotation mark is not closed, and has swallowed the rows after this one
puzzle-error-missing-field = a row needs PuzzleId, FEN and Moves, with commas between
puzzle-error-invalid-rating = the Rating "{ $text }" is not a number from 1 to { $max_rating }
puzzle-error-invalid-fen = in the FEN, { $cause }
puzzle-error-illegal-move = cannot play "{ $text }": { $cause }
puzzle-error-too-few-moves = a puzzle has the opponent's move and then at least one more
puzzle-error-too-many-moves = a puzzle has at most { $max_count } moves

## Adding and removing files

puzzle-bank-error-storage = { $cause } You can try again.
puzzle-bank-error-corrupt-file = { SENTENCE($cause) }
puzzle-bank-error-upload = { SENTENCE($cause) }
puzzle-bank-unreadable-sources = Your added puzzles could not be read. Reload the page to try again.
puzzle-bank-update-added = Added { count-puzzles }.
puzzle-bank-update-already-added = You have added these puzzles already.
puzzle-bank-update-removed = The added puzzles are gone. Your results are kept.
puzzle-bank-unchanged = Nothing has changed. { $cause }
puzzle-bank-reading = Reading { $file_name }…
puzzle-bank-size = There are { count-puzzles } here.
puzzle-bank-size-with-added = There are { count-puzzles } here, { $added_count } of them from your files.
