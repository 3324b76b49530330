// Builds the page's elements. Text always goes in as text, never as markup.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== null));
  return made;
}

export function byId(id) {
  return document.getElementById(id);
}

export function bar(share) {
  const fill = element("i");
  fill.style.width = `${Math.max(0, Math.min(1, share || 0)) * 100}%`;
  return element("div", { className: "bar" }, fill);
}

export function clock(seconds) {
  const whole = Math.floor(seconds + 1e-3);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function figure(value) {
  if (value === null) return "–";
  return value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 10 ? 2 : 0 });
}
