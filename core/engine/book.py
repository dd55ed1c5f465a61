"""A rulebook: rules put together, so that commands can be decided and events folded."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar, get_args

from msgspec import Struct

from core.engine.decision import ACTION_DECLARED, COMMAND_DECIDED, Decision, F, HookPoint, Hooks
from core.engine.dice import OPEN_HIGH, OPEN_LOW, Dice, MissingDie
from core.engine.messages import ENDLESS_CHAIN, ENGINE_MESSAGES, MODULE_OFF, RuleRefusal
from core.engine.options import Option, Topic, by_the_options
from core.engine.renaming import remove_from, rename_in
from core.engine.rule import Clear, Decider, Enumerator, Fold, HelpGroup, Hook, Module, Rule
from core.engine.state import Combatant, RuleState, State
from events.base import Action, Advised, CombatantEvent, Command, Event, Overridden, Removal, Renaming
from events.dice import Term
from events.errors import Damaged
from events.facts import Cause
from events.setup.combatants import Carried

K = TypeVar("K")
V = TypeVar("V")

# What a fold raises on events that the rules could not have made, such as harm to nobody.
IMPOSSIBLE = (LookupError, ValueError, TypeError, AttributeError)
LONGEST_CHAIN = 20  # of hooks that answer each other's events
DO_NOT_FIT = "its events don't fit the fight before it"


class Verb(Struct, frozen=True):
    decide: Decider[Any]
    enumerator: Enumerator | None
    help_group: HelpGroup | None
    switch: Option[bool] | None  # of its module

    def is_in_play(self, state: State) -> bool:
        return self.switch is None or self.switch.of(state)


class ListedHook(NamedTuple):
    hook: Hook
    rule: Rule
    switch: Option[bool] | None


class _InForce:
    """The hooks that run while certain modules are on."""

    def __init__(self, listed: Iterable[Hook], events: Collection[type[Event]]) -> None:
        by_point: defaultdict[HookPoint[Any], tuple[Any, ...]] = defaultdict(tuple)
        hooks = list(listed)
        for hook in hooks:
            by_point[hook.point] += (hook.function,)
        self.hooks: Hooks = by_point.__getitem__
        self.may_object = ACTION_DECLARED in by_point
        # Each hook of COMMAND_DECIDED, with the events that it awaits if it only answers some.
        answers = [
            (hook, frozenset(e for e in events if hook.awaits and issubclass(e, hook.awaits)))
            for hook in hooks
            if hook.point is COMMAND_DECIDED
        ]
        self._answers = [(hook.function, awaited) for hook, awaited in answers]
        self._but_triggers = [(hook.function, awaited) for hook, awaited in answers if not hook.is_trigger]

    def answer(self, decision: Decision) -> None:
        """Each hook runs in its order. Those that await events go round again, until none has any news."""
        events, kinds, turn = decision.events, decision.kinds, 0
        heard: dict[object, int] = {}
        while turn < LONGEST_CHAIN:
            count = len(events)
            for answer, awaited in self._answers if decision.state.has_triggers else self._but_triggers:
                if not awaited:
                    if not turn:
                        answer(decision)
                elif not awaited.isdisjoint(kinds):
                    news, heard[answer] = events[heard.get(answer, 0) :], len(events)
                    if not (turn and awaited.isdisjoint(map(type, news))):
                        answer(decision, news)
            if len(events) == count:
                return
            turn += 1
        raise ENDLESS_CHAIN(most=LONGEST_CHAIN)


class Rulebook:
    """Nothing that it decides depends on the order in which the rules are listed, or were imported."""

    def __init__(self, version: int, rules: Iterable[Rule], modules: Iterable[Module] = ()) -> None:
        """Raises ValueError if two rules claim the same verb, event, key, code or place in an order."""
        self.version = version
        self.base_rules, self.modules = tuple(rules), tuple(modules)
        always = (_engine_rule(), *self.base_rules)
        switches: dict[Rule, Option[bool] | None] = dict.fromkeys(always)
        switches |= {rule: module.switch for module in self.modules for rule in module.rules}
        self.rules = tuple(switches)
        self.verbs = _verbs(switches)
        self.folds = _folds(self.rules)
        self.listed_hooks = _listed_hooks(switches)
        options = [option for rule in always for option in rule.options]
        for module in self.modules:
            own = [module.switch, *(option for rule in module.rules for option in rule.options)]
            for option in own:
                option.topic = module.topic
            options += own
        options.sort(key=lambda option: get_args(Topic).index(option.topic))
        self.orders = tuple(order for rule in self.rules for order in rule.orders)
        self.options: Mapping[str, Option[Any]] = _unique("option", ((one.key, one) for one in options))
        self.terms = _unique("term", (term for rule in self.rules for term in rule.terms.items()))
        self.messages = _unique("code", ((one.code, one) for rule in self.rules for one in rule.messages))
        self.states = _unique("state", ((state.key, state) for rule in self.rules for state in rule.states))
        self.carried_state: Mapping[str, RuleState[Any]] = {k: v for k, v in self.states.items() if v.carried}
        self.folds |= {event: self._rename for event in self.folds if issubclass(event, Renaming)}
        self.folds |= {
            event: partial(self._remove, fold)
            for event, fold in self.folds.items()
            if issubclass(event, Removal)
        }
        self._by_modules: dict[tuple[bool, ...], _InForce] = {}
        self._in_force = by_the_options(self._hooks_in_force)

    def _rename(self, state: State, event: Renaming) -> None:
        """No rule could fold this, since it reaches into what every rule keeps."""
        state.known((event.name,))
        if event.new != event.name and event.new in state.combatants:
            raise ValueError(event.new)
        rename_in(state, {event.name: event.new}, self.states)

    def _remove(self, own_fold: Fold[Removal], state: State, event: Removal) -> None:
        if event.name == state.active:
            raise ValueError(event.name)
        own_fold(state, event)
        remove_from(state, event.name, self.states)

    def with_rules(self, *rules: Rule) -> "Rulebook":
        return Rulebook(self.version, (*self.base_rules, *rules), self.modules)

    def decide(self, state: State, command: Command, dice: Dice, played_under: int = 0) -> Decision:
        """The decision holds the events, the state after them, and the command with nothing left unsaid.

        Raises Refusal, and never changes `state`.
        """
        return self.decide_in_place(state.copy(), command, dice, played_under)

    def decide_in_place(self, state: State, command: Command, dice: Dice, played_under: int = 0) -> Decision:
        """The same without the copy, for a state that is thrown away if the command is refused."""
        in_force, verb, options = self._in_force(state), self.verbs[type(command)], state.options
        decision = Decision(self, in_force.hooks, state, command, dice, played_under)
        if verb.switch or in_force.may_object:
            self._hear_objections(decision)
        try:
            verb.decide(decision, command)
            if state.options is not options:  # it may have switched a module
                in_force = self._in_force(state)
                decision.hooks = in_force.hooks
            in_force.answer(decision)
        except MissingDie as missing:
            missing.events, missing.state, missing.command = tuple(decision.events), state, decision.command
            raise
        dice.refuse_unused()
        return decision

    def decision(self, state: State, command: Command, dice: Dice) -> Decision:
        """One that changes `state`, and in which nothing has been decided yet."""
        return Decision(self, self._in_force(state).hooks, state, command, dice)

    def begin(self, state: State, command: Command, dice: Dice) -> Decision:
        """The same, once it has got past all other rules' objections and is ready for the verb's own."""
        self._hear_objections(decision := self.decision(state, command, dice))
        return decision

    def _hear_objections(self, decision: Decision) -> None:
        state, command = decision.state, decision.command
        actor = state.actor_of(command) if isinstance(command, Action) else None
        for refusal in self.objections(state, actor, command):
            if not actor:
                raise refusal
            decision.enforce(actor, refusal)

    def objections(self, state: State, actor: Combatant | None, command: Command) -> Iterator[RuleRefusal]:
        """What stands in a command's way, besides its own rule."""
        if actor and isinstance(command, Action):
            for hook in self.hooks(ACTION_DECLARED, state):
                yield from hook(state, actor, command)
        if (switch := self.verbs[type(command)].switch) and not switch.of(state):
            yield MODULE_OFF(module=switch.key)

    def evolve(self, state: State, events: Iterable[Event]) -> State:
        """Fold events into `state`, in place."""
        folds = self.folds
        for event in events:
            folds[type(event)](state, event)
        return state

    def evolve_stored(self, state: State, events: Iterable[Event], entry: int) -> State:
        """The same for events read from a file, which may not be ones that the rules could have made."""
        try:
            return self.evolve(state, events)
        except IMPOSSIBLE:
            raise Damaged(entry, DO_NOT_FIT) from None

    def hooks(self, point: HookPoint[F], state: State) -> Sequence[F]:
        """In their stated order, without those of modules that are off."""
        return self._in_force(state).hooks(point)

    def hooks_in(self, state: State) -> Hooks:
        return self._in_force(state).hooks

    def _hooks_in_force(self, state: State) -> _InForce:
        switches = tuple(module.switch.of(state) for module in self.modules)
        if switches not in self._by_modules:
            listed = (each for some in self.listed_hooks.values() for each in some)
            hooks = (hook for hook, _, switch in listed if switch is None or switch.of(state))
            self._by_modules[switches] = _InForce(hooks, self.folds)
        return self._by_modules[switches]

    def carried(self, who: Combatant) -> Carried:
        """What each rule says that this combatant takes into a new file."""
        carried = Carried(rule_state={k: v for k, v in who.rule_state.items() if k in self.carried_state})
        for rule in self.rules:
            for carry in rule.carriers:
                carried = carry(who, carried)
        return carried

    def label(self, term: Term) -> str:
        known = self.terms.get(term.rule)
        return known.label.format(who=term.who, note=term.note or known.usual_note) if known else term.rule

    def rule_behind(self, term: Term) -> str:
        known = self.terms.get(term.rule)
        return known.rule if known else ""

    def wording(self, cause: Cause | None, as_stored: str) -> str:
        """Today's words for a cause. Those stored with it serve where it has no code that we know."""
        with suppress(LookupError, TypeError):
            return self._worded(cause) if cause else as_stored
        return as_stored

    def _worded(self, cause: Cause) -> str:
        values = {key: self._worded(v) if isinstance(v, Cause) else v for key, v in cause.values.items()}
        return self.messages[cause.code].fill(values)


def _engine_rule() -> Rule:
    rule = Rule("engine", topic="Dice and checks")
    rule.option(OPEN_HIGH)
    rule.option(OPEN_LOW)
    rule.records(Advised, Overridden)
    rule.messages += ENGINE_MESSAGES
    return rule


def _unique(what: str, pairs: Iterable[tuple[K, V]]) -> dict[K, V]:
    found: dict[K, V] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"Two rules claim the {what} {key}.")
        found[key] = value
    return found


def _verbs(switches: Mapping[Rule, Option[bool] | None]) -> dict[type[Command], Verb]:
    _unique("verb", ((command.verb(), rule) for rule in switches for command in rule.deciders))
    return {
        command: Verb(decide, rule.enumerators.get(command), rule.help_groups[command], switch)
        for rule, switch in switches.items()
        for command, decide in rule.deciders.items()
    }


def _listed_hooks(switches: Mapping[Rule, Option[bool] | None]) -> dict[HookPoint[Any], list[ListedHook]]:
    listed = [ListedHook(hook, rule, switch) for rule, switch in switches.items() for hook in rule.hooks]
    _unique("order", ((f"{each.hook.order} when {each.hook.point.name}", each) for each in listed))
    by_point = defaultdict(list)
    for each in sorted(listed, key=lambda each: each.hook.order):
        by_point[each.hook.point].append(each)
    return dict(by_point)


def _folds(rules: Sequence[Rule]) -> dict[type[Event], Fold[Any]]:
    _unique("event", ((event.tag(), rule) for rule in rules for event in rule.event_folds))
    folds = {event: fold for rule in rules for event, fold in rule.event_folds.items()}
    clearers = defaultdict(list)
    for rule in rules:
        for event, clear in rule.clearers:
            clearers[event].append(clear)
    return folds | {
        event: _then_clear(folds[event], clears, issubclass(event, CombatantEvent))
        for event, clears in clearers.items()
    }


def _then_clear(fold: Fold[Any], clearers: list[Clear], is_about_one: bool) -> Fold[Any]:
    def clearing_one(state: State, event: CombatantEvent) -> None:
        fold(state, event)
        who = state.combatants[event.name]
        for clear in clearers:
            clear(who)

    def clearing_everyone(state: State, event: Event) -> None:
        fold(state, event)
        for clear in clearers:
            for who in state.combatants.values():
                clear(who)

    return clearing_one if is_about_one else clearing_everyone
