// The frames that the build made for a pure lab. Each file is fetched once, when it is wanted.
import { HeldFrames, stateAfter, stateKey, unpackFrames } from "./frames.js";

export class BuiltFrames extends HeldFrames {
  fetches = new Map(); // by the file's name

  // `stages` is as write_frames gives it, in frames.py. The first is the lab's start.
  constructor(scales, stages) {
    super(scales);
    this.stages = stages;
  }

  // Whether the control with this index can move at all without Python.
  covers(index) {
    return this.stages[0].controls[index] !== null || this.dials.includes(index);
  }

  // These three resolve once the frames are held, or have turned out not to be had.

  // Those along one control, from a stage where the others stand as they do in `state`.
  fetchControl(index, state) {
    const free = [index, ...this.dials];
    const stage = this.stages.find((each) => {
      const same = stateAfter(state, free.map((control) => [control, each.state[control]]));
      return stateKey(this.scales, same) === stateKey(this.scales, each.state);
    });
    return this.fetchFile(stage?.controls[index]);
  }

  fetchPresets() {
    return Promise.all(this.stages.map(({ presets }) => this.fetchFile(presets)));
  }

  fetchAll() {
    const names = this.stages.flatMap(({ controls, presets }) => [presets, ...controls]);
    return Promise.all(names.map((name) => this.fetchFile(name)));
  }

  fetchFile(name) {
    if (name && !this.fetches.has(name)) {
      this.fetches.set(name, this.load(name));
    }
    return this.fetches.get(name);
  }

  async load(name) {
    try {
      const response = await fetch(new URL(name, import.meta.url));
      this.addMissing(await unpackFrames(await response.arrayBuffer()));
    } catch {
      // Python can draw them too.
    }
  }
}
