from tests.letters.hands import hands, starter_judge  # noqa: F401
