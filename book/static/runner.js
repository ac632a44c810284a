// Runs a reader's code in a worker. To stop it is to end that worker, and the next run starts one.

const STOPPED = { output: "", error: "Stopped." };
const NOT_LOADED = {
  output: "",
  error: "Python could not load. Check your connection, and then press Run again.",
};
const DIED = { output: "", error: "Python has stopped, perhaps for want of memory." };

export class Runner {
  worker = null;
  ready = null; // resolves to whether the worker's Python has loaded
  finish = null; // ends the run in progress, with its result

  // `labsHavePython` resolves once the labs' Python has come, so that this finds it in the cache.
  constructor(program, labsHavePython) {
    this.program = program;
    this.labsHavePython = labsHavePython;
  }

  start() {
    this.ready ??= this.labsHavePython.then(() => this.startWorker());
    return this.ready;
  }

  startWorker() {
    return new Promise((resolve) => {
      let hasLoaded = false;
      const fail = () => {
        resolve(false);
        this.end(hasLoaded ? DIED : NOT_LOADED);
      };
      this.worker?.terminate();
      this.worker = new Worker(new URL("code_worker.js", import.meta.url), { type: "module" });
      this.worker.onerror = fail;
      this.worker.onmessage = ({ data }) => {
        if (data.failed) {
          fail();
        } else if (data.isReady) {
          hasLoaded = true;
          resolve(true);
        } else {
          this.finish?.(data);
        }
      };
      this.worker.postMessage(this.program);
    });
  }

  // Resolves to { output, error }, with `note` and `isRight` if the code ran.
  // It stops any run that is in progress.
  // onStart(): Python has loaded, and the code is running.
  run(cells, onStart) {
    if (this.finish) {
      this.stop();
    }
    return new Promise((resolve) => {
      const finish = (result) => {
        this.finish = null;
        resolve(result);
      };
      this.finish = finish;
      this.start().then((hasLoaded) => {
        if (hasLoaded && this.finish === finish) {
          onStart();
          this.worker.postMessage(cells);
        }
      });
    });
  }

  stop() {
    this.end(STOPPED);
  }

  end(result) {
    this.worker?.terminate();
    this.worker = null;
    this.ready = null;
    this.finish?.(result);
  }
}
