from pathlib import Path


def test_a_packs_folder_gets_the_advice_to_use_export_data(cli):
    Path("npcs").mkdir()
    Path("npcs/CURRENT").write_text("MANIFEST-000002\n")
    status, *output = cli("roster", "new.fight", "npcs")
    assert (status, Path("new.fight").exists()) == (1, False)
    assert "Export Data" in "".join(output)
