### Errors in the files that an author writes: lessons, quizzes, courses.toml and concepts.toml.

toml-invalid = this is not valid TOML
toml-error-curly-quotes = this line has curly quotes from a word processor: use straight ones, like "this"
toml-error-unclosed-quote = { $cause }: close the quotes, or use three (""") around text that runs over several lines
toml-error-expected-list = { $cause }: write a list in square brackets, like ["this", "that"]
toml-error-expected-string = { $cause }: write one text in quotes, like "a1 b2"
toml-error-other = { $cause }

lesson-file-too-large = the file is larger than 1 MB, the limit for a lesson
lesson-file-invalid-encoding = the file is not saved as UTF-8: save it again with that encoding
lesson-file-missing-header = a lesson starts with a line of +++, then format, id and title
lesson-file-unclosed-header = the header that starts with +++ needs a second line of +++ to end it
lesson-file-block-without-heading = this block needs a heading above it, like ## Title {"{#id}"}
lesson-file-unclosed-block = this block needs a line of ``` to end it
lesson-file-unsupported-format = the file has format { $format }, and this Tabiya reads format { $supported }
lesson-file-invalid-id = an id has 1 to 64 letters, digits and hyphens, and no spaces or accents
lesson-file-missing-step-id = this heading needs an id at its end, like {"{#first-try}"}
lesson-file-duplicate-step-id = an earlier step already has the id "{ $id }"
lesson-file-no-steps = the lesson has no steps: start one with a heading like ## Title {"{#id}"}
lesson-file-invalid-quiz-rules = pass is a percentage from 0 to 100, and minutes is 1 or more
lesson-file-invalid-icon = icon is a piece's letter, such as "N" or "q"
lesson-file-missing-block = this step needs a block that starts with ```exercise or ```show
lesson-file-second-block = a step has one block: put a ## heading above this one
lesson-file-unknown-block-label = a block starts with ```exercise or ```show
lesson-file-invalid-opponent = opponent can only be "passes"
lesson-file-invalid-view = view is "white" or "black"
lesson-file-invalid-fen = in this FEN, { $cause }
lesson-file-missing-fen = the block needs a position: fen = "…", "start" or "empty"
lesson-file-expected-one-task = an exercise has exactly one of line, goal, play, click and choices
lesson-file-play-out-without-kings = playing out needs both kings, and an opponent who moves
lesson-file-invalid-play-out = play is "win" or "hold"
lesson-file-goal-key-without-goal = stars, moves and safe belong with a goal, such as goal = "stars"
lesson-file-task-in-show-block = a show block asks nothing: start it with ```exercise instead
lesson-file-too-few-choices = a question needs at least two choices
lesson-file-no-right-choice = no choice has right = true
lesson-file-invalid-shapes = shapes look like "[%cal Ge2e4,Rd1h5] [%csl Yd5]", in the colours G, R, B and Y
lesson-file-invalid-square = "{ $name }" is not a square
lesson-file-no-square-to-click = there is no square to click in this position
lesson-file-missing-stars = this goal needs its squares, like stars = "a4 h4"
lesson-file-invalid-mate-length = a mate goal takes a number from 1 to { $limit }; write a longer mate as a line
lesson-file-unknown-goal = "{ $name }" is not a goal: use stars, capture all, promote, check, mate in N, stalemate, safe, pattern NAME, escape, or escape by moving, blocking or capturing
lesson-file-unused-goal-key = the goal "{ $name }" does not use { $key }

concept-file-duplicate-id = the concept "{ $id }" is defined twice
concept-file-too-many = there can be { $limit } concepts
concept-file-undefined-prerequisite = "{ $prerequisite }" must be defined before "{ $id }"
concept-file-invalid-fen = in this concept's FEN, { $cause }
