// A ring that moves just one control needs no Python: among that control's frames, the one that
// has the ring nearest to the pointer says where the control should go.
import { stateAfter } from "./frames.js";

const RING = /class="pca-handle" cx="([\d.]+)%" cy="([\d.]+)%"[^>]* data-control=/g;

function distanceIn(html, ring) {
  const places = [...html.matchAll(RING)];
  return Math.min(...places.map(([, across, down]) => ring.distanceTo(across, down)));
}

// The index of the one control that a ring moves, or −1. `name` is its data-control.
export function controlCalled(name, scales) {
  return scales.findIndex(({ description }) => description.name === name);
}

// [that control's index, its value], or undefined if the frames that are held cannot tell.
// ring: the `control` that it moves, and the pointer's `distanceTo(across, down)`, as Picture gives.
export function moveUnder(ring, held, state) {
  const index = controlCalled(ring.control, held.scales);
  const scale = held.scales[index];
  const distances = Array.from({ length: scale?.count ?? 0 }, (_, place) => {
    const html = held.pictureAt(stateAfter(state, [[index, scale.valueAt(place)]]));
    return html && distanceIn(html, ring);
  });
  const known = distances.filter((distance) => distance !== undefined);
  const best = distances.indexOf(Math.min(...known));
  const isHemmedIn = [best - 1, best + 1].every((place) => distances[place] !== undefined);
  const isCertain = best >= 0 && (isHemmedIn || known.length === distances.length);
  return isCertain ? [index, scale.valueAt(best)] : undefined;
}
