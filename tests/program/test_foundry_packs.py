from pathlib import Path

import pytest

PACK = "mod/packs/npcs"


@pytest.mark.parametrize("source", [PACK, f"{PACK}/*", f"{PACK}/*.ldb", "mod/packs", "mod/packs/*", "mod"])
def test_a_packs_folder_gets_the_advice_to_use_export_data(cli, source):
    Path(PACK).mkdir(parents=True)
    Path(PACK, "CURRENT").write_text("MANIFEST-000002\n")
    Path(PACK, "000005.ldb").write_bytes(b"\0\1\2")
    status, *output = cli("roster", "new.fight", source)
    assert (status, Path("new.fight").exists()) == (1, False)
    assert "Export Data" in "".join(output)
