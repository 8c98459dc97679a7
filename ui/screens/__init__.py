"""The screens around practice."""
