// Brings a page's labs to life, with a Python for them all.
import { keepInAddress } from "./address.js";
import { showAloneIfFramed } from "./framed.js";
import { Lab } from "./lab.js";
import { connectTools } from "./sharing.js";
import { nameOnTap } from "./taps.js";

function failAll(labs) {
  for (const lab of labs.values()) {
    lab.fail("Python could not load.");
  }
}

// worker.js lists the messages.
function deliver(message, labs, worker) {
  if (message.failed) {
    failAll(labs);
    return;
  }
  const lab = labs.get(message.lab);
  if (message.problem) {
    lab.fail(message.problem);
  } else if (message.frame) {
    lab.showFrame(message.frame);
  } else {
    lab.start((request) => worker.postMessage(request));
  }
}

// Resolves once it has loaded, or failed to.
function startWorker(program, labs) {
  return new Promise((settle) => {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => settle(failAll(labs));
    worker.onmessage = (event) => settle(deliver(event.data, labs, worker));
    worker.postMessage(program);
  }).catch(() => failAll(labs));
}

// Resolves once their Python has loaded, or failed to.
export async function startLabs(program) {
  for (const picture of document.querySelectorAll(".picture")) {
    nameOnTap(picture);
  }
  const ids = program.cells.flatMap((cell) => cell.labs);
  const labs = new Map(ids.map((id) => [id, new Lab(document.getElementById(id))]));
  showAloneIfFramed();
  if (labs.size === 0) {
    return;
  }
  labs.forEach(connectTools);
  keepInAddress(labs);

  // On a slow line the text goes first. Nothing on the start page may wait, so its frames go next.
  await document.fonts.ready;
  for (const lab of program.isStartPage ? labs.values() : []) {
    await lab.frames?.fetchAll();
  }
  await startWorker(program, labs);
}
