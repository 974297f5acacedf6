### Shared lessons, homework and the gradebook.

## Problems in a course or homework file. Each follows "line 3: ".

package-unsupported-format = the course has format { $format }, and this Tabiya reads format { $supported_format }
package-lesson-count = a course has 1 to { $limit } lessons, each after a line of { $separator }
package-duplicate-id = “{ $title }” has the same id as an earlier lesson
package-assessment-in-homework = “{ $title }” draws its puzzles as it goes, so it cannot be homework

## Loading and saving lesson files

content-untitled = Untitled
content-absent = It is not in this browser. Open the link or the file that it came in.
content-drafts-not-saved = No draft was saved. { $cause } You can try again.
content-link-advice = Ask the sender for it again, or for the file.
puzzle-sheet-title = { $theme ->
    [none] Mixed puzzles, rated about { $rating }
   *[other] { $theme }, rated about { $rating }
}

inbox-invalid-url = That is not a web address. One starts with https://.
inbox-http-status = { $host } answered with error { $status }.
inbox-unreachable = { $host } did not give the file: { $cause }. The site must also let other sites read it (CORS).
inbox-unreadable-file = The file could not be read.
inbox-confirm-removal = { $result_count ->
    [0] Remove “{ $title }” from this browser? Its link or file brings it back.
    [one] Remove “{ $title }” from this browser? Its link or file brings it back. Its { $result_count } result will be hidden until then.
   *[other] Remove “{ $title }” from this browser? Its link or file brings it back. Its { $result_count } results will be hidden until then.
}

share-long-link = This link is long, and some messengers would cut it. The file is safer.
share-copied = Copied.
share-copy-failed = Select the link, and copy it by hand.

## What a pupil sees

shared-page-title = Shared: { $title }
shared-lesson-reading = { $step_count ->
    [one] { $step_count } step
   *[other] { $step_count } steps
}
shared-lesson-exercises = { $exercise_count ->
    [one] { $solved_count } of { $exercise_count } exercise solved
   *[other] { $solved_count } of { $exercise_count } exercises solved
}
shared-lesson-quiz-pending = { $question_count ->
    [one] Quiz: { $question_count } question, pass mark { $pass_mark }%
   *[other] Quiz: { $question_count } questions, pass mark { $pass_mark }%
}
shared-lesson-quiz-marked = { $is_passed ->
    [true] Quiz: { $percent }% at the first go, passed
   *[false] Quiz: { $percent }% at the first go, not passed
}

pupil-confirm-profile = { $name } has worked here before. Is that you? Press Cancel if you are another { $name }.
pupil-confirm-former-name = Are you the same person as “{ $name }”? Those answers then become yours, and your coach sees them under your name.
pupil-former-name = The earlier answers here were sent as “{ $name }”, so they count as another pupil's.
pupil-no-answer = Once you have answered something, a link with your results will be here.
pupil-no-name = Type your name to get the link for your coach.

## Setting homework

assignment-nothing-selected = Choose a lesson or a quiz first.
assignment-invalid-lesson = “{ $title }” cannot be played yet: { $diagnostic }.
assignment-result-count = { $count ->
    [one] { $count } result
   *[other] { $count } results
}

## Adding pupils' results

submission-import-added = { $count ->
    [one] Added { $count } result.
   *[other] Added { $count } results.
}
submission-import-updated = { $count ->
    [one] Updated { $count } result.
   *[other] Updated { $count } results.
}
submission-import-unchanged = { $count ->
    [one] { $count } result had been added already.
   *[other] { $count } results had been added already.
}
submission-import-other-homework = { $count ->
    [one] { $count } result went to other homework.
   *[other] { $count } results went to other homework.
}
submission-import-invalid-links = Cut short or changed, at line { $line_numbers }: ask for it again.
submission-import-no-link = There is no result link in that.
submission-sender = From { $name }.
submission-file-too-large = That is more than 10 MB, the limit for results.
submission-file-unreadable = The file could not be read.
submission-link-advice = Ask the pupil to send it again, or to send the file.
submission-not-saved = It was not added. { $cause }

## The gradebook

gradebook-homework-missing = Any results are kept. Open the homework's own link or file in this browser, and find them under Tools, Homework.
gradebook-not-done = Not done
gradebook-not-done-count = { $count } not done
gradebook-percent = { $percent }%
gradebook-score = { $right_count } of { $answered_count }
gradebook-quiz-heading = Mark: { $title }
gradebook-quiz-score = { $is_passed ->
    [true] { $percent }%, passed
   *[false] { $percent }%, not passed
}
gradebook-wrong-answer = { $count ->
    [one] { $count } pupil tried { $answer }
   *[other] { $count } pupils tried { $answer }
}
gradebook-pupil-names = { $names }
# Follows the topic's name, which is in bold.
gradebook-weak-topic = : the class got { $percent }% right. Go over it with { $names }.
gradebook-confirm-removal = Remove the result from { $name }?

gradebook-csv-pupil = Pupil
gradebook-csv-right = { $topic }: right
gradebook-csv-answered = { $topic }: answered of { $count }
gradebook-csv-percent = { $quiz }: percent
gradebook-csv-passed = { $quiz }: passed
gradebook-csv-flag = { $is_set ->
    [true] yes
   *[false] no
}

## Storage failures

gradebook-results-not-read = The pupils' results could not be read.
gradebook-result-not-removed = The result was not removed.
submission-import-failed = The results were not added.
assignment-list-not-read = The homework that you have set could not be read.
inbox-list-not-read = Your shared lessons could not be read.
inbox-lesson-not-removed = The lesson was not removed.
