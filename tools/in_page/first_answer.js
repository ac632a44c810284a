// Runs before the start page's own scripts. It makes each move as soon as the last is answered.
// window.seen gets the seconds to the `text`, the first `answer`, the whole `story`, and `python`.
window.seen = {};

function when(condition, action) {
  if (condition()) {
    action();
  } else {
    setTimeout(() => when(condition, action), 10);
  }
}

function noteAfterPaint(name) {
  requestAnimationFrame(() =>
    setTimeout(() => {
      window.seen[name] = performance.now() / 1000;
    }),
  );
}

// The moves that the story asks for: a lab, a control's name, and how to move it.
const STORY = [
  ["lab-dials", "warmth", (input) => input.stepUp(92)],
  ["lab-dials", "flatness", (input) => input.stepUp(21)],
  ["lab-dials", "station", (menu) => (menu.value = "Winnipeg")],
  ["lab-dials", "warmth", (input) => input.stepDown(96)],
  ["lab-shadow", "angle", (input) => input.stepDown(25)],
  ["lab-dependence", "noise", (input) => input.stepDown(20)],
  ["lab-dependence", "cake", (input) => input.stepDown(10)],
];

function inputOf(lab, name) {
  const controls = [...document.querySelectorAll(`#${lab}[data-state] .control`)];
  const control = controls.find((each) => JSON.parse(each.dataset.input).name === name);
  return control?.querySelector("[type=range], select");
}

function makeMove(index) {
  const [lab, name, move] = STORY[index];
  when(
    () => inputOf(lab, name),
    () => {
      const picture = document.querySelector(`#${lab} .picture`);
      const before = picture.textContent;
      move(inputOf(lab, name));
      inputOf(lab, name).dispatchEvent(new Event("input", { bubbles: true }));
      inputOf(lab, name).dispatchEvent(new Event("change", { bubbles: true }));
      when(
        () => picture.textContent !== before,
        () => afterAnswer(index),
      );
    },
  );
}

function afterAnswer(index) {
  if (index === 0) {
    noteAfterPaint("answer");
  }
  if (STORY[index + 1]) {
    makeMove(index + 1);
  } else {
    noteAfterPaint("story");
  }
}

makeMove(0);
when(
  () => document.querySelector("main h1"),
  () => noteAfterPaint("text"),
);
when(
  () => document.querySelector("[data-state=live]"),
  () => noteAfterPaint("python"),
);
