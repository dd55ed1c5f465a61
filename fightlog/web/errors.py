"""The one shape of an error, and the status that goes with each."""

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from events.errors import FightlogError, NoSeat, NotAllowed, Refusal
from fightlog.language.forms.model import Advice, Remedy
from fightlog.language.forms.remedies import plain
from fightlog.seats.reading import Overridable

_CODES = {
    401: NoSeat.code,
    403: NotAllowed.code,
    404: "not-found",
    409: "no-fight",
    429: "too-many-requests",
    503: "stopped",
}


class Failure(Struct, frozen=True, omit_defaults=True):
    error: str  # for people, and free to change
    code: str
    remedies: list[Remedy] = []  # that a form can offer


class FormRefused(Refusal):
    """It is already worded for its sender. Any other refusal is put into plain words, for a page."""

    def __init__(self, code: str, advice: Advice) -> None:
        super().__init__(advice.reason)
        self.code, self.remedies = code, advice.remedies


def failure(error: Exception, *, for_players: bool) -> tuple[Failure, int]:
    """With its status. The players are not told what is wrong with the file, as that could be a secret."""
    if isinstance(error, HTTPException):
        return Failure(error.detail, _CODES.get(error.status_code, "bad-request")), error.status_code
    if isinstance(error, ClientDisconnect):
        return Failure("The request was cut short.", "bad-request"), 400
    if isinstance(error, Refusal):
        text = str(error) if isinstance(error, FormRefused) else plain(str(error))
        remedies = list(error.remedies) if isinstance(error, FormRefused | Overridable) else []
        return Failure(text, error.code, remedies), 401 if isinstance(error, NoSeat) else 422
    if isinstance(error, FightlogError):
        hidden = "The fight's file can't be used just now. Tell the GM."
        return Failure(hidden if for_players else plain(str(error)), "file-problem"), 503
    return Failure("Fightlog has met a fault of its own. The server's terminal tells more.", "fault"), 500
