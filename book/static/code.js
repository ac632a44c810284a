// A check cell or an exercise that the reader can edit and run.
import { markDone, markNotDone } from "./progress.js";
import { Runner } from "./runner.js";
import { followStorage, keep, recall } from "./storage.js";

const NOT_KEPT = "This browser will not keep your code. Copy it before you leave the page.";
const NEW_EDITION = "The book's version of this cell has changed since you edited it.";
const NO_EDITOR = "The editor could not load. Check your connection, and reload the page.";
const REPLACES_OTHER_CODE = "Put this code aside? It replaces the code that you put aside before.";
const BLANK = /\.\.\.(?=[ \t]*(#.*)?$)/m; // the ... that an exercise leaves to be filled in

class CodeCell {
  editor = null;
  editorOnItsWay = null;
  isRunning = false;

  // cell: its entry in the page's program.
  // page: the `runner`, and `cellsUpTo(cell)` for a run.
  constructor(element, cell, page) {
    this.element = element;
    this.cell = cell;
    this.page = page;
    // An exercise keeps its work even if its chapter is renamed.
    const chapter = cell.id.startsWith("exercise-") ? "" : `${document.body.dataset.page}/`;
    this.key = `code:${chapter}${cell.id}`;

    this.listing = element.querySelector(".highlight");
    this.originalListing = this.listing.innerHTML;
    this.storedOutput = element.querySelector(".stored");
    this.result = element.querySelector(".result");
    this.remark = element.querySelector(".remark");
    this.runButton = element.querySelector(".run");
    this.runCaption = this.runButton.firstElementChild;
    this.restoreButton = element.querySelector(".restore");
    this.undoButton = element.querySelector(".undo");
    this.editButton = element.querySelector(".edit");

    this.listing.addEventListener("click", () => this.isBeingCopied || this.edit());
    this.editButton.addEventListener("click", () => this.edit());
    this.runButton.addEventListener("click", () => this.runOrStop());
    this.restoreButton.addEventListener("click", () => this.restore());
    this.undoButton.addEventListener("click", () => this.bringBack());
    this.source = cell.source;
    followStorage(() => this.showSaved());
  }

  get isEdited() {
    return this.source !== this.cell.source;
  }

  get isBeingCopied() {
    const { isCollapsed, anchorNode } = getSelection();
    return !isCollapsed && this.listing.contains(anchorNode);
  }

  // Storage has the last word, so an old tab cannot bring back old code.
  showSaved() {
    const saved = recall(this.key);
    const source = typeof saved?.source === "string" ? saved.source : this.cell.source;
    if (source !== this.source) {
      this.source = source;
      this.showSource();
      this.result.replaceChildren();
      const isOutdated = this.isEdited && saved.original !== this.cell.source;
      this.remark.textContent = isOutdated ? NEW_EDITION : "";
    }
    this.restoreButton.hidden = !this.isEdited;
    this.undoButton.hidden = typeof saved?.putAside !== "string";
    this.undoButton.textContent = this.isEdited ? "Swap for my other code" : "Bring my code back";
    this.storedOutput.hidden = this.isEdited || this.result.hasChildNodes();
  }

  showSource() {
    if (this.editor) {
      this.editor.source = this.source;
    } else if (this.isEdited) {
      this.listing.querySelector("pre").textContent = this.source;
    } else {
      this.listing.innerHTML = this.originalListing;
    }
  }

  save() {
    if (this.editor.source === this.source) {
      return;
    }
    this.source = this.editor.source;
    const isKept = this.keepWork(this.source, recall(this.key)?.putAside);
    this.remark.textContent = isKept ? "" : NOT_KEPT;
    this.result.classList.add("stale");
  }

  // `putAside` is the reader's other version of this cell, if there is one.
  keepWork(source, putAside) {
    const original = this.cell.source;
    const work = {
      source: source === original ? undefined : source,
      putAside: [original, source].includes(putAside) ? undefined : putAside,
    };
    const isEmpty = work.source === undefined && work.putAside === undefined;
    const isKept = keep(this.key, isEmpty ? undefined : { ...work, original });
    this.markAs(false);
    return isKept;
  }

  async edit() {
    this.editorOnItsWay ??= this.makeEditor();
    await this.editorOnItsWay;
    const blank = BLANK.exec(this.source);
    const from = blank?.index ?? this.source.length;
    this.editor?.select(from, from + (blank?.[0].length ?? 0));
  }

  async makeEditor() {
    try {
      const { makeEditor } = await import("./editor.js");
      const holder = document.createElement("div");
      this.listing.replaceWith(holder);
      this.editor = makeEditor(holder, this.source, {
        onChange: () => this.save(),
        onRun: () => this.run(),
      });
      this.editButton.hidden = true;
      this.page.runner.start();
    } catch {
      this.remark.textContent = NO_EDITOR;
    }
  }

  // The reader's code is put aside, and not erased. Only a second version to put aside needs a word.
  async restore() {
    const hasTwoVersions = recall(this.key)?.putAside !== undefined;
    if (hasTwoVersions && !confirm(REPLACES_OTHER_CODE)) {
      return;
    }
    await this.edit(); // so that Ctrl+Z undoes this too
    this.page.runner.stop(); // the edit may have tampered with a module
    this.keepWork(this.cell.source, this.source);
    this.runButton.focus();
  }

  bringBack() {
    this.keepWork(recall(this.key).putAside, this.source);
    this.runButton.focus();
  }

  runOrStop() {
    if (this.isRunning) {
      this.page.runner.stop();
    } else {
      this.run();
    }
  }

  async run() {
    if (this.isRunning) {
      return;
    }
    this.isRunning = true;
    this.runCaption.textContent = "Stop";
    this.showResult({ waiting: "Starting Python…" });
    const onStart = () => this.showResult({ waiting: "Running…" });
    const ran = this.source;
    const outcome = await this.page.runner.run(this.page.cellsUpTo(this), onStart);
    const { output, error, note, isRight } = outcome;

    this.isRunning = false;
    this.runCaption.textContent = "Run";
    const nothing = output || error ? "" : "It ran, and printed nothing.";
    this.showResult({ [isRight ? "right" : "output"]: output, error, note, waiting: nothing });
    if (isRight !== undefined && ran === this.source) {
      this.markAs(isRight);
    }
  }

  // The tick is for the code that is there now.
  markAs(isRight) {
    const { task } = this.element.dataset;
    if (task) {
      (isRight ? markDone : markNotDone)(task);
    }
  }

  // `parts` has each text by its class. All of it stays text.
  showResult(parts) {
    this.result.replaceChildren();
    this.result.classList.remove("stale");
    for (const [className, text] of Object.entries(parts).filter(([, each]) => each)) {
      const block = document.createElement("pre");
      block.className = `output ${className}`;
      block.textContent = text.trimEnd();
      this.result.append(block);
    }
    this.storedOutput.hidden = true;
  }
}

// `labsHavePython` is as Runner takes it.
export function connectCode(program, labsHavePython) {
  const codeCells = new Map(); // by id

  function cellsUpTo({ cell: last }) {
    return program.cells.slice(0, program.cells.indexOf(last) + 1).map((cell) => {
      const shown = codeCells.get(cell.id);
      return shown?.isEdited ? { ...cell, edited: shown.source } : cell;
    });
  }

  const page = { runner: new Runner(program, labsHavePython), cellsUpTo };
  for (const cell of program.cells) {
    const element = document.getElementById(cell.id);
    if (element?.matches(".runnable")) {
      codeCells.set(cell.id, new CodeCell(element, cell, page));
      element.classList.add("connected");
    }
  }
}
