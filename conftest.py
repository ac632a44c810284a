import pytest


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


def pytest_collectstart(collector):
    # A stored still is a PNG, which nbval skips, and the same PNG in an <img> with its alt text.
    # tests/notebooks/test_structure.py ensures that no other output has HTML.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
