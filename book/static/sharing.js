// A lecturer's tools: a lab's link, as it is, as a QR code or to embed, and its full-screen view.
import { addressOf } from "./address.js";
import { toggleFullScreen } from "./full_screen.js";

const COPIED_NOTICE = 2000; // ms
const EMBEDDED_HEIGHT = 620; // pixels

function showInDialog(text, picture = "") {
  const dialog = document.getElementById("share");
  dialog.querySelector("div").innerHTML = picture;
  dialog.querySelector("p").textContent = text;
  dialog.showModal();
}

async function showQrCode(lab) {
  const { renderSVG } = await import("./uqr.js");
  const address = addressOf(lab);
  showInDialog(address, renderSVG(address, { border: 4, ecc: "M" }));
}

// The browser writes the markup, so that a lab's title stays text.
function embedCode(lab) {
  const frame = document.createElement("iframe");
  frame.src = addressOf(lab);
  frame.title = lab.section.getAttribute("aria-label");
  frame.width = "100%";
  frame.height = EMBEDDED_HEIGHT;
  frame.setAttribute("style", "border: 0");
  return frame.outerHTML;
}

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    showInDialog(text); // a page on plain HTTP has no clipboard
    return;
  }
  button.dataset.caption ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => {
    button.textContent = button.dataset.caption;
  }, COPIED_NOTICE);
}

// They fold away behind one button.
function connectMenu(button) {
  const isOpen = () => button.getAttribute("aria-expanded") === "true";
  addEventListener("click", (event) => {
    const showsCopied = event.target.matches(".copy, .embed");
    const opens = event.target === button ? !isOpen() : isOpen() && showsCopied;
    button.setAttribute("aria-expanded", opens);
  });
}

// `lab` is a Lab, from lab.js.
export function connectTools(lab) {
  const actions = {
    ".copy": (button) => copy(addressOf(lab), button),
    ".embed": (button) => copy(embedCode(lab), button),
    ".qr": () => showQrCode(lab),
    ".enlarge": (button) => toggleFullScreen(lab, button),
  };
  for (const [selector, action] of Object.entries(actions)) {
    const button = lab.section.querySelector(selector);
    button.addEventListener("click", () => action(button));
  }
  connectMenu(lab.section.querySelector(".more"));

  const wayOut = lab.section.querySelector(".in-book"); // shown only in a frame
  wayOut.addEventListener("click", () => {
    wayOut.href = addressOf(lab);
  });
}
