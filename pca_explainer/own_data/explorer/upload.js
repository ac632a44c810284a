// The browser's half of Upload, in upload.py. Jupyter would drop too large a file without a word.
import { settleIn } from "../../live/scripts/jupyter.js";

const PATIENCE = 60_000; // ms
const OTHER_WAY = "Put it beside the notebook, and type its name in the path box.";

function render({ model, el }) {
  settleIn(model);
  const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = document.createElement("button");
  button.className = "jupyter-button widget-button";
  button.textContent = `Upload, up to ${model.get("most_mb")} MB`;
  const message = document.createElement("span");
  el.classList.add("pca-upload");
  el.append(button, chooser, message);

  let timer;
  function say(text, role) {
    clearTimeout(timer);
    message.textContent = text;
    message.role = role;
  }

  async function send(file) {
    const megabytes = file.size / 1e6;
    if (megabytes > model.get("most_mb")) {
      const size = `${Math.ceil(10 * megabytes) / 10} MB`;
      say(`${file.name} has ${size}, which is too large to upload. ${OTHER_WAY}`, "alert");
      return;
    }
    say(`Sending ${file.name}…`, "status");
    timer = setTimeout(say, PATIENCE, `${file.name} has not arrived yet. ${OTHER_WAY}`, "alert");
    try {
      model.send({ name: file.name }, undefined, [await file.arrayBuffer()]);
    } catch {
      say(`${file.name} could not be sent. ${OTHER_WAY}`, "alert");
    }
  }

  button.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    const [file] = chooser.files;
    chooser.value = ""; // so that the same file can be chosen again
    if (file) {
      send(file);
    }
  });
  model.on("msg:custom", () => say("", "status"));
}

export default { render };
