import re

from tests.campaign.scene import AT_THE_FORD, camp, campaign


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
