"""Screenshots of panels in real JupyterLab at 1366 x 768, several for one start.

    python -m tests.browser.screenshot a.png "CODE" b.png "MORE CODE" [--dark] [--sidebar] [--whole]

Each piece of code is a cell of one notebook, and ends with what it shows. All are run before the first
picture is taken. Exits with 1 if anything overflows sideways or the page reports an error.
"""

import click

from tests.browser.lab import running_lab


@click.command(help=__doc__)
@click.argument("shots", nargs=-1, required=True, metavar="OUT.png CODE ...")
@click.option("--dark", is_flag=True, help="Use the dark theme.")
@click.option("--both", is_flag=True, help="Also save each picture in the dark theme, as OUT-dark.png.")
@click.option("--sidebar", is_flag=True, help="Leave the file browser open, which narrows the notebook.")
@click.option("--whole", is_flag=True, help="Save the output alone, at its full height.")
def main(shots, dark, both, sidebar, whole):
    paths, cells = shots[::2], shots[1::2]
    if len(paths) != len(cells) or not all(path.endswith(".png") for path in paths):
        raise click.UsageError("Give pairs of a .png file and the code to show in it.")
    problems = []
    with running_lab() as lab:
        notebook = lab.open(*cells, sidebar=sidebar)
        outputs = _last_output_of_each_cell(notebook)
        for theme in ["light", "dark"] if both else ["dark" if dark else "light"]:
            if theme == "dark":
                notebook.set_theme(theme)
            for path, nth in zip(paths, outputs, strict=True):
                name = path.removesuffix(".png") + "-dark.png" if both and theme == "dark" else path
                notebook.screenshot(name, nth, whole)
                box = notebook.outputs.nth(nth).bounding_box()
                click.echo(f"{name}: the output is {box['width']:.0f} x {box['height']:.0f} px")
                problems += [f"{name}: {line}" for line in notebook.overflow(nth)]
        problems += lab.close_notebooks()
    click.echo("\n".join(problems) or "No sideways overflow and no errors.")
    raise SystemExit(bool(problems))


def _last_output_of_each_cell(notebook):
    counts = notebook.page.evaluate("probe.panel().model.toJSON().cells.map((cell) => cell.outputs.length)")
    if not all(counts):
        raise click.UsageError(f"Piece of code number {counts.index(0) + 1} shows nothing.")
    return [sum(counts[: cell + 1]) - 1 for cell in range(len(counts))]


if __name__ == "__main__":
    main()
