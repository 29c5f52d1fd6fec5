// Everything that came from a program or a problem goes in through textContent, never as markup.
"use strict";

const STEP_MILLISECONDS = 700;
const THE_INPUT = { caption: "The input", cells: {}, marks: [], labels: {} };

function setUpPlayback(figure) {
  const frames = [THE_INPUT, ...JSON.parse(figure.dataset.frames)];
  const last = frames.length - 1;
  const slider = figure.querySelector("input");
  const playButton = figure.querySelector("[data-play]");
  const shapes = [...figure.querySelectorAll("[data-key]")].map((shape) => {
    const [text, label] = [shape.querySelector("text"), shape.querySelector(".label")];
    return { shape, text, label, original: [text.textContent, shape.dataset.role] };
  });
  let current = 0;
  let timer = null;

  function show(index) {
    current = Math.max(0, Math.min(last, index));
    const frame = frames[current];
    const marks = new Set(frame.marks);
    const [newlyMarked, marked, changed] = [[], [], []];
    for (const { shape, text, label, original } of shapes) {
      const key = shape.dataset.key;
      const before = shape.textContent;
      if (marks.has(key)) (shape.matches(".marked") ? marked : newlyMarked).push(shape);
      [text.textContent, shape.dataset.role] = frame.cells[key] ?? original;
      shape.classList.toggle("marked", marks.has(key));
      if (label) label.textContent = frame.labels[key] ?? "";
      if (shape.textContent !== before) changed.push(shape);
    }
    const action = [newlyMarked, marked, changed].find((shapes) => shapes.length);
    if (action) bringIntoView(action, figure.querySelector(".stage"));
    slider.value = current;
    figure.querySelector(".caption").textContent = frame.caption;
    figure.querySelector(".position").textContent = `${current} / ${last}`;
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    playButton.textContent = "Play";
  }

  function goTo(index) {
    pause();
    show(index);
  }

  function playOrPause() {
    if (timer) return pause();
    show(current === last ? 0 : current + 1);
    playButton.textContent = "Pause";
    timer = setInterval(() => (current === last ? pause() : show(current + 1)), STEP_MILLISECONDS);
  }

  const keys = {
    ArrowLeft: () => goTo(current - 1),
    ArrowRight: () => goTo(current + 1),
    Home: () => goTo(0),
    End: () => goTo(last),
    " ": playOrPause,
  };
  for (const button of figure.querySelectorAll("[data-move]")) {
    button.addEventListener("click", () => goTo(current + Number(button.dataset.move)));
  }
  playButton.addEventListener("click", playOrPause);
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  show(0);
  return { figure, keys };
}

// Scrolls only the box, never the page. If they do not all fit, the last one is shown.
function bringIntoView(elements, box) {
  const frame = box.getBoundingClientRect();
  const places = elements.map((element) => element.getBoundingClientRect());
  for (const [start, end, scroll, room] of [
    ["left", "right", "scrollLeft", box.clientWidth],
    ["top", "bottom", "scrollTop", box.clientHeight],
  ]) {
    let low = Math.min(...places.map((place) => place[start])) - frame[start];
    let high = Math.max(...places.map((place) => place[end])) - frame[start];
    if (high - low > room) [low, high] = [start, end].map((side) => places.at(-1)[side] - frame[start]);
    if (low < 0 || high > room) box[scroll] += (low + high - room) / 2;
  }
}

// The middle of the stage stays where it is. A factor of 0 makes the picture fit again.
function zoom({ target: button }) {
  const stage = button.closest("figure").querySelector(".stage");
  const [picture, factor] = [stage.querySelector("svg"), Number(button.dataset.zoom)];
  const scale = picture.getScreenCTM().a;
  const next = Math.max(0.05, Math.min(6, scale * factor));
  const [x, y] = [stage.scrollLeft + stage.clientWidth / 2, stage.scrollTop + stage.clientHeight / 2];
  picture.classList.toggle("zoomed", factor > 0);
  picture.style.width = factor ? `${next * picture.viewBox.baseVal.width}px` : "";
  stage.scrollTo((x * next) / scale - stage.clientWidth / 2, (y * next) / scale - stage.clientHeight / 2);
}

// In a narrow window a table has no heading, so each cell carries its column's name.
function labelCells(table) {
  const [heading, ...rows] = table.rows;
  for (const row of rows) for (const cell of row.cells) cell.dataset.label = heading.cells[cell.cellIndex].textContent;
}

function isOnScreen({ figure }) {
  const place = figure.getBoundingClientRect();
  return place.bottom > 0 && place.top < innerHeight;
}

// The keys go to the playback that has the focus, or else to the first one on the screen.
function pressKey(event) {
  const isScrolling = event.target.matches(".stage:has(.zoomed)") && event.key.startsWith("Arrow");
  if (isScrolling || (event.target.matches("[data-zoom]") && event.key === " ")) return;
  const focused = playbacks.find(({ figure }) => figure.contains(event.target));
  const needsItself = event.target.matches(event.key === " " ? "button, summary" : "pre, .scroll, .stage");
  const action = (focused ?? (needsItself ? null : playbacks.find(isOnScreen)))?.keys[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault(); // On keyup too, where Space would press the focused button.
  if (event.type === "keydown") action();
}

function inputOf(panel) {
  const bytes = Uint8Array.from(atob(panel.dataset.gzip), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

async function copy({ target: button }) {
  const panel = button.closest("[data-gzip]");
  const text = panel ? await (await inputOf(panel)).text() : button.previousElementSibling.textContent;
  button.textContent = await navigator.clipboard.writeText(text).then(() => "Copied", () => "Not allowed");
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

async function download({ target: button }) {
  const href = URL.createObjectURL(await inputOf(button.closest("[data-gzip]")));
  Object.assign(document.createElement("a"), { href, download: "input.txt" }).click();
}

// A browser may refuse storage to a local file, and the theme then lasts until the next load.
function remembered(theme) {
  try {
    if (theme) localStorage.setItem("stress-theme", theme);
    return localStorage.getItem("stress-theme") ?? "";
  } catch {
    return theme ?? "";
  }
}

function switchTheme() {
  const style = document.documentElement.style;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = remembered((style.colorScheme || system) === "dark" ? "light" : "dark");
}

const all = (selector) => [...document.querySelectorAll(selector)];
const playbacks = all(".playback").map(setUpPlayback);
document.documentElement.style.colorScheme = remembered();
document.addEventListener("keydown", pressKey);
document.addEventListener("keyup", pressKey);
document.getElementById("theme").addEventListener("click", switchTheme);
for (const button of all("[data-copy]")) button.addEventListener("click", copy);
for (const button of all("[data-download]")) button.addEventListener("click", download);
for (const button of all("[data-zoom]")) button.addEventListener("click", zoom);
for (const mark of all("pre mark")) bringIntoView([mark], mark.closest("pre"));
all("table:not(.matrix)").forEach(labelCells);
