import json
import re

from core.rulebook import STANDARD
from replay.transfer.jsonl import schema


def test_the_schemas_generic_types_have_plain_names_that_no_version_of_python_spells_its_own_way():
    whole = schema(STANDARD)
    text = json.dumps(whole)
    assert {"Opening", "Line", "Entry", "Step", "Fix", "Insert"} <= whole["$defs"].keys()
    assert set(re.findall(r'"#/\$defs/(.*?)"', text)) == whole["$defs"].keys()
    assert ("typing." in text, max(map(len, whole["$defs"])) < 60) == (False, True)
