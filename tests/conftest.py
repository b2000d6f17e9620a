import gc


def pytest_collection_finish():
    """By default, a tenth of these tests' time goes on looking for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)
