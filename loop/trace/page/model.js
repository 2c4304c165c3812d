// The trace, and the steps that the player makes of it. Times are in nanoseconds.
'use strict';

/**
 * @typedef {{fn: string, file: number, line: number}} Site
 * @typedef {object} Happening
 * @property {'phase' | 'callback' | 'tick' | 'promise' | 'output' | 'pool'} type
 * @property {string} name
 * @property {string} phase
 * @property {number} iteration
 * @property {number} queued
 * @property {number} start
 * @property {number} end
 * @property {number} [id]
 * @property {number} [by]
 * @property {boolean} [again]
 * @property {number} [site] where it was scheduled or printed
 * @property {number} [fn] where its code begins
 * @property {number[]} [stack]
 * @property {string} [poll]
 * @property {number} [waited]
 * @property {number} [thread]
 * @property {number} [delivered]
 * @typedef {{title: string, problem: string, remedy: string, site: number, count: number, at: number}} Finding
 * @typedef {{kind: string, site: number, count: number}} Open
 * @typedef {{name: string, events: Happening[], dropped: number, ending: string, end: number, open: Open[], findings: Finding[]}} Loop
 * @typedef {{files: {name: string, text: string}[], sites: Site[], loops: Loop[], poolSize: number, unrecorded: number}} Trace
 * @typedef {{at: number, what: 'enter' | 'schedule' | 'run' | 'print', event: Happening} | {at: number, what: 'end', event?: undefined}} Step
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Trace} */
const trace = JSON.parse(byId('trace').textContent ?? '');
const poolJobs = trace.loops.flatMap((loop) => loop.events.filter((event) => event.type === 'pool'));

/** @param {number | undefined} site */
const siteOf = (site) => (site ? trace.sites[site - 1] : undefined);

/** @param {number | undefined} site */
function place(site) {
  const found = siteOf(site);
  return found ? `${trace.files[found.file].name}:${found.line}` : '';
}

/** @param {number} time */
function duration(time) {
  if (time < 1e6) return `${Math.round(time / 1e3)} µs`;
  return time < 1e10 ? `${(time / 1e6).toFixed(time < 1e7 ? 1 : 0)} ms` : `${(time / 1e9).toFixed(1)} s`;
}

/** @param {Happening} event */
const runsCode = (event) => event.id !== undefined;

/**
 * The queue in which something waits, which also gives it its colour.
 * @param {Happening} event
 */
const queueOf = (event) => (['tick', 'promise', 'pool'].includes(event.type) ? event.type : event.phase);

/** @param {Happening} event */
function title(event) {
  const [fn, site] = [siteOf(event.fn)?.fn, siteOf(event.site)];
  return `${fn && fn !== '(anonymous)' ? fn : event.name}${site && runsCode(event) ? ` :${site.line}` : ''}`;
}

/** @param {Happening} event */
const label = (event) => (event.by && runsCode(event) ? `#${event.id} ${title(event)}` : event.name);

/** @param {Loop} loop */
function stepsOf(loop) {
  /** @type {Step[]} */
  const steps = [{ at: loop.end, what: 'end' }];
  for (const event of loop.events) {
    if (event.type === 'pool') continue;
    steps.push({ at: event.start, event, what: runsCode(event) ? 'run' : event.type === 'phase' ? 'enter' : 'print' });
    if (event.by && !event.again) steps.push({ at: event.queued, event, what: 'schedule' });
  }
  return steps.sort((a, b) => a.at - b.at);
}

/** @type {Record<string, string>} */
const whenItRuns = {
  tick: 'It runs as soon as the current callback is over, before any promise job.',
  promise: 'It runs once the ticks are done, before the loop goes on.',
  timers: 'It runs in a timers phase, once its delay has passed.',
  check: 'It runs in the next check phase, just after the poll.',
  poll: 'It runs in a poll phase, when its I/O or its pool job is ready.',
  pending: 'It runs in a pending phase.',
  close: 'It runs in the close phase.',
  outside: 'It runs outside the loop.',
};

/**
 * Says what an event is, in a headline and a line of detail.
 * @param {Happening} event
 * @returns {[string, string]}
 */
function describe(event) {
  const ran = duration(event.end - event.start);
  if (event.type === 'output') return [`${place(event.site) || 'The program'} prints.`, event.name];
  if (event.type === 'pool') {
    return [`${event.name} from ${place(event.site)}, on thread ${event.thread}.`,
      `Queued ${duration(event.start - event.queued)}, ran ${ran}, delivered after ${duration((event.delivered ?? 0) - event.end)}.`];
  }
  if (event.type === 'phase') {
    return [`${event.iteration ? `Iteration ${event.iteration}` : 'Before its first iteration, the loop'} enters the ${event.name} phase.`,
      event.poll ? `${event.poll[0].toUpperCase()}${event.poll.slice(1)}.` : `It lasts ${ran}.`];
  }
  const hot = event.stack ? ` It blocks the loop, mostly in ${event.stack.map((site) => `${siteOf(site)?.fn} (${place(site)})`).slice(0, 3).join(', called by ')}.` : '';
  if (!event.by) return [`#${event.id} The ${event.name} runs.`, `With its ticks and promise jobs it takes ${ran}.${hot}`];
  return [`#${event.id} ${event.name} runs ${siteOf(event.fn)?.fn ?? "the runtime's own code"}.`,
    `Scheduled ${event.site ? `at ${place(event.site)} ` : ''}by #${event.by}. It waited ${duration(event.start - event.queued)} and takes ${ran}.${hot}`];
}

/**
 * @param {Step} step
 * @param {Loop} loop
 * @returns {[string, string]}
 */
function tell({ what, event }, loop) {
  if (!event) {
    const open = loop.open.map(({ count, kind, site }) => `${count} × ${kind} ${place(site)}`).join(', ');
    return [`The program ends: ${loop.ending}.`, open && `Still keeping it alive: ${open}`];
  }
  if (what !== 'schedule') return describe(event);
  const act = event.type === 'promise' ? `The promise job of ${place(event.site)} is ready, and joins its queue as` : `${place(event.site) || 'The runtime'} schedules ${event.name}`;
  return [`${act} #${event.id}.`, whenItRuns[queueOf(event)]];
}
