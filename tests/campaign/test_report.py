import re

from tests.campaign.scene import AT_THE_FORD, camp, campaign
from tests.support import play
from tests.table.close_fight import CLOSE_FIGHT


def chapters(played, **how):
    page = "".join(played.export("html", **how)).partition('id="totals"')[0]
    return page.split('<section class="chapter">')[1:]


def charted(chapter):
    return re.findall(r'aria-label="(\w+) ends at (-?\d+)', chapter)


def test_the_report_has_a_chapter_a_chart_and_statistics_for_each_fight():
    first, second = chapters(campaign())
    assert ("<h2>Fight 1: ford</h2>" in first, "<h2>Fight 2: The far bank</h2>" in second) == (True, True)
    assert (charted(first)[2], charted(second)[2]) == (("Goblin1", "-25"), ("Goblin1", "15"))
    assert "<td>Goblin1</td><td>0</td><td>45</td>" in first
    assert "<td>Goblin1</td><td>0</td><td>5</td>" in second


def test_a_chapter_leaves_out_the_unretired_dead_of_earlier_fights():
    _, second = chapters(camp(AT_THE_FORD.replace("end retire", "end"), "start encounter=bridge"))
    assert [name for name, _ in charted(second)] == ["Ada", "Bo", "Troll"]


def test_a_campaigns_report_ends_with_the_partys_totals():
    totals = "".join(campaign().export("html")).partition('id="totals"')[2]
    assert ("<td>Ada</td><td>2</td><td>0</td><td>45</td><td>30</td>" in totals, "Goblin" in totals) == (
        True,
        False,
    )


def test_a_charts_figures_are_those_at_the_fights_end_and_not_after_the_rest():
    assert charted(chapters(campaign())[0])[0] == ("Ada", "70")


def turning_points(chapter):
    return re.findall(r"<p>(Round \d+: .*?)\. .*?(?:Entry (\d+)</a>)?</p>", chapter)


def test_a_reviewed_chapter_has_its_own_chart_and_turning_points():
    played = play(CLOSE_FIGHT, "end; heal Ann 35; add Rat side=foes hp=1 ob=0; start Ann Rat")
    first, second = chapters(played, review=True)
    assert turning_points(first) == [("Round 1: Bob wounds Ann", "7"), ("Round 2: Ann kills Bob", "9")]
    # Each of two rounds has half the width, and a fight that is won ends at the top.
    assert re.search(r'<path d="M0.0 [\d.]+L50.0 [\d.]+L100.0 0.0"/>', first)
    assert (turning_points(second), 'class="plot"' in second) == ([], True)
    assert 'class="plot"' not in chapters(played)[0]


def test_the_players_report_has_a_review_only_of_a_fight_that_has_ended():
    (during,), (after,) = (chapters(play(CLOSE_FIGHT, end), review=True, players=True) for end in ("", "end"))
    assert ("once the fight has ended" in during, 'class="plot"' in during) == (True, False)
    assert turning_points(after) == [("Round 1: Bob wounds Ann", ""), ("Round 2: Ann kills Bob", "")]


def test_a_name_in_a_review_stays_text():
    (chapter,) = chapters(play(CLOSE_FIGHT.replace("Bob", '"<i>Bob"')), review=True)
    assert ("&lt;i&gt;Bob wounds Ann" in chapter, "<i>" in chapter) == (True, False)
