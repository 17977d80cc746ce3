// Ties each explorer's sliders to the pictures that tools.static.py drew ahead of time.
"use strict";

function startExplorer(form) {
  const { name, url } = form.dataset;
  const samples = Number(form.dataset.samples);
  const descriptions = JSON.parse(form.querySelector("script").textContent);
  const caption = form.querySelector("[aria-live]");
  const picture = form.querySelector(".explorer-picture");
  const sliders = [...form.querySelectorAll("input")].map((input) => ({
    input,
    key: `${name}.${input.name}`,
    values: JSON.parse(input.dataset.values),
    texts: JSON.parse(input.dataset.texts),
  }));
  const sampleKey = `${name}.sample`;
  let sample = 0;
  let asked = 0;
  let shown = 0;

  // States are numbered as every_state() lists them: the last control changes fastest.
  function state() {
    const step = (number, { input, values }) => number * values.length + Number(input.value);
    return sliders.reduce(step, 0) * samples + sample;
  }

  async function show() {
    for (const { input, texts } of sliders) {
      input.setAttribute("aria-valuetext", texts[input.value]);
      input.nextElementSibling.textContent = texts[input.value];
    }
    const request = ++asked;
    const layer = picture.lastElementChild.cloneNode();
    let text = descriptions[state()];
    layer.src = `${url}/${state()}.svg`;
    layer.style.visibility = "";
    try {
      await layer.decode(); // The old picture stays until the new one is ready: no flicker.
    } catch {
      layer.style.visibility = "hidden";
      text += " (The picture did not load.)";
    }
    if (request < shown) return; // A later picture arrived first.
    shown = request;
    picture.lastElementChild.replaceWith(layer);
    caption.textContent = text;
  }

  // The link holds only what differs from the opening state, and leaves the #section alone.
  function writeLink() {
    const link = new URL(location.href);
    const put = (key, value, changed) =>
      changed ? link.searchParams.set(key, value) : link.searchParams.delete(key);
    for (const { input, key, values } of sliders) {
      put(key, values[input.value], input.value !== input.defaultValue);
    }
    put(sampleKey, sample, sample > 0);
    history.replaceState(history.state, "", link);
  }

  function readLink() {
    const query = new URLSearchParams(location.search);
    for (const { input, key, values } of sliders) {
      const position = values.indexOf(query.get(key));
      if (position >= 0) input.value = position;
    }
    const wanted = Number(query.get(sampleKey));
    if (Number.isInteger(wanted) && wanted > 0 && wanted < samples) sample = wanted;
  }

  form.addEventListener("input", show);
  // Not on every input: browsers limit how often a page may rewrite its address.
  form.addEventListener("change", writeLink);
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const button of form.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      if (button.name === "restart") form.reset();
      sample = button.name === "sample" ? (sample + 1) % samples : 0;
      show();
      writeLink();
    });
  }

  const opening = state();
  readLink();
  if (state() !== opening) show();
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("form.explorer").forEach(startExplorer);
});
