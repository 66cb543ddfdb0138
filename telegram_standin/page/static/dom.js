// Strings are only ever appended as text nodes, so nothing that a user or bot wrote becomes markup.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const tint = (id) => `tint-${Math.abs(id) % 7}`;
export const initial = (name) => [...name.trim()][0]?.toUpperCase() ?? "?";

// Redraws only the items that changed, so focus, selection and opened quotes survive an update.
export function reconcile(parent, items, draw) {
  const signatures = items.map((item) => JSON.stringify(item));
  const kept = new Map();
  for (const node of [...parent.children]) {
    if (signatures.includes(node.signature)) kept.set(node.signature, node);
    else node.remove();
  }
  signatures.forEach((signature, place) => {
    const node = kept.get(signature) ?? Object.assign(draw(items[place]), { signature });
    if (parent.children[place] !== node) parent.insertBefore(node, parent.children[place] ?? null);
  });
}
