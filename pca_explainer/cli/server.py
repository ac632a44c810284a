"""Starts Jupyter, with the settings that the notebooks need."""

import json
import os
import runpy
import sys
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

UPLOAD_MB = 100
# A kernel cannot ask its server for the limit, so whoever raises it says so in this variable.
UPLOAD_LIMIT = "PCA_EXPLAINER_UPLOAD_MB"

TORNADO_SETTINGS = {
    "websocket_max_message_size": (UPLOAD_MB + 1) * 2**20,
    # With no address here, Voilà uses its own MathJax, and formulas show with no internet.
    # It must be the word: Notebook 7 fails on None, and Voilà on an empty string.
    "mathjax_url": "null",
    "mathjax_config": None,
}

# A page that closes stops its kernel. This is for one that crashed, or left while loading.
STOP_LOST_KERNELS = [
    "--MappingKernelManager.cull_idle_timeout=120",
    "--MappingKernelManager.cull_interval=30",
]


def serve(
    module: str, folder: Path, settings: list[str], options: Namespace, config: Path | None = None
) -> None:
    """Become the server, so that Ctrl+C and signals reach it directly.

    module: the server's, as after `python -m`.
    folder: the only one that it shows.
    settings: Jupyter's, beyond those that every server gets, each as --Class.name=value.
    options: what was typed; this uses port, no_browser and jupyter_settings.
    config: a JSON file of more settings. With --config, Jupyter would read that one alone.
    """
    ours = [
        *settings,
        f"--ServerApp.root_dir={folder}",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.allow_root=True",  # as in a container
        f"--ServerApp.open_browser={not options.no_browser}",
    ]
    if options.port:
        ours.append(f"--ServerApp.port={options.port}")

    sys.argv = [module, *_last_of_each([*ours, *options.jupyter_settings])]
    os.environ[UPLOAD_LIMIT] = str(UPLOAD_MB)
    with TemporaryDirectory() as more_settings:  # a command line may not carry a dict of them
        merged = json.loads(config.read_bytes()) if config else {}
        merged["ServerApp"] = {"tornado_settings": TORNADO_SETTINGS}
        Path(more_settings, "jupyter_server_config.json").write_text(json.dumps(merged))
        folders = [more_settings, os.environ.get("JUPYTER_CONFIG_PATH")]
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
        runpy.run_module(module, run_name="__main__")


def _last_of_each(settings: list[str]) -> list[str]:
    """Jupyter refuses a setting that is given twice, so the user's must replace ours."""
    by_name = {setting.partition("=")[0]: setting for setting in settings}
    return list(by_name.values())
