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
        ("[{“name”: “Bo”, “hp”: 3}]", "Bo"),
        ('[{"name": "Rat \\ud83d\\udc00", "hp": 3,}]', "Rat 🐀"),
        ('{"a":' * 48 + '[{"name": "Bo", "hp": 3,}]' + "}" * 48, "Bo"),
    ],
)
def test_json_may_have_comments_trailing_commas_and_curly_quotes(text, name):
    assert names(text) == [name]


def test_a_large_foundry_file_with_a_trailing_comma_loads():
    trappings = [item("trapping", f"Rope {number}", description="Long. " * 50) for number in range(60)]
    text = json.dumps([actor(*trappings, name=f"Maud {number}") for number in range(200)])[:-1] + ",]"
    assert len(text) > 4_000_000
    assert len(read(text)) == 200


@pytest.mark.parametrize(("end", "cause"), [("]", "limit of 2,000 combatants"), ("{", "not valid JSON")])
def test_large_json_that_is_past_a_limit_or_cut_short_is_refused(end, cause):
    text = "[" + "".join(f'{{"name": "Rat {number}", "hp": 3}},' for number in range(100_000)) + end
    with pytest.raises(Refusal, match=cause):
        read(text)
