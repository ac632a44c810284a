"""What our widgets that have a half in the browser share."""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any
from uuid import uuid4

from anywidget import AnyWidget
from traitlets import Unicode

SCRIPTS = files(__package__) / "scripts"


def one_script(*scripts: Traversable) -> str:
    """anywidget takes a single module, so the scripts are joined, without their imports.

    scripts: each comes after those that it imports. All may import scripts/jupyter.js.
    """
    every = [SCRIPTS / "jupyter.js", *scripts]
    joined = "".join(script.read_text(encoding="utf-8") for script in every)
    return re.sub(r"(?m)^import .*\n", "", joined)


class ScriptedWidget(AnyWidget):
    """Its `render` must call `settleIn`, from scripts/jupyter.js."""

    own_id = Unicode().tag(sync=True)  # by which its script finds its whole model

    def __init__(self, **traits: Any) -> None:
        model_id = uuid4().hex
        super().__init__(model_id=model_id, own_id=model_id, **traits)
