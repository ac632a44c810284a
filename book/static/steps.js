// Cuts a chapter into the steps of a presentation: a claim, its question, its proof, a lab.
//
// A step has its `name` for the address, the elements that it `shows`, and those that it `opens`.

const LEFT_OUT = ".code, [data-tags~=exercise], [data-tags~=notebook-only], .continue";
const CORE = "★";

// A bullet that has a reveal or a question is taken apart. Any other list stays whole.
function blocksOf(parent) {
  return [...parent.children].flatMap((child) => {
    const hasSteps = child.matches("ul, li") && child.querySelector("details");
    return hasSteps ? blocksOf(child) : [child];
  });
}

// What must stay in view: the bullet that it belongs to, or the picture that a question is about.
function contextOf(block) {
  const before = block.previousElementSibling;
  if (block.parentElement.matches("li")) {
    return [block.parentElement.firstElementChild];
  }
  return block.matches(".question") && before?.matches("figure") ? [before] : [];
}

function stepsOfQuestion(question) {
  const shows = [...contextOf(question), question];
  const opens = [...question.querySelectorAll(".option.right")];
  return [
    { kind: "question", shows, opens: [] },
    { kind: "answer", shows, opens },
  ];
}

function stepOfReveal(reveal) {
  const isProof = reveal.matches(".claim > *") || /proof/.test(reveal.firstElementChild.textContent);
  const opens = [reveal, ...reveal.querySelectorAll("details:not(.option)")];
  return { kind: isProof ? "proof" : "reveal", shows: [...contextOf(reveal), reveal], opens };
}

// A heading, or a picture that the next step shows anyway, is no step by itself.
function isOnlyLeadIn(step, following) {
  const isLeadIn = (block) => block.matches("h2, h3, .prose > figure");
  return following?.kind === "question" && step.kind === "text" && step.shows.every(isLeadIn);
}

function stepsOfProse(cell) {
  const steps = [];
  for (const block of blocksOf(cell).filter((each) => !each.matches(".spoken, .cited"))) {
    if (block.matches(".question")) {
      steps.push(...stepsOfQuestion(block));
    } else if (block.matches("details")) {
      steps.push(stepOfReveal(block));
    } else if (steps.at(-1)?.kind === "text") {
      steps.at(-1).shows.push(block);
    } else {
      steps.push({ kind: "text", shows: [block], opens: [] });
    }
  }
  return steps.filter((step, i) => !isOnlyLeadIn(step, steps[i + 1]));
}

// A cell's first step has its id. A later one adds its kind, and a number if it is not the first.
function stepsOf(cell) {
  const steps = cell.matches(".prose") ? stepsOfProse(cell) : [{ shows: [cell], opens: [] }];
  return steps.map((step, i) => {
    const number = steps.slice(0, i + 1).filter(({ kind }) => kind === step.kind).length;
    const part = number > 1 ? `${step.kind}-${number}` : step.kind;
    return { ...step, cell, name: i === 0 ? cell.id : `${cell.id}/${part}` };
  });
}

// The opening, each ★ claim, and each ★ lab from its heading to the cell after it.
function coreOf(cells) {
  const core = cells.filter((cell) => cell.querySelector(".claim.core"));
  for (const [start, cell] of cells.entries()) {
    if (cell.querySelector("h2, h3")?.textContent.endsWith(CORE)) {
      const lab = cells.findIndex((each, i) => i > start && each.matches(".lab"));
      core.push(...cells.slice(start, lab + 2));
    }
  }
  return core.length > 0 ? [cells[0], ...core] : cells;
}

// A chapter with no ★ is presented whole.
export function stepsOfChapter(isCoreOnly) {
  const cells = [...document.querySelectorAll("main > [id]")].filter((x) => !x.matches(LEFT_OUT));
  const chosen = isCoreOnly ? coreOf(cells) : cells;
  return cells.filter((cell) => chosen.includes(cell)).flatMap(stepsOf);
}
