// The frames of a pure lab that the page holds, and the choice of which one to show.
//
// A *state* is a list with each control's value. A *frame* is { state, html }.
import { dialsIn, turned } from "./dials.js";

const MOST_HELD_LETTERS = 8_000_000;

export function stateKey(scales, state) {
  return JSON.stringify(state.map((value, index) => scales[index].place(value)));
}

// `moves` is a list of [a control's index, its new value].
export function stateAfter(state, moves) {
  const after = [...state];
  for (const [index, value] of moves) {
    after[index] = value;
  }
  return after;
}

// A list of frames, from the bytes that `packed` gives, in ahead.py.
export function unpackFrames(bytes) {
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}

export class HeldFrames {
  pictures = new Map(); // HTML by key, the oldest first
  letters = 0;
  trail = []; // the states that the controls have passed through, since the picture on show
  dials = []; // the indices of the controls that a frame's line is linear in
  dialled = new Map(); // a frame to turn, by the key of the other controls

  constructor(scales) {
    this.scales = scales;
  }

  has(state) {
    return this.pictures.has(stateKey(this.scales, state)) || this.dialled.has(this.restKey(state));
  }

  restKey(state) {
    return stateKey(this.scales, stateAfter(state, this.dials.map((index) => [index, 0])));
  }

  // Undefined if it is neither held, nor can be had by turning the dials of one that is.
  // Dials always turn the same frame, so that Python's reply does not draw the curve a second time.
  pictureAt(state) {
    const base = this.dialled.get(this.restKey(state));
    if (!base) {
      return this.pictures.get(stateKey(this.scales, state));
    }
    const name = (index) => this.scales[index].description.name;
    const turns = this.dials.map((index) => [name(index), state[index] - base.state[index]]);
    return turned(base.html, turns);
  }

  add({ state, html }) {
    const key = stateKey(this.scales, state);
    this.forget(key);
    this.pictures.set(key, html);
    this.letters += html.length;
    this.noteDials({ state, html });
    for (const oldest of this.pictures.keys()) {
      if (this.letters <= MOST_HELD_LETTERS || oldest === key) {
        break;
      }
      this.forget(oldest);
    }
  }

  noteDials(frame) {
    const names = dialsIn(frame.html);
    if (names.length > 0 && !this.dialled.has(this.restKey(frame.state))) {
      const all = this.scales.map(({ description }) => description.name);
      this.dials = names.map((name) => all.indexOf(name));
      this.dialled.set(this.restKey(frame.state), frame);
    }
  }

  // A frame that was made ahead never replaces one from a real move, which may have hover names.
  addMissing(frames) {
    for (const frame of frames.filter(({ state }) => !this.has(state))) {
      this.add(frame);
    }
  }

  forget(key) {
    this.letters -= this.pictures.get(key)?.length ?? 0;
    this.pictures.delete(key);
  }

  // The controls now have this state.
  visit(state) {
    this.trail.push(state);
  }

  // The picture for the controls as they stand, or else for the last state that they were in and
  // that has one. It is never older than the one before. Undefined if there is none.
  newest() {
    const index = this.trail.findLastIndex((state) => this.has(state));
    if (index < 0) {
      return undefined;
    }
    this.trail = this.trail.slice(index);
    return this.pictureAt(this.trail[0]);
  }

  // Whether the controls have moved on since the picture that `newest` last gave.
  get isBehind() {
    return this.trail.length > 1 || !this.has(this.trail[0]);
  }
}
