// Back takes a reader to her place: the same reveals open, and the page scrolled as far.
import { reveals } from "./reading.js";
import { bringIntoView, wordSought } from "./seeking.js";

const SAVE_DELAY = 400; // ms: browsers limit how often the history may change

let saveTimer;

function savePlace() {
  const place = { open: reveals.map((reveal) => reveal.open), top: scrollY };
  history.replaceState(place, "");
}

function savePlaceSoon() {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(savePlace, SAVE_DELAY);
}

// A page that is loaded afresh on Back has closed its proofs, and lost its place with them.
function restoreAfterLoad(place) {
  for (const [index, reveal] of reveals.entries()) {
    reveal.open = place.open[index];
  }
  const [visit] = performance.getEntriesByType("navigation");
  if (visit?.type === "back_forward") {
    document.fonts.ready.then(() => scrollTo({ top: place.top }));
  }
}

function restoreWithinPage(event) {
  const place = event.state;
  if (place) {
    requestAnimationFrame(() => scrollTo({ top: place.top }));
  }
}

function leadsWithinPage(link) {
  const isThisPage = link.origin === location.origin && link.pathname === location.pathname;
  return isThisPage && link.hash !== "";
}

// Stays on this page, and leaves behind the query if that was for another lab.
function jumpTo(hash) {
  const query = hash === location.hash ? location.search : "";
  location.assign(hash);
  history.replaceState(null, "", location.pathname + query + hash);
}

function followLink(event) {
  const link = event.target.closest("a[href]");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target;
  if (!link || opensElsewhere || event.defaultPrevented) {
    return;
  }
  savePlace();
  if (leadsWithinPage(link)) {
    event.preventDefault();
    jumpTo(link.hash);
    openTarget();
  }
}

// A result of a search names the reveal that it lies in.
function openTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const word = target && wordSought(target);
  if (!target?.matches("details") && !word) {
    return;
  }
  for (const reveal of reveals.filter((each) => each.contains(target))) {
    reveal.open = true;
  }
  function scrollThere() {
    target.scrollIntoView();
    if (word) {
      bringIntoView(word);
    }
  }
  scrollThere();
  document.fonts.ready.then(() => requestAnimationFrame(scrollThere));
}

// Restores the place that the history holds, and keeps it up to date.
export function keepPlace() {
  if (history.state?.open) {
    restoreAfterLoad(history.state);
  } else {
    openTarget();
  }
  addEventListener("popstate", restoreWithinPage);
  addEventListener("scroll", savePlaceSoon, { capture: true });
  addEventListener("toggle", savePlaceSoon, { capture: true });
  addEventListener("click", followLink);
}
