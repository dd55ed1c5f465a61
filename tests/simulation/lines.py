"""What the random GM types. A new verb gets its row in BASE, or in MODULES, and then every suite plays it.

A row's first word is its weight, and `;` parts lines that go together. A row of weight 0 is typed only while
one of its verbs is wanted. Each {hole} is filled afresh, by `RandomGM._fill`. {a|b} is a choice, and
{1..9} a number.
"""

BASE = """
30 attack {foe} {roll} {manner} {defence}
3 {name}: attack {name} {roll} force {defence}
2 {name}: interrupt attack {active} {roll}
30 next
4 add {new} {sheet}
1 add {new} count=2 {sheet}
1 edit {name} {change}
6 start
2 start {name} {name}
1 end
1 order {name} {name}
1 leave {name}
2 join {name}
2 option {option}
3 option {house_rule}
1 option {wound-hp=4|wound-hp=default|db-base=50|hurt-at=90|down-at=10|down-at=-20|hit-at=91|open-high=91}
1 note "a note" {public|}
1 weapon {flail|sword} bonus={small} fumble={small} critical={crush|slash|heat}
1 table
1 table;option criticals=tables; attack {foe} total=130 {covered=yes|covered=no|} force
1 either-or table; untable slash
2 either-or table; option criticals=tables; attack {foe} total=115 force; settle {same} {dead|dies:2}
6 parry {tens}
3 resist {name} {roll}
4 resist {roll}
1 option criticals=choice; attack {foe} total=130 force; choose {damage|hinder|shed}
4 {foe}: parry 20 force; attack {same} {roll} pool=10 {shield||}
1 stun {foe} unconscious 2; finish {same} force
1 move {walk|jog|run|sprint}
2 stand
1 prone force; stand force
1 prone
2 load
3 wield {weapon}
1 spend {perception|lock|30|power}
1 {name}: forfeit {tens}
1 spend lock; {abandon|next}
1 staunch {name}
1 bleed {name} 2; staunch {same} force
1 option death={lingering|lingering|hits|never} linger={1|2|6}
2 ready "a noise"
1 {foe}: ready "a shout" force; {same}: interrupt attack {active} {roll}
1 orient {roll}
2 {name}: check {endurance|dodge|55} {vs=75|} {roll}
2 damage {name} {tens}
5 heal {name} {tens} {magic||}
3 stun {name} {stunned|no-parry|downed|unconscious} {1|2}
2 bleed {name} {1|2}
2 injure {name} {tens} at={leg|arm}
1 kill {name}
1 effect {name} "+5H stunned:1 bleed:1 injury:10:leg"
3 clear {name} {stun|bleed|injuries|penalties|dying|all}
2 {name}: aid {name} injury=1 {roll} {force|}
1 aggravate {name} injury=1
1 ease {name} 5 injury=1
1 end; injure {foe} 60; rest {same} days=60 roll=1,99,50; condition {same} "in the cold" injury=1
1 attack {foe} total=40 partial=knocked-back
1 add {new} {sheet} carried="{carried}"
3 rest days={tens} place={wilds|hospital}
4 mark {name} {mark}
1 mark {foe} Venomed hp=-1d6 remind="it burns" rounds=1d3; next; next; next
1 mark {foe} Warded ward={10|2d10}; damage {same} {tens}
1 mark {foe} Undead; effect {same} "stunned:1 bleed:1"
1 mark {foe} Hexed {rolls=-10|ob=+10|lasting}; unmark {same} Hexed
1 preset {Hexed|Frightened} {rolls=-20|db=+10 rounds=2|hp=+3 days=20}
2 mark {name} {Keen ob=+10|Weak rolls=-10|Seared hp=-1d4} from={name} rounds={1|2} {until=source-falls|}
1 mark {name} Aimed {ob=+20|rolls=+10|db=+10 against=ranged} until={used|turn|hurt}
1 mark {foe} Ablaze; mark {same} Ablaze; unmark {same} Ablaze {1|}
1 mark {active} {Sick rolls=-10 save=endurance|Entangled|Broken}; next
2 mark {active} {Venom|Venom secret}; attack {foe} total=130 force
1 mark {name} {Fear|Terror}
1 weapon sword inflicts={Poisoned|Ablaze|none} {resist=dodge|}
1 {side}: check cool vs=90 fail={leave|Frightened} {roll}
2 edit {active} knows=bless,mend,jinx,dart,fireball; use {bless|mend|jinx|daunt} {group} force
2 use {dart|fireball} {group} {roll} {defence} force
1 ability hex {gives=Blessed|attack=crush area|heal=2d6} skill=pray vs=60 uses=2; use hex {group} force
1 edit {active} {ammo=1|ammo=0|melee=+20|skill.cool=+5}; wield bow force; attack {foe} {roll} force
2 edit {name} turns={1|2|2|3}
1 add Asp {sheet} encounter=ford; premark ford Asp {Venom|Fear}; bring ford Asp; discard ford Asp {Venom|}
1 {damage|heal|bleed} {name} {1d6|2d4+1} {roll=3||}
1 roll {2d10|1d100+5} "the weather" {public|}
1 edit {foe} fate=2; kill {same}; fate {same}
1 edit {foe} fate=1; effect {same} dies:3; fate {same}
1 edit {foe} db=10 skill.cool=50; {same}: check cool {roll}; edit {same} {-db|-skill.cool}
1 edit {name} {attacks=2|alias=Shape|skill.basic=70|wp=45}
1 edit {foe} hidden; reveal {same}
1 rename {name} {new}
1 rename {foe} {new}; add {same} {sheet}
1 add {new} count=2 together {sheet} hp=4d20 {initiative|}
1 delay
2 delay after={name}
1 {name}: attack {active} {roll} opportunity {with=unarmed|damage=12|}
1 weapon bolt attack=spell critical=crush; edit {active} skill.magick=60; attack {foe} with=bolt {roll}
3 next standing
2 {side}: attack {side} {roll} {defence}
1 attack {side} area {roll} {defence} force
1 {side}: check {cool|endurance} vs=75 {roll}
1 {damage|heal} {group} {5|1d10}
1 mark {group} {mark}
1 leave {group}; join *
2 add {Orc|Rat} {sheet} {count=2|count=2 together|hp=9d10} encounter=den; bring {encounter} {initiative||}
1 add Newt {sheet} encounter=marsh; revise marsh as=fen; bring fen; discard fen
1 add Bat {sheet} encounter=ford; revise ford Bat {count=2|hp=70|-bs}; bring ford Bat; discard ford {Bat|}
1 add Imp {sheet} encounter=den; end {retire|}; start encounter={encounter}
1 retire {name}
1 retire {foe}; add {same} {sheet}
1 {name}: challenge {latest} {mod=+10|} reason="not so"; {uphold|overrule} {latest}
1 attack {foe} {roll} force; {same}: challenge {latest} mod=-20; next; uphold {challenge}
1 overrule {challenge} reason="too late"
0 injure {foe} 30; {name}: aid {same} injury=1 force; aggravate {same} injury=1; ease {same} 5 injury=1
0 damage {foe} 3; fix {first} 5
0 damage {foe} 3; drop {first}
0 damage {foe} 3; insert {first} heal {same} 1
0 spend lock force; abandon
0 damage {foe} 3; {name}: challenge {first} reason="too much"; {uphold|overrule} {latest}
0 leave {foe}; join {same}
0 add Elk side=foes hp=50 encounter=wood; revise wood Elk count=2; bring wood; discard wood
0 ability ward gives=Sheltered; use ward force
0 add Eel side=foes hp=50 encounter=pond; premark pond Eel Venom; discard pond
0 bleed {foe} 2; staunch {same} force
1 wield crossbow force; attack {foe} force; load force
1 option initiative=simultaneous; attack {foe} total=130 force; end; start
1 field {open|doorway|bridge|ambush|none}
1 zone yard {cover=20|holds=1|rough}; place {group} yard
1 zone yard; place {foe} yard; bombard yard {ability=fireball|with=unarmed} {roll} force
"""
MODULES = """
4 grit {name} {luck=9|willpower=6|kits=2|boneless|no-vitals|spot=60|goal=gold|vice=dice|natural=light} kits=1
1 traits {weapon} {close|shank|garotte|penetrate|sunder|reach|load|long-load}
2 prepare {bonus|damage}
2 sneak {foe} {trusted|}
1 notice watchful={nobody|players|foes|both} hiding={nobody|both}
2 luck {name} {retry|}
2 motive {name} {goal|vice|vice refused}
8 {strike} {foe} {roll} {defence}
3 {name}: {intercept|impale} {active} {roll} {force|}
2 {name}: release
2 kit {name} {stabilise|cure|heal} {roll}
1 offhand {dagger|mace|}
1 temper {name}
1 cast {2|5}
1 stress {name} {roll}
1 temper {foe}; stress {same} {roll}; {breather|rest}
1 breather
4 wear {name} {piece} {stasis-field|conversion-field|} {always=2|} {force|force|manual}
2 stasis
1 edit {foe} int=10; wear {same} powered manual
1 wear {foe} conversion-field force; attack {same} total=120 force; flash {same} {name}
1 grit {foe} luck=9 vice=dice; luck {same}; motive {same} vice
1 grit {active} willpower=4 kits=1; cast {2|9} force; damage {foe} 60; kit {same} stabilise total=150 force
1 grit {active} kits=1; damage {foe} 5; kit {same} heal {roll} force
1 grapple {foe} total=150 force; release
1 edit {foe} weapon=spear; {same}: impale {active} {roll}
1 wield warpick force; penetrate {foe} total=190 force
1 wield garotte force; attack {foe} total=190 force
1 wield garotte force; attack {foe} total=190 force; next; next; next; next
1 wield maul force; edit {foe} armour=heavy; sunder {same} total=250 force
1 wear {active} stasis-field force; stasis force; {foe}: attack {active} total={90|150} force
1 prepare damage force; sneak {foe} trusted force; grit {same} no-vitals; attack {same} {roll} force
1 wield warpick force; grit {foe} no-vitals; sneak {same} trusted force; penetrate {same} {roll} force
1 option shield=armour; wear {foe} {piece} {always=3|} force; {attack|grapple} {same} total=140 force
1 grapple {foe} total=150 force; {same}: {attack|grapple} {active} {roll} force; move force
1 wield sword force; offhand dagger force; attack {foe} total=170 force
0 end; temper {foe}; stress {same} roll=10; breather
"""
# What corrections find hardest: injuries that later lines name, and turns that come and go.
WOUNDS = """
8 injure {name} {tens} at={leg|arm|head} "{unique}"
3 attack {foe} total={150|200} {crit=90|crit=75,?|} force
5 {hurt}: check dodge {exempt|invoke}={injury} {roll}
3 {hurt}: attack {name} {roll} exempt={injury} force
3 {name}: aid {hurt} injury={injury} {roll} force
2 {name}: aid {hurt} {roll} force
2 {ease|aggravate|clear} {hurt} injury={injury}
2 clear {hurt} {injuries|infection} injury={injury}
2 ease {hurt} 5 injury={injury}
1 rename {hurt} {new}
1 rename {foe} {new}; add {same} {sheet}
2 end; rest days={3|10|30} {roll}; start
2 end; rest {hurt} days=30 roll.{same}.{injury}={20|60|90}; start
1 option initiative={once|simultaneous}; next; next; next; next
"""
TURNS = """
20 next
6 attack {foe} {roll} {mod=80|}
2 kill {name}
2 bleed {name} 9
1 leave {name}
1 join {name}
1 join {name} before={name}
2 add {new} {sheet} ag={10|90}
1 edit {name} ag={10|90}
1 order {name} {name}
1 orient total={55|65}
1 end; start
1 end; start roll.{name}=9,?
2 option initiative={once|each-round|each-round|simultaneous}
1 next roll.{name}={3,4|9,?}
2 delay after={name}
1 rename {name} {new}
1 mark {name} {Poisoned|Broken|Ablaze}
1 mark {name} Blessed from={name} rounds=2
2 edit {name} turns={1|2|2}
1 add {new} {sheet} initiative
1 retire {foe}; add {same} {sheet}
"""
# A campaign, in which the same names come again and again.
ENCOUNTERS = """
10 next
8 attack {foe} {roll} {mod=80|} force
2 injure {name} {tens} at={leg|arm} "{unique}"
2 ease {hurt} 5 injury={injury}
3 add {Orc|Rat} {sheet} {count=2|} encounter={ford|den}; bring {encounter}
1 revise {encounter} {Orc|Rat} {count=3|hp=70}
3 end retire; rest days={3|10}; start encounter={encounter}
2 retire {name}
2 retire {foe}; add {same} {sheet}
1 kill {name}
1 rename {name} {new}
1 add {new} {sheet}; start
1 option initiative={once|each-round|simultaneous}
"""
# Turns of many blows, which stop for the stunned to resist if the prompt or the screen sends them.
MOBS = """
12 {allies}: attack {opponent} total={105|120} effect=stunned:{1|2} {defence}
8 {allies}: attack {opponents} {roll} mod={0|80} {effect=stunned:1|}
6 edit {active} attacks={2|3}
4 add {new} count=3 together {sheet} hp=300
8 resist {offered} {roll}
6 heal {name} 200; clear {name} stun
4 start
4 either-or table; option criticals=tables; wield sword force; attack {opponent} total=130 crit=20 force
"""
# Who is where. A GM with a field also begins on one.
FIELD = """
14 attack {opponent} {roll} {pace=walk|pace=walk|pace=jog|pace=run|charge} {defence}
6 attack {near} {roll} {flank=off|cover=0|rear||||} {defence}
8 move to={zone} {force||||}
5 place {name} {zone}
1 place {group} {zone}
1 place {name} off
2 zone {zone} {holds=1|holds=0|cover=25|rough|rough=off|walled|walled=off|hidden|hidden=off|x=2 y=1}
1 zone {zone} {next|unlink}={zone}
1 zone {yard|cave} next={zone} {hidden||}
1 zone {zone} remove
1 add {new} {sheet} zone={zone}
4 {allies}: attack {opponents} {roll} {charge|||}
2 edit {active} knows=fireball; bombard {zone} ability=fireball {roll} shields={near}
2 edit {active} knows=fireball; attack zone={zone} area ability=fireball {roll} {mod=60|}
3 edit {opponent} shield=20 weapon=sword; wield bow force; attack {same} shield force; attack {same} force
1 edit {active} weapon=spear; attack {opponent} {roll}
1 move to={zone}; {opponent}: attack {active} opportunity {roll}
1 add Gnat {sheet} encounter=fen; field {doorway|ambush} encounter=fen; end; start encounter=fen
1 zone pit encounter=fen party; add Toad {sheet} encounter=fen zone=pit; bring fen
2 start; field {open|doorway|bridge|ambush}
"""
# Corrections that later names and injury numbers must follow, which random ones seldom are.
REFERENCES = """
1 fix {2..5} name={new}
1 insert {recent} injure {name} 15 at=hand
1 {name}: check dodge exempt=1 invoke=2
"""
