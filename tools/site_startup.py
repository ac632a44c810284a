"""Run by the static site's kernel as it starts: make `np.set_printoptions` outlast its cell.

NumPy keeps the options in a context variable, and this kernel gives each cell a new context.
"""


def _keep_print_options() -> None:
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


_keep_print_options()
