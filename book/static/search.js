// Search, over the passages that search.py writes. They and MiniSearch are fetched on first use.

import { seekOnArrival } from "./seeking.js";

const MOST_RESULTS = 25;
const LETTERS_BEFORE = 50; // of a passage, around its first match
const LETTERS_AFTER = 110;
const WORD = /\d+\.\d+|[\p{L}\p{N}]+/gu; // a claim's number is one word

const dialog = document.getElementById("search");
const box = dialog.querySelector("input");
const status = dialog.querySelector("[role=status]");
const list = dialog.querySelector("ol");
let indexOnItsWay = null;

function wordsOf(text) {
  return text.match(WORD) ?? [];
}

// One spelling for British and American words. It need not be a right one.
function spelt(word) {
  return word
    .toLowerCase()
    .replace(/([iy])z/, "$1s")
    .replace(/(\w{3})our/, "$1or")
    .replace(/(cent|met)er(ed|ing)/, "$1r$2")
    .replace(/(cent|met)er/, "$1re")
    .replace("gray", "grey")
    .replace("ll", "l");
}

async function loadIndex() {
  const [{ default: MiniSearch }, response] = await Promise.all([
    import("./minisearch.js"),
    fetch(new URL("search.json", import.meta.url)),
  ]);
  const index = new MiniSearch({
    fields: ["heading", "text"],
    storeFields: ["chapter", "heading", "text"],
    tokenize: wordsOf,
    processTerm: spelt,
    searchOptions: { prefix: true, combineWith: "AND", boost: { heading: 2 } },
  });
  index.addAll(await response.json());
  return index;
}

// A forgiving search would bury exact matches, so it is only the second try.
function find(index, query) {
  const exact = index.search(query);
  return exact.length > 0 ? exact : index.search(query, { fuzzy: 0.2 });
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function matchesIn(text, terms) {
  return [...text.matchAll(WORD)].filter(([word]) => terms.includes(spelt(word)));
}

// The words around the first match, as text with each match marked.
function extract({ text, terms }) {
  const matches = matchesIn(text, terms);
  const first = matches[0]?.index ?? 0;
  const start = text.lastIndexOf(" ", first - LETTERS_BEFORE) + 1;
  const space = text.indexOf(" ", first + LETTERS_AFTER);
  const end = space < 0 ? text.length : space;

  const parts = [start > 0 ? "… " : ""];
  let done = start;
  for (const match of matches.filter(({ index }) => index < end)) {
    parts.push(text.slice(done, match.index), element("mark", match[0]));
    done = match.index + match[0].length;
  }
  return [...parts, text.slice(done, end), end < text.length ? " …" : ""];
}

function listItem(result) {
  const place = [result.chapter, result.heading].filter(Boolean).join(" › ");
  const link = element("a", element("b", place), element("span", ...extract(result)));
  link.href = result.id;
  link.addEventListener("click", () => seekOnArrival(matchesIn(result.text, result.terms)[0]?.[0]));
  return element("li", link);
}

function countInWords(count) {
  if (count > MOST_RESULTS) {
    return `The best ${MOST_RESULTS} of ${count} places`;
  }
  return ["Nothing found", "1 place"][count] ?? `${count} places`;
}

async function showResults() {
  indexOnItsWay ??= loadIndex();
  try {
    const index = await indexOnItsWay;
    const results = find(index, box.value);
    list.replaceChildren(...results.slice(0, MOST_RESULTS).map(listItem));
    status.textContent = box.value.trim() ? countInWords(results.length) : "";
  } catch {
    indexOnItsWay = null;
    status.textContent = "The search could not load. Check your connection.";
  }
}

function openSearch() {
  dialog.showModal();
  box.select();
  showResults();
}

function openOnSlash(event) {
  const isTyping = event.target.closest("input:read-write, textarea, select, [contenteditable]");
  const isPlain = !event.ctrlKey && !event.metaKey;
  if (event.key === "/" && isPlain && !isTyping && !document.querySelector("dialog[open]")) {
    event.preventDefault();
    openSearch();
  }
}

export function connectSearch() {
  document.getElementById("open-search").addEventListener("click", openSearch);
  addEventListener("keydown", openOnSlash);
  box.addEventListener("input", showResults);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") {
      event.preventDefault();
      list.querySelector("a")?.focus(); // which also puts a phone's keyboard away
    }
  });
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || event.target.closest("a")) {
      dialog.close();
    }
  });
}
