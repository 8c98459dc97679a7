"""Training of engines on a teacher's signs, with the parts that the shipped networks' training shares."""
