import subprocess
from collections import Counter
from pathlib import PurePosixPath

import pytest

from tests.support import ROOT


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="only git knows which files are the project's")
def test_no_folder_of_code_or_tests_has_more_than_twelve_files():
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, encoding="utf-8").split("\0")
    sizes = Counter(str(PurePosixPath(path).parent) for path in tracked if path)
    del sizes["docs"]  # the manual is flat
    assert sizes["tests"] > 0
    assert {folder: size for folder, size in sizes.items() if size > 12} == {}
