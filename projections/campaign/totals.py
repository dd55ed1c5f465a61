"""A table of statistics for each fight, and each hero's totals. The fields are the keys of `stats --json`."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict, astuple

from projections.campaign.fights import FightRecord, Onlooker, each_fight
from projections.passages import Audience, Moment
from projections.statistics import Statistics, Tally, told_apart


class Figures(Struct, frozen=True):
    name: str
    side: str
    fights: int
    falls: int  # the fights at whose end it lay dead or unconscious
    dealt: int
    taken: int
    attacks: int
    hits: int
    criticals: int
    rounds_stunned: int
    rolls: int
    luck: float | None


class FightFigures(FightRecord, frozen=True):
    combatants: list[Figures]


class Stats(Struct, frozen=True):
    fights: list[FightFigures]
    totals: list[Figures]


class _Share(Struct, frozen=True):
    """One combatant's, in one fight."""

    side: str
    has_fallen: bool
    tally: Tally


def _figures(name: str, shares: list[_Share]) -> Figures:
    total = Tally(*map(sum, zip(*(astuple(each.tally) for each in shares), strict=True)))
    counts = {key: value for key, value in asdict(total).items() if key in Figures.__struct_fields__}
    luck = None if total.luck is None else round(total.luck, 1)
    falls = sum(each.has_fallen for each in shares)
    return Figures(name, shares[-1].side, len(shares), falls, luck=luck, **counts)


class Count:
    """Give it each moment of a fight, then close that fight, and so on."""

    def __init__(self, audience: Audience, only: int | None = None) -> None:
        """With a serial number, it is `only` about that combatant, who is totalled whether a hero or not."""
        self._audience, self._only = audience, only
        self._onlooker, self._statistics = Onlooker(audience), Statistics()
        self._names: dict[int, str] = {}
        self._shares: dict[int, list[_Share]] = {}

    def add(self, moment: Moment, figures: Moment | None = None) -> None:
        """`figures` are the audience's of that moment, if they are at hand."""
        self._onlooker.add(moment)
        self._statistics.add(figures or self._audience.figures(moment))

    def counted(self) -> list[int]:
        """The serial numbers of those who are in this fight's table."""
        return [serial for serial in self._statistics.names if self._only in (None, serial)]

    def close(self) -> FightFigures:
        onlooker, statistics, rows = self._onlooker, self._statistics, []
        fallen, names = onlooker.fallen(), told_apart(statistics.names)
        for serial in sorted(self.counted()):
            standing = onlooker.now.get(serial)
            share = _Share(standing.side if standing else "", serial in fallen, statistics.by_serial[serial])
            rows.append(_figures(names[serial], [share]))
            if serial == self._only or (standing and standing.is_party):
                self._names[serial] = statistics.names[serial]
                self._shares.setdefault(serial, []).append(share)
        self._onlooker, self._statistics = Onlooker(self._audience), Statistics()
        return FightFigures(combatants=rows, **asdict(onlooker.record()))

    def totals(self) -> list[Figures]:
        return [_figures(name, self._shares[serial]) for serial, name in told_apart(self._names).items()]


def stats(audience: Audience, moments: Iterable[Moment], only: int | None = None) -> Stats:
    count, fights = Count(audience, only), []
    for some in each_fight(moments):
        for moment in some:
            count.add(moment)
        fights.append(count.close())
    return Stats([each for each in fights if each.combatants or only is None], count.totals())
