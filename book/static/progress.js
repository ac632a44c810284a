// Which questions and exercises are done, and where reading stopped.
import { followStorage, forgetAll, keep, recall } from "./storage.js";

const SAVE_DELAY = 300; // ms
const CLEAR_WARNING = "Erase the code that you typed, your ticks and your place, in all chapters?";

const page = document.body.dataset.page; // its file name, or undefined if it is no chapter
const chapterLinks = [...document.querySelectorAll(".contents a[data-tasks]")];
let hasBeenCleared = false; // then the next scroll must not bring the place straight back

export function markDone(task) {
  keep(`done:${task}`, true);
}

export function markNotDone(task) {
  keep(`done:${task}`, undefined);
}

function isDone(task) {
  return recall(`done:${task}`) === true;
}

function countInWords(tasks) {
  const done = tasks.filter(isDone).length;
  if (done === 0) {
    return "";
  }
  return done === tasks.length ? "✓ all done" : `${done} of ${tasks.length} done`;
}

function showProgress() {
  for (const link of chapterLinks) {
    link.nextElementSibling.textContent = countInWords(JSON.parse(link.dataset.tasks));
  }
  for (const element of document.querySelectorAll("[data-task]")) {
    element.classList.toggle("done", isDone(element.dataset.task));
  }
}

// A question is done once the reader has found its right option.
function connectQuestions() {
  for (const question of document.querySelectorAll(".question")) {
    const rightChoice = question.querySelector(".option.right > summary");
    rightChoice?.addEventListener("click", () => markDone(question.dataset.task));
  }
}

function cellInView() {
  const top = document.querySelector("header").offsetHeight;
  const cells = [...document.querySelectorAll("main > [id]")];
  return cells.find((cell) => cell.getBoundingClientRect().bottom > 2 * top);
}

// Merely to open the front door must not lose the place, so its first screen does not count.
function savePlace() {
  const isAtFrontDoor = document.querySelector(".continue") && scrollY < innerHeight;
  const cell = cellInView();
  if (cell && !isAtFrontDoor && !hasBeenCleared) {
    keep("place", { page, cell: cell.id });
  }
}

// Nor does the screen that an address leads to, such as a lab's, until the reader has left it.
function keepReadingPlace() {
  let landing = document.getElementById(location.hash.slice(1));
  let timer;
  function savePlaceIfMoved() {
    if (!landing || Math.abs(landing.getBoundingClientRect().top) > innerHeight) {
      landing = null;
      savePlace();
    }
  }
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(savePlaceIfMoved, SAVE_DELAY);
  });
}

// The stored page is looked up in the contents, since this edition may not have it.
function offerToContinue() {
  const offer = document.querySelector(".continue");
  const place = recall("place");
  const chapter = chapterLinks.find((link) => link.getAttribute("href") === place?.page);
  if (offer && chapter) {
    offer.firstElementChild.href = `${chapter.href}#${encodeURIComponent(place.cell)}`;
    offer.querySelector("b").textContent = chapter.textContent;
    offer.hidden = false;
  }
}

function clearWork() {
  if (confirm(CLEAR_WARNING)) {
    hasBeenCleared = true;
    forgetAll();
    document.querySelector(".continue")?.setAttribute("hidden", "");
  }
}

export function keepProgress() {
  connectQuestions();
  followStorage(showProgress);
  offerToContinue();
  document.getElementById("clear").addEventListener("click", clearWork);
  if (page && !document.documentElement.classList.contains("framed")) {
    keepReadingPlace();
  }
}
