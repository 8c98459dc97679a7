"""Sign Tutor without its window: video, tracking, recognition, lexicons and learning."""
