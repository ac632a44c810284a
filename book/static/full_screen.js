// One lab alone on the screen. It has an entry in the history, so that Back only closes it.
import { writeAddress } from "./address.js";
import { fitToWindow } from "./fitting.js";

const dialog = document.getElementById("full-screen");
const holder = dialog.firstElementChild; // a dialog cannot itself go full screen

function moveIntoDialog({ section, stage }, button) {
  section.style.height = getComputedStyle(section).height; // the page behind keeps its place
  button.textContent = "Close";
  holder.append(stage);
  dialog.showModal();
  fitToWindow(stage);
  holder.requestFullscreen?.().catch(() => {}); // on an iPhone, the dialog alone fills the window
}

// The button that was pressed has folded away, under this one.
function focusOn(stage) {
  stage.querySelector(".more").focus({ preventScroll: true });
}

async function moveBackToPage({ section, stage }, button) {
  dialog.close();
  section.append(stage);
  section.style.cssText = "";
  stage.style.cssText = "";
  button.textContent = "Full screen";
  if (document.fullscreenElement) {
    await document.exitFullscreen();
  }
  focusOn(stage);
}

// Opens or closes the full-screen view of `lab`. `button` is the one that was pressed for it.
export function toggleFullScreen(lab, button) {
  if (dialog.open) {
    dialog.close();
    return;
  }
  const listeners = new AbortController();
  const whileOpen = { signal: listeners.signal };

  // The entry that Back returns to has older values in its address, and the return drops the focus.
  function afterReturn() {
    writeAddress(lab);
    setTimeout(() => focusOn(lab.stage));
  }

  function closeView() {
    listeners.abort();
    moveBackToPage(lab, button);
  }

  function leave() {
    closeView();
    history.back();
  }

  function leaveWithFullScreen() {
    if (!document.fullscreenElement) {
      leave();
    }
  }

  history.replaceState({ ...history.state, top: scrollY }, "");
  history.pushState(history.state, "");
  moveIntoDialog(lab, button);
  addEventListener("popstate", afterReturn, { once: true });
  addEventListener("popstate", closeView, whileOpen);
  addEventListener("resize", () => fitToWindow(lab.stage), whileOpen);
  addEventListener("fullscreenchange", leaveWithFullScreen, whileOpen);
  addEventListener("beforeprint", leave, whileOpen);
  dialog.addEventListener("close", leave, whileOpen);
}
