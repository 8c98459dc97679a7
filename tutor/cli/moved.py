"""The advice for those who type a command of release 0.1.0 that is now the maintainers'."""


def moved(command: str) -> str:
    return f"That needs the research data, and has moved. In the project's folder, run: python -m research {command}"
