// Presents a chapter one step at a time. The address holds the step, as #present=… or #core=….
import { fitToWindow } from "./fitting.js";
import { stepsOfChapter } from "./steps.js";

const ADDRESS = /^#(present|core)=(.*)$/;
const ON = ["PageDown", "ArrowRight"];
const BACK = ["PageUp", "ArrowLeft"];
const LETTERS = ["a", "b", "c", "d"];
const SCREENFUL = 0.8; // of a step that is too long for one screen

const root = document.documentElement;
const bar = document.getElementById("steps");
const main = document.querySelector("main");
let steps = []; // none, unless the chapter is being presented
let place = 0;
let route = "present";

function clearStage() {
  for (const element of main.querySelectorAll(".off-stage")) {
    element.classList.remove("off-stage");
  }
  for (const reveal of main.querySelectorAll("details[open]")) {
    reveal.open = false;
  }
  for (const stage of main.querySelectorAll(".stage")) {
    stage.style.cssText = "";
  }
}

function hideAllBut(shown, parent) {
  for (const child of parent.children) {
    if (!shown.some((element) => child.contains(element))) {
      child.classList.add("off-stage");
    } else if (!shown.includes(child)) {
      hideAllBut(shown, child);
    }
  }
}

function fitLab() {
  const stage = steps[place]?.cell.querySelector(".stage");
  if (stage) {
    fitToWindow(stage, 0.5, innerHeight - bar.offsetHeight);
  }
}

function show(index) {
  place = index;
  const { name, shows, opens } = steps[place];
  clearStage();
  hideAllBut(shows, main);
  for (const reveal of opens) {
    reveal.open = true;
  }
  fitLab();
  main.scrollTop = 0;
  main.focus();
  bar.querySelector("[role=status]").textContent = `${place + 1} of ${steps.length}`;
  history.replaceState(null, "", `${location.pathname}#${route}=${encodeURI(name)}`);
}

// If the route lacks that step, it starts from the first one that follows its cell.
function start(chosenRoute, name) {
  route = chosenRoute;
  steps = stepsOfChapter(route === "core");
  root.classList.add("presenting");
  main.tabIndex = -1;
  bar.querySelector("#core-only").setAttribute("aria-pressed", route === "core");

  const cells = [...main.children];
  const from = cells.indexOf(document.getElementById(name.split("/")[0]));
  const named = steps.findIndex((step) => step.name === name);
  const following = steps.findIndex((step) => cells.indexOf(step.cell) >= from);
  show([named, following, steps.length - 1].find((index) => index >= 0));
}

function stop() {
  steps = [];
  clearStage();
  root.classList.remove("presenting");
  main.removeAttribute("tabindex");
  if (document.fullscreenElement) {
    document.exitFullscreen();
  }
}

function leave() {
  const { cell } = steps[place];
  stop();
  history.replaceState(null, "", `#${cell.id}`);
  cell.scrollIntoView();
  document.getElementById("present").focus({ preventScroll: true });
}

// `way` is 1 or -1. A long step scrolls first, and the last one leads on to the next chapter.
function move(way) {
  const hidden = way > 0 ? main.scrollHeight - main.clientHeight - main.scrollTop : main.scrollTop;
  const nextChapter = document.querySelector("a[rel=next]");
  if (hidden > 2 * parseFloat(getComputedStyle(main).paddingBottom)) {
    main.scrollBy(0, way * SCREENFUL * main.clientHeight);
  } else if (steps[place + way]) {
    show(place + way);
  } else if (way > 0 && nextChapter) {
    location.assign(`${nextChapter.href}#${route}=`);
  }
}

function toggleOption(index) {
  const questions = [...main.querySelectorAll(".question")];
  const option = questions.find((each) => each.offsetParent)?.querySelectorAll(".option")[index];
  option?.toggleAttribute("open");
  option?.scrollIntoView({ block: "nearest" });
}

// A clicker's keys work even while a slider has the focus. The arrows and letters stay its own.
function followKey(event) {
  const { key, target } = event;
  const isInControl = target.matches("input, select") && !key.startsWith("Page");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (steps.length === 0 || hasModifier || document.querySelector("dialog[open]")) {
    return;
  }
  if (key === "Escape") {
    leave();
  } else if (isInControl) {
    return;
  } else if (ON.includes(key) || BACK.includes(key)) {
    event.preventDefault();
    move(ON.includes(key) ? 1 : -1);
  } else if (LETTERS.includes(key.toLowerCase())) {
    toggleOption(LETTERS.indexOf(key.toLowerCase()));
  }
}

function followAddress() {
  const [, chosenRoute, name] = ADDRESS.exec(location.hash) ?? [];
  if (chosenRoute) {
    start(chosenRoute, decodeURI(name));
  } else if (steps.length > 0) {
    stop();
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }
}

function startFromHere() {
  const cells = [...main.querySelectorAll(":scope > [id]")];
  const inView = cells.find((cell) => cell.getBoundingClientRect().bottom > innerHeight / 8);
  start("present", inView?.id ?? "");
  root.requestFullscreen?.().catch(() => {}); // a window will do
}

export function connectPresentation() {
  if (!bar || stepsOfChapter(false).length === 0) {
    return;
  }
  const actions = {
    present: startFromHere,
    "step-back": () => move(-1),
    "step-on": () => move(1),
    "core-only": () => start(route === "core" ? "present" : "core", steps[place].name),
    leave,
  };
  for (const [id, action] of Object.entries(actions)) {
    document.getElementById(id).addEventListener("click", action);
  }
  addEventListener("keydown", followKey);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", fitLab);
  document.fonts.addEventListener("loadingdone", fitLab);
  followAddress();
}
