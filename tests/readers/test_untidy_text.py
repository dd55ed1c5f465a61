"""JSON and Markdown as people edit and paste them. A strict parser for either would fail these."""

import json

import pytest

from events.errors import Refusal
from fightlog.readers.rosters.reader import read_roster
from tests.readers.files import actor, item

SCORES = "M WS BS S T I Ag Dex Int WP Fel W\n4 40 30 30 30 30 30 30 30 30 30 12\n"


def read(text):
    return read_roster(text.encode(), "paste").combatants


def names(text):
    return [combatant.name for combatant in read(text)]


@pytest.mark.parametrize(
    "label", ["**Skills:** ", "**Skills:**", "**Skills: **", "**Skills**: ", "**Skills: "]
)
def test_a_bold_label_is_read_even_where_markdown_would_not_make_it_bold(label):
    assert read(f"Keeper\n{SCORES}{label}Dodge 45\n")[0].sheet.dodge == 45


@pytest.mark.parametrize("title", ["## Keeper", "#Keeper", "**Keeper**", "### **Keeper:**"])
def test_a_name_may_be_a_heading_or_in_bold(title):
    assert names(f"{title}\n{SCORES}") == ["Keeper"]


def test_a_title_between_tildes_is_not_a_code_fence():
    assert names(f"~~~ Keeper ~~~\n{SCORES}") == ["~~~ Keeper ~~~"]


@pytest.mark.parametrize("paste", ["```json\n{}", "{}\n```", "```markdown\n```json\n{}\n```\n```"])
def test_code_fences_need_not_come_in_pairs(paste):
    assert names(paste.format('[{"name": "Bo", "hp": 3}]')) == ["Bo"]


@pytest.mark.parametrize("rule", ["", "|---|---|\n", "|:---|---:|:---:|\n"])
def test_a_markdown_table_may_have_any_rule_under_any_row_or_none(rule):
    assert names(f"|Name|W|WS|\n{rule}|Bo|9|40|\n{rule}|Al|9|40|\n") == ["Bo", "Al"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('[{"name": "Bo // the Eel,]", // a comment\n"hp":\xa03,},]', "Bo // the Eel,]"),
        ('/* A\ncast */ [{"name": "Bo “Eel”\tRat", /* hurt */ "hp": 3}]', 'Bo "Eel" Rat'),
        ("[{“name”: “Bo”, “hp”: 3}]", "Bo"),
        ('[{"name": "Rat \\ud83d\\udc00", "hp": 3,}]', "Rat 🐀"),
        ('{"a":' * 48 + '[{"name": "Bo", "hp": 3,}]' + "}" * 48, "Bo"),
    ],
)
def test_json_may_have_comments_trailing_commas_and_curly_quotes(text, name):
    assert names(text) == [name]


@pytest.mark.parametrize(("indent", "between"), [(None, "\n"), (None, " \r\n\r\n"), (2, "\n"), (2, "")])
def test_json_values_may_follow_one_another_and_their_strings_are_left_alone(indent, between):
    text = between.join(json.dumps({"name": name, "hp": 3}, indent=indent) for name in ("Bo}{Eel", "Al"))
    assert names(text) == ["Bo}{Eel", "Al"]


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ('"hp" 3}\n\n]', "line 3: .* colon"),
        ('"hp": 3}\n', "line 3: .* ']'"),
        ('"hp', "line 3: .* missing quote"),
        ('"hp": 3, "alias": "\\ud800"}]', "line 3: .* surrogate"),
        ('"hp": 1e999}]', "line 3: .* too big"),
        ('"hp": NaN}]', "'nan' is not a whole number"),
        ('"hp": 3, "hp": 4}]', "'hp' twice"),
    ],
)
def test_bad_json_is_refused_with_its_cause_and_place(rest, cause):
    with pytest.raises(Refusal, match=cause):
        read('[\n{"name": "Ééééééééééééééé",\n' + rest)


def test_toml_may_have_curly_quotes_and_a_minus_sign_from_a_word_processor():
    (bo,) = read('name = "Bo “Eel”"\nside = “foes”\nhp\xa0= 3\ndb = −5\n')
    assert (bo.name, bo.sheet.side, bo.sheet.db) == ('Bo "Eel"', "foes", -5)


def test_a_row_of_one_control_character_does_not_end_a_spreadsheet():
    rats = "".join(f"Rat {number},3\n" for number in range(20))
    assert names(f"Name,W\n{rats}\x01\nAl,9\n")[-1] == "Al"


def test_a_large_foundry_file_with_a_trailing_comma_loads():
    trappings = [item("trapping", f"Rope {number}", description="Long. " * 50) for number in range(60)]
    text = json.dumps([actor(*trappings, name=f"Maud {number}") for number in range(200)])[:-1] + ",]"
    assert len(text) > 4_000_000
    assert len(read(text)) == 200


@pytest.mark.parametrize(("end", "cause"), [("]", "limit of 2,000 combatants"), ("{", "not valid JSON")])
def test_large_json_that_is_past_a_limit_or_cut_short_is_refused(end, cause):
    text = "[" + "".join(f'{{"name": "Rat {number}", "hp": 3}},' for number in range(10_000)) + end
    with pytest.raises(Refusal, match=cause):
        read(text)
