
/** @typedef {{plugins?: object[], type: string, data: object, options: object}} ChartConfiguration */

/** Charts take their colours when drawn, so each is kept with the means to draw it again. */
/** @type {Map<HTMLCanvasElement, () => ChartConfiguration>} */
const plots = new Map();

/** @param {HTMLCanvasElement} canvas */
function drawPlot(canvas) {
  const configure = plots.get(canvas);
  const earlier = Chart.getChart(canvas);
  if (earlier) earlier.destroy();
  if (!configure || !canvas.isConnected) return;
  Chart.defaults.color = themeColor('muted');
  Chart.defaults.borderColor = themeColor('line');
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const configuration = configure();
  configuration.options = {animation: false, maintainAspectRatio: false, locale: 'en-US', ...configuration.options};
  new Chart(canvas, configuration);
}

/** Draws the charts that are in the page, and forgets those that have left it. */
function drawPlots() {
  for (const canvas of [...plots.keys()]) {
    drawPlot(canvas);
    if (!canvas.isConnected) plots.delete(canvas);
  }
}

/**
 * @param {string} description
 * @param {() => ChartConfiguration} configure
 */
function plot(description, configure) {
  const canvas = element('canvas', '');
  canvas.setAttribute('role', 'img');
  canvas.setAttribute('aria-label', description);
  plots.set(canvas, configure);
  return element('div', 'plot', canvas);
}

/**
 * @param {string} text
 * @param {object} more
 */
function axis(text, more = {}) {
  return {title: {display: true, text}, ...more};
}

/**
 * The range that holds zero and all the intervals.
 * @param {Interval[]} intervals
 */
function rangeOf(intervals) {
  const ends = intervals.flatMap(({estimate, low, high}) => [estimate, low || 0, high || 0]);
  return {suggestedMin: Math.min(0, ...ends), suggestedMax: Math.max(0, ...ends)};
}

const LEGEND = {
  position: 'bottom',
  labels: {usePointStyle: true, boxWidth: 7, boxHeight: 7}
};

/**
 * A plugin that draws intervals, each at a place on one axis and along the other.
 * @param {'x' | 'y'} along
 * @param {{interval: Interval, at: number, color: string, dataset: number}[]} marks
 */
function whiskers(along, marks) {
  const CAP_PX = 4;
  return {
    id: 'whiskers',
    /** @param {Chart} chart */
    afterDatasetsDraw(chart) {
      for (const {interval, at, color, dataset} of marks) {
        if (interval.low === null || interval.high === null || !chart.isDatasetVisible(dataset)) continue;
        const middle = chart.scales[along === 'x' ? 'y' : 'x'].getPixelForValue(at);
        const [low, high] = [interval.low, interval.high].map((value) => chart.scales[along].getPixelForValue(value));
        const path = new Path2D();
        for (const [from, to, reach] of [[low, high, 0], [low, low, CAP_PX], [high, high, CAP_PX]]) {
          if (along === 'x')
            path.addPath(new Path2D(`M${from} ${middle - reach}L${to} ${middle + reach}`));
          else
            path.addPath(new Path2D(`M${middle - reach} ${from}L${middle + reach} ${to}`));
        }
        Object.assign(chart.ctx, {strokeStyle: color, lineWidth: 1.5}).stroke(path);
      }
    },
  };
}

/**
 * @param {Case} item
 * @param {object} more
 */
function seriesOf(item, more) {
  const color = themeColor(colorNameOf(item));
  return {label: item.technique, borderColor: color, backgroundColor: color, borderWidth: 2, ...more};
}

/**
 * @param {string} feature
 * @param {string} state
 */
function addedCostPlot(feature, state) {
  const items = techniquesOf(feature);
  const costs = items.map((item) => costIn(item, state).added_gpu_ms);
  const made = plot(`GPU time that each ${feature} technique adds`, () => ({
    type: 'bar',
    data: {
      labels: items.map((item) => item.technique),
      datasets: [{
        data: costs.map((cost) => cost.estimate),
        backgroundColor: items.map((item) => themeColor(colorNameOf(item))),
        maxBarThickness: 24,
        borderRadius: 3,
      }],
    },
    options: {
      indexAxis: 'y',
      scales: {
        x: axis(`added GPU time (${MS_UNIT})`, rangeOf(costs)),
        y: {grid: {display: false}, ticks: {color: themeColor('ink')}}
      },
      plugins: {
        legend: {display: false},
        tooltip: {
          callbacks: {label: (/** @type {{dataIndex: number}} */ bar) => `${formatMargin(costs[bar.dataIndex])} ms`}
        },
      },
    },
    plugins: [whiskers('x', costs.map((interval, at) => ({interval, at, color: themeColor('ink'), dataset: 0})))],
  }));
  made.style.height = `${4 + 2.3 * Math.max(...features.map((each) => techniquesOf(each).length))}rem`;
  return made;
}

/** Shades the stretches in which the telescope is open, and names those with room for it. */
const stateBands = {
  id: 'stateBands',
  /** @param {Chart} chart */
  beforeDatasetsDraw({ctx, chartArea, scales}) {
    for (const {state, from_s, to_s} of page.stretches) {
      const [left, right] = [from_s, to_s].map((time) => scales.x.getPixelForValue(time));
      ctx.fillStyle = themeColor(state) || 'transparent';
      ctx.fillRect(left, chartArea.top, right - left, chartArea.bottom - chartArea.top);
      Object.assign(ctx, {
        fillStyle: themeColor('muted'),
        textAlign: 'center',
        textBaseline: 'bottom',
        font: `11px ${Chart.defaults.font.family}`
      });
      const title = page.state_titles[state];
      if (ctx.measureText(title).width < right - left) ctx.fillText(title, (left + right) / 2, chartArea.top - 3);
    }
  },
};

/** @param {string} feature */
function tracePlot(feature) {
  const {pose_frames, budget_ms} = results.measuring;
  const end_s = page.stretches[page.stretches.length - 1].to_s;
  /** @param {Case} item */
  const pointsOf = (item) =>
      item.pose_gpu_ms.map((y, pose) => ({x: pose_frames[pose] / results.settings.hz, y})).sort((a, b) => a.x - b.x);
  return plot(`Frame time of each ${feature} technique along the trace`, () => ({
    type: 'scatter',
    data: {
      datasets: [
        ...casesOf(feature).map((item) => seriesOf(item, {
          data: pointsOf(item),
          showLine: true,
          borderWidth: 1.5,
          pointRadius: pose_frames.length > 80 ? 1 : 3
        })),
        {
          label: `budget at ${results.settings.hz} Hz`,
          data: [0, end_s].map((x) => ({x, y: budget_ms})),
          showLine: true,
          pointRadius: 0,
          pointStyle: 'line',
          borderWidth: 1.5,
          borderDash: [6, 4],
          borderColor: themeColor('bad'),
        },
      ],
    },
    options: {
      layout: {padding: {top: 18}},
      scales: {
        x: axis('time in the trace (s)', {min: 0, max: end_s, ticks: {includeBounds: false}}),
        y: axis(`frame (${MS_UNIT})`, {beginAtZero: true, grace: '5%'})
      },
      plugins: {legend: LEGEND},
    },
    plugins: page.stretches.some(({state}) => state !== 'shut') ? [stateBands] : [],
  }));
}

/** @param {string} feature */
function qualityPlot(feature) {
  const items = techniquesOf(feature);
  const errors = items.map((item) => (item.flip ? item.flip.mean : NaN));
  return plot(`Cost against picture error for each ${feature} technique`, () => ({
    type: 'scatter',
    data: {
      datasets: items.map(
          (item, index) => seriesOf(
              item, {data: [{x: item.added_gpu_ms.estimate, y: errors[index]}], pointRadius: 6, pointHoverRadius: 8}))
    },
    options: {
      scales: {
        x: axis(`added GPU time (${MS_UNIT})`, rangeOf(items.map((item) => item.added_gpu_ms))),
        y: axis('mean FLIP error', {beginAtZero: true, grace: '15%'}),
      },
      plugins: {legend: LEGEND},
    },
    plugins: [whiskers('x',
        items.map(
            (item, dataset) =>
                ({interval: item.added_gpu_ms, at: errors[dataset], color: themeColor(colorNameOf(item)), dataset})))],
  }));
}

/**
 * @param {string} feature
 * @param {Sweep} sweep
 * @param {string} title
 * @param {(item: Case) => Interval} measure
 */
function sweepPlot(feature, sweep, title, measure) {
  const items = techniquesOf(feature).length ? techniquesOf(feature) : casesOf(feature);
  const curves = items.map((item) => sweep.points.map((point) => measure(point.cases[results.cases.indexOf(item)])));
  return plot(`${title} of each ${feature} technique by ${sweep.key}`, () => ({
    type: 'line',
    data: {
      labels: sweep.points.map((point) => point.value),
      datasets: items.map((item, index) => seriesOf(item, {data: curves[index].map((value) => value.estimate)})),
    },
    options: {
      scales: {
        x: axis(sweep.key, {offset: true}),
        y: axis(title, rangeOf(curves.flat().filter(({estimate}) => !isNaN(estimate))))
      },
      plugins: {legend: LEGEND},
    },
    plugins: [whiskers('y',
        curves.flatMap(
            (curve, dataset) => curve.map(
                (interval, at) => ({interval, at, color: themeColor(colorNameOf(items[dataset])), dataset}))))],
  }));
}
