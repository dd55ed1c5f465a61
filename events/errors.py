"""Errors that are the user's to read: each names its cause, and none needs a traceback."""

from events.dice import Face


class FightlogError(Exception):
    """Something could not be done, and nothing was written."""


class Refusal(FightlogError):
    """A command or an input is not acceptable."""

    code = "refused"  # names the cause for programs, and never changes; a rule's refusal has its own
    fresh: tuple[Face, ...] = ()  # the engine's faces that led to it, which are not yet in the log


class Stale(Refusal):
    """A command was made for a board that has since changed."""

    code = "stale"


class NotAllowed(Refusal):
    """A player's seat has asked for what is not open to it."""

    code = "not-allowed"


class NoSeat(Refusal):
    """A token is unknown, or has been revoked."""

    code = "no-seat"


class FileProblem(FightlogError):
    """A fight file can't be read or written."""


class Busy(FileProblem):
    """Another program has the file locked."""


class Unreadable(FileProblem):
    """The file is gone, damaged or no fight, so its safety copy may be wanted."""

    def __init__(self, text: str, file: str = "") -> None:
        super().__init__(text)
        self.file = file  # as it was named, where that is known: another may be open beside it


class Damaged(Unreadable):
    """What is stored is not what was written."""

    def __init__(self, entry: int, cause: str, file: str = "") -> None:
        where = f"entry {entry}" if entry else "its header"
        super().__init__(
            f"The fight is damaged at {where}: {cause}.\n"
            "`fightlog audit FILE --salvage NEW` saves all that can be read to a new file.",
            file,
        )
        self.entry = entry
        self.cause = cause


class NewerEntry(FileProblem):
    """An entry is as it was written, by a Fightlog that knows something that this one does not."""

    def __init__(self, entry: int) -> None:
        super().__init__(
            f"Entry {entry} was written by a newer Fightlog, and this one can't read it. "
            "Upgrade Fightlog to go on."
        )
        self.entry = entry
