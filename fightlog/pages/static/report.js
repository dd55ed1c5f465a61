"use strict";
const frames = JSON.parse(document.getElementById("frames").textContent);
const slider = document.getElementById("slider");
const caption = document.getElementById("caption");

function boardAt(time) {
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

function show(time) {
  const { heading, active } = frames[time];
  const step = document.getElementById(`step-${time}`);
  const texts = [...step.querySelectorAll(".entry, p")].map((part) => part.textContent);
  document.getElementById("moment").textContent = heading;
  caption.textContent = `${caption.dataset.unit} ${texts[0]}: ${texts.slice(1).join(" ")}`;
  document.querySelector("#board tbody").replaceChildren(...boardAt(time).map((row) => tableRow(row, active)));
  const x = (1000 * (time + 0.5)) / frames.length;
  for (const cursor of document.querySelectorAll(".cursor")) cursor.setAttribute("d", `M${x} 0V40`);
}

if (frames.length) {
  slider.parentElement.hidden = false;
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  show(frames.length - 1);
}
