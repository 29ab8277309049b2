import pytest


@pytest.fixture(autouse=True)
def _application(qapp):
    """Qt aborts if type is set with no application."""
