/**
 * HTML reduced to what it means, so that ours compares with a reference renderer's. We differ on purpose in the frames
 * around code and tables, in giving every list item a paragraph, and in which addresses become links.
 */
export function canonical(html) {
  const template = document.createElement('template');
  template.innerHTML = html;
  return write(template.content)
    .replace(/\s+/g, ' ')
    .replace(/ ?(<\/?(?:p|li|ul|ol|blockquote|h\d|hr|pre|br|table|tr|th|td)\b[^>]*>) ?/g, '$1')
    .replace(/ ?¶[¶ ]*/g, '¶')
    .replace(/¶?(<\/?(?:li|ul|ol|blockquote|h\d|hr|pre|p|table)\b[^>]*>)¶?/g, '$1')
    .trim();
}

function address(written) {
  const url = URL.parse(written, document.baseURI);
  return /^(https?|mailto):$/.test(url?.protocol) ? unescape(url.href) : undefined;
}

function write(node) {
  if (node instanceof Text) return node.data.replaceAll('<', '&lt;');
  const tag = node.localName;
  const inside = [...node.childNodes].map(write).join('');
  if (node.matches?.('.code-block > div')) return '';
  if (!tag || ['div', 'span', 'label', 'tbody', 'thead'].includes(tag)) return inside;
  if (tag === 'p' && node.parentNode.localName === 'li') return `¶${inside}¶`;
  if (tag === 'pre') {
    const language = node.firstChild.dataset.language ?? node.firstChild.className.replace('language-', '');
    return `<pre ${escape(language)}>${escape(node.textContent.replace(/\n+$/, ''))}</pre>`;
  }
  if (tag === 'a' || tag === 'img') {
    const target = address(node.dataset.address ?? node.getAttribute('href') ?? node.getAttribute('src'));
    const title = node.title === node.dataset.address ? '' : node.title;
    return target ? `<${tag} ${target} ${title}>${node.alt ?? inside}</${tag}>` : inside;
  }
  const detail = { ol: node.start, th: node.align, td: node.align, input: node.checked }[tag] ?? '';
  return `<${tag} ${detail}>${inside}</${tag}>`;
}
