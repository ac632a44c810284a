// The values that each kind of control can hold, in JupyterLab and in the book alike.
import { formatNumber, parseNumber } from "./numbers.js";

const SWITCH_WORDS = new Map([
  ["1", true],
  ["true", true],
  ["0", false],
  ["false", false],
]);

// What all kinds share, and all that a box for text needs.
class Scale {
  count = 0; // how many places it has, if they can be counted

  // `description` is as Input.description gives it, in inputs.py.
  constructor(description) {
    this.description = description;
  }

  // Two values have the same place if only round-off tells them apart.
  place(value) {
    return value;
  }

  valueAt(place) {
    return place;
  }

  // The value that a text names, or undefined if the control cannot hold it.
  parse(text) {
    return text;
  }

  // What it can hold, in words that follow "must be".
  allowed() {
    return "text";
  }

  // The values at up to `most` other places, nearest first.
  neighbours(value, most) {
    const here = Math.round(this.place(value));
    const values = [];
    for (let distance = 1; distance < this.count && values.length < most; distance++) {
      const places = [here - distance, here + distance];
      const withinEnds = places.filter((place) => place >= 0 && place < this.count);
      values.push(...withinEnds.map((place) => this.valueAt(place)));
    }
    return values.slice(0, most);
  }
}

class SwitchScale extends Scale {
  count = 2;

  place(value) {
    return Number(value);
  }

  valueAt(place) {
    return place === 1;
  }

  parse(text) {
    return SWITCH_WORDS.get(text.toLowerCase());
  }

  allowed() {
    return "0 or 1";
  }
}

// A box for a number, or a slider with no steps. Its `min` and `max` are null if it has no ends.
class NumberScale extends Scale {
  get ends() {
    return [this.description.min ?? -Infinity, this.description.max ?? Infinity];
  }

  nearest(number) {
    return this.description.step === 1 ? Math.round(number) : number;
  }

  parse(text) {
    const number = parseNumber(text);
    return isBetween(number, ...this.ends) ? this.nearest(number) : undefined;
  }

  allowed() {
    if (this.description.min === null) {
      return "a number";
    }
    return rangeInWords(...this.ends.map((end) => formatNumber(end)));
  }
}

class StepScale extends NumberScale {
  count = Math.floor(this.stepsTo(this.description.max)) + 1;

  // A slider sends 2.000000000000001 for 2.
  stepsTo(number) {
    const { min, step } = this.description;
    return Number(((number - min) / step).toFixed(6));
  }

  // Counting steps from zero, and then rounding, gives 0.3 and not 0.30000000000000004.
  afterSteps(steps) {
    const { min, step } = this.description;
    const stepsFromZero = Number((min / step + steps).toFixed(6));
    return Number((stepsFromZero * step).toPrecision(15));
  }

  place(value) {
    return this.stepsTo(value);
  }

  valueAt(place) {
    return this.afterSteps(place);
  }

  nearest(number) {
    const place = Math.round(this.place(number));
    return this.valueAt(Math.min(place, this.count - 1));
  }
}

// Its `min`, `max` and `step` are those of the exponent.
class LogScale extends StepScale {
  get ends() {
    const { min, max } = this.description;
    return [this.power(min), this.power(max)];
  }

  power(exponent) {
    return Number((this.description.base ** exponent).toPrecision(15));
  }

  place(value) {
    return this.stepsTo(Math.log(value) / Math.log(this.description.base));
  }

  valueAt(place) {
    return this.power(this.afterSteps(place));
  }
}

// A slider with two handles. Its value is a pair.
class RangeScale extends Scale {
  end = scaleOf({ ...this.description, kind: "slider" });

  place(pair) {
    return pair.map((value) => this.end.place(value));
  }

  parse(text) {
    const [, ...parts] = text.match(/^\s*(\S+?)\s*(?:–|-|to)\s*(\S+)\s*$/) ?? [];
    const [low, high] = parts.map((part) => this.end.parse(part));
    return low <= high ? [low, high] : undefined;
  }

  allowed() {
    return `a low end, a dash and a high end, each ${this.end.allowed()}`;
  }
}

// Its value is an index into `labels`, and into `numbers`, which is empty unless all are numbers.
class MenuScale extends Scale {
  count = this.description.labels.length;

  parse(text) {
    const { labels, numbers } = this.description;
    const indices = [numbers.indexOf(parseNumber(text)), labels.indexOf(text)];
    return indices.find((index) => index >= 0);
  }

  allowed() {
    return `one of ${this.description.labels.join(", ")}`;
  }
}

class StopScale extends MenuScale {
  parse(text) {
    return super.parse(text) ?? this.nearestStop(parseNumber(text));
  }

  nearestStop(number) {
    const { numbers } = this.description;
    if (!isBetween(number, Math.min(...numbers), Math.max(...numbers))) {
      return undefined;
    }
    const distances = numbers.map((stop) => Math.abs(stop - number));
    return distances.indexOf(Math.min(...distances));
  }

  allowed() {
    const { labels, numbers } = this.description;
    return numbers.length > 0 ? rangeInWords(labels[0], labels.at(-1)) : super.allowed();
  }
}

// False for NaN.
function isBetween(number, low, high) {
  return number >= low && number <= high;
}

function rangeInWords(low, high) {
  return `a number from ${low} to ${high}`;
}

export function scaleOf(description) {
  const kinds = {
    switch: SwitchScale,
    number: NumberScale,
    slider: description.step ? StepScale : NumberScale,
    log: LogScale,
    range: RangeScale,
    menu: MenuScale,
    stops: StopScale,
  };
  const Kind = kinds[description.kind] ?? Scale;
  return new Kind(description);
}

// What to tell a reader whose number lay between two stops, or "". `value` is what it became.
export function remarkOn(text, scale, value) {
  const { kind, label, labels, numbers } = scale.description;
  const typed = parseNumber(text);
  const taken = kind === "stops" ? numbers[value] : value;
  const isAsTyped = labels?.[value] === text || !(Math.abs(taken - typed) > 1e-9 * Math.abs(typed));
  if (isAsTyped || !["stops", "slider", "log", "number"].includes(kind)) {
    return "";
  }
  return `${label} went to ${labels?.[value] ?? formatNumber(taken)}, its nearest stop to ${text}.`;
}

// What to tell a reader whose text a control cannot hold.
export function refusalOf(scale) {
  return `${scale.description.label} must be ${scale.allowed()}.`;
}
