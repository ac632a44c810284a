// Tells a reader when the Python behind a lab is not answering, and what to do about it.

const PATIENCE = 5000; // ms for Python to answer a move
const ENDINGS = ["restarting", "autorestarting", "terminating", "dead"];
const CONTROLS = ".widget-inline-hbox:not(.widget-html), .jupyter-button, .pca-column-list";

const REMEDY =
  "choose Run ▸ Restart Kernel and Run All Cells. In a presentation, reload the page. " +
  "On Binder, download your work, and open the link again.";
const STOPPED = `This lab's Python has stopped, so this is a still. To bring it back, ${REMEDY}`;
const CUT_OFF = `This lab cannot reach its Python, so this is a still. If that lasts, ${REMEDY}`;
const SILENT = `Python has not answered yet. It may be busy with a cell. If it is not, ${REMEDY}`;

export class KernelNotice {
  hasStopped = false;
  isCutOff = false;
  isSilent = false;
  timer = null;

  // `element` is the paragraph to write in.
  constructor(element) {
    this.element = element;
  }

  // `kernel` is Jupyter's connection to it. Without one, only its silence can be noticed.
  // onReconnect(): it is back, after a break.
  watch(kernel, onReconnect, signal) {
    const follow = () => {
      const wasCutOff = this.isCutOff;
      this.hasStopped ||= kernel.isDisposed || ENDINGS.includes(kernel.status);
      this.isCutOff = kernel.connectionStatus !== "connected";
      this.show();
      if (wasCutOff && !this.isCutOff && !this.hasStopped) {
        onReconnect();
      }
    };
    for (const news of [kernel?.statusChanged, kernel?.connectionStatusChanged, kernel?.disposed]) {
      news?.connect(follow);
      signal.addEventListener("abort", () => news?.disconnect(follow));
    }
  }

  // A control has moved. `isAnswered()` says whether Python's last frame is for it.
  expectAnswer(isAnswered) {
    this.timer ??= setTimeout(() => {
      this.timer = null;
      this.isSilent = !isAnswered();
      this.show();
    }, PATIENCE);
  }

  noteAnswer() {
    clearTimeout(this.timer);
    this.timer = null;
    this.isSilent = false;
    this.show();
  }

  get text() {
    if (this.hasStopped) {
      return STOPPED;
    }
    if (this.isCutOff) {
      return CUT_OFF;
    }
    return this.isSilent ? SILENT : "";
  }

  show() {
    if (this.element.textContent === this.text) {
      return;
    }
    this.element.textContent = this.text;
    const lab = this.element.closest(".pca-lab");
    for (const control of lab?.querySelectorAll(CONTROLS) ?? []) {
      control.inert = this.hasStopped || this.isCutOff;
    }
  }
}
