// Brings a page of the book to life. All of it can be read without this.
import { connectCitations } from "./citations.js";
import { keepPlace } from "./place.js";
import { connectPresentation } from "./present.js";
import { keepProgress } from "./progress.js";
import {
  connectContents,
  connectReveals,
  connectTheme,
  makeScrollersFocusable,
} from "./reading.js";
import { connectSearch } from "./search.js";
import { connectWorkFile } from "./work_file.js";

// JupyterLite answers to the site's own address with ?path=…, as well as to lab/.
function forwardToJupyterLite() {
  const isFrontDoor = document.getElementById("jupyter-config-data") !== null;
  const namesNotebook = new URLSearchParams(location.search).has("path");
  if (isFrontDoor && namesNotebook) {
    location.replace(`lab/index.html${location.search}${location.hash}`);
  }
}

// running.js is a script apart, so that a browser that is too old for it still has this one.
function noticeIfLabsFailed() {
  const hasFailed = document.querySelector(".lab:not([data-state]) form") !== null;
  document.documentElement.classList.toggle("without-labs", hasFailed);
}

forwardToJupyterLite();
addEventListener("load", noticeIfLabsFailed);
connectTheme();
connectContents();
connectReveals();
connectCitations();
connectSearch();
keepPlace();
connectPresentation();
keepProgress();
connectWorkFile();
makeScrollersFocusable();
