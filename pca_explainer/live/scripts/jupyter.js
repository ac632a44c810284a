// What every widget of ours must do to live in Jupyter.

// JupyterLab takes a plain key on any control for its own: on a menu, "x" would cut the cell. It
// leaves alone a key that is pressed on what has this attribute. Saving and running stay its own.
function keepKeysInLab({ target, key, ctrlKey, metaKey, altKey, shiftKey }) {
  const isForJupyter = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
  if (target.closest?.(".pca-lab")) {
    target.toggleAttribute("data-lm-suppress-shortcuts", !isForJupyter);
  }
}

// anywidget 0.11 gives a script 2 s to load. After that it still draws the view, but it throws away
// every message from Python. So those go straight to ipywidgets, and what was missed is sent again.
async function hearPythonIfLate({ widget_manager: manager }, id) {
  const model = await manager?.get_model(id);
  try {
    await model?._handle_comm_msg?.({ content: { data: { method: "are you there" } } });
  } catch {
    const plainModel = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm.on_msg(plainModel._handle_comm_msg.bind(model));
    model.comm.send({ method: "request_state" }, {});
  }
}

// A model sends nothing more until Python has answered its last message. If a break in the
// connection took that answer, it would wait for ever.
export function stopWaiting(model) {
  model._pending_msgs = 0;
  model._msg_buffer = null;
  model._expectedEchoMsgIds?.clear();
}

// Run All leaves a notebook at its foot. If the notebook opens on a lab, that is where to be.
// JupyterLab goes on scrolling while it lays out the cells, so this holds on until the reader acts.
export function returnToOpeningLab(lab) {
  const HOLD = 5000; // ms
  const cells = () => [...(lab?.closest(".jp-Notebook")?.querySelectorAll(".jp-Cell") ?? [])];
  if (!cells().slice(0, 3).some((cell) => cell.contains(lab))) {
    return;
  }
  const timer = setInterval(() => {
    const isAtFoot = cells().length > 4 && cells().at(-1).matches(".jp-mod-active");
    if (isAtFoot) {
      cells()[0].scrollIntoView();
    }
  }, 100);
  const letGo = () => clearInterval(timer);
  setTimeout(letGo, HOLD);
  for (const action of ["wheel", "keydown", "pointerdown"]) {
    addEventListener(action, letGo, { capture: true, once: true, passive: true });
  }
}

export function settleIn(model) {
  // Each widget has its own copy of this script, and one listener serves them all.
  window.pcaKeepKeysInLab ??= keepKeysInLab;
  addEventListener("keydown", window.pcaKeepKeysInLab, { capture: true });
  hearPythonIfLate(model, model.get("own_id")).catch(() => {}); // not every front end allows it
}
