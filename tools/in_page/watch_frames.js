// Given a slider or a handle, times each frame that follows a visible change outside the sliders.
(control) => {
  const lab = control.closest(".jp-OutputArea");
  const probe = {
    nudgedAt: null, // when a key was last pressed, or the pointer moved
    changedAt: 0, // when the lab last changed
    frames: [], // ms from that nudge to the end of each frame
  };
  window.probe = probe;

  function noteNudge(event) {
    probe.nudgedAt = event.timeStamp;
    probe.frames = [];
  }

  // A message that is posted during a frame is delivered once that frame has been rendered.
  function afterThisFrame(callback) {
    const channel = new MessageChannel();
    channel.port1.onmessage = callback;
    channel.port2.postMessage(0);
  }

  function noteChange() {
    if (probe.nudgedAt === null) {
      return;
    }
    probe.changedAt = performance.now();
    const frames = probe.frames; // this nudge's list, even if another nudge comes first
    requestAnimationFrame(() => {
      afterThisFrame(() => frames.push(performance.now() - probe.nudgedAt));
    });
  }

  function isVisibleChange(record) {
    const isChange = record.addedNodes.length > 0 || record.attributeName === "d"; // or a curve
    return isChange && !record.target.closest(".widget-slider");
  }

  const observer = new MutationObserver((records) => {
    if (records.some(isVisibleChange)) {
      noteChange();
    }
  });
  observer.observe(lab, { subtree: true, childList: true, attributeFilter: ["d"] });

  const listeners = new AbortController();
  const untilStopped = { capture: true, signal: listeners.signal };
  addEventListener("keydown", noteNudge, untilStopped);
  addEventListener("pointermove", noteNudge, untilStopped);

  probe.stop = () => {
    observer.disconnect();
    listeners.abort();
  };
};
