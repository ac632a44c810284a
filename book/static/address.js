// The address holds one lab's state: the query sets the controls of the lab that the hash names.

const TRACKERS = /^(utm_|fbclid$|gclid$)/; // added by whoever passes a link on
const WRITE_DELAY = 300; // ms: browsers limit how often the address may change
const MOST_REFUSALS = 3;
const LONGEST_NAME = 24; // letters of an unknown name that a refusal repeats

function movedControls(lab) {
  return lab.controls.filter((control) => control.value !== control.start);
}

// The address that opens this lab with its controls as they stand.
export function addressOf(lab) {
  if (lab.state === "failed" && location.hash === `#${lab.id}`) {
    return location.href; // its controls have gone back, but the link's values are still good
  }
  const query = movedControls(lab).map((control) => [control.name, control.addressText()]);
  const address = new URL(location);
  address.search = new URLSearchParams(query);
  address.hash = lab.id;
  return address.href;
}

// In a presentation the address is the step's.
export function writeAddress(lab) {
  if (!document.documentElement.classList.contains("presenting")) {
    history.replaceState(history.state, "", addressOf(lab));
  }
}

// `query` is a list of [name, text]. A control that it leaves out goes back to its start.
function applyQuery(lab, query) {
  const moves = new Map(movedControls(lab).map(({ index, start }) => [index, start]));

  const refusals = [];
  for (const [name, text] of query) {
    const control = lab.controls.find((each) => each.name === name);
    if (!control) {
      refusals.push(`there is no control “${name.slice(0, LONGEST_NAME)}”`);
      continue;
    }
    const value = control.scale.parse(text);
    if (value === undefined) {
      refusals.push(`${name} must be ${control.scale.allowed()}`);
    } else {
      moves.set(control.index, value);
    }
  }

  if (moves.size > 0) {
    lab.move([...moves]);
  }
  if (movedControls(lab).some(({ description }) => description.more)) {
    lab.showMore(true);
  }
  if (refusals.length > 0) {
    const reasons = refusals.slice(0, MOST_REFUSALS).join("; ");
    lab.showRefusal(`Part of the link was left out: ${reasons}.`);
  }
}

function readAddress(labs) {
  const lab = labs.get(location.hash.slice(1));
  const entries = [...new URLSearchParams(location.search)];
  const query = entries.filter(([name]) => !TRACKERS.test(name));
  if (lab && query.length > 0) {
    applyQuery(lab, query);
  } else if (lab) {
    writeAddress(lab);
  } else if (query.length > 0) {
    const [first] = labs.values();
    const has = (each) => each.controls.some(({ name }) => name === query[0][0]);
    const meant = [...labs.values()].find(has) ?? first;
    first.showRefusal(`The link's values name no lab. To use them, end it with #${meant.id}.`);
  }
}

// Sets a lab from the address, and the address from the lab that moved last. `labs` is by id.
export function keepInAddress(labs) {
  let writeTimer;

  function followAddress() {
    readAddress(labs);
    clearTimeout(writeTimer); // a move that came from the address is not written back to it
  }

  for (const lab of labs.values()) {
    lab.addEventListener("moved", () => {
      clearTimeout(writeTimer);
      writeTimer = setTimeout(() => writeAddress(lab), WRITE_DELAY);
    });
  }
  // The timeout lets a link drop the old query first.
  addEventListener("popstate", () => setTimeout(followAddress));
  followAddress();
}
