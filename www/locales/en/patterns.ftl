### The pattern language, and the page for writing a pattern.
###
### The sentence of a shipped pattern or plan is in its own file. docs/patterns.md says how a catalogue replaces it.

pattern-empty-square = square { $square }
pattern-binding = { $name }: { $squares }
pattern-binding-list = { $head }; { $item }

## Errors

pattern-step-limit = the pattern took more than 1000000 steps in one position: narrow what its "some" and "every" run over
pattern-syntax-error = line { $line }, column { $column }: { $cause }
pattern-syntax-too-large = the text is larger than the limit of 256 KB
pattern-syntax-unclosed-quote = this text needs its closing quote on the same line
pattern-syntax-unexpected-end = the text ends where { $expected } should be
pattern-syntax-unexpected-token = "{ $text }" stands where { $expected } should be
pattern-syntax-reserved-name = "{ $name }" already has a meaning in the language: choose another name
pattern-syntax-unknown-name = "{ $name }" is not known here
pattern-syntax-misspelled-name = "{ $name }" is not known here; did you mean "{ $suggestion }"?
pattern-syntax-unbound-variable = "{ $name }" is not named by a "some" or "let" of this pattern
pattern-syntax-misspelled-variable = "{ $name }" is not named by a "some" or "let" of this pattern; did you mean "{ $suggestion }"?
pattern-syntax-argument-count = { $count ->
    [one] "{ $name }" takes { $count } argument in brackets
   *[other] "{ $name }" takes { $count } arguments in brackets
}
pattern-syntax-squares-as-number = this is a set of squares, but a number is needed here: use count(…) or value(…)
pattern-syntax-number-as-condition = this is a number, but a condition is needed here: compare it, as in … > 0
pattern-syntax-number-as-squares = this is a number, but a set of squares is needed here
pattern-syntax-condition-as-squares = this is a condition, but a set of squares is needed here: to join conditions, use "and" or "or"
pattern-syntax-condition-as-number = this is a condition, but a number is needed here
pattern-syntax-too-complex = this is too intricate: the limits are { $max_depth } levels and { $max_variables } variables
pattern-syntax-too-many-facts = there can be no more than { $max_facts } facts

pattern-expected-literal = "{ $text }"
pattern-expected-quoted-text = a text in quotes
pattern-expected-name = a name
pattern-expected-value = a value
pattern-expected-small-number = a number up to 255
pattern-expected-subject = "position" or "move"
pattern-expected-goal = "mate" or "material"
pattern-expected-pattern-item = "and", "or", or a new "pattern" or "define"
pattern-expected-plan-item = "and", "or", or a new "plan", "fact" or "define"
pattern-expected-end-of-condition = "and", "or" or the end

## `tabiya patterns`

pattern-check-summary = { $pattern_count ->
    [one] { $pattern_count } pattern
   *[other] { $pattern_count } patterns
}, { $problem_count ->
    [one] { $problem_count } problem
   *[other] { $problem_count } problems
}

## The page

pattern-draft-invalid-syntax = { SENTENCE($error) }
pattern-draft-step-limit = { SENTENCE($error) }
pattern-draft-no-pattern = Add a pattern below the definitions.
pattern-draft-no-match = No match here. Move the pieces, or paste a position.
pattern-draft-match = **A match.** { $description }
pattern-search-storage-failure = The library could not be read. { $cause }
pattern-search-empty-library = The library has no games yet. Open a file there first.
pattern-search-summary = { $game_count ->
    [one] Found in { $hit_count } of { $game_count } game.
   *[other] Found in { $hit_count } of { $game_count } games.
}
pattern-search-hit-in-game = { $white } – { $black }, move { $move_number }
pattern-search-hit-in-event = { $event }, move { $move_number }
