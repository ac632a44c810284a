// The browser's half of PanelView, in view.py, which says what passes between the two.
import { connectClaimLinks } from "./claim_links.js";
import { HeldFrames, stateAfter } from "./frames.js";
import { returnToOpeningLab, settleIn, stopWaiting } from "./jupyter.js";
import { KernelNotice } from "./kernel.js";
import { LookAhead } from "./look_ahead.js";
import { Picture } from "./picture.js";
import { controlCalled, moveUnder } from "./rings.js";
import { refusalOf, remarkOn } from "./scales.js";
import { takeTyping } from "./typing.js";
import { WatchedControls } from "./watched_controls.js";

function appendElement(parent, tag, className) {
  const element = document.createElement(tag);
  element.className = className;
  return parent.appendChild(element);
}

class View {
  held = null; // with `ahead`, only for a pure lab whose controls can be watched
  ahead = null;
  hasBeenReachedFor = false;

  constructor(model, element) {
    this.model = model;
    this.element = element;
    element.classList.add("widget-html-content");

    this.notice = new KernelNotice(appendElement(element, "p", "pca-notice"));
    this.notice.element.setAttribute("aria-live", "polite");
    this.refusal = appendElement(element, "p", "pca-notice");
    this.refusal.setAttribute("aria-live", "polite");
    this.picture = new Picture(appendElement(element, "div", "pca-picture"), {
      onDrag: (pointer, ring) => this.followDrag(pointer, ring),
      onHover: () => this.tell("hovered", Date.now()),
    });
  }

  // ipywidgets sends only the latest value of a trait while Python is busy, so none pile up.
  tell(trait, value) {
    this.model.set(trait, value);
    this.model.save_changes();
  }

  // Starts afresh, as it must if a control's options or ends have changed.
  async followPlan() {
    this.stopFollowing?.abort();
    this.stopFollowing = new AbortController();
    const { signal } = this.stopFollowing;
    const { inputs, presets, pure } = this.model.get("plan");
    const controls = new WatchedControls(inputs);
    this.controls = controls;
    this.presets = presets;
    this.held = null;
    this.ahead = null;

    await controls.watch(this.model.widget_manager, () => this.followMove(), signal);
    if (signal.aborted) {
      return;
    }
    if (pure && controls.isWatching) {
      this.held = new HeldFrames(controls.scales);
      this.held.visit(controls.state);
      const ask = (states) => this.model.send({ ahead: states });
      this.ahead = new LookAhead(this.held, presets.map(({ moves }) => moves), ask);
    }
    this.showFrame();
    this.connectReadouts();
  }

  // Python has drawn a frame, for a real move.
  showFrame() {
    const frame = this.model.get("frame");
    this.notice.noteAnswer();
    if (!this.held || !frame.state) {
      this.picture.show(frame.html);
      connectClaimLinks(this.element, this.model.widget_manager);
      return;
    }
    this.held.add(frame);
    this.showNewest();
    if (!this.isAnswered()) {
      this.notice.expectAnswer(() => this.isAnswered());
    }
  }

  showNewest() {
    const html = this.held.newest();
    if (html !== undefined) {
      this.picture.show(html);
    }
  }

  isAnswered() {
    const { state } = this.model.get("frame");
    const [, , , draggedAt] = this.model.get("pointer");
    const ringIsAnswered = !draggedAt || draggedAt === this.model.get("answered");
    return ringIsAnswered && (!state || !this.controls.isWatching || this.controls.areAt(state));
  }

  followDrag(pointer, ring) {
    const move = this.held && moveUnder(ring, this.held, this.controls.state);
    if (!move) {
      this.tell("pointer", [...pointer, performance.now()]);
      this.notice.expectAnswer(() => this.isAnswered());
    } else if (!this.controls.areAt(stateAfter(this.controls.state, [move]))) {
      this.tell("pointer", []); // an older drag may still be waiting to be sent
      this.controls.move([move]);
    }
  }

  async recover() {
    const whole = await this.model.widget_manager.get_model(this.model.get("own_id"));
    stopWaiting(whole);
    this.tell("pointer", []);
    this.controls.sendAgain();
    whole.comm.send({ method: "request_state" }, {});
    this.ahead?.stopWaiting();
  }

  followMove() {
    this.refusal.textContent = "";
    this.notice.expectAnswer(() => this.isAnswered());
    if (this.held) {
      this.held.visit(this.controls.state);
      this.showNewest();
      this.lookAhead();
    }
  }

  // The timeout lets a real move reach Python first.
  lookAhead() {
    if (this.hasBeenReachedFor) {
      setTimeout(() => this.ahead?.askAround(this.controls.state, this.model.get("reach")));
    }
  }

  async receiveFrames([bytes]) {
    await this.ahead?.receive(bytes);
    if (this.held?.isBehind) {
      this.showNewest();
    }
    this.lookAhead();
  }

  // The controls are other widgets. Each has a class that is made from its model's id.

  get lab() {
    return this.element.closest(".pca-lab");
  }

  // The index of the one among `widgets` that an event is for, or −1.
  indexAmong(widgets, { target }) {
    if (!this.lab?.contains(target)) {
      return -1;
    }
    return widgets.findIndex(({ id }) => target.closest(`.pca-${id}`));
  }

  followReach(event) {
    const ring = this.element.contains(event.target) && event.target.closest(".pca-handle");
    const control = ring
      ? controlCalled(ring.dataset.control, this.controls.scales)
      : this.indexAmong(this.controls.inputs, event);
    const isPreset = this.indexAmong(this.presets, event) >= 0;
    if (control >= 0 || isPreset) {
      this.hasBeenReachedFor = true;
      this.ahead?.reachFor(isPreset ? null : control);
      this.lookAhead();
    } else if (ring) {
      this.hasBeenReachedFor = false; // it moves two controls, and waits, so leave Python free
    }
  }

  // Python hears of the click too. But the last of a drag may still be waiting to be sent, and
  // would then undo it. So the page makes the same moves, which replace whatever is waiting.
  followClick(event) {
    const preset = this.presets[this.indexAmong(this.presets, event)];
    if (preset && this.controls.isWatching) {
      this.tell("pointer", []);
      this.controls.move(preset.moves);
    }
    const more = this.lab?.contains(event.target) && event.target.closest(".pca-show-more");
    if (more) {
      more.ariaExpanded = this.lab.classList.toggle("pca-open");
    }
  }

  // The view and the sliders join the page in no set order.
  connectReadoutsAsTheyCome(signal) {
    let watched = null;
    const watch = () => {
      const place = this.lab ?? document.body; // all of the page, until the view is in its lab
      if (place !== watched) {
        watched = place;
        returnToOpeningLab(this.lab);
        arrivals.disconnect();
        arrivals.observe(place, { childList: true, subtree: true });
      }
    };
    const arrivals = new MutationObserver((changes) => {
      if (changes.some(({ target }) => !this.element.contains(target))) {
        watch();
        this.connectReadouts();
      }
    });
    watch();
    signal.addEventListener("abort", () => arrivals.disconnect());
  }

  connectReadouts() {
    for (const [index, { id, label }] of this.controls.inputs.entries()) {
      const slider = this.lab?.querySelector(`.pca-${id}.widget-slider`);
      if (slider) {
        takeTyping(slider, label, (text) => this.followTyping(index, text));
      }
    }
  }

  followTyping(index, text) {
    const scale = this.controls.scales[index];
    const value = scale.parse(text);
    if (value === undefined) {
      this.refusal.textContent = refusalOf(scale);
      return;
    }
    if (this.controls.isWatching) {
      this.controls.move([[index, value]]);
    } else {
      this.model.send({ typed: [index, value] });
    }
    this.refusal.textContent = remarkOn(text, scale, value);
  }
}

function render({ model, el }) {
  const view = new View(model, el);
  const removal = new AbortController();
  const { signal } = removal;

  settleIn(model);
  view.picture.show(model.get("frame").html);
  view.notice.watch(model.widget_manager?.kernel, () => view.recover(), signal);
  view.followPlan();
  view.connectReadoutsAsTheyCome(signal);
  model.on("change:plan", () => view.followPlan());
  model.on("change:frame", () => view.showFrame());
  model.on("change:answered", () => view.isAnswered() && view.notice.noteAnswer());
  model.on("msg:custom", (_message, buffers) => view.receiveFrames(buffers));

  document.addEventListener("pointerover", (event) => view.followReach(event), { signal });
  document.addEventListener("focusin", (event) => view.followReach(event), { signal });
  document.addEventListener("click", (event) => view.followClick(event), { signal });

  return () => {
    removal.abort();
    view.stopFollowing.abort();
  };
}

export default { render };
