"""Write the file that a translator starts from: python -m ui.catalogue sign-tutor_de.ts

Qt's lupdate cannot do it, because hints and advice are worded in `tutor`, which knows no Qt.
"""

import ast
import sys
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from tutor.assessment.phrases import all_sentences
from tutor.classroom.report import NOT_GRADES
from tutor.live.framing import Framing
from tutor.model.feedback import NOT_GRADED
from tutor.video.camera import Problem
from ui.text import CONTEXT


def source_strings() -> list[str]:
    strings = [
        str(node.args[0].value)
        for path in sorted(Path(__file__).parent.rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", None) == "tr"
        and isinstance(node.args[0], ast.Constant)
    ]
    advice = [*map(str, Framing), *map(str, Problem)]
    return list(dict.fromkeys([*strings, NOT_GRADED, NOT_GRADES, *advice, *all_sentences()]))


def write_catalogue(path: Path) -> None:
    """Never over an existing file, which may hold someone's translations."""
    root = Element("TS", version="2.1", sourcelanguage="en")
    context = SubElement(root, "context")
    SubElement(context, "name").text = CONTEXT
    for text in source_strings():
        message = SubElement(context, "message")
        SubElement(message, "source").text = text
        SubElement(message, "translation", type="unfinished")
    indent(root)
    with path.open("xb") as file:
        ElementTree(root).write(file, "utf-8", xml_declaration=True)


if __name__ == "__main__":
    write_catalogue(Path(sys.argv[1]))
