// The admin's own script expects every file input to be its widget, and fails on a plain one.
addEventListener("change", (event) => event.target.type === "file" && event.stopPropagation(), true);
