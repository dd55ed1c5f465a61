"""The recap, as plain text: a paragraph to a line, so that a chat program wraps it."""

from collections.abc import Iterable, Iterator

from projections.campaign.fights import each_fight
from projections.campaign.recap.prose import recap
from projections.passages import Audience, Moment


def write_recap(moments: Iterable[Moment], audience: Audience) -> Iterator[str]:
    for place, some in enumerate(each_fight(moments)):
        yield ("\n\n" if place else "") + "\n\n".join(recap(audience, some)) + "\n"
