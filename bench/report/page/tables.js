
/**
 * @param {(Node | string)[]} header
 * @param {(Node | string)[][]} rows
 */
function table(header, rows) {
  return element('div', 'scroll',
      element('table', '', element('thead', '', element('tr', '', ...header.map((cell) => element('th', '', cell)))),
          element(
              'tbody', '', ...rows.map((row) => element('tr', '', ...row.map((cell) => element('td', '', cell)))))));
}

/** @param {Case} item */
function caseLabel(item) {
  const swatch = element('span', 'swatch');
  swatch.style.background = `var(--${colorNameOf(item)})`;
  return Object.assign(element('span', '', swatch, item.technique), {title: item.summary});
}

/** @typedef {[string, (item: Case) => string]} Column */

/**
 * @param {Case[]} items
 * @param {Column[]} columns
 */
function caseTable(items, columns) {
  return table(['technique', ...columns.map(([title]) => title)],
      items.map((item) => [caseLabel(item), ...columns.map(([, format]) => format(item))]));
}

/**
 * @param {string} feature
 * @param {string} state
 */
function addedCostTable(feature, state) {
  return caseTable(techniquesOf(feature), [
    ['added GPU ms', (item) => formatMargin(costIn(item, state).added_gpu_ms)],
    ['added CPU ms', (item) => formatMargin(costIn(item, state).added_cpu_ms, 3)],
  ]);
}

/**
 * For each pair, what the cheaper adds as a share of what the dearer adds.
 * @param {string} feature
 * @param {string} state
 */
function ratioTable(feature, state) {
  /** @param {string} name */
  const addedBy = (name) => techniquesOf(feature).filter((item) => item.technique === name)[0].added_gpu_ms.estimate;
  const rows = results.comparisons.filter((pair) => pair.feature === feature).map((pair) => {
    const contrast = state === WHOLE_TRACE ? pair : pair.states[state];
    /** @type {Record<string, string>} */
    const verdicts = {a_faster: `${pair.a} faster`, b_faster: `${pair.b} faster`};
    const inOrder = addedBy(pair.a) <= addedBy(pair.b);
    return [
      inOrder ? `${pair.a} / ${pair.b}` : `${pair.b} / ${pair.a}`,
      formatRatio(inOrder ? contrast.added_ratio : contrast.inverse_added_ratio),
      verdicts[contrast.verdict] || contrast.verdict
    ];
  });
  return rows.length ? table(['pair', 'ratio of added cost', 'verdict'], rows) : '';
}

/**
 * @param {Percentiles} times
 * @param {number} decimals
 */
function formatPercentiles({median, p95, p99}, decimals) {
  return [median, p95, p99].map((value) => formatNumber(value, decimals)).join(' / ');
}

/** @param {string} feature */
function frameTable(feature) {
  return caseTable(casesOf(feature), [
    ['GPU ms: median / p95 / p99', (item) => formatPercentiles(item.gpu_ms, MS_DECIMALS)],
    ['CPU ms: median / p95 / p99', (item) => formatPercentiles(item.cpu_ms, 2)],
    ['over budget', (item) => `${formatNumber(100 * item.over_budget, 0)}%`],
    ['draws', (item) => formatNumber(item.draws, 0)],
    ['triangles', (item) => formatNumber(item.triangles, 0)],
    ['pixels', (item) => formatNumber(item.pixels, 0)],
    ['traffic MB', (item) => formatNumber(item.attachment_bytes / 1e6, 1)],
    ['memory MB', (item) => formatNumber(item.memory_bytes / 1e6, 1)],
  ]);
}

/** @param {string} feature */
function passTable(feature) {
  const passes = [...new Set(casesOf(feature).flatMap((item) => Object.keys(item.pass_ms || {})))];
  if (!passes.length)
    return element(
        'p', 'muted', 'This driver’s timestamps between render passes cannot be believed, so none are shown.');
  return caseTable(casesOf(feature),
      passes.map((pass) => [`${pass} pass ms`,
                     (item) => formatNumber((item.pass_ms && item.pass_ms[pass]) || null, MS_DECIMALS)]));
}

/** @param {string} feature */
function qualityTable(feature) {
  return caseTable(techniquesOf(feature), [
    ['added GPU ms', (item) => formatMargin(item.added_gpu_ms)],
    ['mean FLIP', (item) => formatNumber(item.flip && item.flip.mean, 4)],
    ['max FLIP', (item) => formatNumber(item.flip && item.flip.max, 3)],
  ]);
}

/** @param {object} facts */
function factTable(facts) {
  const given = Object.entries(facts).filter(([, value]) => value !== null && String(value) !== '');
  return element('table', 'facts',
      ...given.map(([key, value]) => element('tr', '', element('td', 'muted', key.replace(/_/g, '\u00a0')),
                       element('td', '', String(value)))));
}
