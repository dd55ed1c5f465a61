"""Finding a verb by a GM's own word, or by the name of a preset, an ability or a skill."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from core.basics.skills import ADVANCED_SKILLS
from events.text import slug
from fightlog.language.grammar import QUERIES, Argument, Grammar, Scene, grammar_of
from fightlog.language.guidance.usage import summary
from fightlog.language.naming.abilities import abilities_for
from fightlog.language.naming.skills import known_skills
from fightlog.language.tokens import spelling
from fightlog.language.vocabulary import VOCABULARY

_MOST_FOUND = 15
_LONGEST = 100  # letters that are searched for
_ENDING = re.compile(r"(?<=\w{3})(?:(?<=(\w))\1)?(?:ing|ed|es|s)$")
_PLACES = {what: place for place, what in enumerate(VOCABULARY)}
_SMALL_WORDS = ("a", "an", "the", "to", "of")


class Found(NamedTuple):
    verb: str
    summary: str
    argument: Argument | None = None  # that is filled in
    value: str = ""


class _Words(NamedTuple):
    """Those by which something is found, the most telling first."""

    verb: list[str]
    own: list[str]  # the GM's words for it, and the name that it is about
    related: list[str]  # its keys, or else its verb's words
    summary: list[str]

    def rank(self, word: str) -> int | None:
        """A whole word counts for more than its beginning."""
        stem = _ENDING.sub("", word)
        fits = [
            word in self.verb,
            word in self.own,
            *(any(each.startswith(stem) for each in some) for some in self),
        ]
        return fits.index(True) if any(fits) else None


def find(scene: Scene, typed: str) -> list[Found]:
    """Those that fit every word, the likeliest first. A name is found only if some word is about it."""
    words = _words(typed[:_LONGEST])
    words = [word for word in words if word not in _SMALL_WORDS] or words
    ranked = []
    for found, known in _catalogue(scene) if words else ():
        ranks, by_name = [known.rank(word) for word in words], known._replace(related=[])
        if None not in ranks and not (found.value and all(by_name.rank(word) is None for word in words)):
            place = _PLACES.get((found.verb, found.value), _PLACES.get((found.verb, ""), len(_PLACES)))
            ranked.append(((sum(filter(None, ranks)), len(_words(found.value)) > len(words), place), found))
    return [found for _, found in sorted(ranked, key=lambda each: each[0])[:_MOST_FOUND]]


@lru_cache(maxsize=4096)  # the same few hundred are split for every letter that is typed
def _words(*texts: str) -> list[str]:
    return [spelling(word) for word in slug(" ".join(texts)).split("-") if word]


def _catalogue(scene: Scene) -> Iterator[tuple[Found, _Words]]:
    for verb, command in scene.verbs().items():
        grammar, about = grammar_of(command), summary(command.__doc__)
        own = VOCABULARY.get((verb, ""), [])
        yield Found(verb, about), _Words([verb], own, _words(*grammar.arguments), _words(about))
        for argument in grammar.arguments.values():
            for value in _values(scene, grammar, argument):
                named = _words(value, *VOCABULARY.get((verb, value), []))
                yield Found(verb, about, argument, value), _Words([], named, [verb, *own], [])
    for verb, text in QUERIES.items():
        about = summary(text)
        yield Found(verb, about), _Words([verb], VOCABULARY.get((verb, ""), []), [], _words(about))


def _values(scene: Scene, grammar: Grammar, argument: Argument) -> Iterable[str]:
    """A name leads to the verb that uses it in play, and not to those that define or prepare it."""
    match grammar.verb, argument.key:
        case "mark", "mark":
            return dict.fromkeys((*scene.presets(), *scene.marks()))
        case "unmark", "mark":
            return scene.marks()
        case "use", "ability":
            return abilities_for(grammar, scene)
        case "check", "skill":
            return dict.fromkeys((*known_skills(scene.skills()), *ADVANCED_SKILLS))
        case "wield", "weapon":
            return [each for each in scene.weapons() if each not in scene.weapons(handless=True)]
        case "bring", "encounter":
            return scene.encounters()
        case "move", "to":
            return scene.zones()
        case "spend" | "clear" | "move" | "stun" | "wear", _ if argument.syntax.positional:
            return argument.syntax.choices
    return ()
