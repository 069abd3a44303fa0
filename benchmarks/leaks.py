"""Does anything grow when an explorer is rerun fifty times, or moved for ten minutes?"""

import math
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests" / "browser"))
from lab import Lab  # noqa: E402
from screen import Screen  # noqa: E402

CELLS = [
    "import gc, ipywidgets, psutil, lsqteach as lsq\nx, y = lsq.load('sales').to_numpy().T",
    "lsq.explore.line(x, y, squares=True)",
    "lsq.explore.points(x, y)",
]
KERNEL = """gc.collect(), psutil.Process().memory_info().rss,
len(ipywidgets.widgets.widget._instances)"""
RERUN = ["print(1)", "ipywidgets.IntSlider()", CELLS[1], "lsq.explore.own_data()"]


def heap_size(notebook):
    browser = notebook.page.context.new_cdp_session(notebook.page)
    browser.send("HeapProfiler.collectGarbage")
    return browser.send("Runtime.getHeapUsage")["usedSize"]


def growth_per_rerun(lab, code):
    """Over the second fifty reruns, since the first also fill the browser's caches."""
    notebook = lab.open([CELLS[0], code])
    notebook.run_all()
    sizes = []
    for _ in range(2):
        for _ in range(50):
            notebook.run_cell(1)
        sizes.append(heap_size(notebook))
    notebook.close()
    return (sizes[1] - sizes[0]) / 50


def report(notebook, when):
    _, memory, widgets = notebook.evaluate(KERNEL)
    heap = heap_size(notebook)
    notebook.save()
    size = notebook.path.stat().st_size
    print(f"| {when} | {memory / 1e6:.0f} | {widgets} | {heap / 1e6:.1f} | {size / 1000:.1f} |")


def slide(notebook, cell, grip, seconds):
    screen = Screen(notebook, cell)
    x, y = screen.centre(grip(screen))
    notebook.page.mouse.move(x, y)
    notebook.page.mouse.down()
    end = time.monotonic() + seconds
    while (now := time.monotonic()) < end:
        notebook.page.mouse.move(x + 60 + 60 * math.sin(3 * now), y)
    notebook.page.mouse.up()
    screen.settle()


def main():
    print("| After | Kernel, MB | Widgets | Browser heap, MB | File, kB |\n|---|---|---|---|---|")
    with Lab() as lab:
        notebook = lab.open(CELLS)
        notebook.run_all()
        report(notebook, "the first run")
        for reruns in (50, 100):
            for _ in range(50):
                notebook.run_cell(1)
            report(notebook, f"{reruns} reruns")
        slide(notebook, 1, lambda screen: screen.slider("slope"), 600)
        report(notebook, "10 minutes on a slider")
        slide(notebook, 2, lambda screen: screen.handle("Point 1"), 120)
        report(notebook, "2 minutes dragging a point that Python refits")
        notebook.close()
        print("\n| Cell | Browser heap per rerun, kB |\n|---|---|")
        for code in RERUN:
            print(f"| `{code}` | {growth_per_rerun(lab, code) / 1000:.0f} |")


if __name__ == "__main__":
    main()
