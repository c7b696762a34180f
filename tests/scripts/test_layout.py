"""What the import contracts cannot say."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

PACKAGE = Path(__file__).parents[2] / "voicegame"


def test_no_import_circle_even_behind_type_checking():
    graph = grimp.build_graph("voicegame", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100


def test_nothing_assigns_through_another_object():
    """As `loop.narrator.printer = ...` would."""
    found = [
        f"{file.name}: {ast.unparse(node)}"
        for file in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and isinstance(node.value, ast.Attribute)
    ]
    assert found == []
