from docs.make_reference import FOLDER, pages


def test_the_generated_reference_is_not_stale():
    written = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.md")}
    fresh = pages()
    stale = sorted(name for name in written.keys() | fresh.keys() if written.get(name) != fresh.get(name))
    assert not stale, "Run: uv run python -m docs.make_reference"
