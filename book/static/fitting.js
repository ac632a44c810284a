// Makes one lab as large as the window, or the frame, has room for.

const WIDTHS = [1000, 860, 700]; // pixels: on a squarer screen, panels that wrap can be larger

// Tries each width that the window has room for. Undefined if it has room for none.
function largestLayout(stage, leastZoom, room) {
  let best;
  for (const width of WIDTHS.filter((each) => each * leastZoom <= innerWidth)) {
    stage.style.width = `${width}px`;
    const height = stage.offsetHeight;
    const zoom = Math.min(innerWidth / width, room / height);
    if (!best || zoom > best.zoom) {
      best = { width, height, zoom };
    }
  }
  return best;
}

// If that would take less than `leastZoom`, as on a phone, it is left to scroll.
// `room` is the height that it may take.
export function fitToWindow(stage, leastZoom = 1, room = innerHeight) {
  stage.style.cssText = "";
  const isPhone = getComputedStyle(stage).display === "flex"; // as lab.css lays it out
  const layout = isPhone ? undefined : largestLayout(stage, leastZoom, room);
  stage.style.cssText = "";
  if (layout && layout.zoom >= leastZoom) {
    const spareHeight = room / layout.zoom - layout.height;
    stage.style.width = `${layout.width}px`;
    stage.style.zoom = layout.zoom;
    stage.style.marginTop = `${Math.floor(spareHeight / 2)}px`;
  }
}
