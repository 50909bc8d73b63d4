"""The examples in the README and docs/ work: `pycon` blocks are doctests, and `python` blocks are run.

The blocks of a page share their names and a temporary folder. One that follows a line such as
`game/rules.py`: is written to that file instead.
"""

import doctest
import linecache
import re
import sys
from pathlib import Path
from textwrap import dedent
from types import ModuleType

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"(?:^`(\w+/[\w./]+)`:\n\n)?^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def run_examples(text, name):
    page = sys.modules["page"]
    for block in BLOCK.finditer(text):
        code, line = dedent(block[3]), text.count("\n", 0, block.start(3))
        if block[1]:
            Path(block[1]).parent.mkdir(exist_ok=True)
            Path(block[1]).write_text(code, encoding="utf-8")
        elif block[2] == "python":
            # Padded and cached, so that tracebacks and inspect.getsource find the page's own lines.
            source, label = "\n" * line + code, f"<{name}:{line}>"
            linecache.cache[label] = (len(source), None, source.splitlines(keepends=True), label)
            exec(compile(source, label, "exec"), vars(page))
        elif block[2] == "pycon":
            test = doctest.DocTestParser().get_doctest(code, {}, name, name, line)
            test.globs, report = vars(page), []
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            runner = doctest.DocTestRunner(optionflags=flags, verbose=False)
            assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)


@pytest.fixture(autouse=True)
def blank_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "page", ModuleType("page"))  # dataclasses look their module up


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_work(page):
    run_examples(page.read_text(encoding="utf-8"), page.name)


def test_a_wrong_example_is_caught():
    with pytest.raises(AssertionError, match=r"Got:\s+7"):
        run_examples("```python\nroll = 3\n```\n```pycon\n>>> roll + 4\n8\n```", "wrong.md")
    with pytest.raises(ZeroDivisionError):
        run_examples("```python\n1 / 0\n```", "broken.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_page_and_a_heading(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}

    for file, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
