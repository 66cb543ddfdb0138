// The shared stylesheet takes its dark colours from this class.
document.documentElement.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
