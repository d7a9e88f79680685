def pytest_collection_modifyitems(items):
    """The random input takes ten minutes by the clock, so it starts first and overlaps the rest."""
    items.sort(key=lambda item: item.path.name != "test_random_input.py")
