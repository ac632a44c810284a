// A reader's work as one file, to keep it safe or to take it to another device.
import { everything, keep, recall } from "./storage.js";

const FILE_NAME = "pca-book-work.json";
const KIND = "pca-book work";
const FORMAT = 1;
const MOST_BYTES = 10_000_000;
const NOT_WORK = "That is not a file of work from this book. Nothing was changed.";

function download() {
  const contents = JSON.stringify({ kind: KIND, format: FORMAT, items: everything() }, null, 1);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/json" }));
  link.download = FILE_NAME;
  link.click();
}

function isItem([name, value]) {
  if (name.startsWith("code:")) {
    return typeof value?.source === "string" || typeof value?.putAside === "string";
  }
  return name.startsWith("done:") ? value === true : name === "place";
}

async function itemsIn(file) {
  try {
    const { kind, format, items } = file.size <= MOST_BYTES && JSON.parse(await file.text());
    return kind === KIND && format === FORMAT ? Object.entries(items).filter(isItem) : undefined;
  } catch {
    return undefined;
  }
}

// Code that is here already, and differs, is put aside: its cell offers it back.
function merged(name, value) {
  const here = recall(name);
  if (!name.startsWith("code:") || !here) {
    return value;
  }
  const source = value.source ?? here.source;
  const others = [here.source, here.putAside, value.putAside];
  return { ...here, ...value, source, putAside: others.find((each) => each && each !== source) };
}

async function bringBack(file) {
  const items = await itemsIn(file);
  if (!items) {
    return NOT_WORK;
  }
  const lasts = items.map(([name, value]) => keep(name, merged(name, value))).every(Boolean);
  return lasts ? "Your work is back." : "Your work is back, but only until you leave this page.";
}

export function connectWorkFile() {
  const chooser = document.getElementById("work-file");
  const outcome = document.getElementById("work-outcome");
  document.getElementById("download-work").addEventListener("click", download);
  document.getElementById("bring-back-work").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    outcome.textContent = file ? await bringBack(file) : "";
    chooser.value = "";
  });
}
