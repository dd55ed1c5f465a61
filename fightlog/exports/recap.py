"""The recap, as plain text: a paragraph to a line, so that a chat program wraps it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from projections.campaign.fights import each_fight
from projections.campaign.recap.prose import recap
from projections.forecasts.review import Review, in_prose
from projections.passages import Audience, Moment


def write_recap(
    moments: Iterable[Moment], audience: Audience, reviews: Mapping[int, Review]
) -> Iterator[str]:
    for place, some in enumerate(each_fight(moments)):
        first = next(some)
        paragraphs = recap(audience, chain([first], some))
        paragraphs += in_prose(reviews[first.fight]) if first.fight in reviews else ()
        yield ("\n\n" if place else "") + "\n\n".join(paragraphs) + "\n"
