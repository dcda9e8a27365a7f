"""Rules for imports that import-linter's contracts can't state."""

import grimp


def test_no_test_imports_a_benchmark():
    """The benchmarks use the tests' tools."""
    graph = grimp.build_graph("tests", "benchmarks", cache_dir=None)
    assert graph.find_matching_direct_imports("benchmarks.** -> tests.**")
    assert graph.find_matching_direct_imports("tests.** -> benchmarks.**") == []


def test_a_feature_is_imported_only_through_its_package():
    graph = grimp.build_graph("bot", cache_dir=None)
    reaching_in = [
        each
        for each in graph.find_matching_direct_imports("bot.** -> bot.features.**")
        if each["imported"].count(".") > 2
        and each["importer"].split(".")[:3] != each["imported"].split(".")[:3]
    ]
    assert reaching_in == []
