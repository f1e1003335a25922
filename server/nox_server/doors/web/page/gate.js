// What stands before the game: a question, or the reason why the game has stopped.

const [gate, question, answer, go, problem, otherMode] = [
  "gate",
  "question",
  "answer",
  "go",
  "problem",
  "other-mode",
]
  .map((id) => document.getElementById(id));
const QUESTIONS = { name: "What is your name?", password: "What is this server's password?" };

// The name can be typed before the server has said that it needs one.
let typedAhead = null;
let submitted = () => typedAhead = answer.value;
gate.onsubmit = (event) => {
  event.preventDefault();
  submitted();
};

function show(shown) {
  gate.hidden = !shown;
  otherMode.classList.toggle("aside", !shown);
}

function nextSubmission() {
  show(true);
  (answer.hidden ? go : answer).focus();
  return new Promise((resolve) => submitted = resolve);
}

/** The answer, or nothing if nothing is needed. */
export async function ask(need, complaint) {
  const early = typedAhead;
  typedAhead = null;
  if (!need) {
    answer.blur();
    return show(false);
  }
  if (need === "name" && early) return early;
  question.textContent = QUESTIONS[need];
  problem.textContent = complaint;
  go.textContent = "Play";
  answer.hidden = answer.disabled = false;
  answer.type = need === "password" ? "password" : "text";
  answer.autocomplete = need === "password" ? "current-password" : "nickname";
  if (need === "password") answer.value = "";
  await nextSubmission();
  return answer.value;
}

export async function halt(reason, again) {
  question.textContent = reason;
  problem.textContent = answer.value = "";
  go.textContent = again;
  answer.hidden = answer.disabled = true;
  await nextSubmission();
}
