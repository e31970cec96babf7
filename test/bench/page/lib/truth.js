// Ground truth: enabled, visible controls in Chromium's accessibility tree (main frame).
const ROLES = new Set([
  'button',
  'checkbox',
  'combobox',
  'link',
  'listbox',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'option',
  'radio',
  'searchbox',
  'slider',
  'spinbutton',
  'switch',
  'tab',
  'textbox',
  'treeitem',
  'ColorWell',
  'Date',
  'DateTime',
  'DisclosureTriangle',
  'DisclosureTriangleGrouped',
  'InputTime',
]);

function isControl(node) {
  const property = (name) => node.properties?.find((p) => p.name === name)?.value.value;
  const isEditorRoot = property('editable') === 'richtext' && property('focusable') && node.role?.value === 'generic';
  return (
    !node.ignored && node.backendDOMNodeId && !property('disabled') && (ROLES.has(node.role?.value) || isEditorRoot)
  );
}

/** Runs in the page. A control counts as listed when it, or its <label>, has a ref. */
function compare(...candidates) {
  const listed = new Set(window.subject.listed());
  const hasBox = (el) => {
    const box = el.getBoundingClientRect();
    return (
      box.width > 0 && box.height > 0 && box.right + scrollX > 0 && el.checkVisibility({ visibilityProperty: true })
    );
  };
  const isFoldedAway = (el) => {
    const parent = el.parentElement;
    if (!parent || parent === document.body) return false;
    const { overflowY, display } = getComputedStyle(parent);
    return (overflowY !== 'visible' && display !== 'inline' && parent.clientHeight === 0) || isFoldedAway(parent);
  };
  const takesPointer = (el) => getComputedStyle(el).pointerEvents !== 'none' || el.labels?.length;
  const isOnScreen = (el) => {
    const [box] = el.getClientRects();
    const hit = el.getRootNode().elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return [el, ...(el.labels ?? [])].some((target) => target.contains(hit));
  };
  const isListed = (el) => listed.has(el) || [...(el.labels ?? [])].some((label) => listed.has(label));
  const controls = candidates.filter(
    (el) => el.localName !== 'option' && hasBox(el) && takesPointer(el) && !isFoldedAway(el),
  );
  const onScreen = controls.filter(isOnScreen);
  return {
    refs: listed.size,
    controls: controls.length,
    found: controls.filter(isListed).length,
    onScreen: onScreen.length,
    foundOnScreen: onScreen.filter(isListed).length,
    missed: controls
      .filter((el) => !isListed(el))
      .slice(0, 40)
      .map((el) => el.cloneNode().outerHTML.slice(0, 140)),
  };
}

/** Ids of nodes that scripts can reach, which leaves out the insides of date inputs and the like. */
async function scriptableNodes(cdp) {
  const ids = new Set();
  const visit = (node) => {
    ids.add(node.backendNodeId);
    node.children?.forEach(visit);
    node.shadowRoots?.filter((root) => root.shadowRootType !== 'user-agent').forEach(visit);
  };
  visit((await cdp.send('DOM.getDocument', { depth: -1, pierce: true })).root);
  return ids;
}

export async function recall(cdp) {
  const scriptable = await scriptableNodes(cdp);
  const { nodes } = await cdp.send('Accessibility.getFullAXTree');
  const ids = new Set(
    nodes
      .filter(isControl)
      .map((node) => node.backendDOMNodeId)
      .filter((id) => scriptable.has(id)),
  );
  const handles = await Promise.all([...ids].map((backendNodeId) => cdp.send('DOM.resolveNode', { backendNodeId })));
  const { result: global } = await cdp.send('Runtime.evaluate', { expression: 'window' });
  const { result, exceptionDetails } = await cdp.send('Runtime.callFunctionOn', {
    objectId: global.objectId,
    functionDeclaration: compare.toString(),
    arguments: handles.map(({ object }) => ({ objectId: object.objectId })),
    returnByValue: true,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
  return result.value;
}
