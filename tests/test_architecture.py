"""Rules of the design that import-linter cannot hold."""

import ast
import re
from pathlib import Path

import pytest

from rulebook.catalogue.filters import FILTERS
from rulebook.engine import variants
from rulebook.engine.rules.mechanics.kinds import KINDS
from rulebook.engine.rules.mechanics.streets import Street

ROOT = Path(__file__).parents[1]
SOURCE = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for part in ("rulebook", "trainer")
    for path in (ROOT / part).rglob("*.py")
}


def nodes(kind, outside="rulebook/engine/rules/mechanics/"):
    files = ((name, text) for name, text in SOURCE.items() if not name.startswith(outside))
    return [(name, node) for name, text in files for node in ast.walk(ast.parse(text)) if isinstance(node, kind)]


def test_nothing_outside_the_mechanics_tests_for_a_kind():
    kinds = {kind.__name__ for group in KINDS.values() for kind in group.values()}
    tested = [(name, call.args[1]) for name, call in nodes(ast.Call) if getattr(call.func, "id", "") == "isinstance"]
    tested += [(name, case.cls) for name, case in nodes(ast.MatchClass)]
    assert [name for name, test in tested if kinds & set(re.findall(r"\w+", ast.unparse(test)))] == []


def test_nothing_outside_the_mechanics_reads_a_streets_keys():
    keys = set(Street.model_fields) - {"name", "after"}
    read = [(name, node) for name, node in nodes(ast.Attribute) if node.attr in keys]
    assert [(name, node.attr) for name, node in read if ast.unparse(node.value).endswith("street")] == []


def test_no_slug_appears_in_the_source():
    slugs = set(variants()).difference(FILTERS, *KINDS.values())  # a game may be named for its mechanic
    assert [(name, node.value) for name, node in nodes(ast.Constant, "none") if node.value in slugs] == []


@pytest.mark.parametrize("pattern", [r"\.raw\(", r"(?:redirect|link)\(\s*f?\"/"], ids=["raw SQL", "a literal path"])
def test_the_site_is_ordinary_django(pattern):
    assert [name for name, text in SOURCE.items() if re.search(pattern, text)] == []
