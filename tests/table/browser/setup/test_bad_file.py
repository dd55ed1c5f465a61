from playwright.sync_api import expect

from tests.mishaps import half_copied


def test_both_pages_tell_of_a_half_copied_file_until_it_is_whole(bridge, serve, visit):
    server = serve(bridge)
    gm, players = visit(server.url), visit(f"{server.url}/players")
    for page in (gm, players):
        expect(page.locator("#heading")).to_contain_text("Round")
    with half_copied(bridge):
        expect(gm.locator("#offline")).to_contain_text("cut short")
        expect(players.locator("#offline")).to_contain_text("can't be used")
    for page in (gm, players):
        expect(page.locator("#offline")).to_be_hidden()
    expect(gm.locator("#said")).to_be_hidden()
    gm.keyboard.type("/damage Nob 3\n")
    expect(gm.locator("#reply")).to_contain_text("36  ")
