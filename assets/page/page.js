"use strict";
(() => {
  // Without this, the page stays a list of captions.
  if (!window.DecompressionStream) return;

  const STEP_MS = 2500, SWIPE_PX = 40, FORMULA_PX = 21;
  const byId = (id) => document.getElementById(id);
  const steps = [...document.querySelectorAll("#transcript li")];
  const scenes = [...document.querySelectorAll("#transcript section")];
  const last = steps.length - 1;
  const phone = matchMedia("(max-width: 760px), (max-height: 480px)");
  // The choice that was made in each scene's question.
  const picks = new Map();
  let current = 0, timer = null, isDrawing = false;

  function picturesOf(step) {
    const packed = atob(step.querySelector("script").textContent);
    const bytes = Uint8Array.from(packed, (letter) => letter.charCodeAt(0));
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).json();
  }

  function withFormula(side, [latex, drawing]) {
    const copy = side.cloneNode(true);
    if (drawing) {
      const formula = copy.appendChild(document.createElement("div"));
      formula.className = "formula";
      formula.innerHTML = drawing;
      formula.setAttribute("role", "math");
      formula.setAttribute("aria-label", latex);
      const width = formula.firstChild.getAttribute("width");
      formula.style.setProperty("--width", `${width / FORMULA_PX}em`);
    }
    return copy;
  }

  function presentPoll(step, scene) {
    const poll = byId("poll"), part = step.dataset.poll;
    poll.hidden = !part;
    if (!part) return;
    const shown = scene.querySelector(`.${part}`).cloneNode(true);
    poll.replaceChildren(shown);
    if (part === "answer" && picks.has(scene)) {
      const isRight = picks.get(scene) === Number(shown.dataset.right);
      shown.firstChild.prepend(isRight ? poll.dataset.right : poll.dataset.wrong, " ");
    }
    shown.querySelectorAll(".choice").forEach((choice, place) => {
      choice.setAttribute("aria-pressed", picks.get(scene) === place);
      choice.addEventListener("click", () => {
        picks.set(scene, place);
        presentPoll(step, scene);
      });
    });
  }

  function present(step, pictures) {
    const scene = step.closest("section");
    for (const name of ["title", "facts", "credit"]) {
      byId(name).textContent = scene.querySelector(`.${name}`).textContent;
    }
    byId("scenes").selectedIndex = scenes.indexOf(scene);
    presentPoll(step, scene);
    byId("picture").innerHTML = phone.matches ? pictures.stage : pictures.slide;
    byId("chart").innerHTML = phone.matches ? pictures.chart : "";
    byId("chart-name").textContent = pictures.chartName;
    const sides = [...step.querySelectorAll(".side")];
    byId("words").replaceChildren(...sides.map((side, k) => withFormula(side, pictures.formulas[k])));
    byId("place").textContent = `${steps.indexOf(step) + 1} / ${steps.length}`;
  }

  // A quick scrub skips the steps that it has already passed.
  async function draw() {
    if (isDrawing) return;
    isDrawing = true;
    try {
      for (let drawn; drawn !== current; ) {
        drawn = current;
        present(steps[drawn], await picturesOf(steps[drawn]));
      }
    } finally {
      isDrawing = false;
    }
  }

  function show(index) {
    current = Math.max(0, Math.min(index, last));
    byId("timeline").value = current;
    byId("timeline").setAttribute("aria-valuetext", steps[current].firstChild.textContent);
    for (const id of ["start", "previous"]) byId(id).setAttribute("aria-disabled", current === 0);
    for (const id of ["next", "end"]) byId(id).setAttribute("aria-disabled", current === last);
    draw();
  }

  function setPlaying(on) {
    clearInterval(timer);
    timer = on ? setInterval(advance, STEP_MS / byId("speed").value) : null;
    byId("play").setAttribute("aria-pressed", on);
  }

  function advance() {
    show(current + 1);
    if (current === last) setPlaying(false);
  }

  function go(index) {
    setPlaying(false);
    show(index);
  }

  function play() {
    setPlaying(timer === null);
    if (timer === null) return;
    if (current === last) show(0);
    else advance();
  }

  function changeSpeed(way) {
    const speed = byId("speed");
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + way, speed.length - 1));
    setPlaying(timer !== null);
  }

  const moves = {
    start: () => go(0),
    previous: () => go(current - 1),
    play,
    next: () => go(current + 1),
    end: () => go(last),
  };
  const keys = {
    Home: moves.start, ArrowLeft: moves.previous, PageUp: moves.previous, " ": play,
    End: moves.end, ArrowRight: moves.next, PageDown: moves.next,
    "+": () => changeSpeed(1), "=": () => changeSpeed(1), "-": () => changeSpeed(-1),
  };

  for (const [id, move] of Object.entries(moves)) {
    byId(id).addEventListener("click", move);
    // A click leaves the focus where it was, so that Space still plays.
    byId(id).addEventListener("mousedown", (event) => {
      event.preventDefault();
      window.focus();
    });
  }
  addEventListener("keydown", (event) => {
    const keepsSpace = event.key === " " && event.target.closest("button, select, summary");
    if (!keys[event.key] || keepsSpace || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  byId("timeline").addEventListener("input", (event) => go(event.target.valueAsNumber));
  byId("speed").addEventListener("change", () => changeSpeed(0));
  byId("scenes").addEventListener("change", (event) => {
    go(steps.indexOf(scenes[event.target.selectedIndex].querySelector("li")));
  });
  steps.forEach((step, index) => step.firstChild.addEventListener("click", () => {
    go(index);
    document.activeElement.blur();
    scrollTo(0, 0);
  }));
  phone.addEventListener("change", draw);

  for (const area of [byId("picture"), byId("chart")]) {
    let from = null;
    area.addEventListener("pointerdown", (event) => {
      // A mouse selects text, and a second finger or a zoomed page means looking closer.
      const isZoomed = visualViewport.scale > 1.05;
      from = event.pointerType !== "mouse" && event.isPrimary && !isZoomed ? event : null;
      // The drawing under the finger may be replaced before it lifts.
      if (from) area.setPointerCapture(event.pointerId);
    });
    area.addEventListener("pointerup", (event) => {
      const across = from ? event.clientX - from.clientX : 0;
      if (Math.abs(across) > SWIPE_PX) go(current - Math.sign(across));
    });
  }

  scenes.forEach((scene, index) => {
    byId("scenes").add(new Option(`${index + 1}. ${scene.querySelector(".title").textContent}`));
  });
  byId("scenes").hidden = scenes.length < 2;
  byId("timeline").max = last;
  byId("place").style.minWidth = `${2 * String(steps.length).length + 2}ch`;
  byId("transcript").open = byId("player").hidden = false;
  byId("cannot-play").hidden = true;
  show(0);
})();
