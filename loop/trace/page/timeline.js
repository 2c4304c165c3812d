// The timeline: rows of bars on a canvas, which zooms and pans.

const ROW = 20, AXIS = 22, GUTTER = 124;

class Timeline {
  canvas = /** @type {HTMLCanvasElement} */ (byId('timeline'));
  end = Math.max(...trace.loops.map((loop) => loop.end));
  from = 0;
  span = this.end;
  cursor = 0;
  /** @type {{name: string, loop?: Loop, events: Happening[]}[]} */
  rows = [];

  /** @param {(loop: Loop | undefined, at: number) => void} jump */
  constructor(jump) {
    for (const loop of trace.loops) {
      /** @param {string} name @param {string[]} types */
      const row = (name, ...types) => this.rows.push({ name, loop, events: loop.events.filter((event) => types.includes(event.type)) });
      row(trace.loops.length > 1 ? loop.name : 'phases', 'phase');
      row('callbacks', 'callback');
      row('ticks, promises', 'tick', 'promise');
    }
    const threads = poolJobs.reduce((most, job) => Math.max(most, job.thread ?? 0), 0);
    for (let thread = 1; thread <= Math.min(threads, 64); thread++) {
      this.rows.push({ name: `pool thread ${thread}`, events: poolJobs.filter((job) => job.thread === thread) });
    }
    this.listen(jump);
    new ResizeObserver(() => this.draw()).observe(/** @type {Element} */ (this.canvas.parentElement));
  }

  get width() { return this.canvas.clientWidth - GUTTER - 10; }

  /** @param {number} time */
  x(time) { return GUTTER + (time - this.from) / this.span * this.width; }

  /** @param {number} x */
  time(x) { return this.from + (x - GUTTER) / this.width * this.span; }

  /** @param {number} from @param {number} span */
  view(from, span) {
    this.span = Math.min(Math.max(span, 2000), this.end);
    this.from = Math.min(Math.max(from, 0), this.end - this.span);
    this.draw();
  }

  /** @param {number} factor @param {number} about */
  zoom(factor, about = this.cursor) {
    if (factor > 1 || this.span > 2000) this.view(about - (about - this.from) * factor, this.span * factor);
  }

  /** @param {number} time */
  moveCursor(time) {
    this.cursor = time;
    this.view(time < this.from || time > this.from + this.span ? time - this.span / 4 : this.from, this.span);
  }

  /** @param {MouseEvent} pointer */
  hit({ offsetX, offsetY }) {
    const row = this.rows[Math.floor((offsetY - AXIS) / ROW)];
    return { row, event: row?.events.find((event) => offsetX >= this.x(event.start) - 2 && offsetX <= this.x(event.end) + 2) };
  }

  /** @param {(loop: Loop | undefined, at: number) => void} jump */
  listen(jump) {
    const { canvas } = this, tip = byId('tip');
    let dragged = 0;
    canvas.addEventListener('wheel', (wheel) => {
      wheel.preventDefault();
      this.zoom(Math.exp(wheel.deltaY / 300), this.time(wheel.offsetX));
    }, { passive: false });
    canvas.addEventListener('pointerdown', () => { dragged = 0; });
    canvas.addEventListener('pointerleave', () => { tip.hidden = true; });
    canvas.addEventListener('pointermove', (pointer) => {
      if (pointer.buttons) {
        dragged += Math.abs(pointer.movementX);
        this.view(this.from - pointer.movementX / this.width * this.span, this.span);
      }
      const { event } = this.hit(pointer);
      tip.hidden = !event;
      if (!event) return;
      tip.textContent = describe(event).join('\n');
      tip.style.left = `${Math.min(pointer.clientX + 12, innerWidth - tip.offsetWidth - 12)}px`;
      tip.style.top = `${pointer.clientY - tip.offsetHeight - 12}px`;
    });
    canvas.addEventListener('click', (pointer) => {
      const { row, event } = this.hit(pointer);
      if (dragged < 4) jump(row?.loop, event?.start ?? this.time(pointer.offsetX));
    });
  }

  draw() {
    const { canvas } = this, height = AXIS + this.rows.length * ROW + 6, style = getComputedStyle(canvas);
    canvas.style.height = `${height}px`;
    [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, height * devicePixelRatio];
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = '11px system-ui, sans-serif';
    pen.textBaseline = 'middle';
    /** @type {Record<string, string>} */
    const colours = {};
    /** @param {string} name */
    const ink = (name) => { pen.fillStyle = colours[name] ??= style.getPropertyValue(`--${name}`); };

    const magnitude = 10 ** Math.floor(Math.log10(this.span / 8));
    const interval = magnitude * ([1, 2, 5].find((times) => this.span / (times * magnitude) < 12) ?? 10);
    for (let time = Math.ceil(this.from / interval) * interval; time <= this.from + this.span; time += interval) {
      ink('rule');
      pen.fillRect(this.x(time), 4, 1, height);
      ink('faint');
      pen.fillText(`${(time / 1e6).toFixed(Math.max(0, 6 - Math.floor(Math.log10(interval))))} ms`, this.x(time) + 4, AXIS / 2);
    }
    this.rows.forEach((row, index) => {
      ink('faint');
      pen.fillText(row.name, 12, AXIS + (index + 0.5) * ROW, GUTTER - 18);
      this.drawRow(pen, ink, row.events, AXIS + index * ROW);
    });
    ink('text');
    if (this.x(this.cursor) >= GUTTER) pen.fillRect(this.x(this.cursor) - 1, 2, 2, height);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {(name: string) => void} ink
   * @param {Happening[]} events
   * @param {number} top
   */
  drawRow(pen, ink, events, top) {
    /** @param {string} colour @param {number} start @param {number} end @param {number} y @param {number} height */
    const bar = (colour, start, end, y, height) => {
      const left = Math.max(this.x(start), GUTTER), width = Math.min(this.x(end), GUTTER + this.width) - left;
      ink(colour);
      if (width >= 0) pen.fillRect(left, top + y, Math.max(width - 1, 1.5), height);
      return { left, width };
    };
    let drawnTo = -Infinity;
    for (const event of events) {
      const pooled = event.type === 'pool';
      if ((event.delivered ?? event.end) < this.from || this.x(event.end) < drawnTo + 1) continue;
      if ((pooled ? event.queued : event.start) > this.from + this.span) continue;
      drawnTo = this.x(event.end);
      const colour = event.stack ? 'alert' : queueOf(event), waitEnds = event.start + (event.waited ?? 0);
      if (pooled) {
        bar('alert', event.queued, event.start, ROW - 4, 2);
        bar('timers', event.end, event.delivered ?? 0, ROW - 4, 2);
      } else if (event.waited) {
        pen.globalAlpha = 0.2;
        const { left, width } = bar(colour, event.start, waitEnds, 1, ROW - 3);
        pen.globalAlpha = 1;
        if (width > 80) pen.fillText('poll: waiting', left + 5, top + ROW / 2);
      }
      const { left, width } = bar(colour, waitEnds, event.end, 1, ROW - (pooled ? 6 : 3));
      ink('on-colour');
      const text = event.type === 'phase' ? event.name : label(event);
      if (width > 24 && pen.measureText(text).width < width - 10) pen.fillText(text, left + 5, top + ROW / 2 - (pooled ? 1 : 0));
    }
  }
}
