import pytest

from tests.support.network import Party


@pytest.fixture
def party():
    """Makes a host on a simulated network."""
    parties = []

    def new_party(*arguments, **options):
        parties.append(Party(*arguments, **options))
        return parties[-1]

    yield new_party
    for each in parties:
        each.close()
