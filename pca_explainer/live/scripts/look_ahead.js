// Asks Python for the frames that the reader is about to want, one batch at a time.
import { stateAfter, unpackFrames } from "./frames.js";

// The first batch is small, since a key press may be right behind it.
const FIRST_BATCH = 2;
const BEFORE_PRESETS = 8; // frames along the control

export class LookAhead {
  control = null; // the index of the one that was last reached for
  isFirstBatch = true;
  isWaiting = false;

  // held: the HeldFrames to fill.
  // presets: the moves that each one makes.
  // ask(states): sends a request to Python.
  constructor(held, presets, ask) {
    this.held = held;
    this.presets = presets;
    this.ask = ask;
  }

  // `control` is null for a preset's button.
  reachFor(control) {
    this.isFirstBatch ||= control !== this.control;
    this.control = control;
  }

  statesAround(state, reach) {
    const scale = this.held.scales[this.control];
    const values = scale?.neighbours(state[this.control], reach) ?? [];
    const along = values.map((value) => stateAfter(state, [[this.control, value]]));
    const presets = this.presets.map((moves) => stateAfter(state, moves));
    return [...along.slice(0, BEFORE_PRESETS), ...presets, ...along.slice(BEFORE_PRESETS)];
  }

  // `reach` is how many frames along the control Python can afford.
  askAround(state, reach) {
    if (this.isWaiting || reach === 0) {
      return;
    }
    const missing = this.statesAround(state, reach).filter((each) => !this.held.has(each));
    if (missing.length > 0) {
      this.ask(this.isFirstBatch ? missing.slice(0, FIRST_BATCH) : missing);
      this.isFirstBatch = false;
      this.isWaiting = true;
    }
  }

  // Python sends as many of those frames as it had time for.
  async receive(bytes) {
    this.held.addMissing(await unpackFrames(bytes));
    this.stopWaiting();
  }

  stopWaiting() {
    this.isWaiting = false;
  }
}
