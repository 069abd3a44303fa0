// The one view that every explorer shares. It draws what Python sends (see scene.py) and fits nothing.

const INK = "#010101";
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const snap = (value, step) => Number((Math.round(value / step) * step).toPrecision(14));
const colourOf = (style) => (style.colour === INK ? "currentColor" : style.colour);

function add(parent, tag, attributes = {}) {
  const drawn = tag === "svg" || parent instanceof SVGElement;
  const node = drawn
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  return parent.appendChild(set(node, attributes));
}

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// A long number gets smaller type, never a clipped end. `beside` is the text that shares its line.
function writeLarge(node, text, beside = "") {
  write(node, text);
  node.style.fontSize = `clamp(10px, (100cqw - ${beside.length * 9}px) / ${0.65 * text.length}, 24px)`;
}

function format(value, digits = 5) {
  const size = Math.abs(value);
  let text = String(Number(value.toPrecision(digits)));
  if (size >= 1e12 || (size && size < 1e-4)) {
    const [mantissa, power] = value.toExponential(digits - 1).split("e");
    const raised = [...String(Number(power))].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[sign] ?? "⁻").join("");
    text = `${Number(mantissa)}×10${raised}`;
  } else if (size >= 10 ** digits) text = String(Math.round(value));
  return text.replace("-", "−");
}

// ---- Numbers that follow the controls (linked.py)

const READINGS = {
  value: (position) => position,
  cos: (position) => Math.cos((position * Math.PI) / 180),
  sin: (position) => Math.sin((position * Math.PI) / 180),
  equals: (position, match) => Number(position === match),
};
const element = (list, i) => list[list.length > 1 ? i : 0] ?? NaN;
const lengthOf = ({ base, terms }) => Math.max(base.length, ...terms.map((term) => term[3].length));

function evaluate(model, { base, terms }, length) {
  const values = Float64Array.from({ length }, (_, i) => element(base, i));
  for (const [slot, how, match, weights] of terms) {
    // A slider's own arithmetic leaves noise, such as 4e-16 for 0.
    const reading = READINGS[how](Number(Number(model.get(`c${slot}`)).toFixed(9)), match);
    for (let i = 0; i < length; i++) values[i] += reading * element(weights, i);
  }
  return values;
}

function number(model, quantity) {
  if (typeof quantity === "number") return quantity;
  if (quantity.kind !== "bowl") {
    // Terms that cancel leave only noise, which must read as 0.
    const [first] = evaluate(model, { ...quantity, terms: quantity.terms.slice(0, 1) }, 1);
    const [sum] = evaluate(model, quantity, 1);
    return Math.abs(sum) < 1e-13 * Math.abs(first) ? 0 : sum;
  }
  const squares = quantity.squares.map(([weight, gap]) => weight * number(model, gap) ** 2);
  return squares.reduce((sum, square) => sum + square, quantity.minimum);
}

// ---- Marks: each function turns pixel coordinates into an SVG path

function join(xs, ys) {
  let path = "";
  let command = "M";
  xs.forEach((x, i) => {
    const gap = Number.isNaN(x + ys[i]);
    if (!gap) path += `${command}${x} ${ys[i]}`;
    command = gap ? "M" : "L";
  });
  return path;
}

function each(xs, piece) {
  let path = "";
  xs.forEach((x, i) => {
    const next = piece(x, i);
    if (!next.includes("NaN")) path += next;
  });
  return path;
}

const PATHS = {
  curve: (_, xs, ys) => join(xs, ys),
  area: (_, xs, ys) => join(xs, ys),
  dots: ({ size: r }, xs, ys) =>
    each(xs, (x, i) => `M${x - r} ${ys[i]}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`),
  segments: (_, xs, ys, x2, y2) => each(xs, (x, i) => `M${x} ${ys[i]}L${x2[i]} ${y2[i]}`),
  squares(_, xs, ys, to) {
    // Each square lies on the side of its stick where the line does not cut through it.
    const [first, last] = [Math.min, Math.max].map((end) => xs.indexOf(end(...xs)));
    const lean = to[last] <= to[first] ? 1 : -1;
    return each(xs, (x, i) => {
      const side = ys[i] - to[i];
      return `M${x} ${to[i]}v${side}h${lean * side}v${-side}z`;
    });
  },
};

function scalesOf({ box: [, , width, height], xlim: [left, right], ylim: [bottom, top] }) {
  const pixels = (value) => Math.round(clamp(value, -1e6, 1e6) * 16) / 16;
  return {
    x: (x) => pixels(((x - left) / (right - left)) * width),
    y: (y) => pixels(((top - y) / (top - bottom)) * height),
    perPixel: [(right - left) / width, (bottom - top) / height],
    width,
    height,
  };
}

function place(model, mark, panel) {
  const length = mark.at.some((at) => !at.base.length) ? 0 : Math.max(...mark.at.map(lengthOf));
  const isX = (i) => i === 0 || (i === 2 && mark.kind === "segments");
  return mark.at.map((at, i) => evaluate(model, at, length).map(isX(i) ? panel.x : panel.y));
}

function makeMark(model, mark, panel, layer) {
  const colour = colourOf(mark.style);
  if (mark.kind === "label") {
    const node = add(layer, "text", { fill: colour, "text-anchor": mark.anchor });
    node.textContent = mark.text;
    const update = () => {
      const [[x], [y]] = place(model, mark, panel);
      set(node, { x, y });
    };
    return { node, update };
  }
  const filled = ["area", "squares"].includes(mark.kind) || (mark.kind === "dots" && !mark.hollow);
  const widths = { area: 0, dots: mark.hollow ? 2 : 0 };
  const node = add(layer, "path", {
    class: `lsq-${mark.kind}`,
    fill: filled ? colour : "none",
    stroke: colour,
    "fill-opacity": mark.opacity,
    "stroke-opacity": mark.kind === "squares" ? 0.8 : mark.opacity,
    "stroke-width": widths[mark.kind] ?? mark.size,
    "stroke-dasharray": mark.solid || mark.kind === "dots" ? "" : mark.style.dash.join(" "),
  });
  const update = () => set(node, { d: PATHS[mark.kind](mark, ...place(model, mark, panel)) });
  return { node, update };
}

// ---- Dragging. `grab()` returns a function that takes the whole move so far, in the axes' units.

function makeKnob(panel, mark, name, keyStep, grab) {
  const node = add(panel.knobs, "g", { class: "lsq-handle", tabindex: 0, role: "button" });
  set(node, { "aria-label": `${name}. Drag it, or use the arrow keys.` });
  add(node, "circle", { r: 22, fill: "transparent" });
  add(node, "circle", { r: mark.size, class: "lsq-knob", stroke: colourOf(mark.style) });
  node.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  node.onpointerdown = (down) => {
    // Knobs have wide margins for fingers. Where these overlap, the nearest knob is meant.
    const distance = (knob) => {
      const { e: x, f: y } = knob.getScreenCTM();
      return knob.style.visibility ? Infinity : Math.hypot(x - down.clientX, y - down.clientY);
    };
    const nearer = [...panel.knobs.children].find((knob) => distance(knob) < distance(node));
    if (nearer) return nearer.onpointerdown(down);
    const move = grab();
    const zoom = panel.knobs.getScreenCTM().a;
    const [perX, perY] = panel.perPixel.map((units) => units / zoom);
    node.setPointerCapture(down.pointerId);
    node.onpointermove = (now) =>
      move((now.clientX - down.clientX) * perX, (now.clientY - down.clientY) * perY);
  };
  node.onlostpointercapture = () => (node.onpointermove = null);
  node.onkeydown = (event) => {
    const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
    if (!arrows[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    grab()(...arrows[event.key].map((sign, i) => sign * keyStep[i] * (event.shiftKey ? 10 : 1)));
  };
  // A knob stays in reach even when its line has left the panel.
  const moveTo = (x, y) =>
    set(node, { transform: `translate(${clamp(x, 0, panel.width)} ${clamp(y, 0, panel.height)})` });
  return { node, moveTo };
}

function makeHandle(model, mark, panel) {
  const { controls } = model.get("stage");
  // One key press moves two pixels, or further if a slider would otherwise not leave its stop.
  const keyStep = [0, 1].map((axis) => {
    const stops = mark.moves.map((move) => controls[move[0]].step / Math.abs(move[axis + 1]));
    return Math.max(2 * Math.abs(panel.perPixel[axis]), ...stops.filter(Number.isFinite));
  });
  const { node, moveTo } = makeKnob(panel, mark, mark.text, keyStep, () => {
    const starts = mark.moves.map(([slot]) => model.get(`c${slot}`));
    return (dx, dy) => {
      mark.moves.forEach(([slot, perX, perY], i) => {
        const { min, max, step } = controls[slot];
        model.set(`c${slot}`, clamp(snap(starts[i] + perX * dx + perY * dy, step), min, max));
      });
      model.save_changes();
    };
  });
  return { node, update: () => moveTo(...place(model, mark, panel).map(([pixel]) => pixel)) };
}

function makePoint(model, mark, panel, index) {
  const { xlim, ylim } = model.get("stage").panels[mark.panel];
  const position = () => model.get("points").map((values) => values[index]);
  const { node, moveTo } = makeKnob(panel, mark, `Point ${index + 1}`, mark.step, () => {
    const start = position();
    return (...move) => {
      const points = structuredClone(model.get("points"));
      [xlim, ylim].forEach(([low, high], axis) => {
        const step = mark.step[axis];
        if (!step) return;
        const inside = clamp(start[axis] + move[axis], low + step / 2, high - step / 2);
        points[axis][index] = snap(inside, step);
      });
      model.set("points", points);
      model.save_changes();
    };
  });
  return { node, update: () => moveTo(panel.x(position()[0]), panel.y(position()[1])) };
}

// ---- Readouts: each function fills a node, and returns what brings it up to date

function addKey(parent, style) {
  if (!style) return;
  const key = add(parent, "svg", { class: "lsq-key", viewBox: "0 -4 26 8", "aria-hidden": true });
  add(key, "path", { d: "M0 0h26", stroke: colourOf(style), "stroke-dasharray": style.dash.join() });
}

const READOUTS = {
  html(_, { markup }, node) {
    node.innerHTML = markup;
  },
  note(_, { text, style, small }, node) {
    addKey(node, style);
    node.append(text);
    node.classList.toggle("lsq-small", small);
  },
  formula(model, { label, terms, style, left, digits }, node) {
    const heading = add(node, "div");
    addKey(heading, style);
    heading.append(label);
    const value = add(node, "div", { class: "lsq-value" });
    return () => {
      const factors = terms.map(([factor]) => number(model, factor));
      const parts = factors.map((factor, i) => format(factor, digits) + terms[i][1]);
      const exact = factors.every((factor) => format(factor, digits) === format(factor, 12));
      writeLarge(value, `${left} ${exact ? "=" : "≈"} ${parts.join(" + ").replaceAll("+ −", "− ")}`);
    };
  },
  bar(model, { label, parts, full, goal }, node) {
    const heading = add(node, "div", { class: "lsq-heading" });
    add(heading, "span").textContent = label;
    const value = add(heading, "span", { class: "lsq-value" });
    const track = add(node, "div", { class: "lsq-track" });
    const fills = parts.map(([, style]) => add(track, "div", { style: `color:${colourOf(style)}` }));
    const record = goal === null ? null : add(node, "div", { class: "lsq-record" });
    let lowest = Infinity;
    return () => {
      const values = parts.map(([quantity]) => number(model, quantity));
      const total = values.reduce((sum, part) => sum + part);
      writeLarge(value, format(total), label);
      fills.forEach((fill, i) => (fill.style.width = `${Math.min(1, values[i] / full) * 100}%`));
      track.classList.toggle("lsq-over", total > full * 1.001);
      if (!record) return;
      lowest = Math.min(lowest, total);
      const exactly = format(total) === format(parts[0][0].minimum);
      const cheer = exactly ? "✓ You are at the minimum" : "✓ Almost at the minimum";
      write(record, total <= goal ? cheer : `Your best so far: ${format(lowest)}`);
      record.classList.toggle("lsq-reached", total <= goal);
    };
  },
};

// ---- The view

export function render({ model, el }) {
  const stage = model.get("stage");
  const [width, height] = stage.size;
  const root = add(el, "div", { class: `lsq-view ${stage.beside ? "lsq-beside" : "lsq-under"}` });
  const picture = add(root, "div", { class: "lsq-picture", style: `flex-basis:${width}px` });
  add(picture, "div", { "aria-hidden": true }).innerHTML = stage.backdrop;
  const canvas = add(picture, "svg", { class: "lsq-marks", viewBox: `0 0 ${width} ${height}` });
  set(canvas, { role: "group", "aria-label": stage.description });
  const side = add(root, "div", { class: "lsq-readouts", role: "status" });
  const panels = stage.panels.map((frame) => {
    const [x, y, width, height] = frame.box;
    const clipped = add(canvas, "svg", { x, y, width, height });
    const knobs = add(canvas, "g", { transform: `translate(${x} ${y})` });
    return { ...scalesOf(frame), fixed: add(clipped, "g"), fitted: add(clipped, "g"), knobs };
  });
  const lists = { fixed: add(side, "div"), fitted: add(side, "div") };

  function make(item, layer) {
    const panel = panels[item.panel];
    if (item.kind === "handle") return makeHandle(model, item, panel);
    if (panel) return makeMark(model, item, panel, panel[layer]);
    const node = add(lists[layer], "div", { class: `lsq-${item.kind}` });
    return { node, update: READOUTS[item.kind](model, item, node) };
  }

  const { movable } = stage;
  const points = movable?.which.map((i) => makePoint(model, movable, panels[movable.panel], i));
  const parts = { fixed: [], fitted: [] };
  const stale = new Set(Object.keys(parts));
  let frame = 0;

  function paint() {
    frame = 0;
    for (const layer of stale) {
      parts[layer].forEach(({ node }) => node.remove());
      parts[layer] = model.get(layer).map((item) => ({ item, ...make(item, layer) }));
    }
    stale.clear();
    for (const part of [...parts.fixed, ...parts.fitted]) {
      const { item, node, update } = part;
      const shown = !item.when || number(model, item.when) > 0.5;
      node.style.visibility = shown ? "" : "hidden";
      const still = part.drawn && item.at?.every((at) => !at.terms.length);
      if (shown && !still) update?.();
      part.drawn ||= shown;
    }
    points?.forEach(({ update }) => update());
    // Readouts may grow but never shrink, so the controls do not hop about under the hand.
    if (!stage.beside || lists.fitted.firstChild) side.style.minHeight = `${side.offsetHeight}px`;
  }

  // Changes wait for the next frame, so that a handle which moves two sliders draws once.
  const repaint = () => (frame ||= requestAnimationFrame(paint));
  for (const name of ["points", ...stage.controls.map((_, slot) => `c${slot}`)]) {
    model.on(`change:${name}`, repaint);
  }
  for (const layer of Object.keys(parts)) {
    model.on(`change:${layer}`, () => stale.add(layer) && repaint());
  }
  paint();

  // A click on the number beside a slider selects it, so that typing replaces it.
  const select = ({ target }) =>
    target.matches?.(".lsq-explorer .widget-readout") && getSelection().selectAllChildren(target);
  document.addEventListener("click", select);
  return () => {
    cancelAnimationFrame(frame);
    document.removeEventListener("click", select);
  };
}
