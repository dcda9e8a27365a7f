"""Imports that would make a circle."""

import grimp


def test_no_test_imports_a_benchmark():
    """The benchmarks use the tests' tools."""
    graph = grimp.build_graph("tests", "benchmarks", cache_dir=None)
    assert graph.find_matching_direct_imports("benchmarks.** -> tests.**")
    assert graph.find_matching_direct_imports("tests.** -> benchmarks.**") == []


def test_the_middle_of_the_bot_has_no_import_cycle():
    graph = grimp.build_graph("bot", cache_dir=None)
    modules = sorted(graph.find_descendants("bot.play"))
    assert modules
    assert [each for each in modules if each in _reachable_from(graph, each)] == []


def _reachable_from(graph, module):
    imported = graph.find_modules_directly_imported_by(module)
    return imported.union(*map(graph.find_upstream_modules, imported))
