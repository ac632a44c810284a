// A lab's ipywidgets controls, as the browser has them. It knows of a move before Python does.
import { stateKey } from "./frames.js";
import { stopWaiting } from "./jupyter.js";
import { scaleOf } from "./scales.js";

// Undefined in a front end that does not hand out its models.
async function modelsOf(manager, inputs) {
  try {
    const models = await Promise.all(inputs.map(({ id }) => manager.get_model(id)));
    return models.every(Boolean) ? models : undefined;
  } catch {
    return undefined;
  }
}

export class WatchedControls {
  models = undefined;
  isMoving = false;

  // `inputs` are the controls' descriptions, each with the `id` and the `trait` of its model.
  constructor(inputs) {
    this.inputs = inputs;
    this.scales = inputs.map(scaleOf);
  }

  // onMove(): a control has moved, whether the reader or Python moved it.
  async watch(manager, onMove, signal) {
    const models = await modelsOf(manager, this.inputs);
    if (signal.aborted) {
      return;
    }
    this.models = models;
    this.onMove = onMove;
    for (const [index, model] of models?.entries() ?? []) {
      const event = `change:${this.inputs[index].trait}`;
      const listener = () => this.isMoving || onMove();
      model.on(event, listener);
      signal.addEventListener("abort", () => model.off(event, listener));
    }
  }

  get isWatching() {
    return this.models !== undefined;
  }

  get state() {
    return this.models.map((model, index) => model.get(this.inputs[index].trait));
  }

  areAt(state) {
    return stateKey(this.scales, state) === stateKey(this.scales, this.state);
  }

  // After a break in the connection, Python may have missed the last of their moves.
  sendAgain() {
    for (const [index, model] of this.models?.entries() ?? []) {
      const { trait } = this.inputs[index];
      stopWaiting(model);
      model.save({ [trait]: model.get(trait) }, { patch: true });
    }
  }

  // `moves` is a list of [a control's index, its new value]. They count as one move.
  move(moves) {
    this.isMoving = true;
    for (const [index, value] of moves) {
      this.models[index].set(this.inputs[index].trait, value);
      this.models[index].save_changes();
    }
    this.isMoving = false;
    this.onMove();
  }
}
