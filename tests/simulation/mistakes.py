"""Ways to get any command wrong, worked out from its arguments' types."""

from msgspec.structs import replace

from core.engine.dice import without_dice
from fightlog.language.grammar import grammar_of
from fightlog.language.writer import write

_ZONES = ("road", "road", "bridge", "bend", "door", "middle", "yard")


def _faces(random, old):
    first = random.choice([random.randint(6, 95), random.randint(70, 95)])
    return random.choice([(first,), (first, *old[1:]), (first, 0), (97, 0), (0,), (2,)])


def _other_value(random, argument, old, names):
    syntax = argument.syntax
    nearby = (old if isinstance(old, int) else 0) + random.choice([-60, -20, -1, 1, 20, 60])
    others = {
        "flag": lambda: not old,
        "faces": lambda: _faces(random, old),
        "reaction": lambda: None if old is not None else random.choice([(), (90,)]),
        "entry": lambda: max(nearby, 1),
        "number": lambda: min(max(nearby, syntax.low), syntax.high),
        "amount": lambda: random.choice([min(max(nearby, syntax.low), syntax.high), "1d6", "3d6+1"]),
        "score": lambda: random.choice([min(max(nearby, 0), 999), "+10"]),
        "ability": lambda: random.choice(["bless", "mend", "jinx", "dart"]),
        "abilities": lambda: (random.choice(["bless", "mend", "dart"]),),
        "skill": lambda: random.choice(["cool", "dodge", 40 if syntax.high else "t"]),
        "skills": lambda: {random.choice(["cool", "basic", "magick"]): random.randint(20, 80)},
        "preset": lambda: random.choice(["Hexed", "Poisoned", "Undead"]),
        "mark": lambda: random.choice(["Hexed", "Poisoned", "Undead"]),
        "removals": lambda: () if old else (random.choice(["db", "shield", "dodge"]),),
        "penalty": lambda: max(1, nearby),
        "numbers": lambda: () if old else (random.randint(1, 2),),
        "name": lambda: random.choice(names),
        "names": lambda: tuple(random.sample(names, random.randint(1, len(names)))),
        "choice": lambda: random.choice(syntax.choices),
        "choices": lambda: (random.choice(syntax.choices),),
        "encounter": lambda: random.choice(["ford", "den"]),
        "label": lambda: f"R{random.randint(1, 9999)}x",
        "weapon": lambda: random.choice(["sword", "maul", "bow", "unarmed"]),
        "zone": lambda: random.choice(_ZONES),
        "zones": lambda: () if old else (random.choice(_ZONES),),
    }
    return others[syntax.kind]() if syntax.kind in others else old


def mistyped(random, command, names):
    """The line of a command with one argument changed. Those that were given are the likelier."""
    arguments = list(grammar_of(type(command)).arguments.values())
    arguments += [one for one in arguments if one.value_in(command) != one.default] * 6
    if command.rolls and random.random() < 0.5:
        slot = random.choice(list(command.rolls))
        faces = (random.randint(1, 6), *command.rolls[slot][1:])
        return write(replace(command, rolls=command.rolls | {slot: faces}))
    if not arguments or random.random() < 0.05:
        return write(without_dice(command))
    argument = random.choice(arguments)
    change = {argument.field: _other_value(random, argument, argument.value_in(command), names or ["nobody"])}
    if argument.group:
        change = {argument.group: replace(getattr(command, argument.group), **change)}
    return write(replace(command, **change))
