"""Small files of invented content, in each of the shapes that the readers take."""

import csv
import io
import json
import re
import zipfile

from fightlog import Fight

ROSTER = """\
Name,Side,WS,S,T,Ag,Wounds,Melee,Weapon,Armour,Shield,DB,Count
Jörg O'Dare,heroes,45,40,40,35,14,60,sword,light,20,,
Fen Lurker,foes,35,30,30,30,8,,spear,none,,-5,3
"""
STAT_BLOCKS = """\
Ferry Cutthroat (Brass 2)
M WS BS S T I Agi Dex Int WP Fel W
4 41 36 37 34 30 33 28 26 30 27 12
Skills: Athletics 40, Dodge 44, Endur-
ance 47, Melee (Basic) 51, Melee
(Brawling) 46, Ranged (Crossbow)
45
Talents: Strike to Stun
Traits: Armour 2 (5), Weapon +7
Trappings: Dagger, Hand Weapon, Crossbow with 10 bolts,
Shield (Large), Rope

Reed Eel
M WS BS S T I Ag Dex Int WP Fel W
3 35 – 30 25 40 45 – 10 15 – 6
Traits: Amphibious, Weapon +5
"""
NOTE = """\
---
tags: [npc, river]
wounds: 20
---
# Eeler

| M | WS | BS | S | T | I | Ag | Dex | Int | WP | Fel | W |
|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|
| 4 | **43** | 31 | 36 | 38 | 29 | 34 | 27 | 26 | 32 | 25 | 13 |

> **Skills:** [[Rules/Dodge|Dodge]] 44, [Melee](melee.md) (Basic) 53<br>*Traits:* Armour 2

## Trappings
- ~~Halberd~~
- Club %% or a spear %%
- Shield <!-- Bow -->
"""
SECOND_EDITION = """\
Eeler
Career: Boatman
Main Profile
WS BS S T Ag Int WP Fel
43% 31% 36% 38% 34% 26% 32% 25%
Secondary Profile
A W SB TB M Mag IP FP
2 13 3 (4) 3 4 0 0 1
Skills: Dodge Blow (+10%), Gossip, Heal, Perception, Common Knowledge (the Fens)
Armour: Light Armour (Leather Jack)
Armour Points: Head 0, Arms 1, Body 1, Legs 0
Weapons: Hand Weapon (Club), Shield
"""
GERMAN_BLOCK = """\
Aalfänger
B KG BF ST WI I GW GS IN WK CH LP
4 43 31 36 38 29 34 27 26 32 25 13
Fähigkeiten: Ausweichen 44, Nahkampf (Stangenwaffen) 53
Merkmale: Rüstung 2, Waffe +7
Ausrüstung: Dolch, rostiger Speer und Schild
Er hat Angst vor jeder Armbrust.
"""
FRENCH_BLOCK = """\
Pêcheur
M CC CT F E I Ag Dex Int FM Soc B
4 43 31 36 38 29 34 27 26 32 25 13
Compétences : Esquive 44, Corps à corps (Armes d'hast) 53
Traits : Armure 2, Arme (Lance) +7
Possessions : dague, bouclier
"""
ATTACKS = """\
roll,at1,at2,at3
121-130,14FS,11CP,8AK
101-120,9A,7,5
5-100,0,-,
1-4,F,F,F
"""
CRITICALS = """\
Roll,A,B,C,D,E
01-50,A graze. +1H,+2H,+3H π,"Cut, and reeling. +4H 2∑",+5H 2∑∏
51-00,bleed:1,2∫,(-10),6(-10) (+20),It is over. dead
"""


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def delimited(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode()


def xlsx(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() else cell or None for cell in row])
    book.save(out := io.BytesIO())
    return out.getvalue()


def ods(rows, repeat_last=1):
    from odf import opendocument, table, text

    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="One")
    for cells in rows:
        row = table.TableRow(numberrowsrepeated=repeat_last if cells is rows[-1] else 1)
        for value in cells:
            cell = table.TableCell(valuetype="string") if value else table.TableCell()
            if value:
                cell.addElement(text.P(text=value))
            row.addElement(cell)
        sheet.addElement(row)
    book.spreadsheet.addElement(sheet)
    book.write(out := io.BytesIO())
    return out.getvalue()


def repacked(workbook, part, change):
    with zipfile.ZipFile(io.BytesIO(workbook)) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in (parts | {part: change(parts.get(part, b""))}).items():
            new.writestr(name, content)
    return out.getvalue()


def item(kind, name, effects=(), **system):
    return {"_id": name.lower(), "type": kind, "name": name, "system": system, "effects": list(effects)}


def skill(name, characteristic, advances, modifier=0):
    values = {"characteristic": characteristic, "advances": advances, "modifier": modifier}
    return item("skill", name, **{key: {"value": value} for key, value in values.items()})


def weapon(name, group="basic", equipped=True, **more):
    return item("weapon", name, weaponGroup={"value": group}, equipped={"value": equipped}, **more)


def actor(*items, name="Maud", wounds=(12, 12), effects=(), **system):
    scores = {"ws": 35, "bs": 30, "s": 32, "t": 38, "ag": 31, "int": 29, "wp": 40}
    characteristics = {key: {"initial": score, "modifier": 0, "advances": 0} for key, score in scores.items()}
    characteristics["ws"] |= {"modifier": 2, "advances": 5}
    status = {"wounds": {"value": wounds[0], "max": wounds[1]}}
    system |= {"characteristics": characteristics, "status": status}
    return {"name": name, "type": "npc", "system": system, "items": list(items), "effects": list(effects)}


def added(data, *picks, first="", **options):
    """A fight that has played the script `first` and then taken in a roster, and the roster's previews."""
    fight = Fight.in_memory()
    fight.run(first)
    roster = fight.setup().rosters.read(data.encode() if isinstance(data, str) else data, "cast")
    return fight, [preview for _, preview in fight.setup().rosters.add([roster], picks, **options)]


def noted(notes, *facts):
    """Whether one of the notes has all of these facts, whatever its other words."""
    return any(all(fact in note for fact in facts) for note in notes)


def quoted(notes):
    """For each note, the texts of the file that it quotes."""
    return [re.findall(r"(?<!\w)'(.*?)'(?!\w)", note) for note in notes]


def as_json(value):
    return json.dumps(value).encode()
