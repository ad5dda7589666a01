// Added to the end of a report by page_test.sh. Uses the page as a reader would, then leaves its findings in #probe.

const findings = {errors: []};
addEventListener('error', (event) => findings.errors.push(event.message));

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const press = (label) => [...document.querySelectorAll('button')].find((each) => each.textContent === label).click();
const charts = (id) => [...document.querySelectorAll(`#${id} .plot canvas`)].map((canvas) => Chart.getChart(canvas));
const stage = document.querySelector('.stage canvas');

async function stageAfter(action) {
  action();
  await pause(100);
  return stage.toDataURL();
}

function set(control, value) {
  control.value = value;
  control.dispatchEvent(new Event('input'));
}

async function probe() {
  findings.heading = document.querySelector('h1').firstChild.textContent;
  findings.injected = document.querySelectorAll('img[src="x"]').length;
  findings.sections = [...document.querySelectorAll('section')].map((section) => section.id);
  findings.verdicts = document.querySelector('#verdicts').textContent;
  findings.charts = ['sweep', 'cost', 'trace', 'quality'].map((id) => charts(id).filter(Boolean).length);
  findings.whole_trace_bars = charts('cost')[0].data.datasets[0].data;
  press('telescope at the eye');
  findings.at_eye_bars = charts('cost')[0].data.datasets[0].data;
  findings.budget = charts('trace')[0].data.datasets.pop().data[0].y;

  const [a, b] = document.querySelectorAll('#pictures select');
  const [wipe, zoom] = document.querySelectorAll('#pictures input');
  const views = [
    await stageAfter(() => [set(a, 'off'), set(b, 'portal')]),
    await stageAfter(() => set(wipe, 0.4)),
    await stageAfter(() => set(zoom, 1)),
    await stageAfter(() => press('Heat map')),
    await stageAfter(() => press('Flicker')),
    await stageAfter(() => {}),
  ];
  for (let i = 0; i < 5; i++) views.push(await stageAfter(() => {}));
  findings.distinct_views = new Set(views).size;
  findings.golden_captions = [...document.querySelectorAll('#goldens details[open] figcaption')].map((each) => each.textContent);
  findings.overflows = document.documentElement.scrollWidth > innerWidth;
  findings.requests = performance.getEntriesByType('resource').length;
}

probe().catch((error) => findings.errors.push(String(error))).then(() => {
  const encoded = encodeURIComponent(JSON.stringify(findings));
  document.body.append(Object.assign(document.createElement('pre'), {id: 'probe', textContent: encoded}));
});
