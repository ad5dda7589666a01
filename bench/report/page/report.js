
/**
 * Adds a section and its link.
 * @param {string} id
 * @param {string} title
 * @param {string} lede
 * @param {...(Node | string)} children
 */
function addSection(id, title, lede, ...children) {
  const section = element('section', '', element('h2', '', title), element('p', 'lede', lede), ...children);
  document.getElementsByTagName('main')[0].append(Object.assign(section, {id}));
  document.getElementsByTagName('nav')[0].append(Object.assign(element('a', '', title), {href: `#${id}`}));
}

function addHeader() {
  const badges = [results.device.software && 'software driver', results.partial && 'partial'];
  document.getElementsByTagName('header')[0].append(element('p', 'eyebrow', 'passbench report'),
      element(
          'h1', '', results.settings.scene, ...badges.map((badge) => (badge ? element('span', 'badge', badge) : ''))),
      element('p', 'muted', page.setup));
}

/**
 * @param {string} kind
 * @param {string} tag
 * @param {string} text
 */
function finding(kind, tag, text) {
  return element('li', '', element('span', `tag ${kind}`, tag), element('span', '', text));
}

/** @param {string} feature */
function omissionsOf(feature) {
  return techniquesOf(feature)
      .filter((item) => item.omits && !item.technique.includes('#'))
      .map((item) => finding('omits', 'draws less', `${item.technique} leaves out ${item.omits}.`));
}

/** @param {string} feature */
function verdictCard(feature) {
  const winner = results.winners.find((each) => each.feature === feature);
  const [control, only] = casesOf(feature);
  const alone = only ? `${only.technique} adds ${formatMargin(only.added_gpu_ms)} ms.` :
                       `The frame takes ${formatMargin(control.steady_gpu_ms)} ms.`;
  const pairs = results.comparisons.filter((pair) => pair.feature === feature).map((pair) => {
    const sure = pair.verdict.endsWith('faster');
    return finding(sure ? 'sure' : '', sure ? 'faster' : pair.verdict, pair.sentence);
  });
  return card(feature, element('p', 'winner', winner ? winner.sentence : alone),
      element('ul', 'verdicts', ...pairs, ...omissionsOf(feature)));
}

function addVerdicts() {
  const failures = results.goldens.filter((golden) => !golden.passed).length;
  const notes = results.notes.map((note) => element('li', '', note));
  if (failures)
    notes.unshift(element('li', 'failed', `${failures} of ${results.goldens.length} golden images failed.`));
  const point = results.sweep ?
      `With ${results.sweep.key}=${results.sweep.points[0].value}, as is every section but the sweep. ` :
      '';
  addSection('verdicts', 'Verdicts', `${point}${results.measuring.sentence} Ranges are 95% intervals.`,
      element('div', 'cards', ...features.map(verdictCard)), notes.length ? element('ul', 'notes', ...notes) : '');
}

function addCosts() {
  const measured = features.filter((feature) => techniquesOf(feature).length);
  if (!measured.length) return;
  const cards = element('div', 'cards');
  const states = Object.keys(results.cases[0].states);
  /** @type {[string, string][]} */
  const options = states.map((state) => [`telescope ${page.state_titles[state]}`, state]);
  const buttons = choices([['whole trace', WHOLE_TRACE], ...options], (state) => {
    cards.replaceChildren(
        ...measured.map((feature) => card(feature, addedCostPlot(feature, state), addedCostTable(feature, state),
                            ratioTable(feature, state), element('ul', 'verdicts', ...omissionsOf(feature)))));
    if (cards.isConnected) drawPlots();
  });
  addSection('cost', 'Added cost', 'How much longer the frame takes than with the feature off, at the same pose.',
      states.length > 1 ? element('div', 'controls', buttons) : '', cards);
}

/** @param {Sweep} sweep */
function addSweep(sweep) {
  const cards = features.flatMap((feature) => {
    const plain = !techniquesOf(feature).length;
    const cost = card(`${feature}: cost`,
        sweepPlot(feature, sweep, `${plain ? 'frame' : 'added'} (${MS_UNIT})`,
            (item) => (plain ? item.steady_gpu_ms : item.added_gpu_ms)));
    const winners = sweep.points.flatMap(
        (point) => point.winners.filter((winner) => winner.feature === feature)
            .map((winner) => finding(winner.technique ? 'sure' : '', point.value, winner.sentence)));
    cost.append(element('ul', 'verdicts', ...winners));
    if (!techniquesOf(feature).some((item) => item.flip)) return [cost];
    return [
      cost,
      card(`${feature}: picture error`,
          sweepPlot(feature, sweep, 'mean FLIP error',
              (item) => ({estimate: item.flip ? item.flip.mean : NaN, low: null, high: null})))
    ];
  });
  addSection('sweep', 'Sweep', sweep.sentences.join(' ') || `At each value of ${sweep.key}.`,
      element('div', 'cards', ...cards));
}

function addQuality() {
  const judged = features.filter((feature) => techniquesOf(feature).some((item) => item.flip));
  const samples = results.settings.supersampling ** 2 * results.settings.reference_msaa;
  if (judged.length) {
    addSection('quality', 'Cost and quality',
        `Lower left is better. The error is FLIP against a reference with ${samples} samples a pixel, ` +
            'inside the lens or on the viewmodel and its shadow.',
        element('div', 'cards',
            ...judged.map((feature) => card(feature, qualityPlot(feature), qualityTable(feature),
                              element('ul', 'verdicts', ...omissionsOf(feature))))));
  }
  if (results.pictures.length) {
    addSection('pictures', 'Pictures',
        'The part of the frame in which the techniques differ. Drag to wipe or, when zoomed in, to move. ' +
            'Whole frames are in the pictures folder.',
        new Viewer().root);
  }
}

/** @param {Golden} golden */
function goldenEntry(golden) {
  const figures = Object.entries({expected: 'approved', actual: 'drawn', heat: 'difference'}).map(([view, caption]) => {
    const src = page.images[`differences/${golden.name}.${view}.png`];
    if (!src) return '';
    const image = Object.assign(element('img', ''), {src, alt: caption});
    return element('figure', '', image, element('figcaption', '', caption));
  });
  const summary =
      element('summary', '', element('span', golden.passed ? 'passed' : 'failed', golden.status), ` ${golden.name}`);
  return Object.assign(
      element('details', '', summary, element('p', 'muted', golden.message), element('div', 'triptych', ...figures)),
      {open: !golden.passed});
}

function addGoldens() {
  if (!results.goldens.length) return;
  const identical = results.goldens.filter((golden) => golden.status === 'identical');
  const list =
      element('details', '', element('summary', '', element('span', 'passed', `${identical.length} identical`)),
          ...identical.map((golden) => element('p', 'muted', golden.name)));
  const passed = results.goldens.filter((golden) => golden.passed).length;
  addSection('goldens', 'Goldens',
      `${passed} of ${results.goldens.length} pictures of the scene’s shots match their approved images.`,
      card('shots', ...results.goldens.filter((golden) => !identical.includes(golden)).map(goldenEntry),
          identical.length ? list : ''));
}

function addRecord() {
  const {drift, outliers} = results.measuring;
  const run = {
    build: results.build,
    started: results.started,
    outliers,
    drift: drift &&
        `${formatNumber(100 * drift.estimate, 1)}% (${formatNumber(drift.low && 100 * drift.low, 1)} to ${
            formatNumber(drift.high && 100 * drift.high, 1)})`,
  };
  addSection('record', 'Record', 'What was run, and where.',
      element('div', 'cards', card('device and run', factTable({...results.device, ...run})),
          card('settings', factTable(results.settings))));
}

addHeader();
addVerdicts();
if (results.sweep) addSweep(results.sweep);
addCosts();
addSection('trace', 'Along the trace',
    'The GPU time of the whole frame at each pose that counts, with noise taken out by its repeat.',
    ...features.map((feature) => card(feature, tracePlot(feature))));
addQuality();
addSection('frames', 'Frames',
    `Whole frames, noise included (${MS_UNIT}). Counts are means over the trace, and traffic is the attachment ` +
        'loads and stores that a tiled GPU pays for. Pixels and pass times come from one pose for each state.',
    ...features.map((feature) => card(feature, frameTable(feature), passTable(feature))));
addGoldens();
addRecord();
drawPlots();
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawPlots);
