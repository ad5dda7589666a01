'use strict';

/**
 * Makes an element. Strings become text nodes, so no name from a scene is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @type {PageData} */
const page = JSON.parse(/** @type {HTMLElement} */ (document.getElementById('data')).textContent || '');
const results = page.results;
const features = [...new Set(results.cases.map((item) => item.feature))];

/** Stands for every state of the telescope together. */
const WHOLE_TRACE = '';
const SERIES_COUNT = 6;
const MS_DECIMALS = results.cases[0].gpu_ms.median < 5 ? 3 : 2;
const MS_UNIT = results.device.software ? 'ms, software driver' : 'ms';

/**
 * @param {string} feature
 * @param {Measurement} measurement
 */
function casesOf(feature, measurement = results) {
  return measurement.cases.filter((item) => item.feature === feature);
}

/**
 * Without the control.
 * @param {string} feature
 * @param {Measurement} measurement
 */
function techniquesOf(feature, measurement = results) {
  return casesOf(feature, measurement).filter((item) => !item.control);
}

/**
 * @param {Case} item
 * @param {string} state
 * @returns {Cost}
 */
function costIn(item, state) {
  return state === WHOLE_TRACE ? item : item.states[state];
}

/** @param {string} name of a CSS variable */
function themeColor(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * The CSS variable that holds a case's colour, the same all over the page.
 * @param {Case} item
 */
function colorNameOf(item) {
  const index = techniquesOf(item.feature).findIndex((other) => other.technique === item.technique);
  return index < 0 ? 'muted' : `series-${index % SERIES_COUNT}`;
}

/**
 * @param {number | null} value
 * @param {number} decimals
 */
function formatNumber(value, decimals) {
  if (value === null) return '–';
  const shown = Number(value.toFixed(decimals)) || 0;
  return shown.toLocaleString('en-US', {minimumFractionDigits: decimals, maximumFractionDigits: decimals});
}

/**
 * @param {Interval} interval
 * @param {number} decimals
 */
function formatMargin({estimate, low, high}, decimals = MS_DECIMALS) {
  return `${formatNumber(estimate, decimals)} ± ${
      low === null || high === null ? '?' : formatNumber((high - low) / 2, decimals)}`;
}

/** @param {Interval | null} interval */
function formatRatio(interval) {
  if (!interval) return '–';
  return `${formatNumber(interval.estimate, 2)} (${formatNumber(interval.low, 2)} to ${
      formatNumber(interval.high, 2)})`;
}

/**
 * A row of buttons of which one is pressed. Calls `choose` with the first at once.
 * @template Value
 * @param {[string, Value][]} options each a label and a value
 * @param {(value: Value) => void} choose
 */
function choices(options, choose) {
  const buttons = options.map(([label]) => element('button', '', label));
  /** @param {number} chosen */
  const press = (chosen) => {
    buttons.forEach((button, index) => button.setAttribute('aria-pressed', String(index === chosen)));
    choose(options[chosen][1]);
  };
  buttons.forEach((button, index) => button.addEventListener('click', () => press(index)));
  press(0);
  return element('div', 'choices', ...buttons);
}

/**
 * @param {string} title
 * @param {...(Node | string)} children
 */
function card(title, ...children) {
  return element('div', 'card', element('h3', '', title), ...children);
}
