// Starts a Python, inside a worker. If that fails, the worker posts { failed: true }.

export function reportFailure(error) {
  console.error(error);
  postMessage({ failed: true });
}

// If its WebAssembly does not load, Pyodide only logs that, and then waits for ever.
function reportSilentFailures() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...args) => instantiate(...args).catch(reportFailure);
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    reportFailure(event.reason);
  });
}

// The zip inside a .pack file, as a Blob.
async function fetchPack(address) {
  const response = await fetch(address);
  const zip = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(zip).blob();
}

async function fetchJson(address) {
  const response = await fetch(address);
  return response.json();
}

// runtime: the name of the folder that has Python.
// tables: the name of the file that has what the page reads with read_table, or "".
// touchPoints: the page's. Pyodide avoids a crash on an iPad by them, but a worker has none.
export async function startPython({ runtime, tables, touchPoints }) {
  const folder = new URL(`${runtime}/`, import.meta.url).href;
  reportSilentFailures();
  navigator.maxTouchPoints ??= touchPoints;

  const packagesOnTheWay = fetchPack(`${folder}packages.pack`); // Pyodide starts meanwhile
  const [{ loadPyodide }, standardLibrary, lockFileContents] = await Promise.all([
    import(`${folder}pyodide.mjs`),
    fetchPack(`${folder}standard.pack`),
    fetchJson(`${folder}pyodide-lock.json`),
  ]);
  const pyodide = await loadPyodide({
    indexURL: folder,
    stdLibURL: URL.createObjectURL(standardLibrary),
    lockFileContents,
  });

  const packages = await packagesOnTheWay;
  pyodide.unpackArchive(await packages.arrayBuffer(), "zip");
  pyodide.pyimport("book.stand_ins").install();
  const read = tables ? await (await fetch(new URL(tables, import.meta.url))).text() : "{}";
  pyodide.pyimport("book.tables").replay(read);
  return pyodide;
}
