### The home page: today's plan and the courses.

plan-title-lesson = Lesson: { $concept }
plan-title-check = Quick check: { $concept }
plan-title-practice = Practice: { $concept }
plan-title-review = Review: { $concept }
plan-title-reviews = Review: { $count } ideas
plan-title-quiz = Quiz: { $course }
plan-title-placement = Placement test
plan-title-mistakes = Your mistakes, again
plan-title-puzzles = Puzzles at your level

recommendation-weak-prerequisite = “{ $concept }” is giving you trouble, and it builds on “{ $prerequisite }”. Then we will go back.
recommendation-return-to-concept = Back to “{ $concept }”, which gave you trouble.
recommendation-probably-known = You may know this already. Answer a question or two, and skip the lesson.
recommendation-lesson-started = You have started this one.
recommendation-question-missed = You missed a question on this.
recommendation-builds-on = It builds on “{ $prerequisite }”.
recommendation-root-concept = Everything else builds on this.
recommendation-lowest-mastery = Of what you have been taught, this is the least secure.
recommendation-review-due = You last used “{ $concept }” { $day_count ->
    [one] { $day_count } day
   *[other] { $day_count } days
} ago, so it is starting to fade.
recommendation-reviews-due = { $concepts } are starting to fade.
recommendation-failed-in-recent-games = You missed or allowed this { $failure_count } times in your last { $game_count ->
    [one] game
   *[other] { $game_count } games
}.
recommendation-failed-in-game = It went wrong in this game.
recommendation-mistakes-due = { count-positions } from your games to get right this time.
recommendation-untested = You can play already, so let me find which lessons you need.
recommendation-course-finished = You have come to the end of this course.
recommendation-adaptive-puzzles = They get harder as you get better.

course-progress = { $completed_count } of { $lesson_count } done
card-not-started = { $exercise_count ->
    [one] { $exercise_count } exercise
   *[other] { $exercise_count } exercises
}
card-started = { $solved_count } of { $exercise_count } solved
card-finished = Done
card-known = You know this
card-quiz-not-taken = { $question_count ->
    [one] { $question_count } question
   *[other] { $question_count } questions
}
card-quiz-failed = Best so far: { $percent }%
card-quiz-passed = Passed with { $percent }%

profile-first = First learner
profile-unnamed = Unnamed

home-homework-unreadable = Your homework could not be read.
history-not-saved = Your progress will be gone when you close the tab.
history-unreadable = Your saved progress could not be read. Reload the page to try again.
