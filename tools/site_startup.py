"""Run by JupyterLite's kernel as it starts, so that a notebook works there as in JupyterLab."""


def _keep_print_options() -> None:
    """NumPy keeps them in a context variable, and this kernel gives each cell a new context."""
    import numpy as np
    from IPython.core.interactiveshell import InteractiveShell

    options = np.get_printoptions()

    def save(_result: object) -> None:
        options.update(np.get_printoptions())

    def restore(_cell: object) -> None:
        np.set_printoptions(**options)

    events = InteractiveShell.instance().events
    events.register("pre_run_cell", restore)
    events.register("post_run_cell", save)


def _fetch_pandas_for_the_reader() -> None:
    """This kernel fetches only what a cell imports, and `read_table` imports pandas by itself."""
    from importlib import import_module
    from typing import Any

    from IPython.core.interactiveshell import InteractiveShell

    async def fetch(lines: list[str]) -> list[str]:
        if any("read_table" in line or "explore" in line for line in lines):
            await import_module("pyodide_js").loadPackagesFromImports("import pandas")
        return lines

    shell: Any = InteractiveShell.instance()
    shell.kernel.lite_transform_manager.cleanup_transforms.append(fetch)


_keep_print_options()
_fetch_pandas_for_the_reader()
