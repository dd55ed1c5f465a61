"""The table options, and how their values are read."""

import re
from typing import NamedTuple

from core.engine.state import State
from events.errors import Refusal
from events.text import quote_input, suggestion

_NUMBER = r"[+-]?[0-9]{1,3}"


class Option(NamedTuple):
    key: str
    default: str
    help: str
    choices: tuple[str, ...] = ()
    pattern: str = r".{1,40}"  # for a value that is not a choice
    form: str = "up to 40 characters"

    def accepted(self, value: str) -> str:
        if self.choices:
            if value.lower() not in self.choices:
                advice = suggestion(value, self.choices)
                raise Refusal(f"{quote_input(value)} is not a value of the option {self.key}. {advice}")
            return value.lower()
        if not re.fullmatch(self.pattern, value):
            raise Refusal(f"{quote_input(value)} is not a value of the option {self.key}. Give {self.form}.")
        return value


def one_of(key: str, choices: str, help: str) -> Option:
    """The first choice is the default."""
    values = tuple(choices.split())
    return Option(key, values[0], help, values)


def _bonus(key: str, default: int, help: str) -> Option:
    return Option(key, str(default), help, pattern=_NUMBER, form="a whole number under 1000")


OPTIONS: dict[str, Option] = {
    option.key: option
    for option in (
        one_of("attack-low", "on off", "whether attacks are open-ended downward too"),
        one_of("ranged-ob", "agility weapon", "whether Agility − 30 adds to the ranged OB"),
        one_of("initiative", "once each-round simultaneous", "when initiative is rolled, and harm lands"),
        _bonus("flank", 15, "the bonus from the flank"),
        _bonus("rear", 35, "the bonus from the rear"),
        _bonus("surprised", 20, "the bonus against a surprised target"),
        one_of("armour", "damage db severity", "what armour is taken from, or added to"),
        one_of("partial", "off-balance prone none", "what a total of 76 to 100 does"),
        one_of("criticals", "tables manual choice", "how a critical's effects are found"),
        Option(
            "severities",
            "10,25,40,55,70",
            "the damage that earns severity A, B, C, D and E",
            pattern=r"[1-9][0-9]{0,2}(,[1-9][0-9]{0,2}){4}",
            form="five rising numbers, such as 10,25,40,55,70",
        ),
        one_of("dodge-prone", "off on", "whether dodging leaves the defender prone"),
        one_of("stun-tick", "start end", "when in an activation a round of stun goes"),
        one_of("death", "hits never", "whether hit points under minus the maximum kill"),
        Option("party", "", "the players' side, if it is not heroes, party or players"),
        Option("seed", "", "fixes the engine's dice"),
    )
}


def option(state: State, key: str) -> str:
    return state.options.get(key) or OPTIONS[key].default


def severity_thresholds(value: str) -> list[int]:
    return [int(threshold) for threshold in value.split(",")]
