// Lets a reader type into any ipywidgets slider's readout.
//
// Left to itself, a readout ignores what is left by Tab or a click, refuses its own "−", and cuts
// "0,25" to 0. That of a slider with stops takes no typing at all.

// slider: the slider's element.
// label: its name, for a screen reader.
// onTyped(text): the reader has finished. The readout has gone back to the slider's own value.
export function takeTyping(slider, label, onTyped) {
  slider.querySelector(".noUi-handle")?.setAttribute("aria-label", label);
  const readout = slider.querySelector(".widget-readout");
  if (!readout || readout.classList.contains("pca-typed")) {
    return;
  }
  readout.classList.add("pca-typed");
  readout.contentEditable = "true";
  readout.spellcheck = false;
  readout.setAttribute("role", "textbox");
  readout.setAttribute("aria-label", `${label}, typed`);

  let typedOver = null; // the text before the first key

  function takeBack() {
    const typed = readout.textContent;
    readout.textContent = typedOver;
    typedOver = null;
    return typed;
  }

  function finish() {
    if (typedOver !== null) {
      onTyped(takeBack().trim());
    }
  }

  function selectAll() {
    getSelection().selectAllChildren(readout);
  }

  readout.addEventListener("focus", selectAll);
  readout.addEventListener("beforeinput", () => {
    typedOver ??= readout.textContent;
  });
  readout.addEventListener("blur", finish);
  // A slider takes a press without taking the focus.
  slider.querySelector(".slider-container").addEventListener("pointerdown", () => {
    readout.blur();
    getSelection().removeAllRanges(); // or the browser would drag the text, and not the knob
  });
  readout.addEventListener("keydown", (event) => {
    if (event.key === "Enter") {
      event.preventDefault();
      event.stopPropagation(); // or ipywidgets would read it too
      finish();
      selectAll();
    } else if (event.key === "Escape" && typedOver !== null) {
      takeBack();
    }
  });
}
