### Messages that every other catalogue may use.

verbatim = { $text }
sentence = { SENTENCE($clause) }

list-middle = { $head }, { $item }
list-and = { $head } and { $item }
list-or = { $head } or { $item }

side-name = { $color ->
    [white] White
   *[black] Black
}

count-moves = { $count ->
    [one] { $count } move
   *[other] { $count } moves
}
count-games = { $count ->
    [one] { $count } game
   *[other] { $count } games
}
count-positions = { $count ->
    [one] { $count } position
   *[other] { $count } positions
}
count-puzzles = { $count ->
    [one] { $count } puzzle
   *[other] { $count } puzzles
}
count-lessons = { $count ->
    [one] { $count } lesson
   *[other] { $count } lessons
}

diagnostic = line { $line }: { $message }
