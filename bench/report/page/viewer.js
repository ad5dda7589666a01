
const FLICKER_MS = 450;
const MOST_ZOOM = 16;
const HANDLE_REACH_PX = 14;

/** Shows any two pictures of a gallery: wiped, flickering, or as the heat map of their difference. */
class Viewer {
  constructor() {
    this.gallery = results.pictures[0];
    this.mode = 'wipe';
    this.showsSecond = false;
    this.centre = {x: 0.5, y: 0.5};  // of the view, as shares of the picture's sides
    this.shownSize = {x: 1, y: 1};   // of the picture, in CSS pixels
    /** @type {Map<string, HTMLImageElement>} */
    this.images = new Map();

    this.selects = [element('select', ''), element('select', '')];
    this.wipe = Object.assign(element('input', ''), {type: 'range', min: '0', max: '1', step: 'any', value: '0.5'});
    this.zoom = Object.assign(
        element('input', ''), {type: 'range', min: '0', max: String(Math.log2(MOST_ZOOM)), step: 'any', value: '0'});
    this.canvas = element('canvas', '');
    this.labels = [element('span', 'left'), element('span', 'right')];
    this.caption = element('p', 'muted');
    this.root = this.layOut();
    this.listen();
  }

  layOut() {
    /** @type {[string, Gallery][]} */
    const galleries = results.pictures.map(
        (gallery) => [gallery.feature === 'telescope' ? `telescope ${page.state_titles[gallery.state]}` :
                                                        gallery.feature,
            gallery]);
    /** @type {[string, string][]} */
    const modes = [['Wipe', 'wipe'], ['Flicker', 'flicker'], ['Heat map', 'heat']];
    return element('div', 'card', element('div', 'controls', choices(galleries, (gallery) => this.open(gallery))),
        element('div', 'controls', element('label', '', 'A', this.selects[0]),
            element('label', '', 'B', this.selects[1]),
            choices(modes,
                (mode) => {
                  this.mode = mode;
                  this.draw();
                }),
            element('label', '', 'Wipe', this.wipe), element('label', '', 'Zoom', this.zoom)),
        element('div', 'stage', this.canvas, ...this.labels), this.caption);
  }

  listen() {
    for (const control of [...this.selects, this.wipe, this.zoom]) control.addEventListener('input', () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    setInterval(() => {
      if (this.mode !== 'flicker') return;
      this.showsSecond = !this.showsSecond;
      this.draw();
    }, FLICKER_MS);

    let dragsWipe = false;
    this.canvas.addEventListener('pointerdown', (event) => {
      const onHandle = Math.abs(event.offsetX - this.wipe.valueAsNumber * this.canvas.clientWidth) < HANDLE_REACH_PX;
      dragsWipe = this.mode === 'wipe' && (onHandle || this.zoom.valueAsNumber === 0);
      this.canvas.setPointerCapture(event.pointerId);
    });
    this.canvas.addEventListener('pointermove', (event) => {
      if (!event.buttons) return;
      if (dragsWipe)
        this.wipe.valueAsNumber = event.offsetX / this.canvas.clientWidth;
      else
        this.centre = {
          x: this.centre.x - event.movementX / this.shownSize.x,
          y: this.centre.y - event.movementY / this.shownSize.y
        };
      this.draw();
    });
  }

  /**
   * Starts with the first technique against the last.
   * @param {Gallery} gallery
   */
  open(gallery) {
    this.gallery = gallery;
    this.centre = {x: 0.5, y: 0.5};
    const names = gallery.images.map((image) => image.technique);
    const techniqueCount = techniquesOf(gallery.feature).length;
    for (const select of this.selects) select.replaceChildren(...names.map((name) => new Option(name)));
    this.selects[0].selectedIndex = Math.min(1, techniqueCount);
    this.selects[1].selectedIndex = techniqueCount > 1 ? techniqueCount : names.length - 1;
    this.draw();
  }

  /** @param {string} path */
  image(path) {
    let image = this.images.get(path);
    if (!image) {
      image = Object.assign(new Image(), {onload: () => this.draw(), src: page.images[path]});
      this.images.set(path, image);
    }
    return image;
  }

  /**
   * Draws the part of a picture that lies right of a place on the canvas.
   * @param {HTMLImageElement} image
   * @param {number} fromShare
   */
  paint(image, fromShare) {
    const context = this.canvas.getContext('2d');
    const {width, height} = this.canvas;
    if (!context || !image.naturalWidth || !width) return;
    const scale = Math.min(width / image.naturalWidth, height / image.naturalHeight) * 2 ** this.zoom.valueAsNumber;
    const size = {x: image.naturalWidth * scale, y: image.naturalHeight * scale};
    /**
     * @param {number} share
     * @param {number} visibleShare
     */
    const keepInView = (share, visibleShare) =>
        (visibleShare >= 1 ? 0.5 : Math.min(Math.max(share, visibleShare / 2), 1 - visibleShare / 2));
    this.centre = {x: keepInView(this.centre.x, width / size.x), y: keepInView(this.centre.y, height / size.y)};
    this.shownSize = {x: size.x / devicePixelRatio, y: size.y / devicePixelRatio};

    context.save();
    context.beginPath();
    context.rect(fromShare * width, 0, width, height);
    context.clip();
    context.imageSmoothingEnabled = scale < 1;  // enlarged pixels stay square, since aliasing is what is being judged
    context.drawImage(image, width / 2 - this.centre.x * size.x, height / 2 - this.centre.y * size.y, size.x, size.y);
    context.fillStyle = '#fff';
    if (fromShare > 0) context.fillRect(fromShare * width, 0, 2 * devicePixelRatio, height);
    context.restore();
  }

  draw() {
    const [a, b] = this.selects.map((select) => this.gallery.images[select.selectedIndex]);
    const names = [a.technique, b.technique];
    const diff = this.gallery.diffs.find((each) => names.includes(each.a) && names.includes(each.b));
    this.canvas.width = this.canvas.clientWidth * devicePixelRatio;
    this.canvas.height = this.canvas.clientHeight * devicePixelRatio;
    this.wipe.disabled = this.mode !== 'wipe';

    let labels = names;
    if (this.mode === 'wipe') {
      this.paint(this.image(a.path), 0);
      this.paint(this.image(b.path), this.wipe.valueAsNumber);
    } else if (this.mode === 'flicker') {
      this.paint(this.image((this.showsSecond ? b : a).path), 0);
      labels = this.showsSecond ? ['', b.technique] : [a.technique, ''];
    } else {
      if (diff) this.paint(this.image(diff.path), 0);
      labels = [names.join(' against '), 'black: same, yellow: most different'];
    }
    this.labels.forEach((label, index) => label.replaceChildren(labels[index]));
    const score = diff ? `FLIP between them on the ${this.gallery.feature}: mean ${
                             formatNumber(diff.flip.mean, 4)}, max ${formatNumber(diff.flip.max, 3)}.` :
                         'A and B are the same picture.';
    this.caption.textContent = `At ${formatNumber(this.gallery.time_s, 2)} s in the trace. ${score}`;
  }
}
