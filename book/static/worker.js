// The labs' Python. It runs the cells, and then answers each move with a frame.
//
// The page sends its program once, and then { lab, moves, pointer } for each frame.
// This sends back:
//   { lab }           that lab's cell has run, so it may ask for frames
//   { lab, frame }    the frame that it asked for
//   { lab, problem }  that lab cannot go on
//   { failed: true }  no lab can
import { reportFailure, startPython } from "./python.js";

function answer(kernel, request) {
  try {
    const frame = JSON.parse(kernel.answer(JSON.stringify(request)));
    postMessage({ lab: request.lab, frame });
  } catch (error) {
    console.error(error);
    postMessage({ lab: request.lab, problem: "Its Python has stopped." });
  }
}

function letRequestsIn() {
  return new Promise((resume) => setTimeout(resume));
}

async function runCells(kernel, cells) {
  for (const { id, source, labs } of cells) {
    kernel.run(id, source);
    for (const lab of labs) {
      const cause = kernel.problem_with(lab, id);
      postMessage({ lab, problem: cause && `Its code does not run here, since ${cause}.` });
    }
    await letRequestsIn(); // the labs above may be in use already
  }
}

async function runProgram(program) {
  const pyodide = await startPython(program);
  const kernel = pyodide.pyimport("book.kernel").PageKernel(); // from kernel.py
  addEventListener("message", (event) => answer(kernel, event.data));

  const lastLab = program.cells.findIndex(({ id }) => id === program.lastRun);
  const upToIt = program.cells.slice(0, lastLab + 1);
  await runCells(kernel, upToIt.filter(({ kind }) => kind !== "exercise"));
}

addEventListener("message", (event) => runProgram(event.data).catch(reportFailure), { once: true });
