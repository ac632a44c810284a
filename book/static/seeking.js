// A search result leads to its word, which may lie far down a long proof, or on another page.

const KEY = "pcaSought";
const NOT_SEEN = ".spoken, .katex-mathml, .option";

// `word` is undefined if only the result's heading matched.
export function seekOnArrival(word = "") {
  try {
    sessionStorage.setItem(KEY, word);
  } catch {
    // Storage is refused, so the result opens at its top.
  }
}

function takeWord() {
  try {
    const word = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return word;
  } catch {
    return null;
  }
}

// The Range of the word that a search found in `target`, or null. An inner reveal is another result.
export function wordSought(target) {
  const word = takeWord();
  const texts = document.createTreeWalker(target, NodeFilter.SHOW_TEXT);
  while (word && texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    const isOwn = parentElement.closest("details, main > *") === target;
    if (isOwn && data.includes(word) && !parentElement.closest(NOT_SEEN)) {
      const range = new Range();
      range.setStart(texts.currentNode, data.indexOf(word));
      range.setEnd(texts.currentNode, data.indexOf(word) + word.length);
      return range;
    }
  }
  return null;
}

export function bringIntoView(range) {
  getSelection().removeAllRanges();
  getSelection().addRange(range);
  const { bottom } = range.getBoundingClientRect();
  if (bottom > 0.8 * innerHeight) {
    scrollBy(0, bottom - innerHeight / 2);
  }
}
