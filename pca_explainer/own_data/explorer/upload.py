"""An upload button. Unlike ipywidgets' own, it checks a file's size before it sends anything."""

import os
from importlib.resources import files
from typing import Any

from traitlets import Float, Tuple

from ...live.scripted import ScriptedWidget, one_script

JUPYTER_UPLOAD_MB = 10
UPLOAD_LIMIT = "PCA_EXPLAINER_UPLOAD_MB"  # whoever raises that limit says so in this variable


class Upload(ScriptedWidget):
    """`value` is as in ipywidgets' FileUpload: a dict with the `name` and the `content`."""

    _esm = one_script(files(__package__) / "upload.js")
    most_mb = Float().tag(sync=True)
    value: Any = Tuple()

    def __init__(self) -> None:
        super().__init__(most_mb=float(os.environ.get(UPLOAD_LIMIT) or JUPYTER_UPLOAD_MB))
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, str], buffers: list[Any]) -> None:
        self.send({"has_arrived": True})
        self.value = ({"name": message["name"], "content": buffers[0]},)
