"""Learners, what they have practised, and what they should practise next."""
