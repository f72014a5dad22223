// The expected, actual and difference pictures of a 2-D output.

/** Gives the colour of a point's lanes. Numbers are shaded over the expected ones' range. */
function shader(points, isColour) {
  const levels = points.map((point) => mean(point.expected.map(Number))).filter(Number.isFinite);
  const [least, most] = [smallest(levels), largest(levels)];
  return (texts) => {
    const lanes = texts.map(Number);
    if (!Number.isFinite(mean(lanes))) {
      return null;
    }
    const share = most > least ? (mean(lanes) - least) / (most - least) : 0.5;
    const grey = Math.round(255 * Math.min(1, Math.max(0, share)));
    return `rgb(${isColour ? lanes.slice(0, 3) : [grey, grey, grey]})`;
  };
}

function drawPicture(name, title, picture, drawPoint) {
  const drawing = svg('svg', {viewBox: `0 0 ${picture.columns} ${picture.rows}`});
  picture.points.forEach((point, index) => {
    const [x, y] = [index % picture.columns, Math.floor(index / picture.columns)];
    const {colour, state = ''} = drawPoint(point);
    const mark = state === 'wrong' ? svg('path', {d: crossPath(x + 0.5, y + 0.5, 0.22)}) :
        state === 'unwritten' ? svg('circle', {cx: x + 0.5, cy: y + 0.5, r: 0.24}) : null;
    drawing.append(svg('g', {class: `point ${state}`, 'data-point': index},
        svg('rect', {x, y, width: 1, height: 1, ...colour && {style: `fill:${colour}`}}), mark));
  });
  drawing.append(svg('rect', {class: 'cursor', width: 1, height: 1, visibility: 'hidden'}));
  // Neither a single point nor a tall, thin picture may fill the screen.
  drawing.style.maxWidth = `${picture.columns * Math.min(32, 440 / picture.rows)}px`;
  return html('figure', {class: name}, html('figcaption', {}, title), drawing);
}

function drawPictures(data) {
  const points = data.points.map(([state, expected, actual]) => ({state, expected, actual}));
  const picture = {...data, points};
  const shade = shader(points, picture.colour);
  const panels = html('div', {class: 'pictures'},
      drawPicture('expected', 'expected', picture, (point) => ({colour: shade(point.expected)})),
      drawPicture('actual', 'actual', picture, ({state, actual}) =>
        state === 'unwritten' ? {state} : {colour: shade(actual)}),
      drawPicture('difference', 'difference: × wrong, ○ never written', picture, (point) => point));

  const reading = html('p', {class: 'caption', 'aria-live': 'polite'});
  const point = (index) => {
    const [x, y] = [index % picture.columns, Math.floor(index / picture.columns)];
    const {state, expected, actual} = points[index];
    const text = (lanes) => lanes.length > 1 ? `(${lanes.join(', ')})` : lanes[0];
    panels.querySelectorAll('.cursor')
        .forEach((cursor) => fill(cursor, {x, y, visibility: 'visible'}, []));
    reading.textContent = `At x = ${picture.left + x}, y = ${picture.top + y}: expected ` +
        `${text(expected)}, ${state === 'unwritten' ? 'never written' : `actual ${text(actual)}`}.`;
  };
  panels.addEventListener('pointerover', ({target}) => {
    const index = target.closest('.point')?.dataset.point;
    if (index !== undefined) {
      point(Number(index));
    }
  });
  reading.textContent = 'Point at a picture to read its values.';
  if (picture.wrong > 0) {
    point(points.findIndex(({state}) => state !== 'right'));
  }

  const cropped = points.length < picture.width * picture.height;
  const summary = html('p', {class: 'summary'}, html('code', {}, picture.name),
      `, ${picture.width} by ${picture.height}: `,
      html('b', {}, picture.wrong === 0 ? 'every point is right.' :
          `${picture.wrong} of ${countOf(picture.width * picture.height, 'point')} wrong.`),
      cropped ? ` Shown are ${picture.columns} by ${picture.rows} from x = ${picture.left}, ` +
          `y = ${picture.top}.` : null,
      picture.colour ? null : ' Black is the lowest expected value, and white the highest.');
  return [html('div', {class: 'card'}, summary, panels, reading)];
}

