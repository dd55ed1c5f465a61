"""What is typed for the twins: in the open to both, or in secret to one."""

from tests.secrecy.laws.results import (
    LURKER,
    MASKED,
    SECRET_MARK,
    SECRET_SPELL,
    SECRET_WEAPON,
    STALKER,
)
from tests.support import state_of

# As in tests/simulation/lines.py. Here a {foe} is never a {hero} or a {lurker}.
NEWCOMERS = """
3 add {new} hidden side={foes|foes|heroes} hp=60 ob=50 ag={10..60}
1 note ambush
"""
# The last row is more entries than lie between two snapshots.
SECRETS = (
    NEWCOMERS
    + """
2 insert {recent} note ambush
1 insert {recent} add {new} hidden hp=60
1 damage {foe} 1
1 edit {foe} db={10..60}
1 {foe}: parry 1 force
3 fix {foe_added} dodge={10..60}
1 fix {foe_added} wounds={8..30}
1 insert {recent} damage {foe} 1
1 {foe}: check endurance
1 {lurker}: sneak {hero} force
1 {foe}: attack {lurker} force
1 {foe}: grapple {lurker} total=150 force
3 {lurker}: ready "a noise" force; {same}: interrupt move force
1 edit {lurker} hidden
1 edit {foe} hidden=off
1 kill {lurker}
1 leave {lurker}
3 mark {hero} Hex secret rolls=+1 ob=+1 db=+1 remind="it itches" rounds=1d6
1 mark {hero} Doom secret rolls=+1 days=9
1 mark {foe} Plot secret lasting ob=+1
1 unmark {hero} Doom
1 mark {foe} Glamour secret ward=1
2 insert {recent} mark {hero} Doom secret rolls=+1 lasting
1 preset Trap rolls=-10
1 roll 2d10 "for the ambush"
1 edit {foe} fate=3 skill.lore={10..60}
1 rename {lurker} {new}
1 mark {lurker} {Poisoned|Fear|Venom}
1 mark {hero} Jinx secret rolls=+1 from={foe} rounds=2 save=cool
1 edit {foe} {knows=jinx,mend|ammo=99}
1 ability trap gives=Poisoned
1 {lurker}: use {bless|mend} force
1 edit {lurker} alias=Figure
1 add {new} side=foes hp=60 encounter=ambush
1 revise ambush {lurker} hp=9
1 discard ambush
1 add {new} hidden hp=60 encounter=trap; bring trap; discard trap
1 retire {lurker}
3 place {lurker} {zone}
2 zone vault next={zone} hidden {cover=30|walled|holds=1|x=1 y=0}; place {lurker} vault
1 zone vault next={zone},{zone} hidden
1 zone vault remove
1 {lurker}: move to={zone} force
1 {lurker}: attack {foe} total=10 force
1 field ambush encounter=trap
2 drop {secret}
1 fix {secret} note trap
1 note trap; undo
1 note trap; undo; redo
"""
    + f"""
2 weapon {SECRET_SPELL} attack=spell; edit {{lurker}} skill.magick=60
1 weapon {SECRET_WEAPON} bonus=20; add {{new}} hidden hp=60 weapon={SECRET_WEAPON}
1 weapon {SECRET_WEAPON} hands=0; add {{new}} hp=60 weapon={SECRET_WEAPON} encounter={SECRET_WEAPON}s
2 preset {SECRET_MARK} db=+1 secret; mark {{hero}} {SECRET_MARK}; drop {{first}}
1 {"; ".join(["note filler"] * 55)}
"""
)
OPENLY = (
    """
1 {hero}: check endurance; reroll {first}
3 {hero}: check cool
10 next
1 weapon spark attack=spell; {hero}: attack {foe} with=spark total={60..120} force
1 edit {foe} hidden
1 edit {foe} hidden=off
3 heroes: check cool vs=75 total={60..120}
2 mark {foes|heroes} Blessed
1 mark {foe} {Fear|Venom}; {same}: attack {hero} total=120 force
1 {hero}: use {bless|jinx} {foe} force
1 {foe}: use {mend|jinx} {hero} force
1 attack foes area total={60..120} force
1 foes: attack heroes total={60..120} crit=50,50
1 next standing
2 {hero}: move to={zone} force
1 {hero}: bombard {zone} ability=fireball total={60..120} force
1 {foe}: bombard {zone} ability=fireball total={60..120} force
1 end; rest days=2; start
1 option initiative={once|each-round|simultaneous}
1 {hero}: attack {foe} total={60..120} force
"""
    + f"""
1 {STALKER}: attack {{hero}} total=120 force
1 mark {STALKER} Venom; {STALKER}: attack {{hero}} total=120 force
1 mark {{hero}} Watched db=-5 from={STALKER} rounds=1
1 {STALKER}: grapple {{hero}} total=150 force
2 {{hero}}: attack {STALKER} total={{60..120}} mod=-30 effect=hits:1 force
1 {{hero}}: sneak {STALKER} trusted force
1 {MASKED}: attack {{hero}} total={{60..120}} force
1 {{hero}}: grapple {MASKED} total=150 force
"""
)
# Two blows in a turn, between which the one who is struck may resist.
STOPPING = """
3 edit {active} attacks=2; {active},{foe}: attack {hero} total=60 effect=stunned:1 pool=0
1 edit {active} attacks=2; {active},{hero}: attack {foe} total=60 effect=stunned:1 pool=0
"""


def of_kind(kind, state):
    def kind_of(who):
        if who.name.startswith(LURKER):
            return "lurker"
        return "hero" if who.sheet.side == "heroes" else "foe"

    return [who.name for who in state.survivors() if kind_of(who) == kind] or ["nobody"]


def names(fight, kind):
    return of_kind(kind, state_of(fight))
