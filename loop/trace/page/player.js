// The player: it shows the state of one loop at one step. The program's text reaches the page only
// as textContent, so it stays text.

const MOST_CHIPS = 4, MOST_OUTPUT = 300, SOURCE_REACH = 200;
const slider = /** @type {HTMLInputElement} */ (byId('position'));
const chooser = /** @type {HTMLSelectElement} */ (byId('loops'));
const timeline = new Timeline(jump);
const sourceLines = trace.files?.map((file) => file.text.split(/\r?\n/)) ?? [];

let loop = trace.loops[0], steps = stepsOf(loop), position = 0, playing = 0;

/** @param {string} tag @param {string} text @param {string} [className] */
function element(tag, text, className = '') {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * Fills a stage of a diagram with what is running in it and what waits.
 * @param {Element} stage
 * @param {Happening[]} running
 * @param {Happening[]} waiting
 * @param {Happening} [arrived]
 */
function fillStage(stage, running, waiting, arrived) {
  /** @type {Happening[][]} */
  const runs = [];
  for (const event of waiting.toSorted((a, b) => a.start - b.start)) {
    const run = runs.at(-1);
    if (run?.[0].name === event.name && run[0].site === event.site && run[0].fn === event.fn) run.push(event);
    else runs.push([event]);
  }
  const chips = [
    ...running.map((event) => element('li', label(event), 'running')),
    ...runs.slice(0, MOST_CHIPS).map((run) =>
      element('li', run.length > 1 ? `${run.length} × ${title(run[0])}` : label(run[0]), arrived && run.includes(arrived) ? 'arrived' : '')),
  ];
  for (const chip of chips) chip.title = chip.textContent ?? '';
  if (runs.length > MOST_CHIPS) chips.push(element('li', `+${runs.slice(MOST_CHIPS).flat().length}`, 'more'));
  stage.querySelector('ul')?.replaceChildren(...chips);
}

/** @param {Step} step @param {Happening[]} current */
function showLoop({ at, what, event }, current) {
  const waiting = loop.events.filter((other) => runsCode(other) && other.queued <= at && at < other.start);
  const running = current.filter(runsCode);
  for (const stage of byId('diagram').querySelectorAll('.stage')) {
    /** @param {Happening} other */
    const here = (other) => queueOf(other) === stage.getAttribute('data-queue');
    stage.classList.toggle('active', current.some(here));
    fillStage(stage, running.slice(-1).filter(here), waiting.filter(here), what === 'schedule' ? event : undefined);
  }
  byId('iteration').textContent = current[0]?.iteration ? `iteration ${current[0].iteration}` : '';
}

/** @param {number} at */
function showPool(at) {
  /** @param {string} name @param {string} colour @param {Happening[]} running @param {Happening[]} waiting */
  const stage = (name, colour, running, waiting) => {
    const row = element('div', '', 'stage');
    row.dataset.queue = colour;
    row.append(element('b', name), element('ul', ''));
    fillStage(row, running, waiting);
    return row;
  };
  const jobs = poolJobs.filter((job) => job.queued <= at && at < (job.delivered ?? 0));
  byId('pool').replaceChildren(
    stage('queued', 'alert', [], jobs.filter((job) => at < job.start)),
    ...Array.from({ length: Math.min(trace.poolSize, 16) }, (_, index) =>
      stage(`thread ${index + 1}`, 'pool', jobs.filter((job) => job.thread === index + 1 && job.start <= at && at < job.end), [])),
    stage('done', 'timers', [], jobs.filter((job) => job.end <= at)));
}

/** @param {number | undefined} site */
function showSource(site) {
  const found = siteOf(site), pane = byId('source');
  pane.querySelector('.current')?.classList.remove('current');
  if (!found) return;
  const first = Math.max(found.line - SOURCE_REACH, 1);
  const rows = sourceLines[found.file].slice(first - 1, found.line + SOURCE_REACH).map((text, index) => {
    const row = element('div', text.slice(0, 1000), first + index === found.line ? 'current' : '');
    row.dataset.line = String(first + index);
    return row;
  });
  pane.replaceChildren(...rows);
  byId('file').textContent = trace.files[found.file].name;
  const top = rows[found.line - first]?.offsetTop ?? 0;
  if (top < pane.scrollTop || top > pane.scrollTop + pane.clientHeight - 40) pane.scrollTop = top - pane.clientHeight / 3;
}

/** @param {Step} step */
function showOutput({ at, event }) {
  const printed = loop.events.filter((other) => other.type === 'output' && other.start <= at).slice(-MOST_OUTPUT);
  const pane = byId('output');
  pane.replaceChildren(...printed.map((other) => element('div', other.name.replace(/\n$/, ''), other === event ? 'current' : '')));
  pane.scrollTop = pane.scrollHeight;
}

/** @param {number} to */
function show(to) {
  position = Math.min(Math.max(to, 0), steps.length - 1);
  const step = steps[position], { at, what, event } = step;
  const current = loop.events.filter((other) => (other.type === 'phase' || runsCode(other)) && other.start <= at && at < other.end);
  const subject = what === 'print' ? current.at(-1) : event, [headline, detail] = tell(step, loop);
  document.body.dataset.queue = subject ? queueOf(subject) : 'outside';
  byId('story').replaceChildren(headline, element('span', detail));
  byId('counter').textContent = `step ${position + 1} of ${steps.length} · ${duration(at)}`;
  [slider.max, slider.value] = [String(steps.length - 1), String(position)];
  showSource(what === 'run' ? event.stack?.[0] ?? event.fn ?? event.site : event?.site);
  showLoop(step, current);
  showPool(at);
  showOutput(step);
  timeline.moveCursor(at);
}

/** @param {Loop | undefined} target @param {number} at */
function jump(target, at) {
  if (target && target !== loop) {
    [loop, steps] = [target, stepsOf(target)];
    chooser.selectedIndex = trace.loops.indexOf(loop);
  }
  show(steps.findLastIndex((step) => step.at <= at));
}

function togglePlay() {
  clearInterval(playing);
  if (!playing && position === steps.length - 1) show(0);
  playing = playing ? 0 : setInterval(() => (position < steps.length - 1 ? show(position + 1) : togglePlay()), 900);
  byId('play').textContent = playing ? 'Pause' : 'Play';
}

function toggleTheme() {
  document.documentElement.classList.toggle('dark');
  timeline.draw();
}

/** @param {1 | -1} direction */
function skipToCallback(direction) {
  let to = position + direction;
  while (steps[to] && steps[to].what !== 'run') to += direction;
  show(to);
}

/** @type {[button: string | null, keys: string[], action: () => void][]} */
const commands = [
  ['first', ['Home'], () => show(0)],
  ['back', ['ArrowLeft'], () => show(position - 1)],
  ['next', ['ArrowRight'], () => show(position + 1)],
  ['last', ['End'], () => show(steps.length - 1)],
  ['play', [' '], togglePlay],
  ['theme', ['t', 'T'], toggleTheme],
  [null, ['ArrowUp'], () => skipToCallback(-1)],
  [null, ['ArrowDown'], () => skipToCallback(1)],
  [null, ['+', '='], () => timeline.zoom(0.5)],
  [null, ['-'], () => timeline.zoom(2)],
  [null, ['0'], () => timeline.view(0, Infinity)],
];
for (const [button, , action] of commands) if (button) byId(button).addEventListener('click', action);
addEventListener('keydown', (press) => {
  const command = commands.find(([, keys]) => keys.includes(press.key));
  if (!command || press.ctrlKey || press.metaKey || press.altKey || press.target === chooser) return;
  press.preventDefault();
  command[2]();
});
slider.addEventListener('input', () => show(Number(slider.value)));
chooser.addEventListener('change', () => jump(trace.loops[chooser.selectedIndex], steps[position].at));

for (const each of trace.loops) {
  chooser.append(element('option', each.name));
  for (const { title, site, count, problem, remedy, at } of each.findings) {
    const button = element('button', '');
    button.append(element('b', `${title}${site ? ` at ${place(site)}` : ''}${count > 1 ? `, ${count} times` : ''}`), `${problem} `, element('i', remedy));
    button.addEventListener('click', () => {
      jump(each, at);
      showSource(site);
    });
    byId('findings').append(button);
  }
}

const dropped = trace.loops.reduce((sum, each) => sum + each.dropped, 0);
document.title = `${loop.name} · gonode trace`;
byId('title').textContent = loop.name;
byId('summary').textContent = [
  duration(timeline.end),
  byId('findings').firstChild ? '' : 'no findings',
  dropped ? `${dropped.toLocaleString('en')} events dropped from the middle` : '',
  trace.unrecorded ? `${trace.unrecorded} loops not recorded` : '',
].filter(Boolean).join(' · ');
chooser.hidden = trace.loops.length === 1;
byId('pool-panel').hidden = poolJobs.length === 0;
document.documentElement.classList.toggle('dark', matchMedia('(prefers-color-scheme: dark)').matches);
show(0);
