// A citation opens its claim just below the paragraph that cites it.

const pages = new Map(); // the other chapters that have been fetched, by their path
const opened = new WeakMap(); // a citation -> its claim, while that is open

async function fetchPage(path) {
  if (!pages.has(path)) {
    const response = await fetch(path);
    pages.set(path, new DOMParser().parseFromString(await response.text(), "text/html"));
  }
  return pages.get(path);
}

// A copy that makes sense on this page, with its proof closed.
async function copyOfClaim(link) {
  const page = link.pathname === location.pathname ? document : await fetchPage(link.pathname);
  const claim = page.getElementById(link.hash.slice(1)).querySelector(".claim");
  const copy = document.createElement("div");
  copy.append(...document.importNode(claim, true).childNodes);
  for (const extra of copy.querySelectorAll(".question, .cited, :scope > figure")) {
    extra.remove();
  }
  for (const part of copy.querySelectorAll(".off-stage")) {
    part.classList.remove("off-stage"); // as a presentation leaves it
  }
  for (const reveal of copy.querySelectorAll("details")) {
    reveal.open = false;
    reveal.removeAttribute("id");
  }
  for (const inner of copy.querySelectorAll("a[href^='#']")) {
    inner.href = link.pathname + inner.getAttribute("href");
  }
  return copy;
}

function close(link) {
  opened.get(link).remove();
  opened.delete(link);
  link.setAttribute("aria-expanded", false);
}

function boxFor(link, claim) {
  const box = document.getElementById("cited").content.firstElementChild.cloneNode(true);
  box.setAttribute("aria-label", `Claim ${link.textContent}`);
  box.prepend(claim);
  const wayThere = box.querySelector(":scope > p > a");
  wayThere.href = link.href;
  wayThere.textContent = `Go to claim ${link.textContent}`;
  box.querySelector(":scope > p > button").addEventListener("click", () => {
    close(link);
    link.focus();
  });
  return box;
}

async function open(link) {
  const box = boxFor(link, await copyOfClaim(link));
  if (opened.has(link)) {
    return; // a second tap came while the page was on its way
  }
  const block = link.closest("p, table, li, dd, summary, .prose");
  if (block.matches("p, table, summary")) {
    block.after(box);
  } else {
    block.append(box);
  }
  opened.set(link, box);
  link.setAttribute("aria-expanded", true);
  box.focus({ preventScroll: true });
  box.firstElementChild.firstElementChild?.scrollIntoView({ block: "nearest" });
}

function followCitation(event) {
  const link = event.target.closest("a.citation");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || opensElsewhere) {
    return;
  }
  event.preventDefault();
  if (opened.has(link)) {
    close(link);
  } else {
    open(link).catch(() => location.assign(link.href));
  }
}

export function connectCitations() {
  document.querySelector("main").addEventListener("click", followCitation);
}
