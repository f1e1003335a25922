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
const QUESTIONS = {
  name: "What is your name?",
  key: "What is the key? It is the 12 digits beside the QR code.",
  password: "What is this server's password, or the key beside the QR code?",
};
const KEY = /^[ -]*(\d[ -]*){12}$/;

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
  answer.inputMode = need === "key" ? "numeric" : "text";
  if (need !== "name") answer.value = "";
  await nextSubmission();
  if (need !== "key") return answer.value;
  // Anything else may be the password, which must not be sent without https.
  const key = answer.value.normalize("NFKC").trim();
  return KEY.test(key) ? key : ask(need, "The key is 12 digits. It is not the password.");
}

export async function halt(reason, again) {
  question.textContent = reason;
  problem.textContent = answer.value = "";
  go.textContent = again;
  answer.hidden = answer.disabled = true;
  await nextSubmission();
}
