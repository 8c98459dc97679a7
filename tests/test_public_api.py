import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import tutor


def test_each_name_is_what_type_checkers_are_told_and_lives_in_its_home():
    imports = [n for n in ast.walk(ast.parse(Path(tutor.__file__).read_bytes())) if isinstance(n, ast.ImportFrom)]
    homes = {alias.name: node.module for node in imports if node.module.startswith("tutor.") for alias in node.names}
    assert sorted(homes) == sorted(tutor.__all__)
    for name, home in homes.items():
        assert getattr(tutor, name) is getattr(import_module(home), name)
        assert getattr(tutor, name).__module__ == home
    assert not hasattr(tutor, "Jugde")


def test_importing_the_package_loads_no_numpy():
    code = "import sys; from tutor import TutorError; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
