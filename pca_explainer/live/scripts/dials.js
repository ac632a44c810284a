// A DialledLine is linear in some controls, so a page can move it with no Python. See kinds.py.

const POINT = /([ML])(\S+) ([^ML]+)/g;

function parsed(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder;
}

function dialledIn(holder) {
  return holder.content.querySelector("[data-per-unit]");
}

// In percent of the frame, downwards.
function heightsOf(path) {
  return [...path.getAttribute("d").matchAll(POINT)].map((point) => Number(point[3]));
}

// The names of the controls that a frame's line is linear in.
export function dialsIn(html) {
  const line = html.includes("data-per-unit") && dialledIn(parsed(html));
  return line ? Object.keys(JSON.parse(line.dataset.perUnit)) : [];
}

// The same frame, after its dials have turned. `turns` has each one's name, and how far.
export function turned(html, turns) {
  const holder = parsed(html);
  const line = dialledIn(holder);
  const perUnit = JSON.parse(line.dataset.perUnit);
  const heights = heightsOf(line).map((height, point) =>
    turns.reduce((sum, [name, turn]) => sum + turn * perUnit[name][point], height),
  );
  let point = 0;
  const moved = (_all, command, x) => `${command}${x} ${heights[point++].toFixed(2)}`;
  line.setAttribute("d", line.getAttribute("d").replace(POINT, moved));
  showGap(holder, line, heights);
  return holder.innerHTML;
}

// A Gap is the root mean square distance from the line that is drawn just before.
function showGap(holder, line, heights) {
  const gap = holder.content.querySelector(".pca-gap");
  if (gap) {
    const [, , bottom, top] = line.closest("[data-limits]").dataset.limits.split(" ").map(Number);
    const differences = heightsOf(line.previousElementSibling).map((y, point) => y - heights[point]);
    const percent = Math.hypot(...differences) / Math.sqrt(heights.length);
    gap.textContent = ((percent / 100) * (top - bottom)).toFixed(1);
  }
}
