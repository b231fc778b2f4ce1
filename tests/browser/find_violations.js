// Runs axe's rules on the whole page. Contrast is most of their work, so it is measured once for each look of text.
async ([rules, options]) => {
  const layers = (element) => {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity, filter, position } = getComputedStyle(element);
    return [element.className, backgroundColor, backgroundImage, opacity, filter, position, layers(element.parentElement)].join();
  };
  const lookOf = (element) => {
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    return [element.tagName, color, fontSize, fontWeight, element.innerText.length > 1, layers(element)].join();
  };
  const hasText = (element) => element.matches("input, select, textarea") ||
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /[\p{L}\p{N}]/u.test(node.data));
  const shown = [...document.querySelectorAll("body :not(svg, svg *)")].filter((each) => hasText(each) && each.checkVisibility());
  const oneOfEach = [...new Map(shown.reverse().map((each) => [lookOf(each), each])).values()];

  for (const each of oneOfEach) each.toggleAttribute("data-look", true);
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-look]" }] });
  const { violations } = await axe.run({ ...options, runOnly: rules });
  for (const each of oneOfEach) each.toggleAttribute("data-look", false);
  return violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}\n${node.failureSummary}`));
}
