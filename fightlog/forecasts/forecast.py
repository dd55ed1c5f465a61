"""A forecast: reading where it begins, and then playing it out without the file."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from core.basics.options import in_party, is_friend
from core.engine.book import Rulebook
from core.engine.state import State
from core.forecast.situation import Situation, for_playing, has_foes_standing, with_its_spells_listed
from core.forecast.tactics import TACTICS
from core.forecast.tally import Plan, Tallies
from events.combat.turns import Start
from events.errors import Refusal
from events.setup.encounters import Bring
from events.text import a_few, counted, encodable, quote_input, suggestion
from fightlog.forecasts.forecaster import Forecaster
from fightlog.forecasts.moments import Starts, starts
from fightlog.language.naming.encounters import arrivals, encounter_called
from fightlog.queries.board import FightScene
from projections.forecasts.chances import Forecast, chances, difference
from projections.forecasts.omissions import omissions
from projections.forecasts.request import LEAST_MARGIN, MOST_MARGIN, MOST_RUNS, USUAL_RUNS, ForecastRequest
from projections.forecasts.stopping import Stop
from replay.timeline.timeline import Progress, Timeline

MOST_COMBATANTS = 200
NO_PARTY = "Nobody of the party is there to fight. The players' characters must be on the side heroes."
TOO_MANY = f"A forecast is for at most {MOST_COMBATANTS} combatants."


class Forecasting:
    """It reads the fight as it is made. Calling it is the slow part, which may be done in another thread."""

    def __init__(self, timeline: Timeline, request: ForecastRequest) -> None:
        self.stop = stop_for(request.runs, request.margin)
        tactics = _known_tactics(request.tactics), _known_tactics(request.foe_tactics or request.tactics)
        self.request = request
        self.starts = found = starts(timeline, request)
        self.plan = Plan(
            situation_of(timeline, found.entry, found.state, request.encounter),
            situation_of(timeline, found.entry, found.changed, request.encounter) if found.changed else None,
            encodable(request.seed),
            tactics,
        )
        self._rulebook = timeline.rulebook

    def __call__(
        self,
        forecaster: Forecaster,
        progress: Progress | None = None,
        so_far: Callable[[Forecast], None] | None = None,
    ) -> Forecast:
        """With a margin, `so_far` is given each estimate on the way."""
        plan, stop = self.plan, self.stop
        start = _opened(self._rulebook, plan, plan.situation)
        changed_start = _opened(self._rulebook, plan, plan.changed) if plan.changed else None
        notes = [*filter(None, [self.starts.sample]), *omissions(self._rulebook, start)]

        def forecast(tallies: Tallies) -> Forecast:
            plain = chances(tallies.plain, start, stop)
            found = Forecast(**asdict(plain), about=_about(self.starts, plan, plain.runs), notes=notes)
            if not changed_start:
                return found
            changed = chances(tallies.changed, changed_start, stop)
            return replace(found, changed=changed, difference=difference(plain, changed, tallies, stop))

        look = (lambda _, tallies: so_far(forecast(tallies))) if so_far else None
        return forecast(forecaster.tallies([plan], stop, progress, look)[0])


def stop_for(runs: int | None, margin: float | None) -> Stop:
    if runs is not None and not 1 <= runs <= MOST_RUNS:
        raise Refusal(f"A forecast has from 1 to {MOST_RUNS:,} runs.")
    if margin is None:
        return Stop(runs or USUAL_RUNS)
    if not (isinstance(margin, int | float) and LEAST_MARGIN <= margin <= MOST_MARGIN):
        raise Refusal(f"A margin is in points, from {LEAST_MARGIN} to {MOST_MARGIN}: 3 is for ±3 in 100.")
    return Stop(runs or MOST_RUNS, margin / 100)


def _known_tactics(name: str) -> str:
    if name.lower() not in TACTICS:
        raise Refusal(f"There are no tactics {quote_input(name)}. {suggestion(name, TACTICS)}")
    return name.lower()


def _opened(rulebook: Rulebook, plan: Plan, situation: Situation) -> State:
    return plan.run(rulebook, situation, 0).state


def situation_of(timeline: Timeline, entry: int, state: State, encounter: str) -> Situation:
    """Between fights, an encounter meets the party alone. In a fight, it comes on as with `bring`."""
    situation = Situation(for_playing(state), () if state.round else (Start(),))
    playing, scene = situation.state, FightScene(timeline, entry, state)
    if encounter:
        found = encounter_called(encounter, scene.encounters())
        members = (replace(each, sheet=with_its_spells_listed(state, each.sheet)) for each in found.members)
        playing.encounters = {found.name.casefold(): replace(found, members=tuple(members))}
        if not state.round:
            playing.combatants = {n: who for n, who in playing.combatants.items() if is_friend(state, who)}
        situation = Situation(playing, (*arrivals(Bring(found.name), scene), *situation.opening))
    if situation.headcount() > MOST_COMBATANTS:
        raise Refusal(f"{TOO_MANY} This one has {situation.headcount()}.")
    opened = _opened(timeline.rulebook, Plan(situation), situation) if encounter else playing
    if not any(in_party(opened, who) for who in opened.combatants.values()):
        raise Refusal(NO_PARTY)
    if not (state.round or encounter or has_foes_standing(opened)):
        raise Refusal(f"The party has no foe to fight. {_where_to_find_one(state)}")
    if all(is_friend(opened, who) for who in opened.combatants.values()):
        raise Refusal("The party has no foe in this fight.")
    return situation


def _where_to_find_one(state: State) -> str:
    names = [each.name for each in state.encounters.values()]
    advice = "Name an encounter with --encounter" if names else "`add` some"
    advice += ", or name a moment of an earlier fight with --at." if state.fight else "."
    return f"{advice} This file has {a_few(names)}." if names else advice


def _about(found: Starts, plan: Plan, runs: int) -> str:
    state = plan.situation.state
    if found.disputed:
        when = f"From the end of the turn of entry {found.disputed}"
    else:
        when = f"From entry {found.entry}, {f'in round {state.round}' if state.round else 'before the fight'}"
    coming = "".join(
        f", {'as' if state.round else 'against'} {each.name}{' comes on' if state.round else ''}"
        for each in state.encounters.values()
    )
    ours, theirs = plan.tactics
    how = f"{ours} tactics" if ours == theirs else f"a {ours} party and {theirs} foes"
    return f"{when}{coming}: {counted(runs, 'run')}, with {how}."
