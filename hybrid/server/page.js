
function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function copy(template) {
  return document.getElementById(template).content.firstElementChild.cloneNode(true);
}

// Only `svg` is markup, and the server has escaped the text in it.
function card({ title, note = "", svg, text }) {
  const figure = copy("card");
  figure.querySelector(".title").textContent = title;
  figure.querySelector(".note").textContent = note;
  if (svg) figure.querySelector(".picture").innerHTML = svg;
  else figure.querySelector(".picture").replaceWith(make("pre", "", text));
  return figure;
}

// Anchors count code points, where JavaScript's strings count halves of some.
function sentenceHeading(text) {
  const heading = make("h2", "");
  let start = 0;
  for (const piece of text.match(/[\p{L}\p{N}\p{M}]+|[^]/gu) ?? []) {
    const end = start + [...piece].length;
    const word = heading.appendChild(make("span", "word", piece));
    word.dataset.anchors = `${start}:${end}`;
    start = end;
  }
  return heading;
}

function stepper({ svg, words, steps }) {
  const panel = copy("stepper");
  const part = (selector) => panel.querySelector(selector);
  const slider = part("input");
  slider.max = steps.length - 1;
  part(".picture").innerHTML = svg;

  function show(index) {
    const step = steps[index];
    const before = steps[index - 1] ?? step;
    slider.value = index;
    part(".back").disabled = index === 0;
    part(".next").disabled = index === steps.length - 1;
    part(".count").textContent = `${index} of ${steps.length - 1}`;
    part(".action").textContent = step.action ?? "Start";
    const stacked = (word) => make("li", step.unresolved.includes(word) ? "unresolved" : "", words[word]);
    part(".stack").replaceChildren(...step.stack.map(stacked));
    part(".stack").scrollLeft = part(".stack").scrollWidth;
    part(".queue").replaceChildren(...words.slice(step.queue).map((word) => make("li", "", word)));
    for (const kind of ["node", "edge"]) {
      for (const element of panel.querySelectorAll(`[data-${kind}]`)) {
        const number = Number(element.dataset[kind]);
        element.classList.toggle("future", number >= step[`${kind}s`]);
        element.classList.toggle("new", number >= before[`${kind}s`]);
      }
    }
  }

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  part(".back").addEventListener("click", () => show(slider.valueAsNumber - 1));
  part(".next").addEventListener("click", () => show(slider.valueAsNumber + 1));
  show(0);
  return panel;
}

function download(name, label, content) {
  const href = `data:application/octet-stream,${encodeURIComponent(content.toWellFormed())}`;
  return Object.assign(make("a", "button", label), { href, download: name, title: `Save as ${name}` });
}

function graphCard({ framework, svg, mrp, note, run }) {
  const figure = card({ title: framework.toUpperCase(), note, svg });
  const [caption, picture] = figure.children;
  figure.dataset.framework = framework;
  if (run) {
    const panel = figure.appendChild(stepper(run));
    const button = caption.appendChild(make("button", "actions", "Step through"));
    button.ariaPressed = false;
    button.addEventListener("click", () => {
      [panel.hidden, picture.hidden] = [picture.hidden, panel.hidden];
      button.ariaPressed = picture.hidden;
    });
  }
  caption.append(download(`${framework}.svg`, "SVG", svg), download(`${framework}.mrp`, "MRP", JSON.stringify(mrp) + "\n"));
  return figure;
}

function section(...children) {
  const element = make("section", "sentence");
  element.append(...children);
  return element;
}

function connect(id, options, render) {
  const main = document.getElementById(id);
  const [form, status, results] = main.children;
  let pending;

  function tell(message, hasFailed) {
    status.textContent = message;
    status.classList.toggle("failed", hasFailed);
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    pending?.abort();
    const { signal } = (pending = new AbortController());
    const body = JSON.stringify({ ...Object.fromEntries(new FormData(form)), ...options });
    const headers = { "Content-Type": "application/json" };
    tell("Working…", false);
    let answer;
    try {
      answer = await (await fetch(`explain/${id}`, { method: "POST", headers, body, signal })).json();
    } catch {
      answer = { error: "The service does not answer. Is hybrid serve still running?" };
    }
    if (signal.aborted) return;
    results.replaceChildren(...(answer.error ? [] : render(answer)));
    const errors = (answer.error ? [answer] : (answer.errors ?? [])).map(({ error }) => error);
    tell(errors.join("\n") || (results.firstChild ? "" : "There is nothing to show."), errors.length > 0);
  });

  form.text.addEventListener("keydown", (event) => {
    const sends = id === "parse" ? !event.shiftKey : event.ctrlKey || event.metaKey;
    if (event.key === "Enter" && sends && !event.isComposing) {
      event.preventDefault();
      form.requestSubmit();
    }
  });

  document.getElementById(`${id}-tab`).addEventListener("click", ({ target }) => {
    for (const tab of target.parentElement.children) tab.ariaPressed = tab === target;
    for (const other of document.querySelectorAll("main")) other.hidden = other !== main;
    form.text.focus();
  });
}

connect("parse", { framework: "all" }, ({ sentences }) =>
  sentences.map(({ text, graphs }) => section(sentenceHeading(text), ...graphs.map(graphCard))),
);
connect("convert", {}, ({ conversions }) => conversions.map(({ steps }) => section(...steps.map(card))));

fetch("info")
  .then((response) => response.json())
  .then(({ modes }) => document.querySelector("select").replaceChildren(...modes.map((mode) => new Option(mode))));
