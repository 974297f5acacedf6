### Engines. $error is an English diagnostic, such as "it stopped answering".

engine-failure = { $engine_name } failed: { $error }.
engine-notice-restarted = { $engine_name }: { $error }, so it was restarted.
engine-notice-failed-over = { $engine_name } failed: { $error }. Stockfish takes over.
engine-notice-position-unknown = { $engine_name } does not know this position. Stockfish takes over.
engine-notice-uncertain-result = A score of 10.00 is not a certain win: the fifty-move rule may make it a draw.

## The analysis board

engine-panel-invalid-position = No engine can take this position: { $error }.
engine-panel-failure = { $failure } Switch it off and on to try again.
engine-panel-starting = starting…
engine-panel-depth = depth { $depth }
engine-panel-line-count = { $count ->
    [one] { $count } line
   *[other] { $count } lines
}

## The Engines page

engines-served-added = { $count ->
    [one] Added { $count } engine from this computer.
   *[other] Added { $count } engines from this computer.
}
engines-served-error-outdated-token = The address is out of date: open the one that tabiya serve printed last.
engines-served-error-request-failed = { SENTENCE($error) }
engines-added = Added { $engine_name }. Test it to see that it answers.
engines-invalid-address = The address must start with http:// or https://.
engines-test-running = Testing…
engines-test-passed = It works. { $engine_name } suggests { $san }.
engines-test-passed-with-score = It works. { $engine_name } suggests { $san } ({ $score }).
engines-test-position-unknown = It answers, but does not know the test position.
