// What the book keeps in a reader's browser. docs/site.md gives the stored form.
//
// Each item has a key of its own, so that two tabs never write over each other's work.

const FORMAT = 1;
const SITE = new URL("..", import.meta.url).pathname; // one host may have several books
const PREFIX = `pca-book:${FORMAT}:${SITE}:`;

const unsaved = new Map(); // what the browser would not keep lasts until the page closes
const changes = new EventTarget();
let hasAskedToPersist = false;

function announce() {
  changes.dispatchEvent(new Event("change"));
}

// Undefined if there is none, or it cannot be read.
export function recall(name) {
  if (unsaved.has(name)) {
    return unsaved.get(name);
  }
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? undefined;
  } catch {
    return undefined;
  }
}

// Each item that is kept, by its name.
export function everything() {
  const names = [...storedKeys().map((key) => key.slice(PREFIX.length)), ...unsaved.keys()];
  return Object.fromEntries(names.map((name) => [name, recall(name)]));
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return []; // storage is refused, so it holds nothing
  }
}

// Only for typed code, since Firefox puts the question to the reader.
function askToPersist(name) {
  if (name.startsWith("code:") && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}

// Returns whether it will outlast the page. To keep `undefined` is to forget.
export function keep(name, value) {
  try {
    if (value === undefined) {
      localStorage.removeItem(PREFIX + name);
    } else {
      localStorage.setItem(PREFIX + name, JSON.stringify(value));
    }
    unsaved.delete(name);
    askToPersist(name);
  } catch {
    unsaved.set(name, value); // storage is full, or refused
  }
  announce();
  return !unsaved.has(name);
}

export function forgetAll() {
  unsaved.clear();
  for (const key of storedKeys()) {
    localStorage.removeItem(key);
  }
  announce();
}

// Calls the listener now, and after each change, whichever tab made it.
export function followStorage(listener) {
  changes.addEventListener("change", listener);
  listener();
}

addEventListener("storage", announce);
addEventListener("pageshow", announce); // a page that Back revives has missed the changes
