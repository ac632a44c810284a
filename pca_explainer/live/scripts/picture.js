// Shows a lab's panels, and reports where a handle is dragged to, in data coordinates.

function patchAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name)) {
      old.removeAttribute(name);
    }
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) {
      old.setAttribute(name, value);
    }
  }
}

function patchChildren(old, fresh) {
  const before = [...old.childNodes];
  const after = [...fresh.childNodes];
  for (const [index, node] of after.entries()) {
    if (before[index]) {
      patch(before[index], node);
    } else {
      old.append(node);
    }
  }
  for (const node of before.slice(after.length)) {
    node.remove();
  }
}

// Changes only what differs: the browser's time goes by the elements that it must draw afresh.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) {
    return;
  }
  const isSameElement = old.nodeName === fresh.nodeName && old.nodeType === Node.ELEMENT_NODE;
  if (isSameElement) {
    patchAttributes(old, fresh);
    patchChildren(old, fresh);
  } else {
    old.replaceWith(fresh);
  }
}

// Under a zoom, WebKit measures the page in zoomed pixels, and the pointer in plain ones.
function zoomLeftOut(element) {
  if ("currentCSSZoom" in element) {
    return 1;
  }
  let zoom = 1;
  for (let each = element; each; each = each.parentElement) {
    zoom *= Number(getComputedStyle(each).zoom) || 1;
  }
  return zoom;
}

// Where an element is, in a pointer's pixels.
export function boxOf(element) {
  const zoom = zoomLeftOut(element);
  const { x, y, width, height } = element.getBoundingClientRect();
  const left = (x + scrollX) * zoom - scrollX;
  const top = (y + scrollY) * zoom - scrollY;
  return new DOMRect(left, top, width * zoom, height * zoom);
}

// `plot` is the <svg> whose edges are the ends of the axes.
function dataCoordinates(event, plot) {
  const [left, right, bottom, top] = plot.dataset.limits.split(" ").map(Number);
  const box = boxOf(plot);
  const across = (event.clientX - box.left) / box.width;
  const up = (box.bottom - event.clientY) / box.height;
  return [left + across * (right - left), bottom + up * (top - bottom)];
}

// For rings.js. A place is in percent of the plot.
function ringOf(handle, event) {
  const box = boxOf(handle.ownerSVGElement);
  const distanceTo = (across, down) =>
    Math.hypot(
      box.left + (across / 100) * box.width - event.clientX,
      box.top + (down / 100) * box.height - event.clientY,
    );
  return { control: handle.dataset.control, distanceTo };
}

export class Picture {
  html = null; // what is on show
  heldHandle = -1; // its index among all the handles
  hasAskedForNames = false;

  // onDrag([handle, x, y], ring): a handle, given by its index, has been dragged to that point.
  // onHover(): the pointer is over a cloud whose points have no names yet.
  constructor(element, { onDrag, onHover }) {
    this.element = element;
    this.onDrag = onDrag;
    this.onHover = onHover;

    element.addEventListener("pointerdown", (event) => this.grab(event));
    element.addEventListener("pointermove", (event) => this.followPointer(event));
    element.addEventListener("lostpointercapture", (event) => this.letGo(event));
    element.addEventListener("touchstart", (event) => this.stopScroll(event), { passive: false });
  }

  show(html) {
    if (html === this.html) {
      return;
    }
    const fresh = this.element.cloneNode();
    fresh.innerHTML = html;
    patchChildren(this.element, fresh);
    this.html = html;
    this.hasAskedForNames = false;
  }

  get handles() {
    return [...this.element.querySelectorAll(".pca-handle")];
  }

  grab(event) {
    this.heldHandle = event.button === 0 ? this.handles.indexOf(event.target) : -1;
    if (this.heldHandle >= 0) {
      event.preventDefault();
      document.activeElement?.blur(); // a box that is being typed in must finish first
      getSelection().removeAllRanges();
      this.element.setPointerCapture(event.pointerId); // a frame may replace the handle itself
    }
  }

  letGo(event) {
    if (event.target === this.element) {
      this.heldHandle = -1;
    }
  }

  stopScroll(event) {
    if (this.heldHandle >= 0) {
      event.preventDefault();
    }
  }

  followPointer(event) {
    const handle = this.handles[this.heldHandle];
    if (handle) {
      const point = dataCoordinates(event, handle.ownerSVGElement);
      this.onDrag([this.heldHandle, ...point], ringOf(handle, event));
    } else {
      this.askForNames();
    }
  }

  // A cloud's names take longer to draw than all the rest, so they wait for a pointer.
  askForNames() {
    const lacksNames = this.element.querySelector(".pca-plot:hover .pca-on-hover:empty");
    if (lacksNames && !this.hasAskedForNames) {
      this.hasAskedForNames = true;
      this.onHover?.();
    }
  }
}
