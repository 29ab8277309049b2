"""Set-up for the tests of sheets."""

import pytest


@pytest.fixture(autouse=True)
def _application(qapp):
    """Create the QApplication, because Qt aborts if text is laid out without one."""
