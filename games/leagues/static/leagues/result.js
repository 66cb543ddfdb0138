// Draws the seats of the form for a result. The server checks all that is sent.
(() => {
  const CHIPS = 32;
  const form = document.getElementById("result");
  const part = (name) => document.getElementById(`rs-${name}`);
  const data = JSON.parse(part("data").textContent);
  const fold = (text) => text.normalize("NFKD").replace(/[\p{M}'’`]/gu, "").toLowerCase().trim();
  const people = data.people.map(([who, label]) => ({ who, label, folded: fold(label) }));
  const labels = new Map(data.people);
  const named = new Set(data.named);
  let assassin = data.assassin;

  const field = (row, name) => row.querySelector(`[name=${name}]`);
  const rows = () => [...part("seats").children];
  const rowOf = (who) => rows().find((row) => field(row, "who").value === who);
  const roleOf = (row) => field(row, "role").selectedOptions[0];
  const isEvil = (row) => field(row, "side").value === "evil";
  const nameOf = (who) => (who.startsWith(data.newGuest) ? `＋ ${who.slice(data.newGuest.length)}` : labels.get(who) ?? "?");
  const shortName = (row) => row.querySelector("bdi").textContent;

  function seat({ who, side = "good", role = "" }) {
    const row = part("seat").content.firstElementChild.cloneNode(true);
    field(row, "who").value = who;
    field(row, "side").value = side;
    field(row, "role").value = role;
    if (!roleOf(row)) field(row, "role").value = "";
    row.querySelector("bdi").textContent = nameOf(who).split(" · ")[0];
    field(row, "role").ariaLabel = `${shortName(row)}: ${field(row, "role").options[0].text}`;
    row.querySelector(".rs-side").onclick = () => {
      field(row, "side").value = isEvil(row) ? "good" : "evil";
      if (!("swaps" in roleOf(row).dataset)) field(row, "role").value = "";
      update();
    };
    field(row, "role").onchange = () => (field(row, "side").value = roleOf(row).dataset.side ?? field(row, "side").value);
    row.querySelector(".rs-remove").onclick = () => toggle(who);
    part("seats").append(row);
  }

  function toggle(who) {
    if (rowOf(who)) rowOf(who).remove();
    else if (rows().length < data.mostPlayers) seat({ who });
    if (part("search").value) {
      part("search").value = "";
      drawChips();
    }
    update();
  }

  function chip(who, label) {
    const button = Object.assign(document.createElement("button"), { type: "button", value: who, dir: "auto", textContent: label });
    button.onclick = () => toggle(who);
    return button;
  }

  function drawChips() {
    const typed = part("search").value.trim(), words = fold(typed).split(/\s+/);
    const found = people.filter(({ folded }) => words.every((word) => folded.includes(word)));
    // Whoever has just that name must not be crowded out by longer names.
    const isExact = ({ folded }) => folded.split(" · ")[0] === fold(typed);
    const shown = found.sort((a, b) => isExact(b) - isExact(a)).slice(0, CHIPS);
    shown.sort((a, b) => isExact(b) - isExact(a) || a.label.localeCompare(b.label));
    const chips = shown.map(({ who, label }) => chip(who, typed || /\(\d+\) · /.test(label) ? label : label.split(" · ")[0]));
    if (typed) chips.push(chip(data.newGuest + typed, `＋ ${part("people").dataset.new}: ${typed}`));
    else {
      // Whoever was found by typing is seen to be in, just under the box.
      const others = rows().filter((row) => !chips.some(({ value }) => value === field(row, "who").value));
      chips.unshift(...others.map((row) => chip(field(row, "who").value, shortName(row))));
    }
    part("people").replaceChildren(...chips);
  }

  function update() {
    const seats = rows(), evil = seats.filter(isEvil);
    for (const button of part("people").children) {
      button.ariaPressed = Boolean(rowOf(button.value));
      button.disabled = seats.length >= data.mostPlayers && !rowOf(button.value);
    }
    for (const row of seats) {
      const button = row.querySelector(".rs-side"), side = isEvil(row) ? "evil" : "good";
      button.ariaPressed = isEvil(row);
      button.className = `rs-side av-${side}`;
      Object.assign(button.lastElementChild, { className: `av-badge av-${side}`, textContent: button.dataset[side] });
    }
    part("table").hidden = !seats.length;
    part("count").textContent = seats.length in data.evilSeats ? `${evil.length}/${data.evilSeats[seats.length]}` : "";
    part("count").hidden = !part("count").textContent;
    updateEnding(seats, evil);
  }

  function updateEnding(seats, evil) {
    const winner = form.elements.winner.value, isHunted = seats.some((row) => "hunted" in roleOf(row).dataset);
    for (const radio of form.querySelectorAll("[data-winner]")) {
      const fits = radio.dataset.winner === winner && !(isHunted && radio.value === "three_successes");
      radio.parentElement.hidden = !fits;
      if (!fits && radio.checked) form.elements.ending.value = "";
    }
    part("endings").hidden = !winner;
    const ending = form.elements.ending.value, isAttempt = ["assassin_hit", "assassin_missed"].includes(ending);
    part("named").hidden = part("named").disabled = !isAttempt;
    part("named").lastElementChild.replaceChildren(...seats.map(namedChip));
    const hasCard = seats.some((row) => roleOf(row).value === "assassin");
    part("assassin").hidden = part("striker").disabled = !isAttempt || hasCard;
    const options = evil.map((row) => new Option(shortName(row), field(row, "who").value));
    part("striker").replaceChildren(part("striker").options[0], ...options);
    part("striker").value = options.some(({ value }) => value === assassin) ? assassin : "";
  }

  function namedChip(row) {
    const label = document.createElement("label"), value = field(row, "who").value;
    label.append(Object.assign(document.createElement("input"), { type: "checkbox", name: "named", value, checked: named.has(value) }), shortName(row));
    return label;
  }

  form.addEventListener("change", ({ target }) => {
    if (target.name === "named") target.checked ? named.add(target.value) : named.delete(target.value);
    else if (target.name === "assassin") assassin = target.value;
    else update();
  });
  part("search").addEventListener("input", () => (drawChips(), update()));
  part("search").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const chips = part("people").children;
    // One match, or else only the new guest.
    if (part("search").value.trim() && chips.length <= 2 && !rowOf(chips[0].value)) chips[0].click();
  });

  data.seats.forEach(seat);
  drawChips();
  update();
  const problem = form.querySelector("[role=alert]");
  if (problem) problem.scrollIntoView({ block: "center" });
  else if (data.seats.length > 1) part("table").scrollIntoView({ block: "start" });
})();
