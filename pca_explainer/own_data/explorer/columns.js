// The browser's half of Columns, in controls.py: a line for each column, with its role and codes.
import { settleIn } from "../../live/scripts/jupyter.js";

const MOST_LINES = 200;
// A role -> the traits that list a column that has it.
const ROLES = {
  analysed: ["value"],
  log: ["value", "log"],
  label: ["labels"],
  "left out": [],
};
const MEANINGS = { log: "analysed as its logarithm" };

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function giveRole(model, names, role) {
  const moved = new Set(names);
  for (const trait of ["value", "labels", "log"]) {
    const rest = model.get(trait).filter((name) => !moved.has(name));
    model.set(trait, ROLES[role].includes(trait) ? [...rest, ...names] : rest);
  }
  model.save_changes();
}

function roleOf(model, name) {
  if (model.get("value").includes(name)) {
    return model.get("log").includes(name) ? "log" : "analysed";
  }
  return model.get("labels").includes(name) ? "label" : "left out";
}

function boxForCodes(model, name) {
  const ariaLabel = `missing codes of ${name}`;
  const box = element("input", { ariaLabel, placeholder: "code", className: "pca-codes" });
  function send() {
    model.set("codes", { ...model.get("codes"), [name]: box.value });
    model.save_changes();
  }
  box.addEventListener("change", send);
  // JupyterLab cancels the key's own effect, which is that event.
  box.addEventListener("keyup", ({ key }) => key === "Enter" && send());
  return box;
}

function lineFor(model, name) {
  const group = `role-${Math.random()}`; // radio buttons of one name exclude each other
  const buttons = Object.keys(ROLES).map((value) => {
    const onchange = () => giveRole(model, [name], value);
    return element("input", { type: "radio", name: group, value, onchange });
  });
  const labels = buttons.map((button) =>
    element("label", { title: MEANINGS[button.value] ?? "" }, button, button.value),
  );
  const roles = element("span", { role: "radiogroup", ariaLabel: `role of ${name}` }, ...labels);
  const codes = boxForCodes(model, name);

  function update() {
    const role = roleOf(model, name);
    buttons.find(({ value }) => value === role).checked = true;
    codes.value = new Map(Object.entries(model.get("codes"))).get(name) ?? "";
  }
  update();
  return { row: element("div", {}, element("bdi", {}, name), roles, codes), update };
}

function render({ model, el }) {
  settleIn(model);
  const search = element("input", { placeholder: "find columns", ariaLabel: "find columns" });
  const list = element("div", { className: "pca-columns" });
  const count = element("span");
  let lines = [];

  function found(trait) {
    const wanted = search.value.toLowerCase();
    return model.get(trait).filter((name) => name.toLowerCase().includes(wanted));
  }

  function listFound() {
    const names = found("every");
    const all = model.get("every").length;
    lines = names.slice(0, MOST_LINES).map((name) => lineFor(model, name));
    list.replaceChildren(...lines.map(({ row }) => row));
    count.textContent = lines.length < all ? `${lines.length} of ${all} columns are listed.` : "";
  }

  function buttonForAll(caption, role) {
    const onclick = () => giveRole(model, found("options"), role);
    return element("button", { className: "jupyter-button", onclick }, caption);
  }

  const analyse = buttonForAll("Analyse these", "analysed");
  const leaveOut = buttonForAll("Leave these out", "left out");
  const showCodes = element("input", { type: "checkbox", className: "pca-show-codes" });
  showCodes.checked = Object.keys(model.get("codes")).length > 0;
  const codes = element("label", {}, showCodes, "each column's missing codes");

  el.classList.add("pca-column-list");
  el.append(element("div", {}, search, analyse, leaveOut, codes, count), list);
  search.addEventListener("input", listFound);
  model.on("change", () => lines.forEach(({ update }) => update()));
  listFound();
}

export default { render };
