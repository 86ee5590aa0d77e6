// Lists, a line each, the text on a page that is cut off, overlaps, or is too small to read.
(mayScroll) => {
  const SLACK = 1.5;
  const inside = (a, b) => a.left >= b.left - SLACK && a.right <= b.right + SLACK && a.top >= b.top - SLACK && a.bottom <= b.bottom + SLACK;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const page = { left: 0, right: document.documentElement.clientWidth, top: 0, bottom: mayScroll ? Infinity : innerHeight };
  const field = document.querySelector("#field canvas").getBoundingClientRect();
  const faults = new Set();
  const seen = [];

  const holders = new Map([[document.body, []]]);
  const holdersOf = (box) => {
    if (!holders.has(box)) {
      const { display, overflow } = getComputedStyle(box);
      const holds = display !== "contents" && (overflow !== "visible" || box.matches(".card, li, figure, svg"));
      holders.set(box, [...holds ? [{ name: `${box.tagName}#${box.id}`, edges: box.getBoundingClientRect() }] : [], ...holdersOf(box.parentElement)]);
    }
    return holders.get(box);
  };

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (!node.data.trim() || !parent.checkVisibility({ opacityProperty: true })) continue;
    const fault = (what) => faults.add(`"${node.data.slice(0, 30)}" ${what}`);
    const size = parseFloat(getComputedStyle(parent).fontSize);
    if (size < 10.5) fault(`is ${size} px high`);
    const pages = parent.closest(".standings ol");
    if (pages?.nextElementSibling.checkVisibility() && !overlap(parent.closest("li").getBoundingClientRect(), pages.getBoundingClientRect())) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A line's box is taller than its letters, by as much as its font likes.
      const ink = { left, right, top: (top + bottom - 0.8 * size) / 2, bottom: (top + bottom + 0.8 * size) / 2 };
      if (!inside(ink, page)) fault("is off the page");
      for (const { name, edges } of holdersOf(parent)) if (!inside(ink, edges)) fault(`runs out of ${name}`);
      if (!parent.closest("#field") && overlap(ink, field)) fault("is over the field");
      const other = seen.find((s) => s.node !== node && overlap(s.ink, ink));
      if (other) fault(`overlaps "${other.node.data.slice(0, 30)}"`);
      seen.push({ node, ink });
    }
  }
  if (field.width > 0 && !inside(field, page)) faults.add("the field is off the page");
  if (document.documentElement.scrollWidth > page.right) faults.add("the page scrolls sideways");
  return [...faults].join("\n");
}
