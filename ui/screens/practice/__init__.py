"""The screen on which lessons, reviews and quizzes run."""
