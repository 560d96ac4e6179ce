import re
import runpy

import pytest


@pytest.mark.parametrize("page", ["README.md", "README.zh-CN.md", "docs/python.md", "docs/learning.md"])
def test_the_code_of_the_manual_runs(page, root, tmp_path, monkeypatch):
    blocks = re.findall(r"^```python\n(.*?)^```", (root / page).read_text(), re.DOTALL | re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    assert blocks
    (tmp_path / "manual.py").write_text("\n".join(blocks))
    runpy.run_path("manual.py")
