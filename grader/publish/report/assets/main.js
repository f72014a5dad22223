// Draws the table, and lets every student's button open an answer.

const tablePlace = document.querySelector('[data-draw=students]');
const classData = JSON.parse(tablePlace.firstElementChild.textContent);
tablePlace.replaceChildren(...drawMarksTable(classData));

const answerDialog = document.body.appendChild(html('dialog'));
document.addEventListener('click', ({target}) => {
  const {student, exercise} = target.dataset;
  if (student !== undefined) {
    showAnswer(answerDialog, classData, Number(student), Number(exercise));
  } else if (target === answerDialog) {
    answerDialog.close();
  }
});
