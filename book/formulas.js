// Reads [{ tex, displayMode }, …] as JSON, and writes each formula's HTML, or { error }.
import { json } from "node:stream/consumers";
import katex from "katex";

function typeset({ tex, displayMode }) {
  try {
    return katex.renderToString(tex, { displayMode, strict: false });
  } catch (error) {
    return { error: error.rawMessage ?? String(error) };
  }
}

const formulas = await json(process.stdin);
process.stdout.write(JSON.stringify(formulas.map(typeset)));
