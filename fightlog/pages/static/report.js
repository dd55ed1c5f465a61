"use strict";

function boardAt(frames, time) {
  const rows = new Map();
  let order = [];
  for (const frame of frames.slice(0, time + 1)) {
    for (const row of frame.rows) rows.set(row[1], row);
    order = frame.order || order;
  }
  return order.map((name) => rows.get(name));
}

function tableRow([share, ...cells], active) {
  const row = document.createElement("tr");
  for (const text of cells) row.insertCell().textContent = text;
  row.className = cells[2] + (cells[0] === active ? " active" : "");
  const bar = Object.assign(document.createElement("progress"), { max: 1, value: share });
  row.cells[1].prepend(bar);
  return row;
}

function show(chapter, frames, time) {
  const { heading, active } = frames[time];
  const caption = chapter.querySelector(".caption");
  const step = chapter.querySelectorAll("article")[time];
  const texts = [...step.querySelectorAll(".entry, p")].map((part) => part.textContent);
  chapter.querySelector(".moment").textContent = heading;
  caption.textContent = `${caption.dataset.unit} ${texts[0]}: ${texts.slice(1).join(" ")}`;
  chapter.querySelector(".standing tbody").replaceChildren(...boardAt(frames, time).map((row) => tableRow(row, active)));
  const x = (1000 * (time + 0.5)) / frames.length;
  for (const cursor of chapter.querySelectorAll(".cursor")) cursor.setAttribute("d", `M${x} 0V40`);
}

for (const chapter of document.querySelectorAll(".chapter")) {
  const frames = JSON.parse(chapter.querySelector(".frames").textContent);
  const slider = chapter.querySelector(".scrub input");
  slider.parentElement.hidden = false;
  slider.addEventListener("input", () => show(chapter, frames, slider.valueAsNumber));
  show(chapter, frames, slider.valueAsNumber);
}

// A closed account would be missing from the paper.
addEventListener("beforeprint", () => {
  for (const account of document.querySelectorAll(".steps")) account.open = true;
});
