// A lab on the page. It shows a frame that it holds at once, and asks Python for one at a time.
import { BuiltFrames } from "./built_frames.js";
import { connectControl } from "./control.js";
import { Picture } from "./picture.js";
import { controlCalled, moveUnder } from "./rings.js";

const SLOW_START = 20_000; // ms
const NEEDS_PYTHON = "That needs Python. Without it, press Reset, and follow the text.";

// Sends a "moved" event whenever its controls or handles move.
export class Lab extends EventTarget {
  waitingMoves = new Map(); // values that Python has not been sent yet, by the control's index
  waitingPointer = null; // likewise, where a handle has been dragged to
  lastRing = null; // as the latest drag gave it
  pythonIsBusy = true;
  sendToPython = null; // a function, once the lab's cell has run
  startingLabel = "Starting Python…";

  // `section` is the `.lab` element.
  constructor(section) {
    super();
    this.id = section.id;
    this.section = section;
    this.stage = section.querySelector(".stage");
    this.stateLabel = section.querySelector(".state");
    this.failure = section.querySelector(".failure");
    this.refusal = section.querySelector(".refusal");
    this.form = section.querySelector("form");
    this.fieldset = section.querySelector("fieldset");
    this.picture = new Picture(section.querySelector(".picture"), {
      onDrag: (pointer, ring) => this.drag(pointer, ring),
    });

    this.connectControls();
    this.connectBuiltFrames();
    this.holdStillWhileTouched();
    this.valuesOnShow = this.values;
    this.waitForPython();
  }

  connectControls() {
    const elements = [...this.section.querySelectorAll(".control")];
    this.controls = elements.map((element) => connectControl(element, this));
    this.controls.sort((one, other) => one.index - other.index);

    this.presets = [...this.section.querySelectorAll("[data-moves]")];
    for (const preset of this.presets) {
      preset.addEventListener("click", () => this.move(JSON.parse(preset.dataset.moves)));
    }
    this.moreButton = this.section.querySelector(".show-more");
    this.moreButton?.addEventListener("click", () => this.showMore(!this.showsMore));
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.fieldset.disabled = false;
  }

  get showsMore() {
    return this.stage.classList.contains("pca-open");
  }

  showMore(isWanted) {
    this.stage.classList.toggle("pca-open", isWanted);
    this.moreButton.ariaExpanded = isWanted;
    dispatchEvent(new Event("resize")); // a lab that is alone on the screen must be fitted again
  }

  // `frames` is null for a lab that is not pure.
  connectBuiltFrames() {
    const stages = JSON.parse(this.section.dataset.frames);
    const scales = this.controls.map((control) => control.scale);
    this.frames = stages && new BuiltFrames(scales, stages);
    this.frames?.add({ state: this.values, html: this.picture.element.innerHTML });
    this.frames?.visit(this.values);

    for (const reach of ["pointerover", "focusin"]) {
      for (const { element, index } of this.controls) {
        element.addEventListener(reach, () => this.isLive || this.fetchControl(index));
      }
      for (const preset of this.presets) {
        preset.addEventListener(reach, () => this.isLive || this.frames?.fetchPresets());
      }
    }
    this.picture.element.addEventListener("pointerover", ({ target }) => {
      this.fetchControl(controlCalled(target.dataset.control, scales));
    });
  }

  fetchControl(index) {
    return index >= 0 && this.frames?.fetchControl(index, this.values);
  }

  // On a phone the controls are below the picture, and a sentence that grew would move them.
  holdStillWhileTouched() {
    const { element } = this.picture;
    const hold = () => {
      element.style.height = getComputedStyle(element).height;
    };
    const release = () => {
      element.style.height = "";
    };
    this.form.addEventListener("touchstart", hold, { passive: true });
    addEventListener("touchend", release);
    addEventListener("touchcancel", release);
  }

  // "starting", "live", "without-python" (but with its built frames) or "failed".
  get state() {
    return this.section.dataset.state;
  }

  get isLive() {
    return this.state === "live";
  }

  get values() {
    return this.controls.map((control) => control.value);
  }

  get isBehind() {
    const hasMoved = this.frames ? this.frames.isBehind : this.waitingMoves.size > 0;
    return hasMoved || this.waitingPointer !== null;
  }

  showState(state = this.state) {
    this.section.dataset.state = state;
    const isWaiting = state === "starting" && this.isBehind;
    const labels = { starting: this.startingLabel, live: "Live" };
    const label = isWaiting ? "Waiting for Python…" : (labels[state] ?? "");
    if (this.stateLabel.textContent !== label) {
      this.stateLabel.textContent = label;
    }
    this.picture.element.classList.toggle("behind", isWaiting);
    this.markChosenPresets();
  }

  // A preset's button stays lit for as long as the controls have its values. The last is Reset.
  markChosenPresets() {
    for (const preset of this.presets.slice(0, -1)) {
      const moves = JSON.parse(preset.dataset.moves);
      const isChosen = moves.every(([index, value]) => this.controls[index].value === value);
      preset.setAttribute("aria-pressed", isChosen);
    }
  }

  showRefusal(sentence) {
    this.refusal.textContent = sentence;
  }

  // The reader's moves

  // `moves` is a list of [a control's index, its new value].
  move(moves) {
    if (this.state === "failed") {
      return;
    }
    for (const [index, value] of moves) {
      this.controls[index].show(value);
      this.waitingMoves.set(index, value);
    }
    this.waitingPointer = null;
    this.frames?.visit(this.values);
    this.showHeldFrame();
    this.afterMove();
    if (this.frames?.isBehind && !this.isLive) {
      this.fetchHeldFrame(moves);
    }
  }

  // `pointer` is a handle's index, and the x and y that it is dragged to. `ring` is for rings.js.
  async drag(pointer, ring) {
    this.lastRing = ring;
    if (this.moveToRing(ring) || this.state === "failed") {
      return;
    }
    if (this.state !== "without-python") {
      this.waitingPointer = pointer;
      this.afterMove();
    }
    if (!this.isLive) {
      await this.fetchControl(controlCalled(ring.control, this.frames?.scales ?? []));
      const isStillWanted = ring === this.lastRing && !this.isLive;
      if (isStillWanted && !this.moveToRing(ring) && this.state === "without-python") {
        this.showRefusal(NEEDS_PYTHON);
      }
    }
  }

  // Returns whether the frames that are held could tell where to.
  moveToRing(ring) {
    const move = this.frames && moveUnder(ring, this.frames, this.values);
    if (move && (this.waitingPointer || this.values[move[0]] !== move[1])) {
      this.move([move]);
    }
    return Boolean(move);
  }

  afterMove() {
    this.showRefusal("");
    this.showState();
    this.dispatchEvent(new Event("moved"));
    if (!this.pythonIsBusy) {
      this.requestFrame();
    }
  }

  // Frames that need no Python

  showHeldFrame() {
    const html = this.frames?.newest();
    if (html !== undefined) {
      this.picture.show(html);
    }
    if (this.frames && !this.frames.isBehind) {
      this.valuesOnShow = this.values;
    }
  }

  async fetchHeldFrame(moves) {
    const [[index]] = moves;
    await (moves.length === 1 ? this.fetchControl(index) : this.frames.fetchPresets());
    this.settle();
  }

  // Once no more frames are on their way, a lab without Python takes back a move that it lacks.
  async settle() {
    await Promise.all(this.frames.fetches.values());
    this.showHeldFrame();
    if (this.state === "without-python" && this.frames.isBehind) {
      this.goBackToPicture();
      this.showRefusal(NEEDS_PYTHON);
    }
    this.showState();
  }

  goBackToPicture() {
    for (const control of this.controls) {
      control.showIfChanged(this.valuesOnShow[control.index]);
    }
    this.frames?.visit(this.values);
    this.showHeldFrame();
  }

  // Python

  waitForPython() {
    this.pythonIsBusy = true;
    this.showState("starting");
    this.slowStartTimer = setTimeout(() => {
      this.startingLabel = "Still loading Python…";
      this.showState();
    }, SLOW_START);
  }

  // The lab's cell has run. From now on, `sendToPython(request)` asks for a frame.
  start(sendToPython) {
    clearTimeout(this.slowStartTimer);
    this.sendToPython = sendToPython;
    this.requestFrame();
  }

  requestFrame() {
    const moves = [...this.waitingMoves];
    this.sendToPython({ lab: this.id, moves, pointer: this.waitingPointer });
    this.waitingMoves.clear();
    this.waitingPointer = null;
    this.pythonIsBusy = true;
  }

  // `frame` has the `values` of all the controls, and the picture's `html`. Its `state` is those
  // values too, unless the picture is an error that they did not cause.
  showFrame(frame) {
    this.followValues(frame.values);
    this.pythonIsBusy = false;
    if (this.waitingPointer || this.waitingMoves.size > 0) {
      this.requestFrame(); // first, so that Python works while this frame is drawn
    }
    if (this.frames && frame.state) {
      this.frames.add(frame);
      this.showHeldFrame();
    } else {
      this.picture.show(frame.html);
      this.valuesOnShow = frame.values;
    }
    this.showState("live");
  }

  // Python may have moved controls, as a handle does. One that the reader has moved since stays.
  followValues(values) {
    const moved = this.controls.filter(
      ({ index, value }) => value !== values[index] && !this.waitingMoves.has(index),
    );
    for (const control of moved) {
      control.show(values[control.index]);
    }
    if (moved.length > 0) {
      this.frames?.visit(this.values);
      this.dispatchEvent(new Event("moved"));
    }
  }

  // There is no Python for this lab, for the reason in `problem`. It keeps what frames it has.
  fail(problem) {
    clearTimeout(this.slowStartTimer);
    this.pythonIsBusy = true;
    this.waitingPointer = null;
    const withoutFrames = this.controls.filter(({ index }) => !this.frames?.covers(index));
    const isStill = withoutFrames.length === this.controls.length;
    const outcome = isStill ? "This is a still." : "It can make only the moves that the text asks for.";
    this.failure.hidden = false;
    this.failure.firstElementChild.textContent = `${problem} ${outcome}`;

    if (isStill) {
      this.goBackToPicture();
      this.fieldset.disabled = true;
      this.showState("failed");
    } else {
      withoutFrames.forEach((control) => control.disable());
      this.showState("without-python");
      this.settle();
    }
  }
}
