"""The advice for those who type a command of release 0.1.0 that is now the maintainers'."""

from tutor.text import tr


def moved(name: str) -> str:
    return tr("That needs the research data. In the project's folder, run: python -m research {name}", name=name)
