"""The benchmarks may use the tests' tools, so the tests never import the benchmarks."""

import grimp


def test_no_test_imports_a_benchmark():
    graph = grimp.build_graph("tests", "benchmarks", cache_dir=None)
    assert graph.find_matching_direct_imports("benchmarks.** -> tests.**")
    assert graph.find_matching_direct_imports("tests.** -> benchmarks.**") == []
