"""No page tells anyone to type a command, and the prompt still does."""

import re
from contextlib import suppress

import pytest

from core.rulebook import STANDARD
from fightlog import Refusal
from fightlog.commands.request import SCREEN
from fightlog.language.forms.fields import values_of
from fightlog.language.forms.model import Filled
from fightlog.language.forms.remedies import plain
from fightlog.language.reader import read
from fightlog.web.api import playing
from fightlog.web.errors import failure
from tests.simulation.gm import RandomGM
from tests.support import LONG, duel, has, new_fight, play, scene, submit, who

# A quotation of the language, a key, a flag of the shell, a blank to fill in, or the order to type.
TYPED = re.compile(
    r"`|\w=|(?<!\w)--\w|\bNAME\b|For example|fightlog |(?:\bType|(?:and|or|then) type) (?!more of)"
)
# A user's own word, and the line that a challenge or a waiting turn cites.
CITED = re.compile(r"(?<!\w)'[^']*'|(?:asking for|before) `[^`]*`")
# The line that heads a correction, or stands for an entry that has no sentence.
HEADING = re.compile(r"(?m)^ ?[\d–]+  (?:fix|insert|Undid|Redid|.*: nothing changes)\b.*")


def typed_in(texts):
    return [text for text in texts if TYPED.search(CITED.sub("", text))]


def sent(fight, line, **how):
    """What the GM screen gets for a form or a button."""
    try:
        return playing.submit(
            fight, line, fight.head().number, f"click {fight.head().number} {line}"[:64], **how
        )
    except Refusal as refusal:
        return failure(refusal, for_players=False)[0]


def press(fight, answer, label):
    (remedy,) = (each for each in answer.remedies if each.label == label)
    return sent(fight, remedy.line or Filled(remedy.verb, remedy.values))


def test_every_message_is_plain_and_so_is_what_a_page_makes_of_its_advice():
    messages = STANDARD.messages.values()
    assert typed_in(each.text for each in messages) == []
    worded = [each.text + " " + each.advice for each in messages]
    assert len(typed_in(worded)) > 50
    assert typed_in(map(plain, worded)) == []


def test_the_help_of_every_form_field_option_and_term_is_plain():
    screen = duel(options="gritty=on armoury=on").screen()
    forms = [screen.form(each.verb) for each in screen.verbs()]
    assert len(forms) > 80
    texts = [each.summary for each in screen.verbs()] + [each.help for each in forms]
    texts += [text for each in forms for field in each.fields for text in (field.help, field.label)]
    assert typed_in([*texts, *(each.rule for each in STANDARD.terms.values())]) == []


@pytest.mark.parametrize("seed", range(40 if LONG else 3))
def test_the_refusals_replies_and_timeline_of_random_play_are_plain(seed):
    gm, shown, refusals = RandomGM(seed, modules=seed % 3 == 1, field=seed % 3 == 2), [], 0
    fight = gm.begin()
    for _ in range(150):
        line = gm.line(fight, history=0.1)
        with suppress(Refusal, AttributeError, KeyError):  # or else it stays a line, as a button sends it
            command = read(line, scene(fight))
            if command.verb() not in ("fix", "insert", "table"):
                line = Filled(command.verb(), values_of(command))
        answer = sent(fight, line)
        while question := getattr(answer, "question", None):
            shown += [question.text if not question.preview else "", *question.so_far]
            shown += question.preview.warnings if question.preview else []
            try:
                answer = playing.answer(fight, question, gm.answer(question))
            except Refusal as refusal:
                answer = failure(refusal, for_players=False)[0]
        refusals += hasattr(answer, "error")
        told = answer.error if hasattr(answer, "error") else answer.text
        shown.append(HEADING.sub("", told))
        shown += [each.label for each in answer.remedies]
    shown += [text for each in playing.view(fight, pages=9).passages for text in each.lines if "`" in text]
    assert refusals > 10
    assert typed_in(shown) == []


def test_what_a_phone_is_told_in_random_play_is_plain():
    gm, shown = RandomGM(1, modules=True), []
    fight = gm.begin(play("add Ann side=heroes hp=900", fight=new_fight()))
    seat = fight.seating().seat(fight.seating().give("Ann")[1])
    for _ in range(120):
        line = gm.line(fight)
        try:
            shown.append(seat.do(line.rpartition(": ")[2]).text)
        except Refusal as refusal:
            shown.append(failure(refusal, for_players=True)[0].error)
        with suppress(Refusal):
            fight.do(line)
    assert len(set(shown)) > 20
    assert typed_in(shown) == []


def test_the_command_bar_is_answered_in_the_language_and_a_button_is_not():
    fight = duel()
    assert "`end` the fight first" in sent(fight, "rest", typed=True).error
    refused = sent(fight, "rest")
    assert (refused.error, [each.verb for each in refused.remedies]) == ("Nobody rests in a fight.", ["end"])


def test_advice_opens_the_other_verbs_form_with_what_it_names_filled_in():
    fight = duel("kill Bob")
    assert press(fight, sent(fight, Filled("fate", {"name": "Bob"})), "Edit…").written
    assert sent(fight, Filled("fate", {"name": "Bob"})).written


def test_a_module_that_is_off_is_turned_on_with_one_button():
    fight = duel()
    press(fight, sent(fight, Filled("temper", {"name": "Ann"})), "Turn gritty on")
    assert "temper" in [each.verb for each in fight.screen().verbs()]


def test_a_replys_hint_is_typed_at_the_prompt_and_a_button_on_the_screen():
    assert "`reveal Bob`" in submit(duel(b="hidden"), "attack Bob roll=10").text
    fight = duel(b="hidden")
    press(fight, sent(fight, "attack Bob roll=10"), "Reveal Bob")
    assert not who(fight, "Bob").hidden


def test_a_rules_remark_comes_with_its_typed_advice_only_in_the_reply():
    fight = duel()
    assert "`edit NAME -ob`" in fight.do("edit Ann skill.sword=70").text
    assert "`" not in fight.do("log").text


def test_the_warning_before_a_rest_that_kills_names_no_command():
    fight = play("add Ann side=heroes hp=20; damage Ann 41")
    assert "`clear" in submit(fight, "rest").text
    assert typed_in([sent(fight, "rest").question.text]) == []


def test_a_gms_own_words_are_never_reworded():
    fight = duel()
    assert (
        "Type `end` when `why` fails"
        in sent(fight, Filled("note", {"text": "Type `end` when `why` fails"})).text
    )
    assert (
        plain("There is nobody called '`end`'. D`arcy hit D`arcy.")
        == "There is nobody called '`end`'. D`arcy hit D`arcy."
    )


def test_a_small_die_is_told_once():
    fight = duel("grit Ann willpower=10", options="gritty=on")
    assert sent(fight, "roll d6 roll=4").text.count("4") == 1
    assert "The d6 showed 4." in sent(fight, "stress Ann roll=10 roll.d6=4").text


def test_neither_the_reply_nor_the_timeline_tells_of_a_turn_between_a_mobs_blows():
    fight = play(
        "option seed=1; add Ann hp=200; add Rat count=3 side=rats hp=9 ob=0; start Rat1 Rat2 Rat3 Ann"
    )
    fight.do("mark Rat2 Dazzled rounds=1")
    reply = submit(fight, "rats: attack Ann roll=20", sender=SCREEN).text
    timeline = "\n".join(line for each in playing.view(fight).passages[-5:] for line in each.lines)
    for told in (reply, timeline):
        assert re.findall(r"(\w+)'s turn\.", told) == ["Ann"]
        assert has(told, "Rat2", "no longer", "Dazzled")


def test_staunching_a_group_in_which_nobody_bleeds_writes_nothing():
    fight = duel("add Cy side=heroes hp=9")
    assert sent(fight, "staunch heroes").code == "not-bleeding"
    assert fight.status().entry == 5
