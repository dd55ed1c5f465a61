import random

import pytest


@pytest.fixture(autouse=True)
def repeatable_system_dice(monkeypatch):
    """The operating system's randomness, seeded so that a failure comes again."""
    source = random.Random(1)
    monkeypatch.setattr("replay.timeline.seeds.new_secret", lambda: source.randbytes(16).hex())
