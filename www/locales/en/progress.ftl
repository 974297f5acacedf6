### The progress page, with its backups.

progress-concept-share = { $count } of { $total }
progress-concepts-label = ideas known
progress-lessons-label = { $count ->
    [one] lesson finished
   *[other] lessons finished
}
progress-puzzles-label = { $count ->
    [one] puzzle solved
   *[other] puzzles solved
}
progress-no-rating = You have no rating yet.
progress-quiz-attempt = { $is_passed ->
    [true] { $title }, on { $date }: { $percent }%, passed
   *[false] { $title }, on { $date }: { $percent }%, not passed
}
progress-confirm-remove = Remove { $name }, with all their progress, games and homework? Only a backup can bring them back.
progress-confirm-clear = Clear all progress of { $name }: lessons, puzzles, reviews and homework answers? Games stay in the library. Only a backup can bring the rest back.
progress-cleared = Your progress has been cleared.
progress-clear-failed = Your progress was not cleared.
progress-remove-failed = The learner was not removed.
progress-unreadable-records = { $count ->
    [one] { $count } saved record
   *[other] { $count } saved records
} could not be read, and may come from a newer Tabiya. Nothing is thrown away: backups hold everything.

## Saving a backup

backup-started = Making the backup…
backup-saved = The backup is in your downloads.
backup-incomplete = **It lacks some or all of your { $contents }.**
backup-storage-blocked = This browser does not let Tabiya save, so it holds only what you did in this visit.
backup-omitted-files = It leaves out { $files }, which you can open again from your own files.
backup-game-file = “{ $name }”
backup-puzzle-files = added puzzles
backup-read-failed = **No backup was saved,** because your { $contents } could not be read. { $cause } You can try again.
backup-too-large = **No backup was saved:** it would exceed the limit of 200 MB. Export and delete some tournaments in the library.

backup-content-progress = progress
backup-content-games = games
backup-content-drafts = drafts
backup-content-shared-lessons = homework and shared lessons
backup-content-results = pupils' results
backup-content-tournaments = tournaments
backup-content-workspace = patterns, scenarios and engines
backup-content-unknown = other saved items

## Restoring a backup

backup-error-unreadable = the file could not be read
backup-error-too-large = the file is larger than 200 MB, the limit for a backup
backup-error-not-a-backup = this is not a Tabiya backup
backup-error-truncated = the file stops short at line { $line }: it may not have been copied whole
backup-error-corrupt = the file is damaged at line { $line }, column { $column }
backup-error-newer-format = this backup has format { $format }, from a newer Tabiya: reload the page to update, then try again

restore-reading = Reading the backup…
restore-started = Restoring…
restore-cancelled = Nothing was restored.
restore-nothing-new = Everything in that backup is already here.
restore-refused = **The backup was not restored.** { SENTENCE($error) }
restore-failed = **The backup was not restored,** and nothing has changed. { $cause } You can try again.
restore-done = Restored { $parts }. Everything that was here is kept.
restore-parts = { $head }; { $item }
restore-part-progress = { $contents } for { $name }
restore-part-learner = the learner { $name }
restore-part-device = { $contents }

restore-last-active = last active { $date }
restore-identify-learner = Who is { $name }?
restore-same-learner = Same person as { $name }
restore-first-learner = Becomes the first learner here, with { $contents }.
restore-removed-learner = Was removed here, and comes back with { $contents }.
restore-separate-learner = Will be added as a separate learner, “{ $name }”, with { $contents }.
restore-existing-learner = Adds { $contents } to “{ $name }” here.
restore-unchanged-learner = Nothing new.
restore-device-items = Adds { $contents }.
restore-no-progress = no progress yet

restore-count-other-progress = some progress
restore-count-answers = { $count ->
    [one] { $count } answer
   *[other] { $count } answers
}
restore-count-games = { count-games }
restore-count-reviews = { $count ->
    [one] { $count } review
   *[other] { $count } reviews
}
restore-count-shared-lessons = { $count ->
    [one] { $count } shared lesson
   *[other] { $count } shared lessons
}
restore-count-drafts = { $count ->
    [one] { $count } draft
   *[other] { $count } drafts
}
restore-count-results = { $count ->
    [one] { $count } homework result
   *[other] { $count } homework results
}
restore-count-tournaments = { $count ->
    [one] { $count } tournament
   *[other] { $count } tournaments
}
restore-count-workspace = saved patterns, scenarios or engines
