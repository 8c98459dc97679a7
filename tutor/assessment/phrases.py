"""The sentences of hints, for `ui.catalogue`."""

from tutor.model.wording import SENTENCES


def all_sentences() -> list[str]:
    return list(SENTENCES.values())
