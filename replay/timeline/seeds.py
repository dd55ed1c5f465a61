"""The seed of each new entry's dice."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256


def new_secret() -> str:
    return os.urandom(16).hex()


class Seeds:
    def __init__(self) -> None:
        self.secret = ""  # while there is one, the same entry gets the same seed
        self.are_samples = False

    def of_entry(self, number: int) -> str:
        """All previews of an entry get the same sample, so that they agree with each other."""
        secret = self.secret or ("sample" if self.are_samples else new_secret())
        return sha256(f"{secret}:{number}".encode()).hexdigest()[:32]

    @contextmanager
    def rolled_once(self) -> Iterator[None]:
        """Inside the block, a command that is tried and then carried out has the same dice both times."""
        before, self.secret = self.secret, self.secret or ("sample" if self.are_samples else new_secret())
        try:
            yield
        finally:
            self.secret = before

    @contextmanager
    def sampled(self, is_preview: bool = True) -> Iterator[None]:
        before, self.are_samples = self.are_samples, self.are_samples or is_preview
        try:
            yield
        finally:
            self.are_samples = before
