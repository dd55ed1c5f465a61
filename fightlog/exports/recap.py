"""The recap, as plain text: a paragraph to a line, so that a chat program wraps it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from projections.campaign.recap.prose import recap
from projections.forecasts.review import Review, in_prose
from projections.passages import Audience, Moment


def write_recap(
    moments: Iterable[Moment], audience: Audience, fights: range, reviews: Mapping[int, Review]
) -> Iterator[str]:
    """What comes between two fights goes with the earlier, unless that is not among those to be told."""
    for fight, some in groupby(moments, lambda moment: max(moment.fight, fights.start)):
        paragraphs = recap(audience, some)
        paragraphs += in_prose(reviews[fight]) if fight in reviews else ()
        yield ("" if fight == fights.start else "\n\n") + "\n\n".join(paragraphs) + "\n"
