// Runs the rules and reports where each failed. What a failure means is decided in Python.
const FURNITURE = ":is(header, footer, nav):not(main *), [role=banner], [role=contentinfo], [role=navigation]";
const MEDIA_WAIT_MS = 1000;
const MOST_MEDIA_WAITS = 200;
const MOST_TRACED_PER_PAGE = 200;

// The page being inspected, for the rules to read.
let inspected = {};
let handles = [];

studio.inspect = async (options) => {
  inspected = options;
  handles = [];
  matched = new WeakMap();
  revealed = new Map();
  renameFieldsThatHideMembers();
  applyEvidence();
  const context = options.revealing ? reveal() : document;
  await comeToRest();
  return whileUnchanged(() => applyRules(context, options));
};

async function applyRules(context, options) {
  const hasInnerTrees = options.runsScripts && [...document.querySelectorAll("*")].some((it) => it.shadowRoot || it.matches("iframe, frame"));
  const rules = rulesToRun(context, options, hasInnerTrees);
  const preloaded = [rules.includes("css-orientation-lock") && "cssom", options.runsScripts && rules.includes("no-autoplay-audio") && "media"];
  const assets = preloaded.filter(Boolean);
  if (assets.includes("media")) await untilMediaIsKnown();
  const results = context.length === 0 ? [] : await runAxe(context, rules, {
    iframes: options.runsScripts,
    selectors: hasInnerTrees,
    preload: assets.length ? { assets, timeout: MEDIA_WAIT_MS } : false,
  });

  const controls = results.filter((result) => RULES[result.id].control === "name").flatMap((it) => [...it.passes, ...it.violations]);
  // axe takes a frame's landmarks for the page's own.
  const isOwn = (rule, node) =>
    !(RULES[rule].page || RULES[rule].landmark) ||
    ![node.node, ...node.any.flatMap((check) => check.relatedNodes ?? [])].some((it) => it.fromFrame);
  const isExcused = (rule, { node }) => node.fromFrame && RULES[rule].excusesFrame?.(frameOf(node));
  return JSON.stringify({
    observations: results.flatMap((result) => [
      ...result.violations.filter((node) => isOwn(result.id, node) && !isExcused(result.id, node)).map((node) => observe(result.id, node, !maySendFocusOn(result.id, node))),
      ...(options.revealing || result.error ? [] : result.incomplete.filter(isStillThere).map((node) => observe(result.id, node, false))),
    ]),
    controls: numbersOf(controls.map((it) => it.node)),
    // A warm page reuses what it has loaded without asking again, so the requests do not show all of these.
    stylesheets: [...linkedSheets().map((link) => link.href), ...allSheetFacts().flatMap((facts) => facts.imports)],
    images: [...document.images].map((image) => image.currentSrc).concat(backgroundsBehind(results)).filter(Boolean),
    probes: options.revealing ? [] : probesThatApply(),
    passages: options.revealing || options.isTemplate ? [] : passagesByLanguage(),
    size: document.getElementsByTagName("*").length,
    hasHiddenUi: !options.revealing && hiddenUi().length > 0,
    hasStyles: allSheetFacts().some((facts) => facts.all.length),
    hasUnknownColours: hasTextInUnknownColours(),
    otherGrounds: options.hasCalls ? otherGrounds().map(numberOf) : [],
    isBlank: isBlank(),
    brokenRules: results.filter((result) => result.error).map((result) => result.id),
  });
}

// axe gives up on media after a fixed time, which on a slow machine would hide a sound that plays by itself.
async function untilMediaIsKnown() {
  const isLoading = (it) => it.networkState === it.NETWORK_LOADING && it.readyState === it.HAVE_NOTHING;
  for (let left = MOST_MEDIA_WAITS; left && [...document.querySelectorAll("audio[autoplay], video[autoplay]")].some(isLoading); left--) {
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  }
}

// A page that refreshes a part of itself while axe runs leaves it unsure about elements that are gone.
const isStillThere = ({ node }) => node.fromFrame || node.element.isConnected;

// axe asks for `onfocus`, which is always null outside the page's own world.
function maySendFocusOn(rule, node) {
  const hidden = rule === "aria-hidden-focus" ? node.all.flatMap((check) => check.relatedNodes ?? []) : [];
  return hidden.length > 0 && hidden.every((it) => !it.fromFrame && listensTo(it.element, "focus"));
}

// The images that the contrast of some text depends on.
function backgroundsBehind(results) {
  const open = results.find((it) => it.id === "color-contrast")?.incomplete.filter((it) => !it.node.fromFrame) ?? [];
  const layers = new Set(open.flatMap((it) => [...lineage(it.node.element)]));
  const styles = [...layers].flatMap((it) => [null, "::before", "::after"].map((part) => getComputedStyle(it, part)));
  return styles.flatMap((style) => [...style.backgroundImage.matchAll(/url\("(.*?)"\)/g)].map((found) => found[1]));
}

// Every rule costs time even where nothing matches it. Frames and shadow roots may hide a match, so they get all.
function rulesToRun(context, { isPage, revealing, testsAaa, isTemplate }, hasInnerTrees) {
  const usesAria = hasInnerTrees || document.evaluate("boolean(//@*[starts-with(name(), 'aria-')])", document).booleanValue;
  return Object.keys(RULES).filter((id) => {
    const rule = RULES[id];
    if ((rule.page && (!isPage || revealing)) || (revealing && (rule.landmark || !rule.when_revealed))) return false;
    if (rule.probe || (rule.aaa && !testsAaa) || (rule.as_loaded && (revealing || isTemplate))) return false;
    if (rule.applies) return rule.applies();
    if (rule.isSuspect && !hasInnerTrees) return hasSuspect(rule, context);
    if (rule.needs_aria && !usesAria) return false;
    return hasInnerTrees || hasSuspect({ selector: rule.selector ?? axe.utils.getRule(id).selector }, context);
  });
}

// axe names an element in a frame by a list of selectors, of which the first is the frame's.
const frameOf = (node) => (node.fromFrame ? axe.utils.shadowSelect(node.selector[0]) : null);
const numberOf = (element) => (element?.hasAttribute?.(NODE) ? Number(element.getAttribute(NODE)) : null);
const numbersOf = (nodes) => nodes.map((node) => (node.fromFrame ? null : numberOf(node.element))).filter((it) => it !== null);

function observe(rule, result, decided) {
  const frame = frameOf(result.node);
  const checks = [...result.any, ...result.all, ...result.none].map((check) => ({
    id: check.id,
    message: check.message ?? "",
    data: check.data,
    related: numbersOf(check.relatedNodes ?? []),
  }));
  return observation(rule, frame ?? result.node.element, checks, decided, frame ? result.node.selector.slice(1).flat() : null);
}

// For a failure inside a frame, `element` is the frame and `inFrame` has the selectors from there on.
function observation(rule, element, checks, decided, inFrame = null) {
  const written = [...lineage(element)].find((it) => it.hasAttribute(NODE));
  const telling = ["id", "name", "href", "src", "type"].map((name) => element.getAttribute(name) ?? "");
  return {
    rule,
    decided,
    handle: handles.push(element) - 1,
    node: numberOf(written),
    made: Boolean(inFrame) || written !== element,
    description: asWritten([element.localName, ...telling, ...(inFrame ?? [])].join(" ")),
    selector: asWritten([selectorOf(element), ...(inFrame ?? [])].join(" >> ")),
    role: inFrame ? null : element.getAttribute("role"),
    frame: inFrame ? element.src ?? "" : null,
    checks,
    inFurniture: [...lineage(element)].some((it) => it.matches(FURNITURE)),
    declared: RULES[rule].visual && !inFrame ? declaredStyles(element) : null,
    remedy: (decided && !inFrame && handles.length <= MOST_TRACED_PER_PAGE && RULES[rule].remedy?.(element)) || {},
    mayBeNamed: RULES[rule].needs_name && !inFrame && mayBeNamedUnseen(element),
    ...revealedAround(element),
  };
}

function selectorOf(element) {
  const steps = [];
  for (let current = element; current; current = current.parentElement) {
    const id = current.getAttribute("id");
    const tag = CSS.escape(current.localName);
    const root = current.getRootNode();
    if (id && !UNKNOWN.test(id) && root.querySelectorAll(`#${CSS.escape(id)}`).length === 1) {
      steps.unshift(`${tag}#${CSS.escape(id)}`);
      break;
    }
    const like = (current.parentNode ? childrenOf(current.parentNode) : [current]).filter((it) => it.localName === current.localName);
    steps.unshift(like.length > 1 ? `${tag}:nth-of-type(${like.indexOf(current) + 1})` : tag);
    if (root.querySelectorAll(steps.join(" > ")).length === 1) break;
  }
  const host = element.getRootNode().host;
  return (host ? `${selectorOf(host)} >> ` : "") + steps.join(" > ");
}
