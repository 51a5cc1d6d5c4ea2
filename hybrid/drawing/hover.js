"use strict";

// Pointing at a node lights its words: in its own picture or, where several show one sentence, in all of them.
function spans(element) {
  return element.dataset.anchors.split(" ").filter(Boolean).map((span) => span.split(":").map(Number));
}

document.addEventListener("pointerover", (event) => {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  const node = event.target.closest(".node");
  if (!node) return;
  node.classList.add("lit");
  const covered = spans(node);
  for (const word of (node.closest(".sentence") ?? node.closest("svg")).querySelectorAll(".word")) {
    if (spans(word).some(([start, end]) => covered.some(([from, to]) => start < to && from < end))) {
      word.classList.add("lit");
    }
  }
});
