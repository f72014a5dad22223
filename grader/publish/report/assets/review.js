// Points and comments that an assistant enters. The browser keeps them, and saves them as CSV.

/**
 * @typedef {{key: string, exercises: {name: string, points: number}[],
 *     students: {id: string, answers: string[]}[]}} ReviewData
 * @typedef {{student: string, exercise: string, points: string, comment: string,
 *     answer: string}} ReviewEntry
 * @typedef {{by: string, entries: ReviewEntry[]}} Review
 */

/**
 * @param {ReviewData} data
 * @return {Review} What this browser has kept for these exercises.
 */
function storedReview(data) {
  return JSON.parse(localStorage.getItem(`gpulab-${data.key}`) ?? '{"by": "", "entries": []}');
}

/**
 * Reads the store afresh, since another tab may have written to it.
 * @param {ReviewData} data
 * @param {function(Review): void} change
 */
function changeReview(data, change) {
  const review = storedReview(data);
  change(review);
  localStorage.setItem(`gpulab-${data.key}`, JSON.stringify(review));
}

/**
 * @param {ReviewData} data
 * @return {ReviewEntry[]} Those of this class.
 */
function reviewEntries(data) {
  const ids = new Set(data.students.map((student) => student.id));
  return storedReview(data).entries.filter((entry) => ids.has(entry.student));
}

/**
 * @param {string} text
 * @return {string} A cell that a spreadsheet keeps as text, with its sign.
 */
function reviewCell(text) {
  return `"${text.trim().replace(/^[=+\-@]/, '\'$&').replaceAll('"', '""')}"`;
}

/**
 * @param {ReviewData} data
 * @return {string}
 */
function reviewCsv(data) {
  const {by} = storedReview(data);
  const rows = reviewEntries(data).map(({student, exercise, points, comment, answer}) =>
    [student, exercise, points, comment, by, `#${answer}`].map(reviewCell).join(','));
  return ['\uFEFFstudent,exercise,points,comment,by,answer', ...rows, ''].join('\r\n');
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string} value
 * @return {[HTMLLabelElement, HTMLInputElement]}
 */
function reviewField(label, name, value) {
  const input = Object.assign(document.createElement('input'), {name, value, autocomplete: 'off'});
  const element = document.createElement('label');
  element.append(label, input);
  return [element, input];
}

/**
 * @param {ReviewData} data
 * @param {number} place The student's.
 * @param {number} column The exercise's.
 * @param {function(): void} changed
 * @return {HTMLElement}
 */
function reviewForm(data, place, column, changed) {
  const {id: student, answers} = data.students[place];
  const {name: exercise, points: most} = data.exercises[column];
  /** @type {function(ReviewEntry): boolean} */
  const isThis = (entry) => entry.student === student && entry.exercise === exercise;
  const known = storedReview(data).entries.find(isThis);
  const [pointsField, points] = reviewField('Points', 'points', known?.points ?? '');
  const [commentField, comment] = reviewField('Comment', 'comment', known?.comment ?? '');
  const advice = document.createElement('small');
  const advise = () => {
    const typed = points.value.trim().replace(',', '.');
    const isSound = /^([+-]?\d*\.?\d+)?$/.test(typed) && Math.abs(Number(typed)) <= most;
    points.setAttribute('aria-invalid', String(!isSound));
    advice.textContent = isSound ? 'A number sets the points. With + or -, it changes them.' :
        `Enter a number up to ${most}.`;
  };
  advise();
  const form = Object.assign(document.createElement('div'), {className: 'card review'});
  form.append(pointsField, commentField, advice);
  form.addEventListener('input', () => {
    changeReview(data, (review) => {
      review.entries = review.entries.filter((entry) => !isThis(entry));
      if ((points.value + comment.value).trim() !== '') {
        review.entries.push({
          student, exercise, points: points.value, comment: comment.value, answer: answers[column],
        });
      }
    });
    advise();
    changed();
  });
  return form;
}

/** @param {Element} holder Has the data, and gets the controls. */
function startReview(holder) {
  /** @type {ReviewData} */
  const data = JSON.parse(holder.firstElementChild?.textContent ?? '');
  const [nameField, name] = reviewField('Your name', 'by', storedReview(data).by);
  const save = document.createElement('a');
  const list = Object.assign(document.createElement('div'), {className: 'who'});
  const refresh = () => {
    const entries = reviewEntries(data);
    const noun = entries.length === 1 ? 'entry' : 'entries';
    save.textContent = `Save ${entries.length} ${noun} as CSV`;
    save.download = `adjust${name.value.trim() === '' ? '' : '-'}${name.value.trim()}.csv`;
    save.href = `data:text/csv;charset=utf-8,${encodeURIComponent(reviewCsv(data))}`;
    list.replaceChildren(...entries.map((entry) => {
      const button = document.createElement('button');
      button.textContent = `${entry.student} ${entry.exercise} ${entry.points}`;
      button.dataset.student = String(data.students.findIndex(({id}) => id === entry.student));
      button.dataset.exercise =
          String(data.exercises.findIndex((exercise) => exercise.name === entry.exercise));
      return button;
    }));
  };
  name.addEventListener('input', () => {
    changeReview(data, (review) => {
      review.by = name.value;
    });
    refresh();
  });
  addEventListener('storage', refresh);
  holder.className = 'card review';
  holder.replaceChildren(nameField, save, list);
  refresh();

  // This comes after the listener that opens the answer.
  document.addEventListener('click', ({target}) => {
    if (target instanceof HTMLElement && target.dataset.student !== undefined) {
      document.querySelector('dialog .findings')?.after(reviewForm(
          data, Number(target.dataset.student), Number(target.dataset.exercise), refresh));
    }
  });
}

document.querySelectorAll('[data-draw=review]').forEach(startReview);
