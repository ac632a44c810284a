// node as_in_browser.js RUNTIME: passes its input to as_in_browser.py, in the pages' own Python.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

const request = await text(process.stdin);
const packages = gunzipSync(readFileSync(join(process.argv[2], "packages.pack")));

const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(packages), "zip");
pyodide.pyimport("book.stand_ins").install();
const answer = pyodide.pyimport("book.as_in_browser").run(request);
process.stdout.write(`\n${answer}\n`); // on a line of its own, whatever a lab has printed
