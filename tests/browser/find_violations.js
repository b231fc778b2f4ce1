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

  const others = await axe.run({ ...options, runOnly: rules, rules: { "color-contrast": { enabled: false } } });
  const contrast = await axe.run(oneOfEach, { ...options, runOnly: ["color-contrast"] });
  return [...others.violations, ...contrast.violations].flatMap(
    (rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}\n${node.failureSummary}`),
  );
}
