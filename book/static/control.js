// One control of a lab: its native inputs, and its value as text for a person or an address.
import { formatNumber } from "./numbers.js";
import { refusalOf, remarkOn, scaleOf } from "./scales.js";

// What all kinds share. Each kind adds those of these methods that it has a use for:
//   readout()     its value, for the text box
//   readInput()   the value that its slider, tick box or menu holds
//   writeInput()  puts its value there
class Control {
  constructor(element, description) {
    this.element = element;
    this.description = description; // as PageLab.first_view gives it, in page_lab.py
    this.name = description.name;
    this.index = description.index;
    this.start = description.start;
    this.scale = scaleOf(description);
    this.input = element.querySelector("[type=range], [type=checkbox], select");
    this.textBox = element.querySelector("[type=text]");
  }

  connectInput(lab) {
    const moveTo = (value) => lab.move([[this.index, value]]);
    let valueBeforeTouch;
    this.input.addEventListener("input", () => moveTo(this.readInput()));
    // A finger sets a slider as it lands. If it was only scrolling the page, take that back.
    this.input.addEventListener("pointerdown", () => {
      valueBeforeTouch = this.value;
    });
    this.input.addEventListener("pointercancel", () => moveTo(valueBeforeTouch));
  }

  connectTextBox(lab) {
    this.textBox.addEventListener("change", () => {
      const value = this.scale.parse(this.textBox.value);
      if (value === undefined) {
        lab.showRefusal(refusalOf(this.scale));
        this.show(this.value);
      } else {
        const remark = remarkOn(this.textBox.value.trim(), this.scale, value);
        lab.move([[this.index, value]]);
        lab.showRefusal(remark);
      }
    });
  }

  show(value) {
    this.value = value;
    if (this.input) {
      this.writeInput();
    }
    if (this.textBox) {
      this.textBox.value = this.readout();
    }
  }

  // Showing the same value again would erase what is being typed.
  showIfChanged(value) {
    if (value !== this.value) {
      this.show(value);
    }
  }

  disable() {
    for (const input of this.element.querySelectorAll("input, select")) {
      input.disabled = true;
    }
  }

  addressText() {
    const { labels, numbers } = this.description;
    return String(labels ? (numbers[this.value] ?? labels[this.value]) : this.value);
  }
}

class Switch extends Control {
  readInput() {
    return this.input.checked;
  }

  writeInput() {
    this.input.checked = this.value;
  }

  addressText() {
    return this.value ? "1" : "0";
  }
}

class TextBox extends Control {
  readout() {
    return this.value;
  }
}

class NumberBox extends Control {
  readout() {
    return formatNumber(this.value, this.description.decimals);
  }
}

class Menu extends Control {
  readInput() {
    return this.input.selectedIndex;
  }

  writeInput() {
    this.input.selectedIndex = this.value;
  }
}

class Slider extends NumberBox {
  // What the native slider holds.
  get position() {
    return this.value;
  }

  readInput() {
    return this.input.valueAsNumber;
  }

  writeInput() {
    this.input.value = this.position;
    this.input.setAttribute("aria-valuetext", this.readout());
  }
}

class SliderWithStops extends Slider {
  readout() {
    return this.description.labels[this.value] ?? "";
  }
}

// A native slider is linear, so it holds the exponent.
class LogSlider extends Slider {
  get position() {
    return Math.log(this.value) / Math.log(this.description.base);
  }

  readInput() {
    return this.scale.nearest(this.description.base ** this.input.valueAsNumber);
  }

  readout() {
    return formatNumber(Number(this.value.toPrecision(4)));
  }
}

const KINDS = {
  switch: Switch,
  text: TextBox,
  number: NumberBox,
  menu: Menu,
  slider: Slider,
  stops: SliderWithStops,
  log: LogSlider,
};

// Brings a `.control` element to life. It tells `lab` of each move, and of text that it refuses.
export function connectControl(element, lab) {
  const description = JSON.parse(element.dataset.input);
  const Kind = KINDS[description.kind];
  const control = new Kind(element, description);
  if (control.input) {
    control.connectInput(lab);
  }
  if (control.textBox) {
    control.connectTextBox(lab);
  }
  control.show(control.start);
  return control;
}
