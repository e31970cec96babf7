import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';
import { basicSetup, EditorView } from 'codemirror';
import { edit, fill, plain, press, task } from '../tasks.jsx';

const tiptap = plain('<div></div>', ($) => {
  const content = '<p>Meet on <strong>Monday</strong> at <a href="/map">the office</a>.</p>';
  const editor = new Editor({ element: $('div'), extensions: [StarterKit], content });
  return () => editor.getHTML().replace(/ (target|rel)="[^"]*"/g, '');
});
const codeMirror = (doc) =>
  plain('<div></div>', ($) => {
    const view = new EditorView({ doc, extensions: [basicSetup], parent: $('div') });
    return () => view.state.doc.toString();
  });
const CODE = 'function twice(n) {\n  return [n,\n\n    n];\n}';

export default [
  task('TipTap, fill', tiptap, '<p>First</p><p>Second</p>', fill(/^textbox/, 'First\nSecond')),
  task(
    'TipTap, bold word',
    tiptap,
    '<p>Meet on <strong>Friday</strong> at <a href="/map">the office</a>.</p>',
    edit(/^textbox/, 'on Monday at', 'on Friday at'),
  ),
  task(
    'TipTap, link',
    tiptap,
    '<p>Meet on <strong>Monday</strong> at <a href="/map">home</a>.</p>',
    edit(/^textbox/, 'the office', 'home'),
  ),
  task(
    'TipTap, make bold',
    tiptap,
    '<p><strong>Meet</strong> on <strong>Monday</strong> at <a href="/map">the office</a>.</p>',
    edit(/^textbox/, 'Meet'),
    press('Control+b'),
  ),
  task('CodeMirror, fill', codeMirror('old();\n'.repeat(500)), CODE, fill(/^textbox/, CODE)),
  task('CodeMirror, edit', codeMirror(CODE), CODE.replace('twice', 'pair'), edit(/^textbox/, 'twice', 'pair')),
  task(
    'CodeMirror, add a line',
    codeMirror(CODE),
    CODE.replace('{', '{\n  log(n);'),
    edit(/^textbox/, '{', '{\n  log(n);'),
  ),
];
