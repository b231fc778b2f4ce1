import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]


def imports_in(folder):
    """Each module under a folder, with the absolute name of everything that it imports."""
    for path in (ROOT / folder).rglob("*.py"):
        package = path.relative_to(ROOT).parts[:-1]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                base = ".".join([*(package[: len(package) - node.level + 1] if node.level else ()), node.module or ""])
                yield from ((path, f"{base.rstrip('.')}.{alias.name}") for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)


def outside(folder, *allowed):
    ours = ("rulebook", "trainer", "django")
    return [
        (path.name, name) for path, name in imports_in(folder) if name.startswith(ours) and not name.startswith(allowed)
    ]


def test_the_engine_imports_no_django_and_nothing_else_of_ours():
    assert outside("rulebook/engine", "rulebook.engine") == []


def test_the_drills_import_only_the_engine():
    assert outside("trainer/drills", "rulebook.engine", "trainer.drills") == []


def test_the_rulebook_never_imports_the_trainer():
    assert outside("rulebook", "rulebook", "django") == []


def test_nothing_imports_the_project():
    everything = [*imports_in("rulebook"), *imports_in("trainer")]
    assert [
        path for path, name in everything if name.startswith("rulebook.project") and path.parent.name != "project"
    ] == []
